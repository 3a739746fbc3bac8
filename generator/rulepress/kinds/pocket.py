"""A pocket zine: eight small pages, folded from one side of one sheet."""

from __future__ import annotations

from collections.abc import Sequence

from rulepress.document.tree import Part
from rulepress.kinds.kind import Paged, Reader
from rulepress.kinds.pages import Pages, number_headings
from rulepress.paper import Paper, Plan, Size, plan_pocket


class Pocket(Pages):
    role = "leaf"
    smallest_type = 7.0
    has_fixed_places = True
    styles = ("styles/pocket.css", "pages/plain.css")

    def page_size(self, paper: Paper) -> Size:
        return paper.eighth

    def parts(self, reader: Reader) -> list[Part]:
        pages = self.content_parts(reader)
        number_headings(pages, first=2)
        return pages

    def classes_for(self, part: Part) -> list[str]:
        return []

    def plan(self, parts: Sequence[Paged], pages: int, paper: Paper) -> Plan:
        return plan_pocket(pages, paper)
