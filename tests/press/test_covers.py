"""The covers that a plain book is given, and the words on them."""

import pytest
from PIL import ImageStat

from awkward import picture
from composing import HEAD, compose
from paper_simulator import picture as drawn
from paper_simulator import read
from pdfs import points_of, texts

LONG = "The Extraordinarily Unaccountable Disappearance of the Ferrywoman of Llanfairpwllgwyngyll"
NAMED = ("--subtitle", "A <b>game</b> of {{ crossings }}, " * 3, "--author", "Ines & Otto")
PDF = "output/book.pdf"


def darkness(image):
    return 1 - ImageStat.Stat(image.convert("L")).mean[0] / 255


@pytest.mark.parametrize("theme", ["default", "classic", "ink-saver", "typewriter"])
@pytest.mark.slow
def test_a_long_title_fits_a_small_cover_and_art_fills_the_rest(run, write, theme):
    ran = run("build", write("book.md", "Text."), "--title", LONG, *NAMED, "--theme", theme, "--size", "a6")
    assert ran.status == 0 and "warning" not in ran.err
    for face in read(PDF)[::2]:
        assert all(word in face.text.upper() for word in ("<B>GAME</B>", "{{", "&"))
        assert all(12.7 < glyph.x < face.width - 12.7 for glyph in face.glyphs)
    assert "LLANFAIRPWLLGWYNGYLL" in texts(PDF)[0].upper()
    front = drawn(PDF, 0)
    assert darkness(front.crop((0, front.height * 3 // 4, front.width, front.height))) > 0.04
    assert theme != "ink-saver" or darkness(front) < 0.12


def test_the_title_over_a_picture_stands_on_a_band_of_its_own(run, write):
    write("art.png", picture(740, 1050))
    book = write("book.md", "---\ntitle: Old\nauthor: Ann\n---\nText.")
    assert run("build", book, "--cover", "art.png", "--cover-title", "--title", "New").status == 0
    assert texts(PDF)[0].split() == ["NEW", "ANN"]
    front = drawn(PDF, 0)
    teal = front.getpixel((5, 5))
    assert teal == (0, 128, 128)
    assert all(front.getpixel((int(each.x * 5) - 3, int(each.y * 5) + 3)) != teal for each in read(PDF)[0].glyphs)
    assert "no cover picture" in compose(book, cover_title=True).said[0]


@pytest.mark.parametrize(
    ("title", "lines"),
    [
        ("The Tomb of the Queen", ["(The)", "Tomb", "(of the)", "Queen"]),
        ("Ironwood: Second Edition", ["Ironwood:", "(Second Edition)"]),
        ("Rulebook: Ironwood", ["(Rulebook:)", "Ironwood"]),
        ("Swords & Sorcery", ["Swords", "(&)", "Sorcery"]),
        ("Under-Mountain", ["Under-", "Mountain"]),
        ("Ash v.1.0", ["Ash", "v.1.0"]),
    ],
)
def test_a_title_is_broken_by_its_sense(write, title, lines):
    front = compose(write("book.md", "Text."), title=title).parts[0]
    found = front.find_class("title-line")
    assert [("({})" if "lesser" in each.classes else "{}").format(each.text_content()) for each in found] == lines
    assert front.find(".//h1").text_content() == title


def test_a_cover_template_of_the_project_keeps_its_design(write):
    write("templates/pages/cover.html", "<h1>{{ document.title }}</h1><ul><li>Mine</li></ul>")
    write("page.md", "Text.")
    game = write("game.toml", f'{HEAD}[documents.book]\nkind = "zine"\ncontent = "page.md"\nauto-layout = true')
    assert [block.tag for block in compose(game).parts[0]] == ["h1", "ul"]


@pytest.mark.parametrize("flags", [("--title", " "), ("--author", "A\x07")])
def test_words_that_cannot_print_are_refused(run, write, flags):
    assert run("build", write("book.md", "Text."), *flags).status == 2


@pytest.mark.parametrize(("text", "page"), [("\n\nMud.", 0), ("", 1)])
def test_a_drawing_under_the_title_fills_the_cover_unless_it_is_the_whole_book(run, write, text, page):
    write("map.svg", '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 200 100"><text y="50">Ford</text></svg>')
    assert run("build", write("book.md", f"# Fen\n\n![A map](map.svg){text}")).status == 0
    assert "Ford" in texts(PDF)[page]
    assert points_of(PDF, "Ford")[0] > 15
