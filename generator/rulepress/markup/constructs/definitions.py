"""Definition lists: a term, and below it a line that opens with a colon."""

import re
from xml.etree.ElementTree import Element

from rulepress.markup.blocks import BlockReader, line_matches, tighten
from rulepress.markup.construct import Block, Construct
from rulepress.markup.constructs.tables import starts_table
from rulepress.markup.lines import Line

_MARK = re.compile(r" {0,3}: {1,4}+(?=\S)")


def _read(reader: BlockReader) -> bool:
    parent = reader.parents[-1]
    mark = _MARK.match(reader.line.text)
    if not mark or not len(parent) or parent[-1].tag not in ("p", "dl") or _is_caption(reader):
        return False
    if parent[-1].tag == "p":
        _make_terms(reader, parent)
    meaning = reader.add("dd", parent[-1])
    if not reader.read_into(meaning, reader.take_hanging(mark.end(), reader.line.indent + 2)):
        tighten(meaning)
    return True


def _is_caption(reader: BlockReader) -> bool:
    """Pandoc opens a table's caption with a colon too."""
    return reader.follows_blank and any(starts_table(reader.lines, reader.at + gap) for gap in (1, 2))


def _make_terms(reader: BlockReader, parent: Element) -> None:
    """Turn each line of the last paragraph into a term, in a new list or the one above."""
    paragraph = parent[-1]
    del parent[-1]
    first = int(paragraph.attrib["data-line"])
    if not len(parent) or parent[-1].tag != "dl":
        reader.add("dl", line=Line(first, ""))
    for number, term in enumerate((paragraph.text or "").split("\n"), first):
        reader.add_prose("dt", term, parent[-1], Line(number, term))


CONSTRUCT = Construct(blocks=(Block(openers=":", read=_read, interrupts=line_matches(_MARK)),))
