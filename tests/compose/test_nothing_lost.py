"""Every filled cell of a table is printed, or named in a message; and spreadsheets print as they show."""

import json
import random
import re
from itertools import count

import pytest

from composing import DECK, HANDOUT, HEAD, compose
from typed_tables import PROSE, pipes
from workbooks import xlsx


def lost(cells, made):
    told = set(re.findall(r"\w+", " ".join([*(" ".join(part.itertext()) for part in made.parts), *made.said])))
    told |= {word for document in made.documents.values() for word in document.title.split()}
    return [cell for cell in cells if cell and cell not in told]


def ragged_table(chance):
    """A header, which may have blanks or be missing, and rows with blanks. No two cells are alike."""
    serial = count(1000, 7)
    makers = [lambda: f"w{next(serial)}", lambda: str(next(serial)), lambda: f"{next(serial)}d6"]
    columns = [makers[0], *chance.choices(makers, k=chance.randrange(4))]
    rows = [[make() if chance.random() < 0.8 else "" for make in columns] for _ in range(chance.randint(2, 5))]
    if chance.random() < 0.3:
        return [], [[make() for make in columns], *rows, [make() for make in columns]]
    names = ["Name", "Cost", "Text", "Level"][: len(columns)]
    header = [name if name == "Name" or chance.random() < 0.5 else "" for name in names]
    return [header], [*rows, [make() for make in columns]]


@pytest.mark.slow_but_first
@pytest.mark.parametrize("kind", ["cards", "handout"])
@pytest.mark.parametrize("seed", range(4))
def test_no_cell_of_a_table_file_is_lost(run, write, kind, seed):
    chance = random.Random(seed)
    for attempt in range(12):
        header, rows = ragged_table(chance)
        lines = [line for row in header + rows for line in ([row, []] if chance.random() < 0.2 else [row])]
        if attempt % 6:
            separator = chance.choice(",;\t|")
            file = write("gear.csv", "\n".join(separator.join(line) for line in lines))
        else:
            file = write("gear.xlsx", xlsx([[cell or None for cell in line] for line in lines]))
        made = compose(file, kind=kind)
        assert all(problem.warning for problem in made.problems), lines
        assert lost([cell for row in rows for cell in row], made) == [], lines


def shaped_table(chance):
    """A d6 table in any shape, perhaps with a dash row, a gap or no header."""
    serial = count(1000)
    ranges = chance.choice([["1", "2", "3", "4", "5", "6"], ["1-2", "3", "4-5", "6"], ["—", "1-3", "4", "5-6"]])
    ranges = ranges[:-2] if chance.random() < 0.1 else ranges
    width = chance.randint(1, 2)
    rows = [[rolls, *(f"w{next(serial)}" for _ in range(width))] for rolls in ranges]
    header = [chance.choice(["d6", "Roll", " "]), *(chance.choice([f"w{next(serial)}", " "]) for _ in range(width))]
    headers = [header] if chance.random() < 0.7 else []
    half = len(rows) // 2
    return chance.choice(
        [
            headers + rows,
            [list(column) for column in zip(*headers, *rows, strict=True)],
            [each * 2 for each in headers] + [a + b for a, b in zip(rows[:half], rows[half:], strict=True)],
        ]
    )


@pytest.mark.parametrize("seed", range(4))
def test_no_cell_of_a_table_in_prose_is_lost_or_moved(run, write, seed):
    chance = random.Random(seed)
    tables = [pipes(*map("|".join, shaped_table(chance))) for _ in range(40)]
    text = PROSE + "".join(f"Roll a d6.\n\n{table}\n\n" for table in tables)
    made = compose(write("notes.md", text), kind="handout")
    assert re.findall(r"w\d{4}", " ".join(made.texts)) == re.findall(r"w\d{4}", text)
    assert len(made.find("//table[@data-dice or @class='odds']")) > 20


@pytest.mark.parametrize(
    ("text", "titles", "note"),
    [
        ("Name,,\nSword,1d8,Sharp\nAxe,1d6,Heavy", ["Sword", "Axe"], ""),
        ("Name,,\nSword,Weapon,Sharp\nAxe,Weapon,Heavy", ["Sword", "Axe"], ""),
        ("Prompt\nWho are you?\n\nWhere now?\nRun\nHide", ["Who are you?", "Where now?", "Run", "Hide"], ""),
        ("Waffe,Preis\nAxt,3\nBeil,2", ["Axt", "Beil"], ""),
        ("Sword,Weapon,3\nAxe,Weapon,2", ["Sword", "Axe"], "no header"),
        ("Who are you?\nWhere to now?", ["Who are you?", "Where to now?"], "no header"),
        ("Sword,Sharp\nAxe,Heavy", ["Axe"], "'Sword, Sharp' is taken for this table's header"),
        ("Name,Cost\nAsh,1\nElm,2\nTotal,3", ["Ash", "Elm"], "'Total, 3' adds up"),
        ("Name,Qty,Text\nTorch,3,Light\nRope,2,Climb", ["Torch", "Rope"], "name the column Copies"),
    ],
)
def test_each_row_makes_a_card_or_a_note(run, write, text, titles, note):
    made = compose(write("deck.csv", text))
    assert made.find("//h1/text()") == titles
    assert [note in str(each) and each.warning for each in made.problems] == ([True] if note else [])


def test_ranges_with_no_header_make_a_roll_table(run, write):
    made = compose(write("cargo.csv", "01-04|Sacks\n05-06|Baskets\n07-11|Bricks\n12|Rope"))
    assert made.find("//td[@class='chance']/text()") == ["33.3%", "16.7%", "41.7%", "8.3%"]


def format_and_hide(sheet):
    sheet["B2"].number_format = "0%"
    sheet.row_dimensions[3].hidden = True
    sheet.column_dimensions["C"].hidden = True


GEAR = xlsx([["Name", "Crit", "Secret"], ["Sword", 0.25, "Cursed"], ["Cut", 0.5, "Dull"]], change=format_and_hide)


def test_cards_print_what_the_sheet_shows(run, write):
    made = compose(write("gear.xlsx", GEAR))
    assert made.find("//h1/text() | //th/text() | //td/text()") == ["Sword", "Crit", "25%"]
    assert [(each.line, each.warning, "hidden" in each.cause) for each in made.problems] == [
        (1, True, True),
        (3, True, True),
    ]


def test_a_card_template_computes_with_the_plain_value(run, write):
    write("game.toml", HEAD + DECK.replace("deck.csv", "gear.xlsx") + 'front = "front.html"\n')
    write("gear.xlsx", GEAR)
    write("front.html", "<p>{{ card.crit }} {{ card.crit|float * 8 }} {{ card.crit == '0.25' }}</p>")
    assert compose(".").texts == ["25% 2.0 yes"]


def test_a_worksheet_is_chosen_in_the_way_that_this_user_can(run, write):
    write("loot.xlsx", xlsx([["Name"], ["Sword"]], [["d4", "Gem"], ["1-3", "Jet"], [4, "Opal"]]))
    assert "--sheet" in compose("loot.xlsx").said[0]
    assert compose("loot.xlsx", sheet="Sheet1").texts == ["Sword"]
    told = json.loads(run("odds", "loot.xlsx", "--sheet", "Sheet2", "--json").out)
    assert [each["chance"] for each in told["outcomes"]] == ["3/4", "1/4"]
    write("page.md", "{{ table('loot') }}")
    write("game.toml", HEAD + HANDOUT + '[tables.loot]\nfile = "loot.xlsx"\n')
    assert 'sheet = "Sheet2"' in compose(".").said[0]
    write("game.toml", HEAD + HANDOUT + '[tables.loot]\nfile = "loot.xlsx"\nsheet = "Sheet2"\n')
    assert compose(".").find("//td[@class='chance']/text()") == ["75.0%", "25.0%"]
