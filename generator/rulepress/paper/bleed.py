"""The width of bleed that a print shop asks for."""

from __future__ import annotations

import re

from rulepress.paper.sizes import INCH

NARROWEST = 1.0
WIDEST = 6.35
_LENGTH = re.compile(r'(\d{0,3}[.,]?\d{1,6})\s*(mm|in|inch|inches|"|”|″)?')


def bleed_in_mm(typed: str) -> float:
    """Read a width such as 3mm or 0.125in. Raises ValueError, with the remedy, for any other text."""
    match = _LENGTH.fullmatch(typed.strip().casefold())
    if match:
        number = float(match[1].replace(",", "."))
        width = number if match[2] in (None, "mm") else round(number * INCH, 4)
        if NARROWEST <= width <= WIDEST:
            return width
    raise ValueError(f"Give a width from {NARROWEST:g}mm to {WIDEST / INCH:g}in, such as 3mm or 0.125in")
