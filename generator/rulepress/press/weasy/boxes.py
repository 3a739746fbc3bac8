"""Reads WeasyPrint's private tree of laid-out boxes."""

from __future__ import annotations

from collections.abc import Mapping
from math import inf
from typing import Any, NamedTuple

from rulepress.document.elements import Position
from rulepress.press.laid import Laid, Overflow, Picture, Table, Text
from rulepress.press.measured import PIXELS_PER_POINT
from rulepress.press.weasy.forms import value_of
from rulepress.press.weasy.layout import BASE, MM, Layout, weasyprint

kinds = weasyprint.formatting_structure.boxes
TOLERANCE = 0.75


class _Room(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float

    def within(self, other: _Room) -> _Room:
        return _Room(*map(max, self[:2], other[:2]), *map(min, self[2:], other[2:]))


class _Surroundings(NamedTuple):
    """What the boxes around one mean for it."""

    laid: Laid
    page: int
    section: Any
    trim: _Room
    # Beyond `seen` it is cut off; `room` is also narrowed by each block that holds it.
    seen: _Room
    room: _Room
    position: Position = Position()
    matrix: Any = None
    table: Any = None

    def drawn(self, extent: _Room) -> _Room:
        """Where it ends up, once turned, scaled or shifted."""
        if not self.matrix:
            return extent
        xs, ys = zip(*(self.matrix.transform_point(x, y) for x in extent[::2] for y in extent[1::2]), strict=True)
        return _Room(min(xs), min(ys), max(xs), max(ys))


def children_of(box: Any) -> list[Any]:
    return [getattr(child, "_box", child) for child in box.children]


def sections_in(box: Any) -> list[Any]:
    if box.element is not None and box.element.get("data-part") is not None:
        return [box]
    return [section for child in children_of(box) for section in sections_in(child)]


def survey(layout: Layout) -> dict[int, Laid]:
    """What became of each part, by its number."""
    parts: dict[int, Laid] = {}
    for index, page in enumerate(layout.document.pages):
        box = page._page_box
        trim = _Room(0, 0, page.width, page.height)
        area = _Room(box.content_box_x(), 0, box.content_box_x() + box.width, box.content_box_y() + box.height)
        for section in sections_in(box):
            laid = parts.setdefault(int(section.element.get("data-part")), Laid())
            if not laid.pages:
                blocks = (border(child).bottom for child in children_of(section) if child.is_in_normal_flow())
                laid.room_mm, laid.spilled_mm = box.height / MM, min(0, max(blocks, default=0) - area.bottom) / MM
                laid.pages, laid.body_points = [index], section.style["font_size"] / PIXELS_PER_POINT
            elif index != laid.pages[-1]:
                laid.last_mm = section.height / MM
                laid.spilled_mm += laid.last_mm
                laid.pages.append(index)
            _walk(section, _Surroundings(laid, index, section.element, trim, trim, area))
        for notes in (child for child in box.children if isinstance(child, kinds.FootnoteAreaBox) and parts):
            _walk(notes, _Surroundings(next(reversed(parts.values())), index, None, trim, trim, trim))
        if parts:
            next(reversed(parts.values())).texts += _margin_texts(page, index)
    return parts


def margin_texts(layout: Layout) -> list[list[Text]]:
    """The text in each page's margins."""
    return [_margin_texts(page, index) for index, page in enumerate(layout.document.pages)]


def _margin_texts(page: Any, index: int) -> list[Text]:
    trim = _Room(0, 0, page.width, page.height)
    laid = Laid()
    for margin in (child for child in page._page_box.children if isinstance(child, kinds.MarginBox)):
        _walk(margin, _Surroundings(laid, index, None, trim, trim, trim))
    return laid.texts


def _walk(box: Any, place: _Surroundings) -> None:
    if isinstance(box, kinds.TextBox):
        _note_text(box, place)
        return
    attributes = box.element.attrib if box.element is not None else {}
    if (number := attributes.get("data-line", "")).isdecimal():
        place = place._replace(position=Position(attributes.get("data-file", place.position.file), int(number[:9])))
    for key in attributes.get("data-asks", "").split():
        place.laid.asks.setdefault(key, set()).add(place.page)
    if matrix := box.transformation_matrix:
        place = place._replace(matrix=matrix @ place.matrix if place.matrix else matrix)
    # A marker hangs outside its item, and a box that is placed or turned goes where it is put. It must still be seen.
    if matrix or box.is_absolutely_positioned() or (box.element_tag or "").endswith("::marker"):
        place = place._replace(room=place.seen)
    if isinstance(box, kinds.ReplacedBox):
        _note_picture(box, attributes, place)
        return
    if isinstance(box, kinds.TableBox):
        place = place._replace(table=box) if box.element_tag == "table" and not place.table else place
        _check(place.drawn(border(box)), place._replace(room=place.room._replace(top=0)), "a table")
    elif isinstance(box, kinds.BlockContainerBox) and not box.is_table_wrapper:
        own, style = place.drawn(border(box)), box.style
        if box.element_tag in ("input", "textarea"):
            _check(own, place, f"the field '{attributes.get('title', '')}'")
            _note_value(box, place)
            return
        seen = place.seen if style["overflow"] == "visible" else place.seen.within(own)
        has_height = style["height"] != "auto" or style["max_height"].value != inf
        limit = own._replace(top=-inf, bottom=own.bottom if has_height else inf)
        # A hanging first line may reach into the padding of the box round this one.
        if getattr(indent := style["text_indent"], "unit", "") == "px" and indent.value < 0:
            limit = limit._replace(left=limit.left + indent.value)
        # A negative margin reaches out on purpose.
        room = place.room
        room = room._replace(left=room.left + min(0, box.margin_left), right=room.right - min(0, box.margin_right))
        place = place._replace(seen=seen, room=room.within(limit).within(seen))
    for child in children_of(box):
        _walk(child, place)


def _note_text(box: Any, place: _Surroundings) -> None:
    if not (text := box.text.strip()) or box.style["visibility"] != "visible":
        return
    # A line's box is taller than its letters, so only the letters' height is held to the room.
    slack = max(0, box.height - 0.75 * box.style["font_size"]) / 2
    left, top, trim = box.position_x, box.position_y, place.trim
    extent = place.drawn(_Room(left, top + slack, left + box.width, top + box.height - slack))
    edge = min(extent.left, extent.top, trim.right - extent.right, trim.bottom - extent.bottom)
    place.laid.texts.append(Text(text, box.style["font_family"], place.position, place.page, edge / MM))
    place.laid.type_sizes.add(round(box.style["font_size"] / PIXELS_PER_POINT, 3))
    _check(extent, place, f"'{text[:40]}'")


def _note_value(box: Any, place: _Surroundings) -> None:
    """A field's value is set apart from the page's text, and shrinks by itself."""
    if not (value := value_of(box)):
        return
    own = place.drawn(border(box))
    edge = min(own.left, own.top, place.trim.right - own.right, place.trim.bottom - own.bottom)
    text = " ".join(line.text.text for line in value.lines)
    place.laid.texts.append(Text(text, box.style["font_family"], place.position, place.page, edge / MM))
    if value.excess_width or value.excess_height:
        overflow = Overflow(
            millimetres=max(value.excess_width, value.excess_height) / MM,
            is_wide=value.excess_width > value.excess_height,
            what=f"the value '{text[:20]}…' in the field '{box.element.get('title', '')}'",
            position=place.position,
            page=place.page,
            share=0,
            table=None,
            remedy="Shorten it, or give the field more lines.",
        )
        place.laid.overflows.append(overflow)


def _note_picture(box: Any, attributes: Mapping[str, str], place: _Surroundings) -> None:
    if "bleed" not in attributes.get("class", "").split():
        _check(place.drawn(border(box)), place, "a picture")
    if isinstance(picture := box.replacement, weasyprint.images.RasterImage):
        width, height, *_ = weasyprint.layout.replaced.replacedbox_layout(box)
        if width > 0 and height > 0:
            dpi = min(picture.width / width, picture.height / height) * 96
            place.laid.pictures.append(Picture(attributes.get("src", "").removeprefix(BASE), dpi, place.position))


def border(box: Any) -> _Room:
    left, top = box.border_box_x(), box.border_box_y()
    return _Room(left, top, left + box.border_width(), top + box.border_height())


def _check(extent: _Room, place: _Surroundings, what: str) -> None:
    room = place.room
    wide = max(extent.right - room.right, room.left - extent.left)
    tall = max(extent.bottom - room.bottom, room.top - extent.top)
    if (excess := max(wide, tall)) > TOLERANCE:
        span = max(0, room.right - room.left if wide > tall else room.bottom - room.top)
        table = None
        if place.table and place.section is not None:
            table = Table(_path(place.section, place.table.element), place.table.style["font_size"] / PIXELS_PER_POINT)
        overflow = Overflow(
            millimetres=excess / MM,
            is_wide=wide > tall,
            what=what,
            position=place.position,
            page=place.page,
            share=span / (span + excess),
            table=table,
        )
        place.laid.overflows.append(overflow)


def _path(holder: Any, element: Any) -> str:
    for number, child in enumerate(holder, 1):
        if element in child.iter(element.tag):
            return f">:nth-child({number})" + ("" if child is element else _path(child, element))
    return ""
