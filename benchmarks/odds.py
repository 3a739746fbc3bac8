"""Times uncached exact odds against icepool and dyce. Run it to print the table."""

from __future__ import annotations

import signal
import warnings
from collections.abc import Callable, Mapping
from fractions import Fraction
from statistics import geometric_mean
from time import perf_counter

import icepool
from dyce import H, P, explode_n
from dyce.lifecycle import ExperimentalWarning

from rulepress.dice import distribution, parse

CUT_OFF = 10.0
MOST_RUNS = 200
# Nothing is run again once this many seconds have gone on it.
PATIENCE = 1.0

Weights = Mapping[int, int]
Count = Callable[[], Weights]


def icepool_die(sides: int) -> icepool.Die[int]:
    return icepool.Die(range(1, sides + 1))


def summed(dice: int, sides: int) -> tuple[Count, Count]:
    return lambda: dice @ icepool_die(sides), lambda: dice @ H(sides)


def highest(dice: int, sides: int, kept: int) -> tuple[Count, Count]:
    return lambda: icepool_die(sides).highest(dice, kept), lambda: (dice @ P(sides)).at(slice(-kept, None))


RIVALS: dict[str, tuple[Count, Count]] = {
    "2d6-2d6": (lambda: (roll := 2 @ icepool_die(6)) - roll, lambda: (roll := 2 @ H(6)) - roll),
    "4d6kh3": highest(4, 6, 3),
    "10d10kh3": highest(10, 10, 3),
    "20d6": summed(20, 6),
    "100d6": summed(100, 6),
    "100d100": summed(100, 100),
    "40d10kh10": highest(40, 10, 10),
    "d6!": (lambda: icepool_die(6).explode(depth=9), lambda: explode_n(H(6), n=9)),
    "30d10cs>=8": (lambda: 30 @ (icepool_die(10) >= 8), lambda: 30 @ H(10).ge(8)),
}


def clear_caches() -> None:
    """Ours and icepool's. dyce keeps nothing between calls."""
    parse.cache_clear()
    distribution.cache_clear()
    icepool.Pool.clear_cache()
    icepool.math.comb_row_cache.clear()
    for evaluator in vars(icepool.evaluator).values():
        if isinstance(evaluator, icepool.MultisetEvaluator):
            vars(evaluator).pop("_cache", None)


def cut_off(*_: object) -> None:
    raise TimeoutError


def best_time(count: Count) -> tuple[float, dict[int, Fraction] | None]:
    """The quickest run in seconds, and the odds unless it was cut off."""
    times: list[float] = []
    handler = signal.signal(signal.SIGPROF, cut_off)
    try:
        while len(times) < MOST_RUNS and sum(times) < PATIENCE:
            clear_caches()
            signal.setitimer(signal.ITIMER_PROF, CUT_OFF)
            start = perf_counter()
            weights = count()
            times.append(perf_counter() - start)
    except TimeoutError:
        return CUT_OFF, None
    finally:
        signal.setitimer(signal.ITIMER_PROF, 0)
        signal.signal(signal.SIGPROF, handler)
    total = sum(weights.values())
    return min(times), {int(outcome): Fraction(ways, total) for outcome, ways in weights.items() if ways}


def measure() -> list[tuple[str, float, float, float]]:
    """Each notation with our seconds (parsing included), icepool's and dyce's. CUT_OFF is a lower bound."""
    warnings.simplefilter("ignore", ExperimentalWarning)
    rows = []
    for notation, rivals in RIVALS.items():
        ours, odds = best_time(lambda text=notation: distribution(parse(text)).weights)
        (icepool_seconds, icepool_odds), (dyce_seconds, dyce_odds) = map(best_time, rivals)
        if odds is None or any(theirs not in (None, odds) for theirs in (icepool_odds, dyce_odds)):
            raise AssertionError(f"The libraries disagree about {notation}.")
        rows.append((notation, ours, icepool_seconds, dyce_seconds))
    return rows


def main() -> None:
    print(f"{'Notation':12}{'rulepress ms':>14}{'icepool ms':>14}{'dyce ms':>14}{'Times faster':>14}")
    ratios = []
    for notation, ours, *rivals in measure():
        ratios.append(min(rivals) / ours)
        cells = [f"{'>' * (seconds == CUT_OFF)}{seconds * 1000:.3f}" for seconds in (ours, *rivals)]
        print(f"{notation:12}{''.join(cell.rjust(14) for cell in cells)}{ratios[-1]:14.1f}")
    print(f"Against the faster rival: least {min(ratios):.1f}, geometric mean {geometric_mean(ratios):.1f}")


if __name__ == "__main__":
    main()
