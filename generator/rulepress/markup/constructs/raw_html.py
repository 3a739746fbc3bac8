"""Blocks of HTML, which pass through as typed. `tags.py` later sorts out what may print."""

import re

from rulepress.markup.blocks import BlockReader
from rulepress.markup.construct import Block, Construct
from rulepress.markup.constructs.boxes import FENCE
from rulepress.markup.constructs.breaks import BREAK
from rulepress.markup.constructs.markdown_in_html import MARKED, OPENER
from rulepress.markup.lines import Line, joined
from rulepress.markup.tags import BARE, BLOCK_TAGS, may_be_placeholder

_BLOCK_TAG = rf"/?(?:{'|'.join(sorted(BLOCK_TAGS))})(?=[ />]|$)"
_HTML = re.compile(rf" {{0,3}}<(?:(?P<verbatim>!--|(?:script|style|pre|textarea)\b)|{_BLOCK_TAG})", re.IGNORECASE)
# GitHub would print such a line raw, straight after a tag, but Jekyll and Homebrewery read it.
_PLAINLY_MARKDOWN = re.compile(r" {0,3}(?:#{1,6} |\{:|\|.*\||(?![< ]).*?(?:\*\*\w|\]\(|\[\[))")
_HOLDS_MARKDOWN = re.compile(rf"<[^<>]*?{MARKED}")
_MARKS = re.compile(r"\*\*\w[^*<>\n]*+(?<! )\*\*|\w\](?:\([^\s()]++\)|\[\])")
_CODE = re.compile(r"<(?:pre|code|style|script|textarea|svg)\b", re.IGNORECASE)
_WORDS_IN_BRACKETS = re.compile(r" *+<([a-zA-Z]++)(?: [^<>=]*+)?> *+[^\s<]")


def starts_html(lines: list[Line], at: int) -> re.Match[str] | None:
    """The tag that opens a block of HTML at this index. A sentence may open with a placeholder, such as `<table>`."""
    tag = _HTML.match(lines[at].text)
    if not (tag and (words := _WORDS_IN_BRACKETS.match(lines[at].text)) and may_be_placeholder(words[1].lower())):
        return tag
    namesake = re.compile(rf"<(/?){words[1]}\b", re.IGNORECASE)
    for index in range(at, len(lines)):
        if found := namesake.search(lines[index].text, words.end() if index == at else 0):
            return tag if found[1] else None
    return None


def _read(reader: BlockReader) -> bool:
    if not (tag := starts_html(reader.lines, reader.at)):
        return False
    end = _verbatim_end(reader, tag["verbatim"].lower()) if tag["verbatim"] else _end(reader.lines, reader.at)
    if end is None:
        return False
    source = joined(reader.lines[reader.at : end])
    if not tag["verbatim"] and (_HOLDS_MARKDOWN.search(source) or _has_marks(source)):
        reader.add_prose(BARE, source)
    else:
        reader.add_html(source)
    reader.at = end
    return True


def _has_marks(source: str) -> bool:
    """Whether its words are in bold or linked as in Markdown, which nobody means to print as typed."""
    return bool(_MARKS.search(source)) and not _CODE.search(source)


def _verbatim_end(reader: BlockReader, tag: str) -> int | None:
    closer = "-->" if tag == "!--" else f"</{tag}"
    if closer not in reader.memo:
        for end in range(reader.at, len(reader.lines)):
            if closer in reader.lines[end].text.lower():
                return end + 1
        reader.memo[closer] = "never closed"
    return None


def _end(lines: list[Line], start: int) -> int:
    """Raw HTML ends at a blank line, unless indented HTML follows, which would be taken for code."""
    for at in range(start + 1, len(lines)):
        line = lines[at]
        text = line.text.strip()
        above = lines[at - 1].text.rstrip()
        if FENCE.match(text) or BREAK.match(text):
            return at
        if (opener := OPENER.match(line.text)) and opener["name"].lower() in ("details", "div"):
            return at
        if text and not above and not (line.indent and text[0] == "<"):
            return at
        if above.endswith(">") and _PLAINLY_MARKDOWN.match(line.text):
            return at
    return len(lines)


CONSTRUCT = Construct(blocks=(Block(openers="<", read=_read, interrupts=starts_html),))
