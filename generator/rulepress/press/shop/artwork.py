"""Finds the pictures and gradients that are in colour. Their shadows take all four inks, to be as deep as the rest."""

from __future__ import annotations

from collections.abc import Iterator
from io import BytesIO

import pikepdf
from PIL import Image, ImageChops

from rulepress.press.shop.content import Step, steps_of
from rulepress.press.shop.inks import Colour, is_coloured, is_grey

PICTURE_MODES = {"/DeviceGray": "L", "/DeviceRGB": "RGB", "/DeviceCMYK": "CMYK"}
_SAMPLE = (200, 200)


class Artwork:
    """Remembers what it has found of one PDF's objects."""

    def __init__(self) -> None:
        self._known: dict[tuple[int, int], bool] = {}

    def is_in(self, step: Step) -> bool:
        """Whether a mark is, or holds, a picture or gradient in colour."""
        return any(map(self.is_in_colour, step.drawings))

    def is_in_colour(self, drawing: pikepdf.Object) -> bool:
        """The same, of a picture, gradient, form or pattern."""
        if drawing.objgen not in self._known:
            if "/ShadingType" in drawing:
                found = not all(map(is_grey, _stops(drawing.Function)))
            elif drawing.get("/Subtype") == pikepdf.Name.Image:
                found = is_coloured(decoded(drawing).resize(_SAMPLE, Image.Resampling.BOX).convert("RGB"))
            else:
                found = any(map(self.is_in, steps_of(drawing)))
            self._known[drawing.objgen] = found
        return self._known[drawing.objgen]


def decoded(source: pikepdf.Object) -> Image.Image:
    """A picture as WeasyPrint stores one: a JPEG, or eight bits for each colour."""
    if source.get("/Filter") != pikepdf.Name.DCTDecode:
        size = (int(source.Width), int(source.Height))
        return Image.frombytes(PICTURE_MODES[str(source.ColorSpace)], size, source.read_bytes())
    picture = Image.open(BytesIO(source.read_raw_bytes()))
    # Pillow takes every CMYK JPEG to be stored in negative, where a PDF says which are.
    return ImageChops.invert(picture) if picture.mode == "CMYK" and "/Decode" not in source else picture


def _stops(blend: pikepdf.Object) -> Iterator[Colour]:
    if "/Functions" in blend:
        for stretch in blend.Functions.as_list():
            yield from _stops(stretch)
    else:
        for end in (blend.C0, blend.C1):
            yield tuple(float(share) for share in end.as_list())
