"""Whether a grid is a roll table, and if so which column and dice make it one."""

from dataclasses import replace
from enum import Enum, auto

from rulepress.reporting.problems import Report, RulepressError
from rulepress.rules.bands import Basis
from rulepress.tables import fitting, naming
from rulepress.tables.cells import key, text_cell
from rulepress.tables.chances import is_chance_header
from rulepress.tables.errors import UnclearDice
from rulepress.tables.grid import Grid
from rulepress.tables.layout import Shape, holds_ranges, mostly, straightened
from rulepress.tables.naming import Doubt, Named
from rulepress.tables.nearby import Change, read_nearby
from rulepress.tables.ranges import TENS, is_range
from rulepress.tables.roll_table import RollTable, table_of_ranges, table_of_weights, ways_to_roll
from rulepress.tables.several_dice import grids_by_die, is_nested, results_follow, rolled_columns
from rulepress.tables.weights import is_weight

_WEIGHT_HEADERS = {"weight", "weights", "weighting", "frequency", "poids", "gewicht", "peso", "вес"}
_MAX_TITLE = 60
_MOST_QUOTED = 80
_NAME_THEM = "For odds, head the column of ranges with the whole roll, such as 2d6+1, 4d6kh3 or 2d20kh."
_SAY_THE_WHOLE_ROLL = (
    "For odds, head the column of ranges with the whole roll, such as 2d6kh1 or d6ro1. "
    "If those words are about another roll, move them under a heading of their own."
)
_GIVE_RANGES = (
    "For odds, give ranges in place of weights, headed with the whole roll, such as 2d6kh1. "
    "If those words are about another roll, move them under a heading of their own."
)
_NAME_THEM_ABOVE = "For odds, name the whole roll and no more just above it, as in 'Roll 2d6.'"


class Setting(Enum):
    """Where a table stands, which decides how much may be taken for granted."""

    ASKED_FOR = auto()
    ALONE = auto()
    IN_PROSE = auto()


def recognise(grid: Grid, setting: Setting, report: Report, dice: str = "") -> RollTable | None:
    """None for a table of some other kind. A roll table with faults, or with unclear dice, raises them."""
    if len(grid.header.cells) < 2:
        return None
    grid, shape = straightened(grid)
    names = grid.header.texts
    ranged = [each for each in range(len(names)) if holds_ranges(grid.column(each))]
    headed = {each: named for each in ranged if (named := naming.named_in_header(names[each]))}
    # A column headed % holds percentile rolls if it comes first and they fit; else chances or weights.
    if 0 in ranged and names[0] == "%" and fitting.fits(grid, 0, "d%"):
        headed = {0: Named("d%")}
    column = next(iter(headed), next((each for each in ranged if naming.is_roll_header(names[each])), None))
    if column is None and (weighed := _weight_column(grid, setting)) is not None:
        table = table_of_weights(grid, weighed, dice, report)
        return table if dice else _weights_as_told(grid, table)
    if column is None and 0 in ranged and (setting is Setting.ASKED_FOR or naming.is_neutral_header(names[0])):
        column = 0
    if column is None:
        return None
    if shape is Shape.PLAIN and (column or not naming.says_only_dice(names[0])):
        shape = Shape.DOWN
    if setting is not Setting.ASKED_FOR and headed and len(names) > 2 and all(map(is_range, names[1:])):
        # With ranges along the top as well, two rolls cross.
        return None
    rolled = rolled_columns(grid, column)
    is_in_place = setting is not Setting.ASKED_FOR and any(row.cells[column].place for row in grid.rows)
    if len(rolled) > 1 and is_in_place:
        return _table_of_several(grid, rolled, shape, report)
    if any(grid.column(each) != grid.column(column) for each in rolled):
        raise UnclearDice("This table has several dice, each with odds of its own.", "Give each a file of its own.")
    if dice:
        return table_of_ranges(titled(grid), column, dice, shape, report)
    dice = _dice_of_header(grid, column, headed[column], setting) if headed else _dice_of_context(grid, column, setting)
    return _table_as_told(grid, column, dice, shape, report) if dice else None


def recognise_list(grid: Grid, setting: Setting, report: Report, dice: str = "") -> RollTable | None:
    """As `recognise`, for a numbered list."""
    if not grid.rows:
        return None
    named = Named(dice) if dice else _named_above(grid, 0) or grid.inherited
    if named and not named.doubt and grid.column(0)[0] == "11":
        # Markdown renumbers 16, 21 as 16, 17, so a d66 list takes its numbers from the dice.
        faces = list(ways_to_roll(named.dice))
        if len(faces) == len(grid.rows) and faces[0] == 11:
            rows = (
                row._replace(cells=(text_cell(str(face))._replace(place=row.cells[0].place), row.cells[1]))
                for face, row in zip(faces, grid.rows, strict=True)
            )
            grid = replace(grid, rows=tuple(rows))
    if dice:
        return table_of_ranges(titled(grid), 0, dice, Shape.LIST, report)
    dice = _dice_of_context(grid, 0, setting, is_list=True)
    return _table_as_told(grid, 0, dice, Shape.LIST, report) if dice else None


def titled(grid: Grid) -> Grid:
    """A short line above a table serves as its title when it has no other."""
    if grid.titles or not 0 < len(grid.introduction) <= _MAX_TITLE or grid.introduction.endswith("."):
        return grid
    return replace(grid, titles=(grid.introduction.rstrip(": "),))


def _table_as_told(grid: Grid, column: int, dice: str, shape: Shape, report: Report) -> RollTable:
    """The table on its named dice, as the words near it have them rolled."""
    said = read_nearby(grid, dice)
    if naming.is_same_roll(dice, "d100") and sorted(grid.column(column)) == [f"{tens}0" for tens in range(10)]:
        dice = TENS
        shape = Shape.DOWN if shape is Shape.PLAIN else shape
    basis = Basis.ONE_ROLL if said.change is Change.REPEATED else Basis.WHOLE_ROLL
    if said.dice and fitting.fits_exactly(grid, column, said.dice):
        dice = said.dice
    elif said.change is Change.MODIFIED and not said.dice and fitting.fits_exactly(grid, column, dice):
        basis = Basis.UNMODIFIED
    elif said.change > Change.REPEATED:
        raise _not_understood(said.sentence, _NAME_THEM_ABOVE if shape is Shape.LIST else _SAY_THE_WHOLE_ROLL)
    table = table_of_ranges(titled(grid), column, dice, shape, report)
    if basis is not Basis.WHOLE_ROLL:
        table = replace(table, basis=basis)
    # Set afresh, it would lose the author's name for its dice, or have its chances under a plain heading.
    is_qualified = said.change > Change.REPEATED or (table.basis is Basis.ONE_ROLL and not table.is_even)
    return replace(table, shape=Shape.DOWN) if is_qualified and table.shape is Shape.PLAIN else table


def _weights_as_told(grid: Grid, table: RollTable) -> RollTable:
    """Its die is ours to choose, so no words can be taken to name another."""
    said = read_nearby(grid, table.dice)
    if said.change is Change.OTHER:
        raise _not_understood(said.sentence, _GIVE_RANGES)
    bases = {Change.REPEATED: Basis.ONE_ROLL, Change.MODIFIED: Basis.UNMODIFIED}
    return replace(table, basis=bases.get(said.change, table.basis))


def _table_of_several(grid: Grid, rolled: list[int], shape: Shape, report: Report) -> RollTable | None:
    """The first die's table, with the others beside it."""
    if is_nested(grid, rolled):
        return None
    is_across = shape is Shape.ACROSS
    tables = []
    for part in grids_by_die(grid, rolled):
        named = naming.named_in_header(part.header.texts[0])
        dice = _undoubted(named, _NAME_THEM) if named else _dice_of_context(part, 0, Setting.IN_PROSE)
        if not dice:
            return None
        try:
            table = _table_as_told(part, 0, dice, shape if is_across else Shape.SIDE_BY_SIDE, report)
        except RulepressError as error:
            # One die may be rolled within each row of another, and then no fault is certain.
            raise UnclearDice(error.problems) from None
        entries = tuple(entry for entry in table.entries if entry.span.parts)
        is_in_line = len({entry.place[0 if is_across else 1] for entry in entries if entry.place}) == 1
        if not is_in_line or (is_across and not results_follow(rolled, len(grid.header.cells))):
            raise UnclearDice("It is unclear which results go with each die.", "Give each die a table of its own.")
        tables.append(replace(table, entries=entries))
    return replace(tables[0], beside=tuple(tables[1:])) if tables else None


def _dice_of_header(grid: Grid, column: int, named: Named, setting: Setting) -> str:
    """Empty if the table isn't a roll on the dice in its header."""
    if setting is not Setting.ASKED_FOR and column > 0 and not fitting.fits(grid, column, named.dice):
        return ""
    return _undoubted(named, _NAME_THEM)


def _dice_of_context(grid: Grid, column: int, setting: Setting, *, is_list: bool = False) -> str:
    """The dice of a table whose header names none. Empty if it shows no sign of being rolled on."""
    remedy = _NAME_THEM_ABOVE if is_list else _NAME_THEM
    says_roll = naming.is_roll_header(grid.header.texts[column])
    seems_rolled = says_roll or (not is_list and fitting.seems_rolled(grid, column))
    named = _named_above(grid, column)
    inherited = grid.inherited
    if named:
        if setting is Setting.ASKED_FOR or says_roll or fitting.nearly_fits(grid, column, named.dice):
            return _undoubted(named, remedy)
        if named.doubt and seems_rolled:
            return _undoubted(named, remedy)
    elif inherited and fitting.fits_exactly(grid, column, inherited.dice):
        return _undoubted(inherited, remedy)
    elif inherited and not is_list and fitting.nearly_fits(grid, column, inherited.dice):
        raise UnclearDice(f"This table nearly fits the {inherited.dice} of a heading above it, but not quite.", remedy)
    elif setting is Setting.ASKED_FOR or (setting is Setting.ALONE and (says_roll or _is_bare_roll_table(grid))):
        # With no dice named, even "Roll twice and keep the higher" would pass for one even die.
        if words := next(filter(None, map(naming.qualification, (*grid.titles, grid.introduction))), ""):
            raise _not_understood(words, remedy)
        return fitting.inferred_dice(grid, column)
    if seems_rolled:
        raise UnclearDice("This table may be rolled on, but no dice that fit it are named.", remedy)
    return ""


def _is_bare_roll_table(grid: Grid) -> bool:
    """Whether a table with no header starts with ranges, which a list of numbered things would not."""
    # Under a paragraph it may be anything, such as bands of levels.
    is_bare = not grid.header.filled and not grid.introduction
    return is_bare and fitting.seems_rolled(grid, 0) and fitting.has_wide_range(grid, 0)


def _named_above(grid: Grid, column: int) -> Named | None:
    """The dice of the table's own titles and the paragraph above it, taken together."""
    texts = [*reversed(grid.titles), grid.introduction]
    found = [*map(naming.named_in_title, texts[:-1]), naming.named_in_paragraph(grid.introduction)]
    named = [each for each in found if each]
    if not named:
        return None
    if doubted := next((each for each in named if each.doubt), None):
        return doubted
    others = (text for text, each in zip(texts, found, strict=True) if not each)
    if words := next(filter(None, map(naming.qualification, others)), ""):
        return named[0].doubted(words)
    if all(naming.is_same_roll(each.dice, named[0].dice) for each in named):
        return named[0]
    fitted = [each for each in named if fitting.fits_exactly(grid, column, each.dice)]
    return fitted[0] if len(fitted) == 1 else named[0].doubted(" or ".join(each.dice for each in named))


def _undoubted(named: Named, remedy: str) -> str:
    if named.doubt is Doubt.MODIFIED:
        raise UnclearDice(
            f"The odds depend on what is added to {named.dice}.",
            f"For odds, name the dice with a number, such as {named.dice}+1, or as plain {named.dice}.",
        )
    if named.doubt:
        raise _not_understood(named.words, remedy)
    return named.dice


def _not_understood(words: str, remedy: str) -> UnclearDice:
    quoted = words if len(words) <= _MOST_QUOTED else f"{words[:_MOST_QUOTED]}…"
    return UnclearDice(f"The dice of this table are unclear from '{quoted}'.", remedy)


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
