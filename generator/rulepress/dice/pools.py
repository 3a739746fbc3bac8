"""Reads one group of like dice, such as 4d6ro1kh3, from just after its 'd'."""

from __future__ import annotations

from itertools import product

from rulepress.dice.expression import MOST_EXPLOSIONS, Bounds, Die, Pool, extremes, satisfying
from rulepress.dice.spelling import Cursor, quoted
from rulepress.problems import RulepressError

MOST_SIDES = 10_000
KEEPS = ("kh", "kl", "k", "dh", "dl")

_DIGIT_DICE = {
    int("6" * digits): Die(tuple(int("".join(each)) for each in product("123456", repeat=digits)), digits)
    for digits in (2, 3)
}
_MODIFIERS = {
    **dict.fromkeys(("!!", "!"), "explosion"),
    "min": "minimum",
    "cs": "count",
    **dict.fromkeys(("ro", "rr", "r"), "reroll"),
    **dict.fromkeys(KEEPS, "keep or drop"),
}


def read_pool(cursor: Cursor, thrown: int) -> Pool:
    """The die and its modifiers."""
    pool = Pool(_read_die(cursor), thrown, thrown)
    seen = set()
    while modifier := cursor.take(*_MODIFIERS):
        kind = _MODIFIERS[modifier]
        if kind in seen:
            raise RulepressError(
                f"The same dice have more than one {kind} in {quoted(cursor.text)}.", "Give them only one."
            )
        seen.add(kind)
        if kind == "explosion":
            pool = pool._replace(die=_read_explosion(cursor, pool.die, modifier))
        elif kind == "minimum":
            pool = pool._replace(die=pool.die._replace(least=cursor.signed_number("a number, as in min2")))
        elif kind == "reroll":
            pool = pool._replace(die=_read_reroll(cursor, pool.die, modifier))
        elif kind == "count":
            pool = pool._replace(successes=_read_faces_to_match(cursor, "cs>=8"))
        else:
            kept, keeps_lowest = read_keep(cursor, thrown, modifier)
            pool = pool._replace(kept=kept, keeps_lowest=keeps_lowest)
    if cursor.text.startswith("d", cursor.position):
        raise cursor.expected("a sign, 'dl' or 'dh'", "Write 4d6dl1 to drop the lowest die, or 4d6+d8 to add another.")
    if seen and thrown:
        _refuse_endless(cursor, pool.die)
    if pool.die.explodes:
        _note_explosions(cursor, pool)
    return pool


def pool_bounds(pool: Pool) -> Bounds:
    """Limits that the pool's result cannot pass."""
    if pool.successes is not None:
        return 0, pool.kept * (1 + MOST_EXPLOSIONS if pool.die.explodes and not pool.die.compounds else 1)
    low, high = extremes(pool.die.faces)
    if pool.die.least > low:
        low = pool.die.least
        high = max(high, low)
    if pool.die.explodes:
        extra = MOST_EXPLOSIONS * high
        low += min(extra, 0)
        high += max(extra, 0)
    return pool.kept * low, pool.kept * high


def _read_die(cursor: Cursor) -> Die:
    if cursor.take("%"):
        return Die(range(1, 101))
    if cursor.take("f"):
        return Die(range(-1, 2))
    if cursor.take("{"):
        faces = [cursor.signed_number("a number for a face")]
        while cursor.take(","):
            faces.append(cursor.signed_number("a number for a face"))
        if not cursor.take("}"):
            raise cursor.expected("a comma or '}'", "List the faces like d{0,0,1,2}.")
        _check_sides(len(faces))
        return Die(tuple(faces))
    sides = cursor.number()
    if sides is None:
        raise cursor.expected("the number of sides")
    _check_sides(sides)
    return _DIGIT_DICE.get(sides) or Die(range(1, sides + 1))


def _check_sides(sides: int) -> None:
    if sides == 0:
        raise RulepressError("A die cannot have 0 sides.", "Give it at least one, as in d6.")
    if sides > MOST_SIDES:
        raise RulepressError(f"A die of {sides:,} sides is past the limit of {MOST_SIDES:,}.", "Use a smaller die.")


def _read_explosion(cursor: Cursor, die: Die, modifier: str) -> Die:
    if cursor.take("="):
        raise RulepressError(
            f"The '!=' in {quoted(cursor.text)} could mean 'explode' or 'is not'.",
            "Write (d6!)=3 to compare an exploding die, or d6=3 and read the chance of false.",
        )
    return die._replace(explodes=True, compounds=modifier == "!!")


def _note_explosions(cursor: Cursor, pool: Pool) -> None:
    if cursor.text.startswith(("!>", "!<"), cursor.position - 1):
        cursor.note(
            "dice that explode on their top face alone, and then a comparison of the total",
            "explode on every face that matches",
        )
    if pool.die.compounds:
        return
    if pool.kept < pool.thrown:
        cursor.note(
            "adding each explosion to its die before any is kept or dropped", "keep or drop the extra dice one by one"
        )
    if pool.successes is not None and pool.successes.start > max(pool.die.top, pool.die.least):
        cursor.note("counting each throw apart, so none can match", "add a die's explosions up first, as !! does here")


def _read_reroll(cursor: Cursor, die: Die, modifier: str) -> Die:
    if modifier == "r":
        before = cursor.text[: cursor.position]
        after = cursor.rest
        raise RulepressError(
            f"The 'r' in {quoted(cursor.text)} means different things to different dice rollers.",
            f"Write {quoted(f'{before}o{after}')} to reroll once, "
            f"or {quoted(f'{before}r{after}')} to reroll until it doesn't match.",
        )
    faces = _read_faces_to_match(cursor, f"{modifier}1")
    return die._replace(reroll_once=faces) if modifier == "ro" else die._replace(reroll_always=faces)


def _read_faces_to_match(cursor: Cursor, example: str) -> range:
    relation = cursor.relation() or "="
    face = cursor.signed_number(f"a face to match, as in {example}")
    cursor.note_if_strict(relation, face)
    return satisfying(relation, face)


def read_keep(cursor: Cursor, among: int, modifier: str) -> tuple[int, bool]:
    """From just after one of KEEPS: how many are kept, and whether they are the lowest."""
    number = cursor.number()
    chosen = min(1 if number is None else number, among)
    return chosen if modifier.startswith("k") else among - chosen, modifier in ("kl", "dh")


def _refuse_endless(cursor: Cursor, die: Die) -> None:
    standing = die.standing_faces()
    if not standing:
        raise RulepressError(
            f"Every face is rerolled in {quoted(cursor.text)}, so the roll could never end.",
            "Let at least one face stand, or write 'ro' to reroll only once.",
        )
    if die.explodes and extremes(standing)[0] == die.top:
        raise RulepressError(
            f"Every roll explodes in {quoted(cursor.text)}, so the roll could never end.",
            "Remove the '!', or use a die that can show a lower face.",
        )
