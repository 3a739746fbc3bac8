"""Block quotes."""

import re

from rulepress.markup.blocks import BlockReader, line_matches
from rulepress.markup.construct import Block, Construct
from rulepress.markup.lines import Line

QUOTE = re.compile(r" {0,3}> ?")


def take_quoted(reader: BlockReader) -> list[Line]:
    """Move past a quote, and give its lines without their marks."""
    inside: list[Line] = []
    while reader.at < len(reader.lines):
        if mark := QUOTE.match(reader.line.text):
            inside.append(Line(reader.line.number, reader.line.text[mark.end() :]))
        elif reader.runs_on(inside, reader.at):
            inside.append(reader.line)
        else:
            break
        reader.at += 1
    return inside


def _read(reader: BlockReader) -> bool:
    quote = reader.add("blockquote")
    reader.read_into(quote, take_quoted(reader))
    return True


CONSTRUCT = Construct(blocks=(Block(openers=">", read=_read, interrupts=line_matches(QUOTE)),))
