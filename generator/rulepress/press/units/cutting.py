"""Cuts a document into units, each a small document of its own that an edit elsewhere leaves as it was."""

from __future__ import annotations

import os
import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from html import escape, unescape
from math import ceil
from typing import NamedTuple
from urllib.parse import unquote
from zlib import crc32

from rulepress.compose.assets import addresses_in
from rulepress.compose.composed import Composed, HtmlPart
from rulepress.document.elements import Position
from rulepress.markup.tree import without_tags
from rulepress.press.drawn import Sample
from rulepress.press.units.styling import Styling
from rulepress.reporting.problems import Problem

# A document is cut if it seems to have this many pages, or has this many faces that repeat others.
FEWEST_PAGES = 40
FEWEST_REPEATS = 10
# The workers that measured these are ready to set them.
FEWEST_PLANNED_PAGES = 10
# A unit's usual weight, at which setting up its layout is a small part of the work. A page of prose is about 3,000.
UNIT_WEIGHT = 9_000
PART_WEIGHT = 400
PICTURE_WEIGHT = 2_000
# Of a page of prose, margins and all.
LETTERS_PER_SQUARE_MM = 0.058
# It stands for the stamp in a unit, until the margins are drawn.
ANY_STAMP = "~stamp~"
FILLER_CLASS = "unit-filler"
_FILLER = HtmlPart(label="", role="", classes=FILLER_CLASS, html="", position=Position(), flows=False, asks=())
# Each weight and slant, the usual blocks, and enough long words to need a hyphen.
_SAMPLE = (
    f"<h1>A</h1><h2>B</h2><h3>C</h3><p><b>D</b> <i>E</i> <b><i>F</i></b> {'hyphenation ' * 24}</p>"
    "<ul><li>G</li></ul><ol><li>H</li></ol><blockquote><p>I</p></blockquote><table><tr><th>J<tr><td>K</table>"
)
_LINE = re.compile(r' data-line="(\d+)(?="[^<>]*>)')
_FILE = re.compile(r'(?<= data-file=")[^"]+(?="[^<>]*>)')
_LINK = re.compile(r' href="#([^"]+)"')


class Unit(NamedTuple):
    """Some parts, in which each line number is replaced by its place in `lines`, and each file's name likewise."""

    composed: Composed
    # The number of its first part in the document.
    start: int
    weight: int
    lines: list[int]
    # Their true names. What a unit gives is kept in the output folder, where a name could spoil the plot.
    files: dict[str, str]
    # The ids that it links to.
    links: list[str]

    def located(self, problem: Problem, root: str) -> Problem:
        """One of its problems, at the true file and line."""
        name = self.files.get(problem.file, problem.file)
        file = os.path.normpath(os.path.join(root, name))  # noqa: PTH118 (text, not a path to open)
        return problem._replace(file=file, line=self.lines[problem.line] if problem.line else None)

    def restored(self, html: str) -> str:
        """Some of its HTML, with the true files and line numbers."""
        html = _FILE.sub(lambda found: escape(self.files.get(found[0], found[0])), html)
        return _LINE.sub(lambda found: f' data-line="{self.lines[int(found[1])]}', html)


class Seat(NamedTuple):
    """Where one of the document's parts is laid out."""

    unit: int
    part: int


class Cut(NamedTuple):
    units: list[Unit]
    # One for each of the document's parts. Identical faces have the same.
    seats: list[Seat]


def is_long(composed: Composed) -> bool:
    """Whether it is worth cutting. A short document is quicker in one piece."""
    repeats = len(composed.parts) - len({part.html for part in composed.parts}) if _has_faces(composed) else 0
    pages = sum(ceil(_pages_in(part, composed)) or 1 for part in composed.parts)
    fewest = FEWEST_PLANNED_PAGES if composed.is_planned else FEWEST_PAGES
    return len(composed.parts) > 1 and (pages >= fewest or repeats >= FEWEST_REPEATS)


def cut(composed: Composed, styling: Styling) -> Cut:
    """The document's units. They depend on its content alone, and never on the machine."""
    firsts: dict[object, int] = {}
    originals = []
    for number, part in enumerate(composed.parts):
        look = part.classes, part.html, styling.alternates and number % 2
        originals.append(firsts.setdefault(look if _has_faces(composed) and not styling.has_sides else number, number))
    composed = unstamped(composed) if composed.is_planned else composed
    shell = shell_of(composed)
    units: list[Unit] = []
    seats: dict[int, Seat] = {}
    for run in _runs(composed.parts, list(firsts.values())):
        parts: list[HtmlPart] = []
        for number in run:
            if styling.alternates and len(parts) % 2 != number % 2:
                parts.append(_FILLER)
            seats[number] = Seat(unit=len(units), part=len(parts))
            parts.append(composed.parts[number])
        units.append(_unit(composed, shell, parts, start=run[0]))
    return Cut(units=units, seats=[seats[number] for number in originals])


def without_parts(composed: Composed) -> Composed:
    """The document's styles and fonts alone, with one empty part."""
    return _unit(composed, shell_of(composed), [_FILLER._replace(classes="")], start=0).composed


def unstamped(composed: Composed) -> Composed:
    """The stamp follows every number in a document, so a change of one would have all its pages laid out again."""
    stamp = composed.record.stamp
    return replace(
        composed, opening=composed.opening.replace(stamp, ANY_STAMP), closing=composed.closing.replace(stamp, ANY_STAMP)
    )


def alone(composed: Composed, shell: set[str], part: HtmlPart) -> Unit:
    """One part as a unit, whatever its place."""
    return _unit(composed, shell, [part], start=0)


def sample_of(composed: Composed) -> Sample:
    """A few words in the document's styles."""
    shell = without_parts(composed)
    longest = max(composed.parts, key=lambda part: len(part.html))
    page = replace(shell, parts=(_FILLER._replace(classes=longest.classes, html=_SAMPLE),))
    return Sample(html=page.html(), fonts=dict(shell.fonts), origins=dict(shell.origins))


def _has_faces(composed: Composed) -> bool:
    """Nothing can refer to a card, so one layout serves for all that look alike."""
    return not composed.kind.reference_unit


def _pages_in(part: HtmlPart, composed: Composed) -> float:
    if not part.flows:
        return 0
    # Each block ends a line short.
    letters = len(without_tags(part.html)) + 50 * len(re.findall("</(?:li|tr|h.)>", part.html))
    return letters / (composed.size.width * composed.size.height * LETTERS_PER_SQUARE_MM)


def _weight(part: HtmlPart) -> int:
    places = sum(map(len, _LINE.findall(part.html) + _FILE.findall(part.html)))
    return len(part.html) - places + PART_WEIGHT + PICTURE_WEIGHT * part.html.count("<img")


def _runs(parts: Sequence[HtmlPart], numbers: Sequence[int]) -> Iterator[list[int]]:
    """A run ends by a chance that a part's own opening words decide, so that an edit seldom moves any end."""
    run: list[int] = []
    total = 0
    for number in numbers:
        weight = _weight(parts[number])
        stands_alone = weight >= (UNIT_WEIGHT / 2 if parts[number].flows else UNIT_WEIGHT)
        if run and stands_alone:
            yield run
            run = []
            total = 0
        run.append(number)
        total += weight
        opening = parts[number].label + without_tags(parts[number].html[:2000])[:40]
        is_chosen = crc32(opening.encode()) % UNIT_WEIGHT < weight
        if stands_alone or is_chosen or total > 4 * UNIT_WEIGHT or number == numbers[-1]:
            yield run
            run = []
            total = 0


def shell_of(composed: Composed) -> set[str]:
    """The addresses of the assets that every unit needs."""
    sheets = (data.decode() for address, data in composed.assets.items() if address.endswith(".css"))
    named = addresses_in("".join((composed.opening, composed.closing, *sheets)))
    return {*named, *(address for addresses in composed.fonts.values() for address in addresses)}


def _unit(composed: Composed, shell: set[str], parts: Sequence[HtmlPart], *, start: int) -> Unit:
    lines = [0]
    aliases: dict[str, str] = {}

    def place_of(line: int) -> int:
        lines.append(line)
        return len(lines) - 1

    def alias_of(file: str) -> str:
        return file and aliases.setdefault(file, str(len(aliases)))

    def marked(html: str) -> str:
        html = _FILE.sub(lambda found: alias_of(unescape(found[0])), html)
        return _LINE.sub(lambda found: f' data-line="{place_of(int(found[1][:9]))}', html)

    placed = tuple(
        part._replace(
            html=marked(part.html),
            position=Position(alias_of(part.position.file), part.position.line and place_of(part.position.line)),
            asks=(),
            origins=(),
        )
        for part in parts
    )
    html = "".join(part.html for part in placed)
    assets = composed.assets.only(each for each in {*shell, *addresses_in(html)} if each in composed.assets)
    own = replace(
        composed,
        parts=placed,
        assets=assets,
        origins={address: composed.origins[address] for address in assets},
        record=composed.record._replace(entries=()),
        root="",
    )
    links = sorted({unquote(unescape(name)) for name in _LINK.findall(html)})
    files = {alias: file for file, alias in aliases.items()}
    return Unit(composed=own, start=start, weight=sum(map(_weight, parts)), lines=lines, files=files, links=links)
