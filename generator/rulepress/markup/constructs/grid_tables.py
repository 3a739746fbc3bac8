"""Pandoc's grid tables, drawn with `+---+---+` between their rows."""

import re
from itertools import groupby
from textwrap import dedent
from xml.etree.ElementTree import SubElement

from rulepress.markup.blocks import BlockReader, tighten
from rulepress.markup.construct import Block, Construct
from rulepress.markup.constructs.tables import cells_of, is_too_big
from rulepress.markup.lines import Line

_BORDER = re.compile(r" {0,3}\+(?::?[-=]++:?\+)++ *+$")


def _read(reader: BlockReader) -> bool:
    if not _BORDER.match(reader.line.text):
        return False
    end = reader.at + 1
    while end < len(reader.lines) and reader.lines[end].text.lstrip().startswith(("|", "+-", "+=", "+:")):
        end += 1
    lines = reader.lines[reader.at : end]
    runs = groupby(lines, lambda line: bool(_BORDER.match(line.text)))
    rows = [list(run) for is_border, run in runs if not is_border]
    if not rows:
        return False
    width = reader.line.text.count("+") - 1
    if any(len(cells_of(line.text)) != width for row in rows for line in row):
        remedy = "Give every row the same cells, or write the table in HTML."
        outcome = "the table prints as typed"
        reader.reading.unsupported("a grid table with merged cells", outcome, remedy, reader.line.number)
        reader.read_into(reader.add("div"), [Line(line.number, f"    {line.text}") for line in lines])
    elif not is_too_big(reader, len(rows), width):
        after_first_row = lines[len(rows[0]) + 1 :]
        _add_table(reader, rows, has_header=bool(after_first_row) and "=" in after_first_row[0].text)
    reader.at = end
    return True


def _add_table(reader: BlockReader, rows: list[list[Line]], *, has_header: bool) -> None:
    table = reader.add("table")
    head = SubElement(table, "thead") if has_header else None
    body = SubElement(table, "tbody")
    for lines in rows:
        is_header = has_header and lines is rows[0]
        row = reader.add("tr", head if is_header else body, lines[0])
        for texts in zip(*(cells_of(line.text) for line in lines), strict=True):
            cell = reader.add("th" if is_header else "td", row, lines[0])
            inside = zip(lines, dedent("\n".join(texts)).split("\n"), strict=True)
            if not reader.read_into(cell, [Line(line.number, text) for line, text in inside]):
                tighten(cell)


CONSTRUCT = Construct(blocks=(Block(openers="+", read=_read),))
