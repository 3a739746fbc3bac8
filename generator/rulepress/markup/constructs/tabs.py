"""Tabs. Rows pasted from a spreadsheet or word processor are a table, and any other tab is spaces."""

import re
from collections.abc import Iterator
from itertools import groupby

from rulepress.markup.construct import Construct
from rulepress.markup.lines import Line, ProseSearch, joined
from rulepress.markup.reading import Reading

FEWEST_ROWS = 3
# In spaces. Columns are lined up as GitHub shows them.
INDENT = 4
COLUMN = 8
# Not an item, a heading, a quotation, HTML, a note, a definition, or a row between bars.
_ROW = re.compile(r"^(?!(?:[-+*•◦o:]|\(?\w{1,4}[.)]|\[.*\]:) *\t|[-+*] |\d+[.)] |[\s#><])[^|\t\n]++\t[^|\n]*+$", re.M)
_FIGURE = re.compile(r"[-+−*_]*\d")


def _rewrite(lines: list[Line], reading: Reading) -> list[Line]:
    text = joined(lines)
    if "\t" not in text:
        return lines
    if not (reading.is_table_file or reading.surroundings.is_project):
        rows = {found[0] for found in ProseSearch(_ROW, text)}
        runs = groupby(lines, lambda line: len(_cells(line)) if line.text in rows else 0)
        lines = [line for width, run in runs for line in (_table(list(run)) if width > 1 else run)]
    return [Line(line.number, line.text.expandtabs(COLUMN if _ROW.match(line.text) else INDENT)) for line in lines]


def _cells(line: Line) -> list[str]:
    return re.split(r" *\t[ \t]*", line.text.strip())


def _table(rows: list[Line]) -> Iterator[Line]:
    if len(rows) < FEWEST_ROWS:
        yield from rows
        return
    columns = ([bool(_FIGURE.match(cell)) for cell in column] for column in zip(*map(_cells, rows), strict=True))
    has_header = any(all(below) and not top for top, *below in columns)
    yield Line(rows[0].number, "")
    for row in rows:
        yield Line(row.number, f"| {' | '.join(_cells(row))} |")
        if has_header and row is rows[0]:
            yield Line(row.number, "|" + "---|" * len(_cells(row)))
    yield Line(rows[-1].number, "")


CONSTRUCT = Construct(rewrite=_rewrite)
