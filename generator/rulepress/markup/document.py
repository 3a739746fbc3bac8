"""From Markdown text to a tree, stage by stage."""

import re

from lxml import etree, html
from lxml.html import HtmlElement

from rulepress.disk.text import unmarked
from rulepress.markup.constructs.curly_quotes import curl
from rulepress.markup.front_matter import details_of, split_front_matter
from rulepress.markup.inline import Converter
from rulepress.markup.limits import overlong_run, too_big
from rulepress.markup.lines import Line
from rulepress.markup.reading import Reading
from rulepress.markup.registry import CONSTRUCTS
from rulepress.markup.tags import TagPass
from rulepress.markup.tree import new_parser

_UNPRINTABLE = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
_NUMERIC_REFERENCE = re.compile(r"&#(?:0*+([0-9]{1,7})(?![0-9])|[xX]0*+([0-9a-fA-F]{1,6})(?![0-9a-fA-F]));?")
_RESPELLINGS = [construct.respell for construct in CONSTRUCTS if construct.respell]
# A converter is taken from here while it works, so no two threads share one, and one that fails is not used again.
_idle_converters: list[Converter] = []


def read_document(text: str, reading: Reading) -> HtmlElement:
    """Run every stage on one file's text."""
    text = _UNPRINTABLE.sub(" ", re.sub(r"\r\n?", "\n", text))
    if line := overlong_run(text):
        reading.report.extend(too_big(reading.file, line).problems)
        return html.Element("div")
    has_title_line = text.startswith("%")
    reading.front_matter, text = split_front_matter(text, reading.file, reading.report)
    reading.is_pandoc = has_title_line and bool(reading.front_matter)
    lines = [Line(number, each) for number, each in enumerate(text.split("\n"), 1)]
    for construct in CONSTRUCTS:
        if construct.rewrite and lines:
            lines = construct.rewrite(lines, reading)
    try:
        respellings = [] if reading.is_table_file else _RESPELLINGS
        root = _tree(TagPass(_render(lines, reading), reading, respellings).run())
    except RecursionError:
        cause = "Tags or formatting marks are nested too deeply to read."
        reading.error(cause, "Look for tags that are never closed, or long runs of * or _.", None)
        root = html.Element("div")
    for construct in CONSTRUCTS:
        if construct.finish:
            construct.finish(root, reading)
    for name, value in details_of(reading.front_matter).items():
        root.set(f"data-{name}", curl(value))
    return root


def _render(lines: list[Line], reading: Reading) -> str:
    try:
        converter = _idle_converters.pop()
    except IndexError:
        converter = Converter(CONSTRUCTS)
    markup = converter.html(lines, reading)
    _idle_converters.append(converter)
    return _UNPRINTABLE.sub("", _NUMERIC_REFERENCE.sub(_printable, markup))


def _printable(reference: re.Match[str]) -> str:
    code = int(reference[1]) if reference[1] else int(reference[2], 16)
    is_text = code <= 0x10FFFF and not _UNPRINTABLE.match(chr(code)) and unmarked(chr(code)) == chr(code)
    return reference[0] if is_text else "\ufffd"


def _tree(markup: str) -> HtmlElement:
    parser = new_parser()
    body = html.document_fromstring(f"<html><body>{markup}</body></html>", parser=parser).body
    # Past its depth limit the parser stops quietly, and the rest of the text would be lost.
    if any(error.level == etree.ErrorLevels.FATAL for error in parser.error_log):
        raise RecursionError
    root = parser.makeelement("div")
    if body is not None:
        root.text = body.text
        root.extend(list(body))
    return root
