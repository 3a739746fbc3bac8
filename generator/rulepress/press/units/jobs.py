"""Pieces of work that any process may do, and whose results may be kept."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, Generic, NamedTuple, Protocol, TypeVar

from rulepress.compose.composed import Composed
from rulepress.disk.manifest import digest_of
from rulepress.press.units.packing import packed

Result = TypeVar("Result")


class Job(NamedTuple, Generic[Result]):
    # A hash of all that its result depends on, but for rulepress and its libraries.
    key: str
    # Picklable. It gives the result, packed.
    work: Callable[[], bytes]
    weight: int
    # What a line of progress calls it, if it is worth one.
    label: str


class Runner(Protocol):
    def run(self, jobs: Sequence[Job[Result]]) -> list[Result]:
        """Their results, in order, whether kept from before or made now."""


def new_job(task: str, composed: Composed, details: object, *, weight: int = 0, label: str = "") -> Job[Any]:
    """A call of the function `task` in tasks.py. That module loads WeasyPrint, so it is named, and not imported."""
    key = digest_of([task, composed.contents(), details])
    return Job(key=key, work=partial(_do, task, composed, details), weight=weight, label=label)


def _do(task: str, composed: Composed, details: object) -> bytes:
    from rulepress.press.units import tasks

    return packed(getattr(tasks, task)(composed, details))
