"""Curly quotes. Angle brackets and dots stay as typed, since they mean something in rules text."""

import re

from rulepress.markup.construct import Construct

_QUOTE = re.compile(r"""\{\{[^{}]*+\}\}|["']""")
_ELISION = re.compile(r"(?:\d0s|em|til|tis|twas|n)\b")
_OPENERS = "([{/-–—“‘"


def curl(text: str, before: str = " ") -> str:
    """`before` is the character that comes before the text."""
    if '"' not in text and "'" not in text:
        return text
    opened_at = -1

    def curled(quote: re.Match[str]) -> str:
        nonlocal opened_at
        if len(quote[0]) > 1:
            return quote[0]
        previous = text[quote.start() - 1] if quote.start() else before
        following = text[quote.end() : quote.end() + 1]
        opens = previous.isspace() or previous in _OPENERS or opened_at == quote.start()
        if previous in "-–—" and not following.isalnum():
            opens = False
        if not opens or following.isspace() or (quote[0] == "'" and _ELISION.match(text, quote.end())):
            return "”" if quote[0] == '"' else "’"
        opened_at = quote.end()
        return "“" if quote[0] == '"' else "‘"

    return _QUOTE.sub(curled, text)


CONSTRUCT = Construct(respell=curl)
