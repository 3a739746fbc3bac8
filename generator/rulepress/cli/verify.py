from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import click

from rulepress.cli import shared
from rulepress.options import Options
from rulepress.problems import RulepressError
from rulepress.terminal import harmless, say


@click.command("verify")
@click.argument("file", type=Path, metavar="FILE.pdf")
@shared.with_project
def command(file: Path, source: str | None, **options: Any) -> int:
    """Say whether a PDF still matches the rules, and which pages to reprint."""
    from rulepress.press.stamped import read_record
    from rulepress.questions.oracle import Oracle
    from rulepress.questions.record import changes, stamp

    try:
        record = read_record(file)
    except RulepressError as error:
        raise RulepressError(problem.at(str(file)) for problem in error.problems) from error
    project = shared.open_project(source, Options(**options))
    changed = list(changes(record, Oracle(project)))
    if not changed:
        click.echo(
            f"{file} is current: all {len(record.entries)} answers match the rules (stamp {stamp(record.entries)})."
        )
        return 0
    if record.game != project.spec.title:
        say(
            f"This PDF is from '{record.game}', and the project is '{project.spec.title}'. Name another with --project."
        )
    lines = [f"{file} no longer matches the rules (stamp {stamp(record.entries)})."]
    for entry, differences in changed:
        lines += ["", f"{entry.question}, on {_pages(entry.pages)}:", *(f"  {each}" for each in differences)]
    lines += ["", f"Reprint {_pages(sorted({page for entry, _ in changed for page in entry.pages}))}."]
    click.echo(harmless("\n".join(lines)))
    return 1


def _pages(numbers: Sequence[int]) -> str:
    return f"{'page' if len(numbers) == 1 else 'pages'} {', '.join(map(str, numbers))}"
