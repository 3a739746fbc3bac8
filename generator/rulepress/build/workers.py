"""Lays documents out side by side, one process to a core."""

from __future__ import annotations

import gc
import multiprocessing
import os
import signal
import threading
from collections.abc import Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor, as_completed
from concurrent.futures.process import BrokenProcessPool
from contextlib import suppress
from typing import TYPE_CHECKING

from rulepress.problems import RulepressError

if TYPE_CHECKING:
    from rulepress.compose.model import Composed
    from rulepress.press.run import Pressed

# Each worker holds a few hundred MB, and the largest document sets the time beyond this many.
MOST_WORKERS = 3


def relax_collector() -> None:
    """Layout makes millions of long-lived objects, which Python's collector would scan again and again."""
    gc.set_threshold(200_000, 20, 20)


def _start_worker() -> None:
    def leave_with_parent() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=leave_with_parent, daemon=True).start()
    relax_collector()
    # The first real job raises this again, where it can be reported.
    with suppress(RulepressError):
        import rulepress.press.run  # noqa: F401


def _press(composed: Composed) -> Pressed:
    from rulepress.press.run import press

    pressed = press(composed)
    gc.collect(1)
    return pressed


class Workers:
    """Start it early: its processes import WeasyPrint while the documents are being composed."""

    def __init__(self, documents: int) -> None:
        cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
        count = min(cores, MOST_WORKERS, documents)
        self._pool = None
        if count:
            self._pool = ProcessPoolExecutor(count, multiprocessing.get_context("spawn"), _start_worker)
            for _ in range(count):
                self._pool.submit(int)

    def press(self, documents: Sequence[Composed]) -> Iterator[tuple[Composed, Pressed]]:
        """Each document's result, as it is ready. The largest go first, so that the workers finish together."""
        if self._pool is None:
            yield from ((composed, _press(composed)) for composed in documents)
            return
        by_size = sorted(documents, key=lambda composed: -sum(part.html.count("<") for part in composed.parts))
        try:
            jobs = {self._pool.submit(_press, composed): composed for composed in by_size}
            yield from ((jobs[job], job.result()) for job in as_completed(jobs))
        except BrokenProcessPool as error:
            remedy = "Try again with --only for one document at a time."
            raise RulepressError("Laying out stopped suddenly, perhaps for lack of memory.", remedy) from error

    def __enter__(self) -> Workers:
        return self

    def __exit__(self, kind: type[BaseException] | None, *details: object) -> None:
        if self._pool:
            for child in multiprocessing.active_children() if kind else ():
                child.kill()
            self._pool.shutdown(wait=bool(kind), cancel_futures=True)
