"""Ordinary links: their addresses, `[name]: address` lines, and `<a name>` targets."""

import re
from xml.etree.ElementTree import Element

from lxml.html import HtmlElement
from markdown.inlinepatterns import LINK_RE, LinkInlineProcessor

from rulepress.markup.blocks import BlockReader
from rulepress.markup.construct import Block, Construct
from rulepress.markup.inline import Converter
from rulepress.markup.lines import Line
from rulepress.markup.reading import Reading
from rulepress.markup.tree import line_of

_TITLE = r"""(?: ++["'(](.*)["')])"""
_REFERENCE = re.compile(rf" {{0,3}}\[([^\[\]^]++)\]: *+(<[^<>]*+>|\S++){_TITLE}? *$")
_TITLE_BELOW = re.compile(rf"{_TITLE} *$")
_ADDRESS = re.compile(r"^(?:#|\w+://|mailto:|\.{0,2}/)|\.[A-Za-z]\w{1,7}(?:#|$)")
# More pairs of brackets are boxes to tick.
_EMPTY_REFERENCE = r"\[([^\W\d_][^\[\]\n]{1,80}+)\]\[\](?! ?\[)"
_SCRIPT = re.compile(r"(?:javascript|vbscript|data):", re.IGNORECASE)


class _Link(LinkInlineProcessor):
    """Leaves "[melee](2 hands)" as typed: words with a space in them are an address only if they look like one."""

    def getLink(self, data: str, index: int) -> tuple[str, str | None, int, bool]:
        address, title, end, is_link = super().getLink(data, index)
        is_words = len(address.split()) > 1 and not data.startswith("(<", index) and not _ADDRESS.search(address)
        return address, title, end, is_link and not is_words


def _reference_at(lines: list[Line], at: int) -> re.Match[str] | None:
    link = _REFERENCE.match(lines[at].text)
    return link if link and re.search(r"[#/]|\w\.\w|\.[a-z]{3,4}$|\w:|^<>$", link[2]) else None


def _read_reference(reader: BlockReader) -> bool:
    if not (link := _reference_at(reader.lines, reader.at)):
        return False
    title = link[3]
    reader.at += 1
    if title is None and reader.at < len(reader.lines) and (below := _TITLE_BELOW.match(reader.line.text)):
        title = below[1]
        reader.at += 1
    reader.converter.references.setdefault(link[1].strip().lower(), (link[2].strip("<>"), title))
    return True


def _to_heading(found: re.Match[str], converter: Converter) -> Element | None:
    """Pandoc's `[Wading][]`, which no line has given an address, leads to the heading of those words."""
    if converter.reading.is_table_file:
        return None
    link = Element("a", {"href": f"#{converter.plain(found[1])}"})
    link.text = found[1]
    return link


def _extend(converter: Converter) -> None:
    converter.add_pattern("heading_link", _EMPTY_REFERENCE, _to_heading, 125, in_links=False)
    converter.inlinePatterns.register(_Link(LINK_RE, converter), "link", 160)


def _finish(root: HtmlElement, reading: Reading) -> None:
    for link in list(root.iter("a")):
        if name := link.attrib.pop("name", ""):
            link.set("id", link.get("id") or name)
        if link.get("href", "").startswith("www."):
            link.set("href", f"http://{link.get('href')}")
        if scheme := _SCRIPT.match("".join(link.get("href", "").split())):
            cause = f"A '{scheme[0].lower()}' link was left out, though its text was kept."
            reading.warn(cause, "Link to a web address or a heading.", line_of(link))
            link.drop_tag()


CONSTRUCT = Construct(blocks=(Block(openers="[", read=_read_reference),), extend=_extend, finish=_finish)
