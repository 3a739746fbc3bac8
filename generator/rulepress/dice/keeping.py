"""The weights of the best few dice of a pool, without listing the ways the pool can fall.

Take each face in turn as that of the worst die kept. Some j of the kept dice beat it and the rest equal
it, so the total is a sum over j of (ways to choose and fill the others) × (a better die)ʲ.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable
from itertools import accumulate
from math import comb

from rulepress.dice.weights import Weights, combine, differences

# A die's (score, ways), from the face that is dropped first to the face that is kept first.
Ranking = list[tuple[int, int]]
# Horner's rule: from a better die and a factor for each power of it, highest first, to (total, ways).
Series = Callable[[Weights, list[int]], Iterable[tuple[int, int]]]


def keep(ranking: Ranking, thrown: int, kept: int, series: Series) -> Weights:
    choices = [(comb(thrown, rest), comb(rest - 1, thrown - kept)) for rest in range(thrown - kept + 1, thrown + 1)]
    result: Weights = {}
    worse = 0
    for rank, (score, equal) in enumerate(ranking):
        gains: Weights = {}
        if kept > 1:
            for better, ways in ranking[rank + 1 :]:
                gains[better - score] = gains.get(better - score, 0) + ways
        factors = _factors(choices, thrown - kept, worse, equal)
        for gain, ways in series(gains, factors) if gains else [(0, factors[-1])]:
            if ways:
                total = kept * score + gain
                result[total] = result.get(total, 0) + ways
        worse += equal
    return result


def _factors(choices: list[tuple[int, int]], dropped: int, worse: int, equal: int) -> list[int]:
    """For ever more dice that are no better than a face, the ways that at most `dropped` are worse."""
    allowed = (worse + equal) ** dropped
    one_too_many = worse ** (dropped + 1)
    factors = []
    for which_dice, which_worse in choices:
        allowed = allowed * (worse + equal) - which_worse * one_too_many
        one_too_many *= equal
        factors.append(which_dice * allowed)
    return factors


def series_by_pairs(gains: Weights, factors: list[int]) -> Iterable[tuple[int, int]]:
    result = {0: factors[0]}
    for factor in factors[1:]:
        result = combine("+", result, gains)
        result[0] = result.get(0, 0) + factor
    return result.items()


def series_by_running_sums(gains: Weights, factors: list[int]) -> Iterable[tuple[int, int]]:
    """For positive gains that lie close together: multiply by their differences, then sum along."""
    changes = differences(gains).items()
    reach = max(gains)
    result = factors[:1]
    for factor in factors[1:]:
        length = len(result)
        slopes = [0] * (length + reach + 1)
        for start, change in changes:
            window = slice(start, start + length)
            slopes[window] = [old + change * ways for old, ways in zip(slopes[window], result, strict=True)]
        result = list(accumulate(slopes[:-1]))
        result[0] = factor
    return enumerate(result)
