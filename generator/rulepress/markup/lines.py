"""A file as numbered lines, and edits to it that keep the numbers true."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

_LITERAL = re.compile(
    r"\\[^\n]"
    r"|^(?P<margin>(?:[ >]|[-+*] |[0-9]{1,9}[.)] )*+)(?P<fence>`{3,}+(?![^\n]*`)|~{3,}+)(?P<callout> *+ad(?:-|monish))?"
    # A backtick that is typed for an apostrophe, or for feet, neither opens code nor closes it.
    r"|(?<![`\w])(?P<ticks>`{1,3}+)(?!`)(?P<padded> )?+(?>[^\n]{1,500}?(?<!`)(?=(?P=ticks)(?!`)))"
    r"(?(padded)|(?<! ))(?P=ticks)(?!\w)",
    re.MULTILINE,
)


class Line(NamedTuple):
    """One line of the source, perhaps without the marks of the quote or item that holds it."""

    number: int
    text: str

    @property
    def indent(self) -> int:
        """How many spaces it starts with."""
        return len(self.text) - len(self.text.lstrip(" "))

    @property
    def is_blank(self) -> bool:
        """Whether it holds nothing but space."""
        return not self.text.strip()

    def outdented(self, spaces: int) -> "Line":
        """The line with up to this much of its indent removed."""
        return Line(self.number, self.text[min(spaces, self.indent) :])


class Edit(NamedTuple):
    """A stretch of the joined lines, and the text, on one line, that takes its place."""

    start: int
    end: int
    text: str = ""


def joined(lines: Iterable[Line]) -> str:
    """The lines as one text."""
    return "\n".join(line.text for line in lines)


def edited(lines: list[Line], edits: Iterable[Edit]) -> list[Line]:
    """Apply edits, given in order, to the joined lines. A line that they empty is dropped, so it parts nothing."""
    text = joined(lines)
    result: list[Line] = []
    pieces: list[str] = []
    is_edited = False
    first = 0
    current = 0
    at = 0
    for edit in (*edits, None):
        head, *others = (text[at : edit.start] if edit else text[at:] + "\n").split("\n")
        pieces.append(head)
        for other in others:
            line = Line(lines[first].number, "".join(pieces))
            if not is_edited or line.text.strip("> "):
                result.append(line)
            current += 1
            first = current
            pieces = [other]
            is_edited = False
        if edit:
            pieces.append(edit.text)
            is_edited = True
            current += text.count("\n", edit.start, edit.end)
            at = edit.end
            # What follows a removal at the start of a line must not be taken for indented code.
            if not "".join(pieces[:50]).strip():
                first = current
                while text.startswith(" ", at):
                    at += 1
    return result


class ProseSearch:
    """Searches a text from start to end, passing over code and escapes."""

    def __init__(self, pattern: re.Pattern[str], text: str) -> None:
        self._pattern = pattern
        self._text = text
        self._never_closed: set[str] = set()
        # Where the fences that end call-outs end. They start no code.
        self._callout_ends: set[int] = set()
        # The last search for code: where it started, and what it found.
        self._last: tuple[int, re.Match[str] | None] = len(text) + 1, None
        # Where the search goes on from. Whoever takes more than a match may move it forward.
        self.at = 0

    def __iter__(self) -> Iterator[re.Match[str]]:
        while found := self.first_from(self.at):
            self.at = found.end()
            yield found

    def first_from(self, at: int) -> re.Match[str] | None:
        """The first match from a place that is itself in no code."""
        found = self._pattern.search(self._text, at)
        while found and (literal := self._literal_from(at)) and literal.start() < found.start():
            at = self._end_of(literal)
            if found.start() < at:
                found = self._pattern.search(self._text, at)
        return found

    def _literal_from(self, at: int) -> re.Match[str] | None:
        start, literal = self._last
        if at < start or (literal and literal.start() < at):
            self._last = at, _LITERAL.search(self._text, at)
        return self._last[1]

    def _end_of(self, literal: re.Match[str]) -> int:
        if not literal["fence"] or literal.end() in self._callout_ends:
            return literal.end()
        closer = rf"\n[ >]*+{literal['fence']}{literal['fence'][0]}*+(?= *+(?:\n|\Z))"
        if ">" in literal["margin"]:
            closer += r"|\n(?! *+>)"
        if closer not in self._never_closed:
            if not (found := re.compile(closer).search(self._text, literal.end())):
                self._never_closed.add(closer)
            elif literal["callout"]:
                self._callout_ends.add(found.end())
            else:
                return found.end()
        return literal.end()


def number_at(lines: list[Line], text: str, place: int) -> int:
    """The number of the line that holds this place in the joined text."""
    return lines[text.count("\n", 0, place)].number
