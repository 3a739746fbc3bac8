"""Lays a long document's units out until each is right for its place, and then their margins and fonts."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from rulepress.compose.composed import Composed
from rulepress.press import preflight
from rulepress.press.drawn import Drawing, DrawnFonts, DrawnMargins, DrawnUnit, FontUse, Margins, Page, Place
from rulepress.press.laid import Laid, Printed
from rulepress.press.recorded import with_pages
from rulepress.press.units.cutting import ANY_STAMP, Cut, Unit, cut, without_parts
from rulepress.press.units.jobs import Runner, new_job
from rulepress.press.units.joining import joined
from rulepress.press.units.styling import Styling
from rulepress.reporting.problems import Report, RulepressError

MOST_ROUNDS = 8
MARGINS_IN_A_JOB = 32
# Of one page's margins, on the scale of a unit's weight.
MARGIN_WEIGHT = 200
# The page of a link's target, until it is known and for as long as it isn't printed.
ANY_PAGE = 1


class _Placed(NamedTuple):
    """One of the document's pages."""

    page: Page
    unit: int
    part: int
    band: str


class _Paging(NamedTuple):
    pages: list[_Placed]
    parts: dict[int, Laid]
    css: str
    # The page of each id, from 1.
    anchors: dict[str, int]


def print_in_units(composed: Composed, styling: Styling, runner: Runner, report: Report) -> Printed | None:
    """The document's one PDF, or None if `report` has failed."""
    pieces = cut(composed, styling)
    units = _settled(composed, pieces, styling, runner)
    for unit, drawn in zip(pieces.units, units, strict=True):
        report.extend(unit.located(problem, composed.root) for problem in drawn.problems)
    if report.failed:
        return None
    drawings = [drawn.drawing for drawn in units if drawn.drawing]
    paging = _paging(pieces, units)
    shell = without_parts(composed)
    margins, keys = _margins(composed, shell, paging, styling, runner, report)
    uses = _merged([*(each.fonts for each in drawings), *(each.fonts for each in margins)])
    fonts: DrawnFonts = runner.run([new_job("fonts", shell, uses)])[0]
    file, _ = composed.locate(0)
    results: list[DrawnMargins | DrawnFonts] = [*margins, fonts]
    report.extend(problem._replace(file=file) for each in results for problem in each.problems)
    if report.failed:
        return None
    pages = [(placed.page, key) for placed, key in zip(paging.pages, keys, strict=True)]
    pdf = joined(
        pages=pages,
        drawings=drawings,
        shared=[*(each.shared for each in drawings), *(each.shared for each in results)],
        fonts=fonts.key,
        record=with_pages(composed, paging.parts, len(paging.pages)),
    )
    return Printed(
        pdf=pdf,
        page_count=len(paging.pages),
        parts=paging.parts,
        css=paging.css,
        anchors=paging.anchors,
        is_finished=True,
    )


def _settled(composed: Composed, pieces: Cut, styling: Styling, runner: Runner) -> list[DrawnUnit]:
    """Each round follows from the document alone, so what was kept changes how long they take, and nothing else."""
    places = {number: _first_place(unit, styling) for number, unit in enumerate(pieces.units)}
    drawn: dict[int, DrawnUnit] = {}
    wanted = dict(places)
    for _ in range(MOST_ROUNDS):
        jobs = [
            new_job("unit", unit.composed, place, weight=unit.weight, label=unit.composed.parts[-1].label)
            for number, place in wanted.items()
            for unit in [pieces.units[number]]
        ]
        drawn.update(zip(wanted, runner.run(jobs), strict=True))
        places |= wanted
        units = list(drawn.values())
        if not all(unit.drawing for unit in units):
            return units
        wanted = dict(_misplaced(pieces, units, places, styling))
        if not wanted:
            return units
    cause = f"The page numbers of '{composed.name}' never settle, since they move the pages that they refer to."
    raise RulepressError(cause, "Add or take out a few words near a page reference.")


def _first_place(unit: Unit, styling: Styling) -> Place:
    """Where each part is one page, as in a plan, a unit's side is known before it is laid out."""
    is_right = not styling.has_sides or unit.start % 2 == 0
    return Place(is_first=unit.start == 0, starts_on_right=is_right, references=dict.fromkeys(unit.links, ANY_PAGE))


def _misplaced(
    pieces: Cut, units: Sequence[DrawnUnit], places: Mapping[int, Place], styling: Styling
) -> Iterator[tuple[int, Place]]:
    """The units that were laid out for a wrong side or wrong page numbers, each with a better place."""
    anchors = _paging(pieces, units).anchors
    start = 0
    for number, (unit, drawn) in enumerate(zip(pieces.units, units, strict=True)):
        assert drawn.drawing
        place = places[number]
        better = place._replace(references=_references(unit, drawn.drawing, anchors))
        if styling.has_sides:
            better = better._replace(starts_on_right=start % 2 == 0)
        if better != place:
            yield number, better
        start += len(drawn.drawing.pages) + _blank_gained(drawn.drawing, place, better)


def _blank_gained(drawing: Drawing, place: Place, better: Place) -> int:
    """A unit that must open on one side gains or loses a blank page with its side, which later ones must allow for."""
    if better.starts_on_right == place.starts_on_right or not drawing.has_own_side:
        return 0
    return -1 if drawing.pages[0].style.is_blank else 1


def _references(unit: Unit, drawing: Drawing, anchors: Mapping[str, int]) -> dict[str, int]:
    """A link that prints no number needs only its target to exist, so that moving that costs no layout."""
    printed = {name: anchors[name] for name in drawing.printed if name in anchors}
    return {name: printed.get(name, ANY_PAGE) if name in anchors else 0 for name in unit.links}


def _paging(pieces: Cut, units: Sequence[DrawnUnit]) -> _Paging:
    pages: list[_Placed] = []
    parts: dict[int, Laid] = {}
    css = ""
    spans = [_spans(drawn) for drawn in units]
    for number, seat in enumerate(pieces.seats):
        drawn = units[seat.unit]
        if drawn.drawing and (part := drawn.parts.get(seat.part)):
            span = spans[seat.unit][seat.part]
            shift = len(pages) - span.start
            asks = {key: {page + shift for page in found} for key, found in part.asks.items()}
            parts[number] = Laid(pages=[page + shift for page in part.pages], asks=asks, excesses=part.excesses)
            css += "".join(f'.part[data-part="{number}"]{rule}' for rule in part.shrinking)
            pages += (
                _Placed(page=drawn.drawing.pages[page], unit=seat.unit, part=number, band=drawn.bands.get(page, ""))
                for page in span
            )
    anchors: dict[str, int] = {}
    for number, placed in enumerate(pages, 1):
        for anchor in placed.page.anchors:
            anchors.setdefault(anchor.name, number)
    return _Paging(pages=pages, parts=parts, css=css, anchors=anchors)


def _spans(drawn: DrawnUnit) -> dict[int, range]:
    """The pages that go with each of a unit's parts, blank ones too. Where two share a page, it goes with the first."""
    spans = {}
    start = 0
    for count, (number, part) in enumerate(drawn.parts.items(), 1):
        end = len(drawn.drawing.pages) if drawn.drawing and count == len(drawn.parts) else part.pages[-1] + 1
        spans[number] = range(start, end)
        start = end
    return spans


def _margins(
    composed: Composed, shell: Composed, paging: _Paging, styling: Styling, runner: Runner, report: Report
) -> tuple[list[DrawnMargins], list[bytes]]:
    """Draw each different set of margins once. Also gives the key of each page's."""
    wanted = list(_wanted_margins(paging.pages, styling, composed.record.stamp))
    different = list(dict.fromkeys(wanted))
    batches = [different[start : start + MARGINS_IN_A_JOB] for start in range(0, len(different), MARGINS_IN_A_JOB)]
    drawn: list[DrawnMargins] = runner.run(
        [new_job("margins", shell, batch, weight=MARGIN_WEIGHT * len(batch)) for batch in batches]
    )
    keys = dict(zip(different, (key for each in drawn for key in each.keys), strict=False))
    faulty = dict(zip(different, (texts for each in drawn for texts in each.faulty), strict=False))
    parts: dict[int, Laid] = {}
    for placed, margins in zip(paging.pages, wanted, strict=True):
        if texts := faulty.get(margins):
            parts.setdefault(placed.part, Laid()).texts += texts
    if parts:
        glyphs = preflight.missing_glyphs(composed, parts, preflight.letters_by_family(composed))
        report.extend(preflight.judged(composed, glyphs))
        report.extend(preflight.shop_warnings(composed, parts) if composed.options.bleed else ())
    return drawn, [keys.get(margins, b"") for margins in wanted]


def _wanted_margins(pages: Sequence[_Placed], styling: Styling, stamp: str) -> Iterator[Margins]:
    """What the CSS doesn't ask for is left out, so that more pages' margins are alike."""
    values: dict[str, str] = {}
    for number, placed in enumerate(pages, 1):
        assigned = {
            name: each._replace(first=each.first.replace(ANY_STAMP, stamp), last=each.last.replace(ANY_STAMP, stamp))
            for name, each in placed.page.strings.items()
        }
        names = sorted({*values, *assigned})
        yield Margins(
            style=placed.page.style,
            is_first=number == 1,
            is_right=number % 2 == 1 or not styling.margins_have_sides,
            number=number * styling.has_folios,
            total=len(pages) * styling.has_total,
            strings=tuple((name, values.get(name, ""), assigned.get(name)) for name in names),
            band=placed.band,
        )
        values |= {name: each.last for name, each in assigned.items()}


def _merged(uses: Iterable[Mapping[str, FontUse]]) -> dict[str, FontUse]:
    fonts: dict[str, FontUse] = {}
    for name, use in (each for some in uses for each in some.items()):
        earlier = fonts.get(name, use)
        fonts[name] = earlier._replace(
            widths=use.widths | earlier.widths,
            letters=use.letters | earlier.letters,
            missing=tuple(sorted({*use.missing, *earlier.missing})),
            is_in_forms=use.is_in_forms or earlier.is_in_forms,
        )
    return fonts
