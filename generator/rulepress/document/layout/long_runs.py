"""Cuts a very long run of entries into chapters, which can be looked up, laid out and kept one by one."""

from __future__ import annotations

from dataclasses import replace
from itertools import accumulate
from operator import eq
from zlib import crc32

from lxml.html import HtmlElement

from rulepress.document.elements import new_element, title_of, tree_of
from rulepress.document.layout.blocks import Headed, sibling_sections
from rulepress.document.layout.measure import Measure
from rulepress.document.tree import Part

# In pages. Cuts fall where the titles say, so that one edit doesn't move all the later ones.
SHORTEST = 20
LONGEST = 60
ONE_CUT_IN = 8
IN_ORDER = 0.85


def cut_long_run(part: Part, page: Measure) -> list[Part]:
    """Each piece is titled with its first and last initials, as in "Spells D–G", if the run is alphabetical."""
    runs = sibling_sections(part.root, 2)
    title = part.root.find("h1")
    if len(runs) != 1 or title is None or not all("entry" in each.heading.classes for each in runs[0]):
        return [part]
    if page.share(part.root) <= LONGEST:
        return [part]
    filed = _letters_filed_under(runs[0])
    pieces = _pieces(runs[0], page, filed)
    if len(pieces) == 1:
        return [part]
    words = title_of(title)
    parts = [part]
    for piece in pieces[1:]:
        root = tree_of("")
        root.extend(block for entry in piece for block in entry.blocks)
        parts.append(replace(part, root=root, classes=list(part.classes)))
    for each, piece in zip(parts, pieces, strict=True) if filed else ():
        letters = "–".join(dict.fromkeys((filed[piece[0].heading], filed[piece[-1].heading])))
        if each is part:
            title.append(new_element("span", f" {letters}"))
        else:
            each.root.insert(0, new_element("h1", f"{words} {letters}"))
    return parts


def _pieces(entries: list[Headed], page: Measure, filed: dict[HtmlElement, str]) -> list[list[Headed]]:
    pieces = [entries[:1]]
    pages = 0.0
    for entry in entries[1:]:
        is_new_letter = filed.get(entry.heading) != filed.get(pieces[-1][-1].heading)
        is_chosen = crc32(title_of(entry.heading).encode()) % ONE_CUT_IN == 0
        if (pages >= SHORTEST and is_new_letter) or (pages >= LONGEST and is_chosen):
            pieces.append([])
            pages = 0
        pieces[-1].append(entry)
        pages += page.share(*entry.blocks)
    if len(pieces) > 1 and pages < SHORTEST / 4:
        last = pieces.pop()
        pieces[-1] += last
    return pieces


def _letters_filed_under(entries: list[Headed]) -> dict[HtmlElement, str]:
    """By heading, or nothing unless they are alphabetical. A few may stand elsewhere, as "Black Dragon" does at D."""
    initials = [title_of(entry.heading)[:1].upper() for entry in entries]
    letters = list(accumulate(initials, max))
    if not all(map(str.isalpha, letters)) or sum(map(eq, initials, letters)) < IN_ORDER * len(entries):
        return {}
    return {entry.heading: letter for entry, letter in zip(entries, letters, strict=True)}
