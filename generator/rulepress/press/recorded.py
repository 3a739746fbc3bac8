"""A document's record of questions, with the pages on which each prints."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping

from rulepress.compose.composed import Composed
from rulepress.press.laid import Laid
from rulepress.questions.record import Record


def with_pages(
    composed: Composed,
    parts: Mapping[int, Laid],
    page_count: int,
    places: Callable[[int], Iterable[int]] = lambda page: [page],
) -> Record:
    """`places` says where each page of the reading PDF falls, if the record is for another."""
    pages: dict[str, set[int]] = {}
    for number, laid in parts.items():
        unmarked = ((key, laid.pages) for key in composed.parts[number].asks)
        for key, found in (*laid.asks.items(), *unmarked):
            pages.setdefault(key, set()).update(found)
    entries = []
    for entry in composed.record.entries:
        printed_on = pages.get(entry.question.key) or range(page_count)
        numbers = {place + 1 for page in printed_on for place in places(page)}
        entries.append(entry._replace(pages=tuple(sorted(numbers))))
    return composed.record._replace(entries=tuple(entries))
