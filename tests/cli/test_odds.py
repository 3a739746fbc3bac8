import json
import os
import subprocess
import sys
from fractions import Fraction

import pytest

import gunfight_brute_force as brute


def outcomes(ran):
    assert ran.status == 0, ran.err
    return [(each["outcome"], each["chance"]) for each in json.loads(ran.out)["outcomes"]]


def test_the_json_form(run):
    ran = run("odds", "shoot", "weapon=pistol", "aim=true", "--of", "empty", "--json")
    assert ran.out == '{"outcomes": [{"outcome": false, "chance": "25/36"}, {"outcome": true, "chance": "11/36"}]}\n'
    assert "gunfight" in ran.err


def test_numbers_ascend_in_lowest_terms_and_certainty_is_one(run):
    assert outcomes(run("odds", "-2d2+3", "--json")) == [(-1, "1/4"), (0, "1/2"), (1, "1/4")]
    certain = outcomes(run("odds", "shoot", "weapon=rifle", "range=close", "--json"))
    assert certain == [({"damage": 0, "empty": False}, "1")]


def test_rows_keep_their_order_and_the_impossible_is_left_out(run):
    rows = outcomes(run("odds", "shot-at", "modifier=+2", "--json"))
    assert [tuple(outcome.values()) for outcome, _ in rows] == [(2, 0), (1, 0), (0, 1), (0, 0)]


def test_a_setting(run):
    assert outcomes(run("odds", "exchange", "--of", "hit", "--set", "tie=miss", "--json"))[0] == (0, "721/1296")


def test_a_table_file_whose_like_rows_add_up(run, write):
    write("weather.md", "| d6 | Weather |\n|---|---|\n| 1-2 | **Sun** |\n| 3 | Fog |\n| 4-6 | Sun |\n")
    assert outcomes(run("odds", "weather.md", "--json")) == [("Sun", "5/6"), ("Fog", "1/6")]


def test_the_table_has_bars_and_an_average(run):
    ran = run("odds", "2d2")
    lines = [line.split() for line in ran.out.splitlines()]
    assert [line[:3] for line in lines] == [
        *(["2", "25.0%", "1/4"], ["3", "50.0%", "1/2"], ["4", "25.0%", "1/4"], ["Average:", "3.00"])
    ]
    assert len(lines[1][3]) == 2 * len(lines[0][3])
    assert not ran.err


def test_by_round(run):
    asked = ("odds", "shootout", "weapon=pistol", "armour=1", "hp=6", "str=10", "--of", "down", "--rounds")
    answer = json.loads(run(*asked, 3, "--json").out)
    assert answer["outcomes"] == [{"outcome": True, "chance": "1513/4320"}]
    assert answer["unfinished"] == "2807/4320"
    assert Fraction(answer["expected_rounds"]) == brute.turns_to_down(brute.DEFAULTS, 6, 10, weapon="pistol", armour=1)
    assert "still going after round 0" in run(*asked, 0).out


@pytest.mark.parametrize("command", ["odds", "roll"])
@pytest.mark.parametrize(
    ("typed", "status", "words"),
    [
        ("exchnage", 1, "Did you mean 'exchange'"),
        ("dule", 1, "Did you mean 'duel'"),
        ("exchange modifer=1", 1, "Did you mean 'modifier'"),
        ("exchange modifier=", 1, "whole number"),
        ("exchange seed=1", 1, "no parameter 'seed'"),
        ("exchange what=1", 1, "no parameter 'what'"),
        ("shoot", 1, "needs a value for weapon"),
        ("exchange --set tei=miss", 1, "no setting 'tei'"),
        ("exchange --project nowhere", 1, "no project or file"),
        ("turn weapon=pistol choices=", 1, "no action"),
        ("turn weapon=pistol choices=aim,move-nearer", 1, "move is spent"),
        ("missing.csv", 1, "missing.csv"),
        ("2d", 1, "2d"),
        ("1001d6", 1, "1,000"),
        ("", 2, "WHAT"),
        ("exchange 1", 2, "NAME=VALUE"),
        ("exchange modifier=1 modifier=2", 2, "twice"),
        ("2d6 modifier=1", 2, "takes no NAME=VALUE"),
        ("2d6 --jsno", 2, "--jsno"),
    ],
)
def test_a_mistake_gets_a_message_and_no_output(run, command, typed, status, words):
    ran = run(command, *typed.split(), "--json")
    assert (ran.status, ran.out) == (status, "")
    assert words in ran.err


@pytest.mark.parametrize(
    ("typed", "words"),
    [
        ("exchange --of hits", "Did you mean 'hit'"),
        ("2d6 --of hit", "single value"),
        ("exchange --rounds 2", "doesn't repeat"),
        ("duel --rounds 1000000000", "work limit"),
        ("duel hearts=1000 hits=1000", "work limit"),
        ("shootout weapon=pistol hp=9999 turns=1000000", "work limit"),
        ("1000d100", "work limit"),
    ],
)
def test_questions_with_no_answer(run, typed, words):
    ran = run("odds", *typed.split())
    assert (ran.status, ran.out) == (1, "")
    assert words in ran.err.splitlines()[-1]


def test_every_markdown_suffix_names_a_table_file(run, write):
    for suffix in ("md", "markdown", "mdown", "txt"):
        write(f"noise.{suffix}", "| d4 | Noise |\n|---|---|\n| 1-3 | Nothing |\n| 4 | Sirens |\n")
        assert '"outcome": "Sirens", "chance": "1/4"' in run("odds", f"noise.{suffix}", "--json").out


@pytest.mark.parametrize("command", ["odds", "roll"])
@pytest.mark.parametrize(
    ("text", "reading"),
    [
        ("d10!>=9", "top face alone"),
        ("5d10x10", "multiplying by 10"),
        ("2d6ro<2", "strictly below 2"),
        ("4d6!kh3", "before"),
    ],
)
def test_it_says_how_it_read_what_other_rollers_read_differently(run, command, text, reading):
    ran = run(command, text, "--json")
    assert ran.status == 0 and reading in ran.err and "note" not in ran.out


@pytest.mark.parametrize("text", ["2d6+1>=8", "d20<=12", "5d10*10", "2d6ro<=2", "5d10!cs>=8", "{d8!,d6!}kh1"])
def test_plain_notation_gets_no_note(run, text):
    assert run("odds", text).err == ""


@pytest.mark.parametrize("text", ["2W6", "2к6", "d20adv", "floor(d6/2)", "/r 2d6", "[[2d6]]", "str+d20", "d6e6"])
def test_what_is_plainly_dice_is_not_taken_for_a_rules_name(run, text):
    ran = run("odds", text)
    assert ran.status == 1 and "The notation" in ran.err


@pytest.mark.parametrize("text", ["d20-atack", "d20attack"])
def test_a_slip_in_a_name_that_holds_dice(run, text):
    assert "Did you mean 'd20-attack'?" in run("odds", text, "--project", "mechanics").err


def test_a_terminal_without_the_minus_sign_gets_a_hyphen():
    command = [sys.executable, "-m", "rulepress", "odds", "d3-3"]
    ran = subprocess.run(command, capture_output=True, env={**os.environ, "PYTHONIOENCODING": "cp1252"}, check=True)
    assert ran.stdout.startswith(b"-2 ") and b"?" not in ran.stdout
