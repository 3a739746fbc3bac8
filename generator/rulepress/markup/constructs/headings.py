"""Headings, with any `{#id .class}` after their words."""

import re

from rulepress.markup.blocks import BlockReader, line_matches
from rulepress.markup.construct import Block, Construct
from rulepress.markup.constructs.attributes import split_attributes
from rulepress.markup.lines import Edit, Line, ProseSearch, edited, joined
from rulepress.markup.reading import Reading

HEADING = re.compile(r" {0,3}(#{1,6})(?:[ \xa0]+|$)(.*)")
_DOCSIFY_ID = re.compile(r" :id=([\w-]++)$")
_UNSPACED = re.compile(r"^#{1,6}(?=[^\W_]|\*\*)", re.MULTILINE)


def add_heading(reader: BlockReader, level: int, text: str) -> None:
    """Add a heading at the reader's line."""
    text, attributes = split_attributes(_DOCSIFY_ID.sub(r" {#\1}", _without_closing_hashes(text)))
    if attributes:
        text = _without_closing_hashes(text)
    if reader.reading.is_pandoc:
        # There, a heading's words between brackets are a link to it.
        reader.converter.references.setdefault(text.lower(), (f"#{attributes.get('id', text)}", None))
    reader.add_prose(f"h{level}", text).attrib.update(attributes)


def _read(reader: BlockReader) -> bool:
    if not (heading := HEADING.match(reader.line.text)):
        return False
    add_heading(reader, len(heading[1]), heading[2])
    reader.at += 1
    return True


def _add_spaces(lines: list[Line], reading: Reading) -> list[Line]:
    """Older Markdown needs no space after the marks. One # alone may be a tag, so it counts only among its like."""
    text = joined(lines)
    found = list(ProseSearch(_UNSPACED, text)) if _UNSPACED.search(text) else []
    is_habit = any(len(each[0]) > 1 for each in found) or not any(HEADING.match(line.text) for line in lines)
    takes_one = is_habit and not reading.surroundings.is_vault
    meant = [each for each in found if len(each[0]) > 1 or (takes_one and text[each.end()].isupper())]
    return edited(lines, [Edit(each.end(), each.end(), " ") for each in meant]) if meant else lines


def _without_closing_hashes(text: str) -> str:
    text = text.rstrip()
    bare = text.rstrip("#")
    return bare.rstrip() if bare.endswith(" ") or (bare[-1:].isalnum() and text.endswith("##")) else text


CONSTRUCT = Construct(rewrite=_add_spaces, blocks=(Block(openers="#", read=_read, interrupts=line_matches(HEADING)),))
