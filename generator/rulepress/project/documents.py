"""Checks the documents that game.toml declares, and reads each deck's table."""

from __future__ import annotations

from rulepress.problems import Report
from rulepress.project.model import Project
from rulepress.project.schema import DocumentSpec
from rulepress.project.settings import check_condition
from rulepress.tables import read_sheet

_PAGES = {"content", "flow"}
_KEYS = {
    "zine": _PAGES | {"cover", "back_cover", "contents_page", "creep"},
    "screen": _PAGES | {"orientation", "player_side"},
    "handout": _PAGES | {"orientation"},
    "pocket": _PAGES,
    "cards": {"table", "front", "back", "size", "flip", "back_offset", "spares"},
}
_SHARED_KEYS = {"kind", "title", "about", "when"}
_OWN_ENDINGS = ("-print", "-bleed", "-players", "-calibration")


def deck_name(document: str) -> str:
    """The name under which a deck's rows are kept, clear of any table's."""
    return f"{document} deck"


def check_document(project: Project, name: str, spec: DocumentSpec, report: Report) -> None:
    def place(*key: str) -> tuple[str, int | None]:
        return project.place("documents", name, *key)

    others = {other.casefold() for other in project.spec.documents if other != name}
    taken = {"index", *others, *(other + ending for other in others for ending in _OWN_ENDINGS)}
    if name.casefold() in taken:
        report.error(f"The files of '{name}' would overwrite another's.", "Rename the document.", *place())
    for key in sorted(spec.model_fields_set - _SHARED_KEYS - _KEYS[spec.kind]):
        key = key.replace("_", "-")
        report.error(f"'{key}' has no meaning for the kind '{spec.kind}'.", "Remove it.", *place(key))
    with report.catching(*place("when")):
        check_condition(project, spec.when)
    needed = "table" if spec.kind == "cards" else "content"
    if not getattr(spec, needed):
        if not (project.toml and ("documents", name, needed) in project.toml.dropped):
            report.error(f"The document '{name}' has no {needed}.", f'Add {needed} = "FILE".', *place())
    elif spec.kind == "cards":
        with report.catching(*place("table")):
            sheet = read_sheet(project.files.read(spec.table), project.files.shown(spec.table))
            project.sheets[deck_name(name)] = sheet
    if spec.kind == "cards" and deck_name(name) not in project.sheets:
        project.broken.add(deck_name(name))
