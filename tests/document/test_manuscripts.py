"""Vaults, sites, brews and word processors' Markdown read as their owners see them."""

import shutil
from pathlib import Path

import pytest

from awkward import picture
from composing import HANDOUT, HEAD, compose
from word_files import Word, p

SAMPLES = Path(__file__).parents[1] / "samples" / "reading"
ID = "1a2b3c4d5e6f47a8b9c0d1e2f3a4b5c"


def sample(name):
    return compose(SAMPLES / name)


def write(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text, encoding="utf-8")
    return folder


def pages(*names):
    return {name: f"# {Path(name).stem.title()}\n\nWords.\n" for name in names}


def words(elements):
    return [" ".join(each.text_content().split()) for each in elements]


def outline(made):
    """The book's title, then its chapters, with a dash before each section."""
    headings = made.find(".//h1 | .//h2")
    named = (f"{'-' * (each.tag == 'h2')}{each.text_content()}" for each in headings)
    return [name for name in named if name != "Contents"]


def faults(made):
    return [each for each in made.said if "no description" not in each]


@pytest.mark.parametrize(
    ("name", "path", "expected"),
    [
        ("line-breaks", ".//p[br]", ["Exits: north, down Light: none Smell: vinegar", "Loft Yard (locked)"]),
        ("bold-lines.md", ".//p[count(br) = 2]", ["Threat: Mild Level: 2 Loot: None"] * 2),
        ("markdown-links", ".//a[@href='#wolf']", ["the wolf", "wolf"]),
        ("markdown-links", ".//img[@width='120']", [""]),
        ("infobox/infobox.md", ".//*[@data-layout='sidebar']/p", ["Odda", "Facts"]),
        ("statblock.md", ".//*[@class='stat-block']/p", ["AC 13", "HP 22"]),
        ("statblock.md", ".//table//td[1] | .//table//td[4]", ["14 (+2)", "3 (-4)"]),
        ("inline-dataview", ".//p[contains(., 'signed')]", ["The letter is signed by Odda."]),
        ("title-variable", ".//h1", ["The Salt Road", "The Salt Road", "The Ford"]),
        ("mkdocs", ".//h1", ["Salt Road", "Start", "Fights", "Appendix"]),
        ("mkdocs/docs", ".//h1", ["Salt Road", "Start", "Fights", "Appendix"]),
        ("sidebar-groups", ".//h1[following-sibling::h2] | .//h2", ["People", "Scores", "Gear", "Packs"]),
        ("gm-binder.md", ".//div[contains(@class, '-break')]/following-sibling::*[1]", ["Dry.", "Done."]),
        (
            "homebrewery-tables.md",
            ".//thead[count(tr) = 2]//th[@rowspan=2 or @colspan=3]",
            ["Level", "Features", "Slots"],
        ),
        ("homebrewery-tables.md", ".//td[@rowspan=2 or @colspan=2]", ["Owl Fox", "Watches"]),
        ("homebrewery-tables.md", ".//th[@style='width: 50%']", ["Name"]),
        ("homebrewery-width/brew.md", ".//img[@width='120']", [""]),
        ("read-aloud.md", ".//*[contains(@class, 'read-aloud')]", ["The door hangs open."]),
        ("pandoc-from-word/bell.md", ".//tbody/tr/td[1]", ["Eels", "Nuns", "Bells"]),
        ("pandoc-from-word/bell.md", ".//img[starts-with(@style, 'width: 1.57')]", [""]),
        ("lettered-list.md", ".//ol[contains(@style, 'lower-alpha')]/li", ["Fight", "Flee", "Talk"]),
        ("lettered-list.md", ".//blockquote[@id='ford'] | .//a[@href='#ford']", ["The ford is out.", "the ford"]),
        ("google-docs.md", ".//h1", ["The Bell Under Saltmere"] * 2 + ["The Abbey"]),
        ("google-docs.md", ".//nav//a | .//p/a", ["The Abbey", "1. Porch", "2. Nave (flooded)", "the porch"]),
        ("google-docs.md", ".//div[@class='box']", ["Pews float in rows, as if still in use. Read this aloud."]),
        ("google-docs.md", ".//img[starts-with(@src, 'assets/')][not(contains(@alt, 'base64'))]", [""]),
        ("empty-front-matter.md", ".//p[contains(., '+') or . = 'Wet.']", ["Wet."]),
        ("year-zero.md", ".//h1", ["The Ford", "The Ford"]),
    ],
)
def test_a_sample_reads_rightly_and_without_a_warning(name, path, expected):
    made = sample(name)
    assert (words(made.find(path)), faults(made)) == (expected, [])


def test_a_call_out_has_no_title_if_it_asks_for_none_and_an_icon_code_is_left_out():
    made = sample("callout-options.md")
    assert words(made.find(".//blockquote | .//blockquote/following-sibling::p")) == [
        "The door hangs open.",
        "Ground floor",
    ]
    assert ["icon" in each for each in made.said] == [True]


def test_strict_line_breaks_are_honoured_from_inside_a_vault(tmp_path):
    write(tmp_path, {"notes/a.md": "one\ntwo\n", ".obsidian/core.json": "{}"})
    assert len(compose(tmp_path / "notes/a.md").find(".//p/br")) == 1
    write(tmp_path, {".obsidian/app.json": '{"strictLineBreaks": true}'})
    assert compose(tmp_path / "notes/a.md").find(".//p/br") == []


def test_a_project_keeps_its_own_lines_and_classes(tmp_path):
    page = "# A\n\n::: description\n**one** a\n**two** b\n:::\n"
    made = compose(write(tmp_path, {"game.toml": HEAD + HANDOUT, "page.md": page, ".obsidian/app.json": "{}"}))
    assert words(made.find(".//div[@class='description']/p[not(br)]")) == ["one a two b"]


def test_a_markdown_embed_in_a_vault_prints_the_note(tmp_path):
    write(tmp_path, {"a.md": "# A\n\n![](Old%20Eel.md)\n", "b/Old Eel.md": "It hums.\n", ".obsidian/app.json": "{}"})
    assert "It hums." in " ".join(compose(tmp_path / "a.md").texts)


@pytest.mark.parametrize(
    ("note", "shown"),
    [
        ("Villain:: Odda\n", "Odda"),
        ("It is [villain:: Odda].\n", "Odda"),
        ("---\nvillain: [Odda, Ann]\nmotive: Greed\n---\n", "Odda, Ann"),
        ("---\nvillain: Odda\ndraft: true\n---\n", "–"),
        ("%%\nvillain:: Odda\n%%\n", "–"),
    ],
)
def test_a_look_up_gives_only_a_published_value(tmp_path, note, shown):
    made = compose(write(tmp_path, {"a.md": "# A\n\nBy `= [[Plot]].villain`.\n", "b/Plot.md": note}) / "a.md")
    assert words(made.find(".//p[starts-with(., 'By')]")) == [f"By {shown}."]
    assert len(made.said) == (shown == "–")


@pytest.mark.parametrize(
    ("files", "expected"),
    [
        (
            {"book.toml": '[book]\ntitle = "Fen"\nsrc = "text"', **pages("README.md", "text/a.md", "text/b.md")}
            | {"text/SUMMARY.md": "# Summary\n\n[B](b.md)\n\n# Lore\n\n- [A](a.md)\n- [Later]()\n"},
            ["Fen", "B", "Lore", "-A"],
        ),
        ({"_config.yml": "title: Fen\nheader_pages: [b.md, a.md]", **pages("a.md", "b.md")}, ["Fen", "B", "A"]),
        (
            {"hugo.toml": 'title = "Fen"\nmenus.main = [{pageRef = "/a", weight = 2}, {url = "/b/", weight = 1}]'}
            | pages("content/a.md", "content/b.md", "themes/x/c.md"),
            ["Fen", "B", "A"],
        ),
        (
            {"mkdocs.yml": "site_name: Fen\nnav:\n- Lore: [z/index.md, z/b.md]\n- Web: https://example.org\n- gone.md"}
            | {"docs/z/index.md": "Words.", **pages("docs/z/b.md", "docs/a.md")},
            ["Fen", "Lore", "-B", "A"],
        ),
        ({"config.toml": 'title = "A program"', **pages("content/a.md")}, ["Salt road", "A"]),
        (
            {"Home.md": "[[Licence]] [[c]] [[b]]", **pages("Licence.md", "a.md", "b.md", "c.md")},
            ["Salt road", "C", "B", "A", "Licence"],
        ),
        ({"index.md": "See [c](c.md).", **pages("a.md", "b.md", "c.md")}, ["Salt road", "Salt road", "A", "B", "C"]),
        ({"index.md": "[[2-b]] [[1-a]]", **pages("1-a.md", "2-b.md")}, ["Salt road", "Salt road", "1-A", "2-B"]),
        (
            pages("appendix-a.md", "LICENSE.md", "war.md", "legal-duels.md", "preface.md"),
            ["Salt road", "Preface", "Legal-Duels", "War", "Appendix-A", "License"],
        ),
        (pages("1-appendix.md", "2-war.md"), ["Salt road", "1-Appendix", "2-War"]),
        (pages("folk.md", "folk/README.md", "folk/ann.md"), ["Salt road", "Folk", "-Readme", "-Ann"]),
    ],
)
def test_title_and_order(tmp_path, files, expected):
    assert outline(compose(write(tmp_path / "salt-road", files))) == expected


@pytest.mark.parametrize("name", ["docs", "src", "content", "src/content/docs"])
def test_a_folder_of_pages_never_names_the_book(tmp_path, name):
    assert outline(compose(write(tmp_path / "salt-road" / name, pages("a.md"))))[0] == "Salt road"


def test_a_part_of_a_site_has_its_own_name_and_the_order_of_the_menu(tmp_path):
    menu = "site_name: Fen\nnav: [x.md, Lore: [lore/b.md, lore/a.md]]"
    write(tmp_path, {"mkdocs.yml": menu, **pages("docs/x.md", "docs/lore/a.md", "docs/lore/b.md")})
    assert outline(compose(tmp_path / "docs/lore")) == ["Lore", "B", "A"]


@pytest.mark.parametrize("folder", [f"Fen {ID}0", "Fen"])
def test_a_notion_export(tmp_path, folder):
    links = [f"Marsh {ID}1.md", f"Beasts {ID}3.csv", f"Abbey {ID}2.md"]
    first = "# Fen\n\n" + "\n\n".join(f"[Link]({f'{folder}/{link}'.replace(' ', '%20')})" for link in links)
    files = {f"Marsh {ID}1.md": "Wet.", f"Abbey {ID}2.md": "Wetter.", f"Beasts {ID}3/Eel {ID}4.md": "Hums."}
    write(tmp_path, {f"Fen {ID}0.md": first, **{f"{folder}/{name}": text for name, text in files.items()}})
    made = compose(tmp_path)
    assert (outline(made), made.said) == (["Fen", "Fen", "Marsh", "Beasts", "-Eel", "Abbey"], [])


def test_hugo_s_pictures_are_found_in_static(tmp_path):
    write(tmp_path, {"hugo.toml": "", "content/a.md": '{{< figure src="/owl.png" caption="An owl" >}}', "static/x": ""})
    shutil.copy(SAMPLES.parent / "owl.png", tmp_path / "static")
    made = compose(tmp_path)
    assert (words(made.find(".//figure[img]")), made.said) == (["An owl"], [])


def test_a_page_with_no_title_is_named_after_its_folder(book):
    made = book({"salt-fen/index.md": "# {{ title }}\n\nMud."}, "book/salt-fen/index.md")
    assert {each.text_content() for each in made.find("//h1")} == {"Salt fen"}


def test_a_fence_that_only_a_plugin_reads_is_warned_of(book):
    made = book({".obsidian/app.json": "{}", "a.md": "```widgets\ntype: clock\n```\n\n```text\nMud\n```"})
    assert ["plug-in block 'widgets'" in each for each in made.said] == [True]


def test_a_map_named_as_pdf_prints_from_the_picture_beside_it(book):
    made = book({"a.md": "# Fen\n\nMud.\n\n![The fen](fen.pdf)", "fen.png": picture(60, 60)})
    assert (len(made.find("//img[@alt='The fen']")), made.said) == (1, [])


def test_a_link_by_bare_name_finds_the_one_note_that_has_it(book):
    made = book({"index.md": "See [the mill](Mill.md).", "places/Mill.md": "It turns."})
    assert (len(made.find("//p/a[@href]")), made.said) == (1, [])


def test_a_die_within_a_die_has_no_odds_and_no_false_warning(book):
    rows = "| 1 | 1 | Ash |\n| | 2 | Elm |\n| 2 | 1 | Oak |\n| | 2 | Yew |"
    made = book({"a.md": f"# Fen\n\n| d2 | d2 | Tree |\n|-|-|-|\n{rows}"})
    assert (made.said, "%" in " ".join(made.texts), "Yew" in " ".join(made.texts)) == ([], False, True)


@pytest.mark.parametrize(
    ("file", "header", "title"),
    [("Rules", "Salt Fen\t3", "Salt Fen"), ("Rules", "Draft 2", "Rules"), ("Moor", "Ann Lee", "Moor")],
)
def test_words_header_names_a_book_that_has_no_other_name(book, file, header, title):
    word = Word(p("Mud lies deep."))
    word.document.sections[0].header.paragraphs[0].text = header
    assert book({f"{file}.docx": bytes(word)}, f"book/{file}.docx").find("//h1")[0].text_content() == title


def test_a_lone_last_chapter_is_no_title_and_the_sections_above_it_are_chapters(book):
    made = book({"Eel.md": "## Eel\n\na\n\n### Skin\n\nb\n\n## Feats\n\nc\n\n# Credits\n\nd"}, "book/Eel.md")
    assert [part.xpath("string(.//h1)") for part in made.parts][:4] == ["Eel", "Eel", "Feats", "Credits"]


def test_each_of_a_run_of_floating_icons_stays_beside_its_words(book):
    icon = "![An icon](a.png){.left}\n\n"
    text = f"# Key\n\n{icon}Fire.\n\n{icon}{icon}Mud.\n\nIce.\n\n**Rest**\n\n{'Fog. ' * 200}\n\n{icon}Alone."
    made = book({"a.md": text, "a.png": picture(300, 300)})
    paired = made.find("//div[@class='with-picture'][figure]")
    assert [each.text_content().strip() for each in paired] == ["Fire.", "Mud.", "Ice."]


def test_a_vaults_plugins_give_its_maps_and_its_own_kind_of_stat_block(book):
    note = "```leaflet\nid: a\nimage: [[fen.png]]\n```\n\n```statblock\nname: Eel\nmorale: 9\n```"
    settings = {".obsidian/plugins/obsidian-5e-statblocks/data.json": '{"default": "Old School"}'}
    made = book({"zzFen.md": note, "b.md": "Mud.", "fen.png": picture(60, 60), **settings})
    assert (len(made.find("//figure/img")), "Morale 9" in " ".join(made.texts)) == (1, True)
    assert "zz" not in " ".join(made.texts).lower() and "without them" in made.said[0]


def test_a_readmes_centred_title_subtitle_badges_and_contents(book):
    badge = "![Free](https://img.shields.io/badge/license-free.svg)"
    opening = f'<div align="center">\n\n# Fen\n\n## A wet game\n\n---\n\n{badge}\n\n</div>\n\n'
    made = book({"a.md": f"{opening}## Contents\n\n1. Mud\n2. Ice\n3. Fog\n\n## Mud\n\n## Ice\n\n## Fog"}, "book/a.md")
    assert (made.texts[0].startswith("Fen A wet game"), "Free" in made.texts[1], made.said) == (True, True, [])
    assert [each.text_content().strip() for each in made.find("//nav//li")] == ["Mud", "Ice", "Fog"]


@pytest.mark.parametrize(("first", "title"), [("Salt Fen", "Salt Fen"), ("Introduction", "Draft")])
def test_a_heading_above_part_one_is_the_title(book, first, title):
    made = book({"draft.md": f"# {first}\n\na\n\n# Part I: Mud\n\nb\n\n# Part II: Ice\n\nc"}, "book/draft.md")
    assert made.parts[0].xpath("string(.//h1)") == title


def test_a_repositorys_own_notes_stay_out(book):
    made = book({"rules.md": "Mud.", "CONTRIBUTING.md": "Fork it.", "Agents.md": "Spies."})
    assert [word in " ".join(made.texts) for word in ("Fork", "Spies")] == [False, True]


def test_a_sites_stat_block_is_one_of_ours(book):
    box = '<div class="statblock">\n\n___\n## Eel\n**Guard.** 13<br>\n**Pace.** 10 m\n\n</div>'
    assert len(book({"a.md": f"# Fen\n\nMud.\n\n{box}"}).find("//div[@class='stat-block']/p")) == 2


def test_pandocs_title_lines_need_no_space_and_its_headings_are_links(book):
    made = book({"a.md": "%Fen\n%Ann\n\n# Start\n\nGo to [9], or [rest].\n\n## 9\n\nMud."}, "book/a.md")
    assert (made.find("//p/a/text()"), "%" in " ".join(made.texts), made.said) == (["9"], False, [])


def test_opening_links_to_every_section_are_the_contents_and_ways_back_are_small(book):
    names = ["Mud", "Ice", "Fog", "Ash"]
    links = "".join(f"> [{name}](#{name.lower()})  \n" for name in names)
    text = f"# Fen\n\n{links}\n" + "".join(f"## {name}\n\nWet.\n\n> [Up](#fen)\n\n" for name in names)
    made = book({"a.md": text}, "book/a.md")
    assert [len(made.find(path)) for path in ("//nav", "//blockquote", "//p[@class='way-back']")] == [1, 0, 4]


def test_a_folders_first_file_may_spell_its_name(book):
    made = book({"Eels_Lair/a.md": "# Eel's Lair\n\nMud.", "Eels_Lair/b.md": "Maps."}, "book/Eels_Lair")
    assert made.parts[0].xpath("string(.//h1)") == "Eel’s Lair"


def test_a_first_line_that_the_files_name_repeats_is_the_title(book):
    text = f"Salt Fen\n\n{'Mud lies deep. ' * 20}\n\n# Eels\n\na\n\n# Crabs\n\nb"
    made = book({"12_Salt_Fen_v2.md": text}, "book/12_Salt_Fen_v2.md")
    assert made.parts[0].xpath("string(.//h1)") == "Salt Fen"


@pytest.mark.parametrize(
    ("code", "count"), [("Wind    Bow\n-->     Stern", 1), ("#####\n#...#\n#####", 1), ("Dear Ann,\n    come soon.", 0)]
)
def test_code_that_was_lined_up_by_hand_stays_so(book, code, count):
    assert len(book({"a.md": f"# Fen\n\n```\n{code}\n```"}).find("//pre[@class='line-drawing']")) == count


def test_chapters_lie_below_the_title_that_their_file_is_given(book):
    made = book({"Fen.md": "Wet.\n\n# Mud\n\na\n\n# Ice\n\nb", "Moor.md": "Dry."})
    assert [each.text_content() for each in made.find("//h2")] == ["Mud", "Ice"]


def test_a_way_back_to_a_page_outside_the_book_is_small_too(book):
    text = "# Fen\n\n" + "".join(f"## {name}\n\nWet.\n\n[Up](../index.md)\n\n" for name in "ABCD")
    assert len(book({"a.md": text}, "book/a.md").find("//p[@class='way-back']")) == 4
