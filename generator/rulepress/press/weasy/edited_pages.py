"""Finds a proof's pages that hold an edit, and lays out none after them, so that the preview needn't wait."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any

# Attributes of the elements on each side of an edit. Cleaning lets no author's through.
BEFORE = "rulepress-before-edit"
AFTER = "rulepress-after-edit"


@dataclass
class EditedPages:
    """How many pages come before the edit, and whether any after it were left out."""

    skipped: int = 0
    has_ended_early: bool = False


def as_far_as_edit(make_pages: Callable[..., Iterator[Any]]) -> Callable[..., Iterator[Any]]:
    """Acts only on a context that has `edited_pages`, and fills that in."""

    def pages(context: Any, *others: Any) -> Iterator[Any]:
        made = make_pages(context, *others)
        return _as_far_as_edit(context, made) if hasattr(context, "edited_pages") else made

    return pages


def _as_far_as_edit(context: Any, pages: Iterator[Any]) -> Iterator[Any]:
    has_begun = False
    has_passed = False
    for number, page in enumerate(pages):
        yield page
        attributes = {name for box in page.descendants() if box.element is not None for name in box.element.attrib}
        if BEFORE in attributes and not has_begun:
            has_begun = True
            context.edited_pages.skipped = number
        rest, *_, next_page = context.page_maker[number + 1]
        has_passed = has_passed or AFTER in attributes
        # The edit may be in a footnote that waits for the next page.
        if has_passed and rest is not None and not context.reported_footnotes:
            # Or WeasyPrint would come back for it.
            next_page["content_changed"] = False
            context.edited_pages.has_ended_early = True
            return
