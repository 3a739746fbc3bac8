"""The `roll` command."""

from __future__ import annotations

import re
import sys
from collections.abc import Iterator
from itertools import islice
from typing import Any

import click

from rulepress.cli import rule_argument, shared
from rulepress.options import Options
from rulepress.problems import RulepressError
from rulepress.roller import Roll, new_seed
from rulepress.rules.outcomes import describe, plain
from rulepress.terminal import harmless

MOST_ROLLS = 1_000_000


@click.command("roll", context_settings=rule_argument.SETTINGS)
@rule_argument.arguments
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
    name = rest.pop("what")
    given = rule_argument.given(values)
    game = rule_argument.game_for(name, given, source, Options(**rest))
    rolls: Iterator[Roll]
    if dice is None:
        seed = new_seed() if seed is None else seed
        rolls = islice(game.rolls(name, seed=seed, **given), times)
    else:
        rolls = iter([game.roll(name, dice=_faces(dice), **given)])
    # Written as they are rolled, so that a million take no more memory than one.
    sys.stdout.writelines(_as_json(seed, rolls) if as_json else _in_words(rolls))


def _as_json(seed: int | None, rolls: Iterator[Roll]) -> Iterator[str]:
    opening = f'{{"seed": {rule_argument.to_json(seed)}, "rolls": ['
    for number, roll in enumerate(rolls):
        listed = rule_argument.to_json({"outcome": plain(roll.outcome), "dice": roll.dice, "trace": roll.trace})
        yield (", " if number else opening) + listed
    yield "]}\n"


def _in_words(rolls: Iterator[Roll]) -> Iterator[str]:
    for number, roll in enumerate(rolls):
        result = describe(roll.outcome)
        endings = (f"= {result}", f"[{result}]", f": {result}")
        is_said = roll.trace and roll.trace[-1].endswith(endings)
        lines = [*roll.trace, *(() if is_said else (f"Result: {result}",))]
        yield harmless(("\n" if number and len(lines) > 1 else "") + "\n".join(lines) + "\n")


def _faces(typed: str) -> list[int]:
    faces = re.findall(r"[^\s,;]+", typed.replace("−", "-"))
    if wrong := [face for face in faces if not re.fullmatch(r"[+-]?[0-9]{1,18}", face)]:
        raise RulepressError(f"'{wrong[0]}' isn't a die's face.", "Give whole numbers, such as --dice 3,4,1,6.")
    return list(map(int, faces))
