"""What a PDF keeps of the questions it asked: a versioned JSON form, and its stamp."""

from __future__ import annotations

import json
import re
from collections.abc import Iterable, Mapping
from fractions import Fraction
from hashlib import sha256
from typing import Any, NamedTuple

from rulepress.problems import RulepressError

FORMAT = 1
# The entry of a PDF's catalogue that holds it.
PDF_KEY = "/RulepressRecord"
STAMP_LENGTH = 8
DEEPEST = 50
_FRACTION = "$fraction"


class Question(NamedTuple):
    """`given` are the rule's parameters; `about` says which part of its answer is wanted."""

    kind: str
    name: str
    given: Mapping[str, Any]
    about: Mapping[str, Any]

    @property
    def key(self) -> str:
        return sha256(json.dumps(self, sort_keys=True, default=str).encode()).hexdigest()[:12]


class Asked(NamedTuple):
    """A question, its answer, and the pages that depend on it."""

    question: Question
    answer: Any
    pages: tuple[int, ...] = ()


class Record(NamedTuple):
    game: str
    entries: tuple[Asked, ...]
    # Where the answers depend on it: the document's name, and the options that chose what it holds.
    built: Mapping[str, str] | None = None

    def encode(self) -> bytes:
        questions = [
            {**entry.question._asdict(), "answer": entry.answer, "pages": entry.pages} for entry in self.entries
        ]
        stored = {"format": FORMAT, "game": self.game, "stamp": stamp(self.entries), "questions": questions}
        return _json(stored | ({"built": self.built} if self.built else {}))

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
            built = {key: _typed(value, str) for key, value in _typed(stored.get("built", {}), dict).items()}
            return cls(_typed(stored["game"], str), entries, built)
        except (ValueError, TypeError, KeyError, ZeroDivisionError, RecursionError) as error:
            raise RulepressError("Its record of the rules is damaged.", "Build it again.") from error


def _entry(stored: dict[str, Any]) -> Asked:
    _check_depth(stored, DEEPEST)
    kinds = {"kind": str, "name": str, "given": dict, "about": dict}
    question = Question(*(_typed(stored[key], kind) for key, kind in kinds.items()))
    for key, value in question.about.items():
        _typed(value, {"number": int, "by-round": int, "head": list}.get(key, str | int))
    return Asked(question, stored["answer"], tuple(_typed(page, int) for page in stored["pages"]))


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


def stamp(entries: Iterable[Asked]) -> str:
    """A short hash of the questions and answers, whatever their order or pages."""
    pairs = sorted(_json([entry.question, entry.answer], sort=True) for entry in entries)
    return sha256(b"\n".join(pairs)).hexdigest()[:STAMP_LENGTH]
