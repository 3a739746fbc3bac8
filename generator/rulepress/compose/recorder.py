"""Gathers a document's record from its trees as they are read, before any layout moves or splits them."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Callable, Iterable, Sequence, Set
from hashlib import sha256

from lxml.html import HtmlElement

from rulepress.compose.question_log import QuestionLog
from rulepress.document.printed import Line, Shape, lines_of
from rulepress.document.tree import Part

# The press finds the pages of each element that has this.
MARK = "data-asks"
# The places of a typed roll table, one for each of its dice, among those that were read.
WRITTEN = "data-written"
_HIDING_RULE = re.compile(r"(?<![^{}])([^{}]*+)\{[^{}]*?(?:display\s*:\s*none|visibility\s*:\s*hidden)")
_LAST_CLASS = re.compile(r"\.([\w-]+)[^.]*$")


def hidden_classes(css: str) -> set[str]:
    """The classes that a style sheet hides, or hides something in."""
    selectors = (each for rule in _HIDING_RULE.findall(css) for each in rule.split(",") if "::" not in each)
    return {name for selector in selectors for name in _LAST_CLASS.findall(selector)}


class Recorder:
    """Give it only what will print: all that it is given goes into the PDF."""

    def __init__(self, questions: QuestionLog, unprinted: Set[str], prune: Callable[[Part], None]) -> None:
        """`unprinted` are the classes of elements that no PDF shows. `prune` removes what no web page shows either."""
        self._prune = prune
        self._questions = questions
        self._unprinted = unprinted
        self._heading = ""
        self._seen: Counter[str] = Counter()
        self.lines: list[Line] = []
        self.written: set[int] = set()
        # Those of them that CSS hides a part of.
        self.pruned: set[int] = set()
        self.texts: list[str] = []

    def add_prose(self, part: Part) -> None:
        """Record a part, and mark the block that prints each line."""
        self._prune_tables_too(part)
        found = self._found(part.root, in_full=False)
        for block, line in found:
            if line.shape is Shape.HEADING:
                self._heading = line.words
            if line.printed:
                self._add(line, [block])
        prose = [(block, line.words) for block, line in found if line.shape is not Shape.ROW]
        for value in self._questions.take_words_in("\n".join(words for _, words in prose)):
            self._add(Line(Shape.VALUE, (value,)), (block for block, words in prose if value in words))
        if self._questions.settings:
            self._add_wording([(block, line) for block, line in found if line.words])

    def add_card(self, face: Part, *, in_full: bool, more: Sequence[str] = ()) -> str:
        """Record a card's face and any `more` that it will say, and give its text. Its blocks need no marks."""
        self._prune_tables_too(face)
        known = len(self.texts)
        key = _hashed(face.label, face.root.text_content())
        lines = [line for _, line in self._found(face.root, in_full=in_full) if line.printed]
        if in_full and lines:
            lines.insert(0, Line(Shape.HEADING, (", ".join(lines[0].printed),)))
        lines += [Line(Shape.ROW, (text,)) for text in more if text]
        self.lines += [line._replace(key=key) for line in lines]
        face.asks |= {key}
        return " ".join(self.texts[known:])

    def add_fields(self, parts: Sequence[Part]) -> None:
        """Record what a form has filled in, once it has been."""
        for field in (each for part in parts for each in part.root.iter("input", "textarea")):
            value = "ticked" if "checked" in field.attrib else field.text or field.get("value")
            if value and field.get("name") and self._is_shown(field):
                self._add(Line(Shape.VALUE, (field.get("name", ""), value)), [field])

    def _prune_tables_too(self, part: Part) -> None:
        tables = [(each, each.attrib[WRITTEN], _body_of(each)) for each in part.root.iterfind(f".//*[@{WRITTEN}]")]
        self._prune(part)
        for figure, numbers, text in tables:
            if _body_of(figure) != text:
                self.pruned.update(int(number[:9]) for number in numbers.split() if number.isdecimal())

    def _found(self, root: HtmlElement, *, in_full: bool) -> list[tuple[HtmlElement, Line]]:
        for figure in root.findall(f".//*[@{WRITTEN}]"):
            numbers = figure.attrib.pop(WRITTEN).split()
            if self._is_shown(figure):
                self.written.update(int(number[:9]) for number in numbers if number.isdecimal())
        found = list(lines_of(root, self._unprinted, in_full=in_full))
        self.texts += [line.words or " ".join(line.printed) for _, line in found]
        return found

    def _is_shown(self, element: HtmlElement) -> bool:
        return all(self._unprinted.isdisjoint(each.classes) for each in (element, *element.iterancestors()))

    def _add_wording(self, found: Sequence[tuple[HtmlElement, Line]]) -> None:
        """By these, `verify` tells a setting that has changed a passage from an author who has reworded it."""
        starts = [place for place, (_, line) in enumerate(found) if line.shape is Shape.HEADING or not place]
        for start, end in zip(starts, [*starts[1:], len(found)], strict=False):
            # With the next heading, so that a section that comes or goes changes the one before it.
            words = (re.sub(r"\S*\d\S*", "", line.words) for _, line in found[start : end + 1])
            self._add(Line(Shape.WORDING, (_hashed(*words),)), (block for block, _ in found[start:end]))

    def _add(self, line: Line, blocks: Iterable[HtmlElement]) -> None:
        # A key comes from its own section alone, so that an edit leaves the other units of a long book as they were.
        key = _hashed(self._heading, *line.printed)
        self._seen[key] += 1
        key += f"-{self._seen[key]}" * (self._seen[key] > 1)
        for block in blocks:
            block.set(MARK, f"{block.get(MARK, '')} {key}".lstrip())
        self.lines.append(line._replace(key=key))


def _body_of(figure: HtmlElement) -> str:
    return "".join(figure.xpath(".//text()[not(ancestor::thead)]"))


def _hashed(*texts: str) -> str:
    return sha256("\n".join(texts).encode()).hexdigest()[:10]
