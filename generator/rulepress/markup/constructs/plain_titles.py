"""Headings in a text that has none, as when it was pasted: lines such as "Chapter 2", in capitals, or in bold."""

import re
from collections import Counter
from itertools import pairwise

from rulepress.markup.construct import Construct
from rulepress.markup.lines import Line, ProseSearch, joined
from rulepress.markup.reading import Reading

# In letters.
SHORTEST_TEXT = 4_000
FEWEST_TITLES = 3
_HEADING = re.compile(r"^[ >]*+#{1,6} |<h[1-6]\b|\S\n {0,3}(?:=++|-++) *+$", re.MULTILINE)
_TITLE = re.compile(
    r"^(?:(?P<chapter>(?:\*\*)?(?i:chapter|part|section|appendix) (?:[0-9]{1,2}|[IVX]{1,5}|[A-Z])\b"
    r"(?:[:.]? [-–—]? ?[A-Z][^.\n]{0,50})?)"
    r"|\*\*[^*:\n]{2,50}(?<![.,])\*\*|[A-Z]{3}[A-Z &,'’/-]{0,47}(?<=[A-Z])) *+$",
    re.MULTILINE,
)
_TITLE_CASE = re.compile(r"(?m)^[A-Z][\w'’-]*+(?: (?:[A-Z(&][\w'’()-]*+|an?|the|of|or|and|by|for|to|in)){0,5} *$")
_ABOVE_LIST = re.compile(r"(?<=\n\n)[A-Z][\w ,:&/()'’—-]{2,58}[\w)](?=\n[-*] )")
_SENTENCES = re.compile(r"[A-Z].{60,}[.!?] *")


def _raise_titles(lines: list[Line], reading: Reading) -> list[Line]:
    text = joined(lines)
    if reading.is_table_file or reading.surroundings.is_project or _HEADING.search(text):
        return lines
    marks = _standing_out(lines, text) if len(text) >= SHORTEST_TEXT else {}
    raised = {line: f"**{line.text}**" for line in _above_lists(lines, text)}
    raised |= {line: f"{mark} {line.text.strip('* ')}" for line, mark in marks.items()}
    return [Line(line.number, raised[line]) if line in raised else line for line in lines]


def _above_lists(lines: list[Line], text: str) -> list[Line]:
    """The topics of an outline, each a bare line with its points beneath. They are too slight for the contents."""
    found = Counter(each[0] for each in ProseSearch(_ABOVE_LIST, text))
    titles = [line for line in lines if found[line.text] == 1]
    return titles if len(titles) >= FEWEST_TITLES else []


def _standing_out(lines: list[Line], text: str) -> dict[Line, str]:
    found = {each[0]: bool(each["chapter"]) for each in ProseSearch(_TITLE, text)}
    lesser = {each[0] for each in ProseSearch(_TITLE_CASE, text)}
    filled = [line for line in lines if not line.is_blank]
    # One that recurs is a label, and several in a row are a list.
    titles = [
        line
        for above, line, below in zip([None, *filled], filled, filled[1:], strict=False)
        if line.text in found
        and (found[line.text] or (below.text not in found and not (above and found.get(above.text) is False)))
        and text.count(f"\n{line.text}\n") < FEWEST_TITLES
    ]
    if len(titles) < FEWEST_TITLES:
        return {}
    marks = {line: "#" if found[line.text] else "##" for line in titles}
    if filled[0] in marks and not any(found[line.text] for line in titles):
        marks[filled[0]] = "#"
    for line, below in pairwise(filled):
        if line.text in lesser and _SENTENCES.fullmatch(below.text):
            marks.setdefault(line, "###")
    return marks


CONSTRUCT = Construct(rewrite=_raise_titles)
