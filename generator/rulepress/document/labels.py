"""Reads lines such as "**Speed** 30 ft." or "Speed: 30 ft.", which give a value after a label."""

from __future__ import annotations

import re
from copy import deepcopy

from lxml.html import HtmlElement

from rulepress.document.elements import new_element, title_of

BOLD = ("strong", "b")
LONGEST_LABEL = 32
_PLAIN_LABEL = r"[^\W\d_][\w'’-]{0,15}(?: [\w'’-]{1,15}){0,2} ?:(?=\s)"
_OPENS_WITH_LABEL = re.compile(rf"\s*({_PLAIN_LABEL})")
_SPEECH = re.compile(r'[^:]{1,32}:\s*["“„«]')
_BEFORE_LABEL = re.compile(rf"\n(?={_PLAIN_LABEL})")


def label_of(line: HtmlElement) -> str:
    """The label that opens a line, without its colon. A speaker's name isn't one, nor one with a full stop."""
    if _SPEECH.match(line.text_content()):
        return ""
    if found := _OPENS_WITH_LABEL.match(line.text or ""):
        return found[1].rstrip(": ")
    if (line.text or "").strip() or not len(line) or len(line[0]):
        return ""
    label = title_of(line[0])
    is_label = line[0].tag in BOLD or (line[0].tag == "em" and label.endswith(":"))
    # "**Speed.** 30 ft." gives a figure at once, as an ability's name never does.
    is_figure = (line[0].tail or "").lstrip(" +")[:1].isdigit()
    is_name = (label.endswith(".") and not is_figure) or (line[0].tail or "").startswith(".")
    has_value = len(title_of(line)) > len(label)
    return label.rstrip(": ") if is_label and has_value and not is_name and len(label) <= LONGEST_LABEL else ""


def embolden_label(line: HtmlElement) -> None:
    if found := _OPENS_WITH_LABEL.match(line.text or ""):
        line.insert(0, new_element("strong", found[1]))
        line[0].tail = found.string[found.end() :]
        line.text = None
    elif label_of(line):
        line[0].tag = "strong"


def lines_of(block: HtmlElement) -> list[HtmlElement]:
    """The lines of a paragraph, list or quotation, to read. The block stays as it is."""
    if block.tag in ("ul", "blockquote") or (block.tag == "li" and block.find("p") is not None):
        return [line for child in block for line in lines_of(child)]
    if block.tag not in ("p", "li"):
        return []
    has_breaks = block.find("br") is not None or "\n" in block.text_content()
    return _take_lines(deepcopy(block)) if has_breaks else [block]


def split_lines(paragraph: HtmlElement, *, at_every_line: bool = False) -> list[HtmlElement]:
    """Make a paragraph of each line that was typed with a break, or that opens with a label."""
    lines = _take_lines(paragraph, re.compile("\n") if at_every_line else _BEFORE_LABEL)
    for line in reversed(lines[1:]):
        paragraph.addnext(line)
    return lines


def _take_lines(paragraph: HtmlElement, line_end: re.Pattern[str] = _BEFORE_LABEL) -> list[HtmlElement]:
    """The paragraph keeps its first line, and gives up the rest to new ones."""
    lines = [paragraph]
    opening, children = paragraph.text, list(paragraph)
    paragraph.text = None
    del paragraph[:]

    def add(text: str | None) -> None:
        for place, piece in enumerate(line_end.split(text or "")):
            if place:
                lines.append(new_element("p"))
            if len(lines[-1]):
                lines[-1][-1].tail = piece
            else:
                lines[-1].text = piece.lstrip()

    add(opening)
    for child in children:
        before = (lines[-1][-1].tail if len(lines[-1]) else lines[-1].text) or ""
        if child.tag == "br" or (child.tag in BOLD and before.endswith("\n")):
            lines.append(new_element("p"))
        tail, child.tail = child.tail, None
        if child.tag != "br":
            lines[-1].append(child)
        add(tail)
    return [line for line in lines if line is paragraph or len(line) or line.text]
