"""Horizontal rules."""

import re

from rulepress.markup.blocks import BlockReader, line_matches
from rulepress.markup.construct import Block, Construct

RULE = re.compile(r" {0,3}([-*_])(?: *+\1){2,}+ *$")


def _read(reader: BlockReader) -> bool:
    if not RULE.match(reader.line.text):
        return False
    reader.add("hr")
    reader.at += 1
    return True


CONSTRUCT = Construct(blocks=(Block(openers="-*_", read=_read, interrupts=line_matches(RULE)),))
