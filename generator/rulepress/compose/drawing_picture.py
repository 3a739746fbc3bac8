"""Makes a picture of a drawing whose lines would tell more than it shows, as a wall may under a fog."""

from __future__ import annotations

from base64 import b64encode
from collections.abc import Set
from io import BytesIO
from math import sqrt

from lxml import etree
from PIL import Image, ImageChops

from rulepress.compose.trial import Trial, difference

# A picture has this many pixels for each of the drawing's own, within a least side and a most area.
_FINENESS = 6
_LEAST_SIDE = 2000
_MOST_PIXELS = 14_000_000
_JPEG_QUALITY = 92
# The picture has these in it already.
_EFFECTS = ("clip-path", "mask", "filter", "opacity", "transform", "style", "class", "id")


def put_picture(root: etree._Element, trial: Trial, words: Set[int]) -> None:
    """Put a picture of all that shows, but for these words, first in the drawing."""
    longer = max(trial.size)
    side = min(max(_FINENESS * longer, _LEAST_SIDE), sqrt(_MOST_PIXELS * longer / min(trial.size)))
    drawn = trial.picture(side, words)
    alpha = drawn.getchannel("A")
    if trial.paper:
        paper = Image.new("RGBA", drawn.size, trial.paper)
        alpha = ImageChops.darker(alpha, difference(paper, Image.alpha_composite(paper, drawn)))
        drawn.putalpha(alpha)
    # Some readers blend in the colour of clear pixels, and black would darken every thin line.
    drawn.paste((255, 255, 255, 0), mask=alpha.point([255] + [0] * 255))
    is_opaque = alpha.getextrema()[0] == 255
    has_photo = any("image/jpeg" in value[:20] for each in root.iter("{*}image") for value in each.values())
    kind = "jpeg" if is_opaque and has_photo else "png"
    file = BytesIO()
    drawn.convert("RGB" if is_opaque else "RGBA").save(file, kind, quality=_JPEG_QUALITY, subsampling=0)
    if not words:
        root[:] = []
        for name in _EFFECTS:
            root.attrib.pop(name, "")
    picture = etree.Element(etree.QName(etree.QName(root).namespace, "image"), preserveAspectRatio="none")
    picture.attrib.update(dict(zip(("x", "y", "width", "height"), map(str, trial.canvas), strict=True)))
    picture.set("{http://www.w3.org/1999/xlink}href", f"data:image/{kind};base64,{b64encode(file.getvalue()).decode()}")
    root.insert(0, picture)
