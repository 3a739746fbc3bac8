"""Lists and tables that are numbered as a die is, though none is named. They can be rolled, and print no odds."""

from collections.abc import Container, Iterator
from dataclasses import replace

from lxml.html import HtmlElement

from rulepress.markup.tree import rows_of
from rulepress.reporting.problems import Report, RulepressError
from rulepress.tables import fitting, naming
from rulepress.tables.elements import cells_of, grid_of_element
from rulepress.tables.grid import Grid
from rulepress.tables.layout import Shape, straightened
from rulepress.tables.manner import dice_of_columns, with_manner
from rulepress.tables.nearby import Change, read_nearby
from rulepress.tables.roll_table import RollTable, table_of_ranges
from rulepress.tables.sections import with_inherited_dice

# A shorter list is as likely to be steps.
SIDES = (20, 100)
_NUMBER_HEADERS = ("", "#", "no", "no.", "n", "nr", "nr.", "number")


def find_numbered(
    root: HtmlElement, file: str, known: Container[HtmlElement]
) -> Iterator[tuple[HtmlElement, RollTable]]:
    """Those of parsed Markdown, but for the `known` roll tables."""
    likely = {each for each in root.iter("ol", "table") if each not in known and _is_likely(each)}
    for element, inherited in with_inherited_dice(root) if likely else ():
        try:
            table = (
                _table(replace(grid_of_element(element, file), inherited=inherited), element)
                if element in likely
                else None
            )
        except RulepressError:
            continue
        if table:
            yield element, table


def _is_likely(element: HtmlElement) -> bool:
    """A quick look, since reading a table is slow."""
    if element.tag == "ol":
        return len(element.findall("li")) in SIDES
    firsts = [cells[0].text_content().strip() for row in rows_of(element)[:3] if (cells := cells_of(row))]
    return (
        bool(firsts)
        and (_is_number_header(firsts[0]) or firsts[0] == "1")
        and any(text.lstrip("0").startswith("1") for text in firsts)
    )


def _is_number_header(name: str) -> bool:
    return name.casefold() in _NUMBER_HEADERS or naming.is_roll_header(name)


def _table(grid: Grid, element: HtmlElement) -> RollTable | None:
    grid, shape = (grid, Shape.LIST) if element.tag == "ol" else straightened(grid)
    if len(grid.header.cells) < 2 or not _is_number_header(grid.header.texts[0]):
        return None
    dice = next((f"d{sides}" for sides in (*SIDES, len(grid.rows)) if fitting.fits_exactly(grid, 0, f"d{sides}")), "")
    # Where dice are named and weren't understood, a plain die would be the wrong one.
    told = (*grid.titles, grid.introduction)
    named = [each for text in told for each in naming.dice_named(text)]
    if not dice or not all(naming.is_same_roll(each, dice) for each in named) or any(map(naming.qualification, told)):
        return None
    if grid.inherited and grid.inherited.doubt:
        return None
    table = table_of_ranges(grid, 0, dice, shape, Report())
    if not (int(dice[1:]) in SIDES or (len(table.header) > 1 and dice_of_columns(table))):
        return None
    return with_manner(table, grid) if read_nearby(grid, dice).change <= Change.REPEATED else None
