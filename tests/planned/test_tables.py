"""Tables always find a way."""

from pathlib import Path

import pytest

from pdfs import points_of, texts
from planned_pages import BOOK, inked, paragraphs, prose, spots, table

SAMPLES = Path(__file__).parents[1] / "samples"


def test_a_long_narrow_table_is_folded_and_reads_downwards(build):
    build("# A\n\n" + table(100, "| d100 | Name |", "| {0} | w{0}w |"))
    places = [spots()[f"w{number}w"][0] for number in (1, 25, 26, 100)]
    assert len({each.page for each in places}) == 1
    assert places[0].x == pytest.approx(places[1].x, abs=1) and places[2].x > places[0].x + 60
    assert (places[2].y, places[3].y) == pytest.approx((places[0].y, places[1].y), abs=0.5)


def test_small_tables_stand_side_by_side_each_under_its_heading(build):
    build("# A\n\n" + "".join(f"## w{n}w {{.unlisted}}\n\n{table(4, row='| Rope | {0} |')}" for n in range(4)))
    places = [own[0] for own in spots().values()]
    assert len({round(each.y) for each in places}) == 1 and sorted(places) == places


def test_a_wide_table_spans_the_columns_with_its_title(build):
    wide = table(2, "| Level" + " | Feature" * 7 + " |", "| w{0}w" + " | Spellcasting" * 6 + " | z{0}z |")
    build(f"# A\n\n{paragraphs(4)}**a0a**\n\n{wide}{paragraphs(4)}", "--size", "letter")
    title, first, last = (spots(word)[word][0] for word in ("a0a", "w1w", "z1z"))
    assert title.x < 60 and 0 < first.y - title.y < 45 and last.y == pytest.approx(first.y) and last.x > 450


@pytest.mark.slow_but_first
@pytest.mark.parametrize("options", [[], ["--size", "a6"], ["--as", "pocket"], ["--as", "screen"]])
def test_the_widest_table_prints_in_parts_that_repeat_its_first_column(build, options):
    build((SAMPLES / "wide-table.md").read_text().replace("|1000 gp|", "|First|", 1), *options)
    text = " ".join(texts(BOOK))
    assert text.count("1000") == 23 and text.count("First") > 1
    assert min(points_of(BOOK, "1000")) >= 6.5


def test_a_wide_long_table_is_turned(build):
    build("# A\n\n" + paragraphs(5) + table(18, "| Heading" * 12 + " |", "| w{0}w" + " | Halberd" * 11 + " |"))
    first, last = (spots()[word] for word in ("w1w", "w18w"))
    assert len(first) == 1 and first[0].y == pytest.approx(last[0].y, abs=8) and last[0].x > first[0].x + 150


def test_a_long_word_in_a_narrow_cell_is_broken(build):
    build("# A\n\n" + table(2, "| A | B | C |", "| Donaudampfschifffahrtsgesellschaftskapitaenswitwe" * 3 + " |"))
    assert inked(2)[2] < 386 and "".join(filter(str.isalpha, texts(BOOK)[1])).count("kapitaenswitwe") == 6


def test_a_long_table_repeats_its_head_and_keeps_its_widths(build):
    build(
        "# A\n\n" + table(60, "| Name | Tale |", f"| w{{0}}w | z{{0}}z {prose(20)} |").replace("w3w", "w3w the Younger")
    )
    starts = [places[0] for places in spots(r"z\d+z").values()]
    assert len({round(each.x) for each in starts}) == 1
    assert [each.page for each in spots("Tale")["tale"]] == sorted({each.page for each in starts}) != [2]


def test_a_row_taller_than_a_page_is_set_as_paragraphs(build):
    build(f"# A\n\n| Head | Tale |\n|-|-|\n| One | w1w {prose(900)} w2w |")
    assert "Head One Tale w1w" in texts(BOOK)[1] and spots()["w2w"][0].page > 2


def test_rows_of_thin_prose_are_set_as_paragraphs(build):
    head = "| Place | Description | Hallucinations | Connections | Secret ways | Entrances | Findings |"
    build(
        "# A\n\n" + table(4, head, f"| w{{0}}w | {prose(80)} | Whispering | Boathouse | Airducts | Keycard | Bones |")
    )
    assert spots()["w2w"][0].page == 2
    assert len(spots("Hallucinations")["hallucinations"]) == 4


def test_a_table_in_a_sidebar_keeps_its_words_whole(build):
    rows = "| Type | Stat |\n|-|-|\n| Gender | A wandering seller of eels and lamp oil |\n"
    build(f"# A\n\n::: sidebar\n{rows}:::\n\n{paragraphs(2)}")
    assert spots("Gender")["gender"][0].x > 200


def test_a_picture_in_a_cell_gets_its_share_and_a_merged_cell_keeps_its_neighbour_in_line(build):
    cells = f'<td>{prose(80)}</td><td><img src="owl.png" alt="Owl" width="400"><br>z1z</td>'
    merged = '<tr><td rowspan="2">Rope</td><td>w1w</td></tr><tr><td>w2w</td></tr>'
    build(f"# A\n\n<table><tr>{cells}</tr></table>\n\nThen.\n\n<table>{merged}</table>")
    assert spots("z1z")["z1z"][0].x < 280
    assert spots()["w1w"][0].x == pytest.approx(spots()["w2w"][0].x, abs=0.5)


def test_a_long_table_folds_though_a_few_of_its_rows_then_wrap(build):
    rows = table(40).replace("Rope w7w", "A coil of very good rope, tarred against the damp w7w")
    build(f"# A\n\n{rows}")
    first, middle = (spots()[word][0] for word in ("w1w", "w21w"))
    assert first.page == middle.page and middle.y == pytest.approx(first.y, abs=1) and middle.x > first.x + 120


def test_the_folds_that_an_author_typed_are_as_wide_as_each_other(build):
    rows = "".join(f"| {n} | w{n}w | {n + 2} | w{n + 2}w and much more | {n + 4} | w{n + 4}w |\n" for n in (1, 2))
    build(f"# A\n\n| d6 | Name | d6 | Name | d6 | Name |\n|-|-|-|-|-|-|\n{rows}", "--size", "a4", "--columns", "1")
    first, second, third = (spots()[word][0].x for word in ("w1w", "w3w", "w5w"))
    assert second - first == pytest.approx(third - second, abs=4)


def test_a_scale_that_is_too_wide_for_a_screens_column_reads_downwards(build):
    scale = table(
        1, "|" + "".join(f" {n} |" for n in range(7)), "|" + "".join(f" Overwhelming w{n}w |" for n in range(7))
    )
    build(f"# A\n\n{paragraphs(4)}## Force\n\n{scale}", "--as", "screen")
    places = [spots()[f"w{n}w"][0] for n in range(7)]
    assert len({round(each.x) for each in places}) == 1 and sorted(places, key=lambda each: each.y) == places


def test_a_table_is_not_folded_if_half_its_rows_would_wrap(build):
    rows = "".join(f"| w{n}w | {'Two dice and the usual modifier for it' if n < 9 else 'Two'} |\n" for n in range(18))
    build(f"# A\n\n| Level | Dice |\n|-|-|\n{rows}")
    assert len({round(own[0].x) for own in spots().values()}) == 1
