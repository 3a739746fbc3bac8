"""One fighter's state."""

from dataclasses import dataclass
from typing import Literal, NamedTuple, get_args

from rulepress import RulepressError

from .attacks import MOST_ARMOUR, Health
from .weapons import RANGES, WEAPONS, Die, called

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
    empty: frozenset[str] = frozenset()
    # Weapons that will be empty when the next turn starts.
    emptying: frozenset[str] = frozenset()
    is_pinned: bool = False
    has_dived: bool = False
    suppressing: Suppression | None = None

    def __post_init__(self) -> None:
        faults = {
            "a name of one word, as orders use it": not self.name.isalnum(),
            f"a side: {' or '.join(get_args(Side))}": self.side not in get_args(Side),
            "0 HP or more, and 1 STR or more": self.health.hp < 0 or self.health.strength < 1,
            f"Armour from 0 to {MOST_ARMOUR}": not 0 <= self.armour <= MOST_ARMOUR,
            f"a range from: {', '.join(RANGES)}": self.distance not in RANGES,
            f"different weapons from: {', '.join(WEAPONS)}": len(WEAPONS.keys() & self.weapons) < len(self.weapons),
        }
        if needs := [need for need, is_fault in faults.items() if is_fault]:
            raise RulepressError(f"{self.name} needs {'; '.join(needs)}.")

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
