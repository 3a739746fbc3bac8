"""Where a style sheet's @media rules hold: in print, and at which widths of a screen."""

import operator
import re
from functools import lru_cache

PRINT = 0
# Narrower than any phone.
_NARROWEST = 240
_LENGTH = r"(\d{1,6}(?:\.\d+)?)(px|r?em|)"
_BOUND = re.compile(rf"\( ?(?:(min|max)-width ?:|width ?([<>]=?)) ?{_LENGTH} ?\)")
_COMPARISONS = {"min": operator.ge, "max": operator.le, "<": operator.lt, ">": operator.gt}
_COMPARISONS |= {"<=": operator.le, ">=": operator.ge}


@lru_cache(maxsize=32)
def media_of(css: str) -> frozenset[int]:
    """Print, and a width in pixels from each range that the sheet tells apart."""
    edges = {int(_pixels(found)) for found in _BOUND.finditer(" ".join(css.lower().split()))}
    return frozenset({PRINT, _NARROWEST, *(max(edge + step, _NARROWEST) for edge in edges for step in (-1, 0, 1))})


def matching(prelude: str, media: frozenset[int]) -> frozenset[int] | None:
    """Those at which a list of queries holds. None if that depends on something else."""
    queries = [" ".join(each.split()).removeprefix("only ").split(" and ") for each in prelude.lower().split(",")]
    # The press knows no widths, and passes over a rule that names one.
    is_for_press = all(len(query) == 1 and query[0].isalpha() for query in queries)
    found: set[int] = set()
    for query in queries:
        held = media if is_for_press else media - {PRINT}
        for term in query:
            if bound := _BOUND.fullmatch(term):
                held = frozenset(each for each in held if _COMPARISONS[bound[1] or bound[2]](each, _pixels(bound)))
            elif term in ("print", "screen"):
                held = held & {PRINT} if term == "print" else held - {PRINT}
            elif term != "all":
                return None
        found |= held
    return frozenset(found)


def _pixels(bound: re.Match[str]) -> float:
    return float(bound[3]) * (16 if "em" in bound[4] else 1)
