"""The limit on work for a rule's odds. It is counted, not timed, so every machine agrees."""

from rulepress.dice.estimates import Budget, TooMuchWork, UncountableError

# About a second of counting. A unit is roughly one die looked at.
WORK_LIMIT = 1_500_000
_LIMIT_IN_WORDS = f"the work limit ({WORK_LIMIT:,} steps)"


class Work:
    """What is left of the limit for one question about the rule `name`."""

    def __init__(self, name: str) -> None:
        self.name = name
        self.left = WORK_LIMIT

    def spend(self, units: int) -> None:
        """Count some steps, and refuse to go on past the limit."""
        self.left -= units
        if self.left < 0:
            raise self.exceeded()

    def exceeded(self) -> UncountableError:
        """The refusal, with remedies for a rule in Python."""
        return UncountableError(
            f"The exact odds of '{self.name}' are past {_LIMIT_IN_WORDS}.",
            "Use smaller numbers, or sample with `rulepress roll --times`. In Python, roll like dice together "
            "with dice.pool, split the rule with dice.run, and write loops with dice.repeat.",
        )


class WorkBudget(Budget):
    """The same limit, for counting that is costed in estimated seconds."""

    def __init__(self, work: Work) -> None:
        self._work = work

    def spend(self, seconds: float) -> None:
        self._work.left -= int(seconds * WORK_LIMIT) + 1
        if self._work.left < 0:
            raise TooMuchWork(_LIMIT_IN_WORDS)
