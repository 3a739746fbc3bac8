"""Writes a plan as a document that has one fixed part for each page."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from html import unescape
from itertools import groupby

from rulepress.compose.composed import Composed, HtmlPart
from rulepress.document.elements import tree_of
from rulepress.planning.slices import Column, Page
from rulepress.press.measured import Area
from rulepress.press.planned.found import Found, Origin
from rulepress.press.planned.marks import add_style, html_of
from rulepress.press.planned.markup import area_html, column_html, with_page_numbers
from rulepress.press.planned.pieces import piece_of

# In ems: the space and rule above footnotes, and how much of that is above the rule.
NOTES_GAP = 1.3
ABOVE_RULE = 0.9
LONGEST_ENTRY_NAME = 28
# The pixels of a page's width for each letter of a packed page's head, which shares its line.
PACKED_LETTER = 9.5
_ID = re.compile(r' id="([^"<>]+)"(?=[^<>]*>)')


def paged(composed: Composed, pages: Sequence[Page], passages: Sequence[Found]) -> Composed:
    """Its planned parts, which are all in one run, give way to the pages."""
    planned = [number for number, part in enumerate(composed.parts) if part.columns]
    fixed = [part._replace(origins=(number,)) for number, part in enumerate(composed.parts)]
    parts = [*fixed[: planned[0]], *_parts_of(composed, pages, passages), *fixed[planned[-1] + 1 :]]
    ids = [(unescape(name), number) for number, part in enumerate(parts, 1) for name in _ID.findall(part.html)]
    numbers = dict(reversed(ids))
    numbered = (
        part._replace(html=with_page_numbers(part.html, numbers, page * composed.is_packed)) if part.columns else part
        for page, part in enumerate(parts, 1)
    )
    return replace(composed, parts=tuple(numbered))


def _parts_of(composed: Composed, pages: Sequence[Page], passages: Sequence[Found]) -> Iterator[HtmlPart]:
    heads = [""]
    for found in passages:
        heads.append(found.passage.running or heads[-1])
    last = passages[0]
    for page in pages:
        origins: list[Origin] = [each.source for each in page.slices]
        on_page = [each.found for each in origins] or [last]
        last = on_page[-1]
        numbers = tuple(dict.fromkeys(found.galley.part for found in on_page))
        part = composed.parts[numbers[0]]
        asks = tuple(sorted({key for number in numbers for key in composed.parts[number].asks}))
        running = _running_head(on_page, heads, is_packed=composed.is_packed) if page.bands else ""
        is_plate = len(origins) == 1 and "full-page" in last.passage.names
        html = piece_of(last.passage.forms[0], 0, 1, 0) if is_plate else _page_html(page, on_page, running)
        yield part._replace(html=html, asks=asks, flows=False, origins=numbers)


def _page_html(page: Page, on_page: Sequence[Found], running: str) -> str:
    first = on_page[0]
    area = first.area
    columns = ""
    for band in page.bands:
        for place, column in enumerate(band.columns):
            if column.slices:
                columns += _column_html(column, place, len(band.columns), band.top, band.height)
    return area_html(columns + _notes_html(page, area, first.scale), area.height, running)


def _column_html(column: Column, place: int, count: int, top: float, height: float) -> str:
    blocks = ""
    for _, run in groupby(column.slices, lambda each: each.source.found.number):
        opening, *others = run
        first: Origin = opening.source
        piece = piece_of(first.found.passage.forms[first.form], first.step, first.step + 1 + len(others), column.ratio)
        blocks += _spaced(piece, opening.gap.natural) if blocks and piece.startswith("<h1") else piece
    found: Found = column.slices[0].source.found
    area = found.area
    left = place * (area.column(count) + area.gap(count))
    where = f"position:absolute;left:{left:.2f}px;top:{top:.2f}px;"
    return column_html(blocks, area, count, found.scale, f' data-height="{height:.2f}"', where)


def _spaced(title: str, gap: float) -> str:
    """A chapter that runs on gets the room above it that was planned, which no style sheet knows."""
    root = tree_of(title)
    add_style(root[0], f"margin-top:{gap:.2f}px")
    return html_of(root)


def _notes_html(page: Page, area: Area, scale: float) -> str:
    origins: list[Origin] = [each.source for each in page.slices]
    notes = [
        origin.found.measured.notes[name]
        for origin in origins
        for name in origin.found.passage.forms[origin.form].steps[origin.step].notes
    ]
    if not notes:
        return ""
    rule = (NOTES_GAP - ABOVE_RULE) * area.em
    top = area.height - sum(note.height for note in notes) - rule
    where = f"position:absolute;left:0;top:{top:.2f}px;padding-top:{rule - 0.7:.2f}px;"
    return column_html("".join(note.html for note in notes), area, 1, scale, " data-foot", where)


def _running_head(on_page: Sequence[Found], heads: Sequence[str], *, is_packed: bool) -> str:
    """The chapter at the head of the page, unless its title is there. A page of entries names its first and last.

    A packed page names all its topics.
    """
    first = on_page[0]
    if is_packed:
        topics = dict.fromkeys(filter(None, (heads[found.number + 1] for found in on_page)))
        room = first.area.width / PACKED_LETTER
        ways = (" · ".join(_shortened(topic, letters) for topic in topics) for letters in range(60, 3, -2))
        return next((way for way in ways if len(way) <= room), "")
    if "h1" in first.passage.names:
        return ""
    names = [found.passage.title * ("entry" in found.passage.names) for found in on_page]
    if all(names):
        return " – ".join(dict.fromkeys(map(_shortened, (names[0], names[-1]))))
    return heads[first.number + 1]


def _shortened(name: str, letters: int = LONGEST_ENTRY_NAME) -> str:
    return name if len(name) <= letters else f"{name[: letters - 1].rstrip()}…"
