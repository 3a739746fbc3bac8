"""Keeps a web page small where many tables roll alike, as copies of a card do."""

from __future__ import annotations

import re

_ROLL = re.compile(r' data-roll="(\{[^"<>]*)"(?=[^<>]*>)')


def without_repeated_rolls(html: str) -> str:
    """The page, with the data of each roll written once. Every table that shares it carries its number."""
    numbers: dict[str, int] = {}

    def shared(match: re.Match[str]) -> str:
        if match[1] in numbers:
            return f' data-roll="{numbers[match[1]]}"'
        numbers[match[1]] = len(numbers)
        return f'{match[0]} data-roll-number="{numbers[match[1]]}"'

    return _ROLL.sub(shared, html)
