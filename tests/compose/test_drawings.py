"""A drawing leaves with only what it shows: as lines where they tell no more, or else as a picture."""

import random
import re
from base64 import b64decode, b64encode
from io import BytesIO
from math import dist
from pathlib import Path

import pypdfium2
import pytest
from PIL import Image

from composing import HEAD
from projects import document
from rulepress.compose.assets import Assets, Referrer
from rulepress.press.weasy.native import import_weasyprint
from rulepress.project.files import Files
from rulepress.reporting.problems import RulepressError


@pytest.fixture
def taken_in(write, tmp_path, monkeypatch):
    # Small pictures are quicker, and hold the same things.
    monkeypatch.setattr("rulepress.compose.drawing_picture._LEAST_SIDE", 480)

    def taken_in(svg, *, on_paper=False):
        write("a.svg", svg)
        assets = Assets({"paper": "#fff"})
        address = assets.image("a.svg", Referrer(Files(tmp_path), ""))
        return assets.contents[assets.on_paper(address) if on_paper else address]

    return taken_in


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
    f'<g display="none">{WORDS}<clipPath id="c"><circle r="50"/></clipPath><linearGradient id="s">'
    '<stop stop-color="red"/><stop offset="1" stop-color="blue"/></linearGradient>'
    '<linearGradient id="g" xlink:href="#s"/></g>'
    '<style>.p { fill: url(#g) }</style><g clip-path="url(#c)">' + BOX.format('class="p"') + "</g>",
    '<text y="20">a<tspan display="none">SECRET</tspan></text><text y="30">b<tspan opacity="0">SECRET</tspan></text>',
    '<text x="50" y="20">SECRET</text><text x="-200" y="20">SECRET</text>',
    f'<g transform="rotate(180) scale(2)">{WORDS}</g>',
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


def is_like(kept, svg):
    """Whether WeasyPrint draws them alike, but for the smoothing of edges."""
    now, before, blank = (pixels(each, 6) for each in (kept, svg.encode(), drawing("").encode()))
    return 4 * dist(now, before) ** 2 <= dist(blank, before) ** 2


@pytest.mark.parametrize("inside", DRAWINGS, ids=range(len(DRAWINGS)))
def test_a_drawing_looks_the_same_without_what_it_hides(taken_in, inside):
    svg = drawing(inside)
    kept = taken_in(svg)
    assert b"SECRET" not in kept
    assert is_like(kept, svg) if b"<image" in kept else pixels(kept) == pixels(svg.encode())


WALL = "M2 8H12V14H24V6H{}V12H30V18H36V26H28V32H38V38H24V20H12V26H2z"
FOG = '<rect x="20" y="1" width="19" height="38" fill="grey"/>'
HEX = 'd="M20 8l9 5v10l-9 5l-9-5v-10z"'
ROOM = '<rect x="8" y="9" width="{}" height="9" fill="tan"/>'


def carried(kind, data):
    return f'<image href="data:image/{kind};base64,{b64encode(data).decode()}" width="38" height="38"/>'


def scan(tone):
    picture = Image.new("L", (380, 380), 99)
    picture.paste(tone, (250, 50, 350, 300))
    file = BytesIO()
    picture.save(file, "png")
    return carried("png", file.getvalue())


# Each has a place for something that doesn't show, and two things to put there.
UNSEEN = {
    "a wall under a fog": (f'<path d="{WALL}" fill="tan" stroke="black"/>{FOG}', 33, 37),
    "a wall off the canvas": (f'<path d="{WALL}" fill="none" stroke="red" transform="translate(19)"/>', 33, 37),
    "a wall far off the canvas": ('<path d="M5 9H30M{} 9v9" stroke="red"/>', 300, 400),
    "a clipped wall": (
        f'<clipPath id="c"><rect width="20" height="40"/></clipPath><path d="{WALL}" clip-path="url(#c)"/>',
        33,
        37,
    ),
    "half a room": (ROOM + FOG, 16, 22),
    "half a room, much enlarged": ('<path transform="scale(.001)" d="M8e3 9e3h{}e3v9e3H8e3z"/>' + FOG, 16, 22),
    "the end of a word": ('<text x="11" y="20" font-size="7">Tra{}</text>' + FOG.replace("20", "19.5"), "p", "il"),
    "a hex's colour": (
        f'<path {HEX} fill="{{}}" stroke="black" stroke-width="2"/><path {HEX} fill="grey"/>',
        "red",
        "blue",
    ),
    "a copy's colour": (
        f'<defs><path id="h" {HEX}/></defs><use href="#h" fill="{{}}"/><use href="#h" stroke="black"/>',
        "red",
        "blue",
    ),
    "a room like its floor, under a grid": (
        '<rect x="5" y="5" width="30" height="30" fill="tan"/><rect x="10" y="10" width="{}" height="5" fill="tan"/>'
        '<path d="M10 5V35M15 5V35M20 5V35M5 10H35M5 15H35" stroke="black" stroke-width=".3"/>',
        5,
        10,
    ),
    "a drawing within it": ("{}" + FOG, *(carried("svg+xml", drawing(ROOM.format(n)).encode()) for n in (16, 22))),
    "a scan": ("{}" + FOG, scan(0), scan(255)),
    "a pattern": (
        '<pattern id="p" width="40" height="40" patternUnits="userSpaceOnUse"><text x="22" y="20" font-size="5">{}'
        '</text><circle r="15"/></pattern><rect width="19" height="39" fill="url(#p)"/>',
        "Pit",
        "Orc",
    ),
    "a style for dark screens": (
        "<style>@media (prefers-color-scheme: dark) {{ rect {{ fill: navy }} }}</style>" + ROOM + FOG,
        16,
        22,
    ),
    "a fog that moves": (
        "<style>@keyframes f {{ to {{ opacity: 0 }} }} .f {{ animation: f 9s }}</style>"
        '<text x="22" y="20" font-size="5">{}</text>' + FOG.replace("<rect", '<rect class="f"'),
        "Pit",
        "Orc",
    ),
    "white on the paper, in a picture": (
        ROOM.format(16) + FOG + '<text x="2" y="28" font-size="4" fill="white">{0}</text>'
        '<path d="M2 30h{0}v2H2z" fill="white"/>',
        9,
        12,
    ),
}


@pytest.mark.parametrize(("form", "one", "other"), UNSEEN.values(), ids=UNSEEN)
def test_two_drawings_that_look_alike_leave_alike(taken_in, form, one, other):
    svgs = [drawing(f'{form.format(each)}<text x="1" y="37" font-size="5">Hall</text>') for each in (one, other)]
    kept = [taken_in(svg, on_paper=True) for svg in svgs]
    assert kept[0] == kept[1]
    assert b">Hall<" in kept[0]
    assert is_like(kept[0], svgs[0])


def test_no_shape_tells_where_it_ends_under_a_fog(taken_in):
    chance = random.Random(20)
    forms = (
        '<path d="M{x} {y}H{end}v{size}H{x}z" fill="{colour}"/>',
        '<line x1="{x}" x2="{end}" y1="{y}" y2="{y}" stroke="{colour}" stroke-width="{size}"/>',
        '<circle cx="{end}" cy="{y}" r="{size}" fill="{colour}"/>',
    )
    for _ in range(4):
        shapes = [
            {"x": chance.randint(5, 17), "y": chance.randint(9, 30), "size": chance.randint(1, 3), "colour": colour}
            for colour in ("red", "tan")
        ]
        pairs = list(zip(chance.sample(forms, 2), shapes, strict=True))
        scenes = ("".join(form.format(**own, end=chance.randint(24, 35)) for form, own in pairs) for _ in range(2))
        assert len({taken_in(drawing(scene + FOG)) for scene in scenes}) == 1


@pytest.mark.parametrize(
    "inside",
    [
        f'<path d="{WALL.format(37)}" fill="tan"/><path d="{WALL.format(37)}" fill="none" stroke="black"/>',
        '<path d="M5 20H35M20 5V35" stroke="blue"/><rect x="15" y="15" width="10" height="10" fill="tan"/>',
        '<rect x="5" y="5" width="30" height="30" fill="tan"/><text x="9" y="22" font-size="7">Hall</text>',
        '<text x="22" y="20" font-size="5">Pit</text><circle cx="28" cy="9" r="3"/>' + FOG,
    ],
    ids=["a wall", "a river under a bridge", "a label", "things wholly under a fog"],
)
def test_a_drawing_whose_corners_all_show_stays_lines(taken_in, inside):
    assert b"<image" not in taken_in(drawing(inside), on_paper=True)


def test_a_photo_in_a_drawing_stays_a_jpeg(taken_in):
    file = BytesIO()
    Image.new("RGB", (40, 40), "blue").save(file, "jpeg")
    kept = taken_in(drawing(carried("jpeg", file.getvalue()).replace('"38"', '"40"') + FOG))
    [data] = re.findall(rb"image/jpeg;base64,([\w+/=]+)", kept)
    assert Image.open(BytesIO(b64decode(data))).getpixel((99, 99))[2] > 250


def test_a_fog_that_cannot_be_drawn_refuses_the_drawing(taken_in):
    with pytest.raises(RulepressError, match=r"uses calc\(\)"):
        taken_in(drawing(ROOM.format(9) + '<rect style="width: calc(100% - 2px)" height="30"/>'))


def test_a_drawing_typed_in_the_text_becomes_a_picture_too(run, write):
    typed = f'<svg viewBox="0 0 40 40" width="90" aria-label="Cellar">{ROOM.format(21.77)}{FOG}</svg>'
    write("map.html", f"<h1>Map</h1>{typed}")
    write("game.toml", HEAD + document("map", "handout", content="map.html"))
    assert run("build", ".", "--out", "out").status == 0
    page = Path("out/map.html").read_text()
    assert "21.77" not in page and re.search(r'<img[^>]*width="90"[^>]*alt="Cellar"', page)
    assert b"<image" in Path("out", re.findall(r'src="(assets/picture.*?)"', page)[0]).read_bytes()
