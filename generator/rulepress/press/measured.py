"""What measuring finds out, as plain records that can be kept. Lengths are in CSS pixels."""

from __future__ import annotations

from typing import NamedTuple

from rulepress.planning.slices import Cut, Give
from rulepress.reporting.problems import Problem

PIXELS_PER_POINT = 96 / 72
# The attribute that numbers a galley's elements.
NUMBER = "data-at"


class Area(NamedTuple):
    """The room for text on a page, and its type."""

    width: float
    height: float
    em: float
    line: float
    # How many times further than a book's its spaces may stretch.
    looseness: float = 1

    def gap(self, columns: int) -> float:
        return self.em * (1.6 if columns == 2 else 1.4)

    def column(self, columns: int) -> float:
        return (self.width - self.gap(columns) * (columns - 1)) / columns


class Step(NamedTuple):
    """One slice of a form."""

    # Where it starts: the number of an element, and how many of its letters come before.
    at: int
    letters: int
    body: Give
    gap: Give
    head: float
    cut: Cut
    # "page" or "column", if it must start one.
    starts: str = ""
    notes: tuple[str, ...] = ()
    # The number of a picture in it that may be scaled, and that picture's height.
    picture: int = 0
    picture_height: Give = Give()
    is_justified: bool = False


class Form(NamedTuple):
    """One way to set a passage."""

    html: str
    columns: int
    cost: float
    steps: list[Step]
    # The margin that it wants below.
    below: float
    # What it asks of the break after it: "avoid", "page", "column" or nothing.
    then: str

    @property
    def height(self) -> float:
        return sum(step.gap.natural + step.body.natural for step in self.steps)


class Passage(NamedTuple):
    """A block, with any that must change form with it, such as a table's heading."""

    # Its first block's tag and classes, and for a picture its layouts.
    names: tuple[str, ...]
    # The running head that it sets, and the heading that it opens with.
    running: str
    title: str
    has_table: bool
    # The best first.
    forms: list[Form]


class Note(NamedTuple):
    html: str
    height: float


class Measured(NamedTuple):
    """One galley. It has no area if it failed."""

    area: Area | None
    passages: list[Passage]
    notes: dict[str, Note]
    problems: list[Problem]
