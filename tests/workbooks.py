"""Small xlsx and ods files."""

import io
import zipfile

import openpyxl


def xlsx(*sheets, change=None):
    """`change` is given the first worksheet, to format or hide its cells."""
    book, saved = openpyxl.Workbook(), io.BytesIO()
    for rows in sheets:
        sheet = book.create_sheet()
        for row in rows:
            sheet.append(row)
    if change:
        change(book.worksheets[1])
    book.save(saved)
    return saved.getvalue()


def zipped(members):
    saved = io.BytesIO()
    with zipfile.ZipFile(saved, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return saved.getvalue()


def ods(rows, repeated=1):
    def cell(value):
        kind = '"string"' if isinstance(value, str) else f'"float" office:value="{value}"'
        return f"<table:table-cell office:value-type={kind}><text:p>{value}</text:p></table:table-cell>"

    rest = '<table:table-cell table:number-columns-repeated="16000"/>'
    start = f'<table:table-row table:number-rows-repeated="{repeated}">'
    body = "".join(f"{start}{''.join(map(cell, row))}{rest}</table:table-row>" for row in rows)
    body += f'<table:table-row table:number-rows-repeated="1048000">{rest}</table:table-row>'
    return ods_of(A=body)


def ods_of(**sheets):
    """Each worksheet is given as the XML of its columns and rows."""
    spaces = " ".join(
        f'xmlns:{name}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"' for name in ("office", "table", "text")
    )
    tables = "".join(f'<table:table table:name="{name}">{body}</table:table>' for name, body in sheets.items())
    content = (
        f'<office:document-content {spaces} xmlns:calcext="urn:calcext"><office:body>'
        f"<office:spreadsheet>{tables}</office:spreadsheet></office:body></office:document-content>"
    )
    mimetype = "application/vnd.oasis.opendocument.spreadsheet"
    return zipped({"mimetype": mimetype, "META-INF/manifest.xml": "<manifest/>", "content.xml": content})
