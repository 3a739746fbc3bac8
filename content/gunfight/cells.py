"""Reads the cells of the referee's tables, and names every mistake with its line."""

import re
from collections.abc import Sequence

from rulepress import Problem, Row, RulepressError

FLAGS = {"yes": True, "no": False, "true": True, "false": False}


class Cells:
    """Collects mistakes as cells are read, so that `finish` can report them all at once."""

    def __init__(self) -> None:
        self._problems: list[Problem] = []

    def refuse(self, row: Row, cause: str, remedy: str) -> None:
        """Note a mistake on this row."""
        self._problems.append(Problem(cause, remedy, row.file, row.line))

    def choice(self, row: Row, column: str, allowed: Sequence[str]) -> str:
        """One of some words, in any case. "" allows an empty cell."""
        if (text := row.get(column).lower()) in allowed:
            return text
        remedy = f"Write one of: {', '.join(each or 'nothing' for each in allowed)}."
        self.refuse(row, f"{column} can't be {repr(text) if text else 'empty'}.", remedy)
        return allowed[0]

    def flag(self, row: Row, column: str, *, usual: bool) -> bool:
        """Yes or no, or `usual` for an empty cell."""
        if (text := row.get(column).lower()) and text not in FLAGS:
            self.refuse(row, f"{column} can't be '{text}'.", "Write yes or no, or leave it empty.")
        return FLAGS.get(text, usual)

    def number(self, row: Row, column: str, low: int, high: int) -> int | None:
        """A whole number, or None for an empty cell."""
        text = row.get(column).replace("−", "-")
        if re.fullmatch(r"[+-]?[0-9]{1,9}", text) and low <= int(text) <= high:
            return int(text)
        if text:
            self.refuse(row, f"{column} can't be '{text}'.", f"Give a whole number from {low} to {high}, or nothing.")
        return None

    def finish(self) -> None:
        """Raise the mistakes, if there were any."""
        if self._problems:
            raise RulepressError(self._problems)
