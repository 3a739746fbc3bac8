"""Attribute lists: kramdown's `{: .class #id}` beside a block or span, and Pandoc's `{.class width=50%}`.

A list is read as an empty marker, which hands its attributes to its neighbour once the tree is whole.
"""

import re
from xml.etree.ElementTree import Element

from lxml.html import HtmlElement
from markdown.extensions.attr_list import get_attrs_and_remainder

from rulepress.markup.blocks import BlockReader, line_matches
from rulepress.markup.construct import Block, Construct
from rulepress.markup.inline import Converter
from rulepress.markup.reading import Reading
from rulepress.markup.tags import BLOCK_TAGS
from rulepress.markup.tree import parent_of, replace_with_text, text_before

_KEPT = ("width", "height", "align", "title", "alt", "lang", "start", "style", "hidden")
_KNOWN = "|".join((*_KEPT, "custom-style", "id", "class"))
_VALUE = r"""=(?:"[^"{}\n]*+"|'[^'{}\n]*+'|[^\s{}]++)"""
_NAME = r"[#.][\w-][\w:-]*+"
_KEY = rf"[\w-]++{_VALUE}|hidden\b"
# Braces are common in rules, so Pandoc's form must open with an id, a class, or a key that we know.
_PANDOC = rf"\{{ *+(?:(?:{_NAME}|(?:{_KNOWN}){_VALUE})\s*+(?:(?:{_NAME}|{_KEY})\s*+)*+|-)\}}"
_KRAMDOWN = r"\{:(?= *+(?:[#.][\w-]|[\w-]++[=:]|toc\b|no_toc\b|hidden\b))[^{}\n]*+\}"
_LIST = re.compile(f"{_KRAMDOWN}|{_PANDOC}")
_LINE = re.compile(rf" {{0,3}}((?:(?:{_KRAMDOWN}|(?=\{{ *+[#.]){_PANDOC}) *+)++)$")
# Google Docs makes a heading's id of its words, with all their punctuation.
_WORDY_ID = re.compile(r"(?<= )\{#(?![\w:-]++(?:\.[A-Za-z][\w-]*+)*+\})([^\s{}]++)\}$")


def attributes_in(text: str) -> dict[str, str]:
    """The attributes that the inside of a list asks for, of those that mean something in print."""
    found: dict[str, str] = {}
    classes: list[str] = []
    for key, value in get_attrs_and_remainder(text)[0]:
        if key in (".", "id", "class"):
            # Names may be run together, as in {#aim.wide}.
            for sign, name in re.findall(r"([#. ])([\w:-]+)", f"{'#' if key == 'id' else '.'}{value}"):
                if sign == "#":
                    found["id"] = name
                else:
                    classes.append("unlisted" if name == "no_toc" else name)
        elif key == "no_toc":
            classes.append("unlisted")
        elif key == "toc":
            found["data-toc"] = "toc"
        elif key == "hidden":
            found[key] = key
        elif key in _KEPT and value:
            found[key] = value
    if classes:
        found["class"] = " ".join(classes)
    return found


def split_attributes(text: str) -> tuple[str, dict[str, str]]:
    """The text without the list that ends it, and that list's attributes."""
    if wordy := _WORDY_ID.search(text):
        return text[: wordy.start()], {"id": re.sub(r"[^\w-]", "-", wordy[1])}
    braces = _LIST.fullmatch(text, max(text.rfind("{"), 0))
    # A list that touches a link or picture is that one's own.
    if not braces or text[: braces.start()].endswith((")", "]", "\\")):
        return text, {}
    return text[: braces.start()], attributes_in(_inside(braces[0]))


def marker(tag: str, target: str, attributes: dict[str, str]) -> Element:
    """Make a marker. Its target is the "span" before it, its "parent", or the block "above" or "below" it."""
    return Element(tag, {**attributes, "data-marker": target})


def _inside(braces: str) -> str:
    return re.sub(r"\{:?|\}|\n", " ", braces)


def _read_line(reader: BlockReader) -> bool:
    if not (lists := _LINE.match(reader.line.text)):
        return False
    target = "below" if reader.follows_blank else "above"
    attributes = {"data-line": str(reader.line.number), **attributes_in(_inside(lists[1]))}
    reader.parents[-1].append(marker("div", target, attributes))
    reader.at += 1
    return True


def _inline_list(found: re.Match[str], converter: Converter) -> Element | None:
    is_kramdown = found[0].startswith("{:")
    if not is_kramdown and not found.string.endswith(("\x03", "*", "_"), 0, found.start()):
        return None
    typed = converter.plain(found[0])
    return marker("span", "span", attributes_in(_inside(typed)) | ({} if is_kramdown else {"data-typed": typed}))


def _bracketed_span(found: re.Match[str], converter: Converter) -> Element:
    span = Element("span", attributes_in(_inside(converter.plain(found[2]))))
    span.text = found[1]
    return span


def _extend(converter: Converter) -> None:
    converter.add_pattern("bracketed_span", rf"\[([^\[\]]*+)\]({_PANDOC})", _bracketed_span, 124)
    converter.add_pattern("attributes", _LIST.pattern, _inline_list, 85)


def _apply_markers(root: HtmlElement, reading: Reading) -> None:
    markers = root.findall(".//*[@data-marker]")
    below = [each for each in markers if each.get("data-marker") == "below"]
    for each in [*reversed(below), *(each for each in markers if each.get("data-marker") != "below")]:
        target = _target(each)
        if target is None and "data-typed" in each.attrib:
            replace_with_text(each, each.attrib["data-typed"])
        elif "data-toc" in each.attrib and (target is None or target.tag not in ("ul", "ol", "li")):
            del each.attrib["data-marker"]
        else:
            target = parent_of(each) if target is None else target
            if target is not root:
                _copy_attributes(each, target)
            each.drop_tree()


def _target(marker: HtmlElement) -> HtmlElement | None:
    kind = marker.get("data-marker")
    if kind == "span":
        return None if text_before(marker) else marker.getprevious()
    if kind == "parent" or (kind == "below" and "data-toc" in marker.attrib):
        return None
    block = marker.getprevious() if kind == "above" else marker.getnext()
    if block is not None and block.tag in BLOCK_TAGS:
        return block
    return parent_of(marker) if parent_of(marker).tag == "li" else None


def _copy_attributes(marker: HtmlElement, target: HtmlElement) -> None:
    for name, value in marker.items():
        if name == "class":
            target.classes.update(value.split())
        elif name in (*_KEPT, "id", "data-toc"):
            target.set(name, value)


CONSTRUCT = Construct(
    blocks=(Block(openers="{", read=_read_line, interrupts=line_matches(_LINE)),),
    extend=_extend,
    finish=_apply_markers,
)
