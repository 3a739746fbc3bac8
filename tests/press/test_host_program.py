"""A program that builds in its own process finds WeasyPrint and the interpreter as they were."""

import subprocess
import sys

import pytest

from awkward import picture

PROGRAM = """
import gc, os, sys
from rulepress.cli import main

def state():
    import weasyprint
    from PIL import ImageFile
    page = weasyprint.HTML(string='<img src="map.png"><img src="short.png"><ul><li>A</ul>', base_url=".")
    pdf = page.write_pdf()
    assert pdf.count(b"/Subtype /Image") == 2
    return pdf, ImageFile.LOAD_TRUNCATED_IMAGES

def settings():
    from PIL import Image
    return gc.get_threshold(), sys.getswitchinterval(), dict(os.environ), Image.MAX_IMAGE_PIXELS

before = state() if sys.argv[1] == "first" else None
kept = settings()
for command, name, status in (("build", "good.md", 0), ("check", "bad.md", 1)):
    assert main([command, name, "--as", "handout"]) == status
    assert settings() == kept
    after = state()
    assert after == (before or after) and after[1]
"""


@pytest.mark.slow_but_first
@pytest.mark.parametrize("loaded", ["first", "later"])
def test_a_build_leaves_the_callers_weasyprint_alone(write, tmp_path, loaded):
    write("map.png", picture(200, 200))
    write("short.png", picture(200, 200)[:100])
    write("good.md", "# Page\n\n![A map](map.png)")
    write("bad.md", "# Page\n\nNo font has \ue000.")
    ran = subprocess.run([sys.executable, "-c", PROGRAM, loaded], cwd=tmp_path, capture_output=True, check=False)
    assert ran.returncode == 0, ran.stderr.decode()
