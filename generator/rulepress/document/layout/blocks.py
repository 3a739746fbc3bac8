"""The blocks of a page, seen as sections under their headings, and wrapped into groups."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from lxml.html import HtmlElement

from rulepress.document.elements import level_of, new_element
from rulepress.markup.tree import HEADINGS


class Headed(NamedTuple):
    """A heading, and all that stands under it."""

    heading: HtmlElement
    body: list[HtmlElement]

    @property
    def blocks(self) -> list[HtmlElement]:
        return [self.heading, *self.body]


def sibling_sections(holder: HtmlElement, level: int) -> list[list[Headed]]:
    """The sections of one level, in runs that each lie under one higher heading."""
    runs: list[list[Headed]] = [[]]
    for block in holder:
        own = level_of(block) if block.tag in HEADINGS else 7
        if own < level:
            runs.append([])
        elif own == level:
            runs[-1].append(Headed(block, []))
        elif runs[-1]:
            runs[-1][-1].body.append(block)
    return [run for run in runs if run]


def wrap(blocks: Sequence[HtmlElement], classes: str, tag: str = "div") -> HtmlElement:
    """Put neighbouring blocks into a new element, which takes their place."""
    wrapper = new_element(tag, classes=classes)
    for name in ("data-file", "data-line"):
        if value := blocks[0].get(name):
            wrapper.set(name, value)
    blocks[0].addprevious(wrapper)
    wrapper.extend(blocks)
    return wrapper


def table_in(block: HtmlElement) -> HtmlElement | None:
    """The table that a block is, or that a figure holds."""
    if block.tag == "table":
        return block
    tables = block.findall("table") if "figure" in block.classes and "web-only" not in block.classes else []
    return tables[0] if len(tables) == 1 and "bars" not in tables[0].classes else None
