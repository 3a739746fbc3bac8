"""The `roller` tag: a table with a menu for each of some parameters, in the web edition alone."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from math import prod
from typing import Any

from markupsafe import Markup

from rulepress.compose.context import Context
from rulepress.compose.web.alike import MOST_CHOICES, MOST_SORTED
from rulepress.compose.web.menus import Menu, menu_of, usual_values
from rulepress.compose.web.rolls import Rolls
from rulepress.reporting.problems import RulepressError
from rulepress.rules.parameters import Parameter


class Rolling:
    """Shares a document's `rolls` with its printed tables."""

    def __init__(self, context: Context, rolls: Rolls) -> None:
        self._answers = context.answers
        self._questions = context.questions
        self._templates = context.templates
        self._words = context.words
        self._rolls = rolls

    def roller(
        self,
        name: str,
        /,
        choose: Sequence[str] | Mapping[str, Any],
        of: str | None = None,
        *,
        alike: str = "",
        **given: Any,
    ) -> Markup:
        """It isn't printed, so the PDF keeps no record of it. A menu starts at any value that is `given` for it."""
        rule = self._answers.rule(name)
        offered = choose if isinstance(choose, Mapping) else dict.fromkeys(choose)
        starts = {rule.parameter(key).name: rule.parameter(key).accept(value) for key, value in given.items()}
        menus = [self._menu(rule.parameter(key), values, starts) for key, values in offered.items()]
        most = MOST_SORTED if alike else MOST_CHOICES
        if prod(len(menu.values) for menu in menus) > most:
            raise RulepressError(f"A roller is limited to {most:,} combinations.", "Offer fewer choices.")
        roll, rows = self._rolls.for_roller(rule, menus, of, given, alike)
        choices = [menu.as_json() for menu in menus]
        values = {"title": rule.title, "choices": choices, "rows": rows, "roll": roll}
        return self._questions.for_the_web(lambda: self._templates.fragment("figures/roller.html", **values))

    def _menu(self, parameter: Parameter, offered: Any, starts: Mapping[str, Any]) -> Menu:
        values = usual_values(parameter) if offered is None else offered
        start = starts.get(parameter.name, parameter.default)
        return menu_of(parameter, values if isinstance(values, Mapping) else list(values), start, self._words)
