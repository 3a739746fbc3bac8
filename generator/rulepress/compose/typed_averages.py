"""Checks the averages typed into stat blocks, as in "11 (2d6+3)"."""

import re
from collections.abc import Iterator
from fractions import Fraction
from typing import NamedTuple

from rulepress.numbers import decimal
from rulepress.problems import Report

_TERM = r"(?:[0-9]{0,4}[dDwWкkK][1-9][0-9]{0,3}|[0-9]{1,6})"
_AVERAGE = re.compile(
    rf"([0-9](?<![^\W_].)(?<![.,/+−–#×$-].)[0-9]{{0,5}})[*_]{{0,3}}\s{{0,4}}"
    rf"\\?\( ?({_TERM}(?:\s?[-+−–]\s?{_TERM}){{0,9}}) ?\\?\)"
)
_SIGNED_TERM = re.compile(r"([-+−–]?)\s?([0-9]*)(?:[^\W\d]([0-9]+))?")
_AMOUNT_BEFORE = re.compile(
    r"(?:\b|_)(?:hit points|hp|hit|damage|deals?|takes?|taking|regains?|heals?|trefferpunkte|points de vie)[\W_]*$",
    re.IGNORECASE,
)
_AMOUNT_AFTER = re.compile(r"[\s*_]*(?:\w+ )?(?:damage|hit points|hp|\w*schaden|dégâts)\b", re.IGNORECASE)
# A number that names or counts something: "Level 3 (2d6)", "Attacks: 2 (1d6)", "at level 5 (2d8)".
_LABEL_BEFORE = re.compile(
    r"(?:\b[A-ZÀ-Þ]\w*|\b(?:level|rank|tier|table|page|room|area|step|round|day|range|attacks?|[x×]))[\s*_:.]*$"
)
_NEARBY = 30


class _Claim(NamedTuple):
    match: re.Match[str]
    lowest: int
    highest: int

    @property
    def typed(self) -> int:
        return int(self.match[1])

    @property
    def mean(self) -> Fraction:
        return Fraction(self.lowest + self.highest, 2)

    @property
    def is_right(self) -> bool:
        """To rounding either way; and stat blocks never go below 1."""
        return abs(self.typed - self.mean) < 1 or (self.typed == 1 and self.mean < 1)


def check_averages(prose: str, file: str, report: Report) -> None:
    """Warn of each typed average that is off by more than rounding."""
    claims = list(_claims(prose))
    has_averages = any(claim.is_right for claim in claims)
    line = 1
    counted = 0
    for claim in claims:
        if claim.is_right or not _is_meant_as_average(claim, prose, has_averages):
            continue
        line += prose.count("\n", counted, claim.match.start())
        counted = claim.match.start()
        dice = " ".join(claim.match[2].split())
        mean = decimal(claim.mean).removesuffix(".0")
        cause = f"'{claim.typed} ({dice})' gives the wrong average: {dice} averages {mean}."
        report.warn(cause, "Correct the number or the dice.", file, line)


def _claims(prose: str) -> Iterator[_Claim]:
    for match in _AVERAGE.finditer(prose):
        lowest = highest = 0
        for sign, count, sides in _SIGNED_TERM.findall(match[2]):
            low = int(count or (1 if sides else 0))
            high = low * int(sides or 1)
            lowest += low if sign in ("", "+") else -high
            highest += high if sign in ("", "+") else -low
        # A d66 is two dice read as digits.
        if lowest < highest and not re.search(r"[^\W\d]66+\b", match[2]):
            yield _Claim(match=match, lowest=lowest, highest=highest)


def _is_meant_as_average(claim: _Claim, prose: str, has_averages: bool) -> bool:
    """Whether the words beside it make it an amount, or it is one more in a text that gives averages."""
    start = claim.match.start()
    before = prose[max(0, start - _NEARBY) : start]
    if _AMOUNT_BEFORE.search(before):
        return True
    if _LABEL_BEFORE.search(before):
        return False
    is_possible = claim.lowest <= claim.typed <= claim.highest
    return bool(_AMOUNT_AFTER.match(prose, claim.match.end())) or (has_averages and is_possible)
