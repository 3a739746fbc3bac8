"""kramdown's `*[HP]: Hit points`. Paper has no tooltips, so the meaning prints where it is given."""

import re

from rulepress.markup.blocks import BlockReader, line_matches
from rulepress.markup.construct import Block, Construct

_ABBREVIATION = re.compile(r" {0,3}\*\[([^\[\]]++)\]: *+([^*]*+)$")


def _read(reader: BlockReader) -> bool:
    if not (found := _ABBREVIATION.match(reader.line.text)):
        return False
    reader.add_prose("p", f"**{found[1].strip()}** {found[2]}").set("class", "note")
    reader.at += 1
    return True


CONSTRUCT = Construct(blocks=(Block(openers="*", read=_read, interrupts=line_matches(_ABBREVIATION)),))
