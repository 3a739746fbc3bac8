"""Pictures' sizes, however they are written, and the class `inline` for those that have words beside them."""

import re

from lxml import etree
from lxml.html import HtmlElement

from rulepress.markup.construct import Construct
from rulepress.markup.reading import Reading
from rulepress.markup.tags import BLOCK_TAGS

_SIZE = re.compile(r"([0-9]{1,5})(?:x[0-9]{1,5})?")
# The words by which Obsidian's themes place, crop and size a picture.
_ADJUSTMENT = re.compile(
    r"left|right|center|ctr|cover|circle|[lr]p|s?ban|banner|portrait|profile|clear|locl|locr|p\+\w{1,3}"
    r"|[hw]-?(?:micro|tiny|small|s-med|m-sm|med(?:ium)?|m-tl|tall|full)"
)
_WIDTH_IN_SOURCE = re.compile(r" =([0-9]{1,4})x[0-9]{0,4}$")
_LENGTH = re.compile(r"[0-9.]++(?:in|cm|mm|pt|em)")
_FLOAT = re.compile(r"\bfloat *+: *+(left|right)\b", re.IGNORECASE)
_WIDTH = re.compile(r"(?<![\w-])width *+: *+([0-9]{1,4}(?:px|%))")
_FOR_SCREEN = re.compile(r"max-height *+: *+[1-9][0-9]++[^;]*+|(?:max-)?(?:width|height) *+: *+[1-9][0-9.]*+v[wh]\b")
# These classes place a picture themselves.
_PLACED = {"half", "third", "art", "foot", "bleed"}


def _finish(root: HtmlElement, reading: Reading) -> None:
    pictures = list(root.iter("img"))
    for picture in pictures:
        _read_options(picture, is_vault=reading.surroundings.is_vault)
        if not reading.surroundings.is_project:
            _read_style(picture)
        _read_size(picture)
    for picture in _among_words(root) if pictures else ():
        if _PLACED.isdisjoint(picture.classes) and picture.get("align") not in ("left", "right"):
            picture.classes.add("inline")
            # The web edition lets a picture's height follow its width, which would undo the attribute.
            if picture.get("height", "").isdecimal() and not (picture.get("width") or picture.get("style")):
                picture.set("style", f"height: {picture.get('height')}px")


def is_picture_option(text: str) -> bool:
    """Whether the text after a bar says how to show a picture, and doesn't describe it."""
    return bool(text.strip()) and all(_SIZE.fullmatch(word) or _ADJUSTMENT.fullmatch(word) for word in text.split())


def picture_option(text: str) -> dict[str, str]:
    """The attributes that such a text asks for."""
    attributes = {}
    for word in text.split():
        if size := _SIZE.fullmatch(word):
            attributes["width"] = size[1]
        elif word in ("left", "right"):
            attributes["align"] = word
    return attributes


def _read_options(picture: HtmlElement, *, is_vault: bool) -> None:
    parts = picture.get("alt", "").split("|")
    if is_vault and _SIZE.fullmatch(parts[0]) and len(parts) == 1:
        parts.insert(0, "")
    while len(parts) > 1 and is_picture_option(parts[-1]):
        picture.attrib.update(picture_option(parts.pop()))
        picture.set("alt", "|".join(parts).rstrip())


def _read_style(picture: HtmlElement) -> None:
    """A float and a width in its style place it as they would as attributes. Limits meant for a screen go."""
    if not (side := _FLOAT.search(style := picture.get("style", ""))) and not _FOR_SCREEN.search(style):
        return
    if side:
        picture.set("align", side[1].lower())
        if width := _WIDTH.search(style):
            picture.set("width", width[1].removesuffix("px"))
        style = _WIDTH.sub("", _FLOAT.sub("", style))
    picture.set("style", _FOR_SCREEN.sub("", style).strip("; "))
    if side and (holder := picture.getparent()) is not None and holder.getparent() is None:
        picture.addprevious(paragraph := holder.makeelement("p", {"data-line": picture.get("data-line", "1")}))
        paragraph.append(picture)


def _read_size(picture: HtmlElement) -> None:
    if width := _WIDTH_IN_SOURCE.search(picture.get("src", "")):
        picture.set("src", picture.attrib["src"][: width.start()])
        picture.set("width", width[1])
    # A browser ignores a share of a height that nobody has set. A fixed one would distort a picture that shrinks.
    if picture.get("height", "").endswith("%") or _LENGTH.fullmatch(picture.get("width", "")):
        picture.attrib.pop("height", "")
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
