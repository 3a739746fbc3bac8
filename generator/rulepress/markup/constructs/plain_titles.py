"""Headings in a long text that has none, as when it was pasted: lines such as "Chapter 2", in capitals, or in bold."""

import re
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
_SENTENCES = re.compile(r"[A-Z].{60,}[.!?] *")


def _raise_titles(lines: list[Line], reading: Reading) -> list[Line]:
    text = joined(lines)
    if reading.is_table_file or reading.surroundings.is_project or len(text) < SHORTEST_TEXT or _HEADING.search(text):
        return lines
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
        return lines
    marks = {line: "#" if found[line.text] else "##" for line in titles}
    if filled[0] in marks and not any(found[line.text] for line in titles):
        marks[filled[0]] = "#"
    for line, below in pairwise(filled):
        if line.text in lesser and _SENTENCES.fullmatch(below.text):
            marks.setdefault(line, "###")
    return [Line(line.number, f"{marks[line]} {line.text.strip('* ')}") if line in marks else line for line in lines]


CONSTRUCT = Construct(rewrite=_raise_titles)
