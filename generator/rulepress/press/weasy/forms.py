"""Gives each field of a form a drawing of its value, which every viewer then shows as it is.

WeasyPrint leaves that to viewers. They know one font for a field, shape no script, and clip what is too long.
"""

from __future__ import annotations

import re
from collections.abc import Callable
from typing import Any, NamedTuple

from pydyf import Array, Dictionary, Stream, String

from rulepress.press.measured import PIXELS_PER_POINT
from rulepress.press.weasy.native import import_weasyprint
from rulepress.press.weasy.objects import object_at

weasyprint = import_weasyprint()

SMALLEST_POINTS = 6.0
_SHRINK = 0.96
# As shares of the type size: the distance between lines, and the room left at each side.
_LEADING = 1.25
_INSET = 0.1
_LINE_BREAK = re.compile("\r\n|[\n\r\v\f\x85\u2028\u2029]")
# The tick, in ZapfDingbats, which every viewer has. press/forms.py declares the font by this name.
_TICK_FONT = "ZaDb"
_TICK = "4"


class Line(NamedTuple):
    """A line of a field's value. Lengths are in CSS pixels, from the top left of the field."""

    # WeasyPrint's box for the text.
    text: Any
    left: float
    baseline: float


class Value(NamedTuple):
    """A field's value, set in the largest type that fits, or else in the smallest."""

    lines: list[Line]
    size: float
    # By how much it is too large, if it is.
    excess_width: float
    excess_height: float


def value_of(box: Any) -> Value | None:
    """How a field's value is set. None for an empty field, or a box to tick."""
    element = box.element
    is_long = element.tag == "textarea"
    typed = (element.text or "") if is_long else element.get("value", "")
    if element.get("type") == "checkbox" or not typed.strip():
        return None
    # Phones add U+FE0F to signs such as ♥, and it would call for another font.
    paragraphs = _LINE_BREAK.split(typed.rstrip().replace("\t", " ").replace("\ufe0f", ""))
    size = box.style["font_size"]
    smallest = min(size, SMALLEST_POINTS * PIXELS_PER_POINT)
    while True:
        value = _set(box, paragraphs if is_long else [" ".join(paragraphs)], size, wraps=is_long)
        if size <= smallest or not (value.excess_width or value.excess_height):
            return value
        size = max(smallest, size * _SHRINK)


def _set(box: Any, paragraphs: list[str], size: float, *, wraps: bool) -> Value:
    style = box.style.copy()
    style["font_size"] = size
    style["white_space"] = "pre-line" if wraps else "pre"
    style["overflow_wrap"] = "break-word" if wraps else "normal"
    style["hyphens"] = "manual"
    style["line_height"] = "normal"
    inset = _INSET * size
    room = box.width - 2 * inset
    texts = [text for paragraph in paragraphs for text in _broken(box, style, paragraph, room if wraps else None)]
    # Capitals are about 0.7 of the type size high. One line stands in the middle, and many start at the top.
    first = size * 1.05 if wraps else box.height / 2 + size * 0.35
    lines = [
        Line(text=text, left=inset + _indent(style, room - text.width), baseline=first + number * size * _LEADING)
        for number, text in enumerate(texts)
        if text
    ]
    extents = [_ink_extent(line) for line in lines]
    top = min((top for top, _ in extents), default=0)
    bottom = max((bottom for _, bottom in extents), default=0)
    if wraps:
        top -= inset
        bottom += inset
    # A tall script moves clear of the edge, if that is all that it needs.
    shift = max(-top, min(0, box.height - bottom))
    return Value(
        lines=[line._replace(baseline=line.baseline + shift) for line in lines],
        size=size,
        excess_width=max([0, *(line.text.width - room for line in lines)]),
        excess_height=max(0, bottom - top - box.height),
    )


def _broken(box: Any, style: Any, paragraph: str, room: float | None) -> list[Any]:
    """A text box for each line of a paragraph, or None for an empty one."""
    if not paragraph.strip():
        return [None]
    whole = weasyprint.formatting_structure.boxes.TextBox(box.element_tag, style, box.element, paragraph)
    texts = []
    start = 0
    while start is not None:
        text, start, _ = weasyprint.layout.inline.split_text_box(None, whole, room, start)
        if text:
            texts.append(text)
    return texts


def _indent(style: Any, spare: float) -> float:
    return max(0, spare) * _alignment(style) / 2


def _alignment(style: Any) -> int:
    """As a PDF counts it: 0 for left, 1 for centred and 2 for right."""
    start = 2 if style["direction"] == "rtl" else 0
    return {"left": 0, "center": 1, "right": 2, "end": 2 - start}.get(style["text_align_all"], start)


def _ink_extent(line: Line) -> tuple[float, float]:
    """The top and bottom of a line's letters."""
    native = weasyprint.text.ffi
    layout = line.text.pango_layout
    layout.reactivate(line.text.style)
    ink = native.ffi.new("PangoRectangle *")
    native.pango.pango_layout_line_get_extents(layout.get_first_line()[0], ink, native.ffi.NULL)
    layout.deactivate()
    top = line.baseline + ink.y * native.FROM_UNITS
    return top, top + ink.height * native.FROM_UNITS


def with_drawings(add_forms: Callable[..., None]) -> Callable[..., None]:
    """Wrap the function with which WeasyPrint adds a page's fields to a PDF."""

    def add_drawn_forms(forms: Any, matrix: Any, pdf: Any, page: Any, resources: Any, stream: Any, fonts: Any) -> None:
        add_forms(forms, matrix, pdf, page, resources, stream, fonts)
        boxes = [box for fields in forms.values() for box, _ in fields]
        for box in boxes:
            field = box.widget_annotation
            left, top, right, bottom = field["Rect"]
            field["Rect"] = Array((left, min(top, bottom), right, max(top, bottom)))
            if field["FT"] == "/Btn":
                _mend_box(field, pdf)
            elif field["FT"] == "/Tx":
                _mend_text_field(box, pdf, resources, stream)
        if boxes:
            pdf.catalog["AcroForm"]["NeedAppearances"] = "false"
        if stream._tags is None:
            # An untagged PDF is only drawn, so it needs no whole fonts to type in.
            for font in stream._fonts.values():
                font.used_in_forms = False

    return add_drawn_forms


def _mend_box(field: Any, pdf: Any) -> None:
    """Give a box both its states, and name its tick for a viewer that draws its own."""
    states = field["AP"]["N"]
    ticked = object_at(pdf, states["on"])
    empty = Stream([b"q Q"], {"Type": "/XObject", "Subtype": "/Form", "BBox": ticked.extra["BBox"]})
    pdf.add_object(empty)
    states["Off"] = empty.reference
    field["DA"] = String(f"/{_TICK_FONT} 0 Tf 0 g")
    # The page draws the box's border.
    field["MK"] = Dictionary({"CA": String(_TICK)})


def _mend_text_field(box: Any, pdf: Any, resources: Any, page_stream: Any) -> None:
    field = box.widget_annotation
    if alignment := _alignment(box.style):
        field["Q"] = alignment
    value = value_of(box)
    if value is None:
        return
    # WeasyPrint hides only the first line of a long field's text.
    box.children = ()
    size = (box.width / PIXELS_PER_POINT, box.height / PIXELS_PER_POINT)
    form = {"Type": "/XObject", "Subtype": "/Form", "BBox": Array((0, 0, *size)), "Resources": resources.reference}
    drawing = page_stream.clone(extra=Dictionary(form), tags=None)
    drawing.begin_marked_content("Tx")
    with drawing.stacked():
        drawing.transform(a=1 / PIXELS_PER_POINT, d=-1 / PIXELS_PER_POINT, f=size[1])
        for line in value.lines:
            line.text.position_x = line.left
            line.text.position_y = line.baseline - line.text.baseline
            weasyprint.draw.text.draw_text(drawing, line.text, 0, "clip", "none")
    drawing.end_marked_content()
    pdf.add_object(drawing)
    field["AP"] = Dictionary({"N": drawing.reference})
    # Whoever edits the value starts at the size at which it fits.
    field["DA"] = String(re.sub(rb"\S+ Tf", b"%.2f Tf" % (value.size / PIXELS_PER_POINT), field["DA"].string))
