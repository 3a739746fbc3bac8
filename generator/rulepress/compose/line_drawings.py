"""Finds the blocks of code that draw a tree, map or box in signs, which need a font of one width to line up."""

from __future__ import annotations

import re

from lxml.html import HtmlElement

LINE_DRAWING = "line-drawing"
# In ems.
SIGN_WIDTH = 0.6
BOX_SIGNS = re.compile("[\u2500-\u259f]")
# Corners and branches, walls, or words that were spaced into columns on two lines running.
_TYPED_LINES = re.compile(r"\+--|--\+|[|`]-- |(?m:^) *+[#.~]{4}.*+\n *+[#.~]|(?m:^)(?:(?>.*?\S {3,}+\S).*+\n){2}")


def mark_line_drawings(root: HtmlElement) -> None:
    for block in root.iter("pre"):
        text = block.text_content()
        if BOX_SIGNS.search(text) or _TYPED_LINES.search(text):
            block.classes.add(LINE_DRAWING)
            # A line that wrapped would spoil it, so the type shrinks until the longest fits.
            ems = max(len(line.rstrip()) for line in text.splitlines()) * SIGN_WIDTH
            block.set("style", f"--fit:{ems:.1f};{block.get('style', '')}")
