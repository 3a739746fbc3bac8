"""Lays documents out side by side: in this process, and in a worker for each other core."""

from __future__ import annotations

import os
import pickle
import subprocess
import sys
import threading
from collections.abc import Iterator
from contextlib import suppress
from typing import TYPE_CHECKING

from rulepress.build import worker
from rulepress.problems import RulepressError

if TYPE_CHECKING:
    from rulepress.compose.model import Composed
    from rulepress.press.run import Pressed

# Each process holds a few hundred MB, and the largest document sets the time beyond this many.
MOST_PROCESSES = 3


class Workers:
    """`start` them early and `add` each document as it is composed, so that no core waits."""

    def __init__(self) -> None:
        self._children: list[tuple[subprocess.Popen[bytes], threading.Thread]] = []
        self._news, self._is_closed = threading.Condition(), False
        self._waiting: list[Composed] = []
        self._finished: list[tuple[Composed, Pressed | RulepressError]] = []
        self._owed = 0

    def start(self, documents: int) -> None:
        """Start as many as this number of documents can use: for one, none."""
        cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
        while len(self._children) < min(cores, MOST_PROCESSES, documents) - 1:
            process = subprocess.Popen(
                [sys.executable, "-P", "-m", worker.__name__],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                env={**os.environ, "PYTHONPATH": os.pathsep.join(filter(None, sys.path))},
                # Ctrl+C is for this process alone, which then stops the workers.
                start_new_session=True,
            )
            feeder = threading.Thread(target=self._feed, args=(process,), daemon=True)
            feeder.start()
            self._children.append((process, feeder))

    def add(self, composed: Composed) -> None:
        with self._news:
            self._owed += 1
            self._waiting.append(composed)
            # The largest is taken first, from the end, so that all the processes finish together.
            self._waiting.sort(key=lambda each: sum(part.html.count("<") for part in each.parts))
            self._news.notify_all()

    def results(self) -> Iterator[tuple[Composed, Pressed]]:
        """Each added document's result, as it is ready."""
        while self._owed:
            with self._news:
                self._news.wait_for(lambda: self._finished or self._waiting)
                composed, answer = self._finished.pop(0) if self._finished else (self._waiting.pop(), None)
                self._owed -= 1
            if isinstance(answer, RulepressError):
                raise answer
            yield composed, answer or worker.lay_out(composed)
            if answer is None and self._owed:
                worker.free_last_layout()

    def _feed(self, process: subprocess.Popen[bytes]) -> None:
        assert process.stdin and process.stdout
        composed = None
        try:
            pickle.load(process.stdout)
            while composed := self._next():
                # Pickled twice, so that the worker's listener needn't import anything.
                pickle.dump(pickle.dumps(composed), process.stdin)
                process.stdin.flush()
                self._finish(composed, pickle.load(process.stdout))
        except (EOFError, OSError, pickle.UnpicklingError):
            if composed:
                cause = f"Laying out '{composed.name}' stopped suddenly, perhaps for lack of memory."
                self._finish(composed, RulepressError(cause, "Try again with --only, one document at a time."))

    def _next(self) -> Composed | None:
        with self._news:
            self._news.wait_for(lambda: self._waiting or self._is_closed)
            return None if self._is_closed else self._waiting.pop()

    def _finish(self, composed: Composed, answer: Pressed | RulepressError) -> None:
        with self._news:
            self._finished.append((composed, answer))
            self._news.notify_all()

    def __enter__(self) -> Workers:
        return self

    def __exit__(self, *details: object) -> None:
        with self._news:
            self._is_closed = True
            self._news.notify_all()
        for process, feeder in self._children:
            with suppress(OSError), process:
                process.kill()
                feeder.join()
        if self._children:
            from rulepress.press.weasy import scratch

            scratch.sweep()
