"""Layout for prose that brings none of its own, chosen by its length."""

from __future__ import annotations

from collections.abc import Iterator

from lxml.html import HtmlElement

from rulepress.document.layout.measure import Measure
from rulepress.markup.tree import HEADINGS

# A page is set larger below the first of these many lines, and in two columns above the second.
FEW_LINES = 16
MANY_LINES = 45
LINE_LENGTH = 60
SHORT_TABLE = 10
FEWEST_LAST_LINES = 6
MOST_CELLS_IN_COLUMN = 4


def keep_tables_together(root: HtmlElement) -> None:
    """A short table isn't split between pages, and no table is parted from the line that introduces it."""
    for block in root.xpath("(. | div[@data-columns])/*[self::table or self::div[table or div/div[@class='beside']]]"):
        is_short = len(block.findall(".//tr")) <= SHORT_TABLE and len(block.text_content()) <= SHORT_TABLE * LINE_LENGTH
        if is_short and not block.get("data-columns"):
            block.classes.add("short-table")
        above = block.getprevious()
        if above is not None and above.tag == "p" and 0 < len(above.text_content()) <= 2 * LINE_LENGTH:
            above.classes.add("before-table")


def classes_for_length(root: HtmlElement) -> list[str]:
    """The classes that suit a page or panel of this length. A wide table needs the page as it is."""
    if any(len(row) > MOST_CELLS_IN_COLUMN for row in root.iter("tr")):
        return []
    blocks = root.iter("p", "li", "tr", "pre", *HEADINGS)
    lines = sum(1 + len(block.text_content()) // LINE_LENGTH for block in blocks)
    lines += FEW_LINES * len(root.findall(".//img"))
    if lines < FEW_LINES:
        return ["roomy"]
    return ["two-columns"] if lines > MANY_LINES else []


def is_mostly_tables(root: HtmlElement) -> bool:
    return 2 * sum(len(table.text_content()) for table in root.iter("table")) > len(root.text_content())


def keep_ending_together(root: HtmlElement, page: Measure) -> None:
    """A chapter's last page gets several lines, never one or two."""
    lines = 0.0
    for block in _last_first(root):
        lines += page.lines(block)
        if lines >= FEWEST_LAST_LINES:
            if block.tag in ("p", "li") and lines <= 2 * FEWEST_LAST_LINES:
                block.classes.add("kept-whole")
            return
        block.classes.add("with-previous")


def _last_first(holder: HtmlElement) -> Iterator[HtmlElement]:
    for block in reversed(holder):
        if block.tag in ("ul", "ol") and len(block) > 1:
            yield from reversed(block)
        else:
            yield block
