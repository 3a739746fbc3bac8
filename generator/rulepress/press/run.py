"""One composed document, into all its files. WeasyPrint is loaded only where there is something to lay out."""

from __future__ import annotations

from typing import NamedTuple

from rulepress.compose.composed import Composed
from rulepress.disk.summary import Summary
from rulepress.press import preflight, run_on
from rulepress.press.faults import telling_failures
from rulepress.press.laid import Printed
from rulepress.press.planned.planner import Planner
from rulepress.press.units.cutting import is_long
from rulepress.press.units.jobs import Runner
from rulepress.press.units.paging import print_in_units
from rulepress.press.units.styling import styling_of
from rulepress.reporting.problems import Loss, Problem, Report

MOST_PLANS = 5


class Pressed(NamedTuple):
    files: dict[str, bytes]
    # None if it failed.
    summary: Summary | None
    problems: list[Problem]


def has_jobs(composed: Composed) -> bool:
    """Whether a document's work is shared out and kept, so that pressing it takes a runner."""
    return composed.is_planned or _has_units(composed)


def press(composed: Composed, runner: Runner | None = None) -> Pressed:
    from rulepress.press.outputs import Outputs

    report = Report()
    file, _ = composed.locate(0)
    with report.catching(file), telling_failures(composed.name):
        pages = composed
        if runner and composed.is_planned:
            pages, printed = _print_as_planned(composed, runner, report)
        else:
            printed = _print(composed, runner, report)
        if printed and not report.failed:
            outputs = Outputs(composed, pages, printed)
            outputs.make()
            notes = [*run_on.notes(pages, printed.parts), *outputs.notes()]
            return Pressed(files=outputs.files, summary=outputs.summary(), problems=report.problems + notes)
    return Pressed(files={}, summary=None, problems=report.problems)


def _has_units(composed: Composed) -> bool:
    return is_long(composed) and styling_of(composed).can_split


def _print_as_planned(composed: Composed, runner: Runner, report: Report) -> tuple[Composed, Printed | None]:
    """Text is never clipped: where the pages disagree with the plan, it is made again with their true heights."""
    planner = Planner(composed, runner, report)
    report.extend(planner.problems())
    covers = next(number for number, part in enumerate(composed.parts) if part.columns)
    for attempt in range(1, MOST_PLANS + 1):
        pages = planner.document()
        faults = Report()
        printed = None if report.failed else _print(pages, runner, faults)
        parts = printed.parts.items() if printed else ()
        excesses = {(n - covers, column): excess for n, laid in parts for column, excess in laid.excesses.items()}
        if not excesses or attempt == MOST_PLANS or planner.problems():
            break
        planner.correct(excesses)
    report.extend(faults.problems)
    for page, _ in () if planner.problems() else excesses:
        cause = f"Page {page + covers + 1} of '{composed.name}' comes out taller than it was measured."
        remedy = "Look for CSS that depends on a block's place, such as :nth-child."
        report.extend(preflight.judged(composed, [Loss(cause, remedy, *pages.locate(page + covers))]))
    return pages, printed


def _print(composed: Composed, runner: Runner | None, report: Report) -> Printed | None:
    if runner and _has_units(composed):
        return print_in_units(composed, styling_of(composed), runner, report)
    from rulepress.press.checked import print_whole

    return print_whole(composed, report)
