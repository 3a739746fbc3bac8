"""A deck: a card for each row of a table, on sheets to cut apart."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Annotated, ClassVar

from rulepress.document.tree import Part
from rulepress.keys import AnyCase, key
from rulepress.kinds.kind import FromTable, Paged, Reader
from rulepress.paper import Flip, Paper, Plan, Size, card_size, plan_cards
from rulepress.paper.calibration import calibration_sheet
from rulepress.paper.cards import Card
from rulepress.problems import RulepressError


class Cards(FromTable):
    front: str = key("A template for each front, in place of the plain one.")
    back: str = key("A template for each back.")
    size: str = key('poker, bridge, tarot, mini, index, or such as "70x100mm".', "poker")
    flip: Annotated[Flip, AnyCase] = key("The edge to flip on, or fold.", "long")
    back_offset: list[float] = key("Millimetres to move the backs.", [0.0, 0.0], min_length=2, max_length=2)
    spares: list[str] = key('Names of cards to fill the last sheet; "" is a blank card.', [])

    smallest_type = 7.0
    reference_unit = ""
    needed_key = "table"
    option_keys: ClassVar[Mapping[str, str]] = {"card_size": "size", "flip": "flip", "back_offset": "back_offset"}
    has_fixed_places = True
    too_full_remedy = "Shorten it, or use a larger card."

    @property
    def styles(self) -> tuple[str, ...]:
        return ("styles/cards.css", "cards/plain.css")

    @property
    def prose(self) -> list[str]:
        return [name for name in (self.front, self.back) if name]

    def page_size(self, paper: Paper) -> Size:
        return card_size(self.size, paper)

    def parts(self, reader: Reader) -> list[Part]:
        faces = reader.cards(self)
        # Refuse a size or offset that can't work before any time is spent on layout.
        self.plan([Paged(face.role, [number]) for number, face in enumerate(faces[:2])], 2, reader.paper)
        return faces

    def plan(self, parts: Sequence[Paged], pages: int, paper: Paper) -> Plan:
        return plan_cards(_cards(parts), self.page_size(paper), paper, self.flip, self._offset)

    def shop_order(self, parts: Sequence[Paged], pages: int) -> Sequence[int | None]:
        """A deck with any backs needs one for every card."""
        cards = _cards(parts)
        if any(back is not None for _, back in cards):
            return [face for card in cards for face in card]
        return range(pages)

    def page_names(self, parts: Sequence[Paged], pages: int) -> list[str]:
        return [
            f"{number:03}-{side}"
            for number, card in enumerate(_cards(parts), 1)
            for side, page in zip(("front", "back"), card, strict=True)
            if page is not None
        ]

    def calibration(self, paper: Paper, words: Mapping[str, str]) -> str:
        return calibration_sheet(self.page_size(paper), paper, self.flip, self._offset, words)

    @property
    def _offset(self) -> tuple[float, float]:
        return self.back_offset[0], self.back_offset[1]


def _cards(faces: Sequence[Paged]) -> list[Card]:
    """The page of each card's front, and of its back or None."""
    cards: list[Card] = []
    for face in faces:
        if not face.pages:
            raise RulepressError("The CSS hides some cards of this deck.", "Set their Copies to 0 instead.")
        if face.role == "back":
            cards[-1] = (cards[-1][0], face.pages[0])
        else:
            cards.append((face.pages[0], None))
    return cards
