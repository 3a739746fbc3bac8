"""Stat blocks and boxes, read back from their PDFs."""

import pypdfium2
import pytest

from composing import HEAD

SCORES = "|STR|DEX|CON|INT|WIS|CHA|\n|-|-|-|-|-|-|\n| 30 (+10) | 9 (-1) | 15 (+2) | 8 (-1) | 7 (-2) | 18 (+4) |"
TIDE = "::: sidebar\nMark one box each turn. At six the rooms flood to the waist, and at twelve everyone swims.\n:::"


def places(file, words):
    """The left, bottom, right and top of the last letter of each, where it first stands on the first page."""
    with pypdfium2.PdfDocument(file) as pdf:
        page = pdf[0].get_textpage()
        found = [page.search(word, match_case=True).get_next() for word in words]
        return [page.get_charbox(start + length - 1, loose=True) for start, length in found]


@pytest.mark.slow_but_first
@pytest.mark.parametrize("theme", ["default", "classic", "typewriter", "ink-saver"])
def test_scores_stay_level_in_a_narrow_column(run, write, theme):
    text = f"# Fen\n\n::: stats\n## Hound\n**Guard** 13\n\n{SCORES}\n:::"
    ran = run("build", write("a.md", text), "--as", "handout", "--size", "76x120mm", "--theme", theme)
    assert ran.status == 0, ran.err
    assert len({round(box[1]) for box in places("output/a.pdf", ["(+10)", "(-1)", "(+2)", "(-2)", "(+4)"])}) == 1


def test_a_box_does_not_slide_under_a_sidebar(run, write):
    ran = run(
        "build", write("a.md", f"# Start\n\n{TIDE}\n\n> The door bangs."), "--as", "handout", "--theme", "classic"
    )
    assert ran.status == 0, ran.err
    sidebar, quotation = places("output/a.pdf", ["swims", "door"])
    assert quotation[3] < sidebar[1]


@pytest.mark.parametrize("text", ["::: sidebar\n{}\n:::", "| Clock | Boxes |\n|-|-|\n| Tide | {} |"])
def test_many_boxes_wrap(run, write, text):
    write("s.md", "# Start\n\n" + text.format('{{ boxes("Tide", 24) }}'))
    write("game.toml", f'{HEAD}[documents.s]\nkind = "handout"\nsize = "a6"\ncontent = "s.md"')
    ran = run("build")
    assert ran.status == 0, ran.err
    assert "warning" not in ran.err
