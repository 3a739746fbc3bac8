"""Small changes to the text on its way to layout. The web edition needs none of them."""

from __future__ import annotations

import re
from html import escape
from urllib.parse import unquote

from rulepress.markup.tree import without_tags

_ESCAPED_TARGET = re.compile(r'href="#([^"<>&]*%[^"<>&]*)"')
_LONE_EMOJI_MARK = re.compile("\ufe0f(?![\u20e3\u200d])")
_LAST_SPACE = re.compile(r" (?=(?:<\w+>)?([^\s<>]{1,10})(?:</\w+>[^\s<>]{0,2}){0,2}</(?:p|li)>)")
_BLOCK_START = re.compile(r"<(?:p|li)\b[^>]*>")
# A longer pair might not fit a narrow column.
_LONGEST_PAIR = 13
_SPACE_BEFORE_INLINE = re.compile(
    r'(?<=[^\s>]) (\u2060?)(<(?:strong|em|b|i)(?: class="short-words")?>|(?=<(?:a|span|code|del)\b))'
)


def typeset(html: str) -> str:
    # Phones add the first to signs such as ♥, and word processors the second. Each would call for another font.
    html = _LONE_EMOJI_MARK.sub("", html).replace("\u2028", " ")
    # WeasyPrint finds no page for a link to #épices if the address is escaped.
    html = _ESCAPED_TARGET.sub(lambda link: f'href="#{escape(unquote(link[1]))}"', html)
    return _without_trailing_spaces(_without_lone_last_words(html))


def _without_lone_last_words(html: str) -> str:
    """Tie a short last word to the one before it with a word joiner, which takes no room and isn't drawn."""

    def tied(space: re.Match[str]) -> str:
        block = _BLOCK_START.split(html[max(space.start() - 300, 0) : space.start()])[-1]
        before = without_tags(block)
        is_short_pair = len(before.rpartition(" ")[2]) + len(space[1]) <= _LONGEST_PAIR
        return " \u2060" if is_short_pair and len(before) > 2 * _LONGEST_PAIR else " "

    return _LAST_SPACE.sub(tied, html)


def _without_trailing_spaces(html: str) -> str:
    """When a run of text fits its line but its last space doesn't, WeasyPrint strands the run's first word."""
    return _SPACE_BEFORE_INLINE.sub(
        lambda found: f"{found[2]} {found[1]}" if found[2] else f"<span> {found[1]}</span>", html
    )
