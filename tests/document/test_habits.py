"""What authors commonly type or keep in a repository prints as they meant it."""

import pytest

from composed_books import chapters, texts, title
from rulepress.project.names import title_of_name, without_greeting


@pytest.mark.parametrize("key", ["sidebar_sort_order", "menuOrder", "nav-weight"])
def test_any_themes_key_for_order_serves(book, key):
    made = book({f"{name}.md": f'---\n{key}: "{n}"\n---\n# {name}\n\nWet.' for n, name in enumerate(["Moor", "Fen"])})
    assert chapters(made) == ["Moor", "Fen"]


def test_a_sites_readme_furniture_and_blank_are_no_chapters(book):
    files = {
        f"{name}.md": f"# {name}\n\nWet." for name in ("index", "README", "_coverpage", "template", "TODO", "Eels")
    }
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
        ("Meet @UUID[Actor.a]{Odda}.", "Meet Odda."),
        ("---\n\nDamp.", "Damp."),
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


@pytest.mark.parametrize(
    ("name", "text", "expected"),
    [
        ("a.md", "# Salt Rulebook\n\nWet.\n\n# Mud\n\nDry.", "Salt Rulebook"),
        ("a.md", "# Salt Player's Guide\n\nWet.\n\n# Mud\n\nDry.", "Salt Player’s Guide"),
        ("a.md", "# Using this rulebook\n\nWet.\n\n# Mud\n\nDry.", "A"),
        ("a.md", "# Salt\n\n## A tale\n\n## Version 2\n\n# Mud\n\nDry.", "Salt"),
        ("a.md", "# Salt\n\nVersion 1.6\n\n# Mud\n\nDry.", "Salt"),
        ("a.md", "# Salt\n\nWet.\n\n# Introduction\n\nDry.", "Salt"),
        ("a.md", "---\ntitle: Salt\nnav_order: 2\n---\n# Introduction\n\nWet.", "Salt"),
        ("a.md", "% *Salt:* a tale\n\nWet.", "Salt: a tale"),
        ("core-rules.md", "# Salt\n\nWet.\n\n# Core Rules\n\nDry.", "Salt"),
        ("README.md", "# Salt\n\nWet.\n\n# Mud\n\nDry.", "Salt"),
        ("README.md", "# Introduction\n\nWet.\n\n# Mud\n\nDry.", "Fen"),
        ("rules.md", "# Salt\n\nWet.\n\n# Mud\n\nDry.", "Fen: Rules"),
    ],
)
def test_a_file_of_several_chapters_is_titled_as_its_owner_would(book, name, text, expected):
    assert title(book({"fen/README.md": "Hello.", f"fen/{name}": text}, f"book/fen/{name}")) == expected


def test_a_folder_of_chapters_takes_its_parents_name_and_opens_with_its_overview(book):
    made = book({"fen/chapters/eels.md": "Wet.", "fen/chapters/overview.md": "Dry."}, "book/fen/chapters")
    assert (title(made), chapters(made)) == ("Fen", ["Overview", "Eels"])


@pytest.mark.parametrize("heading", ["Contents", "Index:"])
def test_lists_of_links_under_contents_give_way_to_ours_though_their_words_differ(book, heading):
    links = "- [One](#a)\n- [Two](#b)\n- [Three](#c)\n\n<br>\n\n- [Four](#d)\n\n"
    sections = "".join(f"## {name}\n\nWet.\n\n" for name in "ABCD")
    made = book({"a.md": f"# Fen\n\n## Hello\n\nDamp.\n\n## {heading}\n\n{links}{sections}"}, "book/a.md")
    assert texts(made, "//li/a") == ["Hello", *"ABCD"]


@pytest.mark.parametrize(
    ("lines", "breaks"),
    [
        ("When open, it has:\n**Move** 3\n*Hit:* 2 harm", 2),
        (f"**Q: {'Why is it so wet? ' * 4}Why?**\nA: It is a fen.", 1),
        ("Try these.\n**Eels** bite.\n**Crabs** pinch.\n**Herons** stab.", 3),
        ("Try these.\n**Eels** bite\nhard.\n**Crabs** pinch.\n**Herons** stab.", 0),
    ],
)
def test_labelled_lines_stay_apart(book, lines, breaks):
    assert len(book({"a.md": f"# Fen\n\n{lines}"}).find("//p/br")) == breaks


def test_pandocs_lists_count_for_themselves_and_its_spans_take_ids(book):
    text = '# Fen\n\nI.  [Mud]{id="mud"}\n\n    1.  Wet\n    #.  Deep\n\n#.  Ice\n'
    made = book({"a.md": text})
    assert texts(made, "//ol/li/ol/li") == ["Wet", "Deep"]
    assert texts(made, "//ol[contains(@style, 'upper-roman')]/li[2]") == ["Ice"]
    assert texts(made, "//*[@id='mud']") == ["Mud"]


def test_an_empty_fence_prints_nothing_and_a_no_break_space_makes_a_heading(book):
    made = book({"a.md": "# Fen\n\n```\n```\n\n##\xa0Mud\n\nWet."})
    assert (made.find("//pre"), texts(made, "//h2")) == ([], ["Mud"])


def test_a_wordy_one_among_entries_is_set_like_them(book):
    stats = "Cost: 2\n\nRange: 3\n\n"
    wordy = f"{'It is long. ' * 80}\n\n" * 5
    sections = (f"## {name}\n\n{wordy * (name == 'B')}{stats}" for name in "XBMA")
    assert len(book({"a.md": "# Fen\n\n" + "".join(sections)}).find("//*[@class='stat-block']")) == 4


def test_a_header_may_be_shorter_than_its_dashes_and_rows(book):
    made = book({"a.md": "# Fen\n\n| Gear |\n| :- | -: |\n| Rope | 2 gp |"})
    assert (texts(made, "//td"), made.said) == (["Rope", "2 gp"], [])


def test_a_logo_above_a_centred_title_stands_alone(book):
    text = '<div align="center">\n<img src="a.png" alt="Eel">\n<h1>Fen</h1>\n<em>A tale</em>\n</div>\n\nWet.'
    made = book({"README.md": text, "b.md": "Dry."})
    assert texts(made, "//*[*[@class='draft-mark']]") == ["Missing: a.png"]


@pytest.mark.parametrize(("typed", "count"), [("{{include:map.html}}", 1), ("{warn|Deep}", 1), ("Pay {R|G}", 0)])
def test_a_sites_own_commands_are_warned_of(book, typed, count):
    assert len(book({"a.md": f"# Fen\n\n{typed}"}).said) == count


def test_a_chapters_own_contents_leaves_no_bare_heading(book):
    links = "".join(f"- [{name}](#{name.lower()})\n" for name in "ABCD")
    sections = "".join(f"## {name}\n\nWet.\n\n" for name in "ABCD")
    made = book({"a.md": "# Moor\n\nDry.", "b.md": f"# Fen\n\n## At a glance\n\n{links}\n{sections}"})
    assert [each for each in texts(made, "//h2") if each != "Contents"] == list("ABCD")


def test_a_gallery_that_wraps_on_a_screen_is_no_unbreakable_box(book):
    text = '# Fen\n\n<div style="display: flex">\n<img src="a.png">\n<img src="b.png">\n</div>'
    made = book({"a.md": text})
    assert (len(made.find("//*[@class='draft-mark']")), made.find("//*[contains(@style, 'flex')]")) == (2, [])


def test_rows_pasted_with_tabs_are_a_table_with_its_odds(book):
    rows = "2-5\tHostile\tIt bites %%a ghoul%%\n6-8\tWary\t\tIt waits\n9-12\tKind\tIt helps"
    made = book({"a.md": f"# Fen\n\n## Mood (2d6)\n{rows}\n\nThen:\nItem\tCost\nRope\t2\nLamp\t5"})
    assert texts(made, "(//table)[1]//td[last()]") == ["27.8%", "44.4%", "27.8%"]
    assert (texts(made, "(//table)[2]//th"), "ghoul" in " ".join(made.texts)) == (["Item", "Cost"], False)


@pytest.mark.parametrize("text", ["1.\tMud\n2.\tIce\n3.\tFog", "```\na\tb\nc\td\ne\tf\n```", "Mud.\tIt is deep."])
def test_other_tabs_are_spaces(book, text):
    assert book({"a.md": f"# Fen\n\n{text}"}).find("//table") == []


def test_lines_that_open_with_results_are_not_run_together(book):
    made = book({"a.md": "# Fen\n\n**2d6 Moods**\n2-5 Hostile\n6-8: Wary\n9+ Kind"})
    assert len(made.find("//p/br")) == 3


@pytest.mark.parametrize(
    ("text", "items"),
    [
        ("8. Mud\n9.Ice\n10. Fog", ["Mud", "Ice", "Fog"]),
        ("Pack:\n-Rope\n-Lamp", ["Rope", "Lamp"]),
        ("Mud is deep.\n-Ann", []),
        ("It was in room\n9.Then we ran.", []),
    ],
)
def test_an_item_needs_no_space_among_its_like(book, text, items):
    assert texts(book({"a.md": f"# Fen\n\n{text}"}), "//li") == items


def test_font_awesomes_codes_are_no_text(book):
    made = book({"a.md": "# Fen\n\n:fa-solid fa-dice fa-xl: Roll :fas fa-star: it."})
    assert (texts(made, "//p[@data-file]"), len(made.said)) == (["Roll it."], 1)


@pytest.mark.parametrize(
    ("rows", "chances"),
    [
        ([f"{tens}0" for tens in (*range(1, 10), 0)], []),
        (["01-30", "31-00"], ["30.0%", "70.0%"]),
    ],
)
def test_d00_is_the_percentile_dice_or_their_tens(book, rows, chances):
    table = "| d00 | Find |\n|-|-|\n" + "".join(f"| {row} | Eel |\n" for row in rows)
    made = book({"a.md": f"# Fen\n\n{table}"})
    assert ([each for each in texts(made, "//td") if "%" in each], made.said) == (chances, [])


def test_tags_at_the_top_or_foot_of_a_note_only_file_it(book):
    made = book({"a.md": "# Fen\n#rules #wet/mud\n\nMud.\n\n#blessed\n\nIce.\n\nTags: #done"}, "book/a.md")
    assert texts(made, "//p[@data-file]") == ["Mud.", "#blessed", "Ice."]


@pytest.mark.parametrize(
    ("tags", "options"),
    [("#plot #private", {}), ("#secret", {"players": True}), ("---\ntags: [plot, secret]\n---", {"players": True})],
)
def test_such_tags_keep_a_note_behind_as_front_matters_do(book, tags, options):
    made = book({"Eels.md": "Wet.", "Ghoul.md": f"{tags}\n\nThe host.", "Moor.md": "Dry."}, **options)
    assert chapters(made) == ["Eels", "Moor"]


def test_a_template_is_known_by_its_name_and_its_placeholders(book):
    files = {"template_eel.md": "# <Name>\n\nHP:", "Templates.md": "A lich is a template.", "Moor.md": "Dry."}
    assert chapters(book(files)) == ["Moor", "Templates"]


def test_a_notice_above_the_heading_that_names_the_folder_is_no_title(book):
    made = book({"Fen/README.md": "# Not done\n\n# What Fen is\n\nWet.", "Fen/Moor.md": "Dry."}, "book/Fen")
    assert title(made) == "Fen"


def test_a_stat_line_may_go_on_at_length(book):
    beast = "## {0}\n\nSTR 12, DEX 9, WIL 4, HP 6, {1}\n\nIt lurks.\n\n"
    text = "".join(map(beast.format, "ABCD", ["bite", "claw", "sting", "and it sings to those who pass, " * 12]))
    assert len(book({"a.md": f"# Beasts\n\n{text}"}).find("//*[@class='entry']//*[contains(@class, 'stat-line')]")) == 4


def test_a_long_text_with_no_headings_has_those_that_stand_out(book):
    prose = "Mud lies deep. " * 70
    titles = ("Chapter 1: Mud", "WADING", "STR\nDEX\n", "**Boats**\n", "Chapter 2\n")
    text = "".join(f"{each}\n{prose}\n\n" for each in titles)
    made = book({"a.md": text}, "book/a.md")
    assert (chapters(made)[0], texts(made, "//h2")) == ("Chapter 1: Mud", ["WADING", "Boats"])
    assert texts(book({"a.md": f"# Fen\n\n{text}"}, "book/a.md"), "//h2") == []


@pytest.mark.parametrize(("end", "expected"), [("", ["Eel Guild", "The Reeve (Old)", "Herons"]), (":", [])])
def test_the_topics_of_an_outline_are_bold(book, end, expected):
    text = "".join(f"\n\n{each}{end}\n- Wants mud" for each in ("Eel Guild", "The Reeve (Old)", "Herons"))
    assert texts(book({"a.md": f"Who lives here.{text}"}, "book/a.md"), "//p/strong") == expected


@pytest.mark.parametrize(("first", "breaks"), [("**Load** = `floor(Mud ÷ 10)` ", 1), ("**Load** is mud (mostly.)", 0)])
def test_a_short_formula_keeps_its_line(book, first, breaks):
    assert len(book({"a.md": f"# Fen\n\n{first}\nSo 50 mud is 5."}).find("//p/br")) == breaks


@pytest.mark.parametrize(("text", "breaks"), [("**Wading**\nIt is slow.", 1), ("**Wading**\nis slow.", 0)])
def test_a_bold_first_line_is_a_title(book, text, breaks):
    assert len(book({"a.md": f"# Fen\n\n{text}"}).find("//p/br")) == breaks


@pytest.mark.parametrize(
    ("name", "first", "expected"),
    [("Rules.md", "Saltmoor", "Saltmoor"), ("Rules.md", "Combat", "Rules"), ("v2b.md", "Book", "Book")],
)
def test_a_first_chapter_is_the_title_if_the_text_or_its_folder_has_that_name(book, name, first, expected):
    text = f"# {first}\n\nIn {first}, you wade. {'Mud lies deep. ' * 20}\n\n# Eels\n\nWet."
    assert title(book({name: text}, f"book/{name}")) == expected


def test_files_that_an_index_page_only_names_come_in_that_order(book):
    files = {"README.md": "# Fen\n\nRead `moor.md`, then eels.md.", "eels.md": "# Fen: Eels\n\nWet.", "moor.md": "Dry."}
    assert chapters(book(files)) == ["Fen", "Moor", "Eels"]


@pytest.mark.parametrize("stats", ["HP: {0}, SP: 2", "*{0} hearts, 1 armour*"])
def test_two_like_stats_make_entries(book, stats):
    text = "".join(f"## {name}\n\n{stats.format(number)}\n\nIt lurks.\n\n" for number, name in enumerate("CAB"))
    assert len(book({"a.md": f"# Beasts\n\n{text}"}).find("//*[@class='entry']")) == 3


def test_a_labelled_line_in_italics_stands_alone(book):
    assert len(book({"a.md": "# Fen\n\n**Wader** (major)\n*Needs: boots*\nYou wade."}).find("//p/br")) == 2


def test_a_count_that_goes_on_in_a_later_column_is_set_alike(book):
    rows = "".join(f"| {number} | Ann | {number + 3} | Bo |\n" for number in (1, 2, 3))
    made = book({"a.md": f"# Fen\n\n| # | Name | # | Name |\n|-|-|-|-|\n{rows}"})
    assert sorted(texts(made, "//td[contains(@class, 'row-number')]")) == list("123456")


def test_a_beast_with_one_stat_is_set_like_its_neighbours(book):
    lines = ["4HP, pitchfork (d6)", *["5 HP, 12 STR, 9 DEX, bite (d6)"] * 3]
    text = "".join(map("## {0}\n\n{1}\n\nIt lurks.\n\n".format, "DACB", lines))
    assert len(book({"a.md": f"# Beasts\n\n{text}"}).find("//*[@class='entry']/*[contains(@class, 'stat-')]")) == 4


def test_google_docs_numbered_and_indented_headings_are_no_items(book):
    text = "# Fen\n\n1. Mud\n\n2. ## **Wade**\n\nSlowly.\n\n- Ice\n\n  ## Swim\n\nFast.\n\n1. ### Step\n   Inside."
    made = book({"a.md": text}, "book/a.md")
    assert (texts(made, "//h2[not(ancestor::li)]"), texts(made, "//li/h3")) == (["2. Wade", "Swim"], ["Step"])


def test_a_typed_contents_may_be_a_little_out_of_date(book):
    listed = "".join(f"- {name}\n" for name in "ABCDEFGZ")
    sections = "".join(f"## {name}\n\nWet.\n\n" for name in "ABCDEFG")
    assert len(book({"a.md": f"# Fen\n\n## Contents\n\n{listed}\n{sections}"}, "book/a.md").find("//nav")) == 1


def test_a_page_that_leaves_its_title_out_of_its_own_contents_is_in_the_books(book):
    made = book({"Eels.md": "# Eels\n{: .no_toc }\n\nWet.", "Moor.md": "Dry."})
    assert made.find("//h1[contains(@class, 'unlisted')]") == []


def test_lines_that_all_start_afresh_and_have_no_stop_are_a_list(book):
    lines = ["Roll for a **Boat**", f"Take {'a rope and ' * 9}a lamp", "Roll for **Boots**", "Sell the rest"]
    assert len(book({"a.md": "# Fen\n\n" + "\n".join(lines)}).find("//p/br")) == 3


@pytest.mark.parametrize(
    ("text", "items", "code"),
    [
        ("Pack:\n\n    * Rope\n        * Long\n    * Lamp", 3, 0),
        ("Pack:\n\t1. Rope\n\t2. Lamp", 2, 0),
        ("- Pack\n\n    - Rope\n    - Lamp", 3, 0),
        ("See:\n\n    x = 1\n    y = 2", 0, 1),
    ],
)
def test_an_indented_list_is_no_code(book, text, items, code):
    made = book({"a.md": f"# Fen\n\n{text}"})
    assert (len(made.find("//li")), len(made.find("//pre"))) == (items, code)


def test_a_place_is_no_entry_for_the_stats_of_what_lives_there(book):
    place = "## {0}\n\nIt is wet.\n\n{1}\n\n"
    stats = ["Giant eel 4 HP, 12 STR, 9 DEX, 3 WIL"] * 2 + ["It is empty."] * 4
    assert book({"a.md": "# Fen\n\n" + "".join(map(place.format, "FADBEC", stats))}).find("//*[@class='entry']") == []


def test_a_notes_name_stands_over_its_several_headings(book):
    made = book({"Beasts.md": "# Eels\n\nWet.\n\n# Crabs\n\nDry.", "main.md": "# Mud\n\na\n\n# Ice\n\nb"})
    assert (chapters(made), texts(made, "//h2")) == (["Mud", "Ice", "Beasts"], ["Eels", "Crabs"])


@pytest.mark.parametrize(("last", "items"), [("All float.", "Ice."), ("or snow.", "Ice. or snow.")])
def test_a_sentence_below_a_list_is_no_part_of_it(book, last, items):
    assert texts(book({"a.md": f"# Fen\n\n- Mud.\n- Ice.\n{last}\n"}), "//li")[-1] == items


@pytest.mark.parametrize(
    ("link", "has_page"),
    [("<sup>[1](#moor)</sup>", False), ('[🎲](#moor "Ann")', False), ("[1](#moor)", True), ("[→](#moor)", True)],
)
def test_a_footnote_mark_or_a_tooltip_is_given_no_page(book, link, has_page):
    made = book({"a.md": f"# Fen\n\nMud{link}\n\n# Moor\n\nPeat."})
    assert bool(made.find("//p//a[contains(@class, 'reference')]")) == has_page


def test_names_keep_their_initials_and_lose_a_greeting():
    assert [title_of_name(name) for name in ("npcs", "gm-tools", "pcb")] == ["NPCs", "GM tools", "Pcb"]
    assert without_greeting("Bienvenue dans le Marais !") == "Le Marais"


def test_a_series_of_figures_is_no_stat_line(book):
    text = "".join(f"## {name}\n\nRewards are `5, 3, 2, 1, 1`.\n\n" for name in ("Mud", "Eels", "Peat", "Boats"))
    assert book({"a.md": f"# Fen\n\n{text}"}).find("//*[@class='entry']") == []
