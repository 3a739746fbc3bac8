"""A zine or book: covers, contents and chapters, folded and stapled."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import ClassVar

from lxml.html import HtmlElement

from rulepress.choices.keys import key
from rulepress.choices.suffixes import is_picture
from rulepress.document.elements import new_element, title_of, tree_of
from rulepress.document.layout.blocks import wrap
from rulepress.document.layout.contents import (
    LINES_IN_A_COLUMN,
    USEFUL,
    depth_of_contents,
    drop_chapter_contents,
    index_of,
    unfold_contents,
)
from rulepress.document.layout.covers import Faces
from rulepress.document.layout.opening import take_notice, take_title_picture
from rulepress.document.layout.titles import mark_running_heads
from rulepress.document.tree import Part
from rulepress.kinds.book import Book
from rulepress.kinds.kind import Paged, Reader
from rulepress.kinds.pages import TextArea
from rulepress.markup.tree import HEADINGS
from rulepress.paper import Paper, Plan, Size, booklet_order, page_size, plan_book
from rulepress.paper.book import gutter_for
from rulepress.paper.booklet import THICKEST_PAPER

# How many headings, and letters, earn plain prose a list of contents.
HEADINGS_FOR_CONTENTS = 6
LETTERS_FOR_CONTENTS = 4_000
# A contents of fewer lines stands under the title of a book that has one.
LINES_UNDER_TITLE = 19
# Widths of page, in millimetres.
SMALL_PAGE = 125
WIDE_PAGE = 190


class Zine(Book):
    cover: str = key("A picture, or a Markdown or HTML file, for the front cover.")
    cover_title: bool = key("Whether to set the title, subtitle and author over the cover's picture.", False)
    back_cover: str = key("The same for the back cover.")
    contents_page: bool = key("Whether to add a contents page.", True)
    index: bool = key("Whether to add an index of the entries and the terms marked {.index}.", False)
    creep: float = key("The paper's thickness in mm, to offset creep.", 0.0, ge=0, le=THICKEST_PAPER)

    role = "chapter"
    smallest_type = 8.5
    has_spreads = True
    is_book = True
    head_room = 7.0
    foot_room = 6.5
    # Book printers ask for half an inch.
    safe_margin = 12.7
    usual_area = TextArea(top=13.2, side=13, bottom=19.5, points=9.8)
    option_keys: ClassVar[Mapping[str, str]] = {
        **{name: name for name in ("creep", "size", "columns", "cover", "cover_title", "back_cover")},
        "with_index": "index",
    }

    @property
    def styles(self) -> tuple[str, ...]:
        return (*super().styles, "styles/covers.css", *["styles/running.css"] * self.auto_layout)

    @property
    def prose(self) -> list[str]:
        return [name for name in (self.cover, *self.content, self.back_cover) if name and not is_picture(name)]

    @property
    def flows(self) -> bool:
        return self.flow is not False

    def page_size(self, paper: Paper) -> Size:
        return page_size(self.size) if self.size else paper.half

    def own_area(self, paper: Paper) -> TextArea:
        width = self.page_size(paper).width
        is_in_columns = self._columns(paper) > 1
        area = self.usual_area._replace(points=9.6) if self.auto_layout else self.usual_area
        if width < SMALL_PAGE:
            area = TextArea(top=9, side=9, bottom=15, points=8.7)
        elif width >= WIDE_PAGE:
            # One column needs wide margins and larger type, or its lines would be too long to read.
            area = TextArea(top=17, side=17 if is_in_columns else 30, bottom=23, points=10.2 if is_in_columns else 11.5)
        elif is_in_columns:
            area = area._replace(points=9)
        # A running head carries the folio at the top.
        return area._replace(top=area.bottom + 1, bottom=area.top) if self.auto_layout else area

    def columns_for(self, part: Part, reader: Reader) -> int:
        return self._columns(reader.paper)

    def gutter_css(self, pages: int) -> str:
        gutter = gutter_for(pages)
        inner = f"calc(var(--side) + {gutter:g}mm)"
        sides = f"@page:right{{margin-left:{inner}}}@page:left{{margin-right:{inner}}}"
        # A cover isn't bound in.
        sides += "@page back-cover{margin-left:var(--side);margin-right:var(--side)}"
        return f"{sides}:root{{--gutter:{gutter:g}mm}}" if gutter else ""

    def saving(self, pages: int, plan: Plan) -> str:
        is_worth_it = plan.kind == "booklet" and pages > 8 and pages % 4 in (1, 2) and not self.pages
        return f"To save a sheet, fit it to {pages // 4 * 4} pages with --pages {pages // 4 * 4}." * is_worth_it

    def parts(self, reader: Reader) -> list[Part]:
        chapters = self.content_parts(reader)
        notice = picture = None
        if self.auto_layout:
            notice = None if self.back_cover else take_notice(chapters[0])
            # Without its picture, such a book would hold only a title.
            is_bare = len(chapters) == 1 and len(chapters[0].root) <= 2
            picture = None if self.cover or is_bare else take_title_picture(chapters[0], reader.title, reader.size_of)
        chapters = self.arranged(chapters, reader)
        chapters += self._index(chapters, reader)
        if self.auto_layout:
            mark_running_heads(chapters)
        faces = Faces(reader.heading_width, reader.size.height / reader.size.width)
        front = self._front(reader, picture, faces)
        contents = self._contents(chapters, reader)
        return [front, *contents, *chapters, self._back(reader, notice, faces)]

    def plan(self, parts: Sequence[Paged], pages: int, paper: Paper) -> Plan:
        return plan_book(pages, self.page_size(paper), paper, self.creep, cover_pages(parts))

    def shop_order(self, parts: Sequence[Paged], pages: int) -> Sequence[int | None]:
        return booklet_order(pages)

    def _columns(self, paper: Paper) -> int:
        return self.columns or (2 if self.auto_layout and self.page_size(paper).width >= WIDE_PAGE else 1)

    def _front(self, reader: Reader, picture: HtmlElement | None, faces: Faces) -> Part:
        part = self._cover(reader, "cover", self.cover, "pages/cover.html")
        if self.cover_title and is_picture(self.cover):
            self._add_title(part, reader, faces)
            return part
        if self.cover_title:
            reader.warn("cover-title", "There is no cover picture to set the title over.", "Name one with --cover.")
        if self.auto_layout and not self.cover and faces.set_front(part.root, picture):
            part.classes += ["typographic", *["illustrated"] * (picture is not None)]
            return part
        title = part.root.find("h1")
        if picture is not None and title is not None:
            title.addnext(picture)
            wrap([picture], "cover-art")
        self.fit_titles(
            part, reader, most_lines=2 if picture is not None else 4, every=self.auto_layout or not self.cover
        )
        return part

    def _add_title(self, cover: Part, reader: Reader, faces: Faces) -> None:
        words = reader.read("cover-title", "pages/cover.html", "cover")
        if not faces.set_front(words.root, None, is_over_picture=True):
            wrap(list(words.root), "cover-face")
        cover.root.extend(list(words.root))
        cover.classes.append("titled")

    def _back(self, reader: Reader, notice: HtmlElement | None, faces: Faces) -> Part:
        part = self._cover(reader, "back-cover", self.back_cover, "pages/back.html")
        if self.auto_layout and not self.back_cover:
            for colophon in part.root.xpath(".//div[contains(@class, 'colophon')]/p[@class='note']"):
                if notice is not None:
                    colophon.addprevious(notice)
                if not reader.has_computed:
                    colophon.drop_tree()
            if notice is not None and notice.getparent() is None:
                part.root.append(notice)
            part.classes += ["typographic"] * faces.set_back(part.root)
        return part

    def _cover(self, reader: Reader, role: str, file: str, template: str) -> Part:
        if is_picture(file):
            part = reader.picture(role, file, role)
            part.classes.append("cover-picture")
        else:
            part = reader.read(role, file or template, role)
        part.label = f"the {role.replace('-', ' ')}"
        if (heading := part.root.find("h1")) is not None:
            part.classes += heading.classes
        return part

    def _contents(self, chapters: list[Part], reader: Reader) -> list[Part]:
        """The contents page, unless the book has a contents of its own, or too little to fill one."""
        drop_chapter_contents(chapters)
        own = [nav for part in chapters for nav in part.root.iterfind(".//nav[@data-depth]")]
        titles = [title for part in chapters for title in part.root.iter("h1")]
        is_above_own = titles and title_of(titles[0]) == reader.title and chapters[0].root.find("nav") is not None
        if self.auto_layout and (len(titles) == 1 or is_above_own):
            titles[0].classes.add("unlisted")
        for heading in (each for part in chapters for each in part.root.iter(*HEADINGS)) if self.auto_layout else ():
            # A gamebook's numbered sections are found by their numbers.
            if title_of(heading).rstrip(".").isdecimal() and heading.tag != "h1":
                heading.classes.add("unlisted")
        depth, lines = depth_of_contents(chapters, *[2 * LINES_IN_A_COLUMN] * (not self.auto_layout))
        for nav in own:
            if nav.get("data-depth") == "auto":
                self._give_depth(nav, depth, lines)
                nav.classes.update(["amid-text"] * self.auto_layout)
        letters = sum(len(part.root.text_content()) for part in chapters)
        is_slight = lines < HEADINGS_FOR_CONTENTS or letters < LETTERS_FOR_CONTENTS
        if own or not self.contents_page or (self.auto_layout and is_slight):
            return []
        if self.auto_layout and lines < (LINES_UNDER_TITLE if len(titles) == 1 else USEFUL + 2):
            nav = _nav_in(chapters[0], is_below_title=len(titles) == 1, heading=reader.say("contents"))
            self._give_depth(nav, depth, lines)
            return []
        page = self.split([reader.read("contents", "pages/contents.html", "contents")], reader, flows=True)
        for nav in page[0].root.iterfind(".//nav[@data-depth]") if self.auto_layout else ():
            self._give_depth(nav, depth, lines)
        for part in page if self.auto_layout else ():
            part.columns = 1
            part.classes.append("plain")
        return page

    def _give_depth(self, nav: HtmlElement, depth: int, lines: int) -> None:
        """The press may cut a planned list's depth, and chooses its columns."""
        nav.set("data-depth", str(depth))
        if self.auto_layout:
            nav.set("data-fit", "depth")
            unfold_contents(nav)
        else:
            nav.set("data-columns", "2" if lines > LINES_IN_A_COLUMN else "1")

    def _index(self, chapters: list[Part], reader: Reader) -> list[Part]:
        terms = index_of(chapters) if self.index else None
        if terms is None:
            if self.index:
                reader.warn("index", "There is nothing to index.", "Mark each term like this: [grapple]{.index}.")
            return []
        root = tree_of("")
        root.extend([new_element("h1", reader.say("index")), terms])
        index = Part(root=root, role="chapter", position=chapters[-1].position, label="the index", flows=True)
        if self.auto_layout:
            index.columns = 1
            index.classes.append("plain")
        else:
            terms.set("data-columns", "2")
        return [index]


def cover_pages(parts: Sequence[Paged]) -> set[int]:
    return {page for part in parts if part.role in ("cover", "back-cover") for page in part.pages}


def _nav_in(chapter: Part, *, is_below_title: bool, heading: str) -> HtmlElement:
    """A short contents stands on the first page: after the book's opening words, or else above its first chapter."""
    nav = new_element("nav", classes="short-contents amid-text")
    section = chapter.root.find("h2") if is_below_title else None
    if section is not None:
        section.addprevious(nav)
    elif is_below_title:
        chapter.root.insert(1, nav)
    else:
        nav.append(new_element("p", heading, "contents-title"))
        chapter.root.insert(0, nav)
    return nav
