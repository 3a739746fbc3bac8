"""Readies a drawn PDF's fields: for viewers that redraw them, and for files that can't hold them."""

from __future__ import annotations

import pikepdf
from pikepdf import Array, Dictionary, Name


def has_tick_boxes(pdf: pikepdf.Pdf) -> bool:
    """Whether any of its fields is a box to tick."""
    form = pdf.Root.get("/AcroForm")
    return form is not None and any(field.get("/FT") == Name.Btn for field in form.Fields.as_list())


def add_tick_font(pdf: pikepdf.Pdf) -> None:
    """Declare the font in which a viewer draws a tick of its own. Poppler draws none without it."""
    form = pdf.Root.AcroForm
    # The pages share the form's resources, and must not list a font that isn't embedded.
    font = pdf.make_indirect(Dictionary(Type=Name.Font, Subtype=Name.Type1, BaseFont=Name.ZapfDingbats))
    form.DR = _with_more(form.get("/DR", Dictionary()), "/Font", {"/ZaDb": font})


def print_values(pdf: pikepdf.Pdf) -> None:
    """Draw each field's value or tick on its page, where it stays when pages are copied without their fields."""
    for page in pdf.pages:
        drawings: dict[str, pikepdf.Object] = {}
        code = b""
        for field in page.obj.get("/Annots", Array()).as_list():
            if (drawing := _drawing_of(field)) is not None:
                name = f"/Field{len(drawings)}"
                drawings[name] = drawing
                place = pikepdf.Rectangle(Array(field.Rect))
                code += page.calc_form_xobject_placement(drawing, Name(name), place, allow_expand=True)
        if drawings:
            page.obj.Resources = _with_more(page.obj.Resources, "/XObject", drawings)
            page.contents_add(b"q\n", prepend=True)
            page.contents_add(b"\nQ\n" + code)


def _with_more(resources: pikepdf.Object, kind: str, more: dict[str, pikepdf.Object]) -> pikepdf.Object:
    """A copy of a list of resources, with more of one kind. The original is shared by pages and fields alike."""
    known = dict(resources.get(kind, Dictionary()).items())
    return Dictionary({**dict(resources.items()), kind: Dictionary(known | more)})


def _drawing_of(field: pikepdf.Object) -> pikepdf.Object | None:
    if field.get("/Subtype") != Name.Widget or "/AP" not in field or field.get("/AS") == Name.Off:
        return None
    return field.AP.N[str(field.AS)] if "/AS" in field else field.AP.N
