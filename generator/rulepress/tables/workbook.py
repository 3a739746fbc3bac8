"""The one filled worksheet of an xlsx or ods file."""

import datetime
import io
import unicodedata
from collections.abc import Sequence
from decimal import Decimal

from python_calamine import CalamineError, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

from rulepress.problems import RulepressError
from rulepress.tables.archive import check_archive, damaged
from rulepress.tables.grid import Record, typed_cell


def workbook_records(data: bytes) -> list[Record]:
    check_archive(data)
    try:
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        sheets = [
            book.get_sheet_by_name(sheet.name)
            for sheet in book.sheets_metadata
            if sheet.typ == SheetTypeEnum.WorkSheet and sheet.visible == SheetVisibleEnum.Visible
        ]
        values = {sheet.name: sheet.to_python(skip_empty_area=False) for sheet in sheets}
    except (CalamineError, ValueError, OverflowError, OSError) as error:
        raise damaged() from error
    filled = {name: records for name, rows in values.items() if (records := _records(rows))}
    if len(filled) > 1:
        raise RulepressError(
            f"This workbook has {len(filled)} worksheets with something in them: {', '.join(filled)}.",
            "Save each table as a file of its own, or hide the other worksheets.",
        )
    return next(iter(filled.values()), [])


def _records(rows: Sequence[Sequence[object]]) -> list[Record]:
    records = (
        Record(tuple(typed_cell(_text(value)) for value in row), line)
        for line, row in enumerate(rows, 1)
        if row.count("") < len(row)
    )
    return [record for record in records if record.filled]


def _text(value: object) -> str:
    if isinstance(value, bool):
        return str(value).upper()
    if isinstance(value, float):
        # A spreadsheet shows fifteen digits; those after them are noise from binary fractions.
        return str(int(value)) if value.is_integer() else f"{Decimal(f'{value:.15g}'):f}"
    if isinstance(value, datetime.datetime) and value.time() == datetime.time():
        return str(value.date())
    return unicodedata.normalize("NFC", "\n".join(str(value).splitlines()))
