"""The files that one laid-out document gives: for reading, for a home printer, for a print shop and for the web."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from tempfile import TemporaryFile

import pikepdf

from rulepress.compose.assets import asset_address
from rulepress.compose.composed import Composed
from rulepress.kinds.kind import Paged
from rulepress.paper import diagram
from rulepress.press.forms import add_tick_font, print_values
from rulepress.press.impose import ask_viewer, impose
from rulepress.press.laid import Printed
from rulepress.press.pictures import page_pictures
from rulepress.press.stamped import saved
from rulepress.questions.record import Record, stamp
from rulepress.summary import Print, Summary

THUMBNAILS = 4
THUMBNAIL_PIXELS = 520


class Outputs:
    def __init__(self, composed: Composed, printed: Printed) -> None:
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
        self.files[f"{composed.name}.html"] = composed.web_page(self._printed.css).encode()
        self.files |= composed.assets
        with _trimmed(self._printed.pdf) as pdf:
            ask_viewer(pdf, "simplex")
            add_tick_font(pdf)
            self.files[f"{composed.name}.pdf"] = saved(pdf, self._record(lambda page: [page]))
            print_values(pdf)
            self._for_home(pdf)
            if composed.options.bleed:
                self._for_shop(pdf)
        if composed.options.calibration and self.plan.duplex != "simplex":
            self._calibration()
        self._add_thumbnails()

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
            parts=[part.pages for part in self._parts],
            faces=composed.kind.page_names(self._parts, self._pages),
            anchors=self._printed.anchors,
        )

    def _for_home(self, pdf: pikepdf.Pdf) -> None:
        plan = self.plan
        file = f"{self._composed.name}.pdf"
        if plan.kind != "single":
            file = f"{self._composed.name}-print.pdf"
            self.files[file] = saved(impose(pdf, plan), self._record(plan.sides_of))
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
            self.files[file] = saved(pdf, composed.record._replace(entries=()))
        self._prints.append(Print(file, [composed.words["print-calibration"]]))

    def _add_thumbnails(self) -> None:
        name = self._composed.name
        dpi = THUMBNAIL_PIXELS / max(self._composed.size) * 25.4
        pictures = page_pictures(self.files[f"{name}.pdf"], dpi, range(min(self._pages, THUMBNAILS)))
        for number, picture in enumerate(pictures, 1):
            address = asset_address(f"{name[:30]}-page-{number}.png", picture)
            self.files[address] = picture
            self._thumbnails.append(address)

    def _record(self, places: Callable[[int], Iterable[int]]) -> Record:
        """The record, with each question's pages counted as they fall in one particular PDF."""
        record = self._composed.record
        pages: dict[str, set[int]] = {}
        for number, laid in self._printed.parts.items():
            unmarked = ((key, laid.pages) for key in self._composed.parts[number].asks)
            for key, found in (*laid.asks.items(), *unmarked):
                pages.setdefault(key, set()).update(found)
        entries = []
        for entry in record.entries:
            printed_on = pages.get(entry.question.key) or range(self._pages)
            numbers = {place + 1 for page in printed_on for place in places(page)}
            entries.append(entry._replace(pages=tuple(sorted(numbers))))
        return record._replace(entries=tuple(entries))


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
