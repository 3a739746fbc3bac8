"""`--` and `---` as dashes, except where hyphens mean something: `--flag`, `-8--5`, `-->` and addresses.

Python-Markdown's smarty would change all of those.
"""

import re

from rulepress.markup.construct import Construct
from rulepress.markup.inline import Converter

_HYPHENS = re.compile(
    r"\{\{[^{}]*+\}\}|(?:://|www\.)\S++|\[\[[^\[\]]*+\]\]"
    # A range from a signed number to one below zero.
    r"|(?<![\w-])[-−+][0-9]++ ?--[0-9]"
    # Hyphens after an escaped one are meant as hyphens too.
    r"|&#0*45;-++"
    r"|&lt;!?-++|-++&gt;|(?P<hyphens>-++)"
)
_DASHES = {"--": "–", "---": "—"}
_OPENERS = "([{“‘\"'/|="


def _respell(text: str, before: str) -> str:
    if "--" not in text:
        return text

    def dash(found: re.Match[str]) -> str:
        previous = text[found.start() - 1] if found.start() else before
        following = text[found.end() : found.end() + 1]
        starts_word = (previous.isspace() or previous in _OPENERS) and following.isalnum()
        # A flag, or the negative end of a range such as "-8 --5".
        if found["hyphens"] == "--" and starts_word:
            return found[0]
        return _DASHES.get(found["hyphens"], found[0])

    return _HYPHENS.sub(dash, text)


def _escaped_hyphen(found: re.Match[str], converter: Converter) -> str:
    # As a reference, it is still told from a typed hyphen when the text is respelled.
    return converter.htmlStash.store("&#45;")


def _extend(converter: Converter) -> None:
    converter.add_pattern("escaped_hyphen", r"\\(?<!\\\\)-(?=\\?-)|\\(?<=[-\x03]\\)-", _escaped_hyphen, 182)


CONSTRUCT = Construct(extend=_extend, respell=_respell)
