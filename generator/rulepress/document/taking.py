"""Finds sections by the names that `take` gives them, and makes a tree of those alone."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from copy import deepcopy
from itertools import takewhile
from pathlib import PurePosixPath
from typing import NamedTuple

from lxml.html import HtmlElement

from rulepress.document.elements import file_of, level_of, tree_of
from rulepress.document.outline import Section
from rulepress.markup.constructs.footnotes import NOTES
from rulepress.markup.tree import HEADINGS, loosely
from rulepress.reporting.problems import RulepressError, suggest

# A section with more than this share of a book's letters is the book, and its subsections are the topics.
WHOLE_BOOK = 0.7
# With this many subsections, one is a topic of its own, wherever it stands.
FEWEST_IN_TOPIC = 3
MOST_CHOICES_SHOWN = 12


class Taken(NamedTuple):
    section: Section
    # Without them, it is only the text above its first subheading.
    has_subsections: bool = True

    @property
    def sections(self) -> list[Section]:
        return list(self.section.walk()) if self.has_subsections else [self.section]


class Outline:
    """A document's sections, each with its name."""

    def __init__(self, whole: Section) -> None:
        self.whole = whole
        self.sections = list(whole.walk())[1:]
        self._parents = {child: each for each in self.sections for child in each.sections}
        self._titles = {each: _plain(each.title) for each in self.sections}
        self._titled: dict[str, list[Section]] = {}
        for section, title in self._titles.items():
            self._titled.setdefault(title, []).append(section)
        self.topics = list(self._topics_under(whole))

    def above(self, section: Section) -> list[Section]:
        """The sections that hold it, outermost first."""
        return [*self.above(self._parents[section]), self._parents[section]] if section in self._parents else []

    def find(self, name: str) -> list[Taken]:
        """What a name stands for. Two sections with one title under one heading can't be told apart, so both are."""
        found = self._matching([name]) if "#" not in name.strip("# ") or _plain(name) in self._titled else []
        found = found or self._matching([step for step in name.split("#") if step.strip()])
        if not found:
            raise RulepressError(
                f"There is no heading '{name}' to take.", suggest(name, (each.title for each in self.sections))
            )
        # A chapter and its first section may have one title.
        found = [each for each in found if set(found).isdisjoint(self.above(each))]
        if len({(self._parents.get(each), self._titles[each]) for each in found}) > 1:
            names = list(dict.fromkeys(f"'{self.name_of(Taken(each))}'" for each in found))
            more = ", …" * (len(names) > MOST_CHOICES_SHOWN)
            remedy = f"Choose from: {', '.join(names[:MOST_CHOICES_SHOWN])}{more}."
            raise RulepressError(f"'{name}' could be any of {len(found)} headings.", remedy)
        is_titled_so = any(each.title.endswith("#") for each in found)
        return [Taken(each, is_titled_so or not name.rstrip().endswith("#")) for each in found]

    def name_of(self, taken: Taken) -> str:
        """The shortest name that finds it."""
        section = taken.section
        above = [each.title for each in self.above(section)]
        paths = [[], *([title] for title in reversed(above)), above, [PurePosixPath(file_of(section.heading)).stem]]
        twins = {
            each
            for each in self._titled[self._titles[section]]
            if self._parents.get(each) is self._parents.get(section)
        }
        path = next(
            (each for each in paths if set(self._matching([*each, section.title])) <= twins | set(section.walk())),
            above,
        )
        return "#".join([*path, section.title]) + "#" * (bool(section.sections) and not taken.has_subsections)

    def _matching(self, path: Sequence[str]) -> list[Section]:
        """Those with this title, or else this id or file name, or else a title that begins so."""
        if not path:
            return []
        *above, last = map(_plain, path)
        ways: tuple[Callable[[], list[Section]], ...] = (
            lambda: self._titled.get(last, []),
            lambda: [each for each in self.sections if last in self._other_names(each)],
            lambda: [each for each, title in self._titles.items() if title.startswith(last)],
        )
        found = ([each for each in way() if self._is_under(each, above)] for way in ways)
        return next(filter(None, found), [])

    def _other_names(self, section: Section) -> list[str]:
        file = file_of(section.heading)
        opens_file = all(file_of(each.heading) != file for each in self.above(section))
        return [_plain(section.heading.get("id", "")), *(_file_names(file) if opens_file else ())]

    def _is_under(self, section: Section, path: Sequence[str]) -> bool:
        """A path may start with the file's name, and may skip levels."""
        if path and path[0] in _file_names(file_of(section.heading)):
            path = path[1:]
        titles = (self._titles[each] for each in self.above(section))
        return all(any(title.startswith(step) for title in titles) for step in path)

    def _topics_under(self, parent: Section) -> Iterator[Section]:
        for section in parent.sections:
            if section.letters > WHOLE_BOOK * self.whole.letters and len(section.sections) >= FEWEST_IN_TOPIC:
                yield from self._topics_under(section)
            else:
                yield section

    def raise_topics(self) -> None:
        """Give the top level to topics that stand under a book's title, if they have sections of their own."""
        if sum(bool(topic.sections) for topic in self.topics) >= FEWEST_IN_TOPIC:
            for topic in self.topics:
                _shift(topic.walk(), 1 - level_of(topic.heading))

    def headings_over(self, taken: Taken) -> list[Section]:
        """Those from its topic down, which say on a screen what it belongs to."""
        if taken.has_subsections and len(taken.section.sections) >= FEWEST_IN_TOPIC:
            return []
        above = self.above(taken.section)
        return next((above[place:] for place, each in enumerate(above) if each in self.topics), [])


def _plain(name: str) -> str:
    return loosely(name) or name.strip()


def _file_names(file: str) -> list[str]:
    path = PurePosixPath(file)
    return [_plain(each) for each in (path.stem, path.name, file, file.removesuffix(path.suffix)) if each]


def take_out(root: HtmlElement, outline: Outline, taken: Iterable[Taken], *, with_topics: bool) -> HtmlElement:
    """Move sections out of `root` into a tree of their own, in which each has the top level.

    `with_topics` puts them under the headings that they had above them instead.
    """
    tree = tree_of("")
    moved: set[Section] = set()
    opened: list[Section] = []
    for each in taken:
        if each.section in moved and moved.issuperset(each.sections):
            continue
        # It is no topic of its own while the one that it belongs to is open.
        is_in_open_topic = bool(opened) and opened[0] in outline.above(each.section)
        above = outline.headings_over(Taken(each.section, False) if is_in_open_topic else each) if with_topics else []
        shared = len(list(takewhile(lambda pair: pair[0] is pair[1], zip(opened, above, strict=False))))
        for level, section in list(enumerate(above))[shared:]:
            tree.append(_repeated(section.heading, level))
        opened = [*above, each.section]
        own = [section for section in each.sections if section not in moved]
        _shift(own, len(above) + 1 - level_of(each.section.heading))
        tree.extend(block for section in own for block in (section.heading, *section.body))
        moved.update(own)
    _bring_notes(tree, root)
    return tree


def _shift(sections: Iterable[Section], levels: int) -> None:
    for section in sections:
        section.heading.tag = HEADINGS[min(max(level_of(section.heading) + levels, 1), 6) - 1]


def _repeated(heading: HtmlElement, level: int) -> HtmlElement:
    copy = deepcopy(heading)
    copy.tag = HEADINGS[min(level, 5)]
    copy.tail = None
    for name in ("id", "class"):
        copy.attrib.pop(name, "")
    for call in copy.findall(".//sup[@data-footnote]"):
        call.drop_tree()
    return copy


def _bring_notes(tree: HtmlElement, rest: HtmlElement) -> None:
    """A footnote stands at its first call, which may be in a section that is left."""
    left = {note[0].get("data-footnote"): note for note in rest.xpath(NOTES)}
    for call in tree.xpath(".//sup[contains(@class, 'footnote-call')]") if left else ():
        if (note := left.pop(call.get("data-footnote"), None)) is not None:
            note.drop_tree()
            note.tag = "span"
            note.tail = call.tail
            call.tail = None
            call.addnext(note)
