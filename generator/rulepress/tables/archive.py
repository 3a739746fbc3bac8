"""A look inside a workbook before it is loaded, since the loader builds every cell up to the furthest."""

import io
import re
import zipfile
import zlib
from xml.parsers import expat

from rulepress.markup.limits import MAX_COLUMNS, MAX_ROWS, too_big
from rulepress.problems import Problem, RulepressError

MAX_UNPACKED_BYTES = 50_000_000
_MAX_CELLS = MAX_ROWS * MAX_COLUMNS
_MAX_CHARACTERS = 500_000_000
_ERROR_KINDS = ("e", "error")
_ADDRESS = re.compile(r"([A-Za-z]+)([0-9]+)")


def damaged() -> RulepressError:
    return RulepressError(
        "This is not a spreadsheet that can be read: it may be damaged or have a password.",
        "Open it in your spreadsheet program and save it again as xlsx, ods or CSV.",
    )


def _too_large() -> RulepressError:
    return RulepressError(
        f"This spreadsheet unpacks to more than the limit of {MAX_UNPACKED_BYTES // 10**6} MB.",
        "Copy the table alone into a new file.",
    )


def check_archive(data: bytes) -> None:
    survey = _Survey()
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            if sum(member.file_size for member in archive.infolist()) > MAX_UNPACKED_BYTES:
                raise _too_large()
            for member in archive.infolist():
                # Unpacking proves the size that the archive declares.
                with archive.open(member) as stream:
                    content = stream.read(MAX_UNPACKED_BYTES)
                if b"sheetData" in content or (content and member.filename.lower().endswith(".xml")):
                    survey.read(content)
    except (
        zipfile.BadZipFile,
        zlib.error,
        expat.ExpatError,
        EOFError,
        OSError,
        RuntimeError,
        ValueError,
        LookupError,
    ) as error:
        raise damaged() from error
    if survey.cells * survey.longest_text > _MAX_CHARACTERS:
        raise _too_large()
    if survey.problems:
        raise RulepressError(survey.problems.values())


class _Survey:
    """Follows the position of each cell, by the element names of both xlsx and ods."""

    def __init__(self) -> None:
        self.cells = self.longest_text = 0
        self.problems: dict[tuple[int, int], Problem] = {}
        self._kind = ""
        self._in_value = False
        self._row = self._column = self._rows_repeated = self._columns_repeated = 0
        self._area = self._height = self._width = self._text = 0

    def read(self, content: bytes) -> None:
        parser = expat.ParserCreate()
        parser.buffer_text = True
        parser.StartElementHandler = self._start
        parser.CharacterDataHandler = self._characters
        parser.StartDoctypeDeclHandler = self._doctype
        parser.Parse(content, True)

    def _doctype(self, name: str, system: str | None, public: str | None, has_entities: bool) -> None:
        if has_entities:
            raise damaged()

    def _start(self, name: str, attributes: dict[str, str]) -> None:
        match name.rpartition(":")[2]:
            case "sheetData" | "table":
                self._area += self._height * self._width
                self._row = self._height = self._width = 0
            case "row" | "table-row":
                self._rows_repeated = int(attributes.get("table:number-rows-repeated", 1))
                self._row = int(attributes.get("r", self._row + self._rows_repeated))
                self._column = 0
            case "c" | "table-cell" | "covered-table-cell":
                self._cell(attributes)
            case "f" if self._kind not in ("str", *_ERROR_KINDS):
                cause = f"The formula in column {self._column} of this row was saved without its value."
                remedy = "Open the file in a spreadsheet program and save it again."
                self.problems[self._row, self._column] = Problem(cause, remedy, line=self._row)
            case "v" | "is":
                self._in_value = True
                self._filled()
            case "si":
                self._text = 0
            case "s" if "text:c" in attributes:
                self._lengthen(int(attributes["text:c"]))

    def _cell(self, attributes: dict[str, str]) -> None:
        self._text = 0
        self._columns_repeated = int(attributes.get("table:number-columns-repeated", 1))
        self._column += self._columns_repeated
        if address := _ADDRESS.fullmatch(attributes.get("r", "")):
            self._row, self._column = int(address[2]), 0
            for letter in address[1].upper()[:4]:
                self._column = self._column * 26 + ord(letter) - ord("A") + 1
        if any(name.startswith("office:") for name in attributes):
            self._filled()
        self._kind = attributes.get("t") or attributes.get("calcext:value-type", "")
        self._in_value = False
        if self._kind in _ERROR_KINDS:
            cause = f"The formula in column {self._column} of this row gives an error."
            self.problems[self._row, self._column] = Problem(cause, "Mend it, or type the value.", line=self._row)

    def _filled(self) -> None:
        self.cells += self._rows_repeated * self._columns_repeated
        self._height, self._width = max(self._height, self._row), max(self._width, self._column)
        if self._height > 3 * MAX_ROWS or self._area + self._height * self._width > _MAX_CELLS:
            raise too_big("")

    def _characters(self, text: str) -> None:
        self._lengthen(len(text))
        if self._in_value and self._kind not in _ERROR_KINDS:
            self.problems.pop((self._row, self._column), None)

    def _lengthen(self, characters: int) -> None:
        self._text += characters
        self.longest_text = max(self.longest_text, self._text)
