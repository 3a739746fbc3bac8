"""Makes each part fit: one that is too full shrinks alone, as far as type stays legible, and then fails."""

from __future__ import annotations

import gc
from collections.abc import Iterable, Iterator, Mapping
from math import ceil, inf
from typing import NamedTuple

from rulepress.compose.composed import Composed, HtmlPart
from rulepress.press.drawn import Place
from rulepress.press.laid import Laid
from rulepress.press.run_on import Saver, most_faces
from rulepress.press.weasy.blackouts import blackouts_in
from rulepress.press.weasy.layout import Layout, lay_out
from rulepress.press.weasy.levelling import level_and_survey
from rulepress.press.weasy.vertical_justify import justify
from rulepress.reporting.problems import Loss, Problem, RulepressError

SMALLEST_TYPE = 6.0
FIRST_STEP = 0.02
MARGIN = 0.005
# Height grows as this power of the type size: a table's as 1, and a paragraph's, which also rewraps, as 2.
GROWTH = 1.3
# In millimetres. CSS's A5 is half a millimetre narrower than half of A4.
SIZE_TOLERANCE = 1.0
MANY_PARTS = 100


class Fitted(NamedTuple):
    layout: Layout
    parts: dict[int, Laid]
    # The CSS that shrinks the parts that needed it.
    css: str
    problems: list[Problem]
    # In a draft, the words for the band on each page that has one.
    bands: dict[int, str]


def fit(composed: Composed, numbers: Iterable[int] | None = None, css: str = "", place: Place | None = None) -> Fitted:
    """Lay out the document, or just the parts `numbers`."""
    wanted = list(range(len(composed.parts)) if numbers is None else numbers)
    shrinkers = {number: _Shrinker(composed, number) for number in wanted}
    only = wanted
    while True:
        shrinking = "".join(shrinkers[number].css() for number in only)
        # Alone, a part can't know its page numbers, so wide ones stand in for them.
        layout = lay_out(
            composed, composed.html(only, css + shrinking + page_numbers_css({}) * (only != wanted)), place
        )
        _refuse_other_sizes(composed, layout)
        parts = level_and_survey(layout)
        too_full = [number for number, laid in parts.items() if laid.overflows or spills(composed.parts[number], laid)]
        again = [number for number in too_full if shrinkers[number].shrink(parts[number])]
        again += [number for number in parts if number not in too_full and shrinkers[number].save(parts[number])]
        if not again and only == wanted:
            break
        only = sorted(again) if 0 < len(again) <= len(wanted) / 2 else wanted
        # A large document is hundreds of MB, which should go before the next is made.
        del layout
        if len(parts) > MANY_PARTS:
            gc.collect()
    problems = [_problem(composed, number, parts[number]) for number in too_full]
    _refuse_blackouts(composed, layout)
    if not problems:
        justify(layout)
    return Fitted(layout=layout, parts=parts, css=shrinking, problems=problems, bands={})


def _refuse_blackouts(composed: Composed, layout: Layout) -> None:
    cause = "A box is laid over {}, but anyone could take it off the PDF or the web page.".format
    remedy = "Take out the box. Mark words as secret, or paint over a picture in an editor."
    if found := list(blackouts_in(layout)):
        raise RulepressError([Problem(cause(what), remedy, *composed.locate(part, at)) for part, what, at in found])


def _refuse_other_sizes(composed: Composed, layout: Layout) -> None:
    """Sheets, bleed and instructions are all made for the document's own size."""
    for size in layout.page_sizes():
        if max(abs(size.width - composed.size.width), abs(size.height - composed.size.height)) > SIZE_TOLERANCE:
            found = f"{size.width:.4g} × {size.height:.4g} mm"
            cause = f"The CSS makes a page of '{composed.name}' {found}, but the document's size is {composed.size}."
            option = "--card-size" if "card_size" in composed.kind.option_keys else "--size"
            raise RulepressError(cause, f"Take `size` out of its @page rule, and use {option} or the key `size`.")


def spills(part: HtmlPart, laid: Laid) -> bool:
    return len(laid.pages) > most_faces(part) and not part.flows


class _Shrinker:
    """One part's type size. Each is reckoned from how far the last overflowed, so the first usually fits."""

    def __init__(self, composed: Composed, number: int) -> None:
        self._part = composed.parts[number]
        self._selector = f'.part[data-part="{number}"]'
        self._floor = composed.kind.smallest_type
        # By path: the part's own is empty, and where text runs on, a wide table shrinks without the rest.
        self._sizes: dict[str, float] = {}
        self._last_type_sizes: set[float] | None = None
        self._step = FIRST_STEP
        self._saver = Saver(self._part)

    def css(self) -> str:
        return "".join(
            f"{self._selector}{path}{{font-size:{size}pt!important}}"
            + (f"{self._selector}{path} :is(th,td){{padding-right:0}}" if path else "")
            for path, size in self._sizes.items()
        )

    def shrink(self, laid: Laid) -> bool:
        """False if it can shrink no further."""
        before, last = dict(self._sizes), self._last_type_sizes
        # Type whose size is set in points doesn't shrink, so it sets no limit.
        scaling = laid.type_sizes - last if last else {size for size in laid.type_sizes if size > SMALLEST_TYPE}
        least = min(1, SMALLEST_TYPE / min(scaling, default=laid.body_points or 1))
        for path, points, share in self._wishes(laid):
            floor = min(points, max(self._floor, points * least))
            size = round(max(floor, points * min(share - MARGIN, 1 - self._step)), 3)
            if size < self._sizes.get(path, inf if path else points) - 0.01:
                self._sizes[path] = size
        self._last_type_sizes, self._step = laid.type_sizes, min(self._step * 2, 1)
        return self._sizes != before

    def save(self, laid: Laid) -> bool:
        """Whether a card that runs on should be tried in another size of type."""
        if self._part.flows or not (size := self._saver.next_size(laid, self._floor)):
            return False
        self._sizes[""] = round(size, 3)
        return True

    def _wishes(self, laid: Laid) -> Iterator[tuple[str, float, float]]:
        if spills(self._part, laid):
            yield "", laid.body_points, (laid.room_mm / (laid.room_mm + max(laid.spilled_mm, 0))) ** (1 / GROWTH)
        for each in laid.overflows:
            if each.table and each.is_wide and self._part.flows:
                yield *each.table, each.share
            else:
                yield "", laid.body_points, each.share


def page_numbers_css(known: Mapping[str, int]) -> str:
    """Page references written out, for parts laid out without the rest of their document."""

    def rule(selector: str, number: object) -> str:
        return (
            f'{selector}.reference::after{{content:attr(data-before) "{number}" attr(data-after)}}'
            f'.contents-list {selector}.reference::after{{content:leader(" ") "{number}"}}'
        )

    named = (rule(f'a[href="#{name}"]', page) for name, page in known.items() if name.replace("-", "").isalnum())
    return rule("a", "00") + "".join(named)


def _problem(composed: Composed, number: int, laid: Laid) -> Problem:
    part = composed.parts[number]
    label = part.label[0].upper() + part.label[1:]
    size = "even at its smallest type ({:.3g} pt)".format
    if spills(part, laid):
        excess = max(1, laid.spilled_mm + sum(each.millimetres for each in laid.overflows[-1:] if not each.is_wide))
        cause = f"{label} is too full by {ceil(excess)} mm of height, {size(laid.body_points)}."
        return Loss(cause, composed.kind.too_full_remedy, *composed.locate(number))
    worst = max(laid.overflows, key=lambda each: (round(each.millimetres, 1), each.what != "a table"))
    points = min(laid.body_points, worst.table.points) if worst.table else laid.body_points
    way = "wide" if worst.is_wide else "tall"
    cause = f"{label} doesn't fit: {worst.what} is {ceil(worst.millimetres)} mm too {way}, {size(points)}."
    remedy = "Break long words, or use fewer columns." if worst.is_wide else "Make it smaller, or split it."
    return Loss(cause, worst.remedy or remedy, *composed.locate(number, worst.position))
