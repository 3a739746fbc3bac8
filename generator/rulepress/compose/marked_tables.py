"""Marks a roll table where it stands, so that it prints as its author laid it out.

The table or list gets the class `rolled` and `data-dice`, and `across` if it runs that way. Ranges get the class
`range`, and chances `chance`.
"""

from __future__ import annotations

from collections.abc import Mapping, Sequence

from lxml.html import HtmlElement

from rulepress.compose.words import Words
from rulepress.document.elements import new_element
from rulepress.markup.tree import rows_of
from rulepress.reporting.numbers import MINUS
from rulepress.rules.bands import Basis
from rulepress.tables import RollTable
from rulepress.tables.elements import cells_of
from rulepress.tables.layout import Shape
from rulepress.tables.naming import named_in_header
from rulepress.tables.several_dice import results_follow

# The printed chance of each range, by the range's row and its cell in that row.
Chances = Mapping[tuple[int, int], str]


def mark_in_place(element: HtmlElement, table: RollTable, words: Words, *, adds_chances: bool) -> HtmlElement:
    """Mark a table or numbered list, and give the figure that now holds it."""
    tables = (table, *table.beside)
    entries = [entry for each in tables for entry in each.entries]
    chances = {each.place: words.percent(each.chance, 1, True) for each in entries if each.place}
    added = {} if not adds_chances or table.is_even or any(each.typed_chances for each in tables) else chances
    bases = {each.basis for each in tables}
    basis = next(each for each in reversed(Basis) if each in bases)
    heading = words.say(basis.value)
    figure = new_element("div", classes="figure")
    figure.tail = element.tail
    element.tail = None
    element.addprevious(figure)
    figure.append(element)
    element.classes.add("rolled")
    element.set("data-dice", table.dice)
    if table.shape is Shape.LIST:
        _mark_list(element, table, added, heading)
        return figure
    rows = rows_of(element)
    for row, position in chances:
        cells_of(rows[row])[position].classes.add("range")
    if table.shape is Shape.ACROSS:
        element.classes.add("across")
    else:
        _move_results_out_of_head(element, [rows[row] for row in sorted({row for row, _ in chances})])
    if added and table.shape is Shape.ACROSS:
        _add_chance_rows(rows, added, heading)
    elif added:
        _add_chance_columns(rows, added, heading if any(table.header) else "", bool(table.beside))
    if not named_in_header(table.range_header) and not named_in_header(element.xpath("string(caption)")):
        _add_to_caption(element, table.dice.replace("-", MINUS), "dice")
    if added and basis is not Basis.WHOLE_ROLL and heading not in element.xpath(".//*[@class='chance']/text()"):
        _add_to_caption(element, heading, "chance")
    _drop_blank_head(element)
    return figure


def _mark_list(element: HtmlElement, table: RollTable, chances: Chances, heading: str) -> None:
    items = element.findall("li")
    for entry in table.entries:
        assert entry.place
        item = items[entry.place[0]]
        # A d66 list skips from 16 to 21, which Markdown's own numbering doesn't.
        item.set("value", str(entry.span.ends[0]))
        if chances:
            holder = item[0] if len(item) and item[0].tag == "p" else item
            chance = new_element("span", f" {chances[entry.place]}", "chance")
            inner = next((each for each in holder if each.tag in ("ul", "ol")), None)
            holder.insert(len(holder) if inner is None else holder.index(inner), chance)
    dice = new_element("p", table.dice.replace("-", MINUS), "dice")
    if chances and table.basis is not Basis.WHOLE_ROLL:
        dice.append(new_element("span", f" {heading}", "chance"))
    element.addprevious(dice)


def _move_results_out_of_head(element: HtmlElement, results: Sequence[HtmlElement]) -> None:
    """Markdown makes a header of the first row, even of a table that has none."""
    head = element.find("thead")
    body = element.find("tbody")
    if head is None or body is None:
        return
    for row in reversed([row for row in results if row.getparent() is head]):
        for cell in cells_of(row):
            cell.tag = "td"
        body.insert(0, row)


def _add_chance_columns(rows: Sequence[HtmlElement], chances: Chances, heading: str, has_several_dice: bool) -> None:
    """A column after the table, or after each of those that stand side by side."""
    first = min(row for row, _ in chances)
    by_row = dict(chances.keys())
    above = (index for index in range(first) if sum(bool(cell.text_content().strip()) for cell in rows[index]) > 1)
    header = next(above, None)
    is_single = len(by_row) == len(chances) and not has_several_dice
    starts = sorted({position for _, position in chances})
    # Where dice share their results, each chance must stand by its own range.
    is_by_range = has_several_dice and (starts[0] > 0 or not results_follow(starts, len(cells_of(rows[first]))))
    for index, row in enumerate(rows):
        cells = cells_of(row)
        if len(cells) == 1 and index not in by_row and cells[0].get("colspan", "").isdecimal():
            cells[0].set("colspan", str(int(cells[0].get("colspan", "")) + (1 if is_single else len(starts))))
            continue
        blocks = [by_row.get(index, 0)] if is_single else starts
        ends = [start + 1 for start in blocks] if is_by_range else [*blocks[1:], len(cells)]
        for start, following in zip(blocks, ends, strict=True):
            text = chances.get((index, start), heading if index == header else "")
            chance = new_element("th" if cells and cells[-1].tag == "th" else "td", text, "chance")
            if following < len(cells):
                cells[following].addprevious(chance)
            else:
                row.append(chance)


def _add_chance_rows(rows: Sequence[HtmlElement], chances: Chances, heading: str) -> None:
    """A row under each band of a table that runs across."""
    tops = sorted({row for row, _ in chances})
    for top, following in zip(tops, [*tops[1:], len(rows)], strict=True):
        added = new_element("tr")
        for position, above in enumerate(cells_of(rows[top])):
            is_label = not position and (top, position) not in chances and above.text_content().strip(" -–—")
            cell = new_element("td", chances.get((top, position), heading if is_label else ""), "chance")
            # A chance must line up under its own result, however the author aligned that.
            if above.get("align") in ("center", "right"):
                cell.set("style", f"text-align: {above.get('align')}")
            if "colspan" in above.attrib:
                cell.set("colspan", above.get("colspan", ""))
            added.append(cell)
        rows[following - 1].addnext(added)


def _add_to_caption(element: HtmlElement, text: str, kind: str) -> None:
    caption = element.find("caption")
    if caption is None:
        caption = new_element("caption")
        element.insert(0, caption)
    space = " " if caption.text_content() else ""
    caption.append(new_element("span", space + text, kind))


def _drop_blank_head(element: HtmlElement) -> None:
    head = element.find("thead")
    if head is not None and not head.text_content().strip() and head.find(".//img") is None:
        head.drop_tree()
