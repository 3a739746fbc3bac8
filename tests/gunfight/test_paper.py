"""The kit's PDFs, read back and compared cell by cell with the brute force."""

import re
from decimal import ROUND_HALF_UP, Decimal
from fractions import Fraction
from functools import cache
from itertools import product

import pypdfium2
import pytest

import gunfight_brute_force as brute
from gunfight_brute_force import DEFAULTS, RANGES, SIZES, WEAPONS, chance, mean

MODIFIERS = (-2, -1, 0, 1, 2)
BANDS = {
    "shot-at": [(None, -9), (-8, -5), (-4, -3), (-2, 2), (3, None)],
    "exchange": [(None, -9), (-8, -5), (-4, -3), (-2, -1), (0, 2), (3, 4), (5, 7), (8, None)],
}
NAMES = {weapon: weapon.replace("-", " ") for weapon in WEAPONS}
ENEMY = {"hp": 6, "strength": 10, "armour": 1}
# Between a row's heading and its figures: a few words, with no number longer than a level or a Heart.
WORDS = r"(?:[^\d]|\d(?= [a-z])){0,60}?"


@pytest.fixture(scope="module")
def pages(kit):
    @cache
    def pages(name):
        with pypdfium2.PdfDocument(kit / f"{name}.pdf") as pdf:
            texts = [page.get_textpage().get_text_range() for page in pdf]
        return [
            " ".join(text.lower().replace("−", "-").replace("%†", "").replace("%", "").split()) + " " for text in texts
        ]

    return pages


def figure(value, places=1):
    exact = Decimal(value.numerator) / Decimal(value.denominator)
    return str(exact.quantize(Decimal(10) ** -places, ROUND_HALF_UP))


def percent(share, places=1):
    shown = figure(Fraction(share) * 100, places)
    return "–" if not share else f"<{10**-places:g}" if not Decimal(shown) else shown


def cells(values):
    return " ".join(re.escape(str(value)) for value in values)


def span(low, high):
    if low is None or high is None:
        return f"≤ ?{high}" if low is None else f"≥ ?{low}"
    return str(low) if low == high else f"{low}(?: to |–){high}"


def assert_table(texts, rows):
    """Some page has these rows, one after another. Each is a heading's pattern and its figures."""
    patterns = [rf"(?<![\d.-]){heading} {WORDS}{cells(figures)} " for heading, figures in rows]
    for pattern in patterns:
        assert any(re.search(pattern, text) for text in texts), f"No row matches {pattern}"
    assert any(re.search(".{0,80}?".join(patterns), text) for text in texts)


def in_band(modifier, low, high):
    inside = brute.tally(
        (low is None or low <= margin) and (high is None or margin <= high) for margin in brute.margins(modifier)
    )
    return inside.get(True, 0)


@pytest.mark.parametrize("rule", BANDS)
@pytest.mark.parametrize(
    ("name", "modifiers", "places"),
    [
        ("zine", MODIFIERS, 1),
        ("screen-playing-with-fire", MODIFIERS, 1),
        ("handout-playing-with-fire", (0,), 1),
        ("pocket-playing-with-fire", (0,), 0),
    ],
)
def test_margin_tables(pages, rule, name, modifiers, places):
    rows = [(span(*band), [percent(in_band(each, *band), places) for each in modifiers]) for band in BANDS[rule]]
    assert_table(pages(name), rows)


@pytest.mark.parametrize("name", ["zine", "zine-print", "screen-playing-with-fire"])
def test_the_exchange_table_shows_the_eight_corrected_cells(pages, name):
    rows = [(span(-2, -1), (22.1, 22.1, 20.4, 17.7, 14.2)), (span(0, 2), (23.8, 28.5, 31.7, 32.9, 31.7))]
    assert_table(pages(name), rows)


def test_the_errata_page(pages):
    published = {(-2, -1): (31.5, 33.0, 21.0, 24.0), (0, 2): (14.0, 17.5, 22.0, 22.0)}
    rows = [
        (span(*band), (f"{modifier:+}", printed, percent(in_band(modifier, *band))))
        for band, row in published.items()
        for modifier, printed in zip((-2, -1, 1, 2), row, strict=True)
    ]
    assert_table(pages("zine"), rows)


@pytest.mark.parametrize("name", ["zine", "screen-playing-with-fire", "pocket-playing-with-fire"])
def test_hit_locations(pages, name):
    for location, share in brute.hit_location().items():
        totals = [total for total, place in brute.LOCATIONS.items() if place == location]
        rolled, words = span(totals[0], totals[-1]), "hand" if location == "extremity" else location
        assert_table(pages(name), [(rolled, [words])])
        assert_table(pages(name), [(rolled, [percent(share)])])


def dice_by_range(weapon, **mode):
    dice = (brute.die(DEFAULTS, weapon, distance, **mode) for distance in RANGES)
    return [f"d{die[0]}" if die else "×" for die in dice]


def special_dice(weapon):
    _, blast, stealth, _ = WEAPONS[weapon]
    return dice_by_range(weapon, blast=bool(blast), stealth=bool(stealth)) if blast or stealth else []


def dice_in(text):
    return re.findall(r"d\d+|×", text)


@pytest.mark.parametrize("name", ["zine", "screen-firefight"])
def test_weapons_by_range(pages, name):
    """In the full table, a row of Blast or stealth dice stands under the ordinary ones."""
    pattern = ""
    for weapon in WEAPONS:
        dice = dice_by_range(weapon) + special_dice(weapon)
        pattern += NAMES[weapon] + "".join(rf"[^\d×]+?{die} ?" for die in dice)
    assert any(re.search(pattern, text) for text in pages(name))


@pytest.mark.parametrize("name", ["zine", "pocket-firefight"])
def test_the_short_weapon_list(pages, name):
    assert_table(pages(name), [(NAMES[weapon], dice_by_range(weapon)) for weapon in WEAPONS])


@pytest.mark.parametrize("name", ["zine", "screen-firefight", "pocket-firefight"])
def test_the_dive_grid(pages, name):
    """Whatever scores and distances it prints."""
    (grid,) = [found for text in pages(name) for found in re.findall(r"dex ((?:(?:\d+|–) ){16,})", text)]
    numbers = grid.split()
    width = next(place for place in range(1, len(numbers)) if int(numbers[place]) <= int(numbers[place - 1]))
    rows = [numbers[start : start + width + 1] for start in range(width, len(numbers) - width, width + 1)]
    assert len(rows) >= 3
    for dex, *printed in rows:
        dives = (brute.dive(DEFAULTS, int(dex), int(metres)) for metres in numbers[:width])
        assert printed == [percent(dive.get(True, 0), 0) for dive in dives]


def kept(sides, dice):
    return brute.tally(map(max, product(brute.faces(sides), repeat=dice)))


@pytest.mark.parametrize("name", ["zine", "screen-firefight", "pocket-firefight"])
def test_aim_and_running_dry(pages, name):
    rows = [("[a-z]+", [figure(mean(kept(sides, dice), int)) for sides in SIZES]) for dice in (1, 2)]
    rows += [("[a-z]+", [percent(kept(sides, dice)[sides], 0) for sides in SIZES]) for dice in (1, 2)]
    assert_table(pages(name), rows)


def test_damage_through_armour(pages):
    def average(sides, armour):
        return figure(mean(kept(sides, 1), lambda face: max(face - armour, 0)))

    assert_table(pages("zine"), [(str(armour), [average(sides, armour) for sides in SIZES]) for armour in range(4)])


@pytest.mark.parametrize("weapon", WEAPONS)
def test_a_weapons_card(pages, weapon):
    front = next(text for text in pages("weapon-cards") if text.startswith(NAMES[weapon]) and dice_in(text))
    assert dice_in(re.sub(r"\b[0-9a-f]{8}\b", "", front)) == dice_by_range(weapon) + special_dice(weapon)
    best = RANGES[WEAPONS[weapon][3].index("+")]
    shots = [brute.shoot(DEFAULTS, weapon, best, aim=aim) for aim in (False, True)]
    figures = [(figure(mean(odds, lambda s: s[0])), percent(chance(odds, lambda s: s[1]), 0)) for odds in shots]
    assert_table([front], [("[a-z]+", row) for row in figures])


def won(hits, modifier):
    return chance(brute.duel(3, hits, modifier), lambda end: end[0])


def test_duel_tactics(pages):
    assert_table(pages("zine"), [(f"[+±]?{each}", [percent(won(3, each))]) for each in MODIFIERS])
    assert_table(
        pages("zine"), [(str(hits), [percent(won(hits, each), 0) for each in MODIFIERS]) for hits in (1, 2, 3)]
    )
    unhurt = chance(brute.shot_at(), lambda shot: not shot[0])
    assert_table(pages("zine"), [(str(shooters), [percent(1 - unhurt**shooters)]) for shooters in range(1, 6)])


def turns(weapon, distance, settings=DEFAULTS, **shot):
    return brute.turns_to_down(settings, weapon=weapon, range=distance, **ENEMY, **shot)


def test_shootout_tactics(pages):
    by_range, with_aim = [], []
    for weapon, (*_, effects) in WEAPONS.items():
        lengths = (turns(weapon, distance) for distance in RANGES)
        by_range.append((NAMES[weapon], [figure(length) if length else "×" for length in lengths]))
        best = RANGES[effects.index("+")]
        with_aim.append((NAMES[weapon], [figure(turns(weapon, best, aim=aim)) for aim in (False, True)]))
    assert_table(pages("zine"), by_range)
    assert_table(pages("zine"), with_aim)


@pytest.mark.parametrize("settings", brute.combinations("ranges", "empty-on"))
def test_the_claim_that_aim_hits_harder_but_runs_dry_sooner(game_with, settings):
    for weapon, (*_, effects) in WEAPONS.items():
        shot = {"weapon": weapon, "range": RANGES[effects.index("+")]}
        plain, aimed = (game_with(settings).odds("shoot", aim=aim, **shot) for aim in (False, True))
        assert mean(aimed, lambda each: each.damage) > mean(plain, lambda each: each.damage)
        assert chance(aimed, lambda each: each.empty) > chance(plain, lambda each: each.empty)
