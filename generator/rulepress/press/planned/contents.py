"""Chooses how deep a list of contents goes, and in how many columns, from the widths of its lines."""

from __future__ import annotations

from collections.abc import Sequence
from math import ceil
from typing import NamedTuple

from lxml.html import HtmlElement

from rulepress.document.layout.contents import USEFUL
from rulepress.press.measured import Area

MOST_COLUMNS = 4
# As styles/book.css sets them: a line and a tight line in ems, and the type of three columns or more.
LINE = 1.75
TIGHT_LINE = 1.39
SMALL_TYPE = 0.86
# In ems: the title above, and the width past which one column would part titles from their numbers.
TITLE = 5
WIDE_PAGE = 45
NEARLY_FULL = 0.8


class Way(NamedTuple):
    columns: int
    is_tight: bool


def fit_contents(nav: HtmlElement, widths: Sequence[float], area: Area) -> list[Way]:
    """Keep the deepest levels that one page holds, and give the ways to set them, best first. `widths` are in ems."""
    items = nav.findall("ul/li")
    if len(widths) != len(items) or not items:
        return [Way(1, False)]
    levels = [int(item.get("class", "").removeprefix("level-")[:1] or 1) for item in items]
    depths = sorted(set(levels))
    chosen = depths[0], 0, 1
    for depth in depths:
        lines = sorted(width for width, level in zip(widths, levels, strict=True) if level <= depth)
        columns = _columns_for(lines, area)
        is_too_deep = len(lines) > _capacity(area, columns) or columns > (2 if depth in depths[:2] else 1)
        if chosen[1] >= USEFUL and is_too_deep:
            break
        chosen = depth, len(lines), columns
    depth, count, columns = chosen
    for item, level in zip(items, levels, strict=True):
        if level > depth and nav.get("data-fit") == "depth":
            item.drop_tree()
    fill = count / _capacity(area, columns)
    is_tight = count * LINE > columns * (area.height / area.em - TITLE)
    if "amid-text" in nav.classes and count > USEFUL / 2:
        # What stands above it may leave less than a page.
        more = min(columns + 1, MOST_COLUMNS)
        return list(dict.fromkeys([Way(columns, is_tight), Way(columns, True), Way(more, False), Way(more, True)]))
    # Near a full page, only measuring can tell whether it spills.
    ways = [Way(columns, is_tight), *[Way(columns, True)] * (not is_tight and fill > NEARLY_FULL * TIGHT_LINE / LINE)]
    return ways + [Way(columns + 1, True)] * (NEARLY_FULL < fill < 1.2 and columns < MOST_COLUMNS)


def _columns_for(widths: Sequence[float], area: Area) -> int:
    """As few columns as hold these lines on a page, so long as nearly all of them fit a column's width."""
    usual = widths[len(widths) * 9 // 10] * SMALL_TYPE
    fewest = 2 if area.width / area.em > WIDE_PAGE and len(widths) > USEFUL / 2 else 1
    possible = [count for count in range(fewest, MOST_COLUMNS + 1) if area.column(count) / area.em >= usual] or [1]
    if len(widths) > _capacity(area, possible[-1]):
        # To save a page, more of them may wrap.
        shorter = widths[len(widths) * 3 // 4] * SMALL_TYPE
        possible += [
            count for count in range(possible[-1] + 1, MOST_COLUMNS + 1) if area.column(count) / area.em >= shorter
        ]
    return min(possible, key=lambda count: ceil(_lines_in(widths, area, count) / _capacity(area, count)))


def _lines_in(widths: Sequence[float], area: Area, columns: int) -> int:
    room = area.column(columns) / area.em / (SMALL_TYPE if columns > 2 else 1)
    return sum(ceil(width / room) for width in widths)


def _capacity(area: Area, columns: int) -> float:
    return columns * (area.height / area.em - TITLE) / (TIGHT_LINE * (SMALL_TYPE if columns > 2 else 1))
