"""The parts of a zine, screen, handout or pocket zine, from its content files."""

from __future__ import annotations

from collections.abc import Iterator

from rulepress.compose.asking import Asking
from rulepress.compose.outline import Draft, split_at_headings, title_of
from rulepress.compose.prose import Prose, line_of, tree_of
from rulepress.problems import Report, RulepressError
from rulepress.project.schema import DocumentSpec

ROLES = {"zine": "chapter", "screen": "panel", "handout": "sheet", "pocket": "leaf"}
# A single file gets a contents page once it has this many headings to list.
HEADINGS_FOR_CONTENTS = 6


class Pages:
    def __init__(self, name: str, spec: DocumentSpec, prose: Prose, asking: Asking, report: Report) -> None:
        self._name, self._spec, self._prose, self._asking, self._report = name, spec, prose, asking, report
        self._project = asking.oracle.project

    def content(self) -> list[Draft]:
        spec, is_single = self._spec, self._project.source.is_file
        flows = spec.flow if spec.flow is not None else spec.kind == "zine" or is_single
        drafts = self._read_all("content", spec.content, ROLES[spec.kind], flows)
        for number, draft in enumerate(drafts, 1):
            if spec.kind == "screen" and not flows and (heading := draft.root.find("h1")) is not None:
                heading.set("data-number", str(number))
        if spec.kind != "zine":
            return drafts
        has_contents = any(draft.root.find(".//nav[@data-depth]") is not None for draft in drafts)
        headings = sum(len(list(draft.root.iter("h1", "h2"))) for draft in drafts)
        is_wanted = spec.contents and not has_contents and (not is_single or headings >= HEADINGS_FOR_CONTENTS)
        return [
            *self._read("cover", spec.cover or "pages/cover.html", "cover", flows=False),
            *(self._read("contents", "pages/contents.html", "contents", flows=True) if is_wanted else ()),
            *drafts,
            *self._read("back", spec.back or "pages/back.html", "back-cover", flows=False),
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
        asks, is_own = self._asking.take_unmarked(), self._project.files.exists(name)
        for piece in pieces:
            heading = piece.find("h1")
            kind = {"panel": "panel", "chapter": "chapter" if flows else "page"}.get(role, "page")
            label = f"the {role.replace('-', ' ')}" if "cover" in role else f"a {kind} of '{self._name}'"
            if heading is not None and "cover" not in role:
                label = f"the {kind} '{title_of(heading)}' of '{self._name}'"
            # A class on the heading styles the whole part.
            classes = " ".join([role, *(heading.classes if heading is not None else ())])
            file, line = (self._project.files.shown(name), line_of(piece[0]) if len(piece) else 1) if is_own else place
            yield Draft(piece, classes, file, line or 1, label, flows, asks)
