"""A document's measured passages, each with where it was found, and what the planner's slices say of them."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from rulepress.markup.tree import HEADINGS
from rulepress.press.measured import Area, Measured, Passage
from rulepress.press.planned.galleys import Galley

MOST_NAMED = 5


class Found(NamedTuple):
    """A passage, and where it was found."""

    passage: Passage
    galley: Galley
    measured: Measured
    scale: float
    # Its place in the document.
    number: int

    @property
    def area(self) -> Area:
        assert self.measured.area
        return self.measured.area

    @property
    def columns(self) -> int:
        return self.passage.forms[0].columns

    @property
    def height(self) -> float:
        """In one column, as it is best set."""
        return self.passage.forms[0].height

    @property
    def length(self) -> float:
        """In pages."""
        return self.height / self.columns / self.area.height

    def is_a(self, *names: str) -> bool:
        return any(name in self.passage.names for name in names)


class Origin(NamedTuple):
    """What a slice is: one step of one of a passage's forms."""

    found: Found
    form: int
    step: int

    @property
    def key(self) -> tuple[int, int, int]:
        return self.found.number, self.form, self.step


def largest_sections(passages: Sequence[Found], unit: str) -> str:
    """A sentence that names them, at the highest level that has several."""
    for level in range(1, 4):
        lengths: Counter[str] = Counter()
        title = ""
        for found in passages:
            if set(HEADINGS[:level]) & set(found.passage.names):
                title = found.passage.title
            lengths[title] += found.length  # type: ignore[assignment]
        if len(named := [f"'{title}' ({length:.1f})" for title, length in lengths.most_common() if title]) > 1:
            return f" The largest sections, in {unit}s, are {', '.join(named[:MOST_NAMED])}."
    return ""
