"""What the pages print of Firefight's data."""

from typing import Annotated, Any

from rulepress import Game, OneOf, fact

from . import attacks, weapons
from .actions import all_actions, is_in_play
from .weapons import RANGES, WEAPONS, Die, die_at, is_on

WeaponName = Annotated[str, OneOf(WEAPONS)]
TYPICAL_ENEMY = {"hp": 6, "str": 10, "armour": 1}


def _ranges(game: Game) -> list[str]:
    """With ranges off, any one stands for all."""
    return list(RANGES) if is_on(game.settings, "ranges") else ["near"]


@fact
def ranges(game: Game) -> list[dict[str, str]]:
    return [{"id": name, "name": name.capitalize(), "about": RANGES[name]} for name in _ranges(game)]


@fact
def weapon_names(game: Game) -> dict[str, str]:
    return {name: each.name for name, each in WEAPONS.items()}


@fact
def weapon(game: Game, weapon: WeaponName) -> dict[str, Any]:
    """Its die at each range for each way of firing it, and the ranges at which it is at its best."""
    held = WEAPONS[weapon]
    dice = {mode: [die_at(game.settings, weapon, each, mode) for each in _ranges(game)] for mode in held.dice}
    best = max(dice["base"], key=lambda die: die.sides if die else 0)
    return {
        "name": held.name,
        "bulky": held.is_bulky,
        "dice": {
            mode: [die and {"name": str(die), "weakened": die.is_weakened} for die in row] for mode, row in dice.items()
        },
        "full": {mode: str(Die(sides)) for mode, sides in held.dice.items()},
        "best": [name for name, die in zip(_ranges(game), dice["base"], strict=True) if die == best],
    }


@fact
def dice_names(game: Game) -> dict[str, Any]:
    return {
        "sizes": [str(Die(sides)) for sides in weapons.DICE],
        "impaired": str(Die(weapons.IMPAIRED_DIE)),
        "enhanced": str(Die(weapons.ENHANCED_DIE)),
        "unarmed": str(Die(weapons.UNARMED_DIE)),
        "save": str(Die(attacks.SAVE_DIE)),
    }


@fact
def limits(game: Game) -> dict[str, int]:
    return {"armour": attacks.MOST_ARMOUR, "save": attacks.SAVE_DIE, "cover": attacks.NEAREST_COVER}


@fact
def actions(game: Game) -> dict[str, dict[str, Any]]:
    return {
        name: {
            "name": each.name,
            "cost": each.cost,
            "effect": each.effect,
            "advanced": each.modules == ("advanced-actions",),
        }
        for name, each in all_actions(game.settings).items()
        if is_in_play(game.settings, each)
    }


@fact
def typical_enemy(game: Game) -> dict[str, int]:
    return TYPICAL_ENEMY
