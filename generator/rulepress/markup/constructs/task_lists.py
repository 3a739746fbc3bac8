"""List items that open with a box to tick, `[ ]` or `[x]`. `tags.py` draws the box that pymdown gives them."""

from xml.etree.ElementTree import Element

from markdown.treeprocessors import Treeprocessor
from pymdownx.tasklist import TasklistExtension

from rulepress.markup.construct import Construct
from rulepress.markup.inline import Converter


class _LoneBoxes(Treeprocessor):
    """Lets a box with no words, left for the reader to write beside, count as a task."""

    def run(self, root: Element) -> None:
        for item in root.iter("li"):
            for holder in (item, *item[:1]):
                if holder.text in ("[ ]", "[x]", "[X]"):
                    holder.text += " \u00a0"


def _extend(converter: Converter) -> None:
    TasklistExtension().extendMarkdown(converter)
    converter.treeprocessors.register(_LoneBoxes(converter), "lone_boxes", 26)


CONSTRUCT = Construct(extend=_extend)
