"""Makes a project's documents in memory, keeping whatever an earlier build left that is still right."""

from __future__ import annotations

import os
from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from rulepress.build.fingerprint import Fingerprint, hash_file
from rulepress.build.manifest import INDEX, Built, Manifest, digest, digest_of
from rulepress.build.result import Result, is_current, warnings_of
from rulepress.build.workers import Workers
from rulepress.compose.composer import Composer
from rulepress.compose.model import Composed
from rulepress.options import Options
from rulepress.problems import Problem, Report, RulepressError, suggest
from rulepress.project.load import load_project
from rulepress.project.source import Source
from rulepress.questions.answers import Answers


class Builder:
    """Loads the project once. While only prose changes, it can build again without reloading."""

    def __init__(self, source: Source, options: Options, fingerprint: Fingerprint) -> None:
        self.loading, self._fingerprint = Report(), fingerprint
        settings = dict(options.settings)
        self.project = load_project(source, self.loading, settings, allow_code=options.allow_code, kind=options.kind)
        self._options, self._files, self._answers = options, self.project.files, Answers(self.project)
        self._composer = Composer(self._answers, options, self.loading)
        self._loaded = {name: self._hash(name) for name in self._files.opened}
        # A document depends on the prose that it reads, and on everything that isn't prose.
        listed = {os.path.normpath(name) for spec in self.project.spec.documents.values() for name in spec.prose}
        self._prose = {Path(name).as_posix() for name in listed} - set(self._loaded)
        self._sources = fingerprint.without(self._prose)
        self._owner = source.path.name if source.is_file else self.project.spec.title

    def refresh(self, fingerprint: Fingerprint) -> bool:
        """Take up edited prose. False if more has changed, and a new Builder is needed."""
        if fingerprint.without(self._prose) != self._sources or self.project.source.is_file:
            return False
        self._fingerprint = fingerprint
        return True

    def stands(self, built: Built) -> bool:
        """Whether nothing that a document was composed from has changed."""
        return built.sources == self._sources and is_current(built, self._files)

    def make(
        self,
        workers: Workers,
        folder: Path | None,
        only: Sequence[str] = (),
        progress: Callable[[str], None] = lambda text: None,
    ) -> Result:
        """`folder` holds earlier output to draw on. Raises with every problem found."""
        report = Report()
        report.extend(self.loading.problems)
        names = self.chosen(only, report)
        earlier = Manifest.read(folder).owned_by(self._owner) if folder else {}
        done: dict[str, Built] = {}
        files: dict[str, bytes] = {}
        waiting: dict[str, Built] = {}

        def keep(name: str, built: Built) -> bool:
            if not (folder and (contents := built.load(folder))):
                return False
            done[name] = built
            files.update(contents)
            report.extend(warnings_of(built, self._files))
            return True

        for name in self.project.document_names():
            if name in earlier and self.stands(earlier[name]):
                keep(name, earlier[name])
        outdated = [name for name in names if name not in done]
        workers.start(len(outdated))
        for composed, built in filter(None, (self.compose(name, report) for name in outdated)):
            name, old = composed.name, earlier.get(composed.name)
            is_same = old and old.page == built.page
            if not (old and is_same and keep(name, old._replace(sources=built.sources, prose=built.prose))):
                waiting[name] = built
                workers.add(composed)
        for count, (composed, pressed) in enumerate(workers.results(), 1):
            progress(f"[{count}/{len(waiting)}] {composed.name}")
            report.extend(pressed.problems)
            built = waiting[composed.name]
            done[composed.name] = built._replace(
                files={name: digest(data) for name, data in pressed.files.items()},
                summary=pressed.summary,
                warnings=built.warnings + self._stored(pressed.problems),
            )
            files |= pressed.files
        report.raise_if_failed()
        done = {name: done[name] for name in self.project.document_names() if name in done}
        listed = (earlier | done) if only else done
        index = self.index([built.summary for name, built in listed.items() if name != INDEX], report)
        report.raise_if_failed()
        hashes = {name: digest(data) for name, data in index.items()}
        done[INDEX] = Built(self._owner, "", {}, "", hashes, {}, self._stored(self.loading.problems))
        return Result(Manifest("" if only else self._fingerprint.whole, done, {}), files | index, report.problems)

    def chosen(self, only: Sequence[str], report: Report) -> list[str]:
        names = self.project.document_names()
        for name in only:
            if name in self.project.spec.documents and name not in names:
                report.error(f"'{name}' isn't built with these settings.", "See its `when` in game.toml.")
            elif name not in names:
                report.error(f"There is no document '{name}'.", suggest(name, names))
        if not names and not report.failed:
            report.error("The project has no documents.", "Add one, such as [documents.zine].", *self.project.place())
        return [name for name in names if name in only or not only]

    def _hash(self, name: str) -> str:
        """As it was before it was read, where that is known, so that an edit in mid-build isn't missed."""
        return self._fingerprint.files.get(name) or hash_file(self._files.root / name)

    def compose(self, name: str, report: Report) -> tuple[Composed, Built] | None:
        faults, composed = Report(), None
        self._files.opened = set()
        with faults.catching(*self.project.place("documents", self.project.declared_as(name))):
            composed = self._composer.compose(name, faults)
        report.extend(faults.problems)
        if composed is None or not composed.parts:
            if not report.failed:
                raise RulepressError(f"'{name}' has nothing to print.", "Give it some content.")
            return None
        read = {name: self._hash(name) for name in self._files.opened} | self._loaded
        unhashed = {
            name: known for name, known in read.items() if name in self._prose or name not in self._fingerprint.files
        }
        warnings = self._stored(faults.problems)
        parts = tuple(part._replace(file=self._relative(part.file), asks=frozenset()) for part in composed.parts)
        asks = [sorted(part.asks) for part in composed.parts]
        # Assets are named by their content, so their names stand for them.
        page = digest_of(
            [
                self._fingerprint.tool,
                vars(replace(composed, parts=parts, assets={})),
                list(composed.assets),
                asks,
                warnings,
            ]
        )
        return composed, Built(self._owner, self._sources, unhashed, page, {}, {}, warnings)

    def index(self, summaries: list[dict[str, Any]], report: Report) -> dict[str, bytes]:
        page = ""
        with report.catching(*self.project.place()):
            page = self._composer.index(summaries, report)
        return {"index.html": page.encode(), **self._composer.assets_in(page)}

    def _relative(self, file: str) -> str:
        return Path(os.path.relpath(file, self._files.root)).as_posix() if file else ""

    def _stored(self, problems: Sequence[Problem]) -> list[Problem]:
        return [problem._replace(file=self._relative(problem.file)) for problem in problems]
