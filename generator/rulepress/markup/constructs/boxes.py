"""Blocks with a class, between `::: name` and `:::`."""

import re

from lxml.html import HtmlElement

from rulepress.markup.blocks import BlockReader, line_matches
from rulepress.markup.construct import Block, Construct
from rulepress.markup.constructs.attributes import attributes_in
from rulepress.markup.constructs.callouts import KINDS, add_title, mark_as_callout
from rulepress.markup.reading import Reading
from rulepress.markup.tree import line_of

FENCE = re.compile(r" {0,3}:{3,}+(?:(?P<names>[\w .{}-]*+)| *+\{(?P<list>[^{}]*+)\} *+):* *$")
# Docusaurus and its kin write a call-out as ":::tip[Title]" or "::: tip Title". A small word or two are classes.
_TITLED = re.compile(
    rf" {{0,3}}:{{3,}}+ *+({'|'.join(KINDS)}|details|[Ss]ecret)"
    r"(?:\[(.*)\] *+$| ++(?![a-z][\w-]*+(?: ++[\w-]++)?[ :]*+$|[.{:]|$)(.*))"
)


def _read(reader: BlockReader) -> bool:
    if titled := _TITLED.match(reader.line.text):
        box = reader.add("blockquote")
        mark_as_callout(box, titled[1].strip())
        add_title(reader, box, titled[1].strip(), titled[2] or titled[3] or "", reader.line)
        box.set("data-unclosed", titled[1].strip())
        reader.parents.append(box)
    elif not (fence := FENCE.match(reader.line.text)):
        return False
    elif fence["list"] or re.search(r"[\w-]", fence["names"] or ""):
        box = reader.add("div")
        names = " ".join(re.findall(r"[\w-]+", fence["names"] or ""))
        box.attrib.update(attributes_in(fence["list"]) if fence["list"] else {"class": names})
        box.set("data-unclosed", box.get("class", ""))
        reader.parents.append(box)
    elif len(reader.parents) > 1:
        del reader.parents.pop().attrib["data-unclosed"]
    else:
        remedy = "Remove it, or open a block above with '::: name'."
        reader.reading.slip("This ':::' closes no block.", remedy, reader.line.number)
    reader.at += 1
    return True


def _end_unclosed(root: HtmlElement, reading: Reading) -> None:
    """Report each block that is never closed, and end it at the next chapter."""
    for box in reversed(root.findall(".//*[@data-unclosed]")):
        cause = f"The block '::: {box.get('data-unclosed')}' is never closed."
        reading.slip(cause, "End it with a line of ':::'.", line_of(box))
        del box.attrib["data-unclosed"]
        # Where a secret ends can't be guessed, so it runs on.
        if "secret" in box.get("class", "").lower():
            continue
        if (chapter := next((child for child in box[1:] if child.tag == "h1"), None)) is not None:
            for block in reversed([chapter, *chapter.itersiblings()]):
                box.addnext(block)


CONSTRUCT = Construct(
    blocks=(Block(openers=":", read=_read, interrupts=line_matches(re.compile(f"{FENCE.pattern}|{_TITLED.pattern}"))),),
    finish=_end_unclosed,
)
