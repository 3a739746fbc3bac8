"""What Homebrewery and GM Binder make of a tree: stat blocks and a cover, on pages that their author cut by hand."""

import re
from statistics import median

from lxml.html import HtmlElement

from rulepress.markup.construct import Construct
from rulepress.markup.reading import Reading
from rulepress.markup.tree import HEADINGS, is_empty, line_of, loosely

# In letters: about a third of a brew's page, and more than any can hold.
USUAL_PAGE = 1500
FULLEST_PAGE = 9000
FEWEST_PAGES = 3

_FURNITURE = {"pageNumber", "footnote"}
_WRAPPERS = {"wide", "classTable", "spellList", "toc", "partpage"}
_PLACING = re.compile(
    r"(?:^|(?<=;))\s*+(?:position|top|bottom|left|right|z-index|transform|margin[\w-]*+)\s*+:[^;]*+;?"
)
_NOTES = ".//blockquote | .//div[@class='box' or @class='read-aloud' or contains(@class, 'descriptive')]"
# A patch of the page's own paper, laid over a picture to soften its edge.
_STAIN = re.compile(r"//watercolors\.|/assets/watercolor", re.IGNORECASE)
_PAGE_LINK = re.compile(r"#p([0-9]{1,4})")


def _finish(root: HtmlElement, reading: Reading) -> None:
    for quote in root.xpath(".//blockquote[not(@class)][*[1][self::h2]][hr or table]"):
        _make_stat_block(quote)
    typed = [each for each in root.iterfind(".//div[@data-paged]") if each.attrib.pop("data-paged")]
    if not reading.is_brew or reading.surroundings.is_project:
        return
    _take_cover(root, reading)
    for element in list(root.iter("div", "img")):
        _unplace(element)
    # A rule above a list only takes away its bullets.
    for mark in root.xpath("hr[following-sibling::*[1][self::ul]]"):
        mark.drop_tree()
    _title_notes(root)
    _name_pages(root)
    if _is_cut_by_hand(root):
        cause = "Each page of this brew ends in a typed break. Pages here hold other amounts, so the text runs on."
        reading.warn(cause, "Write \\newpage where a page must start.", line_of(typed[0]) if typed else None)
        chapters = root.findall("h1")
        for each in typed:
            following = each.getnext()
            if following not in chapters[1:] or "column-break" in each.classes:
                each.drop_tree()


def _make_stat_block(quote: HtmlElement) -> None:
    """A rule above a quote makes it one, and a second rule makes it wide."""
    while (rule := quote.getprevious()) is not None and rule.tag == "hr":
        rule.drop_tree()
        quote.tag = "div"
        quote.set("class", "stats")


def _take_cover(root: HtmlElement, reading: Reading) -> None:
    """GM Binder's cover gives the book its title."""
    for header in root.find_class("cover-header")[:1]:
        title = " ".join(header.text_content().split())
        reading.front_matter.setdefault("title", title)
        for footer in root.find_class("cover-footer")[:1]:
            reading.front_matter.setdefault("subtitle", " ".join(footer.text_content().split()))
        if any(heading.text_content().strip() == title for heading in root.iter("h1")):
            for each in (header, *root.find_class("cover-footer")[:1]):
                each.drop_tree()
    for picture in root.find_class("cover-image"):
        picture.classes.discard("cover-image")


def _unplace(element: HtmlElement) -> None:
    """Take away what only suits the brew's own pages."""
    if style := element.get("style"):
        element.set("style", _PLACING.sub("", style))
    if element.tag == "img":
        if "stain" in element.classes or _STAIN.search(element.get("src", "")):
            element.drop_tree()
        return
    if {"page-break", "column-break", "embed"} & set(element.classes):
        return
    is_furniture = _FURNITURE & set(element.classes) and element.get("role") != "note"
    if is_furniture or (is_empty(element) and not element.get("id")):
        element.drop_tree()
    elif _WRAPPERS.issuperset(element.classes or ["none"]) and not (element.text or "").strip():
        # Chapters and tables are only seen for what they are outside any block.
        element.drop_tag()


def _title_notes(root: HtmlElement) -> None:
    """A small heading in a note is its title, and no section of the book, unless a link leads to it."""
    linked = {loosely(link.get("href", "")) for link in root.iter("a")}
    for heading in root.xpath(f"({_NOTES})/*[self::h4 or self::h5 or self::h6][not(@id)]"):
        if loosely(heading.text_content()) not in linked:
            heading.tag = "p"
            heading.classes.add("callout-title")
    # Elsewhere the smallest are the titles of tables.
    for heading in root.iter("h5", "h6"):
        heading.classes.add("unlisted")


def _name_pages(root: HtmlElement) -> None:
    """A link to #p3 leads to what opened the third page."""
    wanted = {int(page[1]) for link in root.iter("a") if (page := _PAGE_LINK.fullmatch(link.get("href", "")))}
    number = 1
    for block in root if wanted else ():
        number += "page-break" in block.classes
        if number in wanted and block.tag in (*HEADINGS, "p"):
            wanted.remove(number)
            if not root.xpath(".//*[@id = $name]", name=f"p{number}"):
                block.append(root.makeelement("a", {"id": f"p{number}"}))


def _is_cut_by_hand(root: HtmlElement) -> bool:
    """Whether the breaks are there because each page was full, and not because something must start one."""
    pages = [0]
    for block in root:
        pages[-1] += len(block.text_content())
        pages += [0] * len(block.find_class("page-break"))
    filled = [letters for letters in pages if letters]
    is_overfull = sum(letters > FULLEST_PAGE for letters in filled) > len(filled) // 10
    return len(filled) >= FEWEST_PAGES and not is_overfull and median(filled) >= USUAL_PAGE


CONSTRUCT = Construct(finish=_finish)
