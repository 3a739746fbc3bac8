"""Times `duel hearts=20 hits=20`, uncached, against icepool's solution of the same chain. Run it to print both."""

from __future__ import annotations

from collections.abc import Callable
from fractions import Fraction
from time import perf_counter

import icepool

import rulepress

HEARTS = HITS = 20
RUNS = 2

Odds = dict[tuple[bool, int], Fraction]
State = tuple[int, int, bool]


def by_icepool(exchange: icepool.Die[tuple[int, int, int]]) -> Odds:
    def after(hearts: int, hits: int, injury: int, stress: int, hit: int) -> State:
        return (0, hits, True) if injury >= 2 else (max(hearts - 2 * injury - stress, 0), max(hits - hit, 0), False)

    def step(hearts: int, hits: int, is_out: bool) -> State | icepool.Die[State]:
        if is_out or not hits:
            return hearts, hits, is_out
        return exchange.map(lambda result: after(hearts, hits, *result), star=False)

    ends = icepool.Die([(HEARTS, HITS, False)]).map(step, star=True, repeat="inf")
    results = ends.map(lambda hearts, hits, is_out: (not is_out, hearts), star=True)
    return {outcome: Fraction(ways, results.denominator()) for outcome, ways in results.items() if ways}


def timed(solve: Callable[[], Odds]) -> tuple[float, Odds]:
    start = perf_counter()
    odds = solve()
    return perf_counter() - start, odds


def measure() -> tuple[float, float]:
    """Our seconds and icepool's, each the best of RUNS. icepool is handed one exchange's odds ready made."""
    games = [rulepress.load("gunfight") for _ in range(RUNS)]
    ours = [timed(lambda game=game: game.odds("duel", hearts=HEARTS, hits=HITS)) for game in games]
    one = games[0].odds("exchange")
    exchange = icepool.Die({tuple(outcome): int(chance * 6**4) for outcome, chance in one.items()})
    theirs = [timed(lambda: by_icepool(exchange)) for _ in range(RUNS)]
    if any(odds != ours[0][1] for _, odds in ours + theirs):
        raise AssertionError("icepool disagrees about the duel.")
    return min(seconds for seconds, _ in ours), min(seconds for seconds, _ in theirs)


if __name__ == "__main__":
    ours, theirs = measure()
    print(f"rulepress {ours:.3f} s, icepool {theirs:.3f} s: {theirs / ours:.1f} times faster")
