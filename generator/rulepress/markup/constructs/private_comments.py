"""Obsidian's `%%private comments%%`, which are removed before anything else reads the text."""

import re
from collections.abc import Iterator

from rulepress.markup.construct import Construct
from rulepress.markup.lines import Edit, Line, ProseSearch, edited, joined, number_at
from rulepress.markup.reading import Reading

_OPENER = re.compile(r"%%%%|%%(?!%)")
# Percentile dice, as in "roll d%%", or a doubled sign, as in "50%% of them".
_PERCENT = re.compile(r"(?:(?<=\d)|(?<=\b[dD])|(?<=\d[dD]))%%(?![^\s.,;:)|*])")


def _remove(lines: list[Line], reading: Reading) -> list[Line]:
    comments = list(_comments(lines, reading))
    return edited(lines, comments) if comments else lines


def _comments(lines: list[Line], reading: Reading) -> Iterator[Edit]:
    text = joined(lines)
    search = ProseSearch(_OPENER, text)
    for opener in search:
        start = opener.start()
        closer = start + 2 if opener[0] == "%%%%" else text.find("%%", opener.end())
        if _PERCENT.match(text, start) and (closer < 0 or "\n" in text[start:closer] or _PERCENT.match(text, closer)):
            continue
        if closer >= 0:
            search.at = closer + 2
            yield Edit(start, search.at)
            continue
        # Better to leave words out, and say so, than to print a secret.
        is_block = not text[text.rfind("\n", 0, start) + 1 : start].strip("> ")
        end = -1 if is_block else text.find("\n", start)
        reading.slip(
            f"This %% comment is never closed, so the rest of the {'file' if is_block else 'line'} is left out.",
            "End it with %%, or write \\%\\% to print the signs.",
            number_at(lines, text, start),
        )
        yield Edit(start, len(text) if end < 0 else end)
        return


CONSTRUCT = Construct(rewrite=_remove)
