"""Hearts, injuries and armour."""

from collections.abc import Collection
from typing import Literal, NamedTuple

from rulepress import Dice

Location = Literal["head", "leg", "gut", "vest", "shoulder", "arm", "extremity"]
Effect = Literal["reduce", "negate"]

STARTING_HEARTS = 3


class Injury(NamedTuple):
    """What one level of injury costs."""

    hearts: int | None  # None takes them all
    then: str
    treatment: str
    ends_duel: bool = False
    is_fatal: bool = False


INJURIES = {
    1: Injury(2, "Complications, unless treated after the fight.", "treat after the fight"),
    2: Injury(
        None,
        "Permanent injury or life-threatening complications, unless treated within minutes.",
        "treat within minutes",
        ends_duel=True,
    ),
    3: Injury(
        None,
        "Dead at once, or permanently maimed and about to die.",
        "dead or dying",
        ends_duel=True,
        is_fatal=True,
    ),
}


class Wound(NamedTuple):
    """An injury once it has landed: its level after armour, and the Hearts left."""

    location: str
    level: int
    hearts: int


def hearts_after(hearts: int, injury: int, stress: int = 0) -> int:
    """The Hearts left. An injury costs nothing extra for stress, and Hearts stop at 0."""
    lost = INJURIES[injury].hearts if injury else stress
    return 0 if lost is None else max(hearts - lost, 0)


def take_wound(dice: Dice, level: int, hearts: int, covered: Collection[str], effect: Effect | None) -> Wound:
    """Roll an injury's location, and apply any armour there."""
    location = dice.run("hit-location")
    if location in covered:
        level = 0 if (effect or dice.settings["armour-effect"]) == "negate" else level - 1
        dice.note(f"Armour there makes it level {level}." if level else "Armour there stops it.")
    return Wound(location, level, hearts_after(hearts, level))


def count_hearts(hearts: int) -> str:
    """A number of Hearts, in words."""
    return f"{hearts} {'Heart' if hearts == 1 else 'Hearts'}"
