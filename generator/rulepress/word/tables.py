"""Gives a Word table the shape of a Markdown one: a head, a body, and cells of plain words."""

from __future__ import annotations

import re

from lxml.html import HtmlElement

from rulepress.markup.limits import MAX_ROWS, too_big
from rulepress.markup.tree import line_of, rows_of

# In letters.
LONGEST_HEADER = 40
FEWEST_SQUARES = 3
_DICE = re.compile(r"\s*\d+[dDwWkк]\d")
_RANGE = re.compile(r"[-+−]?\d+(?:\s*[-–—]\s*\d+|\+)?\.?")


def shape_table(table: HtmlElement, file: str) -> None:
    rows = rows_of(table)
    if len(rows) > MAX_ROWS + 1:
        raise too_big(file, line_of(table))
    for row in rows:
        for cell in row:
            _join_lines(cell)
            # Otherwise the words of its row would start at its foot.
            is_under_picture = not cell.text and [each.tag for each in cell[:2]] == ["img", "br"] and not cell[0].tail
            for picture in cell[:1] if is_under_picture else () if cell.text_content().strip() else cell.iter("img"):
                picture.set("style", "vertical-align: top")
    marked = len(table.findall("thead/tr"))
    if not marked and _is_board(rows):
        table.set("class", "board")
    count = marked if 0 < marked < len(rows) else 0 if table.get("class") else _count_heads(rows)
    head = table.makeelement("thead", {})
    body = table.makeelement("tbody", {})
    for index, row in enumerate(rows):
        (head if index < count else body).append(row)
        for cell in row:
            cell.tag = "th" if index < count else "td"
            if index < count:
                count = min(len(rows), max(count, index + int(cell.get("rowspan", "1"))))
                for bold in cell.findall(".//strong"):
                    bold.drop_tag()
    table[:] = [part for part in (head, body) if len(part)]


def _join_lines(cell: HtmlElement) -> None:
    for paragraph in cell.findall("p"):
        following = paragraph.getnext()
        if following is not None and following.tag == "p":
            paragraph.append(cell.makeelement("br", {}))
        if "id" in paragraph.attrib:
            paragraph.tag = "span"
        else:
            paragraph.drop_tag()


def _is_board(rows: list[HtmlElement]) -> bool:
    """Squares of a map: all bold and centred, with no figures, and no first row that stands out."""
    cells = [cell for row in rows for cell in row if cell.text_content().strip()]
    is_alike = all(cell.get("align") == "center" and not "".join(cell.xpath("text()")).strip() for cell in cells)
    has_figures = any(letter.isdigit() for cell in cells for letter in cell.text_content())
    return min(len(rows), len(rows[0])) >= FEWEST_SQUARES and bool(cells) and is_alike and not has_figures


def _count_heads(rows: list[HtmlElement]) -> int:
    """Few authors mark a header row, so it is told by its look. One cell across the table is its title."""
    if len(rows) > 2 and len(rows[0]) == 1 and len(rows[1]) > 1:
        return 1 + _is_head(rows[1])
    return int(len(rows) > 1 and _is_head(rows[0]) and not _are_alike(rows[0], rows[1]))


def _are_alike(first: HtmlElement, second: HtmlElement) -> bool:
    """A plain row that gives dice where the next does is one of the table's own."""
    pairs = zip(first[1:], second[1:], strict=False)
    return first.find(".//strong") is None and any(all(_DICE.match(c.text_content()) for c in pair) for pair in pairs)


def _is_head(row: HtmlElement) -> bool:
    texts = {cell: text for cell in row if (text := cell.text_content().strip())}
    bold = [text == "".join(cell.xpath(".//strong//text()")).strip() for cell, text in texts.items()]
    if not texts or (_RANGE.fullmatch(row[0].text_content().strip()) and not all(bold)):
        return False
    if any(bold):
        return all(bold)
    if all(len(cell.findall("br")) > 1 for cell in texts):
        return False
    is_full = 2 * len(texts) > len(row) or all(cell in texts for cell in row[1:])
    return is_full and all(len(text) <= LONGEST_HEADER and not text.endswith((":", ".")) for text in texts.values())
