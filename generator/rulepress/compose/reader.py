"""Reads the files and rows of one document, for its kind to make parts of."""

from __future__ import annotations

import posixpath
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial
from typing import Any

from lxml.html import HtmlElement

from rulepress.compose.assets import Referrer
from rulepress.compose.context import Context
from rulepress.compose.decks.deck import Deck
from rulepress.compose.decks.entries import EntryCards
from rulepress.compose.decks.faces import CardSource, Faces
from rulepress.compose.decks.rows import RowCards
from rulepress.compose.draft import mark_as_missing, report_loss
from rulepress.compose.handout_rows import HandoutRows
from rulepress.compose.prose import Prose
from rulepress.compose.selection import Selection
from rulepress.compose.theme import Theme
from rulepress.document.addresses import Addresses
from rulepress.document.blanks import add_fields
from rulepress.document.chapters import drop_book_title, title_chapter
from rulepress.document.elements import Position, new_element, tree_of
from rulepress.document.entries import find_entries
from rulepress.document.index_page import drop_page_lists, is_bare_title
from rulepress.document.outline import outline_of
from rulepress.document.secrets import mark_title
from rulepress.document.stat_marks import mark_stat_boxes
from rulepress.document.tree import Part
from rulepress.document.typed_titles import raise_typed_titles
from rulepress.kinds.cards import Cards
from rulepress.kinds.kind import Selecting
from rulepress.paper import Paper, Size, cards_per_sheet
from rulepress.project.menus import linked_file
from rulepress.project.names import is_home_page, is_topic_name
from rulepress.project.notes import names_several
from rulepress.project.reading_order import chapters_of
from rulepress.reporting.problems import AlreadyReported, Report, RulepressError

MOST_CROPPED = 0.12


class DocumentReader:
    def __init__(
        self,
        context: Context,
        theme: Theme,
        *,
        name: str,
        title: str,
        paper: Paper,
        size: Size,
        reader_of: Callable[[str], DocumentReader],
    ) -> None:
        self._reader_of = reader_of
        self.name = name
        self.title = title
        self.paper = paper
        self.size = size
        self.prose = Prose(context)
        self.heading_width = theme.heading_width
        self._context = context
        self._project = context.project
        self._rows = HandoutRows(name, context)
        self.letters = 0
        self.selection = Selection(context, self._named_at("take"))

    @property
    def has_computed(self) -> bool:
        return self._context.questions.has_asked or bool(self._context.recorder.written)

    def say(self, word: str) -> str:
        return self._context.words.say(word)

    def warn(self, key: str, cause: str, remedy: str) -> None:
        self._context.report.warn(cause, remedy, *self._project.locate(self._named_at(key)))

    def size_of(self, picture: HtmlElement) -> tuple[int, int]:
        return self._context.assets.size_of(picture.get("src", ""))

    def picture(self, key: str, file: str, role: str, *, may_crop: bool = False) -> Part:
        position = self._named_at(key)
        picture = new_element("img", classes="bleed")
        picture.set("alt", self.title)
        try:
            picture.set("src", self._context.assets.image(file, Referrer(self._project.files, "")))
            if not may_crop:
                self._warn_of_cropping(key, file, self.size_of(picture))
        except RulepressError as error:
            report_loss(error, position, self._context)
            mark_as_missing(picture, file, self._context)
        root = tree_of("")
        root.append(picture)
        return Part(root=root, role=role, position=position)

    def read(self, key: str, file: str, role: str, **values: Any) -> Part:
        part = self._read(key, file, role, values)
        # `verify` isn't told which file a flag named for a cover.
        flag = {"cover": self._context.options.cover, "back-cover": self._context.options.back_cover}.get(role)
        if flag is None:
            self._context.recorder.add_prose(part)
        return part

    @property
    def is_selection(self) -> bool:
        return self.selection.left is not None

    def content(self, key: str, files: Sequence[str], role: str, wish: Selecting, **values: Any) -> list[Part]:
        parts = self.selection.narrowed([self._read(key, file, role, values) for file in files], wish)
        self.letters = sum(len(part.root.text_content()) for part in parts)
        kind = self._project.documents[self.name]
        for part in parts:
            if kind.has_fields:
                add_fields(part.root, self.title)
            self._context.recorder.add_prose(part)
        return parts

    def has_entries(self, files: Sequence[str]) -> bool:
        return bool(
            find_entries(outline_of(block for file in files for block in self._read("content", file, "", {}).root))
        )

    def _read(self, key: str, file: str, role: str, values: Mapping[str, Any]) -> Part:
        project = self._project
        named_at = self._named_at(key)
        with self._context.report.catching(*project.locate(named_at)):
            if names_several(project.files, file):
                position = named_at
                root = self._folder(file, values)
            else:
                file = posixpath.normpath(file.replace("\\", "/"))
                position = Position(file, 1) if project.files.exists(file) else named_at
                root = self.prose.tree(file, position, **values)
            mark_stat_boxes(root)
            if project.documents[self.name].is_automatic:
                raise_typed_titles(root)
            return Part(root=root, role=role, position=position, source=file)
        return Part(root=tree_of("<p>…</p>"), role=role, position=named_at, is_unread=True)

    def rows(self) -> Iterator[Mapping[str, str]]:
        return iter(self._rows)

    def fill(self, root: HtmlElement) -> None:
        self._rows.fill(root)

    def cards(self, keys: Cards) -> list[Part]:
        per_sheet = cards_per_sheet(self.size, self.paper, keys.flip)
        deck = Deck(self.name, keys, self._cards_of(self.name, keys), keys.measure(self.paper), self._context)
        faces = list(deck.faces(per_sheet, self._in_other_decks() if self._context.options.cards else []))
        if not faces:
            raise AlreadyReported
        return faces

    def nothing_to_print(self) -> Exception:
        if self._context.report.failed or not self._project.documents[self.name].prose:
            return AlreadyReported()
        return RulepressError(
            f"'{self.name}' has nothing to print.", "Write something in it, starting with a # heading."
        )

    def _cards_of(self, name: str, keys: Cards) -> CardSource:
        context = self._context
        faces = Faces(name, keys, self.prose, context)
        face = keys.measure(self.paper)
        if not keys.content:
            return RowCards(name, keys, faces, face, context)
        files = [self._read("content", file, "front", {}) for file in keys.content]
        files = self.selection.narrowed(files, Selecting(keys.take, keys.only_entries, with_topics=True))
        return EntryCards(files, self.title, faces=faces, face=face, heading_width=self.heading_width, context=context)

    def _in_other_decks(self) -> list[str]:
        """The names of the cards of the project's other decks, read without adding to this one's record or faults."""
        names = []
        for name, kind in self._project.documents.items():
            if name != self.name and isinstance(kind, Cards):
                with Report().catching():
                    names += [card.name for card in self._reader_of(name)._cards_of(name, kind).cards]
        return names

    def _named_at(self, key: str) -> Position:
        return self._project.position("documents", self._project.declared_as(self.name), key)

    def _warn_of_cropping(self, key: str, file: str, pixels: tuple[int, int]) -> None:
        ratio = pixels[0] / pixels[1] / (self.size.width / self.size.height)
        cropped = 1 - min(ratio, 1 / ratio)
        if cropped > MOST_CROPPED:
            cause = (
                f"To fill the page, {cropped:.0%} of the {'width' if ratio > 1 else 'height'} of '{file}' is cut off."
            )
            self.warn(key, cause, f"Give it the shape of the page, {self.size}, or put it in a Markdown cover.")

    def _folder(self, name: str, values: Mapping[str, Any]) -> HtmlElement:
        """The files of a folder or pattern, as one tree."""
        book = tree_of("")
        chapters = chapters_of(self._project.files, name)
        addresses = Addresses(filter(None, (each.file for each in chapters)), self._project.files.root)
        for place, (file, title, depth) in enumerate(chapters):
            root = tree_of("")
            with self._context.report.catching(self._project.files.shown(file)):
                root = self.prose.tree(file, Position(file), **values) if file else root
            is_alone = not depth and len(chapters) > 1 and not any(each.depth for each in chapters[place + 1 :][:1])
            if is_alone and not self._project.has_templates and is_home_page(file):
                follow = partial(linked_file, linking=file, addresses=addresses)
                drop_page_lists(root, follow, sum(not each.depth for each in chapters) - 1)
                if is_bare_title(root):
                    continue
            is_unnamed = not depth and title.casefold() in ("readme", "index")
            is_topic = not self._project.has_templates and len(chapters) > 1 and is_topic_name(title)
            title_chapter(root, self.title if is_unnamed else title, depth, is_topic=is_topic)
            if place and not self._project.has_templates:
                drop_book_title(root[0], self.title)
            mark_title(root)
            if file:
                root[0].set("data-file", file)
            root[0].tail = (root.text or "") + (root[0].tail or "")
            book.extend(list(root))
        return book
