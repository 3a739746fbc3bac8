"""Columns in a document that is composed by hand."""

from awkward import table
from composing import HANDOUT, HEAD, compose


def test_a_wide_table_crosses_the_columns_with_its_heading_and_a_narrow_one_stays_in_them(write, tmp_path):
    wide = table(["Wide", *"BCDEF"], ["Uncharacteristically"] * 6)
    write("game.toml", f"{HEAD}{HANDOUT}columns = 2\n")
    write("page.md", f"# Top\n\nFirst.\n\n{table(['Narrow', 'B'], ['a', 'b'])}\n## Across\n\nSee:\n\n{wide}\nLast.")
    made = compose(tmp_path)
    before, after = (" ".join(each.itertext()).split() for each in made.find("//div[@data-columns='2']"))
    assert (made.said, before, after) == ([], ["First.", "Narrow", "B", "a", "b"], ["Last."])
    assert "Across" in made.texts[0] and "Wide" in made.texts[0]
