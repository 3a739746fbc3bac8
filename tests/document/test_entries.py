"""What is taken for an entry, a stat block, a room and a map."""

import re

import pytest

from awkward import picture

TEXT = "The ferry crosses at dusk and waits for no one at all. "
NAMES = ("Otter", "Crab", "Heron", "Eel")
LINE = "4 PV, 1 Armure, 12 FOR, morsure (d6)"
ALIKE = """***Rank 1 Bruiser***\\
*A creature of the fen.*\\
**Habits:** guards, pinches

> **Guard:** 13 | **HP:** 6 | **Nerve:** 2

## Knacks

***Shell:*** The first blow in each round does nothing.
"""
MAP = {"fen.png": picture(600, 600)}


def titled(made, name):
    return [each[0].text_content() for each in made.find(f"//div[contains(concat(' ', @class, ' '), ' {name} ')]")]


def sections(titles, body, level="##"):
    return "".join(f"{level} {title}\n\n{body}\n\n" for title in titles)


def test_alike_files_are_entries_of_one_chapter_with_only_their_names_listed(book):
    names = [*NAMES, *(f"Pike {number}" for number in range(30))]
    made = book({f"{name}.md": f"# {name}\n\n{ALIKE}" for name in names})
    assert sorted(titled(made, "entry")) == sorted(names)
    assert len(made.find("//h1[following::h2]")) == 1
    listed = " ".join(each.text_content() for each in made.find("//nav//li"))
    assert "Otter" in listed and "Knacks" not in listed
    crab = made.find("//div[@class='entry']")[0]
    assert [each.text_content() for each in crab.find_class("entry-kind")] == [
        "Rank 1 Bruiser",
        "A creature of the fen.",
    ]
    assert crab.xpath("div/table//tr/*/text()") == ["Guard", "HP", "Nerve", "13", "6", "2"]


def test_like_entries_look_alike_though_one_has_more_or_less_to_say(book):
    ability = f"- **Special**:\n  - **Swallow**: {TEXT * 3}"
    stats = "- **Hit Points**: 4\n- **Actions**: 1 move, 1 attack\n"
    made = book({"a.md": f"# Fen\n\n{sections(NAMES, stats)}## Frog\n\n{stats}{ability}"})
    assert len(made.find("//div[@class='stat-block']")) == 5
    made = book({"a.md": f"# Fen\n\n{sections(NAMES, LINE)}## Frog\n\n4 PV, 3 FOR, 9 DEX, 8 VOL\n\n{TEXT}"})
    assert len(made.find("//div[@class='stat-line']/p")) == 5


@pytest.mark.parametrize("gap", ["  \n", "\n", "\n\n"])
def test_a_bold_line_above_stats_is_an_entrys_title(book, gap):
    beasts = "".join(f"**{name}**{gap}{LINE}\n\n- Shy.\n\n" for name in NAMES)
    rules = "".join(f"**{name} rule**{gap}{TEXT}\n\n" for name in NAMES)
    made = book({"a.md": f"# Fen\n\n## Rules\n\n{rules}## Beasts\n\n{beasts}### Making more\n\n{TEXT}"})
    assert titled(made, "entry") == list(NAMES)
    assert all("12 FOR" in " ".join(each.text_content().split()) for each in made.find("//div[@class='entry']"))


@pytest.mark.parametrize(
    ("stats", "labels"),
    [
        (LINE, "PV Armure FOR"),
        ("**AC** 7 [12], **HD** 1 (4hp), **Att** 1 × bite (1d4), **ML** 7", "AC HD Att ML"),
        ("AC 7 [12], HD 1 (4hp), Att 1 × bite (1d4), ML 7", "AC HD Att ML"),
        ("*Small*\n\n**Guard** 13\n\n**Pace** 10 m\n\n|A|B|C|\n|-|-|-|\n|1|2|3|\n\n**Sight** poor", "Guard Pace Sight"),
        ("AC: 9 HD: 4 (CR 6) Move: 90 Attacks: a wet and very slow bite", "AC: HD: Move: Attacks:"),
        ("Reichweite: nah\nDauer: eine Runde", "Reichweite: Dauer:"),
        ("- **Range:** near\n- **Lasts:** a day", "Range: Lasts:"),
        ("::: stats\nGuard: high\n:::", "Guard:"),
    ],
)
def test_stats_stand_apart_with_bold_labels_and_lose_no_word(book, stats, labels):
    made = book({"a.md": "# Beasts\n\n" + sections(NAMES, f"{stats}\n\n{TEXT}")})
    assert titled(made, "entry") == list(NAMES)
    entry = made.find("//div[@class='entry']")[0]
    (apart,) = entry.xpath(".//div[@class='stat-line' or @class='stat-block']")
    assert " ".join(apart.xpath(".//strong/text()")) == labels
    assert "ferry" not in apart.text_content()
    typed = f"Otter {stats.replace('::: stats', '')} {TEXT}"
    assert re.findall(r"\w+", " ".join(entry.itertext())) == re.findall(r"\w+", typed)


@pytest.mark.parametrize(
    ("body", "are_entries"),
    [
        ("### Désirs\n\nDu poisson.\n\n### Peurs\n\nLa glace.", True),
        (f"### Names\n\n{TEXT * 25}\n\n### Gear\n\n{TEXT * 25}", False),
        ("Roll 2d6, add 1, and compare it with 7.", False),
        ("*You act.*\n\n- **Critical**: More.\n- **6**: Yes.\n- **1-3**: No.", False),
        ('**Warden**: "Well?"\n\n**Ann**: "I run."\n\n**Bo**: "So do I."', False),
        (f"{TEXT}\n\n> Bats: Number-6 Attack-8 Escape-8 Life-4\n\n{TEXT}", False),
    ],
    ids=["subheadings", "page-long", "rules", "results", "talk", "stats in passing"],
)
def test_likeness_makes_entries_of_short_things_only(book, body, are_entries):
    made = book({"a.md": "# Fen\n\n" + sections(NAMES, body)})
    assert titled(made, "entry") == list(NAMES) * are_entries


def test_a_long_list_needs_only_to_be_alphabetical(book):
    names = [f"{letter}ing" for letter in "ABCDÉFGHIJKL"]
    assert titled(book({"a.md": "# Kit\n\n" + sections(names, TEXT)}), "entry") == names
    assert not titled(book({"a.md": "# Kit\n\n" + sections(reversed(names), TEXT)}), "entry")


def test_a_class_settles_it(book):
    assert titled(book({"a.md": "# Rules\n\n## Rope {.entry}\n\nLong."}), "entry") == ["Rope"]
    assert not titled(book({"a.md": sections([f"{name} {{.no-entry}}" for name in NAMES], LINE)}), "entry")


def test_a_run_takes_in_an_odd_one_but_not_its_introduction(book):
    text = sections(["Read me"], TEXT) + sections(NAMES[:2], LINE) + sections(["Fog"], TEXT) + sections(NAMES[2:], LINE)
    assert titled(book({"a.md": f"# Fen\n\n{text}"}), "entry") == ["Otter", "Crab", "Fog", "Heron", "Eel"]


def test_entries_are_found_in_small_groups(book):
    text = f"# Fen\n\n## Furred\n\n{sections(NAMES[:1], LINE, '###')}## Others\n\n{sections(NAMES[1:3], LINE, '###')}"
    assert titled(book({"a.md": text}), "entry") == list(NAMES[:3])


def test_stats_can_be_asked_for_anywhere(book):
    box = "::: stats\n### Hound\n*Small beast*\nGuard: 13\nPace: 10 m\n\n#### Actions\nIt bites.\n:::"
    for kind in ("zine", "handout", "screen"):
        (found,) = book({"a.md": f"# Fen\n\n{TEXT}\n\n{box}"}, kind=kind).find("//div[@class='stats']")
        assert [each.get("class") for each in found] == ["entry-title", "entry-kind", "stat-block", "unlisted", None]
        assert [each.text_content() for each in found[2]] == ["Guard: 13", "Pace: 10 m"]


@pytest.mark.parametrize(
    ("titles", "numbers"),
    [
        (["1. Cellar", "2. Loft", "3. Nest"], ["1", "2", "3"]),
        (["A1 Bones", "A2 Fog", "B1 Eels"], ["A1", "A2", "B1"]),
        (["Room 4: Bones", "Area 5a"], ["Room 4", "Area 5a"]),
        (["0101 Bones", "0102 Fog", "0201 Eels"], ["0101", "0102", "0201"]),
        (["1. Introduction", "2. Combat", "3. Magic"], []),
        (["1. Basics", "2. Magic", "3. Gear"], []),
        (["Step 1: Roll", "Step 2: Name", "Step 3: Buy"], []),
        (["1.1 Doors", "1.2 Stairs", "1.3 Pits"], []),
    ],
)
def test_rooms_are_numbered_as_a_key_and_keep_their_words(book, titles, numbers):
    made = book({"a.md": "# Fen\n\n" + sections(titles, f"**Light:** none\n\n**Key:** as well\n\n{TEXT}")})
    assert made.find("div[@class='room']/h2/span[@class='room-number']/text()") == numbers
    assert titled(made, "room") == titles[: len(numbers)]


def test_a_file_to_each_room_makes_one_chapter(book):
    made = book({f"{number}.md": f"# Room {number}\n\n{TEXT}" for number in range(1, 5)})
    assert [len(part.find_class("room")) for part in made.parts if part.find_class("room")] == [4]


@pytest.mark.parametrize("text", ["![Fen](fen.png)\n\nMud.\n\n{}", "{}![Fen](fen.png)", "{}## Map\n\n![Fen](fen.png)"])
def test_the_picture_by_a_key_is_its_map_and_in_no_room(book, text):
    made = book({"a.md": "# Fen\n\nMist.\n\n" + text.format(sections(["1. Cellar", "2. Loft", "3. Pit"], TEXT)), **MAP})
    assert len(made.find("figure[@class='picture map']")) == 1
    assert len(titled(made, "room")) == 3


@pytest.mark.parametrize(
    ("key", "keyed"),
    [
        ("1. A cellar.\n2. A loft.\n3. A pit.", ["ol"]),
        ("**1.** A cellar.\n\nIt drips.\n\n**2.** A loft.\n\n**3. Pit.** Deep.", ["p"] * 4),
        ("1. Roll.\n2. Add.\n3. Compare.", []),
    ],
)
def test_a_key_may_be_typed_without_headings(book, key, keyed):
    made = book({"a.md": f"# Fen\n\nMist.\n\n![Fen](fen.png)\n\n{key}", **MAP})
    assert [each.tag for each in made.find("*[contains(@class, 'keyed')]")] == keyed
    assert len(made.find("figure[@class='picture map']")) == bool(keyed)


@pytest.mark.parametrize("opening", ["###### Cellar", "### cellar", "# Cellar\n\n## Cellar"])
def test_a_title_prints_once_above_its_subheadings(book, opening):
    made = book({"Cellar.md": f"{opening}\n\nDamp.\n\n### Exits\n\nUp.", "Loft.md": "Dry."})
    headings = [(each.tag, each.text_content().title()) for each in made.find("//h1 | //h2 | //h3")]
    assert headings[1:] == [("h1", "Cellar"), ("h2", "Exits"), ("h1", "Loft")]


def test_entries_join_an_introduction_that_has_the_title_of_the_book(book):
    made = book({"index.md": f"# Book\n\n{TEXT}"} | {f"{name}.md": LINE for name in NAMES})
    assert [each.text_content() for each in made.find("//h1")] == ["Book", "Book"]
    assert len(titled(made, "entry")) == 4


def test_prose_that_was_wrapped_by_hand_stays_one_paragraph_in_a_stat_box(book):
    prose = "Each suit holds gold thread that any smith in the town will\nbuy for a fair price."
    made = book({"a.md": f"# A\n\n::: stats\n## Loot\n\n{prose}\n:::\n"})
    assert [each.text_content().split() for each in made.find("//div[contains(@class, 'stats')]//p")] == [prose.split()]


def test_like_sections_are_all_entries_or_none(book):
    def floors(words):
        body = "#### Ways\n\nUp.\n\n#### Finds\n\n"
        upper, lower = sections(NAMES, f"{body}Dust.", "###"), sections("ABCDE", body + words, "###")
        return titled(book({"a.md": f"# Hall\n\n## Upper\n\n{upper}# Cellars\n\n## Lower\n\n{lower}"}), "entry")

    assert (len(floors("Mud.")), floors(TEXT * 40)) == (9, [])


def test_a_few_more_of_a_kind_are_entries_wherever_they_stand(book):
    body = "**Held:** in one paw\n\nIt is sharp, and that is all.\n\n**Price:** a seed"
    wordy = "Newt, who keeps the ferry and knows more of the eels than she will say"
    text = f"# Kit\n\n## Near\n\n{sections([wordy, *NAMES], body, '###')}## Far\n\n{sections(['Sling'], body, '###')}"
    assert titled(book({"a.md": text}), "entry") == [wordy, *NAMES, "Sling"]


def test_a_monster_to_a_chapter_is_an_entry_but_rules_about_stats_are_not(book):
    chapters = "".join(f"# Cave {name}\n\n{TEXT * 30}\n\n## {name}\n\n::: statblock\n{LINE}\n:::\n\n" for name in NAMES)
    rules = f"# Rules\n\n{TEXT * 30}\n\n## Hirelings\n\n{TEXT}\n\nEach starts with:\\\n{LINE}"
    assert titled(book({"a.md": chapters + rules}), "entry") == list(NAMES)


def test_a_bold_title_may_stand_a_little_above_its_stats(book):
    beasts = "".join(f"**{name}**\n\n- Shy\n\n**Stats:**\n\n- Might: 1\n- Hate: 3\n- Parry: 2\n\n" for name in NAMES)
    assert titled(book({"a.md": f"# Fen\n\n## Beasts\n\n{beasts}"}), "entry") == list(NAMES)


def test_the_short_chapters_of_one_file_are_no_list_of_things(book):
    assert not titled(book({"a.md": sections(reversed("ABCDEFGHIJKLM"), TEXT, "#")}), "entry")


def test_a_wordy_entry_has_its_stats_set_like_the_others(book):
    body = "- **Gift**: a coin\n- **Boon**: {}\n- **Lasts**: a day"
    made = book({"a.md": f"# Fen\n\n{sections(NAMES, body.format(TEXT * 2))}## Frog\n\n{body.format('luck')}"})
    assert len(made.find("//div[@class='stat-block']")) == 5


def test_tables_with_like_rows_make_entries_only_if_they_tell_the_same(book):
    def entries(heads):
        tables = map("## {}\n\nSee:\n\n|Kin|{}|\n|-|-|\n|Elf|a|\n|Orc|b|\n\n".format, NAMES, heads)
        return titled(book({"a.md": "# Fen\n\n" + "".join(tables)}), "entry")

    assert (entries("AAAA"), entries("ABCD")) == (list(NAMES), [])


def test_a_small_legend_makes_no_rooms_of_numbered_sections(book):
    text = "# Fen\n\n![Legend](fen.png){width=200}\n\n" + sections(["1. Pawn", "2. Eel", "3. Crab"], TEXT)
    assert not titled(book({"a.md": text, **MAP}), "room")


def test_a_heading_over_things_whose_stats_are_tables_names_their_group(book):
    thing = "### {0}\n\n| Stat | Value |\n|-|-|\n| HP | 4 |\n| Bite | d6 |\n| Pace | 9 |\n\n"
    groups = {"Small": "ABC", "Large": "DEF", "Huge": "GHI"}
    text = "".join(f"## {name}\n\n" + "".join(map(thing.format, each)) for name, each in groups.items())
    made = book({"a.md": f"# Beasts\n\n{text}"})
    assert not made.find("//h2[contains(@class, 'entry-title')]")


def test_a_neighbour_of_entries_that_shares_a_label_is_one_too(book):
    spell = "### {0}\n\n*A spell.*\n\n- Test\n- Range: touch\n- It glows.\n\n"
    text = f"## Life\n\n{''.join(map(spell.format, 'ABC'))}## Fire\n\n### D\n\n- Range: far\n- It burns.\n\n"
    made = book({"a.md": f"# Spells\n\n{text}{''.join(map(spell.format, 'EF'))}"})
    assert "".join(made.find("//h3[contains(@class, 'entry-title')]/text()")) == "ABCDEF"
