"""Obsidian's `%%private comments%%`, which are removed before anything else reads the text."""

import re
from typing import NamedTuple

from rulepress.markup.construct import Construct
from rulepress.markup.lines import Edit, Line, ProseSearch, edited, joined, number_at
from rulepress.markup.reading import Reading

_OPENER = re.compile(r"%%%%|%%(?!%)")
# A third sign belongs to the comment, as in "%%say 50%%%", but a third and fourth open another.
_CLOSER = re.compile(r"%%(?:%(?!%))?")
# Percentile dice, as in "roll d%%", or a doubled sign, as in "50%% of them".
_PERCENT = re.compile(r"(?:(?<=\d)|(?<=\b[dD])|(?<=\d[dD]))%%(?![^\s.,;:)|*])")


class _Found(NamedTuple):
    comments: list[Edit]
    # Where a comment that is never closed starts.
    unclosed: int | None


def _remove(lines: list[Line], reading: Reading) -> list[Line]:
    text = joined(lines)
    found = _comments(text, percent_opens=False)
    # What looked like a percent sign opened a comment after all, if that leaves none unclosed.
    if found.unclosed is not None and (other := _comments(text, percent_opens=True)).unclosed is None:
        found = other
    if found.unclosed is not None:
        # Better to leave words out, and say so, than to print a secret.
        start = found.unclosed
        is_block = not text[text.rfind("\n", 0, start) + 1 : start].strip("> ")
        end = -1 if is_block else text.find("\n", start)
        reading.slip(
            f"This %% comment is never closed, so the rest of the {'file' if is_block else 'line'} is left out.",
            "End it with %%, or write \\%\\% to print the signs.",
            number_at(lines, text, start),
        )
        found.comments.append(Edit(start, len(text) if end < 0 else end))
    return edited(lines, found.comments) if found.comments else lines


def _comments(text: str, *, percent_opens: bool) -> _Found:
    comments: list[Edit] = []
    search = ProseSearch(_OPENER, text)
    for opener in search:
        if not percent_opens and _PERCENT.match(text, opener.start()):
            continue
        if opener[0] == "%%":
            if not (closer := _CLOSER.search(text, opener.end())):
                return _Found(comments, opener.start())
            search.at = closer.end()
        comments.append(Edit(opener.start(), search.at))
    return _Found(comments, None)


CONSTRUCT = Construct(rewrite=_remove)
