"""What users stored with a release opens whole."""

import re
import shutil
from collections import Counter
from pathlib import Path

import pytest
from lxml import html

from composing import compose
from pdfs import texts
from released import PROMISES, RELEASES

# Of the PDFs of one document, which share a record, Gunfight's many are tried in one form only.
PRINTS = [
    (release, pdf)
    for release in RELEASES
    for pdf, source in PROMISES[release]["prints"].items()
    if source != "gunfight" or not pdf.endswith("-print.pdf")
]
STAMP = re.compile(r"Rules [0-9a-f]{8}", re.IGNORECASE)


def letters(page):
    """Whatever their order, and wherever lines break. The stamp follows the record's format."""
    return Counter(letter for letter in STAMP.sub("", page) if letter.isalnum())


def words(page):
    return set(re.findall(r"\w+", " ".join(html.fromstring(page).find(".//main").itertext())))


@pytest.mark.parametrize("release", RELEASES[:1])
@pytest.mark.parametrize("game", ["starter", "gunfight"])
@pytest.mark.slow
def test_a_project_builds_with_the_same_words_on_the_same_pages(kept, run, tmp_path, game):
    ran = run("build", game, "--out", tmp_path)
    assert (ran.status, "warning:" in ran.err) == (0, False), ran.err
    printed = [pdf for pdf in (kept / "output" / game).glob("*.pdf") if not pdf.stem.endswith("-bleed")]
    assert len(printed) > 5
    # The guide is laid out automatically, so its page breaks are no promise.
    for pdf in (each for each in printed if not each.stem.startswith("guide")):
        assert list(map(letters, texts(tmp_path / pdf.name))) == list(map(letters, texts(pdf))), pdf.name


@pytest.mark.slow_but_first
@pytest.mark.parametrize("release", RELEASES[1:])
@pytest.mark.parametrize(
    ("source", "kind"),
    [("starter", None), ("gunfight", None), ("mechanics", None), ("files/beasts.md", "cards"), ("files/book", None)],
)
def test_a_later_releases_project_keeps_every_word(kept, source, kind):
    """The test above shows that pages are laid out as they were, so these need only be composed."""
    made = compose(source, kind=kind, unpublished=True)
    pages = {page.stem: page for page in (kept / "output" / Path(source).stem).glob("*.html") if page.stem != "index"}
    assert (made.said, made.documents.keys()) == ([], pages.keys())
    for name, page in pages.items():
        assert words(page.read_text(encoding="utf-8")) - words(made.documents[name].html()) <= {"Contents"}, name


@pytest.mark.parametrize(("release", "pdf"), PRINTS)
def test_a_stamped_pdf_is_current(kept, run, release, pdf):
    ran = run("verify", pdf, "--project", PROMISES[release]["prints"][pdf])
    assert (ran.status, "is current" in ran.out) == (0, True), ran.out + ran.err


@pytest.mark.parametrize("release", RELEASES)
def test_a_stamped_pdf_goes_stale(kept, run, tmp_path):
    project = shutil.copytree(kept / "starter", tmp_path / "starter")
    text = (project / "zine.md").read_text().replace("| 2-3 |", "| 2 |").replace("| 4-5 |", "| 3-5 |")
    (project / "zine.md").write_text(text)
    ran = run("verify", "output/starter/zine.pdf", "--project", project)
    assert (ran.status, "reprint page 3" in ran.out) == (1, True), ran.out


@pytest.mark.parametrize("release", RELEASES)
def test_an_output_folder_is_built_over_and_tidied(kept, run, tmp_path):
    out = shutil.copytree(kept / "output/weights", tmp_path / "out")
    assert run("build", "files/weights.csv", "--as", "zine", "--out", out).status == 0
    assert (out / "weights-print.pdf").exists()
    assert not [*out.glob("assets/handout-*.css"), *out.glob(".rulepress-homes.json")]


@pytest.mark.parametrize("release", RELEASES)
def test_every_template_can_still_be_overridden(kept, run, release, tmp_path):
    """A copy of each is used by one of these documents, or by the index page."""
    project = shutil.copytree(kept / "overrides", tmp_path / "overrides")
    # Each copy is marked by a title, which no page shows and so no page keeps.
    for copy in project.glob("templates/**/*.html"):
        copy.write_bytes(copy.read_bytes().replace(b'<i title="', b'<i class="'))
    with (project / "more.md").open("a") as page:
        page.write('\n{{ declaration("wade") }}\n')
    ran = run("build", project, "--only", "more", "--out", tmp_path)
    made = compose(project)
    assert (ran.status, [each for each in made.problems if not each.warning]) == (0, []), ran.err
    pages = (tmp_path / "index.html").read_text(encoding="utf-8") + "".join(
        each.html() for each in made.documents.values()
    )
    assert [name for name in PROMISES[release]["templates"] if f'="{name}"' not in pages] == []
