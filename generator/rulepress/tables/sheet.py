"""A table as plain data, with a name of its own for every column."""

import re
from collections.abc import Mapping
from dataclasses import dataclass

from rulepress.tables.grid import Grid, Record, key, text_cell


@dataclass(frozen=True)
class Row:
    cells: Mapping[str, str]
    file: str
    line: int

    def get(self, name: str) -> str:
        """The cell under `name`, whatever its case, spaces, hyphens and underscores; else nothing."""
        wanted = key(name)
        return next((text for column, text in self.cells.items() if key(column) == wanted), "")


@dataclass(frozen=True)
class Sheet:
    """A blank header is named `Column 3`, and a repeated one `Name (2)`."""

    title: str
    header: tuple[str, ...]
    rows: tuple[Row, ...]
    file: str
    line: int


def sheet_of(grid: Grid) -> Sheet:
    names: dict[str, str] = {}
    for column, written in enumerate(grid.header.texts, 1):
        name = base = written or f"Column {column}"
        copy = 1
        while key(name) in names:
            copy += 1
            name = f"{base} ({copy})"
        names[key(name)] = name
    header = tuple(names.values())
    rows = (Row(dict(zip(header, row.texts, strict=True)), grid.file, row.line) for row in grid.rows)
    return Sheet(grid.title, header, tuple(rows), grid.file, grid.line)


def as_written(column: str) -> str:
    return re.sub(r"^Column \d+$| \(\d+\)$", "", column)


def grid_of_sheet(sheet: Sheet) -> Grid:
    """The table with its headers as they were written."""
    written = map(as_written, sheet.header)
    rows = (Record(tuple(text_cell(row.cells[name]) for name in sheet.header), row.line) for row in sheet.rows)
    header = Record(tuple(map(text_cell, written)), sheet.line)
    return Grid(header, tuple(rows), sheet.file, sheet.line, (sheet.title,) if sheet.title else ())
