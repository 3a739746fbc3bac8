"""Exact odds for an expression. The whole count is planned and costed before any of it is done."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from functools import lru_cache, partial
from math import gcd, log10
from types import MappingProxyType
from typing import NamedTuple

from rulepress.dice import weights, work
from rulepress.dice.expression import Expression, Pool, Term, combined_bounds
from rulepress.dice.pool_plans import Size, plan_pool
from rulepress.dice.spelling import quoted
from rulepress.dice.weights import Weights
from rulepress.problems import RulepressError


class Distribution(NamedTuple):
    """Each possible outcome, ascending, has the chance `weights[outcome] / total`."""

    weights: Mapping[int | bool, int]
    total: int


@lru_cache(maxsize=256)
def distribution(expression: Expression) -> Distribution:
    plan = _Plan(work.Budget(work.SECONDS_FOR_ODDS))
    try:
        plan.expression(expression)
    except work.TooMuchWork as limit:
        raise RulepressError(
            f"The exact odds of {quoted(expression.text)} are past {limit}.",
            "Use fewer or smaller dice, or roll them instead.",
        ) from None
    result = plan.run()
    return Distribution(MappingProxyType(dict(sorted(result.items()))), sum(result.values()))


def count(term: Term, budget: work.Budget) -> Weights:
    """The weights of part of an expression. Raises TooMuchWork rather than overspend."""
    plan = _Plan(budget)
    plan.term(term)
    return plan.run()


class _Plan:
    """Steps for a stack of weights: each takes so many from the top and leaves one."""

    def __init__(self, budget: work.Budget) -> None:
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
            self.budget.spend(work.for_printing(total.outcomes, total.bits))
            return
        target = self.term(expression.target)
        _check_digits(total.bits + target.bits)
        self.budget.spend(work.for_storing(total.outcomes, total.bits))
        self.budget.spend(work.for_products(6 * target.outcomes, total.bits, target.bits / 6))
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
        if symbol == "+":
            return size
        self.budget.spend(work.for_storing(size.outcomes, 0))
        self.steps.append((1, weights.negate))
        return Size(-size.high, -size.low, size.stride, size.outcomes, size.bits)

    def combine(self, symbol: str, left: Size, right: Size) -> Size:
        low, high = combined_bounds(symbol, (left.low, left.high), (right.low, right.high))
        stride, bits = _stride(symbol, left, right), left.bits + right.bits
        _check_digits(bits)
        slots = (high - low) // (stride or 1) + 1
        pairs = left.outcomes * right.outcomes
        seconds, step = work.for_products(pairs, left.bits, right.bits), partial(weights.combine, symbol)
        if symbol == "+" and (packing := work.for_packing(slots, bits)) < seconds / 2:
            seconds, step = packing, partial(weights.add_packed, stride)
        size = Size(low, high, stride, min(pairs, slots), bits)
        self.budget.spend(work.for_planning() + seconds + work.for_storing(size.outcomes, bits))
        self.steps.append((2, step))
        return size


def _stride(symbol: str, left: Size, right: Size) -> int:
    if symbol == "+":
        return gcd(left.stride, right.stride)
    if symbol == "*":
        return gcd(left.low * right.stride, right.low * left.stride, left.stride * right.stride)
    return 1


def _check_digits(bits: float) -> None:
    if bits * log10(2) > work.MOST_DIGITS:
        raise work.TooMuchWork(f"the work limit of {work.MOST_DIGITS:,} digits in a fraction")
