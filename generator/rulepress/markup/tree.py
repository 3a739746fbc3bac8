"""Small operations on the finished tree, which several constructs need."""

import re
from collections.abc import Sequence
from html import escape
from itertools import chain
from typing import Any

from lxml.etree import ElementDefaultClassLookup, _Element
from lxml.html import HtmlComment, HtmlElement, HTMLParser, tostring

HEADINGS = ("h1", "h2", "h3", "h4", "h5", "h6")
_TAG = re.compile(r"<[^>]*>")


def new_parser(*, huge_tree: bool = False) -> HTMLParser:
    """A parser of HTML. lxml's own runs Python to choose a class, each time that an element is looked at."""
    parser = HTMLParser(huge_tree=huge_tree)
    parser.set_element_class_lookup(ElementDefaultClassLookup(element=HtmlElement, comment=HtmlComment))
    return parser


def line_of(element: HtmlElement) -> int | None:
    """The source line of an element, or of the nearest one around it that has a line."""
    lines = (each.get("data-line", "") for each in chain([element], element.iterancestors()))
    return next((int(line) for line in lines if line.isdecimal() and len(line) < 10), None)


def inner_html(element: HtmlElement) -> str:
    """What an element holds, as HTML."""
    children = (tostring(each, encoding="unicode") for each in element)
    return escape(element.text or "", quote=False) + "".join(children)


def without_tags(html: str) -> str:
    """The text of finished HTML, still escaped."""
    return _TAG.sub("", html)


def text_before(element: HtmlElement) -> str:
    """The text between an element and the tag before it."""
    if (previous := element.getprevious()) is not None:
        return previous.tail or ""
    return parent_of(element).text or ""


def parent_of(element: HtmlElement) -> HtmlElement:
    """The parent of an element that is not the root."""
    parent = element.getparent()
    assert parent is not None
    return parent


def replace_with_text(element: HtmlElement, text: str) -> None:
    """Put plain text in an element's place."""
    element.clear(keep_tail=True)
    element.text = text
    element.drop_tag()


def is_empty(element: HtmlElement) -> bool:
    """Whether an element holds no text, and no element but line breaks."""
    return not element.text_content().strip() and all(child.tag == "br" for child in element)


def split_text(text: Any, opening: str, elements: Sequence[HtmlElement]) -> None:
    """Put `opening`, and then these elements with their tails, in place of a piece of text that XPath found."""
    owner = text.getparent()
    if text.is_tail:
        owner.tail = opening
        place = parent_of(owner).index(owner) + 1
        parent_of(owner)[place:place] = elements
    else:
        owner.text = opening
        owner[:0] = elements


def local_name(element: _Element) -> str:
    """An XML element's tag, without its namespace."""
    return str(element.tag).rpartition("}")[2]


def rows_of(table: HtmlElement) -> list[HtmlElement]:
    """A table's own rows, as a cell's `place` counts them."""
    parts = (each for child in table for each in (child if child.tag in ("thead", "tbody", "tfoot") else [child]))
    return [each for each in parts if each.tag == "tr"]


def words_in(text: str) -> list[str]:
    """Its runs of letters and digits, in lower case."""
    return re.findall(r"[^\W_]+", text.casefold())


def loosely(name: str) -> str:
    """A name's letters and digits alone. Each site and editor has its own way with the punctuation in an id."""
    return re.sub(r"[\W_]", "", name.casefold())
