"""Marks each page on which something doesn't fit, or letters are missing."""

from __future__ import annotations

from collections.abc import Iterable, Mapping

from tinycss2.serializer import serialize_string_value

from rulepress.compose.composed import Composed
from rulepress.press.drawn import Place
from rulepress.press.fit import Fitted, spills
from rulepress.press.weasy.layout import lay_out
from rulepress.press.weasy.levelling import level_and_survey
from rulepress.press.weasy.vertical_justify import justify

# Beside a running head, a band is only as large as its words.
_SLIM = "height:4.4mm;margin:auto 0 2.6mm;padding:0 1em;white-space:nowrap"
_LABEL = "color:var(--paper);background:var(--signal);font:700 7pt/1 var(--body);text-align:center"


def marked_as_draft(composed: Composed, fitted: Fitted, css: str, glyph_pages: set[int], place: Place | None) -> Fitted:
    """Lay it out again, with a band in the top margin of each such page."""
    spilling = [number for number, laid in fitted.parts.items() if spills(composed.parts[number], laid)]
    # A card's second page would become another card, so there the part is cut short.
    cut = spilling if composed.kind.has_fixed_places else []
    dropped = sorted(page for number in cut for page in fitted.parts[number].pages[1:])

    def moved(pages: Iterable[int]) -> set[int]:
        return {page - sum(each <= page for each in dropped) for page in pages}

    overfull = {overflow.page for laid in fitted.parts.values() for overflow in laid.overflows}
    overfull.update(page for number in spilling for page in fitted.parts[number].pages)
    bands = dict.fromkeys(sorted(moved(glyph_pages)), composed.words["draft-glyph"])
    bands |= dict.fromkeys(sorted(moved(overfull)), composed.words["draft-overflow"])
    cuts = (f'.part[data-part="{n}"]{{height:{fitted.parts[n].room_mm - 0.1:.2f}mm;overflow:hidden}}' for n in cut)
    html = composed.html(None if place else fitted.parts, css + fitted.css + "".join(cuts) + bands_css(composed, bands))
    layout = lay_out(composed, html, place)
    parts = level_and_survey(layout)
    if not fitted.problems:
        justify(layout)
    return fitted._replace(layout=layout, parts=parts, bands=bands)


def bands_css(composed: Composed, bands: Mapping[int, str]) -> str:
    """Rules that print these words in a band, each on the page of its index."""
    texts = {page: serialize_string_value(words).replace("<", "\\3c ") for page, words in bands.items()}
    size = _SLIM if composed.kind.is_automatic else "width:100%"
    return "".join(
        f'@page:nth({page + 1}){{@top-center{{content:"{text}"!important;{size};{_LABEL}}}}}'
        for page, text in texts.items()
    )
