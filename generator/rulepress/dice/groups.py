"""The weights of the best few of several unlike totals, as in max(d8,d6) and {2d6,d8,d10}kh2."""

from __future__ import annotations

from collections import Counter, defaultdict

from rulepress.dice.weights import Weights, combine


def higher(left: Weights, right: Weights) -> Weights:
    """The higher of two totals."""
    result: Weights = {}
    left_ways = right_ways = before = 0
    for outcome in sorted({*left, *right}):
        left_ways += left.get(outcome, 0)
        right_ways += right.get(outcome, 0)
        at_most = left_ways * right_ways
        if at_most > before:
            result[outcome] = at_most - before
        before = at_most
    return result


def highest(kept: int, *members: Weights) -> Weights:
    """The sum of the `kept` highest totals. Each outcome takes its turn as the worst that is kept."""
    result: Counter[int] = Counter()
    for worst in {outcome for member in members for outcome in member}:
        for (_, reaching), gains in _gains_over(worst, kept, members).items():
            if reaching == kept:
                result.update({kept * worst + gain: ways for gain, ways in gains.items()})
    return result


def _gains_over(worst: int, kept: int, members: tuple[Weights, ...]) -> dict[tuple[int, int], Counter[int]]:
    """What the members gain over `worst`, by how many beat it (under `kept`) and reach it (`kept` at most)."""
    cases = {(0, 0): Counter({0: 1})}
    for member in members:
        above = {outcome - worst: ways for outcome, ways in member.items() if outcome > worst}
        equal = member.get(worst, 0)
        below = sum(member.values()) - sum(above.values()) - equal
        after: dict[tuple[int, int], Counter[int]] = defaultdict(Counter)
        for (beating, reaching), gains in cases.items():
            one_more = min(reaching + 1, kept)
            if below:
                after[beating, reaching].update(combine("+", gains, {0: below}))
            if equal:
                after[beating, one_more].update(combine("+", gains, {0: equal}))
            if above and beating + 1 < kept:
                after[beating + 1, one_more].update(combine("+", gains, above))
        cases = after
    return cases
