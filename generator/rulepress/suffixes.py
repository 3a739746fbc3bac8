"""The kinds of file that rulepress reads. Apart from the readers, so that rolling plain dice loads none of them."""

PROSE_SUFFIXES = (".md", ".markdown", ".mdown", ".txt")
WORKBOOK_SUFFIXES = (".xlsx", ".ods")
SHEET_SUFFIXES = (".csv", ".tsv", *WORKBOOK_SUFFIXES)
TABLE_SUFFIXES = (*SHEET_SUFFIXES, *PROSE_SUFFIXES)
PICTURE_SUFFIXES = (".png", ".jpg", ".jpeg", ".gif", ".webp", ".svg")


def is_picture(name: str) -> bool:
    return name.lower().endswith(PICTURE_SUFFIXES)
