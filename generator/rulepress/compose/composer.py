"""Composes a project's documents, sharing its theme, templates and answers among them."""

from __future__ import annotations

import re
from typing import Any

from rulepress.compose.clean import clean
from rulepress.compose.deck import Deck
from rulepress.compose.jinja.templates import OWN_TEMPLATES, Templates
from rulepress.compose.model import Composed, Part, Printing
from rulepress.compose.outline import Draft, Outline
from rulepress.compose.pages import Pages
from rulepress.compose.prose import Prose, inner_html
from rulepress.compose.tags.art import Art
from rulepress.compose.tags.figures import Figures
from rulepress.compose.tags.questions import QuestionLog
from rulepress.compose.tags.rolling import Rolling
from rulepress.compose.theme import Theme
from rulepress.compose.words import Words
from rulepress.options import Options
from rulepress.paper import PAPERS, Size, card_size, cards_per_sheet, plan_cards
from rulepress.problems import AlreadyReported, Report, RulepressError
from rulepress.project.schema import DocumentSpec
from rulepress.questions.answers import Answers
from rulepress.questions.record import Record, stamp
from rulepress.resources import TEMPLATES

_PARTS = "<!--parts-->"
_ADDRESS = re.compile(r"(?:assets/|url\()([\w-]+-[0-9a-f]{10}\.\w+)")


class Composer:
    def __init__(self, answers: Answers, options: Options, report: Report) -> None:
        self.project, self._options = answers.project, options
        spec = self.project.spec
        self.paper = PAPERS[options.paper or spec.paper]
        self.words = Words(self.project, report)
        self._theme = Theme(self.project, options.theme, report)
        self._questions = QuestionLog(answers, self.words)
        self._templates = templates = Templates(self.project, self._questions.printed)
        figures = Figures(self._questions, templates, self.words)
        self._prose = Prose(templates, self._questions, figures, self._theme.assets)
        self.written_tables = self._prose.tables
        self._document: dict[str, Any] = {}
        game = {key: getattr(spec, key) for key in ("title", "subtitle", "author", "language")}
        tags = {**self._questions.tags(), **figures.tags(), **Art(self._questions, self._theme.assets).tags()}
        tags["roller"] = Rolling(answers, templates, self.words).roller
        templates.add(
            {**tags, "word": self.words.say, "game": game, "document": self._document}, self._questions.filters()
        )
        templates.report = report
        templates.add(templates.macros("figures/tags.html"), {})
        if not self.project.source.is_file and self.project.files.exists(own := f"{OWN_TEMPLATES}/tags.html"):
            with report.catching(self.project.files.shown(own)):
                templates.add(templates.macros(own), {})

    def compose(self, name: str, report: Report) -> Composed:
        """Faults go to `report`; this raises only if nothing can be laid out."""
        source = self.project.declared_as(name)
        spec = self._with_options(self.project.spec.documents[source])
        title = spec.title or self.project.spec.title
        title = title if source == name else self.words.say("player-side", title=title)
        size = self._size(spec)
        self._templates.report, self._questions.entries = report, {}
        self._templates.forget()
        self._document.update(name=name, title=title, kind=spec.kind, landscape=size.landscape, paper=self.paper.name)
        self._document.update(size._asdict())
        printing = Printing(spec.creep, spec.flip, (spec.back_offset[0], spec.back_offset[1]), (), self._options.bleed)
        if spec.kind == "cards":
            drafts, printing = self._deck(name, spec, size, printing, report)
        else:
            pages = Pages(source, spec, self._prose, self._questions, report)
            drafts = pages.content() if source == name else pages.player_side()
        unit = {"cards": "", "screen": "panel"}.get(spec.kind, "page")
        Outline(drafts, report).settle(self._templates, self.words, unit)
        parts = tuple(map(_finished, drafts))
        record = Record(self.project.spec.title, tuple(self._questions.entries.values()))
        shell = self._templates.html(
            "document.html",
            size=size,
            bleed=self.paper.bleed,
            stamp=stamp(record.entries),
            style=self._theme.stylesheet("base", "figures", spec.kind),
            **self._web_files(),
        )
        opening, found, closing = shell.partition(_PARTS)
        if not found or "</head>" not in opening:
            raise RulepressError(f"document.html has no </head> or no {_PARTS}.", "Copy both from the built-in one.")
        assets = self.assets_in(shell + "".join(part.html for part in parts))
        origins = {address: self._theme.assets.origins[address] for address in assets}
        about = spec.about if source == name else self.words.say("player-side-about")
        return Composed(
            name, spec.kind, title, about, self.paper, size, opening, closing, parts,
            assets, dict(self._theme.fonts), origins, self.words.all, record, printing,
        )  # fmt: skip

    def index(self, documents: list[dict[str, Any]], report: Report) -> str:
        self._templates.report = report
        style = self._theme.stylesheet("base", "index")
        return self._templates.html("index.html", documents=documents, paper=self.paper.label, style=style)

    def assets_in(self, text: str) -> dict[str, bytes]:
        """The assets that a page names, those that its style sheets name, and the fonts' licences."""
        known, found = self._theme.assets.contents, {}
        waiting = [text, *(address for address in known if address.endswith(".txt"))]
        while waiting:
            for name in _ADDRESS.findall(waiting.pop()):
                if (address := f"assets/{name}") in known and address not in found:
                    found[address] = known[address]
                    waiting += [known[address].decode()] if address.endswith(".css") else []
        return dict(sorted(found.items()))

    def _web_files(self) -> dict[str, str]:
        script = self._theme.assets.add("roll.js", (TEMPLATES / "roll.js").read_bytes())
        return {"web_style": self._theme.stylesheet("web", themed=False), "script": script}

    def _with_options(self, spec: DocumentSpec) -> DocumentSpec:
        keys = {"screen": ("orientation",), "zine": ("creep",), "cards": ("size", "flip", "back_offset")}
        if self.project.source.is_file:
            keys["handout"] = ("orientation",)
        chosen = {key: getattr(self._options, key) for key in keys.get(spec.kind, ())}
        return spec.model_copy(update={key: value for key, value in chosen.items() if value is not None})

    def _size(self, spec: DocumentSpec) -> Size:
        if spec.kind == "cards":
            return card_size(spec.size, self.paper)
        sheet = self.paper.size.turned if spec.orientation == "landscape" else self.paper.size
        return {"zine": self.paper.half, "pocket": self.paper.eighth}.get(spec.kind, sheet)

    def _deck(
        self, name: str, spec: DocumentSpec, size: Size, printing: Printing, report: Report
    ) -> tuple[list[Draft], Printing]:
        per_sheet = cards_per_sheet(size, self.paper, spec.flip)
        drafts: list[Draft] = []
        cards = []
        for front, back in Deck(name, spec, self._prose, self._questions, self.words).cards(per_sheet, report):
            cards.append((len(drafts), len(drafts) + 1 if back else None))
            drafts += [front, back] if back else [front]
        if not cards:
            raise AlreadyReported
        # Refuse a size or offset that can't work before any time is spent on layout.
        plan_cards(cards[:1], size, self.paper, spec.flip, printing.back_offset)
        return drafts, printing._replace(cards=tuple(cards), calibration=self._options.calibration)


def _finished(draft: Draft) -> Part:
    classes = " ".join(name for name in draft.role.split() if re.fullmatch(r"[\w-]+", name))
    classes += " flows" if draft.flows else ""
    return Part(draft.name, classes, clean(inner_html(draft.root)), draft.file, draft.line, draft.flows, draft.asks)
