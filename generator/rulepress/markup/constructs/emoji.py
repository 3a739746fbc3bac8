"""GitHub's names for emoji, such as `:game_die:`, and the codes of icon sets, which we don't have."""

import re
from xml.etree.ElementTree import Element

from lxml.html import HtmlElement

from rulepress.markup.construct import Construct
from rulepress.markup.inline import Converter
from rulepress.markup.reading import Reading
from rulepress.markup.tree import line_of

_NAME = r":(?<!\w:)[a-z][a-z0-9_+-]{1,40}+:(?![a-z_])"
# Those of Obsidian's Iconize, Material for MkDocs, and Font Awesome in docsify.
_ICON = (
    r":(?<!\w:)(?:(?:Fa[srb]|Li|Ra|Ri|Ti|Ib|Bo[bs]?|Oc|Si|Co|Fi|Luc|Gi)[A-Z0-9][A-Za-z0-9]{1,40}+"
    r"|fa(?:[srlbd]|-[a-z]{4,7})?(?: fa-[a-z0-9-]{1,40}+){1,5}+"
    r"|(?:material|fontawesome|octicons|simple|lucide)-[a-z0-9-]{1,60}+):(?!\w)(?:\{[^{}\n]*+\})? ?"
)


def _icon(found: re.Match[str], converter: Converter) -> Element | None:
    return None if converter.reading.is_table_file else Element("span", {"data-icon": "unknown"})


def _drop_icons(root: HtmlElement, reading: Reading) -> None:
    for icon in root.findall(".//span[@data-icon='unknown']"):
        remedy = "Where one means something, put an emoji or a picture in its place."
        reading.unsupported("the codes of an icon set", "the icons are left out", remedy, line_of(icon))
        icon.drop_tree()


def _emoji(found: re.Match[str], converter: Converter) -> str | None:
    if converter.reading.is_table_file:
        return None
    # The list is large, and few books need it. pymdown's own extension would copy it at every start.
    from pymdownx import gemoji_db

    entry = gemoji_db.emoji.get(gemoji_db.aliases.get(found[0], found[0]), {})
    codes = entry.get("unicode_alt") or entry.get("unicode")
    return "".join(chr(int(code, 16)) for code in codes.split("-")) if codes else None


def _extend(converter: Converter) -> None:
    converter.add_pattern("emoji", _NAME, _emoji, 74)
    converter.add_pattern("icon", _ICON, _icon, 86)


CONSTRUCT = Construct(extend=_extend, finish=_drop_icons)
