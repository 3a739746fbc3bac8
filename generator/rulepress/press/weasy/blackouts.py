"""Finds words and pictures that the text blacks out with a box of its own. They would still be in the file."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any, NamedTuple

from rulepress.document.elements import Position
from rulepress.press.weasy.boxes import border, children_of, kinds, sections_in
from rulepress.press.weasy.layout import Layout

# In pixels each way. A rule or a corner's trim covers less.
_TELLING = 6


class Blackout(NamedTuple):
    part: int
    what: str
    position: Position


class _Painted(NamedTuple):
    box: Any
    # The higher is painted later.
    rank: tuple[int, int]
    position: Position


def blackouts_in(layout: Layout) -> Iterator[Blackout]:
    for section in (each for page in layout.document.pages for each in sections_in(page._page_box)):
        if not any("position" in each.get("style", "") for each in section.element.iter()):
            continue
        painted: list[_Painted] = []
        _gather(_Painted(section, (0, 0), Position()), painted)
        content = [each for each in painted if _is_content(each.box)]
        for patch in (each for each in painted if _is_patch(each.box)):
            if under := next((e.box for e in content if e.rank < patch.rank and _overlap(e.box, patch.box)), None):
                what = "a picture" if isinstance(under, kinds.ReplacedBox) else "some words"
                yield Blackout(int(section.element.get("data-part")), what, patch.position)


def _gather(holder: _Painted, painted: list[_Painted]) -> None:
    for box in children_of(holder.box) if isinstance(holder.box, kinds.ParentBox) else ():
        own = holder._replace(box=box)
        if not isinstance(box, kinds.TextBox) and box.style["position"] != "static":
            level = box.style["z_index"]
            own = own._replace(rank=(holder.rank[0] if level == "auto" else level, len(painted) + 1))
        attributes = box.element.attrib if box.element is not None else {}
        if (number := attributes.get("data-line", "")).isdecimal():
            own = own._replace(position=Position(attributes.get("data-file", own.position.file), int(number[:9])))
        painted.append(own)
        _gather(own, painted)


def _is_content(box: Any) -> bool:
    return isinstance(box, kinds.ReplacedBox) or (isinstance(box, kinds.TextBox) and bool(box.text.strip()))


def _is_patch(box: Any) -> bool:
    """Whether it is an empty, solid box that its own style has placed."""
    if not isinstance(box, kinds.BlockContainerBox) or box.element is None or "::" in box.element_tag:
        return False
    is_placed = "position" in box.element.get("style", "") and box.style["position"] != "static"
    is_solid = getattr(box.style["background_color"], "alpha", 1) == 1 and box.style["opacity"] == 1
    return is_placed and is_solid and not "".join(box.element.itertext()).strip()


def _overlap(one: Any, other: Any) -> bool:
    shared = border(one).within(border(other))
    return min(shared.right - shared.left, shared.bottom - shared.top) >= _TELLING
