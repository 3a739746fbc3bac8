"""Makes one page of a stretch of slices, and says what it costs."""

from __future__ import annotations

from itertools import pairwise
from typing import NamedTuple

from rulepress.planning import costs
from rulepress.planning.balance import balance
from rulepress.planning.slices import Band, Column, Frame, Give, Page, space
from rulepress.planning.track import Track

# How far a page that ends short anyway is loosened, to look like its neighbours.
ENDING_RATIO = 0.5


class _Band(NamedTuple):
    edges: list[int]
    columns: list[Give]
    gap: Give
    height: Give


class Made(NamedTuple):
    # All but what depends on the page's side.
    cost: float
    bands: list[_Band]
    # Each band's top and height.
    places: list[tuple[float, float]]
    fill: float

    def page(self, track: Track) -> Page:
        bands = []
        for band, (top, height) in zip(self.bands, self.places, strict=True):
            columns = [
                Column(track.slices[start:stop], column.ratio_for(height))
                for (start, stop), column in zip(pairwise(band.edges), band.columns, strict=True)
            ]
            bands.append(Band(top, height, columns))
        return Page(bands, self.fill)


def make_page(track: Track, start: int, stop: int, frame: Frame, *, is_last: bool) -> Made:
    slices = track.slices
    notes = track.notes[stop] - track.notes[start]
    room = frame.height - (notes + frame.notes_gap if notes else 0)
    bands = _bands(track, start, stop, room, frame)
    whole = Give(*map(sum, zip(*(part for band in bands for part in (band.gap, band.height)), strict=True)))
    ratio = whole.ratio_for(room)
    cost = costs.PAGE + track.costs[stop] - track.costs[start] - slices[start].run_on
    cost += track.run_down[stop] - track.run_down[start + 1]
    if (excess := whole.at(ratio) - room) > 1e-6:
        cost += costs.OVERFULL * (1 + excess / frame.height)
    is_ending = (is_last or slices[stop].opens_chapter) and whole.at(1) < room and not frame.is_filled
    if is_ending:
        ratio = ENDING_RATIO
        # The last page of all is as short as it falls.
        cost += costs.of_ending((room - whole.at(ratio)) / frame.height) * (0.1 if is_last else 1)
    fill = 1 - (room - whole.at(ratio)) / frame.height
    if fill < costs.FEW_LINES:
        cost += costs.NEARLY_EMPTY * (2 - fill / costs.FEW_LINES)
    places = []
    top = waste = 0.0
    for band in bands:
        top += band.gap.at(ratio)
        height = band.height.at(ratio)
        if band is bands[-1] and not is_ending:
            height = max(height, room - top)
        places.append((top, height))
        top += height
        if frame.is_filled:
            waste += sum(max(height - column.at(1), 0) for column in band.columns) / len(band.columns)
        cost += _cost_of_columns(band, height, frame.height)
        cost += sum(
            slices[edge].cut.column - slices[edge].run_down for edge in band.edges[1:-1] if edge < band.edges[-1]
        )
    return Made(cost + costs.of_waste(waste / frame.height), bands, places, fill)


def _bands(track: Track, start: int, stop: int, room: float, frame: Frame) -> list[_Band]:
    bands: list[_Band] = []
    for first, end in pairwise(track.band_edges(start, stop)):
        gap = max(track.slices[first].gap, space(frame.band_gap)) if bands else Give()
        room -= gap.at(-1)
        edges = balance(track, first, end, room, frame.height)
        columns = [track.column(*pair) for pair in pairwise(edges)]
        bands.append(_Band(edges, columns, gap, _height_of(columns)))
        room -= bands[-1].height.at(-1)
    return bands


def _height_of(columns: list[Give]) -> Give:
    """The height at which columns end level, or else that of the tallest."""
    if len(columns) == 1:
        return columns[0]
    least = max(each.at(-1) for each in columns)
    mean = sum(each.natural for each in columns) / len(columns)
    most = min(each.at(1) for each in columns)
    # Nothing is gained by tightening one column towards another that stays far short.
    natural = max(least, mean) if most >= least else max(each.at(-0.5) for each in columns)
    return Give(natural, max(most - natural, 0), natural - least)


def _cost_of_columns(band: _Band, height: float, page_height: float) -> float:
    cost = 0.0
    for column in band.columns:
        ratio = column.ratio_for(height)
        short = max(height - column.at(ratio), 0) / page_height
        cost += costs.of_looseness(ratio) * height / page_height + costs.of_emptiness(short)
    return cost / len(band.columns)
