"""Makes a picture of a drawing in which a long line runs on unseen, as a dungeon's one wall may under a fog.

Such a shape can be neither dropped nor kept, and cutting it would change its fill or its dashes.
"""

from __future__ import annotations

import re
from collections import Counter

from lxml import etree
from PIL import Image, ImageFilter, ImageOps

from rulepress.compose.covered_pixels import data_address
from rulepress.compose.trial import FINEST, WORD, Trial, colours_in, difference

_SIDE = 320
# In pixels of the trial: a line that is long enough to matter, and how near its shape must show for it to be seen.
_LONG = 80
_NEAR = 3
# Fewer corners or curves than this, out of sight, make no more than a plain room.
_MOST_UNSEEN = 6
# A shape with more copies than this is an icon, such as a tree, and no secret.
_MOST_COPIES = 4
# With more long lines than this, trying each would be slower than making the picture.
_MOST_TRIED = 60
# The least and most pixels on a picture's longer side, and its pixels for each of the drawing's own.
_PICTURE_SIDES = (1600, 3600)
_FINENESS = 5
_NUMBER = re.compile(r"\d*\.?\d+")
_CURVE = re.compile(r"[cC]([^a-zA-Z]*)")


def hidden_lines(trial: Trial) -> dict[int, bool]:
    """Shapes of which a telling part is covered, clipped or off the canvas, and whether each surely shows in part.

    The search ends at the first that does.
    """
    copies = Counter(value for each in trial.marks for key, value in each.items() if key.endswith("href"))
    corners = {
        number: count
        for number, mark in enumerate(trial.marks)
        if (count := _corners_of(mark)) > _MOST_UNSEEN
        and all(copies[f"#{each.get('id')}"] <= _MOST_COPIES for each in (mark, *mark.iterancestors()))
    }
    lengths = trial.outline_lengths(corners.keys(), _SIDE) if corners else {}
    lines = [each for each, length in lengths.items() if length >= _LONG]
    if len(lines) > _MOST_TRIED:
        return dict.fromkeys(lines, True)
    found = {}
    for mark in lines:
        outline = trial.outlines({mark}, _SIDE)
        shown = trial.changes({mark}, _SIDE).filter(ImageFilter.MaxFilter(2 * _NEAR + 1))
        whole = outline.getchannel("A").histogram()[-1]
        unseen = whole - sum(colours_in(outline, ImageOps.expand(shown, _SIDE // 2)).values())
        if unseen >= _LONG and corners[mark] * unseen / whole > _MOST_UNSEEN:
            found[mark] = bool(shown.getbbox())
            if found[mark]:
                break
    return found


def _corners_of(mark: etree._Element) -> float:
    """About how many: a line takes one or two numbers, and a curve six."""
    data = mark.get("d") or mark.get("points") or ""
    in_curves = sum(len(_NUMBER.findall(each)) for each in _CURVE.findall(data))
    return (len(_NUMBER.findall(data)) - in_curves + len(re.findall("[hvHV]", data))) / 2 + in_curves / 6


def make_picture(root: etree._Element, trial: Trial) -> set[etree._Element]:
    """Put a picture of what shows first in the drawing, and give the marks that it replaces.

    Its words stay words, unless something lies over one.
    """
    everything = set(range(len(trial.marks)))
    words = {each for each in everything if trial.marks[each].tag == WORD}
    if words:
        whole, below, above = (trial.picture(FINEST, hidden) for hidden in (set(), words, everything - words))
        is_same = difference(whole, Image.alpha_composite(below, above)).histogram()[-1] <= _NEAR**2
        words = words if is_same else set()
    side = min(max(_FINENESS * max(trial.size), _PICTURE_SIDES[0]), _PICTURE_SIDES[1])
    drawn = trial.picture(side, words)
    # Some readers blend in the colour of clear pixels, and black would darken every thin line.
    drawn.paste((255, 255, 255, 0), mask=drawn.getchannel("A").point([255] + [0] * 255))
    picture = etree.Element(etree.QName(etree.QName(root).namespace, "image"), preserveAspectRatio="none")
    picture.attrib.update(dict(zip(("x", "y", "width", "height"), map(str, trial.canvas), strict=True)))
    picture.set("{http://www.w3.org/1999/xlink}href", data_address(drawn))
    root.insert(0, picture)
    return {trial.marks[each] for each in everything - words}
