"""The bundled mechanics, against known values, icepool, and plain Python given every fall of the dice."""

from collections import Counter
from fractions import Fraction
from itertools import islice, product

import pytest

import icepool_mechanics
import rulepress
from every_face import rolled_odds

GAME = rulepress.load("mechanics", allow_code=False)
MODES = ("plain", "advantage", "disadvantage")
VALUES = {
    "highest-die": {"pool": (0, 1, 2, 5, 12)},
    "challenge": {"bonus": (-2, 0, 2, 7)},
    "d20-attack": {"bonus": (0, 30), "ac": (15, 25), "mode": MODES},
    "d20-damage": {"bonus": (5,), "ac": (15,), "mode": MODES, "sides": (4, 12), "extra": (-2, 3)},
    "wild-die": {"trait": (4, 12), "modifier": (-2, 0, 4)},
    "push": {"pool": (1, 4, 12)},
    "duality": {"bonus": (-1, 3), "difficulty": (5, 13, 30)},
    "ten-again": {"pool": (1, 5, 12)},
    "widest-set": {"pool": (2, 5, 10)},
}


@pytest.mark.parametrize(
    ("name", "given", "outcome", "chance"),
    [
        ("highest-die", {"pool": 3}, "Critical", "2/27"),
        ("highest-die", {"pool": 0}, "Failure", "3/4"),
        ("challenge", {"bonus": 2}, "Weak hit", "131/300"),
        ("d20-attack", {"bonus": 0, "ac": 25}, "Critical", "1/20"),
        ("wild-die", {"trait": 8, "modifier": 0}, "Raise", "71/288"),
        ("push", {"pool": 3, "of": "sixes"}, 0, "2197/5832"),
        ("duality", {"bonus": 1, "difficulty": 13}, "Success with fear", "41/144"),
        ("ten-again", {"pool": 2}, 1, "189/500"),
        ("widest-set", {"pool": 4}, 2, "459/1000"),
    ],
)
def test_known_values(name, given, outcome, chance):
    assert GAME.odds(name, **given)[outcome] == Fraction(chance)


def test_mean_damage():
    odds = GAME.odds("d20-damage", bonus=5, ac=15, sides=8, extra=3)
    assert sum(damage * chance for damage, chance in odds.items()) == Fraction(87, 20)


@pytest.mark.parametrize("name", VALUES)
def test_odds_agree_with_icepool(name):
    for values in product(*VALUES[name].values()):
        given = dict(zip(VALUES[name], values, strict=True))
        die = getattr(icepool_mechanics, name.replace("-", "_"))(**given)
        assert GAME.odds(name, **given) == {each: die.probability(each) for each in die if die[each]}, given


def highest_die(*faces):
    return "Critical" if faces.count(6) > 1 else ["Failure", "Partial", "Success"][(max(faces) > 3) + (6 in faces)]


def challenge(action, *against):
    beaten = sum(min(action + 5, 10) > each for each in against)
    return ["Miss", "Weak hit", "Strong hit"][beaten] + (" with a match" if against[0] == against[1] else "")


def duality(hope, fear):
    word = "Success" if hope + fear + 1 >= 13 else "Failure"
    return "Critical" if hope == fear else f"{word} with {'hope' if hope > fear else 'fear'}"


def attack(*faces):
    return {1: "Miss", 20: "Critical"}.get(max(faces), "Hit" if max(faces) + 5 >= 15 else "Miss")


@pytest.mark.parametrize(
    ("name", "given", "sides", "by_hand"),
    [
        ("highest-die", {"pool": 3}, (6, 6, 6), highest_die),
        ("highest-die", {"pool": 0}, (6, 6), lambda *faces: highest_die(min(faces))),
        ("challenge", {"bonus": 5}, (6, 10, 10), challenge),
        ("duality", {}, (12, 12), duality),
        ("d20-attack", {"mode": "advantage"}, (20, 20), attack),
        ("widest-set", {"pool": 3}, (10, 10, 10), lambda *faces: max(map(faces.count, faces))),
    ],
)
def test_real_dice_and_odds_agree_with_brute_force(name, given, sides, by_hand):
    falls = list(product(*(range(1, each + 1) for each in sides)))
    assert [GAME.roll(name, dice=fall, **given).outcome for fall in falls] == [by_hand(*fall) for fall in falls]
    counts = Counter(by_hand(*fall) for fall in falls)
    assert GAME.odds(name, **given) == {outcome: Fraction(count, len(falls)) for outcome, count in counts.items()}


@pytest.mark.parametrize(
    ("name", "given"),
    [("d20-damage", {"sides": 4}), ("wild-die", {"trait": 2}), ("push", {"pool": 2}), ("ten-again", {"pool": 1})],
)
def test_the_roller_given_every_face_has_the_same_odds(name, given):
    assert rolled_odds(GAME, name, **given) == GAME.odds(name, **given)


def test_seeded_rolls_follow_the_odds():
    rolled = Counter(roll.outcome.sixes for roll in islice(GAME.rolls("push", pool=12, seed=1), 600))
    for sixes, chance in GAME.odds("push", pool=12, of="sixes").items():
        assert abs(rolled[sixes] / 600 - chance) < 0.05


def test_the_trace_shows_each_step():
    assert GAME.roll("challenge", bonus=2, dice=[4, 9, 3]).trace == (
        "Action: min(d6+2,10) [4] = 6",
        "Against: 2d10 [9] [3]",
        "Match: no",
        "Beaten: 1",
        "Result: Weak hit",
    )
    assert GAME.roll("highest-die", dice=[6, 6]).trace[-1] == "Two sixes: Critical"
    assert GAME.roll("push", pool=3, dice=[6, 2, 1, 6]).outcome == (2, 1)
