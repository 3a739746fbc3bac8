"""Options that several commands take."""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any

import click

from rulepress.options import Options
from rulepress.problems import Report
from rulepress.project.source import Source, find_source
from rulepress.terminal import say

if TYPE_CHECKING:
    from rulepress.project.model import Project

Command = Callable[..., Any]
THICKEST_PAPER = 0.5


def pairs(context: click.Context, parameter: click.Parameter, typed: Sequence[str]) -> tuple[tuple[str, str], ...]:
    for each in typed:
        if each.startswith("--"):
            raise click.NoSuchOption(each.partition("=")[0], ctx=context)
        if "=" not in each or each.startswith("="):
            raise click.BadParameter(f"'{each}' isn't NAME=VALUE. Put dice with spaces in quotes.")
    return tuple((name.strip(), value.strip()) for name, _, value in (each.partition("=") for each in typed))


def _offset(context: click.Context, parameter: click.Parameter, typed: str | None) -> tuple[float, float] | None:
    if typed is None:
        return None
    number = r"\s*([+-]?\d*\.?\d+)\s*(?:mm)?"
    if not (match := re.fullmatch(f"{number},{number}", typed.replace("−", "-"))):
        raise click.BadParameter("give millimetres right and down, such as -1.5,0.75.")
    return float(match[1]), float(match[2])


def _thickness(context: click.Context, parameter: click.Parameter, typed: float | None) -> float | None:
    if typed is not None and not 0 <= typed <= THICKEST_PAPER:
        raise click.BadParameter(f"give the paper's thickness, from 0 to {THICKEST_PAPER} mm.")
    return typed


def _all(*decorators: Callable[[Command], Command]) -> Callable[[Command], Command]:
    def apply(command: Command) -> Command:
        for decorator in reversed(decorators):
            command = decorator(command)
        return command

    return apply


def _one_of(*choices: str) -> click.Choice[str]:
    return click.Choice(choices, case_sensitive=False)


reading = _all(
    click.option("--set", "settings", multiple=True, metavar="NAME=VALUE", callback=pairs, help="Override a setting."),
    click.option("--no-code", "allow_code", flag_value=False, default=True, help="Refuse a project that holds Python."),
)
with_project = _all(click.option("--project", "source", metavar="SOURCE", help="The project to use."), reading)
as_json = click.option("--json", "as_json", is_flag=True, help="Print JSON, and nothing else.")
only = click.option("--only", multiple=True, metavar="NAME", help="Just this document. Repeat for more.")
composing = _all(
    click.argument("source", required=False),
    click.option("--paper", type=_one_of("a4", "letter"), help="The paper, if not the project's."),
    click.option("--theme", metavar="NAME", help="default, ink-saver, typewriter, or the project's own."),
    click.option("--as", "kind", type=_one_of("zine", "handout", "screen", "cards"), help="What to make of one file."),
    click.option("--bleed", is_flag=True, help="Add files for a print shop, and preflight them."),
    click.option("--orientation", type=_one_of("portrait", "landscape"), help="Which way up screens are."),
    click.option("--card-size", "size", metavar="SIZE", help="poker, bridge, tarot, mini, index, or such as 70x100mm."),
    click.option("--flip", type=_one_of("long", "short", "fold"), help="The edge cards flip on; fold needs no duplex."),
    click.option("--back-offset", metavar="X,Y", callback=_offset, help="Move cards' backs, in mm right and down."),
    click.option("--calibration", is_flag=True, help="Add a sheet for measuring the back offset."),
    click.option("--creep", type=float, callback=_thickness, metavar="MM", help="Paper thickness, to offset creep."),
    reading,
)


def chosen_source(typed: str | None) -> Source:
    source = find_source(typed)
    if typed is None:
        say(f"Using {source}.")
    return source


def open_project(typed: str | None, options: Options) -> Project:
    from rulepress.project.load import load_project

    report = Report()
    project = load_project(
        chosen_source(typed), report, dict(options.settings), allow_code=options.allow_code, kind=options.kind
    )
    report.raise_if_failed()
    return project
