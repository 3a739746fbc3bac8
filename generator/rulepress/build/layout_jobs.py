"""Lays documents out side by side: in this process, and in a worker for each other core."""

from __future__ import annotations

import gc
from collections.abc import Iterator
from concurrent.futures import FIRST_COMPLETED, Future, wait
from functools import partial
from typing import TYPE_CHECKING

from rulepress.compose.composed import Composed
from rulepress.problems import RulepressError
from rulepress.workers.pool import Pool, WorkerDied, cores

if TYPE_CHECKING:
    from rulepress.press.run import Pressed

# Each process holds a few hundred MB, and the largest document sets the time beyond this many.
MOST_PROCESSES = 3


def press(composed: Composed) -> Pressed:
    from rulepress.press import run

    # The last layout is hundreds of MB, and should go before the next is made.
    gc.collect(1)
    return run.press(composed)


class LayoutJobs:
    """`add` each document as it is composed, so that no core waits."""

    def __init__(self, documents: int) -> None:
        self._pool = Pool()
        self._pool.grow_to(min(cores(), MOST_PROCESSES, documents) - 1)
        self._names: dict[Future[Pressed], str] = {}

    def add(self, composed: Composed) -> None:
        weight = sum(part.html.count("<") for part in composed.parts)
        self._names[self._pool.submit(partial(press, composed), weight)] = composed.name

    def results(self) -> Iterator[tuple[str, Pressed]]:
        """Each added document's name and result, as it is ready."""
        while self._names:
            if not any(future.done() for future in self._names):
                self._pool.run_one_here()
            for future in wait(self._names, return_when=FIRST_COMPLETED).done:
                name = self._names.pop(future)
                try:
                    yield name, future.result()
                except (WorkerDied, MemoryError) as error:
                    cause = f"Laying out '{name}' stopped suddenly, perhaps for lack of memory."
                    raise RulepressError(cause, "Try again with --only, one document at a time.") from error

    def __enter__(self) -> LayoutJobs:
        return self

    def __exit__(self, *details: object) -> None:
        self._pool.close()
