"""The fields of a form: their names in the PDF, and their values from a table's row."""

from __future__ import annotations

from collections.abc import Mapping, Sequence

from lxml.html import HtmlElement

from rulepress.document.tree import Part
from rulepress.rules.parameters import FLAG_WORDS, spelling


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


def fill_fields(root: HtmlElement, row: Mapping[str, str]) -> None:
    """Fill each empty field from the column of its name. A number ticks that many of a row of boxes."""
    cells = {spelling(column): text for column, text in row.items()}
    for field in root.iter("input", "textarea"):
        name = field.get("name", "")
        text = cells.get(spelling(name), "")
        if field.get("type") == "checkbox":
            label, _, number = name.rpartition(" ")
            if _is_ticked(cells.get(spelling(label), ""), number):
                field.set("checked", "")
        elif field.tag == "textarea":
            field.text = field.text or text
        elif text and not field.get("value"):
            field.set("value", " ".join(text.split()))


def _is_ticked(cell: str, number: str) -> bool:
    if cell.isdecimal() and number.isdecimal():
        return int(number) <= int(cell[:9])
    return number == "1" and FLAG_WORDS.get(cell.casefold(), cell.casefold() == "x")
