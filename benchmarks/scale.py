"""Ten times the pages, cards and table rows."""

from __future__ import annotations

from collections.abc import Iterator
from pathlib import Path

import samples
from timing import RULEPRESS, Figure, memory, weighed

SENTENCE = "The lamp gutters, and the road runs on into the **dark** beyond the last milestone. "
# The two covers. The contents come on top.
COVERS = 2


def _table(rows: int) -> str:
    body = "".join(f"| {row} | Omen number {row} | A crow on the gate |\n" for row in range(1, rows + 1))
    return f"| d{rows} | Omen | Sign |\n|---|---|---|\n{body}\n"


def _pages(count: int) -> str:
    page = f"{SENTENCE * 5}\n\n{_table(8)}{SENTENCE * 4}\n\n"
    return "".join(f"# Chapter {number}\n\n{page}" for number in range(count - COVERS))


SOURCES = (
    ("pages", "md", 16, _pages),
    ("pages", "md", 100, _pages),
    ("cards", "csv", 90, samples.deck),
    ("cards", "csv", 200, samples.deck),
    ("table rows", "md", 100, lambda count: f"# Omens\n\n{_table(count)}"),
)


def scale(scratch: Path) -> Iterator[Figure]:
    for things, suffix, few, text in SOURCES:
        results = []
        for count in (few, few * 10):
            source = scratch / f"{count} {things}.{suffix}"
            source.write_text(text(count))
            results.append(weighed(RULEPRESS, "build", source, "--out", source.with_suffix("")))
        (small, _), (large, megabytes) = results
        measured = f"{large:.1f} s = {large / small:.1f} × {small:.1f} s"
        yield Figure(f"{few * 10:,} {things} against {few}", measured, "at most 12 ×", large <= 12 * small)
        yield memory(f"{few * 10:,} {things}: peak memory", megabytes)
