"""A document that is laid out in units and joined is the one laid out whole, and its cache changes no byte."""

import shutil
from itertools import count
from pathlib import Path

import pikepdf
import psutil
import pypdfium2
import pytest
from PIL import ImageChops

import rulepress
from awkward import ODD, WORDS, picture
from pdfs import accessibility_faults, texts
from projects import HEAD, contents, document
from rulepress.build import layout_jobs
from rulepress.build.fingerprint import tool_hash
from rulepress.build.result import home_of
from rulepress.build.warm_up import warm_up_job
from rulepress.cli import main
from rulepress.disk.manifest import FILE, STORE, Manifest, digest
from rulepress.disk.resources import TEMPLATES
from rulepress.press import run as press
from rulepress.press.stamped import read_record
from rulepress.press.units import cutting, tasks
from rulepress.press.weasy.layout import Layout
from rulepress.project.source import find_source
from rulepress.workers.pool import Pool

RUN_ONE_HERE = Pool.run_one_here
BOOK = f"""# Arrival

A [lamp]{{.index}} burns.[^oil] See [the end](#departure), and [the tolls](#tolls).

{{{{ field("Name", value="Ada") }}}}

[^oil]: It needs oil.

# Road

{WORDS * 75}

## Tolls

![A map](map.png)

| d4 | Toll |
|---|---|
| 1-3 | Coin |
| 4 | Song |

# Inn

{ODD["faint"]}

- A bed, 100\\% dry[^bed]

{{{{ boxes("Nights", 3, ticked=1) }}}}

[^bed]: Shared.

# Épices

![The same map](map.png)

# Departure

Put out the [lamp]{{.index}}, and go back to [the spices](#épices) or to <https://example.com/a%20b>.
"""
FILES = {
    "game.toml": f'{HEAD}[style]\ncss = "own.css"\nfonts.heading.regular = "heading.ttf"\n'
    + document("book", "zine")
    + "index = true\nrun-on = false\n",
    "book.md": BOOK,
    "own.css": "p { color: navy }",
    "map.png": picture(400, 200),
    "heading.ttf": (TEMPLATES / "fonts/courier-prime/CourierPrime-Bold.ttf").read_bytes(),
}


def cut_finely(patch):
    patch.setattr(cutting, "FEWEST_PAGES", 2)
    patch.setattr(cutting, "UNIT_WEIGHT", 400)
    patch.setattr(layout_jobs, "MOST_PROCESSES", 1)


def build_whole(source, folder, *options):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(press, "_has_units", lambda composed: False)
        assert main(["build", str(source), "--out", str(folder), *options]) == 0


@pytest.fixture(scope="module")
def original(tmp_path_factory):
    folder = tmp_path_factory.mktemp("units")
    (folder / "game").mkdir()
    for name, content in FILES.items():
        (folder / "game" / name).write_bytes(content.encode() if isinstance(content, str) else content)
    with pytest.MonkeyPatch.context() as patch:
        cut_finely(patch)
        assert main(["build", str(folder / "game"), "--out", str(folder / "output")]) == 0
    return folder


@pytest.fixture
def book(original, tmp_path, monkeypatch):
    """The project, with its output beside it."""
    cut_finely(monkeypatch)
    shutil.copytree(original, tmp_path, dirs_exist_ok=True)
    return tmp_path / "game"


def edit(path, old, new):
    assert old in path.read_text()
    path.write_text(path.read_text().replace(old, new, 1))


@pytest.fixture(autouse=True)
def _every_line_of_progress(monkeypatch):
    monkeypatch.setattr("rulepress.cli.progress.QUIET_SECONDS", 0)
    monkeypatch.setattr("rulepress.build.layout_jobs.FEWEST_UNITS_TOLD", 0)


def units_laid_out(ran):
    """As the lines of progress name them."""
    assert ran.status == 0, ran.err
    labels = (line.partition(": ")[2] for line in ran.err.splitlines() if line.startswith("  book, "))
    return [label for label in labels if label != "measuring"]


def assert_look_alike(one, other):
    with pypdfium2.PdfDocument(one) as first, pypdfium2.PdfDocument(other) as second:
        for number, pages in enumerate(zip(first, second, strict=True), 1):
            words, wanted = (page.get_textpage().get_text_range().split() for page in pages)
            assert words == wanted
            difference = ImageChops.difference(*(page.render(1).to_pil().convert("L") for page in pages))
            assert difference.getextrema()[1] < 64, f"page {number}"


def workings(path):
    """All that a reader or a screen reader can follow, with pages as their numbers."""
    with pikepdf.open(path) as pdf:
        numbers = {page.objgen: number for number, page in enumerate(pdf.pages)}

        def place(target):
            return numbers[target[0].objgen], round(target[2]), round(target[3])

        def bookmarks(items):
            return [(item.title, place(item.destination), bookmarks(item.children)) for item in items]

        def tag(found):
            if not isinstance(found, pikepdf.Dictionary) or "/S" not in found:
                return "content"
            page = numbers[found.Pg.objgen] if "/Pg" in found else None
            return str(found.S), page, str(found.get("/Alt")), [tag(each) for each in found.K]

        def annotation(found):
            target = found.get("/Dest") or found.get("/A", {}).get("/URI") or found.get("/V")
            return str(found.Subtype), *map(round, found.Rect), str(target)

        targets = pikepdf.NameTree(pdf.Root.Names.Dests) if "/Names" in pdf.Root else {}
        fonts = (each for each in pdf.objects if isinstance(each, pikepdf.Dictionary) and "/FontFile2" in each)
        return {
            "bookmarks": bookmarks(pdf.open_outline().root),
            "targets": {name: place(target) for name, target in targets.items()},
            "annotations": [[annotation(each) for each in page.get("/Annots", ())] for page in pdf.pages],
            "fields": [str(field.T) for field in pdf.Root.get("/AcroForm", {}).get("/Fields", ())],
            "tags": tag(pdf.Root.StructTreeRoot.K[0]),
            "fonts": sorted(str(font.FontName) for font in fonts),
            "title": str(pdf.docinfo.Title),
        }


def test_a_joined_book_is_the_whole_one(original, tmp_path):
    build_whole(original / "game", tmp_path)
    joined, whole = original / "output/book.pdf", tmp_path / "book.pdf"
    assert (original / "output" / STORE).is_dir()
    assert not (tmp_path / STORE).exists()
    assert_look_alike(joined, whole)
    assert_look_alike(original / "output/book-print.pdf", tmp_path / "book-print.pdf")
    found = workings(joined)
    assert all(found.values())
    assert found == workings(whole)
    assert joined.stat().st_size <= 1.3 * whole.stat().st_size
    assert (original / "output/book.html").read_bytes() == (tmp_path / "book.html").read_bytes()
    assert accessibility_faults([joined]) == {str(joined): []}


@pytest.mark.slow_but_first
@pytest.mark.parametrize(
    "css",
    [
        ".chapter { page-break-before: right } @page :left { margin-left: 30mm }"
        '@page { @bottom-center { content: counter(page) "/" counter(pages) string(chapter, last) } }',
        ".part:nth-child(2n) { color: red; padding-top: 9mm } body { background: wheat; font-size: 9pt }"
        "*, *::before { margin: 0 } .part:has(table) h1, h2 + * { color: teal } .chapter::before { content: '*' }",
    ],
)
def test_css_that_units_allow_for(run, book, css):
    (book / "own.css").write_text(css)
    assert units_laid_out(run("build", book))
    build_whole(book, "whole")
    assert_look_alike("output/book.pdf", "whole/book.pdf")


def test_css_that_looks_into_other_parts_marks_every_page(run, book):
    (book / "own.css").write_text("body:has(table) h1::before { content: 'Marked ' }")
    assert units_laid_out(run("build", book)) == []
    words = " ".join(texts("output/book.pdf")).lower()
    assert all(f"marked {title}" in words for title in ("arrival", "road", "inn", "departure"))


def test_a_word_costs_its_chapter_and_moved_pages_only_those_that_print_their_numbers(run, book):
    edit(book / "book.md", "A bed", "A cot")
    assert units_laid_out(run("build", book)) == ["the chapter 'Inn'"]
    before = len(texts("output/book.pdf"))
    edit(book / "book.md", WORDS * 75, WORDS * 130)
    laid_out = set(units_laid_out(run("build", book)))
    # And those that print the numbers of pages that have moved.
    assert laid_out == {
        "the index",
        *(f"the chapter '{name}'" for name in ("Road", "Contents", "Arrival", "Departure")),
    }
    assert len(texts("output/book.pdf")) > before
    assert run("build", book, "--out", "cold").status == 0
    assert contents("output") == contents("cold")
    build_whole(book, "whole")
    assert_look_alike("output/book.pdf", "whole/book.pdf")


@pytest.mark.slow
def test_references_that_gain_a_digit(run, book):
    edit(book / "book.md", "## Tolls", "![Tall](map.png){.full-page}\n\n" * 6 + "## Tolls")
    assert run("build", book).status == 0
    build_whole(book, "whole")
    assert len(texts("whole/book.pdf")) > 12
    assert_look_alike("output/book.pdf", "whole/book.pdf")


CHANGES = {
    "picture": lambda book, patch: (book / "map.png").write_bytes(picture(400, 300)),
    "css": lambda book, patch: edit(book / "own.css", "navy", "teal"),
    "font": lambda book, patch: shutil.copy(
        TEMPLATES / "fonts/courier-prime/CourierPrime-Regular.ttf", book / "heading.ttf"
    ),
    "version": lambda book, patch: patch.setattr(rulepress, "__version__", "99"),
}


@pytest.mark.slow_but_first
@pytest.mark.parametrize("change", CHANGES)
def test_nothing_stale_is_used_or_left(run, book, monkeypatch, change):
    CHANGES[change](book, monkeypatch)
    assert "the chapter 'Road'" in units_laid_out(run("build", book))
    assert run("build", book, "--out", "cold").status == 0
    assert contents("output") == contents("cold")


def test_kept_units_that_are_damaged_or_doctored_are_made_again(run, book, original):
    lost, cut_short, doctored, *_ = sorted(Path("output", STORE).iterdir())
    lost.unlink()
    cut_short.write_bytes(cut_short.read_bytes()[:-9])
    # A pickle that would make a folder, with a manifest that vouches for it.
    doctored.write_bytes(b"cos\nmkdir\n(Vran\ntR.")
    manifest = Manifest.read(Path("output"))
    manifest.documents["book"].files[f"{STORE}/{doctored.name}"] = digest(doctored.read_bytes())
    Path("output", FILE).write_bytes(manifest.encode())
    assert run("build", book).status == 0
    assert not Path("ran").exists()
    assert contents("output") == contents(original / "output")


@pytest.mark.slow
def test_a_problem_in_a_kept_unit_follows_its_line(run, book, installed_fonts):
    edit(book / "book.md", "# Departure\n", "# Departure\n\n漢\n")
    line = BOOK.splitlines().index("# Departure") + 3
    assert f"book.md:{line}: warning: The fonts have no glyph" in run("build", book, "--draft").err
    edit(book / "book.md", "# Road\n", "# Road\n\n\n")
    ran = run("build", book, "--draft")
    assert units_laid_out(ran) == []
    assert f"book.md:{line + 2}: warning: The fonts have no glyph" in ran.err
    build_whole(book, "whole", "--draft")
    assert_look_alike("output/book.pdf", "whole/book.pdf")


@pytest.fixture
def workers(monkeypatch, book, one_core):
    """Two of them, which do all the work."""
    monkeypatch.setattr(layout_jobs, "cores", lambda: 3)
    monkeypatch.setattr(layout_jobs, "MOST_PROCESSES", 3)
    monkeypatch.setattr(Pool, "run_one_here", lambda pool: False)


@pytest.mark.usefixtures("workers")
def test_workers_make_the_same_bytes(run, book):
    assert run("build", book, "--out", "cold").status == 0
    assert contents("output") == contents("cold")


def assert_stops_cleanly(run, book):
    before = contents("output")
    edit(book / "own.css", "navy", "teal")
    ran = run("build", book)
    [said] = (line for line in ran.err.splitlines() if not line.startswith(("  book, ", "[")))
    assert ran.status == 1
    assert "Laying out 'book' stopped suddenly, perhaps for lack of memory." in said
    assert contents("output") == before


@pytest.mark.usefixtures("workers")
def test_a_worker_dies(run, book, monkeypatch):
    def submit(pool, work, weight, original=Pool.submit):
        for worker, _ in pool._workers[:1]:
            psutil.Process(worker.pid).kill()
        return original(pool, work, weight)

    monkeypatch.setattr(Pool, "submit", submit)
    assert_stops_cleanly(run, book)


def test_memory_runs_out(run, book, monkeypatch):
    def draw_unit(*arguments, calls=count(), original=tasks.draw_unit):  # noqa: B008
        return original(*arguments) if next(calls) < 1 else bytearray(2**60)

    monkeypatch.setattr(tasks, "draw_unit", draw_unit)
    assert_stops_cleanly(run, book)


def test_identical_faces_are_laid_out_once(run, write, monkeypatch):
    monkeypatch.setattr(layout_jobs, "MOST_PROCESSES", 1)
    write("deck.csv", "Name,Text,Back,Copies\nRope,Long,Gear,6\nLamp,Bright,Gear,5\n")
    pages = []
    draw_unit = tasks.draw_unit
    monkeypatch.setattr(
        tasks, "draw_unit", lambda layout, place: pages.append(layout.page_count) or draw_unit(layout, place)
    )
    assert run("build", "deck.csv", "--as", "cards").status == 0
    assert sum(pages) == 3
    build_whole("deck.csv", "whole", "--as", "cards")
    assert_look_alike("output/deck.pdf", "whole/deck.pdf")
    assert_look_alike("output/deck-print.pdf", "whole/deck-print.pdf")
    assert workings("output/deck.pdf") == workings("whole/deck.pdf")
    joined = str(Path("output/deck.pdf").resolve())
    assert accessibility_faults([joined]) == {joined: []}


@pytest.mark.slow
def test_a_joined_pdf_with_no_tick_boxes_is_finished_as_it_is_written(run, book):
    edit(book / "book.md", '{{ boxes("Nights", 3, ticked=1) }}', "")
    assert units_laid_out(run("build", book))
    build_whole(book, "whole")

    def finish(path):
        with pikepdf.open(path) as pdf:
            boxes = [[*page.MediaBox, *page.TrimBox, *page.BleedBox] for page in pdf.pages]
            preferences = {name: str(value) for name, value in pdf.Root.ViewerPreferences.items()}
            return boxes, preferences, read_record(Path(path)), pdf.check_pdf_syntax()

    assert finish("output/book.pdf") == finish("whole/book.pdf")
    assert workings("output/book.pdf") == workings("whole/book.pdf")
    assert run("verify", "output/book.pdf", "--project", book).status == 0


def test_a_warm_up_lays_out_a_sample_unless_a_file_of_it_has_been_edited(run, book, monkeypatch):
    # A copy of an output folder has no notes of where it came from.
    assert run("build", book).status == 0
    pages = []
    monkeypatch.setattr(Layout, "draw_objects", lambda layout: pages.append(layout.page_count))
    assert warm_up_job(tool_hash(), book.parent / "output", book.parent / "elsewhere") is None
    work = warm_up_job(tool_hash(), book.parent / "output", home_of(find_source(book)))
    work()
    assert len(pages) == 1
    for sheet in (book.parent / "output/assets").glob("*.css"):
        sheet.write_text("p { color: red }")
    work()
    assert len(pages) == 1


@pytest.mark.slow
@pytest.mark.usefixtures("workers")
def test_a_worker_that_was_warmed_up_makes_the_same_bytes(run, book, monkeypatch):
    assert run("build", book).status == 0
    warm_ups = []
    warm_up = layout_jobs.LayoutJobs.warm_up
    monkeypatch.setattr(layout_jobs.LayoutJobs, "warm_up", lambda *given: warm_ups.append(warm_up(*given)))
    edit(book / "book.md", "A bed", "A cot")
    assert units_laid_out(run("build", book)) == ["the chapter 'Inn'"]
    monkeypatch.setattr(layout_jobs, "MOST_PROCESSES", 1)
    monkeypatch.setattr(Pool, "run_one_here", RUN_ONE_HERE)
    assert run("build", book, "--out", "cold").status == 0
    assert len(warm_ups) == 1
    assert contents("output") == contents("cold")
