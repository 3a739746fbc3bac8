"""What a style in the text clips or blacks out never leaves unseen."""

from io import BytesIO
from pathlib import Path

import pytest
from PIL import Image

BOX = '<div style="position: absolute; top: 0; width: 100%; height: 100%; {}"></div>'
BLACK = BOX.format("background: black")


@pytest.fixture
def built(run, write):
    def built(html, *flags):
        file = BytesIO()
        Image.new("RGB", (600, 200), "teal").save(file, "png")
        write("map.png", file.getvalue())
        write("fen.md", f"# Fen\n\nReeds.\n\n{html}\n")
        return run("build", "fen.md", "--out", "out", *flags)

    return built


@pytest.mark.parametrize(
    ("html", "flags", "words"),
    [
        (f'<div style="position: relative">The miller did it.{BLACK}</div>', ["--draft"], "laid over some words"),
        (
            f'<div style="position: relative"><img src="map.png" alt="Map">{BLACK}</div>',
            ["--as", "handout"],
            "laid over a picture",
        ),
        ('<div style="overflow: hidden; height: 9px"><img src="map.png" alt="Map"></div>', [], "doesn't fit"),
    ],
    ids=["words", "picture", "clipped"],
)
def test_it_stops_the_build(built, html, flags, words):
    ran = built(html, *flags)
    assert ran.status and "fen.md:5: error" in ran.err and words in ran.err
    assert not list(Path().glob("out/fen*"))


def test_a_tint_over_words_and_a_panel_behind_them_are_no_blackouts(built):
    tint = BOX.format("background: rgb(0 0 0 / 10%)")
    panel = BOX.format("background: tan") + '<p style="position: relative">Eels.</p>'
    ran = built(f'<div style="position: relative">Mud.{tint}</div>\n\n<div style="position: relative">{panel}</div>')
    assert ran.status == 0, ran.err
