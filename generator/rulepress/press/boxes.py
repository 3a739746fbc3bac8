"""Reads WeasyPrint's private tree of laid-out boxes. Only this module and feather.py touch it."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Any, NamedTuple

from rulepress.press.layout import BASE, weasyprint

kinds = weasyprint.formatting_structure.boxes
MM = 96 / 25.4
POINT = 96 / 72
TOLERANCE = 0.75


class Overflow(NamedTuple):
    millimetres: float
    is_wide: bool
    what: str
    line: int | None


class Text(NamedTuple):
    text: str
    families: tuple[str, ...]
    line: int | None
    edge_mm: float


class Picture(NamedTuple):
    address: str
    dpi: float
    line: int | None


@dataclass
class Laid:
    """What became of one part."""

    pages: list[int] = field(default_factory=list)
    body_points: float = 0
    smallest_points: float = 1000
    # The height of what ran on to further pages.
    spilled_mm: float = 0
    overflows: list[Overflow] = field(default_factory=list)
    texts: list[Text] = field(default_factory=list)
    pictures: list[Picture] = field(default_factory=list)
    # The pages on which each marked question prints.
    asks: dict[str, set[int]] = field(default_factory=dict)


class _Room(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float


def children_of(box: Any) -> list[Any]:
    return [getattr(child, "_box", child) for child in box.children]


def sections_in(box: Any) -> list[Any]:
    if box.element is not None and box.element.get("data-part") is not None:
        return [box]
    return [section for child in children_of(box) for section in sections_in(child)]


def survey(document: Any) -> dict[int, Laid]:
    parts: dict[int, Laid] = {}
    for index, page in enumerate(document.pages):
        box = page._page_box
        trim = _Room(0, 0, page.width, page.height)
        area = _Room(box.content_box_x(), 0, box.content_box_x() + box.width, box.content_box_y() + box.height)
        for section in sections_in(box):
            laid = parts.setdefault(int(section.element.get("data-part")), Laid())
            if laid.pages and index not in laid.pages:
                laid.spilled_mm += section.height / MM
            laid.pages = sorted({*laid.pages, index})
            laid.body_points = section.style["font_size"] / POINT
            _walk(section, laid, index, trim, area, None)
        for margin in (child for child in box.children if isinstance(child, kinds.MarginBox) and parts):
            marginal = Laid()
            _walk(margin, marginal, index, trim, trim, None)
            parts[max(parts)].texts += marginal.texts
    return parts


def _walk(box: Any, laid: Laid, page: int, trim: _Room, room: _Room, line: int | None) -> None:
    """`room` is where the box must stay: its page, narrowed by each block that holds it."""
    if isinstance(box, kinds.TextBox):
        if text := box.text.strip():
            extent = _Room(box.position_x, box.position_y, box.position_x + box.width, box.position_y + box.height)
            # A line's box is taller than its letters, so only the letters' height is held to the room.
            slack = max(0, box.height - 0.75 * box.style["font_size"]) / 2
            extent = extent._replace(top=extent.top + slack, bottom=extent.bottom - slack)
            edge = min(extent.left, extent.top, trim.right - extent.right, trim.bottom - extent.bottom)
            laid.texts.append(Text(text, box.style["font_family"], line, edge / MM))
            laid.smallest_points = min(laid.smallest_points, box.style["font_size"] / POINT)
            _check(extent, room, laid, f"'{text[:40]}'", line)
        return
    attributes = box.element.attrib if box.element is not None else {}
    if (number := attributes.get("data-line", "")).isdecimal():
        line = int(number[:9])
    for key in attributes.get("data-asks", "").split():
        laid.asks.setdefault(key, set()).add(page)
    # A marker hangs outside its item, and a positioned box goes where it is put; both must stay on the page.
    if box.is_absolutely_positioned() or (box.element_tag or "").endswith("::marker"):
        room = trim
    if isinstance(box, kinds.ReplacedBox):
        if "bleed" not in attributes.get("class", "").split():
            _check(border(box), room, laid, "a picture", line)
        if pixels := getattr(box.replacement, "width", None) if hasattr(box.replacement, "mode") else None:
            density = max(pixels / (box.width or 1), box.replacement.height / (box.height or 1))
            laid.pictures.append(Picture(attributes.get("src", "").removeprefix(BASE), density * 96, line))
        return
    if isinstance(box, kinds.TableBox):
        _check(border(box), room._replace(top=0), laid, "a table", line)
    elif isinstance(box, kinds.BlockContainerBox) and not box.is_table_wrapper:
        own = border(box)
        room = room._replace(left=max(room.left, own.left), right=min(room.right, own.right))
        if box.style["overflow"] != "visible" or box.style["height"] != "auto":
            room = room._replace(bottom=min(room.bottom, own.bottom))
    for child in children_of(box):
        _walk(child, laid, page, trim, room, line)


def border(box: Any) -> _Room:
    left, top = box.border_box_x(), box.border_box_y()
    return _Room(left, top, left + box.border_width(), top + box.border_height())


def _check(extent: _Room, room: _Room, laid: Laid, what: str, line: int | None) -> None:
    wide = max(extent.right - room.right, room.left - extent.left)
    tall = max(extent.bottom - room.bottom, room.top - extent.top)
    if max(wide, tall) > TOLERANCE:
        laid.overflows.append(Overflow(max(wide, tall) / MM, wide > tall, what, line))


def anchor_pages(document: Any) -> dict[str, int]:
    return {name: number for number, page in reversed(list(enumerate(document.pages, 1))) for name in page.anchors}
