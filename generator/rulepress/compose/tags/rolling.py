"""What the web edition's script needs to roll a table: choices, and exact weights."""

from __future__ import annotations

import json
from collections.abc import Callable, Mapping, Sequence
from fractions import Fraction
from itertools import product
from math import lcm
from typing import Any

from markupsafe import Markup

from rulepress.compose.context import Context
from rulepress.compose.tags.spread import in_outcome_order
from rulepress.problems import RulepressError
from rulepress.questions.record import Question
from rulepress.rules.parameters import Parameter

MOST_CHOICES = 2000


def whole_weights(chances: Sequence[Fraction]) -> list[str]:
    """Whole numbers for the browser's roller; as text, since they may pass what JSON numbers hold."""
    total = lcm(*(chance.denominator for chance in chances))
    return [str(chance * total) for chance in chances]


class Rolling:
    def __init__(self, context: Context) -> None:
        self._answers = context.answers
        self._templates = context.templates
        self._words = context.words

    def tags(self) -> dict[str, Callable[..., Any]]:
        return {"roller": self.roller}

    def roller(
        self, name: str, /, choose: Sequence[str] | Mapping[str, list[Any]], of: str | None = None, **given: Any
    ) -> Markup:
        """A table for the web edition alone. It isn't printed, so the PDF keeps no record of it."""
        rule = self._answers.rule(name)
        parameters = [rule.parameter(each) for each in choose]
        options = [
            list(choose[key] if isinstance(choose, Mapping) else each.columns or each.choices or (False, True))
            for key, each in zip(choose, parameters, strict=True)
        ]
        cases = {}
        for count, places in enumerate(product(*(range(len(values)) for values in options))):
            if count == MOST_CHOICES:
                raise RulepressError(f"A roller is limited to {MOST_CHOICES:,} combinations.", "Offer fewer choices.")
            chosen = {each.name: values[place] for each, values, place in zip(parameters, options, places, strict=True)}
            answer = self._answers.answer(Question("odds", rule.name, {**given, **chosen}, {"of": of}))
            cases[",".join(map(str, places))] = {self._words.outcome(row["outcome"]): row for row in answer}
        outcomes = {label: row["outcome"] for case in cases.values() for label, row in case.items()}
        labels = in_outcome_order(outcomes, rule)
        chances = {
            key: [case[label]["chance"] if label in case else Fraction(0) for label in labels]
            for key, case in cases.items()
        }
        choices = [self._choice(each, values, each.default) for each, values in zip(parameters, options, strict=True)]
        shown = {key: [self._words.percent(chance) for chance in case] for key, case in chances.items()}
        roll = {
            "choices": choices,
            "weights": {key: whole_weights(case) for key, case in chances.items()},
            "chances": shown,
        }
        start = ",".join(str(choice["start"]) for choice in choices)
        return self._templates.fragment(
            "figures/roller.html",
            title=rule.title,
            choices=choices,
            rows=list(zip(labels, shown[start], strict=True)),
            roll=json.dumps(roll, ensure_ascii=False),
        )

    def _choice(self, parameter: Parameter, values: list[Any], usual: Any) -> dict[str, Any]:
        labels = parameter.headings(values) if parameter.kind == "number" else map(self._words.outcome, values)
        shown = [label.replace("-", " ") for label in labels]
        return {
            "label": parameter.title,
            "values": shown,
            "start": values.index(usual) if usual in values else 0,
        }
