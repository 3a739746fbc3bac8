"""A program written against a release keeps working."""

import inspect
import json
import shlex
from functools import reduce

import click
import pytest

import rulepress
from released import PROMISES, with_keys_of
from rulepress.cli import group


@pytest.mark.parametrize("name", PROMISES["options"])
def test_each_option_still_takes_what_it_took(name):
    command, flag = name.split()
    (option,) = (each for each in group.get_command(click.Context(group), command).params if flag in each.opts)
    assert option.is_flag == PROMISES["options"][name]["is_flag"]
    for choice in PROMISES["options"][name]["choices"]:
        assert option.type.convert(choice, option, None) == choice


@pytest.mark.parametrize("name", PROMISES["signatures"])
def test_each_public_name_takes_the_same_arguments(name):
    thing = reduce(getattr, name.split("."), rulepress)
    parameters = inspect.signature(thing).parameters.values()
    now = [[each.name, each.kind.name, each.default is each.empty] for each in parameters]
    old = PROMISES["signatures"][name]
    added = [each for each in now if each not in old]
    assert [each for each in now if each in old] == old
    # A further field would break a program that unpacks a record.
    assert all(kind == "KEYWORD_ONLY" and not is_required for _, kind, is_required in added)


@pytest.mark.parametrize("command", PROMISES["answers"])
def test_odds_seeded_rolls_and_their_json_are_the_same(kept, run, command):
    ran = run(*shlex.split(command))
    old = PROMISES["answers"][command]
    assert ran.status == 0, ran.err
    assert with_keys_of(old, json.loads(ran.out)) == old


@pytest.mark.parametrize("game", ["starter", "gunfight"])
def test_a_bundled_game_keeps_its_rules_parameters_and_settings(run, game):
    old = PROMISES["answers"][f"rules --json --project {game}"]
    now = json.loads(run("rules", "--json", "--project", game).out)
    rules = {rule["name"]: {each["name"]: each for each in rule["parameters"]} for rule in now["rules"]}
    for rule in old["rules"]:
        names = {each["name"] for each in rule["parameters"]}
        required = {each["name"] for each in rule["parameters"] if each["required"]}
        assert names <= rules[rule["name"]].keys()
        assert {name for name, each in rules[rule["name"]].items() if each["required"]} <= required
    choices = {setting["name"]: setting["choices"] for setting in now["settings"]}
    assert all(set(setting["choices"]) <= set(choices[setting["name"]]) for setting in old["settings"])


@pytest.mark.parametrize("command", [each for each in PROMISES["answers"] if "--seed" in each and "--project" in each])
def test_a_bundled_game_keeps_its_seeded_rolls(run, command):
    """Run in an empty folder, the project's name is the bundled game's. Its wording may improve."""
    old = [{"outcome": each["outcome"], "dice": each["dice"]} for each in PROMISES["answers"][command]["rolls"]]
    assert with_keys_of(old, json.loads(run(*shlex.split(command)).out)["rolls"]) == old


def test_exported_json_is_the_same(kept, run, tmp_path):
    assert run("export", "starter", "--to", "json", "--out", tmp_path).status == 0
    files = sorted((kept / "exported").glob("[!.]*.json"))
    assert len(files) > 10
    for file in files:
        old = json.loads(file.read_bytes())
        assert with_keys_of(old, json.loads((tmp_path / file.name).read_bytes())) == old
