"""Finds the stats among the blocks of a section, and reads their labels."""

from __future__ import annotations

import re
from collections.abc import Sequence
from itertools import takewhile

from lxml.html import HtmlElement

from rulepress.document.elements import title_of
from rulepress.document.labels import BOLD, label_of, lines_of
from rulepress.document.layout.tidy import is_all
from rulepress.document.scores import is_row_of_scores, unlabelled_scores
from rulepress.markup.tree import HEADINGS

# In letters.
LONGEST_LINE = 260
LONGEST_VALUE = 420
LONGEST_KIND = 120
LONGEST_SHORT_STAT = 70
# The words in one stat, such as "12 STR" or "HP 4".
MOST_WORDS = 3
# How many blocks, such as a picture or a description, may stand above the stats.
MOST_ABOVE = 3
# How many stats open a longer line.
FEWEST_OPENING = 4
_PIECES = re.compile(r"[,;|•·/\n]|\s[-–—]\s")
_FIGURE_AFTER_LABEL = re.compile(r"\b[^\W\d_a-z]\w{1,9}: [+−-]?\d")
_OPENING_SCORE = re.compile(r"\d+ ?([^\W\d]+)|([^\W\d]+):? ?\d")
# A series such as "5, 3, 2, 1." gives one stat at most.
_MORE_OF_SERIES = re.compile(r"(?<=\d)(?:, [+−-]?\d{1,4}(?=[,.]|$)){2,}")
_FIGURE = re.compile(r"\d")


def stat_blocks(body: Sequence[HtmlElement]) -> list[HtmlElement]:
    """The blocks that give the stats, if they stand at or near the start."""
    if asked := [block for block in body if is_asked(block) and not is_titled_box(block)]:
        return asked[:1]
    for start, block in enumerate(body[: MOST_ABOVE + 1]):
        if block.tag == "blockquote" and len(_labels_in(block)) < 2 and not all(map(is_kind_line, body[:start])):
            # Amid prose, it gives the stats of someone who is met there.
            continue
        if is_stat_line(block) and not _labels_in(block):
            return list(takewhile(is_stat_line, body[start:]))
        if not _labels_in(block):
            continue
        blocks = list(takewhile(_belongs_in_block, body[start:]))
        # An ability that follows the stats has a label too, but is written in sentences.
        while blocks and (blocks[-1].tag == "hr" or _is_sentences(blocks[-1])):
            blocks.pop()
        # A line that leads in to what follows stays with that.
        if len(blocks) > 1 and blocks[-1].tag == "p" and len(lines_of(blocks[-1])) == 1:
            blocks = blocks[: len(blocks) - title_of(blocks[-1]).endswith(":")]
        if sum(len(_labels_in(each)) for each in blocks) >= 2 or any(map(is_stat_line, blocks)):
            return blocks
    return []


def stats_with(labels: set[str], body: Sequence[HtmlElement]) -> list[HtmlElement]:
    """The blocks whose lines open with labels, some of them these, however much or little each has to say."""
    if blocks := _labelled_in(body, labels):
        return blocks
    opening = title_of(body[0]) if body and body[0].tag == "p" else ""
    score = _OPENING_SCORE.match(opening)
    return [body[0]] if score and (score[1] or score[2]).casefold() in labels and len(opening) <= LONGEST_LINE else []


def _labelled_in(body: Sequence[HtmlElement], labels: set[str]) -> list[HtmlElement]:
    def is_labelled(block: HtmlElement) -> bool:
        own = [label_of(line).casefold() for line in lines_of(block)]
        return all(own) and not labels.isdisjoint(own)

    start = next((place for place, block in enumerate(body[: 2 * MOST_ABOVE]) if is_labelled(block)), len(body))
    blocks = list(takewhile(is_labelled, body[start:]))
    return blocks if sum(len(lines_of(block)) for block in blocks) > 1 else []


def stat_labels(stats: Sequence[HtmlElement]) -> set[str]:
    """What these stats are called, by which two entries are seen to be of one game."""
    blocks = [each for block in stats for each in (block.iter("p", "ul") if is_asked(block) else [block])]
    found = (_labels_in(block) or [score["label"] for score in unlabelled_scores(title_of(block))] for block in blocks)
    return {label.casefold() for labels in found for label in labels}


def labelled_stats(body: Sequence[HtmlElement]) -> dict[str, str]:
    """The value that follows each bold label among the stats."""
    labels = (label for block in stat_blocks(body) for label in block.iter(*BOLD))
    return {title_of(label).rstrip(": "): " ".join((label.tail or "").split()).strip(":,;| ") for label in labels}


def is_stat_line(block: HtmlElement) -> bool:
    """Short pieces that each hold a figure: "4 HP, 1 Armor, 12 STR", "HD 2 AC 7 MV 9", or "AC: 7 HD: 2 Move: 9"."""
    is_line = block.tag == "p" or (block.tag == "blockquote" and len(block) == 1 and not block.get("class"))
    text = _MORE_OF_SERIES.sub("", block.text_content().strip()) if is_line else ""
    if len(text) > LONGEST_LINE:
        # It may go on to tell of a power.
        opening = [piece.split() for piece in _PIECES.split(text, maxsplit=FEWEST_OPENING)[:-1]]
        are_stats = (1 < len(piece) <= MOST_WORDS and _FIGURE.search("".join(piece)) for piece in opening)
        return len(text) <= 3 * LONGEST_LINE and len(opening) == FEWEST_OPENING and all(are_stats)
    if not _FIGURE.search(text):
        return False
    if len(_FIGURE_AFTER_LABEL.findall(text)) >= 3:
        return True
    pieces = [piece.split() for piece in _PIECES.split(text) if piece.strip()]
    stats = [piece for piece in pieces if len(piece) <= MOST_WORDS and _FIGURE.search("".join(piece))]
    words = text.split()
    figures = sum(bool(_FIGURE.search(word)) for word in words)
    return (len(stats) >= 3 and 2 * len(stats) >= len(pieces)) or (figures >= 3 and 5 * figures >= 2 * len(words))


def is_kind_line(block: HtmlElement) -> bool:
    """A line in italics that says what kind of thing this is."""
    is_italic = is_all(block, "em") or (is_all(block, "strong") and block.find("strong/em") is not None)
    return is_italic and len(title_of(block)) <= LONGEST_KIND


def is_titled_box(block: HtmlElement) -> bool:
    """A `::: stats` that opens with its own heading."""
    return is_asked(block) and len(block) > 0 and block[0].tag in HEADINGS


def is_asked(block: HtmlElement) -> bool:
    """Whether it is a `::: stats`, or the stats that were marked in one."""
    return block.tag == "div" and not {"stats", "stat-line", "stat-block"}.isdisjoint(block.classes)


def _belongs_in_block(block: HtmlElement) -> bool:
    is_short_table = block.tag == "table" and len(block.findall(".//tr")) <= 2
    return is_short_table or block.tag == "hr" or bool(_labels_in(block)) or is_stat_line(block)


def _labels_in(block: HtmlElement) -> list[str]:
    """The labels of a block that is made of labelled lines, or is a row of scores."""
    if block.tag == "table":
        return [title_of(cell) for cell in block.iter("th")] if is_row_of_scores(block) else []
    lines = [] if "callout" in block.get("class", "") else lines_of(block)
    lines = [line for line in lines if not is_kind_line(line)]
    # A list that opens with plain figures gives stats, whatever abilities follow them in it.
    if block.tag == "ul" and len(lines) > 2 and all(map(_is_short_stat, lines[:2])):
        return list(filter(None, map(label_of, lines)))
    if not all(label_of(line) and len(line.text_content()) <= LONGEST_VALUE for line in lines):
        return []
    is_results = any(label_of(line)[0].isdigit() for line in lines) and len(lines) > 1
    if is_results or any(_is_sentences(line) and (block.tag != "p" or line.text) for line in lines):
        return []
    further = [title_of(each).rstrip(": ") for line in lines for each in line[1:] if each.tag in BOLD]
    return [*map(label_of, lines), *further]


def _is_short_stat(line: HtmlElement) -> bool:
    text, label = title_of(line), label_of(line)
    is_short = len(text) <= LONGEST_SHORT_STAT and not text.endswith(".")
    return is_short and label[:1].isalpha() and not _FIGURE.search(label) and bool(_FIGURE.search(text))


def _is_sentences(block: HtmlElement) -> bool:
    text = title_of((lines_of(block) or [block])[0])
    return block.tag != "table" and text.endswith((".", "!", "?")) and len(text.split()) > 12
