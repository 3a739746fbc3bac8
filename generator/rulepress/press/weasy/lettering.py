"""Watches text as it is drawn: for the fonts that drawings ask for, and for page numbers that are to come later."""

from __future__ import annotations

import re
from collections.abc import Callable
from copy import copy
from types import SimpleNamespace
from typing import Any, NamedTuple
from urllib.parse import unquote

from rulepress.press.units.drawn import Number, Place
from rulepress.press.weasy.native import import_weasyprint

# WeasyPrint's own, until another patch makes it faster.
draw_line = import_weasyprint().draw.text.draw_first_line

# Stands in a drawing on either side of a Number's index.
NUMBER_MARK = b"\0"
_DIGITS = "0123456789"
_GLYPHS = re.compile(rb"<([0-9a-f]*)>")


class _Figures(NamedTuple):
    glyphs: tuple[bytes, ...]
    width: int
    spacing: int


class References:
    """Answers a unit's questions about the pages of ids, and finds where each answer is drawn."""

    def __init__(self, place: Place) -> None:
        self.numbers: list[Number] = []
        self._place = place
        # The id that each piece of generated text asked about, and those pieces whose number was found.
        self._asked: dict[tuple[Any, str], str] = {}
        self._found: set[tuple[Any, str]] = set()
        self._after_leader: set[tuple[Any, str]] = set()
        self._figures: dict[int, _Figures | None] = {}

    def look_up(self, token: object, box: Any, *others: object) -> Any:
        """Stands in for WeasyPrint's search for a target, which would lay its pages out again once it knew."""
        name = unquote(box.element.get("href", "").removeprefix("#"))
        if not (page := self._place.references.get(name)):
            return SimpleNamespace(state="undefined")
        self._asked[box.element, box.element_tag] = name
        if any(each[0] == "leader()" for each in box.style["content"]):
            self._after_leader.add((box.element, box.element_tag))
        target = SimpleNamespace(cached_counter_values={"page": [page]})
        return SimpleNamespace(state="up-to-date", target_box=target, cached_page_counter_values={})

    def printed(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(self._asked.values()))

    def has_all_numbers(self) -> bool:
        return len(self._found) == len(self._asked)

    def mark(self, stream: Any, start: int, box: Any, draw: Callable[[Any, Any], object]) -> None:
        """If a line of text that was drawn from `start` on holds a stand-in, put a mark in its place."""
        name = self._asked.get((box.element, box.element_tag))
        if name is None or not self._place.has_stand_ins:
            return
        stand_in = str(self._place.references[name])
        if stand_in not in box.text or box.text.count(stand_in[0]) != len(stand_in):
            return
        if id(box.style) not in self._figures:
            self._figures[id(box.style)] = _figures(stream, box, draw)
        if not (figures := self._figures[id(box.style)]):
            return
        glyph = figures.glyphs[int(stand_in[0])]
        # Between two glyphs, a string may close for a nudge, and open again.
        run = re.compile(rb"(<(?:[0-9a-f]{4})*?)" + rb"(?:>(?:-?\d+)?<)*".join([glyph] * len(stand_in)))
        mark = b"%b%d%b" % (NUMBER_MARK, len(self.numbers), NUMBER_MARK)
        for place in range(start, len(stream.stream)):
            if found := run.search(line := stream.stream[place]):
                stream.stream[place] = line[: found.end(1)] + mark + line[found.end() :]
                number = Number(
                    anchor=name,
                    digits=len(stand_in),
                    glyphs=figures.glyphs,
                    width=figures.width,
                    spacing=figures.spacing,
                    is_flush_right=(box.element, box.element_tag) in self._after_leader,
                )
                self.numbers.append(number)
                self._found.add((box.element, box.element_tag))
                return


def _figures(stream: Any, box: Any, draw: Callable[[Any, Any], object]) -> _Figures | None:
    """The glyphs of the ten digits in a box's type, and their width, if they have one font and one width."""
    layout = box.pango_layout
    text = layout.text
    sample = copy(box)
    sample.text = _DIGITS
    trial = stream.clone()
    layout.set_text(_DIGITS)
    draw(trial, sample)
    layout.set_text(text)
    drawn = b" ".join(trial.stream)
    codes = b"".join(_GLYPHS.findall(drawn))
    names = re.findall(rb"/(\w+) \S+ Tf", drawn)
    if len(names) != 1 or len(codes) != 4 * len(_DIGITS):
        return None
    glyphs = tuple(codes[start : start + 4] for start in range(0, len(codes), 4))
    font = next(font for font in stream._fonts.values() if font.hash == names[0].decode())
    widths = {font.widths[int(glyph, 16)] for glyph in glyphs}
    spacing = box.style["letter_spacing"]
    extra = 0 if spacing == "normal" else round(1000 * spacing / box.style["font_size"])
    return _Figures(glyphs=glyphs, width=widths.pop(), spacing=extra) if len(widths) == 1 else None


class UsedFonts(dict[int, Any]):
    """WeasyPrint's record of a document's fonts. Every stream that draws text shares it, so it carries our own."""

    def __init__(self, references: References | None) -> None:
        super().__init__()
        self.references = references
        # The text of drawings, by the family that it asks for first.
        self.in_drawings: dict[str, str] = {}
        # Whether they are to be embedded later, with those of the document's other units.
        self.is_deferred = False


def draw_watched(stream: Any, box: Any, *others: Any) -> Any:
    """Stands in for WeasyPrint's drawing of a line of text."""
    fonts = stream._fonts
    start = len(stream.stream)
    emoji = draw_line(stream, box, *others)
    if not isinstance(fonts, UsedFonts):
        return emoji
    if not hasattr(box, "element"):
        family = box.style["font_family"][0].strip(" '\"")
        fonts.in_drawings[family] = fonts.in_drawings.get(family, "") + box.text
    elif fonts.references:
        fonts.references.mark(stream, start, box, lambda trial, sample: draw_line(trial, sample, *others))
    return emoji


def unless_deferred(embed: Callable[..., Any]) -> Callable[..., Any]:
    """Wraps WeasyPrint's embedding of fonts."""

    def embed_wanted(pdf: Any, fonts: Any, *others: Any) -> Any:
        return embed(pdf, {} if getattr(fonts, "is_deferred", False) else fonts, *others)

    return embed_wanted
