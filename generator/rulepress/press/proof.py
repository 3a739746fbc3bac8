"""Lays one part out alone, for the preview to show at once."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import replace
from itertools import takewhile
from operator import add, eq

from rulepress.compose.composed import LINE_MARK, Composed
from rulepress.press.checked import checked
from rulepress.press.faults import telling_failures
from rulepress.press.fit import page_numbers_css
from rulepress.press.laid import Proof
from rulepress.press.weasy.edited_pages import AFTER, BEFORE
from rulepress.press.weasy.layout import logged_problems
from rulepress.problems import Report


def proof(composed: Composed, part: int, first_page: int, anchors: Mapping[str, int], earlier: str) -> Proof:
    """The part is placed and numbered as it last was. Given its `earlier` HTML, only the edited pages are drawn."""
    side = "right" if first_page % 2 else "left"
    css = f"html{{break-before:{side}}}@page:first{{counter-reset:page {first_page}}}{page_numbers_css(anchors)}"
    parts = list(composed.parts)
    if parts[part].flows:
        parts[part] = parts[part]._replace(html=_with_edit_marked(parts[part].html, earlier))
    # Alone, it would be styled as the last part.
    filler = "<div hidden></div>" if part < len(parts) - 1 else ""
    composed = replace(composed, parts=tuple(parts), closing=filler + composed.closing)
    report = Report()
    with logged_problems(composed.name, composed.origins), telling_failures(composed.name):
        layout = checked(composed, [part], css, report).layout
        report.raise_if_failed()
        edited = layout.edited_pages
        return Proof(pdf=layout.draw_for_picture(), skipped=edited.skipped, has_ended_early=edited.has_ended_early)


def _with_edit_marked(html: str, earlier: str) -> str:
    """With marks on the elements between which it differs from the earlier HTML, in more than its lines."""
    pieces = LINE_MARK.split(html)
    old = LINE_MARK.split(earlier)
    if pieces == old:
        return html
    marks = LINE_MARK.findall(html)
    same_at_start = _alike(pieces[:-1], old)
    same_at_end = _alike(pieces[:same_at_start:-1], old[::-1])
    if same_at_start:
        marks[same_at_start - 1] += f" {BEFORE}"
    if same_at_end:
        marks[-same_at_end] += f" {AFTER}"
    return "".join(map(add, pieces, [*marks, ""]))


def _alike(one: list[str], other: list[str]) -> int:
    """How many they start with in common."""
    return sum(takewhile(bool, map(eq, one, other)))
