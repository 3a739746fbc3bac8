"""A project's tables as CSV, Markdown or JSON."""

from __future__ import annotations

import csv
import io
import json
import re
from collections.abc import Iterator
from math import lcm
from typing import Any, NamedTuple

from rulepress.compose.composer import Composer
from rulepress.dice import parse
from rulepress.kinds.cards import Cards
from rulepress.numbers import percent
from rulepress.options import Options
from rulepress.problems import Report, RulepressError, as_draft
from rulepress.project.model import Project
from rulepress.project.stepped_rolls import steps_of
from rulepress.project.table_rules import table_rule
from rulepress.questions.answers import Answers
from rulepress.rules.outcomes import describe, plain
from rulepress.rules.parameters import REQUIRED, spelling
from rulepress.rules.rule import Rule
from rulepress.tables import RollTable
from rulepress.tables.guards import guarded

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


def tables_of(project: Project, options: Options) -> Iterator[Table]:
    """Every table of a project: declared, typed into its prose, or plain data."""
    report = Report()
    composer = Composer(project, options, report)
    answers = composer.answers
    rules = [rule for rule in project.rulebook.rules.values() if _has_rows(rule)]
    for file, tables in _written_tables(composer, report).items():
        stem = re.sub(r"[\W_]+", "-", file.rpartition(".")[0]).strip("-") or "table"
        rules += [table_rule(f"{stem}-{number}", each, follows_links=False) for number, each in enumerate(tables, 1)]
    for rule in rules:
        yield from _roll_tables(answers, rule)
    for name, sheet in project.sheets.items():
        yield Table(spelling(name), sheet.title or name, list(sheet.header), [dict(row.cells) for row in sheet.rows])


def _has_rows(rule: Rule) -> bool:
    """A roll that is only notation needs no table: any dice roller takes it as it is."""
    return bool(rule.banding.bands if rule.banding else steps_of(rule))


def _written_tables(composer: Composer, report: Report) -> dict[str, list[RollTable]]:
    """The roll tables typed into each content file, as the documents print them."""
    project = composer.project
    found: dict[str, dict[RollTable, None]] = {}
    for name, kind in project.documents.items():
        # A card's template prints once for each row, and its rows go out as a table of their own.
        if not (isinstance(kind, Cards) and kind.table):
            with report.catching(*project.place("documents", project.declared_as(name))):
                for printed in composer.read(name, report).tables:
                    found.setdefault(printed.source, {})[printed.table] = None
    # A missing picture takes nothing from a table.
    if any(not problem.warning for problem in as_draft(report.problems)):
        raise RulepressError(report.problems)
    return {file: list(tables) for file, tables in found.items()}


def _roll_tables(answers: Answers, rule: Rule) -> Iterator[Table]:
    """One table for each printed column, since each has dice of its own."""
    header = rule.banding.header if rule.banding else ()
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
        yield Table(name, rule.title, [head or "Result" for head in header or ("",)], rows, dice, given)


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
    return json.dumps({"format": JSON_FORMAT, **table._asdict()}, default=str, ensure_ascii=False, indent=2).encode()


def export_tables(project: Project, options: Options, form: str) -> dict[str, bytes]:
    """Each file's name and contents."""
    suffix, write = {"csv": ("csv", as_csv), "markdown": ("md", as_markdown), "json": ("json", as_json)}[form]
    files: dict[str, bytes] = {}
    for table in tables_of(project, options):
        name = table.name
        while f"{name}.{suffix}".casefold() in map(str.casefold, files):
            name += "-again"
        files[f"{name}.{suffix}"] = write(table)
    if not files:
        raise RulepressError("There are no roll tables or decks to export.", "Use --to png for the pages.")
    return files
