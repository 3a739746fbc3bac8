"""Finds the blocks of code that draw a tree, map or box in signs, which need a font of one width to line up."""

from __future__ import annotations

import re

from lxml.html import HtmlElement

LINE_DRAWING = "line-drawing"
# In ems.
SIGN_WIDTH = 0.6
BOX_SIGNS = re.compile("[\u2500-\u259f]")
# Corners and branches, walls, words that were spaced into columns on two lines running, or a line that only points.
_TYPED_LINES = re.compile(
    r"(?m)\+--|--\+|[|`]-- |^ *+[#.~]{4}.*+\n *+[#.~]|^(?:(?>.*?\S {3,}+\S).*+\n){2}"
    r"|^ ++(?:[↑↓↖↗↘↙▲▼|/\\^v] *+)++$|^ ++\w(?: \w)?\n *+\w {2,}+\w"
)
# A long line of words that stops in the middle of a sentence.
_WRAPPED_PROSE = re.compile(r"(?m)^((?=[^\n]{70})(?:[^\s=;{}<>|_]++ ){11,}[a-z]++,?) *+\n(?=[a-z(]|[-+]?\d++ )")


def mark_line_drawings(root: HtmlElement) -> None:
    """Prose that was wrapped by hand is joined up instead, since a narrower page would wrap it again."""
    for block in root.iter("pre"):
        text = block.text_content()
        if BOX_SIGNS.search(text) or _TYPED_LINES.search(text):
            block.classes.add(LINE_DRAWING)
            # A line that wrapped would spoil it, so the type shrinks until the longest fits.
            ems = max(len(line.rstrip()) for line in text.splitlines()) * SIGN_WIDTH
            block.set("style", f"--fit:{ems:.1f};{block.get('style', '')}")
        elif len(block) == 1 and not len(block[0]) and not block[0].get("class"):
            block[0].text = _WRAPPED_PROSE.sub(r"\1 ", block[0].text or "")
