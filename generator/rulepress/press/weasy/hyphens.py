"""Keeps a paragraph's last word whole, so that its last line is never part of a word."""

from __future__ import annotations

import re
from typing import Any

from rulepress.press.weasy.native import import_weasyprint

weasyprint = import_weasyprint()
# The rest of a word that ends a sentence, with any short word that `typeset` has tied to it.
_LAST_PIECE = re.compile(r"\w+(?: \u2060\S+)?[.!?…:][”’“»)]*")
_LONGEST_PIECE = 60


def split_sparing_last_word(text: str, style: Any, *others: Any, **named: Any) -> Any:
    """Stands in for WeasyPrint's `split_first_line`."""
    # Looked up each time, since another patch makes it faster.
    split = weasyprint.text.line_break.split_first_line
    line = split(text, style, *others, **named)
    layout, _, resume, *_ = line
    if not resume or style["hyphens"] != "auto" or not layout.text.endswith(style["hyphenate_character"]):
        return line
    rest = text.encode()[resume:]
    if len(rest) > _LONGEST_PIECE or not _LAST_PIECE.fullmatch(rest.decode()) or " " not in layout.text.strip():
        return line
    unhyphenated = style.copy()
    unhyphenated["hyphens"] = "manual"
    return split(text, unhyphenated, *others, **named)
