"""Finds the --root that would bring a picture within reach. Outside the root, it only asks whether a file exists."""

from __future__ import annotations

import os
import posixpath
import re
import shlex
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from urllib.parse import unquote

from rulepress.choices.suffixes import is_picture
from rulepress.reporting.problems import RulepressError

# Hugo, Docusaurus, Astro, MkDocs and others serve these folders' files from the top of a site.
SITE_FOLDERS = ("static", "public", "docs", "docs/public")


def served_as(address: str) -> list[str]:
    """The files that a site may serve at an address from its top, whose first step may be the site's own name."""
    names = filter(None, (address, address.partition("/")[2]))
    return [posixpath.join(folder, name) for name in names for folder in ("", *SITE_FOLDERS)]


def outside_root(source: str, typed_in: Path, root: Path, *, is_by_name: bool) -> RulepressError | None:
    """The fault to report, if a picture that wasn't found lies outside `root`. A wikilink finds one `is_by_name`."""
    name = unquote(re.split("[?#]", source)[0]).replace("\\", "/")
    with suppress(OSError, ValueError, RuntimeError):
        # The whole disk is never offered, since a stranger's manuscript may be the one that asks.
        above = list(root.parents)[:-1] if is_picture(name) else []
        if wider := next((each for each in _roots(name, typed_in, root, above) if each in above), None):
            cause = f"The picture '{name[:80]}' lies outside the folder that is built, and a build reads nothing there."
            return RulepressError(cause, f"Add --root {_as_typed(wider)} to let it, or copy the picture in.")
        is_absent = is_by_name and not os.path.lexists(typed_in.parent / name)
        if is_absent and (vault := next((each for each in above if (each / ".obsidian").exists()), None)):
            cause = f"The picture '{name[:80]}' isn't in the folder that is built."
            return RulepressError(cause, f"Add --root {_as_typed(vault)} to look in the whole vault.")
    return None


def _roots(name: str, typed_in: Path, root: Path, above: list[Path]) -> Iterator[Path]:
    places = [(root, typed_in.parent / name)]
    if not (os.path.lexists(places[0][1]) or name.startswith("..")):
        names = served_as(name.lstrip("/")) if name.startswith("/") else [name]
        places = [(top, top / each) for top in (root, *above) for each in names]
    for top, path in places:
        if path.is_file():
            yield Path(os.path.commonpath([top, path.resolve()]))


def _as_typed(folder: Path) -> str:
    """As a shell in the current folder would take it."""
    name = os.path.relpath(folder) if folder.is_relative_to(Path.cwd()) or Path.cwd().is_relative_to(folder) else folder
    return f'"{name}"' if os.name == "nt" else shlex.quote(str(name))
