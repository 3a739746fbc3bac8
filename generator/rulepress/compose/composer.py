"""Composes a project's documents: each into its tree, and then into HTML with its assets and record."""

from __future__ import annotations

import re
from collections.abc import Callable, Mapping, Sequence, Set
from copy import copy
from functools import cached_property, partial
from typing import Any

from rulepress.choices.options import Options
from rulepress.compose.assets import is_picture_address
from rulepress.compose.clean import clean
from rulepress.compose.composed import LINE_MARK, Composed, HtmlPart
from rulepress.compose.context import Context
from rulepress.compose.draft import MARK_CLASS
from rulepress.compose.drawings import text_of
from rulepress.compose.fallback_fonts import INSTALLED_FAMILY, Face, font_faces, letters_in, numbered
from rulepress.compose.font_notes import note_borrowed, settle_named_fonts
from rulepress.compose.in_place import Placing
from rulepress.compose.installed_fonts import FontFinder, borrow
from rulepress.compose.jinja.templates import OWN_TEMPLATES, Templates, warn_at_tag
from rulepress.compose.language import variety_of, warn_if_right_to_left
from rulepress.compose.line_drawings import LINE_DRAWING, mark_line_drawings
from rulepress.compose.listing import Listing
from rulepress.compose.named_files import check_named_files
from rulepress.compose.note_index import NoteIndex
from rulepress.compose.question_log import QuestionLog
from rulepress.compose.reader import DocumentReader
from rulepress.compose.recorder import Recorder, hidden_classes
from rulepress.compose.secrets import Secrets
from rulepress.compose.shop import settle_shop
from rulepress.compose.shown_cells import ShownCells, words_of
from rulepress.compose.tags import GROUPS
from rulepress.compose.theme import Theme
from rulepress.compose.unshown import PARTS, drop_hidden_in_place
from rulepress.compose.values import Values
from rulepress.compose.web.onward import add_onward_tables
from rulepress.compose.web.page_tables import find_page_tables
from rulepress.compose.web.script import web_script
from rulepress.compose.web.table_data import write_table_data
from rulepress.compose.web_pictures import WebPictures
from rulepress.compose.words import Words
from rulepress.disk.resources import TEMPLATES
from rulepress.disk.summary import Summary
from rulepress.document.addresses import Addresses
from rulepress.document.books import BOOK, Books
from rulepress.document.elements import tree_of
from rulepress.document.fields import name_fields
from rulepress.document.headings import close_level_gaps, listed
from rulepress.document.layout.packed import PACKED
from rulepress.document.links import Links
from rulepress.document.secrets import settle_marks
from rulepress.document.targets import Targets
from rulepress.document.tree import Document, Part, Shown
from rulepress.kinds import KIT
from rulepress.kinds.kind import Kind
from rulepress.markup.constructs.footnotes import gather_footnotes, number_footnotes
from rulepress.markup.tree import inner_html
from rulepress.paper import PAPERS
from rulepress.project.load import load_project
from rulepress.project.model import Project
from rulepress.questions.answers import Answers
from rulepress.questions.record import Record
from rulepress.reporting.problems import Report, RulepressError
from rulepress.rules.parameters import spelling

_UNPRINTED_ATTRIBUTES = re.compile(r' (?:data-file|data-asks|href|id|alt|class|name|aria-label)="[^"]*"')
_FONT_REMEDY = "Use another character, or add a font that has it with --font FILE"
_FONT_KEY = ", or as extra-fonts under [style] in game.toml."
FRAME = "document.html"
COMMON_STYLES = ("styles/base.css", "styles/figures.css", "styles/markup.css")
# Every rule slows the layout, so a document gets these sheets only if its HTML has what they style.
_STYLES_IF_USED = {
    "styles/read-aloud.css": "read-aloud",
    "styles/secrets.css": " data-secret=",
    "styles/blanks.css": '<input class="blank',
    "styles/repeats.css": ' class="repeat-title',
}
# The options that may decide what a document prints, with their types. `verify` reads it again with the same.
RECORDED_OPTIONS = {
    **dict.fromkeys(("title", "subtitle", "author"), str),
    **dict.fromkeys(("cover_title", "no_chances"), bool),
    **dict.fromkeys(("kind", "sheet", "paper", "orientation", "card_size", "size", "cards", "colour_by", "flip"), str),
    **dict.fromkeys(("unpublished", "markdown", "players"), bool),
}
# Of these a record says only that they were given, since a file's name isn't printed.
FILE_OPTIONS = ("cover", "back_cover", "card_back")
_FOR_DECKS = ("cards", "colour_by", "flip", "markdown", "card_back")


class Composer:
    """Holds what a project's documents share: its theme, its words and the answers to their questions."""

    def __init__(
        self,
        project: Project,
        options: Options,
        report: Report,
        web: WebPictures | None = None,
        find_fonts: FontFinder = lambda letters: (),
    ) -> None:
        self.project = project
        self._web = web or WebPictures(may_fetch=options.fetch_pictures)
        self._find_fonts = find_fonts
        self._font_searches = 0
        # The sections of each document as it was last read, if the options ask for them.
        self.listings: dict[str, Listing] = {}
        self.answers = Answers(project)
        self._options = options
        # Whether the whole output folder is for the players, and not just one document in it.
        self._is_handed_over = options.players
        self._shop = settle_shop(project, options, report)
        self._paper = self._shop.with_its_bleed(PAPERS[options.paper or project.spec.paper])
        self._words = Words(project, report)
        self._theme = Theme(project, options, report)
        if not options.draft:
            check_named_files(options, project.files, self._theme.assets, report)
        self._unprinted = {"web-only", MARK_CLASS}
        if self._theme.styled_classes:
            css = self._theme.assets.contents[self._theme.stylesheet("own", ())].decode()
            self._unprinted |= hidden_classes(css) & self._theme.styled_classes
        for name, kind in list(project.documents.items()):
            # A kit has cards only if its source has entries.
            if options.kind == KIT and kind.needs_entries and not self._reader(name).has_entries(kind.prose):
                del project.documents[name]

    @property
    def looks_outside(self) -> int:
        """How often it has turned to what no hash of the source covers: installed fonts, and the web's pictures."""
        return self._font_searches + self._web.uses

    def set_aside(self, addresses: set[str]) -> bool:
        """From now on, treat these pictures as damaged. False if none of them is new."""
        is_news = not addresses <= self._theme.assets.undrawable
        self._theme.assets.undrawable |= addresses
        return is_news

    def read(self, name: str, report: Report, supposed: Mapping[str, str] | None = None) -> Document:
        """A document's tree, as if its tags found any `supposed` settings. Raises only if nothing can be laid out."""
        if (other := self._composer_of(name)) is not self:
            return other.read(name, report, supposed)
        return self._read_as_shown(name, report, supposed)[0]

    def compose(self, name: str, report: Report) -> Composed:
        """The same, made ready for the press."""
        if (other := self._composer_of(name)) is not self:
            other._font_searches = 0
            composed = other.compose(name, report)
            self._font_searches += other._font_searches
            return composed
        kind = self.project.documents[name]
        size = kind.page_size(self._paper)
        document, context = self._read_as_shown(name, report)
        record = Record(self.project.spec.title, tuple(document.lines), self._built(name, document))
        settle_named_fonts(document.parts, self._theme.fonts, context)
        for part in document.parts:
            mark_line_drawings(part.root)
        parts = tuple(map(_finished, document.parts))
        if self._is_handed_over:
            parts = tuple(map(_without_lines, parts))
        used = tuple(sheet for sheet, sign in _STYLES_IF_USED.items() if any(sign in part.html for part in parts))
        page_css = kind.page_css(self._paper, is_computed=document.is_computed)
        game = self._game()
        if any(part.columns for part in parts) or not self.project.toml:
            game["language"] = variety_of(game["language"], document.parts)
        shell = context.templates.html(
            FRAME,
            game=game,
            size=size,
            bleed=self._paper.bleed,
            stamp=record.stamp,
            style=self._theme.stylesheet(kind.kind, COMMON_STYLES + used + kind.styles, page_css),
            web_style=self._theme.stylesheet("web", ("styles/web.css",), themed=False),
            script=self._theme.assets.add("roll.js", web_script(self.project.spec.title, self._words.all)),
        )
        opening, found, closing = shell.partition(PARTS)
        if not found or "</head>" not in opening:
            raise RulepressError(f"document.html has no </head> or no {PARTS}.", "Copy both from the built-in one.")
        html = shell + "".join(part.html for part in parts)
        letters = letters_in(html + "─" * (LINE_DRAWING in html), self._theme.assets.named_in(html))
        fallbacks, lacking = self._theme.fallbacks(letters)
        installed = self._installed(lacking, html, document, context) if lacking else []
        opening = opening.replace("</head>", f"{font_faces(fallbacks)}{font_faces(installed)}</head>", 1)
        assets = self._theme.assets.named_in(opening + html)
        fonts = dict(self._theme.fonts)
        for face in fallbacks + installed:
            fonts[face.family] = (*fonts.get(face.family, ()), face.address)
        return Composed(
            name=name,
            kind=kind,
            title=document.title,
            about=kind.described(self.project.spec.title, self._words.all)[1],
            paper=self._paper,
            size=size,
            options=self._options.for_press(),
            shop=self._shop,
            opening=opening,
            closing=closing,
            parts=parts,
            assets=assets,
            fonts=fonts,
            font_remedy=_FONT_REMEDY + (_FONT_KEY if self.project.toml else "."),
            origins={address: self._theme.assets.origin_for_press(address) for address in assets},
            words=self._words.all,
            record=record,
            root=self.project.files.shown(""),
        )

    def picture_names(self, composed: Composed) -> dict[str, str]:
        """The name of each of a document's pictures, by the address that the press calls it."""
        return {
            each: self._theme.assets.origins[each] for each in filter(is_picture_address, composed.assets.addresses())
        }

    def index(self, documents: Sequence[Summary], report: Report) -> dict[str, bytes]:
        """The page that lists the documents, with its assets."""
        page = self._context(report, {}).templates.html(
            "index.html",
            documents=[summary.as_json() for summary in documents],
            paper=self._paper.label,
            style=self._theme.stylesheet("index", ("styles/base.css", "styles/index.css")),
        )
        fallbacks, _ = self._theme.fallbacks(letters_in(page, {}))
        page = page.replace("</head>", f"{font_faces(fallbacks)}</head>", 1)
        return {"index.html": page.encode(), **self._theme.assets.named_in(page)}

    def _installed(self, lacking: set[str], html: str, document: Document, context: Context) -> list[Face]:
        """This computer's fonts, for those of the letters that print."""
        assets = self._theme.assets
        named = assets.named_in(html)
        drawn = "".join(text_of(data) for address, data in named.items() if address.endswith(".svg"))
        sheets = {address: data for address, data in named.items() if address.endswith(".css")}
        lacking = lacking & letters_in(_UNPRINTED_ATTRIBUTES.sub("", html) + drawn, sheets)
        self._font_searches += bool(lacking)
        borrowed = list(borrow(lacking, self.project.spec.language, self._find_fonts))
        note_borrowed(borrowed, document.parts, context)
        return numbered(INSTALLED_FAMILY, (assets.add("installed.ttf", font.data) for font in borrowed))

    def _game(self) -> dict[str, str]:
        """What tags know as `game`."""
        return {key: getattr(self.project.spec, key) for key in ("title", "subtitle", "author", "language")}

    def _composer_of(self, name: str) -> Composer:
        """A document for the players is made from the project as their edition loads it."""
        if self._options.players or not self.project.documents[name].players:
            return self
        if name not in self._for_players.project.documents:
            raise RulepressError(
                f"All of '{name}' is secret, so the players have none of it.", "Remove players = true."
            )
        # What it reads counts as read for this project.
        self._for_players.project.files.opened = self.project.files.opened
        return self._for_players

    @cached_property
    def _for_players(self) -> Composer:
        """It shares the theme and assets. Any faults in loading are this project's too, and have been reported."""
        other = copy(self)
        other._options = self._options._replace(players=True)
        other.project = load_project(self.project.source, Report(), other._options)
        other.answers = Answers(other.project)
        return other

    def _described(self, name: str) -> dict[str, Any]:
        """What tags know as `document`."""
        kind = self.project.documents[name]
        size = kind.page_size(self._paper)
        title, _ = kind.described(self.project.spec.title, self._words.all)
        details = {"name": name, "title": title, "kind": kind.kind, "paper": self._paper.name}
        return {**details, "landscape": size.landscape, **size._asdict()}

    def _read_as_shown(
        self, name: str, report: Report, supposed: Mapping[str, str] | None = None
    ) -> tuple[Document, Context]:
        files = self.project.files
        own = f"{OWN_TEMPLATES}/{FRAME}"
        is_own = self.project.has_templates and files.exists(own)
        frame = files.text(own) if is_own else (TEMPLATES / FRAME).read_text("utf-8")

        def read(report: Report, hidden: Set[str]) -> tuple[Document, Context, set[str]]:
            placing = Placing(self._theme.assets.own_css, hidden)
            context = self._context(report, self._described(name), supposed, placing.number)
            document = self._read(name, context)
            return document, context, placing.settle(document.parts, frame, context.page_classes, document.title)

        document, context, hidden = read(report, set())
        # The second reading has no new faults.
        return read(Report(), hidden)[0] if hidden else document, context

    def _context(
        self,
        report: Report,
        document: dict[str, Any],
        supposed: Mapping[str, str] | None = None,
        number: Callable[[Part], None] = lambda part: None,
    ) -> Context:
        project = self.project
        questions = QuestionLog(self.answers, supposed or {}, partial(warn_at_tag, report))
        values = Values(questions, self._words)
        templates = Templates(project, values.printed, report, self._theme.assets.own_css)
        page_classes = document.get("kind", "") + " landscape" * document.get("landscape", False)

        def prune(part: Part) -> None:
            drop_hidden_in_place(part, self._theme.assets, page_classes, self._words)
            number(part)

        notes = NoteIndex(project, document.get("name", ""))
        context = Context(
            project=project,
            options=self._options,
            answers=self.answers,
            words=self._words,
            assets=self._theme.assets,
            page_classes=page_classes,
            web=self._web,
            questions=questions,
            recorder=Recorder(questions, self._unprinted, prune),
            cells=ShownCells(),
            notes=notes,
            secrets=Secrets(project.files, notes, questions, self._words.say("secret")),
            templates=templates,
            report=report,
            adds_chances=not document or project.documents[document["name"]].chances,
        )
        templates.add({"word": self._words.say, "game": self._game(), "document": document}, values.filters())
        for group in GROUPS:
            templates.add(group(context).tags(), {})
        templates.add(templates.macros("figures/tags.html"), {})
        own_tags = f"{OWN_TEMPLATES}/tags.html"
        if project.has_templates and project.files.exists(own_tags):
            with report.catching(project.files.shown(own_tags)):
                templates.add(templates.macros(own_tags), {})
        return context

    def _reader(self, name: str, context: Context | None = None) -> DocumentReader:
        """With no context, what it reads leaves no trace."""
        kind = self.project.documents[name]
        return DocumentReader(
            context or self._context(Report(), self._described(name)),
            self._theme,
            name=name,
            title=kind.described(self.project.spec.title, self._words.all)[0],
            paper=self._paper,
            size=kind.page_size(self._paper),
            reader_of=self._reader,
        )

    def _read(self, name: str, context: Context) -> Document:
        project = self.project
        kind = project.documents[name]
        reader = self._reader(name, context)
        parts = kind.parts(reader)
        self.listings[name] = reader.selection.listing
        close_level_gaps(parts)
        context.recorder.add_fields(parts)
        name_fields(parts)
        settle_marks(part.root for part in parts)
        number_footnotes([part.root for part in parts])
        for part in parts:
            if not part.flows:
                gather_footnotes(part.root)
        warn_if_right_to_left(parts, project.spec.language, project.place("language"), context.report)
        left = reader.selection.left
        books = Books(partial(self._books_beside, kind))
        targets = Targets(
            [*parts, *filter(None, [left])], project.locate, context.report, is_repeated=not kind.reference_unit
        )
        links = Links(
            targets=targets,
            addresses=Addresses(targets.starts, project.files.root),
            unit=kind.reference_unit,
            say=self._words.say,
            locate=project.locate,
            report=context.report,
            has_shared_ids=project.has_templates,
            left=left,
            books=books,
        )
        links.resolve(parts)
        for part in parts:
            for heading in part.root.xpath("h1 | h2 | div[@class='entry']/*[1]") if PACKED in part.classes else ():
                if place := books.place_of(heading):
                    heading.set(BOOK, place)
        _fill_contents(parts, context)
        rolled = find_page_tables(parts, reader.prose.tables.rollable, project.roll_tables)
        write_table_data(rolled)
        add_onward_tables(parts, self.answers)
        return Document(
            name=name,
            title=reader.title,
            parts=parts,
            lines=context.recorder.lines,
            settings=context.questions.settings,
            is_computed=reader.has_computed,
            tables=reader.prose.tables.printed,
            tables_read=reader.prose.tables.read,
            rolled=rolled,
            shown=partial(_shown, context, parts),
            taken=reader.selection.names,
            target_of=links.target_of,
        )

    def _books_beside(self, kind: Kind) -> list[Document]:
        """Those whose pages a document of this kind may refer to."""
        books = []
        for name, other in self.project.documents.items():
            if other.is_book and kind.reference_unit and not kind.is_book:
                with Report().catching():
                    books.append(self.read(name, Report()))
        return books

    def _built(self, name: str, document: Document) -> dict[str, str | bool | list[str]]:
        """What `verify` needs to read the document again as it was read now."""
        chosen = {option: getattr(self._options, option) for option in RECORDED_OPTIONS}
        chosen |= {option: getattr(self._options, option) is not None for option in FILE_OPTIONS}
        chosen["take"] = document.taken
        # A flag for decks mustn't make the other documents lay out again.
        idle = () if self.project.documents[name].is_deck else _FOR_DECKS
        built = {option: value for option, value in chosen.items() if value and option not in idle}
        for option in ("subtitle", "author"):
            # Where no page shows it, an empty one reads the same.
            if (words := chosen[option]) is not None:
                built[option] = words * any(words in part.root.text_content() for part in document.parts)
        return {"document": name, **built}


def _shown(context: Context, parts: list[Part]) -> Shown:
    words = words_of(" ".join(context.recorder.texts))
    kinds = context.questions.kinds
    if context.secrets.has_left_out:
        # A secret's tags have run too, and the words that they gave may well stand elsewhere in the prose.
        ids = {spelling(name) for part in parts for name in part.root.xpath(".//div/@id")}
        kinds = {name: asked for name, asked in kinds.items() if spelling(f"table-{name}") in ids}
        context.cells.forget_doubtful(words)
    return Shown(words, kinds, context.cells.among(words, context.questions.times_reaching(words)))


def _fill_contents(parts: list[Part], context: Context) -> None:
    for part in parts:
        for place in part.root.findall(".//nav[@data-depth]"):
            depth = place.get("data-depth", "")
            entries = [each._asdict() for each in listed(parts, int(depth[:1]) if depth.isdecimal() else 2)]
            place.extend(tree_of(context.templates.html("figures/contents.html", entries=entries)))


def _without_lines(part: HtmlPart) -> HtmlPart:
    """The manifest has a hash of each part, and its line numbers would tell how long the secrets are."""
    return part._replace(html=LINE_MARK.sub("", part.html), position=part.position._replace(line=None))


def _finished(part: Part) -> HtmlPart:
    # Until now, a footnote has gone by its file's name.
    for mark in part.root.iterfind(".//sup[@data-footnote]"):
        mark.set("data-footnote", mark.get("data-number", ""))
    classes = [name for name in (part.role, *part.classes) if re.fullmatch(r"[\w-]+", name)]
    return HtmlPart(
        label=part.label,
        role=part.role,
        classes=" ".join(classes + ["flows"] * part.flows),
        html=clean(inner_html(part.root)),
        position=part.position,
        flows=part.flows,
        asks=tuple(sorted(part.asks)),
        columns=part.columns,
        runs_on=part.runs_on,
    )
