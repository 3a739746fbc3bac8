"""A Word file gives the tree that the same book in Markdown does."""

import re
from base64 import b64decode
from io import BytesIO

import pytest
from docx.enum.style import WD_STYLE_TYPE
from docx.shared import Inches
from lxml.html import tostring
from PIL import Image

from rulepress.markup import parse_markdown
from rulepress.reporting.problems import Report
from rulepress.word import parse_word
from word_files import Word, elements, field, p, r, text_box

BOLD = "<w:b/>"
CENTRED = '<w:jc w:val="center"/>'
BREAK = '<w:r><w:br w:type="page"/></w:r>'


def tree(word):
    return parse_word(bytes(word), "book", Report())


def html(root):
    markup = "".join(tostring(block, encoding="unicode") for block in root)
    return re.sub(r' data-line="\d+"|\n', "", markup)


def is_like(word, markdown):
    assert html(tree(word)) == html(parse_markdown(markdown, "book", Report()))
    return True


def item(text, list_id, depth=0, style=""):
    return p(text, style=style, more=f'<w:numPr><w:ilvl w:val="{depth}"/><w:numId w:val="{list_id}"/></w:numPr>')


def kind(number, *levels):
    inside = "".join(
        f'<w:lvl w:ilvl="{depth}"><w:start w:val="1"/><w:numFmt w:val="{form}"/><w:lvlText w:val="{text}"/></w:lvl>'
        for depth, (form, text) in enumerate(levels)
    )
    return (
        f'<w:abstractNum w:abstractNumId="{number}">{inside}</w:abstractNum>'
        f'<w:num w:numId="{number}"><w:abstractNumId w:val="{number}"/></w:num>'
    )


def test_title_headings_emphasis_and_quotations():
    word = Word(
        p("Saltmere", style="Title"),
        p("Combat", style="Heading1"),
        p(r("H", BOLD), r("P: ", BOLD), "4, ", r("wet", "<w:i/>"), r(" gone", "<w:strike/>")),
        p(),
        p("Hush.", style="Quote"),
        p("Rounds", style="Heading3"),
    )
    assert is_like(word, "# Saltmere\n\n## Combat\n\n**HP:** 4, *wet* ~~gone~~\n\n> Hush.\n\n### Rounds")
    assert tree(word).get("data-title") == "Saltmere"


def test_text_that_looks_like_markup_stays_text():
    typed = "*a* &lt;b&gt; {{ c }} [d](e) %%f%% \ufdd2break\ufdd3"
    assert tree(Word(p(typed))).text_content() == "*a* <b> {{ c }} [d](e) %%f%% \ufffdbreak\ufffd"


def test_headings_by_translated_name_by_descent_and_by_outline_level():
    word = Word()
    first = word.style("Überschrift 1")
    styles = (first, word.style("Room", word.document.styles["Heading 2"]))
    for style in styles:
        word.document.add_paragraph("Name", style)
    assert is_like(word.add(p("Last", more='<w:outlineLvl w:val="2"/>')), "# Name\n\n## Name\n\n### Last")


def test_short_bold_larger_lines_are_headings_only_where_no_style_makes_any():
    def line(text, size):
        return p(r(text, f'{BOLD}<w:sz w:val="{size}"/>'))

    body = p("The marsh is wide, and nobody who has crossed it cares to say how.")
    blocks = (line("Fen", 48), line("Travel", 32), body, line("Boats", 26), line("Note", 22), line("Food", 32), body)
    assert [each.tag for each in tree(Word(*blocks))] == ["h1", "h2", "p", "h3", "p", "h2", "p"]
    assert [each.tag for each in tree(Word(p("Real", style="Heading1"), *blocks[1:3]))] == ["h1", "p", "p"]


@pytest.mark.parametrize("name", ["Secret", "Read Aloud", "Sidebar", "Stats"])
def test_a_named_style_is_that_block(name):
    word = Word()
    style = word.style(name)
    style.font.italic = True
    word.document.add_paragraph("One.", style)
    word.document.add_paragraph("Two.", word.style("Mine", style))
    assert is_like(word.add(p("Out.")), f"::: {name.lower().replace(' ', '-')}\nOne.\n\nTwo.\n:::\n\nOut.")


def test_what_belongs_to_a_secret_is_secret():
    word = Word(p("Plot.", text_box(p("Boxed."), p("Twice.")), style="Secret"), item("Item.", 1, style="Secret"))
    word.style("Secret")
    word.style("Secret Char", kind=WD_STYLE_TYPE.CHARACTER)
    word.add(p("Open ", r("shut", '<w:rStyle w:val="SecretChar"/>')))
    root = tree(word)
    for secret in root.find_class("secret"):
        secret.drop_tree()
    assert root.text_content() == "Open "


def test_lists_have_the_numbers_that_word_shows():
    again = '<w:lvlOverride w:ilvl="0"><w:startOverride w:val="7"/></w:lvlOverride>'
    word = Word(
        *(item("a", 1), item("b", 1, 1), item("c", 1, 1), item("d", 1), p("Then."), item("e", 1), item("f", 1, 1)),
        *(p("Anew."), item("g", 9), item("Crypt", 2, style="Heading1"), item("h", 2, 1), item("i", 0)),
    ).numbering(
        kind(1, ("decimal", "%1."), ("lowerLetter", "%2."))
        + kind(2, ("upperRoman", "%1."), ("decimal", "%1.%2"))
        + f'<w:num w:numId="9"><w:abstractNumId w:val="1"/>{again}</w:num>'
    )
    lettered = '<ol style="list-style-type: lower-alpha">'
    assert html(tree(word)) == (
        f"<ol><li>a{lettered}<li>b</li><li>c</li></ol></li><li>d</li></ol><p>Then.</p>"
        f'<ol start="3"><li>e{lettered}<li>f</li></ol></li></ol><p>Anew.</p><ol start="7"><li>g</li></ol>'
        "<h1>I. Crypt</h1><ol><li style='list-style-type: \"I.1\u00a0\"'>h</li></ol><p>i</p>"
    )


def test_typed_numbers_and_bullets_are_lists():
    word = Word(p("1. Fog"), p("2. Rain"), p("Or:"), p("• Sun"), p("• Hail"), p("Then:"), p("5. Alone"))
    assert is_like(word, "1. Fog\n2. Rain\n\nOr:\n\n- Sun\n- Hail\n\nThen:\n\n5\\. Alone")


def test_tables_have_heads_and_merged_cells():
    word = Word()
    word.table(("d2", "Sky"), ("1", "Fog"), ("2", "Rain"))
    assert is_like(word, "| d2 | Sky |\n|-|-|\n| 1 | Fog |\n| 2 | Rain |")
    table = (word := Word()).table(("A", "B", "C"), ("tall", "wide", ""), ("", "x", "y"))
    table.cell(1, 0).merge(table.cell(2, 0))
    table.cell(1, 1).merge(table.cell(1, 2))
    table.rows[1]._tr.addnext(elements('<w:bookmarkStart w:name="between"/>')[0])
    rows = '<tr><td rowspan="2">tall</td><td colspan="2">wide</td></tr><tr><td>x</td><td>y</td></tr>'
    assert html(tree(word).find("table/tbody")) == rows


def test_a_text_box_and_a_table_of_one_cell_are_boxes_that_print_once():
    word = Word(p("Before.", text_box(p("One."), p("Two."))))
    word.table(("Three.",)).cell(0, 0).add_paragraph("Four.")
    assert is_like(word, "Before.\n\n::: box\nOne.\n\nTwo.\n:::\n\n::: box\nThree.\n\nFour.\n:::")


def test_footnotes_and_endnotes_are_our_footnotes():
    calls = ('<w:r><w:footnoteReference w:id="1"/></w:r>', " and", '<w:r><w:endnoteReference w:id="1"/></w:r>')
    word = Word(p("Salt", *calls)).notes("footnote", p(" Sea.")).notes("endnote", p("End."))
    assert is_like(word, "Salt[^a] and[^b]\n\n[^a]: Sea.\n\n[^b]: End.")


def test_page_breaks_stay_but_make_no_blank_page():
    word = Word(p(BREAK), p("a", BREAK, "b"), p(BREAK), p("c", more="<w:pageBreakBefore/>"), p(BREAK))
    assert is_like(word, "a\n\n\\page\n\nb\n\n\\page\n\nc")


def test_words_contents_go_and_its_references_become_links():
    entries = r("Combat 3") + "</w:p><w:p>" + field("PAGEREF _Toc1", r("4"))
    word = Word(
        p("Contents", style="Heading1"),
        p(field("TOC \\o", entries)),
        p('<w:bookmarkStart w:name="_Ref1"/>', "Combat", style="Heading1"),
        p(field("REF _Ref1 \\h", r("Combat")), ", page ", field("PAGEREF _Ref1", r("99"))),
        p(f'<w:fldSimple w:instr="SEQ Table">{r("1")}</w:fldSimple>', field('HYPERLINK "https://a.example"', r("b"))),
    )
    assert html(tree(word)) == (
        '<h1 id="place-1">Combat</h1><p><a href="#place-1">Combat</a>, page '
        '<a class="page" data-before="" data-after="" href="#place-1"></a></p><p>1<a href="https://a.example">b</a></p>'
    )


def test_signs_and_equations_keep_their_meaning():
    half = "<m:f><m:num><m:r><m:t>a+b</m:t></m:r></m:num><m:den><m:r><m:t>2</m:t></m:r></m:den></m:f>"
    word = Word(p(r("\uf0b3", '<w:rFonts w:ascii="Symbol"/>'), f"<m:oMath>{half}</m:oMath>"))
    assert tree(word).text_content() == "≥(a+b)/2"


def test_a_picture_has_its_size_and_only_the_part_that_word_shows():
    picture = Image.new("RGB", (40, 20), "red")
    picture.paste("blue", (0, 0, 10, 20))
    picture.save(saved := BytesIO(), "BMP")
    word = Word()
    inline = word.document.add_picture(saved, width=Inches(2))._inline
    inline.find(".//{*}blip").addnext(elements('<a:srcRect l="25000" b="50000"/>')[0])
    shown = tree(word).find("p/img")
    cropped = Image.open(BytesIO(b64decode(shown.get("src").partition(",")[2])))
    assert (shown.get("width"), cropped.size, cropped.getcolors()) == ("192", (30, 10), [(300, (255, 0, 0))])


def test_a_break_that_only_tidied_words_own_page_goes():
    def breaks(*before):
        sections = (p(BREAK) * (each in before) + p("Part", style="Heading2") + p("Fog. " * 500) for each in range(5))
        return len(tree(Word(p("Book", style="Heading1"), *sections)).find_class("page-break"))

    assert (breaks(2), breaks(1, 2, 3, 4)) == (0, 4)


def test_a_title_page_gives_the_subtitle_and_contents_made_by_hand_go():
    links = (p(f'<w:hyperlink w:anchor="a">{r("Combat")}</w:hyperlink>', " ... 3") for _ in range(4))
    chapter = p('<w:bookmarkStart w:name="a"/>', "Combat", style="Heading1")
    root = tree(Word(p("Fen", style="Title"), p("A wet game"), p(BREAK), p("Contents"), *links, chapter))
    assert (root.get("data-subtitle"), [each.tag for each in root]) == ("A wet game", ["h1", "p", "h2"])


def test_a_run_of_links_stays_where_there_are_no_headings():
    links = (p(f'<w:hyperlink w:anchor="a">{r("Go north")}</w:hyperlink>') for _ in range(4))
    assert len(tree(Word(*links, p('<w:bookmarkStart w:name="a"/>', "A cave."))).findall(".//a")) == 4


@pytest.mark.parametrize(("typed", "look"), [("// {}", ""), ("== {} ==", ""), ("{}", BOLD), ("{!s}", "upper")])
def test_with_nothing_larger_lines_of_one_look_are_the_headings(typed, look):
    names = [each.upper() if look == "upper" else each for each in ("Setup", "Combat", "Winning")]
    word = Word(*(p(r(typed.format(name), look * (look == BOLD))) + p("Some words.") for name in names))
    assert [each.text.strip() for each in tree(word).iter("h1")] == names


def test_a_run_of_bold_lines_or_labels_makes_no_headings():
    run = [p(r(name, BOLD)) for name in ("Rope", "Lamp", "Oil", "Pole")]
    labels = [p(r(f"Cost: {number}", BOLD)) + p("Words.") for number in range(4)]
    assert not tree(Word(*run, p("Words."), *labels)).findall("h1")


@pytest.mark.parametrize(("uses", "printed"), [(1, 1), (3, 0)])
def test_parchment_behind_every_page_is_left_out_but_one_picture_behind_is_not(uses, printed):
    word = Word()
    saved = BytesIO()
    Image.new("RGB", (40, 40), "tan").save(saved, "PNG")
    for _ in range(uses):
        drawing = word.document.add_paragraph("Fog.").add_run().add_picture(saved, Inches(8))._inline
        drawing.tag = drawing.tag.replace("inline", "anchor")
        drawing.set("behindDoc", "1")
        drawing.extend(elements("<wp:wrapNone/>"))
    report = Report()
    assert len(parse_word(bytes(word), "book", report).findall(".//img")) == printed
    assert any("behind several pages" in each.cause for each in report.problems) == (not printed)


def test_underlined_lines_are_headings_below_the_larger_ones():
    large = BOLD + '<w:sz w:val="36"/>'
    parts = [p(r(name, '<w:u w:val="single"/>')) + p("Some words of the rules.") for name in "ABC"]
    root = tree(Word(p(r("One", large)), *parts, p(r("Two", large)), p("The end.")))
    assert [each.tag for each in root if each.tag != "p"] == ["h1", "h2", "h2", "h2", "h1"]


@pytest.mark.parametrize(("inches", "side"), [(0.2, "left"), (5, "right")])
def test_a_small_picture_dragged_to_one_side_floats_there(inches, side):
    word = Word()
    saved = BytesIO()
    Image.new("RGB", (40, 40)).save(saved, "PNG")
    drawing = word.document.add_paragraph("Fog.").add_run().add_picture(saved, Inches(1))._inline
    drawing.tag = drawing.tag.replace("inline", "anchor")
    place = f'<wp:positionH relativeFrom="margin"><wp:posOffset>{Inches(inches)}</wp:posOffset></wp:positionH>'
    drawing.extend(elements(f"{place}<wp:wrapTight/>"))
    assert tree(word).find(".//img").get("align") == side


@pytest.mark.parametrize(("second", "title"), [("Object", "FEN WARS"), ("OBJECT", None)])
def test_a_first_line_that_alone_is_in_capitals_is_the_title(second, title):
    assert tree(Word(p("FEN WARS"), p(second), *[p("Some words.")] * 8)).get("data-title") == title


def test_an_indented_line_that_introduces_a_list_is_no_part_of_the_one_above():
    word = Word(item("a", 1), p("Notes:", more='<w:ind w:left="360"/>'), item("b", 1))
    assert [each.tag for each in tree(word.numbering(kind(1, ("bullet", "•"))))] == ["ul", "p", "ul"]


def test_title_and_subtitle_that_head_many_sections_rank_by_size_and_a_listed_contents_goes():
    def line(text, style, size):
        return p(r(text, f'<w:sz w:val="{size}"/>'), style=style) + p("Words.")

    sections = [line(name, "Title", 40) + line(f"{name}s", "Subtitle", 30) for name in "ABCD"]
    word = Word(p("Contents"), *(item(name, 1) for name in "ABCD"), line("Part", "Heading1", 56), *sections)
    root = tree(word.numbering(kind(1, ("decimal", "%1."))))
    assert [each.tag for each in root if each.text != "Words."] == ["h1", *["h2", "h3"] * 4]


def test_headings_that_start_words_pages_are_chapters():
    chapters = (p(BREAK) + p(name, style="Heading1") + p("Part", style="Heading2") + p("Fog.") for name in "ABCD")
    root = tree(Word(p("Fen", style="Title"), *chapters))
    assert [each.tag for each in root] == ["h1", *["h1", "h2", "p"] * 4]


def test_text_boxes_in_rows_and_columns_are_one_table():
    def box(left, top):
        place = "".join(
            f"<wp:position{way}><wp:posOffset>{at}</wp:posOffset></wp:position{way}>"
            for way, at in (("H", left * 1000 + top), ("V", top))
        )
        words = f"<w:txbxContent>{p(f'{left} {top}')}</w:txbxContent>"
        return f'<w:r><w:drawing><wp:anchor>{place}<wp:extent cx="900"/>{words}</wp:anchor></w:drawing></w:r>'

    root = tree(Word(p(*(box(left, top) for left in (3, 1, 2) for top in (2, 1)))))
    assert [[cell.text for cell in row] for row in root.iter("tr")] == [["1 1", "2 1", "3 1"], ["1 2", "2 2", "3 2"]]


def test_breaks_go_from_a_book_that_was_paged_by_hand():
    sections = (p(BREAK) * (each % 2) + p("Part", style="Heading2") + p("Fog.") for each in range(8))
    assert not tree(Word(p("Book", style="Heading1"), *sections)).find_class("page-break")


def test_plain_numbered_lines_above_text_are_headings():
    lines = (p(title) + p("Fog lies on the fen.") for title in ("1. Setup", "2. Play", "2.1 Moving", "3. Winning"))
    assert [each.tag for each in tree(Word(*lines))[::2]] == ["h1", "h1", "h2", "h1"]


def test_the_scraps_of_a_converted_pdf_are_joined():
    scraps = [("The fer", 0), ("ry ", 0), ("crosses", 0), ("at dusk.", 1)]
    boxes = "".join(
        f'<a:wsp><a:spPr><a:xfrm><a:off y="{2 * turn + top}"/></a:xfrm></a:spPr>'
        f"<w:txbxContent>{p(words)}</w:txbxContent></a:wsp>"
        for turn in range(3)
        for words, top in scraps
    )
    [box] = tree(Word(p(f"<w:r><w:drawing><wp:inline>{boxes}</wp:inline></w:drawing></w:r>")))
    assert [each.text for each in box] == ["The ferry crosses at dusk."] * 3


def test_captions_that_were_spaced_under_pictures_go_with_them():
    word = Word()
    row = word.document.add_paragraph()
    for _ in range(2):
        saved = BytesIO()
        Image.new("RGB", (9, 9)).save(saved, "PNG")
        row.add_run("\t").add_picture(saved, width=Inches(1))
    word.document.add_paragraph("Before\t\tAfter the move")
    [table] = tree(word)
    assert [cell.text_content() for cell in table.xpath(".//td[img]")] == ["Before", "After the move"]


def test_a_map_drawn_as_a_table_has_no_head():
    square = f"<w:tc>{p(r('Fen', BOLD), more=CENTRED)}</w:tc>"
    [table] = tree(Word(f"<w:tbl>{f'<w:tr>{square * 3}</w:tr>' * 3}</w:tbl>"))
    assert (table.get("class"), len(table.findall("tbody/tr"))) == ("board", 3)


def test_a_heading_typed_a_point_too_large_ranks_with_its_fellows():
    sizes = [28, 28, 30, 28, 28, 28, 40]
    word = Word(p("Words."), *(p(r("Phase", f'<w:sz w:val="{size}"/><w:b/>')) + p("More words.") * 3 for size in sizes))
    assert [each.tag for each in tree(word) if each.tag != "p"] == [*["h2"] * 6, "h1"]


@pytest.mark.parametrize("sign", ["***", "--", "~~~"])
def test_lines_between_signs_are_headings_and_the_odd_break_before_one_goes(sign):
    sections = (p(BREAK) * (n % 3 == 2) + p(f"{sign} Eel {n} {sign}") + p("It bites.") for n in range(9))
    root = tree(Word(p("Fen", style="Title"), *sections))
    assert [each.text for each in root.iter("h2")] == [f"Eel {n}" for n in range(9)]
    assert root.find("div") is None


def test_a_lone_first_heading_is_not_left_on_a_page_by_itself():
    word = Word(p("Fen", style="Heading1"), p(BREAK), p("Eels", style="Heading2"), p("They bite."))
    assert is_like(word, "# Fen\n\n## Eels\n\nThey bite.")


def test_italic_lines_above_any_heading_are_headings_under_a_bold_title():
    sections = (p(r(name, "<w:i/>")) + p("It is wet there.") for name in ("Mud", "Ice", "Reeds"))
    root = tree(Word(p(r("Fen", BOLD)), *sections, p(r("The end.", BOLD))))
    assert [(each.tag, each.text_content()) for each in root.iter("h1", "h2")] == [
        ("h1", "Fen"),
        *(("h2", name) for name in ("Mud", "Ice", "Reeds")),
    ]


def test_a_contents_that_was_never_filled_in_takes_its_heading_with_it():
    steps = '<w:fldChar w:fldCharType="begin"/><w:instrText>TOC</w:instrText><w:fldChar w:fldCharType="end"/>'
    word = Word(p("Contents", style="Heading1"), p(f"<w:r>{steps}</w:r>"), p("Mud", style="Heading1"), p("Wet."))
    assert is_like(word, "# Mud\n\nWet.")


@pytest.mark.parametrize(("first", "heads"), [("1d4 cold", 0), ("Harm", 1)])
def test_a_first_row_that_gives_dice_like_the_next_is_no_head(first, heads):
    rows = "".join(f"<w:tr><w:tc>{p('Eel')}</w:tc><w:tc>{p(cell)}</w:tc></w:tr>" for cell in (first, "1d6 cold"))
    assert len(tree(Word(f"<w:tbl>{rows}</w:tbl>")).findall("table/thead")) == heads


def test_a_plus_that_became_a_bullet_still_prints():
    word = Word(item("2 to hit", 1))
    word.numbering(kind(1, ("bullet", "+")))
    [listed] = tree(word)
    assert "+" in listed[0].get("style")


def test_a_title_after_several_headings_is_one_of_them():
    sections = (p(name, style="Heading1") + p("Wet.") for name in "ABC")
    root = tree(Word(*sections, p("Prices", style="Title"), p("Dear.")))
    assert (root.get("data-title"), len(root.findall("h1"))) == (None, 4)


def test_a_cover_page_that_is_laid_out_in_a_table_gives_lines():
    word = Word()
    word.table(["Fen"], ["By Ann"])
    word.add(p("Fen", style="Title"), p("Mud", style="Heading1"), p("Wet."))
    assert [(each.tag, each.text_content()) for each in tree(word)][:2] == [("p", "By Ann"), ("h1", "Fen")]


def test_sentences_left_in_a_headings_style_are_prose():
    prose = "These boats are slow and leak badly. They are the only way to cross the fen in winter."
    assert [each.tag for each in tree(Word(p("Boats", style="Heading1"), p(prose, style="Heading1")))] == ["h1", "p"]
