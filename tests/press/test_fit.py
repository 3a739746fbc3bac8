import re
from pathlib import Path

import pytest

from awkward import GEAR, ROW, WORDS, picture, table
from pdfs import points_of, texts
from projects import HEAD, document

SMALLEST = {"cards": 7, "screen": 10, "handout": 9, "pocket": 7, "zine": 8.5}


def deck(*words):
    return "Name,Text\n" + "".join(f"Card{number},{'tide ' * count}End\n" for number, count in enumerate(words))


@pytest.fixture
def build_page(run, write):
    def build_page(markdown, kind="handout", **keys):
        write("game.toml", HEAD + document("page", kind, content="page.md") + ("flow = false\n" * (kind == "zine")))
        write("page.md", markdown)
        return run("build")

    return build_page


def test_a_full_card_shrinks_alone_and_loses_nothing(run, write):
    write("deck.csv", deck(5, 200, 5))
    assert run("build", "deck.csv").status == 0
    first, full, last = points_of("output/deck.pdf", "End")
    assert SMALLEST["cards"] <= full < first == last
    assert [page.count("tide") for page in texts("output/deck.pdf")] == [5, 200, 5]


def test_a_card_of_300_words_fails_by_name_at_the_smallest_type(run, write):
    write("deck.csv", f"Name,Text\nShort,Fine\nEpic,{'lantern ' * 300}\nSaga,{'lantern ' * 400}\n")
    write("game.toml", 'format = 1\ntitle = "T"\n[documents.deck]\nkind = "cards"\ntable = "deck.csv"\n')
    ran = run("build")
    found = re.findall(r"deck.csv:(\d): error: The card '(\w+)' is too full by (\d+) mm.*\(7 pt\)", ran.err)
    assert (ran.status, [each[:2] for each in found]) == (1, [("3", "Epic"), ("4", "Saga")])
    assert 0 < int(found[0][2]) < int(found[1][2])
    assert not Path("output").exists()


@pytest.mark.slow_but_first
@pytest.mark.parametrize("kind", ["screen", "handout", "pocket", "zine"])
def test_each_kind_stops_at_its_smallest_type(build_page, kind):
    ran = build_page("# Short\n\nFine.\n\n# Crowded\n\n" + "Line\n\n" * 70, kind)
    assert re.search(rf"page.md:5: error: The \w+ 'Crowded' .* too full by \d+ mm.*\({SMALLEST[kind]} pt\)", ran.err)
    assert (ran.status, ran.err.count("error:")) == (1, 1)


def test_the_amount_is_what_must_go(build_page):
    def tall(millimetres):
        return build_page(f'<div style="height:{millimetres}mm">A</div><div style="height:100mm">B</div>')

    excess = int(re.search(r"by (\d+) mm", tall(220).err)[1])
    assert (tall(220 - excess + 2).status, tall(220 - excess).status) == (1, 0)


def test_type_fixed_in_points_does_not_stop_the_rest_shrinking(build_page):
    assert build_page('<p style="font-size:6pt">Small</p>\n\n' + "Line<br>" * 57).status == 0
    assert points_of("output/page.pdf", "Small") == [6]
    assert len(texts("output/page.pdf")) == 1


def test_nothing_shrinks_below_six_points(build_page):
    ran = build_page('<p style="font-size:0.62em">Small</p>\n\n' + "Line<br>" * 90)
    assert float(re.search(r"\(([\d.]+) pt\)", ran.err)[1]) * 0.62 == pytest.approx(6, abs=0.01)


@pytest.mark.parametrize(
    ("markdown", "fault"),
    [
        ("W" * 150, r"'W+' is \d+ mm too wide"),
        (table(GEAR * 3, ROW * 3), r"is \d+ mm too wide"),
        ("![A tower](tall.png)", r"too full by \d+ mm|a picture is \d+ mm too tall"),
        ('<p style="position:absolute;top:400mm">Lost</p>', r"'Lost' is \d+ mm too tall"),
        ('<p style="position:absolute;left:-60mm">Lost</p>', r"'Lost' is \d+ mm too wide"),
        (f'<p style="position:absolute;top:250mm">{WORDS * 40}</p>', "too tall"),
        (f'<div style="float:left;width:30mm">{WORDS * 50}</div>', "too tall|too full"),
        ('<p style="transform:translate(300mm,0)">Lost</p>', r"'Lost' is \d+ mm too wide"),
        (f'<div style="height:10mm;overflow:hidden">{WORDS * 30}</div>', "too tall"),
        (f'<div style="max-height:10mm">{WORDS * 30}</div>', "too tall"),
        (f'<p style="white-space:nowrap;overflow:hidden;text-overflow:ellipsis">{WORDS * 9}</p>', "too wide"),
        ('<div style="position:relative;overflow:hidden">A<p style="position:absolute;top:9em">Lost</p></div>', "Lost"),
    ],
    ids=lambda value: value[:30],
)
def test_what_would_be_cut_off_is_named(build_page, write, markdown, fault):
    write("tall.png", picture(300, 4000))
    ran = build_page(f"# Trouble\n\n{markdown}\n")
    assert ran.status == 1
    assert re.search(rf"page.md:\d: error: The page 'Trouble' .*({fault})", ran.err), ran.err


def test_a_wide_table_in_a_chapter_shrinks_without_the_text(run, write):
    write("notes.md", f"# Gear\n\nBefore.\n\n{table(GEAR, ROW)}\n# Other\n\nAfter.\n")
    assert run("build", "notes.md").status == 0
    before, cell, after = (points_of("output/notes.pdf", word)[0] for word in ("Before", "Crossbow", "After"))
    assert 7.4 <= cell < before == after


def test_a_long_word_is_broken_in_a_plain_book_and_named_with_its_line_in_a_project(run, write):
    write("notes.md", f"# Names\n\nFine.\n\n{'W' * 90}\n")
    assert run("build", "notes.md").status == 0 and texts("output/notes.pdf")[1].count("W") == 90
    write("game.toml", 'format = 1\ntitle = "A"\n[documents.notes]\nkind = "zine"\ncontent = "notes.md"')
    assert re.search(r"notes.md:5: error: .*'W+' is \d+ mm too wide", run("build").err)


def test_a_pocket_zine_of_nine_pages_is_refused(build_page):
    ran = build_page("".join(f"# Page {number}\n\nText\n\n" for number in range(9)), "pocket")
    assert ran.status == 1
    assert re.search("page.md.*holds 8 pages, and this one has 9", ran.err)


def test_a_heading_stays_with_what_follows(run, write):
    sections = (f"## HEAD{number}\n\nBody{number} {WORDS * (number % 5 + 1)}\n\n" for number in range(45))
    write("notes.md", "# Notes\n\n" + "".join(sections))
    assert run("build", "notes.md", "--as", "handout").status == 0
    pages = texts("output/notes.pdf")
    assert len(pages) > 2
    for page in pages:
        assert re.findall(r"HEAD(\d+)", page) == re.findall(r"Body(\d+)", page)


def test_a_fixed_box_is_on_every_page(build_page):
    assert build_page('# One\n\n<p style="position:fixed;bottom:0">Draft</p>\n\n# Two\n\n# Three').status == 0
    assert [page.count("Draft") for page in texts("output/page.pdf")] == [1, 1, 1]


@pytest.mark.parametrize(("size", "status"), [("A4", 0), ("A5", 1), ("A4 landscape", 1)])
def test_css_cannot_give_the_page_another_size(run, write, size, status):
    write("game.toml", HEAD + 'paper = "a4"\n[style]\ncss = "own.css"\n' + document("page", "handout"))
    write("own.css", f"@page {{ size: {size} }}")
    write("page.md", "# Page")
    ran = run("build")
    assert (ran.status, "use --size or the key `size`" in ran.err) == (status, bool(status))
