import pikepdf
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from lxml import html

from composing import HANDOUT, HEAD
from markdown_reading import markup_of, read, words_of
from pdfs import texts


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("a %%secret%% b", "a b"),
        ("a %%secret\n\n# secret\n\n```\nsecret%% b", "a b"),
        ("roll d%% now %%secret%% b", "roll d%% now b"),
        ("costs 10%% secret %% coins", "costs 10 coins"),
        ("50%%%secret 5%%% a%%%%b %%x%%%%y%%", "50% ab"),
        ("`%%a%%` \\%\\%b\n\n```\n%% c\n```", "%%a%% %%b %% c"),
        ("<div>%%secret%%a</div>", "a"),
    ],
)
def test_only_comments_are_left_out(text, words):
    root, problems = read(text)
    assert (words_of(root), problems) == (words, [])


def test_a_comment_parts_no_table_and_shifts_no_line():
    root, _ = read("| a |\n|---|\n%% one\n\ntwo %%\n| b %%c|d%% |\n\n%%e%%     f")
    assert [(each.get("data-line"), each.text_content()) for each in root.iter("tr", "p")] == [
        ("1", "a"),
        ("6", "b"),
        ("8", "f"),
    ]


@pytest.mark.parametrize(("text", "expected"), [("a\n\n%%\nb\n\nc", "<p>a</p>"), ("a %%b\n\nc", "<p>a</p><p>c</p>")])
def test_an_unclosed_comment_stays_private_and_is_reported(text, expected):
    root, [problem] = read(text)
    assert (markup_of(root), "never closed" in problem.cause) == (expected, True)


PIECES = st.lists(st.sampled_from([*"a*_[]()|#>-:\n ", "\n\n", "    ", "[[", "]]", "<div>", "[^a]", "{: .a}", "$"]))


@settings(derandomize=True, database=None, deadline=None, max_examples=150)
@given(PIECES, PIECES, PIECES, st.booleans())
def test_no_markup_lets_a_comment_through(before, inside, after, is_table_file):
    root, problems = read("".join([*before, "%%secret", *inside, "secret%%", *after]), is_table_file=is_table_file)
    assert "secret" not in html.tostring(root, encoding="unicode") + str(problems)


def test_a_comment_reaches_no_file_and_no_message(run, write, tmp_path):
    write("game/game.toml", HEAD + HANDOUT + '[tables.t]\nfile = "t.md"\n')
    write("game/t.md", "| d2 | Find %%SECRET%% |\n|---|---|\n| 1 | a %%SECRET%% |\n%% SECRET %%\n| 2 | b |\n")
    write("game/page.md", '# Inn %%SECRET%%\n\n%%\nSECRET\n\n# SECRET\n%%\n\n{{ table("t") }}\n')
    runs = [run("build", "game", "--out", "out"), run("export", "game", "--to", "markdown", "--out", "out/tables")]
    assert [(ran.status, "SECRET" in ran.out + ran.err) for ran in runs] == [(0, False)] * 2
    with pikepdf.open("out/sheet.pdf") as pdf:
        streams = [each.read_bytes() for each in pdf.objects if isinstance(each, pikepdf.Stream)]
    files = [path.read_bytes() for path in (tmp_path / "out").rglob("*") if path.is_file()]
    assert not any(b"secret" in data.lower() for data in (*streams, *files))
    assert "SECRET" not in " ".join(texts("out/sheet.pdf"))


def test_an_opener_too_many_stops_nothing_if_every_heading_below_is_in_a_comment():
    root, [problem] = read("a\n\n<!--\nSECRET\n\n<!-- SECRET\n\n## SECRET\n\nSECRET -->\n")
    assert (markup_of(root), problem.warning) == ("<p>a</p>", True)
