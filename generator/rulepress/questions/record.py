"""What a PDF keeps of the questions it asked: a versioned JSON form, and its stamp."""

from __future__ import annotations

import json
import re
from collections.abc import Iterable
from fractions import Fraction
from hashlib import sha256
from typing import Any, NamedTuple

from rulepress.problems import RulepressError
from rulepress.questions.answers import Question

FORMAT = 1
STAMP_LENGTH = 8
DEEPEST = 50
_FRACTION = "$fraction"


class Entry(NamedTuple):
    question: Question
    answer: Any
    pages: tuple[int, ...] = ()


class Record(NamedTuple):
    game: str
    entries: tuple[Entry, ...]

    def encode(self) -> bytes:
        questions = [
            {**entry.question._asdict(), "answer": entry.answer, "pages": entry.pages} for entry in self.entries
        ]
        return _json({"format": FORMAT, "game": self.game, "stamp": stamp(self.entries), "questions": questions})

    @classmethod
    def decode(cls, data: bytes) -> Record:
        try:
            stored = json.loads(data, object_hook=_fraction)
            if _typed(stored["format"], int) > FORMAT:
                cause = f"Its record is in format {stored['format']}, and this rulepress reads up to {FORMAT}."
                raise RulepressError(cause, "Upgrade rulepress.")
            entries = tuple(_entry(each) for each in stored["questions"])
            if stored["format"] < 1 or stamp(entries) != stored["stamp"]:
                raise ValueError("stamp")
            return cls(_typed(stored["game"], str), entries)
        except (ValueError, TypeError, KeyError, ZeroDivisionError, RecursionError) as error:
            raise RulepressError("Its record of the rules is damaged.", "Build it again.") from error


def _entry(stored: dict[str, Any]) -> Entry:
    _check_depth(stored, DEEPEST)
    kinds = {"kind": str, "name": str, "given": dict, "about": dict}
    question = Question(*(_typed(stored[key], kind) for key, kind in kinds.items()))
    for key, value in question.about.items():
        _typed(value, {"number": int, "by-round": int, "head": list}.get(key, str | int))
    return Entry(question, stored["answer"], tuple(_typed(page, int) for page in stored["pages"]))


def _typed(value: Any, kind: Any) -> Any:
    if not isinstance(value, kind):
        raise TypeError(kind)
    return value


def _check_depth(value: object, left: int) -> None:
    if isinstance(value, dict | list):
        if not left:
            raise RecursionError
        for each in value.values() if isinstance(value, dict) else value:
            _check_depth(each, left - 1)


def _fraction(stored: dict[str, Any]) -> Any:
    if set(stored) != {_FRACTION}:
        return stored
    # Fraction() alone would also take "1e999999999".
    if not re.fullmatch(r"-?\d+(/\d+)?", stored[_FRACTION]):
        raise ValueError(stored)
    return Fraction(stored[_FRACTION])


def _json(value: object, *, sort: bool = False) -> bytes:
    def exact(fraction: Fraction) -> dict[str, str]:
        return {_FRACTION: str(fraction)}

    return json.dumps(value, default=exact, separators=(",", ":"), sort_keys=sort).encode()


def stamp(entries: Iterable[Entry]) -> str:
    """A short hash of the questions and answers, whatever their order or pages."""
    pairs = sorted(_json([entry.question, entry.answer], sort=True) for entry in entries)
    return sha256(b"\n".join(pairs)).hexdigest()[:STAMP_LENGTH]
