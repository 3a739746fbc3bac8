"""Call-outs as MkDocs writes them, `!!! note "Title"`, and as plug-ins do, in an `ad-note` or `admonish` fence."""

import re

from rulepress.markup.blocks import BlockReader, line_matches
from rulepress.markup.construct import Block, Construct
from rulepress.markup.constructs.callouts import KINDS, add_callout
from rulepress.markup.constructs.code import FENCE, take_fenced

_OPENER = re.compile(r""" {0,3}(?:!!!|\?\?\?\+?) ++([A-Za-z][\w-]*+)(?: [a-z]++)*+(?: ++"(.*)")? *$""")
_TAB = re.compile(r' {0,3}===[+!]* ++"(.+)" *$')
_MDBOOK = re.compile(r"""admonish(?: ++(?P<kind>[a-z-]++)(?!=))?(?:.*?(?:title=| )"(?P<title>[^"]*+)")?""")
_OPTION = re.compile(r"(title|collapse|icon|color): *+(.*)")


def _read_indented(reader: BlockReader) -> bool:
    line = reader.line
    if not (opener := _OPENER.match(line.text)):
        return False
    below = next((each for each in reader.lines[reader.at + 1 : reader.at + 3] if not each.is_blank), None)
    has_body = below is not None and below.indent >= line.indent + 4
    if not (has_body or (opener[1].lower() in KINDS and opener[2])):
        return False
    inside = reader.take_hanging(len(line.text), line.indent + 4, line.indent + 4)
    add_callout(reader, opener[1], opener[2] or "", line, inside, "no-title" if opener[2] == "" else "")
    return True


def _read_tab(reader: BlockReader) -> bool:
    """On paper, all of a page's tabs show at once."""
    line = reader.line
    if not (tab := _TAB.match(line.text)):
        return False
    add_callout(reader, "tab", tab[1], line, reader.take_hanging(len(line.text), line.indent + 4, line.indent + 4))
    return True


def _read_fenced(reader: BlockReader) -> bool:
    line = reader.line
    if not (fence := FENCE.match(line.text)) or not fence[2].startswith(("ad-", "admonish")):
        return False
    inside = take_fenced(reader, fence)
    if mdbook := _MDBOOK.search(line.text):
        add_callout(reader, mdbook["kind"] or "note", mdbook["title"] or "", line, inside)
        return True
    options: dict[str, str] = {}
    while inside and (option := _OPTION.match(inside[0].text)) and option[1] not in options:
        options[option[1]] = option[2]
        del inside[0]
    add_callout(reader, fence[2].removeprefix("ad-"), options.get("title", ""), line, inside)
    return True


CONSTRUCT = Construct(
    blocks=(
        Block(openers="!?", read=_read_indented, interrupts=line_matches(_OPENER)),
        Block(openers="=", read=_read_tab, interrupts=line_matches(_TAB)),
        Block(openers="`~", read=_read_fenced),
    )
)
