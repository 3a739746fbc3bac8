import json
import tomllib

import jsonschema
import pypdfium2
import pytest

from composing import compose
from rulepress.disk.resources import CONTENT


@pytest.fixture(scope="module")
def starter():
    return compose("starter")


def test_a_new_project_is_the_starter_and_needs_no_python(run, starter):
    assert run("new", "my game").status == 0
    mine = compose("my game", allow_code=False)
    assert (mine.said, mine.texts) == ([], starter.texts)


@pytest.mark.slow
def test_the_starter_builds_its_documents(built):
    names = ("screen", "cards", "handout", "zine", "guide", "folk-cards", "couriers", "guide-screen")
    pages = [len(pypdfium2.PdfDocument(built("starter", "--bleed") / f"{name}.pdf")) for name in names]
    assert pages == [3, 18, 1, 8, 8, 18, 3, 1]


def test_the_starter_keeps_its_secrets_from_the_players(starter):
    for made, wanted in ((starter, ["guide", "guide-screen"]), (compose("starter", players=True), [])):
        telling = [name for name, each in made.documents.items() if "has no handrail" in each.html()]
        assert (made.said, telling) == ([], wanted)


def test_the_starter_follows_its_setting(starter):
    spring = compose("starter", settings=(("tide", "spring"),))
    assert spring.said == []
    changed = [name for name, each in starter.documents.items() if each.parts != spring.documents[name].parts]
    assert changed == ["screen", "handout", "couriers", "zine"]


def test_a_copy_of_gunfight_gives_the_same_odds(run):
    assert run("new", "mine", "--from", "gunfight").status == 0
    mine, bundled = (run("odds", "exchange", "--json", "--project", source) for source in ("mine", "gunfight"))
    assert (mine.status, mine.out) == (0, bundled.out)
    assert "own Python code" in mine.err


@pytest.mark.parametrize("existing", ["mine", "mine/notes.md"])
def test_nothing_is_overwritten(run, write, tmp_path, existing):
    kept = write(existing, "Mine")
    assert run("new", "mine").status == 1
    assert [path for path in tmp_path.rglob("*") if path.is_file()] == [kept]
    assert kept.read_text() == "Mine"


def test_a_fresh_repository_counts_as_empty(run, write, tmp_path):
    write(".git/HEAD", "ref")
    assert run("new", ".").status == 0
    assert (tmp_path / "game.toml").is_file()


def test_a_mistyped_game_gets_the_nearest(run):
    assert "Did you mean 'gunfight'?" in run("new", "mine", "--from", "gunfite").err


@pytest.fixture
def validator(run, tmp_path):
    run("new", "mine")
    named = (tmp_path / "mine/game.toml").read_text(encoding="utf-8").splitlines()[0].removeprefix("#:schema ")
    schema = json.loads((tmp_path / "mine" / named).read_text(encoding="utf-8"))
    jsonschema.Draft202012Validator.check_schema(schema)
    return jsonschema.Draft202012Validator(schema)


def toml_of(game):
    return (CONTENT / game / "game.toml").read_text(encoding="utf-8")


def test_the_schema_accepts_the_bundled_games(validator):
    for game in ("starter", "gunfight", "mechanics"):
        assert list(validator.iter_errors(tomllib.loads(toml_of(game)))) == []


def test_the_schema_rejects_slips(validator):
    for right, wrong in [
        ("subtitle =", "subtitel ="),
        ("format = 1", "format = 2"),
        ('result = "Bolt"', 'reslt = "Bolt"'),
        ("min = 1", "minimum = 1"),
        ("tone = 3", "tone = 9"),
        ('kind = "zine"', 'kind = "zien"'),
        ("colours =", "colors ="),
    ]:
        assert not validator.is_valid(tomllib.loads(toml_of("starter").replace(right, wrong))), wrong
