"""Turns each link within a document into a reference to a page or panel, and reports those that lead nowhere."""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from urllib.parse import unquote

from lxml.html import HtmlElement

from rulepress.document.addresses import Addresses
from rulepress.document.books import BOOK, Books
from rulepress.document.elements import file_of, is_blank, new_element, position_of, title_of
from rulepress.document.targets import Locate, Targets
from rulepress.document.tree import Part
from rulepress.markup.tree import HEADINGS
from rulepress.reporting.problems import Report, suggest

_ELSEWHERE = re.compile(r"(https?|mailto):", re.IGNORECASE)
# Looking for the nearest name is slow in a long book, and only the first few dead links are shown.
MOST_SUGGESTIONS = 20


def _is_mark(link: HtmlElement) -> bool:
    """Whether it is the raised number of a typed footnote, or a sign that is a link only to carry a tooltip."""
    if "title" in link.attrib and re.fullmatch(r"\W+", title_of(link)):
        return True
    return bool(link.xpath("ancestor::sup | sup") and re.fullmatch(r"\[?(?:\d{1,3}|[*†‡]+)\]?", title_of(link)))


@dataclass
class Links:
    targets: Targets
    addresses: Addresses
    # What a reference counts: page or panel. Cards have none.
    unit: str
    say: Callable[[str], str]
    locate: Locate
    report: Report
    # Whether an id typed on a heading names it from every file, as it does in a project.
    has_shared_ids: bool
    # The sections of its source that it doesn't take, which are among the targets; and the books built beside it.
    left: Part | None
    books: Books
    _suggestions: int = 0
    # The places whose pages the present section has given, and that section itself.
    _given: set[HtmlElement] = field(default_factory=set)

    def resolve(self, parts: Sequence[Part]) -> None:
        # A file that couldn't be read may hold any heading.
        is_whole = not any(part.is_unread for part in parts)
        for part in parts:
            for element in list(part.root.iter("a", *HEADINGS)):
                if element.tag == "a":
                    self._resolve(element, part, is_whole=is_whole)
                else:
                    self._given = {element}

    def _resolve(self, link: HtmlElement, part: Part, *, is_whole: bool) -> None:
        address = link.get("href", "")
        if (table := link.get("data-table")) and f"table-{table}" in self.targets.everywhere.elements:
            address = f"#table-{table}"
        address = self.addresses.within_book(address) if self.unit else address
        if not address.strip("#") or _ELSEWHERE.match(address):
            link.tag = "a" if address or link.get("id") else "span"
            return
        path, _, name = map(unquote, address.partition("#"))
        target = self.target_of(link, part, path, name) if self.unit else None
        if target is not None and not (self.left and self.left.root in target.iterancestors()):
            self._refer(link, part, target)
            return
        in_book = self.books.target_of(link, part, path, name) if target is None else self.books.place_of(target)
        if target is not None or in_book:
            _refer_to_book(link, in_book, "" if target is None else title_of(target))
            return
        where = self.locate(position_of(link) if file_of(link) else part.position)
        if path:
            cause = f"The link to '{unquote(address)[:80]}' leads nowhere in print, so only its text is kept."
            self.report.warn(cause, "Link to a #heading, a file of this document, or a web address.", *where)
        elif is_whole:
            cause = f"There is no heading '#{name}' in this document, so only the link's text is kept."
            self.report.warn_strictly(cause, self._remedy(name), *where)
        link.tag = "span"
        link.attrib.pop("href", "")

    def target_of(self, link: HtmlElement, part: Part, path: str, name: str) -> HtmlElement | None:
        targets = self.targets
        own = file_of(link) or part.source
        if not path:
            return self._nearest(part, own, name)
        file = self.addresses.find(path, own, by_name="wikilink" in link.classes)
        file = file or self.addresses.named_by(path, title_of(link))
        if file is None:
            # A lone file may be several joined into one, whose links still name the others.
            is_joined = self.has_shared_ids or len(targets.starts) <= 1
            return targets.everywhere.exactly(name) if name and is_joined else None
        target = targets.ids_in(part, file).find(name) if name else None
        if name and target is None:
            cause = f"There is no heading '#{name}' in '{path}', so the link leads to the start of that file."
            self.report.warn(cause, "Check the heading's words.", *self.locate(position_of(link)))
        return targets.starts[file] if target is None else target

    def _nearest(self, part: Part, own: str, name: str) -> HtmlElement | None:
        """A bare #name is looked for in the link's own file first."""
        targets = self.targets
        scopes = (targets.ids_in(part, own), targets.ids_in(part, part.source), targets.everywhere)
        found = [*(ids.exactly(name) for ids in scopes), *(ids.find(name) for ids in scopes)]
        target = next((each for each in found if each is not None), None)
        if self.has_shared_ids and target not in targets.typed_headings:
            return targets.typed.get(name, target)
        return target

    def _refer(self, link: HtmlElement, part: Part, target: HtmlElement) -> None:
        is_bare = "page" in link.classes
        before, _, after = self.say(self.unit if is_bare else f"see-{self.unit}").partition("{number}")
        name = self.targets.id_of(target)
        link.set("href", f"#{name}")
        is_far = part.flows or part.root not in target.iterancestors()
        # A wiki links a word wherever it stands, but a reader needs its page only once.
        is_known = not self.has_shared_ids and target in self._given and bool(link.xpath("ancestor::p"))
        self._given.add(target)
        if is_bare or (is_far and not is_known and not _is_mark(link) and target not in link.iterancestors()):
            # A number mustn't be left alone at the start of a line.
            link.set("data-before", link.get("data-before", re.sub(r"(?<=\w) $", "\u00a0", before)))
            link.set("data-after", link.get("data-after", after))
            link.classes.add("reference")
        if is_blank(link):
            title = title_of(target) if target.tag in HEADINGS else name
            link.append(new_element("span", title, "web-only" if is_bare else ""))

    def _remedy(self, name: str) -> str:
        self._suggestions += 1
        near = suggest(name, self.targets.everywhere.elements) if self._suggestions <= MOST_SUGGESTIONS else ""
        return near if near.startswith("Did") else "Link to a heading's words, as in #staying-steady."


def _refer_to_book(link: HtmlElement, place: str, title: str) -> None:
    """Only its words print, and the page if there is a book."""
    link.tag = "span"
    del link.attrib["href"]
    if is_blank(link) and "page" not in link.classes:
        link.text = title
    if place:
        link.set(BOOK, place)
