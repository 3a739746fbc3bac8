"""A spreadsheet's value as text: plainly for code to compute with, and as its cell shows it."""

import datetime
import unicodedata
from decimal import Decimal

from xlfmt import format_value

_LONGEST_FORMAT = 255
# Below this, a spreadsheet's General format turns to exponents.
_SMALLEST_GENERAL = 1e-4


def plain_text(value: object) -> str:
    """The value with no format: 0.25 for 25%."""
    if isinstance(value, bool):
        return str(value).upper()
    if isinstance(value, float):
        # A spreadsheet keeps fifteen digits; those after them are noise from binary fractions.
        return str(int(value)) if value.is_integer() else f"{Decimal(f'{value:.15g}'):f}"
    if isinstance(value, datetime.datetime) and value.time() == datetime.time():
        return str(value.date())
    return unicodedata.normalize("NFC", "\n".join(str(value).splitlines()))


def shown_text(value: object, code: str) -> str:
    """The value under an xlsx format code. Empty if it shows plainly, or the code can't be followed."""
    if isinstance(value, datetime.timedelta):
        value = value / datetime.timedelta(days=1)
    if isinstance(value, bool) or not isinstance(value, int | float | datetime.date | datetime.time):
        return ""
    if code.casefold() in ("", "general", "@"):
        if not isinstance(value, float) or value.is_integer() or abs(value) < _SMALLEST_GENERAL:
            return ""
        code = "General"
    try:
        # Formats pad with spaces to line figures up, which a card has no use for.
        return " ".join(format_value(value, code[:_LONGEST_FORMAT]).split())
    except (ArithmeticError, ValueError, LookupError, TypeError):
        return ""
