"""Every change that we make to WeasyPrint's own workings. Check each when its version changes."""

from __future__ import annotations

import re
import sys
from collections.abc import Callable, Collection
from functools import lru_cache
from math import inf
from typing import Any, NamedTuple

import pydyf
from PIL import ImageFile
from tinyhtml5 import inputstream

from rulepress.press.weasy import (
    lettering,
    quick_glyphs,
    quick_hyphens,
    quick_lines,
    quick_markers,
    quick_styles,
    rasters,
    styles,
)
from rulepress.press.weasy.edited_pages import as_far_as_edit
from rulepress.press.weasy.forms import with_drawings
from rulepress.press.weasy.hyphens import split_sparing_last_word
from rulepress.press.weasy.native import import_weasyprint

weasyprint = import_weasyprint()


class Patch(NamedTuple):
    # The class or the modules that have it.
    owners: tuple[Any, ...]
    name: str
    original: Any
    replacement: Any


def _patch(owner: Any, name: str, replace: Callable[[Any], Any]) -> Patch:
    original = getattr(owner, name)
    return Patch(owners=(owner,), name=name, original=original, replacement=replace(original))


def _everywhere(module: Any, name: str, replace: Callable[[Any], Any]) -> Patch:
    """A patch of a function that WeasyPrint's other modules have imported."""
    patch = _patch(module, name, replace)
    modules = (each for title, each in sys.modules.items() if title.startswith("weasyprint."))
    return patch._replace(owners=tuple(each for each in modules if vars(each).get(name) is patch.original))


def _unbroken(lay_out: Callable[..., Any]) -> Callable[..., Any]:
    """A placed or floating box is cut at the foot of the page, and the rest may be dropped. Whole, it is measured."""

    def whole(context: Any, box: Any, bottom_space: float, *others: Any, **named: Any) -> Any:
        return lay_out(context, box, bottom_space if box.is_in_normal_flow() else -inf, *others, **named)

    return whole


def _with_parents_em(to_pixels: Callable[..., Any]) -> Callable[..., Any]:
    """In font-size: min(1em, …), the original asks the size that it is working out, and gives up."""

    def converted(value: Any, style: Any, name: str | None, font_size: float | None = None) -> Any:
        if name == "font_size" and font_size is None and style is not None and style.parent_style is not None:
            font_size = style.parent_style["font_size"]
        return to_pixels(value, style, name, font_size)

    return converted


def _without_blanks(fill: Callable[..., Any]) -> Callable[..., Any]:
    """The original fills a leader with spaces one by one, and each gets a tag: hundreds for a line of contents."""

    def filled(context: Any, line: Any, containing_block: Any) -> None:
        _, leader = weasyprint.layout.leader.leader_index(line)
        if leader is not None and leader.children and leader.children[0].text.isspace():
            # Too wide for any to fit.
            leader.children[0].width = inf
        fill(context, line, containing_block)

    return filled


def _if_wanted(make_margins: Callable[..., Any]) -> Callable[..., Any]:
    """A unit's margins are laid out apart, once its pages have their numbers. A proof skips some pages."""

    def margins(context: Any, *others: Any) -> Any:
        is_skipped = hasattr(context, "edited_pages") and context.current_page <= context.edited_pages.skipped
        return () if is_skipped or getattr(context, "is_unit", False) else make_margins(context, *others)

    return margins


def _style_page(page: Any, html: Any, style_for: Any) -> None:
    """The original finds a page's margin boxes by searching the whole document's styles, once for each page."""
    root, cascaded = html.etree_element, style_for.get_cascaded_styles()
    style_for.add_page_declarations(page)
    style_for.set_computed_styles(page, root=root, parent=root, base_url=html.base_url)
    rules = (rule for sheet, *_ in style_for._sheets for rule in sheet.page_rules)
    for name in dict.fromkeys(name for _, selectors, _ in rules for _, name, _ in selectors):
        if name and (page, name) in cascaded:
            style_for.set_computed_styles(page, pseudo_type=name, root=root, parent=page, base_url=html.base_url)


def _if_any_is_fixed(lay_out: Callable[..., Any]) -> Callable[..., Any]:
    """For each page, the original searches all the others for boxes to repeat. Few documents have any."""

    def repeated(context: Any, *others: Any) -> Any:
        if not hasattr(context, "has_fixed"):
            computed = context.style_for.get_computed_styles().values()
            context.has_fixed = any(style["position"] == "fixed" for style in computed)
        return lay_out(context, *others) if context.has_fixed else ()

    return repeated


def _page_references(pdf: Any) -> list[bytes]:
    """The original lists every page afresh, and is asked once for each tag."""
    known: list[bytes] = vars(pdf).setdefault("known_pages", [])
    known += (b"%d 0 R" % number for number in pdf.pages["Kids"][3 * len(known) :: 3])
    return known


def _with_kept_patterns(read_until: Callable[..., Any]) -> Callable[..., Any]:
    """The HTML parser files each pattern under the wrong key, and so builds it again for every attribute."""

    def read(stream: Any, letters: Collection[str], is_opposite: bool = False) -> Any:
        if (letters, is_opposite) not in inputstream.characters_until_regex:
            pattern = f"[{'' if is_opposite else '^'}{re.escape(''.join(letters))}]+"
            inputstream.characters_until_regex[letters, is_opposite] = re.compile(pattern)
        return read_until(stream, letters, is_opposite)

    return read


_boxes = weasyprint.formatting_structure.boxes
_layout = weasyprint.layout
_lines = weasyprint.text.line_break
FOR_CORRECTNESS = (
    # WeasyPrint turns this on for the whole process, and a damaged picture would then pass for whole.
    _patch(ImageFile, "LOAD_TRUNCATED_IMAGES", lambda _: False),
    _patch(weasyprint.images, "RasterImage", lambda _: rasters.ScaledPicture),
    _patch(weasyprint.draw.text, "draw_first_line", lambda _: lettering.draw_watched),
    _patch(weasyprint.css, "to_pixels", _with_parents_em),
    _patch(weasyprint.pdf, "build_fonts_dictionary", lettering.unless_deferred),
    _patch(_layout, "make_margin_boxes", _if_wanted),
    _patch(_layout, "make_all_pages", as_far_as_edit),
    _patch(_layout.inline, "handle_leader", _without_blanks),
    _patch(_layout.inline, "split_first_line", lambda _: split_sparing_last_word),
    _patch(_layout.block, "block_container_layout", _unbroken),
    _patch(_layout.flex, "flex_layout", _unbroken),
    _patch(_layout.grid, "grid_layout", _unbroken),
    _patch(weasyprint.pdf, "add_forms", with_drawings),
)
# A test holds that each of these leaves the output as it was.
FOR_SPEED = (
    _patch(weasyprint.css, "CSS", lambda _: styles.parsed),
    _patch(_layout.page, "set_page_type_computed_styles", lambda _: _style_page),
    _patch(_layout, "layout_fixed_boxes", _if_any_is_fixed),
    _patch(pydyf.PDF, "page_references", lambda _: property(_page_references)),
    _patch(weasyprint.css.ComputedStyle, "__missing__", quick_styles.with_quick_defaults),
    _patch(_boxes.Box, "is_in_normal_flow", quick_styles.with_usual_flow),
    _everywhere(_layout.percent, "resolve_percentages", quick_styles.with_kept_lengths),
    _everywhere(_lines, "strut", quick_styles.with_kept_strut),
    _patch(_layout.background, "layout_box_backgrounds", quick_styles.with_bare_styles),
    # Only blocks can name a page, so a line needn't ask what it holds.
    _patch(_boxes.LineBox, "page_values", lambda _: _boxes.Box.page_values),
    _patch(_lines.Layout, "setup", quick_lines.from_a_model),
    _patch(_lines, "split_first_line", quick_lines.with_kept_breaks)._replace(owners=(_lines, _layout.preferred)),
    _everywhere(_lines, "can_break_text", lru_cache(4096)),
    _patch(_lines, "get_next_word_boundaries", lru_cache(4096)),
    _patch(_lines.pyphen, "language_fallback", lru_cache(16)),
    _patch(_lines.pyphen, "HyphDict", quick_hyphens.read_when_needed),
    _patch(_layout.block, "block_box_layout", quick_lines.noting_trials),
    _patch(_layout.inline, "get_next_linebox", quick_lines.with_trial_lines),
    _patch(weasyprint.css.StyleFor, "__init__", quick_markers.without_markers),
    _patch(weasyprint.css.StyleFor, "__call__", quick_markers.with_markers),
    _patch(_lines.Layout, "deactivate", quick_glyphs.keeping_shapes),
    _patch(lettering, "draw_line", quick_glyphs.from_a_table),
    _patch(inputstream.HTMLUnicodeInputStream, "chars_until", _with_kept_patterns),
)


def apply_patches() -> None:
    for patch in (*FOR_CORRECTNESS, *FOR_SPEED):
        for owner in patch.owners:
            setattr(owner, patch.name, patch.replacement)
