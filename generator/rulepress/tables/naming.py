"""Which dice a header, title or sentence names for a table."""

import re
from typing import NamedTuple

from rulepress.dice import looks_like_notation

_TERM = r"[0-9]{0,6}d(?:[0-9]{1,6}|%|f|\{[-−0-9, ]{1,200}\})(?:!|(?:k[hl]?|d[hl]|ro|rr|cs)[<>=]{0,2}[0-9]*)*+"
_DICE = re.compile(rf"(?<!\w){_TERM}(?: ?[-+−–*x×/] ?(?:{_TERM}|[0-9]+(?!\w)))*+(?!\w)", re.IGNORECASE)
_MODIFIED = re.compile(r"\)?,? ?(?:[+±] ?\S|[-−][^\W\d]|− |(?:and |then )?(?:add|subtract|plus|minus))", re.IGNORECASE)
_AMOUNT_AFTER = re.compile(r"\)? (?:for |of |extra )?(?:damage|dmg|hp|hit |points|times|rounds|turns|gp|gold)", re.I)
_AMOUNT_BEFORE = re.compile(r"\b(?:deals?|takes?|does|heals?|loses?|gains?|damage|hit di(?:c?e)|hd)\W*$", re.I)
_ROLL_BEFORE = re.compile(r"\b(?:roll|throw|lance|jet|tira|wirf|würf|брос)\w*:?(?: \w+){0,2} $", re.IGNORECASE)
_ROLL_HEADERS = {"roll", "rolls", "rolled", "die", "dice", "d", "die roll", "dice roll", "jet", "dé", "wurf"}
_NEUTRAL_HEADERS = _ROLL_HEADERS | {"", "#", "no", "no.", "n", "number", "range", "result", "score", "total"}
_NEARBY = 40


class Named(NamedTuple):
    """`modified` dice have something added that no number stands for, as in 2d6+STR."""

    dice: str
    modified: bool = False


def is_roll_header(name: str) -> bool:
    return name.casefold() in _ROLL_HEADERS


def is_neutral_header(name: str) -> bool:
    """Whether a column so named could hold rolls, as `Level` or `Cost` could not."""
    return name.casefold() in _NEUTRAL_HEADERS


def named_in_header(text: str) -> Named | None:
    found = _DICE.search(text)
    if found and _MODIFIED.match(text, found.end()) and not _is_notation(text):
        return Named(_tidy(found[0]), modified=True)
    return Named(_tidy(text if _is_notation(text) else found[0])) if found else None


def named_in_text(text: str, *, is_title: bool) -> Named | None:
    """The dice to roll on what follows, as opposed to dice that the text merely mentions."""
    for found in reversed(list(_DICE.finditer(text))):
        before, after = text[max(0, found.start() - _NEARBY) : found.start()], text[found.end() :][:_NEARBY]
        if _AMOUNT_AFTER.match(after) or _AMOUNT_BEFORE.search(before):
            continue
        labelled = (before.endswith(("(", "[")) and after.startswith((")", "]"))) or not after.strip(" :")
        if is_title or labelled or not before or _ROLL_BEFORE.search(before):
            return Named(_tidy(found[0]), bool(_MODIFIED.match(after)))
    return None


def _is_notation(text: str) -> bool:
    return not re.sub(r"[-+−–*x×/() 0-9]", "", _DICE.sub("", text)) and looks_like_notation(text)


def _tidy(dice: str) -> str:
    return dice.lower().replace(" ", "").replace("df", "dF").replace("−", "-").replace("–", "-")
