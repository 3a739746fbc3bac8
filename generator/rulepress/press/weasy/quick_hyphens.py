"""Reads a hyphenation pattern when a word first needs it. Pyphen reads all of a language's, in every process."""

from __future__ import annotations

import re
from collections.abc import Callable
from pathlib import Path
from typing import Any

import pyphen

_PATTERN = re.compile(r"^[^\S\n]*+(?![%#])([^\s1-9]*+[1-9]\S*+)[^\S\n]*+$", re.MULTILINE)
_DIGIT = re.compile(r"\d")


class _Patterns:
    def __init__(self, lines: list[str]) -> None:
        self.by_letters = dict(zip(_DIGIT.sub("", "\n".join(lines)).split("\n"), lines, strict=True))

    def get(self, letters: str) -> tuple[int, list[int]] | None:
        """Where a pattern's weights start among its letters, and those weights."""
        line = self.by_letters.get(letters)
        return (0, [int(weight or 0) for weight, _ in pyphen.parse(line)]) if line else None


def read_when_needed(dictionary: Any) -> Callable[[Path], Any]:
    """A dictionary that respells words or escapes its letters is left to Pyphen."""

    def opened(path: Path) -> Any:
        encoding, _, data = path.read_bytes().partition(b"\n")
        lines = _PATTERN.findall(data.decode(encoding.decode().strip().removeprefix("microsoft-")))
        if not lines or any("/" in line or "^^" in line for line in lines):
            return dictionary(path)
        quick = object.__new__(dictionary)
        quick.patterns = _Patterns(lines)
        quick.maxlen = max(map(len, quick.patterns.by_letters))
        quick.cache = {}
        return quick

    return opened
