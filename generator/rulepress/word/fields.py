"""Word's fields: its contents are dropped for ours, and its cross-references become links."""

from __future__ import annotations

import re
from dataclasses import dataclass, field

from lxml import etree

from rulepress.word.xml import CLOSE, OPEN, Node, W, add, new_run, remove, unwrap, value_of

_REFERENCE = re.compile(r'\s*(REF|PAGEREF)\s+"?([\w.-]+)', re.IGNORECASE)
# Their page numbers are those of Word's own pages.
_LISTING = re.compile(r"\s*(?:TOC|INDEX)\b", re.IGNORECASE)
_LINK = re.compile(r'\s*HYPERLINK\s+(?:"([^"]*)"|([^\s\\]\S*))?(?:.*?\\l\s+"([^"]*)")?', re.IGNORECASE)
# Left where Word's contents stood, so that their heading can go too.
CONTENTS = f"{OPEN}contents{CLOSE}"


@dataclass
class _Field:
    code: str = ""
    has_result: bool = False
    runs: list[Node] = field(default_factory=list)


def settle_fields(root: Node) -> None:
    """Afterwards each link is a `hyperlink` whose anchor is its whole address, unless it names a relationship."""
    for control in list(root.iter(f"{W}sdt")):
        if value_of(control, "sdtPr", "docPartObj", "docPartGallery") == "Table of Contents":
            paragraph = etree.Element(f"{W}p")
            paragraph.append(new_run(CONTENTS))
            control.addprevious(paragraph)
            remove(control)
        elif control.find(f"{W}sdtPr/{{*}}checkbox") is None:
            control[:] = control.findall(f"{W}sdtContent/*")
            unwrap(control)
    for link in root.iter(f"{W}hyperlink"):
        if anchor := link.get(f"{W}anchor"):
            link.set(f"{W}anchor", f"#{anchor}")
    for simple in list(root.iter(f"{W}fldSimple")):
        _settle(_Field(simple.get(f"{W}instr", ""), runs=list(simple.iter(f"{W}r"))))
        unwrap(simple)
    _settle_spread_fields(root)


def _settle_spread_fields(root: Node) -> None:
    """Most fields are a start, a code, a result and an end, each in runs of its own or all in one."""
    opened: list[_Field] = []
    for run in list(root.iter(f"{W}r")):
        ended = []
        for piece in list(run):
            step = piece.get(f"{W}fldCharType") if piece.tag == f"{W}fldChar" else None
            if step == "begin":
                opened.append(_Field())
            elif not opened or piece.tag == f"{W}rPr":
                continue
            elif step == "separate":
                opened[-1].has_result = True
            elif step == "end":
                ended.append(opened.pop())
            elif piece.tag == f"{W}instrText":
                opened[-1].code += piece.text or ""
            elif all(each.has_result for each in opened):
                for each in opened:
                    each.runs += [] if each.runs[-1:] == [run] else [run]
                continue
            if (box := piece.find(f"{W}ffData/{W}checkBox")) is not None:
                is_ticked = box.find(f"{W}checked") is not None and value_of(box, "checked") not in ("0", "false")
                add(run, "t").text = "☒" if is_ticked or value_of(box, "default") == "1" else "☐"
            remove(piece)
        for each in ended:
            # A contents that was never filled in still has a heading.
            if _LISTING.match(each.code) and not (each.runs or len(run.findall(f"{W}t"))):
                each.runs = [run]
            _settle(each)


def _settle(found: _Field) -> None:
    if _LISTING.match(found.code):
        _replace(found.runs, CONTENTS)
    elif reference := _REFERENCE.match(found.code):
        is_page = reference[1].upper() == "PAGEREF"
        if is_page:
            _replace(found.runs, f"{OPEN}page{CLOSE}")
        _link(found.runs[:1] if is_page else found.runs, f"#{reference[2]}")
    elif link := _LINK.match(found.code):
        _link(found.runs, (link[1] or link[2] or "") + (f"#{link[3]}" if link[3] else ""))


def _replace(runs: list[Node], text: str) -> None:
    for run in runs:
        run.clear()
    for run in runs[:1]:
        add(run, "t").text = text


def _link(runs: list[Node], address: str) -> None:
    for run in runs:
        if next(run.iterancestors(f"{W}hyperlink"), None) is None:
            link = etree.Element(f"{W}hyperlink", {f"{W}anchor": address})
            run.addprevious(link)
            link.append(run)
