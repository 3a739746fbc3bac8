"""Checks a planned page's columns against the plan, and loosens or tightens each to end where it was meant to."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

from rulepress.press.laid import Laid
from rulepress.press.weasy.atoms import Atom, atoms_of, give_of, side_by_side
from rulepress.press.weasy.boxes import TOLERANCE, children_of, kinds, sections_in, survey
from rulepress.press.weasy.layout import Layout


def level_and_survey(layout: Layout) -> dict[int, Laid]:
    """What became of each part, once any planned columns are level. One that is too tall is for the planner to mend."""
    excesses = _level_pages(layout)
    parts = survey(layout)
    for number, own in excesses.items():
        parts[number].excesses = own
        parts[number].overflows = [each for each in parts[number].overflows if each.is_wide]
    return parts


def _level_pages(layout: Layout) -> dict[int, dict[int, float]]:
    """Gives, by part and then by column, how much taller than its room each is even at its tightest."""
    excesses: dict[int, dict[int, float]] = {}
    for index, page in enumerate(layout.document.pages):
        for section in sections_in(page._page_box):
            columns = list(_columns_in(section))
            for number, column in enumerate(columns):
                if (excess := _level(column)) > TOLERANCE:
                    excesses.setdefault(int(section.element.get("data-part")), {})[number] = excess
            if columns:
                layout.place_again(index, section)
    return excesses


def _columns_in(section: Any) -> Iterator[Any]:
    for area in children_of(section):
        if area.element is not None and area.element.get("class") == "page-area":
            yield from (each for each in children_of(area) if each.element.get("data-height"))


def _level(column: Any) -> float:
    atoms = atoms_of(column)
    if not atoms:
        return 0
    wanted = float(column.element.get("data-height"))
    give = give_of(atoms)
    ratio = give.ratio_for(wanted)
    lift = column.content_box_y() - atoms[0].top
    _loosen(column, atoms, ratio)
    for child in column.children:
        child.translate(dy=lift)
    return give.at(ratio) - wanted


def _loosen(column: Any, atoms: list[Atom], ratio: float) -> None:
    gaps = {id(atom.opener): atom.gap.at(ratio) - atom.gap.natural for atom in atoms}
    gains = {id(atom.box): atom.body.at(ratio) - atom.body.natural for atom in atoms}

    def loosen_children(box: Any) -> float:
        shift = 0.0
        # A float goes with the block that follows it.
        waiting = []
        for child in box.children:
            waiting.append(child)
            if child.is_in_normal_flow():
                shift += gaps.get(id(child), 0)
                while waiting:
                    waiting.pop().translate(dy=shift)
                shift += loosen(child)
        for child in waiting:
            child.translate(dy=shift)
        return shift

    def loosen(box: Any) -> float:
        gain = gains[id(box)] if id(box) in gains else loosen_children(box)
        if isinstance(box, kinds.TableRowBox):
            _grow_row(box, gain, ratio)
        if not isinstance(box, kinds.LineBox):
            box.height += gain
        return gain

    loosen_children(column)


def _grow_row(row: Any, gain: float, ratio: float) -> None:
    stacks = side_by_side(row)
    for cell in stacks:
        _loosen(cell, atoms_of(cell), ratio)
    for cell in row.children:
        cell.height += gain
        for content in () if stacks else cell.children:
            content.translate(dy=gain / 2)
