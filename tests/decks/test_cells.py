"""Cards from rows: Markdown in cells, colours and picks, short of layout."""

import csv
import io
import shutil
from pathlib import Path

import pytest

from composing import DECK, HEAD, compose

SAMPLES = Path(__file__).parents[1] / "samples"
GUNS = 'Name,Copies,Kind\nPistol,2,Short\nRifle,0,Long\n"Gun, big",1,Long\n'


@pytest.fixture
def cell(run, write):
    """Composes a deck whose one card has this text."""

    def cell(text, **options):
        table = io.StringIO()
        csv.writer(table).writerows([("Name", "Text"), ("Spark", text)])
        write("deck.csv", table.getvalue())
        return compose("deck.csv", **options)

    return cell


def titles(made):
    return [heading.text_content() for heading in made.find(".//h1")]


def test_markdown_gives_bold_italic_and_icons(run):
    for name in ("card-bold-and-icon.csv", "owl.png"):
        shutil.copy(SAMPLES / name, name)
    made = compose("card-bold-and-icon.csv", markdown=True)
    assert made.find(".//strong/text()") == ["Fast."]
    assert made.find(".//em/text()") == ["burn"]
    assert made.find(".//img/@class") == ["inline", "inline"]


def test_markdown_gives_lists_and_dice(cell):
    made = cell("Choose:\n- 2d6+1 on d100\n- `d8` or odd4 or d20", markdown=True)
    assert len(made.find(".//li")) == 2
    assert made.find(".//*[contains(@class, 'in-line')]/text()") == ["d6", "d20"]
    assert "2d6+1 on d100" in made.texts[0]


@pytest.mark.parametrize(
    "text", ["- 2", "+1", "3. Level", "# of foes", "> 5", "---", "2 * 3 * 4", "{{ 7 * 7 }}", "a (d6)"]
)
def test_a_line_that_only_resembles_markdown_prints_whole(cell, text):
    assert cell(text, markdown=True).texts == [f"Spark {text}"]


def test_markdown_brings_no_script(cell):
    made = cell('Hi <script>alert(1)</script><b onclick="x()">there</b>', markdown=True)
    assert made.find(".//script | .//@onclick") == []
    assert made.find(".//b/text()") == ["there"]


@pytest.mark.parametrize(("text", "hints"), [("**Fast.** <b>Go</b>", 1), ("2*3*4 and snake_case_name", 0)])
def test_without_the_flag_cells_stay_text(cell, text, hints):
    made = cell(text)
    assert made.texts == [f"Spark {text}"]
    assert ["add --markdown" in each for each in made.said] == [True] * hints


def test_a_project_is_told_of_the_key_and_can_use_it(run, write):
    write("deck.csv", "Name,Text\nSpark,**Fast**\n")
    write("game.toml", HEAD + DECK)
    assert "markdown = true" in compose(".").said[0]
    write("game.toml", HEAD + DECK + "markdown = true")
    made = compose(".")
    assert (made.said, made.find(".//strong/text()")) == ([], ["Fast"])


@pytest.mark.parametrize(
    ("table", "prompts"),
    [
        ("Prompt,Act\nWhat did you promise the ferryman last night?,One\n", 1),
        ("Prompt\nRun\nHide\n", 2),
        ("Name,Cost\nRope,1\n", 0),
    ],
)
def test_cards_that_say_only_a_phrase_are_set_as_prompts(run, write, table, prompts):
    write("deck.csv", table)
    assert len(compose("deck.csv").find("h1[@class='prompt']")) == prompts


def test_a_quantity_prints_as_a_stat_with_a_hint():
    made = compose(str(SAMPLES / "card-qty-column.csv"))
    assert made.find(".//td/text()") == ["3", "2"]
    assert "name the column Copies" in made.said[0]


@pytest.mark.parametrize(
    ("cards", "printed"),
    [
        (None, ["Pistol", "Pistol", "Gun, big"]),
        ("rifle=2, Pistol", ["Rifle", "Rifle", "Pistol"]),
        ("Gun, big=2,Pistol=0", ["Gun, big", "Gun, big"]),
    ],
)
def test_cards_are_picked(run, write, cards, printed):
    write("deck.csv", GUNS)
    assert titles(compose("deck.csv", cards=cards)) == printed


@pytest.mark.parametrize(
    ("keys", "said"),
    [
        ('cards = "Pistl"', "Did you mean 'Pistol'?"),
        ('cards = "Pistol=many"', "can't be 'many' copies"),
        ('cards = "Pistol=0"', "has no cards"),
        ('cards = "Pistol=99999"', "over the limit"),
        ('colour-by = "Knd"', "Did you mean 'Kind'?"),
        ('colours = { Long = "red" }', "no column to go by"),
        ('colour-by = "Kind"\ncolours = { Long = "red;top:0" }', "isn't a colour"),
        ('back = "gone.png"', "gone.png"),
        ('content = "deck.csv"', "both content and a table"),
    ],
)
def test_slips_are_named(run, write, keys, said):
    write("deck.csv", GUNS)
    write("game.toml", HEAD + DECK + keys)
    (error,) = (problem for problem in compose(".").problems if not problem.warning)
    assert said in str(error)


def test_a_pick_may_name_another_decks_card(run, write):
    write("deck.csv", GUNS)
    write("hats.csv", "Name,Cost\nCap,1\nBowler,2\n")
    write("game.toml", HEAD + DECK + DECK.replace("deck", "hats"))
    made = compose(".", cards="Bowler=2,Rifle")
    assert (made.said, titles(made)) == ([], ["Rifle", "Bowler", "Bowler"])
