"""Draws some of a page's marks, to see what lies behind them or to make a picture that replaces them."""

from __future__ import annotations

import re
import zlib
from collections.abc import Iterator
from io import BytesIO
from itertools import groupby
from math import ceil, sqrt

import pikepdf
import pypdfium2
from PIL import Image, ImageFilter, ImageStat

from rulepress.press.pictures import drawn_to_size
from rulepress.press.shop.content import Paint, Step, end_of
from rulepress.press.shop.inks import Colour

ARTWORK_MASK = "/ArtworkMask"
FINEST_DPI = 600
COARSEST_DPI = 300
# A picture that would have more pixels than this is drawn coarser.
_USUAL_PIXELS = 8_000_000
_TRIAL_DPI = 108
# A picture is cut to its marks in squares of about this many points.
_CELL = 1.5


class Drawer:
    """Draws chosen marks of one page with PDFium."""

    def __init__(self, trials: pikepdf.Pdf, pdf: pikepdf.Pdf, steps: list[Step], area: pikepdf.Rectangle) -> None:
        self.steps = steps
        self._trials = trials
        self._pdf = pdf
        self._area = area
        # The document's own list is shared by all its pages, and would bring every picture into every trial.
        used: dict[str, dict[str, pikepdf.Object]] = {}
        for step in steps:
            if step.key and step.resource is not None:
                used.setdefault(step.key[0], {})[step.key[1]] = step.resource
        self._resources = trials.copy_foreign(pdf.make_indirect(pikepdf.Dictionary(used)))

    def ground_of(self, marks: list[int]) -> Colour | None:
        """The colour behind these marks, if it is the same everywhere."""
        size = _pixels(self._area, _TRIAL_DPI)
        cover = self._cover(marks, self._area, size)
        if not cover.getbbox():
            return (1.0, 1.0, 1.0)
        chosen = set(marks)
        behind = [step.code for place, step in enumerate(self.steps[: marks[-1]]) if place not in chosen]
        ranges = ImageStat.Stat(self._drawn(behind, self._area, size), cover).extrema
        if any(lowest != highest for lowest, highest in ranges):
            return None
        return tuple(lowest / 255 for lowest, _ in ranges)

    def picture_step(self, marks: list[int], end: int, art: list[int]) -> Step | None:
        """A step that paints the page as it is at `end`, wherever these marks fall. None if they fall outside it.

        `art` lists the marks that are artwork in colour. The picture says where they lie, to be converted as they are.
        """
        area = self._area
        grid = _pixels(area, 72 / _CELL)
        fine = self._cover(marks, area, (grid[0] * 2, grid[1] * 2))
        cells = fine.reduce(2).point(_any_level).filter(ImageFilter.MaxFilter(3))
        if not (bounds := cells.getbbox()):
            return None
        left, top, right, bottom = bounds
        cells = cells.crop(bounds)
        wide = area.width / grid[0]
        tall = area.height / grid[1]
        box = pikepdf.Rectangle(
            area.llx + left * wide, area.ury - bottom * tall, area.llx + right * wide, area.ury - top * tall
        )
        dpi = min(FINEST_DPI, max(COARSEST_DPI, 72 * sqrt(_USUAL_PIXELS / (box.width * box.height))))
        picture = self._drawn([step.code for step in self.steps[: end + 1]], box, _pixels(box, dpi))
        # What the clip hides needn't take up room.
        kept = cells.filter(ImageFilter.MaxFilter(3)).resize(picture.size, Image.Resampling.NEAREST)
        picture = Image.composite(picture, Image.new("RGB", picture.size, "white"), kept)
        stream = self._stored(picture)
        beneath = [place for place in art if place <= end]
        stream[ARTWORK_MASK] = self._stored(self._cover(beneath, box, picture.size))
        name = f"/Flat{end}"
        code = (
            f"q {wide:.6f} 0 0 {tall:.6f} {box.llx:.4f} {box.lly:.4f} cm {' '.join(_rectangles(cells))} W n "
            f"{cells.width} 0 0 {cells.height} 0 0 cm {name} Do Q"
        )
        return Step("object", code.encode(), Paint(), fills=True, resource=stream, key=("/XObject", name))

    def _stored(self, picture: Image.Image) -> pikepdf.Object:
        # A book may have hundreds, which are all kept until it is saved.
        return self._pdf.make_stream(
            zlib.compress(picture.tobytes(), level=1),
            Subtype=pikepdf.Name.Image,
            Width=picture.width,
            Height=picture.height,
            ColorSpace=pikepdf.Name.DeviceGray if picture.mode == "L" else pikepdf.Name.DeviceRGB,
            Filter=pikepdf.Name.FlateDecode,
        )

    def _cover(self, marks: list[int], box: pikepdf.Rectangle, size: tuple[int, int]) -> Image.Image:
        """A mask of where these marks fall. A picture covers its whole rectangle, since it will be opaque there."""
        if not marks:
            return Image.new("L", size)
        chosen = set(marks)
        code = []
        for place, step in enumerate(self.steps[: end_of(self.steps, marks[-1]) + 1]):
            if place in chosen:
                code.append(b"q 0 g 0 0 1 1 re f Q" if step.is_picture else step.code)
            elif not step.is_mark:
                code.append(step.code)
        return self._drawn(code, box, size, is_clear=True).getchannel("A").point(_any_level)

    def _drawn(
        self, code: list[bytes], box: pikepdf.Rectangle, size: tuple[int, int], *, is_clear: bool = False
    ) -> Image.Image:
        page = self._trials.pages[0] if self._trials.pages else self._trials.add_blank_page()
        page.obj.MediaBox = box.as_array()
        page.obj.Resources = self._resources
        page.obj.Contents.write(b"\n".join(code))
        file = BytesIO()
        self._trials.save(file, compress_streams=False, stream_decode_level=pikepdf.StreamDecodeLevel.none)
        with pypdfium2.PdfDocument(file.getvalue()) as document:
            return drawn_to_size(document[0], size, is_clear=is_clear)


def _any_level(level: int) -> int:
    return 255 if level else 0


def _pixels(box: pikepdf.Rectangle, dpi: float) -> tuple[int, int]:
    return ceil(box.width * dpi / 72), ceil(box.height * dpi / 72)


def _rectangles(cells: Image.Image) -> Iterator[str]:
    """A path round a mask's set pixels, each a unit square, counted from its bottom left corner."""
    levels = cells.tobytes()
    rows = [levels[start : start + cells.width] for start in range(0, len(levels), cells.width)]
    bottom = 0
    for row, alike in groupby(reversed(rows)):
        height = len(list(alike))
        for run in re.finditer(b"\xff+", row):
            yield f"{run.start()} {bottom} {len(run[0])} {height} re"
        bottom += height
