"""The contents that Google Docs, Word and Homebrewery write out, with their own page numbers. Ours takes its place."""

import re
from itertools import takewhile

from lxml.html import HtmlElement

from rulepress.markup.construct import Construct
from rulepress.markup.lines import Line
from rulepress.markup.reading import Reading
from rulepress.markup.tree import HEADINGS, loosely

LONGEST_SUBTITLE = 120
FEWEST_LINKS = 4
MOSTLY = 0.75
NEARLY_ALL = 0.85

# Pandoc writes the page number as a link inside the link.
_ENTRY = re.compile(r"[ >*_-]*+\[(?P<title>.*\S) ++(?:[*_]*+[0-9]++[*_]*+|\[[0-9]++\]\(#\S*\))\]\(#.*\)[*_ ]*+$")
# A tab before the number, or the name of a word processor's bookmark.
_GENERATED = re.compile(r"  [*_]*+[0-9]++[*_]*+\]\(#|\]\(#(?:_toc[0-9]|_?heading=)", re.IGNORECASE)
_HEADING = re.compile(r"#{1,6} ++(.*?)(?:\{#.*)?$")
_PAGE_LINK = re.compile(r"#p[0-9]++")
_CONTENTS = re.compile(
    r"(?:(?:table of )?contents?(?: of this \w+)?|summary|index|toc|(?:on|in) this (?:page|chapter|section)"
    r"|inhalt(?:sverzeichnis)?|inhoud(?:sopgave)?|innehåll|indhold|sisällys|obsah|spis treści|[íi]ndice|contenidos?"
    r"|sommaire|table des matières|sommario|sumário|содержание|оглавление|зміст|目次|目录|목차):?",
    re.IGNORECASE,
)


def _replace_lines(lines: list[Line], reading: Reading) -> list[Line]:
    entries = {at: entry for at, line in enumerate(lines) if "](#" in line.text and (entry := _ENTRY.match(line.text))}
    if len(entries) < 2:
        return lines
    titles = {loosely(heading[1]) for line in lines if (heading := _HEADING.match(line.text))}
    runs: list[list[int]] = []
    for at in entries:
        if runs and all(not line.text.strip("> ") for line in lines[runs[-1][-1] + 1 : at]):
            runs[-1].append(at)
        else:
            runs.append([at])
    for run in runs:
        # In [Room 2](#room-2), the number is the heading's own.
        if len(run) > 1 and 2 * sum(_is_paged(entries[at], titles) for at in run) > len(run):
            number = lines[run[0]].number
            reading.typed_contents_line = number
            return [*lines[: run[0]], *(Line(number, text) for text in ("", "[TOC]", "")), *lines[run[-1] + 1 :]]
    return lines


def _is_paged(entry: re.Match[str], titles: set[str]) -> bool:
    if loosely(entry[0].partition("](")[0]) in titles:
        return False
    return loosely(entry["title"]) in titles or bool(_GENERATED.search(entry[0]))


def _finish(root: HtmlElement, reading: Reading) -> None:
    if reading.is_brew:
        _replace_lists(root)
    if not reading.surroundings.is_project:
        _replace_listed_headings(root)
        _replace_opening_links(root)
    for contents in root.findall(f"nav[@data-line='{reading.typed_contents_line}']")[:1]:
        _unlist_title(contents)
        _take_title(list(contents.itersiblings(preceding=True))[::-1], contents, reading)


def _replace_lists(root: HtmlElement) -> None:
    """A brew's contents is made of lists whose every item links to a page."""
    outermost = root.xpath(".//*[self::ul or self::ol][not(ancestor::li)][count(.//a) > 1]")
    lists = [each for each in outermost if all(map(_links_to_page, each.iter("li")))]
    for each in lists[1:]:
        each.drop_tree()
    for contents in lists[:1]:
        _make_ours(contents)


def _replace_listed_headings(root: HtmlElement) -> None:
    """A list under the word "Contents" is one too, if it only repeats the headings below it, or links to them."""
    for listed in root.xpath("(ul | ol)[count(.//li) > 2][not(.//@class[. != 'wikilink'])]"):
        if (above := listed.getprevious()) is not None and is_contents_title(above):
            titles = {_unnumbered(each.text_content()) for each in listed.itersiblings(*HEADINGS)}
            own = ("".join(item.xpath("text() | *[not(self::ul or self::ol)]//text()")) for item in listed.iter("li"))
            are_titles = [_unnumbered(each) in titles for each in own]
            if sum(are_titles) >= NEARLY_ALL * len(are_titles) or (
                len(titles) >= FEWEST_LINKS and _is_all_links(listed)
            ):
                # It may be in several lists, with space between.
                for rest in list(takewhile(_is_all_links, listed.itersiblings())):
                    rest.drop_tree()
                _make_ours(listed)


def _replace_opening_links(root: HtmlElement) -> None:
    """So is a block of nothing but links to most of the sections, above them all or alone in the first."""
    sections = root.findall("h2")
    blocks = list(sections[0].itersiblings("ul", "ol", "p", "blockquote", preceding=True)) if sections else []
    # Whatever the language, that section's heading can only say "Contents".
    alone = root.xpath("h2[1]/following-sibling::*[not(self::hr)][1][following-sibling::*[not(self::hr)][1][self::h2]]")
    for block in [*blocks, *(each for each in alone if each.tag in ("ul", "ol"))]:
        links = block.xpath(".//a[starts-with(@href, '#')]")
        if _is_all_links(block) and len(links) >= max(FEWEST_LINKS - 1, len(sections) * MOSTLY):
            _make_ours(block)
            if block in alone:
                sections[0].set("class", "unlisted")


def _is_all_links(block: HtmlElement) -> bool:
    rest = "".join(block.xpath(".//text()[not(ancestor::a[starts-with(@href, '#')])]"))
    if block.tag not in ("ul", "ol", "p", "blockquote", "br"):
        return False
    return not (_unnumbered(rest) or block.xpath("descendant-or-self::*[@id or @src or @class[. != 'wikilink']]"))


def _unnumbered(title: str) -> str:
    return loosely(title).lstrip("0123456789")


def _make_ours(contents: HtmlElement) -> None:
    line = contents.get("data-line", "1")
    contents.clear(keep_tail=True)
    contents.tag = "nav"
    contents.attrib.update({"data-line": line, "data-depth": "auto"})
    _unlist_title(contents)


def _unlist_title(contents: HtmlElement) -> None:
    if (above := contents.getprevious()) is not None and is_contents_title(above):
        above.set("class", "unlisted")


def _links_to_page(item: HtmlElement) -> bool:
    link = item.find(".//a")
    return link is not None and bool(_PAGE_LINK.fullmatch(link.get("href", ""))) and not (item.text or "").strip()


def is_contents_title(block: HtmlElement) -> bool:
    """Whether a heading or line says only that a list of contents follows."""
    return block.tag in (*HEADINGS, "p") and bool(_CONTENTS.fullmatch(block.text_content().strip()))


def _take_title(above: list[HtmlElement], contents: HtmlElement, reading: Reading) -> None:
    """What stands alone above the contents, with chapters below, is the title of the whole."""
    blocks = [each for each in above if each.text_content().strip() and not is_contents_title(each)]
    words = [" ".join(each.text_content().split()) for each in blocks]
    has_chapters = next(contents.itersiblings("h1"), None) is not None
    is_short = 0 < len(blocks) <= 4 and all(len(each) <= LONGEST_SUBTITLE for each in words)
    is_marked = any(each.xpath("descendant-or-self::*/@class") for each in blocks)
    is_named = "title" in map(str.lower, reading.front_matter)
    if (
        has_chapters
        and is_short
        and not (is_named or is_marked)
        and blocks[0].tag in ("h1", "p")
        and not words[0].endswith(".")
    ):
        reading.front_matter["title"] = words[0]
        if blocks[0].tag == "h1":
            blocks[0].classes.update(("unlisted", "whole-title"))
        if len(blocks) > 1 and blocks[1].tag != "h1":
            reading.front_matter.setdefault("subtitle", words[1])


CONSTRUCT = Construct(rewrite=_replace_lines, finish=_finish)
