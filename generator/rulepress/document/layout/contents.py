"""Chooses how deep a book's contents goes and in how many columns, and makes its index."""

from __future__ import annotations

import unicodedata
from collections.abc import Sequence
from typing import NamedTuple

from lxml.html import HtmlElement

from rulepress.document.elements import file_of, level_of, new_element, title_of
from rulepress.document.layout.measure import Measure, text_width
from rulepress.document.tree import Part
from rulepress.markup.tree import HEADINGS

DEEPEST = 3
# The height of a line of contents, in lines of text.
LINE = 1.38
TIGHT_LINE = 1.1
TITLE = 4
# Three or more columns are set this much smaller.
SMALL_TYPE = 0.88
MOST_COLUMNS = 4
# In ems. One column across more than this would part titles from their numbers.
WIDE_PAGE = 45
# With fewer lines than this, a contents says too little, and goes a level deeper if it can.
USEFUL = 12
# The ems that a page number and its leader take.
NUMBER = 2


class Contents(NamedTuple):
    depth: int
    lines: int
    columns: int
    is_tight: bool = False

    def apply(self, nav: HtmlElement) -> None:
        nav.set("data-depth", str(self.depth))
        nav.set("data-columns", str(self.columns))
        if self.is_tight:
            nav.classes.add("tight")


def plan_contents(parts: Sequence[Part], page: Measure) -> Contents:
    """The deepest contents that one page holds, unless that would leave it nearly empty."""
    headings = [each for part in parts for each in part.root.iter(*HEADINGS) if "unlisted" not in each.classes]
    levels = sorted({level_of(heading) for heading in headings})[:DEEPEST]
    chosen = Contents(depth=1, lines=0, columns=1)
    for depth in levels:
        titles = [title_of(heading) for heading in headings if level_of(heading) <= depth]
        columns = columns_for(titles, page)
        fits = len(titles) <= _capacity(page, columns)
        if chosen.lines >= USEFUL and (not fits or columns > (2 if depth == levels[1] else 1)):
            break
        is_tight = len(titles) * LINE > columns * (page.height - TITLE) * 0.9
        chosen = Contents(depth=depth, lines=len(titles), columns=columns, is_tight=is_tight)
    return chosen


def columns_for(titles: Sequence[str], page: Measure) -> int:
    """As few columns as hold these lines on a page, so long as nearly all of them fit a column's width."""
    widths = sorted(map(text_width, titles))
    usual = (widths[len(widths) * 9 // 10] + NUMBER) * SMALL_TYPE if widths else 0
    fewest = 2 if page.width > WIDE_PAGE and len(titles) > USEFUL / 2 else 1
    possible = [count for count in range(fewest, MOST_COLUMNS + 1) if page.column(count).width >= usual] or [1]
    return next((count for count in possible if len(titles) <= _capacity(page, count)), possible[-1])


def _capacity(page: Measure, columns: int) -> float:
    return columns * (page.height - TITLE) / (TIGHT_LINE * (SMALL_TYPE if columns > 2 else 1))


def index_of(parts: Sequence[Part], page: Measure) -> HtmlElement | None:
    """A list of the entries and the terms marked {.index}, with their pages. None if there are none."""
    terms: dict[str, tuple[str, dict[str, str]]] = {}
    for number, (term, section) in enumerate(_marked(parts), 1):
        target = term
        if term.tag in HEADINGS:
            # The heading's own id must stay the one that its words give it.
            target = new_element("span")
            term.append(target)
        target.set("id", target.get("id") or f"indexed-{number}")
        words = term.get("title") or title_of(term)
        # One mention in a section is enough.
        terms.setdefault(_sort_key(words), (words, {}))[1].setdefault(section, target.get("id", ""))
    if not terms:
        return None
    index = new_element("ul", classes="book-index")
    index.set("data-columns", str(max(columns_for([words for words, _ in terms.values()], page), 2)))
    for _, (words, places) in sorted(terms.items()):
        item = new_element("li", words)
        for place, (section, name) in enumerate(places.items()):
            link = new_element("a", classes="page")
            link.attrib.update({"href": f"#{name}", "data-before": ", " if place else "\u2002", "data-after": ""})
            link.append(new_element("span", f" {section.partition(chr(10))[0]}", "web-only"))
            item.append(link)
        index.append(item)
    return index


def _marked(parts: Sequence[Part]) -> list[tuple[HtmlElement, str]]:
    """Each thing to index, with the title of its section and, on a second line, that section's number."""
    found = []
    section = ""
    for number, element in enumerate(each for part in parts for each in part.root.iterfind(".//*")):
        if element.tag in HEADINGS:
            section = f"{title_of(element)}\n{number}"
        if {"index", "entry-title"} & set(element.classes) and title_of(element):
            found.append((element, section))
    return found


def _sort_key(words: str) -> str:
    """Without case or accents, so that Épée stands among the Es."""
    return "".join(each for each in unicodedata.normalize("NFKD", words.casefold()) if not unicodedata.combining(each))


def drop_chapter_contents(chapters: Sequence[Part]) -> None:
    """Each page of a site may list its own sections. In a book, one contents serves for them all."""
    navs = [nav for part in chapters for nav in part.root.iterfind(".//nav[@data-depth='auto']")]
    opening = file_of(chapters[0].root[0]) if len(chapters[0].root) else ""
    files = {file_of(heading) for part in chapters for heading in part.root.iter("h1")} - {""}
    if len(files) > 1 and (len(navs) > 1 or any(file_of(nav) != opening for nav in navs)):
        for nav in navs:
            holder = nav.getparent()
            is_wrapper = holder is not None and holder.tag == "details" and len(holder) <= 2
            (holder if holder is not None and is_wrapper else nav).drop_tree()
