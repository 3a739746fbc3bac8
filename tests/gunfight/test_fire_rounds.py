"""Playing With Fire, round by round."""

import pytest

from rulepress import RulepressError

UNHARMED, NEAR_MISS, TIE, BEST = [6, 6, 1, 1], [3, 3, 3, 4], [3, 4, 3, 4], [6, 6, 1, 1]
INJURY = {1: [1, 1, 1, 4], 2: [1, 1, 4, 4], 3: [1, 1, 6, 6]}
VEST, LEG = [3, 4], [2, 2]


@pytest.fixture
def play(module, game_with):
    fight = module("playing_with_fire.fight")

    def play(dice, shots=({},), settings=None, **pc):
        shots = [fight.Shot("A guard", **shot) for shot in shots]
        roll = game_with(settings or {}).roll(
            fight.play_round, dice=dice, pc=fight.Character("Vera", **pc), shots=shots
        )
        return roll.outcome[-1].pc

    return play


@pytest.mark.parametrize(
    ("hearts", "dice", "left", "treatment"),
    [
        (3, UNHARMED, 3, ""),
        (3, NEAR_MISS, 2, ""),
        (0, NEAR_MISS, 0, ""),
        (3, INJURY[1] + LEG, 1, "after the fight"),
        (1, INJURY[1] + LEG, 0, "after the fight"),
        (9, INJURY[2] + LEG, 0, "within minutes"),
        (9, INJURY[3] + LEG, 0, "dead or dying"),
    ],
)
def test_hearts_and_treatment(play, hearts, dice, left, treatment):
    pc = play(dice, hearts=hearts, covered=("vest",))
    assert pc.hearts == left
    assert treatment in pc.treatment and bool(treatment) == bool(pc.injuries)


@pytest.mark.parametrize(
    ("level", "usual", "effect", "injuries", "hearts"),
    [
        (1, "reduce", None, (), 3),
        (2, "reduce", None, (1,), 1),
        (3, "reduce", None, (2,), 0),
        (3, "reduce", "negate", (), 3),
        (3, "negate", None, (), 3),
        (2, "negate", "reduce", (1,), 1),
    ],
)
def test_armour_where_it_covers(play, level, usual, effect, injuries, hearts):
    pc = play(INJURY[level] + VEST, [{"effect": effect}], {"armour-effect": usual}, covered=("vest",))
    assert (pc.injuries, pc.hearts) == (injuries, hearts)


def test_the_worst_injury_sets_the_deadline(play):
    assert "minutes" in play(INJURY[1] + LEG, injuries=(2,)).treatment


def test_each_shooter_is_a_roll_and_only_firing_back_hits(play):
    pc = play(BEST + BEST + NEAR_MISS, [{"rule": "exchange"}, {}, {}])
    assert (pc.hits, pc.hearts) == (3, 2)
    assert play(NEAR_MISS, [{"rule": "exchange", "modifier": 6}]).hits == 2


@pytest.mark.parametrize(("tie", "hits"), [("hit", 1), ("miss", 0)])
def test_a_tie(play, tie, hits):
    pc = play(TIE, [{"rule": "exchange"}], {"tie": tie})
    assert (pc.hits, pc.hearts) == (hits, 2)


@pytest.mark.parametrize(
    ("shots", "pc", "reason"),
    [
        ([{"rule": "exchange"}] * 2, {}, "only one shooter"),
        ([{"rule": "exchange"}, {"rule": "fire"}], {}, "only one shooter"),
        ([], {}, "Nobody is shooting"),
        ([{}], {"injuries": (3,)}, "dead or dying"),
        ([{}], {"covered": ("chest",)}, "no location 'chest'"),
        ([{"effect": "halve"}], {}, "no armour effect 'halve'"),
    ],
)
def test_refusals(play, shots, pc, reason):
    with pytest.raises(RulepressError, match=reason):
        play(UNHARMED, shots, **pc)


def test_an_unanswered_shot_can_hit_but_costs_nothing(play):
    assert play(TIE, [{"rule": "fire"}])[1:] == (3, (), (), 1)
    assert play(INJURY[3], [{"rule": "fire"}])[1:] == (3, (), (), 0)
