"""Lays out side by side, in this process and in a worker for each other core: short documents, and long ones' units."""

from __future__ import annotations

import gc
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import FIRST_COMPLETED, Future, wait
from functools import partial
from math import ceil
from typing import TYPE_CHECKING, Any, TypeVar

from rulepress.problems import RulepressError
from rulepress.workers.pool import Pool, WorkerDied, cores

if TYPE_CHECKING:
    from rulepress.build.unit_store import UnitStore
    from rulepress.compose.composed import Composed
    from rulepress.press.run import Pressed
    from rulepress.press.units.jobs import Job

Answer = TypeVar("Answer")

# Each process holds a few hundred MB, and all together should stay under 1 GB.
MOST_PROCESSES = 3
# How many lines of progress one round of a document's units may print.
MOST_LINES = 20


def press(composed: Composed) -> Pressed:
    from rulepress.press import run

    return _after_tidying(partial(run.press, composed))


def _after_tidying(work: Callable[[], Answer]) -> Answer:
    # The last layout may be hundreds of MB, and should go before the next is made.
    gc.collect(1)
    return work()


class LayoutJobs:
    """`add` each document as it is composed, so that no core waits."""

    def __init__(self, progress: Callable[[str], None]) -> None:
        self._progress = progress
        self._pool = Pool()
        self._short: dict[Future[Pressed], str] = {}
        self._long: list[tuple[Composed, UnitStore]] = []

    def expect(self, jobs: int) -> None:
        """Start as many workers as this many jobs can use."""
        self._pool.grow_to(min(cores(), MOST_PROCESSES, jobs) - 1)

    def add(self, composed: Composed, store: UnitStore) -> None:
        from rulepress.press.run import has_units

        if has_units(composed):
            self._long.append((composed, store))
        else:
            weight = sum(part.html.count("<") for part in composed.parts)
            self._short[self._pool.submit(partial(press, composed), weight)] = composed.name

    def results(self) -> Iterator[tuple[str, Pressed]]:
        """Each added document's name and result, as it is ready."""
        total = len(self._long) + len(self._short)
        for count, (name, pressed) in enumerate(self._pressed(), 1):
            self._progress(f"[{count}/{total}] {name}")
            yield name, pressed

    def press_in_units(self, composed: Composed, store: UnitStore, *, in_workers: bool = False) -> Pressed:
        """Make a long document, with what `store` has kept of it. Its files include those of the store."""
        from rulepress.press.run import press_in_units

        pressed = press_in_units(composed, _UnitRunner(self, composed.name, store, in_workers=in_workers))
        return pressed._replace(files=pressed.files | store.take_used())

    def do(self, name: str, jobs: Sequence[Job[Any]]) -> Iterator[tuple[Job[Any], bytes]]:
        """Each of a document's jobs with its packed result, as it is ready."""
        futures = {self._pool.submit(partial(_after_tidying, job.work), job.weight): job for job in jobs}
        for count, (future, packed) in enumerate(self._finished(dict.fromkeys(futures, name)), 1):
            job = futures[future]
            if job.label and (count % ceil(len(jobs) / MOST_LINES) == 0 or count == len(jobs)):
                self._progress(f"  {name}, {count} of {len(jobs)}: {job.label.removesuffix(f' of {name!r}')}")
            yield job, packed

    def _pressed(self) -> Iterator[tuple[str, Pressed]]:
        for composed, store in self._long:
            yield composed.name, self.press_in_units(composed, store, in_workers=True)
        for future, pressed in self._finished(self._short):
            yield self._short[future], pressed

    def _finished(self, names: dict[Future[Answer], str]) -> Iterator[tuple[Future[Answer], Answer]]:
        """Each future and its result, as it is ready. `names` has the document that each is for."""
        waiting = set(names)
        while waiting:
            is_working = any(future.done() for future in waiting) or self._pool.run_one_here()
            for future in wait(waiting, timeout=0 if is_working else None, return_when=FIRST_COMPLETED).done:
                waiting.remove(future)
                try:
                    result = future.result()
                except (WorkerDied, MemoryError) as error:
                    cause = f"Laying out '{names[future]}' stopped suddenly, perhaps for lack of memory."
                    raise RulepressError(cause, "Close other programs, or build less at a time.") from error
                yield future, result

    def __enter__(self) -> LayoutJobs:
        return self

    def __exit__(self, *details: object) -> None:
        self._pool.close()


class _UnitRunner:
    """Gives the results of one document's jobs, and does only those that aren't kept."""

    def __init__(self, jobs: LayoutJobs, name: str, store: UnitStore, *, in_workers: bool) -> None:
        self._jobs = jobs
        self._name = name
        self._store = store
        self._in_workers = in_workers

    def run(self, jobs: Sequence[Job[Answer]]) -> list[Answer]:
        from rulepress.press.units.packing import unpacked

        results = {job.key: unpacked(self._store.get(job.key)) for job in jobs}
        missing = list({job.key: job for job in jobs if results[job.key] is None}.values())
        if self._in_workers:
            self._jobs.expect(len(missing))
        for job, packed in self._jobs.do(self._name, missing):
            self._store.put(job.key, packed)
            results[job.key] = unpacked(packed)
        return [results[job.key] for job in jobs]
