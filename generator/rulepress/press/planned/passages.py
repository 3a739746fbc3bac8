"""Drafts the forms that each of a galley's passages may take, from the widths that it wants."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping, Sequence
from math import inf
from typing import NamedTuple

from lxml.html import HtmlElement

from rulepress.document.elements import tree_of
from rulepress.document.layout.blocks import table_in
from rulepress.markup.tree import HEADINGS
from rulepress.planning import costs
from rulepress.planning.widths import MOST_ACROSS, Want, across, fits_across, folds, folds_if_wrapped, is_too_wordy
from rulepress.press.measured import Area
from rulepress.press.planned import table_ways
from rulepress.press.planned.contents import fit_contents
from rulepress.press.planned.groups import FEWEST_ITEMS_IN_FOLD, floats, grouped, short_list_in
from rulepress.press.planned.marks import copy_of, number_of
from rulepress.press.planned.pieces import side_by_side
from rulepress.press.weasy.galleys import Widths

FEWEST_ROWS_IN_FOLD = 4
MOST_ROWS_SIDE_BY_SIDE = 14
# In letters: a line that introduces a table, on a page and on a screen, and a table that may fill a column.
LONGEST_LEAD_IN = 90
LONGEST_PACKED_LEAD_IN = 500
LONG_TABLE = 1_000
# A fold in which rows wrap must take no more than this share of the table's height.
WRAPPED_FOLD = 0.7
# In ems.
NARROWEST_COLUMN = 15
# A turned table has a page to itself, so it must have this many rows.
FEWEST_ROWS_TURNED = 10
# How much of the width book.css gives a sidebar.
FLOAT_SHARE = 0.42
SPANNING_LAYOUTS = frozenset({"span", "full-page", "edge-to-edge", "wide-picture"})
TYPED_COLUMNS = {"two-columns": 2, "three-columns": 3}


class Draft(NamedTuple):
    """A form that is yet to be measured."""

    # It holds the blocks.
    root: HtmlElement
    columns: int
    cost: float = 0
    is_turned: bool = False
    # It is worth having only if it takes at most this share of the next form's height.
    most_share: float = inf


class Drafter:
    def __init__(self, area: Area, widths: Mapping[int, Widths], columns: int, *, is_packed: bool) -> None:
        self._is_packed = is_packed
        self._area = area
        self._widths = widths
        self._columns = columns
        # The width of nearly every item of a series of lists.
        self._in_series = 0.0

    def passages(self, root: HtmlElement) -> list[list[Draft]]:
        """Each passage's drafts, the best first."""
        series = root.xpath("*[@data-short='series']")
        lines = sorted(each.most for block in series for each in self._wants(block))
        self._in_series = lines[len(lines) * 24 // 25] if lines else 0
        groups = grouped(root, LONGEST_PACKED_LEAD_IN if self._is_packed else LONGEST_LEAD_IN)
        found = []
        count = 1
        while groups:
            count = self._count_side_by_side(groups, count)
            found.append([self._side_by_side(groups[:count])] if count > 1 else self._drafts(groups[0]))
            del groups[:count]
        # A heading goes across the page with what it heads.
        for place in reversed(range(len(found) - 1)):
            is_narrow_heading = found[place][0].root[-1].tag in HEADINGS and found[place][0].columns > 1
            if is_narrow_heading and found[place + 1][0].columns == 1:
                found[place] = [each._replace(columns=1) for each in found[place]]
                found[place + 1] = [each for each in found[place + 1] if each.columns == 1]
        return found

    def _wants(self, block: HtmlElement) -> list[Want]:
        widths = self._widths.get(number_of(block))
        return [each.scaled(1 / self._area.em) for each in widths.wants] if widths else []

    def _ems(self, columns: int) -> float:
        return self._area.column(columns) / self._area.em

    def _columns_for(self, block: HtmlElement) -> int:
        if typed := next((count for name, count in TYPED_COLUMNS.items() if name in block.classes), 0):
            block.classes -= TYPED_COLUMNS.keys()
            return typed
        is_title = block.tag == "h1" and not self._is_packed
        # Where room is for looking things up, only a map is worth the whole width.
        in_column = {"wide-picture"} if self._is_packed and "map" not in block.classes else set()
        if is_title or (SPANNING_LAYOUTS - in_column).intersection(block.get("data-layout", "").split()):
            return 1
        if "book-index" in block.classes:
            return 3 if self._ems(3) >= NARROWEST_COLUMN * 0.8 else 2
        is_short_entry = block.get("data-across") and self._ems(2) >= NARROWEST_COLUMN
        return max(self._columns, 2 if is_short_entry else 1)

    def _drafts(self, group: list[HtmlElement]) -> list[Draft]:
        block = group[-1]
        if block.tag == "nav":
            return list(self._drafts_of_contents(group))
        columns = self._columns_for(block)
        if (table := table_in(block)) is not None:
            return self._drafts_of_table(group, table, columns)
        return self._spanning(group, columns) or self._folded(group, columns) or [self._draft(group, columns)]

    def _drafts_of_table(self, group: list[HtmlElement], table: HtmlElement, columns: int) -> list[Draft]:
        wants = self._wants(table)
        room = self._ems(columns)
        rows = len(table.findall(".//tr"))
        if table_ways.can_fold(table) and is_too_wordy(wants, self._ems(1)):
            return [self._reset(group, columns, table_ways.set_as_paragraphs)]
        if self._is_packed and sum(each.comfortable for each in wants) > room and table_ways.can_transpose(table):
            return [self._reset(group, columns, table_ways.transpose)]
        if table_ways.least_of(wants) > self._ems(1):
            can_turn = rows >= FEWEST_ROWS_TURNED and table_ways.least_of(wants) <= self._area.height / self._area.em
            in_parts = self._draft(group, 1, cost=costs.CRAMPED * can_turn)
            return [in_parts, self._draft(group, 1, is_turned=True)] if can_turn else [in_parts]
        if spanning := self._spanning(group, columns):
            return spanning
        if folds_if_wrapped(wants, table_ways.rows_to_fold(table), room):
            wrapped = self._draft(group, columns, fold=2)._replace(most_share=WRAPPED_FOLD)
            return [wrapped, self._draft(group, columns, costs.UNFOLDED)]
        if folded := self._folded(group, columns):
            return folded
        plain = self._draft(group, columns)
        if self._is_packed and len(table.text_content()) > LONG_TABLE:
            # A little smaller, a column may hold it whole.
            return [plain, self._draft(group, columns, 4 * costs.OTHER_FORM, is_tight=True)]
        is_large = rows > MOST_ROWS_SIDE_BY_SIDE and sum(each.most for each in wants) > room
        if is_large and columns > 1 and not self._is_packed:
            # Across the page, it needn't be split between columns.
            return [plain, self._draft(group, 1, costs.NEEDLESSLY_WIDE)]
        return [plain]

    def _spanning(self, group: list[HtmlElement], columns: int) -> list[Draft]:
        """The drafts of a block that is or holds a table which a column would cramp; otherwise none."""
        wanted = [self._wants(table) for table in group[-1].iter("table")]
        room = self._ems(columns)
        is_alone = table_in(group[-1]) is not None
        if columns == 1 or not any(table_ways.is_cramped(wants, room, is_alone=is_alone) for wants in wanted):
            return []
        if self._is_packed and all(table_ways.is_bearable(wants, room) for wants in wanted):
            # A table across the page would break the grid of boxes.
            return [self._draft(group, columns)]
        can_stay = all(sum(each.least for each in wants) <= room for wants in wanted)
        return [self._draft(group, 1), *[self._draft(group, columns, cost=costs.CRAMPED)] * can_stay]

    def _folded(self, group: list[HtmlElement], columns: int) -> list[Draft]:
        counts = self._folds(group[-1], self._ems(columns))[: 1 if self._is_packed else None]
        return [self._draft(group, columns, costs.OTHER_FORM * n, count) for n, count in enumerate(counts)]

    def _drafts_of_contents(self, group: list[HtmlElement]) -> Iterator[Draft]:
        widths = [each.most for own in group[-1].findall("ul") for each in self._wants(own)]
        for number, way in enumerate(fit_contents(group[-1], widths, self._area)):
            draft = self._draft(group, way.columns, 2 * number * costs.OTHER_FORM)
            draft.root[-1].classes.update([f"across-{way.columns}", *["tight"] * way.is_tight])
            yield draft

    def _reset(self, group: list[HtmlElement], columns: int, way: Callable[[HtmlElement], None]) -> Draft:
        root = tree_of("")
        root.extend(map(copy_of, group))
        way(next(root[-1].iter("table")))
        return Draft(root, columns)

    def _folds(self, block: HtmlElement, room: float) -> list[int]:
        if (table := table_in(block)) is not None:
            return folds(self._wants(table), table_ways.rows_to_fold(table), room, FEWEST_ROWS_IN_FOLD)
        items = short_list_in(block)
        if items is None or not (lines := self._wants(items)):
            return []
        if items.get("data-short") and self._in_series:
            return folds([Want(0, self._in_series, self._in_series)], MOST_ACROSS * 3, room, 1)[:1]
        widest = max(each.most for each in lines)
        # In two columns, one or two long items may wrap.
        usual = max(sorted(each.most for each in lines)[-2], 0.7 * widest)
        counts = (folds([Want(0, width, width)], len(items), room, FEWEST_ITEMS_IN_FOLD) for width in (widest, usual))
        return next(counts) or [count for count in next(counts) if count == 2]

    def _draft(
        self,
        group: Sequence[HtmlElement],
        columns: int,
        cost: float = 0,
        fold: int = 1,
        *,
        is_turned: bool = False,
        is_tight: bool = False,
    ) -> Draft:
        root = tree_of("")
        root.extend(map(copy_of, group))
        room = self._area.height / self._area.em if is_turned else across(self._ems(columns), fold)
        folded = short_list_in(root[-1]) if table_in(root[-1]) is None else table_in(root[-1])
        self._fit_tables(root, room, may_be_narrow=(self._columns, columns, fold) == (1, 1, 1) and not self._is_packed)
        if is_tight and folded is not None and "tight-table" not in folded.classes:
            table_ways.tighten(folded, table_ways.SLIGHTLY_TIGHT)
        if fold > 1 and folded is not None:
            table_ways.hold_for_folding(folded, fold, room * self._area.em)
        return Draft(root, columns, cost, is_turned)

    def _fit_tables(self, root: HtmlElement, room: float, *, may_be_narrow: bool) -> None:
        for table in list(root.iter("table")):
            if widths := self._widths.get(number_of(table)):
                is_afloat = self._columns == 1 and any(map(floats, table.iterancestors()))
                own = max(room * (FLOAT_SHARE if is_afloat else 1) - widths.inset / self._area.em, 1)
                is_free = may_be_narrow and not is_afloat and not table.xpath("ancestor::*[contains(@class, 'stat')]")
                table_ways.fit_table(table, self._wants(table), own, may_be_narrow=is_free)

    def _count_side_by_side(self, groups: Sequence[list[HtmlElement]], above: int) -> int:
        """How many of the next passages are small tables that go across the page together, under a row of so many."""
        run: list[list[Want]] = []
        for group in groups[: MOST_ACROSS + 2]:
            table = table_in(group[-1])
            is_small = table is not None and len(table.findall(".//tr")) <= MOST_ROWS_SIDE_BY_SIDE
            is_alike = group[0].tag == groups[0][0].tag and len(group) <= 3 and group[0].tag != "h1"
            if table is None or not (is_small and is_alike) or group[-1].get("data-layout"):
                break
            if sum(each.tag in HEADINGS for each in group) > 1 or not self._wants(table):
                break
            # A heading's longest word must fit too.
            word = max((len(word) for each in group[:-1] for word in each.text_content().split()), default=0) * 0.75
            wants = self._wants(table)
            run.append([*wants, Want(*[max(0, word - sum(each.comfortable for each in wants))] * 3)])
        room = self._ems(self._columns)
        counts = range(min(MOST_ACROSS, len(run)), 1, -1)
        count = next((n for n in counts if all(fits_across(wants, room, n) for wants in run[:n])), 1)
        if 1 < above < count < len(run):
            return above
        # Two rows of two look better than a row of three and one left over.
        return count - (len(run) - count == 1 and count > 2)

    def _side_by_side(self, groups: Sequence[list[HtmlElement]]) -> Draft:
        root = tree_of("")
        root.append(side_by_side([list(map(copy_of, group)) for group in groups]))
        if groups[0][0].tag in HEADINGS:
            root[0].classes.add("headed")
        self._fit_tables(root, across(self._ems(self._columns), len(groups)), may_be_narrow=False)
        return Draft(root, self._columns)
