"""Every speed figure beside its target, as docs/speed.md describes. Give names to run only some."""

from __future__ import annotations

import sys
from collections.abc import Callable, Iterator
from pathlib import Path
from statistics import geometric_mean
from tempfile import TemporaryDirectory

from kit import Kit, cold, imposition, rebuild, weight
from preview import preview
from rulepress.problems import unknown
from scale import scale
from timing import RULEPRESS, Figure, seconds, typical

QUICK_RUNS = 9


def _odds(kit: Kit) -> Iterator[Figure]:
    import odds

    ratios = []
    for notation, ours, *rivals in odds.measure():
        ratios.append(min(rivals) / ours)
        measured = f"{ours * 1000:.3f} ms, {'over ' * (min(rivals) == odds.CUT_OFF)}{ratios[-1]:.1f} × as fast"
        yield Figure(f"Odds of {notation}", measured, "never slower", ratios[-1] >= 1)
    mean = geometric_mean(ratios)
    yield Figure("Odds, geometric mean", f"{mean:.1f} × as fast", "at least 10 ×", mean >= 10)


def _mechanics(kit: Kit) -> Iterator[Figure]:
    import mechanics

    yield from mechanics.figures(kit.scratch)


def _duel(kit: Kit) -> Iterator[Figure]:
    import duel

    ours, theirs = duel.measure()
    measured = f"{ours:.3f} s, {theirs / ours:.1f} × as fast"
    yield Figure("duel hearts=20 hits=20, against icepool", measured, "at least 5 ×", theirs >= 5 * ours)


def _roll(kit: Kit) -> Iterator[Figure]:
    ours = typical(lambda _: seconds(RULEPRESS, "roll", "2d6"), QUICK_RUNS)
    share = ours / typical(lambda _: seconds(sys.executable, "-c", "import weasyprint"), QUICK_RUNS)
    yield Figure("rulepress roll 2d6", f"{ours:.3f} s = {share:.2f} of WeasyPrint's import", "under 0.5", share < 0.5)


BENCHMARKS: dict[str, Callable[[Kit], Iterator[Figure]]] = {
    "cold": cold,
    "memory": weight,
    "rebuild": rebuild,
    "imposition": imposition,
    "preview": preview,
    "scale": lambda kit: scale(kit.scratch),
    "odds": _odds,
    "mechanics": _mechanics,
    "duel": _duel,
    "roll": _roll,
}


def main(names: list[str]) -> int:
    for name in set(names) - set(BENCHMARKS):
        sys.exit(str(unknown("benchmark", name, BENCHMARKS)))
    missed = 0
    print(f"{'Work':44}{'Measured':40}{'Target':24}Verdict")
    with TemporaryDirectory(prefix="rulepress-bench-") as scratch:
        kit = Kit(Path(scratch))
        for name in names or BENCHMARKS:
            for figure in BENCHMARKS[name](kit):
                print(figure, flush=True)
                missed += not figure.holds
    print(f"Targets missed: {missed}." if missed else "Every target holds.")
    return 1 if missed else 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
