"""Scores, such as "4 HP, 12 STR": short labels that each have a figure, and that can stand in a row."""

from __future__ import annotations

import re

from lxml.html import HtmlElement

from rulepress.document.elements import new_element, title_of

FEWEST_IN_ROW = 3
MOST_IN_ROW = 6
LONGEST_CELL = 10
_FIGURE = r"[+−–-]?\d[\d/+'′%]{0,4}"
_LABEL = r"[^\W\d_]{1,7}"
_SEPARATOR = r"(?:\s*[,;|•·\n]\s*|\s+[/–—-]\s+|\s*$)"
_SCORES = (
    re.compile(rf"\s*(?<![^\s,;|•·])(?P<score>(?P<figure>{_FIGURE})\s(?P<label>{_LABEL})){_SEPARATOR}"),
    re.compile(
        rf"\s*\b(?P<score>(?P<label>{_LABEL}):?\s(?P<figure>{_FIGURE}))(?:{_SEPARATOR}|\s+(?={_LABEL}:?\s{_FIGURE}))"
    ),
)
# A label opens each piece of a line, whatever follows its figure: "AC 7 [12], HD 1 (4hp), Att 1 × bite".
_OPENING_LABEL = re.compile(rf"(?:^|(?<=[,;|•·] ))(?P<score>(?P<label>(?![a-z]){_LABEL}):?\s[A-Z]?{_FIGURE})")
# Or a colon ends each, whatever follows: "AC: 7 HD: 1 Attacks: bite".
_COLON_LABEL = re.compile(r"(?<!\S)(?P<score>(?P<label>[^\W\d_a-z]\w{1,9}:)\s\S+)")
_TWO_WORDS = re.compile(r"\b[^\W\d_a-z]\w+ [^\W\d_]+:")
_ASIDE = re.compile(r"(\S{1,4}) (\(\S{1,4}\))")


def unlabelled_scores(text: str) -> list[re.Match[str]]:
    """The scores in a line that has no bold to show its labels, each with the groups `score` and `label`."""
    if len(labelled := list(_COLON_LABEL.finditer(text))) >= FEWEST_IN_ROW and not _TWO_WORDS.search(text):
        return labelled
    return max((list(pattern.finditer(text)) for pattern in (*_SCORES, _OPENING_LABEL)), key=len)


def is_row_of_scores(table: HtmlElement) -> bool:
    """Short words over short figures."""
    rows = [[title_of(cell) for cell in row] for row in table.iter("tr")] if len(table.findall(".//tr")) == 2 else []
    if not rows or len(rows[0]) < FEWEST_IN_ROW or any(len(cell) > LONGEST_CELL for row in rows for cell in row):
        return False
    figures = sum(any(map(str.isdigit, cell)) for cell in rows[1])
    return all(cell[:1].isalpha() for cell in rows[0]) and 2 * figures > len(rows[1])


def mark_row(table: HtmlElement) -> None:
    """A table of scores is styled as one, with each modifier in brackets quieter than its score."""
    if not is_row_of_scores(table):
        return
    table.classes.add("score-row")
    for cell in table.xpath(".//td[not(*)]"):
        if found := _ASIDE.fullmatch(title_of(cell)):
            cell.text = None
            cell.extend([new_element("span", found[1], "score"), new_element("span", found[2], "score-aside")])
            cell[0].tail = " "


def set_scores_in_row(line: HtmlElement, fewest: int | None) -> None:
    """Make a table of a line of scores. With `fewest`, so many that open a longer line will do, and the rest stays."""
    text = line.text or ""
    for mark in line:
        if mark.tag not in ("strong", "b", "em", "i", "br") or len(mark):
            break
        text += (mark.text or "") + (mark.tail or "")
    whole = line.text_content()
    scores = _opening_scores(whole, len(text))
    if len(scores) < (fewest or FEWEST_IN_ROW) or (not fewest and scores[-1].end() < len(whole)):
        return
    rows = -(-len(scores) // MOST_IN_ROW)
    across = -(-len(scores) // rows)
    for first in range(0, len(scores), across):
        table = new_element("table", classes="scores score-row")
        for tag, group in (("th", "label"), ("td", "figure")):
            table.append(new_element("tr"))
            table[-1].extend(new_element(tag, score[group]) for score in scores[first : first + across])
        for head in table[0]:
            head.set("scope", "col")
        line.addprevious(table)
    _drop_opening(line, scores[-1].end())


def is_all_scores(line: HtmlElement) -> bool:
    text = line.text_content()
    scores = _opening_scores(text, len(text))
    return len(scores) >= FEWEST_IN_ROW and scores[-1].end() == len(text)


def _opening_scores(text: str, limit: int) -> list[re.Match[str]]:
    """The longest run of scores, all of one form, that opens the text and ends within `limit`."""
    runs: list[list[re.Match[str]]] = [[] for _ in _SCORES]
    for pattern, scores in zip(_SCORES, runs, strict=True):
        while (found := pattern.match(text, scores[-1].end() if scores else 0)) and found.end() <= limit:
            scores.append(found)
    return max(runs, key=len)


def _drop_opening(line: HtmlElement, letters: int) -> None:
    """Take this many characters from the start of a paragraph."""
    for element, side in [(line, "text"), *((mark, side) for mark in line for side in ("text", "tail"))]:
        text = getattr(element, side) or ""
        setattr(element, side, text[letters:] or None)
        letters = max(0, letters - len(text))
    while len(line) and not line.text and line[0].tag != "img" and not (line[0].text or len(line[0])):
        line[0].drop_tree()
    if not line.text and not len(line) and not line.get("id"):
        line.drop_tree()
