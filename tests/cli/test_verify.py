import json
import random
import re
import shutil
from hashlib import sha256
from pathlib import Path

import pikepdf
import pypdfium2
import pytest

from composing import compose
from projects import HEAD, document
from rulepress.cli import main
from rulepress.press import stamped
from rulepress.project.trust import remember_answer
from rulepress.questions.format_1 import changes
from rulepress.questions.record import stamp

TESTS = Path(__file__).parents[1]
# A project, and the record that release 1.0 made of it. Never regenerate it: every release must read it.
FERRY = TESTS / "questions" / "format-1"
RECORD = (FERRY / "record.json").read_bytes()
CHANCE = {"kind": "chance", "name": "2d6", "given": {}, "about": {"of": 7}, "answer": 0, "pages": [1]}


@pytest.fixture(scope="module")
def printed(tmp_path_factory):
    out = tmp_path_factory.mktemp("ferry")
    assert main(["build", str(FERRY), "--only", "zine", "--bleed", "--out", str(out)]) == 0
    return out


@pytest.fixture
def edit(tmp_path):
    """Copies the project to the folder that commands run in, and replaces text in one of its files."""
    shutil.copytree(FERRY, tmp_path, dirs_exist_ok=True)
    remember_answer(tmp_path, is_trusted=True)

    def edit(name, old, new):
        text = (tmp_path / name).read_text(encoding="utf-8")
        assert old in text
        (tmp_path / name).write_text(text.replace(old, new), encoding="utf-8")

    return edit


@pytest.fixture
def verify_record(run, edit):
    def verify_record(record, *options):
        with pikepdf.new() as pdf:
            pdf.add_blank_page()
            pdf.Root.RulepressRecord = pdf.make_stream(record)
            pdf.save("held.pdf")
        return run("verify", "held.pdf", *options)

    return verify_record


def forged(*questions):
    """A record in format 1, with a true stamp."""
    pairs = ([[each[key] for key in ("kind", "name", "given", "about")], each["answer"]] for each in questions)
    lines = sorted(json.dumps(pair, separators=(",", ":"), sort_keys=True) for pair in pairs)
    hashed = sha256("\n".join(lines).encode()).hexdigest()[:8]
    return json.dumps({"format": 1, "game": "Ferry", "stamp": hashed, "questions": questions}).encode()


def pages_holding(file, words):
    with pypdfium2.PdfDocument(file) as pdf:
        return [number for number, page in enumerate(pdf, 1) if words in page.get_textpage().get_text_range()]


def test_format_1_is_still_read(verify_record):
    ran = verify_record(RECORD)
    assert (ran.status, "dbcb3d96" in ran.out) == (0, True), ran.out
    assert verify_record(RECORD, "--set", "tide=high").status == 1


def test_format_1_says_what_has_changed(verify_record, edit):
    edit("game.toml", '"2 or less"', '"3 or less"')
    edit("game.toml", '"3+"', '"4+"')
    edit("zine.md", "| 1-3 | Weed |\n| 4 |", "| 1-2 | Weed |\n| 3-4 |")
    said = " ".join(verify_record(RECORD).out.split())
    assert "Adrift, chance: oars 0 1 was 37.5% 25.9% now 50.0% 37.5%" in said
    assert "Weed, chance: was 75.0%, now 50.0%" in said


def test_the_record_in_the_manual_is_read(verify_record):
    manual = (TESTS.parent / "docs" / "verify.md").read_text(encoding="utf-8")
    Path("beasts.md").write_text("# Hound\n\n4 HP, bite (d6)\n\nIt runs 12 miles.\n")
    record = re.search(r"```json\n(.*?)```", manual, re.DOTALL)[1].encode()
    assert verify_record(record, "--project", "beasts.md").status == 0


@pytest.mark.parametrize("name", ["zine.pdf", "zine-print.pdf", "zine-bleed.pdf"])
def test_a_print_is_current_until_a_band_changes(run, printed, edit, name):
    ran = run("verify", printed / name)
    assert ran.status == 0
    assert pages_holding(printed / name, re.search(r"stamp (\w+)", ran.out)[1])
    edit("game.toml", '"2 or less"', '"3 or less"')
    edit("game.toml", '"3+"', '"4+"')
    ran = run("verify", printed / name)
    (page,) = pages_holding(printed / name, "Adrift")
    lines = [" ".join(line.split()) for line in ran.out.splitlines()]
    assert ran.status == 1
    assert lines[2:4] == [f"Crossing, on page {page}", 'Adrift: was "≤ 2 | 37.5 | 25.9", now "≤ 3 | 50.0 | 37.5"']
    assert lines[-1].endswith("both sides of sheet 2: pages 3–4 of the file." if "print" in name else f"page {page}.")


@pytest.mark.parametrize(
    ("file", "old", "new", "said"),
    [
        ("game.toml", "format = 1", "format = 1 # A comment.", None),
        ("rules.py", "@rule", "# A comment.\n@rule", None),
        ("zine.md", "The river is wide.", "What a wide river!\n\n## And cold\n\n", None),
        ("game.toml", '"d4"', '"d8"', None),
        ("game.toml", '["new", "full"]', '["full", "new"]', None),
        ("game.toml", '["low", "high"]', '["high", "low"]', "was low, now high"),
        ("game.toml", '"Adrift"', '"Lost"', "was Adrift, now Lost"),
        ("game.toml", 'against = "d6"', 'against = "d8"', "was d6, now d8"),
        ("rules.py", '"d2"', '"d3"', 'was "2.3 rounds", now "1.8 rounds"'),
        ("rules.py", '"fore": 2', '"fore": 3', "was 2, now 3"),
        ("fares.csv", "Name,Fare\n", "Name,Fare\nHen,free\n", 'was nothing, now "Hen | free"'),
        ("zine.md", "| 1-3 | Weed |\n| 4 |", "| 1-2 | Weed |\n| 3-4 |", 'was "1–3 | Weed | 75.0%", now "1–2 | Weed"'),
    ],
)
def test_the_stamp_and_the_verdict_follow_the_answers_alone(run, printed, edit, file, old, new, said):
    edit(file, old, new)
    ran = run("verify", printed / "zine.pdf")
    assert ran.status == bool(said)
    assert (said or "is current") in ran.out
    assert (stamp(compose(".").documents["zine"].record.entries) in ran.out) == (not said)


def test_a_rule_that_is_gone(run, printed, edit):
    edit("rules.py", "def bail", "def pump")
    ran = run("verify", printed / "zine.pdf")
    assert (ran.status, ran.out.count("There is no rule 'bail'")) == (1, 1)


def test_the_wrong_project_gets_one_line(run, printed, write):
    write("game.toml", HEAD + document("zine", "zine"))
    write("zine.md", "# Another game\n\nRoll 3d6 under your skill.")
    ran = run("verify", printed / "zine.pdf")
    assert (ran.status, ran.out) == (1, "")
    assert "'Ferry'" in ran.err and "--project" in ran.err


def test_a_single_file(run, write):
    write("notes.md", "# Notes\n\n| d4 | Catch |\n|---|---|\n| 1-3 | Weed |\n| 4 | Eel |\n")
    assert run("build", "notes.md", "--as", "handout").status == 0
    assert run("verify", "output/notes.pdf", "--project", "notes.md").status == 0
    write("notes.md", "# Notes\n\n| d4 | Catch |\n|---|---|\n| 1-3 | Weed |\n| 4 | Pike |\n")
    ran = run("verify", "output/notes.pdf", "--project", "notes.md")
    assert (ran.status, "was Eel, now Pike" in ran.out) == (1, True)


def test_a_single_table_made_into_cards(run, write):
    write("gear.csv", "Name,Cost\nRope,2\nLamp,5\n")
    assert run("build", "gear.csv", "--as", "cards").status == 0
    assert run("verify", "output/gear.pdf", "--project", "gear.csv").status == 0
    write("gear.csv", "Name,Cost\nRope,2\nLamp,6\n")
    ran = run("verify", "output/gear.pdf", "--project", "gear.csv")
    assert (ran.status, "was 5, now 6" in ran.out, ran.out.endswith("page 2.\n")) == (1, True, True)


def test_the_kit_is_current(run, kit):
    for name in ("zine-print", "weapon-cards-bleed", "pocket-firefight-print", "handout-playing-with-fire"):
        assert run("verify", kit / f"{name}.pdf").status == 0


@pytest.mark.slow
def test_the_kits_changes_are_brief_and_on_the_right_pages(run, kit):
    screen = kit / "screen-playing-with-fire.pdf"
    (page,) = pages_holding(screen, "32.9")
    assert run("verify", screen, "--set", "tie=miss").out.endswith(f"reprint page {page}.\n")
    changed = ("verify", kit / "zine.pdf", "--set", "tie=miss", "--set", "ranges=off", "--set", "dive-on-1=passes")
    brief, whole = run(*changed).out, run(*changed, "--all").out
    assert len(brief.splitlines()) < 80 < len(whole.splitlines())
    assert brief.splitlines()[-1] == whole.splitlines()[-1]


def test_files_that_are_not_ours_or_not_whole(run, printed, write, tmp_path):
    ours = (printed / "zine.pdf").read_bytes()
    with pikepdf.open(printed / "zine.pdf") as pdf:
        pdf.save(tmp_path / "locked.pdf", encryption=pikepdf.Encryption(user="eel", owner="eel"))
        del pdf.Root.RulepressRecord
        pdf.save(tmp_path / "foreign.pdf")
    for name, content in (("half.pdf", ours[: len(ours) // 2]), ("empty.pdf", b""), ("text.pdf", b"Dear Sir,")):
        write(name, content)
    reasons = {"locked.pdf": "password", "foreign.pdf": "isn't one of ours", "missing.pdf": "can't be opened"}
    for name, reason in (reasons | dict.fromkeys(("half.pdf", "empty.pdf", "text.pdf"), "damaged") | {".": ""}).items():
        ran = run("verify", name)
        assert (ran.status, ran.out) == (1, "")
        assert ran.err.startswith(f"{name}: error: ") and reason in ran.err


def test_random_damage_gives_a_verdict_or_a_message(run, edit, verify_record):
    verify_record(RECORD)
    whole, chance = Path("held.pdf").read_bytes(), random.Random(1)
    for _ in range(150):
        damaged = bytearray(whole)
        for place in chance.sample(range(len(whole)), 3):
            damaged[place] = chance.choice(b"0 /<[(\xff")
        Path("damaged.pdf").write_bytes(damaged)
        ran = run("verify", "damaged.pdf")
        assert "is current" in ran.out if ran.status == 0 else "damaged.pdf: error" in ran.err


@pytest.mark.parametrize(
    ("record", "reason"),
    [
        (RECORD.replace(b'"format":1', b'"format":3'), "format 3"),
        (RECORD.replace(b'"format":1', b'"format":"1"'), "damaged"),
        (RECORD.replace(b'"format":1', b'"format":0'), "damaged"),
        (RECORD.replace(b"9/4", b"7/4"), "damaged"),
        (RECORD[:200], "damaged"),
        (b"[]", "damaged"),
        (b'{"format":2,"game":"A","stamp":"4f53cda1","built":{},"lines":[["row",["4 HP"],[1]]]}', "damaged"),
        (b'{"format":2,"game":"A","stamp":"4f53cda1","built":{},"lines":[["wording",[4],[1]]]}', "damaged"),
        (b'{"format":2,"game":"A","stamp":"4f53cda1","built":{"size":{}},"lines":[]}', "damaged"),
        (b"\xff\xfe\x00", "damaged"),
        (b"[" * 100_000, "damaged"),
        (forged(CHANCE | {"answer": {"$fraction": "1e999999999"}}), "damaged"),
        (forged(CHANCE | {"answer": {"$fraction": "1/0"}}), "damaged"),
        (forged(CHANCE | {"answer": json.loads("[" * 400 + "]" * 400)}), "damaged"),
        (forged(CHANCE | {"given": [[1, 2]]}), "damaged"),
        (forged(CHANCE | {"about": {"by-round": "all"}}), "damaged"),
        (forged(CHANCE | {"pages": ["iv"]}), "damaged"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_record_that_cannot_be_read(verify_record, record, reason):
    ran = verify_record(record)
    assert (ran.status, ran.out) == (1, "")
    assert reason in ran.err


@pytest.mark.parametrize(
    "question",
    [
        {"kind": "__init__"},
        {"kind": "fact", "name": "fact"},
        {"kind": "fact", "name": "seats", "given": {"game": 1}},
        {"name": "rules.bail"},
        {"name": "bail", "given": {"dice": [1], "of": "x"}},
        {"name": "row", "given": {"oars": "1000d100"}},
        {"name": "1000d100"},
        {"name": "bail", "about": {"of": "not " * 5000}},
        {"kind": "table", "name": "bail"},
        {"kind": "written-table", "name": "rules.py"},
        {"kind": "rows", "name": "../fares.csv"},
    ],
)
def test_a_record_can_ask_only_what_the_project_answers(verify_record, question):
    ran = verify_record(forged(CHANCE | question))
    assert (ran.status, "can no longer be answered" in ran.out) == (1, True)


def test_any_old_answer_can_be_shown_briefly_and_harmlessly(verify_record):
    answers = (None, "\x1b[2J" * 999, [[], {}], {"chance": [1]}, {"rows": [{"result": {}}, {"range": 1}, 3]}, 1e999)
    kinds = (("chance", "2d6"), ("table", "row"), ("odds", "bail"), ("rows", "fares"))
    for answer in answers:
        asked = [CHANCE | {"kind": kind, "name": name, "answer": answer} for kind, name in kinds]
        ran = verify_record(forged(*asked))
        assert (ran.status, "\x1b" in ran.out) == (1, False)
        assert "no longer matches" in ran.out and len(ran.out) < 5000


def test_the_limits_on_a_record(verify_record, monkeypatch):
    monkeypatch.setattr(changes, "MOST_SECONDS", -1)
    assert "limit" in verify_record(RECORD).err
    monkeypatch.setattr(stamped, "RECORD_LIMIT", 100)
    assert "damaged" in verify_record(RECORD).err
