"""Reads the title and order of a site from its own settings."""

from __future__ import annotations

import os
import posixpath
from collections.abc import Callable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

from rulepress.project.exclusions import HUGO_SETTINGS, load_settings
from rulepress.project.files import Files
from rulepress.project.script_settings import script_names
from rulepress.reporting.problems import RulepressError

# YAML's aliases can make a short file a menu without end.
DEEPEST_MENU = 6
LONGEST_MENU = 5000
# Docusaurus's, and those of a plug-in for MkDocs.
_FOLDER_SETTINGS = ("_category_.json", "_category_.yml", ".pages", ".nav.yml")


class MenuItem(NamedTuple):
    """A page, by its address from the folder of pages, or else a label over the deeper items that follow."""

    address: str
    title: str
    depth: int


class Site(NamedTuple):
    settings: Path
    pages: Path
    # As front matter would give them: title, author and language.
    details: dict[str, object]
    # The whole outline, if the settings give one.
    menu: tuple[MenuItem, ...] = ()
    # Else the addresses of any pages that they put in order.
    order: tuple[str, ...] = ()
    more_settings: tuple[Path, ...] = ()


def site_of(folder: Path) -> Site | None:
    """The site whose settings lie in this folder, or whose pages hold it."""
    for home in (folder, *folder.parents):
        for name, read in _READERS.items():
            if not os.path.isfile(home / name):  # noqa: PTH113 (never raises)
                continue
            try:
                site = read(home / name, home, load_settings(home / name))
            except (RulepressError, ValueError, TypeError, AttributeError, RecursionError):
                # `exclusions.py` reports the settings whose faults could let a private note out.
                continue
            if site and os.path.isdir(site.pages) and (home == folder or folder.is_relative_to(site.pages)):  # noqa: PTH112
                return site
    return None


def details_of_folder(files: Files, folder: str) -> dict[str, object]:
    """Its title and place in the menu, as front matter would give them, from settings that lie in it."""
    for name in (posixpath.join(folder, each) for each in _FOLDER_SETTINGS):
        with suppress(RulepressError, ValueError, AttributeError, RecursionError):
            if files.exists(name):
                files.read(name)
                settings = load_settings(files.path(name))
                title = settings.get("label") or settings.get("title")
                return {"title": title if isinstance(title, str) else "", "order": settings.get("position")}
    return {}


def _folder(home: Path, name: str) -> Path:
    return Path(os.path.normpath(home / name))


def _mkdocs(file: Path, home: Path, settings: Any) -> Site:
    theme = settings.get("theme")
    details = {
        "title": settings.get("site_name"),
        "author": settings.get("site_author"),
        "language": theme.get("language") or theme.get("locale") if isinstance(theme, dict) else None,
    }
    items = _menu(settings.get("nav") or settings.get("pages") or [], "", -1)
    menu = tuple(item for item, _ in zip(items, range(LONGEST_MENU), strict=False))
    return Site(file, _folder(home, settings.get("docs_dir") or "docs"), details, menu)


def _zensical(file: Path, home: Path, settings: Any) -> Site:
    """MkDocs's settings, in another format."""
    return _mkdocs(file, home, settings.get("project", {}))


def _menu(entry: Any, title: str, depth: int) -> Iterator[MenuItem]:
    if isinstance(entry, str):
        yield MenuItem(entry, title, depth)
    elif depth < DEEPEST_MENU:
        if depth >= 0:
            yield MenuItem("", title, depth)
        for item in entry if isinstance(entry, list) else [entry]:
            for label, inner in item.items() if isinstance(item, dict) else [("", item)]:
                yield from _menu(inner, label, depth + 1)


def _mdbook(file: Path, home: Path, settings: Any) -> Site:
    book = settings.get("book", {})
    details = {key: book.get(key) for key in ("title", "authors", "language")}
    return Site(file, _folder(home, book.get("src") or "src"), details)


def _jekyll(file: Path, home: Path, settings: Any) -> Site:
    details = {
        "title": settings.get("title") or settings.get("name"),
        "author": settings.get("author"),
        "language": settings.get("lang"),
    }
    order = list(settings.get("header_pages") or (settings.get("minima") or {}).get("nav_pages") or [])
    collections = settings.get("collections")
    for name, collection in collections.items() if isinstance(collections, dict) else ():
        order += [f"_{name}/{page}" for page in collection.get("order", [])] if isinstance(collection, dict) else []
    pages = tuple(each for each in order if isinstance(each, str))
    return Site(file, _folder(home, settings.get("source") or "."), details, order=pages)


def _hugo(file: Path, home: Path, settings: Any) -> Site | None:
    keys = _lowered(settings)
    # Many programs have a file called config.
    if file.stem == "config" and "baseurl" not in keys:
        return None
    details = {
        "title": keys.get("title"),
        "author": _lowered(keys.get("params")).get("author") or keys.get("author"),
        "language": keys.get("languagecode") or keys.get("locale") or keys.get("defaultcontentlanguage"),
    }
    menu = map(_lowered, _lowered(keys.get("menus") or keys.get("menu")).get("main", []))
    entries = sorted(menu, key=lambda entry: float(entry.get("weight") or "inf"))
    addresses = (entry.get("pageref") or entry.get("url") for entry in entries)
    order = tuple(each for each in addresses if isinstance(each, str))
    return Site(file, _folder(home, keys.get("contentdir") or "content"), details, order=order)


def _docusaurus(file: Path, home: Path, settings: Any) -> Site:
    sidebars = [home / name for name in script_names("sidebars") if os.path.isfile(home / name)]  # noqa: PTH113
    order = load_settings(sidebars[0])[""] if sidebars else ()
    details = _first_of(settings, title="title", subtitle="tagline", language="defaultLocale")
    return Site(file, home / "docs", details, order=tuple(order), more_settings=tuple(sidebars))


def _vitepress(file: Path, home: Path, settings: Any) -> Site:
    pages = _folder(home, settings.get("srcDir", ["."])[0])
    # The bar at the top of its pages has a few of the same links, in another order.
    order = dict.fromkeys(reversed(settings.get("link", [])))
    return Site(file, pages, _first_of(settings, title="title", language="lang"), order=tuple(reversed(order)))


def _starlight(file: Path, home: Path, settings: Any) -> Site:
    details = _first_of(settings, title="title", language="lang")
    return Site(file, home / "src/content/docs", details, order=tuple(settings[""]))


def _quartz(file: Path, home: Path, settings: Any) -> Site:
    details = _first_of(settings, title="pageTitle")
    return Site(file, home / "content", {} if str(details.get("title")).startswith("Quartz") else details)


def _first_of(settings: dict[str, list[str]], **keys: str) -> dict[str, object]:
    return {detail: settings[key][0] for detail, key in keys.items() if key in settings}


def _lowered(settings: Any) -> dict[str, Any]:
    return {key.lower(): value for key, value in settings.items()} if isinstance(settings, dict) else {}


_READERS: dict[str, Callable[[Path, Path, Any], Site | None]] = {
    **dict.fromkeys(("mkdocs.yml", "mkdocs.yaml"), _mkdocs),
    "zensical.toml": _zensical,
    "book.toml": _mdbook,
    **dict.fromkeys(HUGO_SETTINGS, _hugo),
    **dict.fromkeys(("_config.yml", "_config.yaml", "_config.toml"), _jekyll),
    **dict.fromkeys(script_names("docusaurus.config"), _docusaurus),
    **dict.fromkeys(script_names(".vitepress/config"), _vitepress),
    **dict.fromkeys(script_names("astro.config"), _starlight),
    **dict.fromkeys(script_names("quartz.config"), _quartz),
}
