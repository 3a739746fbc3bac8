"""One composed document, into all its files."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import NamedTuple

from rulepress.compose.composed import Composed
from rulepress.press import preflight
from rulepress.press.draft import marked_as_draft
from rulepress.press.faults import telling_failures
from rulepress.press.fit import Fitted, fit, page_numbers_css
from rulepress.press.outputs import Outputs
from rulepress.press.weasy.layout import logged_problems
from rulepress.problems import Problem, Report, as_draft
from rulepress.summary import Summary


class Pressed(NamedTuple):
    files: dict[str, bytes]
    # None if it failed.
    summary: Summary | None
    problems: list[Problem]


def press(composed: Composed) -> Pressed:
    report = Report()
    file, _ = composed.locate(0)
    outputs = None
    with logged_problems(composed) as logged, report.catching(file), telling_failures(composed.name):
        fitted = _checked(composed, None, "", report)
        if composed.options.bleed:
            report.extend(preflight.shop_warnings(composed, fitted.parts))
        if not report.failed:
            outputs = Outputs(composed, fitted)
            outputs.make()
            report.extend(_judged(composed, (each.at(file) for each in preflight.stray_fonts(composed, fitted.layout))))
    report.extend(_judged(composed, (problem.at(file) for problem in logged)))
    if outputs is None or report.failed:
        return Pressed({}, None, report.problems)
    return Pressed(outputs.files, outputs.summary(), report.problems)


def proof(composed: Composed, part: int, first_page: int, anchors: Mapping[str, int]) -> bytes:
    """One part alone, as a PDF, placed and numbered as it last was in its document."""
    side = "right" if first_page % 2 else "left"
    css = f"html{{break-before:{side}}}@page:first{{counter-reset:page {first_page}}}{page_numbers_css(anchors)}"
    report = Report()
    if part < len(composed.parts) - 1:
        # Alone, it would be styled as the last part.
        composed = replace(composed, closing=f"<div hidden></div>{composed.closing}")
    with logged_problems(composed), telling_failures(composed.name):
        fitted = _checked(composed, [part], css, report)
        report.raise_if_failed()
        return fitted.layout.draw_for_picture()


def _checked(composed: Composed, parts: Iterable[int] | None, css: str, report: Report) -> Fitted:
    letters = preflight.letters_by_family(composed)
    fitted = fit(composed, parts, css)
    glyphs = preflight.missing_glyphs(composed, fitted.parts, letters)
    report.extend(_judged(composed, [*fitted.problems, *glyphs]))
    if composed.options.draft and (fitted.problems or glyphs):
        return marked_as_draft(composed, fitted, css, glyph_pages={page for each in glyphs.values() for page in each})
    return fitted


def _judged(composed: Composed, problems: Iterable[Problem]) -> list[Problem]:
    return as_draft(problems) if composed.options.draft else list(problems)
