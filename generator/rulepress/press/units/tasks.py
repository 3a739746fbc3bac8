"""The jobs that make a long document: a galley's measures, a unit's pages, some pages' margins, and the fonts."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence
from itertools import chain

from rulepress.compose.asset_files import AssetFiles
from rulepress.compose.composed import Composed
from rulepress.compose.fallback_fonts import letters_of
from rulepress.press import preflight
from rulepress.press.checked import fit_and_check, reporting
from rulepress.press.draft import bands_css
from rulepress.press.drawn import DrawnFonts, DrawnMargins, DrawnUnit, FontUse, Margins, Place, Sample, UnitPart
from rulepress.press.laid import Laid, Text
from rulepress.press.measured import Measured
from rulepress.press.planned.measuring import measure
from rulepress.press.units.cutting import FILLER_CLASS
from rulepress.press.weasy.boxes import margin_texts
from rulepress.press.weasy.layout import lay_out_with, logged_problems
from rulepress.press.weasy.margins import draw_margins, lay_out_margins, margin_index
from rulepress.press.weasy.portable import draw_unit
from rulepress.press.weasy.subsets import subset_fonts
from rulepress.reporting.problems import Report

_UNIT_CSS = f".{FILLER_CLASS}{{display:none}}"
_SAMPLE_DPI = 72


def warm_up(sample: Sample, assets: AssetFiles) -> None:
    """Load now what this process would otherwise load for its first unit."""
    with logged_problems("", sample.origins):
        for address in chain(*sample.fonts.values()):
            letters_of(assets[address], sample.origins[address])
        lay_out_with(sample.html, assets, sample.fonts, _SAMPLE_DPI).draw_objects()


def galley(composed: Composed, scale: float) -> Measured:
    """Measure a galley."""
    return measure(composed, scale)


def unit(composed: Composed, place: Place) -> DrawnUnit:
    """Lay out, check and draw a unit's pages, all but their margins."""
    report = Report()
    drawn = None
    with reporting(composed, report):
        fitted = fit_and_check(composed, None, _UNIT_CSS, report, place)
        if composed.options.bleed:
            report.extend(preflight.shop_warnings(composed, fitted.parts))
        if not report.failed:
            parts = {number: _unit_part(number, laid, fitted.css) for number, laid in fitted.parts.items()}
            drawn = DrawnUnit(drawing=draw_unit(fitted.layout, place), parts=parts, bands=fitted.bands, problems=[])
            report.extend(preflight.stray_fonts(composed, fitted.layout.letters_outside(composed.fonts)))
    if drawn is None or report.failed:
        return DrawnUnit(drawing=None, parts={}, bands={}, problems=report.problems)
    return drawn._replace(problems=report.problems)


def _unit_part(number: int, laid: Laid, css: str) -> UnitPart:
    return UnitPart(
        pages=laid.pages,
        asks={key: sorted(pages) for key, pages in laid.asks.items()},
        shrinking=re.findall(rf'\.part\[data-part="{number}"\]([^}}]*}})', css),
        excesses=laid.excesses,
    )


def margins(composed: Composed, pages: Sequence[Margins]) -> DrawnMargins:
    """Lay out and draw these pages' folios and running heads."""
    report = Report()
    drawn = DrawnMargins(keys=[], faulty=[], shared={}, fonts={}, problems=[])
    with reporting(composed, report):
        bands = {margin_index(number, page): page.band for number, page in enumerate(pages) if page.band}
        layout = lay_out_margins(composed, pages, bands_css(composed, bands))
        letters = preflight.letters_by_family(composed)
        faulty = [texts if _is_faulty(composed, texts, letters) else [] for texts in margin_texts(layout)]
        drawn = draw_margins(layout)._replace(faulty=faulty)
    return drawn._replace(problems=report.problems)


def _is_faulty(composed: Composed, texts: list[Text], letters: Mapping[str, frozenset[str]]) -> bool:
    parts = {0: Laid(texts=texts)}
    is_unsafe = composed.options.bleed and any(preflight.shop_warnings(composed, parts))
    return bool(is_unsafe or preflight.missing_glyphs(composed, parts, letters))


def fonts(composed: Composed, uses: Mapping[str, FontUse]) -> DrawnFonts:
    """Make one subset of each font, for all the document's pages."""
    report = Report()
    drawn = DrawnFonts(key=b"", shared={}, problems=[])
    with reporting(composed, report):
        drawn = subset_fonts(composed, uses)
    return drawn._replace(problems=report.problems)
