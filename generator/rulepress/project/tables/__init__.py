"""Tables as people write and save them: plain data, and roll tables checked against their dice."""

from rulepress.project.tables.coverage import check_coverage
from rulepress.project.tables.files import (
    find_roll_tables,
    read_roll_table,
    read_sheet,
    roll_table_of,
)
from rulepress.project.tables.ranges import Span, parse_range
from rulepress.project.tables.roll_table import Entry, RollTable
from rulepress.project.tables.sheet import Row, Sheet

__all__ = [
    "Entry",
    "RollTable",
    "Row",
    "Sheet",
    "Span",
    "check_coverage",
    "find_roll_tables",
    "parse_range",
    "read_roll_table",
    "read_sheet",
    "roll_table_of",
]
