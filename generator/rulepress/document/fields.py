"""The fields of a form: their names in the PDF, and their values from a table's row."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from lxml.html import HtmlElement

from rulepress.document.tree import Part
from rulepress.rules.parameters import FLAG_WORDS, spelling

_TICKS = {**FLAG_WORDS, **dict.fromkeys("x✓✔", 1), **dict.fromkeys(("", "-", "–", "—"), 0)}


def name_fields(parts: Sequence[Part]) -> None:
    """Name each field apart. PDF fields of one name would share a value, and a full stop would nest them."""
    fields = [field for part in parts for field in part.root.iter("input", "textarea")]
    labels = [field.get("name", "field").replace(".", " ") for field in fields]
    typed = set(labels)
    counts: dict[str, int] = {}
    for field, label in zip(fields, labels, strict=True):
        name = label
        while label in counts and name in typed:
            counts[label] += 1
            name = f"{label} ({counts[label]})"
        counts.setdefault(label, 1)
        field.set("name", name)
        field.set("title", field.get("title") or label)


class Filled(NamedTuple):
    # Of every field and row of boxes.
    labels: set[str]
    # By label, each cell that its boxes can't show, and how many of them there are.
    misfits: dict[str, tuple[str, int]]


def fill_fields(root: HtmlElement, row: Mapping[str, str]) -> Filled:
    """Fill each empty field from the column of its name. A number ticks that many of a row of boxes."""
    cells = {spelling(column): text for column, text in row.items()}
    filled = Filled(set(), {})
    boxes: dict[str, dict[int, list[HtmlElement]]] = {}
    for field in root.iter("input", "textarea"):
        name = field.get("name", "")
        text = cells.get(spelling(name), "")
        if field.get("type") == "checkbox":
            if numbered := re.fullmatch(r"(.*) ([0-9]{1,9})", name):
                boxes.setdefault(numbered[1], {}).setdefault(int(numbered[2]), []).append(field)
            continue
        filled.labels.add(name)
        if field.tag == "textarea":
            field.text = field.text or text
        elif text and not field.get("value"):
            field.set("value", " ".join(text.split()))
    for label, by_number in boxes.items():
        filled.labels.add(label)
        cell = cells.get(spelling(label), "")
        ticks = _ticks(cell)
        if ticks is None or ticks > max(by_number):
            filled.misfits[label] = cell, max(by_number)
        for box in (box for number, each in by_number.items() if number <= (ticks or 0) for box in each):
            box.set("checked", "")
    return filled


def _ticks(cell: str) -> int | None:
    """How many boxes a cell ticks. None if it is neither a whole number nor a yes or no."""
    if number := re.fullmatch(r"(\d{1,9})(?:[.,]0{1,2})?", cell):
        return int(number[1])
    return _TICKS.get(cell.casefold())
