"""Scales a picture down to what its printed size needs, upright and with eight bits to a channel."""

from __future__ import annotations

import ctypes
from collections import Counter
from collections.abc import Callable
from io import BytesIO
from math import ceil
from typing import NamedTuple

from PIL import Image

from rulepress.compose.metadata import orientation_of
from rulepress.disk.pixel_limit import pixel_limit

# A picture with little more than it needs is left as it is, since scaling always costs some sharpness.
WORTH_SCALING = 1.25
# Printers draw hard edges more finely than tones, so line art keeps this many times the dots.
LINE_ART_FACTOR = 2
# Line art has nearly all its pixels in a few colours.
LINE_ART_COLOURS = 8
LINE_ART_SHARE = 0.8
JPEG_QUALITY = 90
# Its left, top, right and bottom edges, as shares of the upright picture.
Part = tuple[float, float, float, float]
WHOLE: Part = (0, 0, 1, 1)
_SAMPLED_ROWS = 64
_SAMPLED_COLUMNS = 200
_FILTER_REACH = 4
_STRIP_PIXELS = 4_000_000
# What turns a picture upright, by its EXIF orientation.
_TURNS = {
    2: Image.Transpose.FLIP_LEFT_RIGHT,
    3: Image.Transpose.ROTATE_180,
    4: Image.Transpose.FLIP_TOP_BOTTOM,
    5: Image.Transpose.TRANSPOSE,
    6: Image.Transpose.ROTATE_270,
    7: Image.Transpose.TRANSVERSE,
    8: Image.Transpose.ROTATE_90,
}


class _Decoded(NamedTuple):
    size: tuple[int, int]
    has_alpha: bool
    # Gives the rows from one number up to another, in a mode that can be both scaled smoothly and printed.
    rows: Callable[[int, int], Image.Image]


@pixel_limit()
def for_print(data: bytes, share: float, part: Part = WHOLE) -> bytes:
    """A PNG or JPEG of a picture's part, of whose pixels across print needs only `share`. Raises if it is damaged."""
    picture = Image.open(BytesIO(data))
    size = picture.size
    is_jpeg = picture.format in ("JPEG", "MPO")
    turn = _TURNS.get(orientation_of(picture))
    is_deep = picture.mode.startswith("I")
    if share * WORTH_SCALING >= 1 and not is_deep and turn is None and part == WHOLE:
        # Decoded only to find damage, which a JPEG shows at any scale.
        picture.draft(None, (1, 1))
        picture.load()
        return data
    picture.draft(None, _scaled(size, share * LINE_ART_FACTOR))
    decoded = _decoded(picture, data)
    is_line_art = _is_line_art(decoded)
    wanted = _scaled(size, share * (LINE_ART_FACTOR if is_line_art else 1))
    small = _reduced(decoded, wanted)
    if turn is not None:
        small = small.transpose(turn)
    if part != WHOLE:
        left, top, right, bottom = (round(edge * side) for edge, side in zip(part, small.size * 2, strict=True))
        small = small.crop((left, top, max(right, left + 1), max(bottom, top + 1)))
    small.info = {}
    file = BytesIO()
    if is_jpeg or (wanted != size and not is_line_art and not decoded.has_alpha):
        small.save(file, "JPEG", quality=JPEG_QUALITY, subsampling=0)
    else:
        # WeasyPrint compresses it again.
        small.save(file, "PNG", compress_level=0)
    return file.getvalue()


def _scaled(size: tuple[int, int], share: float) -> tuple[int, int]:
    if share * WORTH_SCALING >= 1:
        return size
    return max(1, ceil(size[0] * share)), max(1, ceil(size[1] * share))


def _decoded(picture: Image.Image, data: bytes) -> _Decoded:
    if picture.format == "WEBP" and (decoded := _decoded_webp(data, picture)):
        return decoded
    picture.load()
    has_alpha = picture.has_transparency_data

    def rows(top: int, bottom: int) -> Image.Image:
        return _plain(picture.crop((0, top, picture.width, bottom)), has_alpha)

    return _Decoded(size=picture.size, has_alpha=has_alpha, rows=rows)


def _decoded_webp(data: bytes, picture: Image.Image) -> _Decoded | None:
    """Pillow holds four copies of a WebP as it decodes it. Its own libwebp, where that can be called, holds one."""
    from PIL import _webp

    mode = picture.mode
    width, height = picture.size
    decode = getattr(ctypes.CDLL(_webp.__file__), f"WebPDecode{mode}Into", None)
    if decode is None:
        return None
    decode.argtypes = (ctypes.c_char_p, ctypes.c_size_t, ctypes.c_void_p, ctypes.c_size_t, ctypes.c_int)
    decode.restype = ctypes.c_void_p
    stride = width * len(mode)
    pixels = ctypes.create_string_buffer(stride * height)
    # It refuses an animation, and a damaged file, and Pillow then deals with either.
    if not decode(data, len(data), pixels, len(pixels), stride):
        return None

    def rows(top: int, bottom: int) -> Image.Image:
        return Image.frombytes(
            mode, (width, bottom - top), memoryview(pixels)[top * stride : bottom * stride].tobytes()
        )

    return _Decoded(size=picture.size, has_alpha=mode == "RGBA", rows=rows)


def _plain(piece: Image.Image, has_alpha: bool) -> Image.Image:
    if piece.mode.startswith("I"):
        deep = piece.convert("I")
        piece = deep.point(lambda value: value / 257 + 0.5).convert("L")
        if (clear := deep.info.get("transparency")) is not None:
            piece.putalpha(deep.point([255 * (value != clear) for value in range(65536)], "L"))
    if piece.mode in ("1", "L", "LA"):
        return piece.convert("LA" if has_alpha else "L")
    return piece if piece.mode == "CMYK" else piece.convert("RGBA" if has_alpha else "RGB")


def _is_line_art(decoded: _Decoded) -> bool:
    height = decoded.size[1]
    colours: Counter[object] = Counter()
    for top in range(0, height, ceil(height / _SAMPLED_ROWS)):
        row = decoded.rows(top, top + 1).resize((_SAMPLED_COLUMNS, 1), Image.Resampling.NEAREST)
        # Rounded, so that a scan's paper counts as one colour; but not so far that any grey picture has few.
        rounded = row.point([value // 4 for value in range(256)] * len(row.getbands()))
        colours.update({colour: count for count, colour in rounded.getcolors(_SAMPLED_COLUMNS) or ()})
    return sum(count for _, count in colours.most_common(LINE_ART_COLOURS)) >= LINE_ART_SHARE * colours.total()


def _reduced(decoded: _Decoded, size: tuple[int, int]) -> Image.Image:
    """Scaled a strip at a time, so that there is never a second copy at full size."""
    width, height = decoded.size
    ratio = height / size[1]
    step = max(1, int(_STRIP_PIXELS / width / ratio))
    small = Image.new(decoded.rows(0, 1).mode, size)
    for first in range(0, size[1], step):
        last = min(first + step, size[1])
        # Each strip takes in the rows around it that the filter reaches, so no seam shows.
        top = max(0, int((first - _FILTER_REACH) * ratio))
        bottom = min(height, ceil((last + _FILTER_REACH) * ratio))
        box = (0, first * ratio - top, width, min(last * ratio, height) - top)
        strip = decoded.rows(top, bottom).resize((size[0], last - first), Image.Resampling.LANCZOS, box)
        small.paste(strip, (0, first))
    return small
