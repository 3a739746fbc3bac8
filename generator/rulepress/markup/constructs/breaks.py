"""Page and column breaks, as Homebrewery and Pandoc write them."""

import re

from rulepress.markup.blocks import BlockReader, line_matches
from rulepress.markup.construct import Block, Construct

BREAK = re.compile(r" {0,3}\\(?:page(?:break)?|newpage|clearpage|(?P<column>column(?:break)?)) *+(?:\{[^{}]*+\} *+)?$")


def _read(reader: BlockReader) -> bool:
    if not (found := BREAK.match(reader.line.text)):
        return False
    reader.add("div").set("class", "column-break" if found["column"] else "page-break")
    reader.at += 1
    return True


CONSTRUCT = Construct(blocks=(Block(openers="\\", read=_read, interrupts=line_matches(BREAK)),))
