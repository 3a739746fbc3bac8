"""Turns a row of paragraphs and tables into headings, lists, quotations and boxes."""

from __future__ import annotations

import re
from itertools import groupby

from lxml import etree
from lxml.html import HtmlElement

from rulepress.markup.tree import HEADINGS, is_empty, rows_of
from rulepress.word.headings import SIGN
from rulepress.word.lists import Lists, find_typed_items
from rulepress.word.numbering import Item
from rulepress.word.paragraphs import Paragraph
from rulepress.word.tables import shape_table

# In letters: a box with one line so short is a label.
LONGEST_LABEL = 60
# A table of one row with so many paragraphs in a cell only sets text in columns.
FEWEST_IN_COLUMN = 4
_RULE = re.compile(r"(?:[-*=─—] ?){3,}")


class Blocks:
    def __init__(self, paragraphs: list[Paragraph], file: str) -> None:
        self._paragraphs = paragraphs
        self._file = file
        written = [each for each in paragraphs if each.text]
        # In a manuscript that is all in Courier, the font means nothing.
        self._has_code = 10 * sum(each.is_fixed_width for each in written) < 9 * len(written)

    def arrange(self, holder: HtmlElement) -> None:
        """Arrange the document, or a cell or note of it."""
        for table in holder.findall("table"):
            self._unpack_columns(table)
        for block in list(holder):
            role = self._of(block).role
            if role == "contents" or (block.tag == "p" and is_empty(block) and role not in ("break", "rule")):
                holder.remove(block)
        find_typed_items([(each, self._of(each)) for each in holder.findall("p")])
        groups = [(box, list(blocks)) for box, blocks in groupby(holder, self._box_of)]
        holder[:] = []
        for box, blocks in groups:
            parent = holder
            if box and not holder.xpath("ancestor-or-self::*[@class=$box]", box=box):
                parent = _add(holder, "div", blocks[0])
                parent.set("class", box)
            self._fill(parent, blocks)

    def _of(self, element: HtmlElement) -> Paragraph:
        line = element.get("data-line")
        return self._paragraphs[int(line) - 1] if line and element.tag == "p" else Paragraph()

    def _box_of(self, block: HtmlElement) -> str:
        """The block that a paragraph's style names, or that all of a table's paragraphs do."""
        boxes = {self._of(each).box for each in block.iter("p") if each is block or not is_empty(each)}
        return boxes.pop() if len(boxes) == 1 and "data-note" not in block.attrib else ""

    def _unpack_columns(self, table: HtmlElement) -> None:
        """Take the text out of a table that only places it."""
        rows = rows_of(table)
        cells = [cell for row in rows for cell in row]
        lines = [self._of(each) for each in table.iter("p") if not is_empty(each)]
        is_columns = len(rows) == 1 < len(cells) and any(len(cell) >= FEWEST_IN_COLUMN for cell in cells)
        is_label = len(lines) == 1 and len(lines[0].text) <= LONGEST_LABEL
        is_bare = is_label or self._box_of(table) or any(each.role == "title" for each in lines)
        if is_columns or not cells or (len(cells) == 1 and (is_bare or not lines)):
            for block in [block for cell in cells for block in cell]:
                table.addprevious(block)
            table.drop_tree()

    def _fill(self, parent: HtmlElement, blocks: list[HtmlElement]) -> None:
        lists = Lists()
        for block, following in zip(blocks, [*blocks[1:], None], strict=True):
            paragraph = self._of(block)
            if block.tag != "p":
                lists.close()
                parent.append(block)
                arrange = self._arrange_table if block.tag == "table" else self.arrange
                arrange(block)
                continue
            if paragraph.role == "code" or (self._has_code and paragraph.is_fixed_width and self._is_free(block)):
                lists.close()
                _add_code(parent, block)
                continue
            _trim(block)
            next_item = None if following is None else self._of(following).item
            if paragraph.item and paragraph.role not in ("heading", "title"):
                lists.add(block, paragraph.item, parent)
            elif lists.last_item is not None and _is_more_of_item(paragraph, next_item):
                lists.last_item.append(block)
            else:
                lists.close()
                _add_paragraph(parent, block, paragraph)

    def _is_free(self, block: HtmlElement) -> bool:
        """Whether a paragraph is plain words, which lose nothing as preformatted text."""
        paragraph = self._of(block)
        has_more = block.xpath("descendant-or-self::*[@id or @class or @href or @data-call or @src]")
        return not (paragraph.role or paragraph.item or paragraph.is_in_table or has_more)

    def _arrange_table(self, table: HtmlElement) -> None:
        rows = rows_of(table)
        for each in (table, *rows):
            each.set("data-line", next(iter(each.xpath(".//p/@data-line")), table.get("data-line", "1")))
        cells = [cell for row in rows for cell in row]
        if len(cells) == 1:
            table.tag = "div"
            table.set("class", "box")
            table[:] = list(cells[0])
            self.arrange(table)
            return
        for cell in cells:
            if alignment := next((self._of(each).alignment for each in cell), ""):
                cell.set("align", alignment)
            self.arrange(cell)
        shape_table(table, self._file)


def _is_more_of_item(paragraph: Paragraph, following: Item | None) -> bool:
    """Whether an indented paragraph stands in the middle of a list, and doesn't introduce another."""
    if following is None or paragraph.role or not paragraph.is_indented:
        return False
    return not paragraph.text.endswith(":") if following.number is None else following.number != 1


def _add(parent: HtmlElement, tag: str, first: HtmlElement) -> HtmlElement:
    line = next(iter(first.xpath("descendant-or-self::*/@data-line")), "1")
    parent.append(parent.makeelement(tag, {"data-line": line}))
    return parent[-1]


def _add_code(parent: HtmlElement, block: HtmlElement) -> None:
    for line_end in block.iter("br"):
        line_end.tail = f"\n{line_end.tail or ''}"
    if not (len(parent) and parent[-1].tag == "pre"):
        _add(parent, "pre", block).append(parent.makeelement("code", {}))
    code = parent[-1][0]
    code.text = f"{code.text or ''}{block.text_content().expandtabs(4)}\n"


def _add_paragraph(parent: HtmlElement, block: HtmlElement, paragraph: Paragraph) -> None:
    if paragraph.role in ("heading", "title"):
        block.tag = HEADINGS[paragraph.level - 1]
        etree.strip_tags(block, "strong", "u")
        if sign := SIGN.match(block.text or ""):
            block.text = sign.string[sign.end() :].rstrip("=*~- " if sign[0].strip()[0] in "*~-" else "=")
        for line_end in block.findall(".//br"):
            line_end.tail = f" {line_end.tail or ''}"
            line_end.drop_tree()
        if paragraph.item and paragraph.item.label:
            block.text = f"{paragraph.item.label} {block.text or ''}"
    elif paragraph.role == "break":
        block.tag = "div"
        block.set("class", "page-break")
    elif paragraph.role == "rule" or (_RULE.fullmatch(paragraph.text) and not paragraph.is_in_table and not len(block)):
        block.tag = "hr"
        block.text = None
    elif paragraph.role == "caption":
        block.set("class", "caption")
    elif paragraph.role in ("subtitle", "label"):
        inner = block.makeelement("em" if paragraph.role == "subtitle" else "strong", {})
        etree.strip_tags(block, str(inner.tag))
        inner.text, block.text = block.text, None
        inner.extend(list(block))
        block.append(inner)
    elif paragraph.role == "quote":
        parent = parent[-1] if len(parent) and parent[-1].tag == "blockquote" else _add(parent, "blockquote", block)
    parent.append(block)


def _trim(block: HtmlElement) -> None:
    """Take the spaces and line ends from a paragraph's two ends. A tab within it becomes a wide space."""
    while len(block) and block[0].tag == "br" and not (block.text or "").strip():
        block[0].drop_tree()
    while len(block) and block[-1].tag == "br" and not (block[-1].tail or "").strip():
        block[-1].drop_tree()
    block.text = (block.text or "").lstrip() or None
    if len(block):
        block[-1].tail = (block[-1].tail or "").rstrip() or None
    else:
        block.text = (block.text or "").rstrip()
    for each in block.iter():
        if "\t" in (each.text or ""):
            each.text = re.sub(r" *\t[ \t]*", "\u2002 ", each.text or "")
        if each is not block and "\t" in (each.tail or ""):
            each.tail = re.sub(r" *\t[ \t]*", "\u2002 ", each.tail or "")
