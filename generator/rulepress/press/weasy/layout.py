"""Drives WeasyPrint. It may fetch only a document's own assets, and nothing that it logs is lost."""

from __future__ import annotations

import logging
import os
import re
import sys
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from functools import lru_cache
from typing import Any

from rulepress.compose.composed import Composed
from rulepress.compose.drawings import in_project_fonts
from rulepress.paper import Size
from rulepress.press.weasy import scratch, styles
from rulepress.press.weasy.lettering import UsedFonts
from rulepress.press.weasy.native import import_weasyprint
from rulepress.press.weasy.patches import apply_patches
from rulepress.press.weasy.rasters import Pictures
from rulepress.press.weasy.structure import mend
from rulepress.press.weasy.typeset import typeset
from rulepress.problems import Loss, Problem

weasyprint = import_weasyprint()
apply_patches()

# Never contacted: a made-up base keeps every address, and so every byte, the same from any folder.
BASE = "https://rulepress.invalid/"
MM = 96 / 25.4
_OPTIONS = {"pdf_variant": "pdf/ua-1", "pdf_forms": True, "presentational_hints": True}
_ADDRESS = re.compile(re.escape(BASE) + r"([\w./-]*)")
# The rest are known by their contents.
_TYPES = {"css": "text/css", "svg": "image/svg+xml"}
# Faults that have a better message of their own, and a library whose lack only slows the build.
_TOLD_ELSEWHERE = (".notdef glyph", "No anchor #", "Content discarded", "Using fontTools instead")


class _Fetcher(weasyprint.urls.URLFetcher):  # type: ignore[name-defined,misc]
    def __init__(self, composed: Composed) -> None:
        super().__init__(allowed_protocols=("data",))
        self._assets = composed.assets
        self._fonts = composed.fonts

    def fetch(self, url: str, headers: object = None) -> Any:
        if url.startswith("data:"):
            return super().fetch(url)
        if (address := url.removeprefix(BASE)) not in self._assets:
            raise ValueError("it isn't one of the project's files")
        data = self._assets[address]
        kind = _TYPES.get(url.rpartition(".")[2], "application/octet-stream")
        data = in_project_fonts(data, self._fonts) if url.endswith(".svg") else data
        return weasyprint.urls.URLFetcherResponse(url, data, {"Content-Type": f"{kind}; charset=utf-8"})


@lru_cache(maxsize=4)
def _font_configuration(fonts: tuple[tuple[str, tuple[str, ...]], ...]) -> Any:
    """One for each set of fonts: it is slow to make, and remembers every face that it has seen."""
    configuration = weasyprint.text.fonts.FontConfiguration()
    # WeasyPrint's own folder would outlive a process that is stopped.
    configuration._folder = scratch.new_folder()
    _forget_system_fonts(configuration)
    return configuration


def _forget_system_fonts(configuration: Any) -> None:
    """For an emoji Pango asks for the family "emoji", whatever the CSS says. Only the project's fonts must answer."""
    fontconfig = weasyprint.text.ffi.fontconfig
    if installed := fontconfig.FcConfigGetFonts(configuration._config, fontconfig.FcSetSystem):
        installed.nfont = 0


class Layout:
    """A document once it is laid out. Only this package looks inside `document`."""

    def __init__(self, document: Any, images: dict[str, Any]) -> None:
        self.document = document
        self.images = images
        document.fonts = UsedFonts()

    @property
    def page_count(self) -> int:
        return len(self.document.pages)

    def page_sizes(self) -> list[Size]:
        """In millimetres."""
        return [Size(page.width / MM, page.height / MM) for page in self.document.pages]

    def anchor_pages(self) -> dict[str, int]:
        """The page of each id, from 1."""
        pages = reversed(list(enumerate(self.document.pages, 1)))
        return {name: number for number, page in pages for name in page.anchors}

    def draw(self, *, tagged: bool = True) -> bytes:
        document = self.document
        # The fallback font subsetter would otherwise write the time into each font.
        os.environ["SOURCE_DATE_EPOCH"] = "0"
        for page in document.pages:
            page.links = [link for link in page.links if link[0] != "attachment"]
        document.metadata.attachments = []
        data: bytes = document.write_pdf(uncompressed_pdf=True, finisher=mend, **(_OPTIONS if tagged else {}))
        return data

    def draw_for_picture(self) -> bytes:
        """A quicker PDF, with no bleed or tags, and no fields, which would bring the whole of a font with them."""
        for page in self.document.pages:
            page.bleed = dict.fromkeys(page.bleed, 0)
            page.forms = {}
        return self.draw(tagged=False)

    def letters_outside(self, families: Collection[str]) -> Iterator[str]:
        """Once it is drawn: for each font used, the letters that didn't come from one of these families."""
        fonts = self.document.fonts
        yield from (text for family, text in fonts.in_drawings.items() if family not in families and text.strip())
        for font in fonts.values():
            if font.family not in families:
                yield "".join(font.to_unicode.values())
            elif font.missing:
                yield "".join(map(chr, font.missing))


def lay_out(composed: Composed, html: str) -> Layout:
    page = weasyprint.HTML(string=typeset(html), base_url=BASE, url_fetcher=_Fetcher(composed))
    images = Pictures(composed.assets, BASE, getattr(composed.kind, "picture_dpi", 300))
    document = page.render(font_config=_font_configuration(tuple(composed.fonts.items())), cache=images, **_OPTIONS)
    return Layout(document, images)


@contextmanager
def logged_problems(composed: Composed) -> Iterator[list[Problem]]:
    problems: list[Problem] = []

    class Handler(logging.Handler):
        def emit(self, record: logging.LogRecord) -> None:
            # In drawing an SVG, WeasyPrint catches even Ctrl+C, and logs it.
            if isinstance(sys.exception(), KeyboardInterrupt):
                raise KeyboardInterrupt
            message = _ADDRESS.sub(lambda found: composed.origins.get(found[1], found[1]), record.getMessage())
            message = message[:300].rstrip(".")
            if not message.startswith(_TOLD_ELSEWHERE):
                is_loss = record.levelno >= logging.ERROR
                remedy = "Mend or remove that file." if is_loss else "It has no effect in print; mend or remove it."
                cause = f"In laying out '{composed.name}': {message}."
                problems.append(Loss(cause, remedy) if is_loss else Problem(cause, remedy, warning=True))

    handler = Handler(logging.WARNING)
    logger = logging.getLogger("weasyprint")
    logger.addHandler(handler)
    try:
        yield problems
    finally:
        logger.removeHandler(handler)
        # A sheet warns only once, and the next document must hear it too.
        if problems:
            styles.forget()
