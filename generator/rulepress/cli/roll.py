from __future__ import annotations

import re
from itertools import islice
from typing import Any

import click

from rulepress.cli import shared, what
from rulepress.options import Options
from rulepress.problems import RulepressError
from rulepress.roller import new_seed
from rulepress.rules.outcomes import describe, plain
from rulepress.terminal import harmless

MOST_ROLLS = 1_000_000


@click.command("roll", context_settings=what.SETTINGS)
@what.arguments
@click.option("--seed", type=int, metavar="N", help="The same seed always gives the same rolls.")
@click.option("--times", type=click.IntRange(1, MOST_ROLLS), default=1, metavar="N", help="Roll this many times.")
@click.option("--dice", metavar="3,4,1,6", help="The faces that real dice showed, the player's first.")
@shared.as_json
@shared.with_project
def command(
    values: tuple[tuple[str, str], ...],
    seed: int | None,
    times: int,
    dice: str | None,
    as_json: bool,
    source: str | None,
    **rest: Any,
) -> None:
    """Roll a rule, dice notation, or a table file, and say what happens."""
    if dice is not None and (seed is not None or times > 1):
        raise click.UsageError("--dice gives one roll's faces, so it can't go with --seed or --times.")
    name, given = rest.pop("what"), dict[str, Any](values)
    game = what.game_for(name, given, source, Options(**rest))
    if dice is None:
        seed = new_seed() if seed is None else seed
        rolls = list(islice(game.rolls(name, seed=seed, **given), times))
    else:
        rolls = [game.roll(name, dice=_faces(dice), **given)]
    if as_json:
        listed = [{"outcome": plain(roll.outcome), "dice": roll.dice, "trace": roll.trace} for roll in rolls]
        what.print_json({"seed": seed, "rolls": listed})
        return
    for number, roll in enumerate(rolls):
        result = describe(roll.outcome)
        is_said = roll.trace and roll.trace[-1].endswith((f" {result}", f"[{result}]"))
        lines = [*roll.trace, *(() if is_said else (f"Result: {result}",))]
        click.echo(harmless(("\n" if number and len(lines) > 1 else "") + "\n".join(lines)))


def _faces(typed: str) -> list[int]:
    faces = re.findall(r"[^\s,;]+", typed.replace("−", "-"))
    if wrong := [face for face in faces if not re.fullmatch(r"[+-]?[0-9]{1,18}", face)]:
        raise RulepressError(f"'{wrong[0]}' isn't a die's face.", "Give whole numbers, such as --dice 3,4,1,6.")
    return list(map(int, faces))
