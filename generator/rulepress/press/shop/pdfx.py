"""Labels a PDF whose pages are in CMYK as PDF/X-1a:2003."""

from __future__ import annotations

from io import BytesIO

import pikepdf
from pikepdf import Array, Dictionary, Name
from PIL import ImageCms

PDF_VERSION = "1.4"
# The standard requires dates. A fixed one keeps each build's bytes the same.
_DATE = "D:20000101000000Z"


def profile_name(profile: bytes) -> str:
    """What an ICC profile calls itself."""
    description = ImageCms.ImageCmsProfile(BytesIO(profile)).profile.profile_description
    return (description or "").strip() or "CMYK"


def label(pdf: pikepdf.Pdf, profile: bytes, title: str) -> None:
    """Add the output intent and the entries that the standard requires, and remove those of later PDF versions."""
    name = profile_name(profile)
    intent = Dictionary(
        Type=Name.OutputIntent,
        S=Name.GTS_PDFX,
        OutputConditionIdentifier="Custom",
        OutputCondition=name,
        Info=name,
        DestOutputProfile=pdf.make_stream(profile, N=4),
    )
    pdf.Root.OutputIntents = Array([intent])
    for key in ("/Version", "/ViewerPreferences"):
        if key in pdf.Root:
            del pdf.Root[key]
    details = pdf.docinfo
    details.GTS_PDFXVersion = "PDF/X-1a:2003"
    details.Title = title
    details.Creator = "rulepress"
    details.CreationDate = _DATE
    details.ModDate = _DATE
    details.Trapped = Name("/False")
