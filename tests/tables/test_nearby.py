"""Words near a table that change its roll count, even when its header names the dice."""

from collections import Counter
from fractions import Fraction
from itertools import product

import pytest

from rulepress.reporting.problems import Problem, Report, RulepressError
from rulepress.rules.bands import Basis
from rulepress.tables import read_roll_table, read_sheet, roll_table_of
from typed_tables import PROSE, found_in, numbered, pipes

D6 = pipes("d6|Result", "1-3|Bad", "4-5|Mixed", "6|Good")
TWO_D6 = pipes("2d6|Result", "6-|Miss", "7-9|Weak", "10+|Strong")
PLACES = {
    "above": "## T\n\n{words}\n\n{table}",
    "below": "## T\n\n{table}\n\n{words}",
    "two above": "## T\n\n{words}\n\nThe fen is wide.\n\n{table}",
    "in a list": "## T\n\n{table}\n\n- Mind the mud\n- {words}",
    "in a quote": "## T\n\n> {words}\n\n{table}",
}


def read(text):
    """The dice and basis of the one table, or "hint"."""
    tables, report = found_in(PROSE + text)
    if not tables:
        assert [(type(each), each.warning) for each in report.problems] == [(Problem, True)]
        return "hint"
    assert report.problems == []
    return tables[-1].dice, tables[-1].basis


def everywhere(words, table):
    return {read(place.format(words=words, table=table)) for place in PLACES.values()}


@pytest.mark.parametrize(
    ("words", "table", "thrown", "total", "cuts"),
    [
        ("Roll two dice and keep the highest.", D6, 2, max, (3, 5)),
        ("The fen is wide. Roll 3d6, take the lowest:", D6, 3, min, (3, 5)),
        ("Roll twice and use the higher result.", D6, 2, max, (3, 5)),
        ("## Luck (roll 2d6, keep lowest)", D6, 2, min, (3, 5)),
        ("Roll 3d6 and drop the lowest.", TWO_D6, 3, lambda fall: sum(fall) - min(fall), (6, 9)),
        ("Roll three dice and keep the lowest two.", TWO_D6, 3, lambda fall: sum(fall) - max(fall), (6, 9)),
        ("Roll 2d6+1.", TWO_D6, 2, lambda fall: sum(fall) + 1, (6, 9)),
    ],
)
def test_a_plain_order_gives_its_own_odds(words, table, thrown, total, cuts):
    rows = Counter(sum(total(fall) > cut for cut in cuts) for fall in product(range(1, 7), repeat=thrown))
    [found], report = found_in(f"{PROSE}{words}\n\n{table}")
    assert [entry.chance for entry in found.entries] == [Fraction(rows[row], 6**thrown) for row in range(3)]
    assert (found.basis, report.problems) == (Basis.WHOLE_ROLL, [])


@pytest.mark.parametrize(
    "words",
    [
        "Roll with advantage.",
        "At night, roll two dice and keep the highest.",
        "Roll twice and take the worse.",
        "Roll twice and choose.",
        "Roll 2d6 and pick one.",
        "Roll a d6 for each point of Luck.",
        "Roll dice equal to your rating and read the highest.",
        "Roll your pool; the highest die counts.",
        "Keep the highest.",
        "Use the lower of the two.",
        "Scouts have advantage.",
        "Reroll 1s.",
        "Sixes explode.",
        "On a 6, roll again and add.",
        "Treat 1s as 2s.",
        "In winter, roll a d8 instead.",
        "Halve the result.",
        "By day, roll a d4.",
        "Use a d8 in the mountains.",
        "Highest of 2d6.",
        "Disadvantage applies in the dark.",
        "Roll an extra die if you have help.",
        "At night, roll 2d6kh1.",
        "Wirf zwei Würfel und nimm den höheren.",
        "Lancez 1d6 et retirez le plus faible.",
        "Tira con ventaja.",
        "In winter the result goes down by two.",
        "Your Luck goes on top of the roll.",
        "At night, any 6 becomes a 1.",
        "With a guide, read the next row down.",
        "Waldläufer dürfen den Wurf wiederholen.",
        "Chaque torche donne un point de plus au dé.",
        "Con un guía, mejora el resultado en 1.",
    ],
)
def test_any_other_change_gives_a_hint_and_no_odds(words):
    assert everywhere(words, D6) == {"hint"}


@pytest.mark.parametrize(
    "words",
    [
        "Roll 2d6+Cool.",
        "Roll 2d6 + your Charisma modifier.",
        "Roll 2d6 − Fear.",
        "When you act under fire, roll+Cool.",
        "Roll +Hard:",
        "Make a 2d6+Cool check.",
        "Roll 2d6 with CHA.",
        "Roll 2d6 and add your level.",
        "Add your Luck.",
        "Subtract 1 for each day without food.",
        "+1 if it is raining",
        "Elves get +1.",
        "Veterans get a +1 bonus.",
        "Bump the result up a row for each ally.",
        "Wounded scouts roll at -2.",
        "At night, roll 2d6+1.",
        "Add 1d4 if blessed.",
        "The roll is modified by Charisma.",
        "Würfle 2W6 und addiere dein Glück.",
    ],
)
def test_a_modifier_gives_the_chances_for_nought(words):
    assert everywhere(words, TWO_D6) == {("2d6", Basis.UNMODIFIED)}


@pytest.mark.parametrize(
    "words",
    [
        "Roll 2d6.",
        "Roll two dice and add them together.",
        "Roll two six-sided dice.",
        "Roll when the party enters a new hex, and describe what they see.",
        "The referee rolls 2d6 in secret and tells nobody.",
        "Roll once per day, or choose one.",
        "Roll on this table and add the result to your pack.",
        "Roll 2d6 and apply the result.",
        "On a roll of 10 or higher, the guard is friendly.",
        "Roll 2d6: on a 10+ you do it, and on a 7-9 there is a cost.",
        "Higher rolls are better.",
        "The higher the roll, the better the mood.",
        "The highest tower is the best place to keep watch.",
        "Roll 2d6 at the highest peak, or choose one of these.",
        "Take the lower road at dusk.",
        "Bandits take advantage of the fog.",
        "Wolves deal 2d6+1 damage, and have +1 armour.",
        "Wolves come in packs of 2d6+1.",
        "Ogre: club (2d6), STR +2, keen nose.",
        "They have advantage on attack rolls.",
        "Roll d20+DEX to slip away.",
        "Roll 1d4 for how many there are.",
        "Two of them will die again and again.",
        "Add a rumour of your own.",
        "Würfle 2W6 für das Wetter des Tages.",
        "The result lasts for 2 days.",
        "Each result is a single creature.",
        "Gamblers play dice in the corner.",
        "Faites un jet chaque jour.",
    ],
)
def test_harmless_words_keep_the_odds(words):
    assert everywhere(words, TWO_D6) == {("2d6", Basis.WHOLE_ROLL)}


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (f"## Mood (with advantage)\n\nOne.\n\nTwo.\n\n{D6}", "hint"),
        (f"## Mood (+CHA)\n\n{D6}", ("d6", Basis.UNMODIFIED)),
        (f"## The Highest Tower\n\n{D6}", ("d6", Basis.WHOLE_ROLL)),
        (f"## Bonus items (roll here)\n\n{D6}", ("d6", Basis.WHOLE_ROLL)),
        (f"## Map\n\nDrop ten d6, ignoring any dice that fall off.\n\n### Rooms\n\n{D6}", ("d6", Basis.WHOLE_ROLL)),
        (f"{D6}\n\nExample: Ann rolls 4, and gains Wits +1.", ("d6", Basis.WHOLE_ROLL)),
        (f"## Bonus items (d6)\n\n{D6}", ("d6", Basis.WHOLE_ROLL)),
        (D6.replace("Result", "Result (best of two)"), "hint"),
        (D6.replace("Result", "Highest die"), "hint"),
        (D6.replace("Result", "Bonus"), ("d6", Basis.WHOLE_ROLL)),
        (D6.replace("Result", "Result[^n]") + "\n\n## Next\n\n[^n]: Roll with advantage.", "hint"),
        (
            "<table><caption>Roll with advantage</caption><tr><th>d2<th>R<tr><td>1<td>a<tr><td>2<td>b</table>",
            "hint",
        ),
        (f"Roll with advantage.\n\n::: box\n{D6}\n:::", "hint"),
        (f"Roll with advantage.\n\nOne.\n\nTwo.\n\nThree.\n\n{D6}", "hint"),
        (f"## Moves\n\nFor a move, roll 2d6+stat.\n\n### Sneak\n\n{TWO_D6}", ("2d6", Basis.UNMODIFIED)),
        (f"## Fen\n\nRoll with advantage on all these tables.\n\n### Birds\n\n{D6}", "hint"),
        (f"## Fen\n\nRoll with advantage to swim.\n\n### Birds\n\n{D6}", ("d6", Basis.WHOLE_ROLL)),
        (f"{D6}\n\n## Next\n\nRoll with advantage.", ("d6", Basis.WHOLE_ROLL)),
        (f"Roll twice on this table.\n\n{D6}", ("d6", Basis.ONE_ROLL)),
        (f"Roll d6:\n\n{numbered(6)}\n\nReroll 1s.", "hint"),
        (f"Roll two dice and keep the highest.\n\n{D6}\n\nAdd your Luck.", "hint"),
        (f"Roll two dice and keep the highest.\n\n{D6.replace('d6', '2d6kh1')}", ("2d6kh1", Basis.WHOLE_ROLL)),
        (f"Reroll 1s once.\n\n{D6.replace('d6', 'd6ro1')}", ("d6ro1", Basis.WHOLE_ROLL)),
        ("Add your level.\n\n" + pipes("d6|Result", "1-6|Little", "7+|Much"), "hint"),
    ],
)
def test_words_count_by_where_they_stand(text, expected):
    assert read(text) == expected


def test_words_that_lead_on_to_one_table_leave_its_neighbours_alone():
    tables, _ = found_in(f"{PROSE}{D6}\n\nRoll two dice and keep the highest.\n\n{D6}\n\n{D6}")
    assert [table.dice for table in tables] == ["d6", "2d6kh1", "d6"]


@pytest.mark.parametrize(
    "row", ["Roll again", "Reroll", "Roll twice, ignoring 4s", "Roll two more times", "Neu würfeln"]
)
def test_a_row_that_rolls_again_makes_the_chances_those_of_one_roll(row):
    assert read(pipes("d4|Foe", "1-2|Goblin", "3|Orc", f"4|{row}")) == ("d4", Basis.ONE_ROLL)


@pytest.mark.parametrize(("goblin", "orc", "fails"), [(50, 25, False), (67, 33, False), (60, 40, True)])
def test_chances_typed_beside_such_a_row_may_be_for_one_roll_or_for_the_end(goblin, orc, fails):
    _, report = found_in(PROSE + pipes("d4|Foe|Chance", f"1-2|Goblin|{goblin}%", f"3|Orc|{orc}%", "4|Roll again| "))
    assert report.failed == fails


def test_a_table_file_heeds_its_title_unless_its_dice_are_declared():
    rows = "d6,Result\n1-3,Bad\n4-6,Good\n"
    assert read_roll_table(f"Roll two dice and keep the highest\n\n{rows}".encode(), "a.csv").dice == "2d6kh1"
    unclear = f"Roll with advantage\n\n{rows}".encode()
    with pytest.raises(RulepressError, match="with advantage"):
        read_roll_table(unclear, "a.csv")
    assert read_roll_table(unclear, "a.csv", "2d6kl1").dice == "2d6kl1"


def test_a_table_file_with_several_dice_has_no_odds():
    report = Report()
    assert roll_table_of(read_sheet(b"d4,Name,d4,Job\n1-2,Ann,1,Mayor\n3-4,Bob,2-4,Smith\n", "a.csv"), report) is None
    assert ["several dice" in each.cause and each.warning for each in report.problems] == [True]
