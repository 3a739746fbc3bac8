"""Takes a file's secrets out of the players' edition as soon as it is read, with whatever names or embeds them."""

from __future__ import annotations

from collections.abc import Iterator
from copy import deepcopy
from functools import cached_property
from pathlib import PurePosixPath
from urllib.parse import quote, unquote

from lxml.html import HtmlElement

from rulepress.compose.note_index import Note, NoteIndex, note_of
from rulepress.compose.question_log import QuestionLog
from rulepress.compose.shown_cells import words_of
from rulepress.document.elements import title_of
from rulepress.document.secrets import mark_secrets
from rulepress.document.targets import slug
from rulepress.markup.constructs.secrets import SECRET, SECRET_NOTE
from rulepress.markup.secrets import drop_all, secrets_in
from rulepress.markup.tree import HEADINGS, loosely, replace_with_text
from rulepress.project.files import Files
from rulepress.project.names import title_of_name
from rulepress.project.secrets import is_withheld, may_hold_secrets
from rulepress.tables.secrets import leave_out_secrets

# In place of a secret's title.
UNNAMED = "…"


class Secrets:
    """One document's."""

    def __init__(self, files: Files, notes: NoteIndex, questions: QuestionLog, label: str) -> None:
        self._files = files
        self._notes = notes
        self._questions = questions
        self._label = label
        self.has_left_out = False
        self._withheld: dict[str, bool] = {}

    def leave_out(self, root: HtmlElement, name: str) -> None:
        """`root` is the tree of the file `name`. The referee's edition keeps it as it is."""
        if not self._files.edition.is_for_players:
            return
        links = root.xpath(".//a[@href][not(contains(@href, '://'))] | .//div[@data-embed]")
        if links:
            own = note_of(deepcopy(root))
            for link in links:
                self._settle(link, own, name)
        if leave_out_secrets(root, self._files.edition):
            # Which of its words came from tags would depend on what the secrets say.
            self._questions.forget_printed()
            self.has_left_out = True

    def set_apart(self, root: HtmlElement, *, is_whole: bool = False) -> HtmlElement:
        """Mark the secrets of a tree that tags and embeds have filled. The players' loses any that those brought."""
        if self._files.edition.is_for_players:
            self.has_left_out |= leave_out_secrets(root, self._files.edition)
        else:
            for note in root.find_class(SECRET_NOTE):
                mark_secrets(note, self._files.edition, self._label, is_whole=True)
                note.drop_tag()
            mark_secrets(root, self._files.edition, self._label, is_whole=is_whole)
        return root

    def is_left_out(self, title: str) -> bool:
        """Whether this is the players' edition, and a secret's heading or note has a title that begins so."""
        if not self._files.edition.is_for_players:
            return False
        titles = [title_of(each) for note in self._with_secrets for each in note.ids.outline if each in note.secrets]
        titles += [each for file in self._notes.everywhere if self._is_withheld(file) for each in self._titles_of(file)]
        return any(loosely(each).startswith(loosely(title.rpartition("#")[2])) for each in titles)

    def _settle(self, link: HtmlElement, own: Note, name: str) -> None:
        address = link.get("data-embed") or unquote(link.get("href", ""))
        path, _, heading = address.partition("#")
        file = self._notes.file_at(path, name) if path else name
        if file and path and self._is_withheld(file):
            _unlink(link, [*self._titles_of(file), heading.rpartition("#")[2], *self._titles_in(file, heading)])
            return
        # With no note of that name, a wikilink may mean a heading.
        heading = heading or (path if not file and "wikilink" in link.classes else "")
        if not heading or (file and path and not may_hold_secrets(self._files, file)):
            return
        note = self._notes.note(file) if file and path else own
        found = None if note is None or not file else note.ids.find(heading)
        if found is None and not (file and path):
            note, found = self._anywhere(heading)
        if note is None or found is None:
            return
        if found in note.secrets:
            _unlink(link, [heading.rpartition("#")[2], title_of(found), *map(title_of, found[:1])])
        elif found.tag in HEADINGS and (hidden := [title_of(each) for each in secrets_in(found)]):
            _shorten(link, path, found, hidden)

    def _is_withheld(self, file: str) -> bool:
        if file not in self._withheld:
            self._withheld[file] = is_withheld(self._files, file)
        return self._withheld[file]

    def _titles_of(self, file: str) -> Iterator[str]:
        stem = PurePosixPath(file).stem
        yield from (stem, title_of_name(stem))
        if note := self._notes.note(file):
            yield note.root.get("data-title", "")
            yield from map(title_of, note.ids.outline[:1])

    def _titles_in(self, file: str, heading: str) -> list[str]:
        note = self._notes.note(file)
        found = note.ids.find(heading) if note and heading else None
        return [] if found is None else [title_of(found)]

    @cached_property
    def _with_secrets(self) -> list[Note]:
        names = (name for name in self._notes.everywhere if may_hold_secrets(self._files, name))
        return [note for name in names if (note := self._notes.note(name))]

    def _anywhere(self, heading: str) -> tuple[Note | None, HtmlElement | None]:
        """What a bare #name finds in another file, if that may be secret and the document has no public one."""
        matches = [(note, found) for note in self._with_secrets if (found := note.ids.find(heading)) is not None]
        for note in filter(None, map(self._notes.note, self._notes.printed if matches else ())):
            if (found := note.ids.find(heading)) is not None and found not in note.secrets:
                return note, found
        return next(((note, found) for note, found in matches if found in note.secrets), (None, None))


def _unlink(link: HtmlElement, titles: list[str]) -> None:
    """Words of the author's own stay. Where a link gave only a secret's title, its line goes too."""
    text = title_of(link)
    words = words_of(text)
    is_title = any(words_of(each) in words or loosely(each) == loosely(text) for each in titles if loosely(each))
    if link.tag == "a" and not is_title and (text or len(link)):
        link.drop_tag()
        return
    holder = next(iter(link.xpath("parent::p | parent::li")), None)
    if link.tag == "div" or (holder is not None and title_of(holder) == text):
        link.classes.add(SECRET)
    else:
        replace_with_text(link, UNNAMED)


def _shorten(link: HtmlElement, path: str, heading: HtmlElement, hidden: list[str]) -> None:
    """Name a heading without the words of it that are secret."""
    public = deepcopy(heading)
    public.tail = None
    drop_all(public, secrets_in(public))
    if link.tag == "div":
        link.set("data-embed", f"{path}#{heading.get('id') or slug(title_of(public))}")
        return
    link.set("href", f"{quote(path)}#{quote(heading.get('id') or slug(title_of(public)))}")
    if any(words_of(each) in words_of(title_of(link)) for each in hidden):
        del link[:]
        link.text = title_of(public)
