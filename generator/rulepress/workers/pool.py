"""Processes that run jobs side by side, keep their state between jobs, and can be killed at any moment.

The standard library's pools can't kill a running job, and loky's replaces a worker whose memory has grown.
"""

from __future__ import annotations

import os
import pickle
import subprocess
import sys
import threading
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress
from typing import Any, NamedTuple, TypeVar

Answer = TypeVar("Answer")


class WorkerDied(Exception):
    """The process that had a job was killed, or ran out of memory."""


class _Job(NamedTuple):
    work: Callable[[], Any]
    weight: int
    future: Future[Any]


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


class Pool:
    def __init__(self, niceness: int = 0) -> None:
        self._niceness = niceness
        self._workers: list[tuple[subprocess.Popen[bytes], threading.Thread]] = []
        self._waiting: list[_Job] = []
        self._news = threading.Condition()
        self._is_closed = False
        # How many workers have a job.
        self._busy = 0

    @property
    def size(self) -> int:
        """How many workers have been started."""
        return len(self._workers)

    def grow_to(self, size: int) -> None:
        """Start workers until there are this many. Each takes a moment to load, so start them early."""
        while len(self._workers) < size:
            worker = subprocess.Popen(
                [sys.executable, "-P", "-m", __package__, str(self._niceness)],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                env={**os.environ, "PYTHONPATH": os.pathsep.join(filter(None, sys.path))},
                # Ctrl+C is for this process alone, which then stops the workers.
                start_new_session=True,
            )
            feeder = threading.Thread(target=self._feed, args=(worker,), daemon=True)
            feeder.start()
            self._workers.append((worker, feeder))

    def submit(self, work: Callable[[], Answer], weight: int = 0) -> Future[Answer]:
        """Queue picklable work. The heaviest is taken first, so that all the processes finish together."""
        job = _Job(work, weight, Future())
        with self._news:
            if self._is_closed:
                job.future.set_exception(WorkerDied())
            self._waiting.append(job)
            self._waiting.sort(key=lambda each: each.weight)
            self._news.notify_all()
        return job.future

    def run_one_here(self) -> bool:
        """Do a waiting job in this process, which would stand idle. False if the workers can take them all."""
        with self._news:
            if len(self._waiting) <= len(self._workers) - self._busy:
                return False
            job = self._waiting.pop()
        try:
            job.future.set_result(job.work())
        except Exception as error:
            job.future.set_exception(error)
        return True

    def close(self) -> None:
        """Kill the workers, whatever they are doing."""
        with self._news:
            self._is_closed = True
            self._news.notify_all()
        for worker, feeder in self._workers:
            with suppress(OSError), worker:
                worker.kill()
                feeder.join()
        if self._workers:
            from rulepress.press.weasy import scratch

            scratch.sweep()

    def __enter__(self) -> Pool:
        return self

    def __exit__(self, *details: object) -> None:
        self.close()

    def _feed(self, worker: subprocess.Popen[bytes]) -> None:
        assert worker.stdin and worker.stdout
        with suppress(EOFError, OSError, pickle.UnpicklingError):
            # Its first words only say that it is ready.
            pickle.load(worker.stdout)
        while job := self._next():
            try:
                # Pickled twice, so that the worker's listener needn't import anything.
                pickle.dump(pickle.dumps(job.work), worker.stdin)
                worker.stdin.flush()
                answer, error = pickle.load(worker.stdout)
            except (EOFError, OSError, pickle.UnpicklingError):
                error = WorkerDied()
            with self._news:
                self._busy -= 1
            if error is None:
                job.future.set_result(answer)
            else:
                job.future.set_exception(error)

    def _next(self) -> _Job | None:
        with self._news:
            self._news.wait_for(lambda: self._waiting or self._is_closed)
            self._busy += 1
            return None if self._is_closed else self._waiting.pop()
