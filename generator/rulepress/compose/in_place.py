"""Finds what a project's CSS hides only once each part stands in its page, with its neighbours and its layout."""

from __future__ import annotations

from collections.abc import Sequence, Set
from copy import deepcopy

from lxml import etree, html

from rulepress.compose.shown_cells import words_of
from rulepress.compose.unshown import PARTS
from rulepress.document.tree import Part
from rulepress.markup.hidden import empty, may_hide
from rulepress.markup.tree import HEADINGS

_SERIAL = "data-serial"


class Placing:
    """One reading of a document. Its record is made before its pages, so what they hide calls for a second."""

    def __init__(self, css: str, hidden: Set[str] = frozenset()) -> None:
        """`hidden` is what the first reading found."""
        self._css = css if may_hide(css) else ""
        self._hidden = hidden
        self._parts = 0

    def number(self, part: Part) -> None:
        """Number a part's elements, just before it is recorded, and empty those that are known to be hidden."""
        self._parts += 1
        for index, element in enumerate(part.root.iterdescendants() if self._css else ()):
            element.set(_SERIAL, f"{self._parts}.{index}")
        if self._hidden:
            hidden = {each for each in part.root.iterdescendants() if each.get(_SERIAL) in self._hidden}
            for element in [each for each in hidden if each.getparent() not in hidden]:
                empty(element)

    def settle(self, parts: Sequence[Part], frame: str, page_classes: str, title: str) -> set[str]:
        """Empty what is hidden wherever it stands in these parts, and give its numbers. `frame` is document.html."""
        if not self._css:
            return set()
        from rulepress.markup.style_rules import hidden_by

        page, originals = _page_of(parts, frame, page_classes)
        tops = hidden_by(self._css, page, is_in_place=True)
        hidden = {each for top in tops for each in top.iter()}
        texts = (text for each in page.iter(etree.Element) if each not in hidden for text in each.xpath("text()"))
        words = words_of(" ".join((title, *texts))) if tops else ""
        # The contents or the browser's tab may show a heading.
        spared = {top for top in tops if top.tag in HEADINGS and words_of("".join(top.itertext())) in words}
        hidden = {each for top in tops if top not in spared for each in top.iter() if each in originals}
        shown = {each.get(_SERIAL) for each in originals if each not in hidden}
        for element in hidden.intersection(tops):
            empty(originals[element])
        for part in parts:
            etree.strip_attributes(part.root, _SERIAL)
        return {each.attrib[_SERIAL] for each in hidden if _SERIAL in each.attrib} - shown


def _page_of(
    parts: Sequence[Part], frame: str, page_classes: str
) -> tuple[html.HtmlElement, dict[etree._Element, html.HtmlElement]]:
    """A copy of the whole page, and the element of a part for each one in it."""
    page = html.document_fromstring(f"{frame}<p></p>".replace(PARTS, "<rulepress-parts></rulepress-parts>"))
    page.set("class", f"{page.get('class', '')} {page_classes}")
    place = next(page.iter("rulepress-parts"), page[-1])
    originals: dict[etree._Element, html.HtmlElement] = {}
    for index, part in enumerate(parts):
        section = deepcopy(part.root)
        section.tag = "section"
        section.attrib.clear()
        section.set("class", " ".join(("part", part.role, *part.classes, *["flows"] * part.flows)))
        section.set("data-part", str(index))
        place.addprevious(section)
        originals.update(zip(section.iterdescendants(), part.root.iterdescendants(), strict=True))
    place.drop_tree()
    return page, originals
