"""The log of what one document has asked of the rules, and of where the answers print."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Mapping
from typing import Any

from rulepress.questions.answers import Answers
from rulepress.questions.record import Asked, Question
from rulepress.rules.outcomes import plain
from rulepress.rules.parameters import spelling


class QuestionLog:
    def __init__(self, answers: Answers) -> None:
        self._answers = answers
        self.entries: dict[str, Asked] = {}
        self._unmarked: Counter[str] = Counter()

    def ask(self, kind: str, name: object, given: Mapping[str, Any], **about: Any) -> tuple[str, Any]:
        """A question's key, and its answer."""
        wanted = {spelling(key): plain(value) for key, value in about.items() if value is not None}
        question = Question(kind, str(name), plain(dict(sorted(given.items()))), wanted)
        asked = self.entries.get(question.key) or Asked(question, self._answers.answer(question))
        return self.keep(asked), asked.answer

    def keep(self, asked: Asked) -> str:
        """Log a question that has its answer already, and give its key."""
        key = asked.question.key
        self.entries.setdefault(key, asked)
        self._unmarked[key] += 1
        return key

    def mark(self, keys: Iterable[str]) -> str:
        """The value for a `data-asks` attribute, on the element that prints these answers."""
        keys = list(keys)
        self._unmarked.subtract(keys)
        return " ".join(keys)

    def mark_again(self, key: str) -> str:
        """The same for an answer that may print twice, which mustn't hide another use that left no mark."""
        return self.mark([key]) if self._unmarked[key] > 0 else key

    def take_unmarked(self) -> frozenset[str]:
        """The questions since the last call that steered the text without printing in one place."""
        unmarked = frozenset(+self._unmarked)
        self._unmarked = Counter()
        return unmarked
