"""Styles a list's marker or a note's call only when one is made. WeasyPrint styles six of them for every element."""

from __future__ import annotations

from collections.abc import Callable
from math import inf
from typing import Any

from rulepress.press.weasy.native import import_weasyprint

_css = import_weasyprint().css
_PUT_OFF = frozenset({"marker", "footnote-call", "footnote-marker", "note-call", "note-callback", "note-marker"})


class _Sheet:
    """A style sheet that holds back its matches for those, and keeps them by element."""

    def __init__(self, sheet: Any) -> None:
        self.matcher = self
        self.layers = sheet.layers
        self.page_rules = sheet.page_rules
        self.matches: dict[Any, list[Any]] = {}
        self._match = sheet.matcher.match

    def match(self, element: Any) -> list[Any]:
        found = self.matches[element.etree_element] = self._match(element)
        return [each for each in found if each[2] not in _PUT_OFF]


def without_markers(start: Callable[..., None]) -> Callable[..., None]:
    """Wraps the styling of a whole document."""

    def started(styles: Any, html: Any, sheets: Any, *others: Any) -> None:
        styles.html = html
        start(styles, html, [(_Sheet(sheet), *details) for sheet, *details in sheets], *others)

    return started


def with_markers(look_up: Callable[..., Any]) -> Callable[..., Any]:
    """Wraps the look-up of an element's style."""

    def looked_up(styles: Any, element: Any, name: str | None = None) -> Any:
        if name in _PUT_OFF and (element, name) not in styles.get_computed_styles():
            _cascade(styles, element, name)
            html = styles.html
            styles.set_computed_styles(element, element, html.etree_element, name, html.base_url)
        return look_up(styles, element, name)

    return looked_up


def _cascade(styles: Any, element: Any, wanted: str) -> None:
    winners = styles.get_cascaded_styles().setdefault((element, wanted), {})
    for sheet, origin, sheet_specificity in styles._sheets:
        for specificity, _, name, (declarations, layer) in sheet.matches[element]:
            order = inf if layer is None else sheet.layers.index(layer)
            for key, value, importance in declarations if name == wanted else ():
                weight = _css.declaration_precedence(origin, importance), order, sheet_specificity or specificity
                if key not in winners or winners[key][1] <= weight:
                    winners[key] = value, weight
