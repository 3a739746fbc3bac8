"""Checks the documents that game.toml declares, and gives each its kind."""

from __future__ import annotations

from rulepress.choices.options import Options
from rulepress.choices.suffixes import is_picture
from rulepress.kinds import kind_named
from rulepress.kinds.kind import Kind
from rulepress.paper import PAPERS
from rulepress.project.model import Project
from rulepress.project.notes import names_several, notes_in
from rulepress.project.secrets import is_withheld
from rulepress.project.settings import check_condition
from rulepress.project.table_files import deck_name, load_rows
from rulepress.reporting.problems import Report

_OWN_ENDINGS = ("-print", "-print-cover", "-bleed", "-players", "-calibration")


def load_document(project: Project, name: str, spec: Kind, options: Options, report: Report) -> None:
    """`spec` may hold the keys of any kind. Those of its own are kept."""

    def place(*key: str) -> tuple[str, int | None]:
        return project.place("documents", name, *key)

    others = {other.casefold() for other in project.spec.documents if other != name}
    taken = {"index", *others, *(other + ending for other in others for ending in _OWN_ENDINGS)}
    if name.casefold() in taken:
        report.error(f"The files of '{name}' would overwrite another's.", "Rename the document.", *place())
    kind = kind_named(spec.kind)
    given = {field: value for field, value in spec if field in spec.model_fields_set}
    for field in sorted(given.keys() - kind.model_fields.keys()):
        key = field.replace("_", "-")
        report.error(f"'{key}' has no meaning for the kind '{spec.kind}'.", "Remove it.", *place(key))
    with report.catching(*place("when")):
        check_condition(project, spec.when)
    document = kind.model_construct(**{field: value for field, value in given.items() if field in kind.model_fields})
    needed = kind.needed_key
    is_told = project.toml and ("documents", name, needed) in project.toml.dropped
    if not document.has_source and not is_told:
        report.error(f"The document '{name}' has no {needed}.", f'Add {needed} = "FILE".', *place())
    with report.catching(*place("size")):
        document.page_size(PAPERS[project.spec.paper])
    load_rows(project, name, document, report)
    if _is_all_secret(project, name, document):
        project.sheets.pop(deck_name(name), None)
    elif project.applies(document.when):
        add_document(project, name, document, options)


def _is_all_secret(project: Project, name: str, document: Kind) -> bool:
    """Whether this is the players' edition, and the document has nothing for it."""
    files = project.files
    if not files.edition.is_for_players:
        return False
    if (sheet := project.sheets.get(deck_name(name))) and sheet.grid.is_all_secret:
        return True
    # Its faults are reported when it is composed.
    with Report().catching():
        content: list[str] = getattr(document, "content", [])
        folders = {each: notes_in(files, each) for each in content if names_several(files, each)}
        is_left = any(notes.printed or not notes.secret for notes in folders.values())
        return bool(content) and not is_left and all(each in folders or is_withheld(files, each) for each in content)
    return False


def add_document(project: Project, name: str, document: Kind, options: Options) -> None:
    """List a document to be built, with any that it brings."""
    named = {name: getattr(options, name) for name in ("cover", "back_cover", "card_back")}
    covers = {name: project.files.admit(path) for name, path in named.items() if path}
    sides = tuple(project.files.admit(each) if is_picture(each) else each for each in options.player_side)
    document = document.with_options(options._replace(**covers, player_side=sides))  # type: ignore[arg-type]
    project.documents[name] = document
    for ending, companion in document.companions().items():
        project.documents[name + ending] = companion
