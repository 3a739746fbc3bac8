"""Makes a project of one Markdown or table file, with no set-up."""

from __future__ import annotations

from rulepress.markup import parse_markdown
from rulepress.problems import Problem, Report, RulepressError
from rulepress.project.documents import deck_name
from rulepress.project.files import Files
from rulepress.project.model import Project
from rulepress.project.schema import FORMAT, DocumentSpec, GameSpec
from rulepress.project.source import PROJECT_FILE, Source
from rulepress.project.table_rules import table_rule
from rulepress.rules.parameters import titled
from rulepress.rules.source import Rulebook
from rulepress.suffixes import PROSE_SUFFIXES, TABLE_SUFFIXES
from rulepress.tables import Sheet, read_roll_table, read_sheet, roll_table_of
from rulepress.tables.grid import Grid, Record, text_cell
from rulepress.tables.sheet import sheet_of


def load_single_file(source: Source, kind: str | None, report: Report) -> Project:
    files, file, name = Files(source.root), source.path.name, source.path.stem
    suffix, shown = source.path.suffix.lower(), files.shown(source.path.name)
    if suffix not in TABLE_SUFFIXES:
        remedy = "Save it as Markdown (.md), CSV, TSV, xlsx or ods."
        raise RulepressError([Problem(f"rulepress can't read '{suffix or file}' files.", remedy, shown)])
    # The index page has this name already.
    name = f"{name}-document" if name.casefold() == "index" else name
    details = {"title": titled(name.replace("_", " "))}
    rulebook, sheets = Rulebook({}), {}
    if kind == "cards":
        sheets[deck_name(name)] = _deck(read_sheet(files.read(file), shown), report)
    elif suffix in PROSE_SUFFIXES:
        details |= _details(files.text(file), shown)
        if files.exists(PROJECT_FILE) and "{{" in files.text(file):
            remedy = "To run them, build the project beside it: name its folder, with --only for one document."
            report.warn("A single file is plain Markdown, so its tags print as typed.", remedy, shown)
    else:
        sheet, faults = read_sheet(files.read(file), shown), Report()
        details["title"] = sheet.title or details["title"]
        if roll_table_of(sheet, faults) is None and not faults.failed:
            kind = kind or "cards"
            sheets[deck_name(name) if kind == "cards" else name] = sheet
        else:
            kind = kind or "handout"
            table = read_roll_table(files.read(file), shown, report=report)
            rulebook.rules[name] = table_rule(name, table, follows_links=False)
    keys = {"table": file} if kind == "cards" else {"content": [file]}
    document = DocumentSpec.model_validate({"kind": kind or "zine", **keys})
    spec = GameSpec.model_validate({"format": FORMAT, "title": name}).model_copy(
        update={**details, "documents": {name: document}}
    )
    return Project(source, files, spec, rulebook, sheets=sheets)


def _deck(sheet: Sheet, report: Report) -> Sheet:
    """A roll table's faults only warn, as cards need no odds. One that is set side by side gives a card a result."""
    faults = Report()
    table = roll_table_of(sheet, faults)
    report.extend(problem._replace(warning=True) for problem in faults.problems)
    if table is None or len(table.entries) == len(sheet.rows):
        return sheet
    header = Record(tuple(map(text_cell, (table.dice, *table.header))), sheet.line)
    rows = (Record(tuple(map(text_cell, (each.span.label, *each.cells))), each.line) for each in table.entries)
    return sheet_of(Grid(header, tuple(rows), sheet.file, sheet.line))


def _details(text: str, file: str) -> dict[str, str]:
    """The title and the like, from front matter or else an opening heading."""
    root = parse_markdown(text, file, Report())
    found = {key: root.get(f"data-{key}", "") for key in ("title", "subtitle", "author")}
    found["language"] = root.get("data-lang", "")
    headings = root.findall("h1")
    if len(headings) == 1 or (headings and headings[0].getnext() in headings):
        found["title"] = found["title"] or headings[0].text_content().strip()
    return {key: value for key, value in found.items() if value}
