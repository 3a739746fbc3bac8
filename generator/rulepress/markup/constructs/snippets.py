"""MkDocs's `--8<-- "file.md"` and mdBook's `{{#include file.md}}`, which embed that note."""

import re

from rulepress.markup.construct import Construct
from rulepress.markup.lines import Edit, Line, ProseSearch, edited, joined
from rulepress.markup.reading import Reading

_FILE = r"[\w./ -]+?\.md"
_SNIPPET = re.compile(rf"""^ *+(?:-+8<-+ ["'](?P<a>{_FILE})["']|\{{\{{ ?#include (?P<b>{_FILE}) ?\}}\}}) *+$""", re.M)


def _as_embeds(lines: list[Line], reading: Reading) -> list[Line]:
    text = joined(lines)
    if reading.is_table_file or reading.surroundings.is_project or not ("8<" in text or "#include" in text):
        return lines
    found = ProseSearch(_SNIPPET, text)
    return edited(lines, [Edit(*each.span(), each[0].replace(each[0].strip(), _embed(each))) for each in found])


def _embed(snippet: re.Match[str]) -> str:
    return f"![[{snippet['a'] or snippet['b']}]]"


CONSTRUCT = Construct(rewrite=_as_embeds)
