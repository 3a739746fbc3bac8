"""A line break within a paragraph: two spaces, a backslash or kramdown's two backslashes at the end of a line.

Lines that open with labels or are jotted one below another need none of these, and nor does any line in a vault.
"""

import math
import re
from collections.abc import Iterator, Sequence
from itertools import pairwise
from statistics import median

from markdown.inlinepatterns import SubstituteTagInlineProcessor

from rulepress.markup.construct import Construct
from rulepress.markup.inline import Converter
from rulepress.markup.lines import Line
from rulepress.markup.reading import Reading

# In letters, the least at which editors wrap text; and the share of that which a wrapped line surely reaches.
WRAPPED_WIDTH = 70
SHORT_LINE = 0.8
FEWEST_JOTS = 5
FEWEST_TERMS = 3
JOTTED_SHARE = 0.05
_BOLD = re.compile(r"(\*\*\*?+|__)(?:[^*_\n]{1,60}+(?:\1|\*\*)|[^*_\n]++\1 *+$)")
_BOLD_LINE = re.compile(r"(\*\*\*?+|__)[^*_\n]{1,80}+(?<![.:])\1 *+")
_ITALIC_LINE = re.compile(r"([*_])[A-Z][\w ]{1,20}+: [^*_\n]++\1 *+")
_BOLD_LABEL = re.compile(r"(\*\*\*?+|__)[^*_\n]{1,60}+(?:(?<=:)\1|\1 ?:)")
_PLAIN_LABEL = re.compile(r"[*_]?[^\W\d_a-z][\w'’/-]{0,20}+(?: [\w'’/()-]{1,20}+){0,2}+(?:\*:|:[*_]?) ")
_RESULT = re.compile(r"[*_]*+[0-9]{1,3}+(?: ?[-–] ?[0-9]{1,3}+|[-+])?[*_]*+(?: ?[:=–—-])?[*_]*+ ++[*_]*+[^\W\d_a-z]")
# It starts as a sentence does, and has no stop.
_JOT = re.compile(r"[*_]*+[A-Z].*[\w)][*_ ]*+")
_ARROWS = ("→ ", "⇒ ", "➜ ")
_BROKEN = re.compile(r"(?:\\|<br ?/?>) *$", re.IGNORECASE)


def with_breaks(lines: list[str], reading: Reading, indents: Sequence[int] = ()) -> str:
    """The text of a paragraph, with a break wherever its author sees one."""
    if len(lines) == 1 or reading.is_table_file:
        return "\n".join(lines)
    starts = [bool(_BOLD_LABEL.match(line)) for line in lines]
    # A project's author knows how to break a line, and may give each sentence of a paragraph its own.
    is_plain = not reading.surroundings.is_project
    listed = lines[1:] if lines[0].rstrip().endswith((":", ".") if len(lines) > FEWEST_TERMS else ":") else lines
    is_labelled = is_plain and all(_BOLD.match(line) or _PLAIN_LABEL.match(line) for line in listed)
    is_labelled = is_labelled or (is_plain and len(lines) >= FEWEST_TERMS and all(map(_RESULT.match, lines[1:])))
    is_labelled = is_labelled or (is_plain and len(lines) > FEWEST_TERMS and all(map(_JOT.fullmatch, lines)))
    if reading.surroundings.breaks_lines or is_labelled:
        starts = [True] * len(lines)
    elif sum(starts) < 2:
        starts = [False] * len(lines)
    if is_plain:
        starts = [is_new or is_apart for is_new, is_apart in zip(starts, _set_apart(lines), strict=True)]
        starts = [is_label or is_new for is_label, is_new in zip(starts, _jotted(lines, indents, reading), strict=True)]
    ends = zip(lines, [*starts[1:], False], strict=True)
    return "\n".join(f"{line.rstrip()}  " if breaks and not _BROKEN.search(line) else line for line, breaks in ends)


def _set_apart(lines: list[str]) -> Iterator[bool]:
    """Whether each line starts afresh, at a bold title or a labelled line in italics, below one, or at an arrow."""
    are_apart = [bool(_ITALIC_LINE.fullmatch(line)) for line in lines]
    are_apart[0] = are_apart[0] or bool(_BOLD_LINE.fullmatch(lines[0]))
    for line, is_apart, is_below in zip(lines, are_apart, [False, *are_apart], strict=False):
        yield is_apart or line.startswith(_ARROWS) or (is_below and not line[:1].islower())


def _jotted(lines: list[str], indents: Sequence[int], reading: Reading) -> Iterator[bool]:
    """Whether each line starts afresh: after one that stops short with no stop, or after a hanging indent."""
    is_listed = all(line.lstrip("*_")[:1].isupper() for line in lines)
    width = reading.wrapped_width or (WRAPPED_WIDTH if is_listed else min(max(map(len, lines)), WRAPPED_WIDTH))
    yield False
    for place, (before, line) in enumerate(pairwise(lines), 1):
        is_outdented = place > 1 and bool(indents) and indents[0] == indents[place] < indents[place - 1]
        has_no_stop = before.rstrip("*_`) ")[-1:].isalnum()
        is_meant = not line[:1].islower() if reading.wrapped_width else line[:1].isupper() and has_no_stop
        yield (is_meant and _stops_short(before, line, width)) or (is_outdented and line[:1].isupper())


def _stops_short(line: str, following: str, width: float) -> bool:
    return len(line) + len(following.partition(" ")[0]) < SHORT_LINE * width


def _note_jotting(lines: list[Line], reading: Reading) -> list[Line]:
    """An author who often ends a line short, with no stop, sees every line as typed, and means all that end short."""
    texts = (line.text.strip() for line in lines)
    pairs = [(before, line) for before, line in pairwise(texts) if before[:1].isalpha() and line[:1].isalpha()]
    wraps = [len(before) for before, line in pairs if line[0].islower() and len(before) > WRAPPED_WIDTH / 2]
    jots = [(before, line) for before, line in pairs if line[0].isupper() and before[-1].isalnum()]
    is_wrapped = len(wraps) > len(jots) / 2 or all(len(line.text) < 2 * WRAPPED_WIDTH for line in lines)
    width = median(wraps or [WRAPPED_WIDTH]) if is_wrapped else math.inf
    if sum(_stops_short(before, line, width) for before, line in jots) >= max(FEWEST_JOTS, len(pairs) * JOTTED_SHARE):
        reading.wrapped_width = width
    return lines


def _extend(converter: Converter) -> None:
    converter.inlinePatterns.register(SubstituteTagInlineProcessor(r"\\\\(?=\n)", "br"), "kramdown_break", 181)
    converter.inlinePatterns.register(SubstituteTagInlineProcessor(r"(?:\\|  )(?=\n)", "br"), "linebreak", 100)


CONSTRUCT = Construct(rewrite=_note_jotting, extend=_extend)
