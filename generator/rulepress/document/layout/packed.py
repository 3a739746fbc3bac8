"""Readies sections for a screen or a reference sheet, where each is a box under its topic's band."""

from __future__ import annotations

from collections.abc import Sequence

from lxml.html import HtmlElement

from rulepress.document.elements import new_element, title_of
from rulepress.document.layout.measure import LETTER, Measure
from rulepress.document.tree import Part
from rulepress.markup.tree import is_empty

# The class of such a document's parts, and a further one if its sections were chosen for it.
PACKED = "packed"
CHOSEN = "chosen"


def _is_break(block: HtmlElement) -> bool:
    return "page-break" in block.classes or ("break-" in block.get("style", "") and is_empty(block))


def are_breaks_for_pages(parts: Sequence[Part], page: Measure) -> bool:
    """Whether one such page could hold what lies between any two typed breaks. If not, they are a book's."""
    letters = 0
    for block in (block for part in parts for block in part.root):
        letters = (0 if _is_break(block) or "new-page" in block.classes else letters) + len(block.text_content())
        if letters * LETTER > page.width * page.height:
            return False
    return True


def strip_for_packing(root: HtmlElement, *, keeps_breaks: bool) -> None:
    """Take out what only leads a reader through a book. The book's own breaks mean nothing among a choice of it."""
    for block in list(root):
        is_contents = block.xpath("descendant-or-self::nav[@data-depth]") and block.tag in ("nav", "details")
        is_books_break = not keeps_breaks and (_is_break(block) or "column-break" in block.classes)
        if is_contents or is_books_break or block.tag == "hr" or "way-back" in block.classes:
            block.drop_tree()
        elif not keeps_breaks:
            block.classes -= {"one-page", "spread", "new-page"}


def mark_topics(parts: Sequence[Part], title: str) -> None:
    """Name each topic for the heads of the panels, and put any `title` above the first."""
    topics = [heading for part in parts for heading in part.root.findall("h1")]
    for heading in topics:
        heading.set("data-running", title_of(heading))
    if title and title not in map(title_of, topics[:1]):
        parts[0].root.insert(0, new_element("p", title, "sheet-title"))
        parts[0].root[0].set("data-layout", "span")
