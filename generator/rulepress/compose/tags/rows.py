"""The rows of a table of plain data, as tags and cards get them."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping
from typing import Any

from rulepress.compose.context import Context
from rulepress.compose.formatted import Formatted
from rulepress.rules.outcomes import describe
from rulepress.rules.parameters import spelling
from rulepress.tables import Sheet
from rulepress.tables.sheet import without_hidden_rows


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
    """The tag `rows`."""

    def __init__(self, context: Context) -> None:
        self._context = context

    def tags(self) -> dict[str, Callable[..., Any]]:
        return {"rows": self.rows}

    def rows(self, name: str, /) -> list[Columns]:
        """Every row, hidden ones too."""
        self._context.questions.ask("rows", name, {})
        sheet = _sheet(self._context, name)
        return [Columns(_cells(sheet, index)) for index in range(len(sheet.rows))]


def row_of(context: Context, table: str, number: int) -> Columns:
    """One row, counted from 1, logged as a question of its own."""
    context.questions.ask("row", table, {}, number=number)
    return Columns(_cells(_sheet(context, table), number - 1))


def printed_rows(context: Context, table: str) -> dict[str, Any]:
    """What figures/data.html prints of a table: the rows and columns that aren't hidden, and their labels."""
    whole = _sheet(context, table)
    sheet = without_hidden_rows(whole, context.report)
    header = tuple(name for name in whole.header if name not in whole.hidden_columns)
    rows = [_cells(sheet, index) for index in range(len(sheet.rows))]
    return {"header": header, "labels": whole.labels, "rows": rows}


def _sheet(context: Context, name: str) -> Sheet:
    return context.project.find("table of data", str(name), context.project.sheets)


def _cells(sheet: Sheet, index: int) -> dict[str, str]:
    plain = sheet.rows[index].cells
    return {name: Formatted.of(plain[name], shown) for name, shown in sheet.shown(index).items()}
