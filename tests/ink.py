"""How much ink a folder of reading PDFs would take."""

import pypdfium2
from PIL import ImageChops, ImageStat


def pages_in(folder):
    for page in sorted(folder.glob("*.html")):
        if page.stem != "index":
            yield from (each.render(scale=0.5).to_pil() for each in pypdfium2.PdfDocument(page.with_suffix(".pdf")))


def ink(folder):
    return sum(ImageStat.Stat(ImageChops.invert(page.convert("L"))).sum[0] for page in pages_in(folder))


def is_grey(picture):
    red, green, blue = picture.convert("RGB").split()
    return not (ImageChops.difference(red, green).getbbox() or ImageChops.difference(red, blue).getbbox())
