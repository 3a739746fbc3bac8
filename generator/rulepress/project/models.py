"""pydantic's models of game.toml and theme.toml, which check a file and make the JSON Schema for editors."""

from __future__ import annotations

from functools import reduce
from operator import or_
from types import UnionType
from typing import Annotated, Any, Literal, Union, get_args, get_origin, get_type_hints

from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, Field, create_model

from rulepress import kinds
from rulepress.keys import After, AnyCase, Before, Key, Section
from rulepress.kinds.kind import Kind

_CONFIG = ConfigDict(extra="forbid", strict=True, defer_build=True, alias_generator=lambda name: name.replace("_", "-"))
_Keys = dict[str, tuple[Any, Key]]
_models: dict[type[Section], type[BaseModel]] = {}


def model_of(section: type[Section]) -> type[BaseModel]:
    """The model with a section's keys. That of `Kind` has the keys of every kind."""
    if section in _models:
        return _models[section]
    keys = _keys_of_every_kind() if section is Kind else _keys_of(section)
    name, about = ("DocumentSpec", None) if section is Kind else (section.__name__, section.__doc__)
    fields: dict[str, Any] = {field: (_for_pydantic(hint), _field(key)) for field, (hint, key) in keys.items()}
    _models[section] = create_model(name, __config__=_CONFIG, __doc__=about, **fields)
    return _models[section]


def as_sections(checked: Any) -> Any:
    """What pydantic has checked, with sections in place of its models."""
    if isinstance(checked, BaseModel):
        given = {name: as_sections(each) for name, each in checked if name in checked.model_fields_set}
        return next(section for section, model in _models.items() if type(checked) is model)(**given)
    if isinstance(checked, dict):
        return {name: as_sections(each) for name, each in checked.items()}
    return list(map(as_sections, checked)) if isinstance(checked, list) else checked


def _keys_of(section: type[Section]) -> _Keys:
    hints = get_type_hints(section, include_extras=True)
    return {name: (hints[name], key) for name, key in section.declared.items()}


def _keys_of_every_kind() -> _Keys:
    """One model serves for any document, so that a key of the wrong kind can be told from a mistyped one."""
    keys = _keys_of(Kind)
    keys["kind"] = Annotated[Literal[kinds.NAMES], AnyCase], Kind.declared["kind"]
    users: dict[str, dict[str, list[str]]] = {}
    for name in kinds.NAMES:
        for field, (hint, key) in _keys_of(kinds.kind_named(name)).items():
            if field not in Kind.declared:
                users.setdefault(field, {}).setdefault(key.description, []).append(name)
                meanings = (f"{', '.join(names).capitalize()}: {text}" for text, names in users[field].items())
                keys[field] = hint, key._replace(description=" ".join(meanings))
    return keys


def _field(key: Key) -> Any:
    default = model_of(type(key.default)).model_construct() if isinstance(key.default, Section) else key.default
    return Field(default, description=key.description, **key.limits)


def _for_pydantic(hint: Any) -> Any:
    """A type, or a part of one, with pydantic's own models and validators in it."""
    if isinstance(hint, Before) and hint.accepted:
        return BeforeValidator(hint.convert, json_schema_input_type=hint.accepted)
    if isinstance(hint, Before):
        return BeforeValidator(hint.convert)
    if isinstance(hint, After):
        return AfterValidator(hint.check)
    origin: Any = get_origin(hint)
    if origin in (Union, UnionType):
        return reduce(or_, map(_for_pydantic, get_args(hint)))
    if origin in (Annotated, list, dict):
        return origin[tuple(map(_for_pydantic, get_args(hint)))]
    return model_of(hint) if isinstance(hint, type) and issubclass(hint, Section) else hint
