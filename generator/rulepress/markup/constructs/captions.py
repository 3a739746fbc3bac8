"""Pandoc's table captions: a paragraph above or below a table that opens with `Table:` or a colon."""

import re

from lxml.html import HtmlElement

from rulepress.markup.construct import Construct
from rulepress.markup.constructs.attributes import split_attributes
from rulepress.markup.reading import Reading

_LABEL = re.compile(r"(?:[Tt]able)?:(?:\s++|$)")


def _is_caption(block: HtmlElement | None) -> bool:
    if block is None or block.tag != "p" or not (label := _LABEL.match(block.text or "")):
        return False
    return bool(block.text_content()[label.end() :].strip())


def _attach(root: HtmlElement, reading: Reading) -> None:
    tables = [table for table in root.iter("table") if table.find("caption") is None]
    # A caption between two tables is the upper one's only if the lower one has its own below it.
    for table in reversed(tables):
        below = table.getnext()
        if below is not None and _is_caption(below):
            _move_into(table, below)
        elif (above := table.getprevious()) is not None and _is_caption(above):
            _move_into(table, above)


def _move_into(table: HtmlElement, paragraph: HtmlElement) -> None:
    paragraph.drop_tree()
    paragraph.tail = None
    paragraph.tag = "caption"
    paragraph.text = _LABEL.sub("", paragraph.text or "", count=1)
    if not len(paragraph):
        text, attributes = split_attributes(paragraph.text)
        paragraph.text = text.rstrip()
        table.attrib.update(attributes)
    table.insert(0, paragraph)


CONSTRUCT = Construct(finish=_attach)
