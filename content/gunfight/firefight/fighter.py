"""One fighter's state."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal, NamedTuple, get_args

from rulepress import RulepressError

from .attacks import MOST_ARMOUR, Health
from .weapons import RANGES, Weapon

Side = Literal["players", "enemies"]


class Suppression(NamedTuple):
    """Suppressive Fire that is waiting to be provoked."""

    target: str
    weapon: Weapon


@dataclass
class Fighter:
    """A PC or an enemy, as they stand between turns."""

    name: str
    side: Side
    health: Health
    # The first is the one in hand.
    weapons: tuple[Weapon, ...] = ()
    # The range to each opponent, by name. A fight fills in the rest as Near, and keeps it the same both ways.
    ranges: Mapping[str, str] = field(default_factory=dict)
    armour: int = 0
    dex: int = 10
    wil: int = 10
    is_stowed: bool = False
    in_cover: bool = False
    # The ids of weapons that are empty, and of those that will be when the next turn starts.
    empty: frozenset[str] = frozenset()
    emptying: frozenset[str] = frozenset()
    is_slow: bool = False
    is_pinned: bool = False
    has_dived: bool = False
    suppressing: Suppression | None = None

    def __post_init__(self) -> None:
        faults = {
            "a name of one word, as orders use it": not self.name.isalnum(),
            f"a side: {' or '.join(get_args(Side))}": self.side not in get_args(Side),
            "0 HP or more, and 1 STR or more": self.health.hp < 0 or self.health.strength < 1,
            f"Armour from 0 to {MOST_ARMOUR}": not 0 <= self.armour <= MOST_ARMOUR,
            f"ranges from: {', '.join(RANGES)}": not set(self.ranges.values()) <= set(RANGES),
            "different weapons": len({each.id for each in self.weapons}) < len(self.weapons),
        }
        if needs := [need for need, is_fault in faults.items() if is_fault]:
            raise RulepressError(f"{self.name} needs {'; '.join(needs)}.")

    def stand(self, distance: str, opponent: "Fighter") -> None:
        """Set the range between two fighters."""
        self.ranges = {**self.ranges, opponent.name: distance}
        opponent.ranges = {**opponent.ranges, self.name: distance}

    @property
    def conditions(self) -> list[str]:
        """What a referee would note beside the name."""
        if self.health.is_down:
            return ["down" if self.health.strength else "dead"]
        flags = {
            "stowed": self.is_stowed,
            "in cover": self.in_cover,
            "pinned": self.is_pinned,
            "dived": self.has_dived,
            "suppressing": self.suppressing,
        }
        empty = (f"{weapon.name} empty" for weapon in self.weapons if weapon.id in self.empty)
        return [*(name for name, holds in flags.items() if holds), *empty]
