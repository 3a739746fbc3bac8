from fractions import Fraction

import pytest

from rulepress import RulepressError
from rulepress.questions.conditions import chance_of
from rulepress.rules.outcomes import record


def even(*outcomes):
    return dict.fromkeys(outcomes, Fraction(1, len(outcomes)))


NUMBERS = even(-1, 0, 1, 2)
TEXTS = even("Hit", "Miss", "Cut and run", "Sink or swim")
RECORDS = even(*(record({"harm": harm, "is_out": harm > 1, "place": place}) for harm, place in enumerate("aabc")))


@pytest.mark.parametrize(
    ("odds", "condition", "quarters"),
    [
        (NUMBERS, 2, 1),
        (NUMBERS, "≥ −1", 4),
        (NUMBERS, "> 0 or < 0", 3),
        (NUMBERS, "!= 0 and <= 1", 2),
        (NUMBERS, "not 2", 3),
        (NUMBERS, "2 or −1", 2),
        (NUMBERS, "not (> 0 or < 0)", 1),
        (NUMBERS, ">= (5 - 3) / 2", 2),
        (even(True, False), "not yes", 2),
        (even(True, False), True, 2),
        (TEXTS, "hit or miss", 2),
        (TEXTS, "cut and run", 1),
        (TEXTS, "not Hit", 3),
        (TEXTS, "Fumble", 0),
        (TEXTS, "Cut and run or Sink or swim", 2),
        (TEXTS, "not (Hit or Miss)", 2),
        (even("It's a trap, really", "2d6 goblins", "not here", "(none)"), "2d6 goblins or not here or (none)", 3),
        (RECORDS, "is out", 2),
        (RECORDS, "place = left arm or place = 'b'", 1),
        (RECORDS, "harm + is-out > 2", 2),
        (RECORDS, "is-out", 2),
        (RECORDS, "not is-out and harm >= 1 or place = C", 2),
        (RECORDS, "is_out = no", 2),
    ],
)
def test_what_counts(odds, condition, quarters):
    assert chance_of(odds, condition, ("Fumble",) * (odds is TEXTS)) == Fraction(quarters, 4)


@pytest.mark.parametrize(
    ("odds", "condition", "reason"),
    [
        (NUMBERS, True, "doesn't say what counts"),
        (NUMBERS, ">= lots", "can't be tested"),
        (NUMBERS, "harm >= 1", "single value"),
        (TEXTS, "Hit or Mis", "Did you mean 'Miss'"),
        (RECORDS, "harm >= 0 or ham >= 1", "Did you mean 'harm'"),
        (RECORDS, "not " * 5000 + "is-out", "limited to"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_mistyped_condition_is_an_error(odds, condition, reason):
    with pytest.raises(RulepressError, match=reason):
        chance_of(odds, condition)
