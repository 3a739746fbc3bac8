import random
from fractions import Fraction
from itertools import count, islice, product
from typing import NamedTuple

import pytest

from every_face import rolled_odds
from rulepress import Game, RulepressError
from rulepress.odds import work_limit
from rulepress.rules.source import Rulebook


@pytest.fixture
def game():
    return Game(Rulebook({}))


class Blow(NamedTuple):
    damage: int
    is_critical: bool


def blow(dice, bonus=0):
    swing = dice.roll("d6") + bonus
    return Blow(dice.roll("2d4kh" if swing >= 6 else "d3") if swing > 2 else 0, swing >= 6)


def flurry(dice, blows):
    return dice.run(blow, 1).damage + dice.run(flurry, blows=blows - 1) if blows else 0


def test_a_rule_that_branches_has_the_odds_of_all_its_faces(game):
    assert game.odds(blow, bonus=1) == rolled_odds(game, blow, bonus=1)
    assert game.odds(flurry, blows=2) == rolled_odds(game, flurry, blows=2)


def test_calls_are_remembered_so_deep_ones_stay_cheap(game):
    def mean(odds):
        return sum(outcome * chance for outcome, chance in odds.items())

    assert mean(game.odds(flurry, blows=30)) == 30 * mean(game.odds(blow, bonus=1, of="damage"))


def test_a_closure_is_not_remembered_across_changes_to_what_it_sees(game):
    def twice(dice):
        def boosted(dice):
            return dice.roll("d2") + bonus

        bonus = 0
        bonus = dice.run(boosted)
        return dice.run(boosted)

    assert game.odds(twice) == game.odds("2d2")


def test_records_and_numbers_ascend_and_texts_keep_their_order(game):
    assert list(game.odds(lambda dice: -dice.roll("d3"))) == [-3, -2, -1]
    assert list(game.odds(lambda dice: "zam"[dice.roll("d3") - 1])) == ["z", "a", "m"]
    assert list(game.odds(blow)) == sorted(game.odds(blow))


def uses_random(dice):
    return dice.roll("d6") + (random.random() > 2)


def sometimes_uses_random(dice):
    return random.choice([6]) + (random.random() > 2) if dice.roll("d6") == 6 else 0


def uses_its_own_random(dice):
    return dice.roll("d6") + random.Random().getrandbits(64)


def keeps_count(dice, calls=count()):  # noqa: B008
    return dice.roll("d6") + next(calls)


def changes_its_dice(dice, calls=count()):  # noqa: B008
    return dice.roll(f"{1 + next(calls) % 2}d6") > 0


@pytest.mark.parametrize(
    "rule", [uses_random, sometimes_uses_random, uses_its_own_random, keeps_count, changes_its_dice]
)
def test_an_impure_rule_is_refused_by_name(game, rule):
    for ask in (
        lambda: game.odds(rule),
        lambda: game.odds(rule),
        lambda: list(islice(game.rolls(rule, seed=1), 50)),
        lambda: game.roll(rule, dice=max),
    ):
        with pytest.raises(RulepressError, match=f"'{rule.__name__}' doesn't depend on its dice alone"):
            ask()


def test_an_impure_call_is_not_remembered_when_its_caller_fails(game):
    def caller(dice):
        dice.run(uses_random)
        raise RulepressError("No.")

    with pytest.raises(RulepressError):
        game.odds(caller)
    with pytest.raises(RulepressError, match="uses_random"):
        game.odds(uses_random)


def test_using_random_between_rolls_or_to_pick_faces_is_no_fault(game):
    assert [random.random() < roll.outcome for roll in islice(game.rolls("d6"), 3)] == [True] * 3
    assert game.roll("d6", dice=random.choice).outcome in range(1, 7)


@pytest.mark.parametrize(
    ("rule", "reason"),
    [
        (lambda dice: [dice.roll("d6")], "returns something"),
        (lambda dice: Blow([], True), "returns something"),
        (lambda dice: dice.run(blow, []), "passes dice.run something"),
        (lambda dice: dice.repeat(blow, {}, until=bool), "starts dice.repeat from a state"),
    ],
)
def test_values_that_can_change_are_refused(game, rule, reason):
    with pytest.raises(RulepressError, match=f"{reason} that can change"):
        game.odds(rule)


def rolls_for_ever(dice):
    while True:
        dice.roll("d6")


def talks_for_ever(dice):
    while True:
        dice.note("And another thing.")


def counts_for_ever(dice):
    return dice.repeat(lambda dice, number: number + 1, 0, until=lambda number: False)


def calls_for_ever(dice, depth=0):
    return dice.run(calls_for_ever, depth + 1)


def rolls_until_one(dice):
    return next(number for number in count() if dice.roll("d6") == 1)


def many_large_rolls(dice):
    return sum(dice.roll(f"{number}d6>=2000") for number in range(500, 1000))


@pytest.mark.parametrize(
    "rule",
    [
        *(rolls_for_ever, talks_for_ever, counts_for_ever, calls_for_ever, rolls_until_one, many_large_rolls),
        lambda dice: dice.roll("1000d100"),
        lambda dice: tuple(dice.roll("d20") for _ in range(10)),
    ],
)
def test_odds_past_the_limit_are_an_error_and_the_game_carries_on(game, rule, monkeypatch):
    monkeypatch.setattr(work_limit, "WORK_LIMIT", 100_000)
    with pytest.raises(RulepressError, match=r"past the .*limit"):
        game.odds(rule)
    assert game.odds(blow, of="is_critical")[True] == Fraction(1, 6)


@pytest.mark.parametrize("rule", [rolls_for_ever, talks_for_ever, counts_for_ever, calls_for_ever])
def test_a_roll_that_never_ends_is_an_error(game, rule):
    with pytest.raises(RulepressError, match=f"'{rule.__name__}'.* limit"):
        game.roll(rule)


def test_a_rule_that_reruns_itself_can_be_rolled_but_has_no_odds(game):
    def again(dice):
        return dice.run(again) if dice.roll("d2") == 1 else "done"

    assert game.roll(again, dice=[1, 1, 2]).outcome == "done"
    with pytest.raises(RulepressError, match="roll on again and again"):
        game.odds(again)


def test_one_very_large_roll_is_within_a_rules_limit(game):
    def is_even(dice):
        return dice.roll("100d100") % 2 == 0

    assert game.odds(is_even) == dict.fromkeys((False, True), Fraction(1, 2))


def test_three_separate_d20s_are_within_the_limit(game):
    odds = game.odds(lambda dice: sorted(dice.roll("d20") for _ in range(3))[1])
    assert odds[7] == Fraction(sum(sorted(faces)[1] == 7 for faces in product(range(1, 21), repeat=3)), 8000)
