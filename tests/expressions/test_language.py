"""What expressions mean, against plain Python given every fall of the dice."""

from collections import Counter
from fractions import Fraction
from itertools import product

import icepool
import pytest

import rulepress
from every_face import rolled_odds
from manual import DOCS, section

N = "parameters.n = { default = 2 }\n"


@pytest.mark.parametrize(
    ("steps", "sides", "by_hand"),
    [
        (["x: d4", "x * x - x"], (4,), lambda x: x * x - x),
        (["-d4 / 2 + (d3 − 1) × 2"], (4, 3), lambda x, y: -x // 2 + (y - 1) * 2),
        (["x: d4", "d3 - (x - d2) * -x"], (4, 3, 2), lambda x, y, z: y - (x - z) * -x),
        (["12 / (d3 * d2)"], (3, 2), lambda x, y: 12 // (x * y)),
        (["x: d3", "y: d3", "x-y: 10", "x-y + y-x"], (3, 3), lambda x, y: 10 + y - x),
        (["Hit_Points: d4 [fire]", "hit-points + 1"], (4,), lambda x: x + 1),
        (
            ["x: d4", "y: d4", "(x > y) + (x <> 2) + (1 < x ≤ y)"],
            (4, 4),
            lambda x, y: (x > y) + (x != 2) + (1 < x <= y),
        ),
        (["x: d4", "y: d4", "NOT x = 1 and y = 2 or x = y"], (4, 4), lambda x, y: (x != 1 and y == 2) or x == y),
        (
            ["x: d4", "y: d6", "MAX(x, y) - min(x, y, 2) + abs(x - y)"],
            (4, 6),
            lambda x, y: max(x, y) - min(x, y, 2) + abs(x - y),
        ),
        (["x: d3", "{x, d4, 2d2}kl2"], (3, 4, 2, 2), lambda x, y, z, w: sum(sorted([x, y, z + w])[:2])),
        (
            ["x: d4", "if(x > 2, 'High', if(x = 1, 'Low', 'Middle'))"],
            (4,),
            lambda x: ["Low", "Middle", "High", "High"][x - 1],
        ),
        (["x: d3", "if(x = 1, 0, 6 / (x - 1))"], (3,), lambda x: 6 // (x - 1) if x > 1 else 0),
        (
            ["p: 4d4", "highest(p, 2) * 100 + lowest(p) * 10 + matches(p)"],
            (4,) * 4,
            lambda *p: sum(sorted(p)[2:]) * 100 + min(p) * 10 + max(map(p.count, p)),
        ),
        (
            ["p: 4d4kh3", "q: p", "lowest(q) * 100 + p + count(p)"],
            (4,) * 4,
            lambda *p: sorted(p)[1] * 100 + sum(sorted(p)[1:]) + 3,
        ),
        (["p: 3d4", "count(p = highest(p))"], (4,) * 3, lambda *p: p.count(max(p))),
        (["p: 3d4", "x: d4", "count(x < p)"], (4,) * 4, lambda *p: sum(each > p[3] for each in p[:3])),
        (
            ["p: 2d4", "q: 2d3", "count(q > lowest(p) or q = sum(p))"],
            (4, 4, 3, 3),
            lambda a, b, *q: sum(x > min(a, b) or x == a + b for x in q),
        ),
        (
            ["count(3d4 >= 3) + highest(2d3) + d2"],
            (4, 4, 4, 3, 3, 2),
            lambda *p: sum(x >= 3 for x in p[:3]) + max(p[3:5]) + p[5],
        ),
        (["x: d3", "3d3cs>=(x)"], (3,) * 4, lambda x, *p: sum(each >= x for each in p)),
        (["p: 0d6", "highest(p) + matches(p) + count(p > 0) + d2"], (2,), lambda x: x),
    ],
    ids=lambda value: value[-1] if isinstance(value, list) else "",
)
def test_rolls_and_odds_agree_with_brute_force(declared, steps, sides, by_hand):
    game = declared(*steps)
    falls = list(product(*(range(1, each + 1) for each in sides)))
    assert [game.roll("a", dice=fall).outcome for fall in falls] == [by_hand(*fall) for fall in falls]
    counts = Counter(by_hand(*fall) for fall in falls)
    assert game.odds("a") == {outcome: Fraction(count, len(falls)) for outcome, count in counts.items()}


@pytest.mark.parametrize(
    ("steps", "oracle"),
    [
        (["(d3)d4"], lambda: icepool.d(3) @ icepool.d(4)),
        (["x: d3", "d(x * 2)"], lambda: icepool.d(3).map(lambda x: icepool.d(x * 2))),
        (["if(d2 = 1, d4, 2d3 + 10)"], lambda: icepool.Die([icepool.d(4), 2 @ icepool.d(3) + 10])),
        (["d3 = 1 or d3 = 1 and d2 = 1"], lambda: (icepool.d(3) == 1) | ((icepool.d(3) == 1) & (icepool.d(2) == 1))),
        (["highest(2d2!)"], lambda: icepool.d(2).explode(depth=9).highest(2)),
        (["count(d3! >= 2)"], lambda: icepool.Die([0, 1, 1 + icepool.Again], again_depth=9, again_end=0)),
        (["count(d3!! >= 2)"], lambda: icepool.Die([0, 1, 1])),
    ],
)
def test_dice_that_depend_on_dice(declared, steps, oracle):
    game = declared(*steps)
    die = oracle()
    assert game.odds("a") == rolled_odds(game, "a") == {each: die.probability(each) for each in die}


def test_large_pools_are_within_the_work_limit(declared):
    game = declared("p: 60d6", "highest(p, 3) * 100 + count(p = 1)")
    assert game.odds("a")[300 + 60] == Fraction(1, 6**60)
    assert len(declared(*(f"s{n}: d20 + {f's{n - 1}' if n else 0}" for n in range(10))).odds("a")) == 191


def test_only_the_dice_that_matter_are_thrown(declared):
    game = declared("if(d2 = 1 or d4 = 1, d6, 2d8)")
    assert [game.roll("a", dice=fall).outcome for fall in ([1, 5], [2, 1, 6], [2, 3, 7, 8])] == [5, 6, 15]


def test_choices_settings_and_flags(declared):
    game = declared(
        "{weapon} * 2 + light + if(aim and weapon != axe, 100, 0) + if(tide = 'Spring' and not wet, 1000, 0)",
        more='parameters.weapon.choices = { knife = "d2+1", axe = "d4" }\nparameters.aim.default = false\n'
        "parameters.light.choices = { lit = 0, dark = -2 }\n"
        '[settings.tide]\nchoices = ["spring", "neap"]\n[settings.wet]\nchoices = ["off", "on"]\n',
    )
    assert list(game.odds("a")) == [1004, 1006]
    assert list(game.odds("a", aim=True, light="dark")) == [1102, 1104]
    assert list(game.odds("a", aim=True, weapon="axe")) == [1002, 1004, 1006, 1008]


def test_a_roll_may_use_a_table_python_and_itself(write):
    write("loot.csv", "d4,Find\n1-3,Old rope\n4,Gold\n")
    write("rules.py", "from rulepress import rule\n@rule\ndef twice(dice, n: int):\n    return dice.roll('d2') * n\n")
    toml = write(
        "game.toml",
        'format = 1\ntitle = "T"\ntables.loot.file = "loot.csv"\n[rolls.a]\n'
        f'{N}steps.x = "if(n = 0, twice(n = 10), a(n = n - 1) + (loot() = old rope))"\n',
    )
    game = rulepress.load(toml.parent)
    assert game.odds("a", n=1) == {10: Fraction(1, 8), 11: Fraction(3, 8), 20: Fraction(1, 8), 21: Fraction(3, 8)}
    assert game.odds("a") == rolled_odds(game, "a")


def test_dice_may_hold_expressions_and_bands_may_ask_about_them(declared):
    bands = 'bands = [{ if = "matches(dice) = 3", result = "Triple" }, { range = "4+", result = "Other" }]\n'
    game = declared("d2", more=f'[rolls.b]\ndice = "{{n + 1}}d4"\n{N}[rolls.c]\ndice = "{{n + 1}}d4"\n{N}{bands}')
    assert game.odds("b") == game.odds("3d4")
    assert game.odds("c") == {"Triple": Fraction(1, 16), "Other": Fraction(15, 16)}


def test_percentile_ranges_read_the_last_step(declared):
    bands = '{ if = "x / 10 = x - x / 10 * 10", result = "Double" }, { range = "96-00", result = "Fumble" }'
    odds = declared("x: d100", more=f'bands = [{bands}, {{ result = "Plain" }}]').odds("a")
    assert odds == {"Double": Fraction(9, 100), "Fumble": Fraction(4, 100), "Plain": Fraction(87, 100)}


def test_the_manuals_example_runs(write):
    example = section((DOCS / "rolls.md").read_text(encoding="utf-8"), "Steps").split("```")[1].removeprefix("toml")
    game = rulepress.load(write("game.toml", f'format = 1\ntitle = "T"\n{example}').parent)
    assert game.odds("heist")["Perfect"] == Fraction(1, 36)
    assert game.odds("haul", of="coins")[0] == game.odds("heist")["Caught"]
    assert game.roll("haul", dice=[3, 1, 2, 6, 4, 5]).outcome == (90, True)
