"""CSV and TSV, with whatever separator.

The `csv` module either refuses a cell such as `"Halt," he says` or drops its quotes, and lets one
stray quote swallow the rows below. Here a cell counts as quoted only if the quotes enclose it.
"""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import islice

from rulepress.markup.limits import too_big
from rulepress.tables.cells import Cell, Record, typed_cell

_SEPARATORS = "\t;,|"
_DECLARED = re.compile(r'"?sep=([^\w\n" ])"?[;,\t ]*\n', re.IGNORECASE)
_NO_ROW = re.compile(r"|```\w*")
# As wide as a worksheet, since a saved one may end each row in empty cells.
_MAX_FIELDS = 16_384
_EMPTY = Cell()
_SAMPLE_ROWS = 50
_SAMPLE_CHARACTERS = 100_000


def delimited_records(text: str, usual: str) -> Iterator[Record]:
    """`usual` is the separator that the file's name suggests."""
    if declared := _DECLARED.match(text):
        return _records("\n" + text[declared.end() :], declared[1])
    sample = text.lstrip("\n")[:_SAMPLE_CHARACTERS]
    fits = {separator: _fit(sample, separator) for separator in _SEPARATORS}
    best = max(fits, key=fits.__getitem__)
    # Nothing divides a single column, though a cell that holds the usual separator may be quoted.
    return _records(text, best if fits[best][0] else "" if usual in sample else usual)


def _fit(sample: str, separator: str) -> tuple[int, int]:
    """How many rows this separator divides, and how many of them alike; nothing if it misses most."""
    widths = [len(record.cells) for record in islice(_records(sample, separator), _SAMPLE_ROWS)]
    divided = [width for width in widths if width > 1]
    below_titles = widths[widths.index(divided[0]) :] if divided else []
    if not divided or (len(divided) * 2 <= len(widths) and (len(divided) < 2 or 1 in below_titles)):
        return 0, 0
    return len(divided), Counter(divided).most_common(1)[0][1]


def _records(text: str, separator: str) -> Iterator[Record]:
    ends = re.escape(separator) + r"\n"
    field = re.compile(rf'(?: *+"((?:[^"]|"")*+)" *+|([^{ends}]*+))([{ends}]|\Z)')
    cells = []
    line = row_line = 1
    for match in field.finditer(text):
        quoted, bare, end = match.groups()
        content = bare if quoted is None else quoted.replace('""', '"')
        cells.append(typed_cell(content) if content else _EMPTY)
        line += match[0].count("\n")
        if len(cells) > _MAX_FIELDS:
            raise too_big("", row_line)
        if end in ("\n", ""):
            if len(cells) > 1 or not _NO_ROW.fullmatch(cells[0].text):
                yield Record(tuple(cells), row_line)
            cells = []
            row_line = line
