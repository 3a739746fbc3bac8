"""Prints an entry's stat block again where it is embedded, as `![[Wolf]]`, without making a second entry of it."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from copy import deepcopy
from urllib.parse import quote

from lxml.html import HtmlElement

from rulepress.choices.suffixes import is_word
from rulepress.compose.context import Context
from rulepress.compose.note_index import Note, note_of
from rulepress.document.elements import new_element, title_of
from rulepress.document.labels import BOLD, label_of, lines_of
from rulepress.document.outline import Section, outline_of
from rulepress.document.rooms import rooms_among
from rulepress.document.stat_marks import set_stats_apart
from rulepress.document.stats import is_kind_line, is_titled_box, stat_blocks
from rulepress.markup.constructs.secrets import MARK
from rulepress.markup.tree import HEADINGS, parent_of
from rulepress.project.names import title_of_name
from rulepress.project.notes import may_embed


class Repeats:
    """One document's."""

    def __init__(self, context: Context, read: Callable[[str], HtmlElement]) -> None:
        """`read` gives a note's tree with its own embeds left unfilled."""
        self._context = context
        self._index = context.notes
        self._read = read
        self._notes: dict[str, Note] = {}

    def fill(self, root: HtmlElement, name: str) -> None:
        """Fill each embed of an entry that is met again here. Other embeds are left as they are."""
        holders = root.findall(".//div[@data-embed]")
        in_rooms = set(_in_rooms(outline_of(root))) if holders else set()
        for holder in holders:
            path, _, heading = holder.attrib["data-embed"].partition("#")
            file = self._index.file_at(path, name) if path else name
            is_printed = file == name or file in self._index.printed
            # A bestiary that is made of embeds has no other copy, so those are its entries.
            is_repeat = is_printed or not in_rooms.isdisjoint((holder, *holder.iterancestors()))
            if not (file and is_repeat and not is_word(file) and may_embed(self._context.project.files, file, name)):
                continue
            # As typed, which is quick. Most embeds are no entries.
            if (typed := self._index.note(file)) is None or not _entry_in(typed, heading):
                continue
            if file not in self._notes:
                self._notes[file] = note_of(self._read(file))
            if blocks := _entry_in(self._notes[file], heading):
                address = f"/{quote(file)}" + f"#{quote(heading)}" * bool(heading)
                title = self._notes[file].root.get("data-title") or title_of_name(
                    file.rpartition("/")[2].rpartition(".")[0]
                )
                _set_repeat(holder, blocks, title, address if is_printed else "")


def _in_rooms(parent: Section) -> Iterator[HtmlElement]:
    for room in rooms_among(parent.sections, parent):
        yield from room.blocks
    for section in parent.sections:
        yield from _in_rooms(section)


def _entry_in(note: Note, heading: str) -> list[HtmlElement]:
    """The blocks of a section, or of the whole note, if that is one thing with stats."""
    blocks = list(note.root)
    first = note.ids.find(heading) if heading else next(iter(blocks), None)
    if first is None or (heading and first.tag not in HEADINGS):
        return []
    if is_titled_box(first) or is_titled_box(parent_of(first)):
        return list(first if first.tag == "div" else parent_of(first))
    whole = outline_of([first, *first.itersiblings()])
    section = whole.sections[0] if first.tag in HEADINGS else whole
    if not heading and section is not whole and len(whole.sections) > 1:
        return []
    is_entry = "entry" in first.classes or (stat_blocks(section.body) and "no-entry" not in first.classes)
    return section.blocks[section is whole :] if is_entry else []


def _set_repeat(holder: HtmlElement, entry: Sequence[HtmlElement], title: str, address: str) -> None:
    """With the `address` of the original, its description is left to that."""
    blocks = [deepcopy(block) for block in entry]
    line = new_element("p", classes="repeat-title")
    line.append(new_element("a" if address else "span", title_of(blocks[0]) if blocks[0].tag in HEADINGS else title))
    line[0].attrib.update({"href": address} if address else {})
    if MARK in blocks[0].attrib:
        holder.set(MARK, blocks[0].attrib[MARK])
    del holder.attrib["data-embed"]
    holder.classes.discard("embed")
    holder.classes.add("repeat")
    body = blocks[blocks[0].tag in HEADINGS :]
    opening = outline_of(body).body
    stats = stat_blocks(opening)
    holder.append(line)
    holder.extend(each for each in body if not (address and each in opening and each not in stats and _is_lore(each)))
    for each in holder.xpath(
        ".//img[not(contains(@class, 'inline'))] | .//*[@data-embed or @role='note' or @data-footnote]"
    ):
        if each.getparent() is not None:
            each.drop_tree()
    for each in holder.xpath("p[not(* or normalize-space())] | hr[not(following-sibling::*)]"):
        each.drop_tree()
    set_stats_apart([each for each in opening if each.getparent() is holder])
    for element in holder.iterfind(".//*"):
        element.attrib.pop("id", "")
        if element.tag in HEADINGS:
            element.tag = "p"
            element.set("class", "repeat-part")
    for box in holder.xpath("div[@class='stats']"):
        set_stats_apart(list(box))
        box.drop_tag()


def _is_lore(block: HtmlElement) -> bool:
    """Plain prose with no figure in it. Whatever has a label, or is listed, may be a rule."""
    has_label = any(map(label_of, lines_of(block))) or (len(block) and block[0].tag in (*BOLD, "em") and not block.text)
    has_figure = any(map(str.isdigit, block.text_content()))
    return block.tag == "p" and not (has_label or has_figure or is_kind_line(block))
