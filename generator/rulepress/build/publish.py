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
from rulepress.manifest import FILE, INDEX, STAGE, Manifest, digest
from rulepress.problems import Report, RulepressError

LOCK = ".rulepress.lock"
_SIGNATURE = b'<meta name="generator" content="rulepress">'


def publish(folder: Path, files: Mapping[str, bytes], manifest: Manifest, *, prune: bool) -> None:
    """`prune` deletes what this project's last build wrote and this one didn't, unless it has since been edited."""
    try:
        folder.mkdir(parents=True, exist_ok=True)
        with FileLock(folder / LOCK):
            earlier = Manifest.read(folder)
            replaced = earlier.owned_by(manifest.documents[INDEX].owner) if prune else {}
            others = {name: built for name, built in earlier.documents.items() if name not in replaced}
            manifest = Manifest(
                manifest.whole if manifest.documents else earlier.whole,
                others | manifest.documents,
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
            # Assets go in before the pages that need them, in case a kill that can't be held comes between.
            changed = dict(sorted(changed.items(), key=lambda item: "/" not in item[0]))
            _swap(folder, {**changed, FILE: manifest.encode()}, stale)
    except OSError as error:
        name = str(error.filename2 or error.filename or STAGE)
        cause = f"'{folder if STAGE in name else name}' can't be written: {error.strerror}."
        raise RulepressError(cause, "Close it if it is open, free some space, or choose another --out.") from error


def _refuse_strangers(folder: Path, files: Mapping[str, bytes], ours: set[str]) -> None:
    report = Report()
    for name in files:
        path = folder / name
        is_ours = name in ours or name.startswith("assets/") or (path.is_file() and _is_signed(path))
        leads_elsewhere = path.is_symlink() or (path.parent.is_symlink() and path.parent != folder)
        if path.is_dir() or leads_elsewhere or (path.exists() and not is_ours):
            report.error(
                "This is in the way, and rulepress didn't write it.",
                "Move it, or choose another --out.",
                str(path),
            )
    report.raise_if_failed()


def _is_signed(path: Path) -> bool:
    """Each page and PDF names its maker, which tells ours apart even when the manifest is lost."""
    if path.suffix != ".pdf":
        return _SIGNATURE in path.read_bytes()
    from rulepress.press.stamped import read_record

    try:
        read_record(path)
    except RulepressError:
        return False
    return True


def _swap(folder: Path, files: Mapping[str, bytes], stale: list[str]) -> None:
    stage = folder / STAGE
    shutil.rmtree(stage, ignore_errors=True)
    try:
        stage.mkdir()
        for number, (name, data) in enumerate(files.items()):
            (stage / f"new-{number}").write_bytes(data)
            if (folder / name).is_file():
                shutil.copy2(folder / name, stage / f"old-{number}")
        with _uninterrupted():
            _move_in(folder, stage, list(files))
            for name in stale:
                with suppress(OSError):
                    (folder / name).unlink()
    finally:
        with _uninterrupted():
            shutil.rmtree(stage, ignore_errors=True)


def _move_in(folder: Path, stage: Path, names: list[str]) -> None:
    """Renames only, so it is over in an instant. If one is refused, those before it are undone."""
    done: list[tuple[Path, Path]] = []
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
