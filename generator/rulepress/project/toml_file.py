"""Reads a TOML file into a model, and places every fault at its line."""

from __future__ import annotations

import re
import tomllib
from collections.abc import Iterator
from typing import Any, Generic, TypeVar, get_args

from pydantic import BaseModel, ValidationError
from pydantic_core import ErrorDetails

from rulepress.problems import Problem, Report, RulepressError, suggest

Model = TypeVar("Model", bound=BaseModel)
Key = tuple[str | int, ...]

_TOKEN = re.compile(
    r"""#[^\n]*|"{3}(?:\\.|[^\\])*?"{3,5}|'{3}.*?'{3,5}|"(?:\\.|[^"\\])*"|'[^']*'|[\[\]{}=,.]|[^\s\[\]{}=,.#"']+|\n""",
    re.DOTALL,
)


class TomlFile(Generic[Model]):
    """`model` holds all that was sound; `dropped` are the keys of the entries that were not."""

    def __init__(self, text: str, file: str, model: type[Model], report: Report) -> None:
        self.file, self.dropped = file, set[Key]()
        self.data = _parse(text, file)
        self._text = text
        self._lines: dict[Key, int] = {}
        self._model_type, self._report = model, report

    def line(self, *key: str | int) -> int:
        """The line of a key, or of the nearest thing that holds it."""
        self._lines = self._lines or dict(_key_lines(self._text))
        return next((self._lines[key[:n]] for n in range(len(key), 0, -1) if key[:n] in self._lines), 1)

    def validate(self) -> Model:
        """Report each fault, drop what holds it, and try again, so that the rest can still be checked."""
        is_first_try = True
        while True:
            try:
                return self._model_type.model_validate(self.data)
            except ValidationError as error:
                faults = [(self._present(fault["loc"]), fault) for fault in error.errors()]
            if is_first_try:
                told: dict[tuple[Key, bool], Problem] = {}
                for key, fault in faults:
                    told.setdefault((key, fault["type"] == "missing"), self._problem(key, fault))
                self._report.extend(told.values())
            is_first_try = False
            doomed = {key if fault["type"] == "extra_forbidden" else key[:2] for key, fault in faults}
            if () in doomed:
                raise RulepressError(self._report.problems)
            for key in sorted(doomed, key=len, reverse=True):
                self._drop(key)

    def _drop(self, key: Key) -> None:
        holder: Any = self.data
        for part in key[:-1]:
            holder = holder.get(part, {}) if isinstance(holder, dict) else holder[part]
        if isinstance(holder, list):
            self._drop(key[:-1])
        else:
            holder.pop(key[-1], None)
            self.dropped.add(key)

    def _present(self, location: Key) -> Key:
        """A fault's location, less the parts that name a type and not a key."""
        holder: Any = self.data
        key: list[str | int] = []
        for part in location:
            places = holder if isinstance(holder, dict) else range(len(holder)) if isinstance(holder, list) else ()
            if part in places:
                holder = holder[part]
                key.append(part)
        return tuple(key)

    def _problem(self, key: Key, fault: ErrorDetails) -> Problem:
        name = ".".join(part for part in key if isinstance(part, str))
        if fault["type"] == "extra_forbidden":
            cause, remedy = (
                f"The key '{name}' is unknown.",
                suggest(str(key[-1]), _keys_at(self._model_type, key)),
            )
        elif fault["type"] == "missing":
            cause, remedy = f"{name or 'The file'} has no '{fault['loc'][-1]}'.", "Add it."
        elif fault["type"] == "literal_error":
            choices = re.findall(r"'([^']*)'", fault["msg"])
            cause, remedy = f"{name} can't be {fault['input']!r}.", suggest(str(fault["input"]), choices)
        else:
            remedy = re.sub(r"^(Input|String|List) should", "It should", fault["msg"]).removeprefix("Value error, ")
            remedy = re.sub(r"a valid dictionary.*", "a table of keys", remedy).replace(
                "valid string", "text in quotes"
            )
            cause, remedy = f"{name} can't be {str(fault['input'])[:60]!r}.", remedy.rstrip(".") + "."
        return Problem(cause, remedy, self.file, self.line(*key))


def _parse(text: str, file: str) -> dict[str, Any]:
    try:
        return tomllib.loads(text)
    except (ValueError, RecursionError) as error:
        place = re.search(r" \(at (?:line (\d+), column \d+|end of document)\)", str(error))
        line = int(place[1]) if place and place[1] else text.rstrip().count("\n") + 1
        remedy = 'Write each entry as key = "text", with straight quotes, and each key once.'
        cause = f"This isn't valid TOML: {str(error)[: place.start() if place else 80]}."
        raise RulepressError([Problem(cause, remedy, file, line)]) from error


def _keys_at(model: type[BaseModel], key: Key) -> list[str]:
    """The keys allowed beside the last part of `key`."""

    def models_in(hint: Any) -> Iterator[type[BaseModel]]:
        if isinstance(hint, type) and issubclass(hint, BaseModel):
            yield hint
        for argument in get_args(hint):
            yield from models_in(argument)

    is_name = False
    for part in key[:-1]:
        fields = {field.alias or name: field.annotation for name, field in model.model_fields.items()}
        if is_name or part not in fields:
            is_name = False
            continue
        model = next(models_in(fields[part]), model)
        is_name = getattr(fields[part], "__origin__", None) is dict
    return [field.alias or name for name, field in model.model_fields.items()]


def _key_lines(text: str) -> Iterator[tuple[Key, int]]:
    """Walk TOML that is known to be valid. tomllib keeps no line numbers."""
    table: Key = ()
    counts: dict[Key, int] = {}
    holders: list[list[Any]] = []  # each open array or inline table: its key, and the next index or None
    parts: list[str] = []
    value: Key | None = None  # the key whose value comes next
    line, brackets = 1, 0
    for token in _TOKEN.findall(text + "\n"):
        in_array = bool(holders) and holders[-1][1] is not None
        if in_array and value is None and token not in ",]\n" and token[0] != "#":
            value = (*holders[-1][0], holders[-1][1])
            yield value, line
        if token == "\n" and not holders:
            if brackets:
                table = ()
                for number, part in enumerate(parts, 1):
                    table += (part,)
                    if number == len(parts) and brackets == 2:
                        counts[table] = counts.get(table, -1) + 1
                    table += (counts[table],) if table in counts else ()
                yield table, line
            parts, value, brackets = [], None, 0
        elif token in ("[", "{") and value is not None:
            holders.append([value, 0 if token == "[" else None])
            value = None
        elif token == "[":
            brackets += 1
        elif token in ("]", "}") and holders:
            value = holders.pop()[0]
        elif token == ",":
            value = None
            if in_array:
                holders[-1][1] += 1
        elif token == "=":
            value, parts = (*(holders[-1][0] if holders else table), *parts), []
            yield value, line
        elif value is None and token not in ".]\n" and token[0] != "#":
            parts.append(token.strip("\"'"))
        line += token.count("\n")
