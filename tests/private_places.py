"""Every place in a source that is private. To add one, write a function and mark it `@place`.

It is given a `Plot`, writes the files that it needs, and returns any Markdown for the page that all kinds print.
`plot.secret()` is a word that must reach no output, and `plot.shown()` one that must be printed.
"""

import json
import random
import string
from io import BytesIO

from openpyxl.comments import Comment
from openpyxl.styles import Font
from PIL import Image, PngImagePlugin

from awkward import drawing, table
from private_places_in_word import word_file
from projects import HEAD, document
from rulepress.disk.resources import TEMPLATES
from workbooks import cell, ods_of, row, xlsx

SEED = 20
KINDS = ("zine", "screen", "handout", "pocket", "cards")
PLACES = []


def place(function):
    PLACES.append(function)
    return function


class Plot:
    """Two of one `seed` differ only in their secrets."""

    def __init__(self, write, seed, secrets_seed):
        self.write = write
        self.chance = random.Random(seed)
        self._secrets = random.Random(secrets_seed)
        self.secrets = {}
        self.printed = {}
        self.place = ""
        # What to add to game.toml, and to the project's style sheet.
        self.toml = ""
        self.css = ""

    def secret(self):
        return self._word(self._secrets, self.secrets)

    def shown(self):
        return self._word(self.chance, self.printed)

    def _word(self, chance, known):
        word = "q" + "".join(chance.choices(string.ascii_lowercase, k=9))
        known[word] = self.place
        return word


def planted(write, secrets_seed, places=PLACES, kinds=KINDS):
    plot = Plot(write, SEED, secrets_seed)
    blocks = []
    for place in plot.chance.sample(places, len(places)):
        plot.place = place.__name__
        blocks.append(place(plot) or "")
    write("page.md", "# All\n\n## Entry\n\n" + "\n\n".join(blocks))
    documents = "".join(document(kind, kind, content="page.md") + "flow = true\n" for kind in kinds)
    write("own.css", plot.css)
    write("game.toml", HEAD + '[style]\ncss = "own.css"\n' + plot.toml + documents)
    return plot


def roll_table(word):
    return table(["d4", "Who"], ["1-3", word()], ["4", word()])


@place
def sections_that_are_not_embedded(plot):
    public = f"## Public\n\n{plot.shown()}\n\n"
    stats = f"4 HP, 2 {plot.secret()}, d6\n\n{table(['Item', 'Price'], [plot.secret(), '3'])}"
    private = f"## {plot.secret()}\n\n{roll_table(plot.secret)}\n{stats}\nSee [[#{plot.secret()}]]: 5% know.\n\n"
    plot.write("gm.md", "# GM\n\n" + "".join(plot.chance.sample([public, private], 2)))
    return "![[gm#Public]]"


@place
def fields_that_are_not_looked_up_or_not_published(plot):
    plot.write("cast-note.md", f"---\nknown: {plot.shown()}\nplot: {plot.secret()}\n---\nmotive:: {plot.secret()}\n")
    plot.write("draft-note.md", f"---\ndraft: true\nknown: {plot.secret()}\n---\n")
    return "`= [[cast-note]].known` and `= [[draft-note]].known`"


@place
def rows_and_columns_that_tags_leave_out(plot):
    rows = [f"{plot.shown()},yes,{plot.secret()}", f"{plot.secret()},no,{plot.secret()}"]
    plot.write("npcs.csv", "\n".join(["Name,Known,Plot", *plot.chance.sample(rows, 2)]))
    plot.toml += '[tables.npcs]\nfile = "npcs.csv"\n'
    return '{% for n in rows("npcs") if n.known == "yes" %}\n- {{ n.name }}\n{% endfor %}'


@place
def all_of_a_foundry_table_but_its_results(plot):
    def unshown():
        return {"_id": plot.secret(), "img": f"worlds/{plot.secret()}.png", "flags": {plot.secret(): plot.secret()}}

    words = (
        f'<p title="{plot.secret()}">{plot.shown()} <img src="{plot.secret()}.png"><!-- {plot.secret()} --></p>'
        f'<section class="secret">{plot.secret()}</section><span style="display:none">{plot.secret()}</span>'
        f"@UUID[Actor.{plot.secret()}]{{{plot.shown()}}} @UUID[Item.{plot.secret()}] [[/r d4 # {plot.secret()}]]"
    )
    linked = {"type": "document", "name": plot.shown(), "documentUuid": f"RollTable.{plot.secret()}"}
    results = [{"text": words, "range": [1, 1], **unshown()}, {**linked, "range": [2, 2], **unshown()}]
    owners = {"ownership": {plot.secret(): 3}, "_stats": {"lastModifiedBy": plot.secret()}, "folder": plot.secret()}
    table = {"name": "Finds", "description": plot.secret(), "formula": "1d2", "results": results}
    plot.write("finds.json", json.dumps(table | owners | unshown()))
    plot.toml += '[tables.finds]\nfile = "finds.json"\n'
    return '{{ table("finds") }}'


@place
def columns_that_a_card_or_a_handout_leaves_out(plot):
    plot.write("cast.csv", f"Name,Plot,Copies\n{plot.shown()},{plot.secret()},1\n")
    plot.write("extras.csv", f"Name,Copies\n{plot.shown()},1\n{plot.secret()},0\n")
    plot.write("front.html", '<h1>{{ card.name }}</h1>{% if card.plot == "none" %}Safe{% endif %}')
    plot.write("form.md", "# {{ row.name }}")
    plot.toml += document("cast", "cards", table="cast.csv", front="front.html")
    plot.toml += document("forms", "handout", table="cast.csv", content="form.md")
    plot.toml += document("extras", "cards", table="extras.csv")


@place
def entries_that_are_not_picked(plot):
    others = f"{roll_table(plot.secret)}\n## {plot.secret()}\n\n9 HP, 1 {plot.secret()}, d8\n"
    plot.write("beasts.md", f"# Beasts\n\n{others}\n## Eel\n\n2 HP, 6 {plot.shown()}, d4\n")
    plot.toml += document("beasts", "cards", content="beasts.md", cards="Eel")


@place
def tables_that_are_only_asked_about_or_linked_to(plot):
    killer = plot.secret()
    plot.write("killer.csv", f"d4,Killer\n1 to 3,{killer}\n4,{plot.secret()}\n")
    plot.write("search.csv", f"d2,Find\n1,{plot.shown()}\n2,[[killer]]\n")
    plot.toml += '[tables.killer]\nfile = "killer.csv"\n[tables.search]\nfile = "search.csv"\n'
    commented = '<!-- {{ table("killer") }} -->'
    return f'{commented}\n\n{{{{ chance("killer", "{killer}") }}}} guess right.\n\n{{{{ table("search") }}}}'


@place
def settings(plot):
    chosen = plot.secret()
    plot.toml += f'[settings.traitor]\nchoices = ["{chosen}", "{plot.secret()}"]\n'
    return f'{{% if setting("traitor") == "{chosen}" %}}{plot.shown()}{{% else %}}{plot.secret()}{{% endif %}}'


@place
def hidden_and_concealed_cells(plot):
    def change(sheet):
        sheet.column_dimensions["C"].hidden = sheet.row_dimensions[3].hidden = True
        sheet["B4"].number_format = ";;;"
        sheet["A2"].comment = Comment(plot.secret(), plot.secret())

    def header():
        return ["Name", "Text", plot.secret()]

    secret = plot.secret
    rows = [header(), [plot.shown(), "Long", secret()], [secret(), secret(), secret()], ["Key", secret(), secret()]]
    plot.write("gear.xlsx", xlsx(rows, change=change))
    hidden = row(secret(), secret(), more='table:visibility="collapse"')
    plot.write("more.ods", ods_of(A=row("Name", "Text") + row(cell(plot.shown()), "Old") + hidden))
    plot.toml += '[tables.more]\nfile = "more.ods"\n' + document("gear", "cards", table="gear.xlsx")
    return '{{ table("more") }}'


@place
def comments(plot):
    def comment(between=" "):
        form = plot.chance.choice(["<!-- {} -->", "%%{}%%"])
        return form.format(f"{plot.secret()} 7{between}{plot.secret()}")

    blocks = [
        f"## Inn {comment()}",
        f"{plot.shown()} {comment(chr(10) * 2)}",
        f"- Keeper {comment(chr(10) * 2 + '  ')}",
        f"> Quiet {comment()}",
        f"It`s dark. %%{plot.secret()}%% Roll `d6`.",
        table(["d2", "Who"], ["1", f"Ann {comment()}"], ["2", "Bob"]),
        f"<!--\n{roll_table(plot.secret)}-->",
        f"[//]: # ({plot.secret()})",
        f"{{# {plot.secret()} #}}",
    ]
    return "\n\n".join(plot.chance.sample(blocks, len(blocks)))


@place
def hidden_html(plot):
    forms = ("<div hidden>{}</div>", '<p style="display: none">{} 3</p>', "<template>{}</template>")
    return "\n\n".join(form.format(plot.secret()) for form in forms)


@place
def pictures_metadata(plot):
    exif = Image.Exif()
    exif[0x013B] = plot.secret()
    exif.get_ifd(0x8825)[0x001C] = plot.secret().encode()
    notes = PngImagePlugin.PngInfo()
    notes.add_text("Comment", plot.secret(), zip=True)
    xmp = f"<x:xmpmeta>{plot.secret()}</x:xmpmeta>".encode()
    kinds = {"jpeg": {"comment": plot.secret(), "xmp": xmp}, "png": {"pnginfo": notes}, "webp": {"xmp": xmp}}
    for kind, more in kinds.items():
        file = BytesIO()
        Image.new("RGB", (600, 30), "teal").save(file, kind, exif=exif, **more)
        plot.write(f"photo.{kind}", file.getvalue())
    return "\n\n".join(f"![A photo](photo.{kind})" for kind in kinds)


@place
def drawings_hidden_layers(plot):
    layer = f'<g style="display:none"><text y="9">{plot.secret()}</text></g>'
    notes = f"<!-- {plot.secret()} --><metadata>{plot.secret()}</metadata>"
    plot.write("map.svg", drawing(f'{notes}<rect width="9" height="4"/>{layer}', 'viewBox="0 0 100 5"'))
    return "![A map](map.svg)"


@place
def what_a_drawing_paints_in_vain(plot):
    aside = f'<g transform="translate(300)"><text y="4" font-size="3">{plot.secret()}</text></g>'
    fogged = f'<text x="5" y="3" font-size="1">{plot.secret()}</text><rect width="50" height="5"/>'
    blurred = f'<g filter="url(#b)"><text x="300" y="4" font-size="3">{plot.secret()}</text></g>'
    blurred += '<filter id="b"><feGaussianBlur stdDeviation="1"/></filter>'
    plot.write("fog.svg", drawing(aside + blurred + fogged, 'viewBox="0 0 100 5"'))
    plot.write("wide.svg", drawing(f'<rect width="9" height="4"/>{aside}', 'viewBox="0 0 400 5"'))
    return '![Fog](fog.svg)\n\n{{ art("wide.svg", "The west", view="0 0 100 5") }}'


@place
def what_a_drawing_covers_or_matches(plot):
    def words(x, more="", text=None):
        return f'<text x="{x}" y="6" font-size="3" {more}>{text or plot.secret()}</text>'

    fogged = words(8) + '<ellipse cx="16" cy="5" rx="15" ry="9" fill="grey"/>'
    half = words(33, text=f'{plot.shown()} <tspan x="55">{plot.secret()}</tspan>') + '<path d="M54 0h24l1 9H53z"/>'
    matched = '<rect x="80" width="24" height="9" fill="tan"/>' + words(82, 'fill="tan"') + words(106, 'fill="white"')
    moved = words("20em") + words(0, 'style="transform: translateX(300px)"')
    moved += f'<marker id="m" overflow="visible">{words(0)}</marker><path d="M300 0h9" marker-end="url(#m)"/>'
    plot.write("blob.svg", drawing(fogged + half + matched + moved, 'viewBox="0 0 130 9"'))
    typed = f'<svg viewBox="0 0 130 9">{words(8)}<circle cx="16" cy="5" r="15"/></svg>'
    plot.write("typed.html", f"<h1>Typed</h1>{typed}")
    plot.toml += document("typed", "handout", content="typed.html")
    return "![Fog](blob.svg)"


@place
def pixels_under_a_drawings_fog(plot):
    picture = Image.new("L", (600, 30), 99)
    picture.putdata(plot.secret().encode())
    file = BytesIO()
    picture.save(file, "png")
    plot.write("scan.png", file.getvalue())
    fogged = '<image href="scan.png" width="100" height="5"/><circle r="20"/>'
    plot.write("scan.svg", drawing(fogged, 'viewBox="0 0 100 5"'))
    return "![A scan](scan.svg)"


@place
def erased_pixels(plot):
    for kind in ("png", "webp"):
        picture = Image.new("RGBA", (600, 30), "teal")
        picture.putdata([(letter, letter, letter, 0) for letter in plot.secret().encode()])
        file = BytesIO()
        picture.save(file, kind, lossless=True, exact=True)
        plot.write(f"erased.{kind}", file.getvalue())
    return "![Erased](erased.png) ![Erased](erased.webp)"


@place
def pictures_file_names(plot):
    names = [f"{plot.secret()}.png" for _ in range(5)]
    for shade, name in enumerate(names):
        file = BytesIO()
        Image.new("L", (600, 30), shade).save(file, "png")
        plot.write(name, file.getvalue())
    plot.css += f".backed {{ background: url({names[0]}) }}"
    plot.write("faces.csv", f"Name,Image\n{plot.shown()},{names[1]}\n")
    plot.toml += document("faces", "cards", table="faces.csv")
    return f"![]({names[2]})\n\n![[{names[3]}]]\n\n[![{names[4]}]({names[4]})]({names[4]})"


@place
def source_files_names(plot):
    chapter, embedded, rows, face = (plot.secret() for _ in range(4))
    file = BytesIO()
    Image.new("L", (20, 2)).save(file, "png")
    plot.write("coarse.png", file.getvalue())
    # The press warns of a coarse picture, by file and line.
    coarse = '<img src="coarse.png" alt="Coarse" style="width: 40mm">'
    plot.write(f"{embedded}.md", f"## Well\n\n{plot.shown()}^[Deep.]\n\n{coarse}\n\n{roll_table(plot.shown)}")
    plot.write(f"{chapter}.md", f"# Mill\n\n{plot.shown()}^[Old.]\n\n{coarse}\n\n![[{embedded}]]")
    plot.write(f"{rows}.csv", f"Name\n{plot.shown()}\nRope\n")
    plot.write(f"{face}.html", f"<h1>{{{{ card.name }}}}</h1>{coarse}")
    plot.toml += document("named", "zine", content=f"{chapter}.md") + "auto-layout = true\n"
    plot.toml += document("faced", "cards", table=f"{rows}.csv", front=f"{face}.html")


@place
def attributes(plot):
    plot.write("tagged.csv", f"Name,Plot\n{plot.shown()},{plot.secret()}\n")
    plot.write("tagged.html", '<h1 data-name="{{ card.plot }}" title="{{ card.plot }}">{{ card.name }}</h1>')
    plot.toml += document("tagged", "cards", table="tagged.csv", front="tagged.html")
    typed = f'<p data-gm="{plot.secret()}" data-title="{plot.secret()}" title="{plot.secret()}">{plot.shown()}</p>'
    return f'{typed}\n\n[A site](https://example.org "{plot.secret()}")'


@place
def what_css_hides(plot):
    plot.css += "@media print { .both { display: none } } @media screen { .both { display: none } }"
    plot.css += "aside, h6, .part .inner, :is(.zine, .screen, .handout, .pocket, .cards) .gm { display: none }"
    plot.css += ".clear { opacity: 0 } @media screen { .paper { display: none } }"
    blocks = [f'<p class="{name}">4 HP, 2 {plot.secret()}, d6</p>' for name in ("both", "inner", "gm", "clear")]
    blocks += [f"<aside>{plot.secret()}</aside>", f"###### {plot.secret()}", f'<p class="paper">{plot.shown()}</p>']
    blocks.append(table(["d2", "Who"], ["1", f'Ann <span class="gm">{plot.secret()}</span>'], ["2", "Bob"]))
    plot.css += ".pick > :first-child, .pick p:not(.open), .pick div:has(> b) { display: none }"
    plot.css += ".third td:nth-child(3) { display: none }"
    picked = f'<p class="open">{plot.secret()}</p><p class="open">{plot.shown()}</p><p>{plot.secret()}</p>'
    blocks.append(f'<div class="pick">{picked}<div><b>{plot.secret()}</b></div></div>')
    third = table(["d2", "Who", "Why"], ["1", "Cy", plot.secret()], ["2", "Di", plot.secret()])
    blocks.append(f"::: third\n{third}\n:::")
    styles = ("position: absolute; left: -9999px", "color: black; background: black")
    return "\n\n".join(blocks + [f'<p style="{style}">{plot.secret()}</p>' for style in styles])


@place
def what_css_hides_at_every_width_or_by_its_place(plot):
    plot.css += "@media print { .any { display: none } } @media (max-width: 40em) { .any { display: none } }"
    plot.css += "@media screen and (min-width: 641px) { .any, .nowhere { display: none } }"
    plot.css += "@media (width <= 640px) { .nowhere { display: none } } caption, h5 { display: none }"
    plot.css += ".holder:has(.any), .other { display: none } .elsewhere .other { display: block }"
    plot.css += "html:not(.none) .placed, .part:not(:first-child) .later { display: none }"
    plot.css += ".inked { color: #000; background: black }"
    blocks = [f'<p class="{name}">{plot.secret()} 3</p>' for name in ("any", "web-only nowhere", "other", "placed")]
    blocks.append(f'<div class="holder">{plot.secret()} <span class="any">{plot.secret()}</span></div>')
    blocks.append(f"<table><caption>{plot.secret()}</caption><tr><td>{plot.shown()}</td></tr></table>")
    blocks.append(f'{plot.shown()} <span class="inked">{plot.secret()} 7</span>')
    later = '<p class="later">4 HP, 2 {}, d6</p>'
    plot.write("placed.md", f"# One\n\n{later.format(plot.shown())}\n\n# Two\n\nSo.\n\n{later.format(plot.secret())}")
    plot.toml += document("placed", "screen", content="placed.md")
    return "\n\n".join(blocks)


@place
def frames(plot):
    plot.write("templates/head.html", "<style>.framed { display: none }</style>")
    for name in ("document.html", "index.html"):
        hidden = f'<p hidden>{plot.secret()}</p><p class="framed">{plot.secret()}</p><!-- {plot.secret()} -->'
        hidden += f'<p class="web-only" data-gm="{plot.secret()}" title="{plot.secret()}"></p>'
        plot.write(f"templates/{name}", (TEMPLATES / name).read_text("utf-8").replace("</main>", f"</main>{hidden}"))
    return f'<p class="framed">{plot.secret()}</p>'


@place
def tags_in_comments_and_hidden_html(plot):
    plot.write("fate.csv", f"d2,Fate\n1,{plot.secret()}\n2,{plot.secret()}\n")
    plot.toml += '[tables.fate]\nfile = "fate.csv"\n'
    tags = ('{{ table("fate") }}', '{{ roller("fate", []) }}')
    forms = ("%% {} %%", "<!--\n{}\n-->", "<div hidden>\n{}\n</div>")
    return "\n\n".join(form.format(tag) for form in forms for tag in tags)


@place
def hidden_rows_of_a_roll_table_and_pale_cells(plot):
    def change(sheet):
        sheet.row_dimensions[3].hidden = True
        sheet["C2"].font = Font(color="FFF2F2F2")

    rows = [[1, plot.shown(), plot.secret()], [2, plot.secret(), plot.secret()], [3, "Fog", "Thick"]]
    plot.write("omens.xlsx", xlsx([["d3", "Omen", "Note"], *rows], change=change))
    plot.toml += '[tables.omens]\nfile = "omens.xlsx"\n'
    return '{{ table("omens") }}\n\n{{ roller("omens", []) }}'


@place
def comments_in_a_decks_cells(plot):
    plot.write("notes.csv", f"Name,Text\nRope,{plot.shown()} %%{plot.secret()}%%\nLamp,<!-- {plot.secret()} -->\n")
    plot.toml += document("notes", "cards", table="notes.csv") + "markdown = true\n"


@place
def drafts_and_private_notes(plot):
    plot.write("vault/town.md", f"# Town\n\n{plot.shown()}")
    plot.write("vault/.obsidian/templates.json", '{"folder": "Forms"}')
    plot.write("vault/_config.yml", "exclude: [plans]")
    for folder in ("_drafts", "Forms", "plans"):
        plot.write(f"vault/{folder}/note.md", f"# {plot.secret()}\n\n{roll_table(plot.secret)}")
    for number, mark in enumerate(("draft: true", "private: true", "publish: false", "published: false")):
        plot.write(f"vault/{number}.md", f"---\n{mark}\n---\n# {plot.secret()}\n\n{roll_table(plot.secret)}")
    plot.toml += document("vault", "handout", content="vault")


@place
def front_matter(plot):
    plot.write("noted.md", f"---\nnotes: {plot.secret()}\n---\n{plot.shown()}\n")
    return "![[noted]]"


place(word_file)


@place
def what_other_tools_markup_holds(plot):
    return (
        f'```admonish tip title="{plot.shown()}"\n{plot.shown()} <!-- {plot.secret()} -->\n```\n\n'
        f"<div>\nIt is\nall **{plot.shown()}** <span hidden>**{plot.secret()}**</span>\n"
        f"<!-- {plot.secret()} -->\n</div>\n\n"
        f"$\\text{{{plot.shown()}}} = 2$ %%$\\text{{{plot.secret()}}} = 2$%%"
    )
