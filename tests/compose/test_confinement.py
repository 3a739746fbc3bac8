import socket

import pikepdf
import pypdfium2
import pytest
from lxml import html

from composing import DECK, HANDOUT, HEAD, compose

MARKUP = "<b>x</b> {{ 7*7 }} {% if %} *a* _b_ `c` [d](#e) &amp; \\* | ::: \ue0000\ue001 \ue002"
SVG = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 1">{}</svg>'
CSS = '[style]\ncss = "own.css"\n'


def ways_in(target):
    """Each way that a project can name a file: more for game.toml, and the files that it needs."""
    return [
        ("", {"page.md": f'{{% include "{target}.md" %}}'}),
        ("", {"page.md": f'{{% import "{target}.md" as other %}}Text'}),
        ("", {"page.md": f"![a]({target}.svg)"}),
        ("", {"page.md": f'<img src="{target}.svg" alt="a">'}),
        ("", {"page.md": f'{{{{ art("{target}.svg", "a") }}}}'}),
        ("", {"page.md": f'<p style="background: url({target}.svg)">a</p>'}),
        ("", {"page.md": "![a](own.svg)", "own.svg": SVG.format(f'<image href="{target}.svg"/>')}),
        ("", {"page.md": "![a](own.svg)", "own.svg": SVG.format(f'<style>@import "{target}.css";</style>')}),
        (
            "",
            {
                "page.md": "![a](own.svg)",
                "own.svg": f'<!DOCTYPE svg [<!ENTITY e SYSTEM "{target}.md">]>' + SVG.format("&e;"),
            },
        ),
        (CSS, {"own.css": f'@import "{target}.css";'}),
        (CSS, {"own.css": f"p {{ background: url({target}.svg) }}"}),
        (CSS, {"own.css": f'@font-face {{ font-family: a; src: url("{target}.ttf") }}'}),
        (f'[style]\ncss = "{target}.css"\n', {}),
        (f'[style]\nfonts.body = {{ regular = "{target}.ttf" }}\n', {}),
        (f'[tables.t]\nfile = "{target}.csv"\n', {}),
        (f'[documents.d]\nkind = "zine"\ncontent = "{target}.md"\n', {}),
        (DECK, {"deck.csv": f"Name,Image\na,{target}.svg\n"}),
        (f'code = "{target}.py"\n', {}),
    ]


def refusals(write, target):
    for number, (toml, files) in enumerate(ways_in(target)):
        for name, text in {"game.toml": HEAD + toml + HANDOUT, "page.md": "Text", **files}.items():
            write(f"game/{name}", text)
        yield number, compose("game")


@pytest.mark.parametrize(
    "way", ["../outside/private", "link/private", "{root}/outside/private", "file://{root}/outside/private"]
)
def test_nothing_outside_the_project_is_read(run, write, tmp_path, way):
    for suffix, text in {
        "md": "PRIVATE",
        "svg": SVG.format("<text>PRIVATE</text>"),
        "css": "p::after { content: 'PRIVATE' }",
        "csv": "d2,R\n1-2,PRIVATE\n",
        "ttf": "OTTO PRIVATE",
        "py": "print('PRIVATE')",
    }.items():
        write(f"outside/private.{suffix}", text)
    (tmp_path / "game").mkdir()
    (tmp_path / "game/link").symlink_to(tmp_path / "outside")
    for number, made in refusals(write, way.format(root=tmp_path.as_posix())):
        assert any(not problem.warning for problem in made.problems), number
        kept = [each.html().encode() + b"".join(each.assets.values()) for each in made.documents.values()]
        assert b"PRIVATE" not in b"".join(kept) + "".join(made.said).encode(), number


@pytest.fixture
def listener():
    """Its address. No connection may be waiting on it when the test ends."""
    with socket.create_server(("127.0.0.1", 0)) as server:
        server.setblocking(False)
        yield f"http://127.0.0.1:{server.getsockname()[1]}/file"
        with pytest.raises(BlockingIOError):
            server.accept()


def test_a_web_address_is_refused(run, write, listener):
    for number, made in refusals(write, listener):
        assert any(not problem.warning for problem in made.problems), number


def test_even_the_outer_template_cannot_fetch(run, write, listener):
    private = write("private.css", "p::after { content: 'PRIVATE' }").as_uri()
    write("game/game.toml", HEAD + HANDOUT)
    write("game/page.md", "Text")
    write("game/templates/head.html", "".join(f'<link rel="stylesheet" href="{each}">' for each in (listener, private)))
    ran = run("check", "game")
    assert (ran.status, ran.err.count("isn't one of the project's files")) == (1, 2)


def test_html_is_cleaned(page):
    raw = "<script>go()</script><iframe src='a'></iframe><p onclick='go()'><a href='javascript:go()'>a</a></p>"
    for text in (raw, f'{{{{ "{raw}"|safe }}}}'):
        printed = page(text).documents["sheet"].parts[0].html
        assert ("go()" in printed, "iframe" in printed, ">a<" in printed) == (False, False, True)


@pytest.mark.parametrize("cell", [MARKUP, "123. item", "# Heading", "- item", "    code", "a\n\n---"])
@pytest.mark.parametrize(
    ("file", "template"),
    [("f.md", "{{ card.text }}"), ("f.md", "`{{ card.text }}`"), ("f.html", "{{ card.text }}"), ("", "")],
)
def test_a_cell_stays_text_on_a_card(run, write, file, template, cell):
    write("game.toml", HEAD + DECK + f'front = "{file}"\n')
    write(file or "unused", "{{ die('d6') }}\n\n" + template)
    write("deck.csv", f'Name,Text\nd6,"{cell}"\n')
    made = compose(".")
    assert made.texts[0].removeprefix("d6").split() == cell.split()
    assert not [said for said in made.said if "some look like Markdown" not in said]


def test_a_cell_stays_text_in_a_table(page, write):
    write("t.csv", f"d2,a {MARKUP}\n1,{MARKUP}\n2,\ufdd00\ufdd1\n")
    made = page('{{ table("t") }}', '[tables.t]\nfile = "t.csv"\n')
    assert made.find("//td/text()") == [MARKUP, "\ufffd0\ufffd"]
    assert made.find("//thead//th/text()")[1] == f"a {MARKUP}"


def test_prose_cannot_forge_a_marker(page):
    assert page("{{ die('d6') }} \ufdd00\ufdd1 &#xFDD0;0&#xFDD1;").texts == ["d6 \ufffd0\ufffd \ufffd0\ufffd"]


def test_text_stays_text_in_every_output(run, write, tmp_path, listener):
    typed = "</title><i>{{ 7*7 }}&amp;"
    write("private.txt", "PRIVATE")
    write("game/game.toml", f'format = 1\ntitle = "{typed}"\n{DECK}{HANDOUT}')
    write("game/deck.csv", f"Name,Text\nCard,{typed}\n")
    write(
        "game/page.md", f'<a rel="attachment" href="{listener}">a</a> <a rel="attachment" href="../private.txt">b</a>'
    )
    assert run("build", "game").status == 0
    for name in ("index", "deck"):
        root = html.fromstring((tmp_path / f"output/{name}.html").read_text(encoding="utf-8"))
        assert (root.findtext(".//title"), root.findall(".//i")) == (typed, [])
    assert typed in pypdfium2.PdfDocument(tmp_path / "output/deck.pdf")[0].get_textpage().get_text_range()
    with pikepdf.open(tmp_path / "output/sheet.pdf") as pdf:
        assert pdf.docinfo.Title == typed
        assert not pdf.attachments
        assert all(each.Subtype == "/Link" for each in pdf.pages[0].get("/Annots", []))
