"""The tables that a page's results roll on, whether or not the page prints them."""

from __future__ import annotations

from contextlib import suppress
from typing import Any

from rulepress.compose.web.cases import Cases, links_of
from rulepress.compose.web.steps import Steps
from rulepress.problems import RulepressError
from rulepress.questions.answers import Answers
from rulepress.rules.bands import Banding
from rulepress.rules.outcomes import describe
from rulepress.rules.rule import Rule


class OnwardTables:
    """Those of one document. Each is written once, with the first table that leads to it."""

    def __init__(self, answers: Answers) -> None:
        self._answers = answers
        self._written: set[str] = set()

    def data(self, banding: Banding) -> dict[str, Any]:
        """The bands that roll `onward`, and the `tables` that they lead to. Empty, if none does."""
        onward = self._links(banding)
        waiting = [name for pieces in onward.values() for name in pieces[1::2]]
        tables = {}
        while waiting:
            name = waiting.pop()
            if name in self._written:
                continue
            self._written.add(name)
            # A table whose odds can't be counted is left for the reader to roll.
            with suppress(RulepressError):
                tables[name] = self._table(self._answers.rule(name))
                waiting += [each for pieces in tables[name]["results"] for each in pieces[1::2]]
        return {"onward": onward, "tables": tables} if onward else {}

    def _links(self, banding: Banding) -> dict[int, list[str]]:
        links = links_of(banding)
        for pieces in links.values():
            pieces[1::2] = [self._answers.rule(name).name for name in pieces[1::2]]
        return links

    def _table(self, rule: Rule) -> dict[str, Any]:
        if rule.banding and rule.banding.bands:
            cases = Cases(self._answers, rule, [{}])
            links = self._links(rule.banding)
            results = [links.get(row) or [describe(band.outcome)] for row, band in enumerate(rule.banding.bands)]
        else:
            cases = Cases(self._answers, rule, [{}], label_of=describe)
            results = [[label] for label in cases.labels]
        steps = Steps()
        [way] = cases.ways_to_roll(steps)
        return {"title": rule.title, "results": results, **way, **steps.as_json()}
