"""Writes a PDF's objects as a compressed file. pikepdf would first read each of a book's many thousand tags."""

from __future__ import annotations

import re
import zlib
from hashlib import sha256
from itertools import accumulate
from struct import Struct

OBJECTS_IN_A_STREAM = 200
# Twice as quick as the usual level, and a few per cent larger.
COMPRESSION = 3
# A row of the table of objects: 0 for none; 1, and its place in the file; or 2, its stream, and its place in that.
_ROW = Struct(">BIH")
_TAG = re.compile(rb"<</Type ?/(?:StructElem|OBJR)")


class PdfFile:
    """A PDF's objects, which may be numbered before they are written."""

    def __init__(self) -> None:
        self._data = bytearray(b"%PDF-1.7\n%\xe2\xe3\xcf\xd3\n")
        self._rows = [_ROW.pack(0, 0, 0xFFFF)]
        # Tags go in streams of their own, which a program that only draws or copies pages never unpacks.
        self._tags: dict[int, bytes] = {}
        self._others: dict[int, bytes] = {}

    def reserve(self, many: int = 1) -> int:
        """The first of some new numbers."""
        self._rows += self._rows[:1] * many
        return len(self._rows) - many

    def write(self, number: int, text: bytes, data: bytes | None = None) -> None:
        """With `data` it is a stream, and `text` is its dictionary."""
        if data is not None:
            self._rows[number] = _ROW.pack(1, len(self._data), 0)
            self._data += b"%d 0 obj\n%b/Length %d>>\nstream\n" % (number, text[:-2], len(data))
            self._data += data + b"\nendstream\nendobj\n"
            return
        waiting = self._tags if _TAG.match(text) else self._others
        waiting[number] = text
        if len(waiting) == OBJECTS_IN_A_STREAM:
            self._pack(waiting)

    def write_compressed(self, number: int, text: bytes, data: bytes) -> None:
        """Write a stream whose data is not compressed yet."""
        self.write(number, b"%b/Filter/FlateDecode>>" % text[:-2], zlib.compress(data, COMPRESSION))

    def add(self, text: bytes) -> int:
        """Write an object under a new number, and give that."""
        number = self.reserve()
        self.write(number, text)
        return number

    def finished(self, catalogue: int, information: int) -> bytes:
        """The whole file, given the numbers of the two objects that lead to all the rest."""
        for waiting in filter(None, (self._tags, self._others)):
            self._pack(waiting)
        start = len(self._data)
        table = self.reserve()
        self._rows[table] = _ROW.pack(1, start, 0)
        name = sha256(self._data).hexdigest()[:32].encode()
        entries = b"/Root %d 0 R/Info %d 0 R/ID[<%b><%b>]" % (catalogue, information, name, name)
        self.write_compressed(table, b"<</Type/XRef/W[1 4 2]/Size %d%b>>" % (table + 1, entries), b"".join(self._rows))
        self._data += b"startxref\n%d\n%%%%EOF\n" % start
        return bytes(self._data)

    def _pack(self, objects: dict[int, bytes]) -> None:
        stream = self.reserve()
        for place, number in enumerate(objects):
            self._rows[number] = _ROW.pack(2, stream, place)
        starts = accumulate((len(text) + 1 for text in objects.values()), initial=0)
        head = b"".join([b"%d %d " % pair for pair in zip(objects, starts, strict=False)])
        text = b"<</Type/ObjStm/N %d/First %d>>" % (len(objects), len(head))
        self.write_compressed(stream, text, head + b"\n".join(objects.values()))
        objects.clear()
