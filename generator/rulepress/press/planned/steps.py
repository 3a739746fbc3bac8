"""Makes a form's slices of its atoms: where it may break, and what each break costs."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import groupby, pairwise
from math import ceil
from typing import NamedTuple

from lxml.html import HtmlElement

from rulepress.planning import costs
from rulepress.planning.slices import Cut, Give, space
from rulepress.press.measured import NUMBER, Area, Step
from rulepress.press.planned.marks import letters_in, number_of
from rulepress.press.weasy.atoms import Atom, give_of

# The fewest lines of a paragraph, and rows of a table, on each side of a break.
FEWEST_LINES = 2
FEWEST_ROWS = 3
# The shares by which a picture may grow and shrink.
PICTURE_STRETCH = 0.3
PICTURE_SHRINK = 0.3
MAP_SHRINK = 0.45
# The share of a page that a block and its heading can count on.
MOST_OF_A_PAGE = 0.94
# The share of a page below which a block is seen at a glance.
SMALL_BLOCK = 0.3
# The share of a page up to which a fold of uneven rows is never cut.
WHOLE_FOLD = 0.8


class _Start(NamedTuple):
    """A place where a slice may start."""

    at: int
    letters: int
    cut: Cut


def steps_of(atoms: Sequence[Atom], root: HtmlElement, area: Area, columns: int) -> list[Step]:
    elements = {number_of(each): each for each in root.iterfind(f".//*[@{NUMBER}]")}
    starts = _block_starts(atoms) | _line_starts(atoms, elements) | {0: _Start(0, 0, Cut())}
    _price_strays(atoms, starts)
    has_notes = bool(root.xpath(".//@data-notes"))
    places = sorted(place for place in starts if not place or not atoms[place].is_beside_float)
    steps = []
    for first, stop in zip(places, [*places[1:], len(atoms)], strict=True):
        atom = atoms[first]
        asked = (atom.before, atoms[first - 1].after if first else "")
        cut = costs.FROM_ITS_HEADING if "avoid" in asked else starts[first].cut
        if atom.splits:
            cut = cut.plus(_cost_of_splitting(atom.splits, area, columns, is_table=atom.kind == "row"))
        whole = give_of(list(atoms[first:stop]))
        step = Step(
            at=starts[first].at,
            letters=starts[first].letters,
            body=Give(*(round(total - own, 3) for total, own in zip(whole, atom.gap, strict=True))),
            gap=atom.gap,
            head=atom.head if atom.kind == "row" and atom.splits else 0,
            cut=costs.BESIDE_FLOAT if atom.is_beside_float else cut,
            starts=next((each for each in ("page", "column") if each in asked), ""),
            notes=tuple(name for each in atoms[first:stop] for name in each.notes()) if has_notes else (),
            is_justified=bool(starts[first].letters) and atom.is_justified,
        )
        steps.append(_with_picture(step, atom, area, elements) if stop == first + 1 else step)
    for holder in root.iterfind(".//div[@data-fold]"):
        steps = _folded(steps, holder, area)
    return steps


def _block_starts(atoms: Sequence[Atom]) -> dict[int, _Start]:
    starts = {}
    for place, atom in enumerate(atoms):
        is_under_head = place and atom.kind == "row" and atoms[place - 1].after == "avoid"
        if atom.at is not None and not is_under_head:
            is_item = atom.within in ("ul", "ol", "dl", "li")
            starts[place] = _Start(atom.at, 0, costs.BETWEEN_ITEMS if is_item else costs.BETWEEN_BLOCKS)
    return starts


def _line_starts(atoms: Sequence[Atom], elements: dict[int, HtmlElement]) -> dict[int, _Start]:
    """A paragraph breaks only between words, so never at a hyphen."""
    starts = {}
    begun: set[int | None] = {None}
    for owner, run in groupby(enumerate(atoms), lambda each: each[1].owner):
        lines = list(run)
        if owner not in begun and owner in elements and len(lines) >= 2 * FEWEST_LINES:
            typed = letters_in(elements[owner].text_content())
            texts = [atom.text() for _, atom in lines]
            cut = costs.IN_DRAWING if "line-drawing" in elements[owner].classes else costs.IN_PARAGRAPH
            letters = 0
            for count, ((place, _), (text, opens_as_made)) in enumerate(zip(lines, texts, strict=True)):
                own = letters_in(text)
                if not typed.startswith(own, letters):
                    break
                is_inside = FEWEST_LINES <= count <= len(lines) - FEWEST_LINES and letters and own
                if is_inside and not opens_as_made and not texts[count - 1][0].rstrip().endswith(("\u2010", "-")):
                    starts[place] = _Start(owner, letters, cut)
                letters += len(own)
        begun.add(owner)
    return starts


def _price_strays(atoms: Sequence[Atom], starts: dict[int, _Start]) -> None:
    """A row or two of a table, or one short item of a list, shouldn't be left alone."""
    for is_row, run in groupby(range(len(atoms)), lambda place: atoms[place].kind == "row"):
        places = list(run)
        rows = [place for place in places[1:] if place in starts] if is_row else []
        for place in rows[: FEWEST_ROWS - 1] + rows[1 - FEWEST_ROWS :]:
            shorter = min(atoms[place].top - atoms[places[0]].top, atoms[places[-1]].bottom - atoms[place].top)
            if shorter < 4 * min(atoms[each].body.natural for each in places) or place in (rows[0], rows[-1]):
                starts[place] = starts[place]._replace(cut=costs.STRAY)
    for place in {1, len(atoms) - 1} & starts.keys():
        if atoms[place].within in ("ul", "ol"):
            starts[place] = starts[place]._replace(cut=costs.STRAY)


def _cost_of_splitting(heights: Sequence[float], area: Area, columns: int, *, is_table: bool) -> Cut:
    """The smallest of the boxes that a break would split decides."""
    share = min(heights) / area.height / MOST_OF_A_PAGE
    if share <= 1:
        if len(heights) > 1 and share < SMALL_BLOCK:
            return costs.IN_INNER_BLOCK
        return costs.IN_WHOLE_TABLE if is_table else costs.IN_WHOLE_BLOCK
    # A column can't hold it, but a page can; or else a spread.
    if min(heights) <= columns * area.height:
        return costs.IN_WHOLE_BLOCK._replace(column=costs.IN_LONG_BLOCK.column)
    return costs.IN_SPREAD_BLOCK if share <= 2 * columns else costs.IN_LONG_BLOCK


def _with_picture(step: Step, atom: Atom, area: Area, elements: dict[int, HtmlElement]) -> Step:
    """A picture may be scaled a little. A map is as large as its page allows, if its key can spare the room."""
    found = atom.picture()
    if found is None or atom.is_beside_float or atom.top < atom.box.border_box_y() - 0.01:
        return step
    number, box_height, height, most_growth = found
    [figure] = elements[number].xpath("ancestor::figure[1]")
    if {"edge-to-edge", "full-page"} & set(figure.get("data-layout", "").split()):
        return step
    rest = step.body.natural - box_height
    most = min(height * most_growth, area.height * MOST_OF_A_PAGE - rest)
    natural = min(max(height, most * 0.85) if "map" in figure.classes else height, most)
    # A size that the author gave is the most that they want.
    is_sized = any(elements[number].get(name) for name in ("width", "height", "style", "class"))
    most = most if "map" in figure.classes else min(most, natural * (1 + PICTURE_STRETCH * (not is_sized)))
    own = Give(natural, most - natural, natural * (MAP_SHRINK if "map" in figure.classes else PICTURE_SHRINK))
    return step._replace(body=own._replace(natural=natural + rest), picture=number, picture_height=own)


def _folded(steps: list[Step], holder: HtmlElement, area: Area) -> list[Step]:
    """The same steps for a table or list that will be folded: each is one row of every fold."""
    count = int(holder.attrib["data-fold"])
    rows = [number_of(row) for row in holder[0].xpath("tbody/tr | li")]
    places = {step.at: place for place, step in enumerate(steps) if not step.letters}
    if any(row not in places for row in rows[1:]):
        return steps
    first = places[rows[1]] - 1
    edges = [first, *(places[row] for row in rows[1:]), len(steps)]
    own = [steps[start:stop] for start, stop in pairwise(edges)]
    heights = [sum(step.gap.natural + step.body.natural for step in each) for each in own[1:]]
    usual = min(own[1:], key=lambda each: each[0].body.natural)[0]
    # What stands above the first row is measured with it.
    heights.insert(0, usual.gap.natural + max(usual.body.natural, steps[first].body.natural - usual.head))
    above = steps[first].body.natural - heights[0]
    tall = ceil(len(rows) / count)
    whole = max(sum(heights[start : start + tall]) for start in range(0, len(rows), tall))
    give = Give(0, usual.gap.stretch + usual.body.stretch, usual.gap.shrink + usual.body.shrink)
    is_even = max(heights) * tall < whole + 1 and max(heights) - min(heights) < 1
    if not is_even and above + whole <= area.height * WHOLE_FOLD:
        body = Give(above + whole, give.stretch * tall, give.shrink * tall)
        notes = tuple(name for each in own for step in each for name in step.notes)
        return [*steps[:first], steps[first]._replace(body=body, notes=notes)]
    # Once the table is cut, its taller rows may all fall in one fold.
    least = min(heights)
    shares = [least + sum(each - least for each in heights[row * count : (row + 1) * count]) for row in range(tall)]
    shares = min(shares, [max(heights)] * tall, key=sum)
    cut = _cost_of_splitting([above + sum(shares)], area, 1, is_table=holder[0].tag == "table")
    folded = []
    for row in range(tall):
        across = own[row * count : (row + 1) * count]
        notes = tuple(name for each in across for step in each for name in step.notes)
        step = across[0][0]._replace(body=give._replace(natural=shares[row] + above * (not row)), notes=notes)
        is_stray = not FEWEST_ROWS <= row <= tall - FEWEST_ROWS
        folded.append(step._replace(gap=space(0), cut=cut.plus(costs.STRAY) if is_stray else cut) if row else step)
    return [*steps[:first], *folded]
