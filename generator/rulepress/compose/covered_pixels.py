"""Wipes out the parts of a picture that its drawing covers or crops, as a fog does the secret rooms of a map."""

from __future__ import annotations

from base64 import b64decode, b64encode
from contextlib import suppress
from io import BytesIO
from typing import Any

from lxml import etree
from PIL import Image, ImageChops, ImageFilter, ImageOps, JpegImagePlugin

from rulepress.compose.metadata import FORMATS
from rulepress.compose.trial import Trial, colours_in, difference

# A picture is judged in a grid of cells, as fine as will leave each several pixels of the trial.
_GRIDS = (256, 64, 16)
_PIXELS_TO_A_CELL = 6


def wipe_covered(element: etree._Element, trial: Trial) -> None:
    key = next((key for key in element.keys() if key.endswith("href")), "")  # noqa: SIM118
    kind, _, encoded = element.get(key or "href", "").partition(",")
    if "svg" in kind or not kind.startswith("data:"):
        return
    # Damage is reported as it is printed.
    with suppress(OSError, SyntaxError):
        original = Image.open(BytesIO(b64decode(encoded)), formats=FORMATS)
        picture = ImageOps.exif_transpose(original)
        if (covered := _covered(element, picture.size, trial)) is not None:
            element.set(key, _wiped(original, picture, covered))


def _covered(element: etree._Element, size: tuple[int, int], trial: Trial) -> Image.Image | None:
    """A mask of the cells that don't show, if there are any."""
    # A stand-in has the picture's proportions, since they decide how it is fitted.
    size = (max(1, round(size[0] * 512 / max(size))), max(1, round(size[1] * 512 / max(size))))
    dark, light = (trial.drawn_with(element, data_address(Image.new("L", size, tone))) for tone in (0, 255))
    bare = difference(dark, light)
    for cells in _GRIDS:
        grid = (max(1, cells * size[0] // 512), max(1, cells * size[1] // 512))
        # Each cell's colour is its column and row.
        chart = Image.frombytes(
            "RGB", grid, bytes(n for y in range(grid[1]) for x in range(grid[0]) for n in (x, y, 0))
        )
        drawn = trial.drawn_alone(element, data_address(chart.resize(size, Image.Resampling.NEAREST)))
        counts = colours_in(drawn, bare)
        if counts and sum(counts.values()) >= _PIXELS_TO_A_CELL * len(counts):
            shown = Image.new("L", (256, 256))
            for x, y, _ in counts:
                shown.putpixel((x, y), 255)
            covered = ImageChops.invert(shown.filter(ImageFilter.MaxFilter(3)).crop((0, 0, *grid)))
            if not covered.getbbox():
                return None
            # A blur may show what is itself covered.
            proof = trial.drawn_with(element, data_address(covered.resize(size, Image.Resampling.NEAREST)))
            if not difference(dark, proof).getbbox():
                return covered
    return None


def _wiped(original: Image.Image, picture: Image.Image, covered: Image.Image) -> str:
    options: dict[str, Any] = {"icc_profile": original.info.get("icc_profile")}
    if isinstance(original, JpegImagePlugin.JpegImageFile):
        # With its own tables, what is left comes out almost as it was.
        options |= {"qtables": original.quantization, "subsampling": JpegImagePlugin.get_sampling(original)}
    elif picture.mode.startswith("I"):
        picture = picture.convert("I").point(lambda value: value / 257).convert("L")
    elif picture.mode not in ("L", "LA", "RGB") or "transparency" in picture.info:
        picture = picture.convert("RGBA")
    picture.paste(
        Image.new("L", picture.size, 128).convert(picture.mode),
        mask=covered.resize(picture.size, Image.Resampling.NEAREST),
    )
    return data_address(picture, "jpeg" if "qtables" in options else "png", **options)


def data_address(picture: Image.Image, kind: str = "png", **options: Any) -> str:
    file = BytesIO()
    picture.save(file, kind, **options)
    return f"data:image/{kind};base64,{b64encode(file.getvalue()).decode()}"
