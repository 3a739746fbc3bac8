"""Code that another program would run or draw, such as Mermaid and Dataview. It prints as code, with a warning."""

import re

from lxml.html import HtmlElement

from rulepress.markup.blocks import BlockReader
from rulepress.markup.construct import Block, Construct
from rulepress.markup.constructs.code import FENCE, take_fenced
from rulepress.markup.lines import joined
from rulepress.markup.reading import Reading
from rulepress.markup.tree import line_of, replace_with_text

_DIALECTS = {
    "mermaid": "Mermaid diagrams",
    "plantuml": "PlantUML diagrams",
    "dataview": "Dataview",
    "dataviewjs": "Dataview",
    "query": "Obsidian's queries",
    "base": "Obsidian's queries",
    "tasks": "Obsidian's queries",
    "leaflet": "Leaflet maps",
    "math": "TeX maths",
    **dict.fromkeys(("encounter", "encounter-table"), "Initiative Tracker's encounters"),
    **dict.fromkeys(("button", "meta-bind", "meta-bind-button", "meta-bind-embed"), "Obsidian's buttons and fields"),
    **dict.fromkeys(("chart", "timeline", "calendarium", "chronos", "zoommap"), "Obsidian's charts and timelines"),
    **dict.fromkeys(("columns", "col", "col-md", "tabs", "datacorejsx", "folder-overview"), "an Obsidian plug-in"),
}
# In a vault, a fence in any other language is a plug-in's.
_PLAIN_CODE = re.compile(
    r"te?xt|plain(?:text)?|none|ascii|md|markdown|ya?ml|json|toml|ini|csv|xml|html|css|js|javascript|py(?:thon)?"
    r"|(?:ba)?sh|shell|c|cpp|java|lua|rust|sql|diff"
)
_INLINE_DIALECTS = {
    "Dataview": re.compile(r"\$=|= *+(?:this\b|\[\[|[a-z]++\(|\(|\")"),
    "Obsidian's Dice Roller": re.compile(r"dice(?:[+-]|-mod)?: "),
    "Meta Bind's fields": re.compile(r"(?:INPUT|VIEW|BUTTON)\["),
    "Initiative Tracker's encounters": re.compile(r"encounter: "),
}
_PLAIN_ROLL = re.compile(r"dice(?:[+-]|-mod)?: *+([0-9]*+d[0-9%F][\w %+*/!<>=-]*+)(?:\|[\w|() -]*+)?")
_MAP_PICTURE = re.compile(r"""^image:[\s"'-]*+\[*+([^\[\]|\n"']+?\.\w{3,4})\b""", re.MULTILINE)
# Pandoc parts two lists with a comment in such a block.
_RAW = re.compile(r" {0,3}`{3,}+ *+\{=(\w++)\} *+$")


def _read_raw(reader: BlockReader) -> bool:
    """Pandoc's blocks for one format alone. Only HTML's can print."""
    line = reader.line
    if not ((raw := _RAW.match(line.text)) and (fence := FENCE.match(line.text))):
        return False
    inside = take_fenced(reader, fence)
    if raw[1] == "html":
        reader.add_html(joined(inside), line)
    else:
        remedy = "Put a picture, a table or plain words in its place."
        reader.reading.unsupported(f"raw {raw[1][:20]} blocks", "they are left out", remedy, line.number)
    return True


def _read_map(reader: BlockReader) -> bool:
    """Leaflet shows a picture, with markers that are kept in its own settings."""
    line = reader.line
    if not (fence := FENCE.match(line.text)) or fence[2].lower() != "leaflet":
        return False
    start = reader.at
    if not (picture := _MAP_PICTURE.search(joined(take_fenced(reader, fence)))):
        reader.at = start
        return False
    reader.add_prose("p", f"![[{picture[1]}]]").set("data-line", str(line.number))
    remedy = "To print them, draw them on the picture."
    reader.reading.unsupported("Leaflet's markers", "its maps print without them", remedy, line.number)
    return True


def _warn(root: HtmlElement, reading: Reading) -> None:
    for code in list(root.iter("code")):
        text = code.text or ""
        inline = (dialect for dialect, start in _INLINE_DIALECTS.items() if start.match(text))
        language = code.get("class", "").removeprefix("language-").lower()
        is_plugin = reading.surroundings.is_vault and "language-" in code.get("class", "") and language != "statblock"
        unknown = f"the plug-in block '{language[:30]}'" if is_plugin and not _PLAIN_CODE.fullmatch(language) else None
        if roll := _PLAIN_ROLL.fullmatch(text):
            replace_with_text(code, roll[1].strip())
        elif dialect := _DIALECTS.get(language) or next(inline, unknown):
            remedy = "Put a picture, a table or plain words in its place."
            reading.unsupported(dialect, "the source prints as typed", remedy, line_of(code))


CONSTRUCT = Construct(blocks=(Block(openers="`", read=_read_raw), Block(openers="`~", read=_read_map)), finish=_warn)
