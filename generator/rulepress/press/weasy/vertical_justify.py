"""Shares a fixed page's spare height among its gaps and table rows, as a typesetter would."""

from __future__ import annotations

from itertools import pairwise
from typing import Any

from rulepress.markup.tree import HEADINGS
from rulepress.press.weasy.boxes import border, children_of, kinds, sections_in
from rulepress.press.weasy.layout import Layout

# The most that each kind of place may grow, in ems.
_BEFORE_HEADING, _BETWEEN_BLOCKS, _AFTER_PARAGRAPH, _IN_ROW = 1.5, 0.9, 0.25, 0.75
# Stretching stops this far short of the bottom, to keep clear of the footer.
_ABOVE_FOOTER = 0.8


def justify(layout: Layout) -> None:
    begun = set()
    for index, page in enumerate(layout.document.pages):
        box = page._page_box
        for section in sections_in(box):
            # The further faces of a card that runs on are left as they fall.
            if "flows" not in _classes(section) and section.element not in begun:
                begun.add(section.element)
                padding = section.padding_bottom + section.border_bottom_width
                _stretch(section, box.content_box_y() + box.height - padding)
                layout.place_again(index, section)


def _classes(box: Any) -> list[str]:
    return [] if box.element is None else list(box.element.get("class", "").split())


def _stretch(holder: Any, bottom: float) -> None:
    """A block with the class `foot` sinks to the bottom, whatever is left over."""
    blocks = [child for child in children_of(holder) if child.is_in_normal_flow()]
    if not blocks or not all(isinstance(block, kinds.BlockLevelBox) for block in blocks):
        return
    if columns := [each for each in (*blocks, *children_of(blocks[-1])) if each.is_column]:
        for column in columns:
            _stretch(column, bottom)
        return
    spare = bottom - border(blocks[-1]).bottom
    if spare < 0 or any(child.is_floated() for child in children_of(holder)):
        return
    em = holder.style["font_size"]
    gaps = [0.0, *(_gap(before, block) * em for before, block in pairwise(blocks))]
    wanted = sum(gaps) + sum(len(_rows(block)) for block in blocks) * _IN_ROW * em
    share, moved = min(1, max(spare - _ABOVE_FOOTER * em, 0) / (wanted or 1)), 0.0
    left_over = spare - wanted * share
    for block, gap in zip(blocks, gaps, strict=True):
        moved += gap * share
        if _is_foot(block):
            moved, left_over = moved + left_over, 0
        block.translate(dy=moved)
        moved += _grow(block, _IN_ROW * em * share)
        _level_columns(block, bottom if block is blocks[-1] else border(block).bottom)


def _is_foot(block: Any) -> bool:
    """Markdown wraps a lone picture in a paragraph, which then stands for it."""
    inside = children_of(block) if block.element_tag == "p" else []
    return any("foot" in _classes(box) for box in (block, *(inside if len(inside) == 1 else ())))


def _gap(before: Any, block: Any) -> float:
    is_heading = [each.element_tag in HEADINGS for each in (before, block)]
    if is_heading[0] or _heads_a_card(before):
        return 0
    return _BEFORE_HEADING if is_heading[1] else _AFTER_PARAGRAPH if before.element_tag == "p" else _BETWEEN_BLOCKS


def _heads_a_card(block: Any) -> bool:
    """What follows a card's art or coloured band starts at the same height throughout the deck."""
    return _classes(block) == ["bleed", "card-art"] or "card-band" in _classes(block)


def _rows(box: Any) -> list[Any]:
    """The body rows of a real table, bare or in a figure."""
    if isinstance(box, kinds.TableRowBox):
        return [box] if box.element_tag == "tr" else []
    is_holder = box.is_table_wrapper or isinstance(box, kinds.TableBox) or "figure" in _classes(box)
    if not (is_holder or (isinstance(box, kinds.TableRowGroupBox) and not box.is_header)):
        return []
    rows = [row for child in children_of(box) for row in _rows(child)]
    return rows if all(cell.rowspan == 1 for row in rows for cell in row.children) else []


def _grow(box: Any, each_row: float) -> float:
    """Make each row taller, and give the height gained."""
    if not _rows(box):
        return 0
    gained = 0.0
    if isinstance(box, kinds.TableRowBox):
        gained = each_row
        for cell in box.children:
            cell.height += gained
            for content in cell.children:
                content.translate(dy=gained / 2)
    else:
        for child in box.children:
            child.translate(dy=gained)
            gained += _grow(child, each_row)
    box.height += gained
    return gained


def _level_columns(box: Any, bottom: float) -> None:
    """Blocks set side by side end level, as far as their gaps allow."""
    if isinstance(box, kinds.TableCellBox):
        _stretch(box, bottom)
    elif "columns" in _classes(box) and isinstance(box, kinds.ParentBox):
        for child in children_of(box):
            _level_columns(child, bottom)
