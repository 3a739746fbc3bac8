import csv
import json
import re
from collections import defaultdict
from fractions import Fraction
from pathlib import Path

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st
from PIL import Image

from composing import DECK, HANDOUT, HEAD
from rulepress.build.export import Table, as_csv, as_markdown
from rulepress.tables import read_sheet

SAMPLES = Path(__file__).parents[1] / "samples"
CASES = ["percentile.md", "open-ends.md", "d66.md", "side-by-side.md", "excel-french.csv", "weights.csv", "as-typed.md"]
DANGEROUS = ["=1+1", "+2 to hit", "-2 to hit", "@me", "1-3", "1/2", "3 Mar", "May 4", "10:30", "007", "1e5", '="a"']
AWKWARD = [
    *DANGEROUS,
    "'=1",
    "'-1",
    "'1-3",
    "'Tis",
    "-1",
    "a|b",
    "a\\|b",
    "*a*",
    "<b>a</b>",
    "&amp;",
    "{{ a }}",
    "a;=1",
]


def exported(run, source, form):
    ran = run("export", source, "--to", form, "--out", form)
    assert ran.status == 0, ran.err
    return {path.stem: path for path in Path(form).glob("[!.]*")}


def odds_of(run, *what):
    ran = run("odds", *what, "--json")
    assert ran.status == 0, ran.err
    return {each["outcome"]: Fraction(each["chance"]) for each in json.loads(ran.out)["outcomes"]}


def assert_reads_back(run, source):
    tables = {name: json.loads(path.read_bytes()) for name, path in exported(run, source, "json").items()}
    rolled = {name: table for name, table in tables.items() if table["dice"]}
    assert rolled
    for form in ("csv", "markdown"):
        files = exported(run, source, form)
        assert files.keys() == tables.keys()
        for name, table in rolled.items():
            expected = defaultdict(Fraction)
            for row in table["rows"]:
                expected[row["result"]] += Fraction(row["chance"])
            assert odds_of(run, files[name]) == {result: chance for result, chance in expected.items() if chance}


@pytest.mark.parametrize("game", ["starter", pytest.param("gunfight", marks=pytest.mark.slow)])
def test_a_bundled_game_reads_back(run, game):
    assert_reads_back(run, game)


@pytest.mark.parametrize("form", ["csv", "markdown"])
@pytest.mark.parametrize("name", CASES)
def test_a_case_reads_back(run, name, form):
    (file,) = exported(run, SAMPLES / name, form).values()
    assert odds_of(run, file) == odds_of(run, SAMPLES / name)


@pytest.mark.parametrize(
    ("dice", "first", "second"),
    [
        ("d6 > 4", "true", "false"),
        ("d6 > 6", "true", "false"),
        ("4dF", '"-4 to -1"', '"0+"'),
        ("d100", '"01-05"', '"06-00"'),
        ("d6!", '"1, 3, 5"', '"2, 4, 6+"'),
        ("(d6 + 1) * 10", '"30-"', '"31+"'),
        ("2d6ro<=2 - d{0,0,1}", '"3 or less"', '"4+"'),
        ("10d10cs>=8", "0", '"1+"'),
    ],
)
def test_any_roll_reads_back(run, write, dice, first, second):
    bands = f'[{{ range = {first}, result = "Low" }}, {{ range = {second}, result = "High" }}]'
    write("game.toml", f'{HEAD}[rolls.try]\ndice = "{dice}"\nbands = {bands}\n')
    for form in ("csv", "markdown"):
        assert odds_of(run, exported(run, ".", form)["try"]) == odds_of(run, "try")


def test_json_holds_exact_fractions(run):
    table = json.loads(exported(run, "starter", "json")["wade"].read_bytes())
    assert [row["chance"] for row in table["rows"]] == ["1/36", "2/9", "4/9", "11/36"]


def test_a_row_out_of_reach_is_kept(run):
    assert "Treasured" in exported(run, "starter", "csv")["deliver-corners-1"].read_text(encoding="utf-8")


def test_tables_that_tags_bring_in_are_exported(run, write):
    write("game.toml", HEAD + HANDOUT)
    write("page.md", '{% include "part.md" %}')
    write("part.md", '| d4 | R |\n|-|-|\n| 1 | Take {{ die("d8") }} |\n| 2-4 | None |\n')
    assert odds_of(run, exported(run, ".", "csv")["sheet-1"]) == {"Take d8": Fraction(1, 4), "None": Fraction(3, 4)}


def test_a_faulty_table_is_not_left_out_silently(run):
    ran = run("export", SAMPLES / "gap-and-overlap.md", "--to", "csv")
    assert (ran.status, "in two rows" in ran.err) == (1, True)


def cells_in(data):
    return [cell for row in csv.reader(data.decode("utf-8-sig").splitlines()) for cell in row]


def test_no_range_needs_a_guard_or_becomes_a_date(run):
    for path in exported(run, "starter", "csv").values():
        assert not [cell for cell in cells_in(path.read_bytes()) if re.match(r"['=+@-]|\d+ ?[-–/,] ?\d", cell)]


def deck_of(*cells):
    return Table("deck", "Deck", ["Name", "Text"], [{"Name": "Card", "Text": cell} for cell in cells])


def test_dangerous_cells_are_guarded():
    assert cells_in(as_csv(deck_of(*DANGEROUS)))[3::2] == [f"'{cell}" for cell in DANGEROUS]


@settings(derandomize=True, database=None, deadline=None, max_examples=150)
@given(
    st.lists(st.text("ab1 '\"=+-@/:.,;|\\*_`<>&#[](){}!~é", max_size=8).map(lambda t: " ".join(t.split())), min_size=1)
)
@example(AWKWARD)
def test_text_survives_the_round_trip(cells):
    for write, file in ((as_csv, "deck.csv"), (as_markdown, "deck.md")):
        assert [row.cells["Text"] for row in read_sheet(write(deck_of(*cells)), file).rows] == cells


def test_cards_become_pictures_at_the_chosen_size(run, write):
    write("game.toml", HEAD + DECK)
    write("deck.csv", "Name,Back\nAsh,Felled\nElm,\n")
    assert run("export", "--to", "png", "--dpi", 254).status == 0
    pictures = sorted(Path("output").glob("*.png"))
    assert [path.stem for path in pictures] == ["deck-001-back", "deck-001-front", "deck-002-front"]
    with Image.open(pictures[0]) as picture:
        assert picture.size == pytest.approx((630, 880), abs=1)


def test_an_edited_export_is_not_overwritten(run):
    (file,) = exported(run, SAMPLES / "weights.csv", "csv").values()
    file.write_text("Mine")
    assert run("export", SAMPLES / "weights.csv", "--to", "csv", "--out", "csv").status == 1
    assert file.read_text() == "Mine"
