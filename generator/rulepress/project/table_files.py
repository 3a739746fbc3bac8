"""Loads table files into a project: as rules if they are rolled on, and otherwise as plain data."""

from __future__ import annotations

import posixpath
import re
from dataclasses import replace
from html import escape, unescape
from pathlib import Path
from urllib.parse import unquote

from rulepress.kinds.cards import Cards
from rulepress.kinds.kind import FromTable, Kind
from rulepress.problems import Report, RulepressError, suggest
from rulepress.project.files import Files
from rulepress.project.model import Project
from rulepress.project.schema import TableSpec
from rulepress.project.table_rules import table_rule
from rulepress.rules.parameters import spelling
from rulepress.suffixes import PROSE_SUFFIXES
from rulepress.tables import Entry, RollTable, Sheet, read_roll_table, read_sheet, roll_table_of
from rulepress.tables.cells import Cell, Record, text_cell
from rulepress.tables.errors import choosing_sheet_by
from rulepress.tables.grid import Grid
from rulepress.tables.layout import Shape
from rulepress.tables.ranges import is_range
from rulepress.tables.sheet import sheet_of, with_every_row, without_hidden_rows

_SHEET_KEY = 'sheet = "{}"'
_PICTURE = re.compile(r'(<img [^<>]*?src=")([^"]*)"')
_LINE = re.compile(r'(<\w+) data-line="\d+"')


def deck_name(document: str) -> str:
    """The name under which a document's own rows are kept, clear of any table's."""
    return f"{document} deck"


def load_table(project: Project, name: str, spec: TableSpec, report: Report) -> None:
    """Load a table that game.toml declares."""
    if name in project.spec.rolls:
        raise RulepressError(f"A roll and a table are both called '{name}'.", "Rename one.")
    with choosing_sheet_by(_SHEET_KEY):
        if not spec.dice and Path(spec.file).suffix.lower() not in PROSE_SUFFIXES:
            sheet = _sheet(project.files, spec.file, spec.sheet)
            if _is_plain_data(sheet, report):
                project.sheets[name] = sheet
                return
        table = _roll_table(project.files, spec.file, spec.sheet, spec.dice, report)
    table = _with_pictures_found(table, project.files, spec.file)
    project.rulebook.rules[name] = table_rule(name, table, title=spec.title, follows_links=True)


def load_rows(project: Project, name: str, document: Kind, report: Report) -> None:
    """Load the table from whose rows a declared document is made."""
    if isinstance(document, FromTable) and document.table:
        with report.catching(*project.place("documents", name, "table")), choosing_sheet_by(_SHEET_KEY):
            sheet = _sheet(project.files, document.table, document.sheet)
            # A template of the author's own names the columns, so the first row must be their header.
            if isinstance(document, Cards) and not document.templates:
                sheet = with_every_row(sheet, report)
            sheet = without_hidden_rows(sheet, report)
            with report.catching(*project.place("documents", name, "by-setting")):
                project.sheets[deck_name(name)] = _rows_for_setting(sheet, document.by_setting, project)
    if deck_name(name) not in project.sheets:
        project.broken.add(deck_name(name))


def load_lone_table(project: Project, name: str, worksheet: str, kind: str | None, report: Report) -> tuple[str, str]:
    """Load the file that is the whole project. Gives the kind of document that suits it, and its title if any."""
    file = project.source.name
    sheet = _sheet(project.files, file, worksheet)
    if kind == "cards":
        project.sheets[deck_name(name)] = _as_deck(sheet, report)
        return kind, "" if Path(file).suffix.lower() in PROSE_SUFFIXES else sheet.title
    if _is_plain_data(sheet, report):
        if kind:
            project.sheets[name] = sheet
        else:
            project.sheets[deck_name(name)] = _as_deck(sheet, report)
        return kind or "cards", sheet.title
    table = _roll_table(project.files, file, worksheet, "", report)
    project.rulebook.rules[name] = table_rule(name, table, follows_links=False)
    return kind or "handout", sheet.title


def _sheet(files: Files, file: str, worksheet: str) -> Sheet:
    return read_sheet(files.read(file), files.shown(file), sheet=worksheet)


def _roll_table(files: Files, file: str, worksheet: str, dice: str, report: Report) -> RollTable:
    return read_roll_table(files.read(file), files.shown(file), dice, report, sheet=worksheet)


def _rows_for_setting(sheet: Sheet, setting: str, project: Project) -> Sheet:
    if not setting:
        return sheet
    choices = project.find("setting", setting, project.spec.settings).choices
    faults = Report()
    for row in sheet.rows:
        if spelling(row.get(setting)) not in ("", *map(spelling, choices)):
            cause = f"There is no {setting} choice '{row.get(setting)}'."
            faults.error(cause, suggest(row.get(setting), choices), row.file, row.line)
    faults.raise_if_failed()
    wanted = ("", spelling(project.rulebook.settings[setting]))
    return sheet.only([index for index, row in enumerate(sheet.rows) if spelling(row.get(setting)) in wanted])


def _is_plain_data(sheet: Sheet, report: Report) -> bool:
    """Whether it is no roll table. If that is only because its dice are unclear, `report` gets the hint."""
    faults = Report()
    if roll_table_of(sheet, faults) or faults.failed:
        return False
    report.extend(faults.problems)
    return True


def _as_deck(sheet: Sheet, report: Report) -> Sheet:
    """The rows that make cards. A roll table of any shape gives one for each result, and its faults only warn."""
    faults = Report()
    table = roll_table_of(sheet, faults)
    if table is None or not sheet.hidden_columns:
        report.extend(problem._replace(warning=True) for problem in faults.problems)
    is_hiding = sheet.hidden_rows or sheet.hidden_columns
    if table is None or is_hiding or (table.shape is not Shape.ACROSS and len(table.entries) == len(sheet.rows)):
        if table is None or is_range(sheet.header[0]):
            sheet = with_every_row(sheet, report)
        return without_hidden_rows(sheet, report)
    header = Record(cells=tuple(map(text_cell, (table.dice, *table.header))), line=sheet.line)
    rows = (Record(cells=_cells_of(entry), line=entry.line) for entry in table.entries)
    return sheet_of(Grid(header=header, rows=tuple(rows), file=sheet.file, line=sheet.line))


def _cells_of(entry: Entry) -> tuple[Cell, ...]:
    results = (text_cell(text)._replace(formatted=shown) for text, shown in zip(entry.cells, entry.shown, strict=True))
    return (text_cell(entry.span.label), *results)


def _with_pictures_found(table: RollTable, files: Files, name: str) -> RollTable:
    """A table prints inside another file, where its pictures' folder and its line numbers would mislead."""

    def rooted(source: re.Match[str]) -> str:
        beside = posixpath.join(posixpath.dirname(name), unescape(source[2]))
        return f'{source[1]}{escape(beside)}"' if files.exists(unquote(beside)) else source[0]

    def cell(html: str) -> str:
        return _PICTURE.sub(rooted, _LINE.sub(r"\1", html))

    return replace(table, entries=tuple(replace(each, html=tuple(map(cell, each.html))) for each in table.entries))
