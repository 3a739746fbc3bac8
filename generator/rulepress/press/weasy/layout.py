"""Drives WeasyPrint. It may fetch only a document's own assets, and nothing that it logs is lost."""

from __future__ import annotations

import logging
import os
import re
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache
from typing import Any

from rulepress.compose.model import Composed
from rulepress.press.drawings import in_project_fonts
from rulepress.press.weasy import scratch, styles
from rulepress.press.weasy.adjustments import adjust
from rulepress.press.weasy.native import import_weasyprint
from rulepress.press.weasy.structure import mend
from rulepress.press.weasy.typeset import typeset
from rulepress.problems import Problem

weasyprint = import_weasyprint()
adjust(weasyprint)

# Never contacted: a made-up base keeps every address, and so every byte, the same from any folder.
BASE = "https://rulepress.invalid/"
_OPTIONS = {"pdf_variant": "pdf/ua-1", "pdf_forms": True, "presentational_hints": True}
_ADDRESS = re.compile(re.escape(BASE) + r"([\w./-]*)")
# The rest are known by their contents.
_TYPES = {"css": "text/css", "svg": "image/svg+xml"}
# Faults that have a better message of their own, and a library whose lack only slows the build.
_TOLD_ELSEWHERE = (".notdef glyph", "No anchor #", "Content discarded", "Using fontTools instead")


class _Fetcher(weasyprint.urls.URLFetcher):  # type: ignore[name-defined,misc]
    def __init__(self, composed: Composed) -> None:
        super().__init__(allowed_protocols=("data",))
        self._assets, self._fonts = composed.assets, composed.fonts

    def fetch(self, url: str, headers: object = None) -> Any:
        if url.startswith("data:"):
            return super().fetch(url)
        if (data := self._assets.get(url.removeprefix(BASE))) is None:
            raise ValueError("it isn't one of the project's files")
        kind = _TYPES.get(url.rpartition(".")[2], "application/octet-stream")
        data = in_project_fonts(data, self._fonts) if url.endswith(".svg") else data
        return weasyprint.urls.URLFetcherResponse(url, data, {"Content-Type": f"{kind}; charset=utf-8"})


@lru_cache(maxsize=2)
def _font_configuration(fonts: tuple[tuple[str, tuple[str, ...]], ...]) -> Any:
    """One for each set of fonts: it is slow to make, and remembers every face that it has seen."""
    configuration = weasyprint.text.fonts.FontConfiguration()
    # WeasyPrint's own folder would outlive a process that is stopped.
    configuration._folder = scratch.new_folder()
    return configuration


def lay_out(composed: Composed, html: str) -> Any:
    page = weasyprint.HTML(string=typeset(html), base_url=BASE, url_fetcher=_Fetcher(composed))
    images: dict[str, Any] = {}
    document = page.render(font_config=_font_configuration(tuple(composed.fonts.items())), cache=images, **_OPTIONS)
    document.images = images
    return document


def draw(document: Any, *, tagged: bool = True) -> bytes:
    # The fallback font subsetter would otherwise write the time into each font.
    os.environ["SOURCE_DATE_EPOCH"] = "0"
    for page in document.pages:
        page.links = [link for link in page.links if link[0] != "attachment"]
    document.metadata.attachments = []
    data: bytes = document.write_pdf(uncompressed_pdf=True, finisher=mend, **(_OPTIONS if tagged else {}))
    return data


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
                problems.append(Problem(f"In laying out '{composed.name}': {message}.", remedy, warning=not is_loss))

    handler, logger = Handler(logging.WARNING), logging.getLogger("weasyprint")
    logger.addHandler(handler)
    try:
        yield problems
    finally:
        logger.removeHandler(handler)
        # A sheet warns only once, and the next document must hear it too.
        if problems:
            styles.forget()
