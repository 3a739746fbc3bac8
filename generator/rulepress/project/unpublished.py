"""Tells the notes that their author doesn't publish: drafts, private notes, templates and excluded files."""

from __future__ import annotations

import re
from functools import cache
from pathlib import Path
from urllib.parse import unquote

from rulepress.project.exclusions import Exclusion, exclusions_in
from rulepress.project.files import Files
from rulepress.project.sites import site_of
from rulepress.reporting.problems import Report, RulepressError

_FOLDERS = re.compile(r"_?drafts|_?private|_templates", re.IGNORECASE)
# What a repository keeps for its contributors and their tools.
_HOUSEKEEPING = ("AGENTS.md", "CLAUDE.md", "GEMINI.md", "CONTRIBUTING.md", "CODE_OF_CONDUCT.md", "TODO.md", "todo.md")
# What docsify and GitHub's wikis put round the pages, and the blank that an author copies for a new one.
_FURNITURE = ("_coverpage.md", "_navbar.md", "_footer.md", "_404.md", "template.md", "_template.md")
# Every new Jekyll site has it.
_SAMPLE_POST = "-welcome-to-jekyll"
# Some games have rules called templates, so the name isn't enough.
_TEMPLATE = re.compile(r"(?<![a-z])templates?(?![a-z])", re.IGNORECASE)
_PLACEHOLDER = re.compile(r"^#+ +(?:<[\w -]+>|\[[\w -]+\]|\{\{[\w .:-]+\}\})\s*$|<%", re.MULTILINE)
_TAGGED = re.compile(
    r"^(?:\W{0,2}[Tt]ags[:*]+ *)?(?:#[\w/-]++[ ,]*+)*?#(?:draft|private|unpublished)(?:[ ,]++#[\w/-]++)*+\s*$", re.M
)
_WHEN_TRUE = ("draft", "private", "unpublished", "hidden", "unlisted", "headless")
_WHEN_FALSE = ("publish", "published", "public", "share", "dg-publish")
_WHEN_NAMED = ("status", "visibility", "tags")
# Reading front matter is slow to start, and most notes have no such word in it.
_MAY_BE_MARKED = re.compile("|".join((*_WHEN_TRUE, *_WHEN_FALSE, "render")), re.IGNORECASE)


class Unpublished:
    """Judges the notes of one folder. The user asked for that folder, so a mark on the whole of it doesn't count."""

    def __init__(self, root: Path, folder: Path) -> None:
        # Its own door, since the names of the files that a build opens are kept in the output folder.
        self._files = Files(root)
        self._folder = folder
        self._asked_for = {folder, *folder.parents}
        self._exclusions = cache(self._exclusions_of)
        # The notes beside a site's folder of pages are about the site, and no part of it.
        site = site_of(folder)
        self._pages = site.pages if site and site.pages.is_relative_to(folder) else None
        is_mdbook = site and self._pages and site.settings.name == "book.toml"
        self._summary = unquote(self._text(self._pages / "SUMMARY.md")) if self._pages and is_mdbook else ""

    def is_unlisted(self, path: Path) -> bool:
        """mdBook publishes only the notes that its summary names, though those may embed others."""
        if not (self._summary and self._pages and self._pages in path.parents) or path.name == "SUMMARY.md":
            return False
        return not re.search(rf"[(<](?:\./)?{re.escape(path.relative_to(self._pages).as_posix())}", self._summary, re.I)

    def __contains__(self, path: Path) -> bool:
        if self._pages and self._folder in path.parents and self._pages not in path.parents:
            return True
        if any(_FOLDERS.fullmatch(each.name) for each in path.parents if each not in self._asked_for):
            return True
        if any(excludes(path) for folder in path.parents for excludes in self._exclusions(folder)):
            return True
        if self._pages and path.name.casefold() == "readme.md" and path.with_name("index.md").is_file():
            return True
        if path.name in _HOUSEKEEPING or path.name.casefold() in _FURNITURE or path.stem.endswith(_SAMPLE_POST):
            return True
        text = self._text(path)
        is_blank_form = _TEMPLATE.search(f"{path.parent.name}/{path.stem}") and _PLACEHOLDER.search(text)
        return bool(is_blank_form or _TAGGED.search(text)) or _is_marked(self._front_matter(path))

    def _exclusions_of(self, folder: Path) -> list[Exclusion]:
        found = [each for each in exclusions_in(folder, _is_marked) if not self._covers_all(each)]
        # Hugo hands these values down to every page of a section.
        if folder not in self._asked_for and _is_marked(self._front_matter(folder / "_index.md").get("cascade")):
            found.append(lambda path: True)
        return found

    def _covers_all(self, excludes: Exclusion) -> bool:
        """Whether it would exclude a file of any name in the folder."""
        return excludes(self._folder / "\ufffd")

    def _text(self, path: Path) -> str:
        try:
            return self._files.text(str(path)) if path.is_file() else ""
        except RulepressError:
            # It can't be printed either, and that is when its fault is reported.
            return ""

    def _front_matter(self, path: Path) -> dict[str, object]:
        text = self._text(path)
        if not (text.lstrip().startswith(("---", "+++", "```metadata")) and _MAY_BE_MARKED.search(text)):
            return {}
        from rulepress.markup.front_matter import read_front_matter

        return read_front_matter(text, path.name, Report())


def _is_marked(front_matter: object) -> bool:
    if not isinstance(front_matter, dict):
        return False
    values = {str(key).lower(): value for key, value in front_matter.items()}
    build = values.get("build") or values.get("_build")
    return (
        any(_words(values.get(key))[:1] in (["true"], ["yes"], ["on"], ["1"]) for key in _WHEN_TRUE)
        or any(_words(values.get(key))[:1] in (["false"], ["no"], ["off"], ["0"]) for key in _WHEN_FALSE)
        or any({"draft", "private", "unpublished"} & set(_words(values.get(key))) for key in _WHEN_NAMED)
        or (isinstance(build, dict) and _words(build.get("render")) in (["never"], ["false"]))
    )


def _words(value: object) -> list[str]:
    """Those of a value or a list of them, whether or not they were typed in quotes."""
    items = value if isinstance(value, list) else [value]
    plain = (str(each) for each in items if isinstance(each, str | int))
    return re.findall(r"[\w/-]+", " ".join(plain).lower())
