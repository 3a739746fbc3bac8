"""Tells how a note is to be read from what lies round it: an Obsidian vault, a site, and other notes."""

from __future__ import annotations

import os
import posixpath
from functools import partial
from pathlib import Path

from rulepress.markup.front_matter import text_of
from rulepress.markup.surroundings import Surroundings
from rulepress.project.exclusions import load_settings
from rulepress.project.files import Files
from rulepress.project.folders import MARKDOWN_SUFFIXES
from rulepress.project.names import title_of_file
from rulepress.project.notes import may_embed
from rulepress.project.sites import site_of
from rulepress.reporting.problems import Report, RulepressError

SETTINGS = ".obsidian/app.json"
STATBLOCKS = ".obsidian/plugins/obsidian-5e-statblocks/data.json"


def surroundings_of(files: Files, name: str, text: str, *, is_project: bool = False) -> Surroundings:
    """Those of the note `name`. A project is written for rulepress, so only a vault inside it counts as one."""
    folder = (files.root / name).parent
    homes = [each for each in (folder, *folder.parents) if not is_project or files.root in each.parents]
    vault = next((each for each in homes if os.path.isdir(each / ".obsidian")), None)  # noqa: PTH112 (never raises)
    site = site_of(folder) if "{{" in text else None
    if site:
        note_settings(files, site.settings)
    return Surroundings(
        is_vault=vault is not None,
        breaks_lines=vault is not None and _setting(files, vault / SETTINGS, "strictLineBreaks") is not True,
        stats_layout=text_of(_setting(files, vault / STATBLOCKS, "default")) if vault and "statblock" in text else "",
        is_project=is_project,
        site_title=text_of(site.details["title"]) if site else "",
        own_title=title_of_file(files.root / name),
        read_note=partial(_read_note, files, name) if "[[" in text and "`=" in text else None,
    )


def note_settings(files: Files, settings: Path) -> None:
    """Make a change to these settings count as a change to the book."""
    if os.path.isfile(settings):  # noqa: PTH113 (never raises)
        files.opened.add(files.name_of(str(settings)))


def find_note(files: Files, path: str, linking: str) -> str:
    """The file that a wikilink names: beside the note that links to it, or else anywhere."""
    file = path if path.lower().endswith(MARKDOWN_SUFFIXES) else f"{path}.md"
    beside = posixpath.normpath(posixpath.join(posixpath.dirname(linking), file))
    return beside if files.exists(beside) else files.search(file) or beside


def _setting(files: Files, settings: Path, key: str) -> object:
    note_settings(files, settings)
    try:
        return load_settings(settings).get(key)
    except (RulepressError, ValueError, AttributeError, RecursionError):
        return None


def _read_note(files: Files, linking: str, path: str) -> str | None:
    with Report().catching():
        file = find_note(files, path, linking)
        # Read first, so that publishing it later counts as a change.
        text = files.text(file)
        return text if may_embed(files, file, linking) else None
    return None
