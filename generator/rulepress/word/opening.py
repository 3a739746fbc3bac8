"""What opens a manuscript: its title page, whose picture and line belong on our cover, and its own contents."""

from __future__ import annotations

import re
from itertools import groupby, takewhile

from lxml.html import HtmlElement

from rulepress.markup.tree import is_empty, line_of
from rulepress.word.hidden import drop_hidden
from rulepress.word.paragraphs import Paragraph
from rulepress.word.styles import Styles
from rulepress.word.xml import Node, W

# In letters.
LONGEST_SUBTITLE = 80
LONGEST_CONTENTS_HEADING = 25
LONGEST_COVER = 400
FEWEST_ENTRIES = 4
MOSTLY = 0.75
_HAS_MORE = "descendant-or-self::*[@id or @class[. != 'page-break']] | .//table | self::table[count(.//td) > 6]"
_NO_NAME = re.compile(r"©|@|\b(?:page|draft|confidential|copyright|chapter|by|version)\b", re.IGNORECASE)
_CONTENTS = re.compile(
    r"content|inhalt|inhoud|inneh|indhold|innhold|sommai|matières|[íi]nd[ei]|sum[áa]rio|spis|соде|огла|目"
)


def settle_opening(root: HtmlElement, paragraphs: list[Paragraph]) -> None:
    """`root` is still a row of paragraphs and tables."""

    def known(block: HtmlElement) -> Paragraph:
        return paragraphs[(line_of(block) or 1) - 1] if block.tag == "p" else Paragraph()

    blocks = [each for each in root if not is_empty(each) or known(each).role in ("break", "contents")]
    before = list(takewhile(lambda each: known(each).role != "heading" or _names_contents(known(each)), blocks))
    # With no headings there are no contents of ours to take their place.
    for is_entry, group in groupby(before if len(before) < len(blocks) else [], _is_link_alone):
        if len(entries := list(group)) >= FEWEST_ENTRIES and is_entry:
            for entry in entries:
                known(entry).role = "contents"
    _mark_listed_headings(list(map(known, blocks)))
    page = list(takewhile(lambda each: known(each).role not in ("break", "contents"), before))
    if len(page) < len(before):
        _settle_title_page([known(each) for block in page for each in block.iter("p")], page)
    for above, block in zip([None, *blocks], blocks, strict=False):
        if known(block).role == "contents":
            root.remove(block)
            if above is not None and above.getparent() is root and _names_contents(known(above)):
                root.remove(above)


def free_cover_page(root: HtmlElement) -> None:
    """Word's own cover pages are laid out in tables, and the title follows again. `root` has its headings."""
    title = root.find("h1")
    above = [] if title is None or title.text_content() != root.get("data-title") else root[: root.index(title)]
    tables = [each for each in above if each.tag == "table"]
    if sum(len(each.text_content()) for each in above) > LONGEST_COVER or any(each.xpath(_HAS_MORE) for each in above):
        return
    said = {root.get("data-title"), root.get("data-subtitle")}
    for table in tables:
        for cell in list(table.iter("td", "th")):
            if cell.find(".//img") is not None or cell.text_content().strip() not in (*said, ""):
                table.addprevious(cell)
                cell.tag = "p"
                cell.attrib.clear()
                cell.set("data-line", table.get("data-line", "1"))
        table.drop_tree()
    # Our cover takes a picture that has no size of its own.
    for picture in root.xpath("*[1][self::p][not(normalize-space())]/img") if tables else ():
        picture.attrib.pop("width", "")


def name_in_header(header: Node, styles: Styles) -> str:
    """The few words that head each page, without its number, if they can be the book's name."""
    drop_hidden(header, styles)
    pieces = (piece for each in header.iter(f"{W}p") for piece in _shown_in(each, styles).split("\t"))
    names = [name for piece in pieces if (name := " ".join(piece.split()).strip("0123456789|-–—· "))]
    is_name = len(names) == 1 and len(names[0]) <= LONGEST_SUBTITLE and not _NO_NAME.search(names[0])
    return names[0] if is_name else ""


def _shown_in(paragraph: Node, styles: Styles) -> str:
    named = (each.get(f"{W}val", "") for each in paragraph.iter(f"{W}pStyle", f"{W}rStyle"))
    if any(styles.named(each).box == "secret" for each in named):
        return ""
    return "".join(each.text or "\t" for each in paragraph.iter(f"{W}t", f"{W}tab", f"{W}ptab"))


def _mark_listed_headings(lines: list[Paragraph]) -> None:
    """A list under the word "Contents" that mostly repeats the headings is a contents too."""
    headings = {each.text.casefold() for each in lines if each.role in ("title", "heading")}
    for place in (place for place, each in enumerate(lines) if each.text and _names_contents(each)):
        items = list(takewhile(lambda each: each.item and not each.role, lines[place + 1 :]))
        if sum(each.text.casefold() in headings for each in items) >= max(FEWEST_ENTRIES, MOSTLY * len(items)):
            for each in items:
                each.role = "contents"


def _names_contents(paragraph: Paragraph) -> bool:
    return len(paragraph.text) <= LONGEST_CONTENTS_HEADING and bool(_CONTENTS.search(paragraph.text.casefold()))


def _is_link_alone(block: HtmlElement) -> bool:
    """Whether it has no words but those of links within the document, as in contents made by hand."""
    rest = "".join(block.xpath(".//text()[not(ancestor::a[starts-with(@href, '#')])]"))
    return block.tag == "p" and block.find(".//a") is not None and not any(map(str.isalpha, rest))


def _settle_title_page(lines: list[Paragraph], blocks: list[HtmlElement]) -> None:
    written = [each for each in lines if each.text and not _names_contents(each)]
    if not written or written[0].role != "title":
        return
    if len(written) == 2 and not written[1].role and len(written[1].text) <= LONGEST_SUBTITLE:
        written[1].role = "subtitle"
    pictures = [picture for block in blocks for picture in block.iter("img")]
    # The cover takes a picture that stands under the title with no size of its own.
    if len(pictures) == 1 and len(blocks) > 1 and pictures[0] in blocks[1].iter():
        pictures[0].attrib.pop("width", "")
