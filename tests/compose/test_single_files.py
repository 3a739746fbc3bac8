from pathlib import Path

import pytest

from composing import DECK, HEAD, compose

SAMPLES = Path(__file__).parents[1] / "samples"


@pytest.mark.parametrize("kind", ["zine", "handout", "screen"])
@pytest.mark.parametrize(
    ("name", "chances"),
    [
        ("percentile.md", ["40.0%", "35.0%", "20.0%", "5.0%"]),
        ("open-ends.md", ["27.8%", "44.4%", "19.4%", "8.3%"]),
        ("d66.md", ["11.1%", "11.1%", "61.1%", "16.7%"]),
        ("excel-french.csv", ["50.0%", "33.3%", "16.7%"]),
        ("weights.csv", ["50.0%", "33.3%", "16.7%"]),
        ("side-by-side.md", []),
        ("gear.csv", []),
    ],
)
def test_a_table_gets_chances_where_they_differ(name, chances, kind):
    made = compose(SAMPLES / name, kind=kind)
    assert [cell.text_content() for cell in made.find("//td[@class='chance']")] == chances
    assert made.find("//table")
    assert not made.said


@pytest.mark.parametrize(
    ("name", "told"),
    [
        ("gap-and-overlap.md", ["8 is in two rows", "15–16 are in none"]),
        ("typed-chances.md", ["Cloud says 45% and is 66.7%"]),
        ("ranges-became-dates.csv", ["into dates"]),
    ],
)
def test_a_faulty_table_is_refused(name, told):
    problems = compose(SAMPLES / name).problems
    assert all(words in each.cause and each.line for words, each in zip(told, problems, strict=True))
    assert not any(problem.warning for problem in problems)
    assert compose(SAMPLES / name, kind="cards").problems


def test_tags_print_as_typed(run, write):
    typed = "{{ 7*7 }} {% if %}"
    assert compose(write("notes.md", typed), kind="handout").find("//h1/text() | //p/text()") == ["Notes", typed]


def test_a_zine_takes_its_cover_and_contents_from_the_file(run, write):
    sections = "".join(f"## Part {number}\n\n{'Some text. ' * 150}\n\n" for number in range(6))
    made = compose(write("notes.md", f"---\nauthor: Ann\n---\n# Salt Road\n\nHello.\n\n{sections}"))
    assert made.texts[0] == "Salt Road Ann"
    assert made.find("//nav//a/text()") == [f"Part {number}" for number in range(6)]


def test_copies_are_honoured():
    made = compose(SAMPLES / "gear.csv", kind="cards")
    assert made.find("//h1/text()") == ["Derringer", "Derringer", "Flare gun", "Обрез"]
    assert "<b>mostly</b> & {{ 7*7 }}" in made.texts[2]


def test_a_card_is_named_by_its_first_column_of_words():
    assert compose(SAMPLES / "d66.md", kind="cards").find("//h1/text()")[0] == "Roadworks"


def test_a_table_set_side_by_side_gives_a_card_for_each_result():
    made = compose(SAMPLES / "side-by-side.md", kind="cards")
    assert made.find("//h1/text()") == ["Van", "Hearse", "Pickup", "Taxi", "Coupé", "Ambulance"]


def test_a_spreadsheets_error_is_warned_of(run, write):
    (problem,) = compose(write("deck.csv", "Name,Cost\nAsh,1\nElm,#DIV/0!\n")).problems
    assert (problem.line, problem.warning) == (3, True)


def test_only_a_card_with_a_back_gets_one(run, write):
    made = compose(write("deck.csv", "NAME;copies;Back\nAsh;X2;\nElm;0;\nOak;1.0;Felled\n"))
    assert [part.role for part in made.documents["deck"].parts] == ["front", "front", "front", "back"]
    assert made.texts == ["Ash", "Ash", "Oak", "Felled"]


def test_every_faulty_row_of_a_deck_is_told(run, write):
    problems = compose(write("deck.csv", "Name,Copies,Image\na,two,\nb,1,gone.png\nc,-1,\n")).problems
    assert [(problem.file, problem.line) for problem in problems] == [("deck.csv", line) for line in (2, 3, 4)]


def test_spares_fill_the_sheet(run, write):
    write("game.toml", HEAD + DECK + 'spares = ["Elm", ""]\n')
    write("deck.csv", "Name\nAsh\nElm\n")
    assert compose(".").texts == ["Ash", "Elm", "Elm", *[""] * 6]


@pytest.mark.parametrize(
    ("name", "text", "limit"),
    [
        ("big.md", "a " * 3_000_000, "5 MB"),
        ("rows.csv", "Name,Cost\n" + "a,1\n" * 10_001, "10,000 rows"),
        ("rows.md", "|d6|R|\n|-|-|\n" + "|1|a|\n" * 10_001, "10,000 rows"),
        ("list.md", "Roll a d6:\n\n" + "1. a\n" * 20_000, "10,000 rows"),
        ("cards.csv", "Name,Copies\na,999999999\n", "2,000 cards"),
    ],
    ids=["bytes", "sheet", "markdown", "list", "cards"],
)
def test_a_limit_is_named_in_one_line(run, write, name, text, limit):
    (said,) = compose(write(name, text)).said
    assert f"limit of {limit}" in said


def test_a_picture_has_a_limit(run, write):
    with write("map.png", b"").open("wb") as picture:
        picture.truncate(51 * 1024 * 1024)
    assert "limit of 50 MB" in compose(write("notes.md", "![A map](map.png)")).said[0]
