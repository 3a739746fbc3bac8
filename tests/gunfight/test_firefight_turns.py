"""Firefight's turn rules, each played with given dice. Ann and Bea are players; Xan and Zed are enemies."""

from fractions import Fraction

import pytest

import gunfight_brute_force as brute
from rulepress import RulepressError


@pytest.fixture
def fighter(module, project):
    def fighter(name, hp=20, strength=10, weapons=("pistol",), side=None, **rest):
        side = side or ("players" if name in ("Ann", "Bea") else "enemies")
        health = module("firefight.attacks").Health(hp, strength)
        held = tuple(module("firefight.armoury").named(project.rulebook.settings, each) for each in weapons)
        return module("firefight.fighter").Fighter(name, side, health, held, **rest)

    return fighter


@pytest.fixture
def play(module, game_with, fighter):
    """Plays turns, each a text of orders with ';' between. Gives the fighters after, and the dice asked for."""

    def play(*turns, dice=(), settings=None, **changed):
        cast = [fighter(name, **changed.get(name, {})) for name in ("Ann", "Bea", "Xan", "Zed")]
        faces, sizes = list(dice), []

        def face(die):
            sizes.append(len(die))
            return faces.pop(0)

        def fight(dice):
            played = module("firefight.fight").Fight(dice, cast)
            for turn in turns:
                played.play([order for order in turn.split(";") if order])
            return played.fighters

        fighters = game_with(settings or {}).roll(fight, dice=face).outcome
        assert not faces
        return *fighters.values(), sizes

    return play


STOWED = {"Ann": {"is_stowed": True}}
COVERED = {"Xan": {"in_cover": True}}
SMG = {"Ann": {"weapons": ("smg", "pistol")}}
EMPTY = {"Ann": {"empty": frozenset({"pistol"})}}
SUPPRESS = "Ann: suppress Xan"


@pytest.mark.parametrize(
    ("choices", "cast", "dice"),
    [
        ("move farther Xan, shoot Xan", {}, [4]),
        ("shoot Xan, move farther Xan", {}, [6]),
        ("move farther Xan, move farther Xan", {}, []),
        ("aim, shoot Xan", {}, [6, 6]),
        ("move nearer Xan, strike Xan", {}, [4]),
        ("move nearer Xan, take-cover", {}, []),
        ("draw, shoot Xan", STOWED, [6]),
        ("draw, move nearer Xan", STOWED, []),
        ("move nearer Xan, draw", STOWED, []),
        ("take-cover, draw", STOWED, []),
        ("switch pistol, aim, switch smg, shoot Xan, switch pistol", SMG, [6, 6]),
        ("reload, move nearer Xan", EMPTY, []),
        ("aim, strike Xan", {"Ann": {"ranges": {"Xan": "close"}, "weapons": ()}}, [4, 4]),
        ("blast Xan Zed", SMG, [4, 4]),
        ("shoot Xan stealth", {"Ann": {"weapons": ("sniper-rifle",)}}, [10]),
        ("shoot Xan enhanced", {}, [12]),
        ("shoot Xan impaired", {}, [4]),
        ("shoot Xan enhanced", COVERED, [6]),
        ("shoot Xan", COVERED, [4]),
        ("shoot Xan enhanced", {"Ann": {"ranges": {"Xan": "distant"}}}, []),
    ],
)
def test_legal_turns_roll_the_right_dice(play, choices, cast, dice):
    assert play(f"Ann: {choices}", dice=[1] * len(dice), **cast)[-1] == dice


@pytest.mark.parametrize(
    ("orders", "cast", "reason"),
    [
        ("Ann: shoot Xan, shoot Zed", {}, "action is spent"),
        ("Ann: take-cover, shoot Xan", {}, "action is spent"),
        ("Ann: reload, shoot Xan", EMPTY, "action is spent"),
        ("Ann: move nearer Xan, move farther Xan, shoot Xan", {}, "action is spent"),
        ("Ann: move nearer Xan, shoot Xan, move farther Xan", {}, "action is spent"),
        ("Ann: move nearer Xan, move farther Xan, move nearer Xan", {}, "two Moves"),
        ("Ann: move nearer Xan, aim", {}, "move is spent"),
        ("Ann: aim, move nearer Xan", {}, "move is spent"),
        ("Ann: aim, aim", {}, "move is spent"),
        ("Ann: shoot Xan, aim", {}, "Aim after acting"),
        ("Ann: draw, aim, shoot Xan", STOWED, "one move and one action"),
        ("Ann: move nearer Xan, draw, shoot Xan", STOWED, "one move and one action"),
        ("Ann: move nearer Xan, move farther Xan, draw", STOWED, "one move and one action"),
        ("Ann: shoot Xan", STOWED, "stowed"),
        ("Ann: switch pistol", {"Ann": {"weapons": ("smg", "pistol"), "is_stowed": True}}, "stowed"),
        ("Ann: draw", {}, "no weapon is stowed"),
        ("Ann: switch rifle", {}, "isn’t another weapon"),
        ("Ann: shoot Xan", EMPTY, "Pistol is empty"),
        (SUPPRESS, EMPTY | COVERED, "Pistol is empty"),
        ("Ann: reload", {}, "isn’t empty"),
        ("Ann: move", {}, "nearer or farther"),
        ("Ann: move nearer Xan, move nearer Xan", {}, "nearer than Close"),
        ("Ann: move farther Xan", {"Ann": {"ranges": {"Xan": "distant"}}}, "farther than Distant"),
        ("Ann: move nearer", {}, "naming a target"),
        ("Ann: move nearer Bea", {}, "own side"),
        ("Ann: shoot Bea", {}, "own side"),
        ("Ann: move nearer Zed, strike Xan", {}, "arm’s length"),
        ("Ann: covering-fire Xan Zed", SMG | {"Zed": {"ranges": {"Ann": "distant"}}}, "out of range"),
        ("Ann: aim", {"Ann": {"ranges": {"Xan": "far"}}, "Xan": {"ranges": {"Ann": "close"}}}, "one range"),
        ("Ann: aim", {"Ann": {"ranges": {"Bea": "far"}}}, "only as opponents"),
        ("Ann: strike Xan", {}, "arm’s length"),
        ("Ann: shoot Xan", {"Ann": {"weapons": ()}}, "without a firearm"),
        (SUPPRESS, {"Ann": {"weapons": ()}} | COVERED, "without a firearm"),
        ("Ann: blast Xan", {}, "no Blast"),
        ("Ann: covering-fire Xan", {}, "no Blast"),
        ("Ann: aim, blast Xan", SMG, "can’t be aimed"),
        (SUPPRESS, {}, "isn’t in cover"),
        ("Ann: suppress Bea", {"Bea": {"in_cover": True}}, "own side"),
        ("Ann: suppress Xan Zed", COVERED, "one target"),
        (SUPPRESS, {"Ann": {"ranges": {"Xan": "distant"}}} | COVERED, "out of range"),
        ("Ann: covering-fire Xan", {"Ann": {"weapons": ("smg",), "ranges": {"Xan": "distant"}}}, "out of range"),
        ("Ann: shoot", {}, "one target"),
        ("Ann: shoot Ann", {}, "another fighter"),
        ("Ann: shoot Kim", {}, "another fighter"),
        ("Ann: aim shoot Xan", {}, "comma"),
        ("Ann: dance", {}, "no action 'dance'"),
        ("Kim: aim", {}, "no fighter called Kim"),
        ("Ann: aim; Ann: shoot Xan", {}, "already acted"),
        ("Xan: shoot Ann", {}, "players’ turn"),
        ("Ann: dive 2", {}, "only when shot at"),
        ("Xan: dive 2", {}, "no shot"),
        ("Ann: shoot Zed; Xan: dive 2", {}, "no shot"),
        ("Ann: move nearer Xan, strike Xan; Xan: dive 2", {}, "no shot"),
        ("Ann: shoot Xan; Xan: dive 2; Xan: dive 1", {}, "Dive again"),
        ("Ann: shoot Xan; Xan: dive 2", {"Xan": {"has_dived": True}}, "Dive again"),
    ],
)
def test_illegal_turns_are_refused_with_the_reason(play, orders, cast, reason):
    with pytest.raises(RulepressError, match=reason):
        play(orders, dice=[1] * 4, **cast)


@pytest.mark.parametrize(
    ("off", "orders"),
    [
        ("ranges", "Ann: move nearer Xan"),
        *(("basic-actions", f"Ann: {choice}") for choice in ("aim", "draw", "take-cover")),
        *(
            ("advanced-actions", orders)
            for orders in (SUPPRESS, "Ann: covering-fire Xan", "Ann: shoot Xan; Xan: dive 1")
        ),
    ],
)
def test_an_action_goes_with_its_module(play, off, orders):
    with pytest.raises(RulepressError, match=f"{off} module, which is off"):
        play(orders, settings={off: "off"}, **SMG, **COVERED)


@pytest.mark.parametrize(
    ("given", "reason"),
    [
        ({"armour": 4}, "Armour from 0 to 3"),
        ({"armour": -1}, "Armour from 0 to 3"),
        ({"weapons": ("laser",)}, "no weapon 'laser'"),
        ({"weapons": ("pistol", "pistol")}, "different weapons"),
        ({"ranges": {"Xan": "orbit"}}, "ranges from: close"),
        ({"strength": 0}, "1 STR or more"),
        ({"side": "bystanders"}, "players or enemies"),
        ({"name": "Big Jim"}, "one word"),
    ],
)
def test_an_impossible_fighter_is_refused(fighter, given, reason):
    with pytest.raises(RulepressError, match=reason):
        fighter(**{"name": "Ann", **given})


def test_fighters_need_names_of_their_own(module, game_with, fighter):
    with pytest.raises(RulepressError, match="Two fighters"):
        game_with({}).roll(lambda dice: module("firefight.fight").Fight(dice, [fighter("Ann"), fighter("Ann")]))


def test_a_refused_turn_changes_nothing(module, game_with, fighter):
    cast = [fighter("Ann", is_pinned=True), fighter("Bea"), fighter("Xan")]
    untouched = game_with({}).roll(lambda dice: module("firefight.fight").Fight(dice, cast).fighters).outcome

    def try_twice(dice):
        fight = module("firefight.fight").Fight(dice, cast)
        for _ in range(2):
            with pytest.raises(RulepressError, match="pinned"):
                fight.play(["Bea: move nearer Xan", "Ann: aim"])
        return fight.side, list(fight.fighters.values())

    assert game_with({}).roll(try_twice).outcome == ("players", list(untouched.values()))


def test_a_shotgun_is_useless_against_the_one_who_is_punching_its_owner(play):
    cast = {"Ann": {"weapons": ("shotgun",)}, "Xan": {"ranges": {"Ann": "close"}}}
    assert play("Ann: shoot Xan", "Xan: strike Ann", "Ann: shoot Zed", dice=[1, 1], **cast)[-1] == [4, 8]


def test_a_fist_does_not_reach_a_distant_sniper(play):
    cast = {"Ann": {"ranges": {"Xan": "close", "Zed": "distant"}}, "Zed": {"weapons": ("sniper-rifle",)}}
    assert play("Ann: strike Xan", "Zed: shoot Ann", dice=[1, 1], **cast)[-1] == [4, 8]
    with pytest.raises(RulepressError, match="Strike Zed from Distant"):
        play("Ann: strike Zed", **cast)


def test_a_move_changes_the_range_both_ways_and_only_to_those_named(play):
    ann, bea, xan, zed, _ = play("Ann: move farther Xan; Bea: move nearer Xan Zed")
    assert (ann.ranges, bea.ranges) == ({"Xan": "far", "Zed": "near"}, {"Xan": "close", "Zed": "close"})
    assert (xan.ranges, zed.ranges) == ({"Ann": "far", "Bea": "close"}, {"Ann": "near", "Bea": "close"})


@pytest.mark.parametrize(("distance", "dice"), [("close", [8]), ("far", [8, 8]), ("distant", [8, 6])])
def test_a_blast_uses_each_targets_range(play, distance, dice):
    gunner = {"weapons": ("machine-gun",), "ranges": {"Zed": distance}}
    assert play("Ann: blast Xan Zed", dice=[1] * len(dice), Ann=gunner)[-1] == dice


def test_suppression_lands_at_the_range_that_holds_when_it_is_provoked(play):
    assert play(f"{SUPPRESS}, move farther Xan", "Xan: move nearer Bea", dice=[1, 1], **COVERED)[-1] == [4, 4]


def test_a_pc_who_fails_the_opening_save_acts_after_the_enemy(module, game_with, fighter):
    def fight(dice):
        played = module("firefight.fight").Fight(dice, [fighter("Ann"), fighter("Bea"), fighter("Xan")])
        played.open()
        with pytest.raises(RulepressError, match="Bea must wait"):
            played.play(["Bea: take-cover"])
        for orders in (["Ann: take-cover"], [], ["Bea: take-cover"]):
            played.play(orders)
        return [each.in_cover for each in played.fighters.values()]

    assert game_with({}).roll(fight, dice=[10, 11]).outcome == [True, True, False]


def test_aim_lasts_one_turn(play):
    assert play("Ann: aim", "", "Ann: shoot Xan", dice=[3])[-1] == [6]


def test_the_top_face_empties_that_weapon_until_it_is_reloaded(play):
    ann, _, xan, *_ = play("Ann: shoot Xan", dice=[6], Xan={"armour": 3}, **SMG)
    assert (ann.empty, xan.health.hp) == ({"smg"}, 17)
    assert play("Ann: shoot Xan", "", "Ann: switch pistol, shoot Xan", dice=[6, 1], **SMG)[0].empty == {"smg"}
    assert not play("Ann: shoot Xan", "", "Ann: reload", "", "Ann: shoot Xan", dice=[6, 1])[0].empty
    assert play("Ann: blast Xan Zed", dice=[1, 4], **SMG)[0].empty == {"smg"}
    assert not play("Ann: move nearer Xan, strike Xan", dice=[4])[0].empty


@pytest.mark.parametrize(
    ("settings", "is_empty"), [({}, True), ({"empty-on": "full-die"}, False), ({"basic-actions": "off"}, False)]
)
def test_settings_decide_whether_an_impaired_die_empties(play, settings, is_empty):
    assert bool(play("Ann: shoot Xan", dice=[4], settings=settings, **COVERED)[0].empty) == is_empty


def test_with_modules_off_weapons_are_drawn_and_always_in_range(play):
    off = {"ranges": "off", "basic-actions": "off"}
    far_off = {"ranges": {"Xan": "distant"}, "is_stowed": True}
    assert play("Ann: shoot Xan; Bea: strike Zed", dice=[1, 1], settings=off, Ann=far_off)[-1] == [6, 4]


def test_advanced_actions_keep_their_extra_die_and_reload_without_basic_ones(play):
    turns = (SUPPRESS, "Xan: move nearer Ann", "Ann: reload")
    ann, *_, sizes = play(*turns, dice=[1, 2], settings={"basic-actions": "off"}, **COVERED)
    assert (sizes, ann.empty) == ([6, 6], set())


@pytest.mark.parametrize(
    ("between", "die"), [("", 4), ("Ann: shoot Zed", 4), ("Ann: move nearer Xan", 6), ("Ann: flanked", 6)]
)
def test_cover_lasts_until_you_move_or_are_flanked(play, between, die):
    dice = [1] * (1 + ("shoot" in between))
    assert play("Ann: take-cover", "", between, "Xan: shoot Ann", dice=dice)[-1][-1] == die


def test_cover_does_not_hinder_a_blow(play):
    assert play("Ann: move nearer Xan, strike Xan enhanced", dice=[1], **COVERED)[-1] == [12]


@pytest.mark.parametrize(
    ("choices", "dice", "hp"),
    [
        ("move nearer Ann", [2, 5], 15),
        ("move nearer Ann, move farther Ann", [2, 5], 15),
        ("move nearer Ann, shoot Ann", [2, 5, 1], 15),
        ("shoot Bea", [2, 5, 1], 15),
        ("blast Bea", [2, 5, 1], 15),
        ("covering-fire Bea", [2, 5, 1], 15),
        ("aim", [], 20),
        ("take-cover", [], 20),
        ("switch pistol, reload", [], 20),
    ],
)
def test_moving_or_attacking_provokes_suppression_once(play, choices, dice, hp):
    target = {"in_cover": True, "weapons": ("smg", "pistol"), "empty": frozenset({"pistol"})}
    ann, _, xan, *_ = play(SUPPRESS, f"Xan: {choices}", "", dice=dice, Xan=target)
    assert (xan.health.hp, ann.empty) == (hp, {"pistol"})


@pytest.mark.parametrize(("ruling", "die"), [("exposed", 6), ("impaired", 4)])
def test_whether_cover_counts_against_suppression(play, ruling, die):
    sizes = play(SUPPRESS, "Xan: move nearer Ann", dice=[1, 1], settings={"suppression": ruling}, **COVERED)[-1]
    assert sizes == [die, die]


def test_suppression_is_not_provoked_by_others_by_diving_or_a_round_later(play):
    turns = (f"{SUPPRESS}; Bea: shoot Xan; Xan: dive 1", "Zed: move nearer Ann", "", "Xan: move nearer Ann")
    assert play(*turns, dice=[5, 1], **COVERED)[-1] == [20, 4]


def test_suppression_lands_before_what_provoked_it(play):
    frail = {"in_cover": True, "hp": 1, "strength": 2}
    ann, _, xan, *_ = play(SUPPRESS, "Xan: shoot Ann, move nearer Ann", dice=[5, 1], Xan=frail)
    assert (xan.conditions, xan.ranges["Ann"], ann.health.hp) == (["dead"], "near", 20)


def test_one_felled_mid_turn_is_not_hit_again_by_a_friend(play):
    cast = {"Xan": {"in_cover": True, "hp": 1}, "Zed": {"weapons": ("smg",)}}
    xan = play(SUPPRESS, "Zed: blast Ann Xan; Xan: move nearer Ann", dice=[3, 1, 20, 2], **cast)[2]
    assert xan.health == (0, 8, True)


def test_covering_fire_pins_for_one_turn_and_empties_the_weapon(play):
    ann, _, xan, zed, _ = play("Ann: covering-fire Xan Zed", dice=[11, 10], **SMG)
    assert (xan.is_pinned, zed.is_pinned, xan.health.hp, ann.empty) == (True, False, 20, set())
    with pytest.raises(RulepressError, match="Xan is pinned"):
        play("Ann: covering-fire Xan", "Xan: move nearer Ann", dice=[11], **SMG)
    ann, _, xan, *_ = play("Ann: covering-fire Xan", "", "", "Xan: move nearer Ann", dice=[11], **SMG)
    assert (ann.empty, xan.ranges["Ann"]) == ({"smg"}, "close")


@pytest.mark.parametrize("settings", brute.combinations("dive-on-1"), ids=lambda settings: settings["dive-on-1"])
def test_one_dive_answers_every_shot_and_ends_in_cover(play, settings):
    passes = 0
    for face in range(1, 21):
        orders = "Ann: shoot Xan; Bea: shoot Xan; Xan: dive 3"
        _, _, xan, _, sizes = play(orders, dice=[face, 1, 1], settings=settings, Xan={"dex": 12})
        assert xan.in_cover and sizes in ([20, 4, 4], [20, 6, 6])
        passes += sizes[1] == 4
    assert Fraction(passes, 20) == brute.dive(settings, 12, 3)[True]


@pytest.mark.parametrize("face", [5, 20])
def test_a_dive_costs_the_next_turn_only(play, face):
    dive = "Ann: shoot Xan; Xan: dive 3"
    with pytest.raises(RulepressError, match="loses this turn for the Dive"):
        play(dive, "Xan: aim", dice=[face, 1])
    assert play(dive, "", "", "Xan: move nearer Ann", dice=[face, 1])[2].ranges["Ann"] == "close"
    assert play(dive, "", dive, dice=[face, 1, 20, 1])[-1][2:] == [20, 4]


def test_several_attackers_keep_the_highest_die_but_each_may_run_dry(play):
    cast = {"Bea": {"weapons": ("shotgun",)}, "Xan": {"armour": 1}}
    ann, bea, xan, *_ = play("Ann: shoot Xan; Bea: shoot Xan", dice=[6, 7], **cast)
    assert (xan.health.hp, ann.empty, bea.empty) == (14, {"pistol"}, set())


@pytest.mark.parametrize(
    ("target", "dice", "health"),
    [
        ({"hp": 3, "armour": 3}, [2], (3, 10, False)),
        ({"hp": 3}, [3], (0, 10, False)),
        ({"hp": 3}, [5, 8], (0, 8, False)),
        ({"hp": 3}, [5, 9], (0, 8, True)),
        ({"hp": 0, "strength": 25}, [1, 20], (0, 24, True)),
        ({"hp": 3, "strength": 2}, [5], (0, 0, True)),
    ],
)
def test_damage_through_armour_hp_and_str(play, target, dice, health):
    assert play("Ann: shoot Xan", dice=dice, Xan=target)[2].health == health


def test_the_fallen_neither_act_nor_are_targets_and_the_fight_ends(play):
    frail = {"hp": 0, "strength": 1}
    for turns, dice, reason in (
        (("Ann: shoot Xan", "Xan: aim"), [1], "Xan is down"),
        (("Ann: shoot Xan", "", "Ann: shoot Xan"), [1], "still standing"),
        (("Ann: shoot Xan; Bea: shoot Zed", ""), [1, 1], "fight is over"),
    ):
        with pytest.raises(RulepressError, match=reason):
            play(*turns, dice=dice, Xan=frail, Zed=frail)


@pytest.mark.parametrize("weapon", brute.WEAPONS)
def test_a_played_turn_has_the_odds_of_the_single_rule(game_with, weapon):
    for distance in brute.RANGES:
        odds = game_with({}).odds("turn", choices="Aim, shoot", weapon=weapon, range=distance, hp=20, armour=1)
        shots = {(20 - after.hp, after.empty): chance for after, chance in odds.items()}
        assert shots == brute.shoot(brute.DEFAULTS, weapon, distance, aim=True, armour=1)
