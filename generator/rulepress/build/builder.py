"""Makes a project's documents in memory, keeping whatever an earlier build left that is still right."""

from __future__ import annotations

import os
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from rulepress.build.fingerprint import Fingerprint, hash_file
from rulepress.build.layout_jobs import LayoutJobs
from rulepress.build.result import Result, home_of, is_current, warnings_of, with_names
from rulepress.build.unit_store import UnitStore
from rulepress.choices.options import Options
from rulepress.compose.asset_files import PictureFile
from rulepress.compose.companions import awaited_by, filled_in
from rulepress.compose.composed import Composed
from rulepress.compose.composer import Composer
from rulepress.compose.installed_fonts import Installed
from rulepress.compose.web_pictures import WebPictures
from rulepress.disk.manifest import INDEX, Built, Homes, Manifest, digest, digest_of
from rulepress.disk.summary import Summary
from rulepress.project.load import load_project
from rulepress.project.source import Source
from rulepress.reporting.problems import (
    Gap,
    Loss,
    Problem,
    Report,
    RulepressError,
    as_draft,
    as_json,
    as_marked,
    suggest,
)


class Ready(NamedTuple):
    """A composed document, and its entry for the manifest, which so far lists only the pictures to copy."""

    composed: Composed
    built: Built
    # The documents whose pages it needs to know.
    awaited: frozenset[str]

    def filled_in(self, summaries: Mapping[str, Summary]) -> tuple[Composed, Built]:
        if not self.awaited:
            return self.composed, self.built
        composed = filled_in(self.composed, summaries)
        return composed, self.built._replace(page=_page_hashes(self.built.page.partition(":")[0], composed))


class _Made:
    """The documents that are finished, and their files."""

    def __init__(self) -> None:
        self.documents: dict[str, Built] = {}
        self.files: dict[str, bytes] = {}
        self.copies: dict[str, PictureFile] = {}

    def add(self, name: str, built: Built, files: dict[str, bytes]) -> None:
        self.documents[name] = built._replace(files=built.files | {file: digest(data) for file, data in files.items()})
        self.files |= files


def _page_hashes(start: str, composed: Composed) -> str:
    """What `Built.page` holds."""
    look = composed.contents() | {"parts": [part.without_places() for part in composed.parts]}
    return f"{digest_of([start, look])}:{digest_of(composed.parts)}"


def _installed_fonts(letters: frozenset[str]) -> list[Installed]:
    # It loads WeasyPrint, which most builds leave to their workers.
    from rulepress.press.weasy.installed import fonts_with

    return fonts_with(letters)


class Builder:
    """Loads the project once. While only prose changes, it can build again without reloading."""

    def __init__(
        self, source: Source, options: Options, fingerprint: Fingerprint, web: WebPictures | None = None
    ) -> None:
        """`web` remembers what an earlier builder failed to download."""
        options = options._replace(marks_gaps=options.draft or not (source.is_declared or options.bleed))
        self.loading = Report()
        self.project = load_project(source, self.loading, options)
        self._options = options
        self._fingerprint = fingerprint
        self._files = self.project.files
        self._composer = Composer(self.project, options, self.loading, web, _installed_fonts)
        self.listings = self._composer.listings
        self._loaded = {name: self._hash(name) for name in self._files.opened}
        # A document depends on the prose that it reads, and on everything that isn't prose.
        listed = {os.path.normpath(name) for kind in self.project.documents.values() for name in kind.prose}
        self._prose = {Path(name).as_posix() for name in listed} - set(self._loaded)
        self._sources = fingerprint.without(self._prose)

    def refresh(self, fingerprint: Fingerprint) -> bool:
        """Take up edited prose. False if more has changed, and a new Builder is needed."""
        # Only a declared project's fingerprint covers its pictures.
        if fingerprint.without(self._prose) != self._sources or not self.project.source.is_declared:
            return False
        self._fingerprint = fingerprint
        return True

    def stands(self, built: Built) -> bool:
        """Whether nothing that a document was composed from has changed."""
        return built.sources == self._sources and is_current(built, self._files)

    def make(self, folder: Path | None, only: Sequence[str], jobs: LayoutJobs) -> Result:
        """`folder` holds earlier output to draw on. Raises with every problem found."""
        report = Report()
        report.extend(self.loading.problems)
        names = self.chosen(only, report)
        if any(not (each.warning or each.file) for each in self.loading.problems):
            # A flag is at fault, and every document would only say so again.
            report.raise_if_failed()
        home = home_of(self.project.source)
        earlier = Manifest.read(folder).owned_by(self.project.owner, Homes(folder, home)) if folder else {}
        made = _Made()

        def keep(name: str, built: Built) -> bool:
            contents = built.load(folder) if folder else None
            if contents:
                made.add(name, built, contents)
                report.extend(warnings_of(built, self._files))
            return bool(contents)

        for name in self.project.documents:
            if name in earlier and self.stands(earlier[name]):
                keep(name, earlier[name])
        outdated = [name for name in names if name not in made.documents]
        waiting: dict[str, Built] = {}
        damaged: list[str] = []

        def start(composed: Composed, built: Built) -> None:
            old = earlier.get(composed.name)
            same = None
            if old and old.page in (built.page, built.page.partition(":")[0]):
                same = built._replace(files=old.files, summary=old.summary, warnings=old.warnings)
            if not (same and keep(composed.name, same)) and not self._is_misasked(report):
                waiting[composed.name] = built
                made.copies |= composed.assets.on_disk
                jobs.add(composed, UnitStore(self._fingerprint.tool, folder, old.files if old else {}))

        def finish() -> None:
            for name, pressed in jobs.results():
                if self.set_aside_damaged(pressed.problems, waiting[name]):
                    damaged.append(name)
                report.extend(with_names(pressed.problems, waiting[name]))
                warnings = self._stored(pressed.problems)
                made.add(name, waiting[name]._replace(summary=pressed.summary, warnings=warnings), pressed.files)

        jobs.expect(len(outdated))
        later = []
        for ready in filter(None, (self.compose(name, report) for name in outdated)):
            if ready.awaited:
                later.append(ready)
            else:
                start(ready.composed, ready.built)
        if self._is_misasked(report):
            report.raise_if_failed()
        jobs.total = len(waiting) + len(later)
        finish()
        # A player side may wait for a screen that waits for a book.
        for ready in later:
            summaries = {name: built.summary for name, built in made.documents.items() if built.summary}
            start(*ready.filled_in(summaries))
            finish()
        if damaged:
            return self.make(folder, only, jobs)
        report.raise_if_failed()
        done = {name: made.documents[name] for name in self.project.documents if name in made.documents}
        listed = (earlier | done) if only else done
        index = self.index([built.summary for built in listed.values() if built.summary], report)
        report.raise_if_failed()
        made.add(INDEX, self._entry(sources="", prose={}, page="", problems=self.loading.problems), index)
        whole = "" if only or not all(built.sources for built in done.values()) else self._fingerprint.whole
        manifest = Manifest(whole, done | {INDEX: made.documents[INDEX]}, {}, self._options.players)
        return Result(manifest, made.files, made.copies, report.problems, home, laid_out=frozenset(waiting))

    def _is_misasked(self, report: Report) -> bool:
        """Whether a flag is at fault, which no one should wait for layout to hear.

        Such a fault has no place, or that of the source as a whole, or of the document that the flag shapes.
        """
        places = {self.project.place("documents", self.project.declared_as(name)) for name in self.project.documents}
        return any(not each.warning and (not each.file or (each.file, each.line) in places) for each in report.problems)

    def set_aside_damaged(self, problems: Sequence[Problem], built: Built) -> bool:
        """Whether the press found damage in a picture, whose place will be marked if the document is composed again."""
        causes = " ".join(each.cause for each in problems if isinstance(each, Loss) and not isinstance(each, Gap))
        return self._options.marks_gaps and self._composer.set_aside(
            {each for each in built.pictures if each in causes}
        )

    def chosen(self, only: Sequence[str], report: Report) -> list[str]:
        """The documents to build: those named, or else all."""
        names = list(self.project.documents)
        for name in only:
            document = self.project.spec.documents.get(name)
            if document and name not in names and self.project.applies(document.when):
                report.error(f"All of '{name}' is secret, so it has no players' edition.", "Leave out --players.")
            elif document and name not in names:
                report.error(f"'{name}' isn't built with these settings.", "See its `when` in game.toml.")
            elif name not in names:
                report.error(f"There is no document '{name}'.", suggest(name, names))
        if not names and not report.failed:
            report.error("The project has no documents.", "Add one, such as [documents.zine].", *self.project.place())
        return [name for name in names if name in only or not only]

    def compose(self, name: str, report: Report) -> Ready | None:
        faults = Report()
        composed = None
        self._files.opened = set()
        looks = self._composer.looks_outside
        with faults.catching(*self.project.place("documents", self.project.declared_as(name))):
            composed = self._composer.compose(name, faults)
        problems = as_marked(faults.problems) if self._options.marks_gaps else faults.problems
        problems = as_draft(problems) if self._options.draft else problems
        report.extend(problems)
        if composed is None:
            if not report.failed:
                raise RulepressError(f"'{name}' has nothing to print.", "Give it some content.")
            return None
        read = {name: self._hash(name) for name in self._files.opened} | self._loaded
        hashed = self._fingerprint.files.keys() - self._prose
        prose = {name: known for name, known in read.items() if name not in hashed}
        page = _page_hashes(self._fingerprint.tool, composed)
        awaited = awaited_by(composed)
        # No hash shows a picture turning up, a font being installed, or another document's pages moving.
        is_open = awaited or self._composer.looks_outside > looks or any(isinstance(each, Loss) for each in problems)
        entry = self._entry(sources="" if is_open else self._sources, prose=prose, page=page, problems=problems)
        copies = {address: file.digest for address, file in composed.assets.on_disk.items()}
        return Ready(composed, entry._replace(files=copies, pictures=self._composer.picture_names(composed)), awaited)

    def index(self, summaries: list[Summary], report: Report) -> dict[str, bytes]:
        with report.catching(*self.project.place()):
            return self._composer.index(summaries, report)
        return {}

    def _entry(self, *, sources: str, prose: dict[str, str], page: str, problems: Sequence[Problem]) -> Built:
        return Built(
            owner=self.project.owner,
            sources=sources,
            prose=prose,
            page=page,
            files={},
            summary=None,
            warnings=[],
            source_warnings=self._stored(problems),
            pictures={},
        )

    def _hash(self, name: str) -> str:
        """As it was before it was read, where that is known, so that an edit in mid-build isn't missed."""
        return self._fingerprint.files.get(name) or hash_file(self._files.root / name)

    def _stored(self, problems: Sequence[Problem]) -> list[list[Any]]:
        return [as_json(problem._replace(file=self._files.name_of(problem.file))) for problem in problems]
