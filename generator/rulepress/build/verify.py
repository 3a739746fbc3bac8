"""Asks a PDF's questions again, of the project as it is now."""

from __future__ import annotations

from functools import cached_property
from typing import Any

from rulepress import kinds
from rulepress.compose.composer import Composer
from rulepress.options import Options
from rulepress.paper import PAPERS
from rulepress.problems import Report
from rulepress.project.model import Project
from rulepress.project.source import Source
from rulepress.questions import written
from rulepress.questions.changes import Change, changes
from rulepress.questions.record import Asked, Record


def options_for(record: Record, options: Options, source: Source) -> Options:
    """The options with which the PDF's document was built, as far as they are sound and suit this source."""
    built = record.built or {}
    kind = built.get("kind") if built.get("kind") in kinds.NAMES else None
    return options._replace(
        kind=None if source.is_declared else kind,
        sheet=None if source.is_declared else built.get("sheet"),
        paper=built.get("paper") if built.get("paper") in PAPERS else None,
        orientation=built.get("orientation"),
        size=built.get("size"),
        card_size=built.get("card_size"),
    )


class Verifier:
    def __init__(self, record: Record, project: Project, options: Options) -> None:
        self._record = record
        self._project = project
        self._composer = Composer(project, options, Report())

    def changes(self) -> list[Change]:
        return list(changes(self._record, self._answer))

    def _answer(self, old: Asked) -> Any:
        if old.question.kind != written.KIND:
            return self._composer.answers.answer(old.question)
        if self._record.built:
            return written.answer_among(self._tables, old.question)
        return written.answer_for_first_release(self._tables, old)

    @cached_property
    def _tables(self) -> list[Asked]:
        """Each table typed into the PDF's document, or into any if the record doesn't say which that is."""
        documents = self._project.documents
        own = (self._record.built or {}).get("document")
        # A missing picture or a dead link changes no table.
        faults = Report()
        tables = []
        for name in [own] if own in documents else documents:
            with faults.catching():
                tables += self._composer.read(str(name), faults).tables
        return [written.asked_by(table, self._composer.answers) for table in tables]
