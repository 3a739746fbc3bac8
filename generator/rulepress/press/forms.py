"""Readies a drawn PDF's fields: for viewers that redraw them, and for files that can't hold them."""

from __future__ import annotations

import pikepdf
from pikepdf import Array, Dictionary, Name


def add_tick_font(pdf: pikepdf.Pdf) -> None:
    """Declare the font in which a viewer draws a tick of its own. Poppler draws none without it."""
    form = pdf.Root.get("/AcroForm")
    if form is None or not any(field.get("/FT") == Name.Btn for field in form.Fields.as_list()):
        return
    # The pages share the form's resources, and must not list a font that isn't embedded.
    form.DR = Dictionary(dict(form.DR.items()))
    form.DR.Font = Dictionary(dict(form.DR.Font.items()))
    form.DR.Font.ZaDb = pdf.make_indirect(Dictionary(Type=Name.Font, Subtype=Name.Type1, BaseFont=Name.ZapfDingbats))


def print_values(pdf: pikepdf.Pdf) -> None:
    """Draw each field's value or tick on its page, where it stays when pages are copied without their fields."""
    for page in pdf.pages:
        placed: list[bytes] = []
        for field in page.obj.get("/Annots", Array()).as_list():
            drawing = _drawing_of(field)
            if drawing is None:
                continue
            name = Name(f"/Field{drawing.objgen[0]}")
            # The page's own resources are shared with the drawing, which would then hold itself.
            if not placed:
                page.obj.Resources = Dictionary(dict(page.obj.Resources.items()))
                page.obj.Resources.XObject = Dictionary(dict(page.obj.Resources.XObject.items()))
            page.obj.Resources.XObject[name] = drawing
            placed.append(
                page.calc_form_xobject_placement(drawing, name, pikepdf.Rectangle(Array(field.Rect)), allow_expand=True)
            )
        if placed:
            page.contents_add(b"q\n", prepend=True)
            page.contents_add(b"\nQ\n" + b"".join(placed))


def _drawing_of(field: pikepdf.Object) -> pikepdf.Object | None:
    if field.get("/Subtype") != Name.Widget or "/AP" not in field or field.get("/AS") == Name.Off:
        return None
    return field.AP.N[str(field.AS)] if "/AS" in field else field.AP.N
