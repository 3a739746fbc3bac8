"""Finds the file that a link names, however a site or a vault spells its address."""

from __future__ import annotations

import posixpath
import re
from collections.abc import Iterable
from pathlib import Path
from urllib.parse import unquote

_PAGE_ENDING = re.compile(r"(?:/(?:index|readme))?(?:\.(?:md|markdown|mdown|txt|docx|csv|html?))?/?$")
# Notion ends each name with the page's id, and that of a database's whole table with _all too.
_EXPORT_ID = re.compile(r"(?<=\S)[ _-][0-9a-f]{32}(?:_all)?$")
_ID = re.compile(r"/?(?=.*[A-Z].*[A-Z])(?=.*[a-z])[A-Za-z0-9_-]{22}")
_ON_GITHUB = re.compile(
    r"https?://(?:(?:www\.)?github\.com/[^/]+/(?P<shown>[^/]+)/(?:(?:blob|tree|raw)/[^/]+|wiki)"
    r"|raw\.githubusercontent\.com/[^/]+/(?P<raw>[^/]+)/(?:refs/heads/)?[^/]+"
    r"|[^/.]+\.github\.io/(?P<served>[^/]+))/(?P<path>[^?#]+)"
)
# What a download or a clone adds to a repository's name.
_COPY = re.compile(r"(?:-main|-master|\.wiki)$")


def name_in_repository(address: str, root: Path) -> str:
    """The file, named from `root`, of an address on GitHub whose repository has the name of a folder round it."""
    if not (found := _ON_GITHUB.match(address)):
        return ""
    repository = (found["shown"] or found["raw"] or found["served"]).casefold()
    for folder in (root, *root.parents):
        if repository in (folder.name.casefold(), _COPY.sub("", folder.name.casefold())):
            return posixpath.relpath(f"{folder.as_posix()}/{unquote(found['path'])}", root.as_posix())
    return ""


def without_export_id(name: str) -> str:
    """A file's or folder's name as its author typed it."""
    return _EXPORT_ID.sub("", name)


def _page(path: str) -> str:
    """The same for rules.md, rules.html, rules/ and rules/index.md."""
    return _PAGE_ENDING.sub("", path.casefold(), count=1)


class Addresses:
    """Files are named from the project's root."""

    def __init__(self, files: Iterable[str], root: Path) -> None:
        self._root = root.as_posix()
        self._files = dict.fromkeys(files)
        self._by_page: dict[str, str] = {}
        self._by_name: dict[str, list[tuple[str, str]]] = {}
        for file in sorted(self._files):
            page = _page(posixpath.join(self._root, file))
            self._by_page.setdefault(page, file)
            self._by_name.setdefault(posixpath.basename(page), []).append((page, file))

    def find(self, path: str, linking: str, *, by_name: bool) -> str | None:
        """`by_name` is for a wikilink, which may name a note in any folder."""
        path = path.replace("\\", "/").partition("?")[0]
        # Zola starts an address from the site's root with @.
        path = path[1:] if path.startswith("@/") else path
        folder = posixpath.dirname(linking)
        # A site serves rules.md as rules/, so a link from there starts one folder deeper.
        starts = ("",) if path.startswith("/") else (folder, "", posixpath.splitext(linking)[0])
        for start in starts:
            name = posixpath.normpath(posixpath.join(start, path.lstrip("/")))
            if name in self._files:
                return name
            if file := self._by_page.get(_page(posixpath.normpath(posixpath.join(self._root, name)))):
                return file
        if path.endswith(".csv") and (row := self._first_row(posixpath.join(folder, path.removesuffix(".csv")))):
            return row
        # Obsidian and Quartz take a bare name in any link for the one note that has it.
        is_one = "/" not in path and len(self._by_name.get(_page(path), ())) == 1
        if not (by_name or is_one or path.startswith("/")):
            return None
        # A site's own root may lie above ours.
        ending = _page(f"/{path.lstrip('/')}")
        alike = [file for page, file in self._by_name.get(posixpath.basename(ending), ()) if page.endswith(ending)]
        site, _, rest = path.lstrip("/").partition("/")
        # A repository's site is served under its name.
        if not alike and rest and path.startswith("/") and site in self._root.split("/"):
            return self.find(f"/{rest}", linking, by_name=False)
        return min(alike, key=len, default=None)

    def named_by(self, path: str, words: str) -> str | None:
        """The one file whose name is a link's words, if its address is only an id, as HackMD's are."""
        found = self._by_name.get("-".join(words.casefold().split()), []) or self._by_name.get(words.casefold(), [])
        return found[0][1] if len(found) == 1 and _ID.fullmatch(path) else None

    def within_book(self, address: str) -> str:
        """An address, from the root if it is that of one of these files on GitHub."""
        name = name_in_repository(address, Path(self._root))
        # A site is served from its folder of pages, which may be the root.
        file = name and (
            self.find(f"/{name}", "", by_name=False) or self.find(f"/{name.lstrip('./')}", "", by_name=False)
        )
        return f"/{file}{''.join(address.partition('#')[1:])}" if file else address

    def _first_row(self, table: str) -> str | None:
        """Notion links to a database's table, and puts a page for each row in a folder beside it."""
        plain = without_export_id(table)
        folders = (f"{table.removesuffix('_all')}/", f"{plain}/") if plain != table else ()
        return next((file for file in self._files if file.startswith(folders)), None)
