"""Worked examples: choices and dice, played through the fight's own code."""

from collections.abc import Iterator, Sequence
from typing import Any, Literal, NamedTuple

from rulepress import Game, RulepressError, fact

from .fight import Character, Report, Shot, play_round


class Round(NamedTuple):
    scene: str
    shots: tuple[Shot, ...]
    # For each shot: the player's dice, the referee's, and the location's if there is an injury.
    dice: tuple[int, ...]


VERA = Character("Vera", covered=("vest",))
EXAMPLES = {
    "short": (
        Round("Vera runs for the stairs.", (Shot("A guard", 1),), (3, 3, 4, 2, 4, 3)),
        Round("She turns and draws.", (Shot("The guard", fires_back=True),), (6, 4, 3, 2, 4, 3)),
    ),
    "long": (
        Round("Vera sprints across the loading bay.", (Shot("A guard", 1),), (3, 3, 4, 2, 4, 3)),
        Round(
            "Caught between two guards, she can answer only one, and has her back to the other.",
            (Shot("The first guard", fires_back=True), Shot("The second guard", -1)),
            (6, 4, 3, 2, 2, 3, 4, 4, 5, 3),
        ),
        Round("She stands her ground.", (Shot("The second guard", fires_back=True),), (4, 2, 5, 4, 6, 5)),
    ),
}


def _play(game: Game, pc: Character, scripted: Round) -> tuple[tuple[Report, ...], Iterator[int]]:
    faces = iter(scripted.dice)

    def next_face(die: Sequence[int]) -> int:
        if (face := next(faces, None)) is None:
            raise RulepressError("A worked example has run out of dice.", "Add faces in playing_with_fire/examples.py.")
        return face

    roll = game.roll(play_round, dice=next_face, pc=pc, shots=scripted.shots)
    return roll.outcome, iter(roll.dice)


def _told(game: Game, report: Report, faces: Iterator[int]) -> dict[str, Any]:
    """One shot, with its own share of the round's dice and the roller's words for them."""
    shot, wound = report.shot, report.wound
    roll = game.roll(shot.rule, dice=lambda die: next(faces), modifier=shot.modifier)
    place = game.roll("hit-location", dice=lambda die: next(faces)) if wound else None
    return {
        "shot": shot,
        "player": roll.dice[: len(roll.dice) // 2],
        "referee": roll.dice[len(roll.dice) // 2 :],
        "result": roll.trace[-1],
        "location": place and place.trace[-1],
        "armoured_to": wound.level if wound and wound.level != report.result.injury else None,
    }


@fact
def fire_example(game: Game, name: Literal["short", "long"]) -> dict[str, Any]:
    pc, rounds = VERA, []
    for scripted in EXAMPLES[name]:
        reports, faces = _play(game, pc, scripted)
        pc = reports[-1].pc
        shots = [_told(game, report, faces) for report in reports]
        rounds.append({"scene": scripted.scene, "shots": shots, "pc": pc, "treatment": pc.treatment})
    return {"pc": VERA, "rounds": rounds}
