"""The order in which dice are asked for. Seeds and typed dice depend on it."""

import pytest

from rulepress.dice import parse, roll
from rulepress.dice.rolling import MOST_REROLLS

D4, D6, D8 = range(1, 5), range(1, 7), range(1, 9)


@pytest.mark.parametrize(
    ("text", "throws", "result"),
    [
        ("0d6+3", [], 3),
        ("d8-2d4", [(D8, 7), (D4, 1), (D4, 2)], 4),
        ("d4+d6*d8", [(D4, 1), (D6, 2), (D8, 3)], 7),
        ("d4<d8", [(D4, 2), (D8, 5)], True),
        ("d%", [(range(1, 101), 100)], 100),
        ("dF", [(range(-1, 2), -1)], -1),
        ("d{2,0,0}", [((2, 0, 0), 2)], 2),
        ("d66", [(D6, 3), (D6, 5)], 35),
        ("d666", [(D6, 1), (D6, 2), (D6, 3)], 123),
        ("2d6!kl", [(D6, 6), (D6, 1), (D6, 5)], 5),
        ("2d6!kh", [(D6, 6), (D6, 1), (D6, 5)], 7),
        ("d6!", [(D6, 6)] * 10, 60),
        ("2d6ro1", [(D6, 1), (D6, 1), (D6, 4)], 5),
        ("2d6rr<3", [(D6, 1), (D6, 2), (D6, 1), (D6, 3), (D6, 4)], 7),
        ("d6!ro1", [(D6, 1), (D6, 6), (D6, 1), (D6, 2)], 8),
        ("2d6kh0", [(D6, 1), (D6, 2)], 0),
        ("d6rr<6", [(D6, 1)] * (MOST_REROLLS + 1) + [(range(6, 7), 6)], 6),
    ],
)
def test_throws_come_in_the_promised_order(text, throws, result):
    asked = []

    def face(faces):
        asked.append((faces, throws[len(asked)][1]))
        return asked[-1][1]

    outcome = roll(parse(text), face)
    assert (outcome, type(outcome), asked) == (result, type(result), throws)


def test_rerolling_ends_however_unlucky_the_dice():
    assert roll(parse("1000d10000rr<10000"), lambda faces: faces[0]) == 10_000_000
