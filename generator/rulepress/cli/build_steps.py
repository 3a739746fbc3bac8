"""The steps that `build`, `check` and `export` share."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path

from rulepress.build.fingerprint import Fingerprint
from rulepress.build.result import Result
from rulepress.options import Options
from rulepress.project.source import Source
from rulepress.repeats import merged
from rulepress.terminal import say


def make(
    source: Source, options: Options, fingerprint: Fingerprint, earlier: Path | None, only: Sequence[str]
) -> Result:
    from rulepress.workers.process import relax_collector

    relax_collector()
    from rulepress.build.builder import Builder

    return Builder(source, options, fingerprint).make(earlier, only, say)


def warn(result: Result) -> None:
    for warning in merged(result.warnings):
        say(str(warning))
