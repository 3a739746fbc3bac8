"""Cuts a very long run of entries into chapters, which can be looked up, laid out and kept one by one."""

from __future__ import annotations

from dataclasses import replace
from zlib import crc32

from rulepress.document.elements import new_element, title_of, tree_of
from rulepress.document.layout.blocks import Headed, sibling_sections
from rulepress.document.layout.measure import Measure
from rulepress.document.tree import Part

# In pages. Cuts fall where the titles say, so that one edit doesn't move all the later ones.
SHORTEST = 20
LONGEST = 60
ONE_CUT_IN = 8


def cut_long_run(part: Part, page: Measure) -> list[Part]:
    """Each piece is titled with its first and last initials, as in "Spells D–G", if the run is alphabetical."""
    runs = sibling_sections(part.root, 2)
    title = part.root.find("h1")
    if len(runs) != 1 or title is None or not all("entry" in each.heading.classes for each in runs[0]):
        return [part]
    if page.share(part.root) <= LONGEST:
        return [part]
    initials = [_initial(entry) for entry in runs[0]]
    is_alphabetical = initials == sorted(initials) and all(map(str.isalpha, initials))
    pieces = _pieces(runs[0], page, is_alphabetical=is_alphabetical)
    if len(pieces) == 1:
        return [part]
    words = title_of(title)
    parts = [part]
    for piece in pieces[1:]:
        root = tree_of("")
        root.extend(block for entry in piece for block in entry.blocks)
        parts.append(replace(part, root=root, classes=list(part.classes)))
    for each, piece in zip(parts, pieces, strict=True) if is_alphabetical else ():
        letters = "–".join(dict.fromkeys((_initial(piece[0]), _initial(piece[-1]))))
        if each is part:
            title.append(new_element("span", f" {letters}"))
        else:
            each.root.insert(0, new_element("h1", f"{words} {letters}"))
    return parts


def _pieces(entries: list[Headed], page: Measure, *, is_alphabetical: bool) -> list[list[Headed]]:
    pieces = [entries[:1]]
    pages = 0.0
    for entry in entries[1:]:
        is_new_letter = is_alphabetical and _initial(entry) != _initial(pieces[-1][-1])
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


def _initial(entry: Headed) -> str:
    return title_of(entry.heading)[:1].upper()
