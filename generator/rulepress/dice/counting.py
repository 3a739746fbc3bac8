"""Exact odds for an expression. The whole count is planned and costed before any of it is done."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from functools import lru_cache, partial
from math import comb, gcd, log10
from types import MappingProxyType
from typing import NamedTuple

from rulepress.dice import estimates, groups, weights
from rulepress.dice.expression import (
    Absolute,
    Expression,
    Group,
    Pool,
    Term,
    absolute_bounds,
    combined_bounds,
    group_bounds,
)
from rulepress.dice.pool_plans import Size, plan_pool
from rulepress.dice.spelling import quoted
from rulepress.dice.weights import Weights


class Distribution(NamedTuple):
    """Each possible outcome, ascending, has the chance `weights[outcome] / total`."""

    weights: Mapping[int | bool, int]
    total: int


@lru_cache(maxsize=256)
def distribution(expression: Expression) -> Distribution:
    """The exact odds of an expression, within the work limit."""
    plan = _Plan(estimates.Budget(estimates.SECONDS_FOR_ODDS))
    try:
        plan.expression(expression)
    except estimates.TooMuchWork as limit:
        raise estimates.UncountableError(
            f"The exact odds of {quoted(expression.text)} are past {limit}.",
            "Use fewer or smaller dice, or roll them instead.",
        ) from None
    result = plan.run()
    return Distribution(MappingProxyType(dict(sorted(result.items()))), sum(result.values()))


def count(term: Term, budget: estimates.Budget) -> Weights:
    """The weights of part of an expression. Raises TooMuchWork rather than overspend."""
    plan = _Plan(budget)
    plan.term(term)
    return plan.run()


class _Plan:
    """Steps for a stack of weights: each takes so many from the top and leaves one."""

    def __init__(self, budget: estimates.Budget) -> None:
        self.budget = budget
        self.steps: list[tuple[int, Callable[..., Weights]]] = []

    def run(self) -> Weights:
        stack: list[Weights] = []
        for taken, step in self.steps:
            start = len(stack) - taken
            stack[start:] = [step(*stack[start:])]
        return stack[0]

    def expression(self, expression: Expression) -> None:
        total = self.term(expression.total)
        if not expression.relation:
            self.budget.spend(estimates.for_printing(total.outcomes, total.bits))
            return
        target = self.term(expression.target)
        _check_digits(total.bits + target.bits)
        self.budget.spend(estimates.for_storing(total.outcomes, total.bits))
        self.budget.spend(estimates.for_products(6 * target.outcomes, total.bits, target.bits / 6))
        self.steps.append((2, partial(weights.compare, expression.relation)))

    def term(self, term: Term) -> Size:
        if isinstance(term, int):
            self.steps.append((0, lambda: {term: 1}))
            return Size(term, term, 0, 1, 0)
        if isinstance(term, Pool):
            size, step = plan_pool(term, self.budget)
            _check_digits(size.bits)
            self.steps.append((0, step))
            return size
        if isinstance(term, Absolute):
            return self.absolute(self.term(term.inner))
        if isinstance(term, Group):
            return self.group(term)
        if term.steps[0][0] in "+-":
            return self.sum((("+", term.first), *term.steps))
        size = self.term(term.first)
        for symbol, operand in term.steps:
            size = self.combine(symbol, size, self.term(operand))
        return size

    def sum(self, terms: tuple[tuple[str, Term], ...]) -> Size:
        """By halves, so that only the last few steps of a long sum are large."""
        if len(terms) > 1:
            middle = len(terms) // 2
            return self.combine("+", self.sum(terms[:middle]), self.sum(terms[middle:]))
        symbol, term = terms[0]
        size = self.term(term)
        return size if symbol == "+" else self.negate(size)

    def negate(self, size: Size) -> Size:
        self.budget.spend(estimates.for_storing(size.outcomes, 0))
        self.steps.append((1, weights.negate))
        return Size(-size.high, -size.low, size.stride, size.outcomes, size.bits)

    def absolute(self, size: Size) -> Size:
        self.budget.spend(estimates.for_storing(size.outcomes, size.bits))
        self.steps.append((1, weights.absolute))
        return Size(*absolute_bounds(size.low, size.high), 1, size.outcomes, size.bits)

    def group(self, group: Group) -> Size:
        """The lowest totals are the highest, once every sign is changed."""
        kept = group.kept
        sizes = [self.negate(self.term(each)) if group.keeps_lowest else self.term(each) for each in group.members]
        bits = sum(size.bits for size in sizes)
        _check_digits(bits)
        span = max(size.high for size in sizes) - min(size.low for size in sizes) + 1
        listed = sum(size.outcomes for size in sizes)
        values = min(span, listed)
        if kept == 1:
            self.budget.spend(estimates.for_products(6 * values * len(sizes), bits, bits / 4))
            self.steps += [(2, groups.higher)] * (len(sizes) - 1)
        else:
            gains = _most_sums(max(kept - 2, 0), values, span)
            self.budget.spend(estimates.for_products(values * kept**2 * (listed * gains / 2 + 40 * len(sizes)), bits))
            self.steps.append((len(sizes), partial(groups.highest, kept)))
        low, high = group_bounds([(size.low, size.high) for size in sizes], kept, keeps_lowest=False)
        size = Size(low, high, 1, min(high - low + 1, _most_sums(kept, values, span)), bits)
        self.budget.spend(estimates.for_planning() + estimates.for_storing(size.outcomes, bits))
        return self.negate(size) if group.keeps_lowest else size

    def combine(self, symbol: str, left: Size, right: Size) -> Size:
        low, high = combined_bounds(symbol, (left.low, left.high), (right.low, right.high))
        stride = _stride(symbol, left, right)
        bits = left.bits + right.bits
        _check_digits(bits)
        slots = (high - low) // (stride or 1) + 1
        pairs = left.outcomes * right.outcomes
        seconds = estimates.for_products(pairs, left.bits, right.bits)
        step = partial(weights.combine, symbol)
        if symbol == "+" and (packing := estimates.for_packing(slots, bits)) < seconds / 2:
            seconds = packing
            step = partial(weights.add_packed, stride)
        size = Size(low, high, stride, min(pairs, slots), bits)
        self.budget.spend(estimates.for_planning() + seconds + estimates.for_storing(size.outcomes, bits))
        self.steps.append((2, step))
        return size


def _most_sums(terms: int, values: int, span: int) -> int:
    """How many sums there can be of so many terms, each one of so many values within a span."""
    return min(terms * span + 1, comb(values + terms - 1, terms))


def _stride(symbol: str, left: Size, right: Size) -> int:
    if symbol == "+":
        return gcd(left.stride, right.stride)
    if symbol == "*":
        return gcd(left.low * right.stride, right.low * left.stride, left.stride * right.stride)
    return 1


def _check_digits(bits: float) -> None:
    if bits * log10(2) > estimates.MOST_DIGITS:
        raise estimates.TooMuchWork(f"the work limit of {estimates.MOST_DIGITS:,} digits in a fraction")
