"""A table in no particular format: its title and header found, its empty rows and columns gone."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from html import escape
from typing import NamedTuple

from rulepress.problems import Problem, RulepressError
from rulepress.project.markup.limits import MAX_COLUMNS, MAX_ROWS, too_big
from rulepress.project.tables.ranges import is_range

_MAX_TITLE_ROWS = 10


class Cell(NamedTuple):
    text: str = ""
    html: str = ""


class Record(NamedTuple):
    cells: tuple[Cell, ...]
    line: int

    @property
    def texts(self) -> list[str]:
        return [cell.text for cell in self.cells]

    @property
    def filled(self) -> list[int]:
        return [column for column, cell in enumerate(self.cells) if cell.html]


@dataclass(frozen=True)
class Grid:
    """Every row is as wide as the header. `titles` and then `introduction` may name the dice."""

    header: Record
    rows: tuple[Record, ...]
    file: str
    line: int
    titles: tuple[str, ...] = ()
    introduction: str = ""

    @property
    def title(self) -> str:
        return " — ".join(self.titles)

    def column(self, index: int) -> list[str]:
        return [row.cells[index].text for row in self.rows]


def text_cell(text: str) -> Cell:
    return Cell(text, escape(text, quote=False))


def typed_cell(text: str) -> Cell:
    """A cell of a CSV file or a spreadsheet, without the guards that keep it from being a formula or date."""
    text = text.strip().strip("\u200b\ufeff")
    if text.startswith('="') and text.endswith('"') and '"' not in text[2:-1].replace('""', ""):
        text = text[2:-1].replace('""', '"')
    elif text.startswith(("'=", "'+", "'-", "'@")):
        text = text[1:]
    return text_cell(text)


def key(name: str) -> str:
    """A column's name as it is compared."""
    return " ".join(re.sub(r"[-_]", " ", name).casefold().split())


def grid_of(records: Iterable[Record], file: str, *, header_known: bool = False) -> Grid:
    kept: list[Record] = []
    for record in records:
        if filled := record.filled:
            kept.append(record)
            if len(kept) > MAX_ROWS + _MAX_TITLE_ROWS + 1 or filled[-1] >= MAX_COLUMNS:
                raise too_big(file, record.line)
        elif header_known and not kept:
            kept.append(record)
    if not kept:
        raise RulepressError([Problem("This table is empty.", "Give it a header and some rows.", file)])
    start = 0 if header_known else _header_index(kept)
    header, *rows = kept[start:]
    if len(rows) > MAX_ROWS:
        raise too_big(file, rows[MAX_ROWS].line)
    _refuse_surplus(header, rows, file)
    columns = sorted({column for record in kept[start:] for column in record.filled})

    def trimmed(record: Record) -> Record:
        cells = record.cells
        return Record(
            tuple(cells[column] if column < len(cells) else Cell() for column in columns), record.line
        )

    names = Record(tuple(text_cell(_unbolded(text)) for text in trimmed(header).texts), header.line)
    titles = tuple(_unbolded(" ".join(filter(None, record.texts)).lstrip("# ")) for record in kept[:start])
    return Grid(names, tuple(map(trimmed, rows)), file, header.line, titles)


def _unbolded(text: str) -> str:
    text = " ".join(text.split())
    bold = re.fullmatch(r"(\*{1,3}|__)(.+)\1|<(b|strong)>(.+)</\3>", text, re.IGNORECASE)
    return (bold[2] or bold[4]).strip() if bold else text


def _header_index(records: Sequence[Record]) -> int:
    """How many rows of titles and notes stand above the header."""
    top = records[: _MAX_TITLE_ROWS + 20]
    width = max(len(record.filled) for record in top)
    if width == 1:
        apart = [below.line - above.line > 1 for above, below in zip(top, top[1:], strict=False)]
        return apart.index(True) + 1 if sum(apart) == 1 and True in apart[:3] and not apart[-1] else 0
    for index, (record, below) in enumerate(zip(top[: _MAX_TITLE_ROWS + 1], top[1:], strict=False)):
        filled, set_apart = record.filled, below.line - record.line > 1
        heads_ranges = is_range(below.cells[below.filled[0]].text) and len(below.filled) > 1
        if len(filled) == 1:
            if filled[0] > below.filled[0] and (heads_ranges or (width == 2 and not set_apart)):
                return index
        elif heads_ranges or not (set_apart and len(filled) < len(below.filled)):
            return index
    return next(
        (index for index, record in enumerate(top[: _MAX_TITLE_ROWS + 1]) if len(record.filled) > 1), 0
    )


def _refuse_surplus(header: Record, rows: Sequence[Record], file: str) -> None:
    width = len(header.cells)
    problems = [
        Problem(
            f"This row has {row.filled[-1] + 1} cells, but the header has {width}.",
            "Put double quotes round text that holds the separator, or add a column to the header.",
            file,
            row.line,
        )
        for row in rows
        if len(row.cells) > width and row.filled[-1] >= width
    ]
    if problems:
        raise RulepressError(problems)
