from __future__ import annotations

from typing import Any

import click

from rulepress.build.fingerprint import Fingerprint
from rulepress.cli import build_steps, shared
from rulepress.options import Options
from rulepress.terminal import say


@click.command("check")
@shared.only
@shared.composing
def command(only: tuple[str, ...], source: str | None, **chosen: Any) -> None:
    """Find every problem that a build would, and write nothing."""
    found, options = shared.chosen_source(source), Options(**chosen)
    result = build_steps.make(found, options, Fingerprint(found, options), None, only)
    build_steps.warn(result)
    say("Nothing would stop a build." if result.warnings else "No problems.")
