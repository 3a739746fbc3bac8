"""Python-Markdown's inline stage, tuned for rules text and kept from slow inputs."""

import re
import string

from markdown import Markdown
from markdown.inlinepatterns import (
    AutolinkInlineProcessor,
    SimpleTagInlineProcessor,
    SimpleTextInlineProcessor,
    SubstituteTagInlineProcessor,
)
from markdown.util import AtomicString

from rulepress.problems import Report
from rulepress.text import TAG_END, TAG_START

MAX_MARKS = 2_000
MAX_OPEN_BRACKETS = 20

_MARK = re.compile(r"[*_~`\[<&\\]| \n|://")
_BRACKET = re.compile(r"\\.|[\[\]]")
_OPEN_TARGET = re.compile(r"""\]\((?!(?:[^()"']|\([^()"']*+\))*+(?:(?<= )(?:"[^"]*+"|'[^']*+') *+)?\))""")
# A lone asterisk inside a sum: 2*d6, STR*2, (d6+1)*10, STR*DEX. In "*d6*s" it closes italics.
_TIMES = (
    rf"((?<=[\d)%{TAG_END}])\*(?=[^\W_]|[({TAG_START}])(?!s\b)"
    rf"|(?<=[^\W_])\*(?=\(?d?\d|{TAG_START})"
    r"|(?<=[A-Z])\*(?=\(?[A-Z]))"
)
_BRACES = r"(\{\{[^{}\x02]*+\}\})"
# Punctuation after an address belongs to the sentence.
_BARE_ADDRESS = rf"""(?<![^\s(*_])(https?://[^\s<>"*\x02{TAG_START}]*[^\s<>"'*_\x02{TAG_START}.,:;!?)\]])"""


class _BareLink(AutolinkInlineProcessor):
    ANCESTOR_EXCLUDES = ("a",)


def configure(md: Markdown) -> None:
    md.ESCAPED_CHARS = list(string.punctuation)
    patterns = md.inlinePatterns
    patterns.register(SubstituteTagInlineProcessor(r"\\(?=\n)", "br"), "backslash_break", 101)
    patterns.register(SubstituteTagInlineProcessor(r"  (?=\n)", "br"), "linebreak", 100)
    patterns.register(_BareLink(_BARE_ADDRESS, md), "bare_link", 77)
    patterns.register(SimpleTextInlineProcessor(_BRACES), "braces", 76)
    patterns.register(SimpleTextInlineProcessor(_TIMES), "times", 75)
    patterns.register(SimpleTagInlineProcessor(r"(~~)(?!\s)((?:[^~]|~(?!~))++)(?<!\s)~~", "del"), "strike", 40)


def prepared(text: str, file: str, line: int, report: Report) -> str:
    """The text of one paragraph or cell, marked as finished if it has no markup or far too much."""
    marks = len(_MARK.findall(text))
    if marks > MAX_MARKS:
        cause = f"This paragraph has more than {MAX_MARKS:,} formatting marks, such as * and [."
        report.error(cause, "Split it with blank lines, or fence it as code with ```.", file, line)
    elif marks > MAX_OPEN_BRACKETS and _open_brackets(text) > MAX_OPEN_BRACKETS:
        cause = f"This paragraph has more than {MAX_OPEN_BRACKETS} brackets open at once."
        report.error(cause, "Close them, or write \\[ for a bracket that is only text.", file, line)
    elif marks:
        return text
    return AtomicString(text)


def _open_brackets(text: str) -> int:
    """The most that are open at once: the link patterns search on from every one of them."""
    depth = most = 0
    for bracket in _BRACKET.findall(text):
        depth = max(0, depth + (bracket == "[") - (bracket == "]"))
        most = max(most, depth)
    return most + len(_OPEN_TARGET.findall(text))
