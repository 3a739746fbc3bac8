"""The parts of a zine, screen, handout or pocket zine, from its content files."""

from __future__ import annotations

from collections.abc import Iterator

from lxml.html import HtmlElement

from rulepress.compose.outline import HEADINGS, Draft, split_at_headings, title_of
from rulepress.compose.prose import Prose, line_of, tree_of
from rulepress.compose.tags.questions import QuestionLog
from rulepress.problems import Report, RulepressError
from rulepress.project.schema import DocumentSpec

ROLES = {"zine": "chapter", "screen": "panel", "handout": "sheet", "pocket": "leaf"}
# How many headings earn a single file a list of contents, and a page for it.
HEADINGS_FOR_CONTENTS, HEADINGS_FOR_CONTENTS_PAGE = 6, 14
# A single file's page is set larger below the first of these many lines, and in two columns above the second.
FEW_LINES, MANY_LINES = 16, 45
LINE_LENGTH = 60
SHORT_TABLE = 10
MOST_CELLS_IN_COLUMN = 4


class Pages:
    def __init__(self, name: str, spec: DocumentSpec, prose: Prose, questions: QuestionLog, report: Report) -> None:
        self._name, self._spec, self._prose, self._questions, self._report = name, spec, prose, questions, report
        self._project = questions.answers.project

    def content(self) -> list[Draft]:
        spec, is_single = self._spec, self._project.source.is_file
        flows = spec.flow if spec.flow is not None else spec.kind == "zine" or is_single
        drafts = self._read_all("content", spec.content, ROLES[spec.kind], flows)
        if is_single and len(drafts) == 1 and drafts[0].root.find(".//h1") is None:
            title = drafts[0].root.makeelement("h1", {})
            title.text = self._project.spec.title
            drafts[0].root.insert(0, title)
        for number, draft in enumerate(drafts, 1):
            # Panels and pocket pages have no folios, so their headings carry the numbers that references give.
            is_numbered = spec.kind == "screen" or (spec.kind == "pocket" and number > 1)
            if is_numbered and not flows and (heading := draft.root.find("h1")) is not None:
                heading.set("data-number", str(number))
            if is_single:
                draft.role += f" plain {_layout(draft.root) if spec.kind != 'zine' else ''}"
        if spec.kind != "zine":
            return drafts
        has_contents = any(draft.root.find(".//nav[@data-depth]") is not None for draft in drafts)
        headings = sum(len(list(draft.root.iter("h1", "h2"))) for draft in drafts)
        is_wanted = spec.contents_page and not has_contents and (not is_single or headings >= HEADINGS_FOR_CONTENTS)
        if is_wanted and is_single and len(drafts) == 1 and headings < HEADINGS_FOR_CONTENTS_PAGE:
            is_wanted = False
            _list_contents(drafts[0].root)
        return [
            *self._read("cover", spec.cover or "pages/cover.html", "cover", flows=False),
            *(self._read("contents", "pages/contents.html", "contents", flows=True) if is_wanted else ()),
            *drafts,
            *self._read("back-cover", spec.back_cover or "pages/back.html", "back-cover", flows=False),
        ]

    def player_side(self) -> list[Draft]:
        return self._read_all("player-side", self._spec.player_side, "player-side", flows=False)

    def _read_all(self, key: str, names: list[str], role: str, flows: bool) -> list[Draft]:
        drafts = [draft for name in names for draft in self._read(key, name, role, flows=flows)]
        if not drafts:
            is_told = self._report.failed or not names
            remedy = "Write something in it, starting with a # heading."
            raise RulepressError(() if is_told else f"'{self._name}' has nothing to print.", remedy)
        return drafts

    def _read(self, key: str, name: str, role: str, *, flows: bool) -> Iterator[Draft]:
        place, pieces, is_read = self._project.place("documents", self._name, key), [], False
        with self._report.catching(*place):
            is_table = self._project.source.is_file and key == "content" and self._project.holds_table
            html = self._prose.html("pages/table.html", name=self._name) if is_table else self._prose.html(name)
            root = self._prose.tree(html, name)
            pieces = [root] if role in ("cover", "back-cover") else list(split_at_headings(root))
            is_read = True
        if not is_read:
            yield Draft(tree_of("<p>…</p>"), role, *place, f"a page of '{self._name}'", is_unread=True)
        asks, is_own = self._questions.take_unmarked(), self._project.files.exists(name)
        for piece in pieces:
            if flows:
                _keep_tables_together(piece)
            heading = piece.find("h1")
            kind = {"panel": "panel", "chapter": "chapter" if flows else "page"}.get(role, "page")
            label = f"the {role.replace('-', ' ')}" if "cover" in role else f"a {kind} of '{self._name}'"
            if heading is not None and "cover" not in role:
                label = f"the {kind} '{title_of(heading)}' of '{self._name}'"
            # A class on the heading styles the whole part.
            classes = " ".join([role, *(heading.classes if heading is not None else ())])
            file, line = (self._project.files.shown(name), line_of(piece[0]) if len(piece) else 1) if is_own else place
            yield Draft(piece, classes, file, line or 1, label, flows, asks)


def _keep_tables_together(root: HtmlElement) -> None:
    """A short table isn't split between pages, and no table is parted from the line that introduces it."""
    for block in root.xpath("table | div[table]"):
        if len(block.findall(".//tr")) <= SHORT_TABLE and len(block.text_content()) <= SHORT_TABLE * LINE_LENGTH:
            block.classes.add("short-table")
        above = block.getprevious()
        if above is not None and above.tag == "p" and 0 < len(above.text_content()) <= 2 * LINE_LENGTH:
            above.classes.add("before-table")


def _layout(root: HtmlElement) -> str:
    """The class that suits a page or panel of this length. A wide table needs the page as it is."""
    if any(len(row) > MOST_CELLS_IN_COLUMN for row in root.iter("tr")):
        return ""
    blocks = root.iter("p", "li", "tr", "pre", *HEADINGS)
    lines = sum(1 + len(block.text_content()) // LINE_LENGTH for block in blocks)
    lines += FEW_LINES * len(root.findall(".//img"))
    return "roomy" if lines < FEW_LINES else "two-columns" if lines > MANY_LINES else ""


def _list_contents(root: HtmlElement) -> None:
    """A short zine lists its sections under its opening words."""
    for title in root.iter("h1"):
        title.classes.add("unlisted")
    for section in root.findall("h2")[:1]:
        section.addprevious(root.makeelement("nav", {"data-depth": "2"}))
