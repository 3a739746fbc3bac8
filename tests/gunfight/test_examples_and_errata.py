import re
from fractions import Fraction

import pytest

import gunfight_brute_force as brute
from rulepress import RulepressError

FIRE_SETTINGS = ("tie", "armour-effect")
FIREFIGHT_SETTINGS = [name for name in brute.SETTINGS if name not in FIRE_SETTINGS]
FIGHTS = ("short", "basic", "heavy")
TOLD_AS = {
    **{"move": "Moves to", "aim": "Aims", "draw": "Draws", "switch": "Switches", "take-cover": "Takes Cover"},
    **{"shoot": "Shoots", "blast": "Blasts", "strike": "Strikes", "reload": "Reloads"},
    **{"suppress": "Suppressive Fire", "covering-fire": "Covering Fire", "dive": "Dives"},
}


@pytest.fixture
def fact(project):
    return lambda game, fact, **given: project.facts[fact].function(game, **given)


def story(example):
    return " ".join(line for turn in example["turns"] for line in turn["story"])


def test_between_them_the_examples_use_every_action(game_with, fact):
    game = game_with({})
    told = " ".join(story(fact(game, "fight-example", name=name)) for name in FIGHTS)
    assert {action for action, words in TOLD_AS.items() if words in told} == set(fact(game, "actions"))


# Each system plays without the other's settings at all, so these two tests cover all 512 combinations.


def test_firefight_examples_play_under_every_combination_of_settings(game_with, fact):
    for settings in brute.combinations(*FIREFIGHT_SETTINGS):
        game = game_with(settings, without=FIRE_SETTINGS)
        absent = [TOLD_AS[action] for action in TOLD_AS.keys() - fact(game, "actions")]
        for name in FIGHTS:
            example = fact(game, "fight-example", name=name)
            told = story(example)
            assert len(example["turns"]) >= 3 and all(turn["story"] for turn in example["turns"]), settings
            assert not any(words in told for words in [*absent, "out of range"]), settings
            # The story's losses are the ones that the printed states show.
            for start, end in zip(example["cast"], example["turns"][-1]["after"], strict=True):
                losses = re.findall(rf"{start['name']} loses (\d+) HP", told)
                assert start["hp"] - sum(map(int, losses)) == end["hp"], settings


@pytest.mark.parametrize("settings", brute.combinations(*FIRE_SETTINGS))
def test_fire_examples_play_under_every_combination_of_settings(game_with, fact, settings):
    for name in ("short", "long"):
        rounds = fact(game_with(settings, without=FIREFIGHT_SETTINGS), "fire-example", name=name)["rounds"]
        hearts = [each["pc"].hearts for each in rounds]
        assert len(hearts) >= 2 and hearts == sorted(hearts, reverse=True)


def test_an_example_with_no_legal_script_is_an_error(game_with, fact, module, monkeypatch):
    examples = module("firefight.examples").EXAMPLES
    monkeypatch.setitem(examples, "short", examples["short"][:1])
    with pytest.raises(RulepressError, match=r"No script of the example 'short' is legal.*Draw"):
        fact(game_with({"basic-actions": "off"}), "fight-example", name="short")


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
