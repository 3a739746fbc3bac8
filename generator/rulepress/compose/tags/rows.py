"""The tag that gives the rows of a table of plain data."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping
from typing import Any

from rulepress.compose.context import Context
from rulepress.rules.outcomes import describe
from rulepress.rules.parameters import spelling


class Columns(Mapping[str, str]):
    """A row's cells. `row.hit_points` finds the column "Hit points"."""

    def __init__(self, cells: Mapping[str, str]) -> None:
        self._cells = dict(cells)
        self._loosely = {spelling(name): cell for name, cell in cells.items()}

    def __getitem__(self, name: str) -> str:
        return self._cells[name] if name in self._cells else self._loosely[spelling(str(name))]

    def __iter__(self) -> Iterator[str]:
        return iter(self._cells)

    def __len__(self) -> int:
        return len(self._cells)

    def __repr__(self) -> str:
        return describe(self._cells)


class Rows:
    def __init__(self, context: Context) -> None:
        self._questions = context.questions

    def tags(self) -> dict[str, Callable[..., Any]]:
        return {"rows": self.rows}

    def rows(self, name: str, /) -> list[Columns]:
        return [Columns(cells) for cells in self._questions.ask("rows", name, {})[1]]


def row_of(context: Context, table: str, number: int) -> Columns:
    """One row, counted from 1, logged as a question of its own."""
    return Columns(context.questions.ask("row", table, {}, number=number)[1])
