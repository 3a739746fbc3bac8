"""Which cells of its tables of data a document prints. Only those are exported."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Callable, Iterable, Mapping

from markupsafe import Markup, escape

# A table's name, a row's index and a column's name.
Place = tuple[str, int, str]


def words_of(text: str) -> str:
    """Text in the form that is searched, since a tag or a style may change its case or its punctuation."""
    return " " + " ".join(re.findall(r"\w+", text.casefold())) + " "


def _is_in(text: str, words: str) -> bool:
    """Whether a text is among some `words_of`. One of signs alone, such as a dash, can't be looked for."""
    # As the page has it: a number in its format, and raised text apart from what it follows.
    wanted = words_of(escape(text).replace("<sup>", "^").striptags())
    return wanted in words or not wanted.strip()


class ShownCells:
    def __init__(self) -> None:
        self._sure: dict[Place, str] = {}
        self._tabled: dict[tuple[str, int], Mapping[str, str]] = {}
        self._read: dict[Place, str] = {}

    def add_row(self, table: str, index: int, cells: Mapping[str, str], text: str, also: Iterable[str]) -> None:
        """Note a row that has a card or page of its own, with this text. It shows the columns `also` in other ways."""
        words = words_of(text)
        found = (column for column, cell in cells.items() if _is_in(cell, words))
        self._sure |= {(table, index, column): "" for column in (*found, *also)}

    def reword(self, table: str, index: int, cells: Mapping[str, str]) -> None:
        """Note that of some cells of a row, only these words print."""
        for column, words in cells.items():
            if self._sure.pop((table, index, column), None) is not None and words:
                self._sure[table, index, column] = words

    def add_table(self, table: str, rows: Iterable[Mapping[str, str]]) -> None:
        """Note a table that a tag has set whole."""
        self._tabled |= {(table, index): row for index, row in enumerate(rows)}

    def add_read(self, table: str, index: int, column: str, cell: str) -> None:
        """Note a cell that a tag has looked at, whether to print it or to choose what to print."""
        self._read[table, index, column] = cell

    def forget_doubtful(self, words: str) -> None:
        """Forget what tags have read, and each table that isn't whole in these `words_of`. It may lie in a secret."""
        tables: dict[str, list[str]] = {}
        for (table, _), row in self._tabled.items():
            tables.setdefault(table, []).extend(row.values())
        whole = {table for table, cells in tables.items() if _is_in(Markup(" ").join(cells), words)}
        self._tabled = {place: row for place, row in self._tabled.items() if place[0] in whole}
        self._read = {}

    def among(self, words: str, times_printed: Callable[[str], int]) -> dict[Place, str]:
        """Those that reached the document, which has these `words_of`."""
        # Where like cells were read and fewer were printed, none can be known to be the one.
        alike = Counter(cell.casefold() for cell in self._read.values())
        read = {place: cell for place, cell in self._read.items() if times_printed(cell) >= alike[cell.casefold()]}
        found = [place for place, cell in read.items() if _is_in(cell, words)]
        # A row is looked for whole: the table may be hidden, and its words scattered through the prose.
        for (table, index), row in self._tabled.items():
            if _is_in(Markup(" ").join(row.values()), words):
                found += [(table, index, column) for column in row]
        return dict.fromkeys(found, "") | self._sure
