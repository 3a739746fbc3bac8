"""Pictures' sizes, however they are written, and the class `inline` for those that have words beside them."""

import re

from lxml import etree
from lxml.html import HtmlElement

from rulepress.markup.construct import Construct
from rulepress.markup.reading import Reading
from rulepress.markup.tags import BLOCK_TAGS

_WIDTH_IN_ALT = re.compile(r"(?:^|\| *+)([0-9]{2,4})(?:x[0-9]{1,4})?$")
_WIDTH_IN_SOURCE = re.compile(r" =([0-9]{1,4})x[0-9]{0,4}$")
_LENGTH = re.compile(r"[0-9.]++(?:in|cm|mm|pt|em)")
# These classes place a picture themselves.
_PLACED = {"half", "third", "art", "foot", "bleed"}


def _finish(root: HtmlElement, reading: Reading) -> None:
    pictures = list(root.iter("img"))
    for picture in pictures:
        _read_size(picture)
    for picture in _among_words(root) if pictures else ():
        if _PLACED.isdisjoint(picture.classes) and picture.get("align") not in ("left", "right"):
            picture.classes.add("inline")
            # The web edition lets a picture's height follow its width, which would undo the attribute.
            if picture.get("height", "").isdecimal() and not (picture.get("width") or picture.get("style")):
                picture.set("style", f"height: {picture.get('height')}px")


def _read_size(picture: HtmlElement) -> None:
    if "|" in picture.get("alt", "") and (width := _WIDTH_IN_ALT.search(picture.attrib["alt"])):
        picture.set("alt", picture.attrib["alt"][: width.start()].rstrip())
        picture.set("width", width[1])
    if width := _WIDTH_IN_SOURCE.search(picture.get("src", "")):
        picture.set("src", picture.attrib["src"][: width.start()])
        picture.set("width", width[1])
    # A browser ignores a share of a height that nobody has set.
    if picture.get("height", "").endswith("%"):
        del picture.attrib["height"]
    # As an attribute, "2in" would be two pixels.
    for side in ("width", "height"):
        if _LENGTH.fullmatch(length := picture.get(side, "")):
            del picture.attrib[side]
            picture.set("style", f"{side}: {length}; {picture.get('style', '')}".strip("; "))


def _among_words(root: HtmlElement) -> list[HtmlElement]:
    """The pictures that share a run of text with words. A run ends at a line break, or at the edge of a block."""
    found: list[HtmlElement] = []
    pictures: list[HtmlElement] = []
    has_words = False
    for event, element in etree.iterwalk(root, events=("start", "end")):
        if element.tag in BLOCK_TAGS or element.tag == "br":
            found += pictures if has_words else []
            pictures = []
            has_words = False
        elif element.tag == "img" and event == "start":
            pictures.append(element)
        text = element.text if event == "start" else element.tail
        has_words = has_words or bool(text and text.strip())
    return found


CONSTRUCT = Construct(finish=_finish)
