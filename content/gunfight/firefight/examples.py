"""Plays the scripts in examples.toml through the fight's own code."""

import tomllib
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from rulepress import Dice, Game, RulepressError, fact

from .actions import all_actions, is_in_play
from .armoury import picked
from .attacks import SAVE_DIE, Health
from .fight import Fight
from .fighter import Fighter
from .weapons import Settings, is_on

DATA = tomllib.loads(Path(__file__).with_name("examples.toml").read_text(encoding="utf-8-sig"))
# Their absence leaves a story true, so a script does without them when their module is off.
OPTIONAL = ("move", "aim", "draw")


def _fighter(settings: Settings, name: str, script: dict[str, Any]) -> Fighter:
    given = {**DATA["fighters"][name], **script["cast"][name]}
    health = Health(hp=given.pop("hp"), strength=given.pop("str"))
    weapons = tuple(picked(settings, wanted) for wanted in given.pop("weapons"))
    return Fighter(name=name, health=health, weapons=weapons, **given)


def _orders(settings: Settings, turn: dict[str, Any]) -> list[str]:
    absent = [name for name in OPTIONAL if not is_in_play(settings, all_actions(settings)[name])]
    return [
        f"{name}: {', '.join(choice for choice in choices.split(', ') if choice.split()[0] not in absent)}"
        for name, choices in turn["orders"].items()
    ]


def _state(fighter: Fighter) -> dict[str, Any]:
    return {
        "name": fighter.name,
        "hp": fighter.health.hp,
        "str": fighter.health.strength,
        "conditions": fighter.conditions,
    }


class _Performance:
    """One script being played, which also supplies the dice for the turn in hand."""

    def __init__(self, script: dict[str, Any]) -> None:
        self._script = script
        self._left: dict[str, list[Any]] = {}

    def face(self, die: Sequence[int]) -> int:
        """The next face. A damage die shows its top face only where the script says "top", whatever its size."""
        if not (left := self._left["saves" if len(die) == SAVE_DIE else "damage"]):
            raise RulepressError("The script has run out of dice.")
        scripted = left.pop(0)
        return die[-1] if scripted == "top" else min(scripted, die[-2])

    def play(self, dice: Dice) -> dict[str, Any]:
        """The scene, the cast and each turn. It is an error if the fight doesn't go as the story says."""
        fight = Fight(dice, (_fighter(dice.settings, name, self._script) for name in self._script["cast"]))
        cast = [
            _state(each) | {"side": each.side, "armour": each.armour, "weapons": [one.name for one in each.weapons]}
            for each in fight.fighters.values()
        ]
        ranges = [
            {"between": [each.name, other], "range": distance}
            for each in fight.fighters.values()
            for other, distance in each.ranges.items()
            if each.side == "players" and distance != "near" and is_on(dice.settings, "ranges")
        ]
        turns: list[dict[str, Any]] = []
        for turn in self._script["turns"]:
            self._left = {kind: list(turn.get(kind, ())) for kind in ("damage", "saves")}
            before = [_state(each) for each in fight.fighters.values()]
            side = fight.side
            played = [*(() if turns else fight.open()), *fight.play(_orders(dice.settings, turn))]
            changed = [state for state in map(_state, fight.fighters.values()) if state not in before]
            turns.append({"side": side, "story": turn["story"], "played": played, "changed": changed})
        if not fight.is_over or any("out of range" in line for turn in turns for line in turn["played"]):
            raise RulepressError("A shot is out of range, or the fight doesn't end.")
        return {"scene": self._script["scene"], "cast": cast, "ranges": ranges, "turns": turns}


@fact
def fight_example(game: Game, name: str) -> dict[str, Any]:
    """The first of an example's scripts that these weapons and settings can play; failing that, no turns, and why."""
    why = ""
    for script in DATA[name]:
        performance = _Performance(script)
        try:
            told: dict[str, Any] = game.roll(performance.play, dice=performance.face).outcome
        except RulepressError as refusal:
            why = refusal.problems[0].cause
            continue
        return told
    return {"turns": [], "why": why}
