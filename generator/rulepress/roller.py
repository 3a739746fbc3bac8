"""The roller: runs a rule with random dice, or with the faces that real dice showed."""

from __future__ import annotations

import os
import random
from collections.abc import Callable, Iterable, Iterator, Sequence
from hashlib import sha256
from itertools import count
from typing import Any, NamedTuple

from rulepress import dice as notation_of
from rulepress.problems import RulepressError
from rulepress.rules.outcomes import describe
from rulepress.rules.rule import impure
from rulepress.rules.source import Dice, Rulebook, State

STEP_LIMIT = 100_000
SEED_BYTES = 4

Faces = Callable[[Sequence[int]], int]


class Roll(NamedTuple):
    """One roll: its outcome, each die's face in the order thrown, and what happened, in words."""

    outcome: Any
    dice: tuple[int, ...]
    trace: tuple[str, ...]


def new_seed() -> int:
    return int.from_bytes(os.urandom(SEED_BYTES))


def random_faces(seed: int) -> Faces:
    """Die number n is SHA-256 of "seed:n", so a seed's rolls depend on no library's version."""
    thrown = count()

    def face(faces: Sequence[int]) -> int:
        digest = sha256(f"{seed}:{next(thrown)}".encode()).digest()
        return faces[int.from_bytes(digest) % len(faces)]

    return face


def rolls(name: str, play: Callable[[Dice], Any], rulebook: Rulebook, seed: int) -> Iterator[Roll]:
    """An endless run of rolls from one seed."""
    faces, before = random_faces(seed), random.getstate()
    first = _throw(name, play, rulebook, faces)
    try:
        is_repeatable = replay(name, play, rulebook, first.dice) == first
    except RulepressError:
        is_repeatable = False
    if not is_repeatable or random.getstate() != before:
        raise impure(name)
    yield first
    while True:
        yield _throw(name, play, rulebook, faces)


def replay(name: str, play: Callable[[Dice], Any], rulebook: Rulebook, given: Iterable[int] | Faces) -> Roll:
    """The one roll in which the dice show these faces, or those that a function picks."""
    if callable(given):
        return _throw(name, play, rulebook, given)
    shown = list(given)
    asked = count(1)

    def face(faces: Sequence[int]) -> int:
        number = next(asked)
        if number > len(shown):
            cause = f"Too few dice: '{name}' needs at least {number} here, and {len(shown)} were given."
            raise RulepressError(cause, f"Add the face of {_die_name(faces)}.")
        return shown[number - 1]

    roll = _throw(name, play, rulebook, face)
    if len(roll.dice) < len(shown):
        cause = f"Too many dice: '{name}' uses {len(roll.dice)} here, and {len(shown)} were given."
        raise RulepressError(cause, f"Leave out the last {len(shown) - len(roll.dice)}.")
    return roll


def _die_name(faces: Sequence[int]) -> str:
    if list(faces) == list(range(1, len(faces) + 1)):
        return f"a d{len(faces)}"
    return f"a die marked {', '.join(map(str, faces[:12]))}"


def _throw(name: str, play: Callable[[Dice], Any], rulebook: Rulebook, faces: Faces) -> Roll:
    dice = _Thrown(name, rulebook, faces)
    try:
        outcome = play(dice)
    except RecursionError:
        raise dice.endless() from None
    return Roll(outcome, tuple(dice.faces), tuple(dice.trace))


class _Thrown(Dice):
    def __init__(self, name: str, rulebook: Rulebook, source: Faces) -> None:
        super().__init__(rulebook)
        self._name, self._source, self._steps = name, source, 0
        self.faces: list[int] = []
        self.trace: list[str] = []

    def endless(self) -> RulepressError:
        cause = f"'{self._name}' hadn't ended at the limit of {STEP_LIMIT:,} steps."
        return RulepressError(cause, "Give it a way to end, or use smaller numbers.")

    def _step(self) -> None:
        self._steps += 1
        if self._steps > STEP_LIMIT:
            raise self.endless()

    def _face(self, faces: Sequence[int]) -> int:
        if (face := self._source(faces)) not in faces or isinstance(face, bool):
            cause = f"Die number {len(self.faces) + 1} is {_die_name(faces)}, which can't show {face!r}."
            raise RulepressError(cause, "Give the faces in the order that the rule rolls them.")
        self.faces.append(face)
        return face

    def roll(self, notation: str, label: str = "") -> int:
        self._step()
        expression, first = notation_of.parse(notation), len(self.faces)
        total = notation_of.roll(expression, self._face)
        shown, result = " ".join(f"[{describe(face)}]" for face in self.faces[first:]), describe(total)
        line = f"{expression.text} {shown}".rstrip() + ("" if shown == f"[{result}]" else f" = {result}")
        self.trace.append(f"{label}: {line}" if label else line)
        return total

    def note(self, text: str) -> None:
        self.trace.append(text)

    def _call(self, function: Callable[..., Any], args: tuple[Any, ...], kwargs: dict[str, Any]) -> Any:
        return function(self, *args, **kwargs)

    def repeat(
        self,
        step: Callable[[Dice, State], State],
        start: State,
        *,
        until: Callable[[State], bool],
        rounds: int | None = None,
    ) -> State:
        state = start
        for _ in count() if rounds is None else range(rounds):
            if until(state):
                break
            self._step()
            state = step(self, state)
        return state
