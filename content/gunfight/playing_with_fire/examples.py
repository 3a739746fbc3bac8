"""Plays the scripts in examples.toml through the fight's own code."""

import tomllib
from pathlib import Path
from typing import Any

from rulepress import Game, fact

from .fight import Character, Shot, play_round

DATA = tomllib.loads(Path(__file__).with_name("examples.toml").read_text(encoding="utf-8-sig"))


def _played(game: Game, pc: Character, scripted: dict[str, Any]) -> dict[str, Any]:
    """One shot, with the roller's own words for its dice."""
    shot = Shot(enemy=scripted["enemy"], modifier=scripted.get("modifier", 0), rule=scripted["rule"])
    margin = [*scripted["player"], *scripted["referee"]]
    place = scripted.get("location", scripted["referee"])
    faces = iter([*margin, *place])
    (report,) = game.roll(play_round, dice=lambda die: next(faces), pc=pc, shots=[shot]).outcome
    return {
        **scripted,
        **shot._asdict(),
        **report._asdict(),
        "result": game.roll(
            "exchange" if shot.rule == "fire" else shot.rule, dice=margin, modifier=shot.modifier
        ).trace[-1],
        "location": report.wound and game.roll("hit-location", dice=place).trace[-1],
    }


@fact
def fire_example(game: Game, name: str) -> dict[str, Any] | None:
    """An example's rounds, or None if the bands no longer give the results that its story tells of."""
    script = DATA[name]
    pc = start = Character("Vera", covered=("vest",))
    standing = dict(script["enemies"])
    rounds = []
    for scripted in script["rounds"]:
        shots = []
        for each in scripted["shots"]:
            shots.append(shot := _played(game, pc, each))
            if any(shot[field] != each.get(field, 0) for field in ("hit", "injury")):
                return None
            pc = shot["pc"]
            standing[shot["enemy"]] -= shot["hit"]
        down = [shot["enemy"] for shot in shots if standing[shot["enemy"]] <= 0]
        rounds.append({"story": scripted["story"], "shots": shots, "pc": pc, "treatment": pc.treatment, "down": down})
    return {"scene": script["scene"], "pc": start, "enemies": script["enemies"], "rounds": rounds}
