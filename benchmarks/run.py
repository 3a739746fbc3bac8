"""Every speed figure beside its target, as docs/speed.md describes. Give names to run only some."""

from __future__ import annotations

import argparse
import compileall
import os
import sys
from collections.abc import Iterator
from pathlib import Path
from statistics import geometric_mean
from tempfile import TemporaryDirectory

import book
import decks
import word
from kit import Kit, cold, imposition, rebuild, weight
from preview import preview
from rulepress.disk.resources import PACKAGE
from rulepress.reporting.problems import unknown
from scale import scale
from timing import RULEPRESS, Figure, seconds, typical

QUICK_RUNS = 9


def _odds() -> Iterator[Figure]:
    import odds

    ratios = []
    for notation, ours, *rivals in odds.measure():
        ratios.append(min(rivals) / ours)
        measured = f"{ours * 1000:.3f} ms, {'over ' * (min(rivals) == odds.CUT_OFF)}{ratios[-1]:.1f} × as fast"
        yield Figure(f"Odds of {notation}", measured, "never slower", ratios[-1] >= 1)
    mean = geometric_mean(ratios)
    yield Figure("Odds, geometric mean", f"{mean:.1f} × as fast", "at least 10 ×", mean >= 10)


def _mechanics(scratch: Path) -> Iterator[Figure]:
    import mechanics

    yield from mechanics.figures(scratch)


def _duel() -> Iterator[Figure]:
    import duel

    ours, theirs = duel.measure()
    measured = f"{ours:.3f} s, {theirs / ours:.1f} × as fast"
    yield Figure("duel hearts=20 hits=20, against icepool", measured, "at least 5 ×", theirs >= 5 * ours)


def _roll() -> Iterator[Figure]:
    ours = typical(lambda _: seconds(RULEPRESS, "roll", "2d6"), QUICK_RUNS)
    share = ours / typical(lambda _: seconds(sys.executable, "-c", "import weasyprint"), QUICK_RUNS)
    yield Figure("rulepress roll 2d6", f"{ours:.3f} s = {share:.2f} of WeasyPrint's import", "under 0.5", share < 0.5)


def _benchmarks(kit: Kit, book_file: Path | None) -> dict[str, Iterator[Figure]]:
    """None of them starts until it is asked for a figure."""
    return {
        "book": book.figures(kit.scratch, book_file),
        "word": word.figures(kit.scratch),
        "copies": decks.copies(kit.scratch),
        "photos": decks.photos(kit.scratch),
        "scale": scale(kit.scratch),
        "cold": cold(kit),
        "memory": weight(kit),
        "rebuild": rebuild(kit),
        "imposition": imposition(kit),
        "preview": preview(kit),
        "odds": _odds(),
        "mechanics": _mechanics(kit.scratch),
        "duel": _duel(),
        "roll": _roll(),
    }


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", help="the benchmarks to run; by default, all")
    parser.add_argument("--book", type=Path, help="a Markdown file to time in place of the generated book")
    chosen = parser.parse_args()
    if chosen.book and not chosen.book.is_file():
        parser.error(f"'{chosen.book}' isn't a file. Give a book that is one Markdown file.")
    # As pip has compiled the libraries, and would compile rulepress.
    compileall.compile_dir(PACKAGE, quiet=1)
    missed = 0
    with TemporaryDirectory(prefix="rulepress-bench-") as scratch:
        # Trust in the copied game is kept here, and not in the settings of whoever runs this.
        os.environ.update(XDG_CONFIG_HOME=scratch, WIN_PD_OVERRIDE_LOCAL_APPDATA=scratch)
        benchmarks = _benchmarks(Kit(Path(scratch)), chosen.book)
        for name in set(chosen.names) - set(benchmarks):
            parser.error(str(unknown("benchmark", name, benchmarks)))
        print(f"{'Work':44}{'Measured':40}{'Target':24}Verdict")
        for name in chosen.names or benchmarks:
            for figure in benchmarks[name]:
                print(figure, flush=True)
                missed += not figure.holds
    print(f"Targets missed: {missed}." if missed else "Every target holds.")
    return 1 if missed else 0


if __name__ == "__main__":
    sys.exit(main())
