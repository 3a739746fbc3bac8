"""Real builds, printed, folded and cut."""

import re
from pathlib import Path

import pikepdf
import pypdfium2
import pytest

from awkward import WORDS, picture, table
from paper_simulator import MM, cut_cards, drift, fold_booklet, fold_pocket, read
from pdfs import texts
from projects import HEAD, document

TEN_CARDS = "Name,Text,Back\n" + "".join(f"Card {n},Front {n},{f'Back {n}' if n % 3 else ''}\n" for n in range(10))
DUPLEX = {"long": "/DuplexFlipLongEdge", "short": "/DuplexFlipShortEdge", "simplex": "/Simplex"}


def preferences(path):
    with pikepdf.open(path) as pdf:
        return str(pdf.Root.ViewerPreferences.PrintScaling), str(pdf.Root.ViewerPreferences.Duplex)


@pytest.fixture
def build(run, write):
    def build(name, text, *options):
        write(name, text)
        ran = run("build", name, *options)
        assert ran.status == 0, ran.err
        return ran

    return build


@pytest.mark.slow_but_first
@pytest.mark.parametrize(("paper", "flip"), [("a4", "long"), ("a4", "short"), ("letter", "long"), ("letter", "fold")])
def test_ten_cards_some_without_backs(build, paper, flip):
    build("deck.csv", TEN_CARDS, "--paper", paper, "--flip", flip)
    duplex = "simplex" if flip == "fold" else flip
    pages, cards = read("output/deck.pdf"), cut_cards("output/deck-print.pdf", duplex)
    assert len(cards) == 10
    for number in range(10):
        (card,) = (card for card in cards if f"Front{number}" in card.front.text)
        assert min(drift(card.front, page) for page in pages) < 0.2
        if number % 3:
            assert drift(card.back, next(page for page in pages if page.text == f"Back{number}")) < 0.2
        else:
            assert not card.back.glyphs
    assert preferences("output/deck-print.pdf") == ("/None", DUPLEX[duplex])


def test_a_back_offset_moves_only_the_backs_and_has_a_sheet_to_measure_it(build):
    build("deck.csv", TEN_CARDS, "--out", "plain")
    ran = build("deck.csv", TEN_CARDS, "--back-offset", "−1.5,0.75", "--calibration")
    (front, back, *_), (moved_front, moved_back, *_) = read("plain/deck-print.pdf"), read("output/deck-print.pdf")
    assert front == moved_front
    for before, after in zip(back.glyphs, moved_back.glyphs, strict=True):
        assert (after.x - before.x, after.y - before.y) == pytest.approx((-1.5, 0.75), abs=0.01)
    assert len(read("output/deck-calibration.pdf")) == 2
    assert preferences("output/deck-calibration.pdf") == preferences("output/deck-print.pdf")
    assert "deck-calibration.pdf:" in ran.err


@pytest.mark.parametrize(
    ("size", "millimetres"),
    [("bridge", (57, 89)), ("tarot", (70, 120)), ("mini", (44, 68)), ("index", (76.2, 127)), ("90x50mm", (90, 50))],
)
def test_cards_are_cut_to_the_size_asked_for(build, size, millimetres):
    build("deck.csv", "Name,Text,Back\nRope,Ten metres,Gear\n", "--card-size", size)
    (card,) = cut_cards("output/deck-print.pdf", "long")
    assert (card.front.width, card.front.height) == pytest.approx(millimetres, abs=0.1)
    assert card.back.text == "Gear"


@pytest.mark.parametrize("options", [("--card-size", "300x300mm"), ("--card-size", "pokr"), ("--back-offset", "90,0")])
def test_what_cannot_fit_the_sheet_is_refused(run, write, options):
    ran = run("build", write("deck.csv", TEN_CARDS), *options)
    assert (ran.status, ran.err.count("error:")) == (1, 1)


@pytest.mark.parametrize("paper", ["a4", "letter"])
def test_thirteen_pages_are_padded_to_sixteen_with_the_back_cover_last(run, write, paper):
    write(
        "game.toml",
        HEAD + document("zine", "zine", content="zine.md", **{"back-cover": "back.md"}) + "contents-page = false\n",
    )
    write("zine.md", "".join(f"# Part {number}\n\nText\n\n" for number in range(11)))
    write("back.md", "Farewell")
    assert run("build", "--paper", paper, "--bleed").status == 0
    pages, booklet = read("output/zine.pdf"), fold_booklet("output/zine-print.pdf")
    assert (len(pages), len(booklet)) == (13, 16)
    assert all(drift(*pair) < 0.2 for pair in zip([*booklet[:12], booklet[15]], pages, strict=True))
    assert "Farewell" in booklet[15].text
    assert not any(page.glyphs for page in booklet[12:15])
    assert [page.text for page in read("output/zine-bleed.pdf")][12:] == ["", "", "", pages[-1].text]
    assert preferences("output/zine-print.pdf") == ("/None", DUPLEX["short"])


def test_creep_moves_inner_pages_towards_the_fold(build):
    build("notes.md", "".join(f"# Part {number} {{.new-page}}\n\nText\n\n" for number in range(5)), "--creep", "0.4")
    pages, booklet = read("output/notes.pdf"), fold_booklet("output/notes-print.pdf")
    shifts = [min(each.x for each in booklet[n].glyphs) - min(each.x for each in pages[n].glyphs) for n in range(4)]
    assert shifts[:2] == pytest.approx([0, 0], abs=0.01)
    assert -shifts[2] == pytest.approx(shifts[3], abs=0.01)
    assert shifts[3] > 0.1


def test_a_pocket_zine_folds_into_order(run, write):
    write("game.toml", HEAD + document("pocket", "pocket"))
    write("pocket.md", "".join(f"# Leaf {number}\n\nText\n\n" for number in range(8)))
    assert run("build").status == 0
    pairs = zip(fold_pocket("output/pocket-print.pdf"), read("output/pocket.pdf"), strict=True)
    assert max(drift(*pair) for pair in pairs) < 0.2


@pytest.mark.parametrize("lines_before", [23, 25])
@pytest.mark.slow
def test_a_d100_table_repeats_its_header_and_keeps_its_title(build, lines_before):
    rows = table(
        ["d100", "Omen"],
        *([str(number), f"Sign{number} is seen over the hills at dusk, and no one sleeps"] for number in range(1, 101)),
    )
    build("notes.md", "# Notes\n\n" + "Line\n\n" * lines_before + f"## PORTENTS\n\n{rows}")
    pages = [page for page in texts("output/notes.pdf") if "Sign" in page]
    assert len(pages) > 1
    assert all("d100 omen" in page.lower() for page in pages)
    assert "PORTENTS" in pages[0]
    assert re.findall(r"Sign(\d+)", " ".join(pages)) == [str(number) for number in range(1, 101)]


@pytest.mark.slow
def test_contents_longer_than_a_page_give_the_right_pages(build):
    build("notes.md", "".join(f"# TOPIC{number}X\n\n{WORDS}\n\n" for number in range(240)))
    pages = texts("output/notes.pdf")
    # Each page's own number is read last.
    listing = [page.removesuffix(str(n)) for n, page in enumerate(pages, 1) if "TOPIC" in page and "lamp" not in page]
    entries = re.findall(r"(TOPIC\d+X) ?(\d+)", " ".join(listing))
    assert (len(listing) > 1, len(entries)) == (True, 240)
    for title, number in entries:
        assert f"{title} The lamp" in pages[int(number) - 1]


@pytest.mark.parametrize(("paper", "bleed"), [("a4", 3), ("letter", 3.175)])
def test_a_print_shop_file_has_real_bleed_and_its_fonts(run, write, paper, bleed):
    write("game.toml", HEAD + '[style]\ncss = "own.css"\n' + document("deck", "cards"))
    write("own.css", "@page { background: #00ff00 }")
    write("deck.csv", "Name,Text\nRope,Ten metres\n")
    assert run("build", "--bleed", "--paper", paper).status == 0
    (trimmed,) = read("output/deck.pdf")
    with pikepdf.open("output/deck-bleed.pdf") as pdf:
        boxes = {key: [float(each) * MM for each in pdf.pages[0].obj[key]] for key in ("/TrimBox", "/BleedBox")}
        right, top = trimmed.width + bleed, trimmed.height + bleed
        assert boxes["/TrimBox"] == pytest.approx([bleed, bleed, right, top], abs=0.01)
        assert boxes["/BleedBox"] == pytest.approx([0, 0, right + bleed, top + bleed], abs=0.01)
        fonts = [each for each in pdf.objects if isinstance(each, pikepdf.Dictionary) and "/FontName" in each]
        assert fonts
        assert all("/FontFile2" in font for font in fonts)
        assert "/OutputIntents" not in pdf.Root
    with pypdfium2.PdfDocument("output/deck-bleed.pdf") as pdf:
        page = pdf[0].render(scale=2).to_pil().convert("RGB")
    assert {page.getpixel((x, y)) for x in (1, -2) for y in (1, -2)} == {(0, 255, 0)}


def test_preflight_warns_only_for_a_print_shop(build, write):
    write("coarse.png", picture(100, 100))
    write("fine.png", picture(1000, 1000))
    pictures = "".join(f'<img src="{name}.png" alt="A" style="width:50.8mm">' for name in ("coarse", "fine"))
    text = f'# Notes\n\n{pictures}\n\n<p style="position:absolute;left:-12mm">Edge</p>'
    assert "warning" not in build("notes.md", text, "--as", "handout").err
    assert not Path("output/notes-bleed.pdf").exists()
    said = build("notes.md", text, "--as", "handout", "--bleed").err
    assert "'coarse.png' prints at 50 dpi" in said
    assert re.search("'Edge'.* unsafe margin", said)
    assert said.count("warning:") == 2
