"""Secrets, which get the class `secret` however they were typed. No near miss may pass for public text."""

import re
from xml.etree.ElementTree import Element

from lxml.html import HtmlElement

from rulepress.markup.construct import Construct
from rulepress.markup.front_matter import is_secret_note
from rulepress.markup.inline import Converter
from rulepress.markup.lines import Line, joined, number_at
from rulepress.markup.reading import Reading
from rulepress.markup.tags import BLOCK_TAGS
from rulepress.markup.tree import line_of, parent_of

SECRET = "secret"
# Round an included file that is all secret, until its blocks are marked.
SECRET_NOTE = "included-secret"
# On the root of a file that is all secret; and in the referee's edition on each secret, with the word that labels it.
MARK = "data-secret"
_CLASS = re.compile(r"secrets?|callout-(?:\w+-)?secrets?(?:-.*)?", re.IGNORECASE)
# A mark that no other construct has taken, as when a space parts it from its words.
_LOOSE = re.compile(
    r" *+(?:\{(?::? *+(?:[#.][\w-]++ *+)*?\.|: *+| *+class=[\"']?)secrets?\b[^{}\n]*+\}"
    r"|(?<!\{)\{secret\}|\[ ?! ?secrets? ?\][-+:]?)",
    re.IGNORECASE,
)
_FENCE = re.compile(r"^\s*+::++ *+\{?\.?secret", re.IGNORECASE | re.MULTILINE)
# Marks that would be lost in reading: on a block of code, or on a span that is open at the end of its paragraph.
_LOST = re.compile(
    r"^ {0,3}(?:`{3,}+|~{3,}+) *+(?:\{ *+\.)?secrets?\b"
    r"|<span\b[^<>\n]*?class=[^<>=\n]*?\bsecret\b(?:(?!</span).)*?\n[ >]*+\n",
    re.IGNORECASE | re.MULTILINE | re.DOTALL,
)
_SPAN = r"(?i)<span\b[^<>\n]*?class=[^<>=\n]*?\bsecret\b[^<>]*+>"
_UNCLOSED = "data-cut-secret"
_UNOPENED = re.compile(r"\]\{:? *+\.secret", re.IGNORECASE)
_REMEDY = "Put '::: secret' alone on a line above the secret, and ':::' below it."
_CAUSE = "This doesn't mark the whole secret, which would print for everyone."
_MENTIONS = ".//text()[contains(translate(., 'SECRT', 'secrt'), 'secret')][not(ancestor::code or ancestor::pre)]"


def _refuse_lost_marks(lines: list[Line], reading: Reading) -> list[Line]:
    text = joined(lines)
    for found in _LOST.finditer(text) if "secret" in text.lower() else ():
        reading.error(_CAUSE, _REMEDY, number_at(lines, text, found.start()))
    return lines


def _unclosed(found: re.Match[str], converter: Converter) -> Element | None:
    """A span ends with its item, cell or heading, wherever its author closed it."""
    rest = found.string[found.end() :].lower()
    is_closed = rest.count("</span") > rest.count("<span")
    return None if is_closed else Element("span", {_UNCLOSED: "true"})


def _extend(converter: Converter) -> None:
    converter.add_pattern("unclosed_secret", _SPAN, _unclosed, 175)


def _finish(root: HtmlElement, reading: Reading) -> None:
    for span in root.iterfind(f".//span[@{_UNCLOSED}]"):
        reading.error(_CAUSE, _REMEDY, line_of(span))
    if is_secret_note(reading.front_matter):
        root.set(MARK, "")
    for text in root.xpath(_MENTIONS):
        holder = parent_of(text.getparent()) if text.is_tail else text.getparent()
        block = _block_of(holder, root)
        if _FENCE.search(text) or (_UNOPENED.search(text) and "[" not in block.text_content()):
            reading.error(_CAUSE, _REMEDY, line_of(holder))
        if mark := _LOOSE.search(text):
            # Amid a quotation, a call-out's opener takes all of that.
            quotes = list(block.iterancestors("blockquote")) if "[" in mark[0] else []
            setattr(text.getparent(), "tail" if text.is_tail else "text", _LOOSE.sub("", text))
            (quotes or [block])[0].classes.add(SECRET)
            if block is root:
                root.set(MARK, "")
    for element in root.findall(".//*[@class]"):
        if any(map(_CLASS.fullmatch, element.classes)):
            element.classes.add(SECRET)
            _settle(element, root)


def _block_of(element: HtmlElement, root: HtmlElement) -> HtmlElement:
    """What a loose mark stands for: its row, the item or quotation that it opens, or else its own block."""
    block = next((each for each in (element, *element.iterancestors()) if each.tag in BLOCK_TAGS), root)
    if block is root:
        return root
    parent = parent_of(block)
    is_opening = block.tag == "p" and parent.tag in ("li", "blockquote") and block is parent[0]
    return parent if is_opening or block.tag in ("td", "th") else block


def _settle(secret: HtmlElement, root: HtmlElement) -> None:
    """Put a paragraph in a box, since later stages may split or replace it. A box has its own label."""
    title = secret.find("p[@class='callout-title']")
    if title is not None and title.text_content().casefold() in ("secret", "secrets"):
        title.drop_tree()
    has_embed = secret.tag not in BLOCK_TAGS and secret.xpath("descendant-or-self::*[@data-embed]")
    block = _block_of(secret, root) if has_embed else secret
    if block.tag == "p":
        box = root.makeelement("div", {"class": SECRET, "data-line": str(line_of(block) or 1)})
        block.classes.discard(SECRET)
        block.addprevious(box)
        box.append(block)


CONSTRUCT = Construct(rewrite=_refuse_lost_marks, extend=_extend, finish=_finish)
