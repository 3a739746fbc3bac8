"""One long book: cold, after a change of one word, and in the preview; against plain WeasyPrint, and Pandoc."""

from __future__ import annotations

import re
import shutil
import sys
from collections.abc import Iterator
from pathlib import Path
from statistics import median

import pypdfium2

import samples
from preview import SAVES, serving
from timing import RULEPRESS, Figure, against, seconds, typical

ROUNDS = 5
PLAIN = """
import sys, markdown, weasyprint
html = markdown.markdown(open(sys.argv[1], encoding="utf-8").read(), extensions=["extra"])
weasyprint.HTML(string=html).write_pdf(sys.argv[2])
"""
# Typst stops at a link that leads nowhere, and real books have them.
PANDOC_FILTER = 'function Link(link) if not link.target:find("^http") then return link.content end end'
_WORD_IN_PROSE = re.compile(r"^[A-Z][^\n|<]{80,}? \b([a-z]{4,})\b ", re.MULTILINE)


class Book:
    """A copy of a Markdown file, or else a generated book, free to be edited."""

    def __init__(self, scratch: Path, original: Path | None) -> None:
        self.folder = scratch / "book"
        self.folder.mkdir()
        self.file = self.folder / "book.md"
        self._text = original.read_text(encoding="utf-8") if original else samples.book()
        # Its pictures are beside it.
        for picture in re.findall(r"!\[[^\]]*\]\(([\w-][\w/ -]*\.\w+)", self._text):
            if original and (original.parent / picture).is_file():
                (self.folder / picture).parent.mkdir(parents=True, exist_ok=True)
                shutil.copyfile(original.parent / picture, self.folder / picture)
        self.restore()

    def restore(self) -> None:
        self.file.write_text(self._text, encoding="utf-8")

    def edit(self, number: int, places: int) -> None:
        """Change one more word, in one of some places that are evenly spread through the book."""
        text = self.file.read_text(encoding="utf-8")
        if not (word := _WORD_IN_PROSE.search(text, len(text) * (2 * number + 1) // (2 * places))):
            raise RuntimeError("The book has no paragraph for the benchmark's edit.")
        self.file.write_text(f"{text[: word.start(1)]}un{text[word.start(1) :]}", encoding="utf-8")


def _pandoc(book: Book, scratch: Path, rebuild: float) -> Figure:
    if not (shutil.which("pandoc") and shutil.which("typst")):
        return Figure("Book by Pandoc with Typst", "not installed")
    (scratch / "links.lua").write_text(PANDOC_FILTER)
    # Pandoc would take "@name" for a citation.
    options = [
        "--from=markdown-citations",
        "--pdf-engine=typst",
        "--lua-filter",
        scratch / "links.lua",
        "--resource-path",
        book.folder,
    ]
    try:
        taken = typical(lambda _: seconds("pandoc", book.file, *options, "-o", scratch / "typst.pdf"))
    except RuntimeError:
        return Figure("Book by Pandoc with Typst", "it fails on this book")
    return Figure("Book by Pandoc with Typst", f"{taken:.2f} s; our change takes {rebuild / taken:.2f} ×")


def figures(scratch: Path, original: Path | None) -> Iterator[Figure]:
    book = Book(scratch, original)
    output = scratch / "book-output"

    def build() -> float:
        return seconds(RULEPRESS, "build", book.file, "--out", output)

    # In turns, so that a change in the machine's speed falls on all three alike.
    rounds = []
    for number in range(ROUNDS):
        shutil.rmtree(output, ignore_errors=True)
        book.restore()
        plain = seconds(sys.executable, "-c", PLAIN, book.file, scratch / "plain.pdf")
        cold = build()
        book.edit(number, ROUNDS)
        rounds.append((plain, cold, build()))
    plain, cold, rebuild = zip(*rounds, strict=True)
    with pypdfium2.PdfDocument(output / "book.pdf") as pdf:
        pages = len(pdf)
    yield Figure("Book by plain Markdown and WeasyPrint", f"{median(plain):.2f} s")
    yield against(f"Book of {pages} pages, cold", cold, plain, "plain", 1.4)
    yield against("Book after changing one word", rebuild, plain, "plain", 0.4)
    yield _pandoc(book, scratch, median(rebuild))
    with serving(book.file) as browser:
        shown = typical(lambda number: browser.follow("book", lambda: book.edit(number, SAVES)), SAVES)
    yield Figure("Preview of that change", f"{shown:.2f} s", "at most 1.5 s", shown <= 1.5)
