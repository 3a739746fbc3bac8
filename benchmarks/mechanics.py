"""Times the bundled mechanics at their largest pools, against icepool, and the refusal of rolls that are too large."""

from __future__ import annotations

import runpy
import subprocess
from collections.abc import Callable, Iterator
from pathlib import Path
from statistics import geometric_mean
from tempfile import TemporaryDirectory
from time import perf_counter, process_time

import rulepress
from odds import clear_caches
from rulepress.dice import as_written, readings
from timing import RULEPRESS, Figure, weighed

RUNS = 5
MOST_SECONDS = 1
MOST_MEGABYTES = 300
SECONDS_TO_REFUSE = 2
SILENTLY = ("sh", "-c", 'exec "$@" > /dev/null', "sh")

ICEPOOL = runpy.run_path(str(Path(__file__).parents[1] / "tests" / "icepool_mechanics.py"))
LARGEST: dict[str, dict[str, int | str]] = {
    "highest-die": {"pool": 12},
    "challenge": {"bonus": 2},
    "d20-attack": {"bonus": 4, "ac": 16, "mode": "advantage"},
    "d20-damage": {"bonus": 4, "ac": 16, "mode": "advantage", "sides": 12, "extra": 3},
    "wild-die": {"trait": 12, "modifier": 1},
    "push": {"pool": 12},
    "duality": {"bonus": 2, "difficulty": 13},
    "ten-again": {"pool": 12},
    "widest-set": {"pool": 10},
}
TOO_LARGE = {
    "faces": ("40d20", "d20", "count(a > b)"),
    "states": ("d1000", "d1000", "d1000", "a * b * c"),
    "readings": ("300d20", "highest(a, 50) + lowest(a, 50) * matches(a)"),
    "throws": ("d10000", "d(a) + a"),
}


def _least_time(prepare: Callable[[], Callable[[], object]]) -> tuple[float, object]:
    """The processor time of the quickest run, each on a fresh start with every cache cleared, and its result."""
    times = []
    for _ in range(RUNS):
        count = prepare()
        clear_caches()
        for cached in (as_written, readings.possible_throws, readings._sides, readings._column, readings._falls):
            cached.cache_clear()
        start = process_time()
        result = count()
        times.append(process_time() - start)
    return min(times), result


def _against_icepool(name: str, given: dict[str, int | str]) -> tuple[float, float]:
    def ours() -> Callable[[], object]:
        game = rulepress.load("mechanics")
        return lambda: game.odds(name, **given)

    def theirs() -> object:
        die = ICEPOOL[name.replace("-", "_")](**given)
        return {outcome: die.probability(outcome) for outcome in die if die[outcome]}

    # icepool's runs follow a load too, so that both start with the processor's caches equally cold.
    our_seconds, our_odds = _least_time(ours)
    their_seconds, their_odds = _least_time(lambda: ours() and theirs)
    if our_odds != their_odds:
        raise AssertionError(f"icepool disagrees about {name}.")
    return our_seconds, their_seconds


def _refusal(folder: Path, steps: tuple[str, ...]) -> float:
    lines = "".join(f'steps.{name} = "{text}"\n' for name, text in zip("abcd", steps, strict=False))
    (folder / "game.toml").write_text(f'format = 1\ntitle = "Large"\n[rolls.large]\n{lines}', encoding="utf-8")
    start = perf_counter()
    ran = subprocess.run([RULEPRESS, "odds", "large", "--project", folder], capture_output=True, text=True, check=False)
    if "work limit" not in ran.stderr:
        raise AssertionError(f"{steps} wasn't refused:\n{ran.stderr}")
    return perf_counter() - start


def figures(scratch: Path) -> Iterator[Figure]:
    """The count alone is set against icepool. The limits on time and memory are for the whole command."""
    ratios = []
    for name, given in LARGEST.items():
        ours, theirs = _against_icepool(name, given)
        ratios.append(theirs / ours)
        values = (f"{key}={value}" for key, value in given.items())
        seconds, megabytes = weighed(*SILENTLY, RULEPRESS, "odds", name, *values, "--project", "mechanics")
        measured = f"{seconds:.2f} s, {megabytes:.0f} MB; {ours * 1000:.2f} ms, {ratios[-1]:.1f} ×"
        yield Figure(
            f"Odds of {name}", measured, "under 1 s and 300 MB", seconds < MOST_SECONDS and megabytes < MOST_MEGABYTES
        )
    mean = geometric_mean(ratios)
    yield Figure("Mechanics against icepool, geometric mean", f"{mean:.1f} × as fast", "faster", mean > 1)
    folder = scratch / "too-large"
    folder.mkdir()
    for name, steps in TOO_LARGE.items():
        seconds = _refusal(folder, steps)
        yield Figure(f"Refusal of too many {name}", f"{seconds:.2f} s", "under 2 s", seconds < SECONDS_TO_REFUSE)


if __name__ == "__main__":
    with TemporaryDirectory() as temporary:
        for figure in figures(Path(temporary)):
            print(figure, flush=True)
