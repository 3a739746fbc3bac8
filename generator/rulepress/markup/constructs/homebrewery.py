"""Homebrewery's `{{blocks}}`, spacers and `::` lines. Their styles are dropped, and their words kept."""

import re

from rulepress.markup.construct import Construct
from rulepress.markup.lines import Line, ProseSearch, joined, number_at
from rulepress.markup.reading import Reading

_STYLES = r"""(?:[\w#,:=.%()-]|"[^"\n]*+")*+"""
_OPENER = re.compile(rf" *+\{{\{{({_STYLES}) *+$")
_CLOSER = re.compile(r" *+\}\} *+$")
# Neither {{name}} nor {{chance("row")}} is one.
_SPAN = re.compile(rf"\{{\{{(?=pageNumber|[A-Za-z#][\w-]*+[ ,:=#]){_STYLES}(?: ++([^{{}}]*+))?\}}\}}")
_INJECTED_STYLE = re.compile(rf"(?<![{{\w])\{{(?=[\w,-]*+(?:(?<=[a-z]):|(?<=\{{wide)\}})){_STYLES}\}}")
_SPACER = re.compile(r" *+:++ *+$")
_STYLE_SHEET = re.compile(r"\s*+```css *+\n.*?\n``` *+$", re.DOTALL | re.MULTILINE)
# Braces alone prove nothing, since a single file prints rulepress's own tags as typed.
_BLOCK = re.compile(rf"^ *+\{{\{{(?=[A-Za-z#]){_STYLES} *+$|\{{\{{pageNumber\b", re.MULTILINE)
_BREAK = re.compile(r"^\\(?:page|column) *+$", re.MULTILINE)
_MARKUP = re.compile(rf"{_BLOCK.pattern}|{_SPAN.pattern}|(?<= )::(?= )|^:{{1,2}} *+$", re.MULTILINE)
_BOXED = {"note", "descriptive", "monster"}


def _keep_words(lines: list[Line], reading: Reading) -> list[Line]:
    text = joined(lines)
    has_break = ("\\page" in text or "\\column" in text) and _BREAK.search(text)
    if not (has_break or "renderer" in reading.front_matter or ("{{" in text and any(ProseSearch(_BLOCK, text)))):
        return lines
    sheet = _STYLE_SHEET.match(text) if reading.front_matter else None
    first = sheet or next(iter(ProseSearch(_MARKUP, text)), None)
    if first is None:
        return lines
    reading.unsupported(
        "Homebrewery's {{blocks}} and styles",
        "their words print plainly",
        "For a ruled box, put the words between '::: box' and ':::'.",
        number_at(lines, text, first.end()),
    )
    return _plain_lines(lines[sheet[0].count("\n") + 1 :] if sheet else lines)


def _plain_lines(lines: list[Line]) -> list[Line]:
    # What ends each open block: a fence for those that print in a box, else a blank line.
    closers: list[str] = []
    result: list[Line] = []
    is_code = False
    # Three colons are one of our own fences, if the file opens any.
    has_fences = any(re.match(r" *+:{3,}+ *+\S", line.text) for line in lines)
    for line in lines:
        text = line.text
        is_code ^= text.lstrip().startswith("```")
        if is_code:
            pass
        elif opener := _OPENER.match(text):
            is_boxed = not _BOXED.isdisjoint(opener[1].split(","))
            closers.append(":::" if is_boxed else "")
            text = "::: box" if is_boxed else ""
        elif _CLOSER.match(text):
            text = closers.pop() if closers else ""
        elif _SPACER.match(text) and not (has_fences and ":::" in text):
            text = ""
        else:
            text = _plain_text(text)
        result.append(Line(line.number, text))
    return result


def _plain_text(text: str) -> str:
    # Spans nest, though never deeply.
    for _ in range(4):
        text = _SPAN.sub(lambda span: span[1] or "", text)
    text = _INJECTED_STYLE.sub("", text)
    term, colons, meaning = text.partition("::")
    if colons and term.strip() and not text.lstrip().startswith("|"):
        return f"{term.rstrip()} {meaning.strip()}  "
    return text


CONSTRUCT = Construct(rewrite=_keep_words)
