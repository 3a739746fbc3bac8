"""The order in which a rule's outcomes print, once they are plain lists, dicts and scalars."""

from __future__ import annotations

from typing import Any

from rulepress.rules.outcomes import in_order, plain
from rulepress.rules.rule import Rule, listed_outcomes


def in_outcome_order(outcomes: dict[str, Any], rule: Rule) -> list[str]:
    """The labels of some of a rule's outcomes, in the order that they print."""
    labels = {hashable(outcome): label for label, outcome in outcomes.items()}
    return [labels[outcome] for outcome in in_order(labels, listed_tones(rule))]


def listed_tones(rule: Rule) -> dict[Any, int | None]:
    """The outcomes that a rule's author has put in order, each with its tone."""
    if rule.banding and rule.banding.steps:
        return {hashable(plain(band.outcome)): band.tone for band in rule.banding.bands}
    return {hashable(plain(outcome)): tone for outcome, tone in listed_outcomes(rule.function).items()}


def hashable(value: Any) -> Any:
    """A plain value as a key."""
    parts = value.values() if isinstance(value, dict) else value
    return tuple(map(hashable, parts)) if isinstance(value, dict | list) else value
