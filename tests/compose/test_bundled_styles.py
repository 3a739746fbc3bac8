"""Our own themes and style sheets are read by a quicker way than an author's, to the same result."""

import subprocess
import sys
from pathlib import Path

import pytest
import tinycss2

from rulepress.compose.assets import Referrer
from rulepress.compose.theme import Theme, bundled_theme
from rulepress.options import Options
from rulepress.problems import Report
from rulepress.project.files import Files
from rulepress.project.load import load_project
from rulepress.project.schema import ThemeSpec
from rulepress.project.source import find_source
from rulepress.project.toml_file import TomlFile
from rulepress.resources import TEMPLATES, THEMES


@pytest.mark.parametrize("path", sorted(THEMES.glob("*/theme.toml")), ids=lambda path: path.parent.name)
def test_a_theme_is_as_it_would_be_if_checked(path):
    report = Report()
    checked = TomlFile(path.read_text("utf-8"), path.name, ThemeSpec, report).validate({})
    assert (repr(bundled_theme(path.read_text("utf-8"))), report.problems) == (repr(checked), [])


def rules(css):
    return ["".join(rule.serialize().split()) for rule in tinycss2.parse_stylesheet(css, True, True)]


def test_a_style_sheet_is_as_it_would_be_if_parsed(write):
    report = Report()
    theme = Theme(load_project(find_source(write("a.md", "Words")), report, Options()), Options(), report)
    places = [Referrer(Files(TEMPLATES), f"styles/{path.name}") for path in TEMPLATES.glob("styles/*.css")]
    assert len(places) > 5
    for place in places:
        assert rules(theme._built_in(place)) == rules(theme._css(place)), place.name
    assert report.problems == []


def test_a_plain_book_is_composed_without_loading_pydantic(write):
    code = (
        "import sys; from composing import compose; assert compose(sys.argv[1]).documents;"
        "assert 'pydantic' not in sys.modules"
    )
    subprocess.run([sys.executable, "-c", code, write("a.md", "# A")], check=True, cwd=Path(__file__).parents[1])
