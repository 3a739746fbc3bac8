"""Drives WeasyPrint. It may fetch only a document's own assets, and nothing that it logs is lost."""

from __future__ import annotations

import logging
import mimetypes
import os
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from functools import lru_cache
from typing import Any

from rulepress.compose.model import Composed
from rulepress.press.native import import_weasyprint
from rulepress.problems import Problem

weasyprint = import_weasyprint()

# Never contacted: a made-up base keeps every address, and so every byte, the same from any folder.
BASE = "https://rulepress.invalid/"
_OPTIONS = {"pdf_variant": "pdf/ua-1", "pdf_forms": True, "presentational_hints": True}
# Faults that have a better message of their own.
_TOLD_ELSEWHERE = (".notdef glyph", "No anchor #", "Content discarded")


class _Fetcher(weasyprint.urls.URLFetcher):  # type: ignore[name-defined,misc]
    def __init__(self, assets: Mapping[str, bytes]) -> None:
        super().__init__(allowed_protocols=("data",))
        self._assets = assets

    def fetch(self, url: str, headers: object = None) -> Any:
        if url.startswith("data:"):
            return super().fetch(url)
        if (data := self._assets.get(url.removeprefix(BASE))) is None:
            raise ValueError("it isn't one of the project's files")
        kind = mimetypes.guess_type(url)[0] or "application/octet-stream"
        return weasyprint.urls.URLFetcherResponse(url, data, {"Content-Type": f"{kind}; charset=utf-8"})


@lru_cache(maxsize=2)
def _font_configuration(fonts: tuple[tuple[str, tuple[str, ...]], ...]) -> Any:
    """One for each set of fonts: it is slow to make, and remembers every face that it has seen."""
    return weasyprint.text.fonts.FontConfiguration()


def lay_out(composed: Composed, html: str) -> Any:
    page = weasyprint.HTML(string=html, base_url=BASE, url_fetcher=_Fetcher(composed.assets))
    return page.render(font_config=_font_configuration(tuple(composed.fonts.items())), **_OPTIONS)


def draw(document: Any, *, tagged: bool = True) -> bytes:
    # The fallback font subsetter would otherwise write the time into each font.
    os.environ.setdefault("SOURCE_DATE_EPOCH", "0")
    for page in document.pages:
        page.links = [link for link in page.links if link[0] != "attachment"]
    document.metadata.attachments = []
    data: bytes = document.write_pdf(uncompressed_pdf=True, **(_OPTIONS if tagged else {}))
    return data


@contextmanager
def logged_problems(document: str) -> Iterator[list[Problem]]:
    problems: list[Problem] = []

    class Handler(logging.Handler):
        def emit(self, record: logging.LogRecord) -> None:
            message = record.getMessage().replace(BASE, "")[:300].rstrip(".")
            if not message.startswith(_TOLD_ELSEWHERE):
                is_loss = record.levelno >= logging.ERROR
                remedy = "Mend or remove that file." if is_loss else "It has no effect in print; mend or remove it."
                problems.append(Problem(f"In laying out '{document}': {message}.", remedy, warning=not is_loss))

    handler, logger = Handler(logging.WARNING), logging.getLogger("weasyprint")
    logger.addHandler(handler)
    try:
        yield problems
    finally:
        logger.removeHandler(handler)
