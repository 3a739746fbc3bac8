"""Cuts a chapter into galleys, which are measured apart and kept by their content."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple
from zlib import crc32

from lxml.html import HtmlElement

from rulepress.compose.composed import Composed
from rulepress.compose.web.repeats import without_rolls
from rulepress.document.elements import Position, level_of, new_element, position_of, title_of, tree_of
from rulepress.markup.tags import BLOCK_TAGS
from rulepress.markup.tree import HEADINGS, parent_of
from rulepress.press.planned.marks import html_of

# In letters. At this length, setting up a layout is a small part of its work.
USUAL_LENGTH = 6_000
LONGEST_SHORT_WORD = 16
_SPANS = ("em", "strong", "i", "b", "a", "span", "del", "mark")
# The pages that a heading's class asks for.
ASKED_PAGES = {"one-page": 1, "spread": 2}


class Galley(NamedTuple):
    part: int
    html: str
    # For a section that asks for its own pages: a number for it, and how many it asks for.
    section: int = 0
    pages: int = 0
    title: str = ""
    position: Position = Position()


def galleys_of(composed: Composed) -> list[Galley]:
    found: list[Galley] = []
    for number, part in enumerate(composed.parts):
        if part.columns:
            root = tree_of(without_rolls(part.html))
            _wrap_loose_text(root)
            _spare_short_words(root)
            for blocks, pages in _sections(root, is_one_page=not part.flows):
                section = len(found) + 1 if pages else 0
                named = (title_of(blocks[0])[:60], position_of(blocks[0])) if pages else ()
                found += [Galley(number, html_of(run), section, pages, *named) for run in _runs(blocks)]
    return found


def _wrap_loose_text(root: HtmlElement) -> None:
    """Put what stands between blocks into blocks of its own."""
    holder = None
    if (root.text or "").strip():
        holder = new_element("div", root.text or "")
        root.insert(0, holder)
    for element in list(root)[holder is not None :]:
        if element.tag in BLOCK_TAGS:
            holder = new_element("div", element.tail) if element.tail and element.tail.strip() else None
            element.tail = None
            if holder is not None:
                element.addnext(holder)
            continue
        if holder is None:
            holder = new_element("div")
            element.addprevious(holder)
        holder.append(element)


def _spare_short_words(root: HtmlElement) -> None:
    """WeasyPrint takes a span within a span for the start of a line, where it may break a word to make it fit."""
    for span in root.iter(*_SPANS):
        is_inner = parent_of(span).tag in _SPANS and next(span.iterancestors("table"), None) is None
        if is_inner and 0 < max(map(len, span.text_content().split()), default=0) <= LONGEST_SHORT_WORD:
            span.classes.add("short-words")


def _heading_of(block: HtmlElement) -> HtmlElement | None:
    """A heading, or the one that opens an entry or room."""
    first = block[0] if len(block) and {"entry", "room"} & set(block.classes) else block
    return first if first.tag in HEADINGS else None


def _sections(root: HtmlElement, *, is_one_page: bool) -> Iterator[tuple[list[HtmlElement], int]]:
    """The blocks in runs, each with the pages that it asks for, or 0."""
    run: list[HtmlElement] = []
    level = pages = 0
    for block in root:
        if (heading := _heading_of(block)) is not None and (not pages or level_of(heading) <= level):
            asked = max(ASKED_PAGES.get(name, 0) for name in ("", *heading.classes))
            # The headings just above go with it.
            if (asked or pages) and not is_one_page and (pages or any(each.tag not in HEADINGS for each in run)):
                yield run, pages
                run = []
            level, pages = level_of(heading), asked
        run.append(block)
    if run:
        yield run, pages or int(is_one_page)


def _runs(blocks: list[HtmlElement]) -> Iterator[list[HtmlElement]]:
    """A run ends at a heading, by a chance that its words decide, so that an edit seldom moves any end."""
    run: list[HtmlElement] = []
    length = since = 0
    for block in blocks:
        words = block.text_content()
        if run and _heading_of(block) is not None and run[-1].tag not in HEADINGS:
            # Small tables may yet stand side by side.
            is_after_table = run[-1].tag == "table" or run[-1].find("table") is not None
            is_chosen = crc32(words[:40].encode()) % USUAL_LENGTH < since and not is_after_table
            since = 0
            if (is_chosen and length > USUAL_LENGTH / 4) or length > 3 * USUAL_LENGTH:
                yield run
                run = []
                length = 0
                block.set("data-clears", "")
        run.append(block)
        length += len(words)
        since += len(words)
    yield run
