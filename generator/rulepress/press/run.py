"""One composed document, into all its files. WeasyPrint is loaded only where there is something to lay out."""

from __future__ import annotations

from typing import NamedTuple

from rulepress.compose.composed import Composed
from rulepress.press import preflight, run_on
from rulepress.press.faults import telling_failures
from rulepress.press.laid import Printed
from rulepress.press.units.cutting import is_long
from rulepress.press.units.jobs import Runner
from rulepress.press.units.paging import print_in_units
from rulepress.press.units.styling import styling_of
from rulepress.problems import Problem, Report
from rulepress.summary import Summary


class Pressed(NamedTuple):
    files: dict[str, bytes]
    # None if it failed.
    summary: Summary | None
    problems: list[Problem]


def has_units(composed: Composed) -> bool:
    """Whether a document is for `press_in_units`."""
    return is_long(composed) and styling_of(composed).can_split


def press(composed: Composed) -> Pressed:
    """Lay a document out in one piece."""
    from rulepress.press.checked import checked, reporting

    report = Report()
    pressed = None
    with reporting(composed, report):
        fitted = checked(composed, None, "", report)
        if composed.options.bleed:
            report.extend(preflight.shop_warnings(composed, fitted.parts))
        if not report.failed:
            layout = fitted.layout
            printed = Printed(
                pdf=layout.draw(),
                page_count=layout.page_count,
                parts=fitted.parts,
                css=fitted.css,
                anchors=layout.anchor_pages(),
            )
            pressed = _made(composed, printed)
            report.extend(preflight.stray_fonts(composed, layout.letters_outside(composed.fonts)))
    return _with_problems(pressed, report)


def press_in_units(composed: Composed, runner: Runner) -> Pressed:
    """Have a long document's units laid out, or found ready, and join them."""
    report = Report()
    pressed = None
    file, _ = composed.locate(0)
    with report.catching(file), telling_failures(composed.name):
        if printed := print_in_units(composed, styling_of(composed), runner, report):
            pressed = _made(composed, printed, runner)
    return _with_problems(pressed, report)


def _made(composed: Composed, printed: Printed, runner: Runner | None = None) -> Pressed:
    from rulepress.press.outputs import Outputs

    outputs = Outputs(composed, printed)
    outputs.make(runner)
    return Pressed(files=outputs.files, summary=outputs.summary(), problems=list(run_on.notes(composed, printed.parts)))


def _with_problems(pressed: Pressed | None, report: Report) -> Pressed:
    if pressed is None or report.failed:
        return Pressed(files={}, summary=None, problems=report.problems)
    return pressed._replace(problems=report.problems + pressed.problems)
