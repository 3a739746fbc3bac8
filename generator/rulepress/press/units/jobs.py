"""Pieces of work that any process may do, and whose results may be kept."""

from __future__ import annotations

import pickle
import sys
import zlib
from collections.abc import Callable, Sequence
from functools import partial
from io import BytesIO
from typing import Any, Generic, NamedTuple, Protocol, TypeVar

from rulepress.compose.composed import Composed
from rulepress.manifest import digest_of

Result = TypeVar("Result")
# A stored result may name only records from these, so that a doctored one can run no code.
_RECORD_MODULES = (
    "rulepress.press.units.drawn",
    "rulepress.press.laid",
    "rulepress.problems",
    "rulepress.document.elements",
)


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

    file = BytesIO()
    pickler = pickle.Pickler(file, protocol=5)
    # With no memo, equal results are equal bytes, whichever of their strings happen to be shared.
    pickler.fast = True
    pickler.dump(getattr(tasks, task)(composed, details))
    return zlib.compress(file.getvalue(), 1)


class _RecordReader(pickle.Unpickler):
    def find_class(self, module: str, name: str) -> Any:
        found = getattr(sys.modules.get(module), name, None) if module in _RECORD_MODULES else None
        if not (isinstance(found, type) and issubclass(found, tuple)):
            raise pickle.UnpicklingError(f"{module}.{name} isn't a record")
        return found


def unpacked(packed: bytes) -> Any:
    """The result that a job's work gave."""
    return _RecordReader(BytesIO(zlib.decompress(packed))).load()
