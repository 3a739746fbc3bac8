"""From Markdown text to a tree, stage by stage."""

import re

from lxml import etree, html
from lxml.html import HtmlElement
from markdown import Markdown

from rulepress.markup import inline
from rulepress.markup.blocks import LineParser
from rulepress.markup.limits import overlong_run, too_big
from rulepress.markup.syntax import ATTRIBUTES, id_and_classes
from rulepress.markup.tags import TagPass
from rulepress.problems import Report
from rulepress.text import unmarked

_UNPRINTABLE = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
_NUMERIC_REFERENCE = re.compile(r"&#(?:0*+([0-9]{1,7})(?![0-9])|[xX]0*+([0-9a-fA-F]{1,6})(?![0-9a-fA-F]));?")
_FRONT_MATTER = re.compile(r"\n*+--- *\n((?:[\w-]+:.*\n)(?:(?:[\w-]+:.*|[ \t#].*|- .*|)\n)*?)(?:---|\.\.\.) *$", re.M)
_METADATA = re.compile(r"^(title|subtitle|author|lang): +([^\s|>\[{].*)", re.MULTILINE | re.IGNORECASE)
_SCRIPT_LINK = re.compile(r"(?:javascript|vbscript|data):", re.IGNORECASE)


def read_document(text: str, file: str, report: Report, curly: bool) -> HtmlElement:
    text = _UNPRINTABLE.sub(" ", re.sub(r"\r\n?", "\n", text))
    if line := overlong_run(text):
        report.extend(too_big(file, line).problems)
        return html.Element("div")
    metadata, text = _split_front_matter(text)
    try:
        root = _tree(TagPass(_render(text, file, report), file, report, curly).run())
    except RecursionError:
        cause = "Tags or formatting marks are nested too deeply to read."
        report.error(cause, "Look for tags that are never closed, or long runs of * or _.", file)
        root = html.Element("div")
    root.attrib.update(metadata)
    _class_images(root)
    _drop_script_links(root, file, report)
    return root


def _split_front_matter(text: str) -> tuple[dict[str, str], str]:
    """Its place is kept with blank lines, so that line numbers hold."""
    block = _FRONT_MATTER.match(text)
    if not block:
        return {}, text
    metadata = {f"data-{key.lower()}": _unquoted(value.strip()) for key, value in _METADATA.findall(block[1])}
    return metadata, "\n" * block[0].count("\n") + text[block.end() :]


def _unquoted(value: str) -> str:
    if value[0] == value[-1] and value[0] in "\"'":
        return value[1:-1].replace("''" if value[0] == "'" else '\\"', value[0])
    return value


def _render(text: str, file: str, report: Report) -> str:
    md = Markdown(output_format="html")
    md.parser = LineParser(md, file, report)
    md.preprocessors.deregister("normalize_whitespace")
    md.preprocessors.deregister("html_block")
    # The only line ends left are the author's, so counting them finds each link and image.
    md.treeprocessors.deregister("prettify")
    inline.configure(md)
    return _UNPRINTABLE.sub("", _NUMERIC_REFERENCE.sub(_printable, md.convert(text)))


def _printable(reference: re.Match[str]) -> str:
    code = int(reference[1]) if reference[1] else int(reference[2], 16)
    is_text = code <= 0x10FFFF and not _UNPRINTABLE.match(chr(code)) and unmarked(chr(code)) == chr(code)
    return reference[0] if is_text else "\ufffd"


def _tree(markup: str) -> HtmlElement:
    parser = html.HTMLParser()
    body = html.document_fromstring(f"<html><body>{markup}</body></html>", parser=parser).body
    # Past its depth limit the parser stops quietly, and the rest of the text would be lost.
    if any(error.level == etree.ErrorLevels.FATAL for error in parser.error_log):
        raise RecursionError
    root = html.Element("div")
    if body is not None:
        root.text = body.text
        root.extend(list(body))
    return root


def _class_images(root: HtmlElement) -> None:
    for image in root.iter("img"):
        if image.tail and (attributes := ATTRIBUTES.match(image.tail)):
            image.tail = image.tail[attributes.end() :]
            image.attrib.update(id_and_classes(attributes))


def _drop_script_links(root: HtmlElement, file: str, report: Report) -> None:
    for link in list(root.iter("a")):
        if scheme := _SCRIPT_LINK.match("".join(link.get("href", "").split())):
            cause = f"A '{scheme[0].lower()}' link was left out, though its text was kept."
            report.warn(cause, "Link to a web address or a heading.", file, int(link.attrib["data-line"]))
            link.drop_tag()
