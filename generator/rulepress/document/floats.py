"""Keeps each of a run of floating pictures, such as a glossary's icons, beside its own words."""

from __future__ import annotations

from functools import partial
from itertools import pairwise, takewhile
from operator import is_not

from lxml.html import HtmlElement

from rulepress.document.layout.blocks import wrap

# In letters.
BESIDE_PICTURE = 400


def pair_crowded_floats(root: HtmlElement) -> None:
    """Floats with few words between them would stack like stairs, so each is boxed with its own."""
    floats = root.xpath("figure[@data-layout='left' or @data-layout='right']")
    for first, second in pairwise(floats):
        # Of two together, the second goes with the second paragraph.
        words = list(takewhile(is_running_text, second.itersiblings())) if first.getnext() is second else []
        if len(words) > 1 and first.get("data-layout") == second.get("data-layout"):
            words[1].addprevious(second)
    crowded: set[HtmlElement] = set()
    for first, second in pairwise(floats):
        between = takewhile(partial(is_not, second), first.itersiblings())
        if sum(len(each.text_content()) for each in between) < BESIDE_PICTURE and first.getnext() is not second:
            crowded |= {first, second}
    for figure in (each for each in floats if each in crowded):
        own: list[HtmlElement] = []
        letters = 0
        for block in takewhile(is_running_text, figure.itersiblings()):
            letters += len(block.text_content())
            if letters > 2 * BESIDE_PICTURE or (own and "bold-line" in block.classes):
                break
            own.append(block)
        if own:
            wrap([figure, *own], "with-picture")


def is_running_text(block: HtmlElement) -> bool:
    return block.tag in ("p", "ul", "ol", "dl") and not block.get("data-layout")
