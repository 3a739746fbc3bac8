"""What authors commonly type or keep in a repository prints as they meant it."""

import pytest


def texts(made, path):
    return [" ".join(each.text_content().split()) for each in made.find(path)]


def chapters(made):
    return texts(made, "//h1[@data-running]")


def title(made):
    return texts(made, "//h1")[0]


@pytest.mark.parametrize("key", ["sidebar_sort_order", "menuOrder", "nav-weight"])
def test_any_themes_key_for_order_serves(book, key):
    made = book({f"{name}.md": f'---\n{key}: "{n}"\n---\n# {name}\n\nWet.' for n, name in enumerate(["Moor", "Fen"])})
    assert chapters(made) == ["Moor", "Fen"]


def test_a_sites_readme_furniture_and_blank_are_no_chapters(book):
    files = {f"{name}.md": f"# {name}\n\nWet." for name in ("index", "README", "_coverpage", "template", "Eels")}
    assert chapters(book(files | {"_config.yml": "title: Fen"})) == ["index", "Eels"]


def test_a_greeting_or_an_address_is_no_title(book):
    files = {"fen.github.io/README.md": "# Welcome!\n\nWet.", "fen.github.io/a.md": "Dry."}
    assert title(book(files, "book/fen.github.io")) == "Fen"


@pytest.mark.parametrize(("second", "expected"), [("Referees", "Saltmere (beta)"), ("Saltmere at war", "Rules")])
def test_a_first_chapter_that_alone_names_the_folder_is_the_title(book, second, expected):
    made = book({"saltmere/rules.md": f"# Saltmere (beta)\n\nWet.\n\n# {second}\n\nDry."}, "book/saltmere/rules.md")
    assert title(made) == expected


def test_a_part_of_a_summary_may_have_an_anchor(book):
    summary = '# Contents\n\n## Land\n\n* [Fen](a.md)\n\n## Sea <a id="s"></a>\n\n* [Reef](b.md)'
    assert chapters(book({"SUMMARY.md": summary, "a.md": "Wet.", "b.md": "Wetter."})) == ["Land", "Sea"]


@pytest.mark.parametrize(
    ("typed", "printed"),
    [
        ('{% include box.html title="Tides" body="They turn." %}', "Tides: They turn."),
        ('{% hint style="info" %}\nThey turn.\n{% endhint %}', "They turn."),
        ("Lead :clubs:J.", "Lead ♣"),
        ("## Tides :id=ebb", "Tides"),
    ],
)
def test_other_tools_marks_leave_their_words(book, typed, printed):
    made = book({"a.md": f"# Fen\n\n{typed}\n\nWet."}, "book/a.md")
    [said] = texts(made, "//h1[@data-running]/following-sibling::*[1]")
    assert said.removesuffix("J.").removesuffix("\ufe0f") == printed


def test_a_contents_and_subtitle_are_known_in_any_language(book):
    links = "".join(f"1. [{name}](#{name.lower()})\n" for name in "ABCD")
    sections = "".join(f"## {name}\n\nWet.\n\n" for name in "ABCD")
    text = f"# Fen\n### Bog tales\n\n> Damp.\n\n## Tartalom\n\n{links}\n---\n\n{sections}"
    made = book({"a.md": text}, "book/a.md")
    assert not made.find("//ol")
    assert texts(made, "//nav//a") == list("ABCD")
    assert "Bog tales" in made.texts[0]


def test_fenced_prose_is_wrapped_once_and_a_pointer_stays_lined_up(book):
    first = "Ann wades out to the second post with her lamp held high and the rope tied to"
    made = book({"a.md": f"# Fen\n\n```\n{first}\nher belt.\nBo waits.\n```\n\n```\nHand → Pile\n       ↓\n```"})
    prose, drawing = made.find("//pre")
    assert prose.text_content() == f"{first} her belt.\nBo waits.\n"
    assert drawing.get("class") == "line-drawing"


def test_lists_of_rules_with_labels_of_their_own_are_no_entries(book):
    sections = "".join(f"## {name}\n\n- **{name} early**: 1 step\n- **{name} late**: 2 steps\n\n" for name in "XBM")
    assert not book({"a.md": f"# Fen\n\n{sections}"}).find("//*[@class='entry']")


def test_a_label_that_leads_in_to_a_list_is_no_stat(book):
    entry = "**Cost:** 2\n\n**Range:** 3\n\n**Steps:**\n\n1. Wade.\n2. Swim.\n\n"
    made = book({"a.md": "# Fen\n\n" + "".join(f"## {name}\n\n{entry}" for name in "XBM")})
    assert texts(made, "//*[@class='stat-block']//strong") == ["Cost:", "Range:"] * 3
