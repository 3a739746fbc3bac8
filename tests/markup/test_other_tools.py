"""What Obsidian's plug-ins, Homebrewery, GM Binder and Pandoc write."""

import pytest

from markdown_reading import markup_of, read, words_of

FULL_PAGE = "The tide comes in. " * 150


def texts(root, path):
    return [" ".join(each.text_content().split()) for each in root.xpath(path)]


@pytest.mark.parametrize(
    "text",
    [
        "> [!read-aloud]\n> Mud.",
        "> [!Read aloud]\n> Mud.",
        "> [!recite|color-blue]\n> Mud.",
        "::: read-aloud\nMud.\n:::",
        "!!! readaloud\n    Mud.",
        "```ad-readaloud\nMud.\n```",
        "{{descriptive\nMud.\n}}",
        "<div class='descriptive'>\nMud.\n</div>\n\\pagebreakNum",
        "> Mud.\n{: .boxed-text}",
    ],
)
def test_text_to_read_aloud(text):
    root, problems = read(text)
    assert ([words_of(each) for each in root.find_class("read-aloud")], problems) == (["Mud."], [])


@pytest.mark.parametrize("text", ["> **Read aloud:** Mud.", "<aside>\n💡 **Read aloud:** *Mud*.\n\n</aside>"])
def test_a_box_that_says_it_is_to_be_read_aloud(text):
    assert len(read(text)[0].find_class("read-aloud")) == 1


@pytest.mark.parametrize(
    ("text", "breaks"),
    [
        ("**AC** 7\n**HD** 1", 1),
        ("A ford.\n**Loot:** a long\nline\n**Level**: 2", 2),
        ("**A:** 1  \n**B:** 2<br>\n**C:** 3\\\n**D:** 4", 3),
        ("**Wading** is slow, and\ncosts you\n**stress** each turn.", 0),
        ("It is wet, so\n**note:** bring boots.", 0),
    ],
)
def test_labelled_lines_stay_lines(text, breaks):
    assert len(read(text)[0].findall(".//br")) == breaks


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (
            "---\nHit Points: 4\nday: 0000-13-40\n---\n`= this.hit-points` `=this.day` `= this.file.name`",
            "4 0000-13-40 a",
        ),
        ("---\ntitle: T\n---\n{{title}} {{ page.title }} {{< param title >}} `{{ title }}`", "T T T {{ title }}"),
        ("hp:: 3\n\nIt is [mood:: glad] (age:: 9), `= this.hp`.", "hp: 3 It is mood: glad 9, 3."),
        ("Roll `dice: 2d6+1|nodice`.", "Roll 2d6+1."),
        ("a\n\n```{=html}\n<!-- -->\n```\n\n[]{#_Toc1 .anchor}b", "a b"),
        ('=== "Day"\n\n    Dry.\n\n=== "Night"\n\n    Wet.', "Day Dry. Night Wet."),
        ("a {{footnote PART 1}}\n{{pageNumber 3}}\n{{frontCover}}", "a"),
        ("\\page\n{{display:none\nno\n}}\na {{display:none no}} *no*{display:none}", "a"),
    ],
)
def test_plain_cases_get_their_values(text, words):
    root, problems = read(text)
    assert (words_of(root), problems) == (words, [])


def test_a_brew_keeps_the_class_secret():
    assert [words_of(each) for each in read("{{secret\na\n}}\nb {{secret c}}")[0].find_class("secret")] == ["a", "c"]


def test_a_shortcode_for_a_heading_is_one():
    assert markup_of(read('{{< h2 title="Time" >}}')[0]) == "<h2>Time</h2>"


@pytest.mark.parametrize(
    ("text", "style", "items"),
    [
        ("(i) a\n(ii) b\nwrapped\n(iii) c", "lower-roman", ["a", "b wrapped", "c"]),
        ("A.  a\n\nB.  b\n\nAfter.", "upper-alpha", ["a", "b"]),
        ("1. x\n   a) a\n   b) b\n2. y", "lower-alpha", ["a", "b"]),
        ("h. a\ni. b\nj. c", "lower-alpha", ["a", "b", "c"]),
        ("A. Smith wrote it.\n\nC. Jones drew it.", "", []),
    ],
)
def test_lettered_lists(text, style, items):
    assert texts(read(text)[0], f".//ol[@style][contains(@style, '{style}')]/li") == items


@pytest.mark.parametrize(
    ("text", "cells"),
    [
        (
            "-----------\nd4   What\n     else\n---- ------\n1    Old\n     rope\n\n2    Eel\n-----------",
            "d4|What else|1|Old rope|2|Eel",
        ),
        ("  ---- -----\n  1    Rope\n  2    Eel\n  ---- -----", "1|Rope|2|Eel"),
        ("a\n\n-----\nb\n-----\nc\n\n-----", ""),
    ],
)
def test_pandoc_s_tables_between_dashes(text, cells):
    assert "|".join(texts(read(text)[0], ".//th | .//td")) == cells


def test_two_bars_are_an_empty_cell_outside_a_brew():
    assert texts(read("| a | b | c |\n|-|-|-|\n| 1 || 3 |")[0], ".//td") == ["1", "", "3"]


@pytest.mark.parametrize(
    "text",
    [
        "___\n> ## Eel\n> *Tiny beast*\n> ___\n> - **Armor Class** 12\n> ___",
        "{{monster,frame\n## Eel\n*Tiny beast*\n___\n**Armor Class** :: 12\n}}",
        "```statblock\nname: Eel\nsize: Tiny\ntype: beast\n```",
        "---\nstatblock: true\nname: Eel\nsize: Tiny\ntype: beast\n---\n```statblock\nmonster: Eel\n```",
    ],
)
def test_stat_blocks(text):
    root, problems = read(text)
    assert (len(root), texts(root, "div[@class='stats']/*")[:2], problems) == (1, ["Eel", "Tiny beast"], [])


def test_a_fantasy_statblock_prints_what_its_layout_shows():
    fields = "hp: 4\nhit_dice: 1d8\nsaves:\n- dex: 3\nplot: Spy\nactions:\n- name: Bite\n  desc: Ow. %%no%%"
    root, [problem] = read(f"```statblock\n{fields}\n```")
    assert (words_of(root), "plot" in problem.cause) == ("HP 4 (1d8) Saves Dex +3 Actions Bite. Ow.", True)
    assert "Plot Spy" in words_of(read(f"```statblock\nlayout: Mine\n{fields}\n```")[0])


@pytest.mark.parametrize(
    ("fields", "cause"), [("monster: Goblin", "bestiary"), ("a: b: c", "YAML"), ("a: &x b\nc: *x", "YAML")]
)
def test_a_fantasy_statblock_that_cannot_be_filled_says_why(fields, cause):
    assert [cause in each.cause for each in read(f"```statblock\n{fields}\n```")[1]] == [True]


@pytest.mark.parametrize(
    "contents",
    [
        "[Ford [2](#ford)](#ford)\n\n[Mill [3](#mill)](#mill)",
        "[1. Ford\t2](#_Toc1)\n\n[2. Mill\t3](#_Toc2)",
        "{{toc,wide\n- ### [{{ Ford}}{{ 2}}](#p2)\n  - [{{ Mill}}{{ 3}}](#p3)\n}}",
        "<div class='toc'>\n- **[1 Ford](#p2)**\n- **[2 Mill](#p3)**\n</div>\n\n\\page",
    ],
)
def test_a_written_out_contents_gives_way_to_ours(contents):
    root, problems = read(f"{contents}\n\n# Ford\n\n# Mill")
    assert (root[0].tag, words_of(root), problems) == ("nav", "Ford Mill", [])


def test_links_to_numbered_headings_are_no_contents():
    assert len(read("[Room 1](#room-1)\n\n[Room 2](#room-2)\n\n# Room\n# Room 1\n# Room 2")[0].findall(".//a")) == 2


def test_a_brew_of_full_pages_keeps_only_the_breaks_that_mean_something():
    breaks = ["\\pagebreakNum", "\\columnbreak", "\\pagebreakNum\n# Mill", "\\newpage\nMap"]
    root, [problem] = read(f"# Fen\n\n{FULL_PAGE}" + "".join(f"\n\n{each}\n\n{FULL_PAGE}" for each in breaks))
    assert texts(root, "div/following-sibling::*[1]") == ["Mill", "Map"]
    assert "runs on" in problem.cause


@pytest.mark.parametrize("between", ["", "\n", "\n\n"])
def test_latex_s_break_typed_twice_is_one_break(between):
    root, problems = read(f"Mud.\n\n\\pagebreak{between}\\pagebreak\n\nPeat.")
    assert ([each.get("class") for each in root], problems) == ([None, "page-break", None], [])


def test_gm_binder_s_cover_wrappers_and_notes():
    text = (
        "<div class='cover-header'>Fen</div>\n\n\\pagebreakNum\n<div class='wide'>\n# Fen\n</div>\n\n> ##### Tip\n> a"
    )
    root, _ = read(text)
    assert (root.get("data-title"), texts(root, "h1"), texts(root, ".//p[@class='callout-title']")) == (
        "Fen",
        ["Fen"],
        ["Tip"],
    )


@pytest.mark.parametrize("sheet", ["```css\n{}\n```", "<style>\n{}\n</style>"])
def test_what_a_brews_own_sheet_hides_stays_behind(sheet):
    css = sheet.format(".page .gm, #plot, .note .aside { display: none }")
    body = (
        "{{gm\nw1\n}}\n\n{{gm w2}} a {{#plot w3}}\n\n<div class='gm'>w4</div>\n\n"
        "{{note\nb {{aside w5}}\n}}\n\n{{aside c}}\n"
    )
    root, _ = read(f"```metadata\nrenderer: V3\n```\n\n{css}\n\n{body}")
    assert words_of(root) == "a b c"


def test_tex_that_is_only_signs_prints_as_them():
    root, problems = read(r"Deal $2d6 \times 10$ if $\ge 3$. $\quad$ Then.")
    assert (words_of(root), problems) == ("Deal 2d6 × 10 if ≥ 3. Then.", [])


@pytest.mark.parametrize(
    ("text", "breaks"),
    [
        ("Smells of hops\nDwarves and halflings, all dressed like their master\nNobody hurries", 1),
        ("Ann - a smith\nBo - a thief", 1),
        ("X - A duck stands in an empty room.\n    It quacks.\nX - A golem.", 1),
        ("The ferry crosses at dusk and waits for no one, not even the good\nQueen of the Fens.", 0),
        ("It is dusk.\nThe ferry crosses and waits for no one at all,\nQueen or not.", 0),
    ],
)
def test_jotted_lines_stay_lines_but_wrapped_ones_dont(text, breaks):
    assert len(read(text)[0].findall(".//br")) == breaks


def test_a_list_carries_on_under_a_bold_label():
    assert read("**Orcs:**\n5. They march.\n\n6. They dig.")[0].find("ol").get("start") == "5"


def test_emacs_tables_and_pictures_named_by_a_sign():
    root, _ = read("| A | B |\n|:-:+---|\n| ![+] | 2 |\n\n[+]: +.png")
    assert ([each.text for each in root.iter("th")], root.find(".//img").get("src")) == (["A", "B"], "+.png")


@pytest.mark.parametrize(("end", "breaks"), [("", 12), (".", 0)])
def test_an_author_who_jots_has_every_line_kept(end, breaks):
    long = "Smoke hangs under the rafters" + " and creeps along the wall" * 5
    root, _ = read(f"{long}{end}\nA rat watches.\n15 barrels stand here.\n\n" * 6)
    assert len(root.findall(".//br")) == breaks


def test_a_stat_block_with_only_a_name_is_a_line():
    root, [problem] = read("```statblock\ncreature: Bear\nqty: 3\n```")
    assert (words_of(root), root.find_class("stats"), "bestiary" in problem.cause) == ("Bear × 3", [], True)


@pytest.mark.parametrize(
    ("text", "headings"),
    [("#Fen\n\n##Mud##\nDeep.\n\n```\n##code\n```", ["Fen", "Mud"]), ("# Fen\n\n#Todo\n\n#1 is best", ["Fen"])],
)
def test_a_heading_needs_no_space_unless_it_may_be_a_tag(text, headings):
    assert texts(read(text)[0], "h1 | h2") == headings


def test_typed_bullets_make_a_list():
    assert texts(read("You gain:\n• Gills\n• Fins")[0], "ul/li") == ["Gills", "Fins"]


def test_a_brews_empty_fence_and_the_rule_above_its_list_print_nothing():
    root, _ = read("a\n\n```\n```\n\n___\n- b\n\n\\page\n\nc")
    assert [each.tag for each in root] == ["p", "ul", "div", "p"]


def test_a_lead_in_between_two_lists_is_no_part_of_the_first():
    assert [each.tag for each in read("- Fish\nThese burn:\n- Oil\nand so does this:\n- Gas")[0]] == ["ul", "p", "ul"]


def test_a_box_that_only_widens_a_column_goes():
    assert read('| A <div style="width:70px" /> | B |\n|-|-|\n| 1 | 2 |')[0].find(".//div") is None


@pytest.mark.parametrize(("junk", "warnings"), [("\\cleardoublepage", 0), ("\\bigskip", 1), ("{{!aside}}", 1)])
def test_a_command_amid_the_text_is_read_or_warned_of(junk, warnings):
    root, problems = read(f"Mud.\n\n{junk}\n\nIce.")
    assert (len(problems), junk in words_of(root)) == (warnings, bool(warnings))


@pytest.mark.parametrize(("words", "body", "warnings"), [(80, "", 1), (80, "Mud.", 0), (5, "", 0)])
def test_a_page_that_is_all_front_matter_is_warned_of(words, body, warnings):
    assert len(read(f"---\ntitle: Fen\nhex:\n  look: {'wet ' * words}\n---\n{body}")[1]) == warnings
