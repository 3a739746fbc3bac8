"""Tables whose cells are parted by bars: GitHub's, and kramdown's, which may have no header."""

import re
from itertools import zip_longest
from xml.etree.ElementTree import Element, SubElement

from rulepress.markup.blocks import BlockReader
from rulepress.markup.construct import Block, Construct
from rulepress.markup.constructs.headings import HEADING
from rulepress.markup.constructs.quotes import QUOTE
from rulepress.markup.constructs.raw_html import starts_html
from rulepress.markup.limits import MAX_COLUMNS, MAX_ROWS, too_big
from rulepress.markup.lines import Line

ALIGNMENTS = {(True, False): "left", (True, True): "center", (False, True): "right"}
_DIVIDER = re.compile(r":?[-–—]++:?")
# The bar in a wikilink, before its alias, parts no cells.
_CELL = re.compile(r"((?:\\.?|\[\[[^\[\]|]*+(?<! )\|[^\[\]]*+\]\]|[^\\|])*+)\|")
_BARRED_ROW = re.compile(r" {0,3}\|[^|]*+\|.*\| *+$")
# kramdown lets a line of - or = part a table's body, and + stand for a bar in it.
_SEPARATOR = re.compile(r" *+\|(?:[ :]*+[-=]{3,}+[ :]*+[|+]?)++ *+$")


def cells_of(text: str) -> list[str]:
    """A table row's cells, split at the bars that aren't escaped."""
    cells = _CELL.findall(text.strip().removeprefix("|") + " |")
    if len(cells) > 1 and not cells[-1].strip():
        cells.pop()
    return [cell.strip().replace("\\|", "|") for cell in cells]


def starts_table(lines: list[Line], at: int) -> bool:
    """Whether this line is a header, with a line of dashes below it."""
    if at + 1 >= len(lines) or "|" not in lines[at].text or "|" not in lines[at + 1].text:
        return False
    return all(_DIVIDER.fullmatch(cell) for cell in _dividers(lines[at + 1]))


def is_too_big(reader: BlockReader, rows: int, columns: int) -> bool:
    """Report a table that is past the limits, and tell whether it is."""
    if rows <= MAX_ROWS and columns <= MAX_COLUMNS:
        return False
    reader.reading.report.extend(too_big(reader.reading.file, reader.line.number).problems)
    return True


def _dividers(line: Line) -> list[str]:
    return cells_of(re.sub(r"(?<=[-:])\+(?=[-:])", "|", line.text))


def _is_row(lines: list[Line], at: int) -> bool:
    text = lines[at].text
    return "|" in text and not (starts_html(lines, at) or QUOTE.match(text) or HEADING.match(text))


def _end_of_rows(lines: list[Line], at: int) -> int:
    while at < len(lines) and _is_row(lines, at):
        at += 1
    return at


def _read(reader: BlockReader) -> bool:
    if not starts_table(reader.lines, reader.at) or reader.line.text.lstrip().startswith(("- ", "* ")):
        return False
    end = _end_of_rows(reader.lines, reader.at + 2)
    dividers = _dividers(reader.lines[reader.at + 1])
    # A header may be shorter than the columns that the dashes and a row both have.
    fullest = max((len(cells_of(each.text)) for each in reader.lines[reader.at + 2 : end]), default=0)
    width = max(len(cells_of(reader.line.text)), min(len(dividers), fullest))
    if not is_too_big(reader, end - reader.at - 2, width):
        aligns = [ALIGNMENTS.get((each[0] == ":", each[-1] == ":"), "") for each in dividers]
        aligns = (aligns + [""] * width)[:width]
        table = reader.add("table")
        _add_row(reader, SubElement(table, "thead"), "th", reader.line, aligns)
        _add_body(reader, table, reader.lines[reader.at + 2 : end], aligns)
    reader.at = end
    return True


def _read_headless(reader: BlockReader) -> bool:
    if reader.reading.is_table_file or not _BARRED_ROW.match(reader.line.text):
        return False
    end = reader.at + 1
    while end < len(reader.lines) and _is_row(reader.lines, end) and not starts_table(reader.lines, end):
        end += 1
    rows = reader.lines[reader.at : end]
    if len(rows) == 1 and _SEPARATOR.match(rows[0].text) and starts_table(reader.lines, end):
        reader.at = end
        return True
    width = max(len(cells_of(row.text)) for row in rows)
    if not is_too_big(reader, len(rows), width):
        _add_body(reader, reader.add("table"), rows, [""] * width)
    reader.at = end
    return True


def _add_body(reader: BlockReader, table: Element, rows: list[Line], aligns: list[str]) -> None:
    body = SubElement(table, "tbody")
    # Where each row may be a result, a row of dashes is the result "nothing".
    has_separators = len(aligns) > 1 and not reader.reading.is_table_file
    for line in rows:
        if not (has_separators and _SEPARATOR.match(line.text)):
            _add_row(reader, body, "td", line, aligns)


def _add_row(reader: BlockReader, section: Element, tag: str, line: Line, aligns: list[str]) -> None:
    cells = cells_of(line.text)
    width = len(aligns)
    if any(cells[width:]):
        reader.reading.slip(
            f"This row has {len(cells)} cells, but the table's header has {width}.",
            "Add a column to the header, or write \\| for a bar that belongs to the text.",
            line.number,
        )
        cells[width - 1] = " | ".join(cells[width - 1 :])
    row = reader.add("tr", section, line)
    for text, align in zip_longest(cells[:width], aligns, fillvalue=""):
        cell = SubElement(row, tag, {"align": align} if align else {})
        cell.text = reader.converter.prepared(text, line.number)


CONSTRUCT = Construct(blocks=(Block(read=_read, interrupts=starts_table), Block(openers="|", read=_read_headless)))
