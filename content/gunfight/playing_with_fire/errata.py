"""Checks the percentages that the source printed, on the source's own bands whatever the settings."""

from fractions import Fraction
from pathlib import Path
from typing import Any, NamedTuple

from rulepress import Game, fact, read_rows

TOLERANCE = Fraction(1, 200)
MODIFIERS = ("-2", "-1", "0", "+1", "+2")


class Cell(NamedTuple):
    table: str
    low: int | None
    high: int | None
    modifier: int
    printed: Fraction


CELLS = [
    Cell(
        row.get("table"),
        int(row.get("from")) if row.get("from") else None,
        int(row.get("to")) if row.get("to") else None,
        int(modifier),
        Fraction(row.cells[modifier]) / 100,
    )
    for row in read_rows(Path(__file__).with_name("as-published.csv"))
    for modifier in MODIFIERS
    if row.cells[modifier]
]


def _exact(game: Game, cell: Cell, *, tie_misses: bool = False) -> Fraction:
    totals = game.odds("2d6" if cell.table == "hit-location" else f"2d6+{cell.modifier}-2d6")
    # A tie that misses is read on the band that holds a margin of -1.
    read = {total: -1 if tie_misses and total == 0 else total for total in totals}
    low = min(totals) if cell.low is None else cell.low
    high = max(totals) if cell.high is None else cell.high
    return sum((chance for total, chance in totals.items() if low <= read[total] <= high), Fraction(0))


@fact
def errata(game: Game) -> dict[str, Any]:
    """The published cells that are off by more than half a point, and what may explain them."""
    wrong = [cell for cell in CELLS if abs(cell.printed - _exact(game, cell)) > TOLERANCE]
    columns = {
        (cell.table, cell.modifier): sum(
            each.printed for each in CELLS if (each.table, each.modifier) == (cell.table, cell.modifier)
        )
        for cell in wrong
    }
    shortest = min(columns, key=columns.__getitem__, default=None)
    return {
        "checked": len(CELLS),
        "wrong": [{**cell._asdict(), "exact": _exact(game, cell)} for cell in wrong],
        "fit_a_missed_tie": sum(abs(cell.printed - _exact(game, cell, tie_misses=True)) <= TOLERANCE for cell in wrong),
        "shortest_column": shortest and {"modifier": shortest[1], "total": columns[shortest]},
    }
