import json
from collections import Counter
from itertools import product

import pytest
from playwright.sync_api import expect

from rulepress.cli import main

GAME = """format = 1
title = "Tiny"
[rolls.test]
dice = "2d6 + {bonus}"
parameters.bonus = { default = 0, columns = [-1, 0, 5] }
bands = [
  { range = "6 or less", result = "Miss" },
  { range = "7-9", result = "<b>Graze</b>" },
  { range = "10 or more", result = "Hit" },
]
[rolls.huge]
dice = "30d6"
bands = [{ range = "30", result = "Least" }, { range = "31-179", result = "Some" }, { range = "180", result = "Most" }]
[documents.sheet]
kind = "handout"
content = "sheet.md"
"""
WIDE = "\n".join("|" + f" {cell} |" * 9 for cell in ("Heading", "---", "Something"))
SHEET = f"""# Sheet

{{{{ table("test") }}}}

{{{{ table("huge") }}}}

{{{{ roller("test", ["bonus"]) }}}}

{WIDE}
"""
# Rolls until the 32-bit words run out, and gives the row that each roll lit.
ROLL_WITH = """(figure, words) => {
  crypto.getRandomValues = (array) => {
    if (!words.length) throw new Error("The words ran out in the middle of a roll.");
    return array.fill(words.shift());
  };
  const rows = [];
  while (words.length) {
    figure.querySelector("button").click();
    rows.push(figure.querySelector("tr[aria-current]").sectionRowIndex);
  }
  return rows;
}"""


@pytest.fixture(scope="module")
def sheet(tmp_path_factory):
    folder = tmp_path_factory.mktemp("rolling")
    (folder / "game.toml").write_text(GAME)
    (folder / "sheet.md").write_text(SHEET)
    assert main(["build", str(folder), "--out", str(folder / "output")]) == 0
    return (folder / "output/sheet.html").as_uri()


@pytest.mark.parametrize(("choice", "bonus"), [(0, -1), (1, 0), (2, 5)])
def test_every_random_word_in_turn_gives_the_dice_own_odds(visit, sheet, choice, bonus):
    page = visit(sheet)
    table = page.locator("#table-test")
    table.get_by_label("Bonus").select_option(index=choice)
    # Downwards, so that the last word isn't one that is thrown away.
    lit = Counter(table.evaluate(ROLL_WITH, list(reversed(range(128)))))
    totals = [first + second + bonus for first, second in product(range(1, 7), repeat=2)]
    dice = Counter((total > 6) + (total > 9) for total in totals)
    assert {row: count * 36 for row, count in lit.items()} == {row: ways * lit.total() for row, ways in dice.items()}
    assert page.errors == []


def test_a_draw_is_exact_beyond_the_reach_of_floating_point(visit, sheet):
    table, total = visit(sheet).locator("#table-huge"), 6**30
    assert json.loads(table.get_attribute("data-roll"))["weights"][""] == ["1", str(total - 2), "1"]
    numbers = [0, 1, total - 2, total, total - 1]
    words = [number >> shift & 0xFFFFFFFF for number in numbers for shift in (64, 32, 0)]
    assert table.evaluate(ROLL_WITH, words) == [0, 1, 1, 2]


def test_the_keyboard_chooses_and_rolls_and_the_result_is_announced(visit, sheet):
    page = visit(sheet)
    table = page.locator("#table-test")
    for key in ("Tab", "Tab", "ArrowDown", "Tab"):
        page.keyboard.press(key)
    expect(table.locator("thead .usual")).to_have_text("+5")
    expect(table.get_by_role("button", name="Roll")).to_be_focused()
    expect(table.get_by_role("button")).to_have_css("outline-style", "solid")
    page.evaluate("() => { crypto.getRandomValues = (array) => array.fill(0) }")
    for count in (1, 2):
        page.keyboard.press("Enter")
        expect(table.locator("[aria-live=polite]")).to_have_text(f"7–9: <b>Graze</b> #{count}")
    marker = table.locator("tr[aria-current] > th").evaluate("cell => getComputedStyle(cell, '::before').clipPath")
    assert marker.startswith("polygon")
    table.get_by_label("Bonus").select_option(index=0)
    expect(table.locator("tr[aria-current]")).to_have_count(0)


def test_a_roller_shows_the_chances_of_what_is_chosen(visit, sheet):
    roller = visit(sheet).locator(".roller")
    expect(roller.locator("td:visible")).to_have_text(["41.7%", "41.7%", "16.7%"])
    roller.get_by_label("Bonus").select_option("+5")
    expect(roller.locator("td:visible")).to_have_text(["16.7%", "83.3%"])
    expect(roller.locator("caption")).to_have_text("Test")


@pytest.mark.parametrize("has_script", [True, False])
def test_a_wide_table_scrolls_by_itself_from_the_keyboard(visit, sheet, has_script):
    page = visit(sheet, 360, java_script_enabled=has_script)
    wide = page.locator("table").last
    page.keyboard.press("Shift+Tab")
    expect(wide).to_be_focused()
    page.keyboard.press("ArrowRight")
    expect(wide).not_to_have_js_property("scrollLeft", 0)
    assert page.evaluate("document.documentElement.scrollWidth") == 360


def test_without_javascript_the_tables_are_whole_and_have_no_controls(visit, sheet):
    page = visit(sheet, 360, java_script_enabled=False)
    expect(page.locator("button, select, output")).to_have_count(0)
    expect(page.locator("#table-test td.chance:visible")).to_have_count(9)
    expect(page.locator(".roller caption")).to_contain_text("Bonus")
