"""Cuts the piece of a form that the plan puts in one column."""

from __future__ import annotations

from math import ceil

from lxml.html import HtmlElement

from rulepress.document.elements import new_element, tree_of
from rulepress.markup.tree import parent_of, text_before
from rulepress.press.measured import NUMBER, Form, Step
from rulepress.press.planned.marks import NUMBERED, add_style, copy_of, html_of, letters_in

# What a later piece of a table repeats.
_REPEATED = ("colgroup", "thead")


def piece_of(form: Form, start: int, stop: int, ratio: float) -> str:
    """The HTML of the steps from `start` up to `stop`, with its pictures at the size that this ratio gives them."""
    steps = form.steps
    pictures = [step for step in steps[start:stop] if step.picture]
    if (start, stop) == (0, len(steps)) and not pictures and "data-fold" not in form.html:
        return NUMBERED.sub("", form.html)
    root = tree_of(form.html)
    for block in root.iterfind(".//ol"):
        _number_items(block)
    for step in pictures:
        height = f"height:{step.picture_height.at(ratio):.2f}px"
        add_style(_numbered(root, step.picture), f"{height};width:100%;max-height:none;object-fit:contain")
    if stop < len(steps):
        _keep_before(root, steps[stop])
    if start:
        _keep_from(root, steps[start])
    for holder in root.findall(".//div[@data-fold]"):
        _fold(holder)
    return NUMBERED.sub("", html_of(root))


def side_by_side(stacks: list[list[HtmlElement]]) -> HtmlElement:
    """Blocks in stacks of equal width. A table, not flex or columns, because it is far quicker to lay out."""
    row = new_element("div", classes="side-by-side")
    for stack in stacks:
        row.extend([new_element("div", classes="between")] * bool(len(row)) + [new_element("div", classes="beside")])
        row[-1].extend(stack)
    return row


def _numbered(root: HtmlElement, number: int) -> HtmlElement:
    element = root.find(f".//*[@{NUMBER}='{number}']")
    assert element is not None
    return element


def _number_items(items: HtmlElement) -> None:
    """So that each keeps its number, whichever piece it falls in."""
    number = _whole_number(items.get("start"), 1)
    for item in items.iterchildren("li"):
        number = _whole_number(item.get("value"), number)
        item.set("value", str(number))
        number += 1


def _whole_number(text: str | None, otherwise: int) -> int:
    return int(text[:9]) if text and text.removeprefix("-").isdecimal() else otherwise


def _start_of(root: HtmlElement, step: Step) -> HtmlElement:
    """The element that a step starts with. Within a paragraph, an empty one is put there."""
    owner = _numbered(root, step.at)
    left = step.letters
    for text in owner.xpath(".//text()") if left else ():
        if (letters := len(letters_in(text))) <= left:
            left -= letters
            continue
        place = next(place for place in range(len(text)) if len(letters_in(text[: place + 1])) > left)
        if owner.xpath("ancestor-or-self::pre") and text[:place].rstrip(" ").endswith("\n"):
            # A line of code keeps its indent.
            place = len(text[:place].rstrip(" "))
        mark = new_element("wbr")
        mark.tail = text[place:]
        if text.is_tail:
            text.getparent().tail = text[:place]
            holder = parent_of(text.getparent())
            holder.insert(holder.index(text.getparent()) + 1, mark)
        else:
            text.getparent().text = text[:place]
            text.getparent().insert(0, mark)
        return _lifted(mark, owner)
    return owner


def _lifted(mark: HtmlElement, owner: HtmlElement) -> HtmlElement:
    """The link or other span that a mark opens, if it opens one, so that no empty half of it stays behind."""
    start = mark
    while parent_of(start) is not owner and start.getprevious() is None and not text_before(start).strip():
        start = parent_of(start)
    if start is not mark:
        mark.drop_tag()
    return start


def _keep_before(root: HtmlElement, step: Step) -> None:
    start = element = _start_of(root, step)
    # With a space at its end, WeasyPrint may break the last line anew.
    if (previous := start.getprevious()) is not None:
        previous.tail = (previous.tail or "").rstrip()
    else:
        parent_of(start).text = text_before(start).rstrip()
    if step.letters and step.is_justified and (owner := _numbered(root, step.at)).find(".//br") is None:
        add_style(owner, "text-align-last:justify")
    while element is not root:
        parent = parent_of(element)
        del parent[parent.index(element) + (element is not start) :]
        element.tail = None
        parent.classes.add("continues")
        # Its page number goes after its last words.
        parent.classes.discard("reference")
        element = parent


def _keep_from(root: HtmlElement, step: Step) -> None:
    start = element = _start_of(root, step)
    while element is not root:
        parent = parent_of(element)
        for earlier in list(element.itersiblings(preceding=True)):
            if earlier.tag in _REPEATED:
                parent.replace(earlier, copy_of(earlier, is_repeat=True))
            else:
                parent.remove(earlier)
        parent.text = None
        parent.attrib.pop("id", "")
        parent.classes.add("continued")
        element = parent
    if start.tag == "wbr":
        start.drop_tag()


def _fold(holder: HtmlElement) -> None:
    """Set the rows of a table, or the items of a list, in blocks that are read downwards."""
    count = int(holder.attrib["data-fold"])
    block = holder[0]
    path = "tbody" if block.tag == "table" else "."
    rows = list(block.findall(path)[0])
    del block.findall(path)[0][:]
    height = ceil(len(rows) / count)
    stacks = []
    for start in range(0, height * count, height):
        piece = copy_of(block, is_repeat=bool(start))
        piece.findall(path)[0].extend(rows[start : start + height])
        stacks.append([piece] if start < len(rows) else [])
    del holder[:]
    del holder.attrib["style"]
    holder.append(side_by_side(stacks))
