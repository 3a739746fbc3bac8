"""One fighter's state."""

from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from .attacks import Health
from .weapons import Die, called

Side = Literal["players", "enemies"]


class Suppression(NamedTuple):
    target: str
    weapon: str
    die: Die


@dataclass
class Fighter:
    name: str
    side: Side
    health: Health
    # The first is the one in hand.
    weapons: tuple[str, ...] = ()
    distance: str = "near"
    armour: int = 0
    dex: int = 10
    wil: int = 10
    is_stowed: bool = False
    in_cover: bool = False
    empty: set[str] = field(default_factory=set)
    # Weapons that will be empty when the next turn starts.
    emptying: set[str] = field(default_factory=set)
    is_pinned: bool = False
    has_dived: bool = False
    suppressing: Suppression | None = None

    @property
    def conditions(self) -> list[str]:
        if self.health.is_down:
            return ["down" if self.health.strength else "dead"]
        flags = {
            "stowed": self.is_stowed,
            "in cover": self.in_cover,
            "pinned": self.is_pinned,
            "loses a turn": self.has_dived,
            "suppressing": self.suppressing,
        }
        empty = (f"{called(weapon)} empty" for weapon in self.weapons if weapon in self.empty)
        return [*(name for name, holds in flags.items() if holds), *empty]
