import doctest
import re
from fractions import Fraction
from pathlib import Path

import pytest

import rulepress
from composing import HANDOUT, HEAD, compose
from rulepress import RulepressError

MANUAL = (Path(__file__).parents[1] / "docs" / "python.md").read_text(encoding="utf-8")


def test_the_manuals_examples_run(write, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write("cliff/game.toml", HEAD + HANDOUT)
    write("cliff/page.md", "# Cliff\n\nBonus: " + re.search(r"`(\{\{.*?\}\})`", MANUAL)[1])
    write("cliff/rules.py", re.search(r"```python\n(.*?)```", MANUAL, re.DOTALL)[1])
    results = doctest.DocTestRunner().run(doctest.DocTestParser().get_doctest(MANUAL, {}, "python.md", None, 0))
    assert results.attempted and not results.failed
    assert "Bonus: 1" in compose("cliff").texts[0]


def test_every_public_name_exists_and_is_in_the_manual():
    for name in rulepress.__all__:
        assert getattr(rulepress, name).__name__ == name
        assert re.search(rf"\b{name}\b", MANUAL)
    assert not hasattr(rulepress, "Solver")


def test_records_are_immutable_with_fields_as_attributes():
    game = rulepress.load("gunfight")
    odds, outcome = game.odds("exchange", modifier=1), game.roll("exchange", modifier=1, seed=7).outcome
    assert isinstance(odds[outcome], Fraction) and sum(odds.values()) == 1
    with pytest.raises(AttributeError):
        outcome.hit = 3
    odds.clear()
    assert outcome in game.odds("exchange", modifier=1)


def test_games_with_different_settings_do_not_share_answers():
    games = [rulepress.load("gunfight", settings={"ranges": each}) for each in ("on", False, "on")]
    assert [len(game.odds("shoot", weapon="rifle", range="close")) for game in games] == [1, 8, 1]


@pytest.mark.parametrize(
    ("source", "settings", "reason"),
    [("gunfite", {}, "Did you mean 'gunfight'"), ("gunfight", {"tie": "draw"}, "hit, miss")],
)
def test_a_mistake_in_loading(source, settings, reason):
    with pytest.raises(RulepressError, match=reason):
        rulepress.load(source, settings=settings)


def test_a_crash_in_a_rule_is_a_problem_at_its_line(write):
    write("game.toml", HEAD)
    code = write(
        "rules.py", "from rulepress import rule\n@rule\ndef split(dice):\n    return 6 // (dice.roll('d1') - 1)"
    )
    game = rulepress.load(code.parent)
    for ask in (game.odds, game.roll):
        with pytest.raises(RulepressError, match=r"rules.py:4: .*'split' stopped with ZeroDivisionError"):
            ask("split")
    with pytest.raises(RulepressError, match="holds Python"):
        rulepress.load(code.parent, allow_code=False)
