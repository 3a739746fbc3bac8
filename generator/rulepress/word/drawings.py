"""Takes each drawing apart into its pictures and text boxes, and sets those that float among the paragraphs."""

from __future__ import annotations

import math
import re
from copy import deepcopy

from lxml import etree

from rulepress.reporting.problems import RulepressError
from rulepress.word import CAUSE, REMEDY
from rulepress.word.package import Package, Part
from rulepress.word.pictures import Framing, address_of
from rulepress.word.text_boxes import join_scraps
from rulepress.word.xml import CLOSE, OPEN, Node, R, W, add, is_blank, is_on, new_run, number_in, paragraph_of, remove

BACKDROP = f"{OPEN}backdrop{CLOSE}"
SHAPES = f"{OPEN}shapes{CLOSE}"
# In pixels. A wider picture leaves too little room for text beside it on a small page.
WIDEST_BESIDE_TEXT = 230
SMALLEST_BACKDROP = 500
# Of Word's usual page.
MARGIN = 96
TEXT_WIDTH = 610
_EMU_PER_PIXEL = 9525
_PIXELS = {"pt": 4 / 3, "in": 96, "cm": 96 / 2.54, "mm": 96 / 25.4, "px": 1}
_AS_PICTURE = "In Word, cut it and use Paste Special to put it back as a PNG."
# Word describes a picture by where it came from, which is nobody's business.
_ORIGIN = re.compile(r"\\|://|^/|\.(?:png|jpe?g|gif|webp|bmp|tiff?|svg)$", re.IGNORECASE)


class Drawings:
    def __init__(self, package: Package) -> None:
        self._package = package
        # The attributes of each `img`, whose number stands in the text.
        self.pictures: list[dict[str, str]] = []

    def take_apart(self, part: Part) -> None:
        for backdrop in _backdrops(part.root):
            backdrop.addprevious(new_run(BACKDROP)[0])
            remove(backdrop)
        # Backwards, so that those in a text box come before it, and those of one paragraph keep their order.
        for drawing in reversed(list(part.root.iter(f"{W}drawing", f"{W}pict", f"{W}object"))):
            paragraph = paragraph_of(drawing)
            if paragraph is not None:
                self._take_apart(drawing, paragraph, part)
            remove(drawing)

    def _take_apart(self, drawing: Node, paragraph: Node, part: Part) -> None:
        for each in list(drawing.iter()):
            if is_on(each.get("hidden")) and (named := each.getparent()) is not None:
                # A group's member has its name one level further down than a whole drawing has.
                remove(next(named.iterancestors()) if "}nv" in str(named.tag) else named)
            elif re.search(r"visibility: *hidden", each.get("style", "")):
                remove(each)
        boxes = [box for box in drawing.iter(f"{W}txbxContent") if not is_blank(box)]
        for box in reversed(join_scraps(boxes)):
            paragraph.addnext(_as_table(box, paragraph))
        found = [self._picture(each, drawing, part) for each in drawing.iter("{*}pic", "{*}imagedata")]
        if next(drawing.iter("{*}chart", "{*}relIds"), None) is not None:
            found.append({CAUSE: "A chart or SmartArt can't be printed from a Word file.", REMEDY: _AS_PICTURE})
        text = "".join(f"{OPEN}picture {len(self.pictures) + index}{CLOSE}" for index in range(len(found)))
        self.pictures += found
        if any(name.endswith("}hr") for each in drawing for name in map(str, each.attrib)):
            text += f"{OPEN}rule{CLOSE}"
        elif len(list(drawing.iter("{*}wsp"))) > len(boxes) or (len(drawing) and not found and not boxes):
            text += SHAPES
        if found and drawing.find("{*}anchor") is not None:
            own = _like(paragraph)
            own.append(new_run(text))
            is_beside = "align" in found[0] and not _starts_with_break(paragraph)
            (paragraph.addprevious if is_beside else paragraph.addnext)(own)
        else:
            drawing.addprevious(new_run(text)[0])

    def _picture(self, node: Node, drawing: Node, part: Part) -> dict[str, str]:
        is_old = str(node.tag).endswith("imagedata")
        framing, width = _old_frame(node) if is_old else _frame(node, drawing)
        named = next(node.iterancestors()) if is_old else drawing.find("*/{*}docPr")
        description = "" if named is None else named.get("descr") or named.get("title") or named.get("alt") or ""
        # Word adds a paragraph to say that it wrote the description itself.
        description = description.partition("\n\n")[0].strip()
        picture = {"alt": "" if _ORIGIN.search(description) else description}
        if width >= 1:
            picture["width"] = str(round(width))
        side = _side_of(drawing, width)
        is_wrapped = next(drawing.iter("{*}wrapSquare", "{*}wrapTight", "{*}wrapThrough"), None) is not None
        if is_wrapped and side in ("left", "right") and width <= WIDEST_BESIDE_TEXT:
            picture["align"] = side
        names = (
            each.get(R + key, "")
            for each in (*node.iter("{*}blip", "{*}svgBlip"), node)
            for key in ("embed", "id", "link")
        )
        target = next((part.targets[name] for name in names if name in part.targets), None)
        try:
            if target and target.is_outside:
                is_web = target.name.lower().startswith(("http:", "https:"))
                return picture | {"src": target.name if is_web else re.split(r"[/\\]", target.name)[-1]}
            name = target.name if target else ""
            return picture | {"src": address_of(self._package.read(name), name, framing)}
        except KeyError:
            return {CAUSE: "This picture is missing from the Word file.", REMEDY: "Insert it again."}
        except RulepressError as error:
            return {CAUSE: error.problems[0].cause, REMEDY: error.problems[0].remedy}


def _backdrops(root: Node) -> list[Node]:
    """Large pictures that lie behind the text again and again, such as parchment. They are the paper, not the book."""
    uses: dict[str, list[Node]] = {}
    for anchor in root.iter("{*}anchor"):
        is_behind = is_on(anchor.get("behindDoc")) and anchor.find("{*}wrapNone") is not None
        is_large = _side(anchor.find("{*}extent"), "cx") > SMALLEST_BACKDROP * _EMU_PER_PIXEL
        names = [each.get(f"{R}embed", "") for each in anchor.iter("{*}blip")]
        if is_behind and is_large and len(names) == 1 and anchor.find(f".//{W}txbxContent") is None:
            uses.setdefault(names[0], []).append(next(anchor.iterancestors()))
    return [drawing for own in uses.values() if len(own) > 1 for drawing in own]


def _side_of(drawing: Node, width: float) -> str:
    """The side that a floating picture is aligned to, or was dragged towards."""
    position = drawing.find("{*}anchor/{*}positionH")
    if position is None or not (offset := position.findtext("{*}posOffset")):
        return "" if position is None else position.findtext("{*}align", "")
    middle = number_in(offset) / _EMU_PER_PIXEL + width / 2 - MARGIN * (position.get("relativeFrom") == "page")
    return "left" if middle < TEXT_WIDTH / 2 else "right"


def _starts_with_break(paragraph: Node) -> bool:
    return paragraph.find(f".//{W}br[@{W}type='page']") is not None


def _like(paragraph: Node) -> Node:
    """A new paragraph for what is anchored in this one. It is in the same block, so a secret's picture is secret."""
    return etree.Element(f"{W}p", {"anchor-style": style_id_of(paragraph)})


def style_id_of(paragraph: Node) -> str:
    style = paragraph.find(f"{W}pPr/{W}pStyle")
    return "" if style is None else style.get(f"{W}val", "")


def _as_table(box: Node, anchor: Node) -> Node:
    """A text box as a table of one cell, which is the other way to draw a box in Word."""
    table = etree.Element(f"{W}tbl", {"anchor-style": style_id_of(anchor)})
    add(add(table, "tr"), "tc").extend(deepcopy(each) for each in box)
    return table


def _frame(picture: Node, drawing: Node) -> tuple[Framing, float]:
    """How a picture is cut and turned, and its width in pixels."""
    rectangle = picture.find("{*}blipFill/{*}srcRect")
    cut = tuple(_share(None if rectangle is None else rectangle.get(side), 100_000) for side in "ltrb")
    form = picture.find("{*}spPr/{*}xfrm")
    said = {} if form is None else dict(form.attrib)
    turn = number_in(said.get("rot")) / 60_000 % 360
    groups = [each.find("{*}grpSpPr/{*}xfrm") for each in picture.iterancestors("{*}wgp", "{*}grpSp", "{*}wpc")]
    size = picture.find("{*}spPr/{*}xfrm/{*}ext") if groups else drawing.find("*/{*}extent")
    width = _side(size, "cx") * abs(math.cos(math.radians(turn))) + _side(size, "cy") * abs(
        math.sin(math.radians(turn))
    )
    for group in groups:
        if group is not None and (inner := _side(group.find("{*}chExt"), "cx")):
            width *= _side(group.find("{*}ext"), "cx") / inner
    return Framing(cut, turn, is_on(said.get("flipH")), is_on(said.get("flipV"))), width / _EMU_PER_PIXEL


def _old_frame(picture: Node) -> tuple[Framing, float]:
    """The same for a picture in VML, as Word wrote them before 2007."""
    cut = tuple(_share(picture.get(f"crop{side}"), 1) for side in ("left", "top", "right", "bottom"))
    width = re.search(r"(?<![\w-])width: *(\d*\.?\d+)(pt|in|cm|mm|px)", next(picture.iterancestors()).get("style", ""))
    return Framing(cut), float(width[1]) * _PIXELS[width[2]] if width else 0


def _side(size: Node | None, name: str) -> int:
    return 0 if size is None else number_in(size.get(name))


def _share(typed: str | None, whole: int) -> float:
    """A negative one only pads the picture."""
    found = re.fullmatch(r"(\d*\.?\d+)([%f]?)", typed or "")
    return float(found[1]) / {"%": 100, "f": 65_536}.get(found[2], whole) if found else 0
