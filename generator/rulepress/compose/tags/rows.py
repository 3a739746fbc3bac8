"""The rows of a table of plain data, as tags and cards get them."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping
from functools import partial
from typing import Any

from rulepress.choices.suffixes import is_picture
from rulepress.compose.context import Context
from rulepress.compose.formatted import Formatted, SecretCell
from rulepress.rules.outcomes import describe
from rulepress.rules.parameters import spelling
from rulepress.tables import Sheet
from rulepress.tables.sheet import note_total


class Columns(Mapping[str, str]):
    """A row's cells. `row.hit_points` finds the column "Hit points"."""

    def __init__(self, cells: Mapping[str, str], on_read: Callable[[str, str], None] | None = None) -> None:
        """`on_read` hears of each column that is asked for, with its cell."""
        self._cells = dict(cells)
        self._names = {spelling(name): name for name in cells}
        self._on_read = on_read

    def __getitem__(self, name: str) -> str:
        column = name if name in self._cells else self._names[spelling(str(name))]
        if self._on_read:
            self._on_read(column, self._cells[column])
        return self._cells[column]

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
        self._context.questions.ask("rows", name, {})
        sheet = _sheet(self._context, name)
        note = self._context.cells.add_read
        rows = (_marked(self._context, _cells(sheet, index)) for index in range(len(sheet.rows)))
        return [Columns(cells, partial(note, str(name), index)) for index, cells in enumerate(rows)]


def row_of(context: Context, table: str, number: int) -> Columns:
    """One row, counted from 1, logged as a question of its own."""
    context.questions.ask("row", table, {}, number=number)
    return Columns(_marked(context, _cells(_sheet(context, table), number - 1)))


def printed_rows(context: Context, table: str) -> dict[str, Any]:
    """What figures/data.html prints of a table: its columns, their labels and its rows."""
    sheet = _sheet(context, table)
    note_total(sheet, context.report)
    rows = [_cells(sheet, index) for index in range(len(sheet.rows))]
    context.cells.add_table(table, rows)
    return {"header": sheet.header, "labels": sheet.labels, "rows": rows}


def _sheet(context: Context, name: str) -> Sheet:
    return context.project.find("table of data", str(name), context.project.sheets)


def _marked(context: Context, cells: dict[str, str]) -> dict[str, str]:
    """A picture's name is left fit to be an address."""
    secret = filter(context.project.files.edition.is_secret_header, cells)
    return cells | {
        name: SecretCell.marking(cells[name]) for name in secret if cells[name] and not is_picture(cells[name])
    }


def _cells(sheet: Sheet, index: int) -> dict[str, str]:
    plain = sheet.rows[index].cells
    cells = {name: Formatted.of(plain[name], shown) for name, shown in sheet.shown(index).items()}
    # A template that names a secret column finds it empty in the players' edition.
    return {**cells, **dict.fromkeys(sheet.grid.withheld, "")}
