"""Decides which headings of a file or folder each make a card, from the shape of its outline."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from lxml.html import HtmlElement

from rulepress.document.elements import is_blank, new_element, title_of
from rulepress.document.entries import find_entries, is_variant
from rulepress.document.outline import Section, outline_of
from rulepress.document.stats import is_titled_box

# It takes this many headings under one that has text of its own to make them a list of things.
FEWEST_UNDER_TEXT = 3


class Entry(NamedTuple):
    # Its heading, and then all that stands under it.
    blocks: list[HtmlElement]
    # The heading that it is listed under.
    section: str


def entries_in(root: HtmlElement, title: str) -> list[Entry]:
    """Every block falls in one entry. Text above a list of entries makes its own; above all, it is called `title`."""
    whole = _outline(root, title)
    titles = Counter(title_of(each.heading).casefold() for each in whole.walk())
    return list(_listed(whole, "", titles, set(find_entries(whole))))


def is_about_one_table(root: HtmlElement) -> bool:
    """Whether a file's cards are the rows of its only table, and not its entries."""
    tables = list(root.iter("table"))
    if len(tables) != 1:
        return False
    share = len(title_of(tables[0])) / max(len(title_of(root)), 1)
    sections = [each for each in _outline(root, "").walk() if each.body]
    with_stats = sum(_is_surely_entry(each) for each in sections)
    if with_stats:
        return with_stats == 1 and share > 2 / 3
    return share > 1 / 3 or len(sections) < FEWEST_UNDER_TEXT


def _outline(root: HtmlElement, title: str) -> Section:
    whole = outline_of(_blocks_of(root), title)
    for section in whole.walk():
        # A rule between entries is no part of either.
        while section.body and not section.sections and _is_divider(section.body[-1]):
            section.body.pop()
    return whole


def _blocks_of(root: HtmlElement) -> Iterator[HtmlElement]:
    """Its blocks, with any loose text as paragraphs, and without what only a book's pages have."""
    if (root.text or "").strip():
        yield new_element("p", root.text or "")
    for block in root:
        is_for_pages = {"page-break", "column-break"} & set(block.classes) or block.get("data-depth")
        if is_titled_box(block):
            # Its title heads a card, and the rest are that card's stats.
            yield from block
        elif not is_for_pages or block.text_content().strip() or (block.tail or "").strip():
            yield block


def _is_divider(block: HtmlElement) -> bool:
    return not (block.tail or "").strip() and (block.tag == "hr" or (block.tag == "p" and is_blank(block)))


def _listed(group: Section, above: str, titles: Counter[str], entries: set[Section]) -> Iterator[Entry]:
    if not all(map(_is_divider, group.body)):
        yield Entry([group.heading, *group.body], above)
    name = title_of(group.heading)
    for section in group.sections:
        if _is_group(section, titles, entries):
            yield from _listed(section, name, titles, entries)
        else:
            yield Entry(section.blocks, name)


def _is_group(section: Section, titles: Counter[str], entries: set[Section]) -> bool:
    """Whether the headings under it are entries, and not the parts of one."""
    below = list(section.walk())[1:]
    classes = section.heading.classes
    if not below or "entry" in classes or "no-entry" in classes:
        return bool(below) and "no-entry" in classes
    parts = [each for each in below if "no-entry" not in each.heading.classes or each.sections]
    named = {each for each in parts if titles[title_of(each.heading).casefold()] == 1}
    # Headings that recur, such as "Actions", are the parts of entries.
    with_stats = (each for each in named if is_variant(each, section))
    if any("entry" in each.heading.classes for each in parts) or any(with_stats):
        return True
    if not entries.isdisjoint(section.walk()):
        return section not in entries
    if _is_surely_entry(section) or 2 * sum(each in named for each in section.sections) <= len(section.sections):
        return False
    return len(section.sections) >= FEWEST_UNDER_TEXT or not section.body


def _is_surely_entry(section: Section) -> bool:
    return "entry" in section.heading.classes or bool(section.stats)
