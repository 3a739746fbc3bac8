"""Chooses how deep a book's contents may go, and makes its index."""

from __future__ import annotations

import unicodedata
from collections.abc import Sequence

from lxml.html import HtmlElement

from rulepress.document.elements import file_of, level_of, new_element, title_of
from rulepress.document.tree import Part
from rulepress.markup.tree import HEADINGS

DEEPEST = 3
# With fewer lines than this, a contents says too little, and goes a level deeper if it can.
USEFUL = 12
# With more than this, no page holds it.
MOST_LINES = 220
LINES_IN_A_COLUMN = 30


def depth_of_contents(parts: Sequence[Part], most_lines: int = MOST_LINES) -> tuple[int, int]:
    """The deepest level that is worth listing, and the lines that it makes."""
    headings = (each for part in parts for each in part.root.iter(*HEADINGS) if "unlisted" not in each.classes)
    levels = list(map(level_of, headings))
    chosen = 1, 0
    for depth in sorted(set(levels))[:DEEPEST]:
        lines = sum(level <= depth for level in levels)
        if chosen[1] >= USEFUL and lines > most_lines:
            break
        chosen = depth, lines
    return chosen


def index_of(parts: Sequence[Part]) -> HtmlElement | None:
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


def unfold_contents(nav: HtmlElement) -> None:
    """On paper, a contents needs no box that opens. Its summary becomes its title."""
    holder = nav.getparent()
    if holder is not None and holder.tag == "details" and len(holder) <= 2:
        for summary in holder.findall("summary"):
            summary.tag = "p"
            summary.set("class", "contents-title")
        if holder.get("id") and not holder[0].get("id"):
            holder[0].set("id", holder.get("id", ""))
        holder.drop_tag()


def drop_chapter_contents(chapters: Sequence[Part]) -> None:
    """Each page of a site may list its own sections. In a book, one contents serves for them all."""
    navs = [nav for part in chapters for nav in part.root.iterfind(".//nav[@data-depth='auto']")]
    opening = file_of(chapters[0].root[0]) if len(chapters[0].root) else ""
    files = {file_of(heading) for part in chapters for heading in part.root.iter("h1")} - {""}
    if len(files) > 1 and (len(navs) > 1 or any(file_of(nav) != opening for nav in navs)):
        for nav in navs:
            holder = nav.getparent()
            above = nav.getprevious()
            if above is not None and above.tag != "h1" and "unlisted" in above.classes and not above.get("id"):
                above.drop_tree()
            is_wrapper = holder is not None and holder.tag == "details" and len(holder) <= 2
            (holder if holder is not None and is_wrapper else nav).drop_tree()
