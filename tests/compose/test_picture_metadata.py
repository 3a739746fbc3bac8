"""A picture leaves with its pixels, orientation and colour profile."""

import random
import re
from base64 import b64decode, b64encode
from io import BytesIO
from pathlib import Path

import pikepdf
import pytest
from PIL import Image, ImageCms, PngImagePlugin

from composing import DECK, HANDOUT, HEAD
from rulepress.compose.assets import Assets, Referrer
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


def test_no_way_of_using_a_picture_lets_its_metadata_out(run, write):
    carried = f"data:image/jpeg;base64,{b64encode(photo('JPEG', 20)).decode()}"
    for name, side in {"page": 300, "css": 21, "card": 22, "linked": 23}.items():
        write(f"{name}.jpg", photo("JPEG", side, quality=95))
    images = "".join(f'<image href="{link}" width="9" height="9"/>' for link in ("linked.jpg", carried))
    style = f'<style>svg {{ background: url("{carried}") }}</style><text y="30">Map</text>'
    write("map.svg", f'<svg xmlns="http://www.w3.org/2000/svg" width="40" height="40">{images}{style}</svg>')
    write("game.toml", HEAD + '[style]\ncss = "own.css"\n' + HANDOUT + DECK)
    write("own.css", "h1 { background: url(css.jpg) }")
    write("deck.csv", "Name,Image\nAnn,card.jpg\n")
    write("page.md", f"# A\n\n![a](page.jpg) ![b]({carried}) ![c](map.svg)")
    ran = run("build", ".", "--out", "out")
    assert ran.status == 0, ran.err
    contents = [path.read_bytes() for path in Path("out").rglob("*") if path.is_file()]
    [svg] = (each for each in Path("out/assets").glob("*.svg") if "base64" in each.read_text())
    inner = [b64decode(each) for each in re.findall(r"base64,([\w+/=]+)", svg.read_text())]
    assert (len(inner), len(list(Path("out/assets").glob("*.jpeg")))) == (2, 4)
    for path in Path("out").glob("*.pdf"):
        with pikepdf.open(path) as pdf:
            contents += [each.read_raw_bytes() for each in pdf.objects if isinstance(each, pikepdf.Stream)]
    assert not any(b"SECRET" in data for data in contents + inner)
