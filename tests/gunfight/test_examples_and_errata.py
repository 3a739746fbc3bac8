import random
import re
from fractions import Fraction

import pytest

import gunfight_brute_force as brute

FIRE_SETTINGS = ("tie", "armour-effect")
FIREFIGHT_SETTINGS = [name for name in brute.SETTINGS if name not in (*FIRE_SETTINGS, "system", "armoury")]
MODULES = ("ranges", "basic-actions", "advanced-actions")
FIGHTS = ("short", "basic", "heavy")
TOLD_AS = {
    **{"move": "Moves", "aim": "Aims", "draw": "Draws", "switch": "Switches", "take-cover": "Takes Cover"},
    **{"shoot": "Shoots", "blast": "Blasts", "strike": "Strikes", "reload": "Reloads"},
    **{"suppress": "Suppressive Fire", "covering-fire": "Covering Fire", "dive": "Dives"},
}


@pytest.fixture
def fact(project):
    return lambda game, fact, **given: project.facts[fact].function(game, **given)


def played(example):
    return " ".join(line for turn in example["turns"] for line in turn["played"])


def assert_is_a_whole_fight(example):
    """Each turn has both story and mechanics, the states follow from the losses, and only the enemies fall."""
    assert len(example["turns"]) >= 3
    assert all(turn["story"] and turn["played"] for turn in example["turns"])
    lines = [line for turn in example["turns"] for line in turn["played"]]
    last = {each["name"]: each for turn in example["turns"] for each in turn["changed"]}
    for start in example["cast"]:
        end = last.get(start["name"], start)
        own = " ".join(line for line in lines if line.startswith(start["name"]))
        assert start["hp"] - sum(map(int, re.findall(r"loses (\d+) HP", own))) == end["hp"]
        assert (end["conditions"] in (["down"], ["dead"])) == (start["side"] == "enemies")


@pytest.mark.parametrize("armoury", brute.SETTINGS["armoury"])
def test_between_them_the_examples_use_every_action(game_with, fact, armoury):
    game = game_with({"armoury": armoury})
    told = " ".join(played(fact(game, "fight-example", name=name)) for name in FIGHTS)
    assert {action for action, words in TOLD_AS.items() if words in told} == set(fact(game, "actions"))


def test_an_example_shows_both_of_aims_dice(game_with, fact):
    assert "keeps 4 from two d6s (1 and 4)" in played(fact(game_with({}), "fight-example", name="short"))


def test_firefight_examples_play_under_every_combination_of_settings(game_with, fact):
    """They play without the other system's settings at all."""
    for settings in brute.combinations(*FIREFIGHT_SETTINGS) + brute.combinations("armoury", *MODULES):
        game = game_with(settings, without=FIRE_SETTINGS)
        absent = [TOLD_AS[action] for action in TOLD_AS.keys() - fact(game, "actions")]
        for name in FIGHTS:
            example = fact(game, "fight-example", name=name)
            assert example["turns"], (name, settings)
            assert not any(words in played(example) for words in absent), settings
            assert_is_a_whole_fight(example)


def test_examples_suit_any_weapons_or_are_left_out(game_with, fact, module, monkeypatch):
    chance = random.Random(1)
    kept = []
    for _ in range(60):
        weapons = [
            module("firefight.weapons").Weapon(
                id=f"gun-{number}",
                name=f"Gun {number}",
                dice={mode: chance.choice(brute.SIZES) for mode in ("base", "blast")[: chance.randint(1, 2)]},
                effects={each: chance.choice(("full", "smaller", "none")) for each in brute.RANGES},
                is_bulky=chance.random() < 0.5,
                can_empty=chance.random() < 0.7,
            )
            for number in range(chance.randint(1, 4))
        ]
        monkeypatch.setattr(module("firefight.armoury"), "_ROWS", [(each, None) for each in weapons])
        for name in FIGHTS:
            example = fact(game_with({}), "fight-example", name=name)
            assert bool(example["turns"]) == any(each.effects["near"] != "none" for each in weapons), (name, weapons)
            kept.append(bool(example["turns"]))
            if example["turns"]:
                assert_is_a_whole_fight(example)
    assert set(kept) == {True, False}


@pytest.mark.parametrize("settings", brute.combinations(*FIRE_SETTINGS))
def test_fire_examples_end_under_every_combination_of_settings(game_with, fact, settings):
    for name, hearts in (("short", [2, 2]), ("long", [2, 2, 0, 0])):
        example = fact(game_with(settings, without=FIREFIGHT_SETTINGS), "fire-example", name=name)
        assert [each["pc"].hearts for each in example["rounds"]] == hearts
        assert [enemy for each in example["rounds"] for enemy in each["down"]] == list(example["enemies"])


def test_a_fire_example_whose_story_no_longer_holds_is_left_out(game_with, fact, module, monkeypatch):
    shot = module("playing_with_fire.examples").DATA["short"]["rounds"][1]["shots"][0]
    monkeypatch.setitem(shot, "player", [1, 1])
    assert fact(game_with({}), "fire-example", name="short") is None


@pytest.mark.parametrize("settings", brute.combinations(*FIRE_SETTINGS))
def test_the_errata_find_the_eight_cells_whatever_the_settings(game_with, fact, settings):
    errata = fact(game_with(settings), "errata")
    found = {(each["table"], each["low"], each["modifier"]): round(each["exact"] * 1000) for each in errata["wrong"]}
    corrected = {-2: (177, 142, 221, 221), 0: (329, 317, 285, 238)}
    assert found == {
        ("exchange", low, modifier): exact
        for low, row in corrected.items()
        for modifier, exact in zip((1, 2, -1, -2), row, strict=True)
    }
    assert (errata["checked"], errata["fit_a_missed_tie"]) == (72, 7)
    assert errata["shortest_column"] == {"modifier": 1, "total": Fraction(916, 1000)}
