"""A session in another process, so that a project's Python can crash or hang without taking the server with it."""

from __future__ import annotations

import gc
import multiprocessing
import os
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from multiprocessing.connection import Connection
from typing import Concatenate, ParamSpec, TypeVar, cast

from rulepress.build.worker import prepare
from rulepress.options import Options
from rulepress.press.weasy import scratch
from rulepress.preview.session import Session, Superseded
from rulepress.problems import RulepressError
from rulepress.project.source import Source

Arguments = ParamSpec("Arguments")
Answer = TypeVar("Answer")

# Seconds for which outdated work may go on. Stopping it costs a new process, which starts cold.
PATIENCE = 3
IDLE = 0.2
BACKGROUND_NICENESS = 5


class Stopped(Exception):
    """The session's process died. The one that replaces it has no project open."""


def _work(pipe: Connection, source: Source, options: Options, in_background: bool) -> None:
    parent = multiprocessing.parent_process()
    assert parent
    prepare(parent.join)
    if in_background and hasattr(os, "nice"):
        os.nice(BACKGROUND_NICENESS)
    session = Session(source, options)
    gc.freeze()
    with suppress(EOFError, ConnectionError):
        while True:
            method, arguments, keywords = pipe.recv()
            answer: object
            try:
                answer = method(session, *arguments, **keywords)
            except (RulepressError, Superseded) as error:
                answer = error
            pipe.send(answer)
            # Tidy up between saves, so that it needn't happen in the middle of one.
            if not pipe.poll(IDLE):
                gc.collect()


class RemoteSession:
    def __init__(self, source: Source, options: Options, *, in_background: bool) -> None:
        self._arguments = source, options, in_background
        self._lock, self._is_closed = threading.Lock(), False
        self._start()

    def ask(
        self,
        is_outdated: Callable[[], bool],
        method: Callable[Concatenate[Session, Arguments], Answer],
        *arguments: Arguments.args,
        **keywords: Arguments.kwargs,
    ) -> Answer:
        """Call one of the session's methods, and raise what it raises."""
        if is_outdated():
            raise Superseded
        deadline = time.monotonic() + PATIENCE
        try:
            self._pipe.send((method, arguments, keywords))
            while not self._pipe.poll(0.1):
                if not is_outdated():
                    deadline = time.monotonic() + PATIENCE
                elif time.monotonic() > deadline:
                    self._restart()
                    raise Superseded
            answer = self._pipe.recv()
        except (EOFError, OSError) as error:
            self._restart()
            raise Stopped from error
        if isinstance(answer, RulepressError | Superseded):
            raise answer
        return cast(Answer, answer)

    def close(self) -> None:
        with self._lock:
            self._is_closed = True
            self._stop()

    def _start(self) -> None:
        context = multiprocessing.get_context("spawn")
        self._pipe, far_end = context.Pipe()
        self._process = context.Process(target=_work, args=(far_end, *self._arguments), daemon=True)
        self._process.start()
        far_end.close()

    def _stop(self) -> None:
        self._process.kill()
        self._process.join()
        scratch.sweep()

    def _restart(self) -> None:
        with self._lock:
            if self._is_closed:
                raise Superseded
            self._stop()
            self._pipe.close()
            self._start()
