"""Attacks once they are declared: Dives, the dice, the highest of several, and damage."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from rulepress import Dice, RulepressError

from .actions import require
from .attacks import NEAREST_COVER, damage_roll, passes_dive, passes_save, save_face, through_armour, wounded
from .fighter import Fighter
from .weapons import Die, altered, called

Tell = Callable[[str], None]


class Attack(NamedTuple):
    attacker: Fighter
    die: Die
    # None for an unarmed Strike, which cover doesn't hinder.
    weapon: str | None
    is_aimed: bool = False
    is_enhanced: bool = False
    is_impaired: bool = False


def second_dive(diver: Fighter) -> RulepressError:
    return RulepressError(f"{diver.name} can’t Dive again before paying the lost turn.")


def dive(dice: Dice, tell: Tell, target: Fighter, metres: int, attacks: Sequence[Attack]) -> bool:
    """Whether the Dive makes the shots Impaired."""
    require(dice.settings, "dive")
    if not any(attack.weapon for attack in attacks):
        raise RulepressError(f"{target.name} can’t Dive: no shot that can reach them has been declared.")
    if target.has_dived:
        raise second_dive(target)
    metres = NEAREST_COVER if target.in_cover else max(metres, NEAREST_COVER)
    face = save_face(dice, f"{target.name}’s Dive")
    passed = passes_dive(dice.settings, target.dex, metres, face)
    verdict = "in time" if passed else "too late"
    tell(f"{target.name} Dives {metres} m with DEX {target.dex}, and rolls {face}: {verdict}.")
    target.has_dived = True
    return passed


def land(dice: Dice, tell: Tell, target: Fighter, attacks: Sequence[Attack], *, is_sheltered: bool) -> None:
    faces = []
    for attack in attacks:
        is_impaired = attack.is_impaired or (is_sheltered and attack.weapon is not None)
        die = altered(attack.die, impaired=is_impaired, enhanced=attack.is_enhanced)
        shot = damage_roll(dice, die, aimed=attack.is_aimed, label=attack.attacker.name)
        faces.append(shot.damage)
        state = "" if is_impaired == attack.is_enhanced else "Impaired " if is_impaired else "Enhanced "
        rolled = f"the higher of two {state}{die}s" if attack.is_aimed else f"{'an' if state else 'a'} {state}{die}"
        dry = ""
        if attack.weapon and shot.empty:
            attack.attacker.empty |= {attack.weapon}
            dry = f", and the {called(attack.weapon)} runs dry"
        tell(f"{attack.attacker.name} rolls {shot.damage} on {rolled}{dry}.")
    _hurt(dice, tell, target, max(faces), "Only the highest counts: " if len(faces) > 1 else "")


def _hurt(dice: Dice, tell: Tell, target: Fighter, face: int, opening: str) -> None:
    before, damage = target.health, through_armour(face, target.armour)
    target.health, must_save = wounded(before, damage)
    losses = {"HP": before.hp - target.health.hp, "STR": before.strength - target.health.strength}
    lost = " and ".join(f"{amount} {name}" for name, amount in losses.items() if amount) or "nothing"
    text = f"{opening}{target.name} loses {lost}{f' after Armour {target.armour}' if target.armour else ''}"
    if must_save:
        saved = save_face(dice, f"{target.name}’s STR save")
        target.health = target.health._replace(is_down=not passes_save(target.health.strength, saved))
        verdict = "goes down" if target.health.is_down else "stays up"
        text += f", rolls {saved} against STR {target.health.strength}, and {verdict}"
    tell(text + ("." if target.health.strength else ", and dies."))
