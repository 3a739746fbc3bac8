"""A small picture of a plan: the first sheet, the edge to flip, and where to fold and cut."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from rulepress.paper.plan import Placement, Plan, Point, Side, flips_sideways
from rulepress.paper.sizes import Box, Size

# Sheets are drawn in their own millimetres, so these are sized for a picture about 100 pixels tall.
_PADDING = 42
_GAP = 30
_PIXELS_PER_MM = 0.42
_MOST_PAGES = 4
_THIN = 'stroke-width="1.6"'
_BOLD = 'stroke-width="5"'
_FOLD = 'stroke-width="2.4" stroke-dasharray="8 8"'
_TINT = 'fill="currentColor" fill-opacity=".1" stroke="none"'


class _Picture(NamedTuple):
    size: Size
    svg: str


def diagram(plan: Plan) -> str:
    """Inline SVG in the colour of the text around it. It repeats the instructions, so it has no words."""
    pictures = list(_pictures(plan))
    height = max(picture.size.height for picture in pictures) + 2 * _PADDING
    left, groups = float(_GAP / 2), []
    for size, svg in pictures:
        groups.append(f'<g transform="translate({left:g} {(height - size.height) / 2:g})">{svg}</g>')
        left += size.width + _GAP
    width = left - _GAP / 2
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width:g} {height:g}" '
        f'width="{width * _PIXELS_PER_MM:.0f}" height="{height * _PIXELS_PER_MM:.0f}" aria-hidden="true" '
        'fill="none" stroke="currentColor" stroke-width="3" stroke-linecap="round" stroke-linejoin="round" '
        f'text-anchor="middle" font-weight="700">{"".join(groups)}</svg>'
    )


def _pictures(plan: Plan) -> Iterator[_Picture]:
    if plan.kind == "single":
        yield from (_sheet(plan, side) for side in plan.sides[:_MOST_PAGES])
        if len(plan.sides) > _MOST_PAGES:
            yield _Picture(Size(40, 0), _path("M0 0h.1M20 0h.1M40 0h.1", 'stroke-width="8"'))
        return
    front = _sheet(plan, plan.sides[0])
    if plan.duplex == "simplex":
        yield front
    else:
        yield from _flipped(front, _sheet(plan, plan.sides[1]), flips_sideways(plan.sheet, plan.duplex))
    if plan.kind != "cards" or any(mark.kind == "fold" for mark in plan.sides[0].marks):
        yield _Picture(Size(36, 0), _path("M0 0H36M25 -11L36 0L25 11", _BOLD))
        yield _finished(plan)


def _sheet(plan: Plan, side: Side) -> _Picture:
    width, height = plan.sheet
    parts = [_rect(Box.of(plan.sheet), 'rx="3"'), *(_page(placement, plan) for placement in side.placements)]
    if plan.kind == "booklet":
        parts.append(_line((width / 2, 0), (width / 2, height), _FOLD))
    if plan.kind == "pocket":
        parts += [_line((width * fold / 4, 0), (width * fold / 4, height), _FOLD) for fold in (1, 2, 3)]
        parts.append(_line((0, height / 2), (width, height / 2), _FOLD))
    for kind, start, end in side.marks:
        if kind == "cut":
            parts += [_line(start, end, 'stroke-width="7"'), _scissors(start[0] - 18, start[1], 0)]
        elif kind == "fold" and plan.kind == "cards":
            parts.append(_line(start, end, _FOLD))
    if plan.kind == "cards" and side.marks:
        parts.append(_scissors(side.placements[0].box.right, height + 14, -90))
    return _Picture(plan.sheet, "".join(parts))


def _page(placement: Placement, plan: Plan) -> str:
    box = placement.box
    shape = _rect(box, _TINT) + _rect(box, _THIN) if plan.kind == "cards" else _rect(box.grown(-9), _TINT)
    middle = ((box.left + box.right) / 2, (box.top + box.bottom) / 2)
    return shape + _number(placement.number, middle, min(56, min(box.size) / 2), placement.rotation)


def _number(number: int, middle: Point, size: float, rotation: int = 0) -> str:
    # The rule beneath tells an upside-down 6 from a 9, and shows which way is up.
    return (
        f'<g transform="translate({middle[0]:g} {middle[1]:g}) rotate({rotation})">'
        f'<text y="{size * 0.28:.1f}" font-size="{size:.0f}" fill="currentColor" stroke="none">{number}</text>'
        f"{_line((-size / 4, size / 2), (size / 4, size / 2), _THIN)}</g>"
    )


def _flipped(front: _Picture, back: _Picture, sideways: bool) -> Iterator[_Picture]:
    """Both sides, with the edge that they turn on drawn heavy and an arrow going over it."""
    width, height = front.size
    hinge = 'stroke-width="9"'
    if sideways:
        middle = width + _GAP / 2
        front_edge = _line((width, 0), (width, height), hinge)
        back_edge = _line((0, 0), (0, height), hinge)
        arrow = f"M{middle - 55:g} -14q55 -42 110 0m-5 -16l5 16l-17 1"
    else:
        front_edge = _line((0, 0), (width, 0), hinge)
        back_edge = _line((0, height), (width, height), hinge)
        arrow = f"M{width / 2 - 22:g} -12c0 -32 44 -32 44 0m-13 -9l13 9l8 -14"
    yield front._replace(svg=front.svg + front_edge + _path(arrow, _BOLD))
    yield back._replace(svg=back.svg + back_edge)


def _finished(plan: Plan) -> _Picture:
    """The folded thing, a little open, with its spine on the left."""
    width, height = (104, 148) if plan.kind == "booklet" else (72, 102)
    cover = f"M0 14L{width - 12} 28V{height + 28}L0 {height + 14}Z"
    parts = [
        _path(cover, _TINT),
        _path(cover),
        _path(f"M0 14L{width + 4} 0V{height}L{width - 12} {height + 2}"),
    ]
    if plan.kind != "cards":
        parts.append(_path(f"M0 14H{width - 3}V{height + 14}H{width - 12}", _THIN))
    if plan.kind == "booklet" and plan.sheets > 1:
        parts.append(_path(f"M0 44v20M0 {height - 36}v20", 'stroke-width="9"'))
    parts.append(_number(1, (width / 2 - 6, height / 2 + 20), width * 0.42))
    return _Picture(Size(width + 4, height + 28), "".join(parts))


def _scissors(x: float, y: float, angle: int) -> str:
    """Open scissors, pointing right at angle 0."""
    return (
        f'<g transform="translate({x:g} {y:g}) rotate({angle})" stroke-width="3.4">'
        '<circle cx="-17" cy="-10" r="6"/><circle cx="-17" cy="10" r="6"/>'
        f"{_path('M-12 -6L17 11M-12 6L17 -11')}</g>"
    )


def _rect(box: Box, style: str) -> str:
    width, height = box.size
    return f'<rect x="{box.left:g}" y="{box.top:g}" width="{width:g}" height="{height:g}" {style}/>'


def _line(start: Point, end: Point, style: str) -> str:
    return _path(f"M{start[0]:g} {start[1]:g}L{end[0]:g} {end[1]:g}", style)


def _path(outline: str, style: str = "") -> str:
    return f'<path d="{outline}" {style}/>'
