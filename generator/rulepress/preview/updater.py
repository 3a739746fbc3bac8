"""Answers each save twice: at once with a proof of one part, and then with every document laid out in full.

Each answer has a thread and a session of its own, so that a proof never waits for a full layout. A new source or
choice changes too much for a proof to help, and gets only the second answer.
"""

from __future__ import annotations

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field, replace
from pathlib import Path
from queue import SimpleQueue

from rulepress.build.fingerprint import Fingerprint
from rulepress.disk.manifest import STORE
from rulepress.preview.pages import Document, pages_of
from rulepress.preview.progress import Progress, read_progress
from rulepress.preview.remote import RemoteSession
from rulepress.preview.session import Digest, Opened, Session, Superseded
from rulepress.preview.state import INDEXING, LAYING_OUT, LOADING, PageRef, State, are_mild
from rulepress.preview.subject import Subject
from rulepress.preview.watch import Watcher
from rulepress.project.files import Files
from rulepress.reporting.problems import Problem, Report, RulepressError
from rulepress.reporting.terminal import say
from rulepress.workers.pool import WorkerDied

RETRY_SECONDS = 0.5
_STOPPED = Problem(
    "The work stopped suddenly, perhaps in the project's Python or for lack of memory.",
    "Undo the last change, and save again.",
)
_OUR_FAULT = Problem("This is a fault in rulepress, and not in your files.", "The terminal has the details.")


@dataclass
class _Save:
    subject: Subject
    watcher: Watcher
    fingerprint: Fingerprint
    # The files changed since the last save that was proofed, as messages show them.
    changed: set[str]
    outdated: threading.Event = field(default_factory=threading.Event)
    # The document and part that were edited, if only the full layout can tell the page.
    unplaced: tuple[str, int] | None = None


class Updater:
    """Keeps `state` up to date with what it is told to follow, for as long as it is entered."""

    def __init__(self, state: State, scratch: Path) -> None:
        self.state = state
        self._progress = scratch / "progress"
        self._subject: Subject | None = None
        self._unproofed: set[str] = set()
        self._latest: _Save | None = None
        self._to_proof = SimpleQueue[_Save | None]()
        self._to_press = SimpleQueue[_Save | None]()
        self._proofer = RemoteSession(in_background=False)
        self._presser = RemoteSession(in_background=True, while_waiting=self._show_progress)
        self._watching: tuple[Watcher, threading.Thread] | None = None
        # As daemons, they can't hold the process if a second Ctrl+C cuts `__exit__` short.
        self._threads = [
            threading.Thread(target=self._answer, args=(self._to_proof, self._proof), daemon=True),
            threading.Thread(target=self._answer, args=(self._to_press, self._press), daemon=True),
        ]

    def __enter__(self) -> Updater:
        for thread in self._threads:
            thread.start()
        return self

    def __exit__(self, *details: object) -> None:
        self._stop_watching()
        if self._latest:
            self._latest.outdated.set()
        for session, queue in ((self._proofer, self._to_proof), (self._presser, self._to_press)):
            queue.put(None)
            session.close()
        for thread in self._threads:
            thread.join()

    def follow(self, subject: Subject) -> None:
        """Show this from now on. By the time that it returns, no earlier file is given out."""
        if subject == self._subject:
            return
        self._stop_watching()
        with self.state.changing():
            self._outdate()
            if self._subject and self._subject.source != subject.source:
                self.state.clear()
            self.state.superseded = set(self.state.documents)
            self.state.is_for_players = subject.options.players
            self.state.edited = None
            self._unproofed.clear()
        self._subject = subject
        watcher = Watcher(subject.source, subject.options)
        thread = threading.Thread(target=self._watch, args=(subject, watcher), daemon=True)
        thread.start()
        self._watching = watcher, thread

    def _stop_watching(self) -> None:
        if self._watching:
            watcher, thread = self._watching
            watcher.stop()
            thread.join()

    def _outdate(self) -> None:
        if self._latest:
            self._latest.outdated.set()
        self.state.is_busy = True
        self.state.progress = Progress()
        self.state.fresh = set()

    def _watch(self, subject: Subject, watcher: Watcher) -> None:
        files = Files(subject.source.root)
        for fingerprint, changed in watcher.saves():
            with self.state.changing():
                self._outdate()
                self._unproofed |= set(map(files.shown, changed))
                save = self._latest = _Save(subject, watcher, fingerprint, set(self._unproofed))
            if not save.changed:
                self._to_press.put(save)
            if save.changed or not (subject.is_dropped or subject.source.is_bundled):
                self._to_proof.put(save)

    def _answer(self, queue: SimpleQueue[_Save | None], work: Callable[[_Save], None]) -> None:
        for save in iter(queue.get, None):
            while not save.outdated.is_set():
                with suppress(Superseded):
                    self._attempt(work, save)
                    break
                # A file that changed and at once changed back brings no new save, so this one is tried again.
                save.outdated.wait(RETRY_SECONDS)

    def _attempt(self, work: Callable[[_Save], None], save: _Save) -> None:
        try:
            work(save)
        except RulepressError as error:
            self._give_up(save, list(error.problems))
        except WorkerDied:
            self._give_up(save, [_STOPPED])
        except RuntimeError as error:
            self._give_up(save, [_OUR_FAULT])
            say(str(error))

    def _give_up(self, save: _Save, problems: list[Problem]) -> None:
        with self._showing(save):
            self.state.problems[LOADING] = problems
            self.state.is_busy = False

    @contextmanager
    def _showing(self, save: _Save) -> Iterator[None]:
        with self.state.changing():
            if save.outdated.is_set():
                raise Superseded
            yield

    def _open(self, session: RemoteSession, save: _Save) -> Opened:
        options = save.subject.options._replace(
            is_proof=session is self._proofer, lists_sections=session is self._presser
        )
        return session.ask(save.outdated.is_set, Session.open, save.subject._replace(options=options), save.fingerprint)

    def _list(self, save: _Save, opened: Opened) -> None:
        with self._showing(save):
            self.state.problems[LOADING] = opened.problems
            if not self.state.documents or are_mild(opened.problems):
                self.state.list_documents(opened.names)

    def _proof(self, save: _Save) -> None:
        if not save.changed:
            self._warm_up(save)
            return
        opened = self._open(self._proofer, save)
        self._list(save, opened)
        if are_mild(opened.problems):
            for name in self._likeliest_first(save):
                digest = self._compose(self._proofer, save, name)
                if digest is None or self._proof_part(save, name, digest):
                    break
        with self._showing(save):
            self._unproofed.clear()
            if save.unplaced:
                self.state.edited = None
        self._to_press.put(save)

    def _warm_up(self, save: _Save) -> None:
        """Work out every document's odds now, so that the first edit is as quick as the rest."""
        # The full layout meets the same faults, and reports them.
        with suppress(RulepressError, WorkerDied, RuntimeError):
            for name in self._open(self._proofer, save).names:
                with suppress(RulepressError):
                    self._proofer.ask(save.outdated.is_set, Session.compose, name)

    def _likeliest_first(self, save: _Save) -> list[str]:
        def unlikeliness(name: str) -> tuple[bool, ...]:
            digest = self.state.document(name).digest
            homes = frozenset().union(*digest.holds) if digest else frozenset()
            reads = digest.reads if digest else frozenset()
            return name != self.state.viewed.document, save.changed.isdisjoint(homes), save.changed.isdisjoint(reads)

        return sorted(self.state.documents, key=unlikeliness)

    def _compose(self, session: RemoteSession, save: _Save, name: str) -> Digest | None:
        report = Report()
        digest = None
        with report.catching():
            digest = session.ask(save.outdated.is_set, Session.compose, name)
            report.extend(digest.warnings)
            save.watcher.include(digest.reads)
        # A document that a fault in loading has left empty says so, with no place. The fault itself is already listed.
        is_loaded = are_mild(self.state.problems.get(LOADING, []))
        problems = [problem for problem in report.problems if is_loaded or problem.file]
        if problems != self.state.problems.get(("composing", name), []):
            with self._showing(save):
                self.state.problems["composing", name] = problems
        return digest

    def _proof_part(self, save: _Save, name: str, digest: Digest) -> bool:
        """Show the part that the save changed, if it is in this document."""
        state = self.state
        viewed = state.viewed
        report = Report()
        old = state.document(name).digest
        # Only the full layout lists the sections.
        digest = digest._replace(listing=old.listing) if old else digest
        document, changed = state.document(name).revised(digest)
        if not changed:
            return False
        edited = [part for part in changed if digest.holds[part] & save.changed]
        in_view = document.part_at(viewed.page) if viewed.document == name else None
        part = in_view if in_view is not None and in_view in (edited or changed) else (edited or changed)[0]
        start = document.start_of(part)
        page = viewed.page if part == in_view else start
        with report.catching(digest.homes[part]):
            anchors = document.summary.anchors if document.summary else {}
            proof = self._proofer.ask(save.outdated.is_set, Session.proof, name, part, start + 1, anchors)
            if proof is None:
                save.unplaced = name, part
                return True
            if proof.starts:
                document, page = document.with_page(state.document(name).pages, proof)
            else:
                document.by_part[part] = pages_of(proof.pdf)
                page = min(page, start + len(document.by_part[part]) - 1) if proof.page is None else start + proof.page
        with self._showing(save):
            others = [each for each in state.problems.get((LAYING_OUT, name), []) if each.file != digest.homes[part]]
            state.problems[LAYING_OUT, name] = others + report.problems
            state.documents[name] = document
            state.edited = PageRef(name, page)
            state.edits += 1
        return True

    def _press(self, save: _Save) -> None:
        state = self.state
        report = Report()
        opened = self._open(self._presser, save)
        survey = self._presser.ask(save.outdated.is_set, Session.survey)
        with self._showing(save):
            state.survey = survey
            self._list(save, opened)
        names = list(opened.names)
        put_off: set[str] = set()
        while names:
            edited = save.unplaced or state.edited
            urgent = (edited and edited[0], state.viewed.document)
            name = next((each for each in urgent if each and each in names and each not in put_off), names[0])
            names.remove(name)
            self._progress.unlink(missing_ok=True)
            with self._showing(save):
                state.progress = Progress("Reading")
            digest = self._compose(self._presser, save, name)
            if digest and name not in put_off and digest.awaited.intersection(names):
                put_off.add(name)
                names.append(name)
            elif digest and are_mild(opened.problems):
                self._press_document(save, name, digest)
        index = state.index
        with report.catching():
            summaries = [document.summary for document in state.documents.values() if document.summary]
            index = self._presser.ask(save.outdated.is_set, Session.index, summaries) if summaries else index
        with self._showing(save):
            state.index = index
            state.problems[INDEXING] = report.problems
            state.is_busy = False
        # A bundled game is seldom edited, so its pages come before any warming up.
        if save.subject.source.is_bundled and not save.changed:
            self._to_proof.put(save)

    def _press_document(self, save: _Save, name: str, digest: Digest) -> None:
        state = self.state
        document = state.document(name)
        problems = state.problems.get((LAYING_OUT, name), [])
        files: dict[str, bytes] = {}
        if digest.awaited or digest.whole != document.laid_out:
            with self._showing(save):
                state.progress = Progress()
            others = {each: summary for each in digest.awaited if (summary := state.document(each).summary)}
            ask = self._presser.ask
            files, summary, problems = ask(save.outdated.is_set, Session.press, name, others, self._progress)
            document, _ = document.revised(digest)
            if summary and are_mild(problems):
                document = document.settled(files, summary)
        page = self._find_edit(save, name, document) if are_mild(problems) else None
        with self._showing(save):
            state.problems[LAYING_OUT, name] = problems
            state.documents[name] = replace(document, digest=digest, laid_out=digest.whole)
            if document.summary and are_mild(problems):
                state.fresh.add(name)
                state.superseded.discard(name)
            if page is not None:
                state.edited = PageRef(name, page)
                state.edits += 1
        units = {file: data for file, data in files.items() if file.startswith(f"{STORE}/")}
        if units and not save.subject.is_dropped:
            self._proofer.ask(save.outdated.is_set, Session.take_units, name, units)

    def _find_edit(self, save: _Save, name: str, document: Document) -> int | None:
        """The page of an edit that had no proof."""
        if not (save.unplaced and save.unplaced[0] == name and document.summary):
            return None
        part = save.unplaced[1]
        numbers = document.summary.parts[part] or [0]
        pages = document.pages
        texts = [pages[number].text() for number in numbers]
        return numbers[self._proofer.ask(save.outdated.is_set, Session.find_edit, name, part, texts)]

    def _show_progress(self) -> None:
        progress = read_progress(self._progress)
        if progress and progress != self.state.progress:
            with self.state.changing():
                self.state.progress = progress
