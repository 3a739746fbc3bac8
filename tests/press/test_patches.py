"""What is changed in WeasyPrint only for speed changes nothing in a PDF."""

from contextlib import suppress

import pytest

from awkward import ODD, ORDINARY, WORDS
from composing import compose
from rulepress.press.weasy import patches
from rulepress.press.weasy.layout import lay_out
from rulepress.press.weasy.patches import FOR_CORRECTNESS, FOR_SPEED

SAMPLES = (ORDINARY["footnotes"], ORDINARY["spaces"], ODD["flex"], ODD["spans"], ODD["faint"])
# Text that is set many times over, as columns are balanced.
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
# Lines that are changed after they are measured.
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


@pytest.mark.slow
def test_every_patch_is_used_and_changes_no_byte(tmp_path, monkeypatch):
    (tmp_path / "book.md").write_text(TEXT)
    composed = compose(tmp_path / "book.md").documents["book"]

    def drawn(stand_in):
        monkeypatch.setattr(patches, "FOR_SPEED", [patch._replace(replacement=stand_in(patch)) for patch in FOR_SPEED])
        return [lay_out(composed, composed.html(css=css)).draw() for css in STYLES]

    unpatched = drawn(lambda patch: patch.original)
    used = set()
    patched = drawn(lambda patch: noting_use(patch, used))
    assert patched == unpatched
    assert len(set(unpatched)) == len(STYLES)
    assert used == {patch.name for patch in FOR_SPEED}


def test_patches_hold_until_the_outermost_block_ends_even_by_a_fault():
    def in_force():
        every = (*FOR_CORRECTNESS[1:], *FOR_SPEED)
        return {getattr(owner, patch.name) is patch.replacement for patch in every for owner in patch.owners}

    with suppress(KeyError), patches.patched():
        with patches.patched():
            assert in_force() == {True}
        assert in_force() == {True}
        raise KeyError
    assert in_force() == {False}


def test_no_patch_undoes_another():
    places = [(owner, patch.name) for patch in (*FOR_CORRECTNESS, *FOR_SPEED) for owner in patch.owners]
    assert len(set(places)) == len(places)
