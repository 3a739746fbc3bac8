"""One generated book as a Word file, against the same in Markdown."""

from __future__ import annotations

import re
import shutil
from collections.abc import Iterator
from pathlib import Path

import docx
from docx.text.paragraph import Paragraph

import samples
from timing import RULEPRESS, Figure, against, seconds

ROUNDS = 5
_RUN = re.compile(r"(\*{0,2})([^*]+)\1")


def _add_runs(paragraph: Paragraph, text: str) -> None:
    for marks, words in _RUN.findall(text):
        run = paragraph.add_run(words)
        run.bold, run.italic = marks == "**" or None, marks == "*" or None


def _save_as_word(markdown: str, file: Path) -> None:
    """It knows only the Markdown that `samples.book` writes."""
    document = docx.Document()
    for block in markdown.strip().split("\n\n"):
        if block.startswith("#"):
            marks, title = block.split(" ", 1)
            document.add_heading(title, len(marks))
        elif block.startswith("|"):
            head, _, *body = (line.strip("| ").split(" | ") for line in block.split("\n"))
            table = document.add_table(1 + len(body), len(head))
            for row, texts in zip(table.rows, (head, *body), strict=True):
                for cell, text in zip(row.cells, texts, strict=True):
                    cell.text = text
        elif block.startswith("* "):
            for line in block.split("\n"):
                _add_runs(document.add_paragraph(style="List Bullet"), line[2:])
        else:
            _add_runs(document.add_paragraph(), block)
    document.save(str(file))


def figures(scratch: Path, chapters: int = samples.CHAPTERS, rounds: int = ROUNDS) -> Iterator[Figure]:
    folder = scratch / "word"
    folder.mkdir()
    text = samples.book(chapters)
    (folder / "book.md").write_text(text, encoding="utf-8")
    _save_as_word(text, folder / "book.docx")

    def build_cold(name: str) -> float:
        shutil.rmtree(folder / "output", ignore_errors=True)
        return seconds(RULEPRESS, "build", folder / name, "--out", folder / "output")

    # In turns, so that a change in the machine's speed falls on both alike.
    word, markdown = zip(*((build_cold("book.docx"), build_cold("book.md")) for _ in range(rounds)), strict=True)
    yield against("Book as a Word file, cold", word, markdown, "Markdown", 1.3)
