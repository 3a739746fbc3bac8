"""Rewrites a PDF's pages in CMYK, without transparency.

Each page is written afresh with only the resources that it uses, so that nothing in RGB can be left behind.
"""

from __future__ import annotations

import zlib
from collections.abc import Callable
from io import BytesIO
from typing import NamedTuple

import pikepdf
from fontTools.ttLib import TTFont
from pikepdf import Array, Dictionary, Name
from PIL import Image

from rulepress.press.impose import NOTHING
from rulepress.press.shop.artwork import PICTURE_MODES, Artwork, decoded
from rulepress.press.shop.content import Brush, Step, steps_of
from rulepress.press.shop.drawer import ARTWORK_MASK
from rulepress.press.shop.flatten import Flattener
from rulepress.press.shop.inks import Colour, Inks, Unconvertible

_GRADIENT_SAMPLES = 64
# A picture is converted in strips, since the arithmetic takes many times its size.
_STRIP_PIXELS = 1_000_000
_DRAWING_KEYS = (
    "/Type",
    "/Subtype",
    "/BBox",
    "/Matrix",
    "/PatternType",
    "/PaintType",
    "/TilingType",
    "/XStep",
    "/YStep",
)


class _Veil(NamedTuple):
    """What stands in for a mark's transparency: the colour behind it, and how much of its own shows."""

    ground: Colour
    opacity: float


class Converter:
    """Converts the pages of one PDF, in place. What pages share stays shared."""

    def __init__(self, pdf: pikepdf.Pdf, inks: Inks) -> None:
        self._pdf = pdf
        self._inks = inks
        self._artwork = Artwork()
        self._flattener = Flattener(pdf, self._artwork)
        self._converted: dict[tuple[tuple[int, int], _Veil | None], pikepdf.Object] = {}

    def convert(self, page: pikepdf.Object, area: pikepdf.Rectangle) -> None:
        """`area` is all that prints of the page. Raises Unconvertible."""
        code, resources = self._written(self._flattener.flatten(page, area), None)
        page.Contents = self._pdf.make_stream(code)
        page.Resources = resources

    def _written(self, steps: list[Step], outer: _Veil | None) -> tuple[bytes, pikepdf.Object]:
        """A drawing's code and resources. `outer` lies over all of it."""
        code: list[bytes] = []
        resources: dict[str, dict[str, pikepdf.Object]] = {}
        # The code that chose the present fill, and the present stroke.
        chosen: dict[bool, bytes] = {}

        def named(kind: str, resource: pikepdf.Object) -> str:
            name = f"/R{resource.objgen[0]}"
            resources.setdefault(kind, {})[name] = resource
            return name

        def choose(step: Step, brush: Brush, *, is_stroke: bool) -> None:
            veil = _Veil(step.ground, brush.opacity) if step.ground else outer
            if brush.pattern is None:
                inks = " ".join(f"{ink:.4g}" for ink in self._inks.of_colour(self._veiled(brush.colour, veil)))
                text = f"{inks} K" if is_stroke else f"{inks} k"
            else:
                name = named("/Pattern", self._once(self._drawing, brush.pattern, veil))
                text = f"/Pattern CS {name} SCN" if is_stroke else f"/Pattern cs {name} scn"
            if chosen.get(is_stroke) != text.encode():
                chosen[is_stroke] = text.encode()
                code.append(text.encode())

        for step in steps:
            if step.role == "paint":
                continue
            if step.role == "restore":
                chosen.clear()
            if step.key and step.resource is not None:
                kind, name = step.key
                veil = _Veil(step.ground, step.paint.fill.opacity) if step.ground else outer
                code.append(step.code.replace(name.encode(), named(kind, self._resource(step, veil)).encode()))
                continue
            if step.fills:
                choose(step, step.paint.fill, is_stroke=False)
            if step.strokes:
                choose(step, step.paint.stroke, is_stroke=True)
            code.append(step.code)
        return b"\n".join(code) or NOTHING, Dictionary(resources)

    def _resource(self, step: Step, veil: _Veil | None) -> pikepdf.Object:
        assert step.resource is not None
        if step.role == "gradient":
            return self._once(self._gradient, step.resource, veil)
        if step.role == "object":
            return self._once(self._picture if step.is_picture else self._drawing, step.resource, veil)
        return self._once(_font, step.resource, None)

    def _once(
        self,
        convert: Callable[[pikepdf.Object, _Veil | None], pikepdf.Object],
        source: pikepdf.Object,
        veil: _Veil | None,
    ) -> pikepdf.Object:
        key = (source.objgen, veil)
        if key not in self._converted:
            self._converted[key] = convert(source, veil)
        return self._converted[key]

    def _veiled(self, colour: Colour, veil: _Veil | None) -> Colour:
        if not veil:
            return colour
        pairs = zip(self._inks.colour_as_rgb(colour), veil.ground, strict=True)
        return tuple(own * veil.opacity + behind * (1 - veil.opacity) for own, behind in pairs)

    def _drawing(self, source: pikepdf.Object, veil: _Veil | None) -> pikepdf.Object:
        """A form, or a tiling pattern."""
        code, resources = self._written(steps_of(source), veil)
        kept = {key: source[key] for key in _DRAWING_KEYS if key in source}
        return self._pdf.make_stream(code, Dictionary({**kept, "/Resources": resources}))

    def _gradient(self, source: pikepdf.Object, veil: _Veil | None) -> pikepdf.Object:
        if str(source.ColorSpace) not in PICTURE_MODES:
            raise Unconvertible("a gradient in a colour profile of its own")
        gradient = self._pdf.make_indirect(Dictionary(dict(source.items())))
        gradient.ColorSpace = Name.DeviceCMYK
        gradient.Function = self._blend(source.Function, veil, is_artwork=self._artwork.is_in_colour(source))
        return gradient

    def _blend(self, source: pikepdf.Object, veil: _Veil | None, *, is_artwork: bool) -> pikepdf.Object:
        """A gradient's colours. Each stretch is sampled, since a straight line in RGB is a curve in CMYK."""
        if "/Functions" in source:
            joined = Dictionary(dict(source.items()))
            joined.Functions = Array(
                [self._blend(each, veil, is_artwork=is_artwork) for each in source.Functions.as_list()]
            )
            return joined
        ends = [
            (float(first), float(last)) for first, last in zip(source.C0.as_list(), source.C1.as_list(), strict=True)
        ]
        shares = ((sample / (_GRADIENT_SAMPLES - 1)) ** float(source.N) for sample in range(_GRADIENT_SAMPLES))
        colours = (tuple(first + (last - first) * share for first, last in ends) for share in shares)
        samples = self._inks.of_colours([self._veiled(each, veil) for each in colours], is_artwork=is_artwork).tobytes()
        return self._pdf.make_stream(
            samples, FunctionType=0, Domain=[0, 1], Range=[0, 1] * 4, Size=[_GRADIENT_SAMPLES], BitsPerSample=8
        )

    def _picture(self, source: pikepdf.Object, veil: _Veil | None) -> pikepdf.Object:
        """It is stored without loss, since JPEG's errors would break the limit and put colour into greys."""
        picture = decoded(source)
        shown = decoded(source.SMask) if "/SMask" in source else Image.new("L", picture.size, 255)
        if veil:
            shown = shown.point([round(level * veil.opacity) for level in range(256)])
        if ARTWORK_MASK in source:
            artwork = decoded(source[ARTWORK_MASK])
        else:
            artwork = shown if self._artwork.is_in_colour(source) else Image.new("L", picture.size)
        packer = zlib.compressobj()
        packed = []
        rows = max(1, _STRIP_PIXELS // picture.width)
        for top in range(0, picture.height, rows):
            bounds = (0, top, picture.width, min(top + rows, picture.height))
            strip = picture.crop(bounds)
            if veil:
                ground = Image.new("RGB", strip.size, tuple(round(share * 255) for share in veil.ground))
                strip = Image.composite(self._inks.as_rgb(strip), ground, shown.crop(bounds))
            packed.append(packer.compress(self._inks.of_picture(strip, artwork.crop(bounds)).tobytes()))
        return self._pdf.make_stream(
            b"".join([*packed, packer.flush()]),
            Type=Name.XObject,
            Subtype=Name.Image,
            Width=picture.width,
            Height=picture.height,
            ColorSpace=Name.DeviceCMYK,
            BitsPerComponent=8,
            Filter=Name.FlateDecode,
        )


def _font(font: pikepdf.Object, veil: _Veil | None) -> pikepdf.Object:
    """PDF 1.4 can't hold an OpenType file, so such a font keeps only its outlines."""
    for descendant in font.get("/DescendantFonts", Array()).as_list():
        file = descendant.FontDescriptor.get("/FontFile3")
        if file is not None and file.Subtype == Name.OpenType:
            tables = TTFont(BytesIO(file.read_bytes()), lazy=True, fontNumber=0).reader
            if "CFF " not in tables:
                raise Unconvertible(f"the variable font '{descendant.FontDescriptor.FontFamily}'")
            file.write(tables["CFF "])
            file.Subtype = Name.CIDFontType0C
    return font
