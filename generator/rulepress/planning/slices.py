"""What the planner is given, and what it gives back."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, Literal, NamedTuple


class Cut(NamedTuple):
    """What it costs to break just above a slice: for a new column, a facing page, or a page overleaf."""

    column: float = 0
    facing: float = 0
    turn: float = 0

    def plus(self, other: Cut) -> Cut:
        return Cut(self.column + other.column, self.facing + other.facing, self.turn + other.turn)


class Give(NamedTuple):
    """A height, and how much a typesetter would add to it or take from it, at most."""

    natural: float = 0
    stretch: float = 0
    shrink: float = 0

    def at(self, ratio: float) -> float:
        """From -1 for the tightest to 1 for the loosest."""
        return self.natural + ratio * (self.stretch if ratio > 0 else self.shrink)

    def ratio_for(self, height: float) -> float:
        """The ratio that comes nearest to this height."""
        spare = height - self.natural
        give = self.stretch if spare > 0 else self.shrink
        return max(-1, min(1, spare / give)) if give > 0 else 0


class Slice(NamedTuple):
    """What lies between two places where the text may break: a line or two, a table's row, or a picture."""

    body: Give
    # The space above it, which is dropped at the head of a column.
    gap: Give = Give()
    # What is repeated above it at the head of a column, such as its table's head.
    head: float = 0
    # The height of the footnotes that it calls.
    notes: float = 0
    # Neighbours in the same number of columns make one band across the page, whose columns end level.
    columns: int = 1
    cut: Cut = Cut()
    # What it costs to go on without a new page, or without a new column.
    run_on: float = 0
    run_down: float = 0
    # Whether the page before it may end short.
    opens_chapter: bool = False
    side: Literal["left", "right", ""] = ""
    # What it costs to use it at all.
    cost: float = 0
    # The caller's own, to tell what it is.
    source: Any = None


class Variant(NamedTuple):
    """Another form for the slices from `start` up to `stop`, such as a table folded, or a picture moved."""

    start: int
    stop: int
    slices: Sequence[Slice]


class Frame(NamedTuple):
    """The room on every page."""

    height: float
    # The space and rule above footnotes.
    notes_gap: float = 0
    # Without spreads, as in a handout, every new page is a turn.
    has_spreads: bool = True
    starts_on_right: bool = True
    # Whether no page may end short, not even the last.
    is_filled: bool = False
    # The least space where the number of columns changes.
    band_gap: float = 0


class Column(NamedTuple):
    slices: Sequence[Slice]
    # As Give.at takes it.
    ratio: float


class Band(NamedTuple):
    top: float
    # What its columns are to reach, if they can.
    height: float
    columns: Sequence[Column]


class Page(NamedTuple):
    """A blank page has no bands."""

    bands: Sequence[Band]
    # The share of its height that is used.
    fill: float

    @property
    def slices(self) -> list[Slice]:
        return [each for band in self.bands for column in band.columns for each in column.slices]


class Plan(NamedTuple):
    pages: list[Page]
    cost: float


def space(height: float, looseness: float = 1, *, is_close: bool = False) -> Give:
    """A gap between blocks. A page's all give in proportion, to keep its rhythm, but a heading stays close."""
    share = max(height, 0) * (0.4 if is_close else 1)
    return Give(height, 0.65 * share * looseness, 0.28 * share)
