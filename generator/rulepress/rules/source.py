"""The dice that a rule is handed. The rule can't tell whether they are random, given, or all."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING, Any, Concatenate, ParamSpec, TypeVar, overload

from rulepress.problems import unknown

if TYPE_CHECKING:
    from rulepress.rules.rule import Rule

Outcome = TypeVar("Outcome")
State = TypeVar("State")
Arguments = ParamSpec("Arguments")


class Rulebook:
    """A game's rules by name, and its settings as now set."""

    def __init__(self, settings: Mapping[str, str]) -> None:
        self.settings = settings
        self.rules: dict[str, Rule] = {}

    def rule(self, name: str) -> Rule:
        if found := self.rules.get(name) or self.rules.get(name.casefold().replace("_", "-")):
            return found
        raise unknown("rule", name, self.rules)


class Dice(ABC):
    """A rule's only source of chance."""

    def __init__(self, rulebook: Rulebook) -> None:
        self._rulebook = rulebook

    @property
    def settings(self) -> Mapping[str, str]:
        return self._rulebook.settings

    @abstractmethod
    def roll(self, notation: str, label: str = "") -> int:
        """The total of dice such as "2d6". `label` says whose they are, in the trace."""

    @abstractmethod
    def note(self, text: str) -> None:
        """Say what happened. The roller shows it; the odds ignore it."""

    @abstractmethod
    def repeat(
        self,
        step: Callable[[Dice, State], State],
        start: State,
        *,
        until: Callable[[State], bool],
        rounds: int | None = None,
        label: str = "",
    ) -> State:
        """Apply `step` until `until` holds, or at most `rounds` times, and give the last state.

        With a `label`, such as "Turn", the trace numbers each round.
        """

    @overload
    def run(self, rule: str, /, **parameters: object) -> Any: ...

    @overload
    def run(
        self,
        rule: Callable[Concatenate[Dice, Arguments], Outcome],
        /,
        *args: Arguments.args,
        **kwargs: Arguments.kwargs,
    ) -> Outcome: ...

    def run(self, rule: str | Callable[..., Any], /, *args: Any, **kwargs: Any) -> Any:
        """Run another rule, by name or as a function. The odds branch once on its distinct outcomes."""
        if isinstance(rule, str):
            named = self._rulebook.rule(rule)
            return self._call(named.function, (), named.bind(kwargs))
        return self._call(rule, args, kwargs)

    @abstractmethod
    def _call(self, function: Callable[..., Any], args: tuple[Any, ...], kwargs: dict[str, Any]) -> Any: ...
