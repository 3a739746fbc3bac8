"""What links may point at. Each id belongs to the file that it stands in, and is made unique in the document."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Callable, Iterable, Sequence
from itertools import takewhile

from lxml.html import HtmlElement

from rulepress.document.elements import Position, file_of, level_of, position_of, title_of
from rulepress.document.tree import Part
from rulepress.markup.tree import HEADINGS, loosely
from rulepress.reporting.problems import Report

Locate = Callable[[Position], tuple[str, int | None]]
# On a heading that is a copy from another note: the name that it was embedded by, if any.
EMBEDDED = "data-embedded"


def slug(title: str) -> str:
    """The id that GitHub gives a heading."""
    return re.sub(r"[^\w -]", "", title.lower()).replace(" ", "-") or "section"


class Ids:
    """The elements of one file, or of the whole document, by id."""

    def __init__(self) -> None:
        self.elements: dict[str, HtmlElement] = {}
        # Its own headings in order, and the copies of them that are embedded, by the names used for those.
        self.outline: list[HtmlElement] = []
        self.embedded: dict[str, HtmlElement] = {}
        self._loose: dict[str, HtmlElement] = {}
        self._unaccented: dict[str, HtmlElement] = {}
        self._counts: dict[str, int] = {}

    def add(self, wanted: str, element: HtmlElement) -> str:
        """Give an element this id, or else the first of id-1, id-2… that is free."""
        name = wanted
        while name in self.elements:
            self._counts[wanted] = self._counts.get(wanted, 0) + 1
            name = f"{wanted}-{self._counts[wanted]}"
        self.elements[name] = element
        self._loose.setdefault(loosely(name), element)
        self._unaccented.setdefault(_without_accents(name), element)
        if element.tag in HEADINGS:
            self._loose.setdefault(loosely(title_of(element)), element)
        return name

    def exactly(self, name: str) -> HtmlElement | None:
        """The element with this id, or the heading that Obsidian names by those above it, as in `Bear#Attacks`."""
        if "#" not in name:
            return self.elements.get(name, self.elements.get(name.lower()))
        found = _heading_at(name, self.outline)
        return self.embedded.get(loosely(name)) if found is None else found

    def find(self, name: str) -> HtmlElement | None:
        """The element with this id, or with one that differs only in punctuation or accents, or with these words."""
        name = name.rpartition("#")[2] if "#^" in name else name
        exact = self.exactly(name)
        near = self._loose.get(loosely(name) or name, self._unaccented.get(_without_accents(name) or name))
        return near if exact is None else exact


def _without_accents(name: str) -> str:
    return loosely(unicodedata.normalize("NFKD", name))


def ids_of(root: HtmlElement) -> Ids:
    """Those of one note's tree, before it is part of any document."""
    ids = Ids()
    ids.outline = [heading for heading in root.iter(*HEADINGS) if EMBEDDED not in heading.attrib]
    for element in root.iterfind(".//*"):
        if element.tag in HEADINGS or "id" in element.attrib:
            ids.add(element.get("id") or slug(title_of(element)), element)
    return ids


def _heading_at(path: str, headings: Sequence[HtmlElement]) -> HtmlElement | None:
    """The first heading to stand under each of those that the path names. A path may skip levels."""
    name, _, rest = path.partition("#")
    for place, heading in enumerate(headings):
        if (loosely(name) or name) in (title_of(heading), *map(loosely, (title_of(heading), heading.get("id", "")))):
            found = _heading_at(rest, _under(heading, headings[place + 1 :])) if rest else heading
            if found is not None:
                return found
    return None


def _under(heading: HtmlElement, following: Sequence[HtmlElement]) -> list[HtmlElement]:
    return list(takewhile(lambda each: level_of(each) > level_of(heading), following))


class Targets:
    def __init__(self, parts: Sequence[Part], locate: Locate, report: Report, *, is_repeated: bool) -> None:
        """`is_repeated` parts, such as cards, can't be referred to, so their headings get no ids."""
        self.everywhere = Ids()
        # The ids that an author typed on headings.
        self.typed: dict[str, HtmlElement] = {}
        self.typed_headings: set[HtmlElement] = set()
        # The first element of each file.
        self.starts: dict[str, HtmlElement] = {}
        self._by_file: dict[tuple[int, str], Ids] = {}
        for part in parts:
            for element in part.root.iterfind(".//*[@id]"):
                name = element.get("id", "")
                is_second = name in self.ids_in(part, file_of(element) or part.source).elements
                if is_second and element.tag in HEADINGS and not is_repeated:
                    report.error(f"Two headings have the id '{name}'.", "Rename one.", *locate(position_of(element)))
                if is_second:
                    del element.attrib["id"]
                    continue
                self._add(part, name, element)
                if element.tag in HEADINGS:
                    self.typed.setdefault(name, element)
                    self.typed_headings.add(element)
        headings = [(part, heading) for part in parts for heading in part.root.iter(*HEADINGS)]
        # A link leads to a heading in its own place sooner than to an embedded copy.
        for part, heading in sorted(headings, key=lambda pair: EMBEDDED in pair[1].attrib):
            embedded_as = heading.attrib.pop(EMBEDDED) if EMBEDDED in heading.attrib else None
            if not is_repeated:
                self._name_heading(part, heading, embedded_as)
        for part in () if is_repeated else parts:
            self._note_starts(part)

    def ids_in(self, part: Part, file: str) -> Ids:
        """The ids of a file, as a link in `part` sees them."""
        return self._by_file.setdefault((part.copy, file), Ids())

    def id_of(self, element: HtmlElement) -> str:
        if "id" not in element.attrib:
            element.set("id", self.everywhere.add("start", element))
        return element.get("id", "")

    def _add(self, part: Part, name: str, element: HtmlElement) -> None:
        for file in self._files_of(part, element):
            self.ids_in(part, file).add(name, element)
        element.set("id", self.everywhere.add(name, element))

    def _name_heading(self, part: Part, heading: HtmlElement, embedded_as: str | None) -> None:
        if "id" not in heading.attrib:
            self._add(part, slug(title_of(heading)), heading)
        for ids in (self.everywhere, *(self.ids_in(part, file) for file in self._files_of(part, heading))):
            if embedded_as is None:
                ids.outline.append(heading)
            elif embedded_as:
                ids.embedded.setdefault(loosely(embedded_as), heading)

    def _note_starts(self, part: Part) -> None:
        """A link to a file leads to its title, if it has one."""
        for element in (*part.root.iter(*HEADINGS), *part.root):
            for file in self._files_of(part, element):
                self.starts.setdefault(file, element)

    @staticmethod
    def _files_of(part: Part, element: HtmlElement) -> Iterable[str]:
        """Its own file, and the content file that includes that one."""
        return dict.fromkeys(filter(None, (file_of(element), part.source)))
