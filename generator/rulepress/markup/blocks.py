"""Python-Markdown's block stage, replaced by one that reads line by line and asks the constructs.

The stock parser splits the text at blank lines, which loses line numbers and is the root of most of
its differences from GitHub.
"""

from __future__ import annotations

import re
from collections.abc import Callable
from typing import TYPE_CHECKING, Any
from xml.etree.ElementTree import Element, SubElement

from markdown.util import AtomicString

from rulepress.markup.limits import MAX_NESTING
from rulepress.markup.lines import Line
from rulepress.markup.tags import BARE

if TYPE_CHECKING:
    from rulepress.markup.inline import Converter

ITEM = re.compile(r" {0,3}(?P<number>[0-9]{1,9}|#(?=\.))?(?P<mark>(?(number)[.)]|[-+*•]))(?: {1,4}(?! )| |$)")
_LEAD_IN = re.compile(r"[*_]*+[^\W\d_a-z].*:[*_ ]*+")


def line_matches(pattern: re.Pattern[str]) -> Callable[[list[Line], int], object]:
    """Make a block's `interrupts` from the pattern of its first line."""
    return lambda lines, at: pattern.match(lines[at].text)


class BlockReader:
    """Reads the lines of one container, such as the file, a quote or a list item, into blocks."""

    def __init__(self, converter: Converter, container: Element, lines: list[Line], depth: int = 0) -> None:
        self.converter = converter
        self.reading = converter.reading
        self.lines = lines
        # The index of the first line that is not yet read.
        self.at = 0
        # The container, then each fenced block that is open in it. New blocks go in the last.
        self.parents = [container]
        # What a construct has learned about these lines, so that it searches them only once.
        self.memo: dict[str, Any] = {}
        self._depth = depth

    @property
    def line(self) -> Line:
        """The first line that is not yet read."""
        return self.lines[self.at]

    @property
    def follows_blank(self) -> bool:
        """Whether this line is the first, or has a blank one above it."""
        return self.at == 0 or self.lines[self.at - 1].is_blank

    def read(self) -> bool:
        """Fill the container, and tell whether a blank line parts any two of its blocks."""
        is_spaced = False
        while self.at < len(self.lines):
            if self.line.is_blank:
                self.at += 1
                continue
            if self._depth + len(self.parents) > MAX_NESTING:
                cause = f"Lists, quotes and blocks are nested more than {MAX_NESTING} deep here."
                self.reading.error(cause, "Nest them less deeply.", self.line.number)
                break
            is_spaced = is_spaced or (len(self.parents[0]) > 0 and self.follows_blank)
            for block in self.converter.blocks_for(self.line):
                if block.read(self):
                    break
        return is_spaced

    def read_into(self, container: Element, lines: list[Line]) -> bool:
        """Read the lines that a block holds, as `read` does."""
        return BlockReader(self.converter, container, lines, self._depth + len(self.parents)).read()

    def add(self, tag: str, parent: Element | None = None, line: Line | None = None) -> Element:
        """Add an element that knows its line: by default, the next block, at the reader's line."""
        number = (line or self.line).number
        return SubElement(self.parents[-1] if parent is None else parent, tag, {"data-line": str(number)})

    def add_prose(self, tag: str, text: str, parent: Element | None = None, line: Line | None = None) -> Element:
        """Add an element whose text is inline Markdown."""
        element = self.add(tag, parent, line)
        element.text = self.converter.prepared(text.strip(), (line or self.line).number)
        return element

    def add_html(self, source: str, line: Line | None = None) -> None:
        """Add HTML as it was typed."""
        self.add(BARE, line=line).text = AtomicString(self.converter.htmlStash.store(source))

    def starts_block(self, at: int) -> bool:
        """Whether the line at this index ends a paragraph above it."""
        line = self.lines[at]
        blocks = self.converter.blocks_for(line)
        return line.is_blank or any(block.interrupts and block.interrupts(self.lines, at) for block in blocks)

    def runs_on(self, inside: list[Line], at: int) -> bool:
        """Whether an unindented line carries on the paragraph that ends a quote or a list item."""
        text = self.lines[at].text
        # Between two items, a sentence that ends in a colon introduces the second list.
        following = self.lines[at + 1].text if at + 1 < len(self.lines) else ""
        is_lead_in = _LEAD_IN.fullmatch(text) and ITEM.match(following) and not following.startswith(" ")
        return not (inside[-1].is_blank or is_lead_in or ITEM.match(text) or self.starts_block(at))

    def take_hanging(self, margin: int, indent: int, outdent: int | None = None) -> list[Line]:
        """Take this line from `margin` on, and those below that have this indent or run on from it."""
        inside = [Line(self.line.number, self.line.text[margin:])]
        self.at += 1
        while self.at < len(self.lines):
            if self.line.indent < indent and not self.line.is_blank and not self.runs_on(inside, self.at):
                break
            inside.append(self.line.outdented(margin if outdent is None else outdent))
            self.at += 1
        return inside


def tighten(item: Element) -> None:
    """Unwrap the paragraphs of an item in a list that has no blank lines."""
    for paragraph in item.findall("p"):
        paragraph.tag = BARE
    if len(item) and item[0].tag == BARE and item[0].attrib == {"data-line": item.get("data-line")}:
        item.text = item[0].text
        del item[0]
