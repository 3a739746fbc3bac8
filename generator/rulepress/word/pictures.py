"""A picture as Word shows it: cropped, turned, and in a format that a page can hold."""

from __future__ import annotations

from base64 import b64encode
from io import BytesIO
from typing import NamedTuple

from PIL import Image, ImageOps

from rulepress.disk.pixel_limit import pixel_limit
from rulepress.reporting.problems import RulepressError

_KEPT_AS_THEY_ARE = ("PNG", "JPEG", "MPO", "GIF", "WEBP")
_JPEG_QUALITY = 92


class Framing(NamedTuple):
    # The shares cut from the left, top, right and bottom.
    cut: tuple[float, ...] = (0, 0, 0, 0)
    # Clockwise, in degrees.
    turn: float = 0
    is_mirrored: bool = False
    is_flipped: bool = False


@pixel_limit()
def address_of(data: bytes, name: str, framing: Framing) -> str:
    """A data: address. What is cropped away is no part of it; composing takes out the metadata."""
    kind = name.rpartition(".")[2].lower()
    if kind in ("emf", "wmf", "emz", "wmz", "pict", "pdf", "eps") or (kind == "svg" and any(framing.cut)):
        cause = f"This picture is stored as {kind.upper()}, which can't be printed from a Word file."
        raise RulepressError(cause, "In Word, cut it and use Paste Special to put it back as a PNG.")
    if kind == "svg":
        return f"data:image/svg+xml;base64,{b64encode(data).decode()}"
    try:
        with Image.open(BytesIO(data), formats=("PNG", "JPEG", "GIF", "WEBP", "BMP", "TIFF")) as picture:
            if picture.format not in _KEPT_AS_THEY_ARE or framing != Framing():
                data = _framed(picture, framing)
    except (OSError, SyntaxError, ValueError, Image.DecompressionBombError) as error:
        raise RulepressError("This picture is damaged, or too large.", "Insert it again as a PNG or JPEG.") from error
    return f"data:image/*;base64,{b64encode(data).decode()}"


def _framed(original: Image.Image, framing: Framing) -> bytes:
    picture = ImageOps.exif_transpose(original)
    left, top, right, bottom = framing.cut
    width, height = picture.size
    picture = picture.crop(
        (round(left * width), round(top * height), round((1 - right) * width), round((1 - bottom) * height))
    )
    if framing.is_mirrored:
        picture = ImageOps.mirror(picture)
    if framing.is_flipped:
        picture = ImageOps.flip(picture)
    is_photograph = original.format in ("JPEG", "MPO") and not framing.turn % 90
    profile = original.info.get("icc_profile") if is_photograph or original.mode != "CMYK" else None
    if not is_photograph and (framing.turn % 90 or picture.mode not in ("1", "L", "LA", "P", "RGB")):
        picture = picture.convert("RGBA")
    saved = BytesIO()
    picture = picture.rotate(-framing.turn, Image.Resampling.BICUBIC, expand=True)
    picture.save(saved, "JPEG" if is_photograph else "PNG", quality=_JPEG_QUALITY, icc_profile=profile)
    return saved.getvalue()
