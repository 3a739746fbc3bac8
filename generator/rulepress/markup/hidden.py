"""What a browser wouldn't show of some HTML, and its removal."""

import re
from collections.abc import Mapping, Sequence

from lxml import etree
from lxml.html import HtmlElement

from rulepress.markup.tree import HEADINGS, is_empty

# What stands round the text in Homebrewery and GM Binder, and so starts many of their selectors.
BREW_PAGE = (("div", "page phb"), ("div", "columnWrapper"))
_NEVER_SHOWN = ("template", "noscript", "noembed", "noframes", "datalist", "metadata", "desc")
_CANDIDATES = etree.XPath(
    "descendant::*[@style or @hidden or @display or @visibility or @opacity or @type or @popover or self::dialog or "
    + " or ".join(f"self::{tag}" for tag in _NEVER_SHOWN)
    + "]"
)
# It marks an element that is kept only to hold its place among its neighbours.
_EMPTIED = "data-emptied"
_CSS_COMMENT = re.compile(r"/\*.*?(?:\*/|\Z)", re.DOTALL)
_MAY_HIDE = re.compile(r":\s*+(?:none|hidden|collapse)|opacity", re.IGNORECASE)
_FAR_OFF = re.compile(r"-(?:[0-9]{4,}px|[0-9]{3,}r?em)")
_ZERO = re.compile(r"(?:0+\.?0*|\.0+)(?:[a-z]*|%)")


def style_of(attributes: Mapping[str, str]) -> dict[str, str]:
    """An element's own style, with those of a drawing's attributes that can hide it."""
    style = {name: attributes[name].strip() for name in ("display", "visibility", "opacity") if name in attributes}
    important: dict[str, str] = {}
    for declaration in _CSS_COMMENT.sub("", attributes.get("style", "")).lower().split(";"):
        name, _, value = declaration.partition(":")
        value, sign, _ = value.partition("!")
        (important if sign else style)[name.strip()] = value.strip()
    return style | important


def is_undisplayed(tag: str, attributes: Mapping[str, str]) -> bool:
    """Whether an element, and all that it holds, is neither shown nor given room."""
    return (
        tag in _NEVER_SHOWN
        or "hidden" in attributes
        or "popover" in attributes
        or (tag == "dialog" and "open" not in attributes)
        or (tag == "input" and attributes.get("type", "").lower() == "hidden")
        or style_of(attributes).get("display") == "none"
    )


def is_unseen(attributes: Mapping[str, str]) -> bool:
    """Whether an element is given room, but its words can't be seen."""
    style = style_of(attributes)
    is_flat = any(is_zero(style.get(side, "")) for side in ("height", "max-height", "width", "max-width"))
    backgrounds = (style.get("background"), style.get("background-color"))
    return (
        any(_FAR_OFF.fullmatch(style.get(side, "")) for side in ("left", "top", "margin-left", "text-indent"))
        or (style.get("color", "inherit") != "inherit" and style["color"] in backgrounds)
        or style.get("visibility") in ("hidden", "collapse")
        or style.get("content-visibility") == "hidden"
        or style.get("color") == "transparent"
        or is_zero(style.get("opacity", ""))
        or is_zero(style.get("font-size", ""))
        or (is_flat and style.get("overflow") in ("hidden", "clip"))
    )


def is_zero(value: str) -> bool:
    """Whether a CSS number or length is 0."""
    return bool(_ZERO.fullmatch(value))


def drop_hidden(root: HtmlElement, css: str = "", frames: Sequence[tuple[str, str]] = ()) -> bool:
    """Remove a tree's comments, and whatever its attributes, its styles or `css` hide. Tell whether they hid any.

    `frames` are the tag and classes of each element that will stand round it.
    """
    etree.strip_elements(root, etree.Comment, etree.ProcessingInstruction, with_tail=False)
    has_hidden = False
    css += "".join(sheet.text or "" for sheet in root.iter("style"))
    if may_hide(css):
        # Imported late, since few books have a style sheet.
        from rulepress.markup.style_rules import hidden_by

        for element in hidden_by(css, root, frames):
            element.set("hidden", "")
    for element in _CANDIDATES(root):
        if _EMPTIED in element.attrib and not (element.text_content().strip() or element.xpath(".//img")):
            continue
        if "/*" in (style := element.get("style", "")):
            element.set("style", _CSS_COMMENT.sub("", style))
            has_hidden = True
        attributes = dict(element.items())
        if is_undisplayed(str(element.tag), attributes):
            _drop(element)
            has_hidden = True
        elif is_unseen(attributes):
            _blank(element, style_of(attributes))
            has_hidden = True
    return has_hidden


def may_hide(css: str) -> bool:
    return bool(_MAY_HIDE.search(css))


def empty(element: HtmlElement) -> None:
    """Empty a hidden element. Were it removed, the next would be the `:first-child`, or a table would have no head."""
    kept = {name: value for name, value in element.items() if name in ("class", "colspan", "rowspan")}
    rows = list(element) if element.tag == "thead" else []
    for cell in [cell for row in rows for cell in row]:
        empty(cell)
    element.clear(keep_tail=True)
    element.extend(rows)
    element.attrib.update(kept | {"style": "display: none", _EMPTIED: ""})
    if element.tag in HEADINGS:
        element.set("class", f"{kept.get('class', '')} unlisted")


def _drop(element: HtmlElement) -> None:
    """Remove an element, and the paragraph or heading that held nothing else."""
    parent = element.getparent()
    if parent is None:
        return
    element.drop_tree()
    if parent.tag in ("p", *HEADINGS) and is_empty(parent) and parent.getparent() is not None:
        parent.drop_tree()


def _blank(element: HtmlElement, hiding: Mapping[str, str]) -> None:
    """Empty an element, which may still hold a place in a row. A part of it that asks to be seen is spared."""
    if element.getparent() is None:
        return
    spared = [each for each in element.iterdescendants() if _shows_again(each, hiding)]
    if not spared and element.tag in ("img", "input", "table", "tr", "ol", "ul", "li", *HEADINGS):
        _drop(element)
        return
    holders = {element, *(ancestor for each in spared for ancestor in each.iterancestors())}
    waiting = [element]
    while waiting:
        holder = waiting.pop()
        holder.text = None
        for name in ("title", "aria-label", "href", "id"):
            holder.attrib.pop(name, "")
        for child in list(holder):
            child.tail = None
            if child in spared:
                continue
            if child in holders:
                waiting.append(child)
            else:
                holder.remove(child)


def _shows_again(element: HtmlElement, hiding: Mapping[str, str]) -> bool:
    if is_zero(hiding.get("opacity", "")):
        return False
    style = style_of(dict(element.items()))
    if hiding.get("visibility") in ("hidden", "collapse"):
        return style.get("visibility") == "visible"
    if hiding.get("color") == "transparent":
        return "color" in style or element.tag == "img"
    # A size of 0 is also a way to close the gaps between boxes that have sizes of their own.
    is_sized = "font-size" in style or "class" in element.attrib or element.tag == "img"
    return is_zero(hiding.get("font-size", "")) and is_sized
