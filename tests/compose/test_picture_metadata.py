"""A picture leaves with its pixels, orientation and colour profile, and a drawing with only what it shows."""

import random
import re
from base64 import b64decode, b64encode
from io import BytesIO
from itertools import product
from math import dist, hypot
from pathlib import Path

import pikepdf
import pypdfium2
import pytest
from PIL import Image, ImageCms, PngImagePlugin

from composing import DECK, HANDOUT, HEAD
from rulepress.compose.assets import Assets, Referrer
from rulepress.press.weasy.native import import_weasyprint
from rulepress.project.files import Files

PROFILE = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()


def photo(kind, side=24, mode="RGB", **options):
    exif = Image.Exif()
    exif.update({0x0112: 6, 0x013B: "SECRET", 0x8825: {0x001B: b"SECRET"}})
    text = PngImagePlugin.PngInfo()
    text.add_text("Author", "SECRET")
    text.add(b"prVt", b"SECRET", after_idat=True)
    picture = Image.frombytes("RGB", (side, side), random.Random(side).randbytes(3 * side * side)).convert(mode)
    if options.get("save_all"):
        options["append_images"] = [picture.rotate(90)]
    file = BytesIO()
    picture.save(file, kind, exif=exif, xmp=b"SECRET", comment="SECRET", pnginfo=text, icc_profile=PROFILE, **options)
    return file.getvalue() + b"SECRET"


@pytest.fixture
def taken_in(write, tmp_path):
    def taken_in(name, data):
        write(name, data)
        assets = Assets({})
        return assets.contents[assets.image(name, Referrer(Files(tmp_path), ""))]

    return taken_in


def seen(data):
    picture = Image.open(BytesIO(data))
    about = picture.getexif().get(0x0112), picture.info.get("icc_profile"), picture.info.get("loop")
    frames = []
    for frame in range(1 if picture.format == "MPO" else getattr(picture, "n_frames", 1)):
        picture.seek(frame)
        frames.append(picture.convert("RGBA").tobytes())
    return about, frames


@pytest.mark.parametrize(
    ("kind", "options"),
    [
        ("JPEG", {}),
        ("JPEG", {"side": 400, "progressive": True, "restart_marker_rows": 1}),
        ("JPEG", {"mode": "CMYK"}),
        ("MPO", {"save_all": True}),
        ("PNG", {"mode": "P", "transparency": 3}),
        ("PNG", {"side": 200, "save_all": True}),
        ("WEBP", {"mode": "RGBA"}),
        ("WEBP", {"save_all": True, "lossless": True}),
        ("GIF", {"save_all": True, "loop": 2}),
    ],
)
def test_a_picture_keeps_its_pixels_orientation_and_profile_alone(taken_in, kind, options):
    data = photo(kind, **options)
    kept = taken_in("a.picture", data)
    assert data.count(b"SECRET") > 1
    assert b"SECRET" not in kept
    assert seen(kept) == seen(data)


@pytest.mark.parametrize(("kind", "mode"), [("PNG", "RGBA"), ("PNG", "LA"), ("PNG", "P"), ("WEBP", "RGBA")])
def test_what_was_erased_from_a_picture_stays_behind(taken_in, kind, mode):
    picture = Image.frombytes("RGBA", (16, 16), random.Random(1).randbytes(1024))
    picture.putalpha(Image.linear_gradient("L").resize((16, 16)).point(lambda level: level * (level > 128)))
    if mode == "P":
        picture = picture.getchannel("R").convert("P")
        picture.info["transparency"] = bytes(128)
    file = BytesIO()
    picture.convert(mode).save(file, kind, exact=True, exif=Image.open(BytesIO(photo("PNG"))).getexif())
    kept = taken_in("a.picture", file.getvalue())
    (about, [before]), (same, [after]) = seen(file.getvalue()), seen(kept)
    pairs = [(before[at : at + 4], after[at : at + 4]) for at in range(0, 1024, 4)]
    assert about == same and all(old == new for old, new in pairs if old[3])
    assert len({new for old, new in pairs if not old[3]}) == 1 < len({old for old, _ in pairs if not old[3]})


def drawing(inside):
    return (
        '<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" xmlns:e="http://SECRET" '
        f'width="40" height="40" e:file="SECRET" content="SECRET"><rect width="4" height="4"/>{inside}</svg>'
    )


def pixels(svg, scale=2):
    address = f"data:image/svg+xml;base64,{b64encode(svg).decode()}"
    page = f'<style>@page {{ size: 60px; margin: 0 }}</style><img src="{address}">'
    with pypdfium2.PdfDocument(import_weasyprint().HTML(string=page).write_pdf()) as pdf:
        return pdf[0].render(scale=scale).to_pil().tobytes()


WORDS = '<text y="30">SECRET</text>'
BOX = '<rect x="9" y="9" width="20" height="20" {}/>'
DRAWINGS = [
    "<!-- SECRET --><?a SECRET?><title>SECRET</title><metadata>SECRET</metadata><e:view>SECRET</e:view>",
    f'<g id="SECRET" class="SECRET" data-name="SECRET" e:label="SECRET">{BOX.format("")}</g>',
    f'<g style="display:none">{WORDS}<image href="SECRET.png"/></g>',
    f'<g display="none">{WORDS}</g><g opacity="0">{WORDS}</g>',
    f'<style>/* SECRET */ .a {{ display: none }} #b {{ display: inline }}</style><g class="a">{WORDS}</g>'
    + BOX.format('class="a" id="b"'),
    f'<g visibility="hidden">{WORDS}' + BOX.format('visibility="visible"') + "</g>",
    f'<g display="none">{WORDS}' + BOX.format('id="a"') + '</g><use xlink:href="#a" x="5"/>',
    f'<defs><symbol id="a">{BOX.format("")}<g display="none">{WORDS}</g></symbol><g id="b">{WORDS}</g></defs>'
    '<use href="#a"/><use href="#b" display="none"/>',
    f'<g display="none">{WORDS}<clipPath id="c"><circle r="20"/></clipPath><linearGradient id="s">'
    '<stop stop-color="red"/><stop offset="1" stop-color="blue"/></linearGradient>'
    '<linearGradient id="g" xlink:href="#s"/></g>'
    '<style>.p { fill: url(#g) }</style><g clip-path="url(#c)">' + BOX.format('class="p"') + "</g>",
    '<text y="20">a<tspan display="none">SECRET</tspan></text><text y="30">b<tspan opacity="0">SECRET</tspan></text>',
    '<text x="50" y="20">SECRET</text><text x="-200" y="20">SECRET</text><text x="-20" y="20">Partly</text>',
    f'<g transform="rotate(180) scale(2)">{WORDS}</g><text x="60" y="20" text-anchor="end">Partly</text>',
    '<text x="0" y="20"><tspan x="0" y="90">SECRET</tspan><tspan x="0" dy="1.2em">SECRET</tspan></text>',
    '<path fill="SECRET" d="M50 0a5 5 0 0 1 9 9z"/><circle cx="50" r="5" stroke="red" stroke-width="20"/>',
    '<g id="a"><rect x="90" width="9" height="9"/></g><use href="#a" x="-70"/>'
    f'<defs><g id="b">{WORDS}</g></defs><use href="#b" y="70"/>',
    '<text y="30" fill="none">SECRET</text><text y="20" fill="none" stroke="red">Edge</text>',
    f'<text x="12" y="20" font-size="2">SECRET</text>{BOX.format("")}<circle cx="20" cy="20" r="2" fill="red"/>',
    '<text x="9" y="22" font-size="5">SECRET</text><circle cx="20" cy="20" r="15"/>' + BOX.format('opacity=".2"'),
    '<text x="11" y="22" font-size="4">SECRET</text>'
    + "".join(f'<rect x="{x}" y="9" width="1.3" height="20"/>' for x in (9 + 1.3 * n for n in range(16))),
    BOX.format('fill="red"') + '<path d="M12 12h5v9z" fill="red" stroke-linecap="SECRET"/>',
    '<clipPath id="m"><rect width="9" height="9"/></clipPath><g clip-path="url(#m)"><circle r="7" fill="red"/>'
    f"{WORDS}</g>",
    *(
        f'<circle cx="20" cy="20" r="4" fill="red"/><g {veil}>{BOX.format("")}</g>'
        for veil in ('opacity=".5"', 'fill="none"', 'fill-opacity=".5"', 'display="none"', 'visibility="hidden"')
    ),
]


@pytest.mark.parametrize("inside", DRAWINGS, ids=range(len(DRAWINGS)))
def test_a_drawing_looks_the_same_without_what_it_hides(taken_in, inside):
    svg = drawing(inside).encode()
    kept = taken_in("a.svg", svg)
    assert b"SECRET" not in kept
    assert pixels(kept) == pixels(svg)


WALL = "M2 8H12V14H24V6H37.77V12H30V18H36V26H28V32H38V38H24V20H12V26H2z"


@pytest.mark.parametrize(
    "inside",
    [
        f'<path d="{WALL}" fill="tan" stroke="black"/><circle cx="36" cy="22" r="20" fill="grey"/>',
        f'<path d="{WALL}" fill="none" stroke="red" stroke-dasharray="2" transform="translate(19)"/>',
        f'<clipPath id="c"><rect width="20" height="40"/></clipPath><path d="{WALL}" clip-path="url(#c)"/>',
    ],
    ids=["fog", "canvas", "clip"],
)
def test_a_wall_that_runs_on_unseen_leaves_as_a_picture_of_what_shows(taken_in, inside):
    svg = drawing(f'{inside}<text x="1" y="37" font-size="6">Hall</text>').encode()
    kept = taken_in("a.svg", svg)
    assert b"37.77" not in kept and b">Hall<" in kept
    now, before, blank = (pixels(each, 12) for each in (kept, svg, drawing("").encode()))
    assert 4 * dist(now, before) ** 2 < dist(blank, before) ** 2


def test_a_wall_that_shows_all_round_stays_a_line(taken_in):
    kept = taken_in("a.svg", drawing(f'<path d="{WALL}" fill="tan"/><path d="{WALL}" fill="none" stroke="black"/>'))
    assert kept.count(b"37.77") == 2


def test_a_drawing_keeps_its_hairlines_and_specks_and_all_that_a_veil_lies_over(taken_in):
    fine = "".join(f'<path d="M0 {5 + n}H40" stroke="red" stroke-width=".005"/>' for n in range(9))
    fine += "".join(f'<circle cx="{5 + n}" cy="30" r=".02"/>' for n in range(9))
    kept = taken_in("a.svg", drawing(f'{fine}<rect width="40" height="40" fill="tan" opacity=".3"/>'))
    assert (kept.count(b"<path"), kept.count(b"<circle")) == (9, 9)


@pytest.mark.parametrize("kind", ["PNG", "JPEG"])
def test_a_drawings_picture_loses_the_pixels_under_its_fog_and_keeps_the_rest(taken_in, write, kind):
    file = BytesIO()
    Image.new("RGB", (400, 200), "blue").save(file, kind)
    write("scan", file.getvalue())
    fogged = '<image href="scan" width="40" height="20" transform="translate(40) scale(-1 1)"/><circle r="15"/>'
    [carried] = re.findall(rb"base64,([\w+/=]+)", taken_in("a.svg", drawing(fogged)))
    picture = Image.open(BytesIO(b64decode(carried)))
    for x, y in product(range(0, 400, 9), range(0, 200, 9)):
        if abs((reach := hypot(400 - x, y)) - 145) > 12:
            assert (picture.getpixel((x, y))[2] > 200) == (reach > 145)


def test_no_way_of_using_a_picture_lets_its_metadata_out(run, write):
    carried = f"data:image/jpeg;base64,{b64encode(photo('JPEG', 20)).decode()}"
    for name, side in {"page": 300, "css": 21, "card": 22, "linked": 23}.items():
        write(f"{name}.jpg", photo("JPEG", side, quality=95))
    images = "".join(f'<image href="{link}" width="9" height="9"/>' for link in ("linked.jpg", carried))
    write("map.svg", drawing(f'{images}<style>svg {{ background: url("{carried}") }}</style>'))
    write("game.toml", HEAD + '[style]\ncss = "own.css"\n' + HANDOUT + DECK)
    write("own.css", "h1 { background: url(css.jpg) }")
    write("deck.csv", "Name,Image\nAnn,card.jpg\n")
    write("page.md", f"# A\n\n![a](page.jpg) ![b]({carried}) ![c](map.svg)")
    ran = run("build", ".", "--out", "out")
    assert ran.status == 0, ran.err
    contents = [path.read_bytes() for path in Path("out").rglob("*") if path.is_file()]
    [svg] = (each for each in Path("out/assets").glob("*.svg") if "base64" in each.read_text())
    inner = [b64decode(each) for each in re.findall(r"base64,([\w+/=]+)", svg.read_text())]
    assert (len(inner), len(list(Path("out/assets").glob("*.jpeg")))) == (3, 4)
    for path in Path("out").glob("*.pdf"):
        with pikepdf.open(path) as pdf:
            contents += [each.read_raw_bytes() for each in pdf.objects if isinstance(each, pikepdf.Stream)]
    assert not any(b"SECRET" in data for data in contents + inner)
