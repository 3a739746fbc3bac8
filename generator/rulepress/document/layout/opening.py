"""What stands round the title of a plain book: a notice above it, and a picture below it."""

from __future__ import annotations

from lxml.html import HtmlElement

from rulepress.document.elements import title_of
from rulepress.document.layout.art import SizeOf
from rulepress.document.tree import Part

# In letters.
SHORT_PREAMBLE = 1_000
SMALLEST_COVER_PICTURE = 500


def settle_preamble(parts: list[Part], book_title: str) -> list[Part]:
    """A few lines above the first heading would have a page to themselves, so they join its part.

    They go below the book's own title, but stay above a chapter's.
    """
    if len(parts) < 2 or parts[0].is_unread or parts[0].root.find("h1") is not None:
        return parts
    first, second, *rest = parts
    title = second.root.find("h1")
    if title is None or (first.root.text or "").strip() or len(title_of(first.root)) > SHORT_PREAMBLE:
        return parts
    is_chapter = bool(rest and title_of(first.root)) and title_of(title) != book_title
    is_above = is_chapter and first.root.find("address") is None
    title.classes.update(["after-preamble"] * is_above)
    place = second.root.index(title) + (not is_above)
    second.root[place:place] = list(first.root)
    second.asks |= first.asks
    return [second, *rest]


def take_notice(chapter: Part) -> HtmlElement | None:
    """Remove and give the <address> that opens a book, such as its licence, which belongs on the back cover."""
    notice = next((block for block in chapter.root[:2] if block.tag == "address"), None)
    if notice is not None:
        notice.drop_tree()
        notice.tail = None
    return notice


def take_title_picture(chapter: Part, title: str, size_of: SizeOf) -> HtmlElement | None:
    """Remove and give a large picture that stands alone under the book's own title, which belongs on the cover."""
    blocks = chapter.root[:2]
    if len(blocks) < 2 or blocks[0].tag != "h1" or title_of(blocks[0]) != title or title_of(blocks[1]):
        return None
    pictures = blocks[1].findall(".//img")
    is_placed = len(pictures) != 1 or pictures[0].get("class") or pictures[0].get("align") or pictures[0].get("width")
    if is_placed or max(size_of(pictures[0])) < SMALLEST_COVER_PICTURE:
        return None
    blocks[1].drop_tree()
    pictures[0].tail = None
    return pictures[0]
