"""What is changed in WeasyPrint only for speed changes nothing in a PDF."""

import pytest

from awkward import ODD, ORDINARY, WORDS
from composing import compose
from rulepress.press.weasy.layout import lay_out
from rulepress.press.weasy.patches import FOR_SPEED

SAMPLES = (ORDINARY["footnotes"], ORDINARY["spaces"], ODD["flex"], ODD["columns"], ODD["spans"], ODD["faint"])
TEXT = f"# Road\n\nSee [the inn](#inn). {'Extraordinarily **unhospitable** surroundings. ' * 9}\n\n" + "\n\n".join(
    (*SAMPLES, f"# Inn {{.new-page}}\n\n- {WORDS * 3}\n- [The road](#road)")
)
# With a box on every page, and without; and with a variable that differs from element to element.
STYLES = ("h2, .subtitle, caption { position: fixed; top: 0 }", "li { --signal: teal } p { color: var(--signal) }")


@pytest.fixture(scope="module")
def drawn(tmp_path_factory):
    """Gives the PDFs, with only some of the patches in place."""
    source = tmp_path_factory.mktemp("patches") / "book.md"
    source.write_text(TEXT)
    composed = compose(source).documents["book"]

    def drawn(patches):
        with pytest.MonkeyPatch.context() as temporary:
            for patch in FOR_SPEED:
                temporary.setattr(patch.owner, patch.name, patch.replacement if patch in patches else patch.original)
            return [lay_out(composed, composed.html(css=css)).draw() for css in STYLES]

    return drawn


@pytest.fixture(scope="module")
def unpatched(drawn):
    return drawn(())


@pytest.mark.parametrize("patch", FOR_SPEED, ids=lambda patch: patch.name)
def test_each(drawn, unpatched, patch):
    assert drawn([patch]) == unpatched


def test_all_together(drawn, unpatched):
    assert drawn(FOR_SPEED) == unpatched
    assert len(set(unpatched)) == len(STYLES)
