"""Takes the transparency out of a page, and keeps its look.

A see-through mark on a ground of one colour stays as it is, with that colour mixed into its own. Any other is
replaced by an opaque picture of the page as far as it was drawn, cut to the mark's shape. Whatever is drawn later,
as type nearly always is, stays sharp on top.
"""

from __future__ import annotations

from collections.abc import Collection
from functools import cached_property
from itertools import groupby
from math import ceil

import pikepdf

from rulepress.press.shop.artwork import Artwork
from rulepress.press.shop.content import Paint, Step, end_of, state_after, steps_of
from rulepress.press.shop.drawer import Drawer
from rulepress.press.shop.inks import Colour

# A page is drawn twice for each trial and for each picture, so a map of a thousand tints must share a few.
_MOST_TRIALS = 48
_MOST_SHAPES_TRIED = 16
_MOST_PICTURES = 12
_SAVE = Step("save", b"q", Paint())
_RESTORE = Step("restore", b"Q", Paint())


class Flattener:
    """Flattens the pages of one PDF, to which it adds the pictures that it makes."""

    def __init__(self, pdf: pikepdf.Pdf, artwork: Artwork) -> None:
        self._artwork = artwork
        self._pdf = pdf
        self._see_through: dict[tuple[int, int], bool] = {}

    def flatten(self, page: pikepdf.Object, area: pikepdf.Rectangle) -> list[Step]:
        """The steps of a page, each opaque or with a `ground`. `area` is all that prints of it, with its bleed."""
        steps = steps_of(page)
        marks = [place for place, step in enumerate(steps) if self._is_see_through(step)]
        if not marks:
            return steps
        drawer = Drawer(self._trials, self._pdf, steps, area)
        grounds = _flat_grounds(drawer, [place for place in marks if self._can_be_mixed(steps[place])])
        replaced = {place for place in marks if place not in grounds}
        pictures = {end_of(steps, run[-1]): run for run in _runs(steps, replaced)}
        art = [place for place, step in enumerate(steps[: max(pictures, default=-1) + 1]) if self._artwork.is_in(step)]
        flat = [_SAVE]
        for place, step in enumerate(steps):
            if place not in replaced:
                flat.append(step._replace(ground=grounds.get(place)))
            if place in pictures and (picture := drawer.picture_step(pictures[place], place, art)):
                # It is drawn outside every clip and transformation, which are then set up again.
                state = state_after(steps[: place + 1])
                closing = [_RESTORE for each in state if each.role == "save"]
                flat += [*closing, _RESTORE, picture, _SAVE, *state]
        return [*flat, _RESTORE]

    @cached_property
    def _trials(self) -> pikepdf.Pdf:
        """A PDF in which to try drawings out."""
        # PDFium rounds a tile that exactly fills its step to whole pixels, and the error grows across the page.
        for each in self._pdf.objects:
            if isinstance(each, pikepdf.Stream) and "/XStep" in each and each.BBox[0] == 0:
                each.BBox[0] = -0.001
        return pikepdf.new()

    def _is_see_through(self, step: Step) -> bool:
        if not step.is_mark:
            return False
        return any(brush.opacity < 1 for brush in step.brushes) or not self._is_opaque_but_for_opacity(step)

    def _can_be_mixed(self, step: Step) -> bool:
        is_plain_picture = step.is_picture and not (step.paint.is_masked or step.paint.is_blended)
        return is_plain_picture or self._is_opaque_but_for_opacity(step)

    def _is_opaque_but_for_opacity(self, step: Step) -> bool:
        if step.paint.is_masked or step.paint.is_blended:
            return False
        return step.role == "gradient" or not any(map(self._holds_transparency, step.drawings))

    def _holds_transparency(self, drawing: pikepdf.Object) -> bool:
        if drawing.get("/Subtype") == pikepdf.Name.Image:
            return "/SMask" in drawing
        if drawing.objgen not in self._see_through:
            self._see_through[drawing.objgen] = any(map(self._is_see_through, steps_of(drawing)))
        return self._see_through[drawing.objgen]


def _flat_grounds(drawer: Drawer, marks: list[int]) -> dict[int, Colour]:
    """The colour behind each of these marks that has only one. Lines of type are tried together, then by halves."""
    type_marks = [place for place in marks if drawer.steps[place].role == "text"]
    shapes = [[place] for place in marks if drawer.steps[place].role != "text"]
    waiting = shapes if len(shapes) <= _MOST_SHAPES_TRIED else []
    waiting += [type_marks] if type_marks else []
    grounds: dict[int, Colour] = {}
    for _ in range(_MOST_TRIALS):
        if not waiting:
            break
        batch = waiting.pop(0)
        if (ground := drawer.ground_of(batch)) is not None:
            grounds |= dict.fromkeys(batch, ground)
        elif half := len(batch) // 2:
            waiting += [batch[:half], batch[half:]]
    return grounds


def _runs(steps: list[Step], marks: Collection[int]) -> list[list[int]]:
    """The marks that can share a picture, because no type is drawn between them."""
    places = (place for place, step in enumerate(steps) if place in marks or step.role == "text")
    runs = [list(run) for is_replaced, run in groupby(places, lambda place: place in marks) if is_replaced]
    together = ceil(len(runs) / _MOST_PICTURES) or 1
    joined: dict[int, list[int]] = {}
    for first in range(0, len(runs), together):
        run = [place for each in runs[first : first + together] for place in each]
        joined.setdefault(end_of(steps, run[-1]), []).extend(run)
    return list(joined.values())
