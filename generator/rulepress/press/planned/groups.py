"""Says which of a galley's blocks change form together, and which of its lists may fold."""

from __future__ import annotations

from lxml.html import HtmlElement

from rulepress.document.elements import new_element
from rulepress.document.layout.blocks import table_in
from rulepress.markup.tree import HEADINGS

FEWEST_ITEMS_IN_FOLD = 3
FEWEST_IN_SERIES = 4
# In letters, of an item of a list that may fold.
LONGEST_SHORT_ITEM = 70


def grouped(root: HtmlElement, longest_lead_in: int) -> list[list[HtmlElement]]:
    """A float goes with the block after it. A table takes its own heading, and the short line that introduces it."""
    groups: list[list[HtmlElement]] = []
    for block in list(root):
        group = [block]
        if groups and floats(groups[-1][-1]):
            group = groups.pop() + group
        elif table_in(block) is not None:
            above = groups[-1] if groups else []
            if len(above) == 1 and above[0].tag == "p" and len(above[0].text_content()) <= longest_lead_in:
                group = groups.pop() + group
            # A heading over several tables isn't the first one's own.
            following = block.getnext()
            is_alone = following is None or table_in(following) is None
            if groups and len(groups[-1]) == 1 and groups[-1][0].tag in HEADINGS[1:] and is_alone:
                group = groups.pop() + group
        groups.append(group)
    if groups and floats(groups[-1][-1]):
        groups[-1].append(new_element("div"))
    return groups


def floats(block: HtmlElement) -> bool:
    layouts = set(block.get("data-layout", "").split())
    return bool({"left", "right", "sidebar"} & layouts) and not {"in-line", "span"} & layouts


def mark_short_lists(root: HtmlElement) -> None:
    """Mark the lists whose items are worth measuring across: those that may fold, and the contents."""
    short = []
    for block in root.xpath("ul | ol | div[contains(@class, 'figure')]/ol"):
        is_plain = not block.xpath("li/ul | li/ol | li/p[2] | li/table | .//img | *[not(self::li)]")
        is_short = all(len(item.text_content()) <= LONGEST_SHORT_ITEM for item in block)
        if is_plain and is_short and len(block) > 1 and "book-index" not in block.classes:
            short.append(block)
    long = [block for block in short if len(block) >= 2 * FEWEST_ITEMS_IN_FOLD]
    # Many lists of names all fold alike, however few items some have.
    is_series = len(long) >= FEWEST_IN_SERIES and 2 * len(long) >= len(short)
    for block in (*(short if is_series else long), *root.xpath("nav[@data-fit]/ul")):
        block.set("data-short", "series" * is_series)


def short_list_in(block: HtmlElement) -> HtmlElement | None:
    found = block.xpath("(self::ul | self::ol | self::div/ol)[@data-short]")
    return found[0] if found else None
