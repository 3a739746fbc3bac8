"""What a print shop would query: letters the fonts lack, coarse pictures, and text near the knife."""

from __future__ import annotations

import unicodedata
from collections.abc import Iterator, Mapping
from functools import lru_cache
from io import BytesIO
from typing import Any

from fontTools.ttLib import TTFont

from rulepress.compose.model import Composed
from rulepress.press.drawings import text_of
from rulepress.press.weasy.boxes import Laid
from rulepress.problems import Problem, RulepressError

SHOP_DPI = 300
# Book printers ask for half an inch; cutters of cards and sheets, an eighth.
SAFE_MM = {"zine": 12.7}
USUAL_SAFE_MM = 3.0
_SHOWN_LETTERS = 8
_FONT_REMEDY = "Use another character, or name a font that has it under [style.fonts.fallback] in game.toml."


@lru_cache(maxsize=32)
def _characters(font: bytes, name: str) -> frozenset[str]:
    try:
        parsed = TTFont(BytesIO(font), lazy=True)
        # Each table is read, to find a file that was cut short. Glyphs' names are slow to read, and not needed.
        for tag in list(parsed.reader.keys()):
            parsed.reader[tag]
        parsed.setGlyphOrder(list(map(str, range(parsed["maxp"].numGlyphs))))
        return frozenset(map(chr, parsed.getBestCmap() or ()))
    except Exception as error:  # fontTools raises whatever the damage happens to cause.
        raise RulepressError(f"The font '{name}' is damaged.", "Replace it with a whole TTF or OTF file.") from error


def _is_drawn(letter: str) -> bool:
    """Spaces and invisible marks need no glyph: the layout engine makes them up."""
    return (
        unicodedata.category(letter)[0] != "Z" and unicodedata.category(letter) != "Cf" and letter not in "\t\n\ufe0e"
    )


def letters_by_family(composed: Composed) -> dict[str, frozenset[str]]:
    """Raises if a font is damaged."""
    return {
        family: frozenset().union(*(_characters(composed.assets[each], composed.origins[each]) for each in addresses))
        for family, addresses in composed.fonts.items()
    }


def missing_glyphs(
    composed: Composed, parts: Mapping[int, Laid], known: Mapping[str, frozenset[str]]
) -> Iterator[Problem]:
    for number, laid in parts.items():
        part, missing = composed.parts[number], dict[int | None, dict[str, None]]()
        for text in laid.texts:
            if text.families[0] not in composed.fonts:
                cause = f"The font '{text.families[0]}' isn't the project's, so it would differ between machines."
                yield Problem(cause, "Check its spelling, or add it under [style.fonts].", part.file, part.line)
                continue
            letters = set(text.text)
            for family in text.families:
                letters = letters - known.get(family, frozenset())
            for letter in sorted(filter(_is_drawn, letters)):
                missing.setdefault(text.line or part.line, {})[letter] = None
        for line, lacking in missing.items():
            named = ", ".join(f"{letter} (U+{ord(letter):04X})" for letter in list(lacking)[:_SHOWN_LETTERS])
            yield Problem(f"The fonts have no glyph for {named}, in {part.label}.", _FONT_REMEDY, part.file, line)


def stray_fonts(composed: Composed, document: Any) -> Iterator[Problem]:
    """Text inside drawings isn't among the boxes, so look at the fonts that were really used."""
    for font in document.fonts.values():
        if font.family not in composed.fonts or font.missing:
            letters = "".join(map(chr, font.missing) if font.family in composed.fonts else font.to_unicode.values())
            drawings = [
                f"'{composed.origins[address]}'"
                for address, data in composed.assets.items()
                if address.endswith(".svg") and set(letters.replace(" ", "")) & set(text_of(data))
            ]
            where = f"In {' or '.join(drawings)}" if drawings else f"In '{composed.name}'"
            yield Problem(
                f"{where}, the letters '{letters[:20]}' have no glyph in the project's fonts, or ask for another font.",
                'In a drawing, use font-family="rulepress-body" or turn the text into outlines.',
            )


def shop_warnings(composed: Composed, parts: Mapping[int, Laid]) -> Iterator[Problem]:
    safe = SAFE_MM.get(composed.kind, USUAL_SAFE_MM)
    for number, laid in parts.items():
        part = composed.parts[number]
        for picture in laid.pictures:
            if round(picture.dpi) < SHOP_DPI:
                name = composed.origins.get(picture.address, picture.address)
                cause = f"The picture '{name}' prints at {picture.dpi:.0f} dpi, a low resolution for a print shop."
                yield Problem(
                    cause,
                    f"Use a larger file, or print it smaller, to reach {SHOP_DPI} dpi.",
                    part.file,
                    picture.line or part.line,
                    True,
                )
        if laid.texts and (nearest := min(laid.texts, key=lambda text: text.edge_mm)).edge_mm < safe - 0.1:
            cause = f"'{nearest.text[:30]}' in {part.label} is in the unsafe margin, {nearest.edge_mm:.1f} mm in."
            yield Problem(cause, f"Keep text {safe:g} mm inside.", part.file, nearest.line or part.line, True)
