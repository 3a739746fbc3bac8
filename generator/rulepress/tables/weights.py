"""Weights, turned into ranges on a die."""

import re
from bisect import bisect_left
from collections.abc import Mapping, Sequence
from fractions import Fraction
from itertools import accumulate
from math import gcd, lcm, prod

from rulepress.dice import parse
from rulepress.problems import RulepressError
from rulepress.tables.ranges import Span, plain, span_between

_MAX_SIDES = 10_000
_READ_AS_DIGITS = (66, 666, 6666)
_NUMBER = r"[0-9]{0,300}[.,]?[0-9]{1,20}(?:e[-+]?[0-9]{1,2})?|[0-9]{1,20}/[1-9][0-9]{0,20}"
_WEIGHT = re.compile(rf"[x×+]?({_NUMBER}) ?(%?)[x×]?")
_THOUSANDS = re.compile(r"[1-9][0-9]{0,2},[0-9]{3}")


def is_weight(text: str) -> bool:
    return bool(_WEIGHT.fullmatch(plain(text)))


def parse_weight(text: str) -> Fraction:
    match = _WEIGHT.fullmatch(plain(text))
    if not match:
        cause = f"'{text[:60]}' is not a weight." if text else "This row has no weight."
        raise RulepressError(cause, "Write a number above zero, such as 3, 0.5 or 25%.")
    if _THOUSANDS.fullmatch(match[1]) and not match[2]:
        either = f"{text.replace(',', '')} or {text.replace(',', '.')}"
        raise RulepressError(f"The weight '{text}' could mean {either}.", "Write it as one of those.")
    weight = Fraction(match[1].replace(",", "."))
    if not weight:
        raise RulepressError("A row of weight 0 can never be rolled.", "Give it some weight, or remove it.")
    return weight


def whole_shares(weights: Sequence[Fraction]) -> list[int]:
    """The smallest whole numbers in the same proportions."""
    scale = 1
    for weight in weights:
        scale = lcm(scale, weight.denominator)
        if scale > 10**300:
            raise _no_die()
    shares = [int(weight * scale) for weight in weights]
    common = gcd(*shares)
    return [share // common for share in shares]


def spans_of_shares(shares: Sequence[int]) -> list[Span]:
    return [span_between(end - share + 1, end) for share, end in zip(shares, accumulate(shares), strict=True)]


def spans_on_dice(shares: Sequence[int], ways: Mapping[int, int], dice: str) -> list[Span]:
    """Ranges that give each row exactly its share of dice that the author chose."""
    values, running, total = list(ways), list(accumulate(ways.values())), sum(shares)
    spans, start = [], 0
    for end in accumulate(shares):
        wanted = Fraction(end * running[-1], total)
        last = bisect_left(running, wanted)
        if running[last] != wanted:
            raise RulepressError(
                f"These weights can't be shared out exactly on {dice}.",
                "Name no dice, and a die that fits will be chosen.",
            )
        spans.append(span_between(values[start], values[last]))
        start = last + 1
    return spans


def even_die(total: int) -> str:
    """Notation for a fair roll from 1 to `total`, read as digits from several dice if one won't do."""
    sides, left = [], total
    while left > _MAX_SIDES or left in _READ_AS_DIGITS:
        factors = (each for each in range(_MAX_SIDES, 1, -1) if left % each == 0)
        factor = next((each for each in factors if each not in _READ_AS_DIGITS), None)
        if factor is None:
            raise _no_die()
        sides.append(factor)
        left //= factor
    sides.append(left)
    leading = [f"(d{each}-1)*{prod(sides[place:])}" for place, each in enumerate(sides[:-1], 1)]
    notation = "+".join([*leading, f"d{left}"])
    try:
        parse(notation)
    except RulepressError:
        raise _no_die() from None
    return notation


def _no_die() -> RulepressError:
    return RulepressError(
        "No dice within the limits can share out these rows exactly.",
        f"Round the weights or ranges to whole numbers that add up to {_MAX_SIDES:,} or less.",
    )
