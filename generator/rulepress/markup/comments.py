"""Finds the comments in Markdown's source, and tells a stray mark from one that has a partner."""

import re
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from rulepress.markup.lines import ProseSearch

# A phone turns two hyphens into a dash.
_HTML_OPENER = r"<!(?:--|[–—])"
_HTML_MARK = re.compile(r"(?P<opener><!(?=--|[–—]))|(?:--!?|[–—])>")
# Comments of other tools, which count only when they are whole.
_WHOLE = (
    r"\{#(?![\w-]++(?:\}| ++[.#][\w-]))(?:[^#{]|#(?!\})|\{(?!#))*+#\}"  # Jinja
    r"|\{%-? *+#(?:[^%]|%(?![{}]))*+%\}"  # Liquid
    r"|\{(\{-? *+)?/\*(?:[^*/]|\*(?!/)|/(?!\*))*+\*/(?(2) *+-?\})\}"  # MDX and Hugo
    r"|\{\{[<%] *+comment *+[>%]\}\}(?:[^{]|\{(?!\{[<%] *+/?comment))*+\{\{[<%] *+/comment *+[>%]\}\}"  # Hugo
    r"|\{>>(?:[^<{]|<(?!<\})|\{(?!>>))*+<<\}"  # CriticMarkup
    r"|\[(?i://|comment|#|)\]: *+(?:#(?![\w-])|<>|//) *+"  # A link's definition that is never used
    r"(?:\((?:[^()\n]|\([^()\n]*+\)|\n(?! *+\n))*+\)(?= *+$)|.*+)"
)
# A third sign belongs to the comment, as in "%%say 50%%%", but a third and fourth open another.
_CLOSER = re.compile(r"%%(?:%(?!%))?")
_OPENER = re.compile(rf"(?=[%<{{\[])(?:(?P<whole>%%%%|{_WHOLE})|%%(?!%)|{_HTML_OPENER})", re.MULTILINE)
# Percentile dice, as in "roll d%%", or a doubled sign, as in "50%% of them" and "50%%off".
_PERCENT = re.compile(r"(?:(?<=\d)|(?<=\b[dD])|(?<=\d[dD]))%%(?![^\s.,;:)|*])|(?<=\d)%%(?P<joined>)")
_QUOTED = re.compile(r"(?<=`)%%`")
_BLANK = re.compile(r"\n[ >]*+(?=\n)")
_HEADING = re.compile(r"\n[ >]*+#{1,6} ")
_PARAGRAPH_END = re.compile(r"\n[ >]*+(?:\n|#{1,6} |[-+*] |[0-9]++[.)] |\||:::|```)|\Z")
_LINE_END = re.compile(r"$", re.MULTILINE)
_NO_WORDS = re.compile(r" *+$", re.MULTILINE)
_STRAY_COST = 6
_MOST_PASSED_OVER = 8


class Comment(NamedTuple):
    """A stretch of the text that is private."""

    start: int
    end: int
    # False of a stray mark, for which `end` is as far as its words surely reach.
    is_closed: bool = True
    # Whether it may be something else: two stray marks, or a block with no end that has headings after it.
    is_doubtful: bool = False


class _Way(NamedTuple):
    """One way to read the text up to some place."""

    cost: int
    came_from: int
    comment: Comment | None


def find_comments(text: str) -> list[Comment]:
    """The comments, in order. `%%` both opens and closes, so its marks are paired in the way that is least odd."""
    search = ProseSearch(_OPENER, text)
    html_ends = _html_ends(text)
    finish = len(text) + 1
    ways = {0: _Way(0, 0, None)}
    waiting = {0}
    while (at := min(waiting)) != finish:
        waiting.remove(at)
        opener = search.first_from(at)
        for place, cost, comment in _readings(opener, html_ends) if opener else [(finish, 0, None)]:
            way = _Way(ways[at].cost + cost, at, comment)
            if place not in ways or way.cost < ways[place].cost:
                ways[place] = way
                waiting.add(place)
    comments = []
    while at:
        _, at, comment = ways[at]
        if comment:
            comments.append(comment)
    return _with_strays_ended(text, comments[::-1])


def without_comments(text: str) -> str:
    """A short text, such as a title, with its comments taken out."""
    for comment in reversed(find_comments(text)):
        text = text[: comment.start] + text[comment.end :]
    return text


def starts_line(text: str, at: int) -> bool:
    """Whether only spaces and quotes' marks stand before this place on its line."""
    while at and text[at - 1] in "> ":
        at -= 1
    return not at or text[at - 1] == "\n"


def _readings(opener: re.Match[str], html_ends: dict[int, int]) -> Iterator[tuple[int, int, Comment | None]]:
    """What a mark may be: for each, where the text goes on from, how odd that is, and the comment."""
    text = opener.string
    start, after = opener.span()
    stray = Comment(start, after, is_closed=False)
    if opener["whole"]:
        yield after, 0, Comment(start, after)
    elif opener[0] != "%%":
        end = html_ends.get(start)
        yield (end, 0, Comment(start, end)) if end else (after, _STRAY_COST, stray)
    else:
        for passed, closer in enumerate(islice(_CLOSER.finditer(text, after), _MOST_PASSED_OVER)):
            cost, is_doubtful = _oddness(text, start, closer)
            yield closer.end(), cost + bool(passed), Comment(start, closer.end(), is_doubtful=is_doubtful)
            if not (_PERCENT.match(text, closer.start()) or _QUOTED.match(text, closer.start())):
                break
        if percent := _PERCENT.match(text, start):
            yield after, int(percent["joined"] is not None), None
        else:
            yield after, _STRAY_COST + bool(_NO_WORDS.match(text, after)), stray


def _oddness(text: str, start: int, closer: re.Match[str]) -> tuple[int, bool]:
    """How unlike a comment two `%%` look, where a stray one costs 6; and whether they may well be two strays."""
    end = closer.start()
    opens_line = starts_line(text, start)
    opener_ends_line = bool(_NO_WORDS.match(text, start + 2))
    closer_ends_line = bool(_NO_WORDS.match(text, closer.end()))
    if opens_line and opener_ends_line:
        return (0 if starts_line(text, end) and closer_ends_line else 3), False
    percent = _PERCENT.match(text, start)
    closing_percent = _PERCENT.match(text, end)
    cost = 10 * bool(_QUOTED.match(text, end))
    is_before_space = not opens_line and text[start - 1] != " " and text[start + 2] == " "
    if opener_ends_line or is_before_space or (percent and percent["joined"] is None):
        cost += 2
    is_after_space = text[end - 1].isspace()
    if text[closer.end() : closer.end() + 1].isalnum() and (is_after_space or closing_percent):
        cost += 3
    if text.find("\n", start, end) < 0:
        return cost, False
    looks_like_opener = is_after_space and not closer_ends_line
    cost += 2 + 3 * looks_like_opener + starts_line(text, end)
    if not (_BLANK.search(text, start, end) or _HEADING.search(text, start, end)):
        return cost, False
    cost += 2 + 2 * bool(percent)
    if not opens_line and _HEADING.search(text, start, end):
        cost += 6 if looks_like_opener else 2
    return cost, looks_like_opener


def _html_ends(text: str) -> dict[int, int]:
    """Where each `<!--` ends. They nest, so one that is left open doesn't take the end of the next."""
    ends = {}
    waiting: list[int] = []
    headings = (heading.start() for heading in _HEADING.finditer(text))
    last_heading = -1
    next_heading = next(headings, len(text))
    for mark in _HTML_MARK.finditer(text):
        while next_heading < mark.start():
            last_heading = next_heading
            next_heading = next(headings, len(text))
        if mark["opener"]:
            waiting.append(mark.start())
        elif waiting:
            # Sections later, "fire --> ash" is an arrow.
            is_arrow = not (starts_line(text, mark.start()) or _NO_WORDS.match(text, mark.end()))
            if not (is_arrow and waiting[-1] < last_heading):
                ends[waiting.pop()] = mark.end()
    return ends


def _with_strays_ended(text: str, comments: list[Comment]) -> list[Comment]:
    """Give each stray mark its words, and join it with the comments among them."""
    result: list[Comment] = []
    for comment in comments:
        if result and comment.start < result[-1].end:
            result[-1] = result[-1]._replace(end=max(result[-1].end, comment.end))
        else:
            result.append(comment if comment.is_closed else _ended(text, comment, comments))
    return result


def _ended(text: str, stray: Comment, comments: list[Comment]) -> Comment:
    if not starts_line(text, stray.start):
        found = _LINE_END.search(text, stray.end)
    elif _NO_WORDS.match(text, stray.end):
        # A heading in a later comment is private either way.
        later = [each for each in comments if each.is_closed and each.start > stray.start]
        headings = (heading.start() for heading in _HEADING.finditer(text, stray.end))
        is_doubtful = any(not any(each.start < at < each.end for each in later) for at in headings)
        return stray._replace(end=len(text), is_doubtful=is_doubtful)
    elif stray is comments[-1] and text[stray.start] == "%":
        # Obsidian hides all that follows, so its author may think that it is closed.
        found = _HEADING.search(text, stray.end)
    else:
        found = _PARAGRAPH_END.search(text, stray.end)
    return stray._replace(end=found.start() if found else len(text))
