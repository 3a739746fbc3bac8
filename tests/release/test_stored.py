"""What users stored with a release opens whole."""

import shutil
from collections import Counter

import pytest

from pdfs import texts
from released import PROMISES


def letters(page):
    """Whatever their order, and wherever lines break."""
    return Counter(letter for letter in page if letter.isalnum())


@pytest.mark.parametrize("game", ["starter", "gunfight"])
def test_a_project_builds_with_the_same_words_on_the_same_pages(kept, run, tmp_path, game):
    ran = run("build", game, "--out", tmp_path)
    assert (ran.status, "warning:" in ran.err) == (0, False), ran.err
    printed = [pdf for pdf in (kept / "output" / game).glob("*.pdf") if not pdf.stem.endswith("-bleed")]
    assert len(printed) > 5
    for pdf in printed:
        assert list(map(letters, texts(tmp_path / pdf.name))) == list(map(letters, texts(pdf))), pdf.name


@pytest.mark.parametrize("pdf", PROMISES["prints"])
def test_a_stamped_pdf_is_current(kept, run, pdf):
    ran = run("verify", pdf, "--project", PROMISES["prints"][pdf])
    assert (ran.status, "is current" in ran.out) == (0, True), ran.out + ran.err


def test_a_stamped_pdf_goes_stale(kept, run, tmp_path):
    project = shutil.copytree(kept / "starter", tmp_path / "starter")
    text = (project / "zine.md").read_text().replace("| 2-3 |", "| 2 |").replace("| 4-5 |", "| 3-5 |")
    (project / "zine.md").write_text(text)
    ran = run("verify", "output/starter/zine.pdf", "--project", project)
    assert (ran.status, "reprint page 3" in ran.out) == (1, True), ran.out


def test_an_output_folder_is_built_over_and_tidied(kept, run, tmp_path):
    out = shutil.copytree(kept / "output/weights", tmp_path / "out")
    assert run("build", "files/weights.csv", "--as", "zine", "--out", out).status == 0
    assert (out / "weights-print.pdf").exists()
    assert not list(out.glob("assets/handout-*.css"))


def test_every_template_can_still_be_overridden(kept, run, tmp_path):
    ran = run("build", "overrides", "--out", tmp_path)
    assert ran.status == 0, ran.err
    pages = "".join(page.read_text(encoding="utf-8") for page in tmp_path.glob("*.html"))
    assert [name for name in PROMISES["templates"] if f'="{name}"' not in pages] == []
