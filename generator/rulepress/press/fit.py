"""Makes each part fit: one that is too full shrinks alone, as far as type stays legible, and then fails."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from math import ceil
from typing import Any, NamedTuple

from rulepress.compose.model import SMALLEST_BODY, Composed, Part
from rulepress.press.boxes import Laid, survey
from rulepress.press.feather import feather
from rulepress.press.layout import lay_out
from rulepress.problems import Problem

SMALLEST_TYPE = 6.0
STEP = 0.02


class Fitted(NamedTuple):
    document: Any
    parts: dict[int, Laid]
    # The CSS that shrinks the parts that needed it.
    css: str
    problems: list[Problem]


def fit(composed: Composed, numbers: Iterable[int] | None = None, css: str = "") -> Fitted:
    """Lay out the document, or just the parts `numbers`."""
    wanted = list(range(len(composed.parts)) if numbers is None else numbers)

    def attempt(sizes: Mapping[int, float], only: Iterable[int], extra: str = "") -> tuple[Any, dict[int, Laid]]:
        document = lay_out(composed, composed.html(only, css + extra + _shrinking(sizes)))
        return document, survey(document)

    def too_full(parts: Mapping[int, Laid]) -> list[int]:
        return [
            n for n, laid in parts.items() if laid.overflows or (len(laid.pages) > 1 and not composed.parts[n].flows)
        ]

    document, parts = attempt({}, wanted)
    # For each part that is too full, the sizes still worth trying, largest first. The last is the floor.
    ladders = {number: _sizes(composed.kind, parts[number]) for number in too_full(parts)}
    floors = {number: ladder[-1] for number, ladder in ladders.items()}
    sizes: dict[int, float] = {}
    while ladders:
        while tries := {n: ladder[(len(ladder) - 1) // 2] for n, ladder in ladders.items() if len(ladder) > 1}:
            # Alone, a part can't know its page numbers, so wide ones stand in for them.
            failed = too_full(attempt(tries, tries, page_numbers_css({}))[1])
            for n, size in tries.items():
                ladders[n] = [each for each in ladders[n] if (each < size if n in failed else each >= size)]
        sizes |= {number: ladder[0] for number, ladder in ladders.items()}
        document, parts = attempt(sizes, wanted)
        ladders = {n: [floors[n]] for n in too_full(parts) if sizes.get(n, 0) > floors.get(n, 0)}
    problems = [_problem(composed.parts[number], parts[number]) for number in too_full(parts)]
    if not problems:
        feather(document)
    return Fitted(document, parts, _shrinking(sizes), problems)


def page_numbers_css(known: Mapping[str, int]) -> str:
    """Page references written out, for parts laid out without the rest of their document."""

    def rule(selector: str, number: object) -> str:
        return (
            f'{selector}.reference::after{{content:attr(data-before) "{number}" attr(data-after)}}'
            f'.contents-list {selector}.reference::after{{content:leader(" ") "{number}"}}'
        )

    named = (rule(f'a[href="#{name}"]', page) for name, page in known.items() if name.replace("-", "").isalnum())
    return rule("a", "00") + "".join(named)


def _shrinking(sizes: Mapping[int, float]) -> str:
    return "".join(f'.part[data-part="{n}"]{{font-size:{size:.3f}pt!important}}' for n, size in sorted(sizes.items()))


def _sizes(kind: str, laid: Laid) -> list[float]:
    body = laid.body_points
    floor = min(body, max(SMALLEST_BODY[kind], body * SMALLEST_TYPE / laid.smallest_points))
    return [*(body * (1 - STEP * step) for step in range(1, ceil((1 - floor / body) / STEP))), floor]


def _problem(part: Part, laid: Laid) -> Problem:
    label, size = (
        part.label[0].upper() + part.label[1:],
        f"even at its smallest type ({laid.body_points:.3g} pt)",
    )
    if len(laid.pages) > 1 and not part.flows:
        excess = laid.spilled_mm + sum(each.millimetres for each in laid.overflows[-1:] if not each.is_wide)
        cause = f"{label} is too full by {ceil(excess)} mm of height, {size}."
        remedy = (
            "Shorten it, or use a larger card." if "card" in part.label else "Shorten it, or split it with a # heading."
        )
        return Problem(cause, remedy, part.file, part.line)
    worst = max(laid.overflows, key=lambda each: (round(each.millimetres, 1), each.what != "a table"))
    way = "wide" if worst.is_wide else "tall"
    cause = f"{label} doesn't fit: {worst.what} is {ceil(worst.millimetres)} mm too {way}, {size}."
    remedy = "Break long words, or use fewer columns." if worst.is_wide else "Make it smaller, or split it."
    return Problem(cause, remedy, part.file, worst.line or part.line)
