"""Planned pages, read back from their PDFs."""

import random
import re
from collections import Counter
from pathlib import Path

import pypdfium2
import pytest

from composing import HEAD
from pdfs import accessibility_faults, points_of, texts
from planned_pages import BOOK, inked, page_of, paragraphs, prose, spots, table

SAMPLES = Path(__file__).parents[1] / "samples"
BLOCKS = [
    *(f"{'#' * level} Head W {{.unlisted}}" for level in (2, 2, 3)),
    f"{prose(40)} *W {prose(30, 1)} **W** {prose(20, 2)}* [W {prose(12, 3)}](https://example.org) W {prose(30, 4)} W",
    f"W {prose(150, 5)} W",
    "**Bold W**",
    f"### Beast W {{.entry .unlisted}}\n\n**Guard** W\n\n**Pace** W\n\n{prose(50)} W",
    f"> Quoted W {prose(90)} W",
    "![Picture](owl.png)\nCaption W",
    f"![Picture](owl.png){{.right}}\n\nW {prose(80)}",
    f"::: sidebar\nW {prose(30)}\n:::",
    "Called[^W].\n\n[^V]: Noted W",
    "::: two-columns\nInside W\n\n" + table(1, "| Head" * 12 + " |", "| Spell W" * 2 + "| a" * 10 + " |") + "W\n:::",
    "\n".join(["- W"] * 9),
    "\n".join([f"1. W {prose(25)}"] * 13),
    table(3, row="| W | W |"),
    table(21, "| | |", f"| {{0}} | W {prose(14)} |"),
    table(100, "| d100 | Name |", "| {0} | W |"),
]


@pytest.mark.parametrize(
    ("seed", "options"),
    [
        (0, []),
        pytest.param(1, ["--size", "letter", "--theme", "classic"], marks=pytest.mark.slow),
        pytest.param(2, ["--as", "handout"], marks=pytest.mark.slow),
        pytest.param(3, ["--size", "a6"], marks=pytest.mark.slow),
        pytest.param(4, ["--as", "screen"], marks=pytest.mark.slow),
    ],
)
def test_no_word_is_lost_or_repeated(build, seed, options):
    chance = random.Random(seed)
    text = ""
    for number, block in enumerate(chance.sample(BLOCKS, len(BLOCKS))):
        text += block.replace("^W", f"^{number}").replace("^V", f"^{number}") + "\n\n<!-- -->\n\n"
    numbers = iter(range(10_000))
    text = re.sub(r"\bW\b", lambda _: f"w{next(numbers)}w", text)
    build(f"# Book\n\n{text}", *options)
    printed = Counter({word: len(places) for word, places in spots().items()})
    # A running head names an entry or a section again.
    headings = set(re.findall(r"#.* (w\d+w)", text))
    assert {word: 1 if word in headings else count for word, count in printed.items()} == Counter(
        re.findall(r"w\d+w", text)
    )


def test_pages_are_full_and_break_between_words(build):
    build("# Book\n\n" + "".join(f"## Part {number}\n\n{paragraphs(3, 70 + 9 * number)}" for number in range(9)))
    pages = texts(BOOK)
    bottoms = [inked(page)[3] for page in range(2, len(pages) - 1)]
    assert len(bottoms) > 4 and max(bottoms) - min(bottoms) < 14
    assert not any(page.rstrip("0123456789 ").endswith(("‐", "\x02", "\ufffe")) for page in pages)


def test_columns_end_level(build):
    build(f"# Book\n\n{paragraphs(9)}", "--size", "a4")
    words = [spot for places in spots(r"\b(?:ferry|dusk|reeds|the|and)\b").values() for spot in places]
    left, right = (max(each.y for each in words if (each.x > 297) == side) for side in (False, True))
    assert abs(left - right) < 28


def test_no_entry_room_or_table_is_cut_by_a_turn(build):
    beasts = "".join(
        f"## Beast {n}\n\n4 HP, 1 Armor, 12 STR\n\na{n}a {prose(30 + 17 * n % 140)} z{n}z\n\n" for n in range(14)
    )
    rooms = "".join(f"## {n - 13}. Cellar\n\na{n}a {paragraphs(2, 40 + 23 * n % 90)}z{n}z\n\n" for n in range(14, 22))
    tables = "".join(
        paragraphs(1) + table(12 + n % 5, row=f"| {prose(16)} | {{0}} |").replace("Item", f"a{n}a") + f"z{n}z\n\n"
        for n in range(22, 27)
    )
    build(f"# Beasts\n\n{beasts}# Key\n\n{rooms}# Tables\n\n{tables.replace(chr(10) * 2 + 'z', chr(10) + '| z')}")
    found = spots(r"[az]\d+[az]")
    assert [n for n in range(27) if found[f"a{n}a"][0].page // 2 != found[f"z{n}z"][0].page // 2] == []


def test_each_footnote_is_on_the_page_of_its_call(build):
    build((SAMPLES / "late-footnotes.md").read_text())
    found = spots(r"(?:call|note)\d+n\d+")
    # A call's own number follows it.
    calls = {word[4:-1]: places[0].page for word, places in found.items() if word.startswith("call")}
    assert len(calls) == 5
    assert {word[4:]: places[0].page for word, places in found.items() if word.startswith("note")} == calls


@pytest.mark.slow
def test_footnotes_and_cut_blocks_are_accessible(build):
    items = "".join(f"1. {prose(50, n)}[^{n}]\n" for n in range(16))
    notes = "".join(f"[^{n}]: {prose(12)}\n" for n in range(16))
    build(f"# Book\n\n{items}\n{notes}\n{table(70, row=f'| {prose(15)} | {{0}} |')}")
    assert list(accessibility_faults([BOOK]).values()) == [[]]


def test_a_cut_list_keeps_its_numbers(build):
    build("# Book\n\n" + "".join(f"{n}. w{n}w {prose(70, n)}\n" for n in range(3, 24)))
    assert re.findall(r"(\d+)\.\s", " ".join(texts(BOOK))) == list(map(str, range(3, 24)))


def test_references_and_the_contents_give_true_pages(build):
    parts = "".join(f"# Part w{n}w\n\nSee [it](#part-w{14 - n}w).\n\n{paragraphs(2 + n % 3)}" for n in range(15))
    build(f"---\ntitle: Book\n---\n{parts}")
    with pypdfium2.PdfDocument(BOOK) as pdf:
        pages = [
            mark.get_dest().get_index() + 1 for mark in pdf.get_toc() if mark.get_title().lower().startswith("part")
        ]
    # The middle part's link is to itself, and needs no page.
    others = [page for number, page in reversed(list(enumerate(pages))) if number != 7]
    assert list(map(int, re.findall(r"w\d+w\s*(\d+)", texts(BOOK)[1])))[:15] == pages
    assert list(map(int, re.findall(r"\(page\s(\d+)\)", " ".join(texts(BOOK))))) == others


def test_a_chapter_runs_on_rather_than_leave_a_few_lines_unless_it_is_told(build):
    text = f"# One\n\nw1w.\n\n# Two\n\nw2w. {paragraphs(3)}# Three {{.new-page}}\n\nw3w.\n\n\\page\n\nw4w."
    build(text)
    assert [page_of(f"w{n}w") for n in range(1, 5)] == [2, 2, 3, 4]


def test_a_map_faces_its_key(build):
    rooms = "".join(f"### {n}. Cellar {{.unlisted}}\n\nw{n}w {prose(45, n)}\n\n" for n in range(1, 7))
    for before in (2, 9):
        build(f"# Book\n\n{paragraphs(before)}## The mill\n\n![Map](map.png)\n\n{rooms}## After\n\n{paragraphs(6)}")
        with pypdfium2.PdfDocument(BOOK) as pdf:
            [page] = [n for n, each in enumerate(pdf, 1) if list(each.get_objects([pypdfium2.raw.FPDF_PAGEOBJ_IMAGE]))]
        assert {places[0].page // 2 for places in spots().values()} == {page // 2}


def test_a_picture_gives_way_so_that_its_page_is_full(build):
    build(f"# Book\n\n{paragraphs(5)}![Owl](owl.png)\n\n{paragraphs(16)}")
    assert min(inked(page)[3] for page in (2, 3, 4)) > 550


def test_a_picture_is_not_moved_past_a_bold_title(build):
    for before in (6, 7, 8):
        build(f"# Book\n\n{paragraphs(before)}![Map](map.png)\n\n**The moor**\n\nw1w {paragraphs(9)}")
        with pypdfium2.PdfDocument(BOOK) as pdf:
            [page] = [n for n, each in enumerate(pdf, 1) if list(each.get_objects([pypdfium2.raw.FPDF_PAGEOBJ_IMAGE]))]
        assert page <= page_of("w1w")


def test_a_section_takes_the_page_or_spread_that_it_asks_for(build):
    one = f"## One {{.one-page}}\n\nw1w {paragraphs(9, 56)}w2w\n\n"
    two = f"## Two {{.spread}}\n\nw3w {paragraphs(11)}w4w\n\n"
    build(f"# Book\n\nw0w {paragraphs(9)}{one}## Between\n\n{paragraphs(4)}{two}## End\n\nw5w {paragraphs(3)}")
    before, start, end, left, right, after = (page_of(f"w{n}w") for n in range(6))
    assert before < start == end and (left % 2, right, after) == (0, left + 1, left + 2)
    assert 8.5 <= points_of(BOOK, "w1w")[0] <= points_of(BOOK, "w0w")[0]


def test_a_section_that_cannot_fit_says_what_it_needs(build):
    said = build(f"# Book\n\nText.\n\n## Long {{.one-page}}\n\n{paragraphs(14)}", status=1)
    assert "book.md:5: error: 'Long' needs 2 pages even in 8.5 pt type" in said


@pytest.mark.slow_but_first
@pytest.mark.parametrize(("kind", "pages"), [("zine", 8), ("zine", 12), ("handout", 2)])
def test_it_comes_out_at_the_pages_asked_for(build, kind, pages):
    text = "# Book\n\n" + "".join(
        f"## Part {n} {{.unlisted}}\n\n{paragraphs(5)}" for n in range(9 if kind == "zine" else 6)
    )
    build(text, "--as", kind, "--pages", pages)
    assert len(texts(BOOK)) == pages
    assert all(len(page) > 600 for page in texts(BOOK)[1:-1])


def test_too_many_or_too_few_pages_are_refused_with_the_number_needed(build):
    text = f"# Book\n\n{paragraphs(24)}"
    assert re.search(r"needs \d pages even in 8.5 pt type, and not 3", build(text, "--pages", 3, status=1))
    assert re.search(r"fills only \d+ pages even in 13 pt type", build(text, "--pages", 40, status=1))


def test_a_page_over_a_sheet_is_told_of(build):
    text = "".join(f"# Part {n} {{.new-page .unlisted}}\n\nText.\n\n" for n in range(7))
    assert "To save a sheet, fit it to 8 pages with --pages 8." in build(text)


def test_type_size_and_margin_are_as_asked(build):
    build(f"# Book\n\nw1w {paragraphs(12)}", "--type-size", 11.5, "--margin", "1in")
    left, top, right, bottom = inked(3)
    assert points_of(BOOK, "w1w") == [11.5]
    assert left == pytest.approx(72, abs=1.5) and min(top, 421 - right, 595.3 - bottom) > 70.5


@pytest.mark.slow
def test_a_thick_book_has_a_gutter(build):
    build("".join(f"# Part {n} {{.new-page .unlisted}}\n\nText.\n\n" for n in range(70)))
    (left_outer, _, left_inner, _), (right_inner, _, right_outer, _) = inked(10), inked(11)
    assert right_inner - left_outer == pytest.approx(5 * 72 / 25.4, abs=1)
    assert right_outer - left_inner == pytest.approx(5 * 72 / 25.4, abs=1)


def test_css_that_upsets_a_measure_is_planned_for_again(run, write):
    write(
        "game.toml",
        f'{HEAD}[style]\ncss = "a.css"\n[documents.book]\nkind = "zine"\ncontent = "a.md"\nauto-layout = true',
    )
    # In a galley only one paragraph is the last, but on the pages each column's is.
    write("a.css", ".part p:last-of-type { padding-bottom: 30mm !important }")
    write("a.md", "# Book\n\n" + "".join(f"w{n}w {prose(30, n)} z{n}z\n\n" for n in range(40)))
    ran = run("build")
    assert ran.status == 0, ran.err
    ends = spots(r"z\d+z")
    assert len(ends) == 40 and max(places[0].y for places in ends.values()) < 595 - (13 + 30) * 72 / 25.4


def test_a_short_handout_is_set_large_and_a_long_one_in_columns(build):
    build(f"# Note\n\nw1w {prose(30)}", "--as", "handout")
    assert points_of(BOOK, "w1w") == [17]
    build(f"# Note\n\nw1w {paragraphs(9)}w2w", "--as", "handout")
    assert points_of(BOOK, "w1w") == [10.3] and spots()["w2w"][0].x > 290


def test_a_chapter_that_runs_on_has_room_above_its_title(build):
    build("# A\n\nw1w\n\n# w2w {.run-on .unlisted}\n\nWords.")
    assert spots()["w2w"][0].y - spots()["w1w"][0].y > 35


def test_a_title_stays_with_a_box_that_only_fits_a_page_alone(build):
    lines = "\n".join(f"Line {number}.\\" for number in range(44))
    build(f"# A\n\n{paragraphs(9)}# w1w {{.new-page .unlisted}}\n\n::: stats\n## w2w\n\n{lines}\nw3w\n:::\n")
    assert spots()["w1w"][0].page == spots()["w2w"][0].page


def test_a_heading_stays_with_a_row_that_no_page_holds(build):
    build(f"# A\n\n{paragraphs(5)}## w1w {{.unlisted}}\n\n| Name | Tale |\n|-|-|\n| w2w | {prose(700)} |\n")
    assert spots()["w1w"][0].page == spots()["w2w"][0].page


def test_a_sidebar_with_no_text_of_its_section_beside_it_takes_the_width(build):
    one, two, three = (f"::: sidebar\nw{number}w {prose(20)}\n:::\n\n" for number in range(3))
    build(f"# A\n\n{one}::: box\nA box.\n:::\n\n{two}## B\n\n{three}{paragraphs(1)}")
    assert [places[0].x < 70 for _, places in sorted(spots().items())] == [True, True, False]


@pytest.mark.parametrize("size", ["", "{width=400}"])
def test_maps_typed_on_neighbouring_lines_dont_stop_the_build(build, size):
    build("# A\n\nWords.\n\n" + f"![Map](map.png){size}\n" * 3)
    with pypdfium2.PdfDocument(BOOK) as pdf:
        assert sum(len(list(page.get_objects([pypdfium2.raw.FPDF_PAGEOBJ_IMAGE]))) for page in pdf) == 3


def test_a_list_within_a_stat_block_stays_inside_it(build):
    beast = "### {}\n- **Hits**: 8\n- **Actions**: 1 move\n- **Skills**:\n  - Muscle\n\n"
    build("# Beasts\n\n" + "".join(map(beast.format, ("Bear", "Frog", "Giant", "Wolf", "Yeti"))))
    places = spots("Hits|Skills")
    assert [each.x for each in places["skills"]] == pytest.approx([each.x for each in places["hits"]], abs=1)


def test_a_section_has_three_lines_under_its_heading_and_a_chapter_leaves_none_over(build):
    sections = "".join(
        f"# C{n}\n\n" * (n % 3 == 0)
        + f"## w{n}w {{.unlisted}}\n\nRoll.\n\nb{n}b {prose(70 + 13 * n % 50, n)}\n\nz{n}z\n\n"
        for n in range(24)
    )
    build(sections)
    found = spots(r"[wbz]\d+[wbz]")
    assert all(found[f"w{n}w"][-1].page == found[f"b{n}b"][0].page for n in range(24))
    assert all(found[f"z{n}z"][0].y > 100 for n in range(2, 24, 3))


def test_the_labels_of_a_glossary_typed_as_one_paragraph_stand_out(build):
    build("# A\n\n" + "  \n".join(f"**w{n}w**: {prose(11, n)} " + f"z{n}z " * 6 for n in range(6)))
    found = spots(r"[wz]\d[wz]")
    assert min(each.x for n in range(6) for each in found[f"z{n}z"]) > found["w0w"][0].x + 8


def test_opening_words_stay_above_the_first_chapter(build):
    build(f"w0w {prose(40)}\n\n# w1w\n\n{paragraphs(2)}# B\n\n{paragraphs(2)}")
    words, title = spots()["w0w"][0], spots()["w1w"][0]
    assert words.page == title.page and words.y < title.y


def test_a_contents_that_nearly_fits_a_page_is_made_to(build):
    sections = (f"## The rule w{n}w\n\n{prose(12, n)}\n\n" for n in range(48))
    build("".join(f"# Part {n}\n\n" * (n % 6 == 0) + section for n, section in enumerate(sections)))
    assert {own[0].page for own in spots().values()} == {2}


def test_bold_words_and_links_within_italics_are_not_broken(build):
    phrases = (f"{prose(1 + n % 7, n)[:-1]} **Strike** and [Quiver](#a) of" for n in range(60))
    build(f"# A\n\n*{' '.join(phrases)} **{'W' * 90}**.*")
    assert [len(spots(word)[word]) for word in ("quiver", "strike")] == [60, 60]


def test_a_typed_map_is_not_cut(build):
    rows = "".join(f"| w{n}w |  +---+   |\n" for n in range(26))
    build(f"# A\n\n{paragraphs(4)}```\n+-----+----------+\n{rows}+-----+----------+\n```\n\n{paragraphs(6)}")
    assert len({own[0].page for own in spots().values()}) == 1


def test_code_keeps_its_indent_after_a_page_turn(build):
    build("# Steps\n\n```\nStart\n" + "".join(f"    w{number}w goes on\n" for number in range(70)) + "```")
    lefts = set()
    with pypdfium2.PdfDocument(BOOK) as pdf:
        for page in list(pdf)[2:-1]:
            text = page.get_textpage()
            letters = text.get_text_range()
            lefts.add(len({round(text.get_charbox(each.start())[0]) for each in re.finditer(r"w\d+w", letters)}))
    assert lefts == {1}
