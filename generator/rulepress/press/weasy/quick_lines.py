"""Spares WeasyPrint setting the same text again, as it does many times over to balance columns and size tables."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from rulepress.press.weasy.native import import_weasyprint

weasyprint = import_weasyprint()
_boxes = weasyprint.formatting_structure.boxes
_native = weasyprint.text.ffi
_native.ffi.cdef("PangoLayout * pango_layout_copy (PangoLayout *layout);")


def from_a_model(set_up: Callable[[Any, Any], None]) -> Callable[[Any, Any], None]:
    """Pango is set up for a style once, and each piece of text gets a copy."""

    def copied(text: Any, style: Any) -> None:
        if not (model := vars(style).get("kept_model")):
            model = style.kept_model = object.__new__(type(text))
            set_up(model, style)
        vars(text).update(vars(model))
        text.layout = _native.ffi.gc(_native.pango.pango_layout_copy(model.layout), _native.gobject.g_object_unref)

    return copied


def with_kept_breaks(split: Callable[..., Any]) -> Callable[..., Any]:
    """The same text breaks in the same place, in one style and width."""

    def kept(text: str, style: Any, context: Any, *others: Any, **named: Any) -> Any:
        known = vars(style).setdefault("kept_breaks", {})
        key = text, others, *named.items()
        if key not in known:
            known[key] = split(text, style, context, *others, **named)
        model, *measures = known[key]
        # Drawing changes it.
        own = object.__new__(type(model))
        vars(own).update(vars(model))
        return own, *measures

    return kept


def noting_trials(lay_out: Callable[..., Any]) -> Callable[..., Any]:
    """Tells `with_trial_lines` when a column is laid out only to be measured, which is when it is given margins."""

    def noted(context: Any, box: Any, *others: Any, **named: Any) -> Any:
        if not box.is_column or others[6] is None or getattr(context, "is_trial", False):
            return lay_out(context, box, *others, **named)
        context.is_trial = True
        result = lay_out(context, box, *others, **named)
        context.is_trial = False
        return result

    return noted


def with_trial_lines(next_line: Callable[..., Any]) -> Callable[..., Any]:
    """In the trial of a column only a line's height matters, and that is the same each time."""

    def line_of(context: Any, text: Any, top: float, bottom_space: float, skip: Any, block: Any, *others: Any) -> Any:
        first_letter_and_line = others[2:]
        if not getattr(context, "is_trial", False) or context.excluded_shapes or any(first_letter_and_line):
            return next_line(context, text, top, bottom_space, skip, block, *others)
        known = vars(context).setdefault("trial_lines", {})
        key = text, repr(skip), block.content_box_x(), block.width, text.text_indent
        if key not in known:
            line, rest = next_line(context, text, top, bottom_space, skip, block, *others)
            if line is None or not all(map(_is_plain, text.children)):
                return line, rest
            known[key] = line.copy_with_children(()), rest
        line, rest = known[key]
        line = line.copy()
        line.position_y = top
        return line, rest

    return line_of


def _is_plain(box: Any) -> bool:
    """Whether setting it affects nothing beyond its own line."""
    is_text = type(box) in (_boxes.TextBox, _boxes.InlineBox) and box.is_in_normal_flow()
    return is_text and not box.footnote and not box.note and all(map(_is_plain, box.children))
