from typing import Annotated, Literal

import pytest

from rulepress import Between, OneOf, RulepressError
from rulepress.rules.rule import Rule


def long_jump(
    dice,
    hit_points: Annotated[int, Between(1, 20)],
    str_=10,
    running: bool = False,
    ground: Literal["dry", "wet-sand"] = "dry",
    kit: tuple[Annotated[str, OneOf(["pole", "rope"])], ...] = (),
    tries: Annotated[int, Between(0)] | None = None,
):
    """Clear the gap.

    Not part of the summary.
    """


JUMP = Rule.of(long_jump)


def test_names_are_as_users_type_them():
    assert (JUMP.name, JUMP.about) == ("long-jump", "Clear the gap.")
    assert [each.name for each in JUMP.parameters] == ["hit-points", "str", "running", "ground", "kit", "tries"]


@pytest.mark.parametrize(
    ("name", "typed", "keyword", "value"),
    [
        ("STR", " −2 ", "str_", -2),
        ("str", "+3", "str_", 3),
        ("running", "Yes", "running", True),
        ("running", 0, "running", False),
        ("ground", "Wet sand", "ground", "wet-sand"),
        ("kit", "rope, Pole", "kit", ("rope", "pole")),
        ("kit", {"rope", "pole"}, "kit", ("pole", "rope")),
        ("kit", "", "kit", ()),
        ("tries", None, "tries", None),
        ("tries", "0", "tries", 0),
    ],
)
def test_values_are_read_as_typed(name, typed, keyword, value):
    assert JUMP.bind({"hit-points": 1, name: typed})[keyword] == value


def test_every_fault_is_reported_at_once():
    with pytest.raises(RulepressError) as raised:
        JUMP.bind({"str": "1.5", "runing": "true", "running": "maybe", "ground": "dyr", "tries": -1, "kit": "axe"})
    said = str(raised.value)
    assert len(raised.value.problems) == 7
    for words in ("whole number", "'running'?", "true or false", "'dry'?", "0 or more", "pole, rope", "1 to 20"):
        assert words in said


def takes_a_float(dice, weight: float = 1.0): ...


def takes_a_seed(dice, seed: int = 0): ...


def takes_anything(dice, **anything): ...


def takes_no_dice(): ...


@pytest.mark.parametrize(
    ("function", "reason"),
    [
        (takes_a_float, "can't be typed"),
        (takes_a_seed, "called 'seed'"),
        (takes_anything, "must be named"),
        (takes_no_dice, "first parameter"),
    ],
)
def test_signatures_that_cannot_work_are_refused(function, reason):
    with pytest.raises(RulepressError, match=reason):
        Rule.of(function)
