"""What composing hands to the press."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import NamedTuple

from rulepress.paper import Flip, Paper, Size
from rulepress.questions.record import Record

# The smallest body type, in points, to which each kind of document may shrink.
SMALLEST_BODY = {"screen": 10.0, "handout": 9.0, "zine": 8.5, "cards": 7.0, "pocket": 7.0}
_BOOKKEEPING = re.compile(r' data-(?:line|asks)="[^"]*"(?=[^<>]*>)')


class Part(NamedTuple):
    """A card's face, a panel, a page or a chapter: something that starts a page."""

    label: str
    classes: str
    html: str
    file: str
    line: int | None
    flows: bool = False
    # Questions that shaped it without leaving a marked element of their own.
    asks: frozenset[str] = frozenset()


class Printing(NamedTuple):
    """How a document goes on paper. `cards` are the parts that are each card's front and back."""

    creep: float = 0
    flip: Flip = "long"
    back_offset: tuple[float, float] = (0, 0)
    cards: tuple[tuple[int, int | None], ...] = ()
    bleed: bool = False
    calibration: bool = False


@dataclass(frozen=True)
class Composed:
    name: str
    kind: str
    title: str
    about: str
    paper: Paper
    size: Size
    # The page's HTML before and after its parts.
    opening: str
    closing: str
    parts: tuple[Part, ...]
    assets: Mapping[str, bytes]
    # Font files among the assets, by CSS family.
    fonts: Mapping[str, tuple[str, ...]]
    # What to call each asset in a message.
    origins: Mapping[str, str]
    words: Mapping[str, str]
    record: Record
    printing: Printing

    def html(self, numbers: Iterable[int] | None = None, css: str = "") -> str:
        """The document, or only some of its parts, with extra CSS for print."""
        sections = (
            f'<section class="part {self.parts[n].classes}" data-part="{n}">{self.parts[n].html}</section>\n'
            for n in (range(len(self.parts)) if numbers is None else numbers)
        )
        style = f'<style media="print">{css}</style>' if css else ""
        return self.opening.replace("</head>", f"{style}</head>", 1) + "".join(sections) + self.closing

    def web_page(self, css: str) -> str:
        return _BOOKKEEPING.sub("", self.html(css=css))
