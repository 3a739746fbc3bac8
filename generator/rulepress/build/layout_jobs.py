"""Lays out side by side, in this process and in a worker for each other core: short documents, and long ones' units."""

from __future__ import annotations

import gc
import sys
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import FIRST_COMPLETED, Future, wait
from functools import partial
from itertools import chain
from typing import TYPE_CHECKING, Any, TypeVar

from rulepress.build.warm_up import sample_key
from rulepress.reporting.problems import RulepressError
from rulepress.workers.pool import Pool, WorkerDied, cores

if TYPE_CHECKING:
    from rulepress.build.unit_store import UnitStore
    from rulepress.compose.composed import Composed
    from rulepress.press.run import Pressed
    from rulepress.press.units.jobs import Job, Runner

Answer = TypeVar("Answer")

# Each process holds a few hundred MB, and all together should stay under 1 GB.
MOST_PROCESSES = 3
# A document with fewer units to do is too short for lines of progress of its own.
FEWEST_UNITS_TOLD = 8
# Units that weigh less in all are done by a worker before this process could load WeasyPrint and do one.
WEIGHT_WORTH_LOADING = 60_000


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
        # Whether this process lays out too.
        self._helps = False
        # For the lines of progress: how many documents are done, and how many there will be, if more than are added.
        self._done_count = 0
        self.total = 0

    def expect(self, jobs: int) -> None:
        """Start as many workers as this many jobs can use."""
        self._pool.grow_to(min(cores(), MOST_PROCESSES, jobs) - 1)

    def warm_up(self, work: Callable[[], None]) -> None:
        """Start a worker, if there is a core for one, on work that only saves time later. Its failure is no matter."""
        self.expect(2)
        if self._pool.size:
            self._pool.submit(work, sys.maxsize)

    def add(self, composed: Composed, store: UnitStore) -> None:
        from rulepress.press.run import has_jobs

        if has_jobs(composed):
            self._long.append((composed, store))
        else:
            self._helps = True
            weight = sum(part.html.count("<") for part in composed.parts)
            self._short[self._pool.submit(partial(press, composed), weight)] = composed.name

    def results(self) -> Iterator[tuple[str, Pressed]]:
        """Each added document's name and result, as it is ready."""
        total = max(self._done_count + len(self._long) + len(self._short), self.total)
        for name, pressed in self._pressed():
            self._done_count += 1
            if self._done_count < total:
                self._progress(f"[{self._done_count}/{total}] {name}")
            yield name, pressed
        self._long.clear()
        self._short.clear()

    def press_in_units(self, composed: Composed, store: UnitStore, *, in_workers: bool = False) -> Pressed:
        """Make a long document, with what `store` has kept of it. Its files include those of the store."""
        from rulepress.press.run import press

        pressed = press(composed, self.runner(composed.name, store, in_workers=in_workers))
        return pressed._replace(files=pressed.files | store.take_used())

    def runner(self, name: str, store: UnitStore, *, in_workers: bool = False) -> Runner:
        """What does a document's jobs, but for those whose results `store` has kept."""
        return _UnitRunner(self, name, store, in_workers=in_workers)

    def do(self, name: str, jobs: Sequence[Job[Any]]) -> Iterator[tuple[Job[Any], bytes]]:
        """Start a document's jobs at once. Gives each with its packed result, as it is ready."""
        futures = {self._pool.submit(partial(_after_tidying, job.work), job.weight): job for job in jobs}
        weight = sum(job.weight for job in jobs)
        self._helps = self._helps or not self._pool.size or weight > WEIGHT_WORTH_LOADING
        return self._done(name, futures)

    def _done(self, name: str, jobs: dict[Future[bytes], Job[Any]]) -> Iterator[tuple[Job[Any], bytes]]:
        for count, (future, packed) in enumerate(self._finished(dict.fromkeys(jobs, name)), 1):
            job = jobs[future]
            if job.label and len(jobs) >= FEWEST_UNITS_TOLD:
                self._progress(f"  {name}, {count} of {len(jobs)}: {job.label.removesuffix(f' of {name!r}')}")
            yield job, packed

    def _pressed(self) -> Iterator[tuple[str, Pressed]]:
        from rulepress.press.units.cutting import sample_of
        from rulepress.press.units.packing import packed

        for composed, store in self._long:
            store.put(sample_key(composed.name), packed(sample_of(composed)))
            yield composed.name, self.press_in_units(composed, store, in_workers=True)
        for future, pressed in self._finished(self._short):
            yield self._short[future], pressed

    def _finished(self, names: dict[Future[Answer], str]) -> Iterator[tuple[Future[Answer], Answer]]:
        """Each future and its result, as it is ready. `names` has the document that each is for."""
        waiting = set(names)
        while waiting:
            is_working = any(future.done() for future in waiting) or (self._helps and self._pool.run_one_here())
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

        unique = {job.key: job for job in jobs}
        kept = {key: self._store.get(key) for key in unique}
        made = self._start([job for key, job in unique.items() if not kept[key]])
        # While the workers are busy, this process reads what is kept.
        results = {key: unpacked(packed) for key, packed in kept.items() if packed}
        made_again = self._start([unique[key] for key, result in results.items() if result is None])
        for job, packed in chain(made, made_again):
            self._store.put(job.key, packed)
            results[job.key] = unpacked(packed)
        return [results[job.key] for job in jobs]

    def _start(self, jobs: Sequence[Job[Any]]) -> Iterator[tuple[Job[Any], bytes]]:
        if self._in_workers:
            self._jobs.expect(len(jobs))
        return self._jobs.do(self._name, jobs)
