"""Writes a line's glyphs from a table. WeasyPrint shapes each line again, and then works every glyph out anew."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from struct import Struct
from typing import Any

from rulepress.press.weasy.native import import_weasyprint

weasyprint = import_weasyprint()
_native = weasyprint.text.ffi
_pango = _native.pango
# Pango's record of a glyph: its number, width and offsets, and then flags that don't matter here.
_GLYPH = Struct("Iiii4x")
_Glyph = tuple[int, int, int, int]


def keeping_shapes(deactivate: Callable[[Any], None]) -> Callable[[Any], None]:
    """A line keeps its glyphs once it has been measured."""

    def keep(text: Any) -> None:
        # Text with no width to fill is only being sized, and won't be drawn.
        if text.max_width:
            vars(text).setdefault("shaped", (text.text, text.style, text.layout))
        deactivate(text)

    return keep


def from_a_table(draw_line: Callable[..., Any]) -> Callable[..., Any]:
    """Plain lines only: one with an ellipsis, an accent set apart, or a missing or coloured glyph is left to it."""

    def draw(stream: Any, box: Any, overflow: str, ellipsis: Any, matrix: Any) -> Any:
        is_plain = overflow != "ellipsis" and ellipsis == "none" and box.text.strip() and box.style["font_size"] >= 1
        runs = list(_runs(stream, box)) if is_plain else []
        if not runs or not all(written for *_, written in runs):
            return draw_line(stream, box, overflow, ellipsis, matrix)
        stream.set_text_matrix(*matrix.values)
        last_font = None
        pending = ""
        for pango_font, written in runs:
            if pango_font != last_font:
                last_font = pango_font
                if pending:
                    stream.show_text(pending)
                pending = ""
                font, size = stream.add_font(pango_font)
                stream.set_font_size(font.hash, size)
            pending += written[:-1] if written.endswith("<") else f"{written}>"
        stream.show_text(pending)
        return []

    return draw


def _shaped(box: Any) -> Any:
    """Pango's layout of a box's text: the one that was measured, unless spacing or wrapping has come between."""
    text = box.pango_layout
    words, style, layout = vars(text).get("shaped", (None, None, None))
    is_spaced = text.justification_spacing or box.style["word_spacing"] or box.style["letter_spacing"] != "normal"
    is_same = words == text.text and style is box.style and not is_spaced
    if is_same and _pango.pango_layout_get_line_readonly(layout, 1) == _native.ffi.NULL:
        return layout
    _pango.pango_layout_set_single_paragraph_mode(text.layout, True)
    return text.layout


def _runs(stream: Any, box: Any) -> Iterator[tuple[Any, str]]:
    """Each run's font, and its glyphs as an open string of PDF. The last is empty if it isn't plain."""
    run = _pango.pango_layout_get_line_readonly(_shaped(box), 0).runs
    while run != _native.ffi.NULL:
        item = run.data
        run = run.next
        pango_font = item.item.analysis.font
        font, size = stream.add_font(pango_font)
        glyphs = list(_GLYPH.iter_unpack(_native.ffi.buffer(item.glyphs.glyphs, item.glyphs.num_glyphs * _GLYPH.size)))
        table = vars(font).setdefault("kept_glyphs", {}).setdefault(size, {})
        for glyph in dict.fromkeys(glyphs):
            if glyph not in table:
                if not _is_plain(glyph, font, item):
                    yield pango_font, ""
                    return
                _note(glyph[0], glyphs.index(glyph), item, box.pango_layout.text, font, size)
                table[glyph] = _written(glyph, font, size)
        yield pango_font, "<" + "".join(map(table.__getitem__, glyphs))


def _is_plain(glyph: _Glyph, font: Any, item: Any) -> bool:
    number, _, across, up = glyph
    is_known = number == _pango.PANGO_GLYPH_EMPTY or not number & _pango.PANGO_GLYPH_UNKNOWN_FLAG
    is_outline = not (font.bitmap or font.svg or font.png or font.colr)
    return is_known and is_outline and not (across or up or item.item.analysis.level % 2)


def _note(number: int, place: int, item: Any, text: str, font: Any, size: float) -> None:
    """Record a glyph's letters and width, for embedding the font."""
    if number == _pango.PANGO_GLYPH_EMPTY:
        return
    starts = [*item.glyphs.log_clusters[0 : item.glyphs.num_glyphs], item.item.length]
    letters = text.encode()[item.item.offset :][starts[place] : starts[place + 1]]
    font.to_unicode.setdefault(number, letters.decode())
    if number not in font.widths:
        extent = _native.ffi.new("PangoRectangle *")
        _pango.pango_font_get_glyph_extents(item.item.analysis.font, number, _native.ffi.NULL, extent)
        font.widths[number] = round(extent.width * 1000 * _native.FROM_UNITS / size)


def _written(glyph: _Glyph, font: Any, size: float) -> str:
    number, width, *_ = glyph
    if number == _pango.PANGO_GLYPH_EMPTY:
        return f">{-width / size}<"
    nudge = font.widths[number] - width * 1000 * _native.FROM_UNITS / size
    return f"{number:04x}>{int(nudge)}<" if nudge else f"{number:04x}"
