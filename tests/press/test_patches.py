"""What is changed in WeasyPrint only for speed changes nothing in a PDF."""

import pyphen
import pytest

from awkward import ODD, ORDINARY, WORDS
from composing import compose
from rulepress.press.weasy.layout import lay_out
from rulepress.press.weasy.patches import FOR_CORRECTNESS, FOR_SPEED

SAMPLES = (ORDINARY["footnotes"], ORDINARY["spaces"], ODD["flex"], ODD["spans"], ODD["faint"])
# Columns are balanced by trials: of plain entries, and of lines that a float, a field or a footnote disturbs.
COLUMNS = f"""<div style="columns:2; margin-bottom:1em" markdown="1">

### Lamp

{WORDS * 2} *Extraordinarily* [unhospitable](#inn) surroundings.

### Rope

- {WORDS}
- A knot[^knot] and a <span style="float:right; width:9em; height:3em">float</span> {WORDS}

<p style="text-indent:3em; margin-inline-start:10%">{WORDS} <input value="Ada"></p>
<table style="border-collapse:collapse"><tr><td style="border:1px solid">{WORDS}</td><td>2</td></tr></table>

</div>

[^knot]: It holds.
"""
# Lines whose glyphs aren't simply those that were measured, side by side.
LINES = f"""<p style="text-align:justify">{WORDS * 2}</p>
<p style="letter-spacing:1pt; word-spacing:2pt">Office waffle, AVAST {WORDS}</p>
<p style="overflow:hidden; white-space:nowrap; text-overflow:ellipsis">{WORDS * 3}</p>
<p style="white-space:pre-wrap">Two  spaces,\ta tab, and {WORDS * 2} </p>
<p>A lone accent q\u0323\u0301, a join\u2060er, a soft\xadhyphen, a symbol ♡ and a missing letter 漢.</p>
"""
TEXT = f"# Road\n\nSee [the inn](#inn). {'Extraordinarily **unhospitable** surroundings. ' * 9}\n\n" + "\n\n".join(
    (*SAMPLES, COLUMNS, LINES, f"# Inn {{.new-page}}\n\n- {WORDS * 3}\n- [The road](#road)")
)
# With a box on every page, and without; and with a variable that differs from element to element.
STYLES = ("h2, .subtitle, caption { position: fixed; top: 0 }", "li { --signal: teal } p { color: var(--signal) }")


def noting_use(patch, used):
    """The patch's replacement, which adds its name to `used`."""
    is_property = isinstance(patch.replacement, property)
    function = patch.replacement.fget if is_property else patch.replacement

    def noted(*arguments, **named):
        used.add(patch.name)
        return function(*arguments, **named)

    return property(noted) if is_property else noted


def test_every_patch_is_used_and_changes_no_byte(tmp_path, monkeypatch):
    (tmp_path / "book.md").write_text(TEXT)
    composed = compose(tmp_path / "book.md").documents["book"]

    def drawn(stand_in):
        monkeypatch.setattr(pyphen, "hdcache", {})
        for patch in FOR_SPEED:
            for owner in patch.owners:
                monkeypatch.setattr(owner, patch.name, stand_in(patch))
        layouts = [lay_out(composed, composed.html(css=css)) for css in STYLES]
        return [layout.draw() for layout in layouts], layouts[-1].context

    unpatched, _ = drawn(lambda patch: patch.original)
    used = set()
    patched, context = drawn(lambda patch: noting_use(patch, used))
    assert patched == unpatched
    assert len(set(unpatched)) == len(STYLES)
    assert used == {patch.name for patch in FOR_SPEED}
    assert context.trial_lines


@pytest.mark.parametrize(
    ("language", "words"),
    [
        ("en", f"{WORDS} extraordinarily unhospitable surroundings"),
        ("fr", "l'extraordinaire équipement des aventurières désœuvrées"),
        ("ru", "необыкновенные приключения путешественников"),
        ("sv", "tillåta äventyrarnas utrustning"),
    ],
)
def test_patterns_that_are_read_when_needed_hyphenate_alike(language, words):
    (patch,) = (each for each in FOR_SPEED if each.name == "HyphDict")
    quick, whole = (read(pyphen.LANGUAGES[language]) for read in (patch.replacement, patch.original))
    places = [whole.positions(word) for word in words.split()]
    assert [quick.positions(word) for word in words.split()] == places
    assert any(places)


def test_no_patch_undoes_another():
    places = [(owner, patch.name) for patch in (*FOR_CORRECTNESS, *FOR_SPEED) for owner in patch.owners]
    assert len(set(places)) == len(places)
