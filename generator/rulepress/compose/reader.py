"""Reads the files and rows of one document, for its kind to make parts of."""

from __future__ import annotations

import posixpath
from collections.abc import Iterator, Mapping
from typing import Any

from lxml.html import HtmlElement

from rulepress.compose.context import Context
from rulepress.compose.deck import Deck
from rulepress.compose.prose import Prose
from rulepress.compose.tags.rows import row_of
from rulepress.document.chapters import title_chapter
from rulepress.document.elements import Position, tree_of
from rulepress.document.tree import Part
from rulepress.kinds.cards import Cards
from rulepress.paper import Paper, Size, cards_per_sheet
from rulepress.problems import AlreadyReported, RulepressError
from rulepress.project.reading_order import chapters_of, names_several
from rulepress.project.table_files import deck_name


class DocumentReader:
    def __init__(self, context: Context, *, name: str, title: str, paper: Paper, size: Size) -> None:
        self.name = name
        self.title = title
        self.paper = paper
        self.size = size
        self.prose = Prose(context)
        self._context = context
        self._project = context.project
        self._row_asks: frozenset[str] = frozenset()

    def read(self, key: str, file: str, role: str, **values: Any) -> Part:
        project = self._project
        named_at = project.position("documents", project.declared_as(self.name), key)
        with self._context.report.catching(*project.locate(named_at)):
            if names_several(project.files, file):
                position = named_at
                root = self._folder(file, values)
            else:
                file = posixpath.normpath(file.replace("\\", "/"))
                position = Position(file, 1) if project.files.exists(file) else named_at
                root = self.prose.tree(file, position, **values)
            asks = self._row_asks | self._context.questions.take_unmarked()
            return Part(root=root, role=role, position=position, asks=asks, source=file)
        return Part(root=tree_of("<p>…</p>"), role=role, position=named_at, is_unread=True)

    def rows(self) -> Iterator[Mapping[str, str]]:
        questions = self._context.questions
        table = deck_name(self.name)
        _, count = questions.ask("rows", table, {}, count=True)
        questions.take_unmarked()
        if not count:
            raise RulepressError(f"The table of '{self.name}' has no rows.", "Add one under the header.")
        for number in range(1, count + 1):
            row = row_of(self._context, table, number)
            self._row_asks = questions.take_unmarked()
            yield row

    def cards(self, keys: Cards) -> list[Part]:
        per_sheet = cards_per_sheet(self.size, self.paper, keys.flip)
        faces = list(Deck(self.name, keys, self.prose, self._context).faces(per_sheet))
        if not faces:
            raise AlreadyReported
        return faces

    def nothing_to_print(self) -> Exception:
        if self._context.report.failed or not self._project.documents[self.name].prose:
            return AlreadyReported()
        return RulepressError(
            f"'{self.name}' has nothing to print.", "Write something in it, starting with a # heading."
        )

    def _folder(self, name: str, values: Mapping[str, Any]) -> HtmlElement:
        """The files of a folder or pattern, as one tree."""
        book = tree_of("")
        for file, title, depth in chapters_of(self._project.files, name):
            root = tree_of("")
            with self._context.report.catching(self._project.files.shown(file)):
                root = self.prose.tree(file, Position(file), **values) if file else root
            title_chapter(root, title, depth)
            if file:
                root[0].set("data-file", file)
            root[0].tail = (root.text or "") + (root[0].tail or "")
            book.extend(list(root))
        return book
