"""A proof of a long chapter holds only the pages with the edit, just as they are in the whole chapter."""

import pypdfium2
import pytest

from awkward import WORDS
from composing import compose
from rulepress.press.proof import proof

TEXT = "# Road\n\n" + "".join(f"Mile{number}. {WORDS * 7}\n\n" for number in range(30))


def pages(pdf):
    return [
        (page.get_textpage().get_text_range(), page.render(0.5).to_pil().tobytes())
        for page in pypdfium2.PdfDocument(pdf)
    ]


def composed(write, text):
    document = compose(write("road.md", text)).documents["road"]
    return document, next(number for number, part in enumerate(document.parts) if "Mile1." in part.html)


@pytest.mark.parametrize(
    ("changed", "skips", "ends_early"),
    [([0], False, True), ([14], True, True), ([29], True, False), ([9, 19], True, True)],
)
def test_a_proof_is_the_edited_pages(write, changed, skips, ends_early):
    before, part = composed(write, TEXT)
    text = TEXT
    for number in changed:
        # A new paragraph, which also moves every later line.
        text = text.replace(f"Mile{number}. ", f"Mile{number}. Changed.\n\n")
    after, part = composed(write, text)
    whole = pages(proof(after, part, 3, {}, "").pdf)
    found = proof(after, part, 3, {}, before.parts[part].html)
    shown = pages(found.pdf)
    assert (found.skipped > 0, found.has_ended_early) == (skips, ends_early)
    assert shown == whole[found.skipped :][: len(shown)]
    assert sum(words.count("Changed") for words, _ in shown) == len(changed)


def test_a_proof_waits_for_an_edited_footnote_that_is_carried_over(write):
    calls = "".join(f"Line[^{number}].\n\n[^{number}]: Note{number}. {WORDS * 9}\n\n" for number in range(10))
    text = TEXT.replace("Mile3. ", f"{calls}Mile3. ")
    before, part = composed(write, text)
    for number in range(10):
        after, _ = composed(write, text.replace(f"Note{number}.", "Changed."))
        assert any("Changed" in words for words, _ in pages(proof(after, part, 1, {}, before.parts[part].html).pdf))


def test_an_author_cannot_write_the_marks_that_end_a_layout(write):
    document, part = composed(write, TEXT.replace("Mile2.", '<b rulepress-after-edit="1">Mile2.</b>'))
    assert "Mile2.</b>" in document.parts[part].html
    assert "Mile29." in pages(proof(document, part, 1, {}, "").pdf)[-1][0]
