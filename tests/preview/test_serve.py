import os
import signal
import socket
from io import BytesIO

import pypdfium2
import pytest
from PIL import Image, ImageChops
from playwright.sync_api import expect

from rulepress.preview.server import listen
from rulepress.preview.state import State

SQUARE = '<svg xmlns="http://www.w3.org/2000/svg" width="90" height="90"><path d="M0 0H90V90H0" fill="{}"/></svg>'


def picture(server, state, document, page):
    status, data = server.ask(state["pages"][document][page - 1])
    assert status == 200
    return Image.open(BytesIO(data)).convert("RGB")


def texts(server, name):
    return [page.get_textpage().get_text_bounded() for page in pypdfium2.PdfDocument(server.ask(f"/{name}.pdf")[1])]


def places(state):
    return [(problem["file"], problem["line"]) for problem in state["problems"]]


def test_it_serves_the_files_that_a_build_writes_and_writes_none(server, run, tmp_path):
    assert run("build", server.folder, "--out", tmp_path / "built").status == 0
    built = [path for path in (tmp_path / "built").rglob("*") if path.is_file() and not path.name.startswith(".")]
    assert {"index.html", "zine-print.pdf", "cards.html"} <= {path.name for path in built}
    for path in built:
        assert server.ask(f"/{path.relative_to(tmp_path / 'built').as_posix()}") == (200, path.read_bytes())
    assert {path.name for path in server.folder.iterdir()} == set(server.files)


@pytest.mark.parametrize(
    "path", ["/game.toml", "/../project/game.toml", "/assets/%2e%2e/rules.py", "/_rulepress/../words.toml", "/assets/"]
)
def test_it_serves_nothing_else(server, path):
    assert server.ask(path)[0] == 404


def test_it_answers_only_to_its_own_name(server):
    assert server.ask("/", Host=f"localhost:{server.port}")[0] == 200
    for host in ("example.test", f"localhost.example.test:{server.port}", ""):
        assert server.ask("/sheet.pdf", Host=host)[0] == 403


def test_it_listens_on_loopback_at_the_next_free_port(tmp_path):
    with listen(None, State(tmp_path)) as first, listen(None, State(tmp_path)) as second:
        assert first.socket.getsockname()[0] == "127.0.0.1"
        assert 8000 <= first.server_address[1] < second.server_address[1] < 8100


def test_a_port_in_use_is_explained(run):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        ran = run("serve", "starter", "--port", taken.getsockname()[1])
    assert ran.status == 1
    assert "Choose another --port" in ran.err


@pytest.mark.parametrize(
    ("file", "old", "document"),
    [
        ("sheet.md", "Beta", "sheet"),
        ("cards.csv", "Holds", "cards"),
        ("zine.md", "See ", "zine"),
        ("zine.md", "Paragraph 3 ", "zine"),
        ("zine.md", "Paragraph 60 ", "zine"),
    ],
)
def test_a_proof_is_the_edited_page_just_as_it_will_print(server, file, old, document):
    new = f"{old.strip()}-changed "
    proofed = server.edit(file, old, new)
    assert proofed["edited"]["document"] == document
    page = proofed["edited"]["page"]
    proof = picture(server, proofed, document, page)
    settled = server.settled()
    final = picture(server, settled, document, page)
    assert len(proofed["pages"][document]) == len(settled["pages"][document])
    assert new.strip() in texts(server, document)[page - 1]
    assert ImageChops.difference(proof, final).getbbox() is None


@pytest.mark.slow
def test_while_an_error_stands_an_edited_chapter_is_shown_in_full(server):
    before = len(server.settled()["pages"]["zine"])
    middle = "".join(f"Paragraph {number} of the long chapter.\n\n" for number in range(5, 50))
    server.edit("zine.md", "Paragraph 70", "Paragraph \ue001")
    server.settled()
    assert "no glyph" in server.edit("zine.md", "Paragraph 2 ", "Paragraph two ")["problems"][0]["cause"]
    server.edit("zine.md", "Paragraph \ue001", "Paragraph 70")
    server.edit("zine.md", "Omega", "Omega \ue001")
    server.settled()
    server.edit("zine.md", middle, "Gone.\n\n")
    assert len(server.settled()["pages"]["zine"]) < before
    server.edit("zine.md", "Gone.\n\n", middle)
    server.edit("zine.md", "Omega \ue001", "Omega")


def test_a_part_can_be_added_and_taken_away(server):
    added = server.edit("sheet.md", "# Three", "# Extra\n\n# Three")
    assert (added["edited"]["page"], len(added["pages"]["sheet"])) == (3, 4)
    assert len(server.edit("sheet.md", "# Extra\n\n", "")["pages"]["sheet"]) == 3


def test_a_change_to_every_page_shows_first_on_the_one_in_view(server):
    server.post("viewing", document="cards", page=2)
    assert server.edit("style.css", "left: 0", "left: 1mm")["edited"] == {"document": "cards", "page": 2}


def test_the_last_of_many_quick_saves_wins(server):
    for number in range(5):
        server.edit("zine.md", "Omega", f"Omega {number}")
    server.settled()
    assert "Omega 4 3 2 1 0." in "".join(texts(server, "zine"))


def test_a_page_that_is_too_full_keeps_its_last_good_picture(server):
    before, excess = server.settled(), "Gamma." + "\n\nMore." * 80
    state = server.edit("sheet.md", "Gamma.", excess)
    assert "too full" in state["problems"][0]["cause"]
    assert places(state) == places(server.settled()) == [("sheet.md", 9)]
    assert server.settled()["pages"] == before["pages"]
    assert server.edit("sheet.md", excess, "Gamma.")["problems"] == []


@pytest.mark.parametrize(
    ("code", "place"), [("\n1 / 0\n", ("rules.py", 2)), ("import os\nos._exit(3)\n", ("", None))], ids=["raise", "exit"]
)
def test_it_outlives_a_crash_in_the_rules(server, code, place):
    before = server.settled()["pages"]
    server.write("rules.py", code)
    state = server.until(lambda state: state["problems"])
    assert (places(state), state["pages"]) == ([place], before)
    server.write("rules.py", "")
    assert server.until(lambda state: not state["problems"])["pages"] == before


@pytest.mark.slow
def test_a_save_ends_rules_that_never_would(server):
    server.write("rules.py", "import time\ntime.sleep(1000)\n")
    server.until(lambda state: state["busy"])
    server.write("rules.py", "# Mended.\n")
    assert server.settled()["problems"] == []


def test_the_browser_follows_an_edit_and_keeps_its_place(server, visit):
    page = visit(server.url)
    expect(page.locator("main img")).to_have_count(3)
    page.evaluate("window.wasHere = true")
    number = server.edit("zine.md", "Paragraph 70 ", "Last paragraph ")["edited"]["page"]
    edited = page.get_by_alt_text(f"Tiny, page {number}")
    expect(page.locator("[aria-current]")).to_have_text("Zine")
    expect(edited).to_be_in_viewport(ratio=0.9)
    position = page.locator("main").evaluate("main => main.scrollTop -= 40")
    server.edit("zine.md", "Last paragraph", "Final paragraph")
    expect(edited).to_have_attribute("src", server.settled()["pages"]["zine"][number - 1])
    assert edited.evaluate("async image => (await image.decode(), image.naturalHeight)") > 1000
    assert page.locator("main").evaluate("main => main.scrollTop") == position > 0
    assert page.evaluate("window.wasHere")
    assert all(address.startswith(server.url) for address in page.requests_made)


def test_the_browser_shows_a_problem_over_the_pages_until_it_is_mended(server, visit):
    page, good = visit(server.url), (server.folder / "sheet.md").read_text()
    server.write("sheet.md", good.replace("Alpha.", '{{ table("<b>lost</b>") }}'))
    expect(page.locator("#problems .place")).to_have_text("sheet.md:3", timeout=30_000)
    expect(page.locator("#problems li")).to_contain_text("<b>lost</b>", use_inner_text=True)
    expect(page.locator("main img")).to_have_count(3)
    server.write("sheet.md", good)
    expect(page.locator("#problems")).to_be_hidden(timeout=30_000)
    assert page.errors == []


def test_the_browser_says_that_its_pages_are_old_while_game_toml_is_broken(server, visit):
    page, good = visit(server.url), (server.folder / "game.toml").read_text()
    server.write("game.toml", good.replace('"Tiny"', ""))
    expect(page.get_by_role("status")).to_contain_text("Not up to date", timeout=30_000)
    server.write("game.toml", good)
    expect(page.get_by_role("status")).to_have_text("Up to date", timeout=30_000)


def test_a_bad_row_in_a_deck_is_the_only_problem(server):
    good = (server.folder / "cards.csv").read_text()
    server.write("cards.csv", good + "Dart,Flies,too,far\n")
    state = server.until(lambda state: state["problems"] and not state["busy"])
    assert places(state) == [("cards.csv", 5)]
    assert "cards" in state["stale"]
    server.write("cards.csv", good)
    server.until(lambda state: not state["problems"])


@pytest.mark.slow
def test_a_project_that_starts_broken_is_served_and_ctrl_c_ends_it_quietly(serve):
    server = serve(changed={"game.toml": "format = 1\ntitle = \n"})
    assert places(server.settled()) == [("game.toml", 2)]
    server.write("game.toml", 'format = 1\ntitle = "Tiny"\n[documents.sheet]\nkind = "handout"\ncontent = "sheet.md"')
    assert server.until(lambda state: state["index"])["problems"] == []
    # A terminal sends it to every process in the group.
    os.killpg(server.process.pid, signal.SIGINT)
    assert server.process.wait(30) == 0
    assert "Traceback" not in server.said


@pytest.mark.slow
def test_in_a_folder_of_short_entries_each_save_shows_its_own_page(serve):
    words = "It hunts by night along the river, and sleeps through the day in the reeds. " * 4
    names = [
        "adder",
        "bear",
        "crow",
        "deer",
        "eel",
        "fox",
        "goat",
        "hare",
        "ibis",
        "jay",
        "kite",
        "lynx",
        "mole",
        "newt",
    ]
    files = {f"fen/{name}.md": f"# The {name}\n\n**HP** 4\n\n{words}Seldom seen.\n" for name in names}
    server = serve("fen", files=files)
    # A screen is packed as a whole, so it has no proof to find the page by.
    for choices in ({}, {"kind": ["screen"], "pages": ["2"]}):
        server.choose(**choices)
        server.settled()
        pages = []
        # A heading changes the contents page too.
        for name, old in (("bear", " seen."), ("newt", " newt")):
            mark = f" {len(choices)}{len(pages)}7"
            pages.append(server.edit(f"fen/{name}.md", old, mark + old)["edited"]["page"])
            assert mark.strip() in texts(server, "fen")[pages[-1] - 1]
        assert pages[0] < pages[1]


@pytest.mark.slow
def test_a_single_file_follows_its_pictures(serve):
    server = serve("notes.md", files={"notes.md": "# Notes\n\n![A square](art/square.svg)\n", "art/other.txt": ""})
    assert places(server.settled()) == [("notes.md", 3)]
    server.write("art/square.svg", SQUARE.format("#00f"))
    server.until(lambda state: state["index"] and not state["problems"])
    state = server.edit("art/square.svg", "#00f", "#0f0")
    shown = picture(server, state, "notes", state["edited"]["page"])
    assert (0, 255, 0) in {colour for _, colour in shown.getcolors(1 << 24)}
