"""Headings, with any `{#id .class}` after their words."""

import re

from rulepress.markup.blocks import BlockReader, line_matches
from rulepress.markup.construct import Block, Construct
from rulepress.markup.constructs.attributes import split_attributes

HEADING = re.compile(r" {0,3}(#{1,6})(?: +|$)(.*)")


def add_heading(reader: BlockReader, level: int, text: str) -> None:
    """Add a heading at the reader's line."""
    text, attributes = split_attributes(_without_closing_hashes(text))
    if attributes:
        text = _without_closing_hashes(text)
    reader.add_prose(f"h{level}", text).attrib.update(attributes)


def _read(reader: BlockReader) -> bool:
    if not (heading := HEADING.match(reader.line.text)):
        return False
    add_heading(reader, len(heading[1]), heading[2])
    reader.at += 1
    return True


def _without_closing_hashes(text: str) -> str:
    text = text.rstrip()
    bare = text.rstrip("#")
    return bare.rstrip() if bare.endswith(" ") else text


CONSTRUCT = Construct(blocks=(Block(openers="#", read=_read, interrupts=line_matches(HEADING)),))
