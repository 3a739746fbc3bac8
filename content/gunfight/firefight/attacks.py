"""The rolls that both the single rules and the turn-by-turn fight are made of."""

from typing import NamedTuple

from rulepress import Dice, RulepressError

from .weapons import Die, Mode, Settings, called, die_at, runs_dry

SAVE_DIE = 20
MOST_ARMOUR = 3
# Someone already in cover is this far from it.
NEAREST_COVER = 1


class Shot(NamedTuple):
    damage: int
    empty: bool


class Health(NamedTuple):
    hp: int
    strength: int
    is_down: bool = False


def damage_roll(dice: Dice, die: Die, *, aimed: bool = False, label: str = "") -> Shot:
    """Before Armour. With two dice, the kept one decides whether the weapon runs dry."""
    face = dice.roll(f"2{die}kh" if aimed else str(die), label)
    return Shot(face, runs_dry(dice.settings, die, face))


def through_armour(damage: int, armour: int) -> int:
    return max(damage - armour, 0)


def die_in_range(settings: Settings, weapon: str, distance: str, mode: Mode = "base") -> Die:
    """For what makes no sense out of range, such as Suppressive Fire."""
    if (die := die_at(settings, weapon, distance, mode)) is None:
        raise RulepressError(
            f"The {called(weapon)} is out of range at {distance.capitalize()}.", "Change range or weapon."
        )
    return die


def cover_hinders_suppression(settings: Settings) -> bool:
    return settings["suppression"] == "impaired"


def passes_save(score: int, face: int) -> bool:
    return face == 1 or (face <= score and face != SAVE_DIE)


def passes_dive(settings: Settings, dex: int, metres: int, face: int) -> bool:
    if face == 1:
        return settings["dive-on-1"] == "passes"
    return passes_save(dex, face) and face > max(metres, NEAREST_COVER)


def save_face(dice: Dice, label: str) -> int:
    return dice.roll(f"d{SAVE_DIE}", label)


def wounded(health: Health, damage: int) -> tuple[Health, bool]:
    """Health after damage, and whether a STR save is due."""
    excess = max(damage - health.hp, 0)
    strength = max(health.strength - excess, 0)
    return Health(max(health.hp - damage, 0), strength, not strength), bool(excess and strength)
