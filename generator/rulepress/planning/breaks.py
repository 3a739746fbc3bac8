"""Chooses all of a document's page breaks together: the cheapest path through its slices and their variants."""

from __future__ import annotations

from bisect import bisect_left, insort
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cached_property
from heapq import heappop, heappush
from itertools import dropwhile
from math import inf
from typing import NamedTuple

from rulepress.planning import costs
from rulepress.planning.page import Made, make_page
from rulepress.planning.slices import Frame, Page, Plan, Slice, Variant
from rulepress.planning.track import Track

# Of the ways to reach each third of a page, on each side, only this many of the cheapest are followed.
BREADTH = 6
# From one place, a page that costs this much more than the best isn't tried.
MARGIN = 250
# With no gaps, and at its tightest, text that takes this share of some pages will fit them.
SURE_FIT = 0.8

# A place between slices: an index in the main row; and within a variant that starts there, its number and an index.
Place = tuple[int, int, int]


class _Route:
    """The main row of slices, or the part of it round one variant. A page takes one route, so at most one variant."""

    def __init__(self, main: Track, height: float, variant: Variant | None = None, number: int = 0) -> None:
        self._main = main
        self._variant = variant or Variant(0, 0, ())
        self._number = number
        self.first = 0
        self._last = len(main.slices)
        if variant:
            self.first = min(variant.start, bisect_left(main.least, main.least[variant.start] - height))
            self._last = min(self._last, main.reach(variant.stop, height) + 1)
        self._before = self._variant.start - self.first
        self._after = self._before + len(self._variant.slices)

    @cached_property
    def track(self) -> Track:
        start, stop, own = self._variant
        slices = self._main.slices
        return Track([*slices[self.first : start], *own, *slices[stop : self._last]]) if own else self._main

    def index(self, place: Place) -> int:
        return place[0] - self.first + place[2]

    def place(self, index: int) -> Place:
        if index <= self._before:
            return self.first + index, 0, 0
        if index < self._after:
            return self._variant.start, self._number, index - self._before
        return self._variant.stop + index - self._after, 0, 0

    def stops(self, start: int, height: float) -> range:
        """Where a page from `start` may stop, furthest first."""
        last = len(self.track.slices) - (self._last < len(self._main.slices))
        return range(min(self.track.reach(start, height), last), max(start, self._before), -1)


class _Way(NamedTuple):
    """The best way found to a place."""

    cost: float
    pages: int
    before: _Way | None = None
    # Its last page, and whether a blank goes before that.
    made: Made | None = None
    track: Track | None = None
    follows_blank: bool = False


def plan_pages(
    slices: Sequence[Slice],
    variants: Sequence[Variant],
    frame: Frame,
    *,
    pages: int | None = None,
    is_thorough: bool = False,
) -> Plan | None:
    """The cheapest plan, of exactly so many `pages` if that is given. None if there is no such plan.

    Unless `is_thorough`, ways that are already far worse than their neighbours are dropped, which keeps time linear.
    """
    return _Search(slices, variants, frame, pages, is_thorough).run()


class _Search:
    def __init__(
        self, slices: Sequence[Slice], variants: Sequence[Variant], frame: Frame, pages: int | None, is_thorough: bool
    ) -> None:
        self._main = Track(slices)
        self._frame = frame
        self._pages = pages
        self._is_thorough = is_thorough
        self._end = (len(slices), 0, 0)
        self._variants = sorted(variants, key=lambda variant: variant.start)
        self._starts = [variant.start for variant in self._variants]
        self._routes = [_Route(self._main, frame.height)]
        self._routes += (_Route(self._main, frame.height, each, n) for n, each in enumerate(self._variants, 1))
        # The most height that variants could save. One that a page ends in may have used any of it.
        self._saving = sum(self._main.least[each.stop] - self._main.least[each.start] for each in variants)
        # By place, and then by the count of pages if that matters, or else by the side.
        self._ways: dict[Place, dict[int, _Way]] = {(0, 0, 0): {0: _Way(0, 0)}}
        self._waiting: list[Place] = [(0, 0, 0)]
        self._rivals: dict[tuple[int, int], list[float]] = defaultdict(list)

    def run(self) -> Plan | None:
        while self._waiting and (place := heappop(self._waiting)) != self._end:
            found = self._ways.pop(place)
            if ways := [way for state, way in found.items() if self._is_worth_following(place, state, way)]:
                for route in self._routes_from(place):
                    self._follow(route, route.index(place), ways)
        ends = [way for way in self._ways.get(self._end, {}).values() if self._pages in (None, way.pages)]
        return _plan_of(min(ends, key=lambda way: way.cost)) if ends else None

    def _stretch_of(self, place: Place) -> int:
        """Which third of a page a place lies in, counted through the document."""
        height = self._main.least[place[0]]
        if place[1]:
            route = self._routes[place[1]]
            index = route.index(place)
            height += route.track.least[index] - route.track.least[index - place[2]]
        return int(3 * height / self._frame.height)

    def _is_worth_following(self, place: Place, state: int, way: _Way) -> bool:
        if self._is_thorough or not self._waiting:
            return True
        rivals = self._rivals[self._stretch_of(place), state]
        # A way to a heading may be the only one that spares what follows a page turn.
        is_clean = not place[1] and not self._main.slices[place[0]].cut.turn
        return bisect_left(rivals, way.cost) < BREADTH or (is_clean and way.cost < rivals[0] + 2 * costs.ASKED)

    def _routes_from(self, place: Place) -> Iterator[_Route]:
        yield self._routes[place[1]]
        if not place[1]:
            reach = self._main.reach(place[0], self._frame.height)
            near = range(bisect_left(self._starts, place[0]), bisect_left(self._starts, reach + 1))
            yield from (self._routes[n + 1] for n in near if self._routes[n + 1].first <= place[0])

    def _follow(self, route: _Route, start: int, ways: list[_Way]) -> None:
        """Try each page that starts here."""
        track = route.track
        height = self._frame.height
        best = inf
        stops = dropwhile(lambda stop: track.overfills(start, stop, height), route.stops(start, height))
        for least, stop in sorted((self._least_cost(track, start, stop), stop) for stop in stops):
            place = route.place(stop)
            after = None if place == self._end else track.slices[stop]
            if after and after.cut.turn and least > best + MARGIN and not self._is_thorough:
                continue
            possible = [way for way in ways if self._can_end(place, way.pages + 1)]
            if after and not (after.opens_chapter or track.slices[start].side or self._is_thorough):
                # Most pages can't beat the way that is known to their end, even at their cheapest.
                floor = least + costs.PAGE + track.costs[stop] - track.costs[start] - track.slices[start].run_on
                possible = [way for way in possible if way.cost + floor < self._known_cost(place, way.pages + 1)]
            if not possible:
                continue
            made = make_page(track, start, stop, self._frame, is_last=after is None)
            # Only one slice that is taller than a page may overfill it.
            if made.cost >= costs.OVERFULL and stop > start + 1:
                continue
            # A page that leaves only just enough room for the rest may lead nowhere, so it rules out no other.
            if all(self._can_end(place, way.pages + 1, SURE_FIT) for way in possible):
                best = min(best, made.cost + (after.cut.turn if after else 0))
            wants_left = track.lefts[stop] > track.lefts[start]
            wants_right = track.rights[stop] > track.rights[start]
            for way in possible:
                for blanks in range(1 + (track.slices[start].side == "left")):
                    count = way.pages + blanks
                    is_right = (count % 2 == 0) == self._frame.starts_on_right
                    cost = way.cost + made.cost + blanks * costs.BLANK_PAGE
                    cost += costs.ASKED * (wants_left if is_right else wants_right)
                    if after:
                        cost += after.cut.turn if is_right or not self._frame.has_spreads else after.cut.facing
                    self._reach(place, _Way(cost, count + 1, way, made, track, bool(blanks)))

    def _can_end(self, place: Place, pages: int, share: float = 1) -> bool:
        """Whether what follows a place might still fit, after so many pages, in this share of the rest."""
        if self._pages is None:
            return True
        left = self._main.least[-1] - self._main.least[place[0]] - self._saving
        return max(left / share - 1e-6, place != self._end) <= (self._pages - pages) * self._frame.height

    def _least_cost(self, track: Track, start: int, stop: int) -> float:
        """About the least that such a page and its break can cost."""
        if stop == len(track.slices):
            return 0
        most = track.most[stop] - track.most[start] + track.slices[start].head
        empty = max(0, 1 - most / self._frame.height)
        return track.slices[stop].cut.facing + costs.of_emptiness(empty) + self._frame.is_filled * costs.of_waste(empty)

    def _state_of(self, pages: int) -> int:
        return pages if self._pages is not None else pages % 2 * self._frame.has_spreads

    def _known_cost(self, place: Place, pages: int) -> float:
        known = self._ways.get(place, {}).get(self._state_of(pages))
        return known.cost if known else inf

    def _reach(self, place: Place, way: _Way) -> None:
        state = self._state_of(way.pages)
        if place not in self._ways:
            self._ways[place] = {}
            heappush(self._waiting, place)
        known = self._ways[place].get(state)
        if known is None or way.cost < known.cost:
            self._ways[place][state] = way
            rivals = self._rivals[self._stretch_of(place), state]
            if known:
                rivals.remove(known.cost)
            insort(rivals, way.cost)


def _plan_of(last: _Way) -> Plan:
    pages = []
    way = last
    while way.before and way.made and way.track:
        pages += [way.made.page(way.track), *[Page((), 0)] * way.follows_blank]
        way = way.before
    return Plan(pages[::-1], last.cost)
