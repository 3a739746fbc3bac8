"""Which row of a CSV file or worksheet is its header: there may be titles above it, or no header at all."""

import re
from collections.abc import Sequence
from itertools import pairwise

from rulepress.tables.cells import Record, key, unbolded
from rulepress.tables.ranges import is_range

MAX_TITLE_ROWS = 10
# What a column of cards' names is commonly called. Others are too often a table's title, as "Spells" is.
_NAME_WORDS = {
    *("name", "title", "card", "card name", "item", "prompt", "question", "text", "result", "entry", "word"),
    *("nom", "titre", "titel", "nombre", "nome", "naam", "namn", "nazwa", "název", "jméno", "név", "имя", "название"),
}
_HEADER_WORDS = _NAME_WORDS | {
    *("description", "effect", "notes", "note", "rules", "type", "cost", "price", "level", "damage", "weight", "value"),
    *("copies", "qty", "quantity", "count", "back", "image", "roll", "range", "id", "#", "no", "no.", "answer"),
    *("weapon", "spell", "monster", "skill", "class", "event", "character", "outcome", "chance", "dice", "die"),
}
_FIGURE = re.compile(r"[-+−$€£]?\d[\d.,/]*(?: ?(?:%|[$€£]|[cgs]p|lbs?\.?|kg|ft\.?))?")
_DICE = re.compile(r"\d*d\d+(?: ?[-+] ?\d+)?", re.IGNORECASE)
_SENTENCE = re.compile(r".* .*[.?!…]|(?:\S+ ){6}.*", re.DOTALL)
_SAMPLE_ROWS = 20


def header_index(records: Sequence[Record]) -> int:
    """How many rows of titles and notes stand above the header."""
    top = records[: MAX_TITLE_ROWS + _SAMPLE_ROWS]
    width = max(len(record.filled) for record in top)
    if width == 1:
        return _header_of_one_column(top)
    candidates = range(min(len(top), MAX_TITLE_ROWS + 1))
    index = next((index for index in candidates if not _is_title(top[index:], width)), 0)
    header, *rows = top[index:]
    if not index or is_range(header.texts[header.filled[0]]):
        return index
    # What seemed a title may be a header with blanks in it, and what seemed the header a row like the others.
    named = [each for each in range(index) if _has_word(top[each], _NAME_WORDS)]
    is_plainly_header = key(header.texts[header.filled[0]]) in _NAME_WORDS or sum(_known(header)) > 1
    if named and not is_plainly_header and not _heads_figures(header, rows):
        return named[0]
    return index - 1 if is_data(header, rows) and len(top[index - 1].cells) >= width else index


def is_surely_header(record: Record, rows: Sequence[Record]) -> bool:
    """Whether a row uses the words of headers, or is words above figures wherever there are figures."""
    return _is_worded(record) or (_heads_figures(record, rows) and not _is_like(record, rows))


def is_data(record: Record, rows: Sequence[Record]) -> bool:
    """Whether a row has figures, dice or sentences where the rows below have them, as a header would not."""
    return _is_like(record, rows) and not (_is_worded(record) or _heads_figures(record, rows) or _counts_up(record))


def _is_worded(record: Record) -> bool:
    """One such word among others proves little: the row may be "Sword, Weapon, 3"."""
    known = _known(record)
    return known[0] or sum(known) > 1 or _has_word(record, {"name", "title", "text", "copies", "description"})


def _known(record: Record) -> list[bool]:
    return [key(unbolded(record.texts[column])) in _HEADER_WORDS for column in record.filled]


def _is_like(record: Record, rows: Sequence[Record]) -> bool:
    return any(_kind(record.texts[column]) in _kinds_below(column, rows) - {""} for column in record.filled)


def _kind(text: str) -> str:
    if _DICE.fullmatch(text):
        return "dice"
    if _FIGURE.fullmatch(text) or is_range(text):
        return "figure"
    return "sentence" if _SENTENCE.fullmatch(text) else ""


def _kinds_below(column: int, rows: Sequence[Record]) -> set[str]:
    return {_kind(row.cells[column].text) for row in rows[:_SAMPLE_ROWS] if column in row.filled}


def _heads_figures(record: Record, rows: Sequence[Record]) -> bool:
    """Whether some column has figures or dice all the way down, and something else at its head."""
    below = ((_kind(record.texts[column]), _kinds_below(column, rows)) for column in record.filled)
    return any(kinds in ({"figure"}, {"dice"}) and kind not in kinds for kind, kinds in below)


def _counts_up(record: Record) -> bool:
    """Whether a row numbers its columns, as in 1, 2, 3."""
    numbers = [int(text) for text in record.texts if re.fullmatch(r"[-+]?[0-9]{1,9}", text)]
    return len(numbers) > 2 and {after - before for before, after in pairwise(numbers)} == {1}


def _has_word(record: Record, words: set[str]) -> bool:
    return any(key(unbolded(text)) in words for text in record.texts)


def _header_of_one_column(top: Sequence[Record]) -> int:
    """An empty line parts a title from the header, but may as well stand between two rows."""
    gaps = [index for index in range(1, len(top)) if top[index].line - top[index - 1].line > 1]
    if len(gaps) != 1 or gaps[0] > min(3, len(top) - 2) or _has_word(top[0], _NAME_WORDS):
        return 0
    title = key(" ".join(top[0].texts))
    header = key(" ".join(top[gaps[0]].texts))
    is_named_after = title in (f"{header}s", f"{header}es")
    is_shorter = gaps[0] == 1 and " " in title and header.isalpha()
    return gaps[0] if _has_word(top[gaps[0]], _NAME_WORDS) or is_named_after or is_shorter else 0


def _is_title(records: Sequence[Record], width: int) -> bool:
    """Whether the first of `records` is a title, rather than a header that has blanks in it."""
    if len(records) == 1:
        return len(records[0].filled) == 1
    record, below, *rest = records
    filled = record.filled
    set_apart = below.line - record.line > 1
    heads_ranges = len(below.filled) > 1 and is_range(below.cells[below.filled[0]].text)
    if len(filled) == 1:
        one_of_two = width == 2 and not set_apart
        if filled[0] > below.filled[0]:
            return not (heads_ranges or one_of_two)
        return heads_ranges or not (one_of_two and any(map(is_range, below.texts)))
    if heads_ranges or len(filled) >= len(below.filled):
        return False
    return set_apart or _heads_ranges(below, rest)


def _heads_ranges(record: Record, rows: Sequence[Record]) -> bool:
    """Whether a row is all words, and some column beneath it all numbers."""
    if len(rows) < 2 or any(map(is_range, record.texts)):
        return False
    return any(all(map(is_range, column)) for column in zip(*(row.texts for row in rows), strict=False))
