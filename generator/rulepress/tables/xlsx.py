"""The layout of the worksheets in an xlsx file."""

import posixpath
import re
from collections.abc import Mapping
from xml.etree.ElementTree import Element

from rulepress.tables.archive import elements
from rulepress.tables.worksheet import Merge, Worksheet

_ADDRESS = re.compile(r"\$?([A-Za-z]+)\$?([0-9]+)")
_TRUE = ("1", "true")
# The formats that a file names only by number (ECMA-376, 18.8.30). Those that depend on the reader's country are
# left out, and print plainly.
_BUILT_IN = {
    "1": "0",
    "2": "0.00",
    "3": "#,##0",
    "4": "#,##0.00",
    "5": '"$"#,##0;("$"#,##0)',
    "6": '"$"#,##0;("$"#,##0)',
    "7": '"$"#,##0.00;("$"#,##0.00)',
    "8": '"$"#,##0.00;("$"#,##0.00)',
    "9": "0%",
    "10": "0.00%",
    "11": "0.00E+00",
    "12": "# ?/?",
    "13": "# ??/??",
    "15": "d-mmm-yy",
    "16": "d-mmm",
    "17": "mmm-yy",
    "18": "h:mm AM/PM",
    "19": "h:mm:ss AM/PM",
    "20": "h:mm",
    "21": "h:mm:ss",
    "37": "#,##0;(#,##0)",
    "38": "#,##0;(#,##0)",
    "39": "#,##0.00;(#,##0.00)",
    "40": "#,##0.00;(#,##0.00)",
    "41": '#,##0;(#,##0);"-"',
    "42": '"$"#,##0;"$"(#,##0);"$-"',
    "43": '#,##0.00;(#,##0.00);"-"',
    "44": '"$"#,##0.00;"$"(#,##0.00);"$-"',
    "45": "mm:ss",
    "46": "[h]:mm:ss",
    "48": "##0.0E+0",
}


class XlsxLayout:
    """Reads a worksheet only when asked, so that a fault in another stops nothing."""

    def __init__(self, members: Mapping[str, bytes]) -> None:
        self._members = members
        links = elements(members["xl/_rels/workbook.xml.rels"], "Relationship")
        targets = {link.get("Id"): link.get("Target", "") for link in links}
        sheets = elements(members["xl/workbook.xml"], "sheet")
        self._targets = {sheet.get("name", ""): targets.get(sheet.get("id"), "") for sheet in sheets}
        self._formats = _formats_by_style(members.get("xl/styles.xml", b"<none/>"))
        strings = elements(members.get("xl/sharedstrings.xml", b"<none/>"), "si")
        self._lengths = {str(index): sum(map(len, string.itertext())) for index, string in enumerate(strings)}

    def worksheet(self, name: str) -> Worksheet:
        """The layout of one worksheet."""
        target = self._targets[name].lower()
        path = target if target.startswith(("/", "xl/")) else f"xl/{target}"
        sheet = Worksheet(name=name)
        row = 0
        for element in elements(self._members[posixpath.normpath(path).lstrip("/")], "row", "col", "mergeCell"):
            is_hidden = element.get("hidden") in _TRUE
            if element.tag == "row":
                row = int(element.get("r", row + 1))
                self._read_row(element, row, sheet)
                if is_hidden:
                    sheet.hide_rows(row, row)
            elif element.tag == "col" and is_hidden:
                sheet.hide_columns(int(element.get("min", 0)), int(element.get("max", 0)))
            elif len(corners := _ADDRESS.findall(element.get("ref", ""))) == 2:
                (letters, first), (_, last) = corners
                sheet.merges.append(Merge(row=int(first), column=_column_number(letters), last=int(last)))
            if sheet.is_too_big:
                break
        return sheet

    def _read_row(self, element: Element, row: int, sheet: Worksheet) -> None:
        column = 0
        for cell in element.iter("c"):
            column += 1
            if address := _ADDRESS.fullmatch(cell.get("r", "")):
                row = int(address[2])
                column = _column_number(address[1])
            kind = cell.get("t", "n")
            value = cell.findtext("v") or ""
            if kind == "e":
                sheet.add_error(row, column, value)
            elif not value and kind not in ("str", "inlineStr") and cell.find("f") is not None:
                sheet.add_unsaved_formula(row, column)
            if cell.find("v") is not None or cell.find("is") is not None:
                sheet.fill(row, column, self._lengths.get(value, 0) if kind == "s" else len(value))
            if value and (code := self._formats.get(cell.get("s", "0"))):
                sheet.formats[row, column] = code


def _formats_by_style(styles: bytes) -> dict[str, str]:
    codes = dict(_BUILT_IN)
    used: list[str] = []
    for group in elements(styles, "numFmts", "cellXfs"):
        if group.tag == "numFmts":
            codes |= {each.get("numFmtId", ""): each.get("formatCode", "") for each in group}
        else:
            used = [each.get("numFmtId", "") for each in group]
    return {str(style): codes[number] for style, number in enumerate(used) if number in codes}


def _column_number(letters: str) -> int:
    number = 0
    for letter in letters.upper()[:4]:
        number = number * 26 + ord(letter) - ord("A") + 1
    return number
