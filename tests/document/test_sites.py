"""A site or repository reads as its visitors see it, without what only leads them round it."""

import pytest

from awkward import drawing, picture
from composed_books import chapters, texts, title

REPOSITORY = "https://github.com/ann/book"


def pages(*names):
    return {f"{name}.md": f"# {name.rpartition('/')[2]}\n\nWet." for name in names}


@pytest.mark.parametrize(
    "line",
    [
        "[Back to top](#fen)",
        "> [↑](#fen)",
        '<div align="right"><a href="#fen">Return to the index</a></div>',
        "[← Eels](Eels.md) | [Moor →](Moor.md)",
        "Previous: [[Eels]] · Next: [[Moor]]",
        "[Home](Eels.md)",
    ],
)
def test_a_line_that_only_leads_round_the_site_is_left_out(book, line):
    made = book({"Fen.md": f"# Fen\n\nMud.\n\n{line}", **pages("Eels", "Moor")})
    assert (texts(made, "//*[@data-file='Fen.md']"), made.said) == (["Fen", "Mud."], [])


@pytest.mark.parametrize(
    "line",
    ["[Up](Eels.md)", "Next: [[Moor]]", "Return to [[Eels]]", "See the [index](#fen) first.", "[Top](https://a.org)"],
)
def test_a_link_that_may_be_part_of_the_game_stays(book, line):
    made = book({"Fen.md": f"# Fen\n\nMud.\n\n{line}", **pages("Eels", "Moor")})
    assert len(made.find("//p[@data-file='Fen.md']/a")) == 1


def test_an_embedded_index_is_no_way_back(book):
    made = book({"Fen.md": "# Fen\n\nMud.\n\n![[Contents]]", "Contents.md": "A rope."}, "book/Fen.md")
    assert "A rope." in texts(made, "//p")


def test_a_heading_has_no_way_back_and_no_reference_to_itself(book):
    made = book(
        {"a.md": "# [Fen](a.md)\n\nMud.\n\n## Eels [↑](#fen)\n\nWet.\n\n## The [Index](#fen)\n\nDry."}, "book/a.md"
    )
    assert (texts(made, "//h2"), made.find("//h1//*[@data-before]")) == (["Eels", "The Index"], [])


def test_a_pages_own_contents_goes_with_the_line_above_it(book):
    links = "".join(f"- [{name}](#{name})\n" for name in "abcd")
    sections = "".join(f"## {name}\n\nWet.\n\n" for name in "abcd")
    made = book({"Moor.md": f"# Moor\n\nOn this page:\n\n{links}\n{sections}", **pages("Fen")})
    assert set(texts(made, "//p[@data-file]")) == {"Wet."}


def test_jekylls_sample_post_and_included_contents_are_no_text(book):
    files = {"_posts/2020-01-01-welcome-to-jekyll.markdown": "Hello.", "_config.yml": "title: Fen", **pages("Moor")}
    made = book(files | {"Eels.md": "---\nlayout: page\n---\n# Eels\n\n{% include toc.html %}\n\nWet."})
    assert (chapters(made), set(texts(made, "//p[@data-file]")), made.said) == (["Eels", "Moor"], {"Wet."}, [])


def test_links_and_pictures_in_its_own_repository_are_in_the_book(book):
    links = f"[Moor]({REPOSITORY}/blob/main/Moor.md), [Eels](https://ann.github.io/book/Eels.html#eels)"
    others = "[Ours](https://github.com/bo/other/blob/main/Moor.md)"
    index = f"# Fen\n\n{links}, {others}\n\n![A map]({REPOSITORY}/blob/main/my%20map.png?raw=true)"
    made = book({"README.md": index, "my map.png": picture(40, 30), **pages("Eels", "Moor")})
    assert (chapters(made), made.said) == (["Fen", "Moor", "Eels"], [])
    assert [each.partition(":")[0] for each in made.find("//p/a/@href")] == ["#moor", "#eels", "https"]


@pytest.mark.parametrize(
    "settings",
    [
        {
            "docusaurus.config.js": "// title: 'Old'\nconst config = {title: 'Ann\\'s Fen', navbar: {title: 'Up'}}",
            "sidebars.ts": "export default {docs: ['Moor', {label: 'Beasts', items: ['Eels', /* 'Ice', */ 'Crabs']}]}",
        },
        {
            "docs/.vitepress/config.mts": """export default {title: "Ann's Fen", nav: [{link: '/Crabs'}],
            sidebar: [{text: 'Ice', link: '/Moor'}, {items: [{link: '/Eels'}, {"link": `/Crabs`}]}]}"""
        },
    ],
)
def test_settings_that_are_a_script_give_the_title_and_order(book, settings):
    made = book(pages("docs/Crabs", "docs/Eels", "docs/Ice", "docs/Moor") | settings, "book/docs")
    assert (title(made), chapters(made)) == ("Ann’s Fen", ["Moor", "Eels", "Crabs", "Ice"])


@pytest.mark.parametrize(
    ("name", "settings", "folder"),
    [
        ("quartz.config.ts", 'const c = {ignorePatterns: ["plots", ".obsidian"], pageTitle: "Fen"}', "content"),
        ("docusaurus.config.js", "module.exports = {docs: {exclude: ['**/plots/**']}}", "docs"),
        (".vitepress/config.js", "export default {srcDir: './src', srcExclude: ['plots/*.md']}", "src"),
    ],
)
def test_what_such_settings_exclude_stays_behind(book, name, settings, folder):
    made = book(pages(f"{folder}/Eels", f"{folder}/Moor", f"{folder}/plots/Ghoul") | {name: settings})
    assert chapters(made) == ["Eels", "Moor"]


def test_with_no_order_given_the_basics_come_first_and_the_credits_last(book):
    order = ["Introduction", "Core Rules", "Character Creation", "Armour", "Magic", "Credits"]
    assert chapters(book(pages(*order))) == order


def test_a_stray_number_gives_way_to_an_index_of_all_the_pages(book):
    files = {"README.md": "# Fen\n\n[[Moor]] [[Eels]] [[Ice]]", "Ice.md": "---\norder: 1\n---\n# Ice\n\nWet."}
    assert chapters(book(files | pages("Eels", "Moor"))) == ["Moor", "Eels", "Ice"]


@pytest.mark.parametrize("heading", ["What is Salt Fen?", "Welcome to Salt Fen!"])
def test_a_greeting_is_no_part_of_the_title(book, heading):
    assert title(book({"README.md": f"# {heading}\n\nWet.", **pages("Eels")})) == "Salt Fen"


@pytest.mark.parametrize(
    ("index", "expected"),
    [
        ("# Salt Fen", ["Eels", "Ice", "Moor"]),
        ("# Table of contents:\n\n- [[Moor]]\n- [[Ice]]", ["Moor", "Ice", "Eels"]),
        (
            "# Fen\n\nMud.\n\n## Land\n\n1. [[Moor]]\n2. [[Ice]]\n\n## Beasts\n\n- Fish\n  - [[Eels]]",
            ["Fen", "Moor", "Ice", "Eels"],
        ),
    ],
)
def test_an_index_pages_list_of_chapters_gives_way_to_the_contents(book, index, expected):
    made = book({"README.md": index, **pages("Eels", "Ice", "Moor")})
    assert (texts(made, "//h1[@data-running] | //h2"), made.find("//*[@data-file]//li"), made.said) == (
        expected,
        [],
        [],
    )


@pytest.mark.parametrize(
    "listed", ["Read these:\n\n- [[Moor]]\n- [[Ice]]\n- [[Eels]]", "- [[Moor]], the land\n- [[Ice]]\n- [[Eels]]"]
)
def test_a_list_of_chapters_that_says_more_stays(book, listed):
    made = book({"README.md": f"# Fen\n\n{listed}", **pages("Eels", "Ice", "Moor")})
    assert len(made.find("//*[@data-file]//li")) == 3


def test_a_title_that_was_run_together_is_spelt_as_in_the_text(book):
    files = {"README.md": "# SaltAndMud\n\nIn Salt and Mud you wade.", **pages("Eels")}
    assert title(book(files)) == "Salt and Mud"


def test_hyphens_are_meant_among_names_with_spaces(book):
    made = book(dict.fromkeys(("Deep Mud.md", "Half-Elf.md", "Thin Ice.md"), "Wet."))
    assert chapters(made) == ["Deep Mud", "Half-Elf", "Thin Ice"]


def test_of_badges_only_a_licences_words_print(book):
    badges = "[![Last commit](https://img.shields.io/c)](https://a.org) ![CC BY](https://img.shields.io/badge/License)"
    assert texts(book({"a.md": f"# Fen\n\n{badges}"}), "//p[@data-file]") == ["CC BY"]


@pytest.mark.parametrize(
    ("opener", "titles"),
    [(":::tip don't wade", ["don’t wade"]), ("::: details The ford", ["The ford"]), ("::: tip wide", [])],
)
def test_words_after_a_call_outs_kind_are_its_title_unless_they_are_classes(book, opener, titles):
    made = book({"a.md": f"# Fen\n\n{opener}\nMud.\n:::"})
    assert (texts(made, "//p[@class='callout-title']"), made.said) == (titles, [])


def test_addresses_may_open_with_the_sites_name_and_lack_accents(book):
    text = "# Eels\n\n![A map](/book/img/map.png) See [it](/book/Moor/#epee) at [home](www.example.org)."
    made = book(
        {"docs/Eels.md": text, "docs/Moor.md": "# Moor\n\n## Épée\n\nSharp.", "public/img/map.png": picture(40, 30)}
    )
    assert (made.find("//p/a/@href"), made.said) == (["#%C3%A9p%C3%A9e", "http://www.example.org"], [])


def test_a_picture_that_its_style_floats_is_placed_as_any_other(book):
    style = "float: right; width: 30%; max-width: 25vw; max-height: 32rem; shape-outside: url(map.png)"
    made = book(
        {"a.md": f'# Fen\n\n<img alt="A map" src="map.png" style="{style}">\n\nMud.', "map.png": picture(40, 90)}
    )
    assert (made.find("//figure[@data-layout='right']/@style"), made.said) == (["width:30%"], [])


def test_a_sites_classes_are_not_taken_for_our_pages(book):
    made = book({"a.md": '# Fen\n\n<div class="cover wet">Mud.</div>'})
    assert made.find("//div[text() = 'Mud.']/@class") == ["wet"]


@pytest.mark.parametrize("line", ['--8<-- "_parts/tide.md"', "{{#include _parts/tide.md}}"])
def test_a_snippet_is_embedded(book, line):
    made = book({"a.md": f"# Fen\n\n{line}", "_parts/tide.md": "It turns. %%A ghoul.%%"}, "book/a.md")
    assert (texts(made, "//p[@data-file]"), made.said) == (["It turns."], [])


def test_an_empty_reference_leads_to_its_heading_and_a_file_of_references_is_no_chapter(book):
    made = book({"Eels.md": "# Eels\n\nSee [Moor][].", "_links.md": "[a]: /b", **pages("Moor")})
    assert (made.find("//p/a/@href"), chapters(made)) == (["#moor"], ["Eels", "Moor"])


def test_bold_and_links_in_html_are_read(book):
    made = book({"a.md": "# Fen\n\n<table><tr><td>\nIt is\nvery **wet**.\n</td><td>a_b</td></tr></table>"})
    assert (texts(made, "//td/strong"), texts(made, "//td")) == (["wet"], ["It is very wet.", "a_b"])


def test_the_pages_under_a_menus_only_group_are_chapters(book):
    menu = "- [Fen](fen.md)\n" + "".join(f"  - [{name}]({name}.md)\n" for name in ("Moor", "Ice", "Eels"))
    assert chapters(book({"SUMMARY.md": menu, **pages("fen", "Eels", "Ice", "Moor")})) == ["fen", "Moor", "Ice", "Eels"]


def test_a_sections_prose_gives_each_page_once(book):
    text = "# Eels\n\n[[Moor]], [[Moor]] and [[Eels]].\n\n- [[Moor]]\n\n## Young\n\n[[Moor]] again."
    made = book({"Eels.md": text, **pages("Moor")})
    assert ["reference" in link.classes for link in made.find("(//p | //li)/a")] == [True, False, False, True, True]


def test_a_folders_own_settings_title_and_place_it(book):
    settings = {"a/_category_.json": '{"label": "Beasts", "position": 2}', "b/.pages": "title: Land\nposition: 1"}
    assert chapters(book(pages("a/Eels", "b/Moor") | settings)) == ["Land", "Beasts"]


def test_a_link_to_a_notes_id_is_followed_by_its_words(book):
    index = "# How to use this book\n\nRead [Salt Moor](/nh6JlYcUQumRqJOyfs5IEQ), then [Eels](/jf7TFBC2TPOBuBSHcvzLYw)."
    made = book({"README.md": index, **pages("Eels", "salt-moor")})
    assert (title(made), made.find("//p/a/@href"), chapters(made)[1]) == ("Book", ["#salt-moor", "#eels"], "salt-moor")


def test_mdbooks_call_outs_hold_markdown_and_no_comment(book):
    made = book({"a.md": '# Fen\n\n```admonish tip title="Tides"\nIt is **wet**. <!-- A ghoul -->\n```'})
    assert texts(made, "//blockquote/p | //blockquote//strong") == ["Tides", "It is wet.", "wet"]


def test_a_sites_stock_language_gives_way_to_its_text(book):
    text = "Les marais sont profonds, et les voyageurs qui les traversent ne reviennent jamais. " * 12
    made = book({"book.toml": '[book]\ntitle = "Fen"\nlanguage = "en"', "src/a.md": text, "src/b.md": text})
    assert 'lang="fr"' in made.documents["book"].html()


def test_a_way_home_may_give_the_sites_whole_address(book):
    made = book({"a.md": "# Fen\n\nMud.\n\n[Return to Wiki Home](https://example.org/)"})
    assert texts(made, "//p[@data-file]") == ["Mud."]


def test_a_map_prints_without_the_web_font_that_it_names(book):
    style = '<style>@import url("https://fonts.googleapis.com/css2?family=Neucha");</style>'
    made = book({"a.md": "# Fen\n\n![A map](a.svg)", "a.svg": drawing(f'{style}<circle cx="9" cy="9" r="8"/>')})
    assert (len(made.find("//figure/img")), made.said) == (1, [])


def test_mdbook_prints_only_what_its_summary_names_or_that_embeds(book):
    files = {
        "book.toml": "[book]",
        "src/SUMMARY.md": "- [Eels](./Eels.md)\n- [Moor](Moor.md)",
        "src/tide.md": "It turns.",
    }
    made = book(files | pages("src/Moor", "src/Ghoul") | {"src/Eels.md": "# Eels\n\n{{#include tide.md}}"})
    assert (chapters(made), texts(made, "//p[@data-file]")) == (["Eels", "Moor"], ["It turns.", "Wet."])


def test_an_index_pages_opening_heading_is_the_title_at_any_level(book):
    assert title(book({"index.md": "### Salt Fen\n\nWet.", **pages("Eels")})) == "Salt Fen"


def test_zensicals_settings_are_read_as_mkdocss(book):
    settings = '[project]\nsite_name = "Fen"\nnav = [{ "Land" = "Moor.md" }, "Eels.md"]'
    made = book({"zensical.toml": settings, **pages("docs/Eels", "docs/Moor")})
    assert (title(made), chapters(made)) == ("Fen", ["Moor", "Eels"])
