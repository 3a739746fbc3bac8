"""A band's range that moves with a parameter, such as "6 to {skill}" or "{skill + 1} to 95"."""

from __future__ import annotations

import re
from collections.abc import Mapping
from typing import Any

from rulepress.dice import distribution, parse
from rulepress.numbers import IMPOSSIBLE, MINUS
from rulepress.problems import RulepressError, unknown
from rulepress.rules.parameters import Parameter, spelling
from rulepress.tables import Span, parse_range

_SUM = re.compile(r"\{([^{}]*)\}")
_NAME = re.compile(r"[^\W\d]\w*(?:-[^\W\d]\w*)*")
_ENDS = re.compile(r"\s*(-?\d+)\s*(?:to|[-–])\s*(-?\d+)\s*")


def names_in(text: str) -> set[str]:
    return {spelling(name) for inside in _SUM.findall(text) for name in _NAME.findall(inside)}


class MovingRange:
    def __init__(self, text: str, dice: str, parameters: list[Parameter]) -> None:
        self._text, self._dice = text, dice
        self._numbers = {each.name: each for each in parameters if each.kind == "number"}
        if strangers := names_in(text) - self._numbers.keys():
            raise unknown("number parameter", min(strangers), self._numbers)

    @property
    def label(self) -> str:
        """The range in the parameters' printed names: "6 to Skill"."""

        def named(inside: re.Match[str]) -> str:
            words = _NAME.sub(lambda name: self._numbers[spelling(name[0])].title, inside[1].strip())
            return words.replace("-", MINUS).replace("*", "×")

        return _SUM.sub(named, re.sub(r"(?<=[\d}])\s*[-–]\s*(?=[\d{])(?![^{]*\})", " to ", self._text))

    def __call__(self, values: Mapping[str, Any]) -> Span:
        known = {spelling(name): value for name, value in values.items()}

        def worked_out(inside: re.Match[str]) -> str:
            sum_ = _NAME.sub(lambda name: f"({known[spelling(name[0])]})", inside[1])
            return str(int(min(distribution(parse(sum_)).weights)))

        text = _SUM.sub(worked_out, self._text)
        # Its ends may cross, as "6 to {skill}" does for a skill of 5. Nothing then falls in it.
        if (ends := _ENDS.fullmatch(text)) and int(ends[1]) > int(ends[2]) and ends[2] != "00":
            return Span((), IMPOSSIBLE)
        try:
            return parse_range(text, self._dice)
        except RulepressError as error:
            remedy = 'Write it like "6 to {skill}" or "{skill + 1} or more".'
            raise RulepressError(f"'{self._text}' gives '{text}', which isn't a range.", remedy) from error
