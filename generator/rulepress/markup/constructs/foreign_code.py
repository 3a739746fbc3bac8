"""Code that another program would run or draw, such as Mermaid and Dataview. It prints as code, with a warning."""

from lxml.html import HtmlElement

from rulepress.markup.construct import Construct
from rulepress.markup.reading import Reading
from rulepress.markup.tree import line_of

_DIALECTS = {
    "mermaid": "Mermaid diagrams",
    "plantuml": "PlantUML diagrams",
    "dataview": "Dataview",
    "dataviewjs": "Dataview",
    "query": "Obsidian's queries",
    "base": "Obsidian's queries",
    "tasks": "Obsidian's queries",
    "statblock": "Fantasy Statblocks",
    "leaflet": "Leaflet maps",
    "math": "TeX maths",
}
_INLINE_DIALECTS = {"= this.": "Dataview", "$= ": "Dataview", "dice: ": "Obsidian's Dice Roller"}


def _warn(root: HtmlElement, reading: Reading) -> None:
    for code in root.iter("code"):
        inline = (dialect for start, dialect in _INLINE_DIALECTS.items() if (code.text or "").startswith(start))
        if dialect := _DIALECTS.get(code.get("class", "").removeprefix("language-").lower()) or next(inline, None):
            remedy = "Put a picture, a table or plain words in its place."
            reading.unsupported(dialect, "the source prints as typed", remedy, line_of(code))


CONSTRUCT = Construct(finish=_warn)
