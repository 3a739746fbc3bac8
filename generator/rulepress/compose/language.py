"""What a document's language means for its layout."""

from __future__ import annotations

import re
from collections.abc import Sequence

from rulepress.document.tree import Part
from rulepress.problems import Report

_RIGHT_TO_LEFT_CODES = {"ar", "ckb", "dv", "fa", "he", "ps", "sd", "ug", "ur", "yi"}
_RIGHT_TO_LEFT_LETTER = re.compile("[\u0590-\u08ff\ufb1d-\ufdcf\ufe70-\ufefc]")
_LETTER = re.compile(r"[^\W\d_]")
SAMPLE = 20_000


def warn_if_right_to_left(parts: Sequence[Part], language: str, place: tuple[str, int | None], report: Report) -> None:
    text = "".join(part.root.text_content()[:SAMPLE] for part in parts)[:SAMPLE]
    is_mostly = 2 * len(_RIGHT_TO_LEFT_LETTER.findall(text)) > len(_LETTER.findall(text))
    if is_mostly or language.partition("-")[0].lower() in _RIGHT_TO_LEFT_CODES:
        cause = (
            "This language is written right to left, but rulepress lays out pages, columns and tables left to right."
        )
        report.warn(cause, "Check the pages before you print.", *place)
