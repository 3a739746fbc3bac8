from __future__ import annotations

from typing import Any

import click

from rulepress.build.fingerprint import Fingerprint
from rulepress.cli import making, shared
from rulepress.options import Options
from rulepress.terminal import say


@click.command("check")
@shared.only
@shared.composing
def command(only: tuple[str, ...], source: str | None, **chosen: Any) -> None:
    """Find every problem that a build would, and write nothing."""
    found, options = shared.chosen_source(source), Options(**chosen)
    result = making.make(found, options, Fingerprint(found, options), None, only)
    making.warn(result)
    say("Nothing would stop a build." if result.warnings else "No problems.")
