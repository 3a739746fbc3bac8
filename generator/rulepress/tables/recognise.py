"""Whether a grid is a roll table, and if so which column and dice make it one."""

import re
from dataclasses import replace
from enum import Enum, auto

from rulepress.problems import Report, RulepressError
from rulepress.tables import naming
from rulepress.tables.chances import is_chance_header
from rulepress.tables.coverage import check_coverage, runs_of
from rulepress.tables.grid import Grid, Record, key, text_cell
from rulepress.tables.layout import mostly, straightened
from rulepress.tables.naming import Named
from rulepress.tables.ranges import is_range, read_range, span_between
from rulepress.tables.roll_table import (
    RollTable,
    read_spans,
    table_of_ranges,
    table_of_weights,
    ways_to_roll,
)
from rulepress.tables.weights import even_die, is_weight

_WEIGHT_HEADERS = {"weight", "weights", "weighting", "frequency", "poids", "gewicht", "peso", "вес"}
_MAX_TITLE = 60


class UnclearDice(RulepressError):
    """A table looks rolled on, but which dice it takes can't be told."""


class Setting(Enum):
    """Where a table stands, which decides how much may be taken for granted."""

    ASKED_FOR = auto()
    ALONE = auto()
    IN_PROSE = auto()


def recognise(grid: Grid, setting: Setting, report: Report, dice: str = "") -> RollTable | None:
    """None for a table of some other kind. A roll table with faults raises them."""
    if len(grid.header.cells) < 2:
        return None
    grid = straightened(grid)
    names = grid.header.texts
    ranged = [each for each in range(len(names)) if mostly(is_range, grid.column(each))]
    headed = {each: named for each in ranged if (named := naming.named_in_header(names[each]))}
    weighed = _weight_column(grid, setting)
    # A column headed % holds percentile rolls if it comes first and they fit; else chances or weights.
    if 0 in ranged and names[0] == "%" and _fits(grid, 0, "d%"):
        headed = {0: Named("d%")}
    if headed:
        return _by_header(grid, headed, setting, report, dice)
    column = next((each for each in ranged if naming.is_roll_header(names[each])), None)
    if column is None and weighed is not None:
        return table_of_weights(grid, weighed, dice, report)
    if column is None and 0 in ranged and (setting is Setting.ASKED_FOR or naming.is_neutral_header(names[0])):
        column = 0
    return None if column is None else _by_context(grid, column, setting, report, dice)


def recognise_list(grid: Grid, setting: Setting, report: Report, dice: str = "") -> RollTable | None:
    named = Named(dice) if dice else _named_above(grid)
    if named and not named.modified and grid.rows and grid.column(0)[0] == "11":
        # Markdown renumbers 16, 21 as 16, 17, so a d66 list takes its numbers from the dice.
        faces = list(ways_to_roll(named.dice))
        if len(faces) == len(grid.rows) and faces[0] == 11:
            pairs = zip(faces, grid.rows, strict=True)
            rows = (Record((text_cell(str(face)), row.cells[1]), row.line) for face, row in pairs)
            grid = replace(grid, rows=tuple(rows))
    return _by_context(grid, 0, setting, report, dice) if grid.rows else None


def _by_header(grid: Grid, headed: dict[int, Named], setting: Setting, report: Report, dice: str) -> RollTable | None:
    column, named = next(iter(headed.items()))
    if setting is not Setting.ASKED_FOR:
        crossed = len(grid.header.cells) > 2 and all(map(is_range, grid.header.texts[1:]))
        if crossed or named.modified or len(set(headed.values())) > 1:
            return None
        if column > 0 and not _fits(grid, column, named.dice):
            return None
        if not dice and re.search(r"\d ?(?:/ ?\d*d\d|\+$)", grid.header.texts[column]):
            raise UnclearDice(
                f"The dice in '{grid.header.texts[column]}' are unclear.",
                "For odds, head the column with one roll, such as d6 or 2d6+1.",
            )
    return table_of_ranges(titled(grid), column, dice or _unmodified(named), report)


def _by_context(grid: Grid, column: int, setting: Setting, report: Report, dice: str) -> RollTable | None:
    named = Named(dice) if dice else _named_above(grid)
    says_roll = naming.is_roll_header(grid.header.texts[column])
    if setting is Setting.ASKED_FOR:
        dice = _unmodified(named) if named else _inferred(grid, column)
    elif named and not named.modified and (says_roll or _nearly_fits(grid, column, named.dice)):
        dice = named.dice
    elif not named and says_roll and setting is Setting.ALONE:
        dice = _inferred(grid, column)
    else:
        return None
    return table_of_ranges(titled(grid), column, dice, report)


def _named_above(grid: Grid) -> Named | None:
    in_titles = (naming.named_in_text(title, is_title=True) for title in reversed(grid.titles))
    return next(filter(None, in_titles), None) or naming.named_in_text(grid.introduction, is_title=False)


def titled(grid: Grid) -> Grid:
    """A short line above a table serves as its title when it has no other."""
    if grid.titles or not 0 < len(grid.introduction) <= _MAX_TITLE or grid.introduction.endswith("."):
        return grid
    return replace(grid, titles=(grid.introduction.rstrip(": "),))


def _unmodified(named: Named) -> str:
    if named.modified:
        raise RulepressError(
            f"The odds depend on what is added to {named.dice}.",
            f"Name the dice with a number, such as {named.dice}+1, or as plain {named.dice}.",
        )
    return named.dice


def _fits(grid: Grid, column: int, dice: str) -> bool:
    faults = Report()
    with faults.catching():
        spans = [(span, "", None) for span in read_spans(grid, column, dice)]
        check_coverage(spans, ways_to_roll(dice), dice, faults)
    return not faults.failed


def _nearly_fits(grid: Grid, column: int, dice: str) -> bool:
    """Five items under "d6" are a table one short; three steps under "roll d20" are no table."""
    values = list(ways_to_roll(dice))
    spans = [span for text in grid.column(column) if (span := read_range(text, dice))]
    covered = sum(stop - start for span in spans for start, stop in runs_of(span, values))
    inside = [values[0] <= end <= values[-1] for span in spans for end in span.ends]
    return 3 * covered > 2 * len(values) and 5 * sum(inside) >= 4 * len(inside)


def _inferred(grid: Grid, column: int) -> str:
    spans = read_spans(grid, column, "d100")
    ends = [end for span in spans for end in span.ends]
    low, high = min(ends), max(ends)
    closed = not any(None in part for span in spans for part in span.parts)
    if closed and low == 1:
        return even_die(high)
    if closed and (low, high) in ((11, 66), (111, 666)) and set("".join(map(str, ends))) <= set("123456"):
        return f"d{high}"
    guess = f"{low}d{high // low}" if closed and low > 1 and high % low == 0 else "2d6"
    raise UnclearDice(
        f"No dice are named, and different dice would give the rolls {span_between(low, high).label} "
        "different odds, so the table is ambiguous.",
        f"Name the dice, such as {guess}, at the head of the column or in a title just above.",
    )


def _weight_column(grid: Grid, setting: Setting) -> int | None:
    names = [key(name) for name in grid.header.texts]
    asked = setting is Setting.ASKED_FOR
    found = [each for each, name in enumerate(names) if name in _WEIGHT_HEADERS]
    if asked and not (naming.is_neutral_header(names[0]) and mostly(is_range, grid.column(0))):
        found += [each for each, name in enumerate(names) if is_chance_header(name)]
    column = next((each for each in found if mostly(is_weight, grid.column(each))), None)
    if column is None or asked or {"result", "outcome"} & set(names):
        return column
    # Equipment lists put the name first, and tables of encumbrance climb by weight.
    texts = grid.column(column)
    climbs = texts == sorted(set(texts), key=lambda text: (len(text), text))
    plain = setting is Setting.ALONE or (len(names) == 2 and not climbs and all(map(is_weight, texts)))
    return column if column == 0 and plain else None
