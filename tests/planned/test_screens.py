"""Screens, reference sheets and kits from a book."""

import re
import shlex
from pathlib import Path

import pypdfium2
import pytest

from awkward import picture
from composing import HEAD, compose
from pdfs import points_of, texts
from planned_pages import BOOK, paragraphs, prose, spots, table

REACTION = "| 2d6 | Mood |\n|-|-|\n| 2-6 | Hostile |\n| 7-9 | Wary |\n| 10-12 | Kind |\n\n"


def rules(topic, count, first=0):
    boxes = (
        f"## {topic} {n}\n\na{n}a Roll **1d6**: on 4 or more, {prose(25 + 11 * n % 40, n)} z{n}z\n\n"
        for n in range(first, first + count)
    )
    return f"# {topic}\n\n{''.join(boxes)}"


def manuscript(essays=0):
    beasts = "".join(f"## Beast {n}\n\n4 HP, 1 Armor, 12 STR\n\n{prose(20, n)}\n\n" for n in range(4))
    lore = "".join(f"## Age {n}\n\n{paragraphs(9)}" for n in range(essays))
    return (
        f"---\ntitle: Book\n---\n# Welcome\n\n{paragraphs(2)}{rules('Fights', 9)}"
        f"## Moods\n\nSee [Beast 1](#beast-1).\n\n"
        f"{REACTION}{rules('Roads', 9, 9)}## Moods\n\nw1w\n\n# Prices\n\n{table(12, row='| Rope | {0} |')}"
        f"# Lore\n\n{lore}Old.\n\n# Beasts\n\n{beasts}# Licence\n\nCopyright 2020. Some rights under a licence."
    )


def titles(made):
    return [(each.tag, each.text_content()) for each in made.find("//h1 | //h2")]


@pytest.mark.parametrize(
    ("names", "taken"),
    [
        (["pRiCes", "welc"], [("h1", "Prices"), ("h1", "Welcome")]),
        (["Roads#Moods"], [("h1", "Moods")]),
        (["book#Beast 2"], [("h1", "Beast 2")]),
        (["Lore#", "Lore#"], [("h1", "Lore")]),
    ],
)
def test_take_finds_sections_in_the_order_given(run, write, names, taken):
    made = compose(write("book.md", manuscript(1)), kind="handout", take=tuple(names))
    assert (made.said, titles(made)) == ([], taken)


def test_every_doubtful_name_is_told_with_its_choices(run, write):
    first, second = compose(write("book.md", manuscript()), take=("Moods", "Pryces")).said
    assert "Choose from: 'Fights#Moods', 'Roads#Moods'." in first and "Did you mean 'Prices'?" in second


def test_what_is_not_taken_is_in_no_output_and_stops_nothing(build, run):
    text = manuscript() + "\n\n![Lost](lost.png)\n\nZQ 17 [x](#nowhere)[^1]\n\n[^1]: Noted.\n\n# Last\n\nAgain[^1]."
    assert "warning" not in build(text, "--take", "Fights#Moods", "--take", "Last")
    assert "See Beast 1." in texts(BOOK)[1] and "Noted." in texts(BOOK)[1]
    assert not any(
        b"ZQ" in path.read_bytes() or b"Roads" in path.read_bytes() for path in Path("output").glob("*.[hj]*")
    )
    assert run("check", "book.md", "--take", "Fights#Moods").status == 0
    assert run("verify", BOOK, "--project", "book.md").status == 0


def test_a_long_source_gives_what_is_looked_up_and_a_list_to_paste_back(run, write):
    write("book.md", manuscript(essays=14))
    chosen = compose("book.md", kind="screen")
    topics = [title for tag, title in titles(chosen) if tag == "h1"]
    assert {"Fights", "Roads", "Prices"} <= set(topics) and {"Welcome", "Beasts", "Licence"}.isdisjoint(topics)
    [note] = chosen.said
    assert "note:" in note and '"Licence"' in note.splitlines()[2]
    words = shlex.split(note.splitlines()[1])
    assert words[-2:] == ["--pages", "4"]
    assert compose("book.md", kind="screen", take=tuple(words[1:-2:2])).texts == chosen.texts


@pytest.mark.parametrize(
    ("options", "pages"), [(["--as", "screen", "--orientation", "landscape"], 2), (["--as", "handout"], 1)]
)
def test_whole_boxes_fill_the_pages_asked_for(build, options, pages):
    build(manuscript(), "--take", "Fights", *["--take", "Roads"] * (pages > 1), "--pages", pages, *options)
    found = spots(r"[az]\d+[az]")
    starts, ends = ([found[f"{mark}{n}{mark}"][0] for n in range(9 * pages)] for mark in "az")
    assert all(start.page == end.page and start.y < end.y for start, end in zip(starts, ends, strict=True))
    assert len(texts(BOOK)) == pages and "41.7%" in " ".join(texts(BOOK))
    assert 10 < points_of(BOOK, "a0a")[0] <= (13 if pages > 1 else 17)
    height = 595 if pages > 1 else 842
    assert all(max(end.y for end in ends if end.page == page) > 0.8 * height for page in range(1, pages + 1))


def test_what_cannot_fit_is_told_with_its_largest_sections(build):
    said = build(manuscript(essays=4), "--as", "screen", "--take", "Lore", "--take", "Prices", "--pages", 1, status=1)
    assert re.search(r"needs \d panels even in 9 pt type, and not 1. The largest sections, in panels, are 'Lore'", said)


def test_more_panels_than_can_be_filled_are_refused(build):
    said = build("# Game\n\n## Fights\n\nStrike first.", "--as", "screen", "--pages", 9, status=1)
    assert "fills only 1 panel even in 13 pt type, and not 9. Ask for 1 with --pages 1." in said


def test_a_kits_book_and_cards_need_no_new_layout_when_its_screen_takes_other_sections(write):
    source = write("book.md", manuscript())
    one, other = (compose(source, kind="kit", take=take).documents for take in ((), ("Prices",)))
    assert [name for name in one if one[name].contents() != other[name].contents()] == ["book-screen"]


def test_a_kit_is_a_book_a_screen_that_refers_to_it_and_cards_of_its_entries(build, run):
    build(manuscript(), "--as", "kit", "--take", "Fights#Moods", "--take", "Prices")
    book, (screen,), cards = (texts(f"output/book{ending}.pdf") for ending in ("", "-screen", "-cards"))
    beast, prices = (max(n for n, page in enumerate(book, 1) if words in page) for words in ("BEAST 1", "Rope 12"))
    assert f"See Beast 1 (page {beast})." in screen.replace("\xa0", " ") and f"page {prices}" in screen
    assert [card.upper().count("BEAST ") for card in cards] == [1] * 4
    assert all(name in Path("output/index.html").read_text() for name in ("book.pdf", "book-screen.pdf", "book-cards"))
    for ending in ("-screen", "-cards"):
        assert run("verify", f"output/book{ending}.pdf", "--project", "book.md").status == 0


def test_a_kit_has_no_cards_without_entries(run, write):
    assert list(compose(write("book.md", rules("Fights", 3)), kind="kit").documents) == ["book", "book-screen"]


def test_a_players_side_is_one_picture_across_the_panels_or_sections_of_its_own(run, write):
    write("book.md", manuscript())
    write("wide.png", picture(1200, 400))
    keys = '[documents.s]\nkind = "screen"\ncontent = "book.md"\nauto-layout = true\n'
    keys += 'take = ["Fights", "Roads"]\npages = 2\n'
    write("game.toml", f'{HEAD}{keys}player-side = "wide.png"')
    assert run("build").status == 0
    with pypdfium2.PdfDocument("output/s-players.pdf") as pdf:
        edges = [next(page.get_objects([pypdfium2.raw.FPDF_PAGEOBJ_IMAGE])).get_bounds()[0] for page in pdf]
    assert edges[0] - edges[1] == pytest.approx(595.3, abs=1) and len(edges) == 2
    write("book.md", manuscript().replace("# Prices\n", "# Prices\n\n[The rope is rotten.]{.secret}\n"))
    write("game.toml", f'{HEAD}{keys}player-take = "Prices"')
    facing = compose(".").texts[-1]
    assert facing.startswith("Prices") and "rotten" not in facing


def test_a_line_that_leads_back_through_the_book_is_not_taken(run, write):
    write("book.md", "".join(f"# Part {n}\n\nw{n}w\n\n[back to top](#part-0)\n\n" for n in range(4)))
    write(
        "game.toml", f'{HEAD}[documents.s]\nkind = "screen"\ncontent = "book.md"\nauto-layout = true\ntake = "Part 2"'
    )
    [text] = compose(".").texts
    assert "w2w" in text and "back to" not in text


def test_patterns_and_one_of_a_set_of_playbooks_are_not_chosen(run, write):
    pattern = table(6, "| d6 | Formula |", "| {0} | The [Noun] of the [Place] by the sea |")
    playbooks = "".join(f"## {name} playbook\n\n{REACTION}" for name in ("Thief", "Monk", "Bard"))
    text = manuscript(40).replace("# Prices", f"# Words\n\n## Patterns\n\n{pattern}{playbooks}# Prices")
    taken = {title for _, title in titles(compose(write("book.md", text), kind="screen"))}
    assert "Moods" in taken and not [title for title in taken if "playbook" in title or title == "Patterns"]


@pytest.mark.parametrize(("before", "breaks"), [(4, 1), (30, 0)])
def test_a_typed_break_starts_a_panel_unless_it_was_typed_for_a_book(run, write, before, breaks):
    made = compose(write("book.md", f"# A\n\n{paragraphs(before)}\\page\n\n## B\n\n{paragraphs(3)}"), kind="screen")
    assert len(made.find("//*[@class='page-break']")) == breaks
