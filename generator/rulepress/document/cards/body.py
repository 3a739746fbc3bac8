"""Sets an entry at the size of a card: scores in a row of boxes, dice as shapes, and no table too wide."""

from __future__ import annotations

import re
from copy import deepcopy

from lxml.html import HtmlElement

from rulepress.document.cards.area import FaceArea, least_width
from rulepress.document.chapters import shift_headings
from rulepress.document.elements import level_of, new_element, title_of
from rulepress.document.layout.blocks import wrap
from rulepress.document.layout.measure import width_of
from rulepress.document.layout.tidy import tidy
from rulepress.document.stat_marks import set_stats_apart
from rulepress.markup.tree import split_text

FEWEST_SCORES = 2
# How much wider than the card a table may seem, and still fit once its type has shrunk.
WIDEST_TABLE = 1.5
# Lists of this many items take two columns, if this share of them fit a column's line.
FEWEST_IN_COLUMNS = 8
SHORT_ITEMS = 0.6
_DIE = re.compile(r"(?<!\w)(\d{0,3}d(?:4|6|8|10|12|20))(?![\w%])")
# Among a stat line's figures, a count would read as one of them, so "2d6" stays as typed. A shape needs no brackets.
_LONE_DIE = re.compile(r"(?<!\w)(d(?:4|6|8|10|12|20))(?![\w%])")
_BRACKETED_DICE = re.compile(r"(?<= )\(((?:d(?:4|6|8|10|12|20)[ +]*)++)\)")


def set_card(root: HtmlElement, section: str, face: FaceArea) -> None:
    """`root` holds an entry, its heading first. `section` is printed under the title."""
    heading = root[0]
    shift_headings(root, 1 - level_of(heading))
    heading.attrib.pop("class", "")
    tidy(root)
    for link in root.xpath(".//a[@href][not(contains(@href, ':'))]"):
        # A card has no page to refer to.
        link.tag = "span"
        del link.attrib["href"]
    for box in root.xpath("div[@class='stats']"):
        box.drop_tag()
    body = list(root)[1:]
    picture = _take_picture(body)
    set_stats_apart(body, fewest_scores=FEWEST_SCORES)
    for line in root.xpath("div[@class='stat-line']"):
        shape_dice(line, is_stat_line=True)
    for table in root.xpath(".//table[thead][not(contains(@class, 'score-row'))][not(.//*[@colspan or @rowspan])]"):
        if least_width(table) > WIDEST_TABLE * face.width:
            _stack(table)
    _pack_lists(root, face)
    if blocks := list(root)[1:]:
        wrap(blocks, "card-body")
    if picture is not None:
        heading.addnext(picture)
    if section:
        heading.addnext(new_element("p", section, "card-section"))


def shape_dice(holder: HtmlElement, *, is_stat_line: bool = False) -> None:
    """Draw each die that is named, as in "d6" or "2d8+1", as its shape."""
    for text in holder.xpath(".//text()[not(ancestor::code or ancestor::a or ancestor::*[contains(@class, 'die')])]"):
        first, *pieces = _LONE_DIE.split(_BRACKETED_DICE.sub(r"\1", text)) if is_stat_line else _DIE.split(text)
        dice = [_shape_of(dice) for dice in pieces[::2]]
        for die, after in zip(dice, pieces[1::2], strict=True):
            die.tail = after
        if dice:
            split_text(text, first, dice)


def _pack_lists(root: HtmlElement, face: FaceArea) -> None:
    """A card's lists of names all take two columns, or none does."""
    lists = root.xpath("ul[not(@class)][not(li/p or li/ul or li/ol)]")
    are_short = [width_of(item) < face.column(2).width for each in lists for item in each]
    if len(are_short) >= FEWEST_IN_COLUMNS and sum(are_short) >= SHORT_ITEMS * len(are_short):
        for each in lists:
            each.classes.add("two-columns")


def _shape_of(dice: str) -> HtmlElement:
    """A count, as in "2d6", stays on the same line as its die. One die needs none."""
    count, _, sides = dice.partition("d")
    die = new_element("span", f"d{sides}", f"die d{sides} in-line")
    if count in ("", "1"):
        return die
    counted = new_element("span", count, "counted-die")
    counted.append(die)
    return counted


def _take_picture(body: list[HtmlElement]) -> HtmlElement | None:
    """The first picture that stands alone, which becomes the card's own."""
    for block in body:
        if block.tag == "p" and not title_of(block) and len(pictures := block.findall(".//img")) == 1:
            picture = deepcopy(pictures[0])
            for name in ("width", "height", "style", "align"):
                picture.attrib.pop(name, "")
            picture.set("class", "card-picture")
            picture.tail = None
            body.remove(block)
            block.drop_tree()
            return picture
    return None


def _stack(table: HtmlElement) -> None:
    """Make a paragraph of each row, in which each cell follows its column's name."""
    heads = [title_of(cell) for cell in table.xpath("thead/tr[last()]/*")]
    for head in table.xpath("thead/tr[last()]") if table.xpath("tbody/tr") else ():
        head.drop_tree()
    for row in table.iter("tr"):
        for place, cell in enumerate(row):
            if place < len(heads) and heads[place]:
                label = new_element("strong", heads[place])
                label.tail = f"\u00a0{cell.text or ''}"
                cell.text = None
                cell.insert(0, label)
            cell.tag = "span"
            cell.attrib.pop("class", "")
            cell.tail = " "
        row.tag = "p"
    for holder in table.xpath(". | thead | tbody | tfoot | caption"):
        holder.tag = "div"
    table.set("class", "stacked")
