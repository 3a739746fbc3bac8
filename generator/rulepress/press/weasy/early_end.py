"""Ends a proof's layout at the page that holds an edit, so that the preview needn't wait for the pages after it."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from typing import Any

# The attribute of the first element after an edit. Cleaning lets no author's through.
MARK = "rulepress-after-edit"


def as_far_as_mark(make_pages: Callable[..., Iterator[Any]]) -> Callable[..., Iterator[Any]]:
    """Acts only on a context that `has_mark`, and notes in it whether it `has_ended_early`."""

    def pages(context: Any, *others: Any) -> Iterator[Any]:
        for count, page in enumerate(make_pages(context, *others), 1):
            yield page
            rest, *_, next_page = context.page_maker[count]
            if rest is not None and getattr(context, "has_mark", False) and any(map(_is_marked, page.descendants())):
                # Or WeasyPrint would come back for it.
                next_page["content_changed"] = False
                context.has_ended_early = True
                return

    return pages


def _is_marked(box: Any) -> bool:
    return box.element is not None and MARK in box.element.attrib
