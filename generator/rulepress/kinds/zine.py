"""A zine or book: covers, contents and chapters, folded and stapled."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import ClassVar

from rulepress.document.elements import new_element
from rulepress.document.tree import Part
from rulepress.keys import key
from rulepress.kinds.kind import Paged, Reader
from rulepress.kinds.pages import Pages
from rulepress.paper import Paper, Plan, Size, booklet_order, plan_booklet
from rulepress.paper.booklet import THICKEST_PAPER

# How many headings earn plain prose a list of contents, and a page for it.
HEADINGS_FOR_CONTENTS = 6
HEADINGS_FOR_CONTENTS_PAGE = 14


class Zine(Pages):
    cover: str = key("A file for the front cover, in place of the plain one.")
    back_cover: str = key("A file for the back cover.")
    contents_page: bool = key("Whether to add a contents page.", True)
    creep: float = key("The paper's thickness in mm, to offset creep.", 0.0, ge=0, le=THICKEST_PAPER)

    role = "chapter"
    smallest_type = 8.5
    # Book printers ask for half an inch.
    safe_margin = 12.7
    option_keys: ClassVar[Mapping[str, str]] = {"creep": "creep"}
    styles = ("styles/zine.css", "pages/plain.css")

    @property
    def prose(self) -> list[str]:
        return [name for name in (self.cover, *self.content, self.back_cover) if name]

    @property
    def flows(self) -> bool:
        return self.flow is not False

    def page_size(self, paper: Paper) -> Size:
        return paper.half

    def parts(self, reader: Reader) -> list[Part]:
        chapters = self.content_parts(reader)
        front = _cover(reader, "cover", self.cover or "pages/cover.html")
        contents = self._contents(chapters, reader)
        back = _cover(reader, "back-cover", self.back_cover or "pages/back.html")
        return [front, *contents, *chapters, back]

    def classes_for(self, part: Part) -> list[str]:
        return []

    def plan(self, parts: Sequence[Paged], pages: int, paper: Paper) -> Plan:
        return plan_booklet(pages, paper, self.creep)

    def shop_order(self, parts: Sequence[Paged], pages: int) -> Sequence[int | None]:
        return booklet_order(pages)

    def _contents(self, chapters: list[Part], reader: Reader) -> list[Part]:
        if not self.contents_page or any(part.root.find(".//nav[@data-depth]") is not None for part in chapters):
            return []
        headings = sum(len(list(part.root.iter("h1", "h2"))) for part in chapters)
        if self.auto_layout and headings < HEADINGS_FOR_CONTENTS:
            return []
        if self.auto_layout and len(chapters) == 1 and headings < HEADINGS_FOR_CONTENTS_PAGE:
            _list_sections(chapters[0])
            return []
        return self.split([reader.read("contents", "pages/contents.html", "contents")], reader, flows=True)


def _cover(reader: Reader, role: str, file: str) -> Part:
    part = reader.read(role, file, role)
    part.label = f"the {role.replace('-', ' ')}"
    if (heading := part.root.find("h1")) is not None:
        part.classes += heading.classes
    return part


def _list_sections(chapter: Part) -> None:
    """A short zine lists its sections under its opening words."""
    for title in chapter.root.iter("h1"):
        title.classes.add("unlisted")
    for section in chapter.root.findall("h2")[:1]:
        contents = new_element("nav")
        contents.set("data-depth", "2")
        section.addprevious(contents)
