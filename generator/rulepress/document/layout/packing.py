"""Packs narrow things across the page: a run of small tables side by side, and a long table or list in columns."""

from __future__ import annotations

from collections.abc import Sequence
from copy import deepcopy
from math import ceil

from lxml.html import HtmlElement

from rulepress.document.elements import new_element
from rulepress.document.layout.blocks import table_in, wrap
from rulepress.document.layout.measure import ROW, Measure, columns_of, text_width, width_of
from rulepress.document.layout.tables import FITS_A_PAGE, name_die_in_heading, natural_width, size_table
from rulepress.markup.tree import HEADINGS

MOST_ACROSS = 4
FEWEST_ROWS_IN_BLOCK = 4
FEWEST_ITEMS_IN_BLOCK = 3
# Two things stand side by side at this share of the width that they want, with a few rows wrapped.
SQUEEZE = 0.8
MOST_ROWS_SIDE_BY_SIDE = 14
LONGEST_NOTE = 90
# The room that a list's marker takes, in ems.
MARKER = 2.0


def pack(holder: HtmlElement, room: Measure) -> None:
    """Pack and size the tables and lists that stand directly in `holder`."""
    for block in holder.findall("div"):
        name_die_in_heading(block)
    for run in _runs_of_small_tables(holder, room):
        _set_side_by_side(run, room)
    for block in list(holder):
        if (table := table_in(block)) is not None:
            if not _split_table(block, table, room):
                size_table(block, room)
        elif block.tag in ("ul", "ol"):
            _split_list(block, room)
        elif "figure" in block.classes and (rolled := block.find("ol")) is not None:
            _split_list(rolled, room)
            if room.share(block) <= FITS_A_PAGE:
                block.classes.add("kept-whole")


def _across(width: float, room: Measure) -> int:
    """How many things of this width stand side by side."""
    fitting = (count for count in range(MOST_ACROSS, 2, -1) if width <= room.column(count).width)
    return next(fitting, 2 if width * SQUEEZE <= room.column(2).width else 1)


def _runs_of_small_tables(holder: HtmlElement, room: Measure) -> list[list[list[HtmlElement]]]:
    """Each run is of neighbouring tables, each with its own heading and note if it has them."""
    runs: list[list[list[HtmlElement]]] = []
    for block in holder:
        table = table_in(block)
        if table is None or len(table.findall(".//tr")) > MOST_ROWS_SIDE_BY_SIDE:
            continue
        group = _with_its_title(block)
        if _across(_width_of_group(group), room) < 2 or _least_width(table) > room.column(2).width:
            continue
        last = runs[-1][-1] if runs else None
        if last and group[0].getprevious() is last[-1] and group[0].tag == last[0].tag:
            runs[-1].append(group)
        else:
            runs.append([group])
    return [run for run in runs if len(run) > 1]


def _with_its_title(block: HtmlElement) -> list[HtmlElement]:
    group = [block]
    above = block.getprevious()
    if above is not None and above.tag == "p" and len(above.text_content()) <= LONGEST_NOTE:
        group.insert(0, above)
        above = above.getprevious()
    following = block.getnext()
    # A heading over several tables, or over more text, isn't this table's own.
    is_alone = following is None or following.tag in HEADINGS or following.tag == "p"
    if above is not None and above.tag in HEADINGS[1:] and is_alone:
        group.insert(0, above)
    return group


def _least_width(table: HtmlElement) -> float:
    return sum(column.narrowest for column in columns_of(table))


def _width_of_group(group: Sequence[HtmlElement]) -> float:
    table = table_in(group[-1])
    assert table is not None
    words = (text_width(word) * 1.4 for block in group[:-1] for word in block.text_content().split())
    return max(natural_width(table), *words, 0)


def _set_side_by_side(run: list[list[HtmlElement]], room: Measure) -> None:
    while len(run) > 1:
        fitting = (n for n in range(min(MOST_ACROSS, len(run)), 1, -1) if _all_fit(run[:n], room.column(n)))
        count = next(fitting, 2)
        # Two rows of two look better than a row of three and one left over.
        count -= len(run) - count == 1 and count > 2
        cells = []
        for group in run[:count]:
            size_table(group[-1], room.column(count))
            cells.append(wrap(group, "beside"))
        wrap(cells, "side-by-side")
        run = run[count:]


def _all_fit(groups: Sequence[Sequence[HtmlElement]], column: Measure) -> bool:
    return all(_width_of_group(group) <= column.width for group in groups)


def _split_table(block: HtmlElement, table: HtmlElement, room: Measure) -> bool:
    """Set a long, narrow table in several columns, read downwards. False if it isn't one."""
    rows = table.findall("tbody/tr")
    is_regular = len(table.findall("tbody")) == 1 and not table.xpath("tfoot | tbody/tr/*[@rowspan or @colspan]")
    is_regular = is_regular and _least_width(table) <= room.column(2).width
    count = _blocks_across(len(rows), natural_width(table), room, FEWEST_ROWS_IN_BLOCK) if is_regular else 1
    if count == 1:
        return False
    holder = wrap([table], "figure") if block is table else block
    if (caption := table.find("caption")) is not None:
        caption.tag = "p"
        caption.classes.add("table-title")
        table.addprevious(caption)
    for row in rows:
        row.drop_tree()
    for band in _bands(rows, count, int(room.height * FITS_A_PAGE / ROW) - 3):
        pieces = []
        for place, chunk in enumerate(band):
            piece = deepcopy(table)
            piece.tail = None
            for element in piece.xpath("descendant-or-self::*[@id]") if place or chunk[0] is not rows[0] else ():
                del element.attrib["id"]
            piece.findall("tbody")[0].extend(chunk)
            table.addprevious(piece)
            size_table(piece, room.column(count))
            pieces.append(piece)
        _side_by_side(pieces, count)
    table.drop_tree()
    holder.classes.add("kept-whole" if len(holder.findall("div")) == 1 else "long-table")
    return True


def _split_list(block: HtmlElement, room: Measure) -> None:
    items = block.findall("li")
    if not items or block.xpath("li/ul | li/ol | li/p[2] | .//img") or "contents-list" in block.classes:
        return
    count = _blocks_across(len(items), max(map(width_of, items)) + MARKER, room, FEWEST_ITEMS_IN_BLOCK)
    if count == 1:
        return
    start = block.get("start", "1")
    first = int(start[:9]) if start.isdecimal() else 1
    for band in _bands(items, count, int(room.height * 0.4)):
        pieces = []
        for chunk in band:
            piece = new_element(str(block.tag), classes=block.get("class", ""))
            piece.attrib.update({name: value for name, value in block.items() if name != "id" or chunk[0] is items[0]})
            if block.tag == "ol":
                piece.set("start", str(first))
            first += len(chunk)
            piece.extend(chunk)
            block.addprevious(piece)
            pieces.append(piece)
        _side_by_side(pieces, count)
    block.drop_tree()


def _blocks_across(rows: int, width: float, room: Measure, fewest: int) -> int:
    most = max(min(_across(width, room), rows // fewest), 1)
    # Twenty rows go better in two blocks of ten than in three of seven.
    return most - 1 if most == 3 and rows % 3 and rows <= 20 and rows % 2 == 0 else most


def _bands(rows: list[HtmlElement], count: int, tallest: int) -> list[list[list[HtmlElement]]]:
    """Rows in blocks, and blocks in bands that each fit a page."""
    bands = ceil(len(rows) / (count * max(tallest, FEWEST_ROWS_IN_BLOCK)))
    height = ceil(len(rows) / (count * bands))
    blocks = [rows[start : start + height] for start in range(0, len(rows), height)]
    return [blocks[start : start + count] for start in range(0, len(blocks), count)]


def _side_by_side(pieces: list[HtmlElement], count: int) -> None:
    band = wrap([wrap([piece], "beside") for piece in pieces], "side-by-side packed")
    band.extend(new_element("div", classes="beside") for _ in range(count - len(pieces)))
