"""The rolls that one row answers to, in every spelling."""

import re
import unicodedata
from dataclasses import dataclass
from functools import lru_cache

from rulepress.reporting.numbers import whole
from rulepress.reporting.problems import RulepressError

Part = tuple[int | None, int | None]
# The percentile die alone, whose faces are 10, 20 and so on to 00.
TENS = "d10*10"


@dataclass(frozen=True)
class Span:
    """Runs of whole numbers, ends included. An end of None is open."""

    parts: tuple[Part, ...]
    label: str

    @property
    def ends(self) -> list[int]:
        return [end for part in self.parts for end in part if end is not None]

    def __contains__(self, value: int) -> bool:
        return any((low is None or low <= value) and (high is None or value <= high) for low, high in self.parts)


_SIGNS = str.maketrans(
    dict.fromkeys("‐‑‒–—―−﹘﹣〜", "-")
    | dict.fromkeys("\u200b\u200e\u200f\u2060\ufeff", "")
    # Raised or lowered, a figure is no digit of the number before it: 3¹ is not 31.
    | dict.fromkeys("⁰¹²³⁴⁵⁶⁷⁸⁹₀₁₂₃₄₅₆₇₈₉", "^")
    | {"≤": "<=", "⩽": "<=", "≦": "<=", "≥": ">=", "⩾": ">=", "≧": ">=", "\u00ad": "-"}
)
_N = r"((?:[-+] ?)?[0-9]{1,300})(?:\.0*)?"
_CLOSED = re.compile(rf"{_N}(?: ?(?:-|~|to|through|thru|\.{{2,3}}|à|a|bis) ?{_N})?")
_DOWN = "less|lower|under|below|fewer|down"
_UP = "more|higher|over|above|greater|better|up"
# Each open end: its spellings, whether it runs upwards, and the step from the number to its first value.
_OPEN = [
    (re.compile(rf"(?:<=|=<|up to|at most) ?{_N}|{_N} ?(?:-|(?:or|and|&) (?:{_DOWN}))"), False, 0),
    (re.compile(rf"(?:>=|=>|at least) ?{_N}|{_N} ?(?:\+|(?:or|and|&) (?:{_UP}))"), True, 0),
    (re.compile(rf"(?:<|under|below|less than) ?{_N}"), False, -1),
    (re.compile(rf"(?:>|over|above|more than) ?{_N}"), True, 1),
]
_SEPARATOR = re.compile(rf",(?: or| and)?|;|(?:\bor\b|\band\b|&)(?! (?:{_DOWN}|{_UP}))")
_MONTH = (
    r"(?:jan|ene|gen|f[eé][bv]|m[aä]r|mrz|a[pvb]r|ma[yig]|mei|ju[nli]|giu|lug|a[ou][ûug]|aug|ago|se[pt]|o[ckut]t"
    r"|nov|d[eéi][cz]|янв|фев|мар|апр|ма[йя]|июн|июл|авг|сен|окт|ноя|дек)[^\W\d]*\.?"
)
_DATE = re.compile(
    rf"\d\d?[-/. ]+{_MONTH}(?:[-/. ]+\d+)?|{_MONTH}[-/. ]+\d+(?:[-/., ]+\d+)?"
    r"|\d{1,4}([-/.])\d\d?\1\d{1,4}(?:[ t]\d\d?:[\d:]+(?: [ap]m)?)?|\d\d?/\d\d?|\d\d?月\d\d?日"
)


def parse_range(text: str, dice: str) -> Span:
    """`dice` tells what a face of noughts means: `00` is 100 on a d100."""
    if looks_like_date(text):
        raise became_dates(text)
    span = read_range(text, dice)
    if span is None:
        raise RulepressError(
            f"'{text[:60]}' is not a range of rolls." if text.strip() else "This row has no range of rolls.",
            "Write a number or a range, lowest first, such as 4, 1-3, '9, 10', 11+ or '5 or less'.",
        )
    return span


def became_dates(example: str) -> RulepressError:
    return RulepressError(
        f"A spreadsheet has turned the ranges into dates, such as '{example}'.",
        "Format the column as Text and type the ranges again, or write them as '1 to 4'.",
    )


def looks_like_date(text: str) -> bool:
    return bool(_DATE.fullmatch(plain(text)))


def is_dash(text: str) -> bool:
    """Whether a cell says that its row is never rolled."""
    return plain(text) in ("-", "--", "---")


def is_range(text: str) -> bool:
    """Whether a cell was meant as a range, even if a spreadsheet has since spoilt it."""
    return read_range(text, "d100") is not None or looks_like_date(text)


@lru_cache(maxsize=1 << 14)
def read_range(text: str, dice: str) -> Span | None:
    pieces = []
    for piece in _SEPARATOR.split(plain(text)):
        span = _closed(piece.strip(), dice) or _open(piece.strip(), dice)
        if span is None:
            return None
        pieces.append(span)
    parts = tuple(part for piece in pieces for part in piece.parts)
    return Span(parts, ", ".join(piece.label for piece in pieces))


def span_between(low: int, high: int) -> Span:
    return Span(((low, high),), _label(whole(low), whole(high)))


def plain(text: str) -> str:
    """Typed figures, with one kind of dash, digit, space and letter case."""
    return " ".join(unicodedata.normalize("NFKC", text.translate(_SIGNS)).casefold().split())


def _closed(text: str, dice: str) -> Span | None:
    # Two hyphens are a typed dash in "1--3", but a dash and a minus in "-8--5".
    match = _CLOSED.fullmatch(re.sub(r"^(\d+) ?-{2,3}", r"\1-", text))
    if not match:
        return None
    (low, first) = _number(match[1], dice)
    (high, last) = _number(match[2] or match[1], dice)
    if low <= high:
        return Span(((low, high),), _label(first, last))
    if high < 0:
        return Span(((high, low),), _label(last, first))
    if not first.strip("0") and high > 0:
        # A table that runs from 00 to 99 starts with the face worth 100.
        return Span(((low, low), (1, high)), _label(first, last))
    return None


def _open(text: str, dice: str) -> Span | None:
    for pattern, upwards, step in _OPEN:
        if match := pattern.fullmatch(text):
            end = _number(match[match.lastindex or 1], dice)[0] + step
            return Span(((end, None),), f"≥ {whole(end)}") if upwards else Span(((None, end),), f"≤ {whole(end)}")
    return None


def _number(typed: str, dice: str) -> tuple[int, str]:
    """Its value, and how it prints."""
    digits = re.sub(r"^[-+](?=0+$)", "", typed.replace(" ", ""))
    die = dice.lower().replace(" ", "").replace("%", "100").removeprefix("1").replace(TENS, "d100")
    if not digits.strip("0") and die == f"d1{digits}":
        return int(f"1{digits}"), digits
    return int(digits), digits if digits[0] == "0" else whole(int(digits))


def _label(first: str, last: str) -> str:
    if first == last:
        return first
    return f"{first}–{last}" if first.isdigit() else f"{first} to {last}"
