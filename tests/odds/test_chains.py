"""dice.repeat, against closed forms and plain sums."""

from collections import Counter
from fractions import Fraction

import icepool
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from every_face import rolled_odds
from rulepress import Game, RulepressError
from rulepress.rules.source import Rulebook

GAME = Game(Rulebook({}))


def ruin(dice, purse, goal, die="d{-1,1}", rounds=None):
    return dice.repeat(lambda dice, now: now + dice.roll(die), purse, until=lambda now: now in (0, goal), rounds=rounds)


def test_gamblers_ruin():
    assert GAME.odds(ruin, purse=3, goal=10) == {0: Fraction(7, 10), 10: Fraction(3, 10)}
    assert GAME.course(ruin, purse=3, goal=10).expected_rounds == 3 * 7
    assert GAME.odds(ruin, purse=3, goal=10, die="d{-1,-1,1}")[10] == Fraction(2**3 - 1, 2**10 - 1)
    assert GAME.course(ruin, purse=3, goal=10, die="dF").expected_rounds == 21 * Fraction(3, 2)


def test_waiting_for_a_six():
    course = GAME.course(lambda dice: dice.repeat(lambda dice, _: dice.roll("d6") == 6, False, until=bool))
    assert course.expected_rounds == 6
    assert course.by_round(0) == {}
    assert course.by_round(40) == {True: 1 - Fraction(5, 6) ** 40}
    with pytest.raises(RulepressError, match="work limit"):
        course.by_round(10**9)


def test_a_start_that_has_already_ended():
    assert GAME.odds(ruin, purse=0, goal=5) == {0: 1}
    assert GAME.course(ruin, purse=0, goal=5).expected_rounds == 0
    assert GAME.course(ruin, purse=0, goal=5).by_round(0) == {0: 1}
    assert GAME.roll(ruin, purse=0, goal=5).dice == ()


@pytest.mark.parametrize("rounds", [0, 1, 6])
def test_a_limit_on_rounds_stops_the_odds_and_the_roller_alike(rounds):
    assert GAME.odds(ruin, purse=2, goal=5, rounds=rounds) == rolled_odds(GAME, ruin, purse=2, goal=5, rounds=rounds)


def test_a_cut_off_course():
    course = GAME.course(ruin, purse=1, goal=9, rounds=2)
    assert course.expected_rounds == Fraction(3, 2)
    assert course.by_round(1) == {0: Fraction(1, 2)}
    assert course.by_round(10**9) == GAME.odds(ruin, purse=1, goal=9, rounds=2)


def test_rolls_before_and_after_the_repeat():
    def evening(dice):
        purse = dice.roll("d3-1")
        return ruin(dice, purse, 3) * dice.roll("d2") if purse else -1

    course, sixth = GAME.course(evening), Fraction(1, 6)
    assert course.expected_rounds == Fraction(0 + 2 + 2, 3)
    assert course.by_round(1) == {-1: 2 * sixth, 0: sixth, 3: sixth / 2, 6: sixth / 2}


def test_a_course_needs_exactly_one_repeat():
    with pytest.raises(RulepressError, match="doesn't repeat"):
        GAME.course("2d6")
    with pytest.raises(RulepressError, match="repeats twice"):
        GAME.course(lambda dice: ruin(dice, 1, 2) + ruin(dice, 1, 3))


STATES = 5


@settings(derandomize=True, database=None, deadline=None, max_examples=80)
@given(st.lists(st.tuples(*[st.integers(-2, STATES - 1)] * 3), min_size=STATES, max_size=STATES))
def test_any_small_chain(moves):
    """A d3 picks each state's next. Those below 0 are endings."""

    def walk(dice):
        return dice.repeat(lambda dice, now: moves[now][dice.roll("d3") - 1], 0, until=lambda now: now < 0)

    def reach(start):
        seen = {start}
        for _ in range(STATES):
            seen |= {after for now in seen if now >= 0 for after in moves[now]}
        return seen

    if any(min(reach(state)) >= 0 for state in reach(0)):
        with pytest.raises(RulepressError, match="'walk' can go on for ever"):
            GAME.odds(walk)
        return
    ends = icepool.Die([0]).map(lambda now: now if now < 0 else icepool.Die(moves[now]), repeat="inf")
    assert GAME.odds(walk) == {end: Fraction(ways, ends.denominator()) for end, ways in ends.items() if ways}
    course, shares, length = GAME.course(walk), {0: Fraction(1)}, 0
    for number in range(5):
        assert course.by_round(number) == {state: share for state, share in shares.items() if state < 0}
        shares = step(moves, shares)
    shares = {0: 1.0}
    while (going := sum(share for state, share in shares.items() if state >= 0)) > 1e-11:
        length, shares = length + going, step(moves, shares)
    assert float(course.expected_rounds) == pytest.approx(length)


def step(moves, shares):
    after = Counter()
    for state, share in shares.items():
        for target in moves[state] if state >= 0 else [state] * 3:
            after[target] += share / 3
    return after
