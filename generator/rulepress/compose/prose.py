"""One content file, into a tree: tags run, Markdown read, roll tables given their odds, pictures found."""

from __future__ import annotations

import re
from collections import Counter
from dataclasses import replace
from html import escape
from pathlib import PurePosixPath
from typing import Any

from lxml import html as trees
from lxml.html import HtmlElement

from rulepress.compose.assets import Assets, Place
from rulepress.compose.clean import FETCHING_STYLE
from rulepress.compose.jinja.templates import TOKEN, Rendered, Templates, is_html
from rulepress.compose.tags.figures import Figures
from rulepress.compose.tags.questions import QuestionLog
from rulepress.markup import parse_markdown
from rulepress.problems import Report
from rulepress.project.table_rules import table_rule
from rulepress.tables import RollTable, find_roll_tables

_BLOCK = re.compile(r"\s*<(div|figure|table|nav|ol|ul|section|p|h[1-6])\b")
_PERCENTAGE = re.compile(r"(?<![\w.])\d+(?:[.,]\d+)?\s?(?:%|per\s?cent\b)")
_NOT_PROSE = re.compile(r"`[^`]*`|<[a-zA-Z][^<>]*>|\]\([^()]*\)|https?://\S+")


def inner_html(element: HtmlElement) -> str:
    return escape(element.text or "", quote=False) + "".join(
        trees.tostring(each, encoding="unicode") for each in element
    )


def line_of(element: HtmlElement) -> int | None:
    lines = (each.get("data-line", "") for each in (element, *element.iterancestors()))
    return next((int(line) for line in lines if line.isdecimal() and len(line) < 10), None)


def tree_of(html: str) -> HtmlElement:
    root = trees.document_fromstring(f"<html><body>{html}</body></html>", trees.HTMLParser(huge_tree=True)).body
    assert root is not None
    return root


class Prose:
    def __init__(self, templates: Templates, questions: QuestionLog, figures: Figures, assets: Assets) -> None:
        self._templates, self._questions, self._figures, self._assets = templates, questions, figures, assets
        self._project = questions.answers.project
        # The roll tables met so far, by file, as they stood once the tags had run.
        self.tables: dict[str, list[RollTable]] = {}

    def html(self, name: str, /, **context: Any) -> str:
        return self._templates.html(name, **context) if is_html(name) else self._markdown(name, context)

    def tree(self, html: str, name: str, row: tuple[str, int] | None = None) -> HtmlElement:
        """Parse the HTML that file `name` gave, and take in its pictures. A card's faults go to its `row`."""
        root, report = tree_of(html), self._templates.report

        def place(element: HtmlElement) -> tuple[str, int | None]:
            return row or (self._project.files.shown(name), line_of(element))

        for picture in list(root.iter("img")):
            source = picture.get("src", "")
            if source not in self._assets.contents:
                with report.catching(*place(picture)):
                    picture.set("src", "")
                    picture.set("src", self._assets.image(source, Place(self._project.files, name)))
            if not picture.get("src"):
                picture.drop_tree()
            elif not picture.get("alt", "").strip():
                remedy = "Describe it for readers who can't see it: ![A map of the town](map.png)."
                report.warn(f"The picture '{source[:60]}' has no description.", remedy, *place(picture))
                picture.set("alt", PurePosixPath(source[:60]).stem or "-")
        for element in root.iterfind(".//*[@style]"):
            if FETCHING_STYLE.search(element.get("style", "")):
                remedy = "Put it in a style sheet named in game.toml."
                report.error("A style attribute can't refer to a file or address.", remedy, *place(element))
        return root

    def _markdown(self, name: str, context: dict[str, Any]) -> str:
        files, found, shown = self._project.files, Report(), self._project.files.shown(name)
        if self._project.source.is_file:
            text = files.text(name)
            rendered = Rendered(text, [(shown, number + 1) for number in range(text.count("\n") + 1)])
        else:
            rendered = self._templates.markdown(name, **context)

        def origin(line: int | None) -> tuple[str, int]:
            return rendered.origins[min((line or 1), len(rendered.origins)) - 1]

        root, tables = tree_of(""), []
        with found.catching(name):
            root = parse_markdown(rendered.text, name, found)
            tables = find_roll_tables(root, name, found)
        # A faulty table's own message says all that is needed about its chances.
        exempt = {line_of(row) for table in root.iter("table") for row in table.iter("tr") if found.failed}
        exempt |= {entry.line for _, table in tables if table.typed_chances for entry in table.entries}
        _warn_of_percentages(rendered.text, exempt, name, found)
        for problem in found.problems:
            file, line = origin(problem.line)
            self._templates.report.extend([problem._replace(file=file, line=line)])
        for element in root.iterfind(".//*[@data-line]"):
            file, line = origin(line_of(element))
            if file == shown:
                element.set("data-line", str(line))
            else:
                del element.attrib["data-line"]
        self.tables[name] = [self._as_printed(table) for _, table in tables]
        seen: Counter[tuple[str, ...]] = Counter()
        for element, table in tables:
            seen[table.header] += 1
            self._give_odds(element, table, name, seen[table.header])
        self._unwrap_blocks(root)
        return self._templates.restore(inner_html(root))

    def _as_printed(self, table: RollTable) -> RollTable:
        def text(cell: str) -> str:
            return TOKEN.sub(lambda token: tree_of(self._templates.restore(token[0])).text_content(), cell)

        rows = (replace(row, result=text(row.result), cells=tuple(map(text, row.cells))) for row in table.entries)
        return replace(table, title=text(table.title), header=tuple(map(text, table.header)), entries=tuple(rows))

    def _give_odds(self, element: HtmlElement, table: RollTable, name: str, number: int) -> None:
        key, _ = self._questions.ask("written-table", name, {}, head=table.header, number=number)
        rule = table_rule(name, table, follows_links=False)
        if (caption := element.find("caption")) is not None:
            caption.tag, caption.tail = "p", None
            caption.set("class", "table-title")
            element.addprevious(caption)
        figure = self._figures.written(rule, [key], True if table.typed_chances else None)
        element.clear(keep_tail=True)
        element.tag, element.text = "p", self._templates.stash(figure)

    def _unwrap_blocks(self, root: HtmlElement) -> None:
        """A table or figure can't stand inside a paragraph."""
        for paragraph in list(root.iter("p")):
            tokens = [token[0] for token in TOKEN.finditer(paragraph.text or "")]
            is_alone = tokens and not len(paragraph) and not TOKEN.sub("", paragraph.text or "").strip()
            if is_alone and any(_BLOCK.match(self._templates.restore(token)) for token in tokens):
                paragraph.drop_tag()


def _warn_of_percentages(text: str, exempt: set[int | None], file: str, report: Report) -> None:
    if "%" not in text and "cent" not in text:
        return
    is_code = False
    for number, line in enumerate(text.split("\n"), 1):
        is_code ^= line.lstrip().startswith(("```", "~~~"))
        if is_code or number in exempt or ("%" not in line and "cent" not in line):
            continue
        for typed in _PERCENTAGE.findall(_NOT_PROSE.sub("", line)):
            marked = re.sub(r"%|\s?per\s?cent", r"\\%", typed)
            remedy = f"If it is a chance, use the chance tag in a project. If you mean it as typed, write {marked}."
            report.warn(f"'{typed}' is typed in, so it won't follow the rules.", remedy, file, number)
