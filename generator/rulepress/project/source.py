"""Finds what a command's SOURCE names."""

from __future__ import annotations

from os import PathLike
from pathlib import Path
from typing import NamedTuple

from rulepress.problems import RulepressError, suggest
from rulepress.project.folders import markdown_files, neighbours
from rulepress.resources import CONTENT

PROJECT_FILE = "game.toml"


class Source(NamedTuple):
    """A project's folder, a folder of Markdown, or a single file."""

    path: Path
    # The folder that may be read.
    root: Path
    # Whether a game.toml declares it. Only then is all of its folder its own, and are its tags run.
    is_declared: bool

    @property
    def name(self) -> str:
        """Its path from the root."""
        return self.path.relative_to(self.root).as_posix()

    @property
    def is_bundled(self) -> bool:
        return self.is_declared and self.path.parent == CONTENT.resolve()

    def own_files(self) -> list[Path]:
        """For an undeclared source, the files that make it up."""
        return markdown_files(self.path) if self.path.is_dir() else [self.path]

    def __str__(self) -> str:
        return f"the bundled game '{self.path.name}'" if self.is_bundled else f"the project in {self.path}"


def bundled_names() -> list[str]:
    return sorted(path.parent.name for path in CONTENT.glob(f"*/{PROJECT_FILE}"))


def find_source(source: str | PathLike[str] | None, root: Path | None = None) -> Source:
    """With no source: the project in the current folder, else the default game."""
    if source is None:
        is_here = Path(PROJECT_FILE).is_file()
        source = "." if is_here else (CONTENT / "default.txt").read_text(encoding="utf-8").strip()
    try:
        found = _found(str(source))
    except OSError as error:
        raise RulepressError(f"'{source}' can't be opened: {error.strerror}.", "Check the name.") from error
    if root is None:
        return found
    if found.is_declared:
        raise RulepressError("--root is for a file or a folder of Markdown.", "A project's root is its own folder.")
    if not (root.is_dir() and found.path.is_relative_to(root.resolve())):
        raise RulepressError(f"'{source}' isn't inside '{root}'.", "Give --root a folder that holds it.")
    return found._replace(root=root.resolve())


def _found(source: str) -> Source:
    path = Path(source)
    if (path / PROJECT_FILE).is_file():
        return _project(path)
    if path.is_file():
        is_project = path.name == PROJECT_FILE
        return _project(path.absolute().parent) if is_project else Source(path.resolve(), path.resolve().parent, False)
    if source in bundled_names():
        return _project(CONTENT / source)
    if path.is_dir() and markdown_files(path):
        return Source(path.resolve(), path.resolve(), is_declared=False)
    if path.is_dir():
        remedy = "Name a project, a folder of Markdown or one file, or start a project with `rulepress new`."
        raise RulepressError(f"The folder '{source}' has no {PROJECT_FILE} and no Markdown files.", remedy)
    names = [*bundled_names(), *neighbours(path)]
    raise RulepressError(f"There is no project or file '{source}'.", suggest(path.name, names))


def _project(folder: Path) -> Source:
    return Source(folder.resolve(), folder.resolve(), is_declared=True)
