import pytest

from composing import DECK, HEAD, compose
from rulepress.compose.decks import deck
from rulepress.compose.jinja import sandbox

DOUBLE = "{%% set n = namespace(s=%s) %%}{%% for i in range(99) %%}{%% set n.s = %s %%}{%% endfor %%}"
BIG = '{% set s = "a" * 4000000 %}'


@pytest.fixture(autouse=True)
def few_steps(monkeypatch):
    monkeypatch.setattr(sandbox, "LOOP_LIMIT", 20_000)


@pytest.mark.parametrize(
    "runaway",
    [
        "{% for a in range(99999) %}{% for b in range(99999) %}{% endfor %}{% endfor %}",
        "{% for a in range(9999) %}" + "text " * 200 + "{% endfor %}",
        "{{ range(10 ** 9)|list }}",
        "{{ 9 ** (9 ** 9) }}",
        "{{ (1 / 3) ** 99999999 }}",
        '{{ "a" * 10 ** 10 }}',
        "{{ 10 ** 10 * [1] }}",
        DOUBLE % ('"ab"', "n.s ~ n.s"),
        DOUBLE % ('"ab"', "n.s + n.s"),
        DOUBLE % ("[1]", "[n.s, n.s]"),
        DOUBLE % ("[1]", "dict(a=n.s, b=n.s)"),
        DOUBLE % ("3", "n.s * n.s"),
        DOUBLE % ('"&"', "(n.s ~ n.s)|escape"),
        BIG + "{{ " + " ~ ".join("s" * 200) + " }}",
        BIG + "{% set d = {s: 1} %}{{ [d, d, d] }}",
        BIG + "{% set held %}{{ s|safe }}{% endset %}{% for i in range(9999) %}{{ held }}{% endfor %}",
        '{{ ("a" * 100000)|replace("a", "a" * 100000) }}',
        '{{ range(9999)|join("x" * 99999) }}',
        "{{ [1]|batch(10 ** 10, 1) }}",
        "{% macro f(n) %}{% if n %}{{ f(n - 1) }}{{ f(n - 1) }}{% endif %}{% endmacro %}{{ f(60) }}",
        '{{ boxes("a", 99999) }}',
    ],
)
def test_a_runaway_stops_at_a_limit(page, runaway):
    (problem,) = page(runaway).problems
    assert problem.file == "page.md"
    assert "the limit of" in problem.cause


@pytest.mark.parametrize(
    "text",
    [
        "{% macro f() %}{{ f() }}{% endmacro %}{{ f() }}",
        '{% include "page.md" %}',
        '{% extends "page.md" %}',
        "{{ " + "(" * 500 + "1" + ")" * 500 + " }}",
    ],
)
def test_recursion_is_stopped(page, text):
    (problem,) = page(text).problems
    assert (problem.file, "without end" in problem.cause) == ("page.md", True)


def test_the_clock_stops_a_slow_file(page, monkeypatch):
    monkeypatch.setattr(sandbox, "SECONDS", -1)
    assert "seconds" in page("{% for a in range(3) %}{% endfor %}").said[0]


def test_a_flood_of_problems_is_cut_short(page):
    said = page('{% for i in range(9999) %}{{ setting("x" ~ i) }}{% endfor %}').said
    assert len(said) == 101
    assert any("Checking stopped here" in each for each in said)


def test_a_deck_is_capped_as_a_whole(run, write, monkeypatch):
    monkeypatch.setattr(deck, "SIZE_LIMIT", 1000)
    write("game.toml", HEAD + DECK + 'front = "front.html"\n')
    write("front.html", '{{ "a" * 900 }}')
    write("deck.csv", "Name,Copies\nBig,9\n")
    assert "The deck runs past the limit" in compose(".").said[0]


@pytest.mark.parametrize(
    "escape",
    [
        '"".__class__',
        "table.__globals__",
        "table.__wrapped__",
        'game["__class__"]',
        "game.update({})",
        "namespace.mro()",
        '"{0.__class__}".format(1)',
        '"a".ljust(10 ** 10)',
        '"%9999999999s" % 1',
        '""|attr("__class__")',
        '[""]|map(attribute="__class__")|first',
        '"a"|center(10 ** 10)',
        "lipsum(10 ** 9)",
    ],
)
def test_an_escape_is_refused(page, escape):
    made = page(f"Text {{{{ {escape} }}}}")
    assert [(problem.file, problem.line, problem.warning) for problem in made.problems] == [("page.md", 1, False)]
    assert "class" not in "".join(made.texts)
