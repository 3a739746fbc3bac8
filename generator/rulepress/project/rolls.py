"""Compiles the rolls that game.toml declares into rules."""

from __future__ import annotations

import re
from collections.abc import Collection
from dataclasses import replace
from itertools import islice, product
from typing import Any, cast

from rulepress.dice import distribution, parse
from rulepress.problems import AlreadyReported, Report, RulepressError
from rulepress.project.model import Project
from rulepress.project.moving_ranges import MovingRange, names_in
from rulepress.project.roll_schema import BandSpec, ParameterSpec, RollSpec
from rulepress.project.settings import check_condition
from rulepress.rules.bands import PLACEHOLDER, Band, Banding
from rulepress.rules.outcomes import record
from rulepress.rules.parameters import REQUIRED, Between, Kind, Parameter, spelling, titled
from rulepress.rules.rule import Rule
from rulepress.tables import Span, check_coverage, parse_range

SAMPLE_LIMIT = 200
TAG_OPTIONS = ("alt", "by-round", "chances", "choose", "columns", "legend", "places")


def compile_roll(project: Project, name: str, spec: RollSpec) -> Rule:
    report, parameters = Report(), []
    for key, declared in spec.parameters.items():
        with report.catching(*project.place("rolls", name, "parameters", key)):
            parameters.append(_parameter(key, declared))
    known = dict.fromkeys(map(spelling, (*spec.parameters, *project.rulebook.settings)))
    sides = {"dice": spec.dice, "against": spec.against}
    for key, notation in sides.items():
        for placeholder in PLACEHOLDER.findall(notation):
            with report.catching(*project.place("rolls", name, key)):
                project.find("parameter or setting", spelling(placeholder), known)
    bands = _bands(project, name, spec, parameters, report)
    report.raise_if_failed()
    # A setting that is named but unknown, with nothing to report, has had its own fault told already.
    if not _names_used(spec) <= known.keys():
        raise AlreadyReported
    meanings = {spelling(key): declared.choices for key, declared in spec.parameters.items()}
    labels = (spec.sides[0], spec.sides[1])
    banding = Banding(name, spec.dice, spec.against, bands, labels=labels, meanings=meanings, file=project.place()[0])
    samples = [{**project.rulebook.settings, **each} for each in _samples(parameters)]
    for key, notation in sides.items():
        with report.catching(*project.place("rolls", name, key)):
            _check_dice(banding, notation, samples[0], known)
    report.raise_if_failed()
    with report.catching(*project.place("rolls", name, "dice")):
        if spec.bands and not bands:
            raise RulepressError(f"No band of '{name}' applies with these settings.", "Check each `when`.")
        if banding.moves:
            _check_moving_bands(banding, samples, parameters)
        else:
            _check_bands(banding, samples)
    in_ranges = {name for band in spec.bands for name in names_in(str(band.range))}
    for key in spec.parameters:
        if spelling(key) not in _names_used(spec) | in_ranges:
            remedy = f"Write {{{key}}} in the dice or in a band's range, or remove it."
            place = project.place("rolls", name, "parameters", key)
            report.error(f"Nothing in '{name}' uses its parameter '{key}'.", remedy, *place)
    report.raise_if_failed()
    title = spec.title or titled(name)
    return Rule(name, banding.outcome, tuple(parameters), title, spec.about, banding)


def _names_used(spec: RollSpec) -> set[str]:
    conditions = (name for band in spec.bands for name in band.when)
    return set(map(spelling, (*PLACEHOLDER.findall(f"{spec.dice} {spec.against}"), *conditions)))


def _bands(
    project: Project, name: str, spec: RollSpec, parameters: list[Parameter], report: Report
) -> tuple[Band, ...]:
    bands = []
    for index, declared in enumerate(spec.bands):
        file, line = project.place("rolls", name, "bands", index)
        with report.catching(file, line):
            check_condition(project, declared.when)
            band = _band(declared, spec.dice, parameters, line)
            bands += [band] if project.applies(declared.when) else []
    # Beside "−4 to −3", a plain "3–4" would read as a subtraction.
    if any(" to " in band.label for band in bands):
        return tuple(replace(band, label=band.label.replace("–", " to ")) for band in bands)
    return tuple(bands)


def _check_dice(banding: Banding, notation: str, values: dict[str, Any], names: Collection[str]) -> None:
    try:
        banding.side(notation, values)
    except RulepressError as error:
        for word in re.findall(r"\w\w+", PLACEHOLDER.sub("", notation)):
            if spelling(word) in names:
                raise RulepressError(f"'{word}' needs braces in the dice.", f"Write {{{word}}}.") from error
        raise


def _check_bands(banding: Banding, samples: list[dict[str, Any]], *, may_be_unreached: bool = False) -> None:
    notations = list(dict.fromkeys(map(banding.notation, samples)))
    possible = {total for text in notations for total in distribution(parse(text)).weights}
    spans = [(cast(Span, band.totals), banding.file, band.line) for band in banding.bands]
    if spans and all(isinstance(total, bool) for total in possible):
        possible = {False, True}
        if any(band.label for band in banding.bands):
            remedy = 'Give one band range = true and one false. Or roll the die alone, with ranges like "6 to {skill}".'
            raise RulepressError(f"{notations[0]} is true or false, so its bands can't have numbers.", remedy)
        for total in possible:
            if not any(total in span for span, _, _ in spans):
                remedy = f"Add one with range = {str(total).lower()}."
                raise RulepressError(f"{notations[0]} is true or false, and a band is missing.", remedy)
    if may_be_unreached:
        spans = [each for each in spans if any(total in each[0] for total in possible)] or spans
    report = Report()
    check_coverage(spans, set(map(int, possible)), notations[0], report)
    report.raise_if_failed()


def _check_moving_bands(banding: Banding, samples: list[dict[str, Any]], parameters: list[Parameter]) -> None:
    """The first sample that fails speaks for the rest."""
    for values in samples:
        try:
            _check_bands(banding.at(values), [values], may_be_unreached=True)
        except RulepressError as error:
            case = ", ".join(f"{each.name} = {values[each.keyword]}" for each in parameters)
            raise RulepressError(
                each._replace(cause=f"With {case}: {each.cause}") for each in error.problems
            ) from error


def _parameter(name: str, spec: ParameterSpec) -> Parameter:
    if spelling(name) in TAG_OPTIONS:
        raise RulepressError(f"A parameter can't be called '{name}', which means something to tags.", "Rename it.")
    if spec.min is not None and spec.max is not None and spec.min > spec.max:
        raise RulepressError(f"The min of '{name}' is above its max.", "Swap them.")
    kind: Kind = "text" if spec.choices else "flag" if isinstance(spec.default, bool) else "number"
    bounds = Between(spec.min, spec.max)
    parameter = Parameter(spelling(name), name, kind, REQUIRED, tuple(spec.choices), bounds, spec.label)
    default = next(iter(spec.choices), None) if spec.default is None else spec.default
    return replace(
        parameter,
        default=REQUIRED if default is None else parameter.accept(default),
        columns=tuple(map(parameter.accept, spec.columns)),
    )


def _band(spec: BandSpec, dice: str, parameters: list[Parameter], line: int | None) -> Band:
    text = str(int(spec.range) if isinstance(spec.range, bool) else spec.range)
    moving = MovingRange(text, dice, parameters) if names_in(text) else None
    span = Span((), moving.label) if moving else parse_range(text, dice)
    label = "" if isinstance(spec.range, bool) else span.label
    outcome = record(spec.outcome) if isinstance(spec.outcome, dict) else spec.outcome
    outcome = spec.result if outcome is None else outcome
    return Band(span, label, spec.result, outcome, spec.detail, spec.tone, line, moving=moving)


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
