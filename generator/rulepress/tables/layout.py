"""The shapes that roll tables come in, brought to one for reading: a header, and one entry to a row."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from enum import Enum, auto
from itertools import pairwise

from rulepress.tables.cells import Record, blank_record, key
from rulepress.tables.grid import Grid
from rulepress.tables.naming import is_neutral_header, is_roll_header, named_in_header
from rulepress.tables.ranges import is_dash, is_range, read_range


class Shape(Enum):
    """How an author laid a roll table out."""

    # Ranges down the first column, under a header: nothing is lost if it is set afresh.
    PLAIN = auto()
    # One entry to a row, in any other way.
    DOWN = auto()
    SIDE_BY_SIDE = auto()
    ACROSS = auto()
    LIST = auto()


def mostly(test: Callable[[str], bool], texts: Sequence[str]) -> bool:
    """Whether at least half of the filled cells pass, so that a slip doesn't hide a column's purpose."""
    passed = [test(text) for text in texts if text]
    return bool(passed) and 2 * sum(passed) >= len(passed)


def holds_ranges(texts: Sequence[str]) -> bool:
    """Whether a column is meant for ranges."""
    return mostly(is_range, [text for text in texts if not is_dash(text)])


def straightened(grid: Grid) -> tuple[Grid, Shape]:
    """The grid with its entries one under another, and the shape that it had."""
    if turned := _turned(grid):
        return turned, Shape.ACROSS
    headed = _headed(grid)
    single = _without_repeated_header(headed)
    if stacked := _stacked(single):
        return stacked, Shape.SIDE_BY_SIDE
    is_whole = len(single.rows) == len(headed.rows) and headed.titles == grid.titles and not grid.total
    return single, Shape.PLAIN if is_whole and all(single.header.texts[1:]) else Shape.DOWN


def _headed(grid: Grid) -> Grid:
    """The first row was taken for the header, but may be a blank, a title or the first entry."""
    header = grid.header
    below = grid.rows[0].texts[0] if grid.rows else ""
    if len(header.filled) <= 1 and (named_in_header(below) or is_roll_header(below)):
        titles = tuple(filter(None, header.texts)) or grid.titles
        return replace(grid, header=grid.rows[0], rows=grid.rows[1:], titles=titles)
    if is_range(header.texts[0]):
        return replace(grid, header=blank_record(len(header.cells), header.line), rows=(header, *grid.rows))
    return grid


def _without_repeated_header(grid: Grid) -> Grid:
    names = grid.header.texts
    return replace(grid, rows=tuple(row for row in grid.rows if not any(names) or row.texts != names))


def _stacked(grid: Grid) -> Grid | None:
    """Tables set side by side, put one under another."""
    total = len(grid.header.cells)
    for width in range(2, total // 2 + 1):
        if total % width == 0 and _repeats_every(width, grid):
            starts = range(0, total, width)
            rows = [row._replace(cells=row.cells[at : at + width]) for at in starts for row in grid.rows]
            rows = [row for row in rows if row.filled]
            if _reads_across(grid, width):
                rows.sort(key=lambda row: row.line)
            return replace(grid, header=grid.header._replace(cells=grid.header.cells[:width]), rows=tuple(rows))
    return None


def _repeats_every(width: int, grid: Grid) -> bool:
    names = [key(name) for name in grid.header.texts]
    if any(name not in ("", names[column % width]) for column, name in enumerate(names)):
        return False
    columns = [grid.column(at) for at in range(0, len(names), width)]
    # The same ranges twice are separate rolls that share their rows.
    return all(map(holds_ranges, columns)) and columns[0] != columns[1]


def _reads_across(grid: Grid, width: int) -> bool:
    return len(grid.rows) > 1 and _ascends([grid.rows[0].texts[width], grid.rows[1].texts[0]], open_ends=False)


def _ascends(texts: Sequence[str], *, open_ends: bool = True) -> bool:
    """Whether the texts are all ranges, and each starts above the one before."""
    spans = [span for text in texts if (span := read_range(text, "d100" if open_ends else ""))]
    starts = [span.parts[0][0] for span in spans]
    if open_ends and starts and starts[0] is None:
        starts.pop(0)
    known = [start for start in starts if start is not None]
    return len(spans) == len(texts) and known == starts and all(low < high for low, high in pairwise(known))


def _turned(grid: Grid) -> Grid | None:
    """A table whose ranges run across the page, perhaps in several bands, turned to run down."""
    records = [record for record in (grid.header, *grid.rows) if record.filled]
    if len(records) < 2:
        return None
    corner = records[0].texts[0]
    start = 0 if is_range(corner) else 1
    # With ranges down the side as well, it is a table of two rolls, or one that runs down.
    if is_range(records[1].texts[0]) or (start and not (is_neutral_header(corner) or named_in_header(corner))):
        return None

    def ranges(record: Record) -> list[str]:
        return [text for text in record.texts[start:] if text and not is_dash(text)]

    first = ranges(records[0])
    if len(first) < 2 or not _ascends(first):
        return None
    # A further band has the same corner, and ranges that carry on.
    tops = [
        index
        for index, record in enumerate(records)
        if not index or (record.texts[:start] == records[0].texts[:start] and _carries_on(first, ranges(record)))
    ]
    height = tops[1] if len(tops) > 1 else len(records)
    if height < 2 or tops != list(range(0, len(records), height)) or len(records) % height:
        tops = [0]
        height = len(records)

    def column(top: int, index: int) -> Record:
        return Record(cells=tuple(each.cells[index] for each in records[top : top + height]), line=records[top].line)

    header = column(0, 0) if start else blank_record(height, grid.header.line)
    rows = (column(top, index) for top in tops for index in range(start, len(grid.header.cells)))
    return replace(grid, header=header, rows=tuple(row for row in rows if row.filled))


def _carries_on(first: Sequence[str], later: Sequence[str]) -> bool:
    return bool(later) and _ascends([first[-1], *later])
