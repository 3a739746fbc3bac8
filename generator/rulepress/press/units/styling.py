"""Reads from a document's CSS how one part's pages depend on the rest. A false alarm costs only time."""

from __future__ import annotations

import re
from typing import NamedTuple

from rulepress import kinds
from rulepress.compose.composed import Composed

_SHEET = re.compile(r'<link rel="stylesheet" href="([^"]*)"([^>]*)>|<style[^>]*>(.*?)</style>', re.DOTALL)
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
_BRACKETS = re.compile(r"\([^()]*\)")
_ALTERNATION = re.compile(r":nth-child\((?:even|odd)\)")
_POSITIONAL = re.compile(r":(?:first|last|only|nth)-(?:child|of-type|last)")
_OUTER_TAGS = ("html", "body", "main", "*", "")
_OUTER_CLASSES = {*kinds.NAMES, "landscape"}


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
    classes = {name.lower() for part in composed.parts for name in ("part", *part.classes.split())}
    selectors = [each for found in _SELECTORS.findall(body) for each in _without_arguments(found).split(",")]
    orders = {order for selector in selectors for order in _orders_asked(selector, classes)}
    refers_from_margins = css.count("target-counter") != body.count("target-counter")
    is_carried = bool(_CARRIED.search(css) or _PAGE_COUNTER.search(body)) or refers_from_margins
    return Styling(
        can_split=not is_carried and "any" not in orders,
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
        for address, attributes, own in _SHEET.findall(shell)
        if 'media="screen"' not in attributes
    )
    css = "\n".join(linked)
    # A template that links its sheets in another way may link any.
    if shell.count("<link") - shell.count('<link rel="icon"') > shell.count('<link rel="stylesheet" href="'):
        css += "".join(data.decode() for address, data in composed.assets.items() if address.endswith(".css"))
    return css


def _without_arguments(selectors: str) -> str:
    """With each bracket's contents reduced to whether it asks for an element's place among its siblings."""
    selectors = _ALTERNATION.sub(":alternate", selectors)
    while _BRACKETS.search(selectors):
        selectors = _BRACKETS.sub(lambda found: "".join(re.findall(r":[\w-]+", found[0])), selectors)
    return re.sub(r"\[[^\]]*\]", "", selectors)


def _orders_asked(selector: str, classes: set[str]) -> set[str]:
    """How a selector asks for a part's place among the others: 'alternate', 'any', or not at all."""
    steps = re.findall(r"[>+~]|[^\s>+~]+", selector)
    orders = set()
    for number, step in enumerate(steps):
        tag = re.split(r"[.:#]", step)[0]
        named = set(re.findall(r"\.([\w-]+)", step))
        if step == ">":
            continue
        if tag in ("section", "*", "") and named <= classes and "#" not in step:
            if _POSITIONAL.search(step) or steps[number + 1 : number + 2] in (["+"], ["~"]):
                orders.add("any")
            if ":alternate" in step:
                orders.add("alternate")
        # Whatever follows lies inside a part, or beside something that does.
        if tag not in _OUTER_TAGS or not named <= _OUTER_CLASSES:
            break
    return orders
