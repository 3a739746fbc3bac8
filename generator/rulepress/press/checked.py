"""Lays parts out, and gathers all that is wrong with them."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from rulepress.compose.composed import Composed
from rulepress.press import preflight
from rulepress.press.draft import marked_as_draft
from rulepress.press.faults import telling_failures
from rulepress.press.fit import Fitted, fit
from rulepress.press.units.drawn import Place
from rulepress.press.weasy.layout import logged_problems
from rulepress.problems import Report


def checked(
    composed: Composed, parts: Iterable[int] | None, css: str, report: Report, place: Place | None = None
) -> Fitted:
    """Fit the document, or some of its parts, and check its letters. A draft's faulty pages are marked."""
    letters = preflight.letters_by_family(composed)
    fitted = fit(composed, parts, css, place)
    glyphs = preflight.missing_glyphs(composed, fitted.parts, letters)
    report.extend(preflight.judged(composed, [*fitted.problems, *glyphs]))
    if composed.options.draft and (fitted.problems or glyphs):
        glyph_pages = {page for each in glyphs.values() for page in each}
        return marked_as_draft(composed, fitted, css, glyph_pages, place)
    return fitted


@contextmanager
def reporting(composed: Composed, report: Report) -> Iterator[None]:
    """Record what the block raises, and what WeasyPrint logs in it."""
    file, _ = composed.locate(0)
    with (
        logged_problems(composed.name, composed.origins) as logged,
        report.catching(file),
        telling_failures(composed.name),
    ):
        yield
    report.extend(preflight.judged(composed, (problem.at(file) for problem in logged)))
