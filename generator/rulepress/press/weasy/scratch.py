"""The temporary folder from which a process's fonts are loaded. It is locked for as long as it is in use."""

from __future__ import annotations

import atexit
import os
import shutil
import tempfile
from contextlib import suppress
from pathlib import Path

from filelock import FileLock

_PREFIX = "rulepress-fonts-"
_locks: list[FileLock] = []


def new_folder() -> Path:
    sweep()
    folder = Path(tempfile.gettempdir(), _PREFIX + os.urandom(8).hex())
    _locks.append(FileLock(folder.with_suffix(".lock"), thread_local=False))
    _locks[-1].acquire()
    folder.mkdir(mode=0o700)
    return folder


def sweep() -> None:
    """Remove the folders whose processes were killed before they could."""
    for lock in Path(tempfile.gettempdir()).glob(f"{_PREFIX}*.lock"):
        # A time-out is an OSError too, and means that the folder is still in use.
        with suppress(OSError):
            with FileLock(lock, blocking=False):
                shutil.rmtree(lock.with_suffix(""), ignore_errors=True)
            lock.unlink()


@atexit.register
def remove_folders() -> None:
    if _locks:
        while _locks:
            _locks.pop().release()
        sweep()
