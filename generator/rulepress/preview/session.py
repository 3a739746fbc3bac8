"""Composes and lays out on request, keeping the project loaded. It runs in a process of its own."""

from __future__ import annotations

import re
from collections.abc import Iterable
from html import escape, unescape
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from rulepress.build.builder import Builder, Ready
from rulepress.build.fingerprint import Fingerprint, hash_file
from rulepress.build.layout_jobs import LayoutJobs
from rulepress.build.result import with_names
from rulepress.build.unit_store import UnitStore
from rulepress.compose.composed import LINE_MARK, Composed, HtmlPart
from rulepress.compose.listing import Listing
from rulepress.compose.web.repeats import without_rolls
from rulepress.compose.web_pictures import WebPictures
from rulepress.disk.manifest import digest_of
from rulepress.disk.summary import Summary
from rulepress.press.laid import Proof
from rulepress.preview.progress import TellingJobs
from rulepress.preview.subject import Subject
from rulepress.preview.survey import survey
from rulepress.reporting.problems import Problem, Report, RulepressError
from rulepress.workers.process import Interrupted

if TYPE_CHECKING:
    from rulepress.press.run import Pressed

# A planned document with less HTML than this is measured for a proof without waiting for its full layout.
QUICKLY_MEASURED = 20_000
_FILE_MARK = re.compile(r' data-file="([^"]*)"')


class Superseded(Interrupted):
    """A newer save has made this work pointless."""


class Opened(NamedTuple):
    """The documents of a project, and the problems found in loading it."""

    names: list[str]
    problems: list[Problem]


class Digest(NamedTuple):
    """Enough of a composed document to tell which of its parts an edit has changed."""

    title: str
    size: tuple[float, float]
    # Hashes: of the whole, of the styles around the parts, and of each part.
    whole: str
    look: str
    parts: tuple[str, ...]
    # The file that each part was written in, and every file read for the document, as messages show them.
    homes: tuple[str, ...]
    reads: frozenset[str]
    # The files that each part prints from. A folder's short entries share one part.
    holds: tuple[frozenset[str], ...]
    warnings: list[Problem]
    # The documents whose pages it needs to know.
    awaited: frozenset[str]
    listing: Listing


class _Kept(NamedTuple):
    ready: Ready
    digest: Digest
    # Its parts as they were composed the time before.
    earlier: tuple[HtmlPart, ...]

    def before(self, part: int) -> str:
        return self.earlier[part].html if len(self.earlier) == len(self.digest.parts) else ""


def _files_in(part: HtmlPart) -> set[str]:
    return {part.position.file, *map(unescape, set(_FILE_MARK.findall(part.html)))}


class Session:
    """One loaded project. Call `open` after each save, and `compose` for a document before `proof` or `press`."""

    def __init__(self) -> None:
        self._subject: Subject | None = None
        self._web = WebPictures(may_fetch=False)
        self._builder: Builder | None = None
        self._hashes: dict[str, str] = {}
        self._kept: dict[str, _Kept] = {}
        # Each document's parts as last composed. Unlike `_kept`, they outlast a reloading of the project.
        self._parts: dict[str, tuple[HtmlPart, ...]] = {}
        self._units: dict[str, UnitStore] = {}
        self._pressed: dict[str, tuple[str, Pressed]] = {}

    def open(self, subject: Subject, fingerprint: Fingerprint) -> Opened:
        """Load the project as it was saved, keeping whatever the save or the new choices left alone."""
        if self._subject and self._subject.source != subject.source:
            self._parts, self._units, self._pressed = {}, {}, {}
        if subject != self._subject:
            self._builder = None
            self._web = WebPictures(may_fetch=subject.options.fetch_pictures)
        self._subject = subject
        self._hashes = fingerprint.files
        if not (self._builder and self._builder.refresh(fingerprint)):
            self._builder = None
            self._kept = {}
            builder = Builder(subject.source, subject.options, fingerprint, self._web)
            self._refuse_newer(builder.project.files.opened)
            self._builder = builder
        report = Report()
        report.extend(self._builder.loading.problems)
        return Opened(self._builder.chosen(subject.only, report), report.problems)

    def survey(self) -> dict[str, Any]:
        """What the panel must know of the project."""
        assert self._builder and self._subject
        return survey(self._builder.project, self._subject.options, self._subject.only)

    def compose(self, name: str) -> Digest:
        """Compose a document, unless nothing that it read has changed."""
        assert self._builder
        if name in self._kept and self._builder.stands(self._kept[name].ready.built):
            self._refuse_newer(self._kept[name].ready.built.prose)
            return self._kept[name].digest
        report = Report()
        files = self._builder.project.files
        made = self._builder.compose(name, report)
        self._refuse_newer(files.opened)
        if made is None or report.failed:
            raise RulepressError(report.problems)
        composed, built, awaited = made
        digest = Digest(
            title=composed.title,
            size=(composed.size.width, composed.size.height),
            whole=built.page,
            look=digest_of([composed.opening, composed.closing]),
            parts=tuple(
                digest_of([part.classes, LINE_MARK.sub("", without_rolls(part.html))]) for part in composed.parts
            ),
            homes=tuple(composed.locate(number)[0] for number in range(len(composed.parts))),
            reads=frozenset(map(files.shown, files.opened)),
            holds=tuple(frozenset(map(files.shown, _files_in(part))) for part in composed.parts),
            warnings=report.problems,
            awaited=awaited,
            listing=self._builder.listings[name],
        )
        self._kept[name] = _Kept(made, digest, self._parts.get(name, ()))
        self._parts[name] = composed.parts
        return digest

    def proof(self, name: str, part: int, first_page: int, anchors: dict[str, int]) -> Proof | None:
        """One part alone, or only its edited page. `anchors` gives references their pages, as last laid out.

        None for planned pages that haven't been measured yet, since the full layout will have them as soon.
        """
        from rulepress.press.proof import proof_page, proof_part

        composed, _, awaited = self._kept[name].ready
        if awaited or composed.is_packed:
            # Its type and its pages all depend on the whole, which is short.
            return None
        before = self._kept[name].before(part)
        if not composed.parts[part].columns:
            # Each anchor costs a CSS rule to parse and match.
            used = {anchor: page for anchor, page in anchors.items() if f'#{anchor}"' in composed.parts[part].html}
            return proof_part(composed, part, before, first_page, used)
        if name not in self._units and sum(len(each.html) for each in composed.parts) > QUICKLY_MEASURED:
            return None
        store = self._units.setdefault(name, UnitStore("", None, {}))
        with LayoutJobs(lambda line: None) as jobs:
            proof = proof_page(composed, part, before, jobs.runner(name, store))
        store.take_used()
        return proof

    def find_edit(self, name: str, part: int, texts: list[str]) -> int:
        """Which of a part's pages, given the words of each, holds the last edit."""
        from rulepress.press.proof import edited_page

        kept = self._kept[name]
        return edited_page(kept.ready.composed.parts[part].html, kept.before(part), list(map(escape, texts))) or 0

    def take_units(self, name: str, files: dict[str, bytes]) -> None:
        """Draw on what another session kept of a document's layout."""
        self._units.setdefault(name, UnitStore("", None, {})).offer(files)

    def press(self, name: str, others: dict[str, Summary], progress: Path) -> Pressed:
        """Every file that a build would write for a document, given the others that are laid out."""
        composed, built = self._kept[name].ready.filled_in(others)
        # Kept, since a result that came too late for one save is often right for the next.
        if name not in self._pressed or self._pressed[name][0] != built.page:
            pressed = self._press(composed, progress)
            assert self._builder
            report = Report()
            if self._builder.set_aside_damaged(pressed.problems, built) and (
                again := self._builder.compose(name, report)
            ):
                composed, _ = again.filled_in(others)
                pressed = self._press(composed, progress)
                pressed.problems.extend(
                    each for each in report.problems if each not in self._kept[name].digest.warnings
                )
            pressed.files.update((address, file.read()) for address, file in composed.assets.on_disk.items())
            self._pressed[name] = built.page, pressed
        pressed = self._pressed[name][1]
        return pressed._replace(problems=with_names(pressed.problems, built))

    def _press(self, composed: Composed, progress: Path) -> Pressed:
        from rulepress.press.run import has_jobs, press

        if not has_jobs(composed):
            return press(composed)
        # Its own process does the jobs, and those that an edit leaves alone are kept from the last time.
        with TellingJobs(progress) as jobs:
            return jobs.press_in_units(composed, self._units.setdefault(composed.name, UnitStore("", None, {})))

    def index(self, summaries: list[Summary]) -> dict[str, bytes]:
        """The index page and the files that it uses."""
        assert self._builder
        report = Report()
        files = self._builder.index(summaries, report)
        report.raise_if_failed()
        return files

    def _refuse_newer(self, names: Iterable[str]) -> None:
        """What was read after another save must not be kept, or shown, as this one's."""
        assert self._subject
        root = self._subject.source.root
        if any(hash_file(root / name) != self._hashes[name] for name in self._hashes.keys() & names):
            raise Superseded
