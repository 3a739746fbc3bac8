"""Print the sheet on a printer that shifts its backs, read it as a person would, and print the cards."""

import io
import math
import tomllib

import pikepdf
import pypdfium2
import pytest
from weasyprint import CSS, HTML
from weasyprint.text.fonts import FontConfiguration

from paper_simulator import MM, cut_cards, drift, print_out, read
from rulepress.disk.resources import TEMPLATES
from rulepress.paper import PAPERS, card_size, plan_cards
from rulepress.paper.calibration import calibration_sheet
from rulepress.press.impose import impose
from rulepress.reporting.problems import RulepressError

WORDS = tomllib.loads((TEMPLATES / "printing.toml").read_text(encoding="utf-8"))
# Poker cards lie on a portrait sheet of A4, and a landscape sheet of Letter.
every_way = pytest.mark.parametrize(
    ("paper", "flip"),
    [pytest.param(PAPERS[name], flip, id=f"{name}-{flip}") for name in PAPERS for flip in ("long", "short")],
)
SET_ALREADY = (2, -1)


@pytest.fixture(scope="module")
def fonts():
    configuration = FontConfiguration()
    file = (TEMPLATES / "fonts/source-sans-3" / "SourceSans3-Regular.ttf").as_uri()
    face = CSS(
        string=f"@font-face {{ font-family: rulepress-fallback; src: url({file}) }}",
        font_config=configuration,
    )
    return {"stylesheets": [face], "font_config": configuration}


@pytest.fixture
def sheet(paper, flip, fonts):
    html = calibration_sheet(card_size("poker", paper), paper, flip, SET_ALREADY, WORDS)
    return HTML(string=html).write_pdf(**fonts)


def misprinted(pdf, shift):
    """As from a printer that puts every second side out of place."""
    document, file = pikepdf.open(io.BytesIO(pdf)), io.BytesIO()
    for page in document.pages[1::2]:
        page.contents_add(f"1 0 0 1 {shift[0] / MM} {shift[1] / MM} cm\n".encode(), prepend=True)
    document.save(file)
    return file.getvalue()


def against_the_light(pdf, flip):
    """The back's glyphs, and the shapes of both sides as (x, y, width, height), seen from the back."""
    (leaf,) = print_out(pdf, flip)
    turned = leaf.back != read(pdf)[1]
    width, height = leaf.back[:2]
    sides = []
    with pypdfium2.PdfDocument(pdf) as document:
        for page in document:
            paths = page.get_objects([pypdfium2.raw.FPDF_PAGEOBJ_PATH])
            bounds = [[edge * MM for edge in path.get_bounds()] for path in paths]
            sides.append([((a + c) / 2, height - (b + d) / 2, c - a, d - b) for a, b, c, d in bounds])
    front = [(width - x, y, *size) for x, y, *size in sides[0]]
    back = [(width - x, height - y, *size) for x, y, *size in sides[1]] if turned else sides[1]
    return leaf.back, front, back


def read_off(pdf, flip):
    face, front, back = against_the_light(pdf, flip)
    line_x = next(x for x, _, _, height in front if height > 100)
    line_y = next(y for _, y, width, _ in front if width > 100)
    x, y, *_ = min((dash for dash in back if dash[2] < 1 < 3 < dash[3]), key=lambda dash: abs(dash[0] - line_x))
    beside = face.cut(x - 9, y - 2, x, y + 2).text
    x, y, *_ = min((dash for dash in back if dash[3] < 1 < 3 < dash[2]), key=lambda dash: abs(dash[1] - line_y))
    stalk_y = min((stalk for stalk in back if stalk[2] < stalk[3] < 2), key=lambda s: math.dist(s[:2], (x, y)))[1]
    top = y if stalk_y > y else y - 5
    on_stalk = face.cut(x - 4, top, x + 3.5, top + 5).text
    return tuple(float(number.replace("−", "-")) for number in (beside, on_stalk))


@pytest.mark.slow_but_first
@every_way
def test_the_numbers_read_off_cancel_the_printers_shift(paper, flip, sheet, fonts):
    size = card_size("poker", paper)
    style = f"@page {{ size: {size.width}mm {size.height}mm }} p {{ break-before: page }}"
    html = f"<style>{style}</style>Front<p>Back"
    reading = HTML(string=html).write_pdf(**fonts)
    source, back = pikepdf.open(io.BytesIO(reading)), read(reading)[1]

    def worst_drift(shift, offset):
        file = io.BytesIO()
        impose(source, plan_cards([(0, 1)] * 10, size, paper, flip, offset)).save(file)
        return max(drift(card.back, back) for card in cut_cards(misprinted(file.getvalue(), shift), flip))

    for shift in [(1.6, 0.7), (-2.3, 3.1), (0.4, -4.8), (-4.9, -1.2)]:
        assert worst_drift(shift, (0, 0)) > 1
        assert worst_drift(shift, read_off(misprinted(sheet, shift), flip)) < 0.2


@every_way
def test_a_true_printer_reads_zero_and_the_rings_show_the_offset_in_use(flip, sheet):
    assert read_off(sheet, flip) == (0, 0)
    _, front, back = against_the_light(sheet, flip)
    cross = next(shape for shape in front if 10 < shape[2] < 50)
    ring = next(shape for shape in back if 10 < min(shape[2:]) < 20)
    assert (ring[0] - cross[0], ring[1] - cross[1]) == pytest.approx(SET_ALREADY, abs=0.05)


@pytest.mark.slow_but_first
@every_way
def test_the_sheet_lies_as_the_deck_does_and_is_all_printable(paper, flip, sheet):
    deck = plan_cards([(0, 1)], card_size("poker", paper), paper, flip)
    faces = read(sheet)
    assert [face[:2] for face in faces] == [pytest.approx(deck.sheet, abs=0.01)] * 2
    assert f"onthe{flip}edge" in faces[0].text
    for face in faces:
        assert all(7 < x < face.width - 7 and 7 < y < face.height - 7 for _, x, y, _ in face.glyphs)


def test_translated_words_stay_text():
    paper = PAPERS["a4"]
    html = calibration_sheet(card_size("poker", paper), paper, "long", (0, 0), dict.fromkeys(WORDS, "<b>{oops"))
    assert "&lt;b&gt;{oops" in html
    assert "<b>" not in html


def test_fold_over_cards_need_no_calibration():
    with pytest.raises(RulepressError, match="nothing to calibrate"):
        calibration_sheet(card_size("poker", PAPERS["a4"]), PAPERS["a4"], "fold", (0, 0), WORDS)
