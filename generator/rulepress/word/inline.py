"""Finishes what stands within paragraphs: pictures, links, notes' calls, boxes to tick and tabs."""

from __future__ import annotations

import re
from urllib.parse import unquote

from lxml.html import HtmlElement

from rulepress.markup.reading import Reading
from rulepress.markup.tree import line_of, parent_of, replace_with_text
from rulepress.word import CAUSE
from rulepress.word.paragraphs import Paragraph

# In pixels: the most that Word fits across a page. As a percentage: what is left of ours, with gaps between.
WIDEST_ROW = 760
ROW_SHARE = 90
_NOTE = re.compile(r"#((?:foot|end)note-[^-]+|(?:foot|end)note--\d+)")
_ON_DISK = re.compile(r"file:|[a-z]:[\\/]|\\\\", re.IGNORECASE)

_AS_ONE_PICTURE = "group them in Word, cut them, and use Paste Special to put them back as a PNG."


def finish_inline(
    root: HtmlElement, paragraphs: list[Paragraph], pictures: list[dict[str, str]], reading: Reading
) -> None:
    _mark_notes(root)
    for box in list(root.iter("input")):
        done = " task-done" if "checked" in box.attrib else ""
        box.clear(keep_tail=True)
        box.tag = "span"
        box.set("class", f"task-box{done}")
    for ours in root.findall(".//img[@data-ours]"):
        _replace(ours, paragraphs, pictures, reading)
    for emphasis in reversed(list(root.iter("strong", "em", "u", "del", "mark"))):
        if not emphasis.text_content().strip():
            emphasis.drop_tag()
    _aim_links(root, paragraphs)
    for paragraph in root.xpath("p[count(.//img[@width]) > 1][not(normalize-space())]"):
        _keep_in_one_row(paragraph.findall(".//img[@width]"))


def _keep_in_one_row(pictures: list[HtmlElement]) -> None:
    """Pictures that Word fits side by side shrink together on a narrower page."""
    whole = sum(int(each.attrib["width"]) for each in pictures)
    for each in pictures if whole <= WIDEST_ROW else ():
        each.set("style", f"max-width: {ROW_SHARE * int(each.attrib['width']) // whole}%")


def _mark_notes(root: HtmlElement) -> None:
    """Write notes and their calls as Markdown's reader does."""
    for link in root.findall(".//sup/a[@href]"):
        if call := _NOTE.fullmatch(link.attrib["href"]):
            mark = parent_of(link)
            mark.addprevious(mark.makeelement("sup", {"data-call": call[1]}))
            link.drop_tree()
            if not (len(mark) or mark.text):
                mark.drop_tree()
    for notes in root.findall("ol"):
        for note in list(notes):
            note.tag = "div"
            note.set("data-note", note.attrib.pop("id"))
            for way_back in note.findall(".//a[@href]"):
                way_back.drop_tree()
        notes.drop_tag()


def _replace(ours: HtmlElement, paragraphs: list[Paragraph], pictures: list[dict[str, str]], reading: Reading) -> None:
    kind = ours.attrib.pop("data-ours")
    number = ours.attrib.pop("data-number")
    line = line_of(ours) or 1
    if kind == "picture":
        ours.attrib.update(pictures[int(number)])
        if CAUSE not in ours.attrib and not ours.get("alt"):
            remedy = "Describe it for readers who can't see it: in Word, right-click it and choose Alt Text."
            reading.warn("This picture has no description.", remedy, line)
            ours.set("alt", "Picture")
        return
    if kind == "shapes":
        reading.warn("Lines and shapes drawn in Word are left out.", f"To print them, {_AS_ONE_PICTURE}", line)
    elif kind == "overlay":
        cause = "Text boxes that lie over a picture print as a table below it."
        reading.warn(cause, f"To keep them in place, {_AS_ONE_PICTURE}", line)
    elif kind == "backdrop":
        reading.warn("A picture that lies behind several pages is left out.", "To print it, put it in line.", line)
    elif kind == "page":
        for link in ours.iterancestors("a"):
            link.attrib.update({"class": "page", "data-before": "", "data-after": ""})
    elif kind == "rule":
        paragraphs[line - 1].role = paragraphs[line - 1].role if paragraphs[line - 1].text else kind
    elif kind == "break" or not paragraphs[line - 1].text:
        paragraphs[line - 1].role = kind
    replace_with_text(ours, "")


def _aim_links(root: HtmlElement, paragraphs: list[Paragraph]) -> None:
    """A bookmark's name is its author's own, so a link's target is named by its order instead."""
    shown = root.findall(".//p[@data-line]")
    targets: dict[str, HtmlElement] = {}
    waiting: list[str] = []
    for element in shown:
        paragraph = paragraphs[(line_of(element) or 1) - 1]
        waiting += paragraph.bookmarks
        if paragraph.text or element.find(".//img") is not None:
            targets |= dict.fromkeys((name.casefold() for name in waiting), element)
            waiting = []
    count = 0
    for link in root.findall(".//a[@data-to]"):
        address = link.attrib.pop("data-to")
        if address.startswith("#") and (target := targets.get(unquote(address[1:]).casefold())) is not None:
            if "id" not in target.attrib:
                count += 1
                target.set("id", f"place-{count}")
            address = f"#{target.get('id')}"
        link.set("href", re.split(r"[/\\]", address)[-1] if _ON_DISK.match(address) else address)
