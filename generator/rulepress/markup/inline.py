"""Python-Markdown, set up with the constructs and kept from inputs that would make its inline stage slow."""

import re
import string
from collections.abc import Callable, Iterable, Sequence
from xml.etree.ElementTree import Element, ElementTree

from markdown import Markdown, treeprocessors
from markdown.blockparser import BlockParser
from markdown.inlinepatterns import InlineProcessor
from markdown.util import ETX, INLINE_PLACEHOLDER_RE, STX, AtomicString

from rulepress.markup.blocks import BlockReader
from rulepress.markup.construct import Block, Construct
from rulepress.markup.lines import Line, joined
from rulepress.markup.reading import Reading

MAX_MARKS = 2_000
MAX_OPEN_BRACKETS = 20

# The signs of Python-Markdown's own patterns: emphasis, code, links, HTML and escapes.
_STOCK_SIGN = r"\[\[?|[*_`<&\\]"
_BRACKET = re.compile(r"\\.|[\[\]]")
_OPEN_TARGET = re.compile(r"""\]\((?!(?:[^()"']|\([^()"']*+\))*+(?:(?<= )(?:"[^"]*+"|'[^']*+') *+)?\))""")
# One or two like marks after a space or "(", words with none, and the same marks before a space or punctuation.
_SIMPLE_EMPHASIS = re.compile(r"([*_](?<![^\s(].)(?:(?<=\*)\*|(?<=_)_)?)(?=\w)([^*_\n]++)(?<!\s)\1(?![^\s.,;:!?)])")
_ESCAPED = re.compile(f"{STX}([0-9]+){ETX}")

# Gives what stands for a match, or None to leave it as typed.
Handler = Callable[[re.Match[str], "Converter"], Element | str | None]


class Converter(Markdown):
    """Turns lines into HTML. It is slow to make, so one serves file after file."""

    reading: Reading

    def __init__(self, constructs: Sequence[Construct]) -> None:
        super().__init__(output_format="html")
        self.ESCAPED_CHARS = list(string.punctuation)
        self.preprocessors.deregister("normalize_whitespace")
        self.preprocessors.deregister("html_block")
        # The only line ends left are the author's, so counting them finds each link and image.
        self.treeprocessors.deregister("prettify")
        self._sign = re.compile("|".join([_STOCK_SIGN, *(each.sign for each in constructs if each.sign)]))
        blocks = [block for construct in constructs for block in construct.blocks]
        self._blocks = {
            opener: [block for block in blocks if not block.openers or opener in block.openers]
            for opener in "".join(block.openers for block in blocks)
        }
        self._blocks_for_any = [block for block in blocks if not block.openers]
        self._inline_stage = _InlineStage(self, self._sign)
        self.treeprocessors.register(self._inline_stage, "inline", 20)
        self._not_extended = list(constructs)

    def html(self, lines: list[Line], reading: Reading) -> str:
        """Convert one file's lines."""
        text = joined(lines)
        for construct in [each for each in self._not_extended if each.needed_for in text]:
            self._not_extended.remove(construct)
            if construct.extend:
                construct.extend(self)
                self._inline_stage.take_patterns()
        self.reset()
        self.reading = reading
        self.parser = _Parser(self, lines)
        return self.convert(text)

    def blocks_for(self, line: Line) -> list[Block]:
        """The kinds of block that could start at this line, in the order in which to try them."""
        return self._blocks.get(line.text.lstrip(" ")[:1], self._blocks_for_any)

    def add_pattern(self, name: str, pattern: str, handler: Handler, priority: int, *, in_links: bool = True) -> None:
        """Register an inline pattern. Higher priorities go first: code is 190, links 160, HTML 90 and emphasis 60."""
        kind = _Pattern if in_links else _PatternOutsideLinks
        self.inlinePatterns.register(kind(pattern, self, handler), name, priority)

    def plain(self, text: str) -> str:
        """Matched text without the placeholders that earlier patterns left in it."""
        stash = self._inline_stage.stashed_nodes

        def restored(placeholder: re.Match[str]) -> str:
            node = stash.get(placeholder[1], "")
            return self.plain(node if isinstance(node, str) else "".join(node.itertext()))

        return _ESCAPED.sub(lambda code: chr(int(code[1])), INLINE_PLACEHOLDER_RE.sub(restored, text))

    def prepared(self, text: str, line: int) -> str:
        """The text of one paragraph or cell, marked as finished if it has no markup or far too much."""
        marks = len(self._sign.findall(text))
        if marks > MAX_MARKS:
            cause = f"This paragraph has more than {MAX_MARKS:,} formatting marks, such as * and [."
            self.reading.error(cause, "Split it with blank lines, or fence it as code with ```.", line)
        elif text.count("[") + text.count("](") > MAX_OPEN_BRACKETS and _open_brackets(text) > MAX_OPEN_BRACKETS:
            cause = f"This paragraph has more than {MAX_OPEN_BRACKETS} brackets open at once."
            self.reading.error(cause, "Close them, or write \\[ for a bracket that is only text.", line)
        else:
            return text if marks else AtomicString(text)
        # In the stash, it is out of reach of any construct that would read it again.
        return AtomicString(self.htmlStash.store(text.replace("&", "&amp;").replace("<", "&lt;")))


class _InlineStage(treeprocessors.InlineProcessor):
    """Python-Markdown's, which is slow to try each pattern on each piece of text."""

    def __init__(self, converter: Converter, sign: re.Pattern[str]) -> None:
        super().__init__(converter)
        self._sign = sign

    def take_patterns(self) -> None:
        """Call this when patterns have been registered. A list is quicker to index than their registry."""
        patterns = list(self.md.inlinePatterns)
        self.inlinePatterns = patterns  # type: ignore[assignment]
        self._searches = [pattern.getCompiledRegExp().search for pattern in patterns]

    def run(self, tree: Element, ancestors: list[str] | None = None) -> Element:
        for element in list(tree.iter()):
            if element.text and not isinstance(element.text, AtomicString):
                self._take_simple_emphasis(element, element.text)
        return super().run(tree, ancestors)

    def _take_simple_emphasis(self, element: Element, text: str) -> None:
        """Most marked text holds only bold and italic words, which one pattern finds."""
        first, *others = _SIMPLE_EMPHASIS.split(text)
        marks, insides, tails = others[::3], others[1::3], others[2::3]
        words = " ".join((first, *insides, *tails))
        if not others or "{" in words or self._sign.search(words):
            return
        element.text = AtomicString(first)
        for place, (mark, inside, tail) in enumerate(zip(marks, insides, tails, strict=True)):
            child = Element("em" if len(mark) == 1 else "strong")
            child.text = AtomicString(inside)
            child.tail = AtomicString(tail)
            element.insert(place, child)

    def _InlineProcessor__handleInline(self, data: str, patternIndex: int = 0) -> str:
        """Start at the first pattern that is found at all. If this private name changes, only the time does."""
        if not isinstance(data, AtomicString):
            for index, search in enumerate(self._searches[patternIndex:], patternIndex):
                if search(data):
                    return super()._InlineProcessor__handleInline(data, index)  # type: ignore[misc,no-any-return]
        return data


class _Parser(BlockParser):
    def __init__(self, converter: Converter, lines: list[Line]) -> None:
        self._converter = converter
        self._lines = lines

    def parseDocument(self, lines: Iterable[str]) -> ElementTree:
        root = Element(self._converter.doc_tag)
        BlockReader(self._converter, root, self._lines).read()
        return ElementTree(root)


class _Pattern(InlineProcessor):
    def __init__(self, pattern: str, converter: Converter, handler: Handler) -> None:
        super().__init__(pattern, converter)
        self._converter = converter
        self._handler = handler

    def handleMatch(self, m: re.Match[str], data: str) -> tuple[Element | str | None, int | None, int | None]:  # type: ignore[override]
        node = self._handler(m, self._converter)
        return (None, None, None) if node is None else (node, m.start(), m.end())


class _PatternOutsideLinks(_Pattern):
    ANCESTOR_EXCLUDES = ("a",)


def _open_brackets(text: str) -> int:
    """The most that are open at once: the link patterns search on from every one of them."""
    depth = 0
    most = 0
    for bracket in _BRACKET.findall(text):
        depth = max(0, depth + (bracket == "[") - (bracket == "]"))
        most = max(most, depth)
    return most + len(_OPEN_TARGET.findall(text))
