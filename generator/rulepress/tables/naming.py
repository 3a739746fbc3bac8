"""Which dice a header, title or paragraph names for a table, and whether all that it says of them is understood."""

import re
from collections.abc import Sequence
from enum import Enum, auto
from typing import NamedTuple

from rulepress.dice import looks_like_notation, parse
from rulepress.reporting.problems import RulepressError
from rulepress.tables import sentences
from rulepress.tables.vocabulary import HARMLESS, ROLLS

_SUFFIX = r"(?:!|x[<>=]{1,2}[0-9]+|(?:k[hl]?|d[hl]|ro|rr|cs|min)[<>=]{0,2}[0-9]*)*+"
# As German, Polish, Swedish and Russian write them. Only real dice count, since K7 is as likely a room on a map.
_FOREIGN = r"[wktкд](?=(?:[23468]|10|12|20|30|66|100)(?![0-9])|%)"
_TERM = rf"[0-9]{{0,6}}(?:d(?:[0-9]{{1,6}}|%|f|\{{[-−0-9, ]{{1,200}}\}})|{_FOREIGN}(?:[0-9]+|%)){_SUFFIX}"
DICE = re.compile(rf"(?<!\w){_TERM}(?: ?[-+−–*x×/] ?(?:{_TERM}|[0-9]+(?!\w)))*+(?!\w)", re.IGNORECASE)
_LONE_DICE = re.compile(rf"\s*[(\[]{DICE.pattern}[)\]]|^{DICE.pattern}:?\s|\s{DICE.pattern}$", re.IGNORECASE)
_FOREIGN_LETTER = re.compile(rf"(?<![a-wyz])(?<!d[0-9])(?<!d[0-9]{{2}})(?<!d[0-9]{{3}})(?<![!%}}]){_FOREIGN}")
_ROOM = re.compile(r"[KTW][0-9]+[.:] ")
_EITHER = re.compile(r"/ ?[0-9]*[^\W\d]")
_MODIFIED = re.compile(r"\)?,? ?(?:[+±] ?\S|[-−][^\W\d]|− |(?:and |then )?(?:add|subtract|plus|minus))", re.IGNORECASE)
_AMOUNT_AFTER = re.compile(r"\)? (?:for |of |extra )?(?:damage|dmg|hp|hit |points|times|rounds|turns|gp|gold)", re.I)
_AMOUNT_BEFORE = re.compile(r"\b(?:deals?|takes?|does|heals?|loses?|gains?|damage|hit di(?:c?e)|hd)\W*$", re.I)
_ROLL_HEADERS = {"die", "dice", "d", "die roll", "dice roll", "dé", "dado", "roll", "rolls", "rolled", "jet", "wurf"}
_ROLL_HEADERS |= {"würfel", "tirada", "tiro", "rzut", "hod", "бросок"}
_NEUTRAL_HEADERS = _ROLL_HEADERS | {"", "#", "no", "no.", "n", "number", "range", "result", "score", "total"}
_NEARBY = 40
_LONGEST_LABEL = 60


class Doubt(Enum):
    """Why named dice give no odds."""

    # Something is added that no number stands for, as in 2d6+STR.
    MODIFIED = auto()
    NOT_UNDERSTOOD = auto()


class Named(NamedTuple):
    """Dice, and if there is a `doubt` about them, the words that raise it."""

    dice: str
    doubt: Doubt | None = None
    words: str = ""

    def doubted(self, words: str) -> "Named":
        """The same dice, of which `words` say something more."""
        return self if self.doubt else self._replace(doubt=Doubt.NOT_UNDERSTOOD, words=words)


def is_roll_header(name: str) -> bool:
    """Whether a column so named says that it holds rolls."""
    return name.casefold() in _ROLL_HEADERS


def is_neutral_header(name: str) -> bool:
    """Whether a column so named could hold rolls, as `Level` or `Cost` could not."""
    return name.casefold() in _NEUTRAL_HEADERS


def says_only_dice(header: str) -> bool:
    """Whether nothing is lost if the dice print in place of this header, as it would be from "d6 Weather"."""
    rest = sentences.words_of(DICE.sub(" ", header))
    return is_neutral_header(header) or _is_notation(header) or all(word in HARMLESS for word in rest)


def without_dice(title: str) -> str:
    """The name in "Weather (d6)" or "d6 Weather". A title that is only dice stays as it is."""
    return _LONE_DICE.sub("", title).strip() or title


def in_foreign_notation(header: str) -> bool:
    """Whether a header writes its dice as 2W6 or the like, which should print as typed."""
    return any(_FOREIGN_LETTER.search(found[0].lower()) for found in DICE.finditer(header))


def named_in_header(text: str) -> Named | None:
    """The dice at the head of a column."""
    mentions = list(DICE.finditer(text))
    if mentions and _is_notation(text) and not _EITHER.search(text):
        return Named(tidy(text))
    return _judged(text, mentions, is_label=True)


def named_in_title(text: str) -> Named | None:
    """The dice in a heading or caption."""
    *lead, last = sentences.split(text) or [""]
    if lead and not DICE.search(" ".join(lead)) and not _ROOM.match(text):
        return _with_others(_judged(last, _mentions(last), is_label=True), lead, ())
    return _judged(text, _mentions(text), is_label=True)


def named_in_paragraph(text: str) -> Named | None:
    """The dice to roll on what follows, as opposed to dice that the text merely mentions."""
    parts = sentences.split(text)
    for index in reversed(range(len(parts))):
        sentence = parts[index]
        mentions = _mentions(sentence)
        if mentions and _introduces(sentence, mentions):
            is_label = len(sentence) <= _LONGEST_LABEL and not sentence.endswith(".")
            return _with_others(_judged(sentence, mentions, is_label=is_label), parts[:index], parts[index + 1 :])
    return None


def qualification(text: str) -> str:
    """The first sentence of a text that may change how dice named elsewhere are rolled, if any."""
    return next((each for each in sentences.split(text) if sentences.may_change_a_roll(DICE.sub("", each))), "")


def dice_named(text: str) -> list[str]:
    """The dice that a text may be telling its reader to roll."""
    return [tidy(found[0]) for found in _mentions(text)]


def _mentions(text: str) -> list[re.Match[str]]:
    """The dice in a text, but for amounts such as "deals d6 damage"."""
    return [
        found
        for found in DICE.finditer(text)
        if not _AMOUNT_AFTER.match(text, found.end())
        and not _AMOUNT_BEFORE.search(text[max(0, found.start() - _NEARBY) : found.start()])
        and (found.start() or not _ROOM.match(text))
    ]


def _introduces(sentence: str, mentions: Sequence[re.Match[str]]) -> bool:
    """Whether a sentence tells of a roll, or has dice where a label would."""
    after = sentence[mentions[-1].end() :]
    is_at_an_end = not mentions[0].start() or not after.strip(" .:") or after.startswith((")", "]"))
    return is_at_an_end or sentence.endswith(":") or not ROLLS.isdisjoint(sentences.words_of(sentence))


def _judged(text: str, mentions: Sequence[re.Match[str]], *, is_label: bool) -> Named | None:
    if not mentions:
        return None
    found = mentions[0]
    named = Named(tidy(found[0]))
    if _MODIFIED.match(text, found.end()):
        return named._replace(doubt=Doubt.MODIFIED, words=text)
    before = text[: found.start()]
    after = text[found.end() :]
    is_one_roll = len(mentions) == 1 and not _EITHER.search(found[0])
    return named if is_one_roll and sentences.is_understood(before, after, is_label=is_label) else named.doubted(text)


def _with_others(named: Named | None, earlier: Sequence[str], later: Sequence[str]) -> Named | None:
    """The dice of one sentence, doubted if the sentences round it may say more about them."""
    if named is None:
        return None
    for sentence in earlier:
        others = _mentions(sentence) if not ROLLS.isdisjoint(sentences.words_of(sentence)) else []
        if qualification(sentence) or not all(is_same_roll(tidy(other[0]), named.dice) for other in others):
            return named.doubted(sentence)
    return next((named.doubted(each) for each in later if not sentences.is_harmless_sequel(each)), named)


def is_same_roll(dice: str, other: str) -> bool:
    """Whether two notations differ at most as 1d6 does from d6."""
    return re.sub(r"^1d", "d", dice) == re.sub(r"^1d", "d", other)


def _is_notation(text: str) -> bool:
    rest = DICE.sub("", text)
    if not re.sub(r"[-+−–*x×/() 0-9]", "", rest):
        return not text.rstrip().endswith(("+", "-", "−", "–")) and looks_like_notation(tidy(text))
    if not re.fullmatch(r"(?:max|min|abs|k[hl]|[-+−*{}(), 0-9])+", rest, re.IGNORECASE):
        return False
    try:
        parse(tidy(text))
    except RulepressError:
        return False
    return True


def tidy(dice: str) -> str:
    """Dice as an author typed them, in our notation."""
    compact = _FOREIGN_LETTER.sub("d", dice.lower().replace(" ", ""))
    return re.sub(r"d00(?![0-9])", "d100", compact).replace("df", "dF").replace("−", "-").replace("–", "-")
