"""Page and column breaks, as Homebrewery, GM Binder and Pandoc write them."""

import re

from rulepress.markup.blocks import BlockReader, line_matches
from rulepress.markup.construct import Block, Construct

BREAK = re.compile(
    r" {0,3}(?:\\(?:page(?:break(?:Num)?)?|(?P<firm>newpage|clear(?:double)?page)|(?P<column>column(?:break)?))"
    r" *+){1,4}(?:\{[^{}]*+\} *+)?$"
)


def _read(reader: BlockReader) -> bool:
    if not (found := BREAK.match(reader.line.text)):
        return False
    above = reader.parents[-1][-1].get("class") if len(reader.parents[-1]) else None
    if above == "page-break" and found[0].strip() == "\\pagebreak":
        # As in LaTeX, it makes no empty page.
        reader.at += 1
        return True
    element = reader.add("div")
    element.set("class", "column-break" if found["column"] else "page-break")
    if not found["firm"]:
        # `brews.py` judges whether it only marks where a page or column was full.
        element.set("data-paged", "true")
    reader.at += 1
    return True


CONSTRUCT = Construct(blocks=(Block(openers="\\", read=_read, interrupts=line_matches(BREAK)),))
