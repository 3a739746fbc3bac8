"""Breaks a cover's title into lines, and sizes them to fill the room that it has."""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence
from itertools import groupby
from typing import NamedTuple

# Sizes are shares of the measure, which is the width that a title may take.
LARGEST = 0.46
# Of a lesser line, as a share of the others' size.
LESSER = 0.46
# Kerning, and letters from a fallback font, aren't measured.
SLACK = 1.03
# Lesser words get lines of their own in a title that has few runs of them, unless the rest would shrink by more.
MOST_RUNS = 5
WORTH_SHRINKING = 0.8
# One more line must make the type this much larger.
WORTH_A_LINE = 1.12
_STEP = 0.97
_ARTICLES = {"a", "an", "the", "le", "la", "les", "el", "los", "las", "il", "der", "das", "o", "os", "het"}
# A line may end after a space, a hyphen, or a letter of a script that has no spaces. None starts with a dash.
_WORD = re.compile(
    r"[\u3040-\u9fff][\u3001-\u303f]* ?"
    r"|[^ \u3040-\u9fff]+?(?:-(?=[^\W\d]{3})| (?:[-–—] )?|$|(?=[\u3040-\u9fff]))"
)
_SECOND_PART = re.compile(r"(?<=\w: )|(?<= [-–—] )|(?<= )(?=\(.*\)$)")
_KIND_OF_BOOK = re.compile(r"(?:(?:game|core|official) )?(?:rules|rule ?book|manual|srd)(?::| [-–—]) ", re.IGNORECASE)

Width = Callable[[str], float]


class Line(NamedTuple):
    # With the space that follows it.
    text: str
    size: float
    is_lesser: bool


class _Run(NamedTuple):
    words: list[str]
    is_lesser: bool


def break_title(title: str, width_in_ems: Width, height: float) -> list[Line]:
    """Its lines in capitals, no wider than the measure and no taller in all than `height` measures."""

    def width(text: str) -> float:
        return width_in_ems(text.strip().upper()) * SLACK

    title = re.sub(r"[ \t\r\n]+", " ", title).strip()
    first, *rest = _SECOND_PART.split(title, maxsplit=1)
    if rest and _KIND_OF_BOOK.fullmatch(first):
        kind = _Run([re.sub("[-–—] $", "", first)], is_lesser=True)
        return _fitted([kind, _Run(_WORD.findall(rest[0]), is_lesser=False)], width, height)
    # What follows a colon is a second title, unless it is the shorter by far, as in "Book 2: Ash".
    is_second = bool(rest) and 2 * len(rest[0]) > len(first)
    ending = [_Run(_WORD.findall(rest[0]), is_lesser=True)] if is_second else []
    # The change of size parts the two, as a dash would.
    words = _WORD.findall(re.sub("[-–—] $", "", first) if is_second else title)
    plain = _fitted([_Run(words, is_lesser=False), *ending], width, height)
    runs = _runs(words)
    if len(runs) > MOST_RUNS or runs[-1].is_lesser:
        return plain
    stepped = _fitted([*runs, *ending], width, height)
    return stepped if _size_of(stepped) >= WORTH_SHRINKING * _size_of(plain) else plain


def _runs(words: list[str]) -> list[_Run]:
    """Words such as "of the" are known by their author's leaving them in lower case."""
    is_title_case = all(not word[0].islower() for word in words if len(word.strip()) > 4)

    def is_lesser(place: int) -> bool:
        word = words[place].strip()
        if not place:
            return word.casefold() in _ARTICLES
        return is_title_case and (word.islower() or word == "&") and words[place - 1].endswith(" ")

    runs = groupby(range(len(words)), is_lesser)
    return [_Run([words[place] for place in places], lesser) for lesser, places in runs]


def _size_of(lines: Sequence[Line]) -> float:
    return max(line.size for line in lines)


def _fitted(runs: Sequence[_Run], width: Width, height: float) -> list[Line]:
    widest = max(width(word) * (LESSER if run.is_lesser else 1) for run in runs for word in run.words)
    size = min(LARGEST, 1 / max(widest, 1))
    lines = _set(runs, width, size)
    while sum(line.size for line in lines) > height:
        size *= _STEP
        lines = _set(runs, width, size)
    smaller = size
    while (smaller := smaller * _STEP) * WORTH_A_LINE > size:
        if len(fewer := _set(runs, width, smaller)) < len(lines):
            return fewer
    return lines


def _set(runs: Sequence[_Run], width: Width, size: float) -> list[Line]:
    lines = []
    for words, is_lesser in runs:
        own = size * (LESSER if is_lesser else 1)
        lines += [Line(text, own, is_lesser) for text in _balanced(words, width, 1 / own)]
    return lines


def _balanced(words: list[str], width: Width, room: float) -> list[str]:
    """As few lines as fit, and as near to one length as they can be."""
    lines = _wrapped(words, width, room)
    while len(lines) > 1 and room > 1 and len(narrower := _wrapped(words, width, room := room * _STEP)) == len(lines):
        lines = narrower
    return lines


def _wrapped(words: list[str], width: Width, room: float) -> list[str]:
    lines = [words[0]]
    for word in words[1:]:
        if width(lines[-1] + word) <= room:
            lines[-1] += word
        else:
            lines.append(word)
    return lines
