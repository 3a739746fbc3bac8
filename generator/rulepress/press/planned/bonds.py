"""Says what a break costs for parting passages that belong together: a section, a box, or a map and its key."""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Sequence
from itertools import accumulate, groupby, pairwise

from rulepress.markup.tree import HEADINGS
from rulepress.planning import costs
from rulepress.planning.slices import Cut, Frame
from rulepress.press.planned.found import Found

# A section up to this share of a column is better whole.
SHORT_SECTION = 0.3
SHORT_BOX = 0.45
# The boxes under one heading are better on one page, up to so many columns of them.
FAMILY = 1.4
# The share of a page that a chapter's title should have under it.
CHAPTER_OPENING = 0.3
# In lines: the least of a section that should stand under its heading, and of its end, or a chapter's, after a break.
OPENING_LINES = 2.9
CLOSING_LINES = 2.9
CHAPTER_CLOSING_LINES = 5
_BOXES = ((SHORT_BOX, costs.IN_SHORT_BOX), (0.7, costs.IN_BOX), (1, costs.IN_TALL_BOX))
_TITLES = (*HEADINGS, "bold-line")


class Bonds:
    def __init__(self, passages: Sequence[Found], frame: Frame) -> None:
        self._passages = passages
        self._is_packed = frame.is_filled
        # What a break costs within each passage, and above it, beyond the usual.
        self._within = [Cut()] * len(passages)
        self._above = [Cut()] * len(passages)
        self._lengths = [each.length for each in passages]
        self._chapters = {
            part: list(run) for part, run in groupby(range(len(passages)), lambda place: passages[place].galley.part)
        }
        # The height of its section's text above each passage and below it, and of its chapter's below it.
        self._around = [(0.0, 0.0, 0.0)] * len(passages)
        if frame.is_filled:
            self._keep_boxes()
        else:
            self._keep_short_sections()
            self._keep_chapters()
            for place in (place for place, each in enumerate(passages) if each.is_a("nav")):
                self._keep(range(place, place + 1), costs.IN_CONTENTS)
            self._keep_tables_with_their_text()
            self._measure_sections()
        self._keep_maps_with_keys()
        self._keep_asked_pages(has_sides=frame.has_spreads)

    def above(self, place: int) -> Cut:
        if self._passages[place].is_a(*_TITLES):
            return self._above[place]
        return self._above[place].plus(self._at_ends(place, 0, self._passages[place].height))

    def within(self, place: int, above: float, below: float) -> Cut:
        """Of a break that has these heights of the passage on either side."""
        return self._within[place].plus(self._at_ends(place, above, below))

    def chapter_length(self, place: int) -> float:
        return sum(self._lengths[each] for each in self._chapters[self._passages[place].galley.part])

    def _at_ends(self, place: int, above: float, below: float) -> Cut:
        """Of leaving only a section's first lines before a break, or its last lines after one."""
        if self._is_packed:
            return Cut()
        before, after, to_come = self._around[place]
        line = self._passages[place].area.line
        if to_come + below < CHAPTER_CLOSING_LINES * line:
            return costs.IN_CHAPTER_CLOSING
        if 0 < before + above < OPENING_LINES * line:
            return costs.IN_SECTION_OPENING
        return costs.IN_SECTION_CLOSING if after + below < CLOSING_LINES * line else Cut()

    def _measure_sections(self) -> None:
        heights = list(accumulate((each.height for each in self._passages), initial=0.0))
        for section in self._sections(_TITLES):
            start = section.start + (len(self._passages[section.start].passage.forms[0].steps) == 1)
            for place in section:
                last = self._chapters[self._passages[place].galley.part][-1]
                before = max(heights[place] - heights[start], 0)
                foot = heights[place + 1]
                self._around[place] = (before, heights[section.stop] - foot, heights[last + 1] - foot)

    def _sections(self, titles: Sequence[str]) -> list[range]:
        starts = [place for place, each in enumerate(self._passages) if not place or each.is_a(*titles)]
        return [range(*pair) for pair in pairwise([*starts, len(self._passages)])]

    def _in_columns(self, places: range) -> float:
        return sum(self._lengths[place] for place in places) * self._passages[places[0]].columns

    def _keep(self, places: range, cut: Cut) -> None:
        for place in places:
            self._within[place] = self._within[place].plus(cut)
        for place in places[1:]:
            self._keep_above(place, cut)

    def _keep_above(self, place: int, cut: Cut) -> None:
        self._above[place] = self._above[place].plus(cut)

    def _keep_short_sections(self) -> None:
        for section in self._sections(HEADINGS):
            if self._in_columns(section) <= SHORT_SECTION:
                self._keep(section, costs.IN_SHORT_SECTION)

    def _keep_tables_with_their_text(self) -> None:
        for place, (before, found) in enumerate(pairwise(self._passages), 1):
            if (
                before.is_a("p")
                and not before.passage.has_table
                and found.passage.has_table
                and not found.is_a(*_TITLES)
            ):
                self._keep_above(place, costs.TABLE_FROM_TEXT)

    def _keep_boxes(self) -> None:
        """Each heading's box stays whole in a column, and each topic on one page, as far as their lengths allow."""
        for box in self._sections(_TITLES):
            length = self._in_columns(box)
            cut = next((cut for most, cut in _BOXES if length <= most), costs.IN_LONG_BOX)
            is_wide = len({self._passages[place].columns for place in box}) > 1
            self._keep(box, costs.IN_WIDE_BOX if is_wide else cut)
            for place in box[1:] if length > SHORT_BOX else ():
                if self._passages[place - 1].passage.has_table and self._passages[place].passage.has_table:
                    self._above[place] = costs.BETWEEN_TABLES
        for level in (2, 3):
            for family in self._sections(HEADINGS[:level]):
                if self._passages[family[0]].is_a(HEADINGS[level - 1]) and self._in_columns(family) <= FAMILY:
                    for place in (each for each in family[1:] if self._passages[each].is_a(*_TITLES)):
                        self._keep_above(place, costs.IN_FAMILY)
        for place, found in enumerate(self._passages):
            if found.passage.has_table and found.height <= found.area.height:
                self._keep(range(place, place + 1), costs.IN_BOXED_TABLE)
        for topic in self._chapters.values():
            if self.chapter_length(topic[0]) <= 1:
                self._keep(range(topic[0], topic[-1] + 1), costs.IN_TOPIC)

    def _keep_chapters(self) -> None:
        """A chapter doesn't start at the very foot of a page, and one that a spread can hold is better on one."""
        for chapter in self._chapters.values():
            lengths = list(accumulate(self._lengths[place] for place in chapter))
            opening = min(bisect_left(lengths, CHAPTER_OPENING), len(chapter) - 1)
            self._keep(range(chapter[0], chapter[opening]), costs.IN_CHAPTER_OPENING)
            if opening:
                self._keep_above(chapter[opening], costs.IN_CHAPTER_OPENING)
            if opening and self._passages[chapter[opening]].is_a("p", "ul", "ol"):
                self._keep(range(chapter[opening], chapter[opening] + 1), costs.IN_CHAPTER_OPENING)
        starts = {chapter[0] for chapter in self._chapters.values()}
        starts |= {place for place, each in enumerate(self._passages) if each.passage.running}
        for start, stop in pairwise([*sorted(starts), len(self._passages)]):
            if (length := sum(self._lengths[start:stop])) <= 2:
                self._keep(range(start, stop), costs.IN_PAGE_CHAPTER if length <= 1 else costs.IN_SHORT_CHAPTER)

    def _keep_maps_with_keys(self) -> None:
        """A map and as much of its key as a spread holds have no page turn between them."""
        for place in (place for place, each in enumerate(self._passages) if each.is_a("map")):
            chapter = self._chapters[self._passages[place].galley.part]
            keys = [each for each in chapter if self._passages[each].is_a("room", "keyed")]
            nearest = min(keys, key=lambda each: (abs(each - place), -each), default=place)
            way = 1 if nearest > place else -1
            last = reached = place
            length = self._lengths[place] * 0.8
            while (last := last + way) in chapter and (length := length + self._lengths[last]) <= 2:
                reached = last if last in keys else reached
            self._keep(range(min(place, reached), max(place, reached) + 1), costs.MAP_FROM_KEY)

    def _keep_asked_pages(self, *, has_sides: bool) -> None:
        for section, run in groupby(range(len(self._passages)), lambda place: self._passages[place].galley.section):
            places = list(run)
            if section:
                facing = costs.ASKED * (self._passages[places[0]].galley.pages == 1)
                self._keep(range(places[0], places[-1] + 1), Cut(0, facing, costs.ASKED if has_sides else facing))
