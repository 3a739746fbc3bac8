"""What the words near a table do to its roll, once its dice are known.

Most prose beside a table is about something else. So a sentence counts only if it speaks of this roll, and has
words that change one.
"""

import re
from collections.abc import Iterator
from enum import Enum, IntEnum, auto
from typing import NamedTuple

from rulepress.tables import changing_words as words
from rulepress.tables import naming, sentences
from rulepress.tables.doubts import leaves_doubt
from rulepress.tables.grid import Grid
from rulepress.tables.vocabulary import ENGLISH_ROLLS, HARMLESS_PHRASES, ROLLS

_LIKE_DICE = re.compile(r"([0-9]*)d([0-9]+|%|F)")
_NAME_AND_ASIDE = re.compile(r"([^(\[:,–—]*)(.*)")


class Change(IntEnum):
    """What a sentence does to a roll, from the least to the most."""

    NONE = auto()
    REPEATED = auto()
    MODIFIED = auto()
    OTHER = auto()


class _Reach(Enum):
    """Where words stand, which decides how plainly they must speak of the roll."""

    LABEL = auto()
    BESIDE = auto()
    SECTION = auto()
    CHAPTER = auto()


class Said(NamedTuple):
    """The greatest change, and its sentence. `dice` is the whole roll, if that sentence leaves no doubt of it."""

    change: Change = Change.NONE
    sentence: str = ""
    dice: str = ""


def read_nearby(grid: Grid, dice: str) -> Said:
    """What is said, round a table, of its roll of `dice`."""
    subject = " ".join((*grid.titles, *grid.surroundings.headings[:1], *grid.header.texts)).casefold()
    found = [
        Said(change, sentence, _whole_roll(sentence, text, dice) if text in (grid.introduction, *grid.titles) else "")
        for text, reach in _texts(grid)
        for sentence in sentences.split(text)
        if (change := _change(sentence, reach, dice, subject)) is not Change.NONE
    ]
    found += _doubts(grid, dice, subject)
    changes = {each.sentence: each for each in reversed(found) if each.change > Change.REPEATED}
    greatest = max(found, key=lambda each: each.change, default=Said())
    return greatest if len(changes) == 1 else greatest._replace(dice="")


def rolls_again(result: str) -> bool:
    """Whether a row sends its reader back to the dice."""
    return bool(words.ROLLS_AGAIN.search(result.casefold()))


def _doubts(grid: Grid, dice: str, subject: str) -> Iterator[Said]:
    """Sentences that speak of the roll in words that we don't know."""
    # A table in a file of its own must have odds, so there they are only said to be for the plain roll.
    change = Change.OTHER if grid.surroundings.beside else Change.MODIFIED
    for sentence in (
        each for text in grid.surroundings.beside or [grid.introduction] for each in sentences.split(text)
    ):
        is_ours = all(_kinship(each, dice) == "same" for each in naming.dice_named(sentence))
        is_unknown = _change(sentence, _Reach.BESIDE, dice, subject) is Change.NONE
        is_example = words.EXAMPLE.match(sentence.casefold())
        if is_ours and is_unknown and not is_example and leaves_doubt(_gist(sentence, dice, subject)):
            yield Said(change, sentence)


def _texts(grid: Grid) -> Iterator[tuple[str, _Reach]]:
    around = grid.surroundings
    yield from ((text, _Reach.LABEL) for text in (*grid.titles, *around.headings, *grid.header.texts))
    yield from ((text, _Reach.BESIDE) for text in (grid.introduction, *around.beside))
    yield from ((text, _Reach.SECTION) for text in around.section)
    yield from ((text, _Reach.CHAPTER) for text in around.chapter)


def _change(sentence: str, reach: _Reach, dice: str, subject: str) -> Change:
    if words.EXAMPLE.match(sentence.casefold()):
        return Change.NONE
    named = naming.dice_named(sentence)
    kinds = {_kinship(each, dice) for each in named}
    text = _gist(sentence, dice, subject)
    if reach is _Reach.CHAPTER and not words.THE_TABLES.search(text):
        # A chapter that opens with "roll 2d6+stat" means its 2d6 tables, but a d20 is rolled for all sorts of things.
        is_ours = "same" in kinds and not naming.is_same_roll(dice, f"d{dice.partition('d')[2]}")
        return Change.MODIFIED if is_ours and _change_in(text) is Change.MODIFIED else Change.NONE
    if named and reach is not _Reach.LABEL and not _is_order(text):
        # Dice that nobody is told to roll are mostly a creature's: "Wolves, 2d6+1 of them".
        is_added_to = "same" in kinds and words.ADDED_TO_DICE.search(text)
        return max(_change_said_alone(text), Change.MODIFIED if is_added_to else Change.NONE)
    if "shifted" in kinds:
        return max(Change.MODIFIED, _change_in(text))
    if reach is _Reach.BESIDE and kinds - {"same"} and words.ROLLED_INSTEAD.search(text):
        return Change.OTHER
    if named and "same" not in kinds:
        return _change_by_other_dice(text, is_same_die="alike" in kinds)
    if reach is _Reach.LABEL:
        return _change_in_label(text)
    if not named and not _speaks_of_roll(text, reach):
        return _change_said_alone(text) if reach is _Reach.BESIDE else Change.NONE
    if len(named) == 1 and reach is _Reach.BESIDE and _says_more_in_another_language(text):
        return _change_in(text) if _change_in(text) is Change.MODIFIED else Change.OTHER
    return max(_change_in(text), Change.MODIFIED if words.WITH_A_SCORE.search(sentence) else Change.NONE)


def _is_order(text: str) -> bool:
    return not ROLLS.isdisjoint(sentences.words_of(text)) or bool(words.ORDERS.search(text))


def _change_in_label(text: str) -> Change:
    """In "The Highest Tower (add Luck)" and "Bonus items, d6", the name itself says nothing of the roll."""
    name, aside = _NAME_AND_ASIDE.findall(text)[0]
    is_order = _speaks_of_roll(name.replace(words.THE_DICE, ""), _Reach.LABEL) or words.ADDED_TO_DICE.search(name)
    is_aside = aside.startswith(("(", "[")) or _speaks_of_roll(aside, _Reach.LABEL)
    return max(
        _change_in(name) if is_order else _change_said_alone(name.strip()),
        _change_in(aside[1:]) if is_aside else _change_said_alone(aside[1:].strip()),
    )


def _kinship(named: str, dice: str) -> str:
    """Beside 2d6: 2d6 is the same, 2d6+1 and 2d6+d4 are shifted, 3d6 is alike, and d8 is other."""
    if naming.is_same_roll(named, dice):
        return "same"
    theirs = _LIKE_DICE.match(named)
    ours = _LIKE_DICE.search(dice)
    if not (theirs and ours) or theirs[2].replace("%", "100") != ours[2].replace("%", "100"):
        return "other"
    if (theirs[1] or "1") != (ours[1] or "1"):
        return "alike"
    return "shifted" if named[theirs.end() :].startswith(("+", "-")) else "same"


def _gist(sentence: str, dice: str, subject: str) -> str:
    """A sentence in small letters, less what is about other rolls, or is said by the dice's own notation."""
    text = naming.DICE.sub(lambda found: _in_words(naming.tidy(found[0]), dice), sentence).casefold()
    text = words.OTHER_ROLLS.sub(lambda found: found[0] if found["kind"] in subject else "that", text)
    text = words.HARMLESS_TALK.sub("", HARMLESS_PHRASES.sub("", text))
    for notation, meaning in words.SAID_BY_NOTATION:
        if notation.search(dice):
            text = meaning.sub("", text)
    pools = _LIKE_DICE.findall(dice)
    thrown = sum(int(count or 1) * (len(sides) if sides in ("66", "666") else 1) for count, sides in pools)
    counts = {thrown, 2} if dice.endswith(("d100", "d%")) else {thrown}
    text = words.SO_MANY_DICE.sub(lambda found: "dice" if words.number(found[1]) in counts else found[0], text)
    return text.lstrip(" *†‡(")


def _in_words(named: str, dice: str) -> str:
    """Notation that keeps, explodes or rerolls counts as words that say so."""
    is_changed = not naming.is_same_roll(named, dice) and re.search(r"[!kr]|d[hl]|min|cs", named)
    return f"{words.THE_DICE} keep one" if is_changed else words.THE_DICE


def _speaks_of_roll(text: str, reach: _Reach) -> bool:
    if reach is _Reach.CHAPTER:
        return bool(words.THE_TABLES.search(text) and words.THE_ROLL.search(text))
    tokens = sentences.words_of(text)
    if reach is _Reach.SECTION:
        return bool(tokens and tokens[0] in ROLLS) or bool(words.THIS_ROLL.search(text))
    return not ROLLS.isdisjoint(tokens) or bool(words.THE_ROLL.search(text))


def _change_in(text: str) -> Change:
    """Of words that are known to be about the roll."""
    is_repeated = words.REPEATS.search(text)
    if words.ALTERS.search(text) or (is_repeated and words.ALTERS_IF_REPEATED.search(text)):
        return Change.OTHER
    if words.MODIFIES.search(text):
        return Change.MODIFIED
    return Change.REPEATED if is_repeated else Change.NONE


def _change_said_alone(text: str) -> Change:
    """Of words that name no roll, but could be about nothing else: "Keep the highest." """
    if words.ALTERS_ALONE.search(text):
        return Change.OTHER
    return Change.MODIFIED if words.MODIFIES_ALONE.search(text) else Change.NONE


def _change_by_other_dice(text: str, *, is_same_die: bool) -> Change:
    """Other dice are mostly for another roll, such as how many wolves there are."""
    if words.REPLACES.search(text) or (is_same_die and words.SELECTS.search(text)):
        return Change.OTHER
    return Change.MODIFIED if words.ADDS_DICE.search(text) else Change.NONE


def _says_more_in_another_language(text: str) -> bool:
    """We know too few words of other languages to tell what is harmless, once a clause is joined to the dice."""
    tokens = sentences.words_of(text)
    is_foreign = ENGLISH_ROLLS.isdisjoint(tokens) and not ROLLS.isdisjoint(tokens)
    return is_foreign and not sentences.is_harmless_tail(text.partition(words.THE_DICE)[2])


def _whole_roll(sentence: str, paragraph: str, dice: str) -> str:
    """The notation for an order such as "Roll two dice and keep the highest", if it is all that is said."""
    others = (each.casefold() for each in sentences.split(paragraph) if each != sentence)
    plain = _LIKE_DICE.fullmatch(dice)
    if not plain or any(words.THE_ROLL.search(each) or words.CONDITION.search(each) for each in others):
        return ""
    count = int(plain[1] or 1)
    die = f"d{plain[2]}"
    text = sentence.casefold()
    if (aside := re.search(r"\((.*)\)$", text)) and sentence == paragraph and not words.CONDITION.search(text):
        text = aside[1]
    if shifted := words.PLAIN_SHIFT.fullmatch(text):
        return naming.tidy(shifted[1]) if _kinship(naming.tidy(shifted[1]), dice) == "shifted" else ""
    order = words.PLAIN_KEEP.fullmatch(text)
    if not order or (order["die"] or die) != die or (order["times"] and count > 1):
        return ""
    thrown = words.number(order["thrown"] or order["times"])
    chosen = words.number(order["chosen"] or "one")
    kept = chosen if order["keep"] else thrown - chosen
    is_highest = order["end"].startswith("high") == bool(order["keep"])
    return f"{thrown}{die}k{'h' if is_highest else 'l'}{kept}" if 0 < kept < thrown and count in (kept, thrown) else ""
