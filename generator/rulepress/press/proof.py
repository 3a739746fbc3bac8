"""Lays one part out alone, for the preview to show at once."""

from __future__ import annotations

import re
from collections.abc import Mapping
from dataclasses import replace
from itertools import takewhile

from rulepress.compose.composed import Composed
from rulepress.press.checked import checked
from rulepress.press.faults import telling_failures
from rulepress.press.fit import page_numbers_css
from rulepress.press.laid import Proof
from rulepress.press.weasy.early_end import MARK
from rulepress.press.weasy.layout import logged_problems
from rulepress.problems import Report

_LINE_MARK = re.compile(r' data-line="\d+"(?=[^<>]*>)')


def proof(composed: Composed, part: int, first_page: int, anchors: Mapping[str, int], earlier: str) -> Proof:
    """The part is placed and numbered as it last was. If its `earlier` HTML is given, it may end after the edit."""
    side = "right" if first_page % 2 else "left"
    css = f"html{{break-before:{side}}}@page:first{{counter-reset:page {first_page}}}{page_numbers_css(anchors)}"
    parts = list(composed.parts)
    if parts[part].flows:
        parts[part] = parts[part]._replace(html=_marked_after_edit(parts[part].html, earlier))
    # Alone, it would be styled as the last part.
    filler = "<div hidden></div>" if part < len(parts) - 1 else ""
    composed = replace(composed, parts=tuple(parts), closing=filler + composed.closing)
    report = Report()
    with logged_problems(composed.name, composed.origins), telling_failures(composed.name):
        layout = checked(composed, [part], css, report).layout
        report.raise_if_failed()
        return Proof(pdf=layout.draw_for_picture(), is_whole=not layout.has_ended_early)


def _marked_after_edit(html: str, earlier: str) -> str:
    """With a mark on the first element from which all is as it was, but for its lines."""
    pairs = zip(reversed(_LINE_MARK.split(html)[1:]), reversed(_LINE_MARK.split(earlier)), strict=False)
    unchanged = len(list(takewhile(lambda pair: pair[0] == pair[1], pairs)))
    if not unchanged or _LINE_MARK.sub("", html) == _LINE_MARK.sub("", earlier):
        return html
    place = list(_LINE_MARK.finditer(html))[-unchanged].start()
    return f"{html[:place]} {MARK}{html[place:]}"
