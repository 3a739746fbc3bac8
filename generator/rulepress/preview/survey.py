"""What the page's panel must know of a loaded project: which choices suit it, and what they are if left alone."""

from __future__ import annotations

import json
import posixpath
import re
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from rulepress.choices.options import Options
from rulepress.disk.resources import TEMPLATES
from rulepress.kinds import KIT
from rulepress.kinds.kind import Kind
from rulepress.project.glance import left_out_of
from rulepress.project.model import Project

_OF_THE_GAME = ("title", "subtitle", "author", "paper", "theme", "unpublished")


def survey(project: Project, options: Options, only: Sequence[str] = ()) -> dict[str, Any]:
    """As JSON data. An option's `needs` may name any of the facts."""
    homes = [TEMPLATES, project.files.root] if project.has_templates else [TEMPLATES]
    themes = {path.parent.name for home in homes for path in home.glob("themes/*/theme.toml")}
    is_several = project.source.is_declared and len(project.spec.documents) > 1
    return {
        "facts": ["several"] if is_several else [],
        # For the options whose values only the project knows.
        "values": {"theme": sorted(themes, key=lambda name: (name != "default", name)), "only": [*project.documents]},
        "settings": [
            {
                "name": name,
                "about": setting.about,
                "choices": setting.choices,
                "usual": setting.value or setting.choices[0],
                "value": project.rulebook.settings.get(name),
            }
            for name, setting in project.spec.settings.items()
        ],
        "documents": {name: _traits(project, name, options) for name in project.documents},
        # Even a note's name may give a secret away.
        "left_out": [] if options.unpublished or options.players else left_out_of(project.source),
        "keys": "\n\n".join(_tables(project, options, only)) if project.toml and not project.source.is_bundled else "",
    }


def _traits(project: Project, document: str, options: Options) -> dict[str, Any]:
    kind = project.documents[document]
    is_player_side = document not in project.spec.documents
    title = kind.title or (project.declared_as(document) if project.toml else kind.kind).capitalize()
    unset = (name for name, default in Options._field_defaults.items() if getattr(options, name) == default)
    usual = {
        name: getattr(project.spec if name in _OF_THE_GAME else kind, kind.option_keys.get(name, name), None)
        for name in unset
    }
    is_automatic = getattr(kind, "auto_layout", False) or not project.source.is_declared
    return {
        "kind": kind.kind,
        "label": f"{title}, players' side" if is_player_side else title,
        "idle": [*_idle_in_kit(kind, options), *["take", "pages"] * is_player_side],
        "has_spreads": kind.has_spreads,
        "facts": ["auto-layout"] if is_automatic else [],
        "usual": {name: value for name, value in usual.items() if value and isinstance(value, str | int | float)},
    }


def _idle_in_kit(kind: Kind, options: Options) -> list[str]:
    """The options that are another document's."""
    everything = Options._make([True] * len(options))
    kept = kind.in_kit(everything)[1] if options.kind == KIT else everything
    return [name for name, value in kept._asdict().items() if value is not True]


def _tables(project: Project, options: Options, only: Sequence[str]) -> Iterator[str]:
    """The lines of game.toml that would do as the options do."""
    spec = project.spec
    changed = {name: getattr(options, name) for name in _OF_THE_GAME}
    yield from _table((), {name: value for name, value in changed.items() if value is not False})
    for name, value in project.rulebook.settings.items():
        if value != (spec.settings[name].value or spec.settings[name].choices[0]):
            yield from _table(("settings", name), {"value": value})
    for name, declared in spec.documents.items():
        if (kind := project.documents.get(name)) and (name in only or not only):
            given = {key: value for key, value in declared if key in declared.model_fields_set}
            plain = type(kind).model_construct(**given)
            yield from _table(("documents", name), {key: value for key, value in kind if value != getattr(plain, key)})
    if options.fonts:
        fonts = [*spec.style.extra_fonts, *map(project.files.name_of, options.fonts)]
        yield from _table(("style",), {"extra_fonts": fonts})
    profile = options.shop.cmyk and project.files.name_of(options.shop.cmyk)
    yield from _table(("shop",), options.shop._replace(cmyk=profile)._asdict())


def _table(path: tuple[str, ...], keys: Mapping[str, object]) -> Iterator[str]:
    heading = ".".join(step if re.fullmatch(r"[\w-]+", step, re.ASCII) else _value(step) for step in path)
    if lines := [f"{key.replace('_', '-')} = {_value(value)}" for key, value in keys.items() if value is not None]:
        yield "\n".join([f"[{heading}]", *lines] if path else lines)


def _value(value: object) -> str:
    if isinstance(value, list | tuple):
        return f"[{', '.join(map(_value, value))}]"
    # A project reads nothing outside its folder, so such a file must be copied in.
    is_outside = isinstance(value, str) and value.startswith("../")
    return json.dumps(posixpath.basename(str(value)) if is_outside else value, ensure_ascii=False)
