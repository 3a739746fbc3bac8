"""Writes a drawing's styles as attributes, since the renderer knows little CSS."""

from __future__ import annotations

import re
from math import sqrt

from lxml import etree

from rulepress.markup.style_rules import Styled
from rulepress.markup.tree import local_name

SVG = "http://www.w3.org/2000/svg"
# One word of a text has this tag for the while.
WORD = "word"
NUMBER = r"[-+]?(?:\d+\.?\d*|\.\d+)(?:e[-+]?\d\d?)?"
_PIXELS = {"": 1, "px": 1, "pt": 4 / 3, "pc": 16, "in": 96, "cm": 96 / 2.54, "mm": 96 / 25.4, "em": 16}
_LENGTH = re.compile(rf"\s*({NUMBER})({'|'.join(_PIXELS)})\s*")
# What a drawing with no size of its own may come to be shown at.
_WINDOW = 2000
# The renderer reads these only as CSS.
_STYLE_ONLY = ("mix-blend-mode", "isolation", "font", "font-kerning", "marker", "paint-order")
# With these, where or whether an element is drawn depends on the reader.
_UNSETTLED = re.compile("animation.*|transform-box|translate|rotate|scale|offset-.*|systemLanguage")
# Neither the renderer nor the press reads these. Without a colour a shape is still drawn; without its outline, not.
_UNREAD_COLOUR = re.compile(r"\b(?:var|oklch|oklab|lab|lch|color|color-mix|light-dark)\(")
_UNREAD_OUTLINE = re.compile(r"\b(calc|path|inset|circle|ellipse|polygon)\(")
_OUTLINES = {"x", "y", "cx", "cy", "r", "rx", "ry", "width", "height", "d", "transform", "clip-path"}


def settle(element: etree._Element, styled: Styled) -> bool:
    """Give an element the look that it has in print, and tell whether it surely has that look on every screen too."""
    name = local_name(element)
    element.tag = f"{{{SVG}}}{'tspan' if name == WORD else name}"
    if name == "style":
        element.text = None
    style = {key: value for key, value in styled.style.items() if re.fullmatch("[a-z][a-z-]*", key)}
    read = {key: value for key, value in style.items() if not _UNREAD_COLOUR.search(value)}
    if link := element.attrib.pop("{http://www.w3.org/1999/xlink}href", None):
        element.set("href", element.get("href", link))
    if name == "image" and not element.get("href", "").startswith("data:"):
        element.set("href", "")
    # No style may name a file for the renderer to read.
    element.attrib.update({key: value for key, value in read.items() if key not in (*_STYLE_ONLY, "href", "xmlns")})
    for key in ("style", "font-family", "shape-rendering", "text-rendering"):
        element.attrib.pop(key, "")
    if own := ";".join(f"{key}:{read[key]}" for key in _STYLE_ONLY if key in read):
        element.set("style", own)
    if "transform" in read:
        element.set("transform", _as_attribute(read["transform"]))
    for key in _OUTLINES.intersection(element.keys()) if element.getparent() is not None else ():
        if found := _UNREAD_OUTLINE.search(element.attrib[key]):
            raise ValueError(f"it uses {found[1]}(), which can't print")
    is_unread = read != style or re.search(r"%|[\d.][a-z]{2}", element.get("transform", ""))
    return not (styled.at_times or is_unread or any(map(_UNSETTLED.fullmatch, element.keys())))


def _as_attribute(transform: str) -> str:
    """A CSS transform, without its units."""
    units = _PIXELS | {"deg": 1, "turn": 360, "rad": 57.29578}
    plain = re.sub(rf"({NUMBER})({'|'.join(filter(None, units))})", lambda n: f"{float(n[1]) * units[n[2]]}", transform)
    plain = re.sub(r"translateX\(", "translate(", re.sub(r"translateY\(", "translate(0 ", plain))
    return re.sub(r"scaleX\(([^)]*)", r"scale(\1 1", re.sub(r"scaleY\(", "scale(1 ", plain))


def size_of(root: etree._Element) -> tuple[float, float]:
    """The canvas in CSS pixels."""
    lengths = (_LENGTH.fullmatch(root.get(side, "")) for side in ("width", "height"))
    stated = [float(found[1]) * _PIXELS[found[2]] for found in lengths if found]
    viewed = [float(side) for side in re.findall(NUMBER, root.get("viewBox", "").lower())[2:]]
    sizes = (stated, viewed, [_WINDOW, _WINDOW])
    width, height = next(size for size in sizes if len(size) == 2 and min(size) > 0)
    return width, height


def zoom_of(element: etree._Element) -> float:
    """How much its own transform, and those round it, enlarge it."""
    zoom = 1.0
    transforms = " ".join(each.get("transform", "") for each in (element, *element.iterancestors()))
    for name, given in re.findall(r"(scale|matrix)\s*\(([^)]*)", transforms):
        n = [float(each) for each in re.findall(NUMBER, given.lower())] or [1]
        zoom *= sqrt(abs(n[0] * n[3] - n[1] * n[2] if name == "matrix" and len(n) == 6 else n[0] * n[-1]))
    return zoom or 1


def inherited(element: etree._Element, name: str) -> str:
    """The value that it, or the nearest element round it, gives."""
    values = (each.get(name, "").strip() for each in (element, *element.iterancestors()))
    return next((value for value in values if value not in ("", "inherit")), "")
