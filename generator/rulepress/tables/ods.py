"""The layout of the worksheets in an ods file."""

from collections.abc import Mapping
from itertools import product
from xml.etree.ElementTree import Element

from rulepress.markup.limits import too_big
from rulepress.tables.archive import elements
from rulepress.tables.worksheet import MAX_CELLS, Merge, Worksheet

_VALUES = {"value-type", "value", "string-value", "date-value", "time-value", "boolean-value"}


class OdsLayout:
    """Reads every worksheet at once, as the loader of values does, so the limit on size covers them all."""

    def __init__(self, members: Mapping[str, bytes]) -> None:
        self._sheets: dict[str, Worksheet] = {}
        sheet = Worksheet()
        rows = columns = cells = 0
        for element in elements(members["content.xml"], "table", "table-row", "table-column"):
            is_hidden = element.get("visibility", "visible") != "visible"
            if element.tag == "table-column":
                first = columns + 1
                columns += _count(element, "number-columns-repeated")
                if is_hidden:
                    sheet.hide_columns(first, columns)
            elif element.tag == "table-row":
                first = rows + 1
                rows += _count(element, "number-rows-repeated")
                _read_row(element, range(first, rows + 1), sheet)
                if is_hidden:
                    sheet.hide_rows(first, rows)
            else:
                sheet.name = element.get("name", "")
                self._sheets[sheet.name] = sheet
                cells += sheet.height * sheet.width
                if cells > MAX_CELLS:
                    raise too_big("")
                sheet = Worksheet()
                rows = columns = 0

    def worksheet(self, name: str) -> Worksheet:
        """The layout of one worksheet."""
        return self._sheets[name]


def _read_row(element: Element, rows: range, sheet: Worksheet) -> None:
    last = 0
    for cell in element:
        columns = range(last + 1, last + 1 + _count(cell, "number-columns-repeated"))
        last = columns[-1]
        if not _VALUES & cell.attrib.keys():
            continue
        spaces = sum(_count(space, "c") for space in cell.iter("s"))
        length = spaces + sum(map(len, cell.itertext())) + len(cell.get("string-value", ""))
        sheet.fill(rows[-1], last, length * len(rows) * len(columns))
        sheet.check_size()
        kind = cell.get("value-type")
        if (height := _count(cell, "number-rows-spanned")) > 1:
            sheet.merges.append(Merge(row=rows[0], column=columns[0], last=rows[0] + height - 1))
        if kind == "string" or not (text := " ".join(map(_text, cell.findall("p")))):
            continue
        for row, column in product(rows, columns):
            if kind == "error":
                sheet.add_error(row, column, text)
            # A column that is too narrow for its number shows only ###.
            elif text.strip("#"):
                sheet.shown[row, column] = text


def _text(paragraph: Element) -> str:
    for space in paragraph.iter("s"):
        space.text = " "
    return "".join(paragraph.itertext()).strip()


def _count(element: Element, attribute: str) -> int:
    return max(1, int(element.get(attribute, 1)))
