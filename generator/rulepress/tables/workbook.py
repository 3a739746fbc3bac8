"""One worksheet of an xlsx or ods file, as rows of cells."""

import io
from collections.abc import Mapping
from html import escape

from python_calamine import CalamineError, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

from rulepress.problems import RulepressError, unknown
from rulepress.tables.archive import damaged, reporting_damage, unpack
from rulepress.tables.cells import Cell, Record, typed_cell
from rulepress.tables.errors import SeveralSheets
from rulepress.tables.number_formats import plain_text, shown_text
from rulepress.tables.ods import OdsLayout
from rulepress.tables.worksheet import Address, Worksheet
from rulepress.tables.xlsx import XlsxLayout
from rulepress.text import unmarked

_EMPTY = Cell()


def workbook_records(data: bytes, name: str = "") -> list[Record]:
    """The filled rows of the worksheet called `name`, else of the only visible one with something in it."""
    with reporting_damage(CalamineError):
        members = unpack(data)
        layout = _layout(members)
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        sheets = [layout.worksheet(each) for each in _candidates(book, name)]
        read = {sheet.name: _records(book, sheet) for sheet in sheets if not sheet.is_too_big}
    filled = [sheet for sheet in sheets if sheet.is_too_big or read[sheet.name]]
    if len(filled) > 1:
        names = [sheet.name for sheet in filled]
        raise SeveralSheets(
            f"This workbook has {len(names)} worksheets with something in them: {', '.join(names)}.",
            f'Choose one, as in --sheet "{names[-1]}".',
        )
    for sheet in filled or sheets:
        sheet.check_size()
        if faults := [fault for address, fault in sheet.faults.items() if not _is_hidden(sheet, address)]:
            raise RulepressError(faults)
    return read[filled[0].name] if filled else []


def _layout(members: Mapping[str, bytes]) -> XlsxLayout | OdsLayout:
    is_xlsx = "xl/workbook.xml" in members
    if is_xlsx == ("content.xml" in members):
        raise damaged()
    return XlsxLayout(members) if is_xlsx else OdsLayout(members)


def _candidates(book: CalamineWorkbook, name: str) -> list[str]:
    sheets = [sheet for sheet in book.sheets_metadata if sheet.typ == SheetTypeEnum.WorkSheet]
    if not name:
        return [sheet.name for sheet in sheets if sheet.visible == SheetVisibleEnum.Visible]
    named = [sheet.name for sheet in sheets if sheet.name.strip().casefold() == name.strip().casefold()]
    if not named:
        raise unknown("worksheet", name, [sheet.name for sheet in sheets])
    return [name] if name in named else named[:1]


def _is_hidden(sheet: Worksheet, address: Address) -> bool:
    row, column = address
    return row in sheet.hidden_rows or column in sheet.hidden_columns


def _records(book: CalamineWorkbook, sheet: Worksheet) -> list[Record]:
    sheet.check_size()
    values = book.get_sheet_by_name(sheet.name).to_python(skip_empty_area=False)
    rows = {
        line: [_cell(value, (line, column), sheet) for column, value in enumerate(row, 1)]
        for line, row in enumerate(values, 1)
        if row.count("") < len(row)
    }
    _repeat_merged(rows, sheet)
    records = (Record(cells=tuple(cells), line=line) for line, cells in rows.items())
    return [record for record in records if record.filled]


def _cell(value: object, address: Address, sheet: Worksheet) -> Cell:
    if value == "" and address not in sheet.faults:
        return _EMPTY
    cell = typed_cell(plain_text(value))._replace(is_hidden=_is_hidden(sheet, address))
    shown = unmarked(sheet.shown.get(address) or shown_text(value, sheet.formats.get(address, "")))
    return cell._replace(html=escape(shown, quote=False), formatted=shown) if shown else cell


def _repeat_merged(rows: dict[int, list[Cell]], sheet: Worksheet) -> None:
    """Give a merged cell to each row that it runs down through. Rows with nothing of their own stay empty."""
    reached: dict[int, int] = {}
    for row, column, last in sorted(sheet.merges):
        if row not in rows or column > len(rows[row]) or row <= reached.get(column, 0):
            continue
        reached[column] = last
        for below in range(row + 1, min(last, sheet.height) + 1):
            if below in rows:
                is_hidden = _is_hidden(sheet, (below, column))
                rows[below][column - 1] = rows[row][column - 1]._replace(is_repeat=True, is_hidden=is_hidden)
