"""Reads which files a vault's or site's own settings exclude."""

from __future__ import annotations

import json
import os
import re
import tomllib
import unicodedata
from collections.abc import Callable, Iterable, Iterator
from fnmatch import fnmatchcase, translate
from pathlib import Path
from typing import Any

from rulepress.project.files import Files
from rulepress.project.script_settings import SUFFIXES, quoted_values, script_names
from rulepress.reporting.problems import Problem, RulepressError

Exclusion = Callable[[Path], bool]
# The same for a file's name, from the folder that holds the settings.
_Test = Callable[[str], object]
# Whether front matter with these values keeps a note unpublished.
_Marks = Callable[[object], bool]

_HUGO_NAMES = ("hugo.toml", "hugo.yaml", "hugo.yml", "hugo.json", "config.toml", "config.yaml", "config.yml")
HUGO_SETTINGS = (*_HUGO_NAMES, *(f"config/_default/{name}" for name in _HUGO_NAMES))


def exclusions_in(folder: Path, marks: _Marks) -> list[Exclusion]:
    """What the settings in one folder exclude below it. Raises if they can't be read, since any note might be."""
    found: list[Exclusion] = []
    for name, read in _READERS.items():
        file = folder / name
        if not os.path.isfile(file):  # noqa: PTH113 (never raises)
            continue
        try:
            found += [_below(folder, test) for test in read(load_settings(file), marks)]
        except (RulepressError, ValueError, TypeError, AttributeError, RecursionError, re.error) as error:
            # Many programs have a file of this name, so it may be no site's at all.
            if not name.startswith("config."):
                cause = "These settings can't be read, so there is no telling which notes they keep unpublished."
                remedy = "Mend the file, or add --unpublished to print every note."
                raise RulepressError([Problem(cause, remedy, Files(folder).shown(name))]) from error
    return found


def _below(folder: Path, test: _Test) -> Exclusion:
    def excludes(path: Path) -> bool:
        # A Mac stores a name's accents apart from their letters.
        name = unicodedata.normalize("NFC", path.relative_to(folder).as_posix()) if folder in path.parents else ""
        return bool(name and test(name))

    return excludes


def load_settings(file: Path) -> Any:
    real = file.resolve()
    text = Files(real.parent).text(real.name)
    if file.suffix == ".json":
        return json.loads(text.strip() or "{}")
    if file.suffix in SUFFIXES:
        return quoted_values(text)
    if file.suffix == ".toml":
        return tomllib.loads(text)
    import yaml

    try:
        # This loader makes only text, lists and keys, and so passes over MkDocs's tags for Python.
        return yaml.load(text, yaml.BaseLoader) or {}
    except yaml.YAMLError as error:
        raise ValueError from error


def _listed(value: Any) -> list[Any]:
    return [each for each in (value if isinstance(value, list) else [value]) if each]


def _within(place: str) -> _Test:
    """A folder, or a note named with or without its ending."""
    return re.compile(rf"{re.escape(place.strip('/'))}(/|(\.md)?$)", re.IGNORECASE).match


def _obsidian(settings: Any, marks: _Marks) -> Iterator[_Test]:
    """Each of its "excluded files" is the start of a path, or a pattern between slashes."""
    for typed in _listed(settings.get("userIgnoreFilters")):
        is_pattern = len(typed) > 2 and typed[0] == typed[-1] == "/"
        yield re.compile(typed[1:-1] if is_pattern else f"^{re.escape(typed)}", re.IGNORECASE).search


def _places_under(key: str) -> Callable[[Any, _Marks], Iterable[_Test]]:
    return lambda settings, marks: map(_within, _listed(settings.get(key)))


def _jekyll(settings: Any, marks: _Marks) -> Iterator[_Test]:
    def starting(typed: str) -> _Test:
        pattern = typed.removeprefix("./").lstrip("/")
        folder = pattern.rstrip("/")
        return lambda name: name.startswith(pattern) or fnmatchcase(name, pattern) or fnmatchcase(name, f"{folder}/*")

    def unless_included(test: _Test) -> _Test:
        return lambda name: test(name) and not any(fnmatchcase(name, each) for each in included)

    included = _listed(settings.get("include"))
    yield from (unless_included(starting(each)) for each in _listed(settings.get("exclude")) if each not in included)
    for default in _listed(settings.get("defaults")):
        if marks(default.get("values")) and (path := (default.get("scope") or {}).get("path")):
            yield starting(path)


def _mkdocs(settings: Any, marks: _Marks) -> Iterator[_Test]:
    from pathspec import GitIgnoreSpec

    def in_docs(test: _Test) -> _Test:
        return lambda name: name.startswith(docs) and test(name.removeprefix(docs))

    docs = f"{Path(settings.get('docs_dir') or 'docs').as_posix()}/".removeprefix("./")
    for key, usual in (("exclude_docs", ["/templates/"]), ("draft_docs", [])):
        lines = "\n".join(_listed(settings.get(key))).splitlines()
        # Its manual puts comments after patterns.
        patterns = [re.sub(r"\s+#.*", "", line) for line in lines]
        yield in_docs(GitIgnoreSpec.from_lines([*usual, *patterns]).match_file)
    for plugin in _listed(settings.get("plugins")):
        if isinstance(plugin, dict) and (excluded := plugin.get("exclude")):
            patterns = [*map(translate, _listed(excluded.get("glob"))), *_listed(excluded.get("regex"))]
            yield from (in_docs(re.compile(each).match) for each in patterns)


def _hugo(settings: Any, marks: _Marks) -> Iterator[_Test]:
    def anywhere(pattern: re.Pattern[str]) -> _Test:
        return lambda name: pattern.search(f"/{name}")

    keys = {key.lower(): value for key, value in settings.items()}
    yield _within("archetypes")
    yield from (anywhere(re.compile(each)) for each in _listed(keys.get("ignorefiles")))


def _patterns_under(key: str, pages: str) -> Callable[[Any, _Marks], Iterable[_Test]]:
    """For settings that are a script. The patterns start at the folder of `pages`."""

    def read(settings: Any, marks: _Marks) -> Iterator[_Test]:
        from pathspec import GitIgnoreSpec

        folder = f"{Path(settings.get('srcDir', [pages])[0]).as_posix()}/".removeprefix("./")
        patterns = GitIgnoreSpec.from_lines(each.removeprefix("./") for each in settings.get(key, []))
        yield lambda name: name.startswith(folder) and patterns.match_file(name.removeprefix(folder))

    return read


_READERS: dict[str, Callable[[Any, _Marks], Iterable[_Test]]] = {
    ".obsidian/app.json": _obsidian,
    ".obsidian/templates.json": _places_under("folder"),
    ".obsidian/daily-notes.json": _places_under("template"),
    ".obsidian/publish.json": _places_under("excluded"),
    ".obsidian/plugins/templater-obsidian/data.json": _places_under("templates_folder"),
    **dict.fromkeys(("_config.yml", "_config.yaml", "_config.toml"), _jekyll),
    **dict.fromkeys(("mkdocs.yml", "mkdocs.yaml"), _mkdocs),
    **dict.fromkeys(HUGO_SETTINGS, _hugo),
    **dict.fromkeys(script_names("docusaurus.config"), _patterns_under("exclude", "docs")),
    **dict.fromkeys(script_names(".vitepress/config"), _patterns_under("srcExclude", ".")),
    **dict.fromkeys(script_names("quartz.config"), _patterns_under("ignorePatterns", "content")),
}
