"""One worker: jobs come pickled on standard input, and their answers go back on its output."""

from __future__ import annotations

import gc
import os
import pickle
import sys
import threading
import traceback
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from queue import Empty, SimpleQueue

from rulepress.reporting.problems import RulepressError

IDLE_SECONDS = 0.2


class Interrupted(Exception):
    """Raised by a job to end early. It reaches the caller as it is."""


@contextmanager
def set_for_work() -> Iterator[None]:
    """Set the interpreter and Pillow as a build needs them, and afterwards as they were."""
    from PIL import ImageFile

    thresholds = gc.get_threshold()
    interval = sys.getswitchinterval()
    loads_truncated = ImageFile.LOAD_TRUNCATED_IMAGES
    had_weasyprint = "weasyprint" in sys.modules
    # Layout makes millions of long-lived objects, which Python's collector would scan again and again.
    gc.set_threshold(200_000, 20, 20)
    # A thread that feeds a worker needs the interpreter several times for each job, and mustn't wait long for it.
    sys.setswitchinterval(0.001)
    ImageFile.LOAD_TRUNCATED_IMAGES = False
    try:
        yield
    finally:
        gc.set_threshold(*thresholds)
        sys.setswitchinterval(interval)
        # WeasyPrint turns this on only as it is first loaded, and relies on it ever after.
        ImageFile.LOAD_TRUNCATED_IMAGES = loads_truncated or (not had_weasyprint and "weasyprint" in sys.modules)


def _listen(jobs: SimpleQueue[bytes]) -> None:
    """Queue each job, and end the process as soon as its parent has gone."""
    from rulepress.press.weasy import scratch

    with suppress(EOFError, OSError, pickle.UnpicklingError):
        while True:
            jobs.put(pickle.load(sys.stdin.buffer))
    scratch.remove_folders()
    os._exit(0)


def _outcome(job: bytes) -> tuple[object, Exception | None]:
    try:
        return pickle.loads(job)(), None
    except (RulepressError, Interrupted, MemoryError) as error:
        return None, error
    except Exception:
        return None, RuntimeError(f"In a worker:\n{traceback.format_exc()}")


def _next(jobs: SimpleQueue[bytes]) -> bytes:
    try:
        return jobs.get(timeout=IDLE_SECONDS)
    except Empty:
        # Tidy up while there is time, so that it needn't happen in the middle of a job.
        gc.collect()
        return jobs.get()


@set_for_work()
def serve(niceness: int) -> None:
    # Whatever a library or a project's Python prints mustn't mix with the answers.
    answers = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)
    jobs: SimpleQueue[bytes] = SimpleQueue()
    threading.Thread(target=_listen, args=(jobs,), daemon=True).start()
    # The first real job raises this again, where it can be reported.
    with suppress(RulepressError):
        import rulepress.press.units.tasks  # noqa: F401
    gc.freeze()
    if niceness and hasattr(os, "nice"):
        os.nice(niceness)
    outcome: object = None
    while True:
        with suppress(OSError):
            pickle.dump(outcome, answers)
            answers.flush()
        outcome = _outcome(_next(jobs))
