"""Decides which chapters start a page. Where there are many, a short one runs on after the last."""

from __future__ import annotations

from rulepress.document.elements import new_element
from rulepress.document.layout.measure import Measure
from rulepress.document.tree import Part

# So few chapters may each have a page, however short.
FEWEST_CHAPTERS = 5
# In pages.
LONG_CHAPTER = 3
WELL_FILLED = (0.55, 1.0)
# After so many pages, a chapter that can fill a page starts one; after the most, any does. Each run is laid out whole.
LONG_RUN = 5
LONGEST_RUN = 24


def run_on(parts: list[Part], page: Measure, columns: int, wanted: bool | None) -> list[Part]:
    """`wanted` is the document's own choice, if it makes one. A heading's `new-page` or `run-on` overrules it."""
    lengths = [page.column(columns).share(part.root) / columns for part in parts]
    is_one_to_a_page = all(WELL_FILLED[0] <= length <= WELL_FILLED[1] for length in lengths)
    may_run_on = wanted is None and len(parts) >= FEWEST_CHAPTERS and not is_one_to_a_page
    joined = parts[:1]
    filled = lengths[0]
    for part, length in zip(parts[1:], lengths[1:], strict=True):
        last = joined[-1]
        is_due = filled >= LONGEST_RUN or (filled >= LONG_RUN and length >= WELL_FILLED[0])
        is_chosen = may_run_on and not is_due and (length < LONG_CHAPTER or filled < WELL_FILLED[0])
        can_join = part.flows and not (part.is_unread or last.is_unread) and part.copy == last.copy
        if can_join and "new-page" not in part.classes and (wanted or is_chosen or "run-on" in part.classes):
            join(last, part)
            filled += length
        else:
            joined.append(part)
            filled = length
    return joined


def join(part: Part, following: Part) -> None:
    """Move all of a part to the end of the one before it."""
    for heading in following.root.findall("h1")[:1]:
        heading.classes.add("run-on")
        heading.addprevious(new_element("div", classes="room-for-chapter"))
    if len(part.root):
        part.root[-1].tail = (part.root[-1].tail or "") + (following.root.text or "")
    part.root.extend(list(following.root))
    part.asks |= following.asks
    part.label = part.label.replace("the chapter ", "the chapters from ", 1)
