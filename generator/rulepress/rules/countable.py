"""Functions of dice that count their own odds, far faster than the solver could by replaying them."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping
from typing import Any

from rulepress.dice.estimates import Budget

# From another rule's name and its parameters, to each of its outcomes with a whole-number weight.
Weigh = Callable[[str, Mapping[str, Any]], Iterable[tuple[Any, int]]]


class Countable(ABC):
    """Called with dice, it rolls as any rule does. The solver calls `count` instead."""

    @abstractmethod
    def __call__(self, dice: Any, /, **values: Any) -> Any:
        """One outcome."""

    @abstractmethod
    def count(self, values: Mapping[str, Any], budget: Budget, weigh: Weigh) -> Mapping[Any, int]:
        """Each outcome with a whole-number weight."""
