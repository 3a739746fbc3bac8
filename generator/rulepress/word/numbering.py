"""Counts Word's lists as Word does, so that each item and numbered heading has the number that its author saw."""

from __future__ import annotations

import re
from typing import NamedTuple

from rulepress.word.styles import Styles
from rulepress.word.xml import Node, W, number_in, value_of

LEVELS = 9
_COUNTER_STYLES = {
    "lowerLetter": "lower-alpha",
    "upperLetter": "upper-alpha",
    "lowerRoman": "lower-roman",
    "upperRoman": "upper-roman",
    "decimalZero": "decimal-leading-zero",
}
# How each digit is written, from thousands to units.
_ROMAN = [
    ("", one, one * 2, one * 3, one + five, five, five + one, five + one * 2, five + one * 3, one + ten)
    for one, five, ten in ("m??", "cdm", "xlc", "ivx")
]
# In twentieths of a point: a list set in by so much more than another is within it.
LEAST_INDENT = 200


class Item(NamedTuple):
    """A paragraph's place in a list."""

    depth: int
    # None for a bullet.
    number: int | None = None
    # As Word prints it, such as "2.1" or "(b)".
    label: str = ""
    # The CSS counter style that gives that label, if one does.
    style: str = ""
    list_id: str = ""
    indent: int | None = None

    def depth_below(self, other: Item) -> int:
        """Authors often nest one list in another by indenting it, and Word then has both at the top level."""
        if self.list_id == other.list_id or self.indent is None or other.indent is None:
            return self.depth - other.depth
        return int((self.indent - other.indent) / LEAST_INDENT)


def indent_of(*holders: Node | None) -> int | None:
    """The left indent of the first paragraph or list level that has one."""
    indents = (indent for each in holders if each is not None for indent in each.iterfind(f"{W}pPr/{W}ind"))
    typed = (each.get(f"{W}left") or each.get(f"{W}start") for each in indents)
    return next((number_in(each) for each in typed if each), None)


class Numbering:
    def __init__(self, root: Node | None, styles: Styles) -> None:
        self._styles = styles
        nodes = [] if root is None else list(root)
        self._kinds = {each.get(f"{W}abstractNumId"): each for each in nodes if each.tag == f"{W}abstractNum"}
        self._lists = {each.get(f"{W}numId"): each for each in nodes if each.tag == f"{W}num"}
        # Lists of one kind carry on each other's counts, unless one says where it starts.
        self._counts: dict[Node, dict[int, int]] = {}
        self._started: set[tuple[str, int]] = set()

    def count(self, paragraph: Node) -> Item | None:
        """Call it once for each paragraph, in order."""
        style = self._styles.of_paragraph(paragraph)
        list_id = value_of(paragraph, "pPr", "numPr", "numId") or style.list_id
        if (kind := self._kind_of(list_id)) is None:
            return None
        style_id = value_of(paragraph, "pPr", "pStyle")
        tied = (each.get(f"{W}ilvl") for each in kind if style_id and value_of(each, "pStyle") == style_id)
        depth = number_in(value_of(paragraph, "pPr", "numPr", "ilvl") or style.list_level or next(tied, ""))
        level = self._level(list_id, kind, depth)
        counts = self._counts.setdefault(kind, {})
        restart = value_of(self._override(list_id, depth), "startOverride")
        if depth not in counts or (restart and (list_id, depth) not in self._started):
            counts[depth] = number_in(restart or value_of(level, "start"))
        else:
            counts[depth] += 1
        self._started.add((list_id, depth))
        for deeper in [each for each in counts if each > depth]:
            if depth < number_in(value_of(self._level(list_id, kind, deeper), "lvlRestart"), LEVELS):
                del counts[deeper]
        form = value_of(level, "numFmt")
        item = Item(depth, list_id=list_id, indent=indent_of(paragraph, level))
        if level is None or form == "bullet":
            # Google Docs makes a bullet of the sign in "+ 2 to hit".
            return item._replace(label="+") if value_of(level, "lvlText") == "+" else item

        def spelt(place: re.Match[str]) -> str:
            above = self._level(list_id, kind, int(place[1]) - 1)
            number = counts.setdefault(int(place[1]) - 1, number_in(value_of(above, "start")))
            return _spelt(number, value_of(above, "numFmt") if level.find(f"{W}isLgl") is None else "")

        pattern = value_of(level, "lvlText")
        label = re.sub(r"%([1-9])", spelt, pattern).strip()
        is_plain = pattern == f"%{depth + 1}." and not ("Letter" in form and counts[depth] > 26)
        counter_style = _COUNTER_STYLES.get(form, "decimal") if is_plain else ""
        return item._replace(number=counts[depth], label=label, style=counter_style) if label else None

    def _kind_of(self, list_id: str) -> Node | None:
        kind = self._kinds.get(value_of(self._lists.get(list_id), "abstractNumId"))
        if shared := value_of(kind, "numStyleLink"):
            return self._kinds.get(value_of(self._lists.get(self._styles.named(shared).list_id), "abstractNumId"))
        return kind

    def _override(self, list_id: str, depth: int) -> Node | None:
        return self._lists[list_id].find(f"{W}lvlOverride[@{W}ilvl='{depth}']")

    def _level(self, list_id: str, kind: Node, depth: int) -> Node | None:
        override = self._override(list_id, depth)
        own = None if override is None else override.find(f"{W}lvl")
        return kind.find(f"{W}lvl[@{W}ilvl='{depth}']") if own is None else own


def _spelt(number: int, form: str) -> str:
    text = "" if form == "none" else f"{number:02}" if form == "decimalZero" else str(number)
    if 0 < number < 4000 and form.endswith("Letter"):
        text = chr(ord("a") + (number - 1) % 26) * ((number + 25) // 26)
    elif 0 < number < 4000 and form.endswith("Roman"):
        text = "".join(signs[int(digit)] for signs, digit in zip(_ROMAN, f"{number:04}", strict=True))
    return text.upper() if form.startswith("upper") else text
