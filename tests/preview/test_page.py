"""The page as a newcomer meets it: started in an empty folder, with files that they send."""

import json
import os
import shlex
import signal
from io import BytesIO
from pathlib import Path
from zipfile import ZipFile

import pypdfium2
import pytest
from PIL import Image
from playwright.sync_api import expect

from browser_fixtures import PHONE
from rulepress.cli import group
from word_files import zipped

SLOW = {"timeout": 60_000}
RULES = """# Fen

## Combat

Strike first.

### Armour

Mail helps.

### Wounds

They fester.

## Travel

Walk by day.

> [!secret]
> The ferryman lies.

| d6 | Weather |
|---|---|
| 1-2 | Fog |
| 4-6 | Rain |
"""


@pytest.fixture(scope="module")
def server(serve):
    return serve(files={})


def text_of(pdf):
    return " ".join(page.get_textpage().get_text_bounded() for page in pypdfium2.PdfDocument(pdf))


def drop(page, name, text):
    make = "([name, text]) => { const d = new DataTransfer(); d.items.add(new File([text], name)); return d }"
    page.dispatch_event("main", "drop", {"dataTransfer": page.evaluate_handle(make, [name, text])})
    expect(page.locator("#source-name")).to_have_text(name)


def downloaded(page, use, act=lambda link: link.click()):
    with page.expect_download(**SLOW) as download:
        act(page.locator("a.download", has_text=use))
    return Path(download.value.path()).read_bytes()


def tab_to(page, target):
    for _ in range(80):
        if target.evaluate("each => each === document.activeElement"):
            return
        page.keyboard.press("Tab")
    pytest.fail("The keyboard can't reach it.")


def test_from_gunfight_to_a_download_that_the_command_makes_again(server, visit, run, write):
    server.post("back")
    page = visit(server.url)
    expect(page.get_by_label("Armoury")).to_have_value("modern", **SLOW)
    drop(page, "my rules.md", RULES)
    expect(page.get_by_label("Armoury")).to_be_hidden()
    # The table with a gap has lost its odds, and nothing need be opened to learn why.
    expect(page.locator("#problems .place")).to_have_text("my rules.md:25", **SLOW)
    expect(page.locator("#problems li")).to_be_in_viewport()
    expect(page.get_by_role("status")).to_have_text("Up to date", **SLOW)
    cover, left, back = (page.locator("main img").nth(number).bounding_box() for number in range(3))
    assert cover["y"] < left["y"] < back["y"]
    assert cover["x"] - left["x"] == pytest.approx(left["width"], abs=2)

    picture = write("front's.png", b"")
    Image.new("RGB", (740, 1050), "teal").save(picture)
    page.get_by_label("Cover picture", exact=True).set_input_files(picture)
    page.get_by_label("Set the title over it").check()
    page.get_by_label("US Letter", exact=True).check()
    page.get_by_label("Wounds").uncheck()
    page.get_by_label("Players' edition").check()
    title = """<b>Bog</b> "it's" $(touch x); `y`"""
    page.get_by_label("Title", exact=True).fill(title)
    # The click that leaves the box asks for a file that hasn't been laid out yet.
    pdf = downloaded(page, "Print at home")
    assert "Mail helps" in text_of(pdf)
    assert "fester" not in text_of(pdf)
    assert "ferryman" not in text_of(pdf)
    expect(page.locator("#steps")).to_contain_text("US Letter")
    expect(page.locator("main img").first).to_have_attribute("alt", f"{title}, page 1")

    write("my rules.md", RULES)
    program, *words = shlex.split(page.locator("#command").inner_text())
    assert (program, run(*words).status) == ("rulepress", 0)
    built = Path("output-players")
    assert (built / "my rules-print.pdf").read_bytes() == pdf
    web = ZipFile(BytesIO(downloaded(page, "Web edition")))
    files = {path.relative_to(built).as_posix(): path for path in built.rglob("*") if path.is_file()}
    assert {name: web.read(name) for name in web.namelist()} == {
        name: path.read_bytes() for name, path in files.items() if not name.startswith(".")
    }
    assert page.errors == [each for each in page.errors if "ERR_ABORTED" in each]
    assert all(address.startswith((server.url, "data:")) for address in page.requests_made)


def test_by_keyboard_on_a_phone(server, visit, write):
    page = visit(server.url, PHONE)
    chooser = page.get_by_label("Choose your own file")
    page.on("filechooser", lambda dialog: dialog.set_files(write("fen.md", RULES)))
    tab_to(page, chooser)
    page.keyboard.press("Enter")
    expect(page.locator("#source-name")).to_have_text("fen.md")
    expect(page.get_by_role("status")).to_have_text("Up to date", **SLOW)

    def press(target, key="Enter"):
        tab_to(page, target)
        page.keyboard.press(key)
        assert page.evaluate("document.documentElement.scrollWidth") == PHONE

    press(page.get_by_role("button", name="Choices"))
    press(page.get_by_label("Zine or book"), "ArrowRight")
    expect(page.get_by_label("Landscape")).to_be_visible(**SLOW)
    expect(page.get_by_label("Cover picture", exact=True)).to_be_hidden()
    press(page.get_by_label("Type size"), "2")
    page.keyboard.press("Enter")
    expect(page.get_by_text("Give a number from 6 to 36.")).to_be_in_viewport()
    press(page.get_by_label("Combat", exact=True), "Space")
    press(page.get_by_role("button", name="Download"))
    text = text_of(downloaded(page, "Print at home", press))
    assert "ferryman" in text
    assert "Mail" not in text
    assert "--as screen" in page.locator("#command").inner_text()


def test_an_automatic_choice_shows_as_ticks_and_a_remedy_is_a_button(server, visit):
    lore = "The marsh is old, and those who walk it tell of lights on the water. " * 60
    table = "| d6 | Result |\n|---|---|\n| 1-3 | Miss |\n| 4-6 | Hit |\n"
    text = "".join(f"# Tale {n}\n\n{lore}\n\n" for n in "ABCDEFGHIJKLMNOP") + f"# Combat\n\nRoll 1d6.\n\n{table}"
    assert server.post("source", b"# Long", name="long.md") is None
    assert server.choose(kind=["screen"], pages=["1"]) is None
    page = visit(server.url)
    drop(page, "long.md", text)
    page.get_by_role("button", name="Sections to print").click(**SLOW)
    expect(page.get_by_label("Combat")).to_be_checked()
    expect(page.get_by_label("Tale P")).not_to_be_checked()
    expect(page.get_by_label("Tale A")).to_be_focused()


def test_no_download_is_older_than_the_last_choice(server):
    server.post("source", RULES.encode(), name="race.md")
    server.choose(kind=["handout"])
    assert "ferryman" in text_of(server.ask("/race.pdf")[1])
    server.choose(players=["on"])
    assert "ferryman" not in text_of(server.ask("/race.pdf")[1])
    server.choose(take=["Nowhere"])
    assert [server.ask(path)[0] for path in ("/race.pdf", "/race.html", "/_rulepress/web.zip")] == [404] * 3


def test_the_panel_has_every_option_but_those_that_widen_what_may_be_read_or_run(server):
    flags = {each.opts[0] for each in group.get_command(None, "build").params if each.opts[0].startswith("--")}
    assert flags - {field["flag"] for field in server.setup["fields"]} == {"--out", "--root", "--trust", "--no-code"}


@pytest.mark.parametrize("path", ["choices", "source?name=a.md", "file?option=cover&name=a.png", "back", "viewing"])
@pytest.mark.parametrize(
    "wrong",
    [
        {"Origin": None},
        {"Origin": "null"},
        {"Origin": "http://example.test"},
        {"Origin": "http://127.0.0.1"},
        {"Origin": "http://example.test", "Host": "example.test"},
        {"X-Rulepress-Token": None},
        {"X-Rulepress-Token": "guessé"},
    ],
)
def test_only_its_own_page_changes_anything(server, path, wrong):
    before = server.until(bool)["desk"]
    headers = {name: value for name, value in (server.as_the_page | wrong).items() if value}
    assert server.ask(f"/_rulepress/{path}", "POST", json.dumps({"title": ["Other"]}), **headers)[0] == 403
    assert server.until(bool)["desk"] == before


def test_the_page_names_no_file_on_disk_and_grants_no_trust(server, write):
    picture = str(write("private.png", b""))
    before = server.until(bool)["desk"]
    for name in ("cover", "back_cover", "card_back", "fonts", "player_side", "cmyk"):
        assert server.choose(bleed=["on"], **{name: [picture]})
    for name in ("root", "is_trusted", "allow_code", "source", "out"):
        assert "can't set" in server.choose(**{name: ["on"]})
    assert "one line" in server.choose(title=["a\nb"])
    assert "can't be read" in server.post("choices", '{"title": 1}')
    assert server.until(bool)["desk"] == before


@pytest.mark.parametrize(
    ("name", "body", "reason"),
    [
        ("../up.md", b"# A", "name"),
        ("a\\b.md", b"# A", "name"),
        ("", b"", "name"),
        ("game.toml", b"format = 1", "can't be used"),
        ("rules.py", b"", "can't be used"),
        ("old.doc", b"", "Save As"),
        ("torn.zip", b"PK", "damaged"),
        ("game.zip", zipped({"game.toml": "format = 1", "rules.py": "", "a.md": "# A"}), "no Python"),
    ],
)
def test_a_file_that_wont_do_is_refused_and_not_kept(server, name, body, reason):
    before = server.until(bool)["desk"]
    assert reason in server.post("source", body, name=name)
    assert server.until(bool)["desk"] == before
    assert not name or not list(server.temporary.rglob(Path(name).name))


def test_a_file_over_the_limit_is_refused_before_it_is_read(server):
    headers = server.as_the_page | {"Content-Length": str(server.setup["limit"] + 1)}
    assert b"limit of 50 MB" in server.ask("/_rulepress/source?name=big.docx", "POST", **headers)[1]


def test_a_dropped_file_reads_nothing_else_and_is_gone_when_the_terminal_closes(serve, write):
    server = serve("own.md", files={"own.md": "# Own\n"})
    outside = write("outside.md", "Private words.")
    text = f"# Fen\n\n{{{{ 6 * 7 }}}}\n\n![[{outside}]]\n"
    server.post("source", zipped({"a.md": text, "rules.py": "raise SystemExit"}), name="fen.zip")
    server.choose(kind=["handout"])
    printed = text_of(server.ask("/fen.pdf")[1])
    assert "{{ 6 * 7 }}" in printed
    assert "Private words" not in printed
    assert [path.name for path in server.temporary.rglob("*.md")] == ["a.md"]
    os.kill(server.process.pid, signal.SIGHUP)
    assert server.process.wait(30) == 0
    assert [*server.temporary.iterdir(), *server.folder.iterdir()] == [server.folder / "own.md"]
    assert "Traceback" not in server.said
