"""Draws a copy of an SVG drawing in several ways, to learn what each of its marks shows."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping, Sequence, Set
from contextlib import contextmanager
from copy import deepcopy
from functools import cached_property, reduce
from io import BytesIO
from math import sqrt
from pathlib import Path
from typing import Any

from lxml import etree
from PIL import Image, ImageChops
from resvg_py import svg_to_bytes

from rulepress.compose.settled import NUMBER, SVG, WORD, settle, size_of, zoom_of
from rulepress.markup.style_rules import Styled
from rulepress.markup.tree import local_name

_Element = etree._Element
_Setting = tuple[_Element, str, str | None]
# A trial has about this many pixels, squared: more if it has words, or many marks.
_SIDES = (360, 1024)
_FEW_MARKS = 100
# A mark is a shape, a picture, a copy, or one word of a text.
_MARKS = {"path", "rect", "circle", "ellipse", "line", "polyline", "polygon", "image", "use", WORD}
# What is in these is drawn only as part of another mark.
PARTS = ("{*}clipPath", "{*}mask", "{*}pattern", "{*}marker")
_EFFECTS = ("opacity", "fill-opacity", "stroke-opacity", "filter", "style", "color")
_DOT = (
    '<marker id="rulepress-dot" overflow="visible">'
    '<rect x="-1" y="-1" width="2" height="2" fill="context-fill"/></marker>'
)
# Blending is rounded, so a colour laid on itself may be out by this much.
_ROUNDING = 2


class Trial:
    """Marks go by their number in the order of the file. Raises ValueError if the drawing can't be drawn."""

    def __init__(self, root: _Element, styles: Mapping[_Element, Styled], fonts: Sequence[Path], paper: str) -> None:
        self.paper = paper
        self._fonts = list(map(str, fonts))
        self._family = _family_of(fonts[0]) if fonts else None
        self.size = size_of(root)
        self.settled = deepcopy(root)
        self.settled.set("viewBox", root.get("viewBox", "0 0 {} {}".format(*self.size)))
        copies = dict(zip(root.iter(), self.settled.iter(), strict=True))
        # Those that may look otherwise on some screen.
        self.unsettled = {copy for each, copy in copies.items() if not settle(copy, styles.get(each, Styled({}, [])))}
        self.settled.attrib.update({"width": str(self.size[0]), "height": str(self.size[1]), "overflow": "hidden"})
        spared = {each for top in self.settled.iter(*PARTS) for each in top.iter()}
        spared |= {copy for copy in copies.values() if _is_faulty(copy)}
        self.marks = [each for each, copy in copies.items() if local_name(each) in _MARKS and copy not in spared]
        self.copies = [copies[each] for each in self.marks]
        self._flat = deepcopy(self.settled)
        flats = dict(zip(root.iter(), self._flat.iter(), strict=True))
        self._flats = [flats[each] for each in self.marks]
        _flatten(self._flat)
        width, height = self.size
        self.side = _SIDES[len(self.marks) > _FEW_MARKS or bool(fonts)]
        self.margin = self.side // 20
        self._scale = self.side / max(sqrt(width * height), width / 2, height / 2)

    @cached_property
    def whole(self) -> Image.Image:
        """The drawing as it looks."""
        return self._draw(self.settled)

    def changes(self, marks: Set[int]) -> Image.Image:
        """A mask of the pixels that these marks change."""
        before = self.whole
        with _set([_hiding(self.copies[each]) for each in marks]):
            return difference(before, self._draw(self.settled))

    def drop_if_unseen(self, marks: Set[int]) -> bool:
        """Leave these out if they change nothing, and tell whether they do not."""
        if not marks:
            return True
        # Only they are smoothed: their finest dot then counts, and no seam opens between the tiles of a fog.
        with _set([(self.copies[each], "shape-rendering", "geometricPrecision") for each in marks]):
            before = self._draw(self.settled)
        with _set([_hiding(self.copies[each]) for each in marks]):
            if difference(before, self._draw(self.settled)).getbbox():
                return False
        for element, name, value in (_hiding(copies[each]) for each in marks for copies in (self.copies, self._flats)):
            element.set(name, value)
        return True

    def topmost(self, marks: Set[int], *, with_strokes: bool = True) -> Image.Image:
        """Each of these in its own solid colour, wherever nothing lies over it."""
        stroked = () if with_strokes else self._flat.iterfind(".//*[@stroke='currentColor']")
        with _set([*self._colouring(marks), *((each, "stroke", "black") for each in stroked)]):
            return self._draw(self._flat)

    def alone(self, marks: Set[int]) -> Image.Image:
        """The same, with nothing to cover or crop them."""
        with _set([*self._colouring(marks), *self._uncropping()]):
            return self._draw(self._flat)

    def corners(self, marks: Set[int], shrinking: int = 1) -> Image.Image:
        """A dot of its colour at each of their corners. Shrunk, the canvas lies in the middle of the picture."""
        settings = [*self._colouring(marks), *self._uncropping()]
        size = shrinking * self.canvas[2] / self.size[0] / self._scale
        for element in (self._flats[each] for each in marks):
            dotted = dict.fromkeys(("marker-start", "marker-mid", "marker-end"), "url(#rulepress-dot)")
            dotted |= {"stroke": "none", "stroke-width": str(size / zoom_of(element))}
            dotted |= {"fill": "currentColor", "fill-opacity": "0"}
            settings += [(element, *pair) for pair in dotted.items()]
        with _set(settings):
            return self._draw(self._flat, shrinking)

    @property
    def canvas(self) -> tuple[float, float, float, float]:
        """Its left, top, width and height, in the drawing's own units."""
        left, top, width, height = map(float, re.findall(NUMBER, self.settled.get("viewBox", "").lower()))
        if self.settled.get("preserveAspectRatio", "xMidYMid").removesuffix(" meet") != "xMidYMid":
            return left, top, width, height
        across, down = (side * max(width / self.size[0], height / self.size[1]) for side in self.size)
        return left - (across - width) / 2, top - (down - height) / 2, across, down

    def picture(self, side: float, hidden: Set[int] = frozenset()) -> Image.Image:
        """The canvas as it prints, but for some marks, with so many pixels on its longer side."""
        across, down = (str(max(round(side * each / max(self.size)), 1)) for each in self.size)
        view = " ".join(map(str, self.canvas))
        frame = {"width": across, "height": down, "viewBox": view, "preserveAspectRatio": "none"}
        settings = [(self.settled, *pair) for pair in frame.items()] + [_hiding(self.copies[each]) for each in hidden]
        with _set(settings):
            svg = etree.tostring(self.settled, encoding="unicode")
        # Installed fonts lend letters here, as they do on the page.
        png = svg_to_bytes(
            svg, dpi=96, font_files=self._fonts, font_family=self._family, skip_system_fonts=not self._fonts
        )
        return Image.open(BytesIO(png)).convert("RGBA")

    def _colouring(self, marks: Set[int]) -> list[_Setting]:
        return [(self._flats[each], "color", f"#{colour_of(each).hex()}") for each in marks]

    def _uncropping(self) -> list[_Setting]:
        settings: list[_Setting] = [(self._flat, "color", "transparent")]
        settings += [(each, "overflow", "visible") for each in self._flat.iter("{*}svg", "{*}symbol")]
        return settings + [(each, name, None) for each in self._flat.iter() for name in ("clip-path", "mask")]

    def _draw(self, root: _Element, shrinking: int = 1) -> Image.Image:
        across, down = (round(self._scale * side) + 2 * self.margin for side in self.size)
        scale = self._scale / shrinking
        place = f"translate({(across - scale * self.size[0]) / 2} {(down - scale * self.size[1]) / 2}) scale({scale})"
        svg = (
            f'<svg xmlns="{SVG}" width="{across}" height="{down}" font-family="serif">{_DOT}'
            f'<g transform="{place}">{etree.tostring(root, encoding="unicode")}</g></svg>'
        )
        is_flat = root is self._flat
        png = svg_to_bytes(
            svg,
            background=None if is_flat else self.paper or None,
            dpi=96,
            skip_system_fonts=True,
            font_files=self._fonts,
            serif_family=self._family,
            shape_rendering="crisp_edges",
            text_rendering="optimize_speed" if is_flat else "optimize_legibility",
        )
        return Image.open(BytesIO(png)).convert("RGBA")


def colour_of(mark: int) -> bytes:
    """Colours are far apart, so that a blend of two is seldom a third."""
    return ((mark + 1) * 0x9E3779 % 2**24).to_bytes(3)


def pixels_of(marks: Set[int], picture: Image.Image) -> dict[int, int]:
    """How many pixels each of these has in a picture of their colours, if any."""
    counts: list[tuple[int, Any]] = picture.getcolors(picture.width * picture.height) or []
    by_colour = {bytes(colour[:3]): count for count, colour in counts if colour[3] == 255}
    return {each: by_colour[colour] for each in marks if (colour := colour_of(each)) in by_colour}


def difference(one: Image.Image, other: Image.Image) -> Image.Image:
    """A mask of the pixels that differ."""
    bands = ImageChops.difference(one.convert("RGBa"), other.convert("RGBa")).split()
    return reduce(ImageChops.lighter, bands).point([0] * (_ROUNDING + 1) + [255] * (255 - _ROUNDING))


@contextmanager
def _set(settings: Sequence[_Setting]) -> Iterator[None]:
    """Give elements these attributes for a while. None takes one away."""

    def apply(values: Sequence[_Setting]) -> None:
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


def _flatten(root: _Element) -> None:
    """Have each mark paint solidly in its `color`, which is black until it is given one."""
    stencils = {each for top in root.iter("{*}clipPath", "{*}mask") for each in top.iter()}
    root.set("fill", root.get("fill", "black"))
    for element in root.iter():
        if element in stencils:
            # It would inherit no colour.
            if local_name(element) == "mask":
                element.attrib.update({"fill": element.get("fill", "black"), "color": element.get("color", "black")})
            continue
        if local_name(element) == "image":
            element.tag = f"{{{SVG}}}rect"
            element.attrib.update({"href": "", "fill": "black", "stroke": "none"})
        for name in ("fill", "stroke"):
            if element.get(name, "none").strip() not in ("none", "inherit"):
                element.set(name, "currentColor")
        for name in _EFFECTS:
            element.attrib.pop(name, "")


def _family_of(font: Path) -> str:
    from fontTools.ttLib import TTFont

    with TTFont(font, lazy=True, fontNumber=0) as parsed:
        return str(parsed["name"].getDebugName(16) or parsed["name"].getDebugName(1))
