"""Markup for tools that rulepress doesn't run: Dataview's fields, Templater's commands and Hugo's shortcodes."""

import re
from collections.abc import Iterator

from rulepress.markup.construct import Construct
from rulepress.markup.constructs.liquid import words_given
from rulepress.markup.lines import Edit, Line, ProseSearch, edited, joined, number_at
from rulepress.markup.reading import Reading

_MARKUP = re.compile(
    r"(?P<field>::(?<=[\w*]::)(?= \S))"
    r"|\[(?P<key>\w[\w -]{0,40}+):: (?P<value>(?:\[\[[^\[\]\n]*+\]\]|[^\[\]\n])*+)\](?!\()"
    r"|(?P<command><%[*_+-]?\s(?:[^%<]|%(?!>)|<(?!%))*+%>)"
    r"|\{\{[<%] *+/?(?P<shortcode>[\w-]++)(?P<rest>[^{}]*?)[>%]\}\}"
)
_SIGNS = (":: ", "<%", "{{<", "{{%")


def _keep_words(lines: list[Line], reading: Reading) -> list[Line]:
    text = joined(lines)
    if reading.is_table_file or not any(sign in text for sign in _SIGNS):
        return lines
    return edited(lines, _edits(lines, text, reading))


def _edits(lines: list[Line], text: str, reading: Reading) -> Iterator[Edit]:
    seen: set[str] = set()
    for found in ProseSearch(_MARKUP, text):
        dialect, outcome, words = _meaning(found)
        if dialect not in seen:
            seen.add(dialect)
            remedy = "Check the page, and type in any text that is missing."
            reading.unsupported(dialect, outcome, remedy, number_at(lines, text, found.start()))
        yield Edit(*found.span(), " ".join(words.split()))


def _meaning(found: re.Match[str]) -> tuple[str, str, str]:
    """The dialect that a match belongs to, what becomes of it, and the words that take its place."""
    if found["command"]:
        return "Templater's commands", "they are left out", ""
    if found["shortcode"]:
        is_address = found["shortcode"] in ("ref", "relref")
        words = found["rest"].strip(' "') if is_address else words_given(found["rest"])
        return "Hugo's shortcodes", "only the words in and between them print", words
    return "Dataview", "its fields print as plain words", ":" if found["field"] else f"{found['key']}: {found['value']}"


CONSTRUCT = Construct(rewrite=_keep_words)
