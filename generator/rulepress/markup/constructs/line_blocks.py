"""Pandoc's line blocks, for verse: each line opens with a bar, and keeps its break."""

import re

from rulepress.markup.blocks import BlockReader
from rulepress.markup.construct import Block, Construct

_VERSE = re.compile(r" {0,3}\|(?: ([^|]*+))?$")


def _read(reader: BlockReader) -> bool:
    verses: list[str] = []
    while reader.at + len(verses) < len(reader.lines):
        if not (verse := _VERSE.match(reader.lines[reader.at + len(verses)].text)):
            break
        verses.append((verse[1] or "").strip())
    if len(verses) < 2:
        return False
    reader.add_prose("p", "  \n".join(verses))
    reader.at += len(verses)
    return True


CONSTRUCT = Construct(blocks=(Block(openers="|", read=_read),))
