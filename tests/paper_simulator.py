"""Paper, simulated: read a PDF back, print it, then flip, fold and cut it as a person would.

Nothing here uses rulepress, so it is an independent check. Lengths are millimetres, right and down
from the top left corner of whatever you are looking at. `pdf` is a path or bytes.

    pages = read(reading_pdf)
    for card in cut_cards(print_pdf, "long"):
        assert drift(card.back, pages[1]) < 0.2
"""

import ctypes
import math
from itertools import pairwise
from typing import NamedTuple

import pypdfium2
import pypdfium2.raw as pdfium

MM = 25.4 / 72


class Glyph(NamedTuple):
    char: str
    x: float
    y: float
    upright: bool


class Line(NamedTuple):
    """A stroke on the sheet itself, not in the pages placed on it."""

    left: float
    top: float
    right: float
    bottom: float
    dashed: bool

    @property
    def vertical(self):
        return self.bottom - self.top > self.right - self.left


class Face(NamedTuple):
    """One side of a piece of paper, as it lies before you."""

    width: float
    height: float
    glyphs: tuple[Glyph, ...] = ()
    lines: tuple[Line, ...] = ()

    @property
    def text(self):
        """What can be read without turning it round, top to bottom, with no spaces."""
        upright = (glyph for glyph in self.glyphs if glyph.upright)
        return "".join(glyph.char for glyph in sorted(upright, key=lambda glyph: (round(glyph.y), glyph.x)))

    def turned(self):
        """Spun half a turn on the table."""
        glyphs = (Glyph(char, self.width - x, self.height - y, not up) for char, x, y, up in self.glyphs)
        return Face(self.width, self.height, tuple(glyphs))

    def cut(self, left, top, right, bottom):
        inside = (glyph for glyph in self.glyphs if left <= glyph.x < right and top <= glyph.y < bottom)
        glyphs = (Glyph(char, x - left, y - top, up) for char, x, y, up in inside)
        return Face(right - left, bottom - top, tuple(glyphs))


class Leaf(NamedTuple):
    """A piece of paper. `back` is what you see on turning it over like the page of a book."""

    front: Face
    back: Face

    def cut(self, left, top, right, bottom):
        width = self.front.width
        back = self.back.cut(width - right, top, width - left, bottom)
        return Leaf(self.front.cut(left, top, right, bottom), back)


def read(pdf):
    """Every page of a PDF, as a Face."""
    with pypdfium2.PdfDocument(pdf) as document:
        return [_face(page) for page in document]


def _face(page):
    width, height = (length * MM for length in page.get_size())
    return Face(width, height, tuple(_glyphs(page, height)), tuple(_lines(page, height)))


def _glyphs(page, height):
    text = page.get_textpage()
    x, y, matrix = ctypes.c_double(), ctypes.c_double(), pdfium.FS_MATRIX()
    for index in range(text.count_chars()):
        char = chr(pdfium.FPDFText_GetUnicode(text.raw, index))
        if not char.isspace():
            pdfium.FPDFText_GetCharOrigin(text.raw, index, x, y)
            pdfium.FPDFText_GetMatrix(text.raw, index, matrix)
            yield Glyph(char, x.value * MM, height - y.value * MM, matrix.a > 0)


def _lines(page, height):
    x, y = ctypes.c_float(), ctypes.c_float()
    for index in range(pdfium.FPDFPage_CountObjects(page.raw)):
        drawn = pdfium.FPDFPage_GetObject(page.raw, index)
        if pdfium.FPDFPath_CountSegments(drawn) == 2:
            ends = []
            for end in (0, 1):
                pdfium.FPDFPathSegment_GetPoint(pdfium.FPDFPath_GetPathSegment(drawn, end), x, y)
                ends.append((x.value * MM, height - y.value * MM))
            (left, right), (top, bottom) = map(sorted, zip(*ends, strict=True))
            yield Line(left, top, right, bottom, pdfium.FPDFPageObj_GetDashCount(drawn) > 0)


def print_out(pdf, duplex):
    """The sheets that a printer delivers when set to "simplex", or to flip on the "long" or "short" edge."""
    faces = read(pdf)
    if duplex == "simplex":
        return [Leaf(face, Face(face.width, face.height)) for face in faces]
    sheets = []
    for front, back in zip(faces[::2], faces[1::2], strict=True):
        side_edge = "long" if front.height > front.width else "short"
        sheets.append(Leaf(front, back if duplex == side_edge else back.turned()))
    return sheets


def fold_over(face, crease):
    """One printed side folded along a line through its middle, print outside."""
    width, height = face.width, face.height
    if crease.vertical:
        assert math.isclose(crease.left, width / 2, abs_tol=0.01)
        return Leaf(face.cut(0, 0, width / 2, height), face.cut(width / 2, 0, width, height))
    assert math.isclose(crease.top, height / 2, abs_tol=0.01)
    return Leaf(face.cut(0, 0, width, height / 2), face.cut(0, height / 2, width, height).turned())


def cut_cards(pdf, duplex):
    """Print, fold on any dashed line, and cut along the marks. Pieces with no text are thrown away."""
    cards = []
    for sheet in print_out(pdf, duplex):
        lines = sheet.front.lines
        creases = [line for line in lines if line.dashed]
        if creases:
            sheet = fold_over(sheet.front, *creases)
        across = sorted({line.left for line in lines if line.vertical and not line.dashed})
        down = sorted({line.top for line in lines if not line.vertical and not line.dashed})
        for top, bottom in pairwise(down):
            cards += [sheet.cut(left, top, right, bottom) for left, right in pairwise(across)]
    return [card for card in cards if card.front.glyphs or card.back.glyphs]


def fold_booklet(pdf, duplex="short"):
    """Print, fold the pile in half with its first side outermost, and read from cover to cover."""
    first_half, second_half = [], []
    for sheet in print_out(pdf, duplex):
        width, height = sheet.front.width, sheet.front.height
        first_half += sheet.cut(width / 2, 0, width, height)
        # The left half swings round behind, so it is read in the opposite order.
        second_half += sheet.cut(0, 0, width / 2, height)
    return first_half + second_half[::-1]


def fold_pocket(pdf):
    """Slit the sheet, fold it lengthways, push it into a cross, and read from cover to cover."""
    (face,) = read(pdf)
    (slit,) = (line for line in face.lines if not line.dashed)
    panel = face.width / 4
    assert math.isclose(slit.left, panel, abs_tol=0.01)
    assert math.isclose(slit.right, 3 * panel, abs_tol=0.01)
    # Held with the crease at the top, and the sheet's lower half facing you.
    strip = fold_over(face, slit)
    near, far = strip.back.turned(), strip.front.turned()
    # The pages are a ring round the strip, and the front cover is at the near side's right end.
    ring = [side.cut(i * panel, 0, (i + 1) * panel, side.height) for side in (near, far) for i in range(4)]
    return ring[3:] + ring[:3]


def drift(face, page):
    """How far the worst glyph of a source `page` is from its place on `face`: infinite if one differs."""
    if sorted(glyph.char for glyph in face.glyphs) != sorted(glyph.char for glyph in page.glyphs):
        return math.inf
    places = {}
    for char, x, y, upright in face.glyphs:
        places.setdefault((char, upright), []).append((x, y))
    distances = (
        min((math.dist((x, y), place) for place in places.get((char, upright), ())), default=math.inf)
        for char, x, y, upright in page.glyphs
    )
    return max(distances, default=0)


def picture(pdf, index):
    """A page as a Pillow image, five pixels to the millimetre."""
    with pypdfium2.PdfDocument(pdf) as document:
        return document[index].render(scale=5 * MM).to_pil().convert("RGB")
