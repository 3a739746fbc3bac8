"""Tags that place pictures: the project's own drawings, and the mosaic of every way a roll can fall."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Mapping
from itertools import product
from typing import Any

from markupsafe import Markup

from rulepress.compose.assets import Edit, Referrer
from rulepress.compose.context import Context
from rulepress.compose.tags.spread import tones_of
from rulepress.dice import distribution, parse
from rulepress.reporting.problems import RulepressError

MOSAIC_SIDE = 100
CELL = 10


class Art:
    def __init__(self, context: Context) -> None:
        self._questions = context.questions
        self._answers = context.answers
        self._assets = context.assets
        self._root = Referrer(context.project.files, "")

    def tags(self) -> dict[str, Callable[..., Any]]:
        return {"art": self.art, "mosaic": self.mosaic}

    def art(
        self,
        name: str,
        /,
        alt: str,
        classes: str = "",
        *,
        view: str = "",
        fills: Mapping[str, str] | None = None,
    ) -> Markup:
        """`view` crops a drawing to another viewBox; `fills` recolours its parts, by their data-zone."""
        colours = tuple((zone, str(colour)) for zone, colour in (fills or {}).items())
        address = self._assets.image(name, self._root, Edit(view, colours))
        if (view or fills) and not address.endswith(".svg"):
            raise RulepressError("view and fills are for SVG drawings.", "Leave them out.")
        return Markup('<img class="art {}" src="{}" alt="{}">').format(classes, address, alt)

    def mosaic(self, name: str, /, alt: str, classes: str = "", caption: str = "", **given: Any) -> Markup:
        """One square for each pair of rolls: the player's rise to the right, the other side's downwards.

        In `caption`, {count} stands for the number of squares.
        """
        answer = self._questions.ask("table", name, given)
        rule = self._answers.rule(name)
        banding = rule.banding
        if not (banding and answer["against"]):
            raise RulepressError(f"'{name}' isn't an opposed roll.", "A mosaic needs `against`.")
        placed = banding.at(rule.bind(given))
        across = _every_total(answer["mine"])
        down = _every_total(answer["against"])
        tones = tones_of(banding)
        squares = defaultdict[str, str](str)
        hatching = ""
        for (x, mine), (y, theirs) in product(enumerate(across), enumerate(down)):
            tone = tones[placed.place(mine - theirs)]
            squares[tone] += f"M{x * CELL + 0.6} {y * CELL + 0.6}h8.8v8.8h-8.8z"
            hatching += f"M{x * CELL + 0.6} {y * CELL + 9.4}l8.8-8.8" if tone.startswith("bad") else ""
        paths = "".join(f'<path fill="var(--{tone})" d="{path}"/>' for tone, path in squares.items())
        paths += f'<path stroke="var(--hatch)" stroke-width="1.3" d="{hatching}"/>' if hatching else ""
        box = f"0 0 {len(across) * CELL} {len(down) * CELL}"
        svg = self._assets.in_colour(f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="{box}">{paths}</svg>')
        address = self._assets.add_drawing(f"{name}-mosaic.svg", svg.encode())
        picture = Markup('<img class="art mosaic {}" src="{}" alt="{}" data-shows="{}">')
        counts = " and ".join(f"{path.count('M')} squares" for path in squares.values())
        picture = picture.format(classes, address, alt, counts)
        caption = caption.replace("{count}", f"{len(across) * len(down):,}")
        return Markup("<figure>{}<figcaption>{}</figcaption></figure>").format(picture, caption) if caption else picture


def _every_total(notation: str) -> list[int]:
    counted = distribution(parse(notation))
    if counted.total > MOSAIC_SIDE:
        raise RulepressError(f"{notation} falls in over {MOSAIC_SIDE} ways: too many for a mosaic.", "Use a chart.")
    return [total for total, weight in counted.weights.items() for _ in range(weight)]
