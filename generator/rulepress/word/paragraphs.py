"""Notes what each paragraph is, and leaves in the XML only what mammoth must read."""

from __future__ import annotations

import re
import unicodedata
from collections import Counter
from dataclasses import dataclass, field
from functools import cache

from lxml import etree

from rulepress.disk.text import unmarked
from rulepress.word.hidden import join_to_next
from rulepress.word.numbering import Item, Numbering, indent_of
from rulepress.word.styles import Format, Styles
from rulepress.word.xml import CLOSE, OPEN, Node, W, add, is_on, new_run, number_in, remove, value_of

# In half points: what Word uses where a file names no size.
USUAL_SIZE = 20
_OURS = re.compile(f"{OPEN}.*?{CLOSE}")
_FIXED_WIDTH = re.compile(r"courier|consolas|\bmono\b|menlo|monaco|lucida console", re.IGNORECASE)
_SIGN_FONT = re.compile(r"Symbol|Webdings|Wingdings(?: [23])?")
_GAPS = (f"{W}tab", f"{W}br")


@dataclass
class Paragraph:
    role: str = ""
    level: int = 0
    box: str = ""
    item: Item | None = None
    text: str = ""
    # The smallest of its letters, and whether all are so.
    size: int = 0
    is_bold: bool = False
    is_italic: bool = False
    is_underlined: bool = False
    is_fixed_width: bool = False
    is_in_table: bool = False
    is_indented: bool = False
    has_secret: bool = False
    alignment: str = ""
    bookmarks: list[str] = field(default_factory=list)


class Paragraphs:
    """Each paragraph's number, counted from 1, is written at its start."""

    def __init__(self, styles: Styles, numbering: Numbering) -> None:
        self._styles = styles
        self._numbering = numbering
        # A table of one cell is only a box.
        self._has_cells = cache(lambda table: len(table.findall(f"{W}tr/{W}tc")) > 1)
        self.found: list[Paragraph] = []
        # By the number of letters in each.
        self.languages = Counter[str]()

    def read(self, root: Node) -> None:
        for frame in root.findall(f".//{W}p/{W}pPr/{W}framePr[@{W}dropCap]"):
            if is_on(frame.get(f"{W}dropCap")):
                join_to_next(next(frame.iterancestors(f"{W}p")))
        bookmarks: list[str] = []
        for node in list(root.iter(f"{W}p", f"{W}bookmarkStart")):
            if node.tag == f"{W}p":
                self.found.append(self._paragraph(node))
                self.found[-1].bookmarks, bookmarks = bookmarks, []
                node.insert(0, new_run(f"{OPEN}{len(self.found)}{CLOSE}"))
            else:
                is_inside = next(node.iterancestors(f"{W}p"), None) is not None
                (self.found[-1].bookmarks if is_inside else bookmarks).append(node.get(f"{W}name", ""))
        # Between rows or cells, these would keep mammoth from merging any.
        etree.strip_elements(root, *(W + name for name in ("bookmarkStart", "permStart", "permEnd", "pPr")))

    def _paragraph(self, node: Node) -> Paragraph:
        style = self._styles.of_paragraph(node)
        tables = list(node.iterancestors(f"{W}tbl"))
        anchors = [self._styles.named(each.get("anchor-style", "")).box for each in (node, *tables)]
        paragraph = Paragraph(
            role=style.role,
            level=style.level,
            box="secret" if "secret" in anchors else style.box or anchors[0],
            item=self._numbering.count(node),
            is_in_table=any(map(self._has_cells, tables)),
            is_indented=(indent_of(node) or 0) > 0,
            alignment={"center": "center", "right": "right", "end": "right"}.get(value_of(node, "pPr", "jc"), ""),
        )
        if not style.role and 0 <= (outline := number_in(value_of(node, "pPr", "outlineLvl"), -1)) < 9:
            paragraph.role, paragraph.level = "heading", outline + 1
        inherited = self._styles.inherited_by(node)
        # The theme says how a heading, quotation or block looks.
        emphasis = {} if paragraph.role or style.box else inherited
        formats = []
        last: tuple[Node, list[tuple[str, str]]] | None = None
        for run in list(node.iter(f"{W}r")):
            own = self._styles.set_on(run.find(f"{W}rPr"))
            whole = inherited | own
            text = _tidy(run, whole)
            paragraph.text += text
            if letters := len(text.strip()):
                formats.append(whole)
                self.languages[whole.get("lang", "")] += letters
            marks = self._marks(run, emphasis | own)
            paragraph.has_secret |= ("rStyle", "Secret") in marks
            # Word cuts text into many runs of one look, and mammoth's time goes by their number.
            if last and last[1] == marks and run.getprevious() is last[0]:
                last[0].extend(list(run))
                remove(run)
            else:
                _set_marks(run, marks)
                last = run, marks
        paragraph.text = " ".join(paragraph.text.split())
        paragraph.size = min((number_in(each.get("sz"), USUAL_SIZE) for each in formats), default=0)
        paragraph.is_bold = bool(formats) and all(is_on(each.get("b")) for each in formats)
        paragraph.is_italic = bool(formats) and all(is_on(each.get("i")) for each in formats)
        is_link = node.find(f"{W}hyperlink") is not None
        paragraph.is_underlined = bool(formats) and not is_link and all(is_on(each.get("u")) for each in formats)
        paragraph.is_fixed_width = bool(formats) and all(
            _FIXED_WIDTH.search(each.get("rFonts", "")) for each in formats
        )
        return paragraph

    def _marks(self, run: Node, said: Format) -> list[tuple[str, str]]:
        """The formatting that is kept."""
        marks = [(name, "1") for name in ("b", "i", "strike") if is_on(said.get(name))]
        # Text pasted into Google Docs is often highlighted in white.
        if is_on(said.get("highlight")) and said["highlight"] != "white":
            marks.append(("highlight", "yellow"))
        if is_on(said.get("dstrike")):
            marks.append(("strike", "1"))
        if is_on(said.get("u")) and next(run.iterancestors(f"{W}hyperlink"), None) is None:
            marks.append(("u", "single"))
        if "vertAlign" in said and run.find(f"{W}t") is not None:
            marks.append(("vertAlign", said["vertAlign"]))
        if self._styles.named(said.get("rStyle", "")).box == "secret":
            marks.append(("rStyle", "Secret"))
        return marks


def clean_text(root: Node) -> None:
    """See that no text of the author's can be taken for a word of ours."""
    for text in root.iter("{*}t"):
        if text.text and not text.text.isascii():
            # Symbol's bullet keeps its code when it is pasted into another font.
            text.text = unmarked(unicodedata.normalize("NFC", text.text)).replace("\uf0b7", "•")
    etree.strip_elements(root, f"{W}proofErr", f"{W}bookmarkEnd", f"{W}lastRenderedPageBreak")


def _set_marks(run: Node, marks: list[tuple[str, str]]) -> None:
    if marks:
        properties = add(run, "rPr")
        for name, value in marks:
            add(properties, name, val=value)


def _tidy(run: Node, said: Format) -> str:
    """Leave in a run only what shows, and give its words."""
    run.attrib.clear()
    words = ""
    for piece in list(run):
        if piece.tag == f"{W}ptab":
            piece.tag = f"{W}tab"
        elif piece.tag == f"{W}rPr":
            run.remove(piece)
        elif piece.tag == f"{W}t" and _SIGN_FONT.fullmatch(font := said.get("rFonts", "")):
            _spell_as_signs(piece, font)
        if piece.tag == f"{W}t":
            words += _OURS.sub("", piece.text or "")
        elif piece.tag in _GAPS or piece.tag == f"{W}noBreakHyphen":
            words += " " if piece.tag in _GAPS else "-"
    return words


def _spell_as_signs(text: Node, font: str) -> None:
    """In a font such as Wingdings each letter stands for a sign, and mammoth knows which."""
    if OPEN in (text.text or ""):
        return
    for letter in text.text or "":
        if ord(letter) < 0x100 or 0xF000 < ord(letter) < 0xF100:
            text.addprevious(etree.Element(f"{W}sym", {f"{W}font": font, f"{W}char": f"{ord(letter) & 0xFF:04X}"}))
        else:
            text.addprevious(new_run(letter)[0])
    remove(text)
