"""Bulleted and numbered lists."""

import re
from itertools import pairwise
from xml.etree.ElementTree import Element

from lxml.html import HtmlElement

from rulepress.markup.blocks import ITEM, BlockReader, tighten
from rulepress.markup.construct import Block, Construct
from rulepress.markup.constructs.rules import RULE
from rulepress.markup.lines import Edit, Line, ProseSearch, edited, joined
from rulepress.markup.reading import Reading

_UNSPACED = re.compile(r"^ {0,3}(?:(?P<number>[0-9]{1,3})\.|-)(?=[^\W\d_]|\*\*)", re.MULTILINE)
# Below a heading, or a line of prose that stands alone, and so under no item.
_INDENTED = re.compile(
    r"(?:^#{1,6} .*+|(?:\A|(?<=\n\n))(?!\w{1,4}[.)] )[^\W\d_].*+)\n++"
    r"(?P<list>(?P<margin> {4,8}+)(?:[-+*]|[0-9]{1,3}[.)]) .*+(?:\n(?P=margin).*+)++)",
    re.MULTILINE,
)
# A mark in braces may be meant for the whole item.
_ABOVE_SENTENCE = re.compile(r"^[-+*] .*+\n[-+*] [^\n{\[]{1,60}\.\n(?=[A-Z][^\n{]*+(?:\n\n|\n?\Z))", re.MULTILINE)
_MARK = re.compile(r" {0,3}(?:(?P<number>[0-9]{1,3})\.|-)(?:[^\W\d_]|\*\*| )")


def _add_spaces(lines: list[Line]) -> list[Line]:
    """An item whose author left out the space after its mark is known by the item above or below it."""
    text = joined(lines)
    if not _UNSPACED.search(text):
        return lines
    meant = [each for each in ProseSearch(_UNSPACED, text) if _has_neighbour(each)]
    return edited(lines, [Edit(each.end(), each.end(), " ") for each in meant])


def _outdent(lines: list[Line]) -> list[Line]:
    """A list that is indented only for its look is no code."""
    text = joined(lines)
    spaces: dict[int, int] = {}
    for found in ProseSearch(_INDENTED, text) if "\n    " in text else ():
        first = text.count("\n", 0, found.start("list"))
        spaces |= dict.fromkeys(range(first, first + found["list"].count("\n") + 1), len(found["margin"]))
    return [line.outdented(spaces.get(at, 0)) for at, line in enumerate(lines)]


def _part_last_lines(lines: list[Line]) -> list[Line]:
    """A sentence typed flush left below a list of short ones is no part of the last."""
    text = joined(lines)
    starts = {text.count("\n", 0, each.end()) for each in ProseSearch(_ABOVE_SENTENCE, text)}
    return [each for at, line in enumerate(lines) for each in (Line(line.number, ""), line)[at not in starts :]]


def _rewrite(lines: list[Line], reading: Reading) -> list[Line]:
    if reading.is_table_file or reading.surroundings.is_project:
        return lines
    return _part_last_lines(_outdent(_add_spaces(lines)))


def _has_neighbour(item: re.Match[str]) -> bool:
    text = item.string
    above = _MARK.match(text, text.rfind("\n", 0, max(item.start() - 1, 0)) + 1, item.start())
    below = _MARK.match(text, text.find("\n", item.end()) + 1 or len(text))
    if not item["number"]:
        # A dash before a name is as likely to sign the quotation above.
        return bool(below and not below["number"]) or bool(above and not above["number"] and above[0][-1] != " ")
    numbers = [int(each["number"]) - step for each, step in ((above, -1), (below, 1)) if each and each["number"]]
    return int(item["number"]) in numbers


def _read(reader: BlockReader) -> bool:
    if not (first := ITEM.match(reader.line.text)):
        return False
    element = reader.add("ol" if first["number"] else "ul")
    if first["number"] != "#" and int(first["number"] or 1) != 1:
        element.set("start", str(int(first["number"])))
    is_loose = False
    numbers: list[int] = []
    while reader.at < len(reader.lines) and (mark := ITEM.match(reader.line.text)):
        if mark["mark"] != first["mark"] or RULE.match(reader.line.text):
            break
        is_loose = is_loose or (len(element) > 0 and reader.follows_blank)
        item = reader.add("li", element)
        numbers.append((numbers or [0])[-1] + 1 if mark["number"] == "#" else int(mark["number"] or 0))
        is_loose = reader.read_into(item, reader.take_hanging(mark.end(), reader.line.indent + 2)) or is_loose
    if not is_loose:
        for item in element:
            tighten(item)
    _keep_numbers(element, numbers)
    return True


def _keep_numbers(element: Element, numbers: list[int]) -> None:
    """Numbers that only rise or only fall are meant. Others, such as 1, 1, 1, ask to be counted."""
    steps = {later - earlier for earlier, later in pairwise(numbers)}
    if steps - {1} and (min(steps) > 0 or max(steps) < 0):
        for item, number in zip(element, numbers, strict=True):
            item.set("value", str(number))


def _count_down(root: HtmlElement, reading: Reading) -> None:
    """Number the items of `<ol reversed>`, which WeasyPrint would count upwards."""
    for element in root.iterfind(".//ol[@reversed]"):
        items = element.findall("li")
        typed = element.get("start", "")
        number = len(items)
        for item in items:
            typed = item.get("value", typed)
            number = int(typed[:9]) if typed.isdecimal() else number
            item.set("value", str(number))
            number -= 1
            typed = ""


def _interrupts(lines: list[Line], at: int) -> bool:
    """Whether a list begins here, rather than a wrapped sentence that ends in a number."""
    item = ITEM.match(lines[at].text)
    if not item or not lines[at].text[item.end() :].strip():
        return False
    if item["number"] in (None, "1") or lines[at - 1].text.rstrip("*_ ").endswith(":"):
        return True
    following = ITEM.match(lines[at + 1].text) if at + 1 < len(lines) else None
    return bool(following and following["number"])


CONSTRUCT = Construct(
    rewrite=_rewrite,
    blocks=(Block(openers="-+*•#0123456789", read=_read, interrupts=_interrupts),),
    finish=_count_down,
)
