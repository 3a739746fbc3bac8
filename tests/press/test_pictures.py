"""Pictures print upright, in their own tones, and with the dots that their printed size needs."""

import random
from io import BytesIO
from pathlib import Path

import pikepdf
import pypdfium2
import pytest
from PIL import Image, ImageChops, ImageDraw

from awkward import drawing
from pdfs import texts
from rulepress.compose.assets import Assets, Referrer
from rulepress.press import scaling
from rulepress.project.files import Files


def saved(picture, kind, **options):
    file = BytesIO()
    picture.save(file, kind, **options)
    return file.getvalue()


def photo(width=1200, height=900):
    return Image.frombytes("RGB", (40, 30), random.Random(1).randbytes(3600)).resize((width, height))


def line_art():
    picture = Image.new("RGB", (1200, 900), "white")
    for step in range(0, 1200, 100):
        ImageDraw.Draw(picture).line((step, 0, 1200 - step, 900), "black", 3)
    return picture


def on_its_side(picture):
    exif = Image.Exif()
    exif[0x0112] = 6
    return saved(picture.transpose(Image.Transpose.ROTATE_90), "JPEG", exif=exif)


@pytest.fixture
def printed(run, write):
    """Prints a picture an inch wide, and gives the one in the PDF."""

    def printed(name, data, *options):
        write(name, data)
        write("page.md", f'# Page\n\n<img src="{name}" alt="A view" style="width:1in">')
        ran = run("build", "page.md", "--as", "handout", *options)
        assert ran.status == 0, ran.err
        with pypdfium2.PdfDocument("output/page.pdf") as pdf:
            [picture] = pdf[0].get_objects([pypdfium2.raw.FPDF_PAGEOBJ_IMAGE])
            return picture.get_bitmap().to_pil().convert("RGB")

    return printed


def difference(one, other):
    return max(high for _, high in ImageChops.difference(one, other).getextrema())


@pytest.mark.parametrize("kind", ["jpeg", "png", "webp", "sideways"])
def test_a_photo_keeps_300_dpi_and_the_web_its_original(printed, kind):
    data = on_its_side(photo()) if kind == "sideways" else saved(photo(), kind, quality=95)
    picture = printed(f"view.{kind}", data)
    assert picture.size == (300, 225)
    assert difference(picture, photo().resize(picture.size)) < 40
    assert [path.read_bytes() for path in Path("output/assets").glob("picture-*")].count(data) == 1


def test_line_art_keeps_twice_the_dots_with_no_loss_or_seam(printed, monkeypatch):
    monkeypatch.setattr(scaling, "_STRIP_PIXELS", 100_000)
    picture = printed("map.png", saved(line_art(), "png"))
    assert difference(picture, line_art().resize((600, 450), Image.Resampling.LANCZOS)) <= 1
    assert picture.size == (600, 450)


def test_a_picture_that_needs_no_scaling_is_embedded_as_it_is(printed):
    data = saved(photo(320, 240), "jpeg")
    printed("view.jpg", data)
    with pikepdf.open("output/page.pdf") as pdf:
        assert data in [each.read_raw_bytes() for each in pdf.objects if isinstance(each, pikepdf.Stream)]


@pytest.mark.parametrize("kind", ["png", "sideways"])
def test_a_pdf_holds_only_the_part_of_a_picture_that_shows_and_in_its_place(run, write, kind):
    picture = Image.new("RGB", (300, 100), "red")
    picture.paste("blue", (192, 0, 300, 100))
    write("view.png", on_its_side(picture) if kind == "sideways" else saved(picture, kind))
    style = "max-width: 1in; min-height: 1in; object-fit: cover !important; object-position: right"
    write("page.md", f'# Page\n\n<img src="view.png" alt="A view" style="{style}">')
    assert run("build", "page.md", "--as", "handout").status == 0
    with pypdfium2.PdfDocument("output/page.pdf") as pdf:
        [held] = pdf[0].get_objects([pypdfium2.raw.FPDF_PAGEOBJ_IMAGE])
        left, bottom, right, top = held.get_bounds()
        assert (round(right - left), round(top - bottom)) == (72, 72)
        assert difference(held.get_bitmap().to_pil().convert("RGB"), Image.new("RGB", (100, 100), "blue")) < 40


def test_sixteen_bits_keep_their_tones(printed):
    tones = b"".join((tone * 257).to_bytes(2, "little") for tone in (0, 80, 160, 255))
    picture = printed("grey.png", saved(Image.frombytes("I;16", (4, 1), tones), "png"))
    assert list(picture.convert("L").tobytes()) == [0, 80, 160, 255]


def test_a_large_picture_that_is_cut_short_is_named(run, write):
    write("view.jpg", saved(photo(), "jpeg", quality=95)[:-9000])
    write("page.md", "# Page\n\n![A view](view.jpg)")
    ran = run("build", "page.md", "--as", "handout")
    assert (ran.status, "'view.jpg' is damaged" in ran.err) == (0, True)
    assert "Missing: view.jpg" in texts("output/page.pdf")[0]


@pytest.mark.parametrize(
    ("name", "data", "size"),
    [
        ("view.jpg", on_its_side(photo()), (1200, 900)),
        ("box.svg", drawing("", 'width="100%" viewBox="-5 -5 20 10"'), (1000, 500)),
        ("sides.svg", drawing("", 'width="1.5cm" height="6cm"'), (250, 1000)),
        ("none.svg", drawing("", 'width="0" height="0"'), (1000, 500)),
    ],
    ids=lambda value: value if isinstance(value, str) and len(value) < 12 else "",
)
def test_a_pictures_size_is_known_by_its_address(write, tmp_path, name, data, size):
    write(name, data)
    assets = Assets({})
    assert assets.size_of(assets.image(name, Referrer(Files(tmp_path), ""))) == size
