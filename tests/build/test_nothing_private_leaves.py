"""Output holds only what its pages show. private_places.py lists where a secret may lie."""

import base64
import zlib
from functools import partial
from pathlib import Path

import pytest

from composing import compose
from pdfs import texts
from private_places import planted
from projects import HEAD, contents, document
from rulepress.disk.manifest import STORE
from rulepress.press.stamped import read_record
from rulepress.press.units import cutting
from secret_places import SECRET_PLACES
from unpacking import found_in
from workbooks import xlsx


def made(run, *commands, folder="output"):
    for command in commands:
        ran = run(*command.split())
        assert ran.status == 0, ran.err
    return contents(folder)


def leaks(files, secrets):
    return [
        (name, secrets[word])
        for name, data in files.items()
        for word in found_in(name.encode(), secrets) | found_in(data, secrets)
    ]


@pytest.fixture
def everything(run, monkeypatch):
    """Builds and exports in every way. The book is laid out in units, which are kept."""
    monkeypatch.setattr(cutting, "FEWEST_PAGES", 0)
    exports = (f"export --to {form}" for form in ("csv", "markdown", "json", "foundry"))
    return partial(made, run, "build --bleed", *exports, "export --to png --dpi 18 --only beasts")


def test_no_secret_reaches_any_output(write, everything):
    plot = planted(write, secrets_seed=1)
    files = everything()
    assert any(name.startswith(STORE) for name in files)
    assert leaks(files, plot.secrets) == []
    pages = "".join(page for pdf in Path("output").glob("*.pdf") for page in texts(pdf)).lower()
    assert [place for word, place in plot.printed.items() if word not in pages] == []


@pytest.mark.slow
def test_nor_does_a_hash_of_one_so_with_other_secrets_every_byte_is_the_same(write, everything):
    plot = planted(write, secrets_seed=1)
    files = everything()
    assert planted(write, secrets_seed=2).secrets != plot.secrets
    again = everything()
    assert [name for name in files | again if files.get(name) != again.get(name)] == []


def test_no_secret_reaches_the_players_edition(run, write, tmp_path):
    commands = ("build --players", "export --players --to json --unpublished")
    plot = planted(write, 1, SECRET_PLACES, ["handout"])
    referees = compose(tmp_path)
    said = "".join((*referees.documents, *(part.html for each in referees.documents.values() for part in each.parts)))
    # All but the names of files, and what the pictures spell.
    assert {place for word, place in plot.secrets.items() if word not in said.lower()} <= {
        "pictures",
        "notes_of_a_folder",
    }
    files = made(run, *commands, folder="output-players")
    assert leaks(files, plot.secrets) == []
    pages = "".join(page for pdf in Path("output-players").glob("*.pdf") for page in texts(pdf)).lower()
    assert [place for word, place in plot.printed.items() if word not in pages] == []

    assert planted(write, 2, SECRET_PLACES, ["handout"]).secrets != plot.secrets
    again = made(run, *commands, folder="output-players")
    assert [name for name in files | again if files.get(name) != again.get(name)] == []


def test_the_search_finds_a_word_however_it_is_packed(run, write):
    word = b"qmarkerword"
    packed = (
        b"..." + zlib.compress(word * 3),
        b"data:" + base64.b64encode(b"." + zlib.compress(word + bytes(range(40)))),
        word.decode().encode("utf-16"),
    )
    assert [found_in(data, [word.decode()]) for data in packed] == [{word.decode()}] * 3
    write("page.md", f"# Page\n\n{word.decode()}")
    assert found_in(made(run, "build page.md --as handout")["page.pdf"], [word.decode()])


@pytest.fixture
def people(write):
    write("game.toml", HEAD + '[tables.npcs]\nfile = "npcs.csv"\n' + document("page", "handout"))
    write("npcs.csv", "Name,Known,Secret\nAnn,yes,Ann is the killer\nThe Lich,no,Under the mill\n")
    write("page.md", 'Trust no one.\n\n{% for n in rows("npcs") if n.known == "yes" %}\n- {{ n.name }}\n{% endfor %}')


def test_an_export_says_what_it_leaves_out_and_how_to_get_it(run, people):
    ran = run("export", "--to", "csv")
    assert Path("output/npcs.csv").read_text(encoding="utf-8-sig").split() == ['"Name"', '"Ann"']
    assert "part of npcs" in ran.err and "--unpublished" in ran.err
    assert b"Under the mill" in made(run, "export --to csv --unpublished")["npcs.csv"]


def test_a_word_that_a_tag_printed_into_a_comment_is_not_picked_out_of_the_prose(run, write, people):
    write("page.md", 'You meet Ann. <!-- {{ rows("npcs")[0].name }} did it. -->')
    assert run("build").status == 0
    assert read_record(Path("output/page.pdf")).entries == ()


@pytest.mark.parametrize(
    "hidden",
    [
        '<div hidden>\n{{ table("npcs") }}\n</div>',
        '%%\n{% for n in rows("npcs") %}\n{{ n.name }}: {{ n.secret }}\n{% endfor %}\n%%',
    ],
)
def test_an_export_does_not_piece_a_hidden_row_together_from_the_prose(run, write, people, hidden):
    write("page.md", f"Nobody has seen the Lich. Rats live under the mill.\n\n{hidden}")
    run("export", "--to", "csv")
    assert not Path("output/npcs.csv").exists()


def test_white_words_stay_behind_unless_something_may_lie_behind_them(write):
    white = '<span style="color: #FFF">{}</span>'
    boxed = f'<div style="background: navy">{white.format("Welcome")}</div>'
    [text] = compose(write("a.md", f"Quiet. {white.format('Ghoul')}\n\n{boxed}"), kind="handout").texts
    assert "Welcome" in text and "Ghoul" not in text


@pytest.mark.parametrize(
    "css",
    [
        ".a:not(:hover) { display: none }",
        ".a:not(.b) { display: none } .a:target { display: block }",
        ".a:not(.b) { display: none } :checked ~ .a { display: block }",
        "details:not([open]) .a { display: none }",
        ".part:nth-child(9) .a { display: none }",
        "@media print { .a { display: none } } @media (max-width: 600px), (min-width: 602px) { .a { display: none } }",
        "@media print, (min-width: 0) { .a { display: none } }",
        "html:not(.scripted) .a { display: none }",
        ".a { color: black; background: black } .a:hover { color: white }",
    ],
)
def test_what_a_reader_may_reveal_or_another_page_may_show_is_kept(tmp_path, write, css):
    write("own.css", css)
    write("game.toml", HEAD + '[style]\ncss = "own.css"\n' + document("page", "handout"))
    write("page.md", '# One\n\n# Two\n\n<details><p class="a">Kept</p></details>')
    assert "Kept" in "".join(compose(tmp_path).texts)


def test_heads_that_a_bare_tag_hides_stay_behind_and_the_table_keeps_its_odds(run, write):
    write("own.css", "h2, thead { display: none }")
    write("game.toml", HEAD + '[style]\ncss = "own.css"\n' + document("page", "handout"))
    write("page.md", "# Inn\n\n## Qheading 3\n\n| d4 | Qcolumn |\n|-|-|\n| 1-3 | Ann |\n| 4 | Bob |")
    files = made(run, "build", "export --to json")
    assert leaks(files, dict.fromkeys(("qheading", "qcolumn"), "")) == []
    assert "75" in texts("output/page.pdf")[0] and b"Ann" in files["page-1.json"]


@pytest.mark.parametrize("tag", ["<span hidden>{{ n.role }}</span>", "{% if n.role %}here{% endif %}"])
def test_an_export_takes_no_cell_for_printed_because_its_words_are(run, write, people, tag):
    write("npcs.csv", "Name,Role\nAnn,killer\nBob,killer\n")
    listed = f'{{% for n in rows("npcs") %}}\n- {{{{ n.name }}}} {tag}\n{{% endfor %}}'
    write("page.md", f'Find the {{{{ rows("npcs")[1].role }}}}.\n\n{listed}')
    rows = made(run, "export --to csv")["npcs.csv"].decode().splitlines()
    assert "Ann" in rows[1] and "killer" not in rows[1]


def test_a_comments_signs_in_a_tag_or_a_branch_hide_no_other_tag(tmp_path, write, people):
    signs = '{{ "5 %%a"[0] }} {{ 1 + 1 }} {{ "6 b%%"[0] }}'
    write("page.md", signs + " {% if false %}<!--{% endif %}{{ 7 }}{% if false %}-->{% endif %}")
    assert compose(tmp_path).texts == ["5 2 6 7"]


@pytest.mark.parametrize("name", ["hidden-deck.xlsx", "hidden-roll.xlsx"])
def test_a_lone_workbooks_hidden_cells_reach_no_output(run, write, name):
    def change(sheet):
        sheet.column_dimensions["C"].hidden = sheet.row_dimensions[3].hidden = True

    first = ("Name", "Rope", "qrowname", "Key") if "deck" in name else ("d3", 1, 2, 3)
    rest = (["Text", "qheader"], ["Long", "qcolumn"], ["qrowtext", "qboth"], ["Old", "qlast"])
    write(name, xlsx([[cell, *more] for cell, more in zip(first, rest, strict=True)], change=change))
    files = made(run, f"build {name}", f"export {name} --to json")
    secrets = dict.fromkeys(("qrowname", "qheader", "qcolumn", "qrowtext", "qboth", "qlast"), name)
    assert leaks(files, secrets) == [] != leaks(files, {"long": name})
