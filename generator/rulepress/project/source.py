"""Finds what a command's SOURCE names."""

from __future__ import annotations

from os import PathLike
from pathlib import Path
from typing import NamedTuple

from rulepress.problems import RulepressError, suggest
from rulepress.resources import CONTENT

PROJECT_FILE = "game.toml"


class Source(NamedTuple):
    """A project folder, or a single file."""

    path: Path
    is_file: bool = False

    @property
    def root(self) -> Path:
        return self.path.parent if self.is_file else self.path

    @property
    def is_bundled(self) -> bool:
        return self.path.parent == CONTENT.resolve() and not self.is_file

    def __str__(self) -> str:
        if self.is_bundled:
            return f"the bundled game '{self.path.name}'"
        return f"the file {self.path.name}" if self.is_file else f"the project in {self.path}"


def bundled_names() -> list[str]:
    return sorted(path.parent.name for path in CONTENT.glob(f"*/{PROJECT_FILE}"))


def find_source(source: str | PathLike[str] | None) -> Source:
    if source is None:
        here = Path(PROJECT_FILE).is_file()
        source = "." if here else (CONTENT / "default.txt").read_text(encoding="utf-8").strip()
    path = Path(source)
    try:
        if (path / PROJECT_FILE).is_file():
            return Source(path.resolve())
        if path.is_file():
            is_project = path.name == PROJECT_FILE
            return Source(path.absolute().parent.resolve()) if is_project else Source(path.resolve(), is_file=True)
    except OSError as error:
        raise RulepressError(f"'{source}' can't be opened: {error.strerror}.", "Check the name.") from error
    if str(source) in bundled_names():
        return Source((CONTENT / source).resolve())
    if path.is_dir():
        remedy = "Name a project folder or one file, or start a project with `rulepress new`."
        raise RulepressError(f"The folder '{source}' has no {PROJECT_FILE}.", remedy)
    raise RulepressError(
        f"There is no project or file '{source}'.", suggest(path.name, [*bundled_names(), *neighbours(path)])
    )


def neighbours(path: Path) -> list[str]:
    """The names beside a path that doesn't exist."""
    try:
        return sorted(each.name for each in path.parent.iterdir() if not each.name.startswith("."))
    except OSError:
        return []
