"""Shares a width among a table's columns, and says in what ways the table can have it. Lengths are in ems."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

# Under this, prose wraps word by word. A longer word may be hyphenated to it.
COMFORTABLE = 7.0
# A column up to this wide never wraps, while such columns take no more than their share.
SHORT_COLUMN = 11.0
SHORT_COLUMNS_SHARE = 0.45
# A column up to this wide holds figures, and has little use for more room.
FIGURES = 2.3
# Prose in a column narrower than this is hard to read for more than so many lines.
THIN_PROSE = 13.0
MOST_THIN_LINES = 9
MOST_ACROSS = 4
FOLD_GAP = 1.1
# Two things stand side by side at this share of the width that they want, a little tighter or with a row wrapped.
SQUEEZE = 0.87
# Nearly all of a column's lines are within this many times its usual one.
NEARLY_ALL = 1.35
# In rows.
LONG_TABLE = 16


class Want(NamedTuple):
    """One column: its longest word, its longest line, its usual line, and its head on one line."""

    least: float
    most: float
    usual: float
    head: float = 0

    def scaled(self, share: float) -> Want:
        return Want(*(each * share for each in self))

    @property
    def comfortable(self) -> float:
        return max(self.least, min(self.most, COMFORTABLE))

    @property
    def hyphenated(self) -> Want:
        return self._replace(least=min(self.least, COMFORTABLE))


def shared_out(wants: Sequence[Want], room: float) -> list[float]:
    """Widths that add up to `room`: figures and names keep to theirs, and prose gets the rest by how much there is."""
    most = sum(each.most for each in wants)
    if most <= room:
        # Heads are the first to use spare room, the shortest first.
        wants = list(wants)
        for place in sorted(range(len(wants)), key=lambda place: wants[place].head - wants[place].most):
            if 0 < (more := wants[place].head - wants[place].most) <= room - most:
                wants[place] = wants[place]._replace(most=wants[place].head)
                most += more
        weights = [max(each.most - FIGURES, 0.1 * each.most) for each in wants]
        return [each.most + (room - most) * weight / sum(weights) for each, weight in zip(wants, weights, strict=True)]
    least = [each.least for each in wants]
    if sum(least) >= room:
        return [width * room / sum(least) for width in least]
    kept = 0.0
    for place in sorted(range(len(wants)), key=lambda place: wants[place].most):
        want = wants[place]
        kept += want.most
        is_short = want.most <= SHORT_COLUMN and kept <= SHORT_COLUMNS_SHARE * room
        others = sum(max(width, each.comfortable) for width, each in zip(least, wants, strict=True))
        if is_short and others - want.comfortable + want.most <= room:
            least[place] = want.most

    def widths(scale: float) -> list[float]:
        return [min(want.most, max(floor, scale * want.usual**0.75)) for want, floor in zip(wants, least, strict=True)]

    low, high = 0.0, 4 * room
    for _ in range(30):
        middle = (low + high) / 2
        low, high = (middle, high) if sum(widths(middle)) < room else (low, middle)
    return widths(low)


def is_too_wordy(wants: Sequence[Want], room: float) -> bool:
    """Whether a table's usual row would be a tall, thin strip of prose."""
    widths = zip(wants, shared_out(wants, room), strict=True) if len(wants) > 2 else ()
    return any(width < THIN_PROSE and want.usual > MOST_THIN_LINES * width for want, width in widths)


def across(room: float, count: int) -> float:
    """The width of each of so many things side by side."""
    return (room - FOLD_GAP * (count - 1)) / count


def fits_across(wants: Sequence[Want], room: float, count: int) -> bool:
    """Whether something can be one of so many side by side."""
    most = sum(each.most for each in wants) * (SQUEEZE if count == 2 else 1)
    return max(most, sum(each.comfortable for each in wants)) <= across(room, count)


def folds(wants: Sequence[Want], rows: int, room: float, fewest_rows: int) -> list[int]:
    """The numbers of columns into which a table or list may fold, best first."""
    counts = [n for n in range(MOST_ACROSS, 1, -1) if rows >= n * fewest_rows and fits_across(wants, room, n)]
    # Twenty rows go better in two blocks of ten than in three of seven.
    if counts[:1] == [3] and rows % 3 and rows <= 20 and rows % 2 == 0:
        return [2, 3]
    return counts[:2]


def folds_if_wrapped(wants: Sequence[Want], rows: int, room: float) -> bool:
    """Whether a long table could fold in two, but for a few long rows."""
    usual = [each._replace(most=min(each.most, max(each.least, NEARLY_ALL * each.usual))) for each in wants]
    wraps = sum(each.most for each in wants) > across(room, 2)
    return wraps and rows >= LONG_TABLE and len(wants) <= 3 and fits_across(usual, room, 2)


def in_parts(wants: Sequence[Want], room: float) -> list[range]:
    """The columns after the first, in as few and as even runs as fit beside it."""

    def runs(width: float) -> list[range]:
        found = [range(1, 2)]
        for place in range(2, len(wants)):
            used = wants[0].comfortable + sum(each.comfortable for each in wants[found[-1].start : place + 1])
            found[-1:] = [range(found[-1].start, place + 1)] if used <= width else [found[-1], range(place, place + 1)]
        return found

    narrower = (runs(room * step / 20) for step in range(10, 21))
    return next(each for each in narrower if len(each) == len(runs(room)))
