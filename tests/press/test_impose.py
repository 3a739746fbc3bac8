import io
import math
from functools import cache
from itertools import product

import pikepdf
import pytest
from PIL import Image, ImageChops

from paper_simulator import MM, cut_cards, drift, fold_booklet, fold_pocket, picture, read
from rulepress.paper import CARD_NAMES, PAPERS, Size, card_size, plan_booklet, plan_cards, plan_pocket
from rulepress.press.impose import ask_viewer, impose, with_bleed

A4 = PAPERS["a4"]
POKER = Size(63, 88)
FLIPS = ("long", "short", "fold")
DUPLEX = {"/Simplex": "simplex", "/DuplexFlipLongEdge": "long", "/DuplexFlipShortEdge": "short"}
WHITE = (255, 255, 255)
on_both_papers = pytest.mark.parametrize("paper", PAPERS.values(), ids=PAPERS)


def colour(page):
    return (250, 10 * (page % 20), 0)


@cache
def marked(size, pages=80):
    """Pages that bleed their own colour, with their number near one corner."""
    pdf = pikepdf.new()
    font = pikepdf.Dictionary(Type=pikepdf.Name.Font, Subtype=pikepdf.Name.Type1, BaseFont=pikepdf.Name.Courier)
    resources = pdf.make_indirect(pikepdf.Dictionary(Font=pikepdf.Dictionary(F=pdf.make_indirect(font))))
    width, height = (length / MM for length in size)
    for index in range(pages):
        page = pdf.add_blank_page(page_size=(width, height))
        page.Resources = resources
        ink = " ".join(f"{part / 255:.4f}" for part in colour(index))
        drawing = f"{ink} rg -9 -9 {width + 18} {height + 18} re f 0 g BT /F 9 Tf 24 30 Td ({index}) Tj ET"
        page.Contents = pdf.make_stream(drawing.encode())
    return pikepdf.open(io.BytesIO(saved(pdf)))


def saved(pdf):
    file = io.BytesIO()
    pdf.save(file, deterministic_id=True)
    return file.getvalue()


@cache
def originals(size):
    return read(saved(marked(size)))


def printed(size, plan):
    """The print PDF, and the duplex setting that it asks of the printer."""
    pdf = impose(marked(size), plan)
    return saved(pdf), DUPLEX[str(pdf.Root.ViewerPreferences.Duplex)]


def deck(count, backless=()):
    return [(2 * card, None if card in backless else 2 * card + 1) for card in range(count)]


def assert_pages(faces, size, order):
    assert [face.text for face in faces] == ["" if page is None else str(page) for page in order]
    for face, page in zip(faces, order, strict=True):
        assert math.dist(face[:2], size) < 0.01
        assert drift(face, originals(size)[page]) < 0.01 if page is not None else not face.glyphs


def assert_deck(cards, size, paper, flip):
    pieces = cut_cards(*printed(size, plan_cards(cards, size, paper, flip)))
    assert_pages([face for piece in pieces for face in piece], size, [page for card in cards for page in card])


def pixel(image, x, y):
    return image.getpixel((int(x * 5), int(y * 5)))


@on_both_papers
@pytest.mark.parametrize("flip", FLIPS)
@pytest.mark.parametrize("name", CARD_NAMES)
def test_each_back_is_upright_behind_its_own_front(paper, flip, name):
    size = card_size(name, paper)
    on_a_sheet = len(plan_cards(deck(40), size, paper, flip).sides[0].placements)
    # Every way that a last sheet can be filled, and then many sheets.
    for count in (*range(1, on_a_sheet + 2), 40):
        assert_deck(deck(count), size, paper, flip)


@on_both_papers
@pytest.mark.parametrize("flip", FLIPS)
@pytest.mark.parametrize("backless", [{0, 4, 5}, {8, 9}, range(9), range(10)], ids=str)
def test_ten_cards_some_without_backs(paper, flip, backless):
    assert_deck(deck(10, backless), card_size("poker", paper), paper, flip)


@pytest.mark.parametrize("flip", FLIPS)
@pytest.mark.parametrize(
    "size", [Size(139.5, 192), Size(46.5, 69.75), Size(20, 20), Size(88, 63), Size(180, 60)], ids=str
)
def test_custom_sizes_even_those_that_only_just_fit(flip, size):
    assert_deck(deck(17), size, A4, flip)


def test_the_simulator_notices_the_wrong_flip():
    pdf, _ = printed(POKER, plan_cards(deck(9), POKER, A4, "long"))
    assert all(drift(card.back, originals(POKER)[1]) == math.inf for card in cut_cards(pdf, "short"))


@on_both_papers
@pytest.mark.parametrize("flip", FLIPS)
@pytest.mark.parametrize("name", ["poker", "88x63"])
def test_an_offset_moves_only_the_backs_right_and_down(paper, flip, name):
    size = card_size(name, paper)
    pieces = cut_cards(*printed(size, plan_cards(deck(10), size, paper, flip, (1.5, -0.75))))
    assert_pages([piece.front for piece in pieces], size, range(0, 20, 2))
    for piece, page in zip(pieces, originals(size)[1:20:2], strict=True):
        moved, original = (min(face.glyphs, key=lambda glyph: glyph.x) for face in (piece.back, page))
        assert (moved.x - original.x, moved.y - original.y) == pytest.approx((1.5, -0.75), abs=0.01)


@on_both_papers
@pytest.mark.parametrize("flip", FLIPS)
@pytest.mark.parametrize("name", [*CARD_NAMES, "46.5x69.75"])
def test_cards_bleed_and_marks_stay_inside_the_printers_margin(paper, flip, name):
    size = card_size(name, paper)
    pdf, _ = printed(size, plan_cards(deck(16), size, paper, flip))
    for side in (0, 1):
        image = picture(pdf, side)
        left, top, right, bottom = ImageChops.difference(image, Image.new("RGB", image.size, WHITE)).getbbox()
        assert min(left, top, image.width - right, image.height - bottom) >= 7 * 5 - 1


@pytest.mark.parametrize("count", [1, 5, 9])
def test_every_cut_is_still_marked_once_the_margins_are_off(count):
    pdf, _ = printed(POKER, plan_cards(deck(count), POKER, A4))
    lines = read(pdf)[0].lines
    for place in range(count):
        left, top = 10.5 + 63 * (place % 3), 16.5 + 88 * (place // 3)
        for (x, in_x), (y, in_y) in product([(left, 1), (left + 63, -1)], [(top, 1), (top + 88, -1)]):
            for point_x, point_y in ((x + in_x, y), (x, y + in_y)):
                assert any(
                    line.left - 0.01 < point_x < line.right + 0.01 and line.top - 0.01 < point_y < line.bottom + 0.01
                    for line in lines
                )


def test_bleed_covers_free_edges_but_no_neighbour_or_crop_mark():
    pdf, _ = printed(POKER, plan_cards(deck(5, backless={1}), POKER, A4))
    fronts, backs = picture(pdf, 0), picture(pdf, 1)
    for place in range(5):
        left, top = 10.5 + 63 * (place % 3), 16.5 + 88 * (place // 3)
        for x, y in (
            (left + 0.5, top + 44),
            (left + 62.5, top + 44),
            (left + 30, top + 0.5),
            (left + 30, top + 87.5),
        ):
            assert pixel(fronts, x, y) == colour(2 * place)
            assert pixel(backs, 210 - x, y) == (WHITE if place == 1 else colour(2 * place + 1))
    assert pixel(fronts, 40, 14) == pixel(fronts, 9.5, 60) == colour(0)
    assert pixel(fronts, 138, 150) == pixel(fronts, 100, 195) == colour(8)
    assert pixel(fronts, 8, 60) == WHITE
    assert pixel(backs, 202, 60) == colour(1)


def test_nothing_crosses_the_fold_of_fold_over_cards():
    size = Size(139.5, 192)
    pdf, _ = printed(size, plan_cards(deck(1), size, A4, "fold", (-2, 0)))
    image = picture(pdf, 0)
    assert (pixel(image, 148, 100), pixel(image, 149, 100)) == (colour(0), colour(1))


def reading_order(pages, length):
    inside = list(range(max(pages - 1, 1)))
    back_cover = [pages - 1] if pages > 1 else []
    return inside + [None] * (length - pages) + back_cover


@on_both_papers
def test_a_folded_booklet_reads_in_order_with_the_back_cover_last(paper):
    for pages in range(1, 41):
        faces = fold_booklet(*printed(paper.half, plan_booklet(pages, paper)))
        assert_pages(faces, paper.half, reading_order(pages, 4 * math.ceil(pages / 4)))


@on_both_papers
def test_creep_moves_inner_pages_towards_the_spine_and_never_over_it(paper):
    pdf, duplex = printed(paper.half, plan_booklet(16, paper, creep=0.4))
    for index, (face, page) in enumerate(zip(fold_booklet(pdf, duplex), originals(paper.half), strict=False)):
        sheets_outside = min(index, 15 - index) // 2
        spine = 1 if index % 2 else -1
        assert face.glyphs[0].x - page.glyphs[0].x == pytest.approx(spine * 0.4 * sheets_outside, abs=0.01)
    centre, fold = picture(pdf, 7), paper.half.width
    assert pixel(centre, 0.3, 50) == pixel(centre, fold - 0.4, 50) == colour(7)
    assert pixel(centre, fold + 0.4, 50) == colour(8)


@on_both_papers
@pytest.mark.parametrize("pages", range(1, 9))
def test_a_folded_pocket_zine_reads_in_order(paper, pages):
    pdf, duplex = printed(paper.eighth, plan_pocket(pages, paper))
    assert duplex == "simplex"
    assert_pages(fold_pocket(pdf), paper.eighth, reading_order(pages, 8))


@on_both_papers
def test_pocket_marks_show_every_fold_inside_the_printers_margin(paper):
    (face,) = read(printed(paper.eighth, plan_pocket(8, paper))[0])
    for line in face.lines:
        assert min(line.left, line.top, face.width - line.right, face.height - line.bottom) > 6.99
    folds = [line for line in face.lines if line.dashed]
    assert {round(line.left / face.width, 4) for line in folds if line.vertical} == {0.25, 0.5, 0.75}
    assert {round(line.top / face.height, 4) for line in folds if not line.vertical} == {0.5}


def test_pages_and_fonts_are_copied_once():
    pdf = pikepdf.open(io.BytesIO(printed(POKER, plan_cards([(0, 2), (1, 2)] * 20, POKER, A4))[0]))
    kinds = [item.get("/Subtype") for item in pdf.objects if isinstance(item, pikepdf.Dictionary | pikepdf.Stream)]
    assert (kinds.count("/Form"), kinds.count("/Type1")) == (3, 1)
    assert pdf.check_pdf_syntax() == []


def test_the_same_input_gives_the_same_bytes_and_is_left_unchanged():
    before, plan = saved(marked(POKER)), plan_cards(deck(12), POKER, A4)
    assert printed(POKER, plan) == printed(POKER, plan)
    assert saved(with_bleed(marked(POKER), 3)) == saved(with_bleed(marked(POKER), 3))
    assert saved(marked(POKER)) == before


def test_pages_with_their_own_resources_and_several_streams():
    source = pikepdf.open(io.BytesIO(saved(marked(POKER, 1))))
    page = source.pages[0]
    page.Resources = pikepdf.Dictionary(Font=page.Resources.Font, ProcSet=[pikepdf.Name.Text])
    page.contents_add(b"BT /F 9 Tf 24 10 Td (more) Tj ET")
    (card,) = cut_cards(saved(impose(source, plan_cards([(0, None)], POKER, A4))), "simplex")
    assert card.front.text == "0more"


def test_a_tagged_document_keeps_its_title_and_language_but_no_tags_or_links():
    from weasyprint import HTML

    html = """<html lang=fr><title>Le titre</title><style>@page { size: 148.5mm 210mm }</style>
        <h1><a href=#end>Un</a></h1><p id=end style="break-before: page; opacity: .5">Deux <input name=nom>"""
    reading = HTML(string=html).write_pdf(pdf_variant="pdf/ua-1", pdf_forms=True)
    source = pikepdf.open(io.BytesIO(reading))
    pdf = impose(source, plan_booklet(2, A4))
    assert (pdf.docinfo.Title, pdf.Root.Lang) == ("Le titre", "fr")
    assert set(pdf.Root.keys()) == {"/Type", "/Pages", "/Lang", "/Version", "/ViewerPreferences"}
    assert all("/Annots" not in page for page in pdf.pages)
    front, _, _, back = fold_booklet(saved(pdf))
    assert all(drift(face, page) < 0.01 for face, page in zip((front, back), read(reading), strict=True))


def test_asking_the_viewer_keeps_other_preferences():
    pdf = pikepdf.new()
    pdf.Root.ViewerPreferences = pikepdf.Dictionary(DisplayDocTitle=True)
    ask_viewer(pdf, "short")
    assert dict(pdf.Root.ViewerPreferences.items()) == {
        "/DisplayDocTitle": True,
        "/PrintScaling": "/None",
        "/Duplex": "/DuplexFlipShortEdge",
        "/PickTrayByPDFSize": True,
    }


@on_both_papers
def test_print_shop_pages_have_real_bleed_and_the_right_boxes(paper):
    bleed, (width, height) = paper.bleed, paper.half
    file = saved(with_bleed(marked(paper.half), bleed, [0, None, 5]))
    pdf = pikepdf.open(io.BytesIO(file))
    for page in pdf.pages:
        media, crop, bled, trim = (
            [float(edge) * MM for edge in page[f"/{name}Box"]] for name in ("Media", "Crop", "Bleed", "Trim")
        )
        assert media == crop == bled == pytest.approx([0, 0, width + 2 * bleed, height + 2 * bleed], abs=0.001)
        assert trim == pytest.approx([bleed, bleed, bleed + width, bleed + height], abs=0.001)
    trimmed = [face.cut(bleed, bleed, bleed + width, bleed + height) for face in read(file)]
    assert_pages(trimmed, paper.half, [0, None, 5])
    image = picture(file, 2)
    assert pixel(image, 0.3, 0.3) == pixel(image, width + 2 * bleed - 0.3, height + 2 * bleed - 0.3) == colour(5)


def test_print_shop_pages_default_to_every_page_in_order():
    assert [face.text for face in read(saved(with_bleed(marked(POKER, 3), 3)))] == ["0", "1", "2"]
