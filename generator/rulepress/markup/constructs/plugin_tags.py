"""Markup for tools that rulepress doesn't run: Dataview's fields, Foundry's links, Templater and Hugo's shortcodes."""

import re
from collections.abc import Iterator

from rulepress.markup.construct import Construct
from rulepress.markup.constructs.liquid import words_given
from rulepress.markup.lines import Edit, Line, ProseSearch, edited, joined, number_at
from rulepress.markup.reading import Reading
from rulepress.markup.tree import HEADINGS

_MARKUP = re.compile(
    r"\(\w[\w -]{0,40}+:: (?P<bare>(?:\[\[[^\[\]\n]*+\]\]|[^()\n])*+)\)"
    r"|(?P<field>::(?<=[\w*]::)(?= \S))"
    r"|\[(?P<key>\w[\w -]{0,40}+):: (?P<value>(?:\[\[[^\[\]\n]*+\]\]|[^\[\]\n])*+)\](?!\()"
    r"|@(?:UUID|Compendium|Actor|Item|JournalEntry|RollTable)\[[^\[\]\n]*+\]\{(?P<label>[^{}\n]++)\}"
    r"|(?P<command><%[*_+-]?\s(?:[^%<]|%(?!>)|<(?!%))*+%>)"
    r"|\{\{[<%] *+/?(?P<shortcode>[\w-]++)(?P<rest>[^{}]*?)[>%]\}\}"
)
_SOURCE = re.compile(r'\bsrc="([^"<>]++)"')
_SIGNS = (":: ", "<%", "{{<", "{{%", "]{")


def _keep_words(lines: list[Line], reading: Reading) -> list[Line]:
    text = joined(lines)
    if reading.is_table_file or not any(sign in text for sign in _SIGNS):
        return lines
    return edited(lines, _edits(lines, text, reading))


def _edits(lines: list[Line], text: str, reading: Reading) -> Iterator[Edit]:
    seen: set[str] = set()
    for found in ProseSearch(_MARKUP, text):
        dialect, outcome, words = _meaning(found)
        if dialect and dialect not in seen:
            seen.add(dialect)
            remedy = "Check the page, and type in any text that is missing."
            reading.unsupported(dialect, outcome, remedy, number_at(lines, text, found.start()))
        yield Edit(*found.span(), " ".join(words.split()))


def _meaning(found: re.Match[str]) -> tuple[str, str, str]:
    """The dialect that a match belongs to, what becomes of it, and the words that take its place.

    One whose whole meaning is kept has no dialect to warn of.
    """
    if found["label"]:
        return "", "", found["label"]
    if found["command"]:
        return "Templater's commands", "they are left out", ""
    if found["shortcode"]:
        if known := _known_shortcode(found["shortcode"], found["rest"]):
            return "", "", known
        return "Hugo's shortcodes", "only the words in and between them print", words_given(found["rest"])
    return "", "", ":" if found["field"] else f"{found['key']}: {found['value']}" if found["key"] else found["bare"]


def _known_shortcode(name: str, arguments: str) -> str:
    words = words_given(arguments)
    if name in ("ref", "relref"):
        return arguments.strip(' "')
    if name in ("figure", "img", "image") and (source := _SOURCE.search(arguments)):
        caption = f' "{words}"' if words and '"' not in words else ""
        return f"![{words}](<{source[1]}>{caption})"
    return f"{'#' * int(name[1])} {words}" if name in HEADINGS and words else ""


CONSTRUCT = Construct(rewrite=_keep_words)
