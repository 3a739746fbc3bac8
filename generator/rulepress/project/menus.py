"""The outline of a book, where its author has listed its pages: in a summary file, or in a site's settings."""

from __future__ import annotations

import posixpath
from collections.abc import Iterable, Iterator
from typing import NamedTuple
from urllib.parse import unquote

from lxml.html import HtmlElement

from rulepress.document.addresses import Addresses
from rulepress.document.elements import title_of
from rulepress.markup import parse_markdown
from rulepress.markup.tree import HEADINGS
from rulepress.project.files import Files
from rulepress.project.names import is_index, title_of_name
from rulepress.project.sites import Site
from rulepress.reporting.problems import Report
from rulepress.tables.secrets import tree_for

FEWEST_CHAPTERS = 3


class Chapter(NamedTuple):
    """One file of a book. A folder with no index page, or a menu's label, has no file, and gives only a heading."""

    file: str
    # For a file that has no heading of its own.
    title: str
    depth: int


def chapters_in_summary(files: Files, summary: str, addresses: Addresses) -> list[Chapter]:
    """Those of a SUMMARY.md or _sidebar.md."""
    root = tree_for(files.edition, parse_markdown(files.text(summary), summary, Report()))
    return _settled(_summary_items(root, summary, addresses, not files.edition.is_for_players))


def chapters_in_menu(files: Files, site: Site, addresses: Addresses) -> list[Chapter]:
    """Those of the menu in a site's settings."""
    found = []
    for address, title, depth in site.menu:
        file = page_of(files, site, address, addresses) if address else ""
        found.append(Chapter(file, title or title_of_name(posixpath.splitext(posixpath.basename(file))[0]), depth))
    return _settled(found)


def page_of(files: Files, site: Site, address: str, addresses: Addresses) -> str:
    """The file at an address in a site's settings, or ""."""
    return addresses.find(files.name_of(str(site.pages / address.lstrip("/"))), "", by_name=False) or ""


def linked_file(link: HtmlElement, linking: str, addresses: Addresses, *, by_name: bool = False) -> str:
    """The file that a link leads to, or ""."""
    path = unquote(addresses.within_book(link.get("href", "")).partition("#")[0])
    file = addresses.find(path, linking, by_name=by_name or "wikilink" in link.classes) if path else None
    return file or addresses.named_by(path, title_of(link)) or ""


def _summary_items(root: HtmlElement, summary: str, addresses: Addresses, keeps_dead_links: bool) -> Iterator[Chapter]:
    """A link to no page may label those under it, but in the players' edition it may be a secret note's title."""
    part = 0
    for element in root.iter("a", "li", "hr", *HEADINGS):
        depth = part + len(list(element.iterancestors("li")))
        if element.tag == "a":
            if not element.get("href") and not title_of(element):
                continue
            above = depth - (next(element.iterancestors("li"), None) is not None)
            file = linked_file(element, summary, addresses)
            yield Chapter(file, title_of(element) if file or keeps_dead_links else "", above)
        elif element.tag == "hr":
            part = 0
        elif element.tag == "li":
            if not element.xpath(".//a[count(ancestor::li) = $depth]", depth=depth - part + 1):
                words = [
                    element.text or "",
                    *(f"{each.text_content()}{each.tail or ''}" for each in _label_in(element)),
                ]
                yield Chapter("", " ".join("".join(words).split()), depth)
        # The heading that opens the file is its own title. Any other names a part of the book.
        elif element.find(".//a[@href]") is None and not (element is root[0] and element.tag == "h1"):
            part = 1
            yield Chapter("", title_of(element), 0)


def _label_in(item: HtmlElement) -> list[HtmlElement]:
    return [each for each in item if each.tag not in ("ul", "ol")]


def _settled(items: Iterable[Chapter]) -> list[Chapter]:
    """Each file once, and each label that has files under it but not all of them."""
    chapters: list[Chapter] = []
    labels: list[Chapter] = []
    seen = set()
    for item in items:
        labels = [label for label in labels if label.depth < item.depth]
        if not item.file:
            labels += [item] if item.title else []
        elif item.file not in seen:
            seen.add(item.file)
            # An index page that opens a group is that group's own.
            is_group_page = labels and is_index(item.file) and "/" in item.file
            chapters += [*labels[:-1], labels[-1]._replace(file=item.file)] if is_group_page else [*labels, item]
            labels = []
    while chapters and not chapters[0].file and all(each.depth > chapters[0].depth for each in chapters[1:]):
        del chapters[0]
    # One page over all the others opens the book, and they are its chapters.
    if len(chapters) > FEWEST_CHAPTERS and all(each.depth > chapters[0].depth for each in chapters[1:]):
        chapters[0] = chapters[0]._replace(depth=min(each.depth for each in chapters[1:]))
    top = min((each.depth for each in chapters), default=0)
    return [each._replace(depth=each.depth - top) for each in chapters]
