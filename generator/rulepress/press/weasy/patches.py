"""Every change that we make to WeasyPrint's own workings. Check each when its version changes.

Those to its modules and classes hold only inside `patched`. The rest are made to objects that only we use.
"""

from __future__ import annotations

import os
import re
import sys
import threading
from collections.abc import Callable, Collection, Iterator
from contextlib import ExitStack, contextmanager
from math import inf
from typing import Any, NamedTuple

import pydyf
from PIL import ImageFile
from tinyhtml5 import inputstream

from rulepress.disk.pixel_limit import pixel_limit
from rulepress.press.weasy import lettering, quick_lines, quick_styles, rasters, scratch, styles
from rulepress.press.weasy.forms import with_drawings
from rulepress.press.weasy.hyphens import split_sparing_last_word
from rulepress.press.weasy.native import import_weasyprint
from rulepress.press.weasy.references import References

weasyprint = import_weasyprint()
# Functions of its libraries that it doesn't use itself. Declaring them changes none that it does.
weasyprint.text.ffi.ffi.cdef(
    "PangoLayout * pango_layout_copy (PangoLayout *layout);"
    "hb_blob_t * hb_blob_create_from_file (const char *name);"
    "hb_face_t * hb_face_create (hb_blob_t *blob, unsigned int index);"
)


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
    """A unit's margins are laid out apart, once its pages have their numbers."""

    def margins(context: Any, *others: Any) -> Any:
        return () if getattr(context, "is_unit", False) else make_margins(context, *others)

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


_layout = weasyprint.layout
_lines = weasyprint.text.line_break
FOR_CORRECTNESS = (
    # WeasyPrint turns this on for the whole process, and a damaged picture would then pass for whole.
    _patch(ImageFile, "LOAD_TRUNCATED_IMAGES", lambda _: False),
    _patch(weasyprint.images, "RasterImage", lambda _: rasters.ScaledPicture),
    _patch(weasyprint.draw, "draw_replacedbox", rasters.without_cropped_edges),
    _patch(weasyprint.draw.text, "draw_first_line", lettering.noting_drawings),
    _patch(weasyprint.css, "to_pixels", _with_parents_em),
    _patch(weasyprint.pdf, "build_fonts_dictionary", lettering.unless_deferred),
    _patch(_layout, "make_margin_boxes", _if_wanted),
    _patch(_layout.inline, "handle_leader", _without_blanks),
    _patch(_layout.inline, "split_first_line", lambda _: split_sparing_last_word),
    _patch(_layout.block, "block_container_layout", _unbroken),
    _patch(_layout.flex, "flex_layout", _unbroken),
    _patch(_layout.grid, "grid_layout", _unbroken),
    _patch(weasyprint.pdf, "add_forms", with_drawings),
)
# A test holds that each of these leaves the output as it was.
FOR_SPEED = (
    # Without these, time grows with the square of the pages.
    _patch(_layout.page, "set_page_type_computed_styles", lambda _: _style_page),
    _patch(_layout, "layout_fixed_boxes", _if_any_is_fixed),
    _patch(pydyf.PDF, "page_references", lambda _: property(_page_references)),
    # Each of these saves at least 3% of a book's build.
    _patch(weasyprint.css, "CSS", lambda _: styles.parsed),
    _patch(weasyprint.css.ComputedStyle, "__missing__", quick_styles.with_quick_defaults),
    _everywhere(_layout.percent, "resolve_percentages", quick_styles.with_kept_lengths),
    _everywhere(_lines, "strut", quick_styles.with_kept_strut),
    _patch(_lines.Layout, "setup", quick_lines.from_a_model),
    _patch(_lines, "split_first_line", quick_lines.with_kept_breaks)._replace(owners=(_lines, _layout.preferred)),
    _patch(inputstream.HTMLUnicodeInputStream, "chars_until", _with_kept_patterns),
)


class _InForce:
    """The patches, which stay for as long as any block of `patched` is open, in any thread."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._users = 0
        self._undoing = ExitStack()

    def enter(self) -> None:
        with self._lock:
            self._users += 1
            if self._users == 1:
                self._apply()

    def leave(self) -> None:
        with self._lock:
            self._users -= 1
            if not self._users:
                self._undoing.close()

    def _apply(self) -> None:
        undo = self._undoing.callback
        self._undoing.enter_context(pixel_limit())
        for patch in (*FOR_CORRECTNESS, *FOR_SPEED):
            for owner in patch.owners:
                undo(setattr, owner, patch.name, vars(owner)[patch.name])
                setattr(owner, patch.name, patch.replacement)
        # The fallback font subsetter would otherwise write the time into each font.
        if (epoch := os.environ.get(_EPOCH)) is None:
            undo(os.environ.pop, _EPOCH, None)
        else:
            undo(os.environ.update, {_EPOCH: epoch})
        os.environ[_EPOCH] = "0"


_EPOCH = "SOURCE_DATE_EPOCH"
_in_force = _InForce()


@contextmanager
def patched() -> Iterator[None]:
    """WeasyPrint as we need it. Afterwards it is as it was, for a program that uses it too. Blocks may be nested."""
    try:
        _in_force.enter()
        yield
    finally:
        _in_force.leave()


def _replace(owner: Any, name: str, value: object) -> None:
    """Change one object. If WeasyPrint no longer has the name, this fails, where assigning would do nothing."""
    getattr(owner, name)
    setattr(owner, name, value)


def new_font_configuration() -> Any:
    """One that knows only the fonts that CSS gives it."""
    configuration = weasyprint.text.fonts.FontConfiguration()
    # WeasyPrint's own folder would outlive a process that is stopped.
    _replace(configuration, "_folder", scratch.new_folder())
    # For an emoji Pango asks for the family "emoji", whatever the CSS says.
    fontconfig = weasyprint.text.ffi.fontconfig
    if installed := fontconfig.FcConfigGetFonts(configuration._config, fontconfig.FcSetSystem):
        installed.nfont = 0
    return configuration


def make_unit(context: Any, references: References) -> None:
    """Have a layout leave its margins out, and take its page references from the whole document."""
    context.is_unit = True
    _replace(context.target_collector, "lookup_target", references.look_up)


def answer_strings(context: Any, answer: Callable[..., tuple[str, ...]]) -> None:
    """Have CSS's string() give what the whole document has set."""
    _replace(context, "get_string_set_for", answer)


def watch_fonts(document: Any) -> None:
    """Have a document note its drawings' fonts, and embed none if it is told not to."""
    _replace(document, "fonts", lettering.UsedFonts())
