"""From a .docx to a tree, stage by stage."""

from __future__ import annotations

import re
import zlib
from functools import lru_cache
from textwrap import shorten
from typing import NamedTuple
from zipfile import BadZipFile

from lxml import etree
from lxml.html import HtmlElement

from rulepress.markup.constructs import footnotes, pictures
from rulepress.markup.reading import Reading
from rulepress.reporting.problems import Problem, Report, RulepressError
from rulepress.word.blocks import Blocks
from rulepress.word.breaks import drop_idle_breaks, set_breaks_apart
from rulepress.word.conversion import convert
from rulepress.word.drawings import Drawings
from rulepress.word.equations import write_out_equations
from rulepress.word.fields import settle_fields
from rulepress.word.headings import settle_headings
from rulepress.word.hidden import drop_hidden
from rulepress.word.inline import finish_inline
from rulepress.word.numbering import Numbering
from rulepress.word.opening import free_cover_page, name_in_header, settle_opening
from rulepress.word.package import Package
from rulepress.word.paragraphs import Paragraph, Paragraphs, clean_text
from rulepress.word.placing import settle_pictures
from rulepress.word.styles import Styles
from rulepress.word.text_boxes import tabulate_boxes
from rulepress.word.xml import W

# In letters.
LONGEST_QUOTED = 40
_LANGUAGE = re.compile(r"[a-z]{2,3}(?:-[A-Za-z0-9]{2,8})*")
# What zipfile, lxml and mammoth raise for a file that is cut short, or lacks a part that it names.
_DAMAGE = (BadZipFile, zlib.error, EOFError, etree.XMLSyntaxError, KeyError, ValueError, RuntimeError, OSError)


class Document(NamedTuple):
    root: HtmlElement
    problems: list[Problem]
    # How a message names each paragraph.
    places: list[str]


# A book is read once for its title, and at once again for its pages.
@lru_cache(maxsize=1)
def read_document(data: bytes, file: str) -> Document:
    try:
        return _read(Package(data), Reading(file=file, report=Report()))
    except RulepressError as error:
        raise RulepressError(problem.at(file) for problem in error.problems) from None
    except _DAMAGE as error:
        cause = "This file is damaged, or isn't a Word document."
        raise RulepressError([Problem(cause, "Open it in Word, and save it again as .docx.", file)]) from error


def _read(package: Package, reading: Reading) -> Document:
    found = {kind: part for kind in ("styles", "numbering", "footnotes", "endnotes") if (part := package.part(kind))}
    styles = Styles(found.pop("styles").root if "styles" in found else None)
    paragraphs = Paragraphs(styles, Numbering(found.pop("numbering").root if "numbering" in found else None, styles))
    drawings = Drawings(package)
    parts = {"document": package.document, **found}
    for part in parts.values():
        if drop_hidden(part.root, styles):
            reading.warn("White text on white paper is left out.", "To print it, give it another colour.", None)
        clean_text(part.root)
        write_out_equations(part.root)
        settle_fields(part.root)
        tabulate_boxes(part.root)
        drawings.take_apart(part)
        set_breaks_apart(next(part.root.iterchildren(f"{W}body"), part.root))
        paragraphs.read(part.root)
    settle_headings(paragraphs.found[: len(package.document.root.findall(f".//{W}p"))])
    root, lost = convert(parts)
    for kind in lost:
        reading.warn(f"{kind} is left out.", "Type or paste its text in its place.", None)
    finish_inline(root, paragraphs.found, drawings.pictures, reading)
    settle_opening(root, paragraphs.found)
    _note_details(root, paragraphs)
    if (header := package.part("header")) and (name := name_in_header(header.root, styles)):
        root.set("data-header", name)
    Blocks(paragraphs.found, reading.file).arrange(root)
    free_cover_page(root)
    settle_pictures(root)
    drop_idle_breaks(root)
    for construct in (pictures.CONSTRUCT, footnotes.CONSTRUCT):
        assert construct.finish
        construct.finish(root, reading)
    return Document(root, reading.report.problems, _places(paragraphs.found))


def _note_details(root: HtmlElement, paragraphs: Paragraphs) -> None:
    """Give the tree what front matter would. The file's properties aren't on its pages, so they have no say."""
    for role in ("title", "subtitle"):
        found = [each for each in paragraphs.found if each.role == role and each.text]
        # Several titles are those of chapters.
        is_one = len(found) == 1 or (found and role == "subtitle" and "data-title" in root.attrib)
        if is_one and not (found[0].has_secret or found[0].box):
            root.set(f"data-{role}", found[0].text)
    language = max(paragraphs.languages, key=paragraphs.languages.__getitem__, default="")
    if _LANGUAGE.fullmatch(language):
        root.set("data-lang", language)


def _places(paragraphs: list[Paragraph]) -> list[str]:
    """A paragraph with no words, such as a picture's, is told by the next one that has some."""
    places: list[str] = []
    under = ""
    for index, each in enumerate(paragraphs):
        if not each.text:
            continue
        words = shorten(each.text[: 2 * LONGEST_QUOTED], LONGEST_QUOTED, placeholder="…")
        places += [f'{under}before "{words}"'] * (index - len(places))
        is_heading = each.role in ("heading", "title")
        places.append(f'at the heading "{words}"' if is_heading else f'{under}at "{words}"')
        under = f'under "{words}", ' if is_heading else under
    return places + [f"{under}at the end"] * (len(paragraphs) - len(places))
