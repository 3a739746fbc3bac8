"""The page that opens a folder: its list of the other pages gives way to the book's own contents."""

from __future__ import annotations

from collections.abc import Callable
from itertools import takewhile

from lxml.html import HtmlElement

from rulepress.document.elements import level_of, title_of
from rulepress.markup.constructs.typed_contents import is_contents_title
from rulepress.markup.tree import HEADINGS, loosely

FEWEST_LINKS = 3


def drop_page_lists(root: HtmlElement, file_of: Callable[[HtmlElement], str], pages: int) -> None:
    """Remove the lists that are called the contents, or name most of the `pages`. `file_of` follows a link."""
    lists = [each for each in root.iterchildren("ul", "ol", "p") if _is_all_pages(each, file_of)]
    named = {file_of(link) for each in lists for link in each.iter("a")}
    others = (each for each in root.iterchildren("ul", "ol") if each not in lists)
    # Half of an index would look like a mistake.
    has_others = any(sum(bool(file_of(link)) for link in each.iter("a")) >= FEWEST_LINKS for each in others)
    is_whole = len(named) >= max(FEWEST_LINKS, pages / 2) and not has_others
    for block in lists:
        above = block.getprevious()
        is_called_so = above is not None and is_contents_title(above)
        # A sentence that leads in to a list would be left hanging.
        is_free = above is None or above.tag in (*HEADINGS, "hr") or above in lists
        if is_called_so or (is_whole and is_free):
            block.drop_tree()
            _drop_titles(above, is_called_so=is_called_so)


def is_bare_title(root: HtmlElement) -> bool:
    """Whether a page says nothing but its name."""
    blocks = [each for each in root if each.tag != "hr"]
    has_more = (root.text or "").strip() or root.xpath(
        "*//img | .//@id | *[normalize-space(following-sibling::text())]"
    )
    return len(blocks) <= 1 and all(each.tag in HEADINGS for each in blocks) and not has_more


def _is_all_pages(block: HtmlElement, file_of: Callable[[HtmlElement], str]) -> bool:
    links = list(block.iter("a"))
    # An item may only name the group of links below it.
    rest = block.xpath(".//text()[not(ancestor::a)][not(parent::li[ul or ol] or parent::*/parent::li[ul or ol])]")
    is_marked = block.xpath("descendant-or-self::*[@id or @src or @class[. != 'wikilink']]")
    # Some pages may be unwritten yet.
    others = [link.get("href", "") for link in links if not file_of(link)]
    are_pages = 2 * len(others) < len(links) and not any(":" in each for each in others)
    return are_pages and not (loosely("".join(rest)).strip("0123456789") or is_marked)


def _drop_titles(title: HtmlElement | None, *, is_called_so: bool) -> None:
    """Remove each title that now stands over nothing, from this one upwards, but for the page's own."""
    while title is not None and title.getparent() is not None and not title.get("id"):
        if title.tag in HEADINGS:
            level = level_of(title)
            below = takewhile(lambda each: each.tag not in HEADINGS[:level], title.itersiblings())  # noqa: B023
            if any(each.tag != "hr" for each in below) or (title.getprevious() is None and not is_called_so):
                return
        elif not (is_called_so and title_of(title)):
            return
        above = title.getprevious()
        title.drop_tree()
        title = above
        is_called_so = False
