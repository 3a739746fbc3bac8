"""Reads a PDF's document again, from the project as it is now, and compares it with the PDF's record."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import cache
from typing import Any

from rulepress import kinds
from rulepress.choices.options import Options
from rulepress.compose.composer import FILE_OPTIONS, RECORDED_OPTIONS, Composer
from rulepress.document.printed import Line, Shape
from rulepress.document.tree import Document
from rulepress.kinds.screen import PLAYER_SIDE
from rulepress.paper import PAPERS
from rulepress.project.model import Project
from rulepress.project.source import Source
from rulepress.questions.differences import differences
from rulepress.questions.format_1 import written
from rulepress.questions.format_1.changes import changes
from rulepress.questions.format_1.hidden import is_still_stored
from rulepress.questions.format_1.record import Asked, AskedRecord
from rulepress.questions.format_1.wording import topics
from rulepress.questions.record import Record
from rulepress.questions.topics import Topic, Verdict, clipped
from rulepress.reporting.problems import Report, as_draft


def options_for(record: Record | AskedRecord, options: Options, source: Source) -> Options:
    """The options with which the PDF's document was built, as far as they are sound and suit this source."""
    built: dict[str, Any] = dict(record.built)
    chosen = {name: built[name] for name, kind in RECORDED_OPTIONS.items() if isinstance(built.get(name), kind)}
    chosen |= {name: "" for name in FILE_OPTIONS if name in built}
    for name, choices in (("kind", kinds.CHOICES), ("paper", PAPERS)):
        chosen[name] = chosen.get(name) if chosen.get(name) in choices else None
    if isinstance(taken := built.get("take"), list):
        is_player_side = str(built.get("document")).endswith(PLAYER_SIDE)
        chosen["player_side" if is_player_side else "take"] = tuple(map(str, taken))
    if source.is_declared:
        chosen |= {"kind": None, "sheet": None}
    if isinstance(record, AskedRecord):
        # Those releases built every note of a folder.
        chosen["unpublished"] = True
    return options._replace(**chosen, is_proof=True)


def verdict_on(record: Record | AskedRecord, project: Project, options: Options) -> Verdict:
    composer = Composer(project, options, Report())
    if isinstance(record, AskedRecord):
        return _asked_again(record, composer)
    if not record.is_placed:
        return Verdict([])
    pages = sorted({page for line in record.entries for page in line.pages})
    # A file's document is named after it, and the file may have been renamed.
    name = str(record.built.get("document"))
    if not project.source.is_declared:
        first = next(iter(project.documents))
        name = max((each for each in project.documents if name.endswith(each.removeprefix(first))), key=len)
    if name not in project.documents:
        return Verdict([Topic(clipped(name), pages, ["isn't built with these settings, or has gone."])], True)
    faults = Report()
    document = None
    with faults.catching():
        document = composer.read(name, faults)
    # A missing picture or a dead link changes no number.
    errors = [
        clipped(f"can no longer be built. {each.cause}") for each in as_draft(faults.problems) if not each.warning
    ]
    if errors or document is None:
        return Verdict([Topic(name, pages, list(dict.fromkeys(errors)))], True)
    found = differences(record.entries, document.lines)
    settings = list(_changed_settings(record, document, composer, found))
    now = {line.printed for line in document.lines}
    return Verdict(settings + found, 4 * sum(line.printed in now for line in record.entries) < len(record.entries))


def _changed_settings(record: Record, document: Document, composer: Composer, found: list[Topic]) -> Iterator[Topic]:
    """A setting may change a rule's words alone. No record holds settings, so each is tried for the old wording."""
    known = {page for topic in found for page in topic.pages}
    now = _wordings(document.lines)
    gone = [line for line in record.entries if line.shape is Shape.WORDING and line.printed not in now]
    gone = [line for line in gone if not (line.pages and known.issuperset(line.pages))]
    for name, value in document.settings.items():
        for choice in composer.project.find("setting", name, composer.project.spec.settings).choices:
            if not gone or choice == value:
                continue
            supposed = set()
            with Report().catching():
                supposed = _wordings(composer.read(document.name, Report(), {name: choice}).lines)
            if back := [line for line in gone if line.printed in supposed]:
                pages = sorted({page for line in back for page in line.pages})
                gone = [line for line in gone if line.printed not in supposed]
                yield Topic(f"The setting {name}", pages, [f"was {choice}, now {value}"])


def _wordings(lines: Sequence[Line]) -> set[tuple[str, ...]]:
    return {line.printed for line in lines if line.shape is Shape.WORDING}


def _asked_again(record: AskedRecord, composer: Composer) -> Verdict:
    """For a record in format 1."""

    @cache
    def tables() -> list[Asked]:
        """Each table typed into the PDF's document, or into any if the record doesn't say which that is."""
        documents = composer.project.documents
        own = record.built.get("document")
        faults = Report()
        found = []
        for name in [own] if own in documents else documents:
            with faults.catching():
                found += composer.read(str(name), faults).tables_read
        return [written.asked_by(table, composer.answers) for table in found]

    def answer(old: Asked) -> Any:
        if old.question.kind != written.KIND:
            now = composer.answers.answer(old.question)
            is_data = old.question.kind in ("row", "rows") and now != old.answer
            worksheet = record.built.get("sheet", "")
            return old.answer if is_data and is_still_stored(old, now, composer.project, worksheet) else now
        if record.built:
            return written.answer_among(tables(), old.question)
        return written.answer_for_first_release(tables(), old)

    changed = list(changes(record, answer))
    return Verdict(topics(changed), any(change.fault for change in changed))
