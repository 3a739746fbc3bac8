"""Judges whether a drawing's words and shapes show whole. Whatever is in doubt is taken not to."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterator, Set
from itertools import product
from math import log

from lxml import etree
from PIL import Image, ImageChops, ImageFilter

from rulepress.compose.settled import NUMBER, WORD, inherited
from rulepress.compose.trial import PARTS, Trial, difference, pixels_of
from rulepress.markup.tree import local_name

_Element = etree._Element
# A word shows whole if this share of its ink does.
_WHOLE = 0.97
# How near a corner its shape must show, as a share of the canvas.
_NEAR = 1 / 110
# Corners are looked for this many canvases away.
_FAR = 24
# A clip, pattern or arrowhead with no more numbers than this is too plain to hold a secret.
_PLAIN_PART = 48
# With more numbers than this, a drawing takes too long to judge.
_MOST_NUMBERS = 400_000
_CLOSED = ("rect", "circle", "ellipse", "polygon", "use")
_REFERENCE = re.compile(r"""url\(\s*["']?#([^"')]+)""")


class Sighting:
    def __init__(self, trial: Trial) -> None:
        self._trial = trial
        self._by_id = {each.get("id"): each for each in trial.settled.iterfind(".//*[@id]")}
        self._words = {number for number, mark in enumerate(trial.marks) if mark.tag == WORD}
        self._is_plain: dict[_Element, bool] = {}

    def words(self) -> tuple[set[int], set[int]]:
        """Those that show whole, and those that don't show at all."""
        trial = self._trial
        words = {each for each in self._words if self._is_judged(trial.copies[each])}
        if not words:
            return set(), set()
        inks = pixels_of(words, trial.alone(words))
        seen = pixels_of(words, _within(trial.topmost(words), trial.changes(words)))
        unseen = words - seen.keys()
        unseen = unseen if trial.drop_if_unseen(unseen) else set()
        return {each for each, count in seen.items() if count >= _WHOLE * inks.get(each, 0)}, unseen

    def unseen_shapes(self) -> set[int] | None:
        """Those that don't show at all, provided that every corner and fill of the others does."""
        trial = self._trial
        others = set(range(len(trial.marks))) - self._words
        if not all(map(self._is_judged, trial.copies)) or _numbers_in(trial.settled) > _MOST_NUMBERS:
            return None
        copies = {each for each in others if local_name(trial.marks[each]) == "use"}
        shapes = others - copies
        copies = {each for each in copies if not _is_spare(trial.copies[each])}
        topmost = trial.topmost(shapes)
        corners = trial.corners(pixels_of(shapes, topmost).keys())
        near = round(trial.side * _NEAR)
        # This soon settles most layered art.
        if not _are_near(corners, topmost, near):
            return None
        seen = self._seen(shapes, topmost)
        unseen = shapes - pixels_of(shapes, seen).keys()
        if copies:
            unseen |= copies - pixels_of(copies, trial.topmost(copies)).keys()
        if not trial.drop_if_unseen(unseen):
            return None
        shapes -= unseen
        is_whole = _are_near(trial.corners(shapes) if unseen else corners, seen, near) and self._fills_show(shapes)
        return unseen if is_whole and self._fills_show(copies - unseen) and not self._reaches_far(shapes) else None

    def _seen(self, shapes: Set[int], topmost: Image.Image) -> Image.Image:
        """Each in its colour, where its edge can be made out."""
        trial = self._trial
        # A shape that lies bare may still match its background, which is larger, and so is in another group.
        groups = defaultdict(set)
        for mark, count in pixels_of(shapes, topmost).items():
            groups[int(log(count, 12))].add(mark)
        seen = Image.new("RGBA", topmost.size)
        for group in groups.values():
            bare = ImageChops.invert(difference(topmost, trial.topmost(group))) if len(groups) > 1 else None
            changed = trial.changes(group)
            seen.paste(topmost, mask=ImageChops.darker(changed, bare) if bare else changed)
        steps = (difference(trial.whole, ImageChops.offset(trial.whole, *step)) for step in ((1, 0), (0, 1)))
        return _within(seen, ImageChops.lighter(*steps).filter(ImageFilter.BoxBlur(1)).point([0] + [255] * 255))

    def _fills_show(self, marks: Set[int]) -> bool:
        """A hex's border may show round a fog that hides its colour."""
        filled = {each for each in marks if _is_filled(self._trial.copies[each])}
        return not filled or filled <= pixels_of(filled, self._trial.topmost(marks, with_strokes=False)).keys()

    def _reaches_far(self, shapes: Set[int]) -> bool:
        dots = self._trial.corners(shapes, _FAR)
        across, down = ((side - 2 * self._trial.margin) / _FAR / 2 + 3 for side in dots.size)
        middle = (dots.width / 2 - across, dots.height / 2 - down, dots.width / 2 + across, dots.height / 2 + down)
        dots.paste(0, tuple(map(round, middle)))  # type: ignore[arg-type]
        return bool(dots.getbbox())

    def _is_judged(self, element: _Element) -> bool:
        """Whether it, and all round it, is drawn alike everywhere, and with nothing that could itself hide much."""
        if element not in self._is_plain:
            parent = element.getparent()
            self._is_plain[element] = (
                element not in self._trial.unsettled
                and local_name(element) not in ("image", "textPath")
                and all(map(_is_plain_part, self._parts_of(element)))
                and (parent is None or self._is_judged(parent))
            )
        return self._is_plain[element]

    def _parts_of(self, element: _Element) -> Iterator[_Element]:
        names = [name for key, value in element.items() if key != "d" for name in _REFERENCE.findall(value)]
        parts = [self._by_id[name] for name in names if name in self._by_id]
        yield from parts
        # A pattern may take its tile from another.
        yield from (self._by_id[name] for each in parts if (name := each.get("href", "")[1:]) in self._by_id)


def _is_plain_part(part: _Element) -> bool:
    holds_more = any(True for _ in part.iter("{*}filter", "{*}text", "{*}image", "{*}use"))
    refers_on = any("url(" in value for each in part.iter() for value in each.values())
    return not (holds_more or refers_on) and _numbers_in(part) <= _PLAIN_PART


def _numbers_in(holder: _Element) -> int:
    """About how many its shapes have."""
    shapes = (each for each in holder.iter() if local_name(each) != "stop")
    return sum(len(re.findall(NUMBER, each.get("d") or each.get("points") or "")) or 4 for each in shapes)


def _is_spare(element: _Element) -> bool:
    """Whether it is drawn only where it is copied."""
    return any(True for _ in element.iterancestors("{*}defs", "{*}symbol", *PARTS))


def _is_filled(element: _Element) -> bool:
    name = local_name(element)
    fill = inherited(element, "fill") or ("none" if name == "use" or _is_spare(element) else "black")
    return fill != "none" and (name in _CLOSED or "z" in element.get("d", "").lower())


def _within(picture: Image.Image, mask: Image.Image) -> Image.Image:
    part = Image.new("RGBA", picture.size)
    part.paste(picture, mask=mask)
    return part


def _are_near(dots: Image.Image, seen: Image.Image, near: int) -> bool:
    """Whether each dot has its colour close by in the other picture."""

    def colours(picture: Image.Image, x: int, y: int, reach: int) -> set[object]:
        cell = picture.crop((x - reach, y - reach, x + near + reach, y + near + reach))
        return {colour for _, colour in cell.getcolors(cell.width**2) or ()}

    cells = dots.getchannel("A").convert("F").reduce(near)
    places = ((x, y) for x, y in product(range(cells.width), range(cells.height)) if cells.getpixel((x, y)))
    clear = {(0, 0, 0, 0)}
    return all(
        colours(dots, x * near, y * near, 0) - clear <= colours(seen, x * near, y * near, near) for x, y in places
    )
