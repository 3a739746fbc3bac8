"""What counts towards one chance: "Success", "empty", ">= 8", "hit >= 1 and injury = 0"."""

from __future__ import annotations

import operator
import re
from collections.abc import Callable, Mapping
from fractions import Fraction
from typing import Any

from rulepress.numbers import MINUS
from rulepress.problems import RulepressError, suggest
from rulepress.rules.outcomes import field, fields_of
from rulepress.rules.parameters import FLAG_WORDS, spelling

LONGEST_CONDITION = 1_000

_COMPARISONS: dict[str, Callable[[Any, Any], bool]] = {
    ">=": operator.ge,
    "≥": operator.ge,
    "<=": operator.le,
    "≤": operator.le,
    "!=": operator.ne,
    "==": operator.eq,
    "=": operator.eq,
    ">": operator.gt,
    "<": operator.lt,
}
_TEST = re.compile(f"(.*?)({'|'.join(_COMPARISONS)})(.*)", re.DOTALL)
_EXAMPLES = 'Write it like "Success", ">= 8" or "damage >= 3".'


def chance_of(odds: Mapping[Any, Fraction], condition: object, names: tuple[str, ...] = ()) -> Fraction:
    """`names` are text outcomes that exist though they may be impossible here."""
    known = [*names, *(outcome for outcome in odds if isinstance(outcome, str))]
    if condition is True and not all(isinstance(outcome, bool) for outcome in odds):
        raise RulepressError("This chance doesn't say what counts.", _EXAMPLES)
    text = str(condition)
    if spelling(text) in map(spelling, known):
        groups = [[text]]
    elif len(text) > LONGEST_CONDITION:
        raise RulepressError(f"A condition is limited to {LONGEST_CONDITION:,} characters.", _EXAMPLES)
    else:
        groups = [re.split(r"\s+and\s+", group) for group in re.split(r"\s+or\s+", text)]
    total = Fraction(0)
    for outcome, chance in odds.items():
        # Lists, not generators: every test is tried, so a mistyped one can't hide behind another.
        verdicts = [[_passes(outcome, test.strip(), known) for test in group] for group in groups]
        if any(map(all, verdicts)):
            total += chance
    return total


def _passes(outcome: Any, test: str, known: list[str]) -> bool:
    if isinstance(outcome, str) and spelling(test) in map(spelling, known):
        return spelling(outcome) == spelling(test)
    if test.startswith("not "):
        return not _passes(outcome, test[4:].strip(), known)
    if isinstance(outcome, str):
        raise RulepressError(f"There is no result '{test}'.", suggest(test, known))
    if match := _TEST.fullmatch(test):
        name, comparison, target = match[1].strip(), match[2], match[3].strip()
    elif fields_of(outcome) is not None:
        return bool(field(outcome, test))
    else:
        name, comparison, target = "", "=", test
    value = field(outcome, name) if name else outcome
    if isinstance(value, str):
        return _COMPARISONS[comparison](spelling(value), spelling(target))
    number = target.replace(MINUS, "-")
    if isinstance(value, bool) and number.casefold() in FLAG_WORDS:
        return _COMPARISONS[comparison](value, FLAG_WORDS[number.casefold()])
    if not isinstance(value, int) or not re.fullmatch(r"[+-]?[0-9]{1,18}", number):
        raise RulepressError(f"'{test}' can't be tested against these outcomes.", _EXAMPLES)
    return _COMPARISONS[comparison](value, int(number))
