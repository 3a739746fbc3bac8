"""The types from which the keys of game.toml and theme.toml are declared.

pydantic checks a file against them, in project/models.py. It is slow to load, and a plain book has no such file.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Mapping
from typing import Annotated, Any, ClassVar, NamedTuple, Self


class Before(NamedTuple):
    """In an `Annotated` type: converts what was typed, before its type is checked."""

    convert: Callable[[object], object]
    # What may be typed, if that is more than the type itself.
    accepted: Any = None


class After(NamedTuple):
    """In an `Annotated` type: gives back a value of that type, or raises ValueError with the remedy."""

    check: Callable[[Any], object]


def matching(pattern: str, remedy: str) -> After:
    def check(text: str) -> str:
        if not re.fullmatch(pattern, text):
            raise ValueError(remedy)
        return text

    return After(check)


def _as_text(value: object) -> object:
    if isinstance(value, bool):
        return "on" if value else "off"
    return str(value) if isinstance(value, int) else value


def _lower(value: object) -> object:
    return value.lower() if isinstance(value, str) else value


def _as_list(value: object) -> object:
    return [value] if isinstance(value, str) else value


RuleName = Annotated[
    str, matching(r"[^\W_A-Z](?:[^\W_A-Z]|-){0,79}", "Use small letters, digits and hyphens, as in hit-location")
]
Name = Annotated[str, matching(r"[^\W_][\w-]{0,79}", "Use letters, digits and hyphens in a name")]
Colour = Annotated[
    str,
    matching(r"#([0-9a-fA-F]{3}){1,2}|[a-z][a-z0-9-]*( \d{1,3}%)?", 'Write a colour as "#c0392b" or "signal 40%"'),
]
Language = Annotated[str, matching(r"[a-zA-Z]{2,3}(-[a-zA-Z0-9]{2,8})*", 'Write a code such as "en" or "pt-BR"')]
Text = Annotated[str, Before(_as_text, accepted=str | int | bool)]
FileNames = Annotated[list[str], Before(_as_list, accepted=str | list[str])]
Value = bool | int | str
AnyCase = Before(_lower)


class Key(NamedTuple):
    description: str
    default: Any
    # As pydantic's Field takes them.
    limits: Mapping[str, Any]


def key(description: str, default: Any = "", **limits: Any) -> Any:
    """Declares a key. A default of ... makes it required."""
    return Key(description=description, default=default, limits=limits)


class Section:
    """A table of keys, which are typed with hyphens. It holds those that were given, and its class the defaults."""

    declared: ClassVar[dict[str, Key]] = {}

    def __init_subclass__(cls) -> None:
        own = {name: each for name, each in vars(cls).items() if isinstance(each, Key)}
        inherited = (each for base in reversed(cls.__bases__) for each in getattr(base, "declared", {}).items())
        cls.declared = dict(inherited) | own
        for name, each in own.items():
            setattr(cls, name, each.default)

    def __init__(self, **given: Any) -> None:
        vars(self).update(given)

    def __repr__(self) -> str:
        """The same for equal values, so that it can be hashed."""
        return f"{type(self).__name__}({ {name: getattr(self, name) for name in self.declared} })"

    def replaced(self, **changes: Any) -> Self:
        """A copy with other values for some keys."""
        return type(self)(**vars(self) | changes)
