"""Lays out only what an edit has changed, for the preview to show at once."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from html import escape, unescape
from itertools import accumulate, takewhile
from operator import eq

from rulepress.compose.composed import Composed
from rulepress.compose.web.repeats import without_rolls
from rulepress.markup.tree import without_tags
from rulepress.press.checked import fit_and_check
from rulepress.press.faults import telling_failures
from rulepress.press.fit import page_numbers_css
from rulepress.press.laid import Proof
from rulepress.press.planned.marks import letters_in
from rulepress.press.planned.planner import Planner
from rulepress.press.units.jobs import Runner
from rulepress.press.weasy.layout import logged_problems
from rulepress.reporting.problems import Report

# So many letters tell one place in a chapter from another.
CLUE = 24
# A list of contents repeats an edited heading before its own place.
_CONTENTS = re.compile(r"<nav\b.*?</nav>", re.DOTALL)


def proof_part(composed: Composed, part: int, earlier: str, first_page: int, anchors: Mapping[str, int]) -> Proof:
    """The part is placed and numbered as it last was."""
    pdf, texts = _drawn(composed, part, first_page, page_numbers_css(anchors))
    return Proof(pdf, edited_page(composed.parts[part].html, earlier, texts))


def proof_page(composed: Composed, part: int, earlier: str, runner: Runner) -> Proof:
    """The whole document is planned, but only the page is set on which a part differs from its `earlier` HTML."""
    report = Report()
    with report.catching(composed.locate(part)[0]), telling_failures(composed.name):
        planner = Planner(composed, runner, report)
        report.extend(planner.problems())
        pages = planner.document()
    report.raise_if_failed()
    own = [number for number, page in enumerate(pages.parts) if part in page.origins] or [0]
    page = own[edited_page(composed.parts[part].html, earlier, [pages.parts[number].html for number in own]) or 0]
    starts = [
        next((number for number, each in enumerate(pages.parts) if max(each.origins) >= origin), len(pages.parts))
        for origin in range(len(composed.parts))
    ]
    return Proof(_drawn(pages, page, page + 1, "")[0], page, tuple(starts))


def _drawn(composed: Composed, part: int, first_page: int, css: str) -> tuple[bytes, list[str]]:
    """A part's pages, and the words on each."""
    side = "right" if first_page % 2 else "left"
    css = f"html{{break-before:{side}}}@page:first{{counter-reset:page {first_page}}}{css}"
    # Alone, it would be styled as the last part.
    filler = "<div hidden></div>" if part < len(composed.parts) - 1 else ""
    composed = replace(composed, closing=filler + composed.closing)
    report = Report()
    with logged_problems(composed.name, composed.origins), telling_failures(composed.name):
        fitted = fit_and_check(composed, [part], css, report)
        report.raise_if_failed()
        texts = [""] * fitted.layout.page_count
        for text in (text for laid in fitted.parts.values() for text in laid.texts):
            texts[text.page] += escape(text.text)
        return fitted.layout.draw_for_picture(), texts


def edited_page(html: str, earlier: str, pages: Sequence[str]) -> int | None:
    """Which of a part's pages holds the first of its words that differ, if any do."""
    html, earlier = (_CONTENTS.sub("", each) for each in (html, earlier))
    now, before, *texts = (letters_in(unescape(without_tags(without_rolls(each)))) for each in (html, earlier, *pages))
    if now == before:
        return None
    place = sum(takewhile(bool, map(eq, now, before)))
    ends = list(accumulate(map(len, texts)))
    # Its first page may open with the end of the part before.
    offset = max(texts[0].find(now[:CLUE]), 0)
    near = next((number for number, end in enumerate(ends) if end > place + offset), len(ends) - 1)
    by_nearness = sorted(range(len(texts)), key=lambda number: abs(number - near))
    clues = (now[place : place + CLUE], now[max(place - CLUE, 0) : place + 1])
    return next((number for clue in clues for number in by_nearness if clue and clue in texts[number]), near)
