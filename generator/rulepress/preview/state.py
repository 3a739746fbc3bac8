"""What the browser is shown. Threads change it in turn, and each change wakes those waiting for news."""

from __future__ import annotations

import re
import threading
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, NamedTuple

from rulepress.preview.downloads import downloads_of
from rulepress.preview.pages import Document, Page
from rulepress.preview.progress import Progress
from rulepress.reporting.problems import Gap, Notice, Problem, Report, place_of
from rulepress.reporting.repeats import merged
from rulepress.reporting.terminal import say

INTERNAL = "/_rulepress/"
PICTURES = f"{INTERNAL}pages/"
LOADING = ("loading", "")
INDEXING = ("indexing", "")
LAYING_OUT = "laying out"
_WITHHELD = "What is wrong here isn't shown with the players' edition, since it may quote a secret."


def are_mild(problems: list[Problem]) -> bool:
    """Whether these would let a build finish."""
    return all(problem.warning for problem in problems)


def _as_json(problem: Problem) -> dict[str, Any]:
    sorts = {"is_note": isinstance(problem, Notice), "is_gap": isinstance(problem, Gap)}
    return problem._asdict() | {"place": place_of(problem)} | sorts


class PageRef(NamedTuple):
    """One page of one document."""

    document: str
    # Counted from 0.
    page: int


class State:
    """Every document's pages and files, and the problems that stand. Change it only within `changing`."""

    def __init__(self, inbox: Path) -> None:
        # Where a sent file lies is of no use to the user.
        self._inbox = re.compile(rf"(?:[^\s']*{re.escape(inbox.name)}|{re.escape(str(inbox))})[/\\]\w+[/\\]")
        self.documents: dict[str, Document] = {}
        self.index: dict[str, bytes] = {}
        # By the step that found them, and the document if there is one.
        self.problems: dict[tuple[str, str], list[Problem]] = {}
        self.is_for_players = False
        self.is_busy = True
        self.progress = Progress()
        # The documents whose files are those of the last save and the last choice. No others are given out.
        self.fresh: set[str] = set()
        # Those whose pages were laid out before the last choice.
        self.superseded: set[str] = set()
        # For the panel: what has been chosen, and what the project offers.
        self.desk: dict[str, Any] = {}
        self.survey: dict[str, Any] | None = None
        # Where the browser is, and where the last of `edits` edits showed.
        self.viewed = PageRef("", 0)
        self.edited: PageRef | None = None
        self.edits = 0
        self._version = 1
        self._news = threading.Condition()
        self._told: list[Problem] = []
        self._pages: dict[str, Page] = {}
        self._outgoing: dict[str, Page] = {}

    @contextmanager
    def changing(self) -> Iterator[None]:
        """Hold the lock for a change, and then tell the terminal and every waiting browser."""
        with self._news:
            yield
            self._version += 1
            pages = {page.name: page for document in self.documents.values() for page in document.pages}
            if pages.keys() != self._pages.keys():
                # A browser may be about to ask for a picture that has just been replaced.
                self._outgoing = self._pages
                self._pages = pages
            self._tell()
            self._news.notify_all()

    def document(self, name: str) -> Document:
        """What is on show for a document; nothing, if it is new."""
        return self.documents.get(name) or Document()

    def list_documents(self, names: list[str]) -> None:
        """Keep these documents alone, with their pages and problems."""
        self.documents = {name: self.document(name) for name in names}
        self.problems = {key: found for key, found in self.problems.items() if key[1] in ("", *names)}

    def clear(self) -> None:
        """Forget all that came of the last source."""
        self.documents = {}
        self.index = {}
        self.problems = {}
        self.survey = None

    def page(self, name: str) -> Page | None:
        """The page whose picture has this name."""
        return self._pages.get(name) or self._outgoing.get(name)

    def file(self, name: str) -> bytes | None:
        """A file that a build would write now. It waits for the layout, so that it is never older than the pages."""
        with self._news:
            self._news.wait_for(lambda: not self.is_busy or name in self._fresh_files())
            return self._fresh_files().get(name)

    def all_files(self) -> dict[str, bytes] | None:
        """The same for the whole output folder."""
        with self._news:
            self._news.wait_for(lambda: not self.is_busy)
            return self._fresh_files() if self._is_whole() else None

    def as_json(self, after: int = 0, seconds: float = 0) -> dict[str, Any]:
        """As JSON data, once its version isn't `after` or the time is up."""
        with self._news:
            self._news.wait_for(lambda: self._version != after, seconds)
            edited = self.edited and {"document": self.edited.document, "page": self.edited.page + 1}
            return {
                "version": self._version,
                "busy": self.is_busy,
                "progress": self.progress._asdict(),
                "stale": self._stale(),
                "edits": self.edits,
                "edited": edited,
                "problems": [_as_json(problem) for problem in self._merged(self._for_the_page())],
                "index": self._is_whole(),
                "documents": [self._described(name, document) for name, document in self.documents.items()],
                "desk": self.desk,
                "survey": self.survey,
            }

    def _is_whole(self) -> bool:
        is_indexed = bool(self.index) and are_mild(self.problems.get(INDEXING, []))
        return is_indexed and not self.is_busy and self.fresh == self.documents.keys()

    def _fresh_files(self) -> dict[str, bytes]:
        sets = [self.index] * self._is_whole() + [self.document(name).files for name in self.fresh]
        return {name: data for files in sets for name, data in files.items()}

    def _described(self, name: str, document: Document) -> dict[str, Any]:
        digest = document.digest
        return {
            "name": name,
            "title": digest.title if digest else name,
            "size": digest and digest.size,
            "pages": [PICTURES + page.name for page in document.pages],
            "is_fresh": name in self.fresh,
            "is_superseded": name in self.superseded,
            "downloads": downloads_of(document.summary) if document.summary else [],
            "headings": [heading._asdict() for heading in digest.listing.headings] if digest else [],
            "is_chosen": bool(digest and digest.listing.note),
        }

    def _stale(self) -> list[str]:
        """The documents whose pages aren't those of the last save, because of an error in them or in the project."""
        failed = {name for (_, name), found in self.problems.items() if not are_mild(found)}
        return [name for name in self.documents if name in failed or not are_mild(self.problems.get(LOADING, []))]

    def _for_the_page(self) -> Iterator[Problem]:
        # The ticks say what these notes do.
        ticked = [each.digest.listing.note for each in self.documents.values() if each.digest]
        for (step, _), found in self.problems.items():
            for problem in (each for each in found if each.cause not in ticked):
                # By the time of layout, the secrets have gone.
                if self.is_for_players and problem.line and step != LAYING_OUT:
                    yield problem._replace(cause=_WITHHELD, remedy="Read it in the terminal, or untick that edition.")
                else:
                    yield problem

    def _merged(self, problems: Iterable[Problem]) -> list[Problem]:
        report = Report()
        report.extend(problems)
        return merged(map(self._without_inbox, report.problems))

    def _without_inbox(self, problem: Problem) -> Problem:
        cause, remedy, file = (self._inbox.sub("", text) for text in (problem.cause, problem.remedy, problem.file))
        return problem._replace(cause=cause, remedy=remedy, file=file)

    def _tell(self) -> None:
        problems = self._merged(problem for found in self.problems.values() for problem in found)
        for problem in problems:
            if problem not in self._told:
                say(str(problem))
        if self._told and not problems:
            say("No problems now.")
        self._told = problems
