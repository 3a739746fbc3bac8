"""Pictures that were placed by eye: those dragged beside a heading, and rows of them with captions spaced to match."""

from __future__ import annotations

import re
from copy import deepcopy

from lxml.html import HtmlElement

from rulepress.markup.tree import HEADINGS, is_empty

# Tabs have become wide spaces by now.
_GAP = re.compile(r"\s*(?:\u2002|\s{3})\s*")


def settle_pictures(root: HtmlElement) -> None:
    for floating in reversed(root.xpath("p[img[@align]][not(normalize-space())]")):
        if (heading := floating.getnext()) is not None and heading.tag in HEADINGS:
            heading.addnext(floating)
    for row in (each for each in root.xpath("p[img[2]][count(*) = count(img)]") if not each.text_content().strip()):
        for line in (each for each in (row.getprevious(), row.getnext()) if each is not None and _is_plain(each)):
            if len(captions := _GAP.split(line.text_content().strip())) == len(row):
                _caption(row, line, captions)
                break


def _is_plain(line: HtmlElement) -> bool:
    has_more = line.xpath("descendant-or-self::*[@id or @class or @href or @data-call or @src]")
    return line.tag == "p" and not (has_more or is_empty(line))


def _caption(row: HtmlElement, line: HtmlElement, captions: list[str]) -> None:
    """Each picture gets its own words, in a cell."""
    table = row.makeelement("table", {"data-line": row.get("data-line", "1")})
    cells = row.makeelement("tr", {})
    for picture, caption in zip(row, captions, strict=True):
        cell = row.makeelement("td", {"align": "center"})
        cell.extend([deepcopy(picture), row.makeelement("br", {})])
        cell[0].tail = None
        cell[0].set("style", "max-width: 100%")
        cell[1].tail = caption
        cells.append(cell)
    table.append(row.makeelement("tbody", {}))
    table[0].append(cells)
    row.addprevious(table)
    row.drop_tree()
    line.drop_tree()
