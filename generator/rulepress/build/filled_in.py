"""Finds the PDFs in an output folder that someone has written in, so that a build can keep them."""

from __future__ import annotations

import os
from collections.abc import Container
from io import BytesIO
from itertools import count
from pathlib import Path


def is_filled_in(path: Path, successor: bytes, *, is_known_changed: bool) -> bool:
    """Whether a PDF holds entries or notes that `successor`, which is to take its place, lacks."""
    theirs = _entries(path.read_bytes())
    if theirs is None:
        return False
    ours = _entries(successor) or set()
    # Some viewers save a filled form flat, with no fields left to compare.
    return any(value for _, value in theirs - ours) or (is_known_changed and bool(ours))


def spare_name(folder: Path, name: str, taken: Container[str]) -> str:
    """A free name under which to keep it."""
    stem = name.removesuffix(".pdf")
    names = (f"{stem}-filled-in{f'-{number}' if number > 1 else ''}.pdf" for number in count(1))
    return next(each for each in names if each not in taken and not os.path.lexists(folder / each))


def _entries(data: bytes) -> set[tuple[str, str]] | None:
    """Each field's name and value, and each note's place and kind. None if the file is damaged."""
    import pikepdf

    entries = set()
    try:
        with pikepdf.open(BytesIO(data)) as pdf:
            for annotation in (each for page in pdf.pages for each in page.obj.get("/Annots", ())):
                kind = str(annotation.get("/Subtype"))
                if kind == "/Widget":
                    field = annotation if "/T" in annotation else annotation.get("/Parent", annotation)
                    entries.add((str(field.get("/T")), str(field.get("/V", "")).removeprefix("/Off")))
                elif kind != "/Link":
                    entries.add((repr(annotation.get("/Rect")), kind))
    except pikepdf.PasswordError:
        return {("password", "set")}
    # qpdf reports some kinds of damage as plain runtime and value errors.
    except (pikepdf.PdfError, RuntimeError, ValueError, AttributeError, TypeError):
        return None
    return entries
