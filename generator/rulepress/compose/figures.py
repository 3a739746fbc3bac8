"""Tags that draw a table, chart or grid. They gather the figures; templates/figures/ lays them out."""

from __future__ import annotations

import json
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from fractions import Fraction
from itertools import product
from math import lcm
from typing import Any, NamedTuple

from markupsafe import Markup, escape

from rulepress.compose.asking import Asking
from rulepress.compose.templates import Templates
from rulepress.compose.words import Words
from rulepress.numbers import MINUS
from rulepress.problems import RulepressError
from rulepress.project.schema import GridSpec
from rulepress.questions.oracle import Question
from rulepress.rules.bands import TABLE_LINK, Banding
from rulepress.rules.outcomes import describe, in_order
from rulepress.rules.parameters import Parameter
from rulepress.rules.rule import Rule

MOST_CHOICES = 2000
SHADES = 5


class Spread(NamedTuple):
    """A rule's results down the side, and their chances for each value of a parameter across the top."""

    rule: Rule
    heads: list[str]
    rows: list[dict[str, Any]]
    parameter: Parameter | None
    columns: list[str]
    usual: int
    keys: list[str]


def tone_name(tone: int) -> str:
    return f"bad-{-tone}" if tone < 0 else f"good-{tone}"


def tones_of(banding: Banding) -> list[str]:
    """Bands with no tone of their own run from pale to dark."""
    last = max(len(banding.bands) - 1, 1)
    ramp = [round(place * (SHADES - 1) / last) if last < SHADES else place % SHADES for place in range(last + 1)]
    return [tone_name(ramp[place] if band.tone is None else band.tone) for place, band in enumerate(banding.bands)]


def _weights(chances: Sequence[Fraction]) -> list[str]:
    """Whole numbers for the browser's roller; as text, since they may pass what JSON numbers hold."""
    total = lcm(*(chance.denominator for chance in chances))
    return [str(chance * total) for chance in chances]


def _label(parameter: Parameter) -> str:
    return parameter.label or parameter.name.replace("-", " ").capitalize()


class Figures:
    def __init__(self, asking: Asking, templates: Templates, words: Words) -> None:
        self._asking, self._templates, self._words = asking, templates, words
        self._oracle, self._project = asking.oracle, asking.oracle.project

    def tags(self) -> dict[str, Callable[..., Any]]:
        return {name: getattr(self, name) for name in ("table", "chart", "legend", "grid", "roller")}

    def table(
        self,
        name: str,
        /,
        of: str | None = None,
        *,
        columns: Mapping[str, list[Any]] | None = None,
        chances: bool | None = None,
        places: int = 1,
        **given: Any,
    ) -> Markup:
        if name in self._project.sheets:
            key, rows = self._asking.ask("rows", name, given)
            header = self._project.sheets[name].header
            return self._templates.fragment(
                "figures/data.html", header=header, rows=rows, asks=self._asking.mark([key])
            )
        return self._table(self._spread(name, of, columns, given), chances, places)

    def written(self, rule: Rule, keys: list[str], chances: bool | None) -> Markup:
        """A roll table typed into Markdown."""
        assert rule.banding
        answer = self._oracle.read_off(rule.banding, {})
        return self._table(Spread(rule, *self._banded(rule.banding, [answer]), None, [], 0, keys), chances, 1)

    def chart(
        self,
        name: str,
        /,
        of: str | None = None,
        *,
        columns: Mapping[str, list[Any]] | None = None,
        legend: bool = True,
        **given: Any,
    ) -> Markup:
        spread = self._spread(name, of, columns, given)
        return self._templates.fragment(
            "figures/chart.html",
            name=spread.rule.name,
            rows=spread.rows,
            columns=spread.columns,
            usual=spread.usual,
            legend=legend,
            asks=self._asking.mark(spread.keys),
        )

    def legend(self, name: str, /, **given: Any) -> Markup:
        spread = self._spread(name, None, None, given)
        return self._templates.fragment("figures/legend.html", rows=spread.rows, asks=self._asking.mark(spread.keys))

    def grid(self, name: str, /, **declared: Any) -> Markup:
        if declared:
            spec = GridSpec.model_construct(rule=name, **declared)
            if not all(len(getattr(spec, axis, ())) == 1 for axis in ("rows", "columns")):
                raise RulepressError("A grid needs rows and columns.", 'Give each as {"parameter": [values]}.')
        else:
            spec = self._project.find("grid", name, self._project.spec.grids)
        rule = self._oracle.rule(spec.rule)
        (down, row_values), (across, column_values) = *spec.rows.items(), *spec.columns.items()
        asked = [
            [
                self._asking.ask("chance", rule.name, {**spec.given, down: row, across: column}, of=spec.chance)
                for column in column_values
            ]
            for row in row_values
        ]
        cells = [[{"chance": chance, "shade": min(int(chance * 4), 3)} for _, chance in row] for row in asked]
        return self._templates.fragment(
            "figures/grid.html",
            down=spec.labels.get(down) or _label(rule.parameter(down)),
            across=spec.labels.get(across) or _label(rule.parameter(across)),
            columns=rule.parameter(across).headings(column_values),
            rows=list(zip(rule.parameter(down).headings(row_values), cells, strict=True)),
            asks=self._asking.mark(key for row in asked for key, _ in row),
        )

    def roller(
        self, name: str, /, choose: Sequence[str] | Mapping[str, list[Any]], of: str | None = None, **given: Any
    ) -> Markup:
        """A table for the web edition alone. It isn't printed, so the PDF keeps no record of it."""
        rule = self._oracle.rule(name)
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
            answer = self._oracle.answer(Question("odds", rule.name, {**given, **chosen}, {"of": of}))
            cases[",".join(map(str, places))] = {self._described(row["outcome"]): row for row in answer}
        outcomes = {label: row["outcome"] for case in cases.values() for label, row in case.items()}
        labels = _in_outcome_order(outcomes)
        chances = {
            key: [case[label]["chance"] if label in case else Fraction(0) for label in labels]
            for key, case in cases.items()
        }
        choices = [self._choice(each, values, each.default) for each, values in zip(parameters, options, strict=True)]
        shown = {key: [self._words.percent(chance) for chance in case] for key, case in chances.items()}
        roll = {
            "choices": choices,
            "weights": {key: _weights(case) for key, case in chances.items()},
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

    def _described(self, outcome: Any) -> str:
        yes, no = self._words.say("yes"), self._words.say("no")
        text = describe(outcome, yes, no)
        if isinstance(outcome, dict):
            # "Damage 6, empty" reads better than "Damage 6, empty yes".
            told = (
                name if each is True else describe({name: each}) for name, each in outcome.items() if each is not False
            )
            text = ", ".join(told) or text
        return text[:1].upper() + text[1:]

    def _choice(self, parameter: Parameter, values: list[Any], usual: Any) -> dict[str, Any]:
        labels = parameter.headings(values) if parameter.kind == "number" else map(self._described, values)
        shown = [label.replace("-", " ") for label in labels]
        return {
            "label": _label(parameter),
            "values": shown,
            "start": values.index(usual) if usual in values else 0,
        }

    def _table(self, spread: Spread, chances: bool | None, places: int) -> Markup:
        by_column = list(zip(*(row["chances"] for row in spread.rows), strict=True))
        if chances is None:
            is_table_file = bool(spread.rule.banding and spread.rule.banding.header)
            chances = not is_table_file or len(set(by_column[0])) > 1
        choices = []
        if spread.parameter:
            choices = [{"label": _label(spread.parameter), "values": spread.columns, "start": spread.usual}]
        weights = {str(place) if choices else "": _weights(column) for place, column in enumerate(by_column)}
        return self._templates.fragment(
            "figures/table.html",
            name=spread.rule.name if spread.rule.banding and spread.rule.banding.follows_links else "",
            heads=spread.heads,
            rows=spread.rows,
            parameter=_label(spread.parameter) if spread.parameter else "",
            columns=spread.columns,
            usual=spread.usual,
            chances=chances,
            places=places,
            roll=json.dumps({"choices": choices, "weights": weights}, ensure_ascii=False),
            asks=self._asking.mark(spread.keys),
        )

    def _spread(
        self, name: str, of: str | None, columns: Mapping[str, list[Any]] | None, given: dict[str, Any]
    ) -> Spread:
        rule = self._oracle.rule(name)
        fixed = [rule.parameter(key) for key in given]
        parameter = next((each for each in rule.parameters if each.columns and each not in fixed), None)
        for key, values in (columns or {}).items():
            parameter = replace(rule.parameter(key), columns=tuple(map(rule.parameter(key).accept, values)))
        values = list(parameter.columns) if parameter else []
        cases = [{**given, parameter.name: value} for value in values] if parameter else [given]
        usual = values.index(parameter.default) if parameter and parameter.default in values else -1
        banding = rule.banding if rule.banding and rule.banding.bands and of is None else None
        asked = [self._asking.ask("table" if banding else "odds", rule.name, case, of=of) for case in cases]
        answers = [answer for _, answer in asked]
        heads, rows = self._banded(banding, answers) if banding else self._by_outcome(answers, of)
        headings = parameter.headings(values) if parameter else []
        return Spread(rule, heads, rows, parameter, headings, usual, [key for key, _ in asked])

    def _banded(self, banding: Banding, answers: list[Any]) -> tuple[list[str], list[dict[str, Any]]]:
        if banding.against:
            first = self._words.say("margin")
        elif len({answer["dice"] for answer in answers}) > 1:
            first = self._words.say("total")
        else:
            first = answers[0]["dice"].replace("-", MINUS)
        has_tones = any(band.tone is not None for band in banding.bands) or len(answers) > 1
        rows = [
            {
                "range": band.label if len(answers) > 1 else answers[0]["rows"][place]["range"],
                "cells": [self._linked(Markup(cell), banding) for cell in band.html or (escape(band.result),)],
                "is_named": not band.html,
                "detail": band.detail,
                "tone": tone if has_tones else "",
                "chances": [answer["rows"][place]["chance"] for answer in answers],
            }
            for place, (band, tone) in enumerate(zip(banding.bands, tones_of(banding), strict=True))
        ]
        return [first, *(head or self._words.say("result") for head in banding.header or ("",))], rows

    def _linked(self, cell: Markup, banding: Banding) -> Markup:
        def link(match: Any) -> str:
            rule = self._oracle.rule(match[1])
            return Markup('<a class="table-link" data-table="{}">{}</a>').format(rule.name, rule.title)

        return Markup(TABLE_LINK.sub(link, str(cell))) if banding.follows_links else cell

    def _by_outcome(self, answers: list[Any], of: str | None) -> tuple[list[str], list[dict[str, Any]]]:
        cases = [{self._described(row["outcome"]): row for row in answer} for answer in answers]
        labels = _in_outcome_order({label: row["outcome"] for case in cases for label, row in case.items()})
        rows = [
            {
                "range": label,
                "cells": [],
                "detail": "",
                "tone": tone_name(place % SHADES) if len(cases) > 1 else "",
                "chances": [case[label]["chance"] if label in case else Fraction(0) for case in cases],
            }
            for place, label in enumerate(labels)
        ]
        return [self._described(of) if of else self._words.say("result")], rows


def _in_outcome_order(outcomes: dict[str, Any]) -> list[str]:
    def hashable(value: Any) -> Any:
        parts = value.values() if isinstance(value, dict) else value
        return tuple(map(hashable, parts)) if isinstance(value, dict | list) else value

    labels = {hashable(outcome): label for label, outcome in outcomes.items()}
    return [labels[outcome] for outcome in in_order(labels)]
