"""The widths of a font's letters, for fitting a title before it is laid out."""

from __future__ import annotations

from collections.abc import Mapping
from functools import lru_cache
from io import BytesIO


@lru_cache(maxsize=4)
def letter_widths(font: bytes) -> Mapping[str, float]:
    """Each in ems. Empty for a damaged font, which the press reports."""
    from fontTools.ttLib import TTFont

    try:
        parsed = TTFont(BytesIO(font), lazy=True, fontNumber=0)
        # Glyphs' names are slow to read, and not needed.
        parsed.setGlyphOrder(list(map(str, range(parsed["maxp"].numGlyphs))))
        em = parsed["head"].unitsPerEm
        metrics = parsed["hmtx"].metrics
        return {chr(code): metrics[glyph][0] / em for code, glyph in parsed.getBestCmap().items()}
    except Exception:  # fontTools raises whatever the damage happens to cause.
        return {}
