"""Chances as whole-number weights, which multiply and add far faster than fractions."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from fractions import Fraction
from math import gcd, lcm
from typing import Any, NamedTuple


class Chances(NamedTuple):
    """Each of the `pairs` is an outcome and its weight, out of `total`."""

    pairs: tuple[tuple[Any, int], ...]
    total: int

    @classmethod
    def gather(cls, shares: Iterable[tuple[Any, int, int]]) -> Chances:
        """Add up (outcome, numerator, denominator) shares."""
        shares = list(shares)
        total = lcm(*{denominator for _, _, denominator in shares})
        merged: dict[Any, int] = {}
        for outcome, numerator, denominator in shares:
            merged[outcome] = merged.get(outcome, 0) + numerator * (total // denominator)
        common = gcd(total, *merged.values())
        return cls(tuple((outcome, weight // common) for outcome, weight in merged.items()), total // common)

    @classmethod
    def counted(cls, weights: Mapping[Any, int]) -> Chances:
        """From the number of ways that each outcome comes about."""
        common = gcd(*weights.values())
        pairs = tuple([(outcome, weight // common) for outcome, weight in weights.items()])
        return cls(pairs, sum(weights.values()) // common)

    @classmethod
    def of(cls, chances: Mapping[Any, Fraction]) -> Chances:
        """From fractions that add up to 1."""
        return cls.gather((outcome, *chance.as_integer_ratio()) for outcome, chance in chances.items())

    def fractions(self) -> dict[Any, Fraction]:
        """Each outcome's chance."""
        return {outcome: Fraction(weight, self.total) for outcome, weight in self.pairs}
