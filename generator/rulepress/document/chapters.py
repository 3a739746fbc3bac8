"""Fits one file of a folder into the outline of its book."""

from __future__ import annotations

import re
from itertools import takewhile

from lxml.html import HtmlElement

from rulepress.document.elements import level_of, new_element, title_of
from rulepress.markup.constructs.typed_contents import is_contents_title
from rulepress.markup.tree import HEADINGS, words_in


def title_chapter(root: HtmlElement, title: str, depth: int, *, is_topic: bool) -> None:
    """See that a file opens with its title, at the level for its depth, and that its other headings lie below.

    If its name `is_topic`, that stands over several # headings unless the first says the same.
    """
    headings = list(root.iter(*HEADINGS))
    if headings and headings[0].getparent() is root and words_in(title_of(headings[0])) == words_in(title):
        _raise_above(headings[0], headings[1:])
    top = min(map(level_of, headings), default=0)
    tops = [heading for heading in headings if level_of(heading) == top]
    # Several # headings are chapters, and need no title over them. Several of a lower level are sections.
    is_titled = bool(headings) and headings[0] is tops[0] and tops[0].getparent() is root
    is_titled = is_titled and (top == 1 or (len(tops) == 1 and _opens(root, tops[0])))
    is_titled = is_titled and (len(tops) == 1 or _opens(root, tops[0]))
    if is_topic and top == 1 and len(tops) > 1:
        is_titled = is_titled and not set(words_in(title)).isdisjoint(words_in(title_of(tops[0])))
    shift_headings(root, depth + (1 if is_titled else 2) - top)
    if is_titled:
        heading = tops[0]
    else:
        heading = new_element(HEADINGS[min(depth, 5)], title)
        heading.set("data-line", "1")
    if "whole-title" in heading.classes:
        # It is only one chapter's title now.
        heading.attrib.pop("class")
    # A page leaves its own title out of its own contents, but the book's must have it.
    if not is_contents_title(heading):
        heading.classes.discard("unlisted")
    # What stands above a file's title belongs to it, and not to the chapter before.
    root.insert(0, heading)


def drop_book_title(heading: HtmlElement, book: str) -> None:
    """A file that may be read alone says whose chapter it is, as in "Fen: Combat"."""
    if not len(heading) and (found := re.fullmatch(rf"{re.escape(book)}(?::| [-–—|]) (.+)", heading.text or "", re.I)):
        heading.text = found[1]


def raise_early_chapters(root: HtmlElement) -> None:
    """Sections above a file's first # heading lie in no chapter, so they are chapters themselves."""
    headings = list(root.iterchildren(*HEADINGS))
    early = list(takewhile(lambda each: each.tag != "h1", headings))
    levels = min(map(level_of, early), default=1) - 1
    for heading in early if 1 < len(early) < len(headings) else ():
        heading.tag = HEADINGS[level_of(heading) - levels - 1]


def shift_headings(root: HtmlElement, levels: int) -> None:
    for heading in list(root.iter(*HEADINGS)):
        heading.tag = HEADINGS[max(0, min(level_of(heading) + levels - 1, 5))]


def _raise_above(title: HtmlElement, others: list[HtmlElement]) -> None:
    """A first heading that has its file's name is its title, at whatever level it was typed."""
    if title.tag == "h1":
        return
    levels = 2 - min(map(level_of, others), default=2)
    # Further # headings are chapters beside it, unless it was typed so small only for its look.
    for heading in others if levels < 0 or level_of(title) > 3 else ():
        heading.tag = HEADINGS[min(level_of(heading) + levels - 1, 5)]
    title.tag = "h1"


def _opens(root: HtmlElement, heading: HtmlElement) -> bool:
    before = heading.itersiblings(preceding=True)
    return not (root.text or "").strip() and not any(each.text_content().strip() for each in before)
