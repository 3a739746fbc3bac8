"""Notices saves, and says which files each one changed."""

from __future__ import annotations

import os
import re
import threading
from collections.abc import Iterable, Iterator
from pathlib import Path

from watchfiles import Change, watch

from rulepress.build.fingerprint import Fingerprint
from rulepress.choices.options import Options
from rulepress.choices.suffixes import is_picture
from rulepress.disk.resources import TEMPLATES
from rulepress.project.folders import NOTE_SUFFIXES, neighbours
from rulepress.project.source import Source
from rulepress.project.zips import unpack
from rulepress.reporting.problems import RulepressError
from rulepress.reporting.terminal import say

# Milliseconds: of quiet that ends a save, at most for one save, and between checks on what to watch.
QUIET = 12
LONGEST_SAVE = 200
CHECK = 250
# Editors' backups and locks. Counted as part of the project, each would make it load afresh.
_LITTER = re.compile(r"(~|\.(swp|tmp|bak|crswap)|___jb_\w+___)$|(^|/)(#|~\$|4913$)")


class Watcher:
    """Watches a project or a single file, and the built-in templates."""

    def __init__(self, source: Source, options: Options) -> None:
        self._source = source
        self._options = options
        self._stopping = threading.Event()
        self._used: frozenset[Path] = frozenset()

    def include(self, files: Iterable[str]) -> None:
        """Files that a document has read. A single file's may lie in folders that aren't watched yet."""
        self._used |= {Path(file).absolute() for file in files}

    def stop(self) -> None:
        """End `saves`, from any thread."""
        self._stopping.set()

    def saves(self) -> Iterator[tuple[Fingerprint, set[str]]]:
        """The project as it is at first, and after each save with the names of the files that changed."""
        last: Fingerprint | None = None
        for may_be_templates in self._events():
            if last and not self._unpack():
                continue
            now = self._fingerprint(last.tool if last and not may_be_templates else "")
            if last is None:
                yield now, set()
            elif not self._source.is_declared:
                # Its fingerprint leaves its pictures out, so any event counts.
                yield now, _changed(last, now) or set(now.files)
            elif now.whole != last.whole:
                yield now, _changed(last, now) or {str(TEMPLATES)}
            last = now

    def _unpack(self) -> bool:
        """Bring a zip's folder up to date, and tell whether that could be done."""
        try:
            if self._source.archive:
                unpack(self._source.archive, self._source.root)
        except RulepressError as error:
            say(str(error))
            return False
        return True

    def _fingerprint(self, tool: str) -> Fingerprint:
        try:
            fingerprint = Fingerprint(self._source, self._options, tool)
        except RulepressError:
            # A folder can't be listed. Loading will say why, and until then it stands for one missing file.
            fingerprint = Fingerprint(self._source._replace(path=self._source.path / "?"), self._options, tool)
        fingerprint.files = {name: known for name, known in fingerprint.files.items() if not _LITTER.search(name)}
        fingerprint.whole = fingerprint.without(())
        return fingerprint

    def _events(self) -> Iterator[bool]:
        """Whether the built-in templates may have changed, at each event.

        The setting of a watch counts as one, since anything may have happened before it.
        """
        is_polling = None
        while not self._stopping.is_set():
            folders = self._folders()
            events = watch(
                *folders,
                watch_filter=self._concerns,
                step=QUIET,
                debounce=LONGEST_SAVE,
                rust_timeout=CHECK,
                yield_on_timeout=True,
                stop_event=self._stopping,
                recursive=self._source.path.is_dir() and not self._source.archive,
                ignore_permission_denied=True,
                force_polling=is_polling,
            )
            try:
                for count, changes in enumerate(events):
                    if changes or not count:
                        yield not count or any(Path(name).is_relative_to(TEMPLATES) for _, name in changes)
                    if not self._folders() <= folders:
                        break
            except (OSError, RuntimeError) as error:
                # Unless a folder has just gone, the system has run out of watches.
                is_polling = is_polling if isinstance(error, FileNotFoundError) else True
                self._stopping.wait(CHECK / 1000)

    def _folders(self) -> set[Path]:
        if self._source.archive:
            return {self._source.archive.parent}
        path = self._source.path
        folders = {path, TEMPLATES, *(file.parent for file in self._used if not file.is_relative_to(path))}
        if not path.is_dir():
            # Its folder may be a whole home, too large to watch. One level down finds a picture that was missing.
            folders |= {path.parent, *(path.parent / name for name in neighbours(path))}
            folders |= {file.parent for file in TEMPLATES.rglob("*")}
        return {folder for folder in folders if os.path.isdir(folder)}  # noqa: PTH112 (never raises)

    def _concerns(self, change: Change, name: str) -> bool:
        path = Path(name)
        if path.is_relative_to(TEMPLATES):
            return True
        if self._source.archive:
            return path == self._source.archive
        if any(part.startswith(".") for part in path.parts[len(self._source.root.parts) :]):
            return path == self._source.path
        if self._source.is_declared or path == self._source.path or path in self._used:
            return True
        is_inside = path.is_relative_to(self._source.path)
        return is_picture(name) or (is_inside and path.suffix.lower() in ("", *NOTE_SUFFIXES))


def _changed(old: Fingerprint, new: Fingerprint) -> set[str]:
    return {name for name, _ in old.files.items() ^ new.files.items()}
