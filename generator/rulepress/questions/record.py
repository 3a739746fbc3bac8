"""What a PDF keeps of the questions it asked: a versioned JSON form, its stamp, and its differences."""

from __future__ import annotations

import json
import re
from collections.abc import Iterable, Iterator
from fractions import Fraction
from hashlib import sha256
from itertools import zip_longest
from typing import Any, NamedTuple

from rulepress.numbers import decimal, percent
from rulepress.problems import RulepressError
from rulepress.questions.oracle import Oracle, Question
from rulepress.rules.outcomes import describe

FORMAT = 1
STAMP_LENGTH = 8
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
            if stored["format"] > FORMAT:
                cause = f"Its record is in format {stored['format']}, and this rulepress reads up to {FORMAT}."
                raise RulepressError(cause, "Upgrade rulepress.")
            entries = tuple(_entry(each) for each in stored["questions"])
            if stamp(entries) != stored["stamp"]:
                raise ValueError("stamp")
            return cls(str(stored["game"]), entries)
        except (ValueError, TypeError, KeyError, ZeroDivisionError, RecursionError, OverflowError) as error:
            raise RulepressError("Its record of the rules is damaged.", "Build it again.") from error


def _entry(stored: dict[str, Any]) -> Entry:
    question = Question(str(stored["kind"]), str(stored["name"]), dict(stored["given"]), dict(stored["about"]))
    for key, value in question.about.items():
        if not isinstance(value, {"number": int, "by-round": int, "head": list}.get(key, str | int)):
            raise TypeError(key)
    return Entry(question, stored["answer"], tuple(map(int, stored["pages"])))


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


def changes(record: Record, oracle: Oracle) -> Iterator[tuple[Entry, list[str]]]:
    """Ask each question again, and give those whose answers differ."""
    for entry in record.entries:
        try:
            found = list(
                _differences(entry.answer, oracle.answer(entry.question), is_chance=entry.question.kind == "chance")
            )
        except RulepressError as error:
            found = [f"can no longer be answered: {' '.join(problem.cause for problem in error.problems)}"]
        if found:
            yield entry, found


def _differences(old: Any, new: Any, path: tuple[str, ...] = (), *, is_chance: bool = False) -> Iterator[str]:
    """Each value that differs, as "where: old -> new"."""
    if old == new:
        return
    if isinstance(old, dict) and isinstance(new, dict):
        for key in {**old, **new}:
            yield from _differences(old.get(key), new.get(key), (*path, key), is_chance=key == "chance")
    elif isinstance(old, list) and isinstance(new, list):
        for number, (before, after) in enumerate(zip_longest(old, new), 1):
            row = before if isinstance(before, dict) else {}
            name = row.get("result") or row.get("name") or row.get("range")
            label = f"row {number} ({name})" if name else f"row {number}"
            yield from _differences(before, after, (*(part for part in path if part != "rows"), label))
    else:
        where = f"{', '.join(path)}: " if path else ""
        yield f"{where}was {_shown(old, is_chance)}, now {_shown(new, is_chance)}"


def _shown(value: Any, is_chance: bool) -> str:
    if value is None:
        return "nothing"
    if not isinstance(value, Fraction) or (value.denominator == 1 and not is_chance):
        return describe(value)[:200] or "blank"
    exact = f" ({value})" if value.denominator < 10**9 else ""
    if is_chance:
        return f"{percent(value)}%{exact}" if value else "impossible"
    return decimal(value, 3) + exact
