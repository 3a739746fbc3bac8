"""Readings of a pool, counted face by face, against the roller given every fall."""

from collections import Counter
from fractions import Fraction
from itertools import product

import pytest

from every_face import rolled_odds
from rulepress import Game, RulepressError
from rulepress.dice import parse_pool, readings
from rulepress.dice.estimates import Budget
from rulepress.dice.readings import Reading, tally
from rulepress.rules.source import Rulebook

GAME = Game(Rulebook({}))
ASKED = [
    (Reading("highest", 2), Reading("lowest"), Reading("matches"), Reading("size")),
    (Reading("count", among=frozenset({1})), Reading("count", among=frozenset({2, 4}))),
    (Reading("faces"), Reading("sum"), Reading("throws")),
]


@pytest.mark.parametrize("few_falls", [0, 10**6])
@pytest.mark.parametrize("text", ["4d3", "3d4kh2", "4d3kl3", "2d2!", "d{-1,0,1}!", "2d4ro1min2", "2d4kh0", "0d6"])
def test_both_ways_of_counting_agree_with_the_roller(monkeypatch, text, few_falls):
    monkeypatch.setattr(readings, "_FEW_FALLS", few_falls)
    for asked in ASKED:
        weights = tally(parse_pool(text), asked, Budget(1)).weights
        total = sum(weights.values())
        rolled = rolled_odds(GAME, lambda dice, asked=asked: dice._read(text, asked, ""))
        assert {values: Fraction(ways, total) for values, ways in weights.items()} == rolled


def test_a_rule_can_ask_for_sorted_faces():
    counts = Counter(tuple(sorted(fall)) for fall in product(range(1, 5), repeat=4))
    assert GAME.odds(lambda dice: dice.pool("4d4")) == {faces: Fraction(n, 256) for faces, n in counts.items()}
    assert GAME.odds(lambda dice: len(set(dice.pool("7d6"))))[6] == Fraction(35, 648)
    roll = GAME.roll(lambda dice: dice.pool("4d6kh3", "Stat"), dice=[5, 1, 6, 2])
    assert roll.outcome == (2, 5, 6) and roll.trace == ("Stat: 4d6kh3 [5] [1] [6] [2] = 2, 5, 6",)


@pytest.mark.parametrize(
    ("text", "said"), [("2d6+1", "not a pool"), ("5d6cs6", "not a pool"), ("500d100", "work limit")]
)
def test_what_has_no_faces_or_too_many_is_refused(text, said):
    with pytest.raises(RulepressError, match=said):
        GAME.odds(lambda dice: dice.pool(text))
