"""Worked examples: choices and dice, played through the fight's own code.

Each example lists scripts in order of preference. The first that the settings allow is the one printed.
"""

from collections.abc import Sequence
from itertools import groupby
from typing import Any, Literal, NamedTuple

from rulepress import Dice, Game, RulepressError, fact

from .attacks import SAVE_DIE, Health
from .fight import Fight
from .fighter import Fighter
from .weapons import called, is_on

# A damage die's top face, and the one below it, whatever die the settings make it.
TOP, HIGH = -1, -2


class Script(NamedTuple):
    scene: str
    fighters: tuple[Fighter, ...]
    turns: tuple[tuple[str, ...], ...]
    damage: tuple[int, ...]
    saves: tuple[int, ...]


INES = Fighter("Ines", "players", Health(5, 11), ("pistol",), is_stowed=True, dex=13)
OTTO = Fighter("Otto", "players", Health(6, 13), ("shotgun", "pistol"), "far", armour=1)
KRAY = Fighter("Kray", "enemies", Health(6, 10), ("pistol",), armour=1)
DELL = Fighter("Dell", "players", Health(6, 12), ("assault-rifle",), dex=13)
RUTH = Fighter("Ruth", "players", Health(4, 10), ("pistol",), dex=14)
SLOAN = Fighter("Sloan", "enemies", Health(6, 11), ("pistol",), in_cover=True, wil=12)
PIKE = Fighter("Pike", "enemies", Health(3, 9), ("smg",), wil=8)
BRICK = Fighter("Brick", "enemies", Health(4, 14), (), "close")


def _corner(*turns: tuple[str, ...]) -> Script:
    return Script(
        "Ines and Otto corner Kray in a garage.", (INES, OTTO, KRAY), turns, (2, 3, 1, HIGH, 2, TOP), (15, 17)
    )


def _face_off(*turns: tuple[str, ...]) -> Script:
    return Script("Ines meets Kray on the stairs.", (INES, KRAY), turns, (TOP, 2, 3, 3), (15,))


EXAMPLES = {
    "short": (
        _face_off(("Ines: draw, shoot Kray",), ("Kray: aim, shoot Ines",), ("Ines: reload",)),
        _face_off(("Ines: shoot Kray",), ("Kray: shoot Ines",), ("Ines: shoot Kray",)),
    ),
    "basic": (
        *(
            _corner(
                ("Ines: draw, shoot Kray", f"Otto: {approach}shoot Kray"),
                ("Kray: aim, shoot Otto",),
                ("Ines: take-cover", "Otto: switch pistol, aim, shoot Kray"),
            )
            for approach in ("move nearer, ", "")
        ),
        *(
            _corner(
                ("Ines: shoot Kray", f"Otto: {approach}shoot Kray"),
                ("Kray: shoot Otto",),
                ("Ines: shoot Kray", "Otto: switch pistol, shoot Kray"),
            )
            for approach in ("move nearer, ", "")
        ),
    ),
    "heavy": (
        Script(
            "Dell and Ruth are ambushed in a rail yard. Sloan and Pike wait ahead, and Brick has crept up behind.",
            (DELL, RUTH, SLOAN, PIKE, BRICK),
            (
                ("Dell: covering-fire Sloan Pike", "Ruth: suppress Sloan"),
                ("Sloan: shoot Ruth", "Brick: strike Dell", "Ruth: dive 3"),
                ("Dell: reload",),
                ("Pike: blast Dell Ruth",),
            ),
            (2, 3, 2, 3, 2, 1),
            (5, 14, 9, 4),
        ),
        Script(
            "Dell and Ruth are ambushed in a rail yard. Sloan and Pike wait ahead, and Brick has crept up behind.",
            (DELL, RUTH, SLOAN, PIKE, BRICK),
            (
                ("Dell: blast Sloan Pike", "Ruth: shoot Pike"),
                ("Sloan: shoot Ruth", "Brick: strike Dell"),
                ("Sloan: flanked", "Ruth: shoot Sloan enhanced"),
            ),
            (2, HIGH, 2, 3, 2, HIGH),
            (16, 12),
        ),
    ),
}


def _state(fighter: Fighter, has_ranges: bool) -> dict[str, Any]:
    place = [fighter.distance.capitalize()] if has_ranges and not fighter.health.is_down else []
    return {
        "name": fighter.name,
        "hp": fighter.health.hp,
        "str": fighter.health.strength,
        "conditions": place + fighter.conditions,
    }


def _run_together(sentences: list[str]) -> list[str]:
    """Join one fighter's choices into one sentence, as in: Ines Draws the pistol and Shoots at Kray."""

    def chooser(sentence: str) -> str | None:
        name, verb = sentence.split()[:2]
        # Actions are the only verbs that take a capital.
        return name if verb[0].isupper() else None

    joined: list[str] = []
    for name, run in groupby(sentences, chooser):
        if name is None:
            joined += run
        else:
            *earlier, last = (each.removeprefix(f"{name} ").rstrip(".") for each in run)
            joined.append(f"{name} {', '.join(earlier)}{' and ' if earlier else ''}{last}.")
    return joined


def _perform(dice: Dice, script: Script) -> dict[str, Any]:
    fight, has_ranges, turns = Fight(dice, script.fighters), is_on(dice.settings, "ranges"), []
    cast = [
        {
            **_state(each, has_ranges),
            "side": each.side,
            "armour": each.armour,
            "weapons": list(map(called, each.weapons)),
        }
        for each in fight.fighters.values()
    ]
    for orders in script.turns:
        if fight.is_over:
            break
        side, story = fight.side, _run_together(fight.play(orders))
        turns.append(
            {"side": side, "story": story, "after": [_state(each, has_ranges) for each in fight.fighters.values()]}
        )
    return {"scene": script.scene, "cast": cast, "turns": turns}


def _played(game: Game, script: Script) -> dict[str, Any]:
    damage, saves = iter(script.damage), iter(script.saves)

    def face(die: Sequence[int]) -> int:
        if (scripted := next(saves if len(die) == SAVE_DIE else damage, None)) is None:
            raise RulepressError("It has run out of dice.")
        return die[scripted] if scripted in (TOP, HIGH) else scripted

    told: dict[str, Any] = game.roll(_perform, dice=face, script=script).outcome
    return told


@fact
def fight_example(game: Game, name: Literal["short", "basic", "heavy"]) -> dict[str, Any]:
    reasons = []
    for script in EXAMPLES[name]:
        try:
            return _played(game, script)
        except RulepressError as refusal:
            reasons.append(refusal.problems[0].cause)
    cause = f"No script of the example '{name}' is legal with these rules. {' '.join(dict.fromkeys(reasons))}"
    raise RulepressError(cause, "Mend one in firefight/examples.py.")
