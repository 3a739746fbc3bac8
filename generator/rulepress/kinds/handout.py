"""A handout: whole sheets to read or fill in, printed once or for each row of a table."""

from __future__ import annotations

from typing import Self

from rulepress.document.fields import fill_fields
from rulepress.document.tree import Part
from rulepress.keys import key
from rulepress.kinds.kind import FromTable, Orientation, Reader
from rulepress.kinds.pages import Pages
from rulepress.options import Options
from rulepress.paper import Paper, Size


class Handout(Pages, FromTable):
    orientation: Orientation = key("Which way up the sheet is.", "portrait")

    role = "sheet"
    smallest_type = 9.0
    styles = ("styles/handout.css", "pages/plain.css")

    def with_options(self, options: Options) -> Self:
        # A handout that was composed for one way up stays so, while the screens beside it turn.
        if self.auto_layout and options.orientation:
            return super().with_options(options).model_copy(update={"orientation": options.orientation})
        return super().with_options(options)

    def page_size(self, paper: Paper) -> Size:
        return paper.size.turned if self.orientation == "landscape" else paper.size

    def parts(self, reader: Reader) -> list[Part]:
        if not self.table:
            return self.content_parts(reader)
        parts = []
        for copy, row in enumerate(reader.rows()):
            for part in self.content_parts(reader, row=row):
                fill_fields(part.root, row)
                part.copy = copy
                part.label += f", for row {copy + 1}"
                parts.append(part)
        return parts
