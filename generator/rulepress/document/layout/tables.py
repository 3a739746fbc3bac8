"""Marks what a table's own content says of how to set it: its die, its figures, and the line that introduces it."""

from __future__ import annotations

import re
from statistics import median

from lxml.html import HtmlElement

from rulepress.document.elements import title_of
from rulepress.markup.tree import HEADINGS

# In rows, and in letters.
SHORT_TABLE = 10
LINE_LENGTH = 60
LONGEST_CENTRED = 40
_FIGURES = re.compile(r"[-−–+±~×x]?\s?[\d.,]+\s?%?|[-–—]")


def keep_tables_together(root: HtmlElement) -> None:
    """A short table isn't split between pages, and no table is parted from the line that introduces it."""
    for block in root.xpath("(. | div[@data-columns])/*[self::table or self::div[table]]"):
        is_short = len(block.findall(".//tr")) <= SHORT_TABLE and len(block.text_content()) <= SHORT_TABLE * LINE_LENGTH
        if is_short and not block.get("data-columns"):
            block.classes.add("short-table")
        above = block.getprevious()
        if above is not None and above.tag == "p" and 0 < len(above.text_content()) <= 2 * LINE_LENGTH:
            above.classes.add("before-table")


def mark_tables(root: HtmlElement) -> None:
    for block in root.findall("div"):
        _name_die_in_heading(block)
    for table in root.iter("table"):
        _mark_figures(table)
        _mark_counting(table)
        _align_prose(table)
        _mark_cells_after_spans(table)


def is_mostly_tables(root: HtmlElement) -> bool:
    return 2 * sum(len(table.text_content()) for table in root.iter("table")) > len(root.text_content())


def _name_die_in_heading(block: HtmlElement) -> None:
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


def _mark_cells_after_spans(table: HtmlElement) -> None:
    """Beside a cell that spans rows, a row's first cell isn't at the table's edge."""
    covered = 0
    for row in table.xpath("*/tr[*] | tr[*]"):
        if covered:
            row[0].classes.add("after-span")
            covered -= 1
        elif (span := row[0].get("rowspan", "")[:3]).isdecimal():
            covered = max(int(span) - 1, 0)


def _mark_counting(table: HtmlElement) -> None:
    """Rows that are numbered from 1 are looked up by their numbers, whether or not a die is known for them."""
    counted = 0
    # Its author may have folded it, so that the count goes on in a later column.
    for place in range(1, len(table.xpath("tbody/tr[1]/td"))):
        cells = [cell for cell in table.xpath(f"tbody/tr[td[2]]/td[{place}]") if place == 1 or title_of(cell)]
        if len(cells) > 2 and all(title_of(cell) == str(number) for number, cell in enumerate(cells, counted + 1)):
            counted += len(cells)
            for cell in cells:
                cell.classes.add("row-number")
        elif not counted:
            return


def _align_prose(table: HtmlElement) -> None:
    """A sentence that is centred on a wide screen wraps on paper, and is hard to read so."""
    places = {cell.getparent().index(cell) for cell in table.xpath("tbody/tr/td[@align='center']")}
    for place in places:
        cells = table.xpath(f"*/tr/*[{place + 1}][@align='center']")
        if median(len(title_of(cell)) for cell in cells) > LONGEST_CENTRED:
            for cell in cells:
                del cell.attrib["align"]


def _mark_figures(table: HtmlElement) -> None:
    """Figures line up on the right. Where they alternate with names, as in a price list, a gap parts the pairs."""
    rows = [list(row.iterchildren("td", "th")) for row in table.iter("tr")]
    if any(cell.get("colspan") or cell.get("rowspan") for row in rows for cell in row):
        return
    kinds = [False]
    for place in range(1, max(map(len, rows), default=0)):
        cells = [row[place] for row in rows if place < len(row)]
        body = (cell for cell in cells if cell.getparent().getparent().tag != "thead")  # type: ignore[union-attr]
        texts = [text for cell in body if (text := cell.text_content().strip())]
        is_figures = len(texts) > 1 and all(map(_FIGURES.fullmatch, texts))
        kinds.append(is_figures and not any({"range", "chance", "tone"} & set(cell.classes) for cell in cells))
        for cell in cells if kinds[-1] else ():
            cell.classes.add("figures")
    if len(kinds) > 2 and kinds == [False, True] * (len(kinds) // 2):
        table.classes.add("paired")
