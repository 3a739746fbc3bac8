"""Searches for the size of type at which text fills so many pages. Each guess is scaled from the last, and measured."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from functools import cache
from math import inf
from typing import NamedTuple

from rulepress.planning import costs
from rulepress.planning.slices import Plan

# Length grows as about this power of the type size.
GROWTH = 1.9
MOST_GUESSES = 7
# How much of the last page is aimed at, and how little will do.
AIM = 0.85
ENOUGH = 0.6
# For each page, how much worse than its best a plan may be made, to come out at the count.
WORTH_PER_PAGE = 15
WORTH_AT_A_LIMIT = 120
# In packing: how far below the size that would leave no room at all others are tried, as a share of it; how many
# points away a measure may be scaled from; and how many sizes are measured to confirm.
SPARE = 0.12
NEAR = 1.0
MOST_PACKINGS = 4
# For each page: what a point of type is worth, and by how much a plan may miss what was expected of it.
WORTH_OF_A_POINT = 60
NEARLY_AS_GOOD = 25

# Gives the plan for a size in points, of exactly so many pages if that isn't None.
Planner = Callable[[float, int | None], Plan | None]
# The same, scaled from the measures at the size that is its second argument.
Packer = Callable[[float, float, int], Plan | None]


class Fit(NamedTuple):
    points: float
    plan: Plan
    # Whether the plan is the one that was asked for.
    is_exact: bool


def length_of(plan: Plan) -> float:
    """In pages, the last of which may be part of one."""
    return len(plan.pages) - 1 + plan.pages[-1].fill


def fit_to_pages(planner: Planner, pages: int, usual: float, least: float, most: float) -> Fit:
    """If no size from `least` to `most` points will do, gives the nearest."""
    tried: dict[float, Plan] = {}
    points = usual
    while points not in tried and len(tried) < MOST_GUESSES:
        plan = planner(points, None)
        assert plan
        tried[points] = plan
        if len(plan.pages) == pages and plan.pages[-1].fill >= ENOUGH:
            return Fit(points, plan, is_exact=True)
        if len(plan.pages) != pages and (exact := _if_good(planner, points, pages, plan, WORTH_PER_PAGE)):
            return Fit(points, exact, is_exact=True)
        small = max((each for each in tried if len(tried[each].pages) <= pages), default=least - 0.1)
        large = min((each for each in tried if len(tried[each].pages) > pages), default=most + 0.1)
        guess = points * ((pages - 1 + AIM) / length_of(plan)) ** (1 / GROWTH)
        points = round(min(max(guess, small + 0.1), large - 0.1), 1)
        points = min(max(points, least), most)
    if fitting := [each for each in tried if len(tried[each].pages) == pages]:
        return Fit(max(fitting), tried[max(fitting)], is_exact=True)
    nearest = sorted(tried, key=lambda each: abs(length_of(tried[each]) - pages))
    for points in nearest[:2]:
        if exact := _if_good(planner, points, pages, tried[points], WORTH_AT_A_LIMIT):
            return Fit(points, exact, is_exact=True)
    points = min(tried) if len(tried[nearest[0]].pages) > pages else max(tried)
    return Fit(points, tried[points], is_exact=False)


def _if_good(planner: Planner, points: float, pages: int, best: Plan, worth: float) -> Plan | None:
    """A plan of exactly so many pages, if looser or tighter pages alone can give it."""
    if abs(len(best.pages) - pages) > 1 + pages / 4:
        return None
    exact = planner(points, pages)
    is_good = exact and exact.cost <= best.cost + min(worth * pages + 2 * costs.PAGE, costs.NEVER)
    return exact if is_good else None


def pack_into_pages(
    planner: Packer, length: Callable[[float], float], pages: int, sizes: Sequence[float]
) -> Fit | None:
    """The largest type in which whole boxes fill so many pages well. None if even the smallest is too large.

    `length` gives the pages that they would take in a size, with no room lost. `sizes` are the usual, least and most.
    """
    measured, least, most = sizes
    measured = min(max(measured, least), most)
    full = measured * (pages / length(measured)) ** (1 / GROWTH)
    if abs(full - measured) > NEAR:
        measured = min(max(round(full * (1 - SPARE / 2), 1), least), most)
        full = measured * (pages / length(measured)) ** (1 / GROWTH)

    @cache
    def score(points: float, measured: float) -> tuple[float, float, Plan | None]:
        plan = planner(points, measured, pages)
        is_possible = plan and plan.cost < costs.ASKED
        return plan.cost / pages - WORTH_OF_A_POINT * points if plan and is_possible else inf, -points, plan

    def best_of(sizes: Iterable[float]) -> tuple[float, float, Plan | None]:
        """Each size is judged by the nearest that has been measured."""
        return min(score(points, min(known, key=lambda each: abs(each - points))) for points in set(sizes))

    known = [measured]
    while len(known) <= MOST_PACKINGS:
        tenths = range(round(10 * full * (1 - SPARE)), round(10 * full) + 1, 2)
        expected, points, _ = best_of(min(max(each / 10, least), most) for each in tenths)
        if expected == inf and full * (1 - SPARE) > least:
            full *= 1 - SPARE
        elif expected == inf or best_of(known)[0] <= expected + NEARLY_AS_GOOD * (len(known) > 1):
            break
        else:
            known.append(-points)
    known += [least] * (best_of(known)[0] == inf)
    best, points, plan = best_of(known)
    return Fit(-points, plan, is_exact=True) if plan and best < inf else None
