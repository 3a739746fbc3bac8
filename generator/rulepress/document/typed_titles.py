"""Gives headings to entries that were typed with a bold line for a title, such as **Wolf** above its stats."""

from __future__ import annotations

from collections.abc import Sequence
from copy import deepcopy
from itertools import pairwise

from lxml.html import HtmlElement

from rulepress.document.elements import title_of
from rulepress.document.entries import FEWEST_ALIKE, LONGEST_TITLE
from rulepress.document.labels import BOLD
from rulepress.document.outline import outline_of
from rulepress.document.stats import is_stat_line, stat_blocks
from rulepress.markup.tree import HEADINGS


def raise_typed_titles(root: HtmlElement) -> None:
    """It takes several in one section, each with stats after it."""
    for section in outline_of(root).walk():
        body = section.body
        places = [place for place, block in enumerate(body) if _opens_with_title(block)]
        runs = (body[start:end] for start, end in pairwise([*places, len(body)]))
        titled = [run[0] for run in runs if _has_stats(run)]
        if len(titled) < FEWEST_ALIKE or section.heading.tag not in HEADINGS[:-1]:
            continue
        below = HEADINGS[HEADINGS.index(str(section.heading.tag)) + 1]
        tag = section.sections[0].heading.tag if section.sections else below
        # An author who gave these real headings meant them to be something else.
        for other in section.sections:
            if not any(map(is_stat_line, other.body[:1])):
                other.heading.classes.add("no-entry")
        for block in titled:
            if (rest := _after_title(block)) is not None:
                block.addnext(rest)
            title = block[0]
            title.tail = None
            del block[1:]
            title.drop_tag()
            block.tag = tag


def _opens_with_title(block: HtmlElement) -> bool:
    if block.tag != "p" or (block.text or "").strip() or not len(block) or block[0].tag not in BOLD:
        return False
    title, tail = title_of(block[0]), block[0].tail or ""
    has_own_line = not tail.partition("\n")[0].strip() and ("\n" in tail or len(block) == 1 or block[1].tag == "br")
    return has_own_line and 0 < len(title) <= LONGEST_TITLE and not title.endswith((":", "."))


def _has_stats(run: Sequence[HtmlElement]) -> bool:
    rest = _after_title(run[0])
    return bool(stat_blocks(run[1:] if rest is None else [rest, *run[1:]]))


def _after_title(block: HtmlElement) -> HtmlElement | None:
    """A copy of the paragraph without its first line, if it has more."""
    rest = deepcopy(block)
    rest.attrib.pop("id", None)
    rest[0].drop_tree()
    if len(rest) and rest[0].tag == "br" and not (rest.text or "").strip():
        rest[0].drop_tree()
    rest.text = (rest.text or "").lstrip()
    return rest if len(rest) or rest.text else None
