"""What a link or an embed names, told from the notes as they are typed, before any of them is composed."""

from __future__ import annotations

import posixpath
from functools import cached_property
from typing import NamedTuple

from lxml.html import HtmlElement

from rulepress.choices.suffixes import is_word
from rulepress.document.addresses import Addresses
from rulepress.document.targets import Ids, ids_of
from rulepress.markup.secrets import all_secret_in
from rulepress.project.folders import note_files
from rulepress.project.model import Project
from rulepress.project.notes import may_embed, names_several, notes_in
from rulepress.project.secrets import is_withheld, tree_as_typed
from rulepress.project.vaults import find_note
from rulepress.reporting.problems import Report


class Note(NamedTuple):
    root: HtmlElement
    ids: Ids
    # Every element of every secret.
    secrets: set[HtmlElement]


def note_of(root: HtmlElement) -> Note:
    return Note(root, ids_of(root), {each for secret in all_secret_in(root) for each in secret.iter()})


class NoteIndex:
    """One document's. Each note is read only when it is asked about."""

    def __init__(self, project: Project, document: str) -> None:
        self._project = project
        self._document = document
        self._files = project.files
        self._notes: dict[str, Note | None] = {}

    @cached_property
    def printed(self) -> list[str]:
        """The notes that the document is made of."""
        kind = self._project.documents.get(self._document)
        found = []
        for name in kind.prose if kind else ():
            with Report().catching():
                is_several = names_several(self._files, name)
                found += notes_in(self._files, name).printed if is_several else [self._name(name)]
        return found

    @cached_property
    def everywhere(self) -> list[str]:
        """Those, and then all others of its folder or project."""
        path = self._project.source.path
        others: list[str] = []
        with Report().catching():
            others += (self._files.name_of(str(each)) for each in note_files(path)) if path.is_dir() else ()
        return list(dict.fromkeys((*self.printed, *others)))

    def file_at(self, path: str, linking: str) -> str | None:
        """The note that a link names, whether or not it prints."""
        if found := self._addresses.find(path, linking, by_name=True):
            return found
        names = (find_note(self._files, each, linking) for each in (path, path.removesuffix(".html").strip("/")))
        return next(filter(self._files.exists, names), None)

    def address_embeds(self, root: HtmlElement, name: str) -> None:
        """Let `![[Wolf]]` with no such note, and `![[#Wolf]]`, name a heading: in this file, or else in any."""
        for holder in root.iterfind(".//div[@data-embed]"):
            path, _, heading = holder.attrib["data-embed"].partition("#")
            if path and (heading or self._files.exists(find_note(self._files, path, name))):
                continue
            for file in dict.fromkeys((name, *self.everywhere)):
                note = None if is_word(file) else self.note(file)
                if note and note.ids.find(path or heading) is not None and self._is_published(file, name):
                    folder = posixpath.dirname(name) or "."
                    holder.set(
                        "data-embed", f"{'' if file == name else posixpath.relpath(file, folder)}#{path or heading}"
                    )
                    break

    def note(self, name: str) -> Note | None:
        if name not in self._notes:
            self._notes[name] = None
            with Report().catching():
                self._notes[name] = note_of(tree_as_typed(self._files, name))
        return self._notes[name]

    @cached_property
    def _addresses(self) -> Addresses:
        return Addresses(self.everywhere, self._files.root)

    def _is_published(self, file: str, holder: str) -> bool:
        return is_withheld(self._files, file) or may_embed(self._files, file, holder)

    def _name(self, typed: str) -> str:
        return self._files.name_of(str(self._files.path(typed)))
