"""A handout for each row of a table: what its fields hold, and what is said of cells that reach no page."""

import pytest

from composing import HANDOUT, HEAD, compose
from workbooks import xlsx

PAGE = '# {{ row.name }}\n\n{{ field("Hit points") }} {{ boxes("Wounds", 3) }}\n'
KEYS = HANDOUT + 'table = "party.csv"\n'


@pytest.fixture
def party(run, write):
    def party(table, keys=KEYS):
        write("party.csv", table)
        write("page.md", PAGE)
        write("game.toml", HEAD + keys)
        return compose(".")

    return party


@pytest.mark.parametrize(
    ("cell", "ticks", "is_warned"),
    [("2", 2, False), ("2.0", 2, False), ("Yes", 1, False), ("", 0, False), ("9", 3, True), ("two", 0, True)],
)
def test_a_cell_ticks_boxes_or_is_named(party, cell, ticks, is_warned):
    made = party(f"Name,Wounds\nAsh,{cell}\n")
    assert len(made.find(".//input[@checked]")) == ticks
    assert ["party.csv:2" in each and f"'{cell}'" in each for each in made.said] == [True] * is_warned


def test_a_column_that_nothing_prints_is_named(party):
    misspelt, unused = party("Name,Hit pionts,Debts,Empty\nAsh,4,Many,\n").said
    assert "'Hit pionts'" in misspelt and "Did you mean 'Hit points'?" in misspelt
    assert 'field("Debts")' in unused


def test_handouts_that_share_a_table_need_not_print_all_of_it(party):
    assert party("Name,Debts\nAsh,Many\n", KEYS + KEYS.replace("sheet", "other")).said == []


def test_a_field_holds_a_number_as_the_spreadsheet_shows_it(party, write):
    def as_percent(sheet):
        sheet["B2"].number_format = "0%"

    write("party.xlsx", xlsx([["Name", "Hit points"], ["Ash", 0.25]], change=as_percent))
    assert party("", KEYS.replace("csv", "xlsx")).find(".//input[@type='text']/@value") == ["25%"]
