"""The shapes that roll tables come in, brought to one: a header, and one entry to a row."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from rulepress.tables.grid import Cell, Grid, Record, key
from rulepress.tables.naming import named_in_header
from rulepress.tables.ranges import is_range, read_range


def mostly(test: Callable[[str], bool], texts: Sequence[str]) -> bool:
    """Whether at least half of the filled cells pass, so that a slip doesn't hide a column's purpose."""
    passed = [test(text) for text in texts if text]
    return bool(passed) and 2 * sum(passed) >= len(passed)


def straightened(grid: Grid) -> Grid:
    return _stacked(_without_repeated_header(_headed(grid)))


def _headed(grid: Grid) -> Grid:
    """The first row was taken for the header, but may be a blank, a title or the first entry."""
    header = grid.header
    if len(header.filled) <= 1 and grid.rows and named_in_header(grid.rows[0].texts[0]):
        titles = tuple(filter(None, header.texts)) or grid.titles
        return replace(grid, header=grid.rows[0], rows=grid.rows[1:], titles=titles)
    if is_range(header.texts[0]):
        blank = Record((Cell(),) * len(header.cells), header.line)
        return replace(grid, header=blank, rows=(header, *grid.rows))
    return grid


def _without_repeated_header(grid: Grid) -> Grid:
    names = grid.header.texts
    return replace(grid, rows=tuple(row for row in grid.rows if not any(names) or row.texts != names))


def _stacked(grid: Grid) -> Grid:
    """Tables set side by side, put one under another."""
    total = len(grid.header.cells)
    for width in range(2, total // 2 + 1):
        if total % width == 0 and _repeats_every(width, grid):
            starts = range(0, total, width)
            rows = [Record(row.cells[at : at + width], row.line) for at in starts for row in grid.rows]
            rows = [row for row in rows if row.filled]
            if _reads_across(grid, width):
                rows.sort(key=lambda row: row.line)
            return replace(grid, header=Record(grid.header.cells[:width], grid.header.line), rows=tuple(rows))
    return grid


def _repeats_every(width: int, grid: Grid) -> bool:
    names = [key(name) for name in grid.header.texts]
    if any(name not in ("", names[column % width]) for column, name in enumerate(names)):
        return False
    columns = [grid.column(at) for at in range(0, len(names), width)]
    # The same ranges twice are separate rolls that share their rows.
    return all(mostly(is_range, column) for column in columns) and columns[0] != columns[1]


def _reads_across(grid: Grid, width: int) -> bool:
    if len(grid.rows) < 2:
        return False
    spans = [read_range(text, "") for text in (grid.rows[0].texts[width], grid.rows[1].texts[0])]
    right, below = (span.parts[0][0] if span else None for span in spans)
    return right is not None and below is not None and right < below
