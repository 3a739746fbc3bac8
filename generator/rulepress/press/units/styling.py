"""Reads from a document's CSS how one part's pages depend on the rest. A false alarm costs only time."""

from __future__ import annotations

import re
from typing import NamedTuple

from lxml import html

from rulepress.compose.composed import Composed

_SHEET = re.compile(r'<link rel="stylesheet" href="([^"]*)"([^>]*)>|<style([^>]*)>(.*?)</style>', re.DOTALL)
_FOR_BROWSERS = re.compile(r'media="(?:screen|print and \(min-width: 0\))"')
_UNREAD = re.compile(r"""/\*.*?\*/|"(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'""", re.DOTALL)
_MARGIN_BOX = re.compile(r"@(?:top|bottom|left|right)-[\w-]+\s*{[^{}]*}")
# What carries over from part to part, other than page numbers and named strings.
_CARRIED = re.compile(
    r"counter-(?:reset|increment|set)\s*:(?!\s*(?:none|list-item))|running\(|target-text|target-counters|data-part"
    r"|target-counter\((?!\s*attr\(href\),\s*page\b)|position\s*:\s*fixed|:nth\((?![^)]* of )"
    r"|break-after\s*:\s*(?:left|right|recto|verso)"
)
_PAGE_COUNTER = re.compile(r"(?<!target-)counters?\(\s*pages?\b")
_SIDED = re.compile(r"@page[^{}]*:(?:left|right)[^{}]*{\s*[^\s}]|break-before\s*:\s*(?:left|right|recto|verso)")
_SELECTORS = re.compile(r"(?:^|(?<=[{}]))([^{}@;]+){")
_BRACKETS = re.compile(r"(:is|:where)?\(([^()]*)\)")
_ATTRIBUTE = re.compile(r"\[\s*([\w-]*)[^\]]*\]")
_STEPS = re.compile(r"[>+~]|[^\s>+~]+")
_ALTERNATION = re.compile(r":nth-child\((?:even|odd)\)")
_POSITIONAL = re.compile(r":(?:first|last|only|nth)-(?:child|of-type|last)")
# Stands in a selector for anything that only a part's contents can match.
_INSIDE = ".-inside"


class Styling(NamedTuple):
    # Whether parts can be laid out apart at all.
    can_split: bool
    # Whether a part differs by its being odd or even in order, or by the side that it starts on.
    alternates: bool
    has_sides: bool
    # Whether the margins differ by side, by page number, or by the count of pages.
    margins_have_sides: bool
    has_folios: bool
    has_total: bool


def styling_of(composed: Composed) -> Styling:
    css = _UNREAD.sub("", _print_css(composed)).lower()
    body = _MARGIN_BOX.sub("", css)
    shell = _Shell(composed)
    orders = {order for selectors in _SELECTORS.findall(body) for order in shell.orders_asked(selectors)}
    refers_from_margins = css.count("target-counter") != body.count("target-counter")
    is_carried = bool(_CARRIED.search(css) or _PAGE_COUNTER.search(body)) or refers_from_margins
    return Styling(
        can_split=not is_carried and not shell.prints and "any" not in orders,
        alternates="alternate" in orders,
        has_sides=bool(_SIDED.search(body)),
        margins_have_sides=bool(re.search(":left|:right", css)),
        has_folios=bool(_PAGE_COUNTER.search(css)),
        has_total=bool(re.search(r"counters?\(\s*pages", css)),
    )


def _print_css(composed: Composed) -> str:
    shell = composed.opening + composed.closing
    linked = (
        own or composed.assets.get(address, b"").decode()
        for address, of_link, of_style, own in _SHEET.findall(shell)
        if not _FOR_BROWSERS.search(of_link + of_style)
    )
    css = "\n".join(linked)
    # A template that links its sheets in another way may link any.
    if shell.count("<link") - shell.count('<link rel="icon"') > shell.count('<link rel="stylesheet" href="'):
        css += "".join(data.decode() for address, data in composed.assets.items() if address.endswith(".css"))
    return css


class _Shell:
    """What stands around a document's parts, which every unit repeats."""

    def __init__(self, composed: Composed) -> None:
        root = html.document_fromstring(f"{composed.opening}<section data-part></section>{composed.closing}")
        [part] = root.xpath("//section[@data-part]")
        around = list(part.iterancestors())
        others = root.xpath("body//*[not(ancestor-or-self::*[contains(@class, 'web-only') or self::script])]")
        # Whether an overridden template prints anything of its own.
        self.prints = any(each is not part and each not in around for each in others) or any(
            text.strip() for each in around for text in each.xpath("text()")
        )
        self._part_names = {"section", *(f".{name}" for each in composed.parts for name in each.classes.split())}
        self._part_names = {name.lower() for name in (*self._part_names, ".part")}
        self._outer_names = {each.tag for each in around} | {f"#{each.get('id')}".lower() for each in around}
        self._outer_names |= {f".{name.lower()}" for each in around for name in each.classes}
        self._names = self._outer_names | self._part_names
        self._attributes = {"class", *(name for each in around for name in each.attrib)}

    def orders_asked(self, selectors: str) -> set[str]:
        """How selectors ask for a part's place among the others: 'alternate', 'any', or not at all."""
        selectors = _ATTRIBUTE.sub(lambda found: "*" if found[1] in self._attributes else _INSIDE, selectors)
        selectors = _ALTERNATION.sub(":alternate", selectors)
        while _BRACKETS.search(selectors):
            selectors = _BRACKETS.sub(self._reduced, selectors)
        orders = set()
        for steps in map(_STEPS.findall, selectors.split(",")):
            for number, step in enumerate(steps):
                if step in (">", "+", "~"):
                    continue
                if _may_match(step, self._part_names):
                    following = steps[number + 1 : number + 3]
                    is_followed = following[:1] in (["+"], ["~"]) and _may_match(following[-1], self._part_names)
                    orders |= {"any"} if is_followed or _POSITIONAL.search(step) else set()
                    orders |= {"alternate"} if ":alternate" in step else set()
                # Whatever follows lies inside a part, or beside something that does.
                if not _may_match(step, self._outer_names):
                    break
        return orders

    def _reduced(self, bracket: re.Match[str]) -> str:
        """In place of a bracket: that only a part's contents match it, or whether it asks about siblings."""
        choices = [_STEPS.findall(each) for each in bracket[2].split(",")]
        if bracket[1] and not any(all(_may_match(step, self._names) for step in steps) for steps in choices):
            return _INSIDE
        return "".join(re.findall(r":[\w-]+", bracket[2])) + ":nth-child" * bool(re.search("[+~]", bracket[2]))


def _may_match(step: str, names: set[str]) -> bool:
    """Whether an element with some of these tags, classes and ids could match one step of a selector."""
    return set(re.findall(r"(?:^|[.#])[\w-]+", step)) <= names
