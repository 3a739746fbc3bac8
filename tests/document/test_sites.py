"""A site or repository reads as its visitors see it, without what only leads them round it."""

import pytest

from awkward import picture

REPOSITORY = "https://github.com/ann/book"


def texts(made, path):
    return [" ".join(each.text_content().split()) for each in made.find(path)]


def chapters(made):
    return texts(made, "//h1[@data-running]")


def title(made):
    return texts(made, "//h1")[0]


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
    assert chapters(book(files | pages("Eels", "Moor"))) == ["Fen", "Moor", "Eels", "Ice"]


@pytest.mark.parametrize("heading", ["What is Salt Fen?", "Welcome to Salt Fen!"])
def test_a_greeting_is_no_part_of_the_title(book, heading):
    assert title(book({"README.md": f"# {heading}\n\nWet.", **pages("Eels")})) == "Salt Fen"
