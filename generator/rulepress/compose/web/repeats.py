"""Works on the rolls' data in finished HTML: to write it once for tables that roll alike, or to leave it out."""

from __future__ import annotations

import re

_ROLL = re.compile(r' data-roll="(\{[^"<>]*)"(?=[^<>]*>)')
_WEB_DATA = re.compile(r'<div class="figure web-only roller".*?</table></div>| data-roll="[^"]*"', re.DOTALL)
_ROLLER_TABLE = re.compile(r'(<div class="figure web-only roller"[^<>]*>)<table.*?</table>(?=</div>)', re.DOTALL)


def for_print(html: str) -> str:
    """Without the rolls' data and rollers' tables, which are slow to parse. What remains keeps its place for CSS."""
    return _ROLL.sub(' data-roll=""', _ROLLER_TABLE.sub(r"\1", html))


def without_rolls(html: str) -> str:
    """The same for a part that was composed for a proof, as for one that was composed in full."""
    return _WEB_DATA.sub("", html)


def without_repeated_rolls(html: str) -> str:
    """The page, with the data of each roll written once. Every table that shares it carries its number."""
    numbers: dict[str, int] = {}

    def shared(match: re.Match[str]) -> str:
        if match[1] in numbers:
            return f' data-roll="{numbers[match[1]]}"'
        numbers[match[1]] = len(numbers)
        # JSON is full of double quotes, which need no escape inside single ones.
        data = match[1].replace("'", "&#39;").replace("&quot;", '"')
        return f" data-roll='{data}' data-roll-number=\"{numbers[match[1]]}\""

    return _ROLL.sub(shared, html)
