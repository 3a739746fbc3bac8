"""Finds the roll tables on a document's finished pages, and describes how each is rolled.

All that is said of a result is read from the page, so that the data can't hold more than the page shows.
"""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field

from lxml.html import HtmlElement

from rulepress.document.elements import level_of, title_of
from rulepress.document.tree import PageTable, Part
from rulepress.markup.tags import BLOCK_TAGS
from rulepress.markup.tree import HEADINGS, loosely, rows_of
from rulepress.tables import RollTable
from rulepress.tables.elements import cells_of
from rulepress.tables.layout import Shape
from rulepress.tables.naming import DICE, without_dice
from rulepress.tables.results import LINK, Link
from rulepress.tables.rolling import Place, describe_roll

# Until its document is whole, a table's `data-roll` is one of these, and then its number or name.
WRITTEN_TABLE = "written:"
DECLARED_TABLE = "declared:"
# In letters: with more words than these before its table, a section is about something else.
LONGEST_INTRODUCTION = 200
MOST_TABLES_FOR_A_LINK = 12
_ASIDES = re.compile(r"(?<!\S)(?:range|chance|tone|footnote|footnote-call)(?!\S)")
_MARK = re.compile(r"(\d{1,5})\.(\d{1,5})\.(\d{1,5})")


def mark_entries(element: HtmlElement, table: RollTable) -> None:
    """For one that prints as it was laid out, before any row or cell is moved or added.

    In `data-entry`, a range has DIE.ROW and a result DIE.ROW.COLUMN. A merged or shared cell has several.
    """
    if table.shape is Shape.LIST:
        items = element.findall("li")
        for row, entry in enumerate(table.entries):
            assert entry.place
            items[entry.place[0]].set("data-entry", f"0.{row} 0.{row}.0")
        return
    cells = [cells_of(row) for row in rows_of(element)]
    marks: dict[tuple[int, int], list[str]] = {}
    for die, each in enumerate((table, *table.beside)):
        for row, entry in enumerate(each.entries):
            for ending, place in (("", entry.place), *((f".{n}", at) for n, at in enumerate(entry.places))):
                if place:
                    marks.setdefault(place, []).append(f"{die}.{row}{ending}")
    for (row, position), names in marks.items():
        cells[row][position].set("data-entry", " ".join(names))


@dataclass
class _Figure:
    element: HtmlElement
    name: str
    table: RollTable
    # Its own heading last.
    headings: tuple[HtmlElement, ...]

    @property
    def title(self) -> str:
        above = self.element.getprevious()
        is_titled = above is not None and "table-title" in above.classes
        caption = above if is_titled else next(self.element.iter("caption"), None)
        titles = [_words(each, []) for each in (caption, *self.headings[-1:]) if each is not None]
        return next(filter(None, (without_dice(each) for each in titles if not DICE.fullmatch(each))), "")


@dataclass
class _Links:
    """What the links and titles of a document lead to."""

    figures: list[_Figure]
    parts: Sequence[Part]
    _by_id: dict[str, HtmlElement] = field(default_factory=dict)
    _by_title: dict[str, list[_Figure]] = field(default_factory=dict)

    def of(self, link: HtmlElement) -> Link:
        words = title_of(link)
        if name := link.get("data-table"):
            return Link(words, (name,), is_declared=True)
        if not self._by_id:
            self._by_id = {each.get("id", ""): each for part in self.parts for each in part.root.iterfind(".//*[@id]")}
        address = link.get("href", "")
        target = self._by_id.get(address[1:]) if address.startswith("#") else None
        if target is None:
            return Link(words)
        if target.tag not in HEADINGS:
            holders = (target, *target.iterancestors())
            found = [
                each for each in self.figures if each.element in holders[:3] and target.tag not in ("td", "tr", "li")
            ]
            return _link_to(words, found, is_table=True)
        found = [each for each in self.figures if target in each.headings]
        return _link_to(words, found, is_table=len(found) == 1 and _opens_with(target, found[0].element))

    def titled(self, title: str) -> Link | None:
        if not self._by_title:
            for figure in self.figures:
                self._by_title.setdefault(loosely(figure.title).removesuffix("table"), []).append(figure)
        found = self._by_title.get(loosely(title), [])
        return _link_to(title, found, is_table=False) if len(found) == 1 else None


def _link_to(words: str, figures: Sequence[_Figure], *, is_table: bool) -> Link:
    if not 0 < len(figures) <= MOST_TABLES_FOR_A_LINK:
        return Link(words)
    return Link(words, tuple(each.name for each in figures), is_table, figures[0].table.dice)


def _opens_with(heading: HtmlElement, figure: HtmlElement) -> bool:
    letters = 0
    for block in heading.itersiblings("*"):
        if block is figure or block in figure.iterancestors():
            return True
        letters += len(block.text_content())
        if block.tag != "p" or letters > LONGEST_INTRODUCTION or re.search(r"\b(?:HP|AC|HD)\b", block.text_content()):
            break
    return False


def find_page_tables(
    parts: Sequence[Part], written: Sequence[RollTable], declared: Mapping[str, RollTable]
) -> list[PageTable]:
    """In the order of the pages. `written` are those typed into prose, by their numbers."""
    figures = list(_figures(parts, written, declared))
    links = _Links(figures, parts)
    found = []
    for figure in figures:
        texts = {place: _text_and_links(cell, links) for place, cell in _cells(figure)}
        roll = describe_roll(figure.title, figure.table, texts, links.titled)
        found.append(PageTable(figure.element, figure.name, figure.headings, roll))
    return found


def _figures(
    parts: Sequence[Part], written: Sequence[RollTable], declared: Mapping[str, RollTable]
) -> Iterator[_Figure]:
    tables = {f"{WRITTEN_TABLE}{number}": table for number, table in enumerate(written)}
    tables |= {f"{DECLARED_TABLE}{name}": table for name, table in declared.items()}
    headings: tuple[HtmlElement, ...] = ()
    count = 0
    for part in parts if tables else ():
        for element in part.root.iter(*HEADINGS, "div", "table", "ol", "figure", "section"):
            if element.tag in HEADINGS:
                headings = (*(each for each in headings if level_of(each) < level_of(element)), element)
            elif (key := element.get("data-roll", "")) in tables:
                count += 1
                # Its number among those that were read would tell of tables that aren't printed.
                name = key.removeprefix(DECLARED_TABLE) if key.startswith(DECLARED_TABLE) else f"#{count}"
                yield _Figure(element, name, tables[key], headings)


def _cells(figure: _Figure) -> Iterator[tuple[Place, HtmlElement]]:
    dice = (figure.table, *figure.table.beside)
    marked = figure.element.findall(".//*[@data-entry]")
    for cell in marked:
        for die, row, column in (map(int, each) for each in _MARK.findall(cell.get("data-entry", ""))):
            if die < len(dice) and row < len(dice[die].entries):
                yield (die, row, column), cell
    table = None if marked else next(figure.element.iter("table"), None)
    for row, cells in enumerate([] if table is None else table.findall("tbody/tr")[: len(figure.table.entries)]):
        results = (cell for cell in cells_of(cells) if not _ASIDES.search(cell.get("class", "")))
        yield from (((0, row, column), cell) for column, cell in enumerate(results))


def _text_and_links(cell: HtmlElement, links: _Links) -> tuple[str, list[Link]]:
    anchors: list[HtmlElement] = []
    text = _words(cell, anchors, LINK)
    return text, [links.of(anchor) for anchor in anchors]


def _words(element: HtmlElement, anchors: list[HtmlElement], stand_in: str = "") -> str:
    """Without footnotes or chances. Given a `stand_in` for links, they are added to `anchors`."""

    def pieces(parent: HtmlElement) -> Iterator[str]:
        yield parent.text or ""
        for child in parent:
            if (
                not isinstance(child.tag, str)
                or child.tag in ("script", "style")
                or _ASIDES.search(child.get("class", ""))
            ):
                pass
            elif stand_in and (child.get("data-table") or (child.tag == "a" and child.get("href"))):
                anchors.append(child)
                yield stand_in
            else:
                yield from (" " * (child.tag in BLOCK_TAGS or child.tag == "br"), *pieces(child))
            yield child.tail or ""

    return " ".join(("".join(pieces(element)) if len(element) else element.text or "").split())
