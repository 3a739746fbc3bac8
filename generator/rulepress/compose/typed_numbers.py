"""Warns of numbers typed into prose that ought to follow from the dice."""

from __future__ import annotations

import re
from collections.abc import Sequence

from lxml.html import HtmlElement

from rulepress.document.elements import line_of
from rulepress.problems import Report
from rulepress.tables import RollTable

_PERCENTAGE = re.compile(r"(?<![\w.])\d+(?:[.,]\d+)?\s?(?:%|per\s?cent\b)")
_NOT_PROSE = re.compile(r"`[^`]*`|<[a-zA-Z][^<>]*>|\]\([^()]*\)|https?://\S+|%%.*?%%|\{[^{}]*\}")


def check_typed_numbers(
    text: str, root: HtmlElement, tables: Sequence[RollTable], file: str, report: Report, *, has_tags: bool
) -> None:
    """`text` is the Markdown that gave `root` and its `tables`, and `report` holds their faults so far."""
    if "%" not in text and "cent" not in text:
        return
    # A faulty table's own message says all that is needed about its chances.
    exempt = {line_of(row) for row in root.iter("tr") if report.failed}
    exempt |= {entry.line for table in tables if table.typed_chances for entry in table.entries}
    is_code = False
    for number, line in enumerate(text.split("\n"), 1):
        is_code ^= line.lstrip().startswith(("```", "~~~"))
        if is_code or number in exempt or ("%" not in line and "cent" not in line):
            continue
        for typed in _PERCENTAGE.findall(_NOT_PROSE.sub("", line)):
            marked = re.sub(r"%|\s?per\s?cent", r"\\%", typed)
            remedy = "If it is a chance, use the chance tag. " if has_tags else ""
            remedy += f"If you mean it as typed, write {marked}."
            report.warn(f"'{typed}' is typed in, so it won't follow the rules.", remedy, file, number)
