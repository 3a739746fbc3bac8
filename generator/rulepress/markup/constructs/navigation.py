"""Links that only lead round a site, such as "Back to top" and "← Previous | Next →". Turning the page does that."""

import re

from lxml.html import HtmlElement

from rulepress.markup.construct import Construct
from rulepress.markup.reading import Reading
from rulepress.markup.tree import HEADINGS, words_in

LONGEST_LINE = 200
_START = r"(?:top|index|(?:table of )?contents|toc|home|readme|(?:main|home|front|index) ?(?:page|menu|index))"
_PLACE = rf"(?:the )?(?:main |wiki |site )?{_START}(?: of (?:the )?page)?"
_WAY_BACK = re.compile(rf"(?:go )?(?:(?:back|return|up|jump) )?(?:to )?{_PLACE}|back|up|")
_HOMEWARD = re.compile(rf"(?:go )?(?:back|return) to {_PLACE}")
_BACKWARD = re.compile(r"[←⬅◀◄«‹⏮]|<-|<<|\bprev(?:ious)?\b", re.IGNORECASE)
_FORWARD = re.compile(r"[→➡▶►»›⏭]|->|>>|\bnext\b", re.IGNORECASE)
_LEADS = re.compile(r"(?:(?:prev|previous|next|chapter|page|section|back|up|return|go|to|the|navigation)(?: |$))*")
_LINES = "p[.//a] | (blockquote | div | center)[not(@class)][count(*) = 1]/p[.//a] | (div | center)[a][not(@class)]"


def _finish(root: HtmlElement, reading: Reading) -> None:
    if reading.surroundings.is_project or reading.is_table_file:
        return
    for line in root.xpath(_LINES):
        block = line if line.getparent() is root else line.getparent()
        if _is_navigation(line) and not block.xpath("descendant-or-self::*[@id or @src]"):
            block.drop_tree()
    for heading in root.iter(*HEADINGS):
        for link in heading.xpath("*[last()][self::a or a][not(normalize-space(following-sibling::text()))]"):
            is_after_title = link.text_content().strip() != heading.text_content().strip()
            is_way_back = _WAY_BACK.fullmatch(_words(link.text_content())) and _links_within(link)
            # "The [Index](index.md)" ends in a word of its title.
            is_set_apart = not link.text_content().strip().isalpha() or link.tag != "a"
            if is_after_title and is_way_back and is_set_apart and not link.xpath(".//@id | .//@src"):
                link.drop_tree()


def _is_navigation(line: HtmlElement) -> bool:
    text = line.text_content()
    links = _links_within(line)
    between = _words(" ".join(line.xpath(".//text()[not(ancestor::a)]")))
    # A site may give its own address in full.
    links = links or [each for each in line.iter("a") if _HOMEWARD.fullmatch(_words(text))]
    if not links or len(text) > LONGEST_LINE or not _LEADS.fullmatch(between):
        return False
    are_ways_back = [bool(_WAY_BACK.fullmatch(_words(link.text_content()))) for link in links]
    if all(are_ways_back):
        # A bare "Back" or "Up" may be a way out of a room, and a link with no words prints its page.
        has_words = all(link.text_content().strip() for link in links)
        is_plain = re.search(r"\b(?:top|index|contents|toc|readme|menu|page)\b|[↑⬆▲🔝]", text, re.IGNORECASE)
        return has_words and bool(is_plain or ("home" in text.casefold() and _is_at_an_end(line)))
    signs = bool(_BACKWARD.search(text)) + bool(_FORWARD.search(text)) + any(are_ways_back)
    return signs > 1 and _is_at_an_end(line)


def _links_within(element: HtmlElement) -> list[HtmlElement]:
    """Its links, unless any leads to another site."""
    links = list(element.iter("a"))
    return links if all(":" not in link.get("href", ":") for link in links) else []


def _is_at_an_end(line: HtmlElement) -> bool:
    """Whether only a title stands above it in its file, or nothing below, and it leads to other files."""
    is_first = not line.xpath("preceding::*[not(ancestor-or-self::h1)][normalize-space()]")
    is_last = not line.xpath("following::*[normalize-space()]")
    return (is_first or is_last) and not line.xpath(".//a[starts-with(@href, '#')]")


def _words(text: str) -> str:
    return " ".join(words_in(text))


CONSTRUCT = Construct(finish=_finish)
