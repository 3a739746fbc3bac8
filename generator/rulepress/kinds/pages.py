"""What the kinds that are made of prose have in common."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import Any, ClassVar

from rulepress.document.elements import new_element, title_of
from rulepress.document.plain_layout import classes_for_length, keep_tables_together
from rulepress.document.tree import Part
from rulepress.keys import FileNames, key
from rulepress.kinds.kind import Kind, Reader


class Pages(Kind):
    content: FileNames = key("Markdown or HTML files. Each # heading starts a page or panel.", [])
    flow: bool | None = key("Whether text may run on to another page. Only a zine's does by default.", None)
    auto_layout: bool = key("Whether to choose a layout from the shape of the content, as for a single file.", False)

    needed_key = "content"
    # The CSS class of each part, and what messages call one.
    role: ClassVar[str]
    noun: ClassVar[str] = "page"

    @property
    def prose(self) -> list[str]:
        return list(self.content)

    @property
    def flows(self) -> bool:
        return self.auto_layout if self.flow is None else self.flow

    def parts(self, reader: Reader) -> list[Part]:
        return self.content_parts(reader)

    def content_parts(self, reader: Reader, **values: Any) -> list[Part]:
        """A part for each # heading of the content. `values` are for its tags."""
        files = (reader.read("content", file, self.role, **values) for file in self.content)
        parts = self.split(files, reader, flows=self.flows)
        if self.auto_layout:
            self.lay_out_plainly(parts, reader)
        return parts

    def split(self, files: Iterable[Part], reader: Reader, *, flows: bool) -> list[Part]:
        parts = [part for file in files for part in self._pieces(file, reader, flows)]
        if not parts:
            raise reader.nothing_to_print()
        return parts

    def lay_out_plainly(self, parts: list[Part], reader: Reader) -> None:
        if len(parts) == 1 and parts[0].root.find(".//h1") is None:
            parts[0].root.insert(0, new_element("h1", reader.title))
        for part in parts:
            part.classes += ["plain", *self.classes_for(part)]

    def classes_for(self, part: Part) -> list[str]:
        return classes_for_length(part.root)

    def _pieces(self, file: Part, reader: Reader, flows: bool) -> Iterator[Part]:
        noun = "chapter" if flows and self.role == "chapter" else self.noun
        for part in file.split_at_headings():
            part.flows = flows
            part.label = f"a {noun} of '{reader.name}'"
            if (heading := part.root.find("h1")) is not None:
                part.label = f"the {noun} '{title_of(heading)}' of '{reader.name}'"
                # A class on the heading styles the whole part.
                part.classes += heading.classes
            if flows:
                keep_tables_together(part.root)
            yield part


def number_headings(parts: list[Part], first: int) -> None:
    """Panels and pocket pages have no folios, so their headings carry the numbers that references give."""
    for number, part in enumerate(parts, 1):
        heading = part.root.find("h1")
        if number >= first and not part.flows and heading is not None:
            heading.set("data-number", str(number))
