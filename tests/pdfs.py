"""Reads built PDFs back."""

import ctypes
import json
import os
import shutil
import subprocess

import pypdfium2
import pypdfium2.raw as pdfium
import pytest


def texts(pdf):
    """Each page's words, with single spaces between."""
    with pypdfium2.PdfDocument(pdf) as document:
        return [" ".join(page.get_textpage().get_text_bounded().replace("\u2060", "").split()) for page in document]


def points_of(pdf, word):
    """The size in which a word is printed, each time that it is."""
    sizes, matrix = [], pdfium.FS_MATRIX()
    with pypdfium2.PdfDocument(pdf) as document:
        for page in document:
            text = page.get_textpage()
            search = text.search(word, match_case=True)
            while found := search.get_next():
                pdfium.FPDFText_GetMatrix(text.raw, found[0], ctypes.byref(matrix))
                sizes.append(round(pdfium.FPDFText_GetFontSize(text.raw, found[0]) * abs(matrix.a), 1))
    return sizes


def reading_pdfs(folder):
    return [page.with_suffix(".pdf") for page in sorted(folder.glob("*.html")) if page.stem != "index"]


def find_verapdf():
    if not (path := shutil.which("verapdf")):
        (pytest.fail if os.environ.get("CI") else pytest.skip)("Accessibility tests need verapdf on PATH.")
    return path


def accessibility_faults(pdfs):
    """Each file's failures of the PDF/UA-1 profile."""
    command = [find_verapdf(), "--flavour", "ua1", "--format", "json", *pdfs]
    # Java's optimising compiler costs more than it saves in so short a run.
    quick = os.environ | {"JAVA_TOOL_OPTIONS": "-XX:TieredStopAtLevel=1 -XX:+UseSerialGC"}
    jobs = json.loads(subprocess.run(command, capture_output=True, check=False, env=quick).stdout)["report"]["jobs"]
    return {
        job["itemDetails"]["name"]: [
            rule["description"] for rule in job["validationResult"][0]["details"]["ruleSummaries"]
        ]
        for job in jobs
    }
