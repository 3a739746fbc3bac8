"""Decks with many copies of each card, and with large photos."""

from __future__ import annotations

import shutil
from collections.abc import Iterator
from pathlib import Path
from tempfile import mkdtemp

import samples
from timing import RULEPRESS, Figure, memory, seconds, typical, weighed

FACES = 20
COPIES = 10
# The count of cards, the most MB of memory, and the most MB of PDF.
PHOTO_DECKS = ((60, 500, 20), (250, 1000, None))


def copies(scratch: Path) -> Iterator[Figure]:
    def taken(each: int) -> float:
        source = scratch / f"copies-{each}.csv"
        source.write_text(samples.deck(FACES, each))
        return typical(lambda _: seconds(RULEPRESS, "build", source, "--out", mkdtemp(dir=scratch)))

    one = taken(1)
    many = taken(COPIES)
    measured = f"{many:.2f} s = {many / one:.2f} × {one:.2f} s"
    yield Figure(f"{FACES} cards × {COPIES} copies against × 1", measured, "at most 1.5 ×", many <= 1.5 * one)


def photos(scratch: Path) -> Iterator[Figure]:
    for cards, most_memory, most_pdf in PHOTO_DECKS:
        folder = scratch / "photos"
        taken, megabytes = weighed(RULEPRESS, "build", samples.photo_deck(folder, cards), "--out", folder / "output")
        yield memory(f"{cards} cards with photos, in {taken:.0f} s: memory", megabytes, most_memory)
        if most_pdf:
            size = max(path.stat().st_size for path in folder.glob("output/*.pdf")) / 1e6
            work = f"{cards} cards with photos: largest PDF"
            yield Figure(work, f"{size:.1f} MB", f"under {most_pdf} MB", size < most_pdf)
        shutil.rmtree(folder)
