"""A roll table, built from a grid whose columns and dice are known, and checked."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import accumulate

from rulepress.dice import distribution, parse
from rulepress.numbers import whole
from rulepress.problems import Report, RulepressError
from rulepress.tables import weights
from rulepress.tables.chances import is_chance, is_chance_header, says_impossible, wrong_chances
from rulepress.tables.coverage import check_coverage, runs_of
from rulepress.tables.grid import Grid, Record
from rulepress.tables.layout import mostly
from rulepress.tables.ranges import Span, became_dates, looks_like_date, parse_range

# The numbers by which spreadsheets know the days from 2000 to 2100.
_DAY_NUMBERS = range(36_526, 73_051)


@dataclass(frozen=True)
class Entry:
    """`cells` and `html` hold every column but the range, weight and typed chance; `result` is the first."""

    span: Span
    result: str
    cells: tuple[str, ...]
    html: tuple[str, ...]
    line: int
    chance: Fraction


@dataclass(frozen=True)
class RollTable:
    title: str
    dice: str
    header: tuple[str, ...]
    entries: tuple[Entry, ...]
    typed_chances: bool
    file: str
    line: int


def ways_to_roll(dice: str) -> Mapping[int, int]:
    ways = distribution(parse(dice)).weights
    if isinstance(next(iter(ways)), bool):
        raise RulepressError(f"{dice} gives true or false, not a number.", "Leave out the comparison.")
    return ways


def table_of_ranges(grid: Grid, column: int, dice: str, report: Report) -> RollTable:
    """Faults that leave the odds unknown are raised; wrong typed chances only go in `report`."""
    ways = ways_to_roll(dice)
    values = list(ways)
    spans = read_spans(grid, column, dice, values[-1])
    running = [0, *accumulate(ways.values())]
    counts = [sum(running[stop] - running[start] for start, stop in runs_of(span, values)) for span in spans]
    typed = _chance_columns(grid, column)
    # A row that can't be rolled is no mistake if its chance says as much, as in an exported table.
    placed = [
        (span, grid.file, row.line)
        for span, count, row in zip(spans, counts, grid.rows, strict=True)
        if count or not any(counts) or not any(says_impossible(row.cells[each].text) for each in typed)
    ]
    faults = Report()
    check_coverage(placed, values, dice, faults)
    faults.raise_if_failed()
    low, high = values[0], values[-1]
    for span, file, line in placed:
        if not typed and not all(low <= end <= high for end in span.ends):
            cause = f"{span.label} goes beyond {dice}, which runs from {whole(low)} to {whole(high)}."
            report.warn(cause, "Check the range and the dice.", file, line)
    return _table(grid, column, dice, spans, counts, report)


def read_spans(grid: Grid, column: int, dice: str, highest: int = 0) -> list[Span]:
    texts = grid.column(column)
    for text, row in zip(texts, grid.rows, strict=True):
        day_number = len(text) == 5 and text.isdecimal() and int(text) in _DAY_NUMBERS and 0 < highest < 1000
        if day_number or looks_like_date(text):
            raise RulepressError(problem.at(grid.file, row.line) for problem in became_dates(text).problems)
    spans, faults = [], Report()
    for text, row in zip(texts, grid.rows, strict=True):
        with faults.catching(grid.file, row.line):
            spans.append(parse_range(text, dice))
    faults.raise_if_failed()
    return spans


def table_of_weights(grid: Grid, column: int, dice: str, report: Report) -> RollTable:
    typed, faults = [], Report()
    for row in grid.rows:
        with faults.catching(grid.file, row.line):
            typed.append(weights.parse_weight(row.cells[column].text))
    faults.raise_if_failed()
    shares = weights.whole_shares(typed)
    if dice:
        spans = weights.spans_on_dice(shares, ways_to_roll(dice), dice)
    else:
        dice, spans = weights.even_die(sum(shares)), weights.spans_of_shares(shares)
    return _table(grid, column, dice, spans, shares, report)


def _chance_columns(grid: Grid, rolled: int) -> list[int]:
    """Empty if nothing else is left to be the result: "d6, Chance" tells the chance of something else."""
    others = [(each, name) for each, name in enumerate(grid.header.texts) if each != rolled]
    typed = [each for each, name in others if is_chance_header(name) and mostly(is_chance, grid.column(each))]
    return typed if len(typed) < len(others) else []


def _table(
    grid: Grid, column: int, dice: str, spans: Sequence[Span], counts: Sequence[int], report: Report
) -> RollTable:
    names = grid.header.texts
    typed = _chance_columns(grid, column)
    shown = [each for each in range(len(names)) if each != column and each not in typed]
    total = sum(counts)

    def entry(span: Span, count: int, row: Record) -> Entry:
        texts, html = zip(*(row.cells[each] for each in shown), strict=True)
        return Entry(span, texts[0], texts, html, row.line, Fraction(count, total))

    entries = tuple(map(entry, spans, counts, grid.rows))
    for each in typed:
        claims = zip(grid.column(each), entries, strict=True)
        report.extend(wrong_chances([(text, it.chance, it.result, it.line) for text, it in claims], grid.file))
    header = tuple(names[each] for each in shown)
    return RollTable(grid.title, dice, header, entries, bool(typed), grid.file, grid.line)
