"""The layout that plain Markdown gets from its shape."""

import re
from collections import Counter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from awkward import picture
from composing import HEAD, compose

TEXT = "The ferry crosses at dusk and waits for no one at all. "
STAT_LINE = "4 PV, 1 Armure, 12 FOR, morsure (d6)"
STAT_BLOCK = "*Small beast*\n\n**Guard** 13\n\n**Pace** 10 m\n\n| A | B |\n|-|-|\n| 1 | 2 |\n\n**Sight** poor"


def beasts(count, stats=STAT_LINE, level="#"):
    return {f"{number:03}.md": f"{level} Beast {number}\n\n{stats}\n\n{TEXT}" for number in range(count)}


def table(rows, head="| Item | Cost |", row="| Rope {0} | {0} |"):
    return "\n".join([head, "|-" * (head.count("|") - 1) + "|", *(row.format(number) for number in range(1, rows + 1))])


def with_class(made, name, tag="*"):
    return made.find(f"//{tag}[contains(concat(' ', @class, ' '), ' {name} ')]")


def chapters(made):
    return [part for document in made.documents.values() for part in document.parts if part.role == "chapter"]


@pytest.mark.parametrize("is_one_file", [False, True])
@pytest.mark.parametrize(("stats", "mark"), [(STAT_LINE, "stat-line"), (STAT_BLOCK, "stat-block")])
def test_entries_run_on_with_their_stats_apart(book, stats, mark, is_one_file):
    files = beasts(8, stats, "###" if is_one_file else "#")
    made = book({"all.md": "# Beasts\n\n" + "\n\n".join(files.values())} if is_one_file else files)
    assert len(chapters(made)) == 1
    assert len(with_class(made, "entry")) == 8
    assert [TEXT.strip() in each.text_content() for each in with_class(made, mark)] == [False] * 8


def test_plain_sections_are_not_entries_unless_a_class_says_so(book):
    sections = "".join(f"## Rule {number}\n\nRoll 2d6, add 1, and compare it with 7.\n\n" for number in range(6))
    assert not with_class(book({"a.md": f"# Rules\n\n{sections}"}), "entry")
    assert len(with_class(book({"a.md": "# Rules\n\n## Rope {.entry}\n\nLong."}), "entry")) == 1
    files = {"a.md": "Text."} | {name: text.replace("\n", " {.no-entry}\n", 1) for name, text in beasts(6).items()}
    assert not with_class(book(files), "entry")


def test_a_project_keeps_a_page_to_each_heading_unless_it_asks(run, write):
    write("all.md", "\n\n".join(beasts(8).values()))
    for key, parts in (("", 8), ("run-on = true", 1), ("auto-layout = true", 1)):
        write("game.toml", f'{HEAD}[documents.book]\nkind = "zine"\ncontent = "all.md"\n{key}')
        assert len(chapters(compose("."))) == parts


def test_a_contents_drops_a_level_when_it_is_long(book):
    def listed(sections):
        parts = "".join(f"## Part {number}\n\n{TEXT * 9}\n\n" for number in range(sections))
        return len(book({f"{number:02}.md": f"# Chapter\n\n{parts}" for number in range(14)}).find("//nav//li"))

    assert (listed(2), listed(20)) == (42, 14)


def test_an_index_lists_entries_and_terms_in_order(book):
    terms = '# Rules\n\nTo [grapple]{.index}, or be [held]{.index title="Élan"}.\n\n## More\n\n[Grapple]{.index} again.'
    made = book({**beasts(3), "z.md": terms}, with_index=True)
    items = [(item.text, len(item)) for item in made.find("//ul[@class='book-index']/li")]
    assert items == [("Beast 0", 1), ("Beast 1", 1), ("Beast 2", 1), ("Élan", 1), ("grapple", 2)]


def test_pictures_take_captions_and_places(book):
    text = '# A\n\nText.\n\n![Owl](a.png){.right}\n\n*An owl*\n\n![Map](a.png "The fens")\n\nPay ![coin](a.png) now.'
    made = book({"a.md": text, "a.png": picture(600, 600)})
    figures = [
        (each.get("data-layout"), each.findtext("figcaption/em") or each[1].text) for each in made.find("//figure")
    ]
    assert figures == [("right", "An owl"), (None, "The fens")]
    assert len(made.find("//p/img[@class='inline']")) == 1


def test_a_notice_and_a_title_picture_go_on_the_covers(book):
    text = f"<address>By Ann</address>\n\n# Book\n\n![Owl](a.png)\n\n{TEXT}"
    front, chapter, back = book({"a.md": text, "a.png": picture(600, 800)}).parts
    assert [len(part.findall(".//img")) for part in (front, chapter)] == [1, 0]
    assert back.text_content().split() == ["Book", "By", "Ann"]


def test_the_language_is_told_from_the_text(book):
    text = """Die Fähre legt in der Dämmerung ab und wartet auf niemanden. Wer zu spät kommt, muss im Schilf schlafen.
Jede Spielerin würfelt zwei sechsseitige Würfel und zählt ihren Mut hinzu. Bei einer Sieben gelingt die Überfahrt,
aber etwas geht dabei verloren. Der Fährmann kennt alle Geschichten des Flusses und erzählt sie gern, wenn man ihm
einen heißen Tee bringt. Nachts steigen Lichter aus dem Wasser, denen man besser nicht folgen sollte. Am anderen Ufer
steht ein Gasthaus, dessen Wirtin seit hundert Jahren keinen Gast mehr abgewiesen hat."""
    assert 'lang="de-DE"' in book({"a.md": text}).documents["book"].opening
    assert 'lang="en"' in book({"a.md": "Hallo."}).documents["book"].opening


@pytest.mark.parametrize("text", ["---\nlang: ar\n---\nText", "# שלום\n\nזהו ספר של משחק"])
def test_a_language_written_right_to_left_is_warned_of(book, text):
    (said,) = book({"a.md": text}, "book/a.md").said
    assert "warning: This language is written right to left" in said


BLOCKS = [
    *(f"{'#' * level} Head W" for level in (1, 1, 2, 2, 3)),
    "Text W.",
    "**Bold W**",
    "*Slanted W*",
    "1 HP, 2 STR, 3 W",
    "**Guard** W\n\n**Pace** W",
    "> Quoted W",
    "![Picture](a.png)\nCaption W",
    "![Picture](a.png){.right}",
    "<address>Notice W</address>",
    "::: two-columns\nInside W\n\n" + table(1, "| W" * 12 + " |", "| Spellcasting" * 12 + " |") + "\n\nAfter W\n:::",
    "\n".join(["- W"] * 9),
    "\n".join(["1. W"] * 13),
    table(3, row="| W | W |"),
    table(21, "| | |", "| {0} | W |"),
    table(20, "| d20 | Name |", "| {0} | W |"),
]


@settings(derandomize=True, max_examples=40, deadline=None)
@given(st.lists(st.sampled_from(BLOCKS), min_size=1, max_size=16), st.sampled_from([None, 2]), st.booleans())
def test_no_layout_loses_or_repeats_a_word(tmp_path_factory, blocks, columns, is_handout):
    folder = tmp_path_factory.mktemp("book")
    pieces = "\n\n<!-- -->\n\n".join(blocks).split("W")
    text = "".join(f"{piece}w{number}w" for number, piece in enumerate(pieces[:-1])) + pieces[-1]
    (folder / "a.png").write_bytes(picture(300, 300))
    (folder / "a.md").write_text(f"---\ntitle: Book\n---\n{text}")
    made = compose(folder / "a.md", columns=columns, kind="handout" if is_handout else "zine")
    printed = Counter(word for text in made.find("//text()[not(ancestor::nav)]") for word in re.findall(r"w\d+w", text))
    assert printed == Counter(re.findall(r"w\d+w", text))


def test_a_price_list_typed_two_across_shares_the_width(book):
    pairs = table(5, "| Item | Cost | Item | Cost |", "| Rope {0} | {0} | A far longer name for a ladder | {0} |")
    made = book({"a.md": f"# Gear\n\n{pairs}\n\nAnd:\n\n{table(3)}"})
    (paired,) = with_class(made, "paired")
    assert "ladder" in paired.text_content()


def test_only_a_link_that_recurs_on_a_line_of_its_own_is_set_small(book):
    sections = "".join(f"## Rule {number}\n\n{TEXT}\n\n[Oben](#rules)\n\n" for number in range(3))
    made = book({"a.md": f"# Rules\n\n[Begin here](#rule-1)\n\n{sections}"})
    assert [each.text_content()[:4] for each in with_class(made, "way-back")] == ["Oben"] * 3


def test_a_leaflet_has_no_contents(book):
    def has_contents(text):
        made = book({"a.md": "# Rules\n\n" + "".join(f"## Rule {number}\n\n{text}\n\n" for number in range(7))})
        return bool(with_class(made, "contents-list"))

    assert not has_contents(TEXT) and has_contents(TEXT * 30)


@pytest.mark.parametrize(("blanks", "rows"), [(1, 3), (2, 5)])
def test_one_blank_last_row_is_dropped_but_room_to_write_stays(book, blanks, rows):
    made = book({"a.md": f"# Gear\n\n{table(3)}" + "\n| | |" * blanks})
    assert len(made.find("//tbody/tr")) == rows
