"""Sets text in columns, with titles, wide tables and wide pictures spanning them."""

from __future__ import annotations

from itertools import groupby

from lxml.html import HtmlElement

from rulepress.document.elements import new_element
from rulepress.document.layout.blocks import table_in, wrap
from rulepress.document.layout.measure import Measure, columns_of
from rulepress.markup.tree import HEADINGS

MANY_COLUMNS = 4
LONGEST_TITLE = 80
SPANNING_LAYOUTS = ("span", "full-page", "edge-to-edge", "wide-picture")
TYPED_COLUMNS = {"two-columns": 2, "three-columns": 3}


def set_in_columns(root: HtmlElement, page: Measure, count: int) -> None:
    """Wrap each stretch of blocks between those that span. WeasyPrint's own column-span misplaces page breaks."""
    column = page.column(count)
    for entry in root.xpath("div[contains(concat(' ', @class, ' '), ' entry ')]"):
        if any(_spans(block, column) for block in entry):
            entry.drop_tag()
    spanning = {block for block in root if _spans(block, column)}
    for block in list(spanning):
        spanning.update(_titles_of(block))
    for does_span, blocks in [(key, list(group)) for key, group in groupby(root, lambda block: block in spanning)]:
        if not does_span:
            wrap(blocks, "text-columns").set("data-columns", str(count))


def free_wide_blocks(root: HtmlElement, page: Measure) -> None:
    """Lift what is too wide out of the columns that an author asked for, or that entries were given."""
    for holder in root.findall("div"):
        typed = next((count for name, count in TYPED_COLUMNS.items() if name in holder.classes), 0)
        count = typed or int(holder.get("data-columns", "0"))
        if count and "entries" in holder.classes:
            for entry in [each for each in holder if any(_spans(block, page.column(count)) for block in each)]:
                entry.drop_tag()
        wide = [block for block in holder if count and block.tag != "h1" and _spans(block, page.column(count))]
        for block in reversed(wide):
            rest = new_element("div")
            rest.attrib.update({name: value for name, value in holder.items() if name != "id"})
            rest.extend(list(block.itersiblings()))
            if len(rest):
                holder.addnext(rest)
            for each in (block, *_titles_of(block)):
                holder.addnext(each)
        if wide and not len(holder) and not (holder.text or "").strip():
            holder.drop_tree()


def _spans(block: HtmlElement, column: Measure) -> bool:
    layouts = block.get("data-layout", "").split()
    if (
        block.tag == "h1"
        or {"page-break", "room-for-chapter"} & set(block.classes)
        or any(name in layouts for name in SPANNING_LAYOUTS)
    ):
        return True
    table = table_in(block)
    if table is None:
        return block.tag == "nav" or any(name in block.classes for name in TYPED_COLUMNS)
    columns = columns_of(table)
    if sum(each.narrowest for each in columns) > column.width * 1.08:
        return True
    # Several columns would wrap word by word.
    return len(columns) >= MANY_COLUMNS and sum(each.widest for each in columns) > 1.2 * column.width


def _titles_of(block: HtmlElement) -> list[HtmlElement]:
    """The headings and the short line just above a wide table, nearest first, which go across with it."""
    titles: list[HtmlElement] = []
    for above in block.itersiblings(preceding=True) if table_in(block) is not None else ():
        is_line = not titles and above.tag == "p" and len(above.text_content()) <= LONGEST_TITLE
        if not (is_line or above.tag in HEADINGS):
            break
        titles.append(above)
    return titles
