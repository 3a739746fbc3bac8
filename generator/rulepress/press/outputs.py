"""The files that one laid-out document gives: for reading, for a home printer, for a print shop and for the web."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from tempfile import TemporaryFile

import pikepdf

from rulepress.compose.assets import asset_address
from rulepress.compose.composed import Composed
from rulepress.disk.summary import Print, Summary
from rulepress.kinds.kind import Paged
from rulepress.kinds.zine import cover_pages
from rulepress.paper import Plan, diagram
from rulepress.press.forms import add_tick_font, has_tick_boxes, print_values
from rulepress.press.impose import ask_viewer, impose
from rulepress.press.laid import Printed
from rulepress.press.pictures import page_pictures
from rulepress.press.recorded import with_pages
from rulepress.press.stamped import save_with_record
from rulepress.questions.record import Record, stamp
from rulepress.reporting.problems import Notice, Problem

# How many of its first pages the index shows, and how large.
THUMBNAILS = 4
THUMBNAIL_PIXELS = 520
_PART_RULE = re.compile(r'\.part\[data-part="(\d+)"\]([^}]*})')


class Outputs:
    def __init__(self, source: Composed, composed: Composed, printed: Printed) -> None:
        """`composed` is what was printed. It differs from its `source` where the pages were planned."""
        self._source = source
        self.files: dict[str, bytes] = {}
        self._composed = composed
        self._printed = printed
        self._pages = printed.page_count
        self._parts = [
            Paged(part.role, printed.parts[number].pages if number in printed.parts else [])
            for number, part in enumerate(composed.parts)
        ]
        self.plan = composed.kind.plan(self._parts, self._pages, composed.paper)
        self._prints: list[Print] = []
        self._thumbnails: list[str] = []

    def make(self) -> None:
        composed = self._composed
        self.files[f"{composed.name}.html"] = self._source.web_page(self._web_css()).encode()
        self.files |= composed.web_assets()
        with _trimmed(self._printed.pdf) as pdf:
            reading = self.files[f"{composed.name}.pdf"] = self._for_reading(pdf)
            print_values(pdf)
            self._for_home(pdf)
            if composed.options.bleed:
                self._for_shop(pdf)
        if composed.options.calibration and self.plan.duplex != "simplex":
            self._calibration()
        self._add_thumbnails(reading)

    def summary(self) -> Summary:
        composed = self._composed
        return Summary(
            name=composed.name,
            title=composed.title,
            about=composed.about,
            kind=composed.kind.kind,
            pages=self._pages,
            size=str(composed.size),
            stamp=stamp(composed.record.entries),
            prints=self._prints,
            pictures=self._thumbnails,
            parts=self._pages_by_source(),
            faces=composed.kind.page_names(self._parts, self._pages),
            anchors=self._printed.anchors,
        )

    def notes(self) -> list[Problem]:
        """What would make it cheaper to print, or better to bind."""
        return self._saving() + self._binding()

    def _binding(self) -> list[Problem]:
        composed = self._composed
        if not composed.kind.is_book or (composed.shop.spine is None and composed.shop.inner_bleed):
            return []
        from rulepress.press.shop.binding import binding_warnings

        return binding_warnings(composed, self.files[f"{composed.name}.pdf"], cover_pages(self._parts))

    def _saving(self) -> list[Problem]:
        composed = self._composed
        if not (composed.is_planned and (remedy := composed.kind.saving(self._pages, self.plan))):
            return []
        cause = f"'{composed.name}' has {self._pages} pages, so its booklet has {-self._pages % 4} blank ones."
        return [Notice(cause, remedy, composed.locate(1)[0], warning=True)]

    def _pages_by_source(self) -> list[list[int]]:
        pages: list[list[int]] = [[] for _ in self._source.parts]
        for number, (part, paged) in enumerate(zip(self._composed.parts, self._parts, strict=True)):
            for origin in part.origins or (number,):
                pages[origin] += paged.pages
        return pages

    def _web_css(self) -> str:
        """The rules that shrink parts, for a browser to print by. It knows nothing of planned pages."""

        def renumbered(rule: re.Match[str]) -> str:
            part = self._composed.parts[int(rule[1])]
            return "" if part.columns else f'.part[data-part="{part.origins[0] if part.origins else rule[1]}"]{rule[2]}'

        css = _PART_RULE.sub(renumbered, self._printed.css)
        if self._composed.kind.keeps_to_one_sheet and self._pages == 1:
            # For templates/web/printing.js: the most columns that it may take.
            css += f":root{{--one-sheet:{2 if self._source.is_planned else 1}}}:root .part{{break-before:auto}}"
        return css

    def _for_reading(self, pdf: pikepdf.Pdf) -> bytes:
        if has_tick_boxes(pdf):
            add_tick_font(pdf)
        elif self._printed.is_finished:
            return self._printed.pdf
        ask_viewer(pdf, "simplex")
        return save_with_record(pdf, self._record(lambda page: [page]))

    def _for_home(self, pdf: pikepdf.Pdf) -> None:
        plan = self.plan
        name = self._composed.name
        file = f"{name}.pdf"
        if plan.kind != "single":
            file = f"{name}-print.pdf"
            self.files[file] = save_with_record(impose(pdf, plan), self._record(plan.sides_of))
        self._add_print(file, plan)
        if plan.cover:
            file = f"{name}-print-cover.pdf"
            sheet = impose(pdf, plan.cover)
            # Pages share one list of resources, which would bring all of a book's pictures into its cover.
            sheet.remove_unreferenced_resources()
            # The back cover bears the stamp of the whole book, so any change to the rules outdates it.
            self.files[file] = save_with_record(sheet, self._record(lambda page: [0]))
            self._add_print(file, plan.cover)

    def _add_print(self, file: str, plan: Plan) -> None:
        steps = [instruction.text(self._composed.words) for instruction in plan.instructions]
        self._prints.append(Print(file, steps, diagram(plan)))

    def _for_shop(self, pdf: pikepdf.Pdf) -> None:
        # Only a build for a shop pays for loading this.
        from rulepress.press.shop.files import ShopFiles

        for file in ShopFiles(self._composed, pdf, self._parts, self._record).make():
            self.files[file.name] = file.data
            self._prints.append(Print(file.name, file.steps))

    def _calibration(self) -> None:
        # A document that is only joined needs no WeasyPrint in this process.
        from rulepress.press.weasy.layout import lay_out

        composed = self._composed
        if not (html := composed.kind.calibration(composed.paper, composed.words)):
            return
        regular, bold = (composed.fonts["rulepress-fallback"] * 2)[:2]
        faces = "".join(
            f"@font-face{{font-family:rulepress-fallback;src:url({address});font-weight:{weight}}}"
            for address, weight in ((regular, 400), (bold, 700))
        )
        layout = lay_out(composed, html.replace("</head>", f"<style>{faces}</style></head>"))
        file = f"{composed.name}-calibration.pdf"
        with _trimmed(layout.draw(tagged=False)) as pdf:
            ask_viewer(pdf, self.plan.duplex)
            self.files[file] = save_with_record(pdf, composed.record._replace(entries=()))
        self._prints.append(Print(file, [composed.words["print-calibration"]]))

    def _add_thumbnails(self, reading: bytes) -> None:
        dpi = THUMBNAIL_PIXELS / max(self._composed.size) * 25.4
        pictures = page_pictures(reading, dpi, range(min(self._pages, THUMBNAILS)), quick=True)
        for number, picture in enumerate(pictures, 1):
            address = asset_address(f"{self._composed.name[:30]}-page-{number}.png", picture)
            self.files[address] = picture
            self._thumbnails.append(address)

    def _record(self, places: Callable[[int], Iterable[int]]) -> Record:
        return with_pages(self._composed, self._printed.parts, self._pages, places)


@contextmanager
def _trimmed(drawn: bytes) -> Iterator[pikepdf.Pdf]:
    """Pages are always drawn with bleed. Here it falls outside the page, until a print-shop file shows it."""
    # pikepdf reads a file twice as fast as it does bytes in memory.
    with TemporaryFile() as file:
        file.write(drawn)
        file.flush()
        with pikepdf.open(file, access_mode=pikepdf.AccessMode.mmap) as pdf:
            for page in pdf.pages:
                page.obj.MediaBox = page.obj.BleedBox = pikepdf.Array(list(page.obj.TrimBox.as_list()))
            yield pdf
