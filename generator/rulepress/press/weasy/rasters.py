"""Stands in for WeasyPrint's raster pictures, to decode each only as it is written, and at the size that it needs."""

from __future__ import annotations

from collections.abc import Callable
from copy import copy
from functools import lru_cache
from hashlib import md5
from io import BytesIO
from math import hypot
from typing import Any

from PIL import Image

from rulepress.compose.asset_files import AssetFiles, PictureFile
from rulepress.compose.assets import upright_size
from rulepress.press.scaling import WHOLE, Part, for_print
from rulepress.press.weasy.native import import_weasyprint

weasyprint = import_weasyprint()
_Original = weasyprint.images.RasterImage
POINTS_PER_INCH = 72
CSS_PIXELS_PER_INCH = 96


class Pictures(dict[str, Any]):
    """WeasyPrint's cache of one layout's pictures, which also tells each where it came from and what print needs."""

    def __init__(self, assets: AssetFiles, base: str, dpi: int) -> None:
        super().__init__()
        self.base = base
        self.dpi = dpi
        self.on_disk = assets.on_disk
        # WeasyPrint knows a picture by this hash of its address.
        self.addresses = {
            md5((base + address).encode(), usedforsecurity=False).hexdigest(): address for address in assets.addresses()
        }


class ScaledPicture(_Original):  # type: ignore[misc,valid-type]
    def __init__(
        self, picture: Image.Image, name: str, data: bytes, path: object, cache: Pictures, turn: Any, options: Any
    ) -> None:
        self.id = name
        self._address = cache.addresses.get(name, "")
        self._url = self._address and cache.base + self._address
        self._source: PictureFile | bytes = cache.on_disk.get(self._address, data)
        self._wanted_dpi = cache.dpi
        self._options = options
        # What CSS asks for, beyond the picture's own orientation.
        self._turn = "none" if turn == "from-image" else turn
        self.width, self.height = upright_size(picture)
        if self._turn != "none" and self._turn[0] % 180:
            self.width, self.height = self.height, self.width
        self.ratio = self.width / self.height
        self._part = WHOLE

    def cut_to(self, part: Part) -> ScaledPicture:
        """One that takes the same room, but of which the PDF holds only this part."""
        sides = (self.width, self.height) * 2
        left, top, right, bottom = (round(edge * side) / side for edge, side in zip(part, sides, strict=True))
        if (left, top, right, bottom) == WHOLE or left >= right or top >= bottom or self._turn != "none":
            return self
        cut = copy(self)
        cut._part = (left, top, right, bottom)
        cut.id = md5(f"{self.id}{cut._part}".encode(), usedforsecurity=False).hexdigest()
        return cut

    def draw(self, stream: Any, width: float, height: float, style: Any) -> None:
        name = stream.add_image(self, style["image_rendering"] == "auto", self._share_needed(stream, width, height))
        left, top, right, bottom = self._part
        stream.transform(width * (right - left), 0, 0, height * (top - bottom), width * left, height * bottom)
        stream.draw_x_object(name)

    def _share_needed(self, stream: Any, width: float, height: float) -> float:
        is_page = "BBox" not in stream.extra
        # A group within a drawing has units of its own, which can't be known here.
        if not is_page and not self._address:
            return 1
        across, down = (hypot(*row[:2]) for row in stream.ctm[:2])
        dots = self._wanted_dpi / (POINTS_PER_INCH if is_page else CSS_PIXELS_PER_INCH)
        return float(min(1, dots * max(abs(width) * across / self.width, abs(height) * down / self.height)))

    def get_x_object(self, interpolate: bool, share: float) -> Any:
        source = self._source
        prepare: Callable[..., bytes] = _file_for_print if isinstance(source, PictureFile) else for_print
        try:
            data = prepare(source, round(share, 5), self._part)
        except (OSError, SyntaxError, ValueError):
            weasyprint.LOGGER.error("The picture '%s' is damaged", self._url or "in a drawing")
            file = BytesIO()
            Image.new("L", (1, 1), "grey").save(file, "PNG")
            data = file.getvalue()
        picture = _Original(Image.open(BytesIO(data)), self.id, data, orientation=self._turn, options=self._options)
        return picture.get_x_object(interpolate, 1)


def without_cropped_edges(draw: Callable[[Any, Any], None]) -> Callable[[Any, Any], None]:
    """The original embeds the whole of a picture that overflows its box, and only clips it."""

    def drawn(stream: Any, box: Any) -> None:
        whole = box.replacement
        if isinstance(whole, ScaledPicture) and box.style["overflow"] != "visible" and box.width and box.height:
            width, height, x, y = weasyprint.layout.replaced.replacedbox_layout(box)
            left = box.padding_box_x() - x
            top = box.padding_box_y() - y
            if width > 0 and height > 0:
                right = min(1, (left + box.padding_width()) / width)
                bottom = min(1, (top + box.padding_height()) / height)
                box.replacement = whole.cut_to((max(0, left / width), max(0, top / height), right, bottom))
        try:
            draw(stream, box)
        finally:
            box.replacement = whole

    return drawn


@lru_cache(maxsize=2)
def _file_for_print(file: PictureFile, share: float, part: Part) -> bytes:
    """Kept, since a picture on every card or page is drawn again for each unit."""
    return for_print(file.read(), share, part)
