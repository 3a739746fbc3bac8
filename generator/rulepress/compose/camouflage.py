"""Blanks words that are set in the colour of what lies behind them, as under a censor's bar."""

from __future__ import annotations

import re
from collections.abc import Mapping
from functools import cache

from lxml import etree
from lxml.html import HtmlElement
from tinycss2.color3 import RGBA, parse_color

from rulepress.disk.resources import TEMPLATES
from rulepress.document.tree import Part
from rulepress.markup.style_rules import Styled, styles_in
from rulepress.markup.tree import HEADINGS

# Our own sheets give these no colours.
_UNPAINTED = ("div", "p", "ul", "ol", "li", "span", "em", "strong", "b", "i", "br")
# With these, letters may show after all, or something else may lie behind them.
_BETRAYING = re.compile("text-shadow|.*text-(?:stroke|fill).*|background-.*(?<!color)|position|float|filter|mix-.*")
# These rules may colour an element from outside its part, or as the reader acts.
_UNFOLLOWED = re.compile(r"(?<![^{}])([^{}]*+)\{[^{}]*?(?:color|background)")
_PAINTING = re.compile(r"(?<![^{}])([^{}]*+)\{[^{}]*?background")
_APART = (*HEADINGS, "table", "tr", "th", "td", "blockquote", "code", "pre", "mark")
_NAME = re.compile(r"[.#]?[a-zA-Z][\w-]*")


def has_bare_paper(part: Part, css: str) -> bool:
    """Whether nothing but the paper can lie behind a plain block of this part."""
    selectors = (each.split() for rule in _PAINTING.findall(css) for each in rule.split(","))
    subjects = (set(_NAME.findall(each[-1])) for each in selectors if each)
    ours = _styled_classes() | {f".{name}" for name in part.classes}
    # A rule for the author's own class paints only what has that class.
    is_painted = any(names.isdisjoint(_APART) and not {n for n in names if n[0] == "."} - ours for names in subjects)
    has_backdrop = part.root.xpath(".//img[contains(@style, 'position') or contains(@class, 'card-')]")
    return not (is_painted or has_backdrop or "cover" in part.role or part.role == "back" or "absolute" in css)


def blank_camouflaged(root: HtmlElement, css: str, colours: Mapping[str, str], *, is_on_paper: bool) -> None:
    """Each letter becomes about as much space, so that a bar keeps its length."""
    if "color" not in css and not root.xpath(".//*[contains(@style, 'color')]"):
        return
    styles = styles_in(root, css)
    selectors = [each for rule in _UNFOLLOWED.findall(css) for each in rule.split(",") if _is_unfollowed(each)]
    doubtful = {name for each in selectors for name in _NAME.findall(each.split()[-1].partition(":")[0])}

    def colour(value: str) -> RGBA | None:
        found = parse_color(re.sub(r"var\(--([\w-]+)\)", lambda name: colours.get(name[1], ""), value))
        return found if isinstance(found, RGBA) and found.alpha == 1 else None

    def is_plain(element: etree._Element) -> bool:
        names = {element.tag, f"#{element.get('id')}", *(f".{each}" for each in element.get("class", "").split())}
        is_ours = element.tag not in _UNPAINTED or not names.isdisjoint(_styled_classes())
        style, at_times = styles[element]
        return not (is_ours or at_times or names & doubtful or any(map(_BETRAYING.fullmatch, style)))

    for element, styled in styles.items():
        if element is root or not (ink := colour(styled.style.get("color", ""))):
            continue
        behind = colours["paper"] * is_on_paper
        for holder in (element, *element.iterancestors()):
            if holder is root or not is_plain(holder) or _background(styles[holder]):
                behind = behind if holder is root else _background(styles[holder]) * is_plain(holder)
                break
        inner = list(element.iterdescendants())
        if ink == colour(behind) and all(is_plain(each) and not styles[each].style for each in inner):
            element.text = _blanked(element.text)
            for each in inner:
                each.text = _blanked(each.text)
                each.tail = _blanked(each.tail)


def _is_unfollowed(selector: str) -> bool:
    """Whether it asks about more than one element's own names."""
    return bool(re.search(r"[\s>+~:]", selector.strip()))


def _background(styled: Styled) -> str:
    values = {value for name, value in styled.style.items() if name in ("background", "background-color")}
    return " ".join(values)


def _blanked(text: str | None) -> str | None:
    return text and re.sub(r"[^\s\u00a0]", "\u00a0" * 2, text)


@cache
def _styled_classes() -> frozenset[str]:
    sheets = (path.read_text("utf-8") for path in TEMPLATES.rglob("*.css"))
    return frozenset(name for css in sheets for name in re.findall(r"\.[a-z][\w-]*", css))
