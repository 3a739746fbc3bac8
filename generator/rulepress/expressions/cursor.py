"""A place in an expression's text, and ways to step on from it."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterable
from itertools import takewhile

from rulepress.rules.parameters import spelling

LONGEST_NAME = 100

_SIGNS = {"−": "-", "–": "-", "×": "*", "x": "*", "÷": "/", "≤": "<=", "≥": ">=", "≠": "!=", "<>": "!=", "==": "="}
_SPACE = re.compile(r"(?:\s|\[[^\[\]]*\])*")


class Cursor:
    """With `has_labels`, words in [square brackets] count as space, as they do in dice notation."""

    def __init__(self, text: str, *, has_labels: bool) -> None:
        self.text = text
        self.position = 0
        self._has_labels = has_labels

    def ends(self, boundary: re.Pattern[str], reach: int) -> list[int]:
        """Where something that starts here might end, furthest first."""
        ends = (found.start() for found in boundary.finditer(self.text, self.position + 1))
        return list(takewhile(lambda end: end <= self.position + reach, ends))[::-1]

    def longest(self, known: Iterable[str], boundary: re.Pattern[str]) -> int | None:
        """Where the longest of some spellings ends, if one starts here."""
        spellings: Collection[str] = set(known)
        ends = self.ends(boundary, max(map(len, spellings)) + LONGEST_NAME) if spellings else []
        return next((end for end in ends if spelling(self.text[self.position : end]) in spellings), None)

    def skip(self) -> int:
        """Step over spaces and dice's [labels], and give the new position."""
        if not self._has_labels:
            return self.skip_plain_space()
        space = _SPACE.match(self.text, self.position)
        self.position = space.end() if space else self.position
        return self.position

    def skip_plain_space(self) -> int:
        """Step over spaces alone, and give the new position."""
        self.position = len(self.text) - len(self.text[self.position :].lstrip())
        return self.position

    def take(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        """Step over a pattern, if it comes next."""
        if found := pattern.match(self.text, self.skip()):
            self.position = found.end()
        return found

    def sign(self, pattern: re.Pattern[str]) -> str:
        """Step over a sign, and give it in its one plain spelling; or nothing."""
        found = self.take(pattern)
        return _SIGNS.get(found[0], found[0]) if found else ""
