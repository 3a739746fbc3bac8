"""Compiles the rolls that game.toml declares into rules."""

from __future__ import annotations

import re
from dataclasses import replace
from itertools import islice, product
from typing import Any

from rulepress.dice import distribution, parse
from rulepress.problems import Report, RulepressError
from rulepress.project.model import Project
from rulepress.project.schema import BandSpec, ParameterSpec, RollSpec
from rulepress.project.settings import check_condition
from rulepress.project.tables import Span, check_coverage, parse_range
from rulepress.rules.bands import PLACEHOLDER, Band, Banding
from rulepress.rules.outcomes import record
from rulepress.rules.parameters import REQUIRED, Between, Kind, Parameter, spelling
from rulepress.rules.rule import Rule

SAMPLE_LIMIT = 200
TAG_OPTIONS = ("alt", "by-round", "chances", "choose", "columns", "legend", "places")


def compile_roll(project: Project, name: str, spec: RollSpec) -> Rule:
    report = Report()
    parameters, spans, bands = [], [], []
    for key, declared in spec.parameters.items():
        with report.catching(*project.place("rolls", name, "parameters", key)):
            parameters.append(_parameter(key, declared))
    known = dict.fromkeys(map(spelling, (*spec.parameters, *project.rulebook.settings)))
    sides = {"dice": spec.dice, "against": spec.against}
    for key, notation in sides.items():
        for placeholder in PLACEHOLDER.findall(notation):
            with report.catching(*project.place("rolls", name, key)):
                project.find("parameter or setting", spelling(placeholder), known)
    for index, band in enumerate(spec.bands):
        file, line = project.place("rolls", name, "bands", index)
        with report.catching(file, line):
            check_condition(project, band.when)
            span = parse_range(str(int(band.range) if isinstance(band.range, bool) else band.range), spec.dice)
            if project.applies(band.when):
                spans.append((span, file, line))
                bands.append(_band(band, span, line))
    report.raise_if_failed()
    # A setting that is named but unknown, with nothing to report, has had its own fault told already.
    if not {*map(spelling, _names_used(spec))} <= known.keys():
        raise RulepressError(())
    # Beside "−4 to −3", a plain "3–4" would read as a subtraction.
    if any(" to " in band.label for band in bands):
        bands = [replace(band, label=band.label.replace("–", " to ")) for band in bands]
    banding = Banding(
        name,
        spec.dice,
        spec.against,
        tuple(bands),
        labels=(spec.sides[0], spec.sides[1]),
        meanings={spelling(key): declared.choices for key, declared in spec.parameters.items()},
        file=project.place()[0],
    )
    samples = [{**project.rulebook.settings, **each} for each in _samples(parameters)]
    for key, notation in sides.items():
        with report.catching(*project.place("rolls", name, key)):
            try:
                banding.side(notation, samples[0])
            except RulepressError as error:
                for word in re.findall(r"\w\w+", PLACEHOLDER.sub("", notation)):
                    if spelling(word) in known:
                        raise RulepressError(f"'{word}' needs braces in the dice.", f"Write {{{word}}}.") from error
                raise
    report.raise_if_failed()
    with report.catching(*project.place("rolls", name, "dice")):
        notations = list(dict.fromkeys(map(banding.notation, samples)))
        possible = {total for text in notations for total in distribution(parse(text)).weights}
        if spec.bands and not spans:
            raise RulepressError(f"No band of '{name}' applies with these settings.", "Check each `when`.")
        if spans and all(isinstance(total, bool) for total in possible):
            possible = {False, True}
            for total in possible:
                if not any(total in span for span, _, _ in spans):
                    remedy = f"Add one with range = {str(total).lower()}."
                    raise RulepressError(f"{notations[0]} is true or false, and a band is missing.", remedy)
        check_coverage(spans, set(map(int, possible)), notations[0], report)
    report.raise_if_failed()
    title = spec.title or name.replace("-", " ").capitalize()
    return Rule(name, banding.outcome, tuple(parameters), title, spec.about, banding)


def _names_used(spec: RollSpec) -> set[str]:
    return {*PLACEHOLDER.findall(f"{spec.dice} {spec.against}"), *(name for band in spec.bands for name in band.when)}


def _parameter(name: str, spec: ParameterSpec) -> Parameter:
    if spelling(name) in TAG_OPTIONS:
        raise RulepressError(f"A parameter can't be called '{name}', which means something to tags.", "Rename it.")
    if spec.min is not None and spec.max is not None and spec.min > spec.max:
        raise RulepressError(f"The min of '{name}' is above its max.", "Swap them.")
    kind: Kind = "text" if spec.choices else "flag" if isinstance(spec.default, bool) else "number"
    bounds = Between(spec.min, spec.max)
    label = spec.label or name.replace("-", " ").capitalize()
    parameter = Parameter(spelling(name), name, kind, REQUIRED, tuple(spec.choices), bounds, label)
    default = next(iter(spec.choices), None) if spec.default is None else spec.default
    return replace(
        parameter,
        default=REQUIRED if default is None else parameter.accept(default),
        columns=tuple(map(parameter.accept, spec.columns)),
    )


def _band(spec: BandSpec, span: Span, line: int | None) -> Band:
    outcome = record(spec.outcome) if isinstance(spec.outcome, dict) else spec.outcome
    label = "" if isinstance(spec.range, bool) else span.label
    return Band(span, label, spec.result, spec.result if outcome is None else outcome, spec.detail, spec.tone, line)


def _samples(parameters: list[Parameter]) -> list[dict[str, Any]]:
    """The values at which bands are checked: defaults, limits, choices and printed columns."""

    def values(parameter: Parameter) -> list[Any]:
        flags = (False, True) if parameter.kind == "flag" else ()
        edges = (parameter.default, parameter.bounds.minimum, parameter.bounds.maximum)
        named = dict.fromkeys((*edges, *parameter.columns, *parameter.choices, *flags))
        return [value for value in named if value is not REQUIRED and value is not None] or [1]

    keys, options = [parameter.keyword for parameter in parameters], [values(each) for each in parameters]
    extremes = [[pick(each) for each in options] for pick in (min, max)]
    return [dict(zip(keys, each, strict=True)) for each in (*islice(product(*options), SAMPLE_LIMIT), *extremes)]
