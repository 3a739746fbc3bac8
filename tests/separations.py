"""Reads a print shop's PDF back: its inks through Ghostscript, and its structure against PDF/X-1a's rules."""

import os
import shutil
import subprocess
import tempfile
from io import BytesIO
from pathlib import Path

import pikepdf
import pytest
from PIL import Image, ImageMath

PROFILES = Path("/usr/share/color/icc/ghostscript")
_NOT_CMYK = {"rg", "RG", "sc", "SC"}
_FORBIDDEN_KEYS = ("/SMask", "/Group", "/BM", "/ca", "/CA", "/Annots", "/AcroForm", "/TR", "/JS", "/Version")


def tool(name):
    if not (path := shutil.which(name)):
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"This test needs {name} on PATH.")
    return path


def profile(name="default_cmyk.icc"):
    if not (PROFILES / name).exists():
        (pytest.fail if os.environ.get("CI") else pytest.skip)(
            "This test needs Debian's Ghostscript, for its profiles."
        )
    return PROFILES / name


def plates(pdf, dpi=72, only_text=False):
    """Each page as a CMYK picture, with the ink that the file asks for."""
    with tempfile.TemporaryDirectory() as folder:
        filters = ["-dFILTERIMAGE", "-dFILTERVECTOR"] if only_text else []
        command = [tool("gs"), "-q", "-dPDFSTOPONERROR", "-sDEVICE=tiff32nc", f"-r{dpi}", *filters]
        ran = subprocess.run([*command, "-o", f"{folder}/%04d.tif", pdf], capture_output=True, check=True)
        assert not ran.stdout + ran.stderr
        return [Image.open(BytesIO(page.read_bytes())).copy() for page in sorted(Path(folder).iterdir())]


def most_ink(pages):
    """The most ink on any spot, as a percentage."""
    totals = (
        ImageMath.lambda_eval(
            lambda of: of["c"] + of["m"] + of["y"] + of["k"], **dict(zip("cmyk", page.split(), strict=True))
        )
        for page in pages
    )
    return max(total.getextrema()[1] for total in totals) / 2.55


def pdfx_faults(path):
    """Whatever in a file breaks a rule of PDF/X-1a:2003 that can be read from its structure."""
    with pikepdf.open(path) as pdf:
        details = pdf.docinfo
        [intent] = pdf.Root.get("/OutputIntents", [{}])
        rules = {
            "version": pdf.pdf_version == "1.4" and b"/ObjStm" not in Path(path).read_bytes(),
            "label": details.get("/GTS_PDFXVersion") == "PDF/X-1a:2003" and details.get("/Trapped") == "/False",
            "details": all(details.get(key) for key in ("/Title", "/CreationDate", "/ModDate"))
            and "/ID" in pdf.trailer,
            "intent": intent.get("/S") == "/GTS_PDFX" and intent.DestOutputProfile.read_bytes()[16:20] == b"CMYK",
            "boxes": all("/TrimBox" in page and "/BleedBox" in page and "/ArtBox" not in page for page in pdf.pages),
        }
        faults = {name for name, holds in rules.items() if not holds}
        for each in pdf.objects:
            faults.update(_faults_in(each))
            if isinstance(each, pikepdf.Object) and ("/BBox" in _keys(each) or "/Contents" in _keys(each)):
                faults.update({str(operator) for _, operator in pikepdf.parse_content_stream(each)} & _NOT_CMYK)
        return faults


def _keys(value):
    return value.keys() if isinstance(value, pikepdf.Dictionary | pikepdf.Stream) else ()


def _faults_in(value):
    keys = _keys(value)
    yield from (key for key in _FORBIDDEN_KEYS if key in keys)
    if "/ColorSpace" in keys and value.ColorSpace != pikepdf.Name.DeviceCMYK:
        yield "colour space"
    if "/BaseFont" in keys and not ("/FontDescriptor" in keys or "/DescendantFonts" in keys):
        yield "font not embedded"
    if "/Subtype" in keys and value.Subtype == "/OpenType":
        yield "OpenType"
    for child in value if isinstance(value, pikepdf.Array) else (value[key] for key in keys):
        if isinstance(child, pikepdf.Object) and not child.is_indirect:
            yield from _faults_in(child)
