"""Runs a rule once for every way its dice can fall."""

from __future__ import annotations

import random
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from math import prod
from typing import Any, NamedTuple

from rulepress.dice import distribution, parse
from rulepress.odds.chain import Chain
from rulepress.odds.weights import Weights
from rulepress.odds.work import Work
from rulepress.problems import RulepressError
from rulepress.rules.rule import impure
from rulepress.rules.source import Dice, Rulebook, State

RUN_COST = 12


class Fork(NamedTuple):
    """A point at which a rule asked for chance, and the branch taken there."""

    question: object
    options: Weights
    branch: int = 0
    chain: Chain | None = None


class Leaf(NamedTuple):
    outcome: Any
    path: tuple[Fork, ...]

    def share(self) -> tuple[Any, int, int]:
        numerator = prod([fork.options.pairs[fork.branch][1] for fork in self.path])
        return self.outcome, numerator, prod([fork.options.total for fork in self.path])


class Solver:
    """Holds one game's solved calls. Its settings never change, so they need no place in the keys."""

    def __init__(self, rulebook: Rulebook) -> None:
        self.rulebook = rulebook
        self.work = Work("")
        self._solved: dict[object, Weights] = {}
        self._open: set[object] = set()

    @contextmanager
    def question(self, name: str) -> Iterator[None]:
        """A fresh work limit, and a guard against chance from outside the dice."""
        self.work, before = Work(name), random.getstate()
        try:
            yield
        except RecursionError:
            raise self.work.exceeded() from None
        if random.getstate() != before:
            self._solved.clear()
            raise impure(name)

    def notation(self, text: str) -> Weights:
        if text not in self._solved:
            counted = distribution(parse(text))
            self._solved[text] = Weights(tuple(counted.weights.items()), counted.total)
        return self._solved[text]

    def solve(self, function: Callable[..., Any], args: tuple[Any, ...], kwargs: dict[str, Any]) -> Weights:
        key = (function, args, tuple(kwargs.items()))
        if key not in self._solved:
            if key in self._open:
                raise RulepressError(
                    f"'{self.work.name}' can roll on itself again and again, so its results have no end.",
                    "It can still be rolled and printed. For odds, remove the loop or use dice.repeat.",
                )
            self._open.add(key)
            try:
                self._solved[key] = self.weigh(lambda dice: function(dice, *args, **kwargs))
            finally:
                self._open.discard(key)
        return self._solved[key]

    def weigh(self, play: Callable[[Dice], Any]) -> Weights:
        return Weights.gather(leaf.share() for leaf in self.leaves(play))

    def leaves(self, play: Callable[[Dice], Any]) -> list[Leaf]:
        dice, leaves = _EveryDie(self), []
        path: list[Fork] = []
        while True:
            leaves.append(Leaf(dice.follow(path, play), tuple(path)))
            self.work.spend(RUN_COST + 2 * len(path))
            while path and path[-1].branch + 1 == len(path[-1].options.pairs):
                path.pop()
            if not path:
                break
            question, options, branch, chain = path[-1]
            path[-1] = Fork(question, options, branch + 1, chain)
        # A rule that keeps state between calls gives other results when replayed in another order.
        for leaf in reversed(leaves):
            if dice.follow(list(leaf.path), play) != leaf.outcome:
                raise impure(self.work.name)
        return leaves


def _identity(function: Callable[..., Any]) -> object:
    """The same for a closure on every replay, though each replay makes it anew."""
    return getattr(function, "__code__", None)


class _EveryDie(Dice):
    """Follows a path of branches, and takes the first branch of each fork beyond it."""

    def __init__(self, solver: Solver) -> None:
        super().__init__(solver.rulebook)
        self._solver = solver
        self._path: list[Fork] = []
        self._depth = 0

    def follow(self, path: list[Fork], play: Callable[[Dice], Any]) -> Any:
        self._path, self._depth = path, 0
        outcome = play(self)
        if self._depth != len(path):
            raise impure(self._solver.work.name)
        if type(outcome).__hash__ is None or (isinstance(outcome, tuple) and not _hashable(outcome)):
            raise RulepressError(
                f"'{self._solver.work.name}' gave a {type(outcome).__name__} that can change.",
                "Return a number, a boolean, a text, or a NamedTuple of them; use tuples for lists.",
            )
        return outcome

    def _take(self, question: object) -> Any:
        fork = self._path[self._depth]
        self._depth += 1
        if fork.question != question:
            raise impure(self._solver.work.name)
        return fork.options.pairs[fork.branch][0]

    def roll(self, notation: str, label: str = "") -> int:
        if self._depth == len(self._path):
            self._solver.work.spend(4)
            self._path.append(Fork(notation, self._solver.notation(notation)))
        total: int = self._take(notation)
        return total

    def note(self, text: str) -> None:
        """Odds have no story."""

    def _call(self, function: Callable[..., Any], args: tuple[Any, ...], kwargs: dict[str, Any]) -> Any:
        if self._depth == len(self._path):
            self._solver.work.spend(4)
            self._path.append(Fork(_identity(function), self._solver.solve(function, args, kwargs)))
        return self._take(_identity(function))

    def repeat(
        self,
        step: Callable[[Dice, State], State],
        start: State,
        *,
        until: Callable[[State], bool],
        rounds: int | None = None,
    ) -> State:
        solver = self._solver
        if self._depth == len(self._path):

            def moves(state: State) -> Weights:
                return solver.weigh(lambda dice: step(dice, state))

            chain = Chain(moves, start, until, rounds, solver.work)
            self._path.append(Fork(_identity(step), Weights.of(chain.endings), 0, chain))
        ending: State = self._take(_identity(step))
        return ending


def _hashable(value: object) -> bool:
    try:
        hash(value)
    except TypeError:
        return False
    return True
