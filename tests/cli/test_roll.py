import json

import pytest


def test_the_json_form_with_given_dice(run):
    answer = json.loads(run("roll", "exchange", "--dice", "3,4,3,4", "--json").out)
    (roll,) = answer["rolls"]
    assert (answer["seed"], roll["outcome"], roll["dice"]) == (None, {"injury": 0, "stress": 1, "hit": 1}, [3, 4, 3, 4])


def test_the_seed_that_is_reported_gives_the_same_rolls(run):
    first = json.loads(run("roll", "4d20", "--times", 3, "--json").out)
    assert len({tuple(roll["dice"]) for roll in first["rolls"]}) > 1 and len(first["rolls"]) == 3
    assert json.loads(run("roll", "4d20", "--times", 3, "--seed", first["seed"], "--json").out) == first
    assert json.loads(run("roll", "4d20", "--seed", first["seed"], "--json").out)["rolls"] == first["rolls"][:1]


def test_a_roll_shows_its_dice_and_says_what_happens(run):
    assert run("roll", "exchange", "--dice", "3 4, 3 4").out.splitlines()[:3] == [
        "Player: 2d6 [3] [4] = 7",
        "Referee: 2d6 [3] [4] = 7",
        "Margin 0: Level 1 hit, lose 1 Heart",
    ]
    assert run("roll", "2dF+1", "--dice", "−1,0").out == "2dF+1 [−1] [0] = 0\n"


def test_a_table_file(run, write):
    write("loot.csv", "d4,Loot\n1-3,Nothing\n4,A key\n")
    assert run("roll", "loot.csv", "--dice", 4).out == "d4 [4]\n4: A key\n"


@pytest.mark.parametrize(
    ("typed", "status", "words"),
    [
        ("--dice 3", 1, "Too few"),
        ("--dice ,", 1, "Too few"),
        ("--dice 3,4,5", 1, "Too many"),
        ("--dice 3,7", 1, "can't show 7"),
        ("--dice 3,four", 1, "'four'"),
        ("--dice 3,4 --seed 1", 2, "--seed"),
        ("--dice 3,4 --times 2", 2, "--times"),
        ("--seed x", 2, "--seed"),
        ("--times 0", 2, "--times"),
        ("--times 1000000000", 2, "1000000"),
    ],
)
def test_mistakes(run, typed, status, words):
    ran = run("roll", "2d6", *typed.split(), "--json")
    assert (ran.status, ran.out) == (status, "")
    assert words in ran.err
