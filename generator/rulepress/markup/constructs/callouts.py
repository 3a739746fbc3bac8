"""GitHub's alerts and Obsidian's call-outs: a quote that opens with `[!kind] Title`."""

import re
from xml.etree.ElementTree import Element, SubElement

from rulepress.markup.blocks import BlockReader
from rulepress.markup.construct import Block, Construct
from rulepress.markup.constructs.quotes import take_quoted
from rulepress.markup.lines import Line

# Each has its title in templates/markup.toml. Any other kind is titled as it is typed.
KINDS = ("note", "tip", "important", "warning", "caution", "info", "danger", "example", "question", "quote", "summary")

_OPENER = re.compile(r" {0,3}> *+\[!(\w[\w -]*+)(?:\|[^\]]*+)?\](?![(\[])[+-]?(.*)")


def add_callout(reader: BlockReader, kind: str, title: str, line: Line, inside: list[Line]) -> None:
    """Add a titled call-out that holds these lines."""
    callout = reader.add("blockquote", line=line)
    mark_as_callout(callout, kind)
    add_title(reader, callout, kind, title, line)
    reader.read_into(callout, inside)


def mark_as_callout(quote: Element, kind: str) -> None:
    """Give a quote the classes of a call-out."""
    quote.set("class", f"callout callout-{'-'.join(kind.lower().split())}")


def add_title(reader: BlockReader, callout: Element, kind: str, title: str, line: Line) -> None:
    """Add a call-out's own title, or else the word for its kind."""
    is_word = not title.strip() and kind.lower() in KINDS
    heading = reader.add_prose("p", "" if is_word else title.strip() or kind.capitalize(), callout, line)
    heading.set("class", "callout-title")
    if is_word:
        SubElement(heading, "span", {"data-word": kind.lower()})


def _read(reader: BlockReader) -> bool:
    line = reader.line
    if not (opener := _OPENER.match(line.text)):
        return False
    add_callout(reader, opener[1], opener[2], line, take_quoted(reader)[1:])
    return True


CONSTRUCT = Construct(blocks=(Block(openers=">", read=_read),))
