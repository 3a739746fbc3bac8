"""A process that lays out documents for a build: they come pickled on standard input, and go back on its output."""

from __future__ import annotations

import atexit
import gc
import os
import pickle
import signal
import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from queue import SimpleQueue
from typing import TYPE_CHECKING

from rulepress.problems import RulepressError

if TYPE_CHECKING:
    from rulepress.compose.model import Composed
    from rulepress.press.run import Pressed


@cache
def relax_collector() -> None:
    """Layout makes millions of long-lived objects, which Python's collector would scan again and again."""
    gc.set_threshold(200_000, 20, 20)
    # Nor need it scan them on the way out.
    atexit.register(gc.freeze)


def lay_out(composed: Composed) -> Pressed:
    from rulepress.press.run import press

    return press(composed)


def free_last_layout() -> None:
    gc.collect(1)


def prepare(until_orphaned: Callable[[], object]) -> None:
    """Ready a child process for layout. It ends when `until_orphaned` returns, whatever it is doing."""
    from rulepress.press.weasy import scratch

    def leave() -> None:
        until_orphaned()
        scratch.remove_folders()
        os._exit(0)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=leave, daemon=True).start()
    relax_collector()
    # The first real job raises this again, where it can be reported.
    with suppress(RulepressError):
        import rulepress.press.run  # noqa: F401


def _serve() -> None:
    # Whatever a library prints mustn't mix with the answers.
    answers = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)
    jobs: SimpleQueue[bytes] = SimpleQueue()

    def listen() -> None:
        with suppress(EOFError, OSError, pickle.UnpicklingError):
            while True:
                jobs.put(pickle.load(sys.stdin.buffer))

    prepare(listen)
    # The first answer only says that it is ready.
    answer: Pressed | RulepressError | None = None
    while True:
        with suppress(OSError):
            pickle.dump(answer, answers)
            answers.flush()
        free_last_layout()
        try:
            answer = lay_out(pickle.loads(jobs.get()))
        except RulepressError as error:
            answer = error


if __name__ == "__main__":
    _serve()
