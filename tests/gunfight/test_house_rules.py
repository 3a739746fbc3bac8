"""Change the rules, and every document follows."""

import re
import shutil

import pytest
from lxml import html

import gunfight_brute_force as brute
import rulepress
from composing import compose
from rulepress.disk.resources import CONTENT
from rulepress.questions.record import stamp

FIRE = {"zine", "screen-playing-with-fire", "handout-playing-with-fire", "pocket-playing-with-fire"}
TONIGHT = {"tonight-enemies", "tonight-firefight"}
MODULE_WORDS = {
    "ranges": r"\b(Close|Near(?! miss)|Far|Distant|Moves?(?! and)|(?<!blank )[Rr]anges?)\b",
    "basic-actions": r"\b(Aim\w*|aimed|Draws?|stowed|Takes? Cover|[Hh]ighest number|dry)\b",
    "advanced-actions": r"(?i)\b(suppress\w*|covering fire|div(e|es|ing)|pinned|pins)\b",
}


def printed(part):
    root = html.fromstring(f"<div>{part.html}</div>")
    for roller in root.find_class("web-only"):
        roller.drop_tree()
    return " ".join(root.itertext())


def texts(source, **settings):
    """Each document's words, and its stamp."""
    made = compose(source, settings=(("tonight", "on"), *settings.items()), is_proof=True)
    assert made.said == []
    words = {name: " ".join(map(printed, document.parts)) for name, document in made.documents.items()}
    stamps = {name: stamp(document.record.entries) for name, document in made.documents.items()}
    return {name: " ".join(text.split()) for name, text in words.items()}, stamps


def replace(file, old, new):
    text = file.read_text(encoding="utf-8")
    assert old in text
    file.write_text(text.replace(old, new, 1), encoding="utf-8")


def test_a_band_a_die_and_a_setting_change_the_roller_and_the_documents_together(tmp_path):
    house = shutil.copytree(CONTENT / "gunfight", tmp_path / "house")
    replace(house / "game.toml", '"-2 to 2"', '"-2 to 4"')
    replace(house / "game.toml", '"3 or more"', '"5 or more"')
    replace(house / "firefight/weapons.csv", "shotgun,d8", "shotgun,d12")
    replace(house / "game.toml", "[settings.dive-on-1]", '[settings.dive-on-1]\nvalue = "passes"')

    usual, game = rulepress.load("gunfight"), rulepress.load(house)
    assert [each.roll("shot-at", dice=[4, 4, 2, 2]).outcome.stress for each in (usual, game)] == [0, 1]
    assert game.roll("shoot", weapon="shotgun", dice=[12]).outcome == (12, True)
    assert [each.roll("dive", dex=6, metres=9, dice=[1]).outcome for each in (usual, game)] == [False, True]

    (before, old_stamps), (after, new_stamps) = texts("gunfight"), texts(house)

    def newly_showing(pattern):
        return {name for name in after if re.search(pattern, after[name]) and not re.search(pattern, before[name])}

    # A margin of -2 to 4 is 860 of the 1,296 ways.
    assert sum(-2 <= margin <= 4 for margin in brute.margins(0)) == 860
    assert newly_showing(r"−2 to 4 \D+1 \D+([\d.]+ [\d.]+ )?66(\.4)?\b") >= FIRE
    assert not any("−2 to 2" in text for text in after.values())
    shotguns = newly_showing(r"Shotgun [^\d×]*× d ?12 d ?10 ×")
    assert shotguns == {"zine", "screen-firefight", "weapon-cards", "pocket-firefight", *TONIGHT}
    assert not any(re.search(r"Shotgun [^\d×]*× d ?8", text) for text in after.values())
    # DEX 12 now dives 1 m on 12 faces, where it did on 11.
    assert newly_showing(r"\b12 60 5[05] ") == {"zine", "screen-firefight", "pocket-firefight"}
    changed = {name for name in after if after[name] != before[name]}
    assert changed == {name for name in after if new_stamps[name] != old_stamps[name]}
    assert "roster" not in changed


@pytest.mark.parametrize(
    "settings", brute.combinations(*MODULE_WORDS), ids=lambda each: "-".join(each[name] for name in MODULE_WORDS)
)
@pytest.mark.slow
def test_a_module_that_is_off_is_gone_from_every_document(settings):
    documents, _ = texts("gunfight", **settings)
    for module, words in MODULE_WORDS.items():
        found = [
            f"{name}: {text[max(match.start() - 40, 0) : match.end() + 30]}"
            for name, text in documents.items()
            for match in re.finditer(words, text)
        ]
        assert bool(found) == (settings[module] == "on"), "\n".join([module, *found[:12]])
    can_empty = "on" in (settings["basic-actions"], settings["advanced-actions"])
    assert any(re.search(r"Reload|Empty|empties", text) for text in documents.values()) == can_empty
