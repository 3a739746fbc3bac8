"""What the benchmarks share: whole processes timed and weighed, and figures held to their targets."""

from __future__ import annotations

import subprocess
import sys
from collections.abc import Callable, Sequence
from contextlib import suppress
from operator import truediv
from pathlib import Path
from statistics import median
from time import perf_counter, sleep
from typing import NamedTuple

import psutil

RULEPRESS = Path(sys.executable).with_name("rulepress")
RUNS = 3
MEMORY_LIMIT_MB = 1000
SAMPLE_SECONDS = 0.05


class Figure(NamedTuple):
    work: str
    measured: str
    target: str = ""
    holds: bool = True

    def __str__(self) -> str:
        verdict = "" if not self.target else "holds" if self.holds else "MISSED"
        return f"{self.work:44}{self.measured:40}{self.target:24}{verdict}".rstrip()


def against(work: str, taken: Sequence[float], other: Sequence[float], name: str, most: float) -> Figure:
    """Each time is set against the other of its own round."""
    shares = sorted(map(truediv, taken, other))
    measured = f"{median(taken):.2f} s = {median(shares):.2f} of {name} ({shares[0]:.2f} to {shares[-1]:.2f})"
    return Figure(work, measured, f"at most {most:g}", median(shares) <= most)


def against_b(work: str, taken: float, b: float, share: float) -> Figure:
    return Figure(work, f"{taken:.2f} s = {taken / b:.3f} B", f"under {share:g} B", taken < share * b)


def memory(work: str, megabytes: float, limit: int = MEMORY_LIMIT_MB) -> Figure:
    return Figure(work, f"{megabytes:.0f} MB", f"under {limit:,} MB", megabytes < limit)


def seconds(*command: object) -> float:
    start = perf_counter()
    ran = subprocess.run([str(each) for each in command], capture_output=True, text=True, check=False)
    if ran.returncode:
        raise RuntimeError(f"{command} failed:\n{ran.stderr}")
    return perf_counter() - start


def typical(measure: Callable[[int], float], runs: int = RUNS) -> float:
    """The median of some runs, each given its number."""
    return median(map(measure, range(runs)))


def weighed(*command: object) -> tuple[float, float]:
    """Seconds, and the most MB that the process and its children held together."""
    start, peak = perf_counter(), 0
    with psutil.Popen([str(each) for each in command], stderr=subprocess.DEVNULL) as process:
        while process.poll() is None:
            with suppress(psutil.Error):
                peak = max(peak, sum(each.memory_info().rss for each in (process, *process.children(recursive=True))))
            sleep(SAMPLE_SECONDS)
    if process.returncode:
        raise RuntimeError(f"{command} failed.")
    return perf_counter() - start, peak / 1e6
