"""A table with several dice, such as "d6, Name, d8, Job", as one grid for each."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

from rulepress.tables import fitting, naming
from rulepress.tables.grid import Grid
from rulepress.tables.layout import holds_ranges


def rolled_columns(grid: Grid, first: int) -> list[int]:
    """The column of ranges `first`, and any others that are rolled on apart from it."""
    names = grid.header.texts

    def is_rolled(column: int) -> bool:
        name = names[column]
        named = naming.named_in_header(name)
        if not holds_ranges(grid.column(column)):
            return False
        if not named:
            return bool(name) and name == names[first]
        # Under "Guards (d6)" may stand numbers that are results.
        return naming.says_only_dice(name) or fitting.fits(_part(grid, column, []), 0, named.dice)

    return [column for column in range(len(names)) if column == first or is_rolled(column)]


def is_nested(grid: Grid, rolled: Sequence[int]) -> bool:
    """Whether the second die is rolled anew within rows of the first, so that its ranges start again with each."""
    pairs = [(row.cells[rolled[0]].text, row.cells[rolled[1]].text) for row in grid.rows]
    starts = [inner for (above, _), (outer, inner) in pairwise([("", ""), *pairs]) if outer and outer != above]
    return len(starts) < len(pairs) and len({*starts}) < len(starts) and rolled[1] == rolled[0] + 1


def results_follow(rolled: Sequence[int], width: int) -> bool:
    """Whether each of these columns has results of its own after it."""
    return all(following - column > 1 for column, following in pairwise([*rolled, width]))


def grids_by_die(grid: Grid, rolled: Sequence[int]) -> list[Grid]:
    """Each has its ranges first, and then its results: those after them, or else before them, or else all."""
    width = len(grid.header.cells)
    after = [list(range(column + 1, following)) for column, following in pairwise([*rolled, width])]
    before = [list(range(previous + 1, column)) for previous, column in pairwise([-1, *rolled])]
    if all(after) or all(before):
        return [_part(grid, *pair) for pair in zip(rolled, after if all(after) else before, strict=True)]
    shared = [column for column in range(width) if column not in rolled]
    return [_part(grid, column, shared, needs_range=True) for column in rolled] if shared else []


def _part(grid: Grid, column: int, results: Sequence[int], *, needs_range: bool = False) -> Grid:
    columns = (column, *results)
    cut = (row.only(columns) for row in grid.rows)
    rows = (row for row in cut if (row.cells[0].text if needs_range else row.filled))
    return replace(grid, header=grid.header.only(columns), rows=tuple(rows))
