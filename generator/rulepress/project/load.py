"""Loads a project folder or a single file, reporting all that is wrong and keeping all that is sound."""

from __future__ import annotations

import posixpath
import re
from collections.abc import Mapping
from dataclasses import replace
from html import escape, unescape
from pathlib import Path
from types import MappingProxyType
from urllib.parse import unquote

from rulepress.problems import Problem, Report, RulepressError
from rulepress.project.code import load_code
from rulepress.project.documents import check_document
from rulepress.project.files import Files
from rulepress.project.grids import check_grid
from rulepress.project.model import ANY_NAME, Project
from rulepress.project.rolls import compile_roll
from rulepress.project.schema import FORMAT, GameSpec, TableSpec
from rulepress.project.settings import settle
from rulepress.project.single import load_single_file
from rulepress.project.source import PROJECT_FILE, Source
from rulepress.project.table_rules import check_links, table_rule
from rulepress.project.toml_file import TomlFile
from rulepress.rules.source import Rulebook
from rulepress.suffixes import PROSE_SUFFIXES
from rulepress.tables import RollTable, read_roll_table, read_sheet, roll_table_of
from rulepress.terminal import say

DEFAULT_CODE = "rules.py"
_PICTURE = re.compile(r'(<img [^<>]*?src=")([^"]*)"')
_LINE = re.compile(r'(<\w+) data-line="\d+"')


def load_project(
    source: Source,
    report: Report,
    settings: Mapping[str, object],
    *,
    allow_code: bool,
    kind: str | None = None,
) -> Project:
    """Raises only when nothing more can be checked. `kind` is what to make of a single file."""
    if source.is_file:
        project = load_single_file(source, kind, report)
        settle(project.spec, None, settings, report)
        return project
    if kind:
        raise RulepressError("--as is for a single file.", "A project names its documents in game.toml.")
    files = Files(source.root)
    toml = TomlFile(files.text(PROJECT_FILE), files.shown(PROJECT_FILE), GameSpec, report)
    _check_format(toml, report)
    spec = toml.validate({"format": FORMAT, "title": source.root.name or "Untitled"})
    rulebook = Rulebook(MappingProxyType(settle(spec, toml, settings, report)))
    project = Project(source, files, spec, rulebook, toml)
    project.broken.update(str(key[1]) for key in toml.dropped if len(key) == 2)
    if any(key in toml.dropped for key in (("rolls",), ("tables",), ("settings",), ("grids",), ("code",))):
        project.broken.add(ANY_NAME)
    for name, roll in spec.rolls.items():
        with report.catching(*project.place("rolls", name)):
            rulebook.rules[name] = compile_roll(project, name, roll)
    for name, table in spec.tables.items():
        with report.catching(*project.place("tables", name, "file")):
            _load_table(project, name, table, report)
    project.broken.update({*spec.rolls, *spec.tables} - {*rulebook.rules, *project.sheets})
    _load_python(project, allow_code, report)
    check_links(project, report)
    for name, grid in list(spec.grids.items()):
        check_grid(project, name, grid, report)
    for name, document in spec.documents.items():
        check_document(project, name, document, report)
    return project


def _check_format(toml: TomlFile[GameSpec], report: Report) -> None:
    version = toml.data.get("format")
    if isinstance(version, int) and version > FORMAT:
        cause = f"This project is in format {version}, and this rulepress reads up to format {FORMAT}."
        raise RulepressError([Problem(cause, "Upgrade rulepress.", toml.file, toml.line("format"))])
    if version != FORMAT:
        remedy = f"Put format = {FORMAT}, with no quotes, on the first line."
        report.error("The project doesn't give a known format.", remedy, toml.file, toml.line("format"))
        toml.data["format"] = FORMAT


def _load_table(project: Project, name: str, spec: TableSpec, report: Report) -> None:
    if name in project.spec.rolls:
        raise RulepressError(f"A roll and a table are both called '{name}'.", "Rename one.")
    data, file = project.files.read(spec.file), project.files.shown(spec.file)
    if not spec.dice and Path(spec.file).suffix.lower() not in PROSE_SUFFIXES:
        sheet, faults = read_sheet(data, file), Report()
        if roll_table_of(sheet, faults) is None and not faults.failed:
            project.sheets[name] = sheet
            return
    table = _with_pictures_found(read_roll_table(data, file, spec.dice, report), project.files, spec.file)
    project.rulebook.rules[name] = table_rule(name, table, title=spec.title, follows_links=True)


def _with_pictures_found(table: RollTable, files: Files, name: str) -> RollTable:
    """A table prints inside another file, where its pictures' folder and its line numbers would mislead."""

    def rooted(source: re.Match[str]) -> str:
        beside = posixpath.join(posixpath.dirname(name), unescape(source[2]))
        return f'{source[1]}{escape(beside)}"' if files.exists(unquote(beside)) else source[0]

    def cell(html: str) -> str:
        return _PICTURE.sub(rooted, _LINE.sub(r"\1", html))

    return replace(table, entries=tuple(replace(each, html=tuple(map(cell, each.html))) for each in table.entries))


def _load_python(project: Project, allow_code: bool, report: Report) -> None:
    names = project.spec.code
    if names is None:
        names = [DEFAULT_CODE] if project.files.exists(DEFAULT_CODE) else []
    if names and not project.source.is_bundled:
        if not allow_code:
            cause = f"This project holds Python ({', '.join(names)}), which --no-code refuses to run."
            remedy = "Read it, and leave out --no-code if you trust it."
            raise RulepressError([Problem(cause, remedy, project.files.shown(names[0]))])
        if present := [name for name in names if project.files.exists(name)]:
            say(f"Running this project's own Python code: {', '.join(present)}")
    load_code(project, names, report)
