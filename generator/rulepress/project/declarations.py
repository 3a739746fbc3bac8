"""The lines of game.toml that declare a roll or grid, for a page to quote."""

from __future__ import annotations

from rulepress.project.model import Project
from rulepress.project.source import PROJECT_FILE
from rulepress.project.toml_text import Key, key_lines

# These only name and describe it, which the page that quotes it does already.
_LEFT_OUT = (("title",), ("about",))


def declaration_lines(project: Project, name: str) -> list[str]:
    """As they were typed, without blank lines and lines of comment."""
    sections = dict.fromkeys(project.spec.grids, "grids") | dict.fromkeys(project.spec.rolls, "rolls")
    wanted = (project.find("roll or grid", name, sections), name)
    text = project.files.text(PROJECT_FILE)
    keys = {line: key for key, line in key_lines(text)}
    key: Key = ()
    lines = []
    for number, line in enumerate(text.split("\n"), 1):
        key = keys.get(number, key)
        if key[:2] == wanted and key[2:] not in _LEFT_OUT and line.strip() and not line.lstrip().startswith("#"):
            lines.append(line.rstrip())
    return lines
