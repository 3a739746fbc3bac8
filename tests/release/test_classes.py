"""The CSS classes that a release documented keep their effect."""

import pypdfium2
import pytest

from awkward import picture
from pdfs import texts
from projects import HEAD, document

TEXT = "The ferry crosses at dusk and waits for no one at all. " * 6
SIDE_BY_SIDE = f"::: columns\n::: column NARROW\n{TEXT}\n:::\n::: column\n{TEXT}\n:::\n:::"
# Each is printed with the class in the place of NAME, and again with a class that means nothing.
USES = {
    **dict.fromkeys(("lead", "note", "subtitle", "box", "foot", "web-only"), f"::: NAME\n{TEXT}\n:::"),
    **dict.fromkeys(("two-columns", "three-columns", "flowchart"), f"::: NAME\n{TEXT}\n\n{TEXT}\n:::"),
    **dict.fromkeys(("half", "third"), "![A map](map.png){.NAME}"),
    "columns": SIDE_BY_SIDE.replace("columns", "NAME"),
    "column": SIDE_BY_SIDE.replace("column ", "NAME ").replace("column\n", "NAME\n"),
    "narrow": SIDE_BY_SIDE.replace("NARROW", "NAME"),
}
PANEL_USES = {"new-column": f"# Page\n\nOne.\n\n## Two {{.NAME}}\n\n{TEXT * 2}", "whole": f"# Page {{.NAME}}\n\n{TEXT}"}


def without_effect(run, write, uses, kind, **keys):
    pages = (text.replace("NAME", used) for name, text in uses.items() for used in (name, "nothing"))
    write("game.toml", HEAD + document("page", kind, content="page.md", **keys))
    write("page.md", "\n\n".join(pages))
    write("map.png", picture(40, 20))
    ran = run("build")
    assert ran.status == 0, ran.err
    with pypdfium2.PdfDocument("output/page.pdf") as pdf:
        drawn = [page.render(scale=0.5).to_pil() for page in pdf]
    # Below the title, which numbers a panel.
    drawn = [page.crop((0, 50, page.width, page.height)).tobytes() for page in drawn]
    return [name for name, one, other in zip(uses, drawn[::2], drawn[1::2], strict=True) if one == other]


def test_each_class_of_a_block_or_picture_changes_the_page(run, write):
    uses = {name: f"# Page\n\n{text}" for name, text in USES.items()}
    assert without_effect(run, write, uses | {"unknown": "# Page\n\n::: NAME\nText\n:::"}, "handout") == ["unknown"]


def test_each_class_of_a_landscape_panel_changes_it(run, write):
    assert without_effect(run, write, PANEL_USES, "screen", orientation="landscape") == []


def test_an_unlisted_heading_is_not_in_the_contents(run, write):
    write("game.toml", HEAD + document("book", "zine"))
    write("book.md", "# Shown\n\nText\n\n# Hidden {.unlisted}\n\nText")
    assert run("build").status == 0
    contents = texts("output/book.pdf")[1]
    assert ("Shown" in contents, "Hidden" in contents) == (True, False)


@pytest.mark.parametrize("kind", ["zine", "screen", "handout", "pocket", "cards"])
def test_a_style_sheet_finds_each_kinds_parts(run, write, kind):
    write("game.toml", HEAD + '[style]\ncss = "own.css"\n' + document("page", kind))
    write("own.css", f'html.{kind} .part h1::after {{ content: "42"; color: var(--signal) }}')
    write("page.md", "# Page")
    write("page.csv", "Name\nPage")
    assert run("build").status == 0
    assert "PAGE42" in "".join(texts("output/page.pdf"))
