"""The tables that `odds` and `roll` are asked about: a file's one, a project's, or those under a heading of a book."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from rulepress.choices.options import Options
from rulepress.choices.suffixes import PROSE_SUFFIXES
from rulepress.cli.shared import chosen_source, load
from rulepress.dice import warnings_about
from rulepress.project.files import Files, check_readable
from rulepress.project.table_rules import table_rule
from rulepress.reporting.problems import Report, RulepressError, suggest
from rulepress.reporting.terminal import say
from rulepress.rules.bands import Basis
from rulepress.rules.parameters import spelling
from rulepress.rules.source import Rulebook
from rulepress.tables import read_roll_table
from rulepress.tables.rolling import TableRoll, describe_file

if TYPE_CHECKING:
    from rulepress.document.tree import Document, PageTable
    from rulepress.project.model import Project

MODIFIER = "modifier"


class Tables(NamedTuple):
    """Those that were `asked` for, and by their names all that a result may lead to."""

    asked: list[TableRoll]
    linked: Mapping[str, TableRoll]
    rulebook: Rulebook
    # Whether it is one throw that the project also has as a rule.
    is_rule: bool = False

    def modifier(self, values: Mapping[str, str]) -> int:
        """The one value that a table takes, and only if its words say to add something."""
        takes_one = any(lookup.is_modified for roll in self.asked for lookup in roll.ways[0])
        for name, value in values.items():
            if not takes_one or spelling(name) != MODIFIER:
                remedy = f"Give {MODIFIER}=2, or nothing." if takes_one else "It takes no values, so leave it out."
                raise RulepressError(f"This table has no parameter '{name}'.", remedy)
            try:
                return int(value.replace("−", "-"))
            except ValueError:
                raise RulepressError(
                    f"The {MODIFIER} '{value}' isn't a whole number.", "Give one such as -1."
                ) from None
        if takes_one:
            say(f"note: This is for +0, and the table says to add a modifier. Give it as {MODIFIER}=2.")
        return 0

    @property
    def may_repeat(self) -> bool:
        dice = (each for roll in self.asked for each in (roll.table, *roll.table.beside))
        return any(each.basis is Basis.ONE_ROLL for each in dice)


def declared_table(project: Project, name: str) -> Tables:
    """One that game.toml declares."""
    rules = project.rulebook.rules
    linked = {
        key: describe_file(rules[key].title, table, follows_links=project.has_templates)
        for key, table in project.roll_tables.items()
    }
    return Tables([linked[name]], linked, project.rulebook, is_rule=len(linked[name].ways[0]) == 1)


def table_file(name: str, options: Options) -> Tables:
    check_readable(name, name)
    path = Path(name).resolve()
    try:
        table = read_roll_table(Files(path.parent).read(path.name), name, sheet=options.sheet or "")
    except RulepressError:
        # In a manuscript, a table may have several dice, or stand beside others that aren't rolled on.
        with Report().catching():
            if path.suffix.lower() in PROSE_SUFFIXES and not options.sheet:
                tables = tables_in_book(name, "", options)
                if len(tables.asked) == 1:
                    return tables
        raise
    for warning in warnings_about(table.dice):
        say(f"note: {warning.cause}")
    # A result is told as the spreadsheet shows it.
    table = replace(table, entries=tuple(replace(entry, result=entry.shown[0]) for entry in table.entries))
    rulebook = Rulebook({})
    rulebook.rules[name] = table_rule(name, table, follows_links=False)
    return Tables([describe_file(table.title, table, follows_links=False)], {}, rulebook)


def tables_in_book(book: str | None, heading: str, options: Options) -> Tables:
    """All that stand under a heading, which may be named by those above it, as in Wolf#Loot."""
    from rulepress.compose.composer import Composer

    project = load(chosen_source(book), options)
    # A picture that is missing takes nothing from a table, and one with faults is no roll table.
    report = Report()
    composer = Composer(project, options, report)
    titles: list[str] = []
    for name in project.documents:
        with report.catching():
            document = composer.read(name, report)
            if found := _under(heading, document):
                linked = {each.name: each.roll for each in document.rolled}
                return Tables([each.roll for each in found], linked, project.rulebook)
            titles += [each.roll.title for each in document.rolled]
    near = suggest(heading, dict.fromkeys(filter(None, titles))) if titles else ""
    remedy = f"{near} `rulepress check` says why a table has no odds.".strip()
    raise RulepressError(f"No roll table stands under a heading '{heading}'.", remedy)


def _under(heading: str, document: Document) -> list[PageTable]:
    from rulepress.document.elements import title_of
    from rulepress.markup.tree import loosely
    from rulepress.tables.naming import without_dice

    *above, last = map(loosely, heading.split("#"))
    sections: dict[object, list[PageTable]] = {}
    for table in document.rolled:
        path = [(None, [document.title]), *((each, [title_of(each), each.get("id", "")]) for each in table.headings)]
        path.append((table.figure, [table.roll.title]))
        wanted = [*above, last]
        for section, names in path:
            if wanted[0] in {loosely(form) for name in names for form in (name, without_dice(name))}:
                wanted.pop(0)
            if not wanted:
                sections.setdefault(section, []).append(table)
                break
    if len(sections) > 1:
        cause = f"{len(sections)} headings are called '{heading}', and this is the first."
        say(f"note: {cause} For another, name the heading above it too, as in Chapter#{heading}.")
    return next(iter(sections.values()), []) if heading.strip() else document.rolled
