"""The tables and numbered lists of parsed Markdown, as grids."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import islice

from lxml.html import HtmlElement

from rulepress.markup.limits import MAX_COLUMNS, MAX_ROWS, too_big
from rulepress.markup.tree import HEADINGS, inner_html, rows_of
from rulepress.tables.cells import Cell, Record, blank_record, text_cell
from rulepress.tables.grid import Grid, grid_under
from rulepress.tables.surroundings import plain_text, surroundings_of


def is_whole_file(element: HtmlElement) -> bool:
    """Whether a table has its file to itself, but for a title."""
    root = element.getparent()
    if root is None or root.tag not in ("body", "div") or root.get("class"):
        return False
    others = [each for each in islice(root, 3) if each is not element]
    return not others or (len(others) == 1 and others[0].tag in HEADINGS)


def line_of(element: HtmlElement) -> int:
    """The line on which an element starts."""
    return _number(element, "data-line")


def grid_of_element(element: HtmlElement, file: str) -> Grid:
    """A table or numbered list, with the words round it."""
    grid = _list_grid(element, file) if element.tag == "ol" else _table_grid(element, file)
    heading, introduction = _above(element)
    grid = replace(grid, titles=grid.titles or heading, introduction=introduction, line=line_of(element))
    return replace(grid, surroundings=surroundings_of(element))


def cells_of(row: HtmlElement) -> list[HtmlElement]:
    """A row's cells, as a cell's `place` counts them."""
    return list(row.iterchildren("td", "th"))


def _table_grid(table: HtmlElement, file: str) -> Grid:
    titles = [plain_text(caption) for caption in table.iterchildren("caption")]
    records = list(_table_records(table, file)) or [Record((), line_of(table))]
    width = max(len(record.cells) for record in records)
    if width > 1 and len(records) > 1 and len(rows_of(table)[0]) == 1:
        titles.append(records.pop(0).texts[0])
    header, *rows = records
    padding = (Cell(),) * (width - len(header.cells))
    return grid_under(Record(header.cells + padding, header.line), rows, file, titles)


def _above(element: HtmlElement) -> tuple[tuple[str, ...], str]:
    """The heading over an element, with at most a paragraph between, and that paragraph."""
    # An anchor for links may stand in a paragraph of its own.
    above = next((each for each in element.itersiblings(preceding=True) if each.tag != "p" or plain_text(each)), None)
    paragraph = ""
    if above is not None and above.tag == "p":
        paragraph = plain_text(above)
        above = above.getprevious()
    if above is not None and above.tag in HEADINGS:
        return (plain_text(above),), paragraph
    return (), paragraph


def _list_grid(element: HtmlElement, file: str) -> Grid:
    items = element.findall("li")
    if len(items) > MAX_ROWS:
        raise too_big(file, line_of(element))
    rows = []
    number = _number(element, "start")
    for index, item in enumerate(items):
        number = _number(item, "value", number)
        rows.append(Record(cells=(text_cell(str(number))._replace(place=(index, 0)), _cell(item)), line=line_of(item)))
        number += 1
    return Grid(header=blank_record(2, line_of(element)), rows=tuple(rows), file=file, line=line_of(element))


def _table_records(table: HtmlElement, file: str) -> Iterator[Record]:
    """A cell that spans rows is repeated in each; one that spans columns stands in the first."""
    hanging: dict[int, tuple[Cell, int]] = {}
    for index, row in enumerate(rows_of(table)):
        cells = {column: cell for column, (cell, last) in hanging.items() if index <= last}
        column = 0
        for position, element in enumerate(cells_of(row)):
            while column in cells:
                column += 1
            cells[column] = _cell(element)._replace(place=(index, position))
            hanging[column] = (cells[column], index + _number(element, "rowspan") - 1)
            column += max(1, _number(element, "colspan"))
            if column > MAX_COLUMNS:
                raise too_big(file, line_of(row))
        width = max(column, max(cells, default=0) + 1)
        yield Record(tuple(cells.get(each, Cell()) for each in range(width)), line_of(row))


def _number(element: HtmlElement, attribute: str, default: int = 1) -> int:
    text = element.get(attribute, "").strip()
    return int(text) if re.fullmatch(r"-?[0-9]{1,9}", text) else default


def _cell(element: HtmlElement) -> Cell:
    if len(element) == 1 and element[0].tag == "p" and not f"{element.text or ''}{element[0].tail or ''}".strip():
        element = element[0]
    return Cell(plain_text(element), inner_html(element).strip())
