"""A deck: a card for each row of a table, with its copies, its back, and spares to fill the sheet."""

from __future__ import annotations

import re
import time
import unicodedata
from collections.abc import Iterator
from copy import deepcopy
from dataclasses import replace
from typing import Any

from rulepress.compose.context import Context
from rulepress.compose.jinja.sandbox import OUTPUT_FACTOR, SIZE_LIMIT
from rulepress.compose.prose import Prose
from rulepress.compose.tags.rows import Columns, row_of
from rulepress.document.elements import Position, is_blank
from rulepress.document.tree import Part
from rulepress.kinds.cards import Cards
from rulepress.markup.tree import inner_html
from rulepress.problems import Problem, RulepressError, unknown
from rulepress.project.table_files import deck_name
from rulepress.rules.parameters import spelling
from rulepress.tables import Row
from rulepress.tables.ranges import is_range

CARD_LIMIT = 2000
DECK_SECONDS = 60
LONGEST_STAT = 16
STAT_ROOM = 45
# Plain cards with fewer characters than these get an ornament, and larger type.
SPARSE = 130
ROOMY = 280
_COUNTS = ("qty", "qty.", "quantity", "count", "amount", "number of copies", "anzahl", "quantité", "cantidad")
_SPREADSHEET_ERROR = re.compile(r"#(DIV/0!|N/A|NAME\?|NULL!|NUM!|REF!|VALUE!)")

Card = tuple[Part, Part | None]


class Deck:
    """Makes the faces of one document's cards."""

    def __init__(self, name: str, spec: Cards, prose: Prose, context: Context) -> None:
        self._document = name
        self._name = deck_name(name)
        self._spec = spec
        self._prose = prose
        self._context = context
        self._questions = context.questions
        self._words = context.words
        self._project = context.project
        self._sheet = self._project.find("deck", self._name, self._project.sheets)
        self._own = {role: self._column(role) for role in ("copies", "back", "image")}
        unprinted = {*self._own.values(), *self._sheet.hidden_columns}
        shown = [column for column in self._sheet.header if column not in unprinted]
        worded = [column for column in shown if not all(is_range(row.cells[column]) for row in self._sheet.rows)]
        self._title = self._column("name") or self._column("title") or next(iter(worded + shown), "")
        others = [column for column in shown if column != self._title]
        longest = {column: max((len(row.cells[column]) for row in self._sheet.rows), default=0) for column in others}
        self._texts = [column for column in others if longest[column] > LONGEST_STAT or self._is_text(column)]
        self._stats = [column for column in others if column not in self._texts]
        # Roughly how many characters the fullest card holds, counting a stat as a line or two.
        self._fullness = sum(longest[column] for column in self._texts) + STAT_ROOM * len(self._stats)
        self._fullness += max((2 * len(row.cells.get(self._title, "")) for row in self._sheet.rows), default=0)
        self._fullness += ROOMY if self._own["image"] else 0

    def _column(self, role: str) -> str:
        names = (role, spelling(self._words.say(f"column-{role}")))
        hidden = () if role == "copies" else self._sheet.hidden_columns
        return next((each for each in self._sheet.header if spelling(each) in names and each not in hidden), "")

    def _hint_at_copies(self) -> None:
        """A column such as Qty may mean copies of the card, or how many arrows it stands for."""
        if self._own["copies"] or self._spec.prose:
            return
        for column in self._stats:
            cells = [row.cells[column] for row in self._sheet.rows if row.cells[column]]
            if column.casefold() in _COUNTS and cells and all(cell.strip("x× ").isdecimal() for cell in cells):
                cause = f"The column '{column}' prints on each card, and each row makes one card."
                remedy = f"To print that many of each card, name the column {self._words.say('column-copies')}."
                self._context.report.warn(cause, remedy, self._sheet.file, self._sheet.line)

    def _is_text(self, column: str) -> bool:
        return spelling(column) in map(spelling, self._words.say("column-text").split(","))

    def faces(self, per_sheet: int) -> Iterator[Part]:
        """Each card's front, and then its back if it has one."""
        report = self._context.report
        self._questions.ask("rows", self._name, {}, count=True)
        self._questions.take_unmarked()
        self._hint_at_copies()
        numbers: list[int] = []
        for number, row in enumerate(self._sheet.rows, 1):
            with report.catching(row.file, row.line):
                numbers += [number] * self._copies(row)
            for cell in filter(_SPREADSHEET_ERROR.fullmatch, row.cells.values()):
                report.warn(f"This card prints a spreadsheet's error, {cell}.", "Mend its formula.", row.file, row.line)
            if len(numbers) > CARD_LIMIT:
                cause = f"The deck is over the limit of {CARD_LIMIT:,} cards."
                raise RulepressError([Problem(cause, "Split it, or lower Copies.", row.file, row.line)])
        if not numbers and not report.failed:
            raise RulepressError([Problem("The deck has no cards.", "Add a row under the header.", self._sheet.file)])
        spares = []
        for name in self._spec.spares:
            with report.catching(*self._place("spares")):
                spares.append(self._spare(name))
        places = -len(numbers) % per_sheet if spares else 0
        made: dict[int, tuple[Card, int]] = {}
        room = SIZE_LIMIT * OUTPUT_FACTOR
        deadline = time.process_time() + DECK_SECONDS
        for number in [*numbers, *(spares + spares[-1:] * places)[:places]]:
            if number not in made:
                card = self._card(number)
                made[number] = card, sum(len(inner_html(face.root)) for face in card if face)
            (front, back), size = made[number]
            if (room := room - size) < 0 or time.process_time() > deadline:
                limits = f"{DECK_SECONDS} seconds or {SIZE_LIMIT * OUTPUT_FACTOR:,} characters"
                raise RulepressError(f"The deck runs past the limit of {limits}.", "Split it, or simplify its cards.")
            yield from map(_copy, (front, back) if back else (front,))

    def _place(self, key: str) -> tuple[str, int | None]:
        return self._project.place("documents", self._document, key)

    def _copies(self, row: Row) -> int:
        typed = row.cells.get(self._own["copies"], "").lower() or "1"
        typed = unicodedata.normalize("NFKC", typed)
        if not (match := re.fullmatch(r"[x×]?\s*([0-9]{1,12})(?:[.,]0+)?\s*[x×]?", typed)):
            raise RulepressError(f"Copies can't be '{typed}'.", "Give a whole number, or leave it empty for one.")
        return min(int(match[1]), CARD_LIMIT + 1)

    def _spare(self, name: str) -> int:
        """A row's number; 0 is the blank card."""
        titles = [row.cells.get(self._title, "") for row in self._sheet.rows]
        if name and spelling(name) not in map(spelling, titles):
            raise unknown("card to make spares of called", name, titles)
        return list(map(spelling, titles)).index(spelling(name)) + 1 if name else 0

    def _card(self, number: int) -> Card:
        cells = row_of(self._context, self._name, number) if number else Columns(dict.fromkeys(self._sheet.header, ""))
        line = self._sheet.rows[number - 1].line if number else self._sheet.line
        position = Position(self._project.files.name_of(self._sheet.file), line)
        row_asks = self._questions.take_unmarked()
        title = cells.get(self._title, "")
        layout: dict[str, Any] = {role: cells.get(column, "") for role, column in self._own.items()}
        layout |= {"title": title, "is_sparse": self._fullness < SPARSE}
        for kind, columns in (("stats", self._stats), ("texts", self._texts)):
            layout[kind] = [
                {"label": "" if self._is_text(column) else self._sheet.labels[column], "value": cells[column]}
                for column in columns
                if cells[column] or not number
            ]

        def face(role: str, template: str) -> Part:
            name = template or f"cards/{role}.html"
            try:
                root = self._prose.card_face(
                    name, template or self._spec.table, position, card=cells, blank=not number, layout=layout
                )
            except RulepressError as error:
                raise RulepressError(problem.at(*self._place(role)) for problem in error.problems) from error
            asks = row_asks | self._questions.take_unmarked()
            label = f"the card '{title}'" if title else f"card {number}" if number else "the blank card"
            return Part(
                root=root,
                role=role,
                position=position,
                label=label if role == "front" else f"the back of {label}",
                classes=[] if template else ["plain", *["roomy"] * (self._fullness < ROOMY)],
                asks=asks,
            )

        front = face("front", self._spec.front)
        back = face("back", self._spec.back)
        return front, None if is_blank(back.root) else back


def _copy(face: Part) -> Part:
    return replace(face, root=deepcopy(face.root))
