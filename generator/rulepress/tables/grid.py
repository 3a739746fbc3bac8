"""A table in no particular format: its title and header found, its empty rows and columns gone."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from html import escape
from itertools import islice, pairwise
from math import isclose, nan
from typing import NamedTuple

from rulepress.markup.limits import MAX_COLUMNS, MAX_ROWS, too_big
from rulepress.problems import Problem, RulepressError
from rulepress.tables.guards import unguarded
from rulepress.tables.ranges import is_range
from rulepress.text import unmarked

_MAX_TITLE_ROWS = 10
_UNDERLINE = re.compile(r":?[-=]+:?")
# Text pasted from the web is full of these; next to figures and French punctuation they are meant.
_STRAY_HARD_SPACE = re.compile(r"(?<![\d«])\u00a0(?=[^\W\d])")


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
    text = _STRAY_HARD_SPACE.sub(" ", text.strip().strip("\u200b\ufeff"))
    return text_cell(unguarded(unmarked(text)))


@lru_cache(maxsize=1024)
def key(name: str) -> str:
    """A column's name as it is compared."""
    return " ".join(re.sub(r"[-_]", " ", name).casefold().split())


def grid_of(records: Iterable[Record], file: str) -> Grid:
    """The table in the rows of a CSV file or a worksheet, which may have titles above it."""
    kept = list(islice((record for record in records if record.filled), MAX_ROWS + 2 * _MAX_TITLE_ROWS))
    if not kept:
        raise RulepressError([Problem("This table is empty.", "Give it a header and some rows.", file)])
    start = _header_index(kept)
    titles = [_unbolded(" ".join(filter(None, record.texts)).lstrip("# ")) for record in kept[:start]]
    return grid_under(kept[start], kept[start + 1 :], file, titles)


def grid_under(header: Record, rows: Sequence[Record], file: str, titles: Sequence[str]) -> Grid:
    rows = [row for row in rows if row.filled]
    columns = sorted({column for record in (header, *rows) for column in record.filled})
    if len(rows) > MAX_ROWS or len(columns) > MAX_COLUMNS:
        raise too_big(file, header.line)
    _refuse_surplus(header, rows, file)
    if rows and all(_UNDERLINE.fullmatch(rows[0].cells[column].text) for column in rows[0].filled):
        rows.pop(0)

    def trimmed(record: Record) -> Record:
        cells = record.cells
        return Record(tuple(cells[each] if each < len(cells) else Cell() for each in columns), record.line)

    names = Record(tuple(text_cell(_unbolded(text)) for text in trimmed(header).texts), header.line)
    rows = list(map(trimmed, rows))
    return Grid(names, tuple(rows[:-1] if _ends_in_total(rows) else rows), file, header.line, tuple(titles))


def _ends_in_total(rows: Sequence[Record]) -> bool:
    """Only a row that really holds the sums is a total: "Total" may also be a kind of cover."""
    labels = [key(text).rstrip(":") in ("total", "totals", "sum") for row in rows[-1:] for text in row.texts]
    if True not in labels or len(rows) < (3 if labels[0] else 4):
        return False
    sums = [[_amount(row.cells[each].text) for row in rows] for each in rows[-1].filled if not labels[each]]
    return bool(sums) and all(isclose(sum(column[:-1]), column[-1], rel_tol=0.02) for column in sums)


def _amount(text: str) -> float:
    try:
        return float(text.rstrip("% ").replace(",", ".") or 0)
    except ValueError:
        return nan


def _unbolded(text: str) -> str:
    text = " ".join(text.split())
    bold = re.fullmatch(r"(\*{1,3}|__)(.+)\1|<(b|strong)>(.+)</\3>", text, re.IGNORECASE)
    return (bold[2] or bold[4]).strip() if bold else text


def _header_index(records: Sequence[Record]) -> int:
    """How many rows of titles and notes stand above the header."""
    top = records[: _MAX_TITLE_ROWS + 20]
    width = max(len(record.filled) for record in top)
    if width == 1:
        apart = [below.line - above.line > 1 for above, below in pairwise(top)]
        return apart.index(True) + 1 if sum(apart) == 1 and True in apart[:3] and not apart[-1] else 0
    candidates = range(min(len(top), _MAX_TITLE_ROWS + 1))
    return next((index for index in candidates if not _is_title(top[index:], width)), 0)


def _is_title(records: Sequence[Record], width: int) -> bool:
    """Whether the first of `records` is a title, rather than a header that has blanks in it."""
    if len(records) == 1:
        return len(records[0].filled) == 1
    record, below, *rest = records
    filled, set_apart = record.filled, below.line - record.line > 1
    heads_ranges = len(below.filled) > 1 and is_range(below.cells[below.filled[0]].text)
    if len(filled) == 1:
        one_of_two = width == 2 and not set_apart
        if filled[0] > below.filled[0]:
            return not (heads_ranges or one_of_two)
        return heads_ranges or not (one_of_two and any(map(is_range, below.texts)))
    if heads_ranges or len(filled) >= len(below.filled):
        return False
    return set_apart or _heads_numbers(below, rest)


def _heads_numbers(record: Record, rows: Sequence[Record]) -> bool:
    """Whether a row is all words, and some column beneath it all numbers."""
    if len(rows) < 2 or any(map(is_range, record.texts)):
        return False
    return any(all(map(is_range, column)) for column in zip(*(row.texts for row in rows), strict=False))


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
