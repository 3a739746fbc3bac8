"""What the kinds that are made of prose have in common."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import Any, ClassVar, NamedTuple

from rulepress.document.elements import new_element, title_of
from rulepress.document.layout.art import place_art
from rulepress.document.layout.columns import free_wide_blocks
from rulepress.document.layout.length import classes_for_length, keep_ending_together, keep_tables_together
from rulepress.document.layout.measure import Measure
from rulepress.document.layout.opening import settle_preamble
from rulepress.document.layout.tables import let_tall_blocks_break
from rulepress.document.layout.tidy import tidy
from rulepress.document.layout.titles import fit_title
from rulepress.document.tree import Part
from rulepress.keys import FileNames, key
from rulepress.kinds.kind import Kind, Reader
from rulepress.paper import Paper

MM_PER_POINT = 25.4 / 72
LINE_HEIGHT = 1.3
# In ems of the body type.
LARGEST_TITLE = 4
WITHOUT_STAMP = 'body{string-set:title attr(data-title),stamp ""}footer.site{display:none}\n'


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

    needed_key = "content"
    # The CSS class of each part, and what messages call one.
    role: ClassVar[str]
    noun: ClassVar[str] = "page"
    # As its style sheet sets them.
    usual_area: ClassVar[TextArea]

    @property
    def prose(self) -> list[str]:
        return list(self.content)

    @property
    def flows(self) -> bool:
        return self.auto_layout if self.flow is None else self.flow

    def text_area(self, paper: Paper) -> TextArea:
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
        return css + (WITHOUT_STAMP if self.auto_layout and not is_computed else "")

    def parts(self, reader: Reader) -> list[Part]:
        return self.arranged(self.content_parts(reader), reader)

    def content_parts(self, reader: Reader, **values: Any) -> list[Part]:
        """A part for each # heading of the content. `values` are for its tags."""
        files = (reader.read("content", file, self.role, **values) for file in self.content)
        parts = self.split(files, reader, flows=self.flows)
        if not self.auto_layout:
            return parts
        if len(parts) == 1 and parts[0].root.find(".//h1") is None:
            parts[0].root.insert(0, new_element("h1", reader.title))
        for part in parts:
            part.classes.append("plain")
            tidy(part.root)
        return settle_preamble(parts, self.measure(reader.paper))

    def split(self, files: Iterable[Part], reader: Reader, *, flows: bool) -> list[Part]:
        parts = [part for file in files for part in self._pieces(file, reader, flows)]
        if not parts:
            raise reader.nothing_to_print()
        return parts

    def arranged(self, parts: list[Part], reader: Reader) -> list[Part]:
        """The parts with their pictures placed, and laid out by their shape if the document asks for that."""
        page = self.measure(reader.paper)
        for part in parts:
            place_art(part.root, reader.size_of, reader.styled_classes, is_automatic=self.auto_layout)
        parts = self.laid_out(parts, reader)
        for part in parts:
            self.fit_titles(part, reader, most_lines=3, every=self.auto_layout)
            if part.flows:
                keep_tables_together(part.root)
                let_tall_blocks_break(part.root, page)
            if self.auto_layout:
                free_wide_blocks(part.root, page)
                keep_ending_together(part.root, page)
        return parts

    def laid_out(self, parts: list[Part], reader: Reader) -> list[Part]:
        for part in parts if self.auto_layout else ():
            part.classes += classes_for_length(part.root)
        return parts

    def fit_titles(self, part: Part, reader: Reader, *, most_lines: int, every: bool) -> None:
        """Let headings with the class `fit`, and if `every` then all # headings, shrink to fit their page."""
        for heading in part.root.iter("h1", "h2"):
            is_asked = "fit" in heading.classes and "fit" not in reader.styled_classes
            if is_asked or (every and heading.tag == "h1"):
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


def number_headings(parts: list[Part], first: int) -> None:
    """Panels and pocket pages have no folios, so their headings carry the numbers that references give."""
    for number, part in enumerate(parts, 1):
        heading = part.root.find("h1")
        if number >= first and not part.flows and heading is not None:
            heading.set("data-number", str(number))
