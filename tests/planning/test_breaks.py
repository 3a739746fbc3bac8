"""The planner, on made-up heights, against trying every way to break them."""

import random
from itertools import combinations, combinations_with_replacement, pairwise

import pytest

from rulepress.planning import costs
from rulepress.planning.balance import balance
from rulepress.planning.breaks import plan_pages
from rulepress.planning.page import make_page
from rulepress.planning.slices import Cut, Frame, Give, Slice, Variant
from rulepress.planning.track import Track

FRAME = Frame(height=100, notes_gap=3)
CUTS = (costs.BEFORE_HEADING, costs.IN_PARAGRAPH, costs.IN_WHOLE_BLOCK, costs.STRAY, costs.FROM_ITS_HEADING)


def lines(count, height=10, **keys):
    return [Slice(Give(height), **keys) for _ in range(count)]


def whole(count, height=10, **keys):
    """A table or entry that a page can hold."""
    return lines(1, height, **keys) + lines(count - 1, height, cut=costs.IN_WHOLE_BLOCK, **keys)


def counts(plan):
    return [len(page.slices) for page in plan.pages]


def made_up(chance, count, columns=(1, 1, 2, 3)):
    slices = []
    across = chance.choice(columns)
    for _ in range(count):
        across = chance.choice(columns) if chance.random() < 0.2 else across
        opens = chance.random() < 0.12
        made = Slice(
            body=Give(chance.uniform(8, 55), chance.uniform(0, 8), chance.uniform(0, 4)),
            gap=Give(chance.uniform(2, 5), chance.uniform(0, 4), chance.uniform(0, 2)),
            head=chance.choice([0, 0, 6]),
            notes=chance.choice([0, 0, 0, 9]),
            columns=across,
            cut=Cut() if opens else chance.choice(CUTS),
            opens_chapter=opens,
            run_on=60 * opens,
        )
        slices.append(made)
    return slices


def book(chance):
    """Sections of paragraphs and tables."""
    slices = []
    for _ in range(24):
        slices += [Slice(Give(4), Give(3, 2, 1), cut=costs.BEFORE_HEADING)]
        for block in range(chance.randint(1, 3)):
            cut = chance.choice([costs.IN_PARAGRAPH, costs.IN_PARAGRAPH, costs.IN_WHOLE_BLOCK])
            slices += [Slice(Give(6), Give(2, 1, 0.5), cut=costs.BETWEEN_BLOCKS if block else costs.FROM_ITS_HEADING)]
            slices += [Slice(Give(3, 0.1, 0.1), cut=cut)] * chance.randint(0, 14)
    return slices


def every_plan(slices, frame):
    """The cost, count of pages and breaks of each."""
    track = Track(slices)
    end = len(slices)
    pages = {
        pair: make_page(track, *pair, frame, is_last=pair[1] == end).cost for pair in combinations(range(end + 1), 2)
    }
    for count in range(end):
        for breaks in combinations(range(1, end), count):
            cost = sum(pages[pair] for pair in pairwise((0, *breaks, end)))
            for number, place in enumerate(breaks):
                is_turn = not frame.has_spreads or (number % 2 == 0) == frame.starts_on_right
                cost += slices[place].cut.turn if is_turn else slices[place].cut.facing
            yield cost, count + 1, breaks


@pytest.mark.parametrize("seed", range(40))
def test_no_way_of_breaking_costs_less(seed):
    chance = random.Random(seed)
    slices = made_up(chance, 11)
    frame = FRAME._replace(has_spreads=seed % 4 > 0, starts_on_right=seed % 2 == 0)
    plans = list(every_plan(slices, frame))
    plan = plan_pages(slices, [], frame, is_thorough=True)
    assert plan.cost == pytest.approx(min(plans)[0])
    assert [each for page in plan.pages for each in page.slices] == slices
    more = len(plan.pages) + 1
    longer = plan_pages(slices, [], frame, pages=more, is_thorough=True)
    assert (longer.cost, len(longer.pages)) == (pytest.approx(min(each for each in plans if each[1] == more)[0]), more)


@pytest.mark.parametrize("seed", range(30))
def test_no_choice_of_form_costs_less(seed):
    chance = random.Random(seed)
    slices = made_up(chance, 10)
    start = chance.randrange(9)
    stop = chance.randint(start + 1, 10)
    other = made_up(chance, chance.randint(1, 3))
    other[0] = slices[start]._replace(body=other[0].body, cost=costs.OTHER_FORM)
    least = min(min(every_plan(each, FRAME))[0] for each in (slices, slices[:start] + other + slices[stop:]))
    assert plan_pages(slices, [Variant(start, stop, other)], FRAME, is_thorough=True).cost == pytest.approx(least)


@pytest.mark.parametrize("seed", range(30))
def test_columns_fit_whenever_any_sharing_of_them_does(seed):
    chance = random.Random(seed)
    slices = made_up(chance, 7, columns=[2 + seed % 3])
    track = Track(slices)

    def tallest(edges):
        return max(track.column(*pair).at(-1) for pair in pairwise(edges))

    inner = combinations_with_replacement(range(1, 8), slices[0].columns - 1)
    room = min(tallest((0, *each, 7)) for each in inner)
    assert tallest(balance(track, 0, 7, room, 100)) <= room + 1e-6


@pytest.mark.slow
def test_the_quick_search_is_nearly_as_good_as_the_thorough_one():
    books = [book(random.Random(seed)) for seed in range(3)]
    quick, thorough = (
        sum(plan_pages(each, [], FRAME, is_thorough=way).cost for each in books) for way in (False, True)
    )
    assert thorough <= quick <= 1.05 * thorough


def test_a_table_is_split_across_facing_pages_but_never_by_a_turn():
    slices = lines(5) + whole(9) + lines(6)
    assert counts(plan_pages(slices, [], FRAME._replace(starts_on_right=False))) == [10, 10]
    assert counts(plan_pages(slices, [], FRAME))[0] == 5


def test_spaces_are_tightened_to_save_a_page_of_a_few_lines():
    slices = [Slice(Give(9), Give(2, 1, 1.2)) for _ in range(10)]
    assert counts(plan_pages(slices, [], FRAME)) == [10]


def test_a_chapter_runs_on_only_where_the_page_before_would_be_left_empty():
    def book(first):
        return lines(first) + lines(1, opens_chapter=True, run_on=costs.of_running_on(3)) + lines(29)

    assert counts(plan_pages(book(18), [], FRAME))[:2] == [10, 8]
    assert counts(plan_pages(book(14), [], FRAME))[:2] == [10, 10]


def test_footnotes_take_room_on_the_page_of_their_call():
    assert counts(plan_pages(lines(3) + lines(1, notes=27) + lines(12), [], FRAME)) == [7, 9]


def test_columns_end_level_on_the_last_page():
    [page] = plan_pages(lines(12, columns=2), [], FRAME).pages
    assert [len(column.slices) for column in page.bands[0].columns] == [6, 6]


def test_a_column_starts_where_it_is_asked_to():
    [page] = plan_pages(
        lines(3, columns=2) + lines(1, columns=2, run_down=costs.ASKED) + lines(8, columns=2), [], FRAME
    )[0]
    assert [len(column.slices) for column in page.bands[0].columns] == [3, 9]


def test_a_spread_opens_on_the_left_after_a_blank_page_if_need_be():
    spread = lines(1, side="left", run_on=costs.ASKED, opens_chapter=True) + lines(14) + lines(1, side="right")
    assert counts(plan_pages(spread, [], FRAME))[0] == 0
    assert len(plan_pages(lines(8) + spread, [], FRAME).pages) == 3


def test_a_slice_taller_than_a_page_gets_one_to_itself():
    assert counts(plan_pages(lines(6) + lines(1, 150) + lines(6), [], FRAME)) == [6, 1, 6]


def test_too_few_pages_have_no_plan():
    assert plan_pages(lines(35), [], FRAME, pages=3) is None
