"""Rules, which roll dice, and facts, which answer plain questions."""

from __future__ import annotations

import inspect
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, TypeVar

from rulepress.problems import Problem, Report, RulepressError, suggest
from rulepress.rules.parameters import REQUIRED, RESERVED, Parameter, parameters_of, spelling, titled

if TYPE_CHECKING:
    from rulepress.rules.bands import Banding

Function = TypeVar("Function", bound=Callable[..., Any])

MARK = "__rulepress_role__"
# The project's name for its own source file, set on each module that it loads.
SOURCE_NAME = "__rulepress_file__"


def rule(function: Function) -> Function:
    """Publish `function(dice, ...)` as a rule, under its name with hyphens for underscores."""
    setattr(function, MARK, "rule")
    return function


def fact(function: Function) -> Function:
    """Publish `function(game, ...)` as a fact: an answer that pages may print and `verify` asks again."""
    setattr(function, MARK, "fact")
    return function


@dataclass(frozen=True)
class Rule:
    name: str
    function: Callable[..., Any]
    parameters: tuple[Parameter, ...] = ()
    title: str = ""
    about: str = ""
    banding: Banding | None = None

    def __post_init__(self) -> None:
        for parameter in self.parameters:
            if parameter.name in RESERVED:
                raise RulepressError(
                    f"'{self.name}' can't have a parameter called '{parameter.name}'.",
                    f"Rename it: {', '.join(RESERVED)} have a meaning of their own.",
                )

    @classmethod
    def of(cls, function: Callable[..., Any]) -> Rule:
        name = spelling(function.__name__)
        about = (inspect.getdoc(function) or "").partition("\n")[0]
        return cls(name, function, parameters_of(function), titled(name), about)

    def parameter(self, name: str) -> Parameter:
        for parameter in self.parameters:
            if name == parameter.keyword or spelling(name) == parameter.name:
                return parameter
        names = [parameter.name for parameter in self.parameters]
        remedy = suggest(name, names) if names else "It takes none."
        raise RulepressError(f"'{self.name}' has no parameter '{name}'.", remedy)

    def bind(self, given: Mapping[str, object]) -> dict[str, Any]:
        """Checked values for every parameter, keyed as the function names them."""
        report = Report()
        values = {parameter.keyword: parameter.default for parameter in self.parameters}
        for name, value in given.items():
            with report.catching():
                parameter = self.parameter(name)
                values[parameter.keyword] = None
                values[parameter.keyword] = parameter.accept(value)
        for parameter in self.parameters:
            if values[parameter.keyword] is REQUIRED:
                remedy = f"Add {parameter.name}=… ({parameter.accepts})."
                report.error(f"'{self.name}' needs a value for {parameter.name}.", remedy)
        report.raise_if_failed()
        return values


@contextmanager
def blaming(what: str) -> Iterator[None]:
    """Turn a crash in a project's Python into a problem at its line."""
    try:
        yield
    except RulepressError:
        raise
    except (Exception, SystemExit) as error:
        place, entry = None, error.__traceback__
        while entry:
            if file := entry.tb_frame.f_globals.get(SOURCE_NAME):
                place = (file, entry.tb_lineno)
            entry = entry.tb_next
        if place is None:
            raise
        cause = f"{what} stopped with {type(error).__name__}: {error}."
        raise RulepressError([Problem(cause, "Mend the Python at this line.", *place)]) from error


def too_deep(name: str) -> RulepressError:
    return RulepressError(
        f"The rule '{name}' calls itself past the limit on depth.", "Give it a way to end, or loop with dice.repeat."
    )


def impure(name: str) -> RulepressError:
    return RulepressError(
        f"The rule '{name}' doesn't depend on its dice alone, so its odds would be wrong.",
        "Take all chance from `dice`, not from `random`, and change nothing outside the function.",
    )
