"""Puts the Markdown files of a folder or pattern in the order of a book, each at its depth in the outline."""

from __future__ import annotations

import posixpath
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import PurePosixPath

from rulepress.choices.suffixes import is_word
from rulepress.document.addresses import Addresses, without_export_id
from rulepress.markup import parse_markdown
from rulepress.markup.front_matter import read_front_matter
from rulepress.project.files import Files
from rulepress.project.menus import Chapter, chapters_in_menu, chapters_in_summary, linked_file, page_of
from rulepress.project.names import first_page, is_exported_page, is_index, lateness, title_of_name
from rulepress.project.notes import notes_in
from rulepress.project.sites import details_of_folder, site_of
from rulepress.project.vaults import note_settings
from rulepress.reporting.problems import Report, RulepressError
from rulepress.tables.secrets import tree_for

SUMMARY_FILES = ("summary.md", "_sidebar.md")
# Each theme has a name of its own for a page's place in the menu.
_ORDER_KEY = re.compile(r"(?:(?:nav|sidebar|menu|sort|page)[_-]?)*(?:order|weight)|sidebar_position", re.IGNORECASE)
_FILE_NAME = re.compile(r"(?<![\w./-])[\w./-]+\.md\b")
_DEFINITION = re.compile(r"^\*?\[[^\]^\n]++\]: .*", re.MULTILINE)
_NUMBERED = re.compile(r"(?:(?:chapter|part|session|ch)[ _-]*)?\d", re.IGNORECASE)


@dataclass
class _Node:
    name: str
    file: str = ""
    details: dict[str, object] = field(default_factory=dict)
    children: list[_Node] = field(default_factory=list)
    # An author who types spaces in names means their hyphens too.
    has_hyphens: bool = False

    @property
    def title(self) -> str:
        return str(self.details.get("title") or title_of_name(self.name, has_hyphens=self.has_hyphens))

    @property
    def number(self) -> float | None:
        typed = (str(self.details[key]) for key in sorted(self.details, key=str) if _ORDER_KEY.fullmatch(str(key)))
        return next((float(each) for each in typed if re.fullmatch(r"-?\d+(\.\d+)?", each)), None)

    def files(self) -> Iterator[str]:
        yield self.file
        for child in self.children:
            yield from child.files()


def chapters_of(files: Files, name: str) -> list[Chapter]:
    """Order follows a summary or a site's menu; else front matter, then an index page's links, then names."""
    found, left_out, secret = notes_in(files, name)
    if secret and not found:
        return []
    if left_out and not found:
        raise RulepressError("Every note here is a draft, private or excluded.", "Add --unpublished to print them.")
    if not found:
        raise RulepressError(f"'{name}' holds no Markdown files.", "Check its name.")
    top = posixpath.commonpath([posixpath.dirname(file) for file in found])
    summaries = [file for file in found if file.removeprefix(top and f"{top}/").casefold() in SUMMARY_FILES]
    pages = [file for file in found if file not in summaries]
    addresses = Addresses(pages, files.root)
    site = site_of(files.root / top)
    listed = chapters_in_summary(files, summaries[0], addresses) if summaries else []
    orders = []
    if site:
        for settings in (site.settings, *site.more_settings):
            note_settings(files, settings)
        listed = listed or chapters_in_menu(files, site, addresses)
        orders.append([page_of(files, site, address, addresses) for address in site.order])
    # A summary that links to nothing is a chapter like any other.
    rest = sorted(set(pages if listed else found) - {chapter.file for chapter in listed})
    # An empty note is a stub, and would print as a heading over nothing.
    rest = [file for file in rest if not _is_empty(files, file)] or rest
    first = first_page(pages, top, (files.root / top).name)
    nodes = _outline(files, rest, top, secret)
    opening = next((node for node in nodes if first and node.file == first and node.number is None), None)
    if opening and is_exported_page(first, pages):
        nodes += opening.children
        opening.children = []
    ordering = _Ordering(files, addresses)
    orders.append(ordering.links_in(first))
    unlisted = ordering.flattened([node for node in nodes if node is not opening], orders, 0)
    return [*ordering.flattened([opening] if opening else [], [], 0), *listed, *unlisted]


def _is_empty(files: Files, name: str) -> bool:
    # Its faults are reported when it is read.
    with Report().catching():
        return not is_word(name) and not _DEFINITION.sub("", files.text(name)).strip()
    return False


def _outline(files: Files, names: list[str], top: str, secret: list[str]) -> list[_Node]:
    """A tree that follows the folders, and then each page's `parent`. `secret` are notes that the players lack."""
    folders = {top: _Node("")}
    has_spaces = 2 * sum(" " in posixpath.basename(name) for name in names) > sum("-" in name for name in names)
    # A folder whose own note is secret has a secret's name, so its public notes move up a level.
    unnamed = {_folder_introduced_by(name) for name in secret} - {top}

    def folder_node(folder: str) -> _Node:
        if folder in unnamed:
            return folder_node(posixpath.dirname(folder))
        if folder not in folders:
            folders[folder] = _Node(posixpath.basename(folder), details=details_of_folder(files, folder))
            folder_node(posixpath.dirname(folder)).children.append(folders[folder])
        return folders[folder]

    for name in names:
        path = PurePosixPath(name)
        holder = folder_node(posixpath.dirname(name))
        details = {}
        # Its faults are reported when it is read.
        with Report().catching():
            details = read_front_matter(files.text(name), name, Report())
        is_own = posixpath.dirname(name) not in unnamed and (is_index(name) or path.stem == holder.name)
        if holder.name and not holder.file and is_own:
            holder.file = name
            holder.details = details | {key: value for key, value in holder.details.items() if value}
        else:
            holder.children.append(_Node(path.stem, name, details, has_hyphens=has_spaces and path.stem.istitle()))
    for node in folders.values():
        _join_pages_to_folders(node)
        _follow_parents(node)
    return folders[top].children


def _folder_introduced_by(name: str) -> str:
    path = PurePosixPath(name)
    is_inside = is_index(name) or path.stem == path.parent.name
    return posixpath.dirname(name) if is_inside else posixpath.splitext(name)[0]


def _join_pages_to_folders(holder: _Node) -> None:
    """rules.md introduces the folder rules/ beside it."""
    pages = {node.name: node for node in holder.children if node.file and not node.children}
    # Notion may leave a page's id off the name of its folder.
    pages = {without_export_id(name): node for name, node in pages.items()} | pages
    for folder in [node for node in holder.children if node.children and node.name in pages]:
        if (page := pages[folder.name]) in holder.children:
            if folder.file:
                folder.children.append(_Node(PurePosixPath(folder.file).stem, folder.file, folder.details))
            folder.file = page.file
            folder.details = page.details
            holder.children.remove(page)


def _follow_parents(holder: _Node) -> None:
    by_title = {node.title: node for node in holder.children}
    for node in list(holder.children):
        parent = by_title.get(str(node.details.get("parent")))
        if parent is not None and not _holds(node, parent):
            holder.children.remove(node)
            parent.children.append(node)


def _holds(node: _Node, other: _Node) -> bool:
    return node is other or any(_holds(child, other) for child in node.children)


@dataclass
class _Ordering:
    """Sorts each level of an outline by the numbers that its author gave, else by the links of the pages above it."""

    files: Files
    addresses: Addresses

    def flattened(self, nodes: list[_Node], orders: list[list[str]], depth: int) -> Iterator[Chapter]:
        places = _places(nodes, orders)
        # A few stray numbers say less than an order that names most of the pages.
        has_numbers = not places or 2 * sum(node.number is not None for node in nodes) >= len(nodes)

        def rank(node: _Node) -> tuple[object, ...]:
            late = lateness(node.name)
            # A page may well mention its licence before its chapters.
            place = len(nodes) if late > 1 else places.get(id(node), len(nodes))
            number = node.number if has_numbers else None
            is_first = is_index(node.name) and number is None
            return not is_first, number is None, number or 0, place, late, _natural(node.name)

        for node in sorted(nodes, key=rank):
            yield Chapter(node.file, node.title, depth)
            if node.children:
                yield from self.flattened(node.children, [self.links_in(node.file), *orders], depth + 1)

    def links_in(self, page: str) -> list[str]:
        # Its faults are reported when it is read.
        with Report().catching():
            text = self.files.text(page) if page else ""
            root = tree_for(self.files.edition, parse_markdown(text, page, Report()))
            linked = [linked_file(link, page, self.addresses, by_name=True) for link in root.iter("a")]
            named = (self.addresses.find(name, page, by_name=True) for name in _FILE_NAME.findall(root.text_content()))
            return [*linked, *filter(None, named)]
        return []


def _places(nodes: list[_Node], orders: Sequence[list[str]]) -> dict[int, int]:
    """Each node's place in the first order to name at least half of them. Fewer are only mentioned in passing."""
    if 2 * sum(bool(_NUMBERED.match(node.name)) for node in nodes) > len(nodes):
        return {}
    holders = {file: id(node) for node in nodes for file in node.files() if file}
    chapters = sum(lateness(node.name) < 1 for node in nodes)
    for order in orders:
        named = dict.fromkeys(holders[file] for file in order if file in holders)
        if len(named) >= max(2, chapters / 2):
            return {node: place for place, node in enumerate(named)}
    return {}


def _natural(name: str) -> list[tuple[str, int]]:
    """So that "2 Combat" comes before "10 Magic"."""
    return [(text, int(number or -1)) for text, number in re.findall(r"(\D*)(\d{0,18})", name.casefold())]
