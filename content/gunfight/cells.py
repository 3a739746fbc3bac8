"""Reads the cells of the referee's tables, and names every mistake with its line."""

import re
from collections.abc import Iterable, Sequence
from difflib import get_close_matches

from rulepress import Problem, Row, RulepressError

FLAGS = {"yes": True, "no": False, "true": True, "false": False}


class Cells:
    """Collects mistakes as cells are read, so that `finish` can report them all at once."""

    def __init__(self) -> None:
        self._problems: list[Problem] = []

    def refuse(self, row: Row, cause: str, remedy: str) -> None:
        """Note a mistake on this row."""
        self._problems.append(Problem(cause, remedy, row.file, row.line))

    def check_heads(self, rows: Sequence[Row], known: Iterable[str]) -> None:
        """Refuse a column that looks like a slip for a missing one, such as Armor. Other columns are the referee's."""
        heads = {re.sub(r"[\s_-]+", " ", head.lower()): head for row in rows[:1] for head in row.cells}
        wanted = {name.lower(): name for name in known}
        missing = [name for name in wanted if name not in heads]
        for head in (each for each in heads if each not in wanted):
            spelt_out = [name for name in missing if head.startswith(name) and " " not in head]
            if meant := get_close_matches(head, missing, 1, 0.8) or spelt_out:
                remedy = f"Call it '{wanted[meant[0]]}', or something quite different if it isn't that."
                self._problems.append(Problem(f"Nothing reads the column '{heads[head]}'.", remedy, rows[0].file))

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
