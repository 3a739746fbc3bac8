"""Drives WeasyPrint. It may fetch only a document's own assets, and nothing that it logs is lost."""

from __future__ import annotations

import logging
import re
import sys
from collections.abc import Collection, Iterator, Mapping
from contextlib import contextmanager
from functools import lru_cache
from typing import Any

from rulepress.compose.asset_files import AssetFiles
from rulepress.compose.composed import Composed
from rulepress.compose.drawings import in_project_fonts
from rulepress.compose.web.repeats import for_print
from rulepress.paper import Size
from rulepress.press.drawn import Place
from rulepress.press.weasy import patches, styles
from rulepress.press.weasy.native import import_weasyprint
from rulepress.press.weasy.patches import patched
from rulepress.press.weasy.rasters import Pictures
from rulepress.press.weasy.references import References
from rulepress.press.weasy.structure import mend
from rulepress.press.weasy.typeset import typeset
from rulepress.reporting.problems import Loss, Problem

weasyprint = import_weasyprint()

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
    def __init__(self, assets: AssetFiles, fonts: Mapping[str, tuple[str, ...]]) -> None:
        super().__init__(allowed_protocols=("data",))
        self._assets = assets
        self._fonts = fonts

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
    return patches.new_font_configuration()


class Layout:
    """A document once it is laid out. Only this package looks inside `document`."""

    def __init__(self, document: Any, context: Any, images: dict[str, Any], references: References | None) -> None:
        self.document = document
        self.context = context
        self._images = images
        self.references = references
        patches.watch_fonts(document)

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

    def place_again(self, index: int, section: Any) -> None:
        """Backgrounds, links and fields were placed during layout, and don't follow a box that has moved since."""
        box = self.document.pages[index]._page_box
        weasyprint.layout.background.layout_box_backgrounds(box, section, lambda url, **_: self._images.get(url))
        self.document.pages[index] = weasyprint.Page(box)

    @patched()
    def draw(self, *, tagged: bool = True) -> bytes:
        """The PDF, with bleed."""
        data: bytes = self.document.write_pdf(finisher=mend, **self._drawing_options(tagged))
        return data

    @patched()
    def draw_objects(self, *, tagged: bool = True) -> Any:
        """The PDF as pydyf's objects, without its fonts."""
        self.document.fonts.is_deferred = True
        options = weasyprint.DEFAULT_OPTIONS | self._drawing_options(tagged) | {"pdf_version": "1.7"}
        pdf = weasyprint.pdf.generate_pdf(self.document, None, 1, **options)
        mend(self.document, pdf)
        return pdf

    def _drawing_options(self, tagged: bool) -> dict[str, object]:
        for page in self.document.pages:
            page.links = [link for link in page.links if link[0] != "attachment"]
        self.document.metadata.attachments = []
        return {"uncompressed_pdf": True, **(_OPTIONS if tagged else {})}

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


def lay_out(composed: Composed, html: str, place: Place | None = None) -> Layout:
    """Lay out a page of HTML. With a `place`, it is a unit of a longer document, and gets no margins."""
    return lay_out_with(html, composed.assets, composed.fonts, composed.kind.picture_dpi, place)


@patched()
def lay_out_with(
    html: str, assets: AssetFiles, fonts: Mapping[str, tuple[str, ...]], picture_dpi: int, place: Place | None = None
) -> Layout:
    """The same, given only what it needs of the document."""
    references = References(place.references) if place else None
    has_page_before = place is not None and not place.is_first
    if place and has_page_before:
        # An empty page goes before, so that its own first is no different from any other.
        side = "left" if place.starts_on_right else "right"
        css = f'html{{break-before:{side}}}html::before{{content:"";display:block;height:1px;break-after:page}}'
        html = html.replace("</head>", f"<style>{css}</style></head>", 1)
    images = Pictures(assets, BASE, picture_dpi)
    page, context = _styled(html, assets, fonts, images)
    if references:
        patches.make_unit(context, references)
    # The steps of WeasyPrint's own `render`, which keeps the context to itself.
    boxes = weasyprint.layout.layout_document(page, _root_box(page, context), context)
    document = weasyprint.Document(
        pages=[weasyprint.Page(box) for box in boxes][int(has_page_before) :],
        metadata=weasyprint.document.DocumentMetadata(**weasyprint.html.get_html_metadata(page)),
        url_fetcher=page.url_fetcher,
        font_config=context.font_config,
        color_profiles=context.color_profiles,
        output_intent=None,
    )
    document._html = page
    return Layout(document, context, images, references)


@patched()
def boxes_of(composed: Composed, html: str) -> tuple[Any, Any]:
    """A page of HTML as boxes that are not laid out yet: their root, and the context in which to measure them."""
    images = Pictures(composed.assets, BASE, composed.kind.picture_dpi)
    page, context = _styled(html, composed.assets, composed.fonts, images)
    return _root_box(page, context), context


def _styled(html: str, assets: AssetFiles, fonts: Mapping[str, tuple[str, ...]], images: Pictures) -> tuple[Any, Any]:
    """The parsed page, and a context for layout that holds its styles."""
    page = weasyprint.HTML(string=typeset(for_print(html)), base_url=BASE, url_fetcher=_Fetcher(assets, fonts))
    color_profiles: dict[str, Any] = {}
    context = weasyprint.Document._build_layout_context(
        html=page,
        font_config=_font_configuration(tuple(fonts.items())),
        counter_style=weasyprint.css.counters.CounterStyle(),
        color_profiles=color_profiles,
        options=weasyprint.DEFAULT_OPTIONS | _OPTIONS | {"cache": images},
    )
    context.color_profiles = color_profiles
    return page, context


def _root_box(page: Any, context: Any) -> Any:
    return weasyprint.formatting_structure.build.build_formatting_structure(
        element_tree=page.etree_element,
        style_for=context.style_for,
        get_image_from_uri=context.get_image_from_uri,
        base_url=page.base_url,
        target_collector=context.target_collector,
        counter_style=context.counter_style,
        footnotes=context.footnotes,
    )


@contextmanager
def logged_problems(document: str, origins: Mapping[str, str]) -> Iterator[list[Problem]]:
    """The block in which to use WeasyPrint: it is patched, and what it logs is gathered. `origins` names each asset."""
    problems: list[Problem] = []

    class Handler(logging.Handler):
        def emit(self, record: logging.LogRecord) -> None:
            # In drawing an SVG, WeasyPrint catches even Ctrl+C, and logs it.
            if isinstance(sys.exception(), KeyboardInterrupt):
                raise KeyboardInterrupt
            message = _ADDRESS.sub(lambda found: origins.get(found[1], found[1]), record.getMessage())
            message = message[:300].rstrip(".")
            if not message.startswith(_TOLD_ELSEWHERE):
                is_loss = record.levelno >= logging.ERROR
                remedy = "Mend or remove that file." if is_loss else "It has no effect in print; mend or remove it."
                cause = f"In laying out '{document}': {message}."
                problems.append(Loss(cause, remedy) if is_loss else Problem(cause, remedy, warning=True))

    handler = Handler(logging.WARNING)
    logger = logging.getLogger("weasyprint")
    logger.addHandler(handler)
    try:
        with patched():
            yield problems
    finally:
        logger.removeHandler(handler)
        # A sheet warns only once, and the next document must hear it too.
        if problems:
            styles.forget()
