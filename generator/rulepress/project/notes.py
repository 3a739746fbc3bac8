"""Finds the Markdown and Word files that a folder or pattern stands for."""

from __future__ import annotations

import posixpath
import re
from typing import NamedTuple

from rulepress.choices.suffixes import is_word
from rulepress.project.files import Files
from rulepress.project.folders import note_files
from rulepress.project.secrets import is_withheld
from rulepress.project.unpublished import Unpublished

PATTERN = re.compile(r"[*?\[]")


class Notes(NamedTuple):
    printed: list[str]
    left_out: list[str]
    # Those that the players' edition has nothing of.
    secret: list[str]


def notes_in(files: Files, name: str) -> Notes:
    """The files of a folder or pattern, with the unpublished ones set apart unless they were asked for."""
    if files.exists(name):
        folder = files.path(name)
        paths = note_files(folder)
    else:
        fixed, pattern = split_pattern(name)
        folder = files.path(fixed)
        matches = set(folder.glob(pattern + "/*" * pattern.endswith("**")))
        paths = [path for path in note_files(folder) if path in matches]
    unpublished = None if files.with_unpublished else Unpublished(files.root, folder)
    notes = Notes([], [], [])
    # A Word file beside Markdown of the same name is a copy of it.
    typed = set() if files.with_unpublished else {path.with_suffix("") for path in paths if not is_word(path.name)}
    for path in paths:
        is_left_out = unpublished is not None and (path in unpublished or unpublished.is_unlisted(path))
        is_left_out = is_left_out or (is_word(path.name) and path.with_suffix("") in typed)
        note = path.relative_to(files.root).as_posix()
        (notes.left_out if is_left_out else notes.secret if is_withheld(files, note) else notes.printed).append(note)
    return notes


def split_pattern(typed: str) -> tuple[str, str]:
    """The folder that holds all of a pattern's matches, and the pattern from there."""
    name = posixpath.normpath(typed.replace("\\", "/"))
    folder = posixpath.dirname(PATTERN.split(name)[0])
    return folder, name.removeprefix(folder).lstrip("/")


def may_embed(files: Files, name: str, holder: str) -> bool:
    """Whether the note `holder` may show the note `name`. An unpublished one stays out of other notes too."""
    if name != holder and is_withheld(files, name):
        return False
    if files.with_unpublished or name == holder:
        return True
    return files.path(name) not in Unpublished(files.root, files.path(holder).parent)


def names_several(files: Files, name: str) -> bool:
    """Whether an entry of `content` is a folder or a pattern, and not one file."""
    return files.path(name).is_dir() if files.exists(name) else bool(PATTERN.search(name))
