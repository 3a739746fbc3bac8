"""The place for a table of contents: `[TOC]`, `[[_TOC_]]`, or kramdown's `{:toc}` below a stand-in list."""

import re

from lxml.html import HtmlElement

from rulepress.markup.blocks import BlockReader
from rulepress.markup.construct import Block, Construct
from rulepress.markup.reading import Reading
from rulepress.markup.tree import line_of, parent_of

_LINE = re.compile(r" {0,3}(?:\[TOC\]|\[\[_?TOC_?\]\]|\\tableofcontents) *+$", re.IGNORECASE)


def _read(reader: BlockReader) -> bool:
    if not _LINE.match(reader.line.text):
        return False
    reader.add("nav").set("data-depth", "auto")
    reader.at += 1
    return True


def _replace_stand_ins(root: HtmlElement, reading: Reading) -> None:
    for marked in reversed(root.findall(".//*[@data-toc]")):
        del marked.attrib["data-toc"]
        block = parent_of(marked) if marked.tag == "li" and parent_of(marked) is not root else marked
        contents = root.makeelement("nav", {"data-line": str(line_of(block) or 1), "data-depth": "auto"})
        block.addprevious(contents)
        # kramdown's stand-in has one item. A longer list is somebody's words.
        is_stand_in = block.tag in ("ul", "ol") and len(block) == 1
        if is_stand_in or not (len(block) or block.text):
            block.drop_tree()


CONSTRUCT = Construct(blocks=(Block(openers="[\\", read=_read),), finish=_replace_stand_ins)
