"""The one door to a project's files. Nothing outside its folder comes through."""

from __future__ import annotations

import os
from pathlib import Path

from rulepress.problems import Problem, RulepressError, suggest
from rulepress.project.source import neighbours

MEGABYTE = 1024 * 1024
TEXT_LIMIT = 5 * MEGABYTE
IMAGE_LIMIT = 50 * MEGABYTE


class Files:
    """Names are relative to the root, with forward slashes."""

    def __init__(self, root: Path) -> None:
        self.root = root.resolve()
        self.opened: set[str] = set()

    def path(self, name: str) -> Path:
        try:
            path = (self.root / name.replace("\\", "/")).resolve()
        except (OSError, ValueError, RuntimeError) as error:
            raise RulepressError(f"'{name}' can't be opened.", "Check the name and any links.") from error
        if not path.is_relative_to(self.root):
            raise RulepressError(
                f"'{name}' lies outside the project's folder, and a build reads nothing there.",
                "Copy the file into the project.",
            )
        return path

    def exists(self, name: str) -> bool:
        return os.path.lexists(self.root / name.replace("\\", "/"))

    def shown(self, name: str) -> str:
        """A name as a message shows it: from the current folder, where that is above it."""
        path, here = Path(os.path.normpath(self.root / name)), Path.cwd()
        return str(path.relative_to(here) if path.is_relative_to(here) else path)

    def read(self, name: str, limit: int = TEXT_LIMIT) -> bytes:
        path = self.path(name)
        try:
            if path.is_dir():
                raise RulepressError(f"'{name}' is a folder, where a file is needed.", "Give a file's name.")
            if not path.is_file():
                near = suggest(path.name, neighbours(path))
                remedy = near if near.startswith("Did") else "Check its name and folder."
                raise RulepressError(f"The file '{name}' is missing.", remedy)
            if path.stat().st_size > limit:
                cause = f"The file is over the limit of {limit // MEGABYTE} MB."
                raise RulepressError([Problem(cause, "Split it or make it smaller.", self.shown(name))])
            self.opened.add(path.relative_to(self.root).as_posix())
            return path.read_bytes()
        except OSError as error:
            raise RulepressError(f"'{name}' can't be read: {error.strerror}.", "Check its permissions.") from error

    def text(self, name: str) -> str:
        from rulepress.text import decode

        return decode(self.read(name), self.shown(name))
