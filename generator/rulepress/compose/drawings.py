"""The text in SVG drawings, which the page's style sheets don't reach."""

from __future__ import annotations

import re
from collections.abc import Collection

from lxml import etree

from rulepress.compose.fallback_fonts import EXTRA_FAMILY, SYMBOL_FONTS

_BODY = ",".join(("rulepress-body", "rulepress-fallback", EXTRA_FAMILY, *SYMBOL_FONTS))
_DECLARATION = re.compile(r"(?<=font-family:)[^;}]*")


def _parsed(svg: bytes) -> etree._Element:
    return etree.fromstring(svg, etree.XMLParser(huge_tree=True))


def text_of(svg: bytes) -> str:
    return "".join(str(piece) for text in _parsed(svg).iter("{*}text") for piece in text.itertext())


def in_project_fonts(svg: bytes, fonts: Collection[str]) -> bytes:
    """Text that names no font, or would take any sans-serif, gets the body font and not this computer's."""
    if not re.search(rb"[<:]text\b", svg):
        return svg

    def chosen(families: str) -> str:
        named = [name.strip(" '\"\n\t") for name in families.split(",")]
        own = [name for name in named if name in fonts]
        return ",".join([*own, _BODY]) if own or "sans-serif" in map(str.lower, named) else families

    root = _parsed(svg)
    root.set("font-family", root.get("font-family", _BODY))
    for element in root.iter(etree.Element):
        if families := element.get("font-family"):
            element.set("font-family", chosen(families))
        if style := element.get("style"):
            element.set("style", _DECLARATION.sub(lambda match: chosen(match[0]), style))
        if etree.QName(element).localname == "style":
            element.text = _DECLARATION.sub(lambda match: chosen(match[0]), element.text or "")
    return etree.tostring(root)
