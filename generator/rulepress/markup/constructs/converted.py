"""What a word processor's habits leave in the Markdown that is made from it."""

import re

from lxml.html import HtmlElement

from rulepress.markup.construct import Construct
from rulepress.markup.lines import Edit, Line, ProseSearch, edited, joined
from rulepress.markup.reading import Reading
from rulepress.markup.tree import HEADINGS, parent_of

# One with indented text below it is meant to be in its item.
_IN_LIST = re.compile(
    r"^(?: {0,3}(?P<number>[0-9]{1,2}\. ) *+| {2,3})(?P<marks>#{1,6}) ++(?=.*\n\s*?^\S)", re.MULTILINE
)


def _free_headings(lines: list[Line], reading: Reading) -> list[Line]:
    """Google Docs makes an item of a numbered heading, and indents one that follows a list."""
    if reading.is_table_file or reading.surroundings.is_project:
        return lines
    found = ProseSearch(_IN_LIST, joined(lines))
    return edited(lines, [Edit(*each.span(), f"{each['marks']} {each['number'] or ''}") for each in found])


def _finish(root: HtmlElement, reading: Reading) -> None:
    if reading.is_table_file or reading.surroundings.is_project:
        return
    for heading in [each for each in root.iter(*HEADINGS) if not each.text_content().strip()]:
        # A blank line, or a picture, that was left in a heading's style.
        if heading.xpath(".//img | descendant-or-self::*/@id"):
            heading.tag = "p"
        elif not heading.get("class"):
            heading.drop_tree()
    for table in root.xpath(
        ".//table[count(.//th | .//td) = 1][not(@class or caption or .//tr/@class or .//tr/*/@class)]"
    ):
        _make_box(table, next(table.iter("th", "td")))


def _make_box(table: HtmlElement, cell: HtmlElement) -> None:
    """A table of one cell is how a box is drawn there."""
    cell.tag = "div" if cell.find("p") is not None else "p"
    cell.attrib.clear()
    cell.tail = None
    parent_of(cell).remove(cell)
    table[:] = [cell]
    table.tag = "div"
    table.set("class", "box")


CONSTRUCT = Construct(rewrite=_free_headings, finish=_finish)
