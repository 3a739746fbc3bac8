"""A line of `#tags` at the top or foot of a note. It files the note, as tags in front matter do, and doesn't print."""

import re

from rulepress.markup.construct import Construct
from rulepress.markup.lines import Line, ProseSearch, joined
from rulepress.markup.reading import Reading

# A title may stand above them.
TOP_LINES = 2
_LINE = re.compile(r"^(?:\*{0,2}[Tt]ags[:*]{1,4} *+)?(?:#[^\W\d_][\w/-]*+[ ,]*+)++$", re.MULTILINE)


def _take_tags(lines: list[Line], reading: Reading) -> list[Line]:
    if reading.is_table_file or reading.surroundings.is_project:
        return lines
    found = {each[0] for each in ProseSearch(_LINE, joined(lines))}
    filled = [line for line in lines if not line.is_blank] if found else []
    tagged = [line for line in (*filled[:TOP_LINES], *filled[-1:]) if line.text in found]
    tags = {tag.casefold() for line in tagged for tag in re.findall(r"#([\w/-]+)", line.text)}
    if tags & {"secret", "secrets"}:
        reading.front_matter["secret"] = True
    return [Line(line.number, "") if line in tagged else line for line in lines]


CONSTRUCT = Construct(rewrite=_take_tags)
