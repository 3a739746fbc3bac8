"""Sheet geometry as data: what lands where on paper, and how to print it. Lengths are millimetres."""

from rulepress.paper.book import plan_book, plan_loose
from rulepress.paper.booklet import booklet_order, plan_booklet, plan_pocket
from rulepress.paper.cards import MAX_OFFSET, plan_cards
from rulepress.paper.diagram import diagram
from rulepress.paper.grid import Flip, cards_per_sheet
from rulepress.paper.plan import Duplex, Instruction, Mark, Placement, Plan, Side, plan_single
from rulepress.paper.sizes import CARD_NAMES, PAPERS, PRINTER_MARGIN, Box, Paper, Size, card_size, page_size

__all__ = [
    "CARD_NAMES",
    "MAX_OFFSET",
    "PAPERS",
    "PRINTER_MARGIN",
    "Box",
    "Duplex",
    "Flip",
    "Instruction",
    "Mark",
    "Paper",
    "Placement",
    "Plan",
    "Side",
    "Size",
    "booklet_order",
    "card_size",
    "cards_per_sheet",
    "diagram",
    "page_size",
    "plan_book",
    "plan_booklet",
    "plan_cards",
    "plan_loose",
    "plan_pocket",
    "plan_single",
]
