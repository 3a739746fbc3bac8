"""What the page offers for making the same thing again."""

import subprocess
import tomllib

import pytest

from rulepress.cli import group
from rulepress.cli.form import FORM, typed_choices
from rulepress.preview.fields import as_typed
from rulepress.preview.survey import survey
from rulepress.project.load import load_project
from rulepress.project.source import find_source
from rulepress.reporting.problems import Report

WORDS = ["it's", '"so"', "$(echo x)", "`echo y`; z", "a b", "*", "~", "it’s", "1,2"]
GAME = """format = 1
title = "Tiny"
{top}
[documents.book]
kind = "zine"
content = "book.md"
auto-layout = true
{book}
[settings.era]
choices = ["old", "new"]
{era}
"""


def test_a_shell_reads_each_word_back_as_it_is():
    command = as_typed(["printf", "%s\\n", *WORDS], "linux")
    assert (
        subprocess.run(["sh", "-c", command], capture_output=True, text=True, check=True).stdout.splitlines() == WORDS
    )


@pytest.mark.parametrize(
    ("word", "typed"), [("--as", "--as"), ("it's", "'it''s'"), ("it’s", "'it’’s'"), ("$x", "'$x'"), ("1,2", "'1,2'")]
)
def test_powershell_gets_literal_strings(word, typed):
    assert as_typed([word], "win32") == typed


def test_the_lines_of_game_toml_give_the_project_that_the_options_do(write):
    def load(*arguments, **lines):
        game = write("game.toml", GAME.format(**{"top": "", "book": "", "era": ""} | lines))
        options, _ = FORM.parse(list(arguments))
        report = Report()
        project = load_project(find_source(game), report, options)
        assert report.problems == []
        return project, options

    write("book.md", "# One\n\n# Two\n")
    flags = ["--author", 'A "B"', "--size", "a6", "--take", "Two", "--index", "--no-chances", "--set", "era=new"]
    chosen, options = load(*flags)
    keys = survey(chosen, options)["keys"]
    assert "documents" not in survey(chosen, options, only=["another"])["keys"]
    assert tomllib.loads(keys).keys() == {"author", "settings", "documents"}
    top, era, book = keys.split("\n\n")
    kept, options = load(top=top, era=era.partition("\n")[2], book=book.partition("\n")[2])
    assert dict(kept.documents["book"]) == dict(chosen.documents["book"])
    assert (kept.spec.author, kept.rulebook.settings) == ('A "B"', {"era": "new"})
    assert survey(kept, options)["keys"] == ""


def test_help_is_grouped_by_topic(run):
    sections = {part.partition(":")[0]: part for part in run("build", "--help").out.split("\n\n")}
    assert "--card-size" in sections["Cards"]
    assert "--cmyk" in sections["Print shop"]
    assert "--out" in sections["Options"]


@pytest.mark.parametrize(("typed", "kind"), [("book", "zine"), ("Deck", "cards"), ("SCREEN", "screen")])
def test_a_kind_may_be_typed_as_the_manual_calls_it_and_the_page_shows_it_chosen(typed, kind):
    assert FORM.parse(["--as", typed])[0].kind == kind
    with group.get_command(None, "serve").make_context("serve", ["--as", typed]):
        assert typed_choices() == {"kind": [kind]}
