"""Pictures of PDF pages."""

from __future__ import annotations

import zlib
from collections.abc import Iterable, Iterator
from io import BytesIO

import pypdfium2
from PIL import Image


def page_pictures(
    pdf: bytes, dpi: float, pages: Iterable[int] | None = None, *, quick: bool = False
) -> Iterator[bytes]:
    """PNGs. `quick` spends less time on making them small."""
    with pypdfium2.PdfDocument(pdf) as document:
        for index in range(len(document)) if pages is None else pages:
            yield _png(document[index].render(scale=dpi / 72).to_pil(), dpi, quick=quick)


def pictures_with_bleed(pdf: bytes, bled: bytes, dpi: float) -> Iterator[bytes]:
    """PNGs of a reading PDF's pages, grown to the size of those in its file for a print shop.

    The reading PDF holds its bleed beyond its pages' edges, and has neither blank pages nor a shop's order.
    """
    with pypdfium2.PdfDocument(bled) as document:
        bleed, *_ = document[0].get_trimbox()
    with pypdfium2.PdfDocument(pdf) as document:
        for page in document:
            left, bottom, right, top = page.get_mediabox()
            page.set_mediabox(left - bleed, bottom - bleed, right + bleed, top + bleed)
            # Shops ask for an exact size, which rounding up would miss by a pixel.
            width, height = (round(points * dpi / 72) for points in page.get_size())
            yield _png(drawn_to_size(page, (width, height)), dpi, quick=False)


def drawn_to_size(page: pypdfium2.PdfPage, size: tuple[int, int], *, is_clear: bool = False) -> Image.Image:
    """A page in exactly so many pixels: in RGB on white or, if `is_clear`, in RGBA on nothing."""
    raw = pypdfium2.raw
    bitmap = pypdfium2.PdfBitmap.new_native(*size, raw.FPDFBitmap_BGRA if is_clear else raw.FPDFBitmap_BGR)
    bitmap.fill_rect((255, 255, 255, 0 if is_clear else 255), 0, 0, *size)
    raw.FPDF_RenderPageBitmap(bitmap, page, 0, 0, *size, 0, raw.FPDF_ANNOT)
    picture: Image.Image = bitmap.to_pil()
    return picture


def _png(picture: Image.Image, dpi: float, *, quick: bool) -> bytes:
    file = BytesIO()
    picture.save(file, "PNG", dpi=(dpi, dpi), compress_type=zlib.Z_RLE if quick else zlib.Z_DEFAULT_STRATEGY)
    return file.getvalue()
