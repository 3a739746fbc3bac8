"""Pictures of PDF pages."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from io import BytesIO

import pypdfium2


def page_pictures(
    pdf: bytes, dpi: float, pages: Iterable[int] | None = None, *, quick: bool = False
) -> Iterator[bytes]:
    """PNGs. `quick` spends less time on making them small."""
    document = pypdfium2.PdfDocument(pdf)
    try:
        for index in range(len(document)) if pages is None else pages:
            picture, file = document[index].render(scale=dpi / 72).to_pil(), BytesIO()
            picture.save(file, "PNG", dpi=(dpi, dpi), compress_level=1 if quick else 6)
            yield file.getvalue()
    finally:
        document.close()
