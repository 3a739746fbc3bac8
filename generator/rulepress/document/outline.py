"""Blocks seen as a tree of sections, each under its heading."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import cached_property

from lxml.html import HtmlElement

from rulepress.document.elements import level_of, new_element, title_of
from rulepress.document.stats import stat_blocks, stat_labels
from rulepress.markup.tree import HEADINGS


@dataclass(eq=False)
class Section:
    heading: HtmlElement
    # What stands before its first subheading.
    body: list[HtmlElement] = field(default_factory=list)
    sections: list[Section] = field(default_factory=list)

    def walk(self) -> Iterator[Section]:
        yield self
        for section in self.sections:
            yield from section.walk()

    @property
    def blocks(self) -> list[HtmlElement]:
        return [block for each in self.walk() for block in (each.heading, *each.body)]

    @cached_property
    def title(self) -> str:
        return title_of(self.heading)

    @cached_property
    def stats(self) -> list[HtmlElement]:
        return stat_blocks(self.body)

    @cached_property
    def labels(self) -> set[str]:
        """Those of its stats."""
        return stat_labels(self.stats)

    @cached_property
    def letters(self) -> int:
        """How much it says, with its subsections."""
        own = sum(len(block.text_content()) for block in self.body)
        return own + sum(each.letters for each in self.sections)


def outline_of(blocks: Iterable[HtmlElement], title: str = "") -> Section:
    """One section, called `title`, that holds them all. A wrapped entry counts as one that is headed by its wrapper."""
    whole = Section(new_element("h1", title))
    path = [(0, whole)]
    for block in blocks:
        is_wrapped = block.tag == "div" and block.get("class") == "entry" and len(block) and block[0].tag in HEADINGS
        if is_wrapped or block.tag in HEADINGS:
            level = level_of(block[0] if is_wrapped else block)
            path = [step for step in path if step[0] < level]
            section = Section(block)
            path[-1][1].sections.append(section)
            path.append((level, section))
        else:
            path[-1][1].body.append(block)
    return whole
