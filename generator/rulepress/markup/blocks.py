"""Python-Markdown's block stage, replaced by one that reads line by line.

The stock parser splits the text at blank lines, which loses line numbers and is the root of most of
its differences from GitHub.
"""

import re
from collections.abc import Iterable
from html import escape
from itertools import zip_longest
from xml.etree.ElementTree import Element, ElementTree, SubElement

from markdown import Markdown
from markdown.blockparser import BlockParser
from markdown.util import AtomicString

from rulepress.markup import syntax
from rulepress.markup.inline import prepared
from rulepress.markup.limits import MAX_COLUMNS, MAX_NESTING, MAX_ROWS, too_big
from rulepress.markup.syntax import Line
from rulepress.markup.tags import BARE
from rulepress.problems import Report

_ALIGNMENTS = {(True, False): "left", (True, True): "center", (False, True): "right"}


class LineParser(BlockParser):
    """A method that reads a block takes the index of its first line, and gives that of the next block."""

    def __init__(self, md: Markdown, file: str, report: Report) -> None:
        super().__init__(md)
        self._file = file
        self._report = report
        self._never_closed: set[str] = set()

    def parseDocument(self, lines: Iterable[str]) -> ElementTree:
        root = Element(self.md.doc_tag)
        self._read(root, [Line(number, text.expandtabs(4)) for number, text in enumerate(lines, 1)], 0)
        return ElementTree(root)

    def _read(self, container: Element, lines: list[Line], depth: int) -> bool:
        """Fill `container`, and tell whether a blank line parts any two of its blocks."""
        boxes = [container]
        at, spaced = 0, False
        while at < len(lines):
            line = lines[at]
            if not line.text.strip():
                at += 1
                continue
            if depth + len(boxes) > MAX_NESTING:
                cause = f"Lists, quotes and blocks are nested more than {MAX_NESTING} deep here."
                self._report.error(cause, "Nest them less deeply.", self._file, line.number)
                return spaced
            spaced = spaced or (len(container) > 0 and not lines[at - 1].text.strip())
            if fence := syntax.BOX_FENCE.match(line.text):
                self._box(boxes, re.findall(r"[\w-]+", fence[1]), line)
                at += 1
            else:
                at = self._block(boxes[-1], lines, at, depth + len(boxes))
        for box in boxes[1:]:
            cause = f"The block '::: {box.get('class')}' is never closed."
            self._report.error(cause, "End it with a line of ':::'.", self._file, int(box.attrib["data-line"]))
        return spaced

    def _box(self, boxes: list[Element], classes: list[str], line: Line) -> None:
        if classes:
            boxes.append(_add(boxes[-1], "div", line))
            boxes[-1].set("class", " ".join(classes))
        elif len(boxes) > 1:
            boxes.pop()
        else:
            remedy = "Remove it, or open a block above with '::: name'."
            self._report.error("This ':::' closes no block.", remedy, self._file, line.number)

    def _block(self, parent: Element, lines: list[Line], at: int, depth: int) -> int:
        line = lines[at]
        if line.indent >= 4:
            return _indented_code(parent, lines, at)
        if fence := syntax.CODE_FENCE.match(line.text):
            return _fenced_code(parent, lines, at, fence)
        if syntax.QUOTE.match(line.text):
            return self._quote(parent, lines, at, depth)
        if syntax.starts_table(lines, at) and not line.text.lstrip().startswith(("- ", "* ")):
            return self._table(parent, lines, at)
        if tag := syntax.HTML.match(line.text):
            return self._html(parent, lines, at, (tag["verbatim"] or "").lower())
        if heading := syntax.HEADING.match(line.text):
            self._heading(parent, len(heading[1]), heading[2], line)
        elif syntax.RULE.match(line.text):
            _add(parent, "hr", line)
        elif item := syntax.ITEM.match(line.text):
            return self._list(parent, lines, at, item, depth)
        elif (link := syntax.REFERENCE.match(line.text)) and re.search(r"[#/]|\w\.\w|\w:", link[2]):
            self.md.references.setdefault(link[1].strip().lower(), (link[2].strip("<>"), link[3]))
        else:
            return self._paragraph(parent, lines, at)
        return at + 1

    def _prose(self, parent: Element, tag: str, text: str, line: Line) -> Element:
        element = _add(parent, tag, line)
        element.text = prepared(text.strip(), self._file, line.number, self._report)
        return element

    def _paragraph(self, parent: Element, lines: list[Line], at: int) -> int:
        end = at + 1
        while end < len(lines) and not (
            syntax.UNDERLINE.match(lines[end].text)
            or syntax.starts_block(lines, end)
            or syntax.interrupts_with_list(lines, end)
        ):
            end += 1
        text = "\n".join(line.text.lstrip(" ") for line in lines[at:end])
        if end < len(lines) and syntax.UNDERLINE.match(lines[end].text):
            self._heading(parent, 1 if "=" in lines[end].text else 2, text, lines[at])
            return end + 1
        self._prose(parent, "p", text, lines[at])
        return end

    def _heading(self, parent: Element, level: int, text: str, line: Line) -> None:
        text = _without_closing_hashes(text)
        attributes = {}
        if braces := syntax.ATTRIBUTES.fullmatch(text, max(text.rfind("{"), 0)):
            attributes = syntax.id_and_classes(braces)
            text = _without_closing_hashes(text[: braces.start()])
        self._prose(parent, f"h{level}", text, line).attrib.update(attributes)

    def _quote(self, parent: Element, lines: list[Line], at: int, depth: int) -> int:
        quote, inside = _add(parent, "blockquote", lines[at]), list[Line]()
        while at < len(lines):
            if mark := syntax.QUOTE.match(lines[at].text):
                inside.append(Line(lines[at].number, lines[at].text[mark.end() :]))
            elif _runs_on(inside, lines, at):
                inside.append(lines[at])
            else:
                break
            at += 1
        self._read(quote, inside, depth)
        return at

    def _list(self, parent: Element, lines: list[Line], at: int, first: re.Match[str], depth: int) -> int:
        element = _add(parent, "ol" if first["number"] else "ul", lines[at])
        if int(first["number"] or 1) != 1:
            element.set("start", str(int(first["number"])))
        loose = False
        while at < len(lines) and (item := syntax.ITEM.match(lines[at].text)):
            if item["mark"] != first["mark"] or syntax.RULE.match(lines[at].text):
                break
            loose = loose or (len(element) > 0 and not lines[at - 1].text.strip())
            inside = _item_lines(lines, at, item.end())
            loose = self._read(_add(element, "li", lines[at]), inside, depth) or loose
            at += len(inside)
        if not loose:
            for paragraph in element.findall("li/p"):
                paragraph.tag = BARE
        return at

    def _table(self, parent: Element, lines: list[Line], at: int) -> int:
        end = at + 2
        while end < len(lines) and syntax.is_table_row(lines[end].text):
            end += 1
        header, dividers = syntax.cells_of(lines[at].text), syntax.cells_of(lines[at + 1].text)
        if end - at - 2 > MAX_ROWS or len(header) > MAX_COLUMNS:
            self._report.extend(too_big(self._file, lines[at].number).problems)
            return end
        aligns = [_ALIGNMENTS.get((each[0] == ":", each[-1] == ":"), "") for each in dividers]
        aligns = (aligns + [""] * len(header))[: len(header)]
        table = _add(parent, "table", lines[at])
        self._row(SubElement(table, "thead"), "th", lines[at], aligns)
        body = SubElement(table, "tbody")
        for line in lines[at + 2 : end]:
            self._row(body, "td", line, aligns)
        return end

    def _row(self, section: Element, tag: str, line: Line, aligns: list[str]) -> None:
        cells, width = syntax.cells_of(line.text), len(aligns)
        if any(cells[width:]):
            self._report.error(
                f"This row has {len(cells)} cells, but the table's header has {width}.",
                "Add a column to the header, or write \\| for a bar that belongs to the text.",
                self._file,
                line.number,
            )
            cells[width - 1] = " | ".join(cells[width - 1 :])
        row = _add(section, "tr", line)
        for text, align in zip_longest(cells[:width], aligns, fillvalue=""):
            cell = SubElement(row, tag, {"align": align} if align else {})
            cell.text = prepared(text, self._file, line.number, self._report)

    def _html(self, parent: Element, lines: list[Line], at: int, verbatim: str) -> int:
        end = self._verbatim_end(lines, at, verbatim) if verbatim else _html_end(lines, at)
        if end is None:
            return self._paragraph(parent, lines, at)
        source = "\n".join(line.text for line in lines[at:end])
        _add(parent, BARE, lines[at]).text = AtomicString(self.md.htmlStash.store(source))
        return end

    def _verbatim_end(self, lines: list[Line], at: int, tag: str) -> int | None:
        closer = "-->" if tag == "!--" else f"</{tag}"
        if closer not in self._never_closed:
            for end in range(at, len(lines)):
                if closer in lines[end].text.lower():
                    return end + 1
            self._never_closed.add(closer)
        return None


def _add(parent: Element, tag: str, line: Line) -> Element:
    return SubElement(parent, tag, {"data-line": str(line.number)})


def _without_closing_hashes(text: str) -> str:
    text = text.rstrip()
    bare = text.rstrip("#")
    return bare.rstrip() if bare.endswith(" ") else text


def _runs_on(inside: list[Line], lines: list[Line], at: int) -> bool:
    """Whether an unindented line carries on the paragraph that ends a quote or a list item."""
    return bool(inside[-1].text.strip()) and not (syntax.starts_block(lines, at) or syntax.ITEM.match(lines[at].text))


def _item_lines(lines: list[Line], start: int, margin: int) -> list[Line]:
    inside = [Line(lines[start].number, lines[start].text[margin:])]
    nested = lines[start].indent + 2
    for at in range(start + 1, len(lines)):
        if lines[at].indent < nested and lines[at].text.strip() and not _runs_on(inside, lines, at):
            break
        inside.append(lines[at].outdented(margin))
    return inside


def _html_end(lines: list[Line], start: int) -> int:
    """Raw HTML ends at a blank line, unless indented HTML follows, which would be taken for code."""
    for at in range(start + 1, len(lines)):
        text = lines[at].text.strip()
        resumes = text and not lines[at - 1].text.strip()
        if syntax.BOX_FENCE.match(text) or (resumes and not (lines[at].indent and text[0] == "<")):
            return at
    return len(lines)


def _code(parent: Element, line: Line, source: Iterable[Line]) -> Element:
    code = SubElement(_add(parent, "pre", line), "code")
    code.text = AtomicString(escape("\n".join(each.text for each in source).rstrip() + "\n", quote=False))
    return code


def _indented_code(parent: Element, lines: list[Line], at: int) -> int:
    end = at
    while end < len(lines) and (lines[end].indent >= 4 or not lines[end].text.strip()):
        end += 1
    _code(parent, lines[at], (line.outdented(4) for line in lines[at:end]))
    return end


def _fenced_code(parent: Element, lines: list[Line], at: int, fence: re.Match[str]) -> int:
    end = at + 1
    while end < len(lines):
        text = lines[end].text.strip()
        if text.startswith(fence[1]) and not text.strip(fence[1][0]) and lines[end].indent < 4:
            break
        end += 1
    code = _code(parent, lines[at], (line.outdented(lines[at].indent) for line in lines[at + 1 : end]))
    if fence[2]:
        code.set("class", f"language-{fence[2]}")
    return end + 1
