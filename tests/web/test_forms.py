"""What is typed into a page is kept, can be cleared, and fits a phone."""

import pytest
from playwright.sync_api import expect

from browser_fixtures import DESKTOP, PHONE
from composing import HANDOUT, HEAD

COLUMNS = ("Enemy", "HP", "STR", "DEX", "WIL", "Armour", "Weapons", "Range")
CELLS = "".join(f'| {{{{ field("{name} 1", show=false) }}}} ' for name in COLUMNS)
PAGE = f"""# Sheet

{{{{ field("Name") }}}}{{{{ field("Luck", value=3) }}}}{{{{ field("Notes", 2) }}}}{{{{ boxes("Hearts", 2, ticked=1) }}}}

| {" | ".join(COLUMNS)} |
{"|---" * len(COLUMNS)}|
{CELLS}|
"""
FILES = {"game.toml": HEAD + HANDOUT + HANDOUT.replace("sheet", "other"), "page.md": PAGE}
PRINTED = ["", "3", "", True, False]
TYPED = ["Ana <b>", "", "One\nTwo", False, True]
VALUES = "fields => fields.slice(0, 5).map((field) => field.type === 'checkbox' ? field.checked : field.value)"


@pytest.fixture(scope="module")
def site(site_of):
    return site_of(FILES)


def values(page):
    return page.locator(".part :is(input, textarea)").evaluate_all(VALUES)


def fill_in(page):
    for place, value in enumerate(TYPED):
        field = page.locator(".part :is(input, textarea)").nth(place)
        (field.set_checked if isinstance(value, bool) else field.fill)(value)
    return page


def test_it_is_kept_through_reload_and_back_and_in_a_new_tab(visit, site):
    page = fill_in(visit((site / "sheet.html").as_uri()))
    page.reload()
    assert values(page) == TYPED
    page.goto((site / "other.html").as_uri())
    assert values(page) == PRINTED
    page.go_back()
    assert values(page) == TYPED
    tab = page.context.new_page()
    tab.goto(page.url)
    assert values(tab) == TYPED
    assert page.errors == []


def test_clearing_lasts_and_can_be_undone(visit, site):
    page = visit((site / "sheet.html").as_uri())
    expect(page.get_by_role("button", name="Clear")).to_have_count(0)
    fill_in(page).get_by_role("button", name="Clear").click()
    assert (values(page), page.evaluate("localStorage.length")) == (PRINTED, 0)
    page.get_by_role("button", name="Undo").click()
    page.reload()
    assert values(page) == TYPED


def test_a_rebuild_keeps_what_was_typed_but_another_game_does_not_see_it(visit, site_of, tmp_path):
    page = fill_in(visit((site_of(FILES, tmp_path) / "sheet.html").as_uri()))
    site_of(FILES | {"page.md": PAGE + '\n{{ field("Added") }}'}, tmp_path)
    page.reload()
    assert values(page) == TYPED
    site_of(FILES | {"game.toml": FILES["game.toml"].replace("Test", "Another")}, tmp_path)
    page.reload()
    assert values(page) == PRINTED


def test_each_character_keeps_their_own_when_the_rows_change_order(visit, site_of, tmp_path):
    files = {
        "game.toml": f'{HEAD}{HANDOUT}table = "pcs.csv"\n',
        "page.md": '# PC\n\n{{ field("Name") }}{{ field("Age") }}{{ field("Kit") }}',
    }
    page = visit((site_of(files | {"pcs.csv": "Name,Age\nAna,1\nBo,2\n"}, tmp_path) / "sheet.html").as_uri())
    page.get_by_label("Kit").first.fill("Rope")
    site_of({"pcs.csv": "Name,Age\nBo,2\nAna,1\n"}, tmp_path)
    page.reload()
    typed = page.locator(".part input").evaluate_all("fields => fields.map((field) => field.value)")
    assert typed == ["Bo", "2", "", "Ana", "1", "Rope"]


def test_where_storage_is_blocked_it_still_fills_and_clears_and_says_so(visit, site, block_storage):
    page = visit("about:blank")
    block_storage(page)
    page.goto((site / "sheet.html").as_uri())
    assert values(fill_in(page)) == TYPED
    expect(page.get_by_role("status")).to_be_in_viewport()
    page.get_by_role("button", name="Clear").click()
    assert (values(page), page.errors) == (PRINTED, [])


def test_a_wide_form_wraps_on_a_phone_with_room_for_a_name(visit, site):
    page = visit((site / "sheet.html").as_uri(), PHONE)
    boxes = [field.bounding_box() for field in page.locator("td input").all()]
    assert boxes[0]["width"] > 300
    assert all(box["width"] >= 36 and box["x"] + box["width"] <= PHONE for box in boxes)
    labels = page.locator("td").evaluate_all("cells => cells.map((cell) => getComputedStyle(cell, '::before').content)")
    assert labels == [f'"{name}"' for name in COLUMNS]
    page.set_viewport_size({"width": DESKTOP, "height": 720})
    expect(page.locator("thead")).to_be_visible()
