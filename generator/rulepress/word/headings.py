"""Settles which paragraphs are the title and the headings, and at what level."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Callable, Sequence
from itertools import pairwise, takewhile

from rulepress.word.paragraphs import Paragraph

# In letters.
LONGEST_LINE = 80
LONGEST_HEADING = 200
LONGEST_PLAIN = 50
FEWEST_PLAIN = 3
FEWEST_UNDER_TITLE = 8
# A line so much larger than the body needn't be bold.
MUCH_LARGER = 1.3
A_SHADE = 1.08
# Below any of Word's.
LOWEST_LEVEL = 10
# What a typist puts before a heading, or on both sides of it.
SIGN = re.compile(r"\s*(?://+|#+(?= )|==+|(?:\*\*+|--+|~+)(?=.*[*~-]{2}\s*$)) *(?=[\w(])")
_WORD = re.compile(r"[^\W\d_]{4}")
_NUMBERED = re.compile(r"[0-9]{1,2}((?:\.[0-9]{1,2})+\.?|\.) (?=[^\W\d_a-z])")
_LABELLED = re.compile(r": *\S")

Look = Callable[[Paragraph], object]
_LOOKS: tuple[Look, ...] = (
    lambda each: SIGN.match(each.text),
    lambda each: each.text.isupper() and _WORD.search(each.text),
    lambda each: each.is_bold,
    lambda each: _NUMBERED.match(each.text),
)


def settle_headings(paragraphs: list[Paragraph]) -> None:
    """Afterwards the title has level 1, and the headings follow on from it."""
    for each in paragraphs:
        is_prose = each.is_in_table or not each.text or len(each.text) > LONGEST_HEADING
        is_prose = is_prose or (len(each.text) > LONGEST_LINE and each.text.endswith("."))
        if each.role in ("title", "heading") and is_prose:
            each.role = "label" if each.is_in_table and each.role == "heading" else ""
    written = [each for each in paragraphs if each.text and each.role != "contents"]
    _rank_misused_styles(written)
    sizes = Counter[int]()
    for each in written:
        sizes[each.size] += len(each.text) * (each.role not in ("title", "heading"))
    body = max(sizes, key=sizes.__getitem__, default=0)
    large = [each for each in written if _stands_out(each, body)]
    has_title = any(each.role == "title" for each in written)
    if not has_title and large and large[0] is written[0] and all(each.size < large[0].size for each in written[1:]):
        large.pop(0).role = "title"
    elif not has_title and _opens_with_title(written):
        written[0].role = "title"
        large = [each for each in large if not each.role]
    if not any(each.role == "heading" for each in written):
        seen = _sizes_as_seen(Counter(each.size for each in large))
        ranks = sorted({(seen[each.size], each.is_bold) for each in large}, reverse=True)
        for each in large:
            each.role, each.level = "heading", ranks.index((seen[each.size], each.is_bold)) + 1
        for each in _marked_by_hand(written, _LOOKS):
            number = _NUMBERED.match(each.text)
            each.role, each.level = "heading", len(ranks) + 1 + (number[1].rstrip(".").count(".") if number else 0)
    # A line that looks just like a heading is one that its author forgot to style.
    looks = {(each.size, each.is_bold): each.level for each in reversed(written) if each.role == "heading"}
    for each in large:
        if not each.role and (each.size, each.is_bold) in looks:
            each.role, each.level = "heading", looks[each.size, each.is_bold]
    for each in _marked_by_hand(written, [lambda each: each.is_underlined]):
        each.role, each.level = "heading", LOWEST_LEVEL
    _lower_late_title(written)
    _settle_unheaded(written)
    levels = sorted({each.level for each in written if each.role == "heading"})
    first = 2 if any(each.role == "title" for each in written) else 1
    for each in written:
        each.level = min(6, first + levels.index(each.level)) if each.role == "heading" else int(each.role == "title")


def _settle_unheaded(written: list[Paragraph]) -> None:
    """Above the first heading, short lines in italics are headings too, and a bold line over them is the title."""
    top = min((each.level for each in written if each.role == "heading"), default=1)
    opening = list(takewhile(lambda each: each.role != "heading", written))
    found = _marked_by_hand(opening, [lambda each: each.is_italic and each.text[0].isupper()])
    for each in found:
        each.role, each.level = "heading", top
    if found and found[0] is written[1] and written[0].is_bold and not any(each.role == "title" for each in written):
        written[0].role = "title"


def _sizes_as_seen(counts: Counter[int]) -> dict[int, int]:
    """A few lines a shade larger than many others are slips of the hand, and don't outrank them."""
    return {
        size: next((usual for usual in counts if usual < size < usual * A_SHADE and counts[usual] > 4 * count), size)
        for size, count in counts.items()
    }


def _rank_misused_styles(written: list[Paragraph]) -> None:
    """Where Title and Subtitle head section after section, their sizes say how they rank among the headings."""
    loose = sum(
        each.role == "subtitle" and above.role not in ("title", "subtitle") for above, each in pairwise(written)
    )
    titles = [each.size for each in written if each.role == "title"]
    is_outranked = len(titles) > 1 and any(each.role == "heading" and each.size > max(titles) for each in written)
    roles = {"heading": True, "subtitle": loose >= FEWEST_PLAIN, "title": is_outranked}
    if roles["subtitle"] or roles["title"]:
        found = [each for each in written if roles.get(each.role) and len(each.text) <= LONGEST_HEADING]
        ranks = sorted({(-each.size, each.level) for each in found})
        for each in found:
            each.role, each.level = "heading", ranks.index((-each.size, each.level)) + 1


def _lower_late_title(written: list[Paragraph]) -> None:
    """A lone title that comes after several headings names only what follows it."""
    titles = [each for each in written if each.role == "title"]
    above = [each.level for each in takewhile(lambda each: each.role != "title", written) if each.role == "heading"]
    if len(titles) == 1 and len(above) >= FEWEST_PLAIN:
        titles[0].role, titles[0].level = "heading", min(above)


def _opens_with_title(written: list[Paragraph]) -> bool:
    """Whether the first line is short, and is set off in a way that no other is."""
    looks = [(each.text.isupper(), each.is_bold, each.is_underlined, each.alignment == "center") for each in written]
    if len(written) < FEWEST_UNDER_TITLE or not any(looks[0]) or looks[0] in looks[1:]:
        return False
    first = written[0]
    is_free = not (first.role or first.item or first.box or first.is_in_table or first.has_secret)
    return is_free and len(first.text) <= LONGEST_PLAIN and not first.text.endswith((".", ":", ",", ";"))


def _marked_by_hand(written: list[Paragraph], looks: Sequence[Look]) -> list[Paragraph]:
    """The short lines that have the first of these looks to stand, again and again, above text without it."""
    free = [each for each in written if not (each.role or each.item or each.box or each.is_in_table)]
    short = [each for each in free if len(each.text) <= LONGEST_PLAIN and not each.text.endswith((".", "!", ",", ";"))]
    following = {id(each): after for each, after in pairwise(written)}
    for look in looks:
        found = [each for each in short if look(each) and not _LABELLED.search(each.text)]
        above_text = [each for each in found if id(each) in following and not look(following[id(each)])]
        if len(above_text) >= max(FEWEST_PLAIN, 0.75 * len(found)):
            return found
    return []


def _stands_out(line: Paragraph, body: int) -> bool:
    if line.role or line.is_in_table or len(line.text) > LONGEST_LINE or (line.item and line.item.number is None):
        return False
    if line.is_bold:
        return line.size > body
    return line.size >= body * MUCH_LARGER and not line.item and not line.text.endswith((".", "!", ","))
