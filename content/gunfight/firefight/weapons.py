"""The weapons in weapons.csv, and the die that each rolls at each range."""

from collections.abc import Mapping
from pathlib import Path
from typing import Literal, NamedTuple

from rulepress import Problem, Row, RulepressError, read_rows

Settings = Mapping[str, str]
Mode = Literal["base", "blast", "stealth"]

DICE = (4, 6, 8, 10, 12)
IMPAIRED_DIE, ENHANCED_DIE, UNARMED_DIE = 4, 12, 4
RANGES = {"close": "arm’s length", "near": "the same room", "far": "a city block", "distant": "the edge of sight"}
EFFECTS = ("full", "smaller", "none")


class Weapon(NamedTuple):
    name: str
    is_bulky: bool
    dice: Mapping[Mode, int]
    effects: Mapping[str, str]


class Die(NamedTuple):
    sides: int
    # Whether range or Impaired held it below the weapon's best, even if it stayed the same size.
    is_weakened: bool = False

    def __str__(self) -> str:
        return f"d{self.sides}"


def is_on(settings: Settings, module: str) -> bool:
    return settings[module] == "on"


def _read_weapons() -> dict[str, Weapon]:
    problems: list[Problem] = []

    def cell(row: Row, column: str, allowed: tuple[str, ...]) -> str:
        if (text := row.get(column).lower()) in allowed:
            return text
        remedy = f"Write one of: {', '.join(each or 'nothing' for each in allowed)}."
        problems.append(Problem(f"{column} can't be '{text}'.", remedy, row.file, row.line))
        return allowed[0]

    weapons, names = {}, tuple(f"d{sides}" for sides in DICE)
    for row in read_rows(Path(__file__).with_name("weapons.csv")):
        dice: dict[Mode, str] = {"base": cell(row, "Die", names), "blast": cell(row, "Blast", ("", *names))}
        dice["stealth"] = cell(row, "Stealth", ("", *names))
        if not row.get("id") or row.get("id") in weapons:
            problems.append(
                Problem("Each weapon needs an Id of its own.", "Give one, such as pistol.", row.file, row.line)
            )
        weapons[row.get("id")] = Weapon(
            row.get("name"),
            cell(row, "Bulky", ("", "no", "yes")) == "yes",
            {mode: int(die[1:]) for mode, die in dice.items() if die},
            {name: cell(row, name.capitalize(), EFFECTS) for name in RANGES},
        )
    if problems:
        raise RulepressError(problems)
    return weapons


WEAPONS = _read_weapons()


def called(weapon: str) -> str:
    """Its name in a sentence: "pistol", but "SMG"."""
    name = WEAPONS[weapon].name
    return name if name.isupper() else name.lower()


def die_at(settings: Settings, weapon: str, distance: str, mode: Mode = "base") -> Die | None:
    """None is out of range. Stealth is no help to a weapon with no die for it."""
    dice = WEAPONS[weapon].dice
    if mode == "blast" and mode not in dice:
        with_blast = ", ".join(name for name, each in WEAPONS.items() if "blast" in each.dice)
        raise RulepressError(f"The {called(weapon)} has no Blast.", f"These do: {with_blast}.")
    sides = dice.get(mode, dice["base"])
    effect = WEAPONS[weapon].effects[distance] if is_on(settings, "ranges") else "full"
    if effect == "none" or (effect == "smaller" and sides == DICE[0] and settings["below-d4"] == "none"):
        return None
    return Die(sides) if effect == "full" else Die(DICE[max(DICE.index(sides) - 1, 0)], is_weakened=True)


def altered(die: Die, *, impaired: bool = False, enhanced: bool = False) -> Die:
    if impaired == enhanced:
        return die
    return Die(IMPAIRED_DIE, is_weakened=True) if impaired else Die(ENHANCED_DIE)


def runs_dry(settings: Settings, die: Die, face: int) -> bool:
    can = is_on(settings, "basic-actions") and (settings["empty-on"] == "rolled-die" or not die.is_weakened)
    return can and face == die.sides
