from pathlib import Path

import pytest

from markdown_reading import markup_of, read, words_of
from rulepress.reporting.problems import StrictWarning

SAMPLES = Path(__file__).parents[1] / "samples"
TABLE = "| a |\n|---|\n| b |"
ROWS = "<thead><tr><th>a</th></tr></thead><tbody><tr><td>b</td></tr></tbody>"
CONTENTS = '<nav data-depth="auto"></nav>'


def callout(kind, title, body="<p>b</p>"):
    return f'<blockquote class="callout callout-{kind}"><p class="callout-title">{title}</p>{body}</blockquote>'


def wikilink(address, text):
    return f'<p><a class="wikilink" href="{address}">{text}</a></p>'


GITHUB = [
    ("> [!NOTE]\n> b", callout("note", '<span data-word="note"></span>')),
    (
        "- [x] a",
        '<ul class="task-list"><li class="task-list-item"><span class="task-box task-done"></span> a</li></ul>',
    ),
    (
        "<details><summary>*s*</summary>*a*</details> b",
        '<details open=""><summary><em>s</em></summary><p><em>a</em></p></details><p>b</p>',
    ),
    (
        "<details>\n    <summary>s</summary>\n    - a\n</details>\n# H",
        '<details open=""><summary>s</summary><ul><li>a</li></ul></details><h1>H</h1>',
    ),
    ('<a name="x">a\n\n[b](#x)', '<p><a id="x"></a>a</p><p><a href="#x">b</a></p>'),
    ('<div align="center">\n# T\n</div>', "<h1>T</h1>"),
    ("<address>a</address>", "<address>a</address>"),
    ('<picture><source srcset="a"><img src="b"></picture>', '<p><img src="b"></p>'),
    (":game_die: 1:2:3 :no_such_sign:", "<p>🎲 1:2:3 :no_such_sign:</p>"),
    ("[melee](2 hands) [a](my notes.md)", '<p>[melee](2 hands) <a href="my%20notes.md">a</a></p>'),
]
OBSIDIAN = [
    ("[[Dir/My Note.md]]", wikilink("Dir/My%20Note.md", "My Note")),
    ("[[Note#Old#Deep end]]", wikilink("Note#Old%23Deep%20end", "Deep end")),
    ("[[Note#H|*b*]]", wikilink("Note#H", "<em>b</em>")),
    ("[[a_b_c#^k]]", wikilink("a_b_c#^k", "a_b_c")),
    ("[[javascript:go()]]", wikilink("javascript%3Ago%28%29", "javascript:go()")),
    ("[[1]](a.md)", '<p><a href="a.md">[1]</a></p>'),
    ("![[my map.png|200]]", '<p><img alt="my map" class="wikilink" src="my%20map.png" width="200"></p>'),
    ("![a|30](b.png)", '<p><img alt="a" src="b.png" width="30"></p>'),
    ("![[N#H]]", '<div class="embed" data-embed="N#H"></div>'),
    ("a ![[N]] b", '<p>a </p><div class="embed" data-embed="N"></div><p> b</p>'),
    (
        "a ^k\n\n- b ^m\n\n> c\n\n^n",
        '<p id="^k">a</p><ul><li id="^m">b</li></ul><blockquote id="^n"><p>c</p></blockquote>',
    ),
    ("> [!faq]- *Why*\n> b", callout("faq", "<em>Why</em>")),
    ("> [!lore]\n> b", callout("lore", "Lore")),
    ("```ad-tip\ntitle: T\nb\n```", callout("tip", "T")),
    ("==**a**== b == c", "<p><mark><strong>a</strong></mark> b == c</p>"),
]
JEKYLL = [
    ("# H\n{: .no_toc }", '<h1 class="unlisted">H</h1>'),
    ("{: .x #y}\n> a", '<blockquote class="x" id="y"><p>a</p></blockquote>'),
    ("- a\n  {: .x}\n- b\n{: .y}", '<ul class="y"><li class="x">a</li><li>b</li></ul>'),
    ("*a*{: .x onclick='go()'}", '<p><em class="x">a</em></p>'),
    ('![a](b){:height="60%" width="60%"}', '<p><img alt="a" src="b" width="60%"></p>'),
    ("1. Stand-in\n{:toc}", CONTENTS),
    ("- a\n- b\n{:toc}", f"{CONTENTS}<ul><li>a</li><li>b</li></ul>"),
    ("[TOC]\n\n[[_TOC_]]\n\n{:toc}", CONTENTS * 3),
    ("a\n: b\n: c\n\nd\n\n: e", "<dl><dt>a</dt><dd>b</dd><dd>c</dd><dt>d</dt><dd>e</dd></dl>"),
    ("| a | b |", "<table><tbody><tr><td>a</td><td>b</td></tr></tbody></table>"),
    ('<div markdown="1">*a*</div>', '<div markdown="1"><p><em>a</em></p></div>'),
    ("*[HP]: Hit points", '<p class="note"><strong>HP</strong> Hit points</p>'),
    ('!!! tip "T"\n    b', callout("tip", "T")),
    (":::tip[T]\nb\n:::", callout("tip", "T")),
]
PANDOC = [
    (f"Table: T\n\n{TABLE}", f"<table><caption>T</caption>{ROWS}</table>"),
    (f"{TABLE}\n\n: *T*", f"<table><caption><em>T</em></caption>{ROWS}</table>"),
    (f"x\n\n: T\n\n{TABLE}", f"<p>x</p><table><caption>T</caption>{ROWS}</table>"),
    (f"{TABLE}\n\nTable: T\n\n{TABLE}", f"<table>{ROWS}</table><table><caption>T</caption>{ROWS}</table>"),
    (f"{TABLE}\n\nTable: T\n\n" * 2, f"<table><caption>T</caption>{ROWS}</table>" * 2),
    ("+---+\n| a |\n+===+\n| b |\n+---+", f"<table>{ROWS}</table>"),
    ('::: {.x #y k="v"}\na\n:::', '<div class="x" id="y"><p>a</p></div>'),
    (
        "  d4  Find\n----  -----\n 1-3  *Old* rope\n   4",
        "<table><thead><tr><th>d4</th><th>Find</th></tr></thead>"
        "<tbody><tr><td>1-3</td><td><em>Old</em> rope</td></tr><tr><td>4</td><td></td></tr></tbody></table>",
    ),
    ("Some prose\n--- --- ---\nmore", "<p>Some prose</p><hr><p>more</p>"),
    ("| a\n| b", "<p>a<br>\nb</p>"),
    ('\\page\n{{name}} {{die("d8")}}', '<div class="page-break"></div><p>{{name}} {{die("d8")}}</p>'),
    ("# H {-}", "<h1>H</h1>"),
    ("[a]{.smallcaps} 2^nd^ H~2~O", '<p><span class="smallcaps">a</span> 2<sup>nd</sup> H<sub>2</sub>O</p>'),
    ("![a](b){width=2in}", '<p><img alt="a" src="b" style="width: 2in"></p>'),
    ("2--3 a---b c -- d *e*--f", "<p>2–3 a—b c – d <em>e</em>–f</p>"),
    ("a\n\\page\n\\column\nb", '<p>a</p><div class="page-break"></div><div class="column-break"></div><p>b</p>'),
]


@pytest.mark.parametrize(("text", "expected"), GITHUB + OBSIDIAN + JEKYLL + PANDOC)
def test_markup(text, expected):
    root, problems = read(text)
    assert (markup_of(root), problems) == (expected, [])


@pytest.mark.parametrize(
    "text",
    [
        "--flag (--other) -8--5 +2--1 a --> b <-- c ----",
        "$5 and $10, $5-$10, 5$/10$, $$ or $$$",
        "x^2+y^2, 10 ^2, 1~3,4~6",
        "roll d%% or d%%, and 50%% of them",
        "d{.x} {:)} {{name}} [[ ]]",
        "!!! Danger ahead",
    ],
)
def test_look_alikes_stay_as_typed(text):
    root, problems = read(text)
    assert (root.text_content(), len(root[0]), problems) == (text, 0, [])


def test_code_and_escapes_keep_their_hyphens():
    assert words_of(read(r"`a--b` <kbd>c--d</kbd> e\-\-f g\--h")[0]) == "a--b c--d e--f g--h"


def test_a_table_file_keeps_its_text_as_typed():
    cell = '"a" 2--3 [[loot]] ![[b]] $x$ :game_die:'
    root, problems = read(f"| d2 |\n|---|\n| {cell} %%secret%% |", is_table_file=True)
    assert (root.find(".//td").text, problems) == (cell, [])


def test_a_row_of_dashes_is_kept_where_it_may_be_a_result():
    assert len(read("| a |\n|---|\n| b |\n| --- |")[0].findall(".//td")) == 2
    text = "| a | b |\n|---|---|\n| c | d |\n|---|---|"
    assert [len(read(text, is_table_file=is_file)[0].findall(".//td")) for is_file in (False, True)] == [2, 4]


def test_the_bar_of_an_alias_parts_no_cells():
    root, problems = read("| a | b |\n|---|---|\n| [[A|x]] | [[B\\|y]] |")
    assert ([(link.get("href"), link.text) for link in root.iter("a")], problems) == ([("A", "x"), ("B", "y")], [])


@pytest.mark.parametrize(
    ("text", "is_inline"),
    [
        ("Pay ![a](b)", True),
        ("# [![a](b)](#c) Title", True),
        ("- <img src=b> each", True),
        ("| a |\n|---|\n| 2 ![a](b) |", True),
        ("| a | c |\n|---|---|\n| 2 | ![a](b) |", False),
        ("![a](b) ![c](d)", False),
        ("![a](b)  \nCaption", False),
        ("- ![a](b)\n  - words", False),
        ('<img src=b align="right"> words', False),
        ("![a](b){.half} words", False),
    ],
)
def test_a_picture_beside_words_is_inline(text, is_inline):
    assert ("inline" in read(text)[0].find(".//img").classes) == is_inline


@pytest.mark.parametrize(
    ("text", "words", "dialect"),
    [
        ('{% include a.html content="Kept" %}\n{% if x %}\nalso\n{% endif %}', "Kept also", "Liquid"),
        ("---\ntitle: T\n---\n{{ page.title }}{% comment %}\nno\n{% endcomment %}", "T", "Liquid"),
        ("a{::comment}no{:/comment}", "a", "Liquid"),
        ("{{ 7*7 }} {% if x %}a{% endif %}", "{{ 7*7 }} {% if x %}a{% endif %}", "Liquid"),
        (
            "{{monster,frame\n## Orc\n**AC** :: 9 {{pen,color:red bad}}\n:\n}}\n{{wide\na\n}}",
            "Orc AC 9 bad a",
            "Homebrew",
        ),
        ("```mermaid\na-->b\n```\n```mermaid\nc\n```", "a-->b c", "Mermaid"),
        ("```dataview\nLIST\n```\n`= this.hp + 1`", "LIST = this.hp + 1", "Dataview"),
        (r"$\hat a_1 * b_2$ and $$\binom{c}{d}$$", r"\hat a_1 * b_2 and \binom{c}{d}", "maths"),
        (":FasHouse: a :material-sword:{ .big } b", "a b", "icon"),
        ("a {{ author }} {{ site.data.x | size }}", "a {{ author }} {{ site.data.x | size }}", "variables"),
        ("{{#include a.rs}}", "{{#include a.rs}}", "mdBook"),
        ("@UUID[Actor.a]", "@UUID[Actor.a]", "Foundry"),
        ("{@dice 1d6}", "{@dice 1d6}", "5etools"),
        (r"\vspace{2cm}", r"\vspace{2cm}", "TeX"),
        ("`INPUT[number:hp]`", "INPUT[number:hp]", "Meta Bind"),
        ("`dice: [[Loot^a]]`", "dice: [[Loot^a]]", "Dice Roller"),
        ("```{=openxml}\n<w:p/>\n```\na", "a", "openxml"),
        ("a <% tp.date.now() %> b", "a b", "Templater"),
        ('{{< hint title="Mind" >}}\na\n{{< /hint >}} {{% b %}}', "Mind a", "Hugo"),
        ("![[a.pdf]] ![[b.mp3]]", "a.pdf b.mp3", "embedded"),
        ("<stat-line>a</stat-line> <stat-line>b</stat-line>", "a b", "<stat-line>"),
        ("+-+-+\n| a |\n+-+-+", "+-+-+ | a | +-+-+", "grid"),
    ],
)
def test_what_is_not_supported_keeps_its_words_and_warns_once(text, words, dialect):
    root, [problem] = read(text)
    assert (words_of(root), problem.warning, dialect in problem.cause) == (words, True, True)


def test_liquid_in_an_address_gives_its_path():
    root, _ = read("[a]({{ site.baseurl }}/a) [b]({% link b.md %}) [c]({{ '/c' | relative_url }})")
    assert [link.get("href") for link in root.iter("a")] == ["/a", "/b.md", "/c"]


@pytest.mark.parametrize(
    ("text", "words", "line"),
    [("|a|b|\n|-|-|\n|1|2|3|", "a b 1 2 | 3", 3), ("a\n\n::: box\nb", "a b", 3), ("a\n:::", "a", 2)],
)
def test_a_slip_stops_a_table_file_and_check_but_not_a_book(text, words, line):
    root, [problem] = read(text)
    assert (words_of(root), problem.line, type(problem)) == (words, line, StrictWarning)
    assert [each.warning for each in read(text, is_table_file=True)[1]] == [False]


def test_an_unclosed_block_ends_at_the_next_chapter():
    assert [child.tag for child in read("::: box\na\n# H\nb")[0]] == ["div", "h1", "p"]


@pytest.mark.parametrize("tag", ["<b>", "<details>\n", "<center>\n", '<span class="x">'])
def test_an_unclosed_tag_is_left_out(tag):
    root, [problem] = read(f"{tag}a")
    assert (words_of(root), problem.warning, "never closed" in problem.cause) == ("a", True, True)


def test_the_samples_print_no_markup():
    root, problems = read((SAMPLES / "obsidian-note.md").read_text("utf-8"))
    assert words_of(root) == "Inn Loose step It creaks. See Cellar and below . Marked and struck . Pay Cellar Damp."
    assert problems == []
    root, problems = read((SAMPLES / "site-markup.md").read_text("utf-8"))
    blocks = "address h1 nav details p p table dl p div p"
    assert (" ".join(child.tag for child in root), root.get("data-title"), problems) == (blocks, "Fens: a guide", [])
    assert not set("{}<>*^\\") & set(root.text_content())
