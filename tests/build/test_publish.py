"""Earlier output stays whole, and other people's files are never touched."""

import errno
import os
import shutil
import signal
import subprocess
import sys
from pathlib import Path

import pikepdf
import psutil
import pytest

from projects import HEAD, contents, document, laid_out
from rulepress.disk.build_notes import notes_file
from rulepress.disk.manifest import FILE, STAGE

# The command, which sends itself a signal as it is about to put its third file in place.
STOPPING = """
import itertools, os, sys
from rulepress.cli import main
count, replace = itertools.count(), os.replace
os.replace = lambda *names: (next(count) == 2 and os.kill(os.getpid(), int(sys.argv[1])), replace(*names))
sys.exit(main(sys.argv[2:]))
"""
posix_only = pytest.mark.skipif(os.name != "posix", reason="It sends POSIX signals.")


@pytest.fixture
def earlier(game, output):
    """The output of a build, after which the project was changed."""
    (game / "deck.csv").write_text("Name\nLamp\n")
    return contents("output")


def test_a_failed_build_leaves_earlier_output(run, game, earlier):
    (game / "deck.csv").write_text(f"Name\n{'W' * 80}\n")
    assert run("build", game).status == 1
    assert contents("output") == earlier


@pytest.mark.parametrize(("step", "code"), [("write_bytes", errno.ENOSPC), ("replace", errno.EACCES)])
def test_a_full_disk_or_a_locked_file_leaves_earlier_output(run, game, earlier, monkeypatch, step, code):
    real = getattr(Path, step)

    def failing(path, argument):
        if path.name == "new-3":
            raise OSError(code, os.strerror(code), str(path))
        return real(path, argument)

    monkeypatch.setattr(Path, step, failing)
    ran = run("build", game)
    assert (ran.status, os.strerror(code) in ran.err) == (1, True)
    assert contents("output") == earlier


@pytest.mark.slow_but_first
@posix_only
@pytest.mark.parametrize("name", ["SIGINT", "SIGTERM", "SIGKILL"])
def test_a_build_stopped_in_layout_leaves_nothing_behind(run, game, earlier, tmp_path, name):
    (game / "deck.csv").write_text("Name,Copies\nRope,2000\n")
    (game / "part.md").write_text("# More\n\nWords\n\n" * 300)
    (temporary := tmp_path / "temporary").mkdir()
    command, surroundings = [sys.executable, "-m", "rulepress", "build"], os.environ | {"TMPDIR": str(temporary)}
    with psutil.Popen([*command, game], env=surroundings, stderr=subprocess.PIPE, process_group=0) as build:
        # Each process makes a folder for its fonts as it starts to lay out.
        while len(list(temporary.glob("*/*"))) == 0 or len(list(temporary.glob("*/"))) <= len(build.children()):
            assert not psutil.wait_procs([build], 0.02)[0]
        workers = build.children(recursive=True)
        os.killpg(build.pid, getattr(signal, name))
        # This ends only when every process that shares the stream has.
        said = build.stderr.read().decode()
    assert not [worker for worker in psutil.wait_procs(workers, 0.5)[1] if worker.status() != psutil.STATUS_ZOMBIE]
    assert contents("output") == earlier
    if name == "SIGKILL":
        assert "Traceback" not in said
        subprocess.run([*command, game, "--only", "nothing"], env=surroundings, check=False)
    else:
        assert (build.returncode, said.split()[-1], "Traceback" in said) == (130, "Stopped.", False)
    assert not list(temporary.iterdir())


@pytest.mark.slow_but_first
@posix_only
@pytest.mark.parametrize("name", ["SIGINT", "SIGTERM", "SIGKILL"])
def test_a_build_stopped_in_writing_leaves_whole_files(run, game, earlier, name):
    stopped = subprocess.run([sys.executable, "-c", STOPPING, str(getattr(signal, name)), "build", game], check=False)
    assert stopped.returncode in (130, -signal.SIGKILL)
    assert run("build", game, "--out", "cold").status == 0
    cold = contents("cold")
    if name == "SIGKILL":
        left = {name: data for name, data in contents("output").items() if not name.startswith(STAGE)}
        assert left.keys() >= earlier.keys()
        assert all(data in (earlier.get(name), cold.get(name)) for name, data in left.items())
        assert run("build", game).status == 0
    assert contents("output") == cold


@pytest.mark.parametrize("out", ["game", "game/print"])
def test_only_our_own_files_are_deleted(run, game, write, out):
    theirs = [write(f"{out}/{name}", "Mine") for name in ("notes.txt", "old.pdf", "assets/logo.png", "deck-001.png")]
    sources = contents(game)
    assert run("build", game, "--out", out, "--bleed").status == 0
    assert run("export", game, "--out", out, "--to", "json").status == 0
    theirs.append(write(f"{out}/sheet-bleed.pdf", "Mine"))
    assert run("build", game, "--out", out).status == 0
    assert not Path(out, "deck-bleed.pdf").exists()
    assert Path(out, "swing.json").exists()
    assert {path.read_text() for path in theirs} == {"Mine"}
    assert contents(game).items() >= sources.items()


def test_output_beside_the_sources_is_not_taken_for_a_change(run, game):
    assert run("build", game, "--out", game).status == 0
    assert "Nothing has changed" in run("build", game, "--out", game).err


@pytest.mark.parametrize("name", ["index.html", "sheet.pdf", "deck.html/inside", "assets"])
def test_a_stranger_in_the_way_stops_the_build(run, game, write, name):
    write(f"output/{name}", "Mine")
    ran = run("build", game)
    assert (ran.status, name.split("/")[0] in ran.err) == (1, True)
    assert {name: data for name, data in contents("output").items() if data} == {name: b"Mine"}


@posix_only
def test_a_link_in_the_way_is_not_followed(run, game, tmp_path):
    (tmp_path / "private").mkdir()
    (tmp_path / "output").mkdir()
    (tmp_path / "output/assets").symlink_to(tmp_path / "private")
    assert run("build", game).status == 1
    assert not contents("private")


def test_projects_share_a_folder_without_deleting_each_others_files(run, game, output, write):
    write("notes.md", "# Notes\n\nWords")
    write("other/game.toml", HEAD.replace("Test", "Other") + document("page", "handout"))
    write("other/page.md", "# Page")
    first = contents("output")
    for source in ("notes.md", "other"):
        assert run("build", source).status == 0
    assert "deck" not in run("build", "other").err
    assert laid_out(run("build", game)) == []
    del first[FILE]
    assert contents("output").items() >= first.items()
    assert {"notes.pdf", "page.pdf"} <= contents("output").keys()


def test_projects_of_one_title_keep_each_others_files_until_one_has_moved(run, write):
    def build(project, *names):
        write(f"{project}/game.toml", HEAD + "".join(document(name, "handout", content="page.md") for name in names))
        write(f"{project}/page.md", "# Page")
        assert run("build", project).status == 0
        return {path.stem for path in Path("output").glob("*.pdf")}

    assert build("one", "a", "b") == {"a", "b"}
    assert build("two", "c") == {"a", "b", "c"}
    assert build("one", "a") == {"a", "c"}
    shutil.move("one", "moved")
    assert build("moved", "d") == {"c", "d"}
    # As the first release left a folder.
    notes_file(Path("output")).unlink()
    assert build("moved", "e") == {"e"}


@pytest.mark.parametrize("has_manifest", [True, False])
def test_a_handout_that_was_filled_in_is_kept(run, write, has_manifest):
    write("game/game.toml", HEAD + document("hero", "handout"))
    for name, words in (("", "One"), ("hero-filled-in.pdf", "Two"), ("hero-filled-in-2.pdf", "Two")):
        write("game/hero.md", f'# {words}\n\n{{{{ field("Name") }}}}')
        filled = contents("output").get("hero.pdf")
        ran = run("build", "game")
        assert (ran.status, "filled" in ran.err) == (0, bool(name))
        assert name in ran.err
        assert contents("output").get(name) == filled
        with pikepdf.open("output/hero.pdf", allow_overwriting_input=True) as pdf:
            assert pdf.Root.AcroForm.Fields[0].V == ""
            pdf.Root.AcroForm.Fields[0].V = f"Ada {name}"
            pdf.save()
        if not has_manifest:
            Path("output", FILE).unlink()


def test_a_build_says_when_it_replaces_a_document_from_another_source(run, write):
    def said(source, text="# Notes"):
        write(source, text)
        ran = run("build", source, "--as", "handout")
        assert ran.status == 0
        return [line for line in ran.err.splitlines() if "This replaces" in line]

    assert said("gm/notes.md") == said("gm/notes.md", "# Edited") == said("gm/other.md") == []
    (line,) = said("players/notes.md")
    assert "notes.html, notes.pdf" in line and str(Path("gm/notes.md")) in line
    assert str(Path("players/notes.md")) in said("players/notes.csv", "Name\nRope")[0]


def test_without_its_notes_a_build_lays_nothing_out_and_gives_the_same_warnings(run, game):
    (game / "part.md").write_text("50% of words")
    first = run("build", game)
    before = contents("output")
    notes_file(Path("output")).write_text("[")
    second = run("build", game)
    assert (laid_out(second), contents("output")) == ([], before)
    assert "50%" in first.err and "50%" in second.err
