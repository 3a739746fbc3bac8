"""The steps that `build`, `check` and `export` share."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path

from rulepress.build.fingerprint import Fingerprint
from rulepress.build.result import Result
from rulepress.options import Options
from rulepress.project.source import Source
from rulepress.terminal import say


def make(
    source: Source, options: Options, fingerprint: Fingerprint, earlier: Path | None, only: Sequence[str]
) -> Result:
    from rulepress.build.worker import relax_collector

    relax_collector()
    from rulepress.build.builder import Builder
    from rulepress.build.workers import Workers

    with Workers() as workers:
        return Builder(source, options, fingerprint).make(workers, earlier, only, say)


def warn(result: Result) -> None:
    for warning in result.warnings:
        say(str(warning))
