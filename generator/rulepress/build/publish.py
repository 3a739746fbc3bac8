"""Puts files in the output folder all together or not at all, and touches none that aren't ours."""

from __future__ import annotations

import shutil
import signal
import threading
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path

from filelock import FileLock

from rulepress.build.fingerprint import hash_file
from rulepress.build.manifest import FILE, Manifest, digest
from rulepress.problems import Report, RulepressError

LOCK = ".rulepress.lock"
STAGE = ".rulepress-stage"
# Each page and PDF that we write names its maker.
_SIGNATURES = (b'<meta name="generator" content="rulepress">', b"/RulepressRecord", b"/Creator (rulepress)")


def publish(folder: Path, files: Mapping[str, bytes], manifest: Manifest, *, prune: bool) -> None:
    """`prune` deletes what the last build wrote and this one didn't, unless it has since been edited."""
    try:
        folder.mkdir(parents=True, exist_ok=True)
        with FileLock(folder / LOCK):
            earlier = Manifest.read(folder)
            manifest = Manifest(
                manifest.whole if manifest.documents else earlier.whole,
                manifest.documents if prune else earlier.documents | manifest.documents,
                earlier.exports | manifest.exports,
            )
            changed = {name: data for name, data in files.items() if hash_file(folder / name) != digest(data)}
            unedited = (name for name in changed if hash_file(folder / name) == earlier.exports.get(name))
            _refuse_strangers(folder, changed, {*earlier.files(), *unedited})
            kept = manifest.files()
            stale = [
                name
                for name, known in earlier.files().items()
                if name not in kept and hash_file(folder / name) == known
            ]
            _swap(folder, {**changed, FILE: manifest.encode()}, stale)
    except OSError as error:
        cause = f"'{error.filename2 or error.filename or folder}' can't be written: {error.strerror}."
        raise RulepressError(cause, "Close it if it is open, free some space, or choose another --out.") from error


def _refuse_strangers(folder: Path, files: Mapping[str, bytes], ours: set[str]) -> None:
    report = Report()
    for name in files:
        path = folder / name
        is_ours = name in ours or name.startswith("assets/") or (path.is_file() and _is_signed(path))
        if path.is_dir() or (path.parent.is_symlink() and path.parent != folder) or (path.exists() and not is_ours):
            report.error(
                "This is in the way, and rulepress didn't write it.",
                "Move it, or choose another --out.",
                str(path),
            )
    report.raise_if_failed()


def _is_signed(path: Path) -> bool:
    data = path.read_bytes()
    return any(signature in data for signature in _SIGNATURES)


def _swap(folder: Path, files: Mapping[str, bytes], stale: list[str]) -> None:
    stage = folder / STAGE
    shutil.rmtree(stage, ignore_errors=True)
    stage.mkdir()
    try:
        for number, data in enumerate(files.values()):
            (stage / f"new-{number}").write_bytes(data)
        with _uninterrupted():
            _move_in(folder, stage, list(files))
            for name in stale:
                with suppress(OSError):
                    (folder / name).unlink()
    finally:
        shutil.rmtree(stage, ignore_errors=True)


def _move_in(folder: Path, stage: Path, names: list[str]) -> None:
    """Renames only, so it is over in an instant. If one is refused, those before it are undone."""
    done: list[tuple[Path, Path]] = []
    for number, name in enumerate(names):
        if (folder / name).is_file():
            shutil.copy2(folder / name, stage / f"old-{number}")
    try:
        for number, name in enumerate(names):
            (folder / name).parent.mkdir(exist_ok=True)
            (stage / f"new-{number}").replace(folder / name)
            done.append((stage / f"old-{number}", folder / name))
    except OSError:
        for old, path in done:
            old.replace(path) if old.exists() else path.unlink()
        raise


@contextmanager
def _uninterrupted() -> Iterator[None]:
    """Hold Ctrl+C and a polite kill until the block is over."""
    if threading.current_thread() is not threading.main_thread():
        yield
        return
    held: list[int] = []
    before = {
        each: signal.signal(each, lambda number, _: held.append(number)) for each in (signal.SIGINT, signal.SIGTERM)
    }
    try:
        yield
    finally:
        for each, handler in before.items():
            signal.signal(each, handler)
        for number in held[:1]:
            signal.raise_signal(number)
