"""Finds an entry's stat line or stat block by its shape, whatever the game or language."""

from __future__ import annotations

import re
from collections.abc import Sequence
from itertools import takewhile

from lxml.html import HtmlElement

from rulepress.document.elements import title_of
from rulepress.document.layout.blocks import wrap
from rulepress.document.layout.tidy import is_all

LONGEST_LINE = 260
LONGEST_LABEL = 32
LONGEST_VALUE = 420
# The words in one stat, such as "12 STR" or "HP 4".
MOST_WORDS = 3
_PIECES = re.compile(r"[,;|•·/\n]|\s[-–—]\s")
_FIGURE = re.compile(r"\d")


def stat_blocks(body: Sequence[HtmlElement]) -> list[HtmlElement]:
    """The blocks that give the stats, if they stand at or near the start."""
    for start, block in enumerate(body[:3]):
        if is_stat_line(block):
            return [block]
        labelled = list(takewhile(_belongs_in_block, body[start:]))
        # An ability that follows the stats has a label too, but is written in sentences.
        while labelled and _is_sentences(labelled[-1]):
            labelled.pop()
        if sum(map(_labels_in, labelled)) >= 2 and _labels_in(block):
            return labelled
    return []


def set_stats_apart(body: Sequence[HtmlElement]) -> None:
    """Mark the stats, and a line in italics above them that says what kind of thing this is."""
    stats = stat_blocks(body)
    if not stats:
        return
    if body[0] is not stats[0] and is_all(body[0], "em"):
        body[0].classes.add("entry-kind")
    wrap(stats, "stat-line" if is_stat_line(stats[0]) and len(stats) == 1 else "stat-block")


def is_stat_line(block: HtmlElement) -> bool:
    """Short pieces that each hold a figure: "4 HP, 1 Armor, 12 STR", or "HD 2 AC 7 MV 9"."""
    text = block.text_content().strip() if block.tag == "p" else ""
    if len(text) > LONGEST_LINE or not _FIGURE.search(text):
        return False
    pieces = [piece.split() for piece in _PIECES.split(text) if piece.strip()]
    stats = [piece for piece in pieces if len(piece) <= MOST_WORDS and _FIGURE.search("".join(piece))]
    words = text.split()
    figures = sum(bool(_FIGURE.search(word)) for word in words)
    return (len(stats) >= 3 and 2 * len(stats) >= len(pieces)) or (figures >= 3 and 5 * figures >= 2 * len(words))


def _belongs_in_block(block: HtmlElement) -> bool:
    is_row_of_scores = block.tag == "table" and len(block.findall(".//tr")) <= 2
    return is_row_of_scores or block.tag == "hr" or bool(_labels_in(block))


def _labels_in(block: HtmlElement) -> int:
    """How many "**Label** value" lines a paragraph or list is made of."""
    if block.tag == "ul":
        items = block.findall("li")
        return len(items) if all(_is_labelled(item) and not _is_sentences(item) for item in items) else 0
    return len(block.findall("strong")) if block.tag == "p" and _is_labelled(block) else 0


def _is_labelled(line: HtmlElement) -> bool:
    if (line.text or "").strip() or not len(line) or line[0].tag not in ("strong", "b") or len(line[0]):
        return False
    label = title_of(line[0])
    length = len(line.text_content().strip())
    return len(label) <= LONGEST_LABEL and not label.endswith(".") and len(label) < length <= LONGEST_VALUE


def _is_sentences(block: HtmlElement) -> bool:
    text = block.text_content().strip()
    return block.tag != "table" and text.endswith((".", "!", "?")) and len(text.split()) > 12


def labelled_stats(body: Sequence[HtmlElement]) -> dict[str, str]:
    """The value that follows each bold label among the stats."""
    labels = (label for block in stat_blocks(body) for label in block.iter("strong", "b"))
    return {title_of(label).rstrip(": "): " ".join((label.tail or "").split()).strip(":,;| ") for label in labels}
