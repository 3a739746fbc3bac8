"""What the kinds that are made of prose have in common."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from itertools import groupby
from statistics import median
from typing import Any, ClassVar, NamedTuple, Self

from lxml.html import HtmlElement

from rulepress.choices.keys import FileNames, key
from rulepress.choices.options import Options
from rulepress.document.chapters import raise_early_chapters
from rulepress.document.elements import new_element, title_of
from rulepress.document.entries import gather_entries, mark_entries
from rulepress.document.headings import close_level_gaps
from rulepress.document.layout.art import place_art
from rulepress.document.layout.columns import let_tall_blocks_break
from rulepress.document.layout.measure import Measure
from rulepress.document.layout.opening import settle_preamble
from rulepress.document.layout.packed import CHOSEN, PACKED, are_breaks_for_pages, mark_topics, strip_for_packing
from rulepress.document.layout.tables import keep_tables_together, mark_tables
from rulepress.document.layout.tidy import drop_idle_rules, hang_labelled_lines, tidy
from rulepress.document.layout.titles import fit_title
from rulepress.document.rooms import mark_rooms
from rulepress.document.tree import Part
from rulepress.kinds.kind import Kind, Reader, Room, Selecting
from rulepress.paper import Paper
from rulepress.paper.sizes import length_of
from rulepress.reporting.problems import RulepressError

MM_PER_POINT = 25.4 / 72
LINE_HEIGHT = 1.3
# In ems of the body type.
LARGEST_TITLE = 4
# A run of this many entries, whose usual one has no more letters than this, takes two columns.
FEWEST_ENTRIES_ACROSS = 4
LONGEST_ENTRY_ACROSS = 2_500
# In millimetres: the least text that margins must leave, across and down.
SMALLEST_AREA = 30
# A source that is this many times too long for a sheet has its sections chosen, as a screen's are.
FAR_TOO_LONG = 2.5
WITHOUT_STAMP = 'body{string-set:title attr(data-title),stamp ""}footer.site{display:none}\n'
_FITTING_REMEDY = "To fit it to a number of pages, give it auto-layout = true."


class TextArea(NamedTuple):
    """A page's margins in millimetres, and the size of its body type in points."""

    top: float
    side: float
    bottom: float
    points: float


class Pages(Kind):
    content: FileNames = key("Markdown or HTML files, folders or patterns. Each # heading starts a page or panel.", [])
    flow: bool | None = key("Whether text may run on to another page. Only a zine's does by default.", None)
    auto_layout: bool = key("Whether to choose a layout from the shape of the content, as for a single file.", False)
    pages: int | None = key("Fit it to this many pages, covers included. It needs auto-layout.", None, ge=1, le=2000)
    type_size: float | None = key("The body type, in points.", None, ge=6, le=36)
    margin: str = key('The margin round the text, such as "15mm" or "0.5in".')

    needed_key = "content"
    # The CSS class of each part, and what messages call one.
    role: ClassVar[str]
    noun: ClassVar[str] = "page"
    # As its style sheet sets them.
    usual_area: ClassVar[TextArea]
    # The millimetres that its running head and its footer take within the margins.
    head_room: ClassVar[float] = 0
    foot_room: ClassVar[float] = 4.5

    def with_options(self, options: Options) -> Self:
        chosen = {"pages": options.pages, "type_size": options.type_size, "margin": options.margin}
        return super().with_options(options).replaced(**{key: value for key, value in chosen.items() if value})

    @property
    def wanted_pages(self) -> int | None:
        return self.pages

    def type_range(self, usual: float) -> tuple[float, float]:
        return (usual, usual) if self.type_size else super().type_range(usual)

    @property
    def prose(self) -> list[str]:
        return list(self.content)

    @property
    def is_automatic(self) -> bool:
        return self.auto_layout

    @property
    def flows(self) -> bool:
        return self.auto_layout if self.flow is None else self.flow

    def text_area(self, paper: Paper) -> TextArea:
        area = self.own_area(paper)
        if not self.margin:
            return area
        margin = length_of(self.margin)
        size = self.page_size(paper)
        if min(size) - 2 * margin < SMALLEST_AREA:
            raise RulepressError(f"A margin of {self.margin} leaves no room on a page of {size}.", "Make it narrower.")
        # What is printed in a margin keeps as far from the edge as the text does.
        head, foot = (self.head_room, 0) if self.auto_layout and self.head_room else (0, self.foot_room)
        return area._replace(top=margin + head, side=margin, bottom=margin + foot)

    def own_area(self, paper: Paper) -> TextArea:
        """That which suits its page, if no margin is asked for."""
        return self.usual_area

    def measure(self, paper: Paper) -> Measure:
        size = self.page_size(paper)
        area = self.text_area(paper)
        em = area.points * MM_PER_POINT
        return Measure((size.width - 2 * area.side) / em, (size.height - area.top - area.bottom) / em / LINE_HEIGHT)

    def page_css(self, paper: Paper, *, is_computed: bool) -> str:
        area = self.text_area(paper)
        scale = area.points / self.usual_area.points
        margins = f"--top:{area.top:g}mm;--side:{area.side:g}mm;--bottom:{area.bottom:g}mm"
        css = f":root{{{margins};--type-scale:{scale:.3g}}}\n"
        if area != self.usual_area:
            css += f"@page{{margin:{area.top:g}mm {area.side:g}mm {area.bottom:g}mm}}\n"
        if self.type_size:
            css += f"@media print{{.part{{font-size:{self.type_size:g}pt!important}}}}\n"
        return css + (WITHOUT_STAMP if self.auto_layout and not is_computed else "")

    def parts(self, reader: Reader) -> list[Part]:
        return self.arranged(self.content_parts(reader), reader)

    def content_parts(self, reader: Reader, **values: Any) -> list[Part]:
        """A part for each # heading of the content. `values` are for its tags."""
        files = reader.content("content", self.content, self.role, self.selecting(reader), **values)
        for file in files if self.auto_layout and self.is_book else ():
            raise_early_chapters(file.root)
        return self.tidied(self.split(files, reader, flows=self.flows), reader)

    def selecting(self, reader: Reader) -> Selecting:
        return Selecting(self.take)

    def room(self, reader: Reader, pages: int, most_pages: float, points: float) -> Room:
        """So many pages in type of about this size, if the whole source would take more than `most_pages`."""
        columns = self.packed_columns(reader)
        page = self.measure(reader.paper)
        usual = self.text_area(reader.paper).points
        sizes = (usual / (self.type_size or size) for size in (self.type_range(usual)[0], points))
        smallest, aimed = (Measure(page.width * share, page.height * share).column(columns) for share in sizes)
        return Room(smallest, most_pages * columns, aimed, pages * columns, pages)

    def packed_columns(self, reader: Reader) -> int:
        return 1

    def is_packed(self, reader: Reader) -> bool:
        """Whether it is for looking things up: whole boxes under bands, which fill a number of pages."""
        return False

    def tidied(self, parts: list[Part], reader: Reader) -> list[Part]:
        if not self.auto_layout:
            if self.pages:
                reader.warn(
                    "pages", f"'{reader.name}' is composed by hand, so it keeps its own pages.", _FITTING_REMEDY
                )
            return parts
        if len(parts) == 1 and parts[0].root.find(".//h1") is None:
            parts[0].root.insert(0, new_element("h1", reader.title))
        for part in parts:
            part.classes.append("plain")
            tidy(part.root)
        return settle_preamble(parts, reader.title)

    def split(self, files: Iterable[Part], reader: Reader, *, flows: bool) -> list[Part]:
        parts = [part for file in files for part in self._pieces(file, reader, flows)]
        if not parts:
            raise reader.nothing_to_print()
        return parts

    def arranged(self, parts: list[Part], reader: Reader) -> list[Part]:
        """The parts with their pictures placed; and if the press is to plan their pages, with their blocks marked."""
        for part in parts:
            place_art(part.root, reader.size_of, is_automatic=self.auto_layout)
        parts = self._for_planning(parts, reader) if self.auto_layout else self.composed_by_hand(parts, reader)
        for part in parts:
            self.fit_titles(part, reader, most_lines=3, every=self.auto_layout and PACKED not in part.classes)
            if part.flows:
                keep_tables_together(part.root)
            if part.flows and not self.auto_layout:
                let_tall_blocks_break(part.root, self.measure(reader.paper))
        return parts

    def composed_by_hand(self, parts: list[Part], reader: Reader) -> list[Part]:
        return parts

    def columns_for(self, part: Part, reader: Reader) -> int:
        return 1

    def may_run_on(self) -> bool | None:
        """Whether a # heading follows on, without starting a page. None leaves it to the plan."""
        return None

    def _for_planning(self, parts: list[Part], reader: Reader) -> list[Part]:
        close_level_gaps(parts)
        is_packed = self.is_packed(reader)
        is_packed_whole = is_packed and not reader.is_selection
        keeps_breaks = is_packed_whole and are_breaks_for_pages(parts, self.measure(reader.paper))
        parts = gather_entries(parts, reader.title) if self.flows else parts
        for part in parts:
            mark_tables(part.root)
        mark_entries([part.root for part in parts])
        for part in parts:
            mark_rooms(part.root)
            drop_idle_rules(part.root)
            hang_labelled_lines(part.root)
            if is_packed:
                strip_for_packing(part.root, keeps_breaks=keeps_breaks)
                part.classes = [PACKED, *(name for name in part.classes if name in ("plain", "new-page", CHOSEN))]
            else:
                _mark_short_entries(part.root)
            part.columns = self.packed_columns(reader) if is_packed else self.columns_for(part, reader)
            runs_on = "run-on" in part.classes or (None if is_packed else self.may_run_on())
            part.runs_on = False if "new-page" in part.classes else runs_on
        if is_packed:
            # Each page names the document, so its title needs no band of its own.
            if parts[1:] and title_of(parts[0].root) == reader.title and parts[0].root.find(".//img") is None:
                del parts[0]
            mark_topics(parts, "" if self.role == "panel" else reader.title)
        return parts

    def fit_titles(self, part: Part, reader: Reader, *, most_lines: int, every: bool) -> None:
        """Let headings with the class `fit`, and if `every` then all # headings, shrink to fit their page."""
        for heading in part.root.iter("h1", "h2"):
            if "fit" in heading.classes or (every and heading.tag == "h1"):
                is_usual_size = part.role == self.role and not heading.get("class")
                room = self.measure(reader.paper).width / LARGEST_TITLE if is_usual_size else 0
                fit_title(heading, reader.heading_width, most_lines, room)

    def _pieces(self, file: Part, reader: Reader, flows: bool) -> Iterator[Part]:
        noun = "chapter" if flows and self.role == "chapter" else self.noun
        for part in file.split_at_headings():
            part.flows = flows
            part.label = f"a {noun} of '{reader.name}'"
            if (heading := part.root.find("h1")) is not None:
                part.label = f"the {noun} '{title_of(heading)}' of '{reader.name}'"
                # A class on the heading styles the whole part.
                part.classes += heading.classes
            yield part


def _mark_short_entries(root: HtmlElement) -> None:
    """They are set in two columns, if the page is wide enough."""
    for is_entry, group in groupby(root, lambda block: "entry" in block.classes):
        run = list(group) if is_entry else []
        if (
            len(run) >= FEWEST_ENTRIES_ACROSS
            and median(len(each.text_content()) for each in run) <= LONGEST_ENTRY_ACROSS
        ):
            for entry in run:
                entry.set("data-across", "2")


def number_headings(parts: list[Part], first: int) -> None:
    """Panels and pocket pages have no folios, so their headings carry the numbers that references give."""
    for number, part in enumerate(parts, 1):
        heading = part.root.find("h1")
        if number >= first and not part.flows and heading is not None:
            heading.set("data-number", str(number))
