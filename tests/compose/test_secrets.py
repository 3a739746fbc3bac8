"""What is marked as secret is set apart for the referee, and is absent for the players. See secret_places.py too."""

from pathlib import Path

import pytest

from awkward import table
from composing import HANDOUT, HEAD, compose
from pdfs import texts
from projects import contents, document
from rulepress.press.units.styling import styling_of


@pytest.fixture
def both(write):
    """The referee's edition of some Markdown, and the players'."""

    def both(text, **options):
        page = write("page.md", f"# Page\n\n{text}")
        return [compose(page, **{"kind": "handout"} | options, players=players) for players in (False, True)]

    return both


def marked(made):
    return [" ".join(each.text_content().split()) for each in made.find(".//*[@data-secret]")]


@pytest.mark.parametrize(
    "typed",
    [
        "> [!secret]\n> Hush",
        "> [!SECRET]-\n> Hush",
        "::: secret\nHush\n:::",
        ":::secret[Hush]\n:::",
        "Hush {.secret}",
        "[Hush]{.secret}",
        "- Hush {.secret}",
    ],
)
def test_what_the_players_lack_is_what_the_referee_sees_marked(both, typed):
    referee, players = both(f"Before.\n\n{typed}\n\nAfter.")
    assert marked(referee) == ["Hush"]
    assert players.texts == ["PageBefore.After."]
    assert referee.said == players.said == []


def test_a_secret_heading_takes_its_whole_section_and_no_more(both):
    referee, players = both("## Vault {.secret}\n\nGold.\n\n### Lock\n\nRust.\n\n## Yard\n\nMud.")
    assert marked(referee) == ["Vault", "Gold.", "Lock", "Rust."]
    assert players.texts == ["PageYardMud."]


def test_a_secret_that_is_embedded_stays_one_and_what_follows_is_public(both, write):
    write("plot.md", "## Vault {.secret}\n\n### Lock\n\nRust.")
    write("lich.md", "---\nsecret: yes\n---\nBones.")
    referee, players = both("![[plot#Lock]]\n\nMud.\n\n![[lich]]")
    assert marked(referee) == ["Lock", "Rust.", "Bones."]
    assert (players.texts, players.said) == (["PageMud."], [])


def test_a_link_keeps_its_authors_words_and_loses_a_secrets_title(both):
    _, players = both("Try [[#Vault]] or [below](#vault) now [or never]{.secret}.\n\n## Vault {.secret}\n\nGold.")
    assert (players.texts, players.said) == (["PageTry … or below now."], [])


def test_one_list_of_sections_to_take_serves_both_editions(both):
    referee, players = both("## Vault {.secret}\n\nGold.\n\n## Yard\n\nMud.\n\n## Loft\n\nHay.", take=("vau", "Yard"))
    assert marked(referee) == ["Vault", "Gold."]
    assert "Mud" in players.texts[0] and "Gold" not in players.texts[0] and players.said == []


def test_footnotes_are_numbered_with_no_gap(both):
    referee, players = both("[A[^a][^b]]{.secret} B[^c] C[^b]\n\n[^a]: One\n[^b]: Two\n[^c]: Three")
    notes = players.find(".//*[@role='note']")
    assert [(note[0].get("data-number"), note.text_content().strip()) for note in notes] == [
        ("1", "Three"),
        ("2", "Two"),
    ]
    assert [each.text_content().strip() for each in referee.find(".//*[@role='note'][@data-secret]")] == ["One"]


@pytest.mark.parametrize(
    ("head", "rolls"), [("d6", ["1-3", "4-5", "6"]), ("2d6", ["2-6", "7", "8-12"]), ("Weight", ["3", "2", "1"])]
)
def test_a_roll_table_that_loses_a_row_and_a_column_keeps_its_odds(both, head, rolls):
    rows = zip(rolls, ("Rain", "Ghost {.secret}", "Sun"), "xyz", strict=True)
    referee, players = both(table([head, "Event", "Secret"], *rows))
    chances = [[each.text for each in made.find(".//td[contains(@class, 'chance')]")] for made in (referee, players)]
    assert chances[0] == chances[1] and len(chances[0]) == 3
    assert [each.text for each in players.find(".//tbody/tr/td[not(@class)]")][-3:].count("—") == 1


def test_the_items_after_a_secret_one_keep_their_numbers(both):
    _, rolled = both("## Weather (d3)\n\n1. Rain\n2. Ghost {.secret}\n3. Sun")
    assert [item.text for item in rolled.find(".//ol[@data-dice='d3']/li")] == ["Rain", "—", "Sun"]
    _, plain = both("1. Hall\n2. Vault {.secret}\n3. Yard")
    assert [(item.get("value"), item.text) for item in plain.find(".//li")] == [(None, "Hall"), ("3", "Yard")]


def test_the_title_of_a_secret_box_is_secret_too(both):
    referee, players = both("Open.\n\n::: secret the miller's plan\nHush\n:::")
    assert marked(referee) == ["the miller’s planHush"]
    assert [each.text_content() for each in players.find(".//p")] == ["Open."]


def test_numbers_beside_a_secret_column_stay(both):
    _, players = both(table(["Level", "Gold", "Secret"], ["1", "50", "x"], ["2", "90", "y"]))
    assert [cell.text for cell in players.find(".//td")] == ["1", "50", "2", "90"]


@pytest.mark.parametrize(
    "typed",
    [
        ":: secret\nA\n::",
        "[A\n\nB]{.secret}",
        '<span class="secret">A\n\nB</span>',
        'Open <span class="secret">A\n- B\n- C</span>',
        'Open <span class="secret">A\n-Bob\n-Cid</span>',
        'a\t<span class="secret">A\tB</span>\nb\t2\t3\nc\t3\t4',
        'a | b\n---|---\n<span class="secret"><span>A</span> | B</span>',
        "```secret\nA\n```",
    ],
)
def test_a_mark_that_would_not_hold_is_refused(both, typed):
    _, players = both(typed)
    assert any("would print for everyone" in said and "error" in said for said in players.said)


@pytest.mark.parametrize(
    "typed",
    [
        "::: secret\nHush\n\n# Hush\n\nHush",
        "> Hark\n>\n> [!secret]\n> Hush\n>\n> Hush",
        "## Hush {secret}\n\nHush",
        table(["", "Ann", "Bob"], ["Job", "A", "B"], ["Secret", "Hush", "Hush"]),
        table(["Name", "Ann"], ["Job", "A"], ["**Secret**", "Hush"]),
        table(["Name", "Ann"], ["Job", "A"], ["Secret", "Hush"]),
        "Called.[^a]\n\n## Plot {.secret}\n\n[^a]: Hush",
    ],
)
def test_a_near_miss_is_still_a_secret(both, typed):
    referee, players = both(f"Open.\n\n{typed}")
    assert "Hush" in "".join(marked(referee)) and "Hush" not in "".join(players.texts)


@pytest.mark.parametrize(
    "rows",
    [
        (["Door", "How it opens"], ["Locked", "A key"], ["Secret", "A lever"]),
        (["Way in", "DC"], ["Locked", "12"], ["Secret", "15"]),
        (["Find", "d2"], ["Coin", "1"], ["Secret", "2"]),
    ],
)
def test_a_row_that_is_one_of_a_list_of_like_things_is_no_secret(both, rows):
    referee, players = both(table(*rows))
    assert marked(referee) == [] and players.texts == referee.texts


def test_a_decks_secret_column_is_marked_and_is_never_its_title(write):
    made = compose(write("deck.csv", "Secret,Who\nSpy,Ann\nThief,Bob\n"), kind="cards")
    assert [each.text for each in made.find(".//h1")] == ["Ann", "Bob"]
    assert marked(made) == ["Spy", "Thief"]


def test_a_project_may_declare_a_document_for_the_players(write):
    write("folk.csv", "Name,Geheim\nAnn,Spy\n")
    write("page.md", '# Page\n\n[Hush]{.secret}\n\n{{ table("folk") }}')
    documents = document("page", "handout") + document("theirs", "handout", content="page.md") + "players = true\n"
    keys = '[words]\nsecret = "Geheim"\n[tables.folk]\nfile = "folk.csv"\n'
    made = compose(write("game.toml", HEAD + keys + documents))
    assert ["".join(text.split()) for text in made.texts] == ["PageHushNameGeheimAnnSpy", "PageNameAnn"]
    assert {each.get("data-secret") for each in made.find(".//*[@data-secret]")} == {"Geheim"}


def test_a_file_that_is_all_secret_has_no_players_edition(run, write):
    write("plot.md", "---\nsecret: true\n---\n# Plot")
    ran = run("build", "plot.md", "--players")
    assert ran.status == 1 and "All of this is secret" in ran.err
    assert not Path("output-players").exists()


def test_the_editions_never_share_a_folder_and_each_verifies_as_itself(run, write):
    page = "# Page\n\nIt costs {} gold. [It is worth {}.]{{.secret}}"
    write("page.md", page.format(5, 90))
    build = ("build", "page.md", "--as", "handout")
    assert run(*build, "--out", "all/mine").status == run(*build, "--players").status == 0
    assert "90" in texts(Path("all/mine/page.pdf"))[0] and "90" not in texts(Path("output-players/page.pdf"))[0]
    before = contents(".")
    for command in (build, ("export", "page.md", "--to", "png")):
        for flags in (
            "--players --out all/mine",
            "--players --out all",
            "--out output-players",
            "--out output-players/in",
        ):
            ran = run(*command, *flags.split())
            assert ran.status == 1 and "edition" in ran.err
    assert contents(".") == before
    Path("all/mine/.rulepress.json").unlink()
    assert run(*build, "--players", "--out", "all/mine").status == 1

    def verdicts():
        return [
            run("verify", f"{each}/page.pdf", "--project", "page.md").status for each in ("all/mine", "output-players")
        ]

    assert verdicts() == [0, 0]
    write("page.md", page.format(5, 70))
    assert verdicts() == [1, 0]
    write("page.md", page.format(6, 90))
    assert verdicts() == [1, 1]


def test_an_export_that_has_become_secret_does_not_stay_for_the_players(run, write):
    rolled = table(["d2", "Who"], ["1", "Ann"], ["2", "Bob"])
    for mark, names in (("", ["page-1.csv", "page-2.csv"]), (" {.secret}", ["page-1.csv"])):
        write("page.md", f"# Page\n\n{rolled}\n## Plot{mark}\n\n{rolled.replace('Ann', 'Lich')}")
        ran = run("export", "page.md", "--players", "--to", "csv")
        assert sorted(path.name for path in Path("output-players").glob("*.csv")) == names
    assert "deleted" in ran.err


def test_a_table_that_only_a_secret_prints_is_not_exported_though_its_words_are_public(run, write):
    files = {
        "killer": "d2,Who\n1,Ann\n2,Bob",
        "cult": "Name\nBob\nAnn",
        "sky": "d2,Sky\n1,Rain\n2,Sun",
        "gear": "Name\nRope",
    }
    for name, text in files.items():
        write(f"{name}.csv", text)
    write(
        "game.toml",
        HEAD + "".join(f'[tables.{each}]\nfile = "{each}.csv"\n' for each in files) + document("page", "handout"),
    )
    tables = [f'{{{{ table("{name}") }}}}' for name in files]
    write("page.md", "\n\n".join(["Ann meets Bob.", "::: secret", *tables[:2], ":::", *tables[2:]]))
    assert run("export", "--players", "--to", "csv").status == 0
    assert sorted(path.stem for path in Path("output-players").glob("*.csv")) == ["gear", "sky"]


@pytest.mark.parametrize("theme", ["default", "classic", "ink-saver", "typewriter"])
def test_their_style_sheets_let_a_long_book_be_cut_into_units(both, theme):
    text = "[Hush]{.secret} ____\n\n::: read-aloud\nHark.\n:::\n\n![[Eel]]\n\n## Eel\n\n2 HP, 3 STR, 4 DEX\n\n# B\n\nC."
    composed = both(text, theme=theme)[0].documents["page"]
    css = b"".join(data for name, data in composed.assets.items() if name.endswith(".css"))
    assert all(name in css for name in (b"[data-secret]", b".read-aloud em", b"input.blank", b".repeat-title"))
    assert styling_of(composed).can_split


def test_the_referee_sees_a_secret_cell_and_an_included_secret_note_set_apart(tmp_path, write):
    write("game.toml", HEAD + HANDOUT + '[tables.npcs]\nfile = "npcs.csv"\n')
    write("npcs.csv", "Name,Secret\nAnn,Poisoner\n")
    write("plot.md", "---\nsecret: true\n---\n## Plot\n\nThe well.\n")
    write("open.md", "---\nnotes: Unsaid\n---\nThe inn.\n")
    cells = '{% for n in rows("npcs") %}{{ n.name }} is a {{ n.secret }}.{% endfor %}'
    write("page.md", f'{cells}\n\n{{% include "plot.md" %}}\n\n{{% include "open.md" %}}')
    made = compose(tmp_path)
    assert [each.text_content() for each in made.find(".//*[@data-secret]")] == ["Poisoner", "Plot", "The well."]
    assert made.texts[0].endswith("The well.The inn.")
