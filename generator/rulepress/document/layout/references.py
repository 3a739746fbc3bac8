"""Guesses which links will print a page number, since that takes room in a table or list."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import PurePosixPath
from urllib.parse import unquote

from rulepress.document.elements import title_of
from rulepress.document.targets import loosely
from rulepress.document.tree import Part
from rulepress.markup.tree import HEADINGS


def mark_likely_references(parts: Sequence[Part]) -> None:
    """Links are resolved only once the parts are final. Until then, one that names a heading or file will do."""
    names = {loosely(title_of(heading)) for part in parts for heading in part.root.iter(*HEADINGS)}
    names |= {loosely(name) for part in parts for name in part.root.xpath(".//@id")}
    names |= {loosely(PurePosixPath(file).stem) for part in parts for file in set(part.root.xpath("*/@data-file"))}
    for part in parts:
        for link in part.root.xpath("(.//table | .//ul | .//ol)//a[@href and not(contains(@href, '://'))]"):
            path, _, name = unquote(link.get("href")).partition("#")
            if loosely(name or PurePosixPath(path).stem) in names:
                link.set("data-refers", "")
