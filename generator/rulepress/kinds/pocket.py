"""A pocket zine: eight small pages, folded from one side of one sheet."""

from __future__ import annotations

from collections.abc import Sequence
from math import ceil

from rulepress.document.layout.packing import pack
from rulepress.document.layout.run_on import run_on
from rulepress.document.tree import Part
from rulepress.kinds.kind import Paged, Reader
from rulepress.kinds.pages import Pages, TextArea, number_headings
from rulepress.paper import Paper, Plan, Size, plan_pocket
from rulepress.paper.booklet import POCKET_PAGES

# The share of a page by which a length may be underestimated.
SPARE = 0.1


class Pocket(Pages):
    role = "leaf"
    smallest_type = 7.0
    has_fixed_places = True
    usual_area = TextArea(top=7.5, side=7.5, bottom=7.5, points=8.3)

    def page_size(self, paper: Paper) -> Size:
        return paper.eighth

    def parts(self, reader: Reader) -> list[Part]:
        pages = super().parts(reader)
        number_headings(pages, first=2)
        return pages

    def laid_out(self, parts: list[Part], reader: Reader) -> list[Part]:
        if not self.auto_layout:
            return parts
        page = self.measure(reader.paper)
        # Eight pages can't spare one for each heading of a longer text.
        is_too_long = sum(ceil(page.share(part.root) + SPARE) for part in parts) > POCKET_PAGES
        parts = run_on(parts, page, 1, is_too_long)
        for part in parts:
            pack(part.root, page)
        return parts

    def plan(self, parts: Sequence[Paged], pages: int, paper: Paper) -> Plan:
        return plan_pocket(pages, paper)
