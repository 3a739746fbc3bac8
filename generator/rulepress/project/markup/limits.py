"""How large a table, and how deep a document, may be."""

from rulepress.problems import Problem, RulepressError

MAX_ROWS = 10_000
MAX_COLUMNS = 256
MAX_NESTING = 50


def too_big(file: str, line: int | None = None) -> RulepressError:
    cause = f"This table is past the limit of {MAX_ROWS:,} rows and {MAX_COLUMNS} columns."
    return RulepressError([Problem(cause, "Split it into smaller tables.", file, line)])
