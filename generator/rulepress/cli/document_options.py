"""The options that shape a document, which `build`, `check`, `serve` and `export` take."""

from __future__ import annotations

import re
from unicodedata import category

import click

from rulepress import kinds
from rulepress.choices.suffixes import PICTURE_SUFFIXES, is_picture
from rulepress.cli import shared, shop_options
from rulepress.cli.topics import Offer, Topic, option
from rulepress.paper import PAPERS
from rulepress.paper.booklet import THICKEST_PAPER
from rulepress.paper.sizes import CARD_NAMES


def _offset(context: click.Context, parameter: click.Parameter, typed: str | None) -> tuple[float, float] | None:
    if typed is None:
        return None
    number = r"\s*([+-]?\d*\.?\d+)\s*(?:mm)?"
    if not (match := re.fullmatch(f"{number},{number}", typed.replace("−", "-"))):
        raise click.BadParameter("give millimetres right and down, such as -1.5,0.75.")
    return float(match[1]), float(match[2])


def _thickness(context: click.Context, parameter: click.Parameter, typed: float | None) -> float | None:
    if typed is not None and not 0 <= typed <= THICKEST_PAPER:
        raise click.BadParameter(f"give the paper's thickness, from 0 to {THICKEST_PAPER} mm.")
    return typed


def _picture(context: click.Context, parameter: click.Parameter, typed: str | None) -> str | None:
    if typed is not None and not is_picture(typed):
        raise click.BadParameter(f"give a picture: {', '.join(PICTURE_SUFFIXES)}.")
    return typed


def _one_line(context: click.Context, parameter: click.Parameter, typed: str | None) -> str | None:
    if typed is None:
        return None
    line = " ".join(typed.split())
    if any(category(letter) in ("Cc", "Cs") for letter in line):
        raise click.BadParameter("it holds a character that can't be printed. Type it again.")
    return line


def _title(context: click.Context, parameter: click.Parameter, typed: str | None) -> str | None:
    if (title := _one_line(context, parameter, typed)) == "":
        raise click.BadParameter("give some words, or leave it out.")
    return title


def _one_of(*choices: str) -> click.Choice[str]:
    return click.Choice(choices, case_sensitive=False)


class _KindChoice(click.Choice[str]):
    """It also takes the names by which the manual calls them."""

    def convert(self, value: str, param: click.Parameter | None, ctx: click.Context | None) -> str:
        return super().convert({"book": "zine", "deck": "cards"}.get(value.casefold(), value), param, ctx)


_ZINE = ("zine",)
_CARDS = ("cards",)
_BOOKS = ("zine", "handout")
_PAGED = ("zine", "screen", "handout", "pocket")
_KIND_NAMES = {"zine": "Zine or book", "pocket": "Pocket zine", "kit": "Whole kit"}
_SIZE_NAMES = {
    "a4": "A4",
    "a5": "A5",
    "a6": "A6",
    "letter": "US Letter",
    "half-letter": "Half Letter",
    "6x9in": "6 × 9 in",
}
_FLIP_NAMES = {"long": "On the long edge", "short": "On the short edge", "fold": "It can't: fold them"}

_making = shared.together(
    option(
        Offer(Topic.MAKING, "Make", is_common=True, needs="manuscript", values=_KIND_NAMES),
        "--as",
        "kind",
        type=_KindChoice(kinds.CHOICES, case_sensitive=False),
        help="What to make of a file or folder. A book is a zine.",
    ),
    option(
        Offer(Topic.MAKING, "Worksheet", is_common=True, needs="workbook"),
        "--sheet",
        metavar="NAME",
        help="The worksheet to read, of a file that has several.",
    ),
    option(
        Offer(Topic.MAKING, "Players' edition, with no secrets", is_common=True, has_key=False),
        "--players",
        is_flag=True,
        help="The players' edition, with no secrets.",
    ),
    option(
        Offer(Topic.MAKING, "Include drafts and private notes"),
        "--unpublished",
        is_flag=True,
        help="Include the notes that a folder marks as drafts or private; in an export, also what no page shows.",
    ),
    option(
        Offer(Topic.MAKING, "No Chance columns"),
        "--no-chances",
        is_flag=True,
        help="Add no Chance column to roll tables.",
    ),
)
_look = shared.together(
    option(
        Offer(Topic.LOOK, "Theme", is_common=True),
        "--theme",
        metavar="NAME",
        help="default, classic, ink-saver, typewriter, or the project's own.",
    ),
    option(
        Offer(Topic.LOOK, "Paper", is_common=True, values={name: paper.label for name, paper in PAPERS.items()}),
        "--paper",
        type=_one_of(*PAPERS),
        help="The paper, if not the project's.",
    ),
)
_layout = shared.together(
    option(
        Offer(Topic.LAYOUT, "Page size", _BOOKS, is_common=True, values=_SIZE_NAMES),
        "--size",
        metavar="SIZE",
        help="The page: a4, a5, a6, letter, half-letter, or such as 6x9in.",
    ),
    option(
        Offer(Topic.LAYOUT, "Which way up", ("screen", "handout"), is_common=True),
        "--orientation",
        type=_one_of("portrait", "landscape"),
        help="Which way up screens and handouts are.",
    ),
    option(
        Offer(Topic.LAYOUT, "Columns", (*_BOOKS, "screen"), is_common=True),
        "--columns",
        type=click.IntRange(1, 3),
        metavar="N",
        help="Columns of text.",
    ),
    option(
        Offer(Topic.LAYOUT, "Type size (pt)", _PAGED, is_common=True),
        "--type-size",
        type=click.FloatRange(6, 36),
        metavar="PT",
        help="The body type, in points.",
    ),
    option(
        Offer(Topic.LAYOUT, "Pages or panels", _PAGED, is_common=True, needs="auto-layout"),
        "--pages",
        type=click.IntRange(1, 2000),
        metavar="N",
        help="Fit it to this many pages or panels.",
    ),
    option(
        Offer(Topic.LAYOUT, "Margin", _PAGED),
        "--margin",
        metavar="SIZE",
        help="The margin round the text, such as 15mm or 0.5in.",
    ),
    option(
        Offer(Topic.LAYOUT, "Add an index", _ZINE),
        "--index",
        "with_index",
        is_flag=True,
        default=None,
        help="Add an index of entries and marked terms.",
    ),
)
_sections = shared.together(
    option(
        Offer(Topic.SECTIONS, "Sections to print", is_common=True, needs="sections", takes_headings=True),
        "--take",
        multiple=True,
        metavar="HEADING",
        help="Only this section. Repeat it for more, in order.",
    ),
    option(
        Offer(Topic.SECTIONS, "The players' side", ("screen",), suffixes=PICTURE_SUFFIXES, takes_headings=True),
        "--player-side",
        multiple=True,
        metavar="WHAT",
        help="A picture, or a heading, for a screen's other side.",
    ),
)
_cover = shared.together(
    option(
        Offer(Topic.COVER, "Title", is_common=True),
        "--title",
        metavar="TEXT",
        callback=_title,
        help="The title, if not the source's own.",
    ),
    option(
        Offer(Topic.COVER, "Subtitle", _ZINE, is_common=True),
        "--subtitle",
        metavar="TEXT",
        callback=_one_line,
        help="A line for the cover.",
    ),
    option(
        Offer(Topic.COVER, "Author", _ZINE, is_common=True),
        "--author",
        metavar="TEXT",
        callback=_one_line,
        help="Who made it.",
    ),
    option(
        Offer(Topic.COVER, "Cover picture", _ZINE, is_common=True, suffixes=PICTURE_SUFFIXES),
        "--cover",
        metavar="FILE",
        help="A picture or Markdown file for the front.",
    ),
    option(
        Offer(Topic.COVER, "Set the title over it", _ZINE, is_common=True, needs="cover"),
        "--cover-title",
        is_flag=True,
        default=None,
        help="Set the title over the cover's picture.",
    ),
    option(
        Offer(Topic.COVER, "Back cover picture", _ZINE, suffixes=PICTURE_SUFFIXES),
        "--back-cover",
        metavar="FILE",
        help="A picture for the back cover.",
    ),
)
_cards = shared.together(
    option(
        Offer(Topic.CARDS, "Card size", _CARDS, is_common=True, values={name: name.title() for name in CARD_NAMES}),
        "--card-size",
        metavar="SIZE",
        help="poker, bridge, tarot, mini, index, or such as 70x100mm.",
    ),
    option(
        Offer(Topic.CARDS, "Picture for the backs", _CARDS, is_common=True, suffixes=PICTURE_SUFFIXES),
        "--card-back",
        metavar="FILE",
        callback=_picture,
        help="A picture for the back of every card.",
    ),
    option(
        Offer(Topic.CARDS, "Colour by", _CARDS),
        "--colour-by",
        metavar="COLUMN",
        help="Give cards a colour for each value of this column.",
    ),
    option(
        Offer(Topic.CARDS, "Only these cards", _CARDS),
        "--cards",
        metavar="NAME=N,NAME",
        help="Print only these cards, this many times: Pistol=4,Rifle.",
    ),
    option(
        Offer(Topic.CARDS, "Pictures to the edges", _CARDS),
        "--edge-to-edge",
        is_flag=True,
        default=None,
        help="Run each card's picture to its edges.",
    ),
    option(
        Offer(Topic.CARDS, "The cells are Markdown", _CARDS),
        "--markdown",
        is_flag=True,
        default=None,
        help="A deck's cells are Markdown.",
    ),
)
_printing = shared.together(
    option(
        Offer(Topic.PRINTING, "How your printer flips a sheet", _CARDS, values=_FLIP_NAMES),
        "--flip",
        type=_one_of(*_FLIP_NAMES),
        help="The edge cards flip on; fold needs no duplex.",
    ),
    option(
        Offer(Topic.PRINTING, "Move the backs", _CARDS),
        "--back-offset",
        metavar="X,Y",
        callback=_offset,
        help="Move cards' backs, in mm right and down.",
    ),
    option(
        Offer(Topic.PRINTING, "Add a sheet for lining up the backs", _CARDS, has_key=False),
        "--calibration",
        is_flag=True,
        help="Add a sheet for measuring the back offset.",
    ),
    option(
        Offer(Topic.PRINTING, "Paper thickness (mm)", _ZINE),
        "--creep",
        type=float,
        callback=_thickness,
        metavar="MM",
        help="Paper thickness, to offset creep.",
    ),
    option(
        Offer(Topic.PRINTING, "Pictures' dots per inch"),
        "--picture-dpi",
        type=click.IntRange(72, 2400),
        metavar="N",
        help="Scale pictures to this, not 300.",
    ),
)
_missing = shared.together(
    option(
        Offer(Topic.MISSING, "Print a draft anyway", has_key=False),
        "--draft",
        is_flag=True,
        help="Print in spite of what is missing or doesn't fit, and mark it.",
    ),
    option(
        Offer(Topic.MISSING, "Download pictures from the web", has_key=False),
        "--fetch-pictures",
        is_flag=True,
        help="Download pictures at web addresses, and keep the copies.",
    ),
    option(
        Offer(Topic.MISSING, "Extra fonts", suffixes=(".ttf", ".otf")),
        "--font",
        "fonts",
        multiple=True,
        metavar="FILE",
        help="One more font to fall back on. Repeat it for more.",
    ),
)

shaping = shared.together(
    _making,
    _look,
    _layout,
    _sections,
    _cover,
    _cards,
    _printing,
    shop_options.options,
    _missing,
    shared.root,
    shared.reading,
)
composing = shared.together(click.argument("source", required=False), shaping, shared.settling_first)
