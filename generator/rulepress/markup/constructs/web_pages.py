"""What authors type to shape a page on GitHub or a site: wrappers, badges and a heading for a subtitle."""

import re

from lxml.html import HtmlElement

from rulepress.markup.construct import Construct
from rulepress.markup.reading import Reading
from rulepress.markup.tree import HEADINGS, replace_with_text

_STATS = re.compile(r"stat[_-]?block|monster|creature", re.IGNORECASE)
_BADGE = re.compile(r"https?://(?:img\.shields\.|badgen\.|i\.creativecommons\.|licensebuttons\.|.*/badge\.svg)")
_LICENCE = re.compile(r"licen[cs]e|creativecommons", re.IGNORECASE)
# A site means something else by these classes than our pages do.
_OUR_PAGES = {"cover", "back-cover", "part", "title-page", "colophon", "imprint", "screen", "cards", "handout", "zine"}
_WRAPPERS = "(div | center | section)[h1 or h2][not(@*[name() != 'align' and name() != 'data-line'])]"


def _finish(root: HtmlElement, reading: Reading) -> None:
    # A project's own CSS may give any of these a meaning.
    if reading.surroundings.is_project or reading.is_table_file:
        return
    for picture in [each for each in root.iter("img") if _BADGE.match(each.get("src", ""))]:
        _drop_badge(picture)
    # An empty box in a cell only widens its column on a screen.
    for spacer in root.xpath("(.//th | .//td)/div[contains(@style, 'width')][not(node() | @id | @class)]"):
        spacer.drop_tree()
    # An empty fence ends a column in a brew, and may be all that shows a file to be one.
    for fence in root.xpath(".//pre[not(normalize-space() or .//@id or @id or .//img)]"):
        fence.drop_tree()
    # A gallery that a screen wraps into rows can't be cut between pages.
    for gallery in root.xpath("div[contains(@style, 'flex')][img][not(*[not(self::img)] or normalize-space())]"):
        gallery.tag = "p"
        del gallery.attrib["style"]
    # A chapter's title has a rule of its own.
    for rule in root.xpath("h1/following-sibling::*[1][self::hr][not(@id or @class)][following-sibling::*]"):
        rule.drop_tree()
    for block in root.xpath("(.//div | .//section | .//p | .//img)[@class]"):
        block.classes -= _OUR_PAGES
    for box in [each for each in root.iter("div") if any(map(_STATS.fullmatch, each.classes))]:
        _make_stat_box(box)
    while wrappers := [each for each in root.xpath(_WRAPPERS) if not "".join(each.xpath("text()")).strip()]:
        for wrapper in wrappers:
            _unwrap(wrapper)
    _take_subtitle(root, reading)


def _drop_badge(picture: HtmlElement) -> None:
    """A licence's words stay. Other badges tell of the repository as it is today, unless a sentence holds them."""
    line = next(picture.iterancestors("p", "div", *HEADINGS))
    words = picture.get("alt", "")
    is_in_sentence = line.tag == "p" and "".join(line.xpath("text()")).strip()
    if is_in_sentence or _LICENCE.search(words + picture.get("src", "")):
        replace_with_text(picture, words)
        return
    link = picture.getparent()
    is_alone = link is not None and link.tag == "a" and len(link) == 1 and not link.text_content().strip()
    (link if link is not None and is_alone else picture).drop_tree()


def _make_stat_box(box: HtmlElement) -> None:
    """Its own design takes the place of the rules and floats that imitated one."""
    box.classes.discard("stat-block")
    box.classes.add("stats")
    for inner in box.iterfind(".//div[@style]"):
        del inner.attrib["style"]
    for rule in box.xpath("*[1][self::hr]"):
        rule.drop_tree()


def _unwrap(wrapper: HtmlElement) -> None:
    """Chapters and the title are only seen for what they are outside any block."""
    # A logo that stood by itself beside a heading would otherwise join the next line.
    for picture in wrapper.findall("img"):
        if (after := picture.getnext()) is not None and after.tag in HEADINGS:
            picture.addprevious(holder := wrapper.makeelement("p", {}))
            holder.append(picture)
    if alignment := "center" if wrapper.tag == "center" else wrapper.get("align"):
        for paragraph in wrapper.findall("p"):
            paragraph.set("align", paragraph.get("align", alignment))
    wrapper.drop_tag()


def _take_subtitle(root: HtmlElement, reading: Reading) -> None:
    """A heading straight under the title is its subtitle if it heads nothing, or only a quotation."""
    tags = [str(each.tag) for each in root[:4]]
    if tags[1:3] == ["h3", "blockquote"]:
        del tags[2]
    if len(tags) < 3 or tags[0] != "h1" or tags[1] not in HEADINGS[1:] or root[0].get("class") or root[1].get("class"):
        return
    if (tags[2] == "hr" or tags[2] in HEADINGS[: HEADINGS.index(tags[1])]) and not len(root[1]):
        reading.front_matter.setdefault("subtitle", root[1].text_content())
        root[1].tag = "p"
        root[1].set("class", "lead")


CONSTRUCT = Construct(finish=_finish)
