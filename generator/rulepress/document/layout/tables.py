"""Sizes each table to its content, and keeps it whole where a page can hold it."""

from __future__ import annotations

import re

from lxml.html import HtmlElement

from rulepress.document.elements import title_of
from rulepress.document.layout.blocks import table_in
from rulepress.document.layout.measure import Measure, columns_of
from rulepress.markup.tree import HEADINGS

# Shares of a page's height. The estimate may be a little out, and the table's heading needs room too.
FITS_A_PAGE = 0.88
TALL = 0.6
# A table that wants more than this share of the width gets all of it.
NEARLY_FULL = 0.6
# A column of names up to this many ems is never wrapped, while such columns take no more than their share.
SHORT_COLUMN = 11
SHORT_COLUMNS_SHARE = 0.45
_FIGURES = re.compile(r"[-−–+±~×x]?\s?[\d.,]+\s?%?|[-–—]")


def natural_width(table: HtmlElement) -> float:
    return sum(column.widest for column in columns_of(table))


def name_die_in_heading(block: HtmlElement) -> None:
    """A roll table's die takes a line of its own above it, unless a heading stands just there to carry it."""
    heading = block.getprevious()
    labels = block.xpath(
        "table/caption[not(normalize-space(text()))][count(*) = 1]/span[@class='dice'] | p[@class='dice']"
    )
    if heading is None or heading.tag not in HEADINGS[1:] or not labels:
        return
    dice = title_of(labels[0])
    if dice.casefold() not in title_of(heading).casefold():
        heading.set("data-dice", dice)
    (labels[0] if labels[0].tag == "p" else labels[0].getparent()).drop_tree()


def size_table(block: HtmlElement, room: Measure) -> None:
    """`block` is a table, or the figure that holds one."""
    table = table_in(block)
    if table is None:
        return
    columns = columns_of(table)
    natural = sum(column.widest for column in columns)
    if natural < NEARLY_FULL * room.width and "across" not in table.classes:
        table.classes.add("narrow-table")
    if sum(column.narrowest for column in columns) > 0.9 * room.width:
        table.classes.add("crowded-table")
    short = [place for place, column in enumerate(columns) if column.widest <= SHORT_COLUMN]
    while natural > room.width and sum(columns[each].widest for each in short) > SHORT_COLUMNS_SHARE * room.width:
        short.remove(max(short, key=lambda each: columns[each].widest))
    _mark_columns(table, short if len(short) < len(columns) else [])
    if natural <= room.width:
        _part_pairs(table)
    block.classes.add("kept-whole" if room.share(table) <= FITS_A_PAGE else "long-table")


def let_tall_blocks_break(root: HtmlElement, room: Measure) -> None:
    """What must stay whole but can't would leave a page empty before it, and a row would lose its table's head."""
    for block in root.xpath(".//blockquote | .//aside | .//div[contains(concat(' ', @class, ' '), ' box ')]"):
        in_columns = block.xpath("ancestor::*[contains(@class, 'two-columns') or contains(@class, 'three-columns')]")
        if (room.column(2) if in_columns else room).share(block) > TALL:
            block.set("data-tall", "")
    for table in root.iter("table"):
        # Few tables hold enough text for it to be worth measuring their rows.
        if max((len(cell.text_content()) for cell in table.iter("td")), default=0) > 4 * room.height:
            for row, lines in zip(table.iter("tr"), room.row_lines(table), strict=True):
                if lines > TALL * room.height:
                    row.set("data-tall", "")


def _mark_columns(table: HtmlElement, short: list[int]) -> None:
    """Figures line up on the right, and short columns keep to their own width."""
    rows = [list(row.iterchildren("td", "th")) for row in table.iter("tr")]
    if any(cell.get("colspan") or cell.get("rowspan") for row in rows for cell in row):
        return
    for place in range(max(map(len, rows), default=0)):
        cells = [row[place] for row in rows if place < len(row)]
        if any({"range", "chance", "tone"} & set(cell.classes) for cell in cells):
            continue
        body = [cell for cell in cells if not cell.xpath("parent::tr/parent::thead")]
        texts = [text for cell in body if (text := cell.text_content().strip())]
        is_figures = len(texts) > 1 and all(map(_FIGURES.fullmatch, texts))
        for cell in cells if is_figures and place else ():
            cell.classes.add("figures")
        for cell in body if place in short else ():
            cell.classes.add("short-cell")


def _part_pairs(table: HtmlElement) -> None:
    """Names and figures by turns, as in a price list typed two across, share the width, with a gap between pairs."""
    first = table.find("tbody/tr")
    kinds = ["figures" in cell.classes for cell in (() if first is None else first)]
    if len(kinds) > 2 and kinds == [False, True] * (len(kinds) // 2):
        table.classes.add("paired")
        for cell in table.iter("td"):
            cell.classes.discard("short-cell")
