"""The limit on work for a rule's odds. It is counted, not timed, so every machine agrees."""

from rulepress.problems import RulepressError

# About a second of counting. A unit is roughly one die looked at.
WORK_LIMIT = 1_500_000


class Work:
    def __init__(self, name: str) -> None:
        self.name = name
        self._left = WORK_LIMIT

    def spend(self, units: int) -> None:
        self._left -= units
        if self._left < 0:
            raise self.exceeded()

    def exceeded(self) -> RulepressError:
        return RulepressError(
            f"The exact odds of '{self.name}' are past the work limit ({WORK_LIMIT:,} steps).",
            "Use smaller numbers, or sample with `rulepress roll --times`. "
            "In Python, split the rule with dice.run, and write loops with dice.repeat.",
        )
