"""One pass over rendered HTML: number its lines, and sort real tags from look-alikes and from code."""

import re
from html import escape

from rulepress.markup.quotes import curl
from rulepress.problems import Report

# Carries a line number for text that has no element of its own, and is left out of the result.
BARE = "rulepress-line"


def _names(text: str) -> frozenset[str]:
    return frozenset(text.split())


_LINED = _names("h1 h2 h3 h4 h5 h6 table tr ol ul li img a p div blockquote pre hr")
BLOCK_TAGS = (_LINED - {"a", "img"}) | _names(
    "article aside caption center col colgroup dd details dl dt figcaption figure footer header nav "
    "section summary tbody td tfoot th thead"
)
_CODE = _names("code pre kbd samp tt")
_INLINE = _CODE | _names(
    "a abbr b bdi bdo big cite del dfn em font i ins mark q rp rt ruby s small span strike strong sub sup time u var"
)
_NEED_NO_END = (BLOCK_TAGS - _names("article center details figure header section summary")) | _names("br img wbr")
_DROPPED_WHOLE = _names(
    "applet audio canvas frameset iframe math noscript object script select style svg template textarea video"
)
_DROPPED = _DROPPED_WHOLE | _names("base button embed form frame input link meta param source")
_FLAGS = _names("alt border compact hidden markdown noshade nowrap open reversed")

_VALUE = r"""(?:"[^"<]*+"|'[^'<]*+'|[^\s<>]++)"""
_ATTRIBUTE = re.compile(rf"""[\s/]*+([^\s"'=<>/]++)(\s*+=\s*+{_VALUE})?+""")
_TAG = re.compile(
    rf"<(?:(?P<comment>!--)|(?P<end>/?)(?P<name>[a-zA-Z][\w-]*+)(?P<rest>(?:{_ATTRIBUTE.pattern})*+[\s/]*+)>)?"
)
_LINE = re.compile(r' data-line="([0-9]{1,9})"')


class TagPass:
    def __init__(self, html: str, file: str, report: Report, curly: bool) -> None:
        self._html = html
        self._file = file
        self._report = report
        self._curly = curly
        self._output: list[str] = []
        self._never_closed: set[str] = set()
        self._closed = {name.lower() for name in re.findall(r"</([\w-]+)", html)}
        self._line = 1
        self._code_depth = 0
        self._last_character = " "

    def run(self) -> str:
        at = 0
        while tag := _TAG.search(self._html, at):
            self._text(self._html[at : tag.start()])
            at = self._tag(tag)
            self._line += self._html.count("\n", tag.start(), at)
        self._text(self._html[at:])
        return "".join(self._output)

    def _text(self, text: str) -> None:
        if text:
            self._line += text.count("\n")
            if self._curly and not self._code_depth:
                text = curl(text, self._last_character)
            self._output.append(text)
            self._last_character = text[-1]

    def _tag(self, tag: re.Match[str]) -> int:
        """Write what stands for this tag, and give the place to read on from."""
        name = (tag["name"] or "").lower()
        if tag["comment"] and (end := self._find("-->", tag.end())):
            return end
        if name in _DROPPED and (tag["end"] or name in self._closed or not _has_loose_words(tag)):
            return self._drop(name, tag)
        if name == BARE or self._is_real(name, tag):
            self._keep(name, tag)
        else:
            self._output.append(escape(tag[0], quote=False))
        return tag.end()

    def _is_real(self, name: str, tag: re.Match[str]) -> bool:
        known = name in _NEED_NO_END or (name in self._closed and (name in _INLINE or name in BLOCK_TAGS))
        return known and not _has_loose_words(tag)

    def _keep(self, name: str, tag: re.Match[str]) -> None:
        if line := _LINE.search(tag["rest"]):
            self._line = int(line[1])
        if name in _CODE:
            self._code_depth = max(0, self._code_depth + (-1 if tag["end"] else 1))
        if name in BLOCK_TAGS or name in (BARE, "br"):
            self._last_character = " "
        if name in _LINED and not tag["end"]:
            self._output.append(f'<{name} data-line="{self._line}"{_LINE.sub("", tag["rest"])}>')
        elif name != BARE:
            self._output.append(tag[0])

    def _drop(self, name: str, tag: re.Match[str]) -> int:
        if tag["end"]:
            return tag.end()
        self._report.warn(
            f"The <{name}> tag was left out, because it has no place in print.",
            f"Remove it, or write \\<{name}> to print it as text.",
            self._file,
            self._line,
        )
        return (name in _DROPPED_WHOLE and self._find(rf"</{name}\s*>", tag.end())) or tag.end()

    def _find(self, closer: str, start: int) -> int | None:
        if closer not in self._never_closed:
            if found := re.compile(closer, re.IGNORECASE).search(self._html, start):
                return found.end()
            self._never_closed.add(closer)
        return None


def _has_loose_words(tag: re.Match[str]) -> bool:
    """True of `<a friend>` and `<small item>`, which are placeholders and not HTML."""
    attributes = _ATTRIBUTE.findall(tag["rest"].rstrip("/ \n"))
    return bool(attributes) and not any(value or name.lower() in _FLAGS for name, value in attributes)
