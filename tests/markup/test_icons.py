import pypdfium2 as pdfium

from awkward import picture


def test_an_icon_sits_in_its_sentence_at_the_height_of_the_type(run, write):
    write("coin.png", picture(64, 64))
    write("a.md", "# Toll\n\nPay ![coin](coin.png) to pass.\n")
    assert run("build", "a.md", "--as", "handout", "--out", "out").status == 0
    page = pdfium.PdfDocument("out/a.pdf")[0]
    [icon] = page.get_objects(filter=[pdfium.raw.FPDF_PAGEOBJ_IMAGE])
    left, bottom, right, top = icon.get_bounds()
    text = page.get_textpage()
    before, after = (text.get_charbox(text.search(word).get_next()[0]) for word in ("Pay", "to pass"))
    assert before[2] < left < right < after[0]
    assert bottom <= before[1] < before[3] <= top < bottom + 2 * (before[3] - before[1])
