"""How each kind of block begins."""

import re
from typing import NamedTuple

from rulepress.markup.tags import BLOCK_TAGS


class Line(NamedTuple):
    number: int
    text: str

    @property
    def indent(self) -> int:
        return len(self.text) - len(self.text.lstrip(" "))

    def outdented(self, spaces: int) -> "Line":
        return Line(self.number, self.text[min(spaces, self.indent) :])


HEADING = re.compile(r" {0,3}(#{1,6})(?: +|$)(.*)")
UNDERLINE = re.compile(r" {0,3}(?:=+|-+) *$")
RULE = re.compile(r" {0,3}([-*_])(?: *+\1){2,}+ *$")
CODE_FENCE = re.compile(r" {0,3}(`{3,}+(?!.*`)|~{3,}+) *([\w+-]*)")
BOX_FENCE = re.compile(r" {0,3}:{3,}+([\w .{}-]*+):* *$")
QUOTE = re.compile(r" {0,3}> ?")
ITEM = re.compile(r" {0,3}(?P<number>[0-9]{1,9})?(?P<mark>(?(number)[.)]|[-+*]))(?: {1,4}(?! )| |$)")
_BLOCK_TAG = rf"/?(?:{'|'.join(sorted(BLOCK_TAGS))})(?=[ />]|$)"
HTML = re.compile(rf" {{0,3}}<(?:(?P<verbatim>!--|(?:script|style|pre|textarea)\b)|{_BLOCK_TAG})", re.IGNORECASE)
REFERENCE = re.compile(r""" {0,3}\[([^\[\]^]++)\]: *+(\S++)(?: ++["'(](.*)["')])? *$""")
ATTRIBUTES = re.compile(r"\{:? *+((?:[#.][\w-]++ *+)++)\}")
_DIVIDER = re.compile(r" *+:?[-–—]++:? *+")
_CELL = re.compile(r"((?:\\.?|[^\\|])*+)\|")


def id_and_classes(braces: re.Match[str]) -> dict[str, str]:
    """The attributes that a match of `ATTRIBUTES` asks for."""
    ids, classes = re.findall(r"#([\w-]+)", braces[1]), re.findall(r"\.([\w-]+)", braces[1])
    return {name: " ".join(values) for name, values in (("id", ids[-1:]), ("class", classes)) if values}


def cells_of(text: str) -> list[str]:
    """A table row's cells, split at the pipes that aren't escaped."""
    cells = _CELL.findall(text.strip().removeprefix("|") + " |")
    if len(cells) > 1 and not cells[-1].strip():
        cells.pop()
    return [cell.strip().replace("\\|", "|") for cell in cells]


def starts_table(lines: list[Line], at: int) -> bool:
    if at + 1 >= len(lines) or "|" not in lines[at].text or "|" not in lines[at + 1].text:
        return False
    return all(_DIVIDER.fullmatch(cell) for cell in cells_of(lines[at + 1].text))


def is_table_row(text: str) -> bool:
    return "|" in text and not (HTML.match(text) or QUOTE.match(text) or HEADING.match(text))


def starts_block(lines: list[Line], at: int) -> bool:
    """Whether this line ends the paragraph above it, list items aside."""
    patterns = (HEADING, RULE, CODE_FENCE, BOX_FENCE, QUOTE, HTML)
    text = lines[at].text
    return not text.strip() or any(pattern.match(text) for pattern in patterns) or starts_table(lines, at)


def interrupts_with_list(lines: list[Line], at: int) -> bool:
    """Whether a list begins here, rather than a wrapped sentence that ends in a number."""
    item = ITEM.match(lines[at].text)
    if not item or not lines[at].text[item.end() :].strip():
        return False
    if item["number"] in (None, "1") or lines[at - 1].text.rstrip().endswith(":"):
        return True
    following = ITEM.match(lines[at + 1].text) if at + 1 < len(lines) else None
    return bool(following and following["number"])
