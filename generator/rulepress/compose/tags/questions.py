"""The tags that put one question to the rules, and the log of what a document has asked."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping
from fractions import Fraction
from typing import Any

from markupsafe import Markup

from rulepress.compose.words import Words
from rulepress.numbers import MINUS, signed, whole
from rulepress.problems import RulepressError
from rulepress.questions.answers import Answers, Question
from rulepress.questions.record import Entry
from rulepress.rules.outcomes import describe, plain
from rulepress.rules.parameters import spelling

MOST_PLACES = 12


class Answer(Fraction):
    """An exact number that remembers its question, so that the page it prints on can be found."""

    key = ""
    is_chance = False


class Columns(Mapping[str, str]):
    """A row's cells. `row.hit_points` finds the column "Hit points"."""

    def __init__(self, cells: Mapping[str, str]) -> None:
        self._cells = dict(cells)
        self._loosely = {spelling(name): cell for name, cell in cells.items()}

    def __getitem__(self, name: str) -> str:
        return self._cells[name] if name in self._cells else self._loosely[spelling(str(name))]

    def __iter__(self) -> Iterator[str]:
        return iter(self._cells)

    def __len__(self) -> int:
        return len(self._cells)

    def __repr__(self) -> str:
        return describe(self._cells)


class QuestionLog:
    def __init__(self, answers: Answers, words: Words) -> None:
        self.answers, self._words = answers, words
        self.entries: dict[str, Entry] = {}
        self._unmarked: Counter[str] = Counter()

    def ask(self, kind: str, name: object, given: Mapping[str, Any], **about: Any) -> tuple[str, Any]:
        """A question's key, and its answer."""
        wanted = {spelling(key): plain(value) for key, value in about.items() if value is not None}
        question = Question(kind, str(name), plain(dict(sorted(given.items()))), wanted)
        key = question.key
        if key not in self.entries:
            self.entries[key] = Entry(question, self.answers.answer(question))
        self._unmarked[key] += 1
        return key, self.entries[key].answer

    def mark(self, keys: Iterable[str]) -> str:
        """The value for a `data-asks` attribute, on the element that prints these answers."""
        keys = list(keys)
        self._unmarked.subtract(keys)
        return " ".join(keys)

    def take_unmarked(self) -> frozenset[str]:
        """The questions since the last call that steered the text without printing in one place."""
        unmarked, self._unmarked = frozenset(+self._unmarked), Counter()
        return unmarked

    def printed(self, value: Any) -> Any:
        """How a value shows when a tag prints it."""
        if isinstance(value, Answer) and value.is_chance:
            return self.percent(value)
        if isinstance(value, Fraction):
            return self.number(value)
        if isinstance(value, bool):
            return self._words.say("yes" if value else "no")
        return whole(value) if isinstance(value, int) else "" if value is None else value

    def tags(self) -> dict[str, Callable[..., Any]]:
        names = ("chance", "average", "rounds", "dice", "odds", "bands", "fact", "rows", "setting", "on", "css_width")
        return {name: getattr(self, name) for name in names}

    def filters(self) -> dict[str, Callable[..., Any]]:
        return {"percent": self.percent, "number": self.number, "signed": signed}

    def chance(self, rule: str, /, of: object = True, *, by_round: int | None = None, **given: Any) -> Answer:
        return self._answer(*self.ask("chance", rule, given, of=of, by_round=by_round), is_chance=True)

    def average(self, rule: str, /, of: str | None = None, **given: Any) -> Answer:
        return self._answer(*self.ask("average", rule, given, of=of))

    def rounds(self, rule: str, /, **given: Any) -> Answer:
        return self._answer(*self.ask("rounds", rule, given))

    def dice(self, rule: str, /, *, against: bool = False, **given: Any) -> str:
        return str(self.ask("dice", rule, given, against=against or None)[1]).replace("-", MINUS)

    def odds(self, rule: str, /, of: str | None = None, **given: Any) -> Any:
        return self.ask("odds", rule, given, of=of)[1]

    def bands(self, rule: str, /, **given: Any) -> Any:
        return self.ask("table", rule, given)[1]

    def fact(self, name: str, /, **given: Any) -> Any:
        return self.ask("fact", name, given)[1]

    def rows(self, name: str, /) -> list[Columns]:
        return [Columns(cells) for cells in self.ask("rows", name, {})[1]]

    def setting(self, name: str, /) -> Any:
        return self.ask("setting", name, {})[1]

    def on(self, name: str, /) -> bool:
        if (value := self.setting(name)) not in ("on", "off"):
            raise RulepressError(f"The setting '{name}' isn't on or off.", f'Write setting("{name}") == "{value}".')
        return bool(value == "on")

    @staticmethod
    def css_width(fraction: Fraction) -> str:
        """A CSS length, rounded down so that shares of a whole never wrap."""
        return f"{int(fraction * 100_000) / 1000:.3f}%"

    def percent(self, chance: Fraction, places: int = 1, sign: bool = True) -> str:
        return self._marked(chance, self._words.percent(Fraction(chance), min(places, MOST_PLACES), sign))

    def number(self, value: Fraction, places: int = 1) -> str:
        return self._marked(value, self._words.number(Fraction(value), min(places, MOST_PLACES)))

    def _marked(self, value: Fraction, text: str) -> str:
        if not isinstance(value, Answer):
            return text
        # An answer printed twice mustn't hide another use of it that left no mark.
        keys = self.mark([value.key]) if self._unmarked[value.key] > 0 else value.key
        return Markup('<span data-asks="{}">{}</span>').format(keys, text)

    @staticmethod
    def _answer(key: str, value: Fraction, *, is_chance: bool = False) -> Answer:
        answer = Answer(value)
        answer.key, answer.is_chance = key, is_chance
        return answer
