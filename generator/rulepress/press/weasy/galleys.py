"""Measures blocks: the room on a page, the widths that tables and lists want, and heights on one very tall page."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any, NamedTuple

from rulepress.compose.composed import Composed
from rulepress.planning.widths import Want
from rulepress.press.measured import NUMBER, Area
from rulepress.press.weasy.atoms import Atom, atoms_of
from rulepress.press.weasy.boxes import children_of, kinds, sections_in
from rulepress.press.weasy.layout import boxes_of, lay_out, weasyprint

# In millimetres. No galley is as long.
TALL = 1_000_000
# In ems. A picture in a cell can shrink, so no more than this of it counts as a word.
WIDEST_PICTURE = 13
_preferred = weasyprint.layout.preferred


class Widths(NamedTuple):
    """What a table or list wants, in pixels."""

    # A table's columns, or a list's items.
    wants: list[Want]
    # How much of its column's width the boxes around it take.
    inset: float


def area_of(composed: Composed) -> Area:
    """The room on the page of a document that is one part, holding an empty `page-area`."""
    page = lay_out(composed, composed.html()).document.pages[-1]._page_box
    [section] = sections_in(page)
    [area] = (each for each in children_of(section) if each.element.get("class") == "page-area")
    bottom = page.content_box_y() + page.height - section.padding_bottom - section.border_bottom_width
    line, _ = weasyprint.text.line_break.strut(area.style)
    return Area(area.width, bottom - area.content_box_y(), area.style["font_size"], line)


def widths_of(composed: Composed) -> dict[int, Widths]:
    """By number, for each table, and each list that has `data-short`. Nothing is laid out."""
    root, context = boxes_of(composed, composed.html())
    return dict(_widths_in(root, context, 0))


def _widths_in(box: Any, context: Any, inset: float) -> Iterator[tuple[int, Widths]]:
    attributes = box.element.attrib if box.element is not None else {}
    if box.is_table_wrapper and box.element_tag == "table":
        if NUMBER in attributes:
            yield int(attributes[NUMBER]), Widths(_columns(box.get_wrapped_table(), context), inset)
        return
    own = _preferred.margin_width(box, 0) if box.element_tag not in ("html", "body", "main", "section") else 0
    if "data-short" in attributes and box.element_tag in ("ul", "ol"):
        lines = [own + _preferred.max_content_width(context, item) for item in box.children]
        yield int(attributes[NUMBER]), Widths([Want(line, line, line) for line in lines], inset)
        return
    for child in box.children:
        if isinstance(child, kinds.BlockBox):
            yield from _widths_in(child, context, inset + own)


def _columns(table: Any, context: Any) -> list[Want]:
    cells = [(group, cell) for group in table.children for row in group.children for cell in row.children]
    count = max((cell.grid_x + cell.colspan for _, cell in cells if cell.colspan < 100), default=0)
    least = [1.0] * count
    lines: list[list[float]] = [[] for _ in range(count)]
    heads = [0.0] * count
    for group, cell in sorted(cells, key=lambda each: each[1].colspan):
        # A hair more, or rounding would wrap the longest line.
        word, line = (each + 0.05 for each in _preferred.table_cell_min_max_content_width(context, cell))
        if cell.element is not None and cell.element.find(".//img") is not None:
            word = min(max(word, min(line, _widest_picture(cell))), WIDEST_PICTURE * cell.style["font_size"])
        places = range(cell.grid_x, min(cell.grid_x + cell.colspan, count))
        lacking = max(0, word - sum(least[place] for place in places))
        for place in places:
            least[place] += lacking / len(places)
        if cell.colspan == 1 and group.is_header:
            heads[cell.grid_x] = max(heads[cell.grid_x], line)
        elif cell.colspan == 1:
            lines[cell.grid_x].append(line)
    wants = []
    for word, own, head in zip(least, lines, heads, strict=True):
        # A head may take two or three lines over a column of figures.
        most = max(word, head / 2.2, *own, 0)
        wants.append(Want(word, most, max(sum(own) / len(own) if own else most, 1), head))
    return wants


def _widest_picture(cell: Any) -> float:
    pictures = (each for each in cell.descendants() if isinstance(each, kinds.ReplacedBox))
    return float(_preferred.margin_width(cell, max(map(_preferred.replaced_max_content_width, pictures), default=0)))


def atoms_by_column(composed: Composed) -> dict[int, list[Atom]]:
    """The atoms of each `page-column` of a document that is one part, by its `data-column`."""
    css = f"@page{{size:{composed.size.width}mm {TALL}mm}}"
    found: dict[int, list[Atom]] = {}
    # A forced break still starts a page.
    for page in lay_out(composed, composed.html(css=css)).document.pages:
        for section in sections_in(page._page_box):
            for column in (each for area in children_of(section) for each in children_of(area)):
                if (number := column.element.get("data-column")) and (atoms := atoms_of(column)):
                    found.setdefault(int(number), []).extend(atoms)
    return found
