import pypdfium2
import pytest

from pdfs import accessibility_faults, texts
from projects import HEAD, document
from rulepress.disk.resources import TEMPLATES
from rulepress.press import fit

SIGNS = "⚀★☆♡⚔☠⚠①⊕⏣🎲🐉"


def test_a_dead_link_warns_in_a_build_and_fails_a_check(run, write):
    write("notes.md", "# Notes\n\nSee [the rules](#gone).")
    built = run("build", "notes.md", "--as", "handout")
    assert (built.status, "notes.md:3: warning: There is no heading '#gone'" in built.err) == (0, True)
    assert "See the rules." in texts("output/notes.pdf")[0]
    checked = run("check", "notes.md", "--as", "handout")
    assert (checked.status, "notes.md:3: error:" in checked.err) == (1, True)


def test_many_faults_of_a_kind_make_one_message(run, write):
    write("notes.md", "# Notes\n\n" + "".join(f"[link](#gone-{number})\n\n" for number in range(30)) + "[x](b.md)")
    warnings = [line for line in run("build", "notes.md", "--as", "handout").err.splitlines() if "warning:" in line]
    assert len(warnings) == 2
    assert "There are 30 like this, next at notes.md:5, notes.md:7, notes.md:9, notes.md:11;" in warnings[0]
    assert run("check", "notes.md", "--as", "handout", "--all").err.count("error:") == 30


def test_a_draft_prints_what_is_missing_or_overfull_with_a_mark_on_its_page(run, write, installed_fonts):
    write("game.toml", HEAD + document("page", "handout"))
    write("page.md", f"# Fine\n\n# Lost\n\n![Map](map.png)\n\n# Letter\n\n龍\n\n# Wide\n\n{'w' * 200}\n\n# Also fine")
    assert run("build").err.count("error:") == 3
    ran = run("build", "--draft")
    assert (ran.status, ran.err.count("warning:")) == (0, 3)
    marks = ("Missing: map.png", "letters are missing", "doesn't fit")
    found = [[mark for mark in marks if mark in page] for page in texts("output/page.pdf")]
    assert found == [[], *([mark] for mark in marks), []]
    assert run("build").status == 1


def test_a_draft_keeps_an_overfull_card_to_one_face(run, write):
    write("game.toml", HEAD + document("deck", "cards"))
    write("deck.csv", f"Name,Text\nEpic,{'lantern ' * 400}\nRope,Long\n")
    assert run("build", "--draft").status == 0
    assert ["doesn't fit" in page for page in texts("output/deck.pdf")] == [True, False]


def test_a_draft_never_prints_a_false_chance(run, write):
    write("table.csv", "d6,Sky\n1 to 3,Rain\n3 to 6,Sun\n")
    assert run("build", "table.csv", "--draft").status == 1


@pytest.mark.slow_but_first
@pytest.mark.parametrize("theme", ["default", "classic", "ink-saver", "typewriter"])
def test_signs_print_in_one_ink(run, write, theme):
    write("signs.md", f"---\ntitle: Signs\n---\n# Signs {SIGNS}\n\n{SIGNS} **{SIGNS}**")
    ran = run("build", "signs.md", "--as", "handout", "--theme", theme)
    assert ran.status == 0, ran.err
    with pypdfium2.PdfDocument("output/signs.pdf") as pdf:
        assert [pdf[0].get_textpage().get_text_range().count(sign) for sign in SIGNS] == [3] * len(SIGNS)
        # A colour emoji would be a picture.
        assert not list(pdf[0].get_objects([pypdfium2.raw.FPDF_PAGEOBJ_IMAGE]))
    assert theme != "default" or list(accessibility_faults(["output/signs.pdf"]).values()) == [[]]


@pytest.mark.parametrize(("text", "fonts"), [("Plain – “text”", []), ("⚀", ["NotoSansSymbols2"])])
def test_the_web_edition_carries_only_the_symbol_fonts_that_it_uses(run, write, tmp_path, text, fonts):
    assert run("build", write("page.md", text), "--as", "handout").status == 0
    assert [path.name.partition("-")[0] for path in tmp_path.glob("output/assets/Noto*")] == fonts
    assert len(list(tmp_path.glob("output/assets/noto*licence*"))) == len(fonts)


def test_a_font_from_anywhere_can_be_added_and_the_remedy_suits_the_source(run, write, tmp_path, installed_fonts):
    write("book/page.md", "A ⨌ sign, and 龍")
    remedy = run("build", "book/page.md", "--as", "handout").err
    assert ("--font" in remedy, "game.toml" in remedy) == (True, False)
    write("book/page.md", "A ⨌ sign")
    write("own.ttf", (TEMPLATES / "fonts/noto-sans-math/NotoSansMath-Regular.ttf").read_bytes())
    assert run("build", "book/page.md", "--as", "handout", "--font", "own.ttf").status == 0
    assert [path.name[:3] for path in tmp_path.glob("output/assets/[oN][wo][nt]*.ttf")] == ["own"]


def test_a_single_file_makes_a_pocket_zine(run, write):
    write("notes.md", "".join(f"# Step {number}\n\nRow.\n\n" for number in range(8)))
    assert run("build", "notes.md", "--as", "pocket").status == 0
    assert [len(texts(f"output/notes{ending}.pdf")) for ending in ("", "-print")] == [8, 1]


def test_a_bug_of_ours_is_told_as_ours(run, write, monkeypatch):
    monkeypatch.setattr(fit, "spills", None)
    said = run("build", write("page.md", "Text"), "--as", "handout").err
    assert ("a bug in rulepress" in said, "HTML" in said) == (True, False)
