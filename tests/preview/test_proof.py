"""A proof of a planned book is the page with the edit, just as the build prints it."""

import pypdfium2
import pytest

from awkward import WORDS
from composing import compose
from rulepress.build.layout_jobs import LayoutJobs
from rulepress.build.unit_store import UnitStore
from rulepress.press.proof import proof_page

TEXT = "# Road\n\n" + "".join(f"Mile{number}. {WORDS * 7}\n\n" for number in range(20)) + "End[^1].\n\n[^1]: Note.\n"


def drawn(pdf, page):
    return pypdfium2.PdfDocument(pdf)[page].render(0.5).to_pil().tobytes()


@pytest.mark.slow_but_first
@pytest.mark.parametrize("word", ["Mile0.", "Mile11.", "Note."])
def test_a_proof_is_the_edited_page(run, write, word):
    before = compose(write("road.md", TEXT)).documents["road"]
    after = compose(write("road.md", TEXT.replace(word, f"{word} Changed."))).documents["road"]
    with LayoutJobs(print) as jobs:
        proof = proof_page(after, 1, before.parts[1].html, jobs.runner("road", UnitStore("", None, {})))
    assert "Changed" in pypdfium2.PdfDocument(proof.pdf)[0].get_textpage().get_text_range()
    assert run("build", "road.md").status == 0
    assert drawn(proof.pdf, 0) == drawn("output/road.pdf", proof.page)
