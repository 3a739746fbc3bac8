"""Markdown as authors know it from GitHub, read into an HTML tree that remembers its lines."""

from __future__ import annotations

from typing import TYPE_CHECKING

from rulepress.problems import Report

if TYPE_CHECKING:
    from lxml.html import HtmlElement


def parse_markdown(text: str, file: str, report: Report, *, is_table_file: bool = False) -> HtmlElement:
    """A `div` holding the blocks. Faults go in `report`; the HTML is not yet cleaned."""
    # Imported late, so that rolling on a CSV file loads neither Markdown nor lxml.
    from rulepress.markup.document import read_document

    return read_document(text, file, report, not is_table_file)
