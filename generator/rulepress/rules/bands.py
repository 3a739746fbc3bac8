"""Rules that roll once and look the total up: rolls declared in game.toml, and table files."""

from __future__ import annotations

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, Protocol

from rulepress.dice import as_written
from rulepress.numbers import whole
from rulepress.problems import RulepressError
from rulepress.rules.outcomes import describe
from rulepress.rules.parameters import spelling

PLACEHOLDER = re.compile(r"\{\s*([^\W\d][\w-]*)\s*\}")
TABLE_LINK = re.compile(r"\[\[\s*([^\[\]]+?)\s*\]\]")


class Thrower(Protocol):
    """As much of a rule's dice as bands use."""

    @property
    def settings(self) -> Mapping[str, str]: ...

    def roll(self, notation: str, label: str = "") -> int: ...

    def note(self, text: str) -> None: ...

    def run(self, rule: Any, /, **parameters: Any) -> Any: ...


class Totals(Protocol):
    @property
    def label(self) -> str: ...

    def __contains__(self, total: int, /) -> bool: ...


@dataclass(frozen=True)
class Band:
    totals: Totals
    label: str
    result: str
    outcome: Any
    detail: str = ""
    tone: int | None = None
    line: int | None = None
    # A table file's row: every column, as plain text and as HTML.
    cells: tuple[str, ...] = ()
    html: tuple[str, ...] = ()
    # For a range that moves with a parameter: its totals, given the parameters' values.
    moving: Callable[[Mapping[str, Any]], Totals] | None = None


@dataclass(frozen=True, eq=False)
class Banding:
    """`dice` less `against`, both with {parameters} filled in, read on `bands` if there are any."""

    name: str
    dice: str
    against: str = ""
    bands: tuple[Band, ...] = ()
    header: tuple[str, ...] = ()
    labels: tuple[str, str] = ("", "")
    # What each named choice of a parameter stands for in the notation.
    meanings: Mapping[str, Mapping[str, str]] = field(default_factory=dict)
    follows_links: bool = True
    file: str = ""
    _found: dict[int, int] = field(default_factory=dict, init=False)

    def fill(self, notation: str, values: Mapping[str, Any]) -> str:
        known = {spelling(name): value for name, value in values.items()}

        def value_of(match: re.Match[str]) -> str:
            name = spelling(match[1])
            value = known[name]
            return self.meanings.get(name, {}).get(value, str(int(value) if isinstance(value, bool) else value))

        return PLACEHOLDER.sub(value_of, notation)

    def notation(self, values: Mapping[str, Any]) -> str:
        """The whole roll as one piece of notation."""
        mine, theirs = self.side(self.dice, values), self.side(self.against, values)
        if not theirs:
            return mine
        return f"{mine}-{theirs}" if theirs.isalnum() and not set(mine) & set("<=>") else f"({mine})-({theirs})"

    def side(self, notation: str, values: Mapping[str, Any]) -> str:
        """One side's dice as a player would write them: 2d6-1, not 2d6+-1."""
        return as_written(self.fill(notation, values)) if notation else ""

    def total(self, dice: Thrower, /, **values: Any) -> int:
        values = {**dice.settings, **values}
        total = dice.roll(self.side(self.dice, values), self.labels[0])
        if self.against:
            total -= dice.roll(self.side(self.against, values), self.labels[1])
        return total

    @cached_property
    def moves(self) -> bool:
        return any(band.moving for band in self.bands)

    def at(self, values: Mapping[str, Any]) -> Banding:
        """This, with each moving range put where these values take it."""
        if not self.moves:
            return self
        placed = ((band, band.moving(values) if band.moving else None) for band in self.bands)
        bands = (replace(band, totals=to, label=to.label, moving=None) if to else band for band, to in placed)
        return replace(self, bands=tuple(bands))

    def place(self, total: int) -> int:
        """Which band holds a total."""
        if total not in self._found:
            # Rows mostly ascend, so trying the row after the last one found keeps long tables linear.
            last = next(reversed(self._found.values()), 0)
            count = len(self.bands)
            places = ((last + step) % count for step in range(count))
            found = next((place for place in places if total in self.bands[place].totals), None)
            if found is None:
                remedy = "Give the first and last bands open ends, such as '2 or less' and '12+'."
                raise RulepressError(f"'{self.name}' has no result for a total of {whole(total)}.", remedy)
            self._found[total] = found
        return self._found[total]

    def outcome(self, dice: Thrower, /, **values: Any) -> Any:
        total = self.total(dice, **values)
        if not self.bands:
            return total
        band = self.bands[self.at(values).place(total)]
        words = ", ".join(filter(None, (band.result, band.detail)))
        dice.note(f"{'Margin ' if self.against else ''}{describe(total).capitalize()}: {words}")
        if self.follows_links and isinstance(band.outcome, str):
            return TABLE_LINK.sub(lambda link: describe(dice.run(link[1])), band.outcome)
        return band.outcome
