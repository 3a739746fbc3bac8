"""Draws a copy of an SVG drawing with and without its marks, to learn what each one shows."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping, Sequence, Set
from contextlib import contextmanager
from copy import deepcopy
from functools import reduce
from io import BytesIO
from math import sqrt
from pathlib import Path
from typing import Any

from lxml import etree
from PIL import Image, ImageChops, ImageFilter
from resvg_py import svg_to_bytes

from rulepress.markup.style_rules import Styled
from rulepress.markup.tree import local_name

_Element = etree._Element
# A mark is a shape, a picture, a copy, or one word of a text, which has this tag for the while.
WORD = "word"
# The side, in pixels, of the only trial that may prove that a mark doesn't show.
FINEST = 1024
_MARKS = {"path", "rect", "circle", "ellipse", "line", "polyline", "polygon", "image", "use", WORD}
_STENCILS = ("{*}clipPath", "{*}mask")
_SVG = "http://www.w3.org/2000/svg"
_PIXELS = {"": 1, "px": 1, "pt": 4 / 3, "pc": 16, "in": 96, "cm": 96 / 2.54, "mm": 96 / 25.4, "em": 16}
_NUMBER = r"[-+]?(?:\d+\.?\d*|\.\d+)(?:e[-+]?\d\d?)?"
_LENGTH = re.compile(rf"\s*({_NUMBER})({'|'.join(_PIXELS)})\s*")
# What a drawing with no size of its own may come to be shown at.
_WINDOW = 2000
# The renderer reads these only as CSS.
_STYLE_ONLY = ("mix-blend-mode", "isolation", "font", "font-kerning", "marker", "paint-order")
# With these, where or whether an element is drawn depends on the reader.
_UNSETTLED = re.compile("animation.*|transform-box|translate|rotate|scale|offset.*|systemLanguage")
_EFFECTS = ("opacity", "fill-opacity", "stroke-opacity", "filter", "style", "color")
# Askew, no hairline or narrow gap can run between two rows of pixels.
_SLANT = 0.03
# Blending is rounded, so a colour laid on itself may be out by this much.
_ROUNDING = 2


class Trial:
    """Marks go by their number in the order of the file. Raises ValueError if the drawing can't be drawn."""

    def __init__(self, root: _Element, styles: Mapping[_Element, Styled], fonts: Sequence[Path], paper: str) -> None:
        self._paper = paper or None
        self._fonts = list(map(str, fonts))
        self._family = _family_of(fonts[0]) if fonts else None
        self.size = _size_of(root)
        self._real = deepcopy(root)
        self._real.set("viewBox", root.get("viewBox", "0 0 {} {}".format(*self.size)))
        copies = dict(zip(root.iter(), self._real.iter(), strict=True))
        unsettled = [copy for each, copy in copies.items() if not _settle(copy, styles.get(each, Styled({}, [])))]
        self._real.attrib.update({"width": str(self.size[0]), "height": str(self.size[1]), "overflow": "hidden"})
        self.is_settled = not unsettled
        # What may or may not be there covers nothing, and isn't judged. Nor is a part of a clip or pattern.
        for element in unsettled:
            element.set("display", "none")
        spared = {each for top in (*unsettled, *self._real.iter(*_STENCILS, "{*}pattern")) for each in top.iter()}
        spared |= {copy for copy in copies.values() if _is_faulty(copy)}
        self.marks = [each for each, copy in copies.items() if local_name(each) in _MARKS and copy not in spared]
        self._copies = [copies[each] for each in self.marks]
        tiles = {each for top in self._real.iter("{*}pattern") for each in top.iter()}
        spared -= tiles
        self.pictures = {each: copies[each] for each in root.iter("{*}image") if copies[each] not in spared}
        self._flat = deepcopy(self._real)
        flats = dict(zip(root.iter(), self._flat.iter(), strict=True))
        self._flats = [flats[each] for each in self.marks]
        _flatten(self._flat)
        self._whole: dict[int, Image.Image] = {}

    def changes(self, marks: Set[int], side: int) -> Image.Image:
        """A mask of the pixels that these marks change, in a picture of about `side` squared."""
        if side == FINEST:
            # Only they are smoothed: their finest dot then counts, and no seam opens between the tiles of a fog.
            with _set([(self._copies[each], "shape-rendering", "geometricPrecision") for each in marks]):
                before = self._draw(self._real, side)
        else:
            before = self._whole[side] = self._whole.get(side) or self._draw(self._real, side)
        with _set([_hiding(self._copies[each]) for each in marks]):
            return difference(before, self._draw(self._real, side))

    def topmost(self, marks: Set[int], where: Image.Image, side: int, *, is_bold: bool = False) -> dict[int, int]:
        """At how many pixels of a mask each of these marks lies over the others. Drawn bold, specks are found."""
        by_colour = _by_colour(marks)
        if side == FINEST:
            # Smoothing reaches a pixel further.
            where = where.filter(ImageFilter.BoxBlur(1)).point([0] + [255] * 255)
        settings = [(self._flats[each], "color", f"#{colour.hex()}") for colour, each in by_colour.items()]
        settings += [(self._flats[each], *pair) for each in marks for pair in _bold(side).items() if is_bold]
        with _set(settings):
            counts = colours_in(self._draw(self._flat, side), where)
        return {by_colour[colour]: count for colour, count in counts.items() if colour in by_colour}

    def outlines(self, marks: Set[int], side: int) -> Image.Image:
        """The whole outlines of these, each in its own colour, with half a `side` more on every side of the canvas."""
        settings: list[tuple[_Element, str, str | None]] = [(self._flat, "overflow", "visible")]
        settings += [(each, name, None) for each in self._flat.iter() for name in ("clip-path", "mask")]
        for colour, mark in _by_colour(marks).items():
            style = _bold(side) | {"color": f"#{colour.hex()}", "fill": "none"}
            settings += [(self._flats[mark], *pair) for pair in style.items()]
        with _set(settings):
            return self._draw(self._flat, side, margin=side // 2)

    def outline_lengths(self, marks: Set[int], side: int) -> dict[int, int]:
        """In pixels, of the parts that lie over the others' outlines."""
        drawn = self.outlines(marks, side)
        counts = colours_in(drawn, drawn.getchannel("A"))
        return {mark: counts.get(colour, 0) for colour, mark in _by_colour(marks).items()}

    @property
    def canvas(self) -> tuple[float, float, float, float]:
        """Its left, top, width and height, in the drawing's own units."""
        left, top, width, height = map(float, re.findall(_NUMBER, self._real.get("viewBox", "").lower()))
        if self._real.get("preserveAspectRatio", "xMidYMid").removesuffix(" meet") != "xMidYMid":
            return left, top, width, height
        across, down = (side * max(width / self.size[0], height / self.size[1]) for side in self.size)
        return left - (across - width) / 2, top - (down - height) / 2, across, down

    def picture(self, side: float, hidden: Set[int]) -> Image.Image:
        """The canvas as it prints, but for some marks, with so many pixels on its longer side."""
        across, down = (str(max(round(side * each / max(self.size)), 1)) for each in self.size)
        view = " ".join(map(str, self.canvas))
        frame = {"width": across, "height": down, "viewBox": view, "preserveAspectRatio": "none"}
        with _set(
            [*((self._real, *pair) for pair in frame.items()), *(_hiding(self._copies[each]) for each in hidden)]
        ):
            svg = etree.tostring(self._real, encoding="unicode")
        # Installed fonts lend letters here, as they do on the page.
        png = svg_to_bytes(
            svg, dpi=96, font_files=self._fonts, font_family=self._family, skip_system_fonts=not self._fonts
        )
        return Image.open(BytesIO(png)).convert("RGBA")

    def drop(self, marks: Set[int]) -> None:
        for element, name, value in (_hiding(self._copies[each]) for each in marks):
            element.set(name, value)
        self._whole.clear()

    def drawn_with(self, picture: _Element, address: str) -> Image.Image:
        """The drawing, with another picture in place of this one."""
        with _set(self._standing_in(picture, address)):
            return self._draw(self._real, FINEST)

    def drawn_alone(self, picture: _Element, address: str) -> Image.Image:
        """Another picture wherever this one is drawn, with no effects and nothing over it."""
        tiled = {f"url(#{each.get('id')})" for each in self._real.iter("{*}pattern")}
        own = self.pictures[picture]
        others = (each for each in self._copies if local_name(each) != "use" and each.get("fill") not in tiled)
        settings: list[tuple[_Element, str, str | None]] = [_hiding(each) for each in others if each is not own]
        settings += [(each, name, None) for each in self._real.iter() for name in (*_EFFECTS, "mask")]
        with _set([*settings, *self._standing_in(picture, address)]):
            return self._draw(self._real, FINEST)

    def _standing_in(self, picture: _Element, address: str) -> list[tuple[_Element, str, str]]:
        return [(self.pictures[picture], "href", address), (self.pictures[picture], "image-rendering", "optimizeSpeed")]

    def _draw(self, root: _Element, side: int, margin: int = 0) -> Image.Image:
        width, height = self.size
        scale = side / max(sqrt(width * height), width / 2, height / 2)
        across = round(scale * (width + height * _SLANT)) + 1 + 2 * margin
        down = round(scale * (height + width * _SLANT)) + 1 + 2 * margin
        svg = (
            f'<svg xmlns="{_SVG}" width="{across}" height="{down}" font-family="serif">'
            f'<g transform="translate({margin} {margin}) scale({scale}) matrix(1 {_SLANT} {_SLANT} 1 0 0)">'
            f"{etree.tostring(root, encoding='unicode')}</g></svg>"
        )
        png = svg_to_bytes(
            svg,
            background=None if root is self._flat else self._paper,
            dpi=96,
            skip_system_fonts=True,
            font_files=self._fonts,
            serif_family=self._family,
            shape_rendering="crisp_edges",
            text_rendering="optimize_speed" if root is self._flat else "optimize_legibility",
        )
        return Image.open(BytesIO(png))


def _by_colour(marks: Set[int]) -> dict[bytes, int]:
    """Colours are far apart, so that a blend of two is seldom a third."""
    return {((each + 1) * 0x9E3779 % 2**24).to_bytes(3): each for each in marks}


def _bold(side: int) -> dict[str, str]:
    return {"stroke": "currentColor", "stroke-width": f"{150 / side}%", "stroke-dasharray": "none"}


def difference(one: Image.Image, other: Image.Image) -> Image.Image:
    """A mask of the pixels that differ."""
    bands = ImageChops.difference(one.convert("RGBa"), other.convert("RGBa")).split()
    return reduce(ImageChops.lighter, bands).point([0] * (_ROUNDING + 1) + [255] * (255 - _ROUNDING))


def colours_in(picture: Image.Image, where: Image.Image) -> dict[bytes, int]:
    """How many pixels have each solid colour, within a mask."""
    part = Image.new("RGBA", picture.size)
    part.paste(picture, mask=where)
    counts: list[tuple[int, Any]] = part.getcolors(part.width * part.height) or []
    return {bytes(colour[:3]): count for count, colour in counts if colour[3] == 255}


@contextmanager
def _set(settings: Sequence[tuple[_Element, str, str | None]]) -> Iterator[None]:
    """Give elements these attributes for a while. None takes one away."""

    def apply(values: Sequence[tuple[_Element, str, str | None]]) -> None:
        for element, name, value in values:
            if value is None:
                element.attrib.pop(name, "")
            else:
                element.set(name, value)

    before = [(element, name, element.get(name)) for element, name, _ in settings]
    apply(settings)
    yield
    apply(before)


def _is_faulty(element: _Element) -> bool:
    """Whether it is a path to nowhere or a copy of itself. That hides nothing, and is for the press to report."""
    own_names = (
        {f"#{each.get('id')}" for each in (element, *element.iterancestors())} if "href" in element.attrib else ()
    )
    return element.get("href") in own_names or (local_name(element) == "path" and not element.get("d"))


def _hiding(mark: _Element) -> tuple[_Element, str, str]:
    return (mark, "visibility", "hidden") if local_name(mark) == "tspan" else (mark, "display", "none")


def _settle(element: _Element, styled: Styled) -> bool:
    """Write an element's style as attributes, since the renderer knows little CSS. False if it can't be known."""
    name = local_name(element)
    element.tag = f"{{{_SVG}}}{'tspan' if name == WORD else name}"
    if name == "style":
        element.text = None
    style = {key: value for key, value in styled.style.items() if re.fullmatch("[a-z][a-z-]*", key)}
    if link := element.attrib.pop("{http://www.w3.org/1999/xlink}href", None):
        element.set("href", element.get("href", link))
    if name == "image" and not element.get("href", "").startswith("data:"):
        element.set("href", "")
    # No style may name a file for the renderer to read.
    element.attrib.update({key: value for key, value in style.items() if key not in (*_STYLE_ONLY, "href", "xmlns")})
    for key in ("style", "font-family", "shape-rendering", "text-rendering"):
        element.attrib.pop(key, "")
    if own := ";".join(f"{key}:{style[key]}" for key in _STYLE_ONLY if key in style):
        element.set("style", own)
    if "transform" in style:
        element.set("transform", _as_attribute(style["transform"]))
    is_unread = re.search(r"%|[\d.][a-z]{2}", element.get("transform", "")) or any(
        re.search(r"\b(?:var|calc|path|oklch|oklab|lab|lch|color(?:-mix)?|inset|circle|ellipse|polygon)\(", value)
        for value in element.values()
        if len(value) < 500
    )
    return not (styled.at_times or is_unread or any(map(_UNSETTLED.fullmatch, element.keys())))


def _as_attribute(transform: str) -> str:
    """A CSS transform, without its units."""
    units = _PIXELS | {"deg": 1, "turn": 360, "rad": 57.29578}
    plain = re.sub(
        rf"({_NUMBER})({'|'.join(filter(None, units))})", lambda n: f"{float(n[1]) * units[n[2]]}", transform
    )
    plain = re.sub(r"translateX\(", "translate(", re.sub(r"translateY\(", "translate(0 ", plain))
    return re.sub(r"scaleX\(([^)]*)", r"scale(\1 1", re.sub(r"scaleY\(", "scale(1 ", plain))


def _flatten(root: _Element) -> None:
    """Have each mark paint solidly in its `color`, and so in none until it is given one."""
    stencils = {each for top in root.iter(*_STENCILS) for each in top.iter()}
    root.set("fill", root.get("fill", "black"))
    for element in root.iter():
        if element in stencils:
            # It would inherit no colour.
            if local_name(element) == "mask":
                element.attrib.update({"fill": element.get("fill", "black"), "color": element.get("color", "black")})
            continue
        if local_name(element) == "image":
            element.tag = f"{{{_SVG}}}rect"
            element.attrib.update({"href": "", "fill": "black", "stroke": "none"})
        for name in ("fill", "stroke"):
            if element.get(name, "none").strip() not in ("none", "inherit"):
                element.set(name, "currentColor")
        for name in _EFFECTS:
            element.attrib.pop(name, "")
    root.set("color", "transparent")


def _size_of(root: _Element) -> tuple[float, float]:
    """The canvas in CSS pixels."""
    lengths = (_LENGTH.fullmatch(root.get(side, "")) for side in ("width", "height"))
    stated = [float(found[1]) * _PIXELS[found[2]] for found in lengths if found]
    viewed = [float(side) for side in re.findall(_NUMBER, root.get("viewBox", "").lower())[2:]]
    sizes = (stated, viewed, [_WINDOW, _WINDOW])
    width, height = next(size for size in sizes if len(size) == 2 and min(size) > 0)
    return width, height


def _family_of(font: Path) -> str:
    from fontTools.ttLib import TTFont

    with TTFont(font, lazy=True, fontNumber=0) as parsed:
        return str(parsed["name"].getDebugName(16) or parsed["name"].getDebugName(1))
