"""The rolls that both the single rules and the turn-by-turn fight are made of."""

from typing import NamedTuple

from rulepress import Dice, RulepressError

from .weapons import Die, Mode, Settings, Weapon, die_at

SAVE_DIE = 20
MOST_ARMOUR = 3
# Someone already in cover is this far from it.
NEAREST_COVER = 1


class Health(NamedTuple):
    """What damage wears down. The dead count as down."""

    hp: int
    strength: int
    is_down: bool = False


def through_armour(damage: int, armour: int) -> int:
    """Damage less Armour, never below 0."""
    return max(damage - armour, 0)


def die_in_range(settings: Settings, weapon: Weapon, distance: str, mode: Mode = "base") -> Die:
    """The die for what makes no sense out of range, such as Suppressive Fire."""
    if (die := die_at(settings, weapon, distance, mode)) is None:
        raise RulepressError(f"At {distance.capitalize()}, {weapon} is out of range.", "Change range or weapon.")
    return die


def cover_hinders_suppression(settings: Settings) -> bool:
    """Whether cover still counts for someone who provokes Suppressive Fire."""
    return settings["suppression"] == "impaired"


def passes_save(score: int, face: int) -> bool:
    """At or under the score. The lowest face always passes, and the highest always fails."""
    return face == 1 or (face <= score and face != SAVE_DIE)


def passes_dive(settings: Settings, dex: int, metres: int, face: int) -> bool:
    """A DEX save that is also above the metres to cover."""
    if face == 1:
        return settings["dive-on-1"] == "passes"
    return passes_save(dex, face) and face > max(metres, NEAREST_COVER)


def save_face(dice: Dice, label: str) -> int:
    """Roll the die for a save."""
    return dice.roll(f"d{SAVE_DIE}", label)


def wounded(health: Health, damage: int) -> tuple[Health, bool]:
    """Health after damage, and whether a STR save is due."""
    excess = max(damage - health.hp, 0)
    strength = max(health.strength - excess, 0)
    return Health(hp=max(health.hp - damage, 0), strength=strength, is_down=not strength), bool(excess and strength)
