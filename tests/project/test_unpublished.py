"""A folder's drafts, private notes, templates and excluded files stay behind, and nothing else does."""

import os

import pytest

from composing import HEAD, compose
from pdfs import texts

PRIVATE = "---\nprivate: true\n---\n"


def printed(source="book", **options):
    made = compose(source, **options)
    assert made.said == []
    return " ".join(made.texts)


@pytest.mark.parametrize(
    ("opening", "is_left_out"),
    [
        *((f"---\n{line}\n---\n", True) for line in ("draft: true", "Private: Yes", 'publish: "false"')),
        *((f"---\n{line}\n---\n", True) for line in ("published: false", "dg-publish: false", "status: Draft")),
        ("---\ntags:\n  - npc\n  - private\n---\n", True),
        ("---\nbuild:\n  render: never\n---\n", True),
        ("---\ntitle: Rust: a game\ndraft: true # for now\n---\n", True),
        ("+++\ndraft = true\n+++\n", True),
        ("\ufeff---\r\ndraft: true\r\n---\r\n", True),
        *((f"---\n{line}\n---\n", False) for line in ("draft: false", "publish: true", "published: 2020-01-01")),
        ("---\nrank: Private\ndraft: 3\n---\n", False),
        ("draft: true\n\n", False),
    ],
)
def test_front_matter(run, write, opening, is_left_out):
    write("book/a.md", "# Open")
    write("book/b.md", f"{opening}Butler")
    assert ("Butler" not in printed()) == is_left_out


@pytest.mark.parametrize(
    ("settings", "text", "hidden", "shown"),
    [
        ("none", "", "_drafts/b.md", "draftsmen/a.md"),
        ("none", "", "people/Private/b.md", "Templates/a.md"),
        (".obsidian/templates.json", '{"folder": "Meta/Forms"}', "Meta/Forms/b.md", "Meta/Formsby.md"),
        (".obsidian/plugins/templater-obsidian/data.json", '{"templates_folder": "T"}', "T/b.md", "Town.md"),
        (".obsidian/app.json", '{"userIgnoreFilters": ["GM/"]}', "GM/b.md", "x/GM/a.md"),
        (".obsidian/app.json", '{"userIgnoreFilters": ["/plot$|-gm/"]}', "x/b-gm.md", "gm.md"),
        ("_config.yml", "exclude: [notes/, PLAN.md]", "notes/x/b.md", "x/PLAN.md"),
        ("_config.yml", "exclude: ['*.gm.md']\ninclude: [a.gm.md]", "x/b.gm.md", "a.gm.md"),
        ("_config.yml", "defaults:\n- scope: {path: gm}\n  values: {published: false}", "gm/b.md", "a.md"),
        (
            "mkdocs.yml",
            "x: !!python/name:a.b\nexclude_docs: |\n  gm*.md  # Plot\n  !gm2.md",
            "docs/x/gm.md",
            "docs/gm2.md",
        ),
        ("mkdocs.yml", "docs_dir: src\ndraft_docs: /soon/", "src/soon/b.md", "src/x/soon/a.md"),
        ("mkdocs.yml", "plugins:\n- search\n- exclude:\n    glob: [gm/*]", "docs/gm/b.md", "docs/a.md"),
        ("hugo.toml", "ignoreFiles = ['/gm/']", "content/gm/b.md", "content/a.md"),
        ("config.yml", "ignoreFiles: ['/gm/']", "content/gm/b.md", "content/a.md"),
        ("config/_default/hugo.yaml", "ignoreFiles: ['/gm/']", "content/gm/b.md", "content/a.md"),
        ("hugo.toml", "", "archetypes/default.md", "content/a.md"),
        ("soon/_index.md", "---\ncascade:\n  draft: true\n---\n", "soon/b.md", "a.md"),
    ],
)
def test_folders_and_settings(run, write, settings, text, hidden, shown):
    write(f"book/{settings}", text)
    write(f"book/{hidden}", "Butler")
    write(f"book/{shown}", "Open")
    assert ("Butler" in printed(), "Open" in printed()) == (False, True)
    assert "Butler" in printed(unpublished=True)


def test_settings_above_the_folder_count_but_what_is_named_is_built(run, write):
    write("site/mkdocs.yml", "exclude_docs: |\n  gm/\n  b.md")
    write("site/docs/a.md", "Open")
    write("site/docs/b.md", f"{PRIVATE}Butler")
    write("site/docs/gm/_drafts/c.md", "Cook")
    assert ("Butler" in printed("site/docs"), "Cook" in printed("site/docs")) == (False, False)
    assert "Butler" in printed("site/docs/b.md")
    assert "Cook" in printed("site/docs/gm/_drafts")


def test_settings_that_cannot_be_read_stop_the_build(run, write):
    write("book/a.md", "Open")
    write("book/_config.yml", "exclude: [gm")
    ran = run("build", "book")
    assert (ran.status, "_config.yml: error" in ran.err, "--unpublished" in ran.err) == (1, True, True)


def test_a_private_index_gives_no_title_and_a_folder_of_drafts_says_why_it_is_empty(run, write):
    write("book/index.md", "---\ntitle: Butler\ndraft: true\n---\n")
    assert "Add --unpublished" in run("check", "book").err
    write("book/a.md", "Open")
    assert compose("book").documents["book"].title == "Book"


@pytest.mark.parametrize("source", ["book/notes", "book"])
def test_one_note_names_them_at_each_build_and_the_output_never_does(run, write, tmp_path, source):
    write("book/game.toml", f'{HEAD}[documents.notes]\nkind = "handout"\ncontent = "notes"\n')
    write("book/notes/a.md", "Open")
    write("book/notes/butler.md", f"{PRIVATE}Poison")
    write("book/notes/cook.md", "Knife")
    for heading in ("Wrote", "Nothing has changed"):
        said = run("build", source).err
        (note,) = (line for line in said.splitlines() if "--unpublished" in line)
        assert (heading in said, "butler.md" in note) == (True, True)
    assert not [path for path in tmp_path.glob("output/**/*") if path.is_file() and b"butler" in path.read_bytes()]
    write("book/.obsidian/app.json", '{"userIgnoreFilters": ["notes/cook"]}')
    assert "cook.md" in run("build", source).err
    text = " ".join(texts("output/notes.pdf"))
    assert ("Open" in text, "Poison" in text, "Knife" in text) == (True, False, False)
    assert "note:" not in run("build", source, "--unpublished").err
    assert "Poison" in " ".join(texts("output/notes.pdf"))


@pytest.mark.parametrize(
    ("key", "content", "is_printed"), [("", "n/*.md", False), ("", "n/b.md", True), ("unpublished = true", "n", True)]
)
def test_a_project(run, write, key, content, is_printed):
    write("game.toml", f'{HEAD}{key}\n[documents.notes]\nkind = "handout"\ncontent = "{content}"\n')
    write("n/a.md", "Open")
    write("n/b.md", f"{PRIVATE}Butler")
    assert ("Butler" in printed(".")) == is_printed


def test_a_folder_that_output_was_written_to_is_still_read(run, write):
    write("book/a.md", "# Rules")
    write("book/handouts/b.md", "# Letter\n\n| d2 | Side |\n|-|-|\n| 1 | Heads |\n| 2 | Tails |")
    assert run("export", "book/handouts/b.md", "--to", "markdown", "--out", "book/handouts").status == 0
    assert run("build", "book/handouts/b.md", "--out", "book/handouts").status == 0
    assert printed().count("Heads") == 1


def test_each_folder_that_cannot_be_read_is_an_error(run, write, monkeypatch):
    for name in ("a.md", "shut/b.md", "x/shut/c.md"):
        write(f"book/{name}", "Open")
    scandir = os.scandir

    def refusing(path):
        if str(path).endswith("shut"):
            raise PermissionError(13, "Permission denied", str(path))
        return scandir(path)

    monkeypatch.setattr(os, "scandir", refusing)
    ran = run("build", "book")
    assert (ran.status, ran.err.count("shut: error: This folder can't be read: Permission denied")) == (1, 2)


def test_a_linked_folder_is_not_left_out_in_silence(run, write, tmp_path):
    write("book/a.md", "Open")
    (tmp_path / "book/more").symlink_to(write("elsewhere/b.md", "Butler").parent)
    (said,) = compose("book").said
    assert said.startswith("book/more: warning: This is a link to a folder elsewhere")


@pytest.mark.parametrize("source", ["book", "book/a.md"])
def test_an_embed_or_a_link_brings_nothing_of_them_in(run, write, tmp_path, source):
    write("book/a.md", "# A\n\n![[butler]]\n\n![[butler#Deed]]\n\n![[cook]]\n\nHear [[butler|a rumour]].")
    write("book/butler.md", f"{PRIVATE}# Deed\n\nPoison")
    write("book/_drafts/cook.md", "Knife")
    ran = run("build", source, "--as", "handout")
    assert (ran.status, "isn't embedded" in ran.err) == (0, True)
    output = b"".join(path.read_bytes() for path in tmp_path.glob("output/**/*") if path.is_file())
    assert [word for word in (b"a rumour", b"Poison", b"Knife", b"butler") if word in output] == [b"a rumour"]
    assert "Poison" in " ".join(compose(source, unpublished=True).texts)
