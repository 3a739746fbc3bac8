"""Places pictures, captions and sidebars from their classes, and in plain Markdown from how they stand."""

from __future__ import annotations

from collections.abc import Callable, Collection
from itertools import takewhile

from lxml.html import HtmlElement

from rulepress.document.elements import file_of, new_element, title_of
from rulepress.document.floats import is_running_text, pair_crowded_floats
from rulepress.document.layout.blocks import wrap
from rulepress.document.layout.tidy import is_all

# The classes that place something. Each becomes a word of `data-layout`, which book.css styles.
PICTURE_CLASSES = ("left", "right", "full-page", "edge-to-edge", "span")
BLOCK_CLASSES = ("sidebar", "caption", "span", "left", "right")
# In pixels.
LARGEST_ICON = 256
WIDE_PICTURE = 1200
# In letters.
LONGEST_CAPTION = 300
LONGEST_PLAIN_CAPTION = 100
IN_SIGHT = 1_800

SizeOf = Callable[[HtmlElement], tuple[int, int]]


def place_art(root: HtmlElement, size_of: SizeOf, *, is_automatic: bool) -> None:
    def asked(element: HtmlElement, names: Collection[str]) -> list[str]:
        return [name for name in element.classes if name in names]

    for block in root.xpath(".//div[@class] | .//p[@class] | .//table[@class] | .//blockquote[@class] | .//aside"):
        layouts = asked(block, BLOCK_CLASSES) + ["sidebar"] * (block.tag == "aside" and is_automatic)
        if {"sidebar", "caption", "span"} & set(layouts):
            is_in_figure = block.tag == "table" and block.xpath("parent::div[contains(@class, 'figure')]")
            _add_layouts(is_in_figure[0] if is_in_figure else block, layouts)
    for paragraph in root.xpath(".//p[img[2]][not(*[not(self::img or self::br)])]") if is_automatic else ():
        _part_pictures(paragraph, size_of)
    for picture in list(root.iter("img")):
        layouts = asked(picture, PICTURE_CLASSES)
        if is_automatic and picture.get("align") in ("left", "right"):
            layouts.append(picture.attrib.pop("align"))
        width, height = size_of(picture)
        paragraph = _paragraph_opened_by(picture)
        is_own_line = paragraph is not None and (picture.tail or "").startswith("\n") and height > LARGEST_ICON
        if layouts or is_own_line:
            picture.classes.discard("inline")
        if paragraph is None or "inline" in picture.classes:
            _add_layouts(picture, [name for name in layouts if name in ("left", "right")])
            continue
        below = paragraph.getnext()
        has_caption = below is not None and "caption" in below.get("data-layout", "")
        if layouts or is_automatic or has_caption:
            is_wide = (
                is_automatic and not layouts and not picture.get("width") and width >= max(WIDE_PICTURE, height * 1.2)
            )
            _make_figure(picture, paragraph, layouts + ["wide-picture"] * is_wide)
    if is_automatic:
        _drop_repeated_pictures(root)
        pair_crowded_floats(root)
        for sidebar in root.xpath("*[contains(@data-layout, 'sidebar')]"):
            _add_layouts(sidebar, ["in-line"] * (not _can_float(sidebar)))


def _part_pictures(paragraph: HtmlElement, size_of: SizeOf) -> None:
    """Large pictures typed on neighbouring lines can't stand in a row, so each gets a paragraph."""
    pictures = paragraph.findall("img")
    is_sized = any(each.get(name) for each in pictures for name in ("width", "height", "style", "align"))
    is_small = any(0 < size_of(each)[0] <= LARGEST_ICON or {"half", "third"} & set(each.classes) for each in pictures)
    if title_of(paragraph) or is_sized or is_small:
        return
    paragraph[:] = pictures[:1]
    for picture in reversed(pictures):
        picture.tail = None
        picture.classes.discard("inline")
        if picture is not pictures[0]:
            own = paragraph.makeelement("p", {name: value for name, value in paragraph.items() if name != "id"})
            own.append(picture)
            paragraph.addnext(own)


def _drop_repeated_pictures(root: HtmlElement) -> None:
    """Each page of a site may show the same map. In a book, once serves for as long as it is in sight."""
    shown = file = ""
    letters = 0
    for block in list(root):
        letters += len(block.text_content())
        if block.tag != "figure" or (picture := block.find("img")) is None:
            continue
        is_repeat = picture.get("src") == shown and file_of(block) != file and letters < IN_SIGHT
        if is_repeat and len(block) == 1 and not block.xpath("descendant-or-self::*[@id]"):
            block.drop_tree()
        else:
            shown, file, letters = picture.get("src", ""), file_of(block), 0


def _can_float(sidebar: HtmlElement) -> bool:
    """Whether it can be narrow, and has text of its own section beside it. A box or table would wait until it ends."""
    beside = takewhile(is_running_text, sidebar.itersiblings())
    is_filled = 2 * sum(len(title_of(each)) for each in beside) >= len(title_of(sidebar))
    return is_filled and not sidebar.xpath(".//tr[*[3]]")


def _add_layouts(element: HtmlElement, layouts: list[str]) -> None:
    if layouts:
        element.set("data-layout", " ".join([*element.get("data-layout", "").split(), *layouts]))


def _paragraph_opened_by(picture: HtmlElement) -> HtmlElement | None:
    """The paragraph that this picture, or a link round it, comes first in, and in which it is the only one."""
    paragraphs = picture.xpath("parent::p | parent::a/parent::p")
    if not paragraphs:
        return None
    paragraph: HtmlElement = paragraphs[0]
    is_first = not (paragraph.text or "").strip() and picture in paragraph[0].iter()
    return paragraph if is_first and len(paragraph.findall(".//img")) == 1 else None


def _make_figure(picture: HtmlElement, paragraph: HtmlElement, layouts: list[str]) -> None:
    """Take a picture out of its paragraph, into a figure with its caption."""
    holder = paragraph[0]
    paragraph.text = (holder.tail or "").lstrip()
    holder.tail = None
    figure = wrap([paragraph], "picture", "figure")
    figure.insert(0, holder)
    figure.addnext(paragraph)
    _add_layouts(figure, layouts)
    if {"full-page", "edge-to-edge"} & set(layouts):
        picture.classes.add("bleed")
    width = picture.get("width", "")
    if width and {"left", "right"} & set(layouts):
        figure.set("style", f"width:{width}{'px' * width.isdecimal()}")
        del picture.attrib["width"]
        picture.attrib.pop("height", "")
    # A link to the picture's own file enlarges it on a web page, and its title says so.
    is_linked = holder is not picture
    if is_linked and "://" not in holder.get("href", "") and not holder.get("href", "").startswith("#"):
        holder.drop_tag()
        # Paper has no click, so a thumbnail would be all that there is.
        if width.endswith("%") and not layouts:
            picture.attrib.pop("width", "")
            picture.attrib.pop("height", "")
    if not title_of(paragraph) and not paragraph.xpath("descendant-or-self::*[@id]"):
        paragraph.drop_tree()
    below = figure.getnext()
    is_next_line = below is paragraph and len(title_of(paragraph)) <= LONGEST_PLAIN_CAPTION
    if below is not None and (is_next_line or _is_caption(below)):
        below.tag = "figcaption"
        figure.append(below)
    elif picture.get("title") and not is_linked:
        figure.append(new_element("figcaption", picture.attrib.pop("title")))


def _is_caption(block: HtmlElement) -> bool:
    """One marked as such, or a short paragraph all in italics."""
    if "caption" in block.get("data-layout", ""):
        return True
    return is_all(block, "em") and len(title_of(block)) <= LONGEST_CAPTION
