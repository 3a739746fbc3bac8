"""The one cost that a plan minimises: the sum of these, over its pages, columns, breaks and forms.

A paragraph split across a page turn costs about 10, a quarter of a page left empty about 100, and what a typesetter
would never do 10,000. Nothing is forbidden outright, so there is always a plan.
"""

from __future__ import annotations

from rulepress.planning.slices import Cut

NEVER = 10_000.0
# What the author asked for outweighs any rule of ours, and lost text outweighs that.
ASKED = 100 * NEVER
OVERFULL = 100 * ASKED

# A column break that costs this much is a last resort.
BAD_BREAK = 140.0

PAGE = 20.0
BLANK_PAGE = 2_000.0
# A page that is less full than this holds only a few lines.
FEW_LINES = 0.3
NEARLY_EMPTY = 1_500.0
# Of the first chapter starting on the page of the contents.
AFTER_CONTENTS = 400.0
# Of a section that names the running head not starting a page.
MAJOR_SECTION = 14.0

# Breaks, by what they part.
BEFORE_HEADING = Cut(0, 0, 0)
BETWEEN_BLOCKS = Cut(1, 2, 4)
BETWEEN_ITEMS = Cut(3, 4, 8)
IN_PARAGRAPH = Cut(3, 5, 10)
# Of a table, box or entry that no page can hold.
IN_LONG_BLOCK = Cut(4, 6, 12)
# Of one that a spread can hold, and of one that a page can.
IN_SPREAD_BLOCK = Cut(4, 6, 80)
IN_WHOLE_BLOCK = Cut(45, 90, NEVER)
IN_WHOLE_TABLE = Cut(110, 170, NEVER)
# Of one within another, such as an entry's stats.
IN_INNER_BLOCK = Cut(120, 200, NEVER)
# Of a map or diagram that is typed in lines.
IN_DRAWING = Cut(600, 600, 600)
IN_SHORT_SECTION = Cut(3, 6, 24)
# Of a chapter, or a section that names the running head, that a spread can hold; and of one that a page can.
IN_SHORT_CHAPTER = Cut(0, 0, 30)
IN_PAGE_CHAPTER = Cut(0, 18, 45)
# Of the first lines of a chapter or section from the rest, and of its last lines.
IN_CHAPTER_OPENING = Cut(0, 90, 150)
IN_CHAPTER_CLOSING = Cut(0, 110, 160)
IN_SECTION_OPENING = Cut(10, 22, 45)
IN_SECTION_CLOSING = Cut(6, 10, 22)
TABLE_FROM_TEXT = Cut(6, 16, 45)
# On a screen: of a box that is short, of middling length, nearly a column long, or longer; and of a topic.
IN_SHORT_BOX = Cut(600, NEVER, NEVER)
IN_BOX = Cut(250, 1_200, 1_200)
IN_TALL_BOX = Cut(130, 480, 480)
# Of one with a table across the page, whose text must then cross the page too.
IN_WIDE_BOX = Cut(10, 480, 480)
IN_LONG_BOX = Cut(50, 200, 200)
# Besides, of a table that a column can hold.
IN_BOXED_TABLE = Cut(400, 0, 0)
# Of two tables in a box that isn't short, since each stands by itself.
BETWEEN_TABLES = Cut(15, 150, 150)
# Of the boxes under one heading, if they are few.
IN_FAMILY = Cut(20, 260, 260)
IN_TOPIC = Cut(3, 80, 80)
# A stray line, row or item at either end.
STRAY = Cut(150, 200, 400)
# A block that a page can hold, but not under its heading, is split sooner than parted from it.
FROM_ITS_HEADING = Cut(3 * NEVER, 3 * NEVER, 3 * NEVER)
BESIDE_FLOAT = Cut(ASKED, ASKED, ASKED)
# Before a chapter that is asked to run on.
AGAINST_RUNNING_ON = Cut(0, 30, 30)
IN_CONTENTS = Cut(0, 220, 260)
MAP_FROM_KEY = Cut(0, 0, 700)

# Forms, against a block's best.
OTHER_FORM = 12.0
CRAMPED = 150.0
NEEDLESSLY_WIDE = 50.0
UNFOLDED = 60.0
PICTURE_MOVED = 15.0
FOR_EACH_BLOCK_PASSED = 5.0


def of_looseness(ratio: float) -> float:
    """Of a whole page's spaces stretched or tightened."""
    return (26 if ratio > 0 else 28) * ratio * ratio


def of_emptiness(share: float) -> float:
    """Of this share of a page left empty in mid-chapter."""
    return 380 * share + 500 * share * share


def of_waste(share: float) -> float:
    """Besides, of this share left empty of a page that is to be filled, such as a screen's panel."""
    return 600 * share + 5000 * max(share - 0.07, 0) + 12_000 * max(share - 0.1, 0)


def of_ending(share: float) -> float:
    """Of this share left empty at the end of a chapter."""
    return 30 * share + 450 * share * share


def of_running_on(pages: float) -> float:
    """Of a chapter this long that doesn't start a page."""
    return min(30 + 22 * pages, 125)
