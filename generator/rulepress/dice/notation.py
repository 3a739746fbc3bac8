"""Reads dice notation, refusing whatever is unclear, endless or past a limit."""

from __future__ import annotations

from collections.abc import Callable
from functools import lru_cache

from rulepress.dice.counting import count
from rulepress.dice.expression import LARGEST_NUMBER, Bounds, Chain, Expression, Pool, Term, combined_bounds
from rulepress.dice.pools import pool_bounds, read_pool
from rulepress.dice.spelling import EXAMPLES, Cursor, quoted, too_large
from rulepress.dice.work import Budget, TooMuchWork
from rulepress.problems import RulepressError

MOST_DICE = 1_000
MOST_NESTING = 50
_SECONDS_FOR_DIVISORS = 0.3

_Bounded = tuple[Term, Bounds]


@lru_cache(maxsize=1024)
def parse(text: str) -> Expression:
    """The meaning of `text`. Whatever this accepts can be rolled."""
    return _Parser(text).expression()


class _Parser:
    def __init__(self, text: str) -> None:
        self.cursor = Cursor(text)
        self.dice = 0
        self.depth = 0
        self.divisor_budget = Budget(_SECONDS_FOR_DIVISORS)
        # The latest pool, and where its text starts and ends.
        self.last_pool: tuple[Pool, int, int] | None = None

    def expression(self) -> Expression:
        cursor = self.cursor
        if not cursor.text:
            raise RulepressError("There is no dice notation here.", EXAMPLES)
        total, _ = self.sum()
        last_pool, total_end = self.last_pool, cursor.position
        relation = cursor.relation()
        target, (low, high) = self.sum() if relation else (0, (0, 0))
        if cursor.rest:
            raise cursor.expected("to end" if relation else "a sign such as +, or to end")
        if relation and last_pool and last_pool[2] == total_end and low == high:
            self.refuse_unclear_comparison(*last_pool, target=low)
        return Expression(cursor.tidied(), total, relation, target)

    def refuse_unclear_comparison(self, pool: Pool, start: int, end: int, target: int) -> None:
        if pool.kept > 1 and pool.successes is None and target in pool.die.faces:
            text = self.cursor.text
            counted = f"{text[:end]}cs{text[end:]}"
            added = f"{text[:start]}({text[start:end]}){text[end:]}"
            raise RulepressError(
                f"The notation {quoted(text)} could count dice or compare their total.",
                f"Write {quoted(counted)} to count the dice that match, or {quoted(added)} for the total.",
            )

    def sum(self) -> _Bounded:
        return self.chain(self.product, "+", "-")

    def product(self) -> _Bounded:
        return self.chain(self.signed, "*", "x", "/")

    def chain(self, read_operand: Callable[[], _Bounded], *symbols: str) -> _Bounded:
        first, bounds = read_operand()
        steps = []
        while symbol := self.cursor.take(*symbols).replace("x", "*"):
            operand, operand_bounds = read_operand()
            if symbol == "/" and operand_bounds[0] <= 0 <= operand_bounds[1]:
                self.refuse_zero_divisor(operand)
            bounds = _within_limit(combined_bounds(symbol, bounds, operand_bounds))
            steps.append((symbol, operand))
        if not steps:
            return first, bounds
        if isinstance(first, int) and all(isinstance(operand, int) for _, operand in steps):
            return bounds[0], bounds
        return Chain(first, tuple(steps)), bounds

    def refuse_zero_divisor(self, divisor: Term) -> None:
        """Bounds alone can't tell: 2*d6-7 passes 0 without landing on it."""
        remedy = "Make the divisor always 1 or more, as in d20/(d6+1)."
        try:
            outcomes = count(divisor, self.divisor_budget)
        except TooMuchWork:
            raise RulepressError(
                f"Making sure that {quoted(self.cursor.text)} never divides by 0 is past the work limit.",
                remedy,
            ) from None
        if 0 in outcomes:
            raise RulepressError(f"The divisor in {quoted(self.cursor.text)} can be 0.", remedy)

    def signed(self) -> _Bounded:
        negative = False
        while sign := self.cursor.take("-", "+"):
            negative ^= sign == "-"
        term, (low, high) = self.operand()
        if not negative:
            return term, (low, high)
        return -term if isinstance(term, int) else Chain(0, (("-", term),)), (-high, -low)

    def operand(self) -> _Bounded:
        cursor = self.cursor
        if cursor.take("("):
            return self.bracketed()
        start = cursor.position
        number = cursor.number()
        if cursor.take("d"):
            return self.pool(1 if number is None else number, start)
        if number is None:
            raise cursor.expected("a number or dice")
        return number, (number, number)

    def bracketed(self) -> _Bounded:
        self.depth += 1
        if self.depth > MOST_NESTING:
            raise RulepressError(f"The brackets are nested past the limit of {MOST_NESTING}.", "Use fewer brackets.")
        inner = self.sum()
        if not self.cursor.take(")"):
            raise self.cursor.expected("')'", "Close each bracket, and put any comparison after them all.")
        self.depth -= 1
        return inner

    def pool(self, thrown: int, start: int) -> _Bounded:
        self.dice += thrown
        if self.dice > MOST_DICE:
            raise RulepressError(f"This is past the limit of {MOST_DICE:,} dice in one expression.", "Roll fewer dice.")
        pool = read_pool(self.cursor, thrown)
        self.last_pool = pool, start, self.cursor.position
        return pool if thrown else 0, _within_limit(pool_bounds(pool))


def _within_limit(bounds: Bounds) -> Bounds:
    if bounds[0] < -LARGEST_NUMBER or bounds[1] > LARGEST_NUMBER:
        raise too_large()
    return bounds
