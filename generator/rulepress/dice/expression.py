"""What dice notation says, as a tree of immutable values."""

from __future__ import annotations

import operator
from collections.abc import Callable, Sequence
from typing import NamedTuple

MOST_EXPLOSIONS = 9
# Small enough for a browser to read any outcome from JSON exactly.
LARGEST_NUMBER = 10**15

ARITHMETIC: dict[str, Callable[[int, int], int]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": operator.floordiv,
}

Bounds = tuple[int, int]


class Die(NamedTuple):
    """One die. With several `digits` it is that many d6s, and `faces` is what they can spell."""

    faces: Sequence[int]
    digits: int = 1
    reroll_once: range = range(0)
    reroll_always: range = range(0)
    explodes: bool = False

    @property
    def top(self) -> int:
        return extremes(self.faces)[1]

    def standing_faces(self) -> Sequence[int]:
        """The faces that `rr` lets stand."""
        faces, rerolled = self.faces, self.reroll_always
        if not rerolled:
            return faces
        if not isinstance(faces, range):
            return tuple(face for face in faces if face not in rerolled)
        below = range(faces.start, min(faces.stop, rerolled.start))
        above = range(max(faces.start, rerolled.stop), faces.stop)
        return (*below, *above) if below and above else below or above


class Pool(NamedTuple):
    """Like dice, of which `kept` are added up, or counted where they are among `successes`."""

    die: Die
    thrown: int
    kept: int
    keeps_lowest: bool = False
    successes: range | None = None


class Chain(NamedTuple):
    """Sums or products, left to right. Flat, so that only brackets deepen the tree."""

    first: Term
    steps: tuple[tuple[str, Term], ...]


Term = int | Pool | Chain


class Expression(NamedTuple):
    """A total, or the question whether `total` stands in `relation` to `target`."""

    text: str
    total: Term
    relation: str = ""
    target: Term = 0

    def __str__(self) -> str:
        return self.text


def satisfying(relation: str, target: int) -> range:
    """Every outcome that stands in `relation` to `target`."""
    start = -LARGEST_NUMBER if "<" in relation else target if "=" in relation else target + 1
    last = LARGEST_NUMBER if ">" in relation else target if "=" in relation else target - 1
    return range(start, last + 1)


def extremes(faces: Sequence[int]) -> Bounds:
    return (faces[0], faces[-1]) if isinstance(faces, range) else (min(faces), max(faces))


def combined_bounds(symbol: str, left: Bounds, right: Bounds) -> Bounds:
    """Limits that the result of a step of arithmetic cannot pass."""
    if symbol == "+":
        return left[0] + right[0], left[1] + right[1]
    if symbol == "-":
        return left[0] - right[1], left[1] - right[0]
    operands: Sequence[int] = right
    if symbol == "/":
        operands = [each for each in (*right, -1, 1) if each and right[0] <= each <= right[1]]
    return extremes([ARITHMETIC[symbol](a, b) for a in left for b in operands])
