"""Word's page breaks: each gets a paragraph of its own, and those that mean nothing on our pages are dropped."""

from __future__ import annotations

from collections import Counter
from copy import deepcopy
from itertools import pairwise

from lxml import etree
from lxml.html import HtmlElement

from rulepress.markup.tree import HEADINGS
from rulepress.word.xml import CLOSE, OPEN, Node, W, is_blank, is_on, new_run, paragraph_of, remove, value_of

PAGE_BREAK = f"{OPEN}break{CLOSE}"
# In letters.
FULL_PAGE = 2000
ODD_SHARE = 0.25
MOSTLY = 0.7
FEWEST_IN_HABIT = 3


def set_breaks_apart(body: Node) -> None:
    sections = list(body.iter(f"{W}sectPr"))
    # It is the section after a break that says whether it starts a page.
    for section, following in pairwise(sections):
        paragraph = paragraph_of(section)
        if paragraph is not None and value_of(following, "type") not in ("continuous", "nextColumn"):
            paragraph.addnext(_new_break())
    for paragraph in body.findall(f"{W}p"):
        asked = paragraph.find(f"{W}pPr/{W}pageBreakBefore")
        if asked is not None and is_on(asked.get(f"{W}val", "1")):
            paragraph.addprevious(_new_break())
        for mark in reversed(paragraph.findall(f"{W}r/{W}br[@{W}type='page']")):
            _split(paragraph, mark)
    # Our columns aren't Word's, and a table's cell can't end a page.
    for mark in body.iter(f"{W}br", f"{W}cr"):
        mark.tag = f"{W}br"
        mark.attrib.clear()


def _new_break() -> Node:
    paragraph = etree.Element(f"{W}p")
    paragraph.append(new_run(PAGE_BREAK))
    return paragraph


def _split(paragraph: Node, mark: Node) -> None:
    run = next(mark.iterancestors())
    rest = etree.Element(f"{W}p")
    rest.extend(map(deepcopy, paragraph.findall(f"{W}pPr")))
    etree.SubElement(rest, f"{W}r").extend([*map(deepcopy, run.findall(f"{W}rPr")), *mark.itersiblings()])
    rest.extend(list(run.itersiblings()))
    remove(mark)
    paragraph.addnext(rest)
    paragraph.addnext(_new_break())
    # A half that is empty is no heading, and takes no number in a list.
    for half in (paragraph, rest):
        if is_blank(half):
            half[:] = [each for each in half if each.tag != f"{W}pPr"]


def drop_idle_breaks(root: HtmlElement) -> None:
    """A break at either end, after another, or after the title page, would only leave a page all but empty."""
    is_titled = "data-title" in root.attrib or root.findall("h1") == root[:1]
    chapter = next(root.iterchildren(*HEADINGS[1:]), None) if is_titled else None
    opening = set() if chapter is None else set(chapter.itersiblings(preceding=True))
    for mark in reversed(root.findall("div[@class='page-break']")):
        before, after = mark.getprevious(), mark.getnext()
        is_last = after is None or "data-note" in after.attrib
        if before is None or before.get("class") == "page-break" or is_last or mark in opening:
            mark.drop_tree()
    _drop_tidying_breaks(root)
    _make_chapters(root)


def _drop_tidying_breaks(root: HtmlElement) -> None:
    """A break before the odd subheading only suited Word's pages, if it ends a full one or has many like it."""
    headings = Counter(each.tag for each in root.iterchildren(*HEADINGS))
    chapters = sorted(headings)[: 1 + ("data-title" in root.attrib)]
    after_breaks = Counter(each.tag for each in root.xpath("div[@class='page-break']/following-sibling::*[1]"))
    is_habit = after_breaks.total() >= FEWEST_IN_HABIT
    share = MOSTLY if is_habit else ODD_SHARE
    odd = {tag for tag in headings if tag not in chapters and after_breaks[tag] <= headings[tag] * share}
    odd |= {tag for tag in chapters if FEWEST_IN_HABIT <= after_breaks[tag] < headings[tag] / 2}
    letters = 0
    for block, following in pairwise(list(root)):
        if block.get("class") != "page-break":
            letters += len(block.text_content())
        elif following.tag in odd and (is_habit or letters >= FULL_PAGE):
            block.drop_tree()
        else:
            letters = 0


def _make_chapters(root: HtmlElement) -> None:
    """Top headings that mostly start Word's pages are chapters. The layout starts theirs, where ours have room."""
    headings = list(root.iter(*HEADINGS))["data-title" in root.attrib :]
    top = min((str(each.tag) for each in headings), default="h1")
    breaks = root.xpath(f"div[@class='page-break'][following-sibling::*[1][self::{top}]]")
    if len(breaks) < max(FEWEST_IN_HABIT, sum(each.tag == top for each in headings) / 2):
        return
    for mark in breaks:
        mark.drop_tree()
    for each in headings:
        each.tag = HEADINGS[HEADINGS.index(str(each.tag)) - HEADINGS.index(top)]
