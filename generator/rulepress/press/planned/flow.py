"""Joins measured galleys into the one row of slices, with its variants, that the planner takes."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence

from rulepress.compose.composed import HtmlPart
from rulepress.markup.tree import HEADINGS
from rulepress.planning import costs
from rulepress.planning.slices import Cut, Frame, Slice, Variant, space
from rulepress.press.planned.bonds import Bonds
from rulepress.press.planned.found import Found, Origin

# The lines above the title of a chapter that runs on.
ABOVE_TITLE = 1.8
# The most passages that a picture is moved past, and that a full-page one is.
MOST_PASSED = 3
MOST_PASSED_BY_PLATE = 14
# A heading's classes that say where it goes, and don't style its chapter's pages.
_PLACING = frozenset({"run-on", "new-page", "one-page", "spread", "unlisted", "fit", "no-entry", "entry", "index"})


class Flow:
    def __init__(
        self,
        passages: Sequence[Found],
        parts: Sequence[HtmlPart],
        frame: Frame,
        excesses: Mapping[tuple[int, int, int], float],
    ) -> None:
        """`excesses` has, by origin, what setting has shown that a slice needs beyond its measure."""
        self._passages = passages
        self._parts = parts
        self._has_sides = frame.has_spreads
        self._is_packed = frame.is_filled
        self._excesses = excesses
        self._bonds = Bonds(passages, frame)
        self._own = [self._slices_of(place, 0) for place in range(len(passages))]
        self.slices: list[Slice] = []
        self._starts = []
        for own in self._own:
            self._starts.append(len(self.slices))
            self.slices += own
        self._starts.append(len(self.slices))
        self.variants = [each for place in range(len(passages)) for each in self._variants_of(place)]

    def _slices_of(self, place: int, number: int) -> list[Slice]:
        found = self._passages[place]
        form = found.passage.forms[number]
        notes = found.measured.notes
        slices = []
        above = 0.0
        whole = form.height
        for index, step in enumerate(form.steps):
            origin = Origin(found, number, index)
            excess = self._excesses.get(origin.key, 0)
            made = Slice(
                body=step.body._replace(natural=step.body.natural + excess) if excess else step.body,
                gap=step.gap,
                head=step.head,
                notes=sum(notes[name].height for name in step.notes),
                columns=form.columns,
                cut=step.cut.plus(self._bonds.within(place, above, whole - above)) if index else step.cut,
                source=origin,
            )
            slices.append(_starting(made, step.starts))
            above += step.gap.natural + step.body.natural
        slices[0] = self._opening(slices[0], place)._replace(cost=form.cost)
        following = self._passages[place + 1].galley if place + 1 < len(self._passages) else None
        if (
            self._has_sides
            and found.galley.pages == 2
            and (following is None or following.section != found.galley.section)
        ):
            slices[-1] = slices[-1]._replace(side="right")
        return slices

    def _opening(self, first: Slice, place: int) -> Slice:
        """A passage's first slice, as it stands after the passage before."""
        galley = self._passages[place].galley
        before = self._passages[place - 1] if place else None
        if self._has_sides and galley.pages == 2 and (before is None or before.galley.section != galley.section):
            first = first._replace(side="left")
        if before is None:
            return first
        form = before.passage.forms[0]
        is_stuck = first.cut == costs.BESIDE_FLOAT
        usual = costs.BEFORE_HEADING if self._passages[place].is_a(*HEADINGS, "entry", "room") else costs.BETWEEN_BLOCKS
        cut = costs.FROM_ITS_HEADING if form.then == "avoid" else usual
        height = max(first.gap.natural, form.below)
        gap = (
            first.gap
            if is_stuck
            else space(height, self._passages[place].area.looseness, is_close=form.then == "avoid")
        )
        first = _starting(first._replace(cut=cut.plus(first.cut).plus(self._bonds.above(place)), gap=gap), form.then)
        if galley.section != before.galley.section or self._passages[place].is_a("new-page"):
            return _starting(first, "page")
        if galley.part != before.galley.part:
            return self._opening_chapter(first, place)
        is_major = self._passages[place].passage.running and not first.run_on and form.then != "avoid"
        return first._replace(run_on=costs.MAJOR_SECTION) if is_major else first

    def _opening_chapter(self, first: Slice, place: int) -> Slice:
        earlier, part = (self._parts[self._passages[each].galley.part] for each in (place - 1, place))
        is_alike = set(earlier.classes.split()) ^ set(part.classes.split()) <= _PLACING | {"contents", "chapter"}
        if part.runs_on is False or not is_alike:
            return _starting(first, "page")
        if first.run_on >= costs.ASKED:
            return first
        if self._is_packed:
            return first._replace(run_on=costs.MAJOR_SECTION)
        area = self._passages[place].area
        first = first._replace(gap=space(max(first.gap.natural, ABOVE_TITLE * area.line), is_close=True), cut=Cut())
        if part.runs_on:
            return first._replace(cut=costs.AGAINST_RUNNING_ON)
        pages = self._bonds.chapter_length(place)
        cost = costs.AFTER_CONTENTS if earlier.role == "contents" else costs.of_running_on(pages)
        return first._replace(opens_chapter=True, run_on=cost)

    def _variants_of(self, place: int) -> Iterator[Variant]:
        if self._passages[place].passage.forms[0].steps[0].cut == costs.BESIDE_FLOAT:
            return
        start = self._starts[place]
        for number in range(1, len(self._passages[place].passage.forms)):
            yield Variant(start, self._starts[place + 1], self._slices_of(place, number))
        if self._passages[place].is_a("picture") and not self._passages[place].is_a("left", "right"):
            yield from self._moves_of(place)

    def _moves_of(self, place: int) -> Iterator[Variant]:
        """A picture may wait until a little more text has filled the page."""
        is_plate = self._passages[place].is_a("full-page")
        picture = self._own[place]
        home = self._passages[place].galley
        for last in range(place + 1, place + 1 + (MOST_PASSED_BY_PLATE if is_plate else MOST_PASSED)):
            galley = self._passages[last].galley if last < len(self._passages) else None
            if galley is None or (galley.part, galley.section) != (home.part, home.section):
                return
            found = self._passages[last]
            # Past a title or a typed break, it would seem to belong to what follows.
            is_title = found.is_a(*HEADINGS, "bold-line") and not is_plate and not found.is_a("room")
            if is_title or found.is_a("picture") or found.passage.forms[0].then in ("page", "column"):
                return
            after = self._own[last + 1][0] if last + 1 < len(self._own) else None
            if found.passage.forms[0].then or (after and after.cut.column >= costs.NEVER):
                continue
            passed = self.slices[self._starts[place + 1] : self._starts[last + 1]]
            cost = costs.PICTURE_MOVED + costs.FOR_EACH_BLOCK_PASSED * (last - place)
            opening = self._opening(passed[0]._replace(cut=Cut(), run_on=0, opens_chapter=False), place)
            moved = picture[0]._replace(cut=costs.BETWEEN_BLOCKS.plus(self._bonds.above(last)), side="")
            yield Variant(
                self._starts[place],
                self._starts[last + 1],
                [opening._replace(cost=cost), *passed[1:], moved, *picture[1:]],
            )


def _starting(made: Slice, what: str) -> Slice:
    """With a new page or column before it, if that is what is asked."""
    if what == "page":
        return made._replace(cut=Cut(), run_on=costs.ASKED, opens_chapter=True)
    return made._replace(cut=Cut(), run_down=costs.ASKED) if what == "column" and made.columns > 1 else made
