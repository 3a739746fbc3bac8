"""`==Highlighted==` text."""

from rulepress.markup.construct import Construct
from rulepress.markup.inline import Converter


def _extend(converter: Converter) -> None:
    from pymdownx.mark import MarkExtension

    MarkExtension(smart_mark=True).extendMarkdown(converter)


CONSTRUCT = Construct(extend=_extend, needed_for="==", sign="==")
