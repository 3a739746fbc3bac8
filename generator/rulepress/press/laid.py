"""What layout found out about a document's parts, as plain records."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import NamedTuple

from rulepress.document.elements import Position


class Table(NamedTuple):
    # CSS that leads from its part to it.
    path: str
    points: float


class Overflow(NamedTuple):
    millimetres: float
    is_wide: bool
    what: str
    position: Position
    page: int
    # How large it could be and still fit, as a share of its size.
    share: float
    table: Table | None
    # What to do about it, if not the usual.
    remedy: str = ""


class Text(NamedTuple):
    text: str
    families: tuple[str, ...]
    position: Position
    page: int
    edge_mm: float


class Picture(NamedTuple):
    address: str
    dpi: float
    position: Position


@dataclass
class Laid:
    """What became of one part."""

    pages: list[int] = field(default_factory=list)
    body_points: float = 0
    type_sizes: set[float] = field(default_factory=set)
    # The height of its first page, and how much more it would take to hold all of it.
    room_mm: float = 0
    spilled_mm: float = 0
    # How much of that is on its last page.
    last_mm: float = 0
    overflows: list[Overflow] = field(default_factory=list)
    texts: list[Text] = field(default_factory=list)
    pictures: list[Picture] = field(default_factory=list)
    # The pages on which each marked question prints.
    asks: dict[str, set[int]] = field(default_factory=dict)
    # For a planned page: by how many pixels each column that is too tall is so.
    excesses: dict[int, float] = field(default_factory=dict)


class Printed(NamedTuple):
    """A whole document, drawn."""

    # Tagged, and with bleed.
    pdf: bytes
    page_count: int
    parts: dict[int, Laid]
    # The CSS that shrinks the parts that needed it.
    css: str
    # The page of each id, from 1.
    anchors: dict[str, int]
    # Whether it is already trimmed, compressed and stamped with its record, as a reader gets it.
    is_finished: bool = False


class Proof(NamedTuple):
    """One part's pages, for the preview; or one page of a planned document."""

    pdf: bytes
    # The index of the page with the edit: within the part, or else within the planned document.
    page: int | None
    # For a planned document, the first page of each part.
    starts: tuple[int, ...] = ()
