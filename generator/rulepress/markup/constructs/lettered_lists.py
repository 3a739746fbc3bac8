"""Lists that count in letters or Roman numerals: `a.`, `B)`, `(iii)`. One such line alone is a sentence.

In any list, Pandoc's `#.` stands for the next count.
"""

import re
import string

from rulepress.markup.blocks import BlockReader, tighten
from rulepress.markup.construct import Block, Construct
from rulepress.markup.lines import Line

_ITEM = re.compile(r"(?P<before> {0,3}\(?)(?P<count>[A-Za-z#]|[ivx]{2,5}|[IVX]{2,5})(?P<after>[.)]) {1,4}(?=\S)")
_UNITS = ("", "i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix")
_ROMAN = [tens + units for tens in ("", "x", "xx") for units in _UNITS][1:]
_COUNTS = {
    "lower-roman": _ROMAN,
    "upper-roman": [each.upper() for each in _ROMAN],
    "lower-alpha": list(string.ascii_lowercase),
    "upper-alpha": list(string.ascii_uppercase),
}


def _list_at(lines: list[Line], at: int) -> tuple[str, list[int]] | None:
    """The style of the list that starts here, and the index of each of its items."""
    if first := _ITEM.match(lines[at].text):
        for style, counts in _COUNTS.items():
            if first["count"] in counts:
                starts = _starts(lines, at, first, counts[counts.index(first["count"]) + 1 :])
                if len(starts) > 1:
                    return style, starts
    return None


def _starts(lines: list[Line], start: int, first: re.Match[str], later: list[str]) -> list[int]:
    starts = [start]
    for at in range(start + 1, len(lines)):
        line = lines[at]
        if line.is_blank or line.indent > lines[start].indent + 1:
            continue
        item = _ITEM.match(line.text)
        if item and item["count"] in ("#", *later[len(starts) - 1 : len(starts)]) and item["after"] == first["after"]:
            starts.append(at)
        elif item or lines[at - 1].is_blank or not line.text.lstrip()[0].isalnum():
            break
    return starts


def _read(reader: BlockReader) -> bool:
    if not (found := _list_at(reader.lines, reader.at)):
        return False
    style, starts = found
    element = reader.add("ol")
    element.set("style", f"list-style-type: {style}")
    is_loose = False
    for start, end in zip(starts, [*starts[1:], None], strict=True):
        line = reader.lines[start]
        mark = _ITEM.match(line.text)
        assert mark
        if not len(element) and (skipped := _COUNTS[style].index(mark["count"])):
            element.set("start", str(skipped + 1))
        reader.at = start
        is_loose = is_loose or (len(element) > 0 and reader.follows_blank)
        item = reader.add("li", element)
        if end is None:
            inside = reader.take_hanging(mark.end(), line.indent + 2)
        else:
            below = (each.outdented(mark.end()) for each in reader.lines[start + 1 : end])
            inside = [Line(line.number, line.text[mark.end() :]), *below]
        is_loose = reader.read_into(item, inside) or is_loose
    for item in () if is_loose else element:
        tighten(item)
    return True


CONSTRUCT = Construct(blocks=(Block(openers=f"({string.ascii_letters}", read=_read, interrupts=_list_at),))
