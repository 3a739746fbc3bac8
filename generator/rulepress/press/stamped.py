"""Keeps a document's record of questions inside its PDF, and reads it back."""

from __future__ import annotations

import zlib
from io import BytesIO
from pathlib import Path

import pikepdf

from rulepress.problems import RulepressError
from rulepress.questions.record import Record

KEY = "/RulepressRecord"
RECORD_LIMIT = 100_000_000


def saved(pdf: pikepdf.Pdf, record: Record) -> bytes:
    pdf.Root[KEY] = pdf.make_stream(record.encode())
    file = BytesIO()
    pdf.save(
        file,
        deterministic_id=True,
        object_stream_mode=pikepdf.ObjectStreamMode.generate,
        fix_metadata_version=False,
    )
    return file.getvalue()


def read_record(path: Path) -> Record:
    try:
        with pikepdf.open(path, attempt_recovery=False) as pdf:
            stream = pdf.Root.get(KEY)
            if not isinstance(stream, pikepdf.Stream):
                remedy = "Give a PDF as `rulepress build` wrote it; printing to PDF drops the record."
                raise RulepressError("This PDF holds no record of the rules, so it isn't one of ours.", remedy)
            data = stream.read_raw_bytes()
            if "/Filter" in stream:
                data = zlib.decompressobj().decompress(data, RECORD_LIMIT)
    except OSError as error:
        raise RulepressError(f"The file can't be opened: {error.strerror}.", "Check its name.") from error
    except (pikepdf.PdfError, pikepdf.PasswordError, zlib.error) as error:
        raise RulepressError("This file is damaged, locked or not a PDF.", "Build it again.") from error
    return Record.decode(data)
