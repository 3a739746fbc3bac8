"""Every rule against the brute force, the roller against the odds, and the whole fights against icepool."""

from fractions import Fraction
from functools import cache
from itertools import product

import icepool
import pytest

import gunfight_brute_force as brute
import rulepress
from every_face import rolled_odds
from gunfight_brute_force import DEFAULTS, RANGES, WEAPONS, combinations
from rulepress import RulepressError

BOTH = (False, True)
BLASTERS = [name for name, weapon in WEAPONS.items() if weapon[1]]
DICE_SETTINGS = combinations("ranges", "basic-actions", "below-d4", "empty-on")


@cache
def _loaded(settings):
    return rulepress.load("gunfight", settings=dict(settings))


def game(settings=DEFAULTS, **changed):
    return _loaded(tuple({**settings, **{name.replace("_", "-"): value for name, value in changed.items()}}.items()))


def named(settings):
    return ",".join(f"{name}={value}" for name, value in settings.items() if DEFAULTS[name] != value) or "defaults"


def test_the_defaults_are_the_first_choices():
    assert rulepress.load("gunfight").settings == DEFAULTS


@pytest.mark.parametrize(
    ("rule", "given", "of", "outcome", "exact"),
    [
        ("shot-at", {}, "injury", 3, "5/1296"),
        ("exchange", {}, "hit", 0, "575/1296"),
        ("shoot", {"weapon": "pistol", "aim": True}, "empty", True, "11/36"),
        ("shoot", {"weapon": "sniper-rifle", "stealth": True}, "damage", 10, "1/10"),
        ("blast", {"weapon": "machine-gun", "targets": 4}, "empty", True, "1695/4096"),
        ("dive", {"dex": 12, "metres": 3}, None, True, "9/20"),
        ("duel", {"hearts": 3, "hits": 1}, "won", True, "103/121"),
        ("duel", {"hearts": 3, "hits": 3}, "won", True, "8108143/12400927"),
        ("shootout", {"weapon": "pistol", "hp": 6, "str": 10, "armour": 1, "turns": 2}, "down", True, "7/72"),
        ("shootout", {"weapon": "pistol", "hp": 6, "str": 10, "armour": 1, "turns": 3}, "down", True, "1513/4320"),
    ],
)
def test_known_values(rule, given, of, outcome, exact):
    assert game().odds(rule, of=of, **given)[outcome] == Fraction(exact)


def test_known_value_when_a_tie_misses():
    assert game(tie="miss").odds("exchange", of="hit")[0] == Fraction(721, 1296)


@pytest.mark.parametrize("tie", ["hit", "miss"])
def test_margins_at_every_modifier(tie):
    for modifier in (*range(-3, 4), -19, -12, 9, 18, -1000, 1000):
        assert game(tie=tie).odds("shot-at", modifier=modifier) == brute.shot_at(modifier)
        assert game(tie=tie).odds("exchange", modifier=modifier) == brute.exchange(modifier, tie)


def test_hit_location():
    assert list(game().odds("hit-location").items()) == list(brute.hit_location().items())


@pytest.mark.parametrize("usual", ["reduce", "negate"])
def test_wound(usual):
    suits = ([], ["vest"], ["head", "arm"], list(brute.hit_location()))
    for level, hearts, covered, effect in product((1, 2, 3), range(5), suits, (None, "reduce", "negate")):
        odds = game(armour_effect=usual).odds(
            "wound", level=level, hearts=hearts, covered=",".join(covered), effect=effect
        )
        assert odds == brute.wound(level, hearts, covered, effect or usual)


@pytest.mark.parametrize("tie", ["hit", "miss"])
def test_fire(tie):
    for modifier in (-20, -2, 0, 1, 20):
        exchange = brute.exchange(modifier, tie)
        hits = {(hit,): brute.chance(exchange, lambda each, hit=hit: each[2] == hit) for hit in range(4)}
        assert game(tie=tie).odds("fire", modifier=modifier) == {hit: share for hit, share in hits.items() if share}


@pytest.mark.parametrize("settings", combinations("tie", "armour-effect"), ids=named)
def test_under_fire(settings):
    for modifier, hearts, covered, fires in product((-3, 0, 2), (0, 1, 3), ([], ["vest", "head"]), BOTH):
        odds = game(settings).odds("under-fire", modifier=modifier, hearts=hearts, covered=covered, firing_back=fires)
        assert odds == brute.under_fire(modifier, hearts, covered, fires, settings["armour-effect"], settings["tie"])


def test_a_roll_of_under_fire_gives_the_location():
    roll = game().roll("under-fire", covered="vest", dice=[1, 1, 4, 4, 3, 4])
    assert roll.outcome._asdict() == {"hit": 0, "injury": 1, "hearts": 1}
    assert any("Vest area" in line for line in roll.trace)


def test_crossfire():
    for shooters, modifier in product((1, 2, 5), (-2, 0, 3)):
        each = brute.shot_at(modifier)
        at_most = [0, *(brute.chance(each, lambda shot, top=top: shot[0] <= top) ** shooters for top in range(4))]
        worst = {level: at_most[level + 1] - at_most[level] for level in range(4)}
        assert game().odds("crossfire", shooters=shooters, modifier=modifier) == {k: v for k, v in worst.items() if v}


@pytest.mark.parametrize("settings", DICE_SETTINGS, ids=named)
def test_shoot(settings):
    aims = BOTH if settings["basic-actions"] == "on" else (False,)
    for values in product(WEAPONS, RANGES, aims, BOTH, BOTH, BOTH, range(4) if settings == DEFAULTS else (2,)):
        given = dict(zip(("weapon", "range", "aim", "stealth", "impaired", "enhanced", "armour"), values, strict=True))
        assert game(settings).odds("shoot", **given) == brute.shoot(settings, **given), given


@pytest.mark.parametrize("settings", DICE_SETTINGS, ids=named)
def test_blast(settings):
    for weapon, distance, (targets, armour), impaired in product(BLASTERS, RANGES, ((1, 0), (2, 3), (3, 1)), BOTH):
        given = {"weapon": weapon, "range": distance, "targets": targets, "impaired": impaired, "armour": armour}
        assert game(settings).odds("blast", **given) == brute.blast(settings, **given), given


@pytest.mark.parametrize("settings", combinations("ranges", "basic-actions", "suppression"), ids=named)
def test_suppress(settings):
    for values in product(WEAPONS, RANGES, BOTH, (0, 3)):
        given = dict(zip(("weapon", "range", "provoked", "armour"), values, strict=True))
        if expected := brute.suppress(settings, **given):
            assert game(settings).odds("suppress", **given) == expected, given
        else:
            with pytest.raises(RulepressError, match="out of range"):
                game(settings).odds("suppress", **given)


def test_saves_and_covering_fire():
    for score in range(23):
        assert game().odds("save", score=score) == brute.save(score)
    for wil, targets in product((0, 9, 20), (1, 2, 3)):
        assert game().odds("covering-fire", wil=wil, targets=targets) == brute.covering_fire(wil, targets)


@pytest.mark.parametrize("settings", combinations("dive-on-1"), ids=named)
def test_dive(settings):
    for dex, metres in product(range(22), range(22)):
        assert game(settings).odds("dive", dex=dex, metres=metres) == brute.dive(settings, dex, metres)


@pytest.mark.parametrize(
    ("off", "rule", "given", "reason"),
    [
        (None, "blast", {"weapon": "pistol"}, "no Blast for the Pistol"),
        (None, "shoot", {"weapon": "pistl"}, "Did you mean 'pistol'"),
        (None, "shoot", {"weapon": "pistol", "armour": 4}, "0 to 3"),
        (None, "shootout", {"weapon": "rifle", "range": "close"}, "At Close, the Rifle is out of range"),
        (None, "turn", {"weapon": "pistol", "choices": "shoot", "empty": True}, "Pistol is empty"),
        (None, "turn", {"weapon": "pistol", "choices": "shoot", "stowed": True}, "must be drawn"),
        (None, "turn", {"weapon": "hand-laser", "choices": "reload", "empty": True}, "never runs dry"),
        ("basic-actions", "turn", {"weapon": "pistol", "choices": "shoot", "stowed": True}, "basic-actions"),
        (None, "wound", {"level": 1, "covered": "vest,hed"}, "Did you mean 'head'"),
        ("basic-actions", "shoot", {"weapon": "pistol", "aim": True}, "Aim .* basic-actions module, which is off"),
        ("basic-actions", "attack", {"die": "d6", "aim": True}, "basic-actions"),
        ("basic-actions", "shootout", {"weapon": "pistol", "aim": True, "turns": 0}, "basic-actions"),
        ("advanced-actions", "suppress", {"weapon": "pistol"}, "advanced-actions"),
        ("advanced-actions", "covering-fire", {"wil": 9}, "advanced-actions"),
        ("advanced-actions", "dive", {"dex": 9, "metres": 2}, "advanced-actions"),
    ],
)
def test_what_is_forbidden_says_why(off, rule, given, reason):
    forbidding = game(DEFAULTS | ({off: "off"} if off else {}))
    for ask in (forbidding.odds, forbidding.roll):
        with pytest.raises(RulepressError, match=reason):
            ask(rule, **given)


@pytest.mark.parametrize("tie", ["hit", "miss"])
def test_duel(tie):
    for hearts, hits, modifier in product((0, 1, 3, 6), (1, 2, 5), (-12, -2, 0, 1, 18)):
        odds = game(tie=tie).odds("duel", hearts=hearts, hits=hits, modifier=modifier)
        assert odds == brute.duel(hearts, hits, modifier, tie)


def test_a_long_duel_is_within_the_work_limit():
    odds = game().odds("duel", hearts=30, hits=30, of="won")
    assert odds[True] == brute.duel(0, 30)[True, 0]  # Hearts never decide who wins.


def chances(die):
    return {outcome: Fraction(ways, die.denominator()) for outcome, ways in die.items() if ways}


def test_duel_against_icepool():
    margin = 2 @ icepool.d6 - 2 @ icepool.d6

    def exchange(hearts, hits, margin):
        if hearts < 0 or hits <= 0:
            return hearts, hits
        if margin <= -5:
            return -1, 1
        hit = (margin >= 0) + (margin >= 5) + (margin >= 8)
        return max(0, hearts - (2 if margin <= -3 else margin <= 2)), max(0, hits - hit)

    ends = icepool.Die([(5, 4)]).map(lambda state: margin.map(lambda each: exchange(*state, each)), repeat="inf")
    expected = chances(ends.map(lambda state: (state[0] >= 0, max(0, state[0]))))
    assert game().odds("duel", hearts=5, hits=4) == expected


@pytest.mark.parametrize("settings", combinations("basic-actions", "empty-on"), ids=named)
def test_shootout(settings):
    ways = [{}, {"impaired": True, "armour": 3}, {"stealth": True, "armour": 1}, {"enhanced": True}]
    ways += [{"aim": True, "armour": 2}] * (settings["basic-actions"] == "on")
    for weapon, distance, way in product(("pistol", "sniper-rifle", "machine-gun"), ("near", "distant"), ways):
        shot = {"weapon": weapon, "range": distance, **way}
        by_turn = brute.downed_by_turn(settings, 4, 7, 4, **shot)
        assert game(settings).odds("shootout", of="down", hp=4, str=7, turns=4, **shot).get(True, 0) == by_turn[-1]
        if length := brute.turns_to_down(settings, 4, 7, **shot):
            course = game(settings).course("shootout", hp=4, str=7, **shot)
            assert course.expected_rounds == length
            assert [course.by_round(turn).get((True,), 0) for turn in range(1, 5)] == by_turn


def test_a_long_shootout_against_icepool():
    def turn(state):
        hp, strength, is_empty = state
        if not strength or is_empty:
            return hp, strength, False

        def shot(face):
            left = strength - max(0, face - hp)
            standing, down = (max(0, hp - face), left, face == 8), (0, 0, False)
            if left == strength:
                return standing
            return icepool.d20.map(lambda roll: standing if left > 0 and roll <= left else down)

        return icepool.d8.map(shot)

    after = icepool.Die([(20, 18, False)]).map(turn, repeat=20)
    odds = game().odds("shootout", of="down", weapon="shotgun", hp=20, str=18, turns=20)
    assert odds == chances(after.map(lambda state: state[1] == 0))


def test_a_wide_blast_against_icepool():
    odds = game().odds("blast", of="damage", weapon="machine-gun", targets=20, armour=2)
    assert odds == chances(20 @ icepool.d8.map(lambda face: max(0, face - 2)))


@pytest.mark.parametrize(
    ("rule", "given"),
    [
        ("shot-at", {"modifier": -1}),
        ("exchange", {"modifier": 2}),
        ("fire", {"modifier": 1}),
        ("hit-location", {}),
        ("wound", {"level": 2, "covered": "vest,head"}),
        ("shoot", {"weapon": "rifle", "aim": True, "armour": 2}),
        ("shoot", {"weapon": "rifle", "range": "close"}),
        ("blast", {"weapon": "smg", "targets": 3, "armour": 1}),
        ("suppress", {"weapon": "shotgun", "provoked": True}),
        ("covering-fire", {"wil": 8, "targets": 2}),
        ("save", {"score": 20}),
        ("dive", {"dex": 12, "metres": 3}),
        ("shootout", {"weapon": "pistol", "hp": 5, "str": 4, "turns": 2, "impaired": True}),
        ("turn", {"weapon": "pistol", "choices": "aim,shoot", "hp": 4}),
    ],
)
def test_the_roller_over_all_faces_gives_the_odds(rule, given):
    assert rolled_odds(game(), rule, **given) == game().odds(rule, **given)


def test_a_roll_of_blast_shows_each_target():
    roll = game().roll("blast", weapon="smg", targets=2, dice=[4, 1])
    assert roll.outcome == (5, True)
    assert [line.strip() for line in roll.trace if "Target" in line or "[" in line] == [
        *("Target 1", "Damage: d4 [4]", "Target 2", "Damage: d4 [1]")
    ]
    last = game().roll("blast", weapon="machine-gun", targets=3, armour=2, dice=[7, 1, 4]).trace[-1]
    assert last == "Damage to each target: 5, 0, 2."


def test_a_turn_may_start_empty_stowed_or_hidden():
    assert game().odds("turn", weapon="pistol", choices="reload", empty=True, of="empty") == {False: 1}
    assert game().odds("turn", weapon="pistol", choices="take-cover", empty=True, of="empty") == {True: 1}
    for weapon, choices, start in (
        ("pistol", "draw,shoot", "stowed"),
        ("sniper-rifle", "move-farther,shoot", "hidden"),
    ):
        odds = game().odds("turn", weapon=weapon, choices=choices, hp=20, **{start: True})
        expected = brute.shoot(DEFAULTS, weapon, "far" if "move" in choices else "near", stealth=start == "hidden")
        assert {(20 - after.hp, after.empty): share for after, share in odds.items()} == expected


def test_a_weapon_that_never_runs_dry():
    future = game(armoury="future")
    for flags in ({}, {"aim": True}, {"impaired": True}, {"enhanced": True}):
        assert future.odds("shoot", weapon="Hand laser", of="empty", **flags) == {False: 1}
    assert future.odds("suppress", weapon="hand-laser", provoked=True, of="empty") == {False: 1}
    for choices in ("shoot", "suppress"):
        assert future.odds("turn", weapon="hand-laser", choices=choices, cover=True, of="empty") == {False: 1}


def test_a_rolled_duel_says_how_it_ended():
    lost = game().roll("duel", hits=2, dice=[3, 4, 3, 4, 1, 1, 4, 4])
    assert lost.outcome == (False, 0)
    assert "loses, with a level 2 injury" in lost.trace[-1]
    assert game().roll("duel", hits=2, dice=[3, 4, 3, 4, 6, 4, 3, 4]).outcome == (True, 2)
