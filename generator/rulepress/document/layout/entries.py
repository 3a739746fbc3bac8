"""Finds runs of entries, such as monsters, spells or items, and sets them to run on."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from itertools import accumulate, groupby, pairwise
from statistics import median

from lxml.html import HtmlElement

from rulepress.document.chapters import shift_headings
from rulepress.document.elements import new_element, title_of, tree_of
from rulepress.document.layout.blocks import Headed, sibling_sections, table_in, wrap
from rulepress.document.layout.measure import Measure, columns_of
from rulepress.document.layout.stats import set_stats_apart, stat_blocks
from rulepress.document.tree import Part

FEWEST_WITH_STATS = 3
# With no stats to go by, it takes this many short chapters to make a list of things.
FEWEST_WITHOUT_STATS = 12
LONGEST_TITLE = 60
# In pages of one column.
LONGEST_ENTRY = 2.5
SHORT_ENTRY = 0.3
# An entry up to this share of a column is kept whole. A longer one would leave too large a gap.
WHOLE_IN_COLUMNS = 0.7
WHOLE_ON_PAGE = 0.48
NARROWEST_COLUMN = 15


def entry_runs(sections: Sequence[Headed], page: Measure) -> list[list[Headed]]:
    """The runs of entries among sibling sections. A heading's class `entry` or `no-entry` settles it."""
    if not _may_hold_a_run(sections):
        return []
    runs = []
    for may_be, group in groupby(sections, lambda section: _may_be_entry(section, page)):
        run = list(group)
        sure = [place for place, each in enumerate(run) if "entry" in each.heading.classes or stat_blocks(each.body)]
        is_asked = any("entry" in each.heading.classes for each in run)
        if may_be and (is_asked or len(sure) >= max(FEWEST_WITH_STATS, len(run) / 2)):
            runs.append(run[sure[0] : sure[-1] + 1])
        elif may_be and len(run) >= FEWEST_WITHOUT_STATS and _are_things(run) and _are_short(run, page):
            runs.append(run)
    return runs


def gather_entries(parts: list[Part], title: str, page: Measure) -> list[Part]:
    """Make one chapter, with this title, of each run of chapters that are really entries."""
    titled = {part.root[0]: part for part in parts if len(part.root) and part.root[0].tag == "h1"}
    sections = [Headed(heading, list(heading.itersiblings())) for heading in titled]
    gathered: dict[int, Part | None] = {}
    for run in entry_runs(sections, page):
        members = [titled[section.heading] for section in run]
        root = tree_of("")
        for member, section in zip(members, run, strict=True):
            shift_headings(member.root, 1)
            section.heading.classes.add("entry")
            root.extend(section.blocks)
        root.insert(0, new_element("h1", title))
        gathered |= dict.fromkeys(map(id, members))
        asks = frozenset().union(*(member.asks for member in members))
        gathered[id(members[0])] = replace(members[0], root=root, asks=asks, label=f"the entries of '{title}'")
    return [kept for part in parts if (kept := gathered.get(id(part), part))]


def set_entries(root: HtmlElement, page: Measure, columns: int) -> None:
    """Wrap each entry, with its stats set apart. On a page of one column, short ones are set in two."""
    for level in range(2, 7):
        for sections in sibling_sections(root, level):
            for run in entry_runs(sections, page):
                count = 2 if columns == 1 and _suit_two_columns(run, page) else columns
                entries = [_wrapped(section, page.column(count), count) for section in run]
                if count != columns:
                    wrap(entries, "entries text-columns").set("data-columns", str(count))


def _may_hold_a_run(sections: Sequence[Headed]) -> bool:
    """Most chapters can be passed over before they are measured, which is slow."""
    if len(sections) >= FEWEST_WITHOUT_STATS or any("entry" in each.heading.classes for each in sections):
        return True
    return sum(bool(stat_blocks(each.body)) for each in sections) >= FEWEST_WITH_STATS


def _may_be_entry(section: Headed, page: Measure) -> bool:
    classes = section.heading.classes
    if "entry" in classes or "no-entry" in classes:
        return "entry" in classes
    if len(title_of(section.heading)) > LONGEST_TITLE or any("entry" in each.classes for each in section.body):
        return False
    longest = LONGEST_ENTRY * (1.6 if stat_blocks(section.body) else 0.4)
    # Block by block, since a whole chapter is slow to measure.
    return all(share <= longest for share in accumulate(map(page.share, section.blocks)))


def _are_things(run: Sequence[Headed]) -> bool:
    """Sections of rules follow an argument. A list of things is in the order of the alphabet, or one to a chapter."""
    titles = [title_of(section.heading).casefold() for section in run]
    ascending = sum(first <= second for first, second in pairwise(titles))
    return run[0].heading.tag == "h1" or ascending >= 0.85 * (len(titles) - 1)


def _are_short(run: Sequence[Headed], page: Measure) -> bool:
    return median(page.share(*each.blocks) for each in run) <= SHORT_ENTRY


def _suit_two_columns(run: Sequence[Headed], page: Measure) -> bool:
    column = page.column(2)
    tables = [table for each in run for block in each.body if (table := table_in(block)) is not None]
    wide = [table for table in tables if sum(each.narrowest for each in columns_of(table)) > column.width]
    fits = column.width >= NARROWEST_COLUMN and len(wide) <= len(run) / 20
    # A picture shrinks with its column, so only the words count.
    words = median(page.share(*(block for block in each.blocks if not _is_plain_picture(block))) for each in run)
    return fits and len(run) >= 4 and words <= SHORT_ENTRY


def _is_plain_picture(block: HtmlElement) -> bool:
    return block.tag == "figure" and block.get("data-layout") in (None, "wide-picture")


def _wrapped(section: Headed, column: Measure, count: int) -> HtmlElement:
    is_short = column.share(*section.blocks) <= (WHOLE_ON_PAGE if count == 1 else WHOLE_IN_COLUMNS)
    section.heading.classes.discard("entry")
    section.heading.classes.add("entry-title")
    entry = wrap(section.blocks, "entry kept-whole" if is_short else "entry")
    set_stats_apart(section.body)
    return entry
