"""Table files on a page print as their spreadsheets show them, with no invented headers."""

from composing import HANDOUT, HEAD, compose
from workbooks import xlsx


def test_a_page_prints_formats_and_leaves_off_what_is_hidden(run, write):
    def change(sheet):
        sheet["B2"].number_format = "0%"
        sheet.row_dimensions[3].hidden = True
        sheet.column_dimensions["C"].hidden = True

    write("gear.xlsx", xlsx([["Name", "Crit", "Secret"], ["Sword", 0.25, "Cursed"], ["Cut", 1, "x"]], change=change))
    write("game.toml", HEAD + HANDOUT + '[tables.gear]\nfile = "gear.xlsx"\n')
    write("page.md", "{% set crit = rows('gear')[0].crit %}{{ crit }} {{ crit|float * 8 }}\n\n{{ table('gear') }}")
    made = compose(".")
    assert made.find("//p/text() | //th/text() | //td/text()") == ["25% 2.0", "Name", "Crit", "Sword", "25%"]
    assert ["hidden" in said for said in made.said] == [True, True]


def test_blank_headers_stay_blank(run, write):
    assert compose(write("a.csv", "Name,,\nSword,1d8,Sharp"), kind="handout").find("//th/text()") == ["Name"]
    assert compose(write("b.csv", "d2,,\n1,a,b\n2,c,d")).find("//thead//th/text()") == ["d2"]
