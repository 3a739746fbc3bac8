"""TeX maths between dollar signs. A simple formula prints as a line of text; any other as typed, with a warning."""

import re
from xml.etree.ElementTree import Element

from lxml.html import HtmlElement
from markdown.util import AtomicString

from rulepress.markup.construct import Construct
from rulepress.markup.formulas import formula_as_html
from rulepress.markup.inline import Converter
from rulepress.markup.reading import Reading
from rulepress.markup.tree import line_of

# Pandoc's rule, which leaves prices alone: no space inside either sign, and no digit after the second.
_MATHS = r"\$(?<![\\\w$]\$)(?:\$([^$\x02]++)\$\$(?!\$)|(?!\s)([^$\n\x02]++)(?<![\s\\])\$(?![\w$]))"
_FORMULA = re.compile(r"\\[A-Za-z]|[\^_=]|^[A-Za-z]$|[\w)] ?[-+*/<>] ?[A-Za-z(]|[A-Za-z] ?[-+*/<>] ?\d")
_FIGURE = re.compile(r"[-+<>]?(?:\d*+d)?\d*+(?:[-+:./]\d++|\+)?")


def _source(found: re.Match[str], converter: Converter) -> Element | str | None:
    source = found[1] or found[2]
    # "$$" is a price band in many a list of inns, so the text between must look like a formula.
    is_formula = _FORMULA.search(source.strip()) or (_FIGURE.fullmatch(source) and source.strip("-+<>"))
    if converter.reading.is_table_file or not is_formula or "**" in source:
        return None
    if plain := formula_as_html(source):
        return converter.htmlStash.store(plain)
    code = Element("code", {"class": "maths"})
    code.text = AtomicString(source.strip().replace("&", "&amp;"))
    return code


def _extend(converter: Converter) -> None:
    converter.add_pattern("maths", _MATHS, _source, 185)


def _warn(root: HtmlElement, reading: Reading) -> None:
    if (code := root.find(".//code[@class='maths']")) is not None:
        remedy = "Write it with plain signs such as × and ², or write \\$ for a dollar sign."
        reading.unsupported("TeX maths", "the source prints as typed", remedy, line_of(code))


CONSTRUCT = Construct(extend=_extend, finish=_warn)
