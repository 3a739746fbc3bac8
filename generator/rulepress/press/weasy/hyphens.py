"""Keeps a paragraph's last word whole, so that its last line is never part of a word."""

from __future__ import annotations

import re
from collections.abc import Callable
from typing import Any

# The rest of a word that ends a sentence, with any short word that `typeset` has tied to it.
_LAST_PIECE = re.compile(r"\w+(?: \u2060\S+)?[.!?…:][”’“»)]*")
_LONGEST_PIECE = 60


def sparing_last_word(split: Callable[..., Any]) -> Callable[..., Any]:
    """Wraps WeasyPrint's `split_first_line`."""

    def spared(text: str, style: Any, context: Any, room: float | None, *others: Any, **named: Any) -> Any:
        line = split(text, style, context, room, *others, **named)
        layout, _, resume, *_ = line
        if not resume or style["hyphens"] != "auto" or not layout.text.endswith(style["hyphenate_character"]):
            return line
        rest = text.encode()[resume:]
        if len(rest) > _LONGEST_PIECE or not _LAST_PIECE.fullmatch(rest.decode()) or " " not in layout.text.strip():
            return line
        unhyphenated = style.copy()
        unhyphenated["hyphens"] = "manual"
        return split(text, unhyphenated, context, room, *others, **named)

    return spared
