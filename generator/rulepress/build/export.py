"""A project's tables as CSV, Markdown or JSON, or for Foundry VTT."""

from __future__ import annotations

import csv
import io
import json
import re
from collections.abc import Iterator, Mapping
from dataclasses import replace
from math import lcm
from typing import Any, NamedTuple

from rulepress.build.foundry import as_foundry
from rulepress.choices.options import Options
from rulepress.compose.composer import Composer
from rulepress.compose.shown_cells import words_of
from rulepress.dice import parse
from rulepress.document.elements import tree_of
from rulepress.document.tree import Document, Shown
from rulepress.project.model import Project
from rulepress.project.stepped_rolls import steps_of
from rulepress.project.table_files import deck_name
from rulepress.project.table_rules import table_rule
from rulepress.questions.answers import Answers
from rulepress.reporting.numbers import percent
from rulepress.reporting.problems import Report, RulepressError, as_draft
from rulepress.rules.bands import TABLE_LINK
from rulepress.rules.outcomes import describe, plain
from rulepress.rules.parameters import REQUIRED, spelling
from rulepress.rules.rule import Rule
from rulepress.tables import RollTable
from rulepress.tables.guards import guarded
from rulepress.tables.naming import is_same_roll
from rulepress.tables.ranges import is_dash
from rulepress.tables.roll_table import Manner

JSON_FORMAT = 1
WEIGHT = "Weight"


class Table(NamedTuple):
    """A roll table has `dice`, and a range and a chance in each row. Plain data has neither."""

    name: str
    title: str
    header: list[str]
    rows: list[dict[str, Any]]
    dice: str = ""
    parameters: dict[str, Any] = {}  # noqa: RUF012 (never changed)
    # If each column is rolled apart: the dice of each.
    column_dice: tuple[str, ...] = ()

    def grid(self) -> list[list[str]]:
        if not self.dice:
            return [self.header, *([row[column] for column in self.header] for row in self.rows)]
        rows = (
            [_range_in_words(row["range"]), row["result"], *row.get("more", ()), _chance(row)]
            for row in self.rows
            if row["chance"] or self.dice != WEIGHT
        )
        return [[self.dice, *self.header, "Chance"], *rows]


def _chance(row: dict[str, Any]) -> str:
    return percent(row["chance"]) + ("%" if row["chance"] else "")


def _range_in_words(label: str) -> str:
    """In words, 1–3 and 9, 10 can't become dates; with a true minus sign, −2 to 0 can't become a formula."""
    return label.replace("–", " to ").replace(", ", " or ")


def tables_of(project: Project, options: Options, left_out: list[str]) -> Iterator[Table]:
    """The tables that a project prints: declared, typed into its prose, or plain data. `left_out` gets the rest."""
    report = Report()
    composer = Composer(project, options, report)
    documents = _documents(composer, report)
    shown = [document.shown() for document in documents]
    is_whole = options.unpublished or not documents
    for rule in filter(_has_rows, project.rulebook.rules.values()):
        if is_whole or any(_prints(each, rule) for each in shown):
            yield from _roll_tables(composer.answers, rule, project.roll_tables.get(rule.name))
        else:
            left_out.append(rule.name)
    for stem, written in _written_tables(project, documents).items():
        for number, each in enumerate(written, 1):
            read = each if is_whole else _with_shown_heads(each, shown)
            yield from _roll_tables(composer.answers, table_rule(f"{stem}-{number}", read, follows_links=False), read)
    cells = {place: text for each in shown for place, text in each.cells.items()}
    for name, sheet in project.sheets.items():
        whole = Table(spelling(name), sheet.title or name, list(sheet.header), [dict(row.cells) for row in sheet.rows])
        table = whole if is_whole else _with_only(whole, name, cells)
        if table.rows != whole.rows:
            left_out.append(f"part of {whole.name}" if table.rows else whole.name)
        if table.rows or not whole.rows:
            yield table


def _prints(shown: Shown, rule: Rule) -> bool:
    """Whether a document uses a rule, and every one of its results reaches a page."""
    kinds = shown.asked.get(spelling(rule.name), set())
    # The results of a table file may be names that the prose has too, so it must have been listed.
    is_used = kinds & {"table", "odds", "declaration"} or (kinds and rule.banding and not rule.banding.header)
    bands = rule.banding.bands if rule.banding else ()
    cells = (tree_of(html).text_content() for band in bands for html in band.html)
    texts = [*cells, *(text for band in bands if not band.html for text in (band.result, band.detail))]
    # A link prints as its table's title, and a line break parts two words.
    pieces = (words_of(piece).replace(" ", "") for text in texts for piece in TABLE_LINK.split(text)[::2])
    letters = shown.words.replace(" ", "")
    return bool(is_used) and all(piece in letters for piece in pieces)


def _with_shown_heads(table: RollTable, shown: list[Shown]) -> RollTable:
    """CSS may hide a table's title or its columns' names."""

    def if_shown(text: str) -> str:
        letters = words_of(text).replace(" ", "")
        return text if any(letters in each.words.replace(" ", "") for each in shown) else ""

    return replace(table, title=if_shown(table.title), header=tuple(map(if_shown, table.header)))


def _with_only(table: Table, name: str, cells: Mapping[tuple[str, int, str], str]) -> Table:
    """Without the cells that no page shows, nor a row or column that has only those."""
    rows = [
        {key: cells[name, index, key] or text for key, text in row.items() if text and (name, index, key) in cells}
        for index, row in enumerate(table.rows)
    ]
    header = [column for column in table.header if any(column in row for row in rows)]
    kept = [{column: row.get(column, "") for column in header} for row in rows if row]
    return table._replace(header=header, rows=kept)


def _has_rows(rule: Rule) -> bool:
    """A roll that is only notation needs no table: any dice roller takes it as it is."""
    return bool(rule.banding.bands if rule.banding else steps_of(rule))


def _documents(composer: Composer, report: Report) -> list[Document]:
    project = composer.project
    documents = []
    for name in project.documents:
        with report.catching(*project.place("documents", project.declared_as(name))):
            documents.append(composer.read(name, report))
    # A missing picture takes nothing from a table.
    if any(not problem.warning for problem in as_draft(report.problems)):
        raise RulepressError(report.problems)
    return documents


def _written_tables(project: Project, documents: list[Document]) -> dict[str, list[RollTable]]:
    """The roll tables typed into prose, by the first document that prints each. A file's name might spoil the plot."""
    found: dict[str, list[RollTable]] = {}
    seen: set[tuple[str, RollTable]] = set()
    for document in documents:
        kind = project.documents[document.name]
        # A card's template prints once for each row, and its rows go out as a table of their own.
        for printed in () if kind.is_deck and deck_name(document.name) in project.sheets else document.tables:
            if (printed.source, printed.table) not in seen:
                seen.add((printed.source, printed.table))
                found.setdefault(document.name, []).append(printed.table)
    return found


def _roll_tables(answers: Answers, rule: Rule, read: RollTable | None) -> Iterator[Table]:
    """One table for each printed column, since each has dice of its own."""
    header = rule.banding.header if rule.banding else ()
    apart = read.column_dice or (read.dice,) * len(header) if read and read.manner is Manner.EACH_COLUMN else ()
    across = next((parameter for parameter in rule.parameters if parameter.columns), None)
    stand_ins = {
        each.name: next((value for value in (*each.columns, each.bounds.minimum) if value is not None), 1)
        for each in rule.parameters
        if each.default is REQUIRED
    }
    for value in across.columns if across else (None,):
        given = {**stand_ins, across.name: value} if across else stand_ins
        dice, rows = _dice_and_rows(answers, rule, given)
        name = rule.name
        if across and value != across.default:
            name += f"-{across.name}-" + re.sub(r"\W+", "-", re.sub("^-", "minus-", str(value).lower()))
        if not header:
            rows = [{**row, "result": ", ".join(filter(None, (row["result"], row["detail"])))} for row in rows]
        yield Table(name, rule.title, [head or "Result" for head in header or ("",)], rows, dice, given, apart)


def _dice_and_rows(answers: Answers, rule: Rule, given: dict[str, Any]) -> tuple[str, list[dict[str, Any]]]:
    """Results that are not ranges of one total go out as shares of one die."""
    if not rule.banding:
        odds = answers.game.odds(rule.name, **given).items()
        rows = [
            {"result": describe(each), "detail": "", "outcome": plain(each), "chance": chance} for each, chance in odds
        ]
        return _as_one_die(rows)
    values = rule.bind(given)
    answer = answers.read_off(rule.banding, values)
    if rule.banding.steps or parse(answer["dice"]).relation or not answer["rows"][0]["range"]:
        return _as_one_die(answer["rows"])
    # An author's words for a range couldn't be read back.
    placed = zip(answer["rows"], rule.banding.at(values).bands, strict=True)
    return answer["dice"], [{**row, "range": band.totals.label} if band.is_worded else row for row, band in placed]


def _as_one_die(rows: list[dict[str, Any]]) -> tuple[str, list[dict[str, Any]]]:
    sides = lcm(*(row["chance"].denominator for row in rows))
    return WEIGHT, [{**row, "range": str(row["chance"] * sides)} for row in rows]


def as_csv(table: Table) -> bytes:
    """For a spreadsheet."""
    text = io.StringIO()
    # Quoted, since some spreadsheets also split an unquoted cell at a semicolon or tab.
    csv.writer(text, quoting=csv.QUOTE_ALL).writerows([guarded(cell) for cell in row] for row in table.grid())
    # The byte-order mark tells Excel that this is UTF-8.
    return text.getvalue().encode("utf-8-sig")


def as_markdown(table: Table) -> bytes:
    """A heading and a table."""

    def text(cell: str) -> str:
        escaped = re.sub(r"""[\\`*_{}\[\]|~"'#]""", r"\\\g<0>", cell).replace("&", "&amp;")
        return re.sub(r"<(?![\d.])", "&lt;", escaped).replace("\n", "<br>")

    header, *rows = ([text(cell) for cell in row] for row in table.grid())
    lines = [f"| {' | '.join(row)} |" for row in (header, ["---"] * len(header), *rows)]
    return "\n".join([f"# {text(table.title)}", "", *lines, ""]).encode()


def as_json(table: Table) -> bytes:
    """With exact fractions."""
    fields = {key: value for key, value in table._asdict().items() if key != "column_dice"}
    return json.dumps({"format": JSON_FORMAT, **fields}, default=str, ensure_ascii=False, indent=2).encode()


def _by_column(table: Table) -> Iterator[Table]:
    """Foundry throws one die for a table, so a column that has its own becomes a table."""
    if not table.column_dice:
        yield table
    for column, (head, dice) in enumerate(zip(table.header, table.column_dice, strict=False)):
        rows = [row | {"result": (row["result"], *row["more"])[column]} for row in table.rows]
        if not is_same_roll(dice, table.dice):
            rows = [row for row in rows if row["result"] and not is_dash(row["result"])]
        yield Table(f"{table.name}-column-{column + 1}", f"{table.title}: {head}", [head], rows, dice)


def _for_foundry(tables: list[Table], report: Report) -> Iterator[tuple[str, bytes]]:
    """Foundry has only roll tables, and finds one by its title."""

    def title_of(table: Table) -> str:
        values = ", ".join(f"{name} {describe(value)}" for name, value in table.parameters.items())
        return f"{table.title} ({values})" if values else table.title

    tables = [each for table in tables for each in _by_column(table)]
    titles = {table.name: title_of(table) for table in tables if table.dice}
    for table in tables:
        if not table.dice:
            report.warn(f"'{table.name}' is no roll table, so it is left out.", "Export it with --to csv.")
            continue
        try:
            yield table.name, as_foundry(title_of(table), table.dice, table.header, table.rows, titles)
        except RulepressError:
            cause = f"'{table.name}' is left out, since no die in Foundry could give its chances exactly."
            report.warn(cause, "Roll it in the web edition.")


def export_tables(project: Project, options: Options, form: str, report: Report) -> dict[str, bytes]:
    """Each file's name and contents. `report` hears of what is left out."""
    left_out: list[str] = []
    tables = list(tables_of(project, options, left_out))
    if form == "foundry":
        suffix = "foundry.json"
        written = _for_foundry(tables, report)
    else:
        suffix, write = {"csv": ("csv", as_csv), "markdown": ("md", as_markdown), "json": ("json", as_json)}[form]
        written = ((table.name, write(table)) for table in tables)
    files: dict[str, bytes] = {}
    for name, data in written:
        while f"{name}.{suffix}".casefold() in map(str.casefold, files):
            name += "-again"
        files[f"{name}.{suffix}"] = data
    if left_out:
        cause = f"What no page shows is left out: {', '.join(left_out)}."
        remedy = "To export that too, add --unpublished."
        if not files:
            raise RulepressError(cause, remedy)
        report.note(cause, remedy)
    if not files:
        if tables:
            raise RulepressError(problem._replace(warning=False) for problem in report.problems)
        raise RulepressError("There are no roll tables or decks to export.", "Use --to png for the pages.")
    return files
