"""A cached build is the cold one, byte for byte, and does only the work that it must."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import rulepress
from awkward import picture
from projects import contents, document, laid_out
from rulepress.disk.manifest import FILE
from rulepress.disk.resources import TEMPLATES

BOTH = ["deck", "sheet"]


def edit(path, old, new):
    """Within one tick of the clock, so that only the content tells."""
    before, text = path.stat(), path.read_text()
    assert old in text
    path.write_text(text.replace(old, new))
    os.utime(path, ns=(before.st_atime_ns, before.st_mtime_ns))


def add_template(game):
    (game / "templates").mkdir()
    (game / "templates/head.html").write_text((TEMPLATES / "head.html").read_text() + '<meta name="own">')


CHANGES = {
    "rule": (lambda game: edit(game / "game.toml", '"2d6"', '"2d8"'), ["sheet"]),
    "python": (lambda game: edit(game / "rules.py", "> 4", "> 3"), ["sheet"]),
    "comment": (lambda game: edit(game / "rules.py", "@rule", "# Note\n@rule"), []),
    "data": (lambda game: edit(game / "deck.csv", "Rope", "Lamp"), ["deck"]),
    "prose": (lambda game: edit(game / "sheet.md", "Luck", "Fate"), ["sheet"]),
    "include": (lambda game: edit(game / "part.md", "words", "lines"), ["sheet"]),
    "card template": (lambda game: edit(game / "front.html", "}}", "}}!"), ["deck"]),
    "new template": (add_template, BOTH),
    "css": (lambda game: edit(game / "own.css", "navy", "teal"), BOTH),
    "font": (
        lambda game: shutil.copy(TEMPLATES / "fonts/courier-prime/CourierPrime-Regular.ttf", game / "heading.ttf"),
        BOTH,
    ),
    "image": (lambda game: (game / "map.png").write_bytes(picture(30, 20)), ["sheet"]),
    "setting": (lambda game: edit(game / "game.toml", '"grim"]', '"grim"]\nvalue = "grim"'), ["sheet"]),
    "title": (lambda game: edit(game / "game.toml", '"Test"', '"Best"'), BOTH),
    "renamed document": (lambda game: edit(game / "game.toml", "documents.deck", "documents.pack"), ["pack"]),
}


@pytest.fixture
def rebuild(run, game, output):
    """Builds again, holds the result to a cold build's, and gives the documents that were laid out."""

    def rebuild(*options):
        again = laid_out(run("build", game, *options))
        assert run("build", game, *options, "--out", "cold").status == 0
        assert contents("output") == contents("cold")
        return again

    return rebuild


@pytest.mark.parametrize("kind", CHANGES)
def test_after_a_change(game, rebuild, kind):
    change, affected = CHANGES[kind]
    before = contents("output")
    change(game)
    assert rebuild() == affected
    assert all(contents("output")[f"{name}.html"] != before.get(f"{name}.html") for name in affected)


@pytest.mark.parametrize(("options", "affected"), [(("--set", "mood=grim"), ["sheet"]), (("--flip", "fold"), ["deck"])])
def test_after_a_change_of_options(rebuild, options, affected):
    assert rebuild(*options) == affected


def test_after_a_listed_file_is_created_or_shared(run, game, rebuild):
    edit(game / "game.toml", "'front.html'", "'cards/front.html'\n" + document("twin", "handout", content="sheet.md"))
    assert run("build", game).status == 0
    (game / "cards").mkdir()
    shutil.copy(game / "front.html", game / "cards")
    assert run("build", game).status == 0
    edit(game / "sheet.md", "Luck", "Fate")
    assert rebuild() == ["sheet", "twin"]


def test_after_a_new_version(rebuild, monkeypatch):
    monkeypatch.setattr(rulepress, "__version__", "99.0.0")
    assert rebuild() == BOTH


def test_after_a_partial_build(run, game, rebuild):
    edit(game / "own.css", "navy", "teal")
    assert laid_out(run("build", game, "--only", "deck", "--bleed")) == ["deck"]
    assert "sheet.pdf" in Path("output/index.html").read_text()
    assert rebuild() == BOTH


def test_nothing_changed_touches_nothing_and_repeats_its_warnings(run, game):
    edit(game / "part.md", "words", "50% of words")
    first = run("build", game)
    times = {path: path.stat().st_mtime_ns for path in Path("output").rglob("*")}
    second = run("build", game)
    assert "Nothing has changed" in second.err
    assert {path: path.stat().st_mtime_ns for path in Path("output").rglob("*")} == times
    warnings = [[line for line in ran.err.splitlines() if "warning:" in line] for ran in (first, second)]
    assert warnings[0] == warnings[1] != []


def test_a_single_file_follows_its_pictures(run, write):
    write("notes.md", "# Notes\n\n![A map](map.png)")
    for width in (10, 20):
        write("map.png", picture(width, 10))
        assert laid_out(run("build", "notes.md", "--as", "handout")) == ["notes"]


@pytest.mark.slow_but_first
@pytest.mark.parametrize(
    "damage",
    [lambda data: b"", lambda data: b"[1]", lambda data: data.replace(b'"pages": 1', b'"pages": 7')],
    ids=["empty", "other JSON", "one digit"],
)
def test_with_a_damaged_manifest(game, rebuild, damage):
    manifest = Path("output", FILE)
    manifest.write_bytes(damage(manifest.read_bytes()))
    assert rebuild() == BOTH


def test_our_files_are_known_without_the_manifest(run, game):
    assert run("build", game, "--bleed").status == 0
    Path("output", FILE).unlink()
    edit(game / "own.css", "navy", "teal")
    assert laid_out(run("build", game, "--bleed")) == BOTH


def test_with_damaged_output(rebuild):
    Path("output/deck-print.pdf").write_bytes(b"%PDF")
    Path("output/index.html").unlink()
    assert rebuild() == ["deck"]


@pytest.mark.slow
def test_two_builds_at_once_from_other_folders_times_and_hash_seeds(game, output, tmp_path):
    builds = []
    for seed, zone in (("1", "Asia/Tokyo"), ("2", "America/Lima")):
        copy = shutil.copytree(game, tmp_path / f"copy é {seed}", copy_function=shutil.copyfile)
        command = [sys.executable, "-m", "rulepress", "build", "--trust", "--out", tmp_path / "shared"]
        surroundings = os.environ | {"PYTHONHASHSEED": seed, "TZ": zone, "SOURCE_DATE_EPOCH": seed * 9, "LC_ALL": "C"}
        builds.append(subprocess.Popen(command, cwd=copy, env=surroundings))
    assert [build.wait() for build in builds] == [0, 0]
    assert contents(tmp_path / "shared") == contents(output)
