"""What one document has asked of the rules, and which words of the answers its tags have printed."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from functools import cache
from html import unescape
from typing import Any

from markupsafe import Markup

from rulepress.compose.shown_cells import words_of
from rulepress.dice import warnings_about
from rulepress.questions.answers import Answers
from rulepress.questions.question import Question
from rulepress.reporting.problems import Problem
from rulepress.rules.outcomes import plain
from rulepress.rules.parameters import spelling

_WORDS = re.compile(r"[^\W\d]{2}")
_ROLL_DATA = re.compile(r' data-roll="[^"]*"')
_MARKUP = re.compile(r"</?[a-zA-Z][^<>]*>|^[ >]*\d+[.)] ", re.MULTILINE)


class QuestionLog:
    """None of this is stored, since a page may ask more than it prints."""

    def __init__(self, answers: Answers, supposed: Mapping[str, str], warn: Callable[[list[Problem]], None]) -> None:
        """`supposed` are values to give for some settings, in place of their own."""
        self._answers = answers
        self._supposed = supposed
        self._warn = warn
        self._asked: set[str] = set()
        self._texts: set[str] = set()
        self._printed: Counter[str] = Counter()
        self._sources: list[str] = []
        self.settings: dict[str, str] = {}
        # The kinds of question that it has put to each rule.
        self.kinds: dict[str, set[str]] = {}
        # These are for the whole document.
        self._ever_printed: Counter[str] = Counter()
        self._all_sources: list[str] = []
        self._rollers: set[str] = set()

    @property
    def has_asked(self) -> bool:
        return bool(self._asked)

    def ask(self, kind: str, name: object, given: Mapping[str, Any], **about: Any) -> Any:
        wanted = {spelling(key): plain(value) for key, value in about.items() if value is not None}
        question = Question(kind, str(name), plain(dict(sorted(given.items()))), wanted)
        answer = self._answers.answer(question)
        if kind in ("chance", "average", "odds") and self._answers.project.rulebook.takes_for_dice(question.name):
            self._warn(warnings_about(question.name))
        if kind == "setting":
            answer = self.settings[question.name] = self._supposed.get(question.name, answer)
        self.kinds.setdefault(spelling(question.name), set()).add(kind)
        if (key := question.key) not in self._asked:
            self._asked.add(key)
            self._texts.update(text.casefold() for text in _texts_in(answer))
        return answer

    def note_printed(self, text: str) -> None:
        """Note that a tag has printed this, which may be an answer's text or several joined."""
        for piece in [text] if text.casefold() in self._texts else text.split(", "):
            self._ever_printed[piece.casefold()] += 1
            if piece.casefold() in self._texts and _WORDS.search(piece):
                self._printed[" ".join(piece.split())] += 1

    def note_source(self, html: str) -> None:
        """Note a file's whole text once its tags have run, with its comments and all else that won't print."""
        for roller in self._rollers:
            html = html.replace(roller, "")
        html = _ROLL_DATA.sub("", html)
        self._all_sources.append(html)
        if self._printed:
            self._sources.append(html)

    def for_the_web(self, render: Callable[[], Markup]) -> Markup:
        """Render a roller. No PDF has its words, so they count neither as printed nor as hidden."""
        before = self._printed, self._ever_printed
        self._printed, self._ever_printed = Counter(), Counter()
        try:
            roller = render()
        finally:
            self._printed, self._ever_printed = before
        self._rollers.add(str(roller))
        return roller

    def times_reaching(self, words: str) -> Callable[[str], int]:
        """How often tags surely printed a text into a document of these `words_of`, and not into what it hides."""
        source = unescape(" ".join(self._all_sources))
        typed = words_of(source)
        # The figures in markup are no cell's.
        figures = words_of(_MARKUP.sub(" ", source))

        @cache
        def times(text: str) -> int:
            wanted = words_of(text)
            hidden = _times(wanted, typed if _WORDS.search(text) else figures) - _times(wanted, words)
            return self._ever_printed[text.casefold()] - (max(0, hidden) if wanted.strip() else 0)

        return times

    def forget_printed(self) -> None:
        self._printed = Counter()

    def take_words_in(self, prose: str) -> list[str]:
        """The texts that tags have printed since the last call, and that surely reached this prose.

        One that was printed only into a comment mustn't be picked out because the prose happens to have it too.
        """
        source = " ".join(unescape(" ".join(self._sources)).split())
        printed = self._printed
        self._printed = Counter()
        self._sources = []
        kept = ((text, times, _count(text, prose)) for text, times in printed.items() if text in prose)
        return [text for text, times, shown in kept if shown and times > _count(text, source) - shown]


def _times(wanted: str, words: str) -> int:
    return len(re.findall(f"{re.escape(wanted[:-1])}(?= )", words))


def _count(words: str, text: str) -> int:
    return len(re.findall(rf"(?<!\w){re.escape(words)}(?!\w)", text))


def _texts_in(answer: Any) -> Iterator[str]:
    if isinstance(answer, str):
        yield answer
    elif isinstance(answer, dict | list):
        for each in answer.values() if isinstance(answer, dict) else answer:
            yield from _texts_in(each)
