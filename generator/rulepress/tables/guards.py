"""The apostrophe that keeps a spreadsheet from turning a cell into a formula, a date or a time."""

import re

_MONTH = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*+"
_WHOLE_NUMBER = re.compile(r"-?[1-9][0-9]{0,14}|0")
_FORMULA = re.compile(r"\s*+[=+\-@＝＋－＠]")
_CHANGED = re.compile(
    r"\d++(?:(?:\s*+[-/:.,]\s*+|\s++|t)\d++)*+(?:\s*+[ap]m)?|\d++e[-+]?\d++"
    rf"|\d*+[-/. ]*+{_MONTH}\.?[-/ ,]*+\d[\d/ ,-]*+|\d++[-/. ]*+{_MONTH}",
    re.IGNORECASE,
)


def _needs_guard(cell: str) -> bool:
    bare = cell.lstrip("'")
    return not _WHOLE_NUMBER.fullmatch(bare) and bool(_FORMULA.match(bare) or _CHANGED.fullmatch(bare))


def guarded(cell: str) -> str:
    """Text that already looks guarded gets another, or reading would take its own apostrophe off."""
    return f"'{cell}" if _needs_guard(cell) or _is_guarded(cell) else cell


def _is_guarded(cell: str) -> bool:
    return cell.startswith("'") and (_needs_guard(cell) or cell.lstrip("'").startswith("-"))


def unguarded(cell: str) -> str:
    """Also undoes ="1-3", which other programs write."""
    if cell.startswith('="') and cell.endswith('"') and '"' not in cell[2:-1].replace('""', ""):
        return cell[2:-1].replace('""', '"')
    return cell[1:] if _is_guarded(cell) else cell
