"""Takes out of a document what its author typed but no page will show, beyond what reading has left behind."""

from __future__ import annotations

import re

from lxml import etree, html

from rulepress.compose.assets import Assets
from rulepress.compose.clean import clean
from rulepress.compose.words import Words
from rulepress.document.elements import tree_of
from rulepress.document.tree import Part
from rulepress.markup.hidden import drop_hidden
from rulepress.reporting.problems import RulepressError

# Those that reading, tags and the built-in templates have set by the time that a file is read.
_OWN_DATA = re.compile(
    "data-(?:line|file|after|before|circular|depth|dice|embedded|entry|footnote|number|roll|secret|shows|table|written)"
)
_WITH_DATA = etree.XPath("descendant::*[@*[starts-with(name(), 'data-') and name() != 'data-line']]")
_COLOURED = etree.XPath("descendant::*[contains(@style, 'color')]")
# Nothing round it can give it a background.
_BARE = (
    "not(ancestor-or-self::*[contains(@style, 'background')] or ancestor::*[@class != 'card-body'] or ancestor::table"
    " or ancestor::blockquote)"
)
_IS_BARE = etree.XPath(_BARE)
_BARE_DRAWINGS = etree.XPath(f"descendant::img[contains(@src, '.svg')][{_BARE}]")
_TYPED_DRAWINGS = etree.XPath("descendant::svg[*][not(ancestor::svg)]")
# Where style sheets paint a drawing, it can't be judged alone.
_STYLES_SHAPES = re.compile(r"\b(?:fill|stroke)\b")
_PICTURES_OWN = ("id", "class", "style", "width", "height", "data-line", "data-file")
_STYLE = re.compile(r"<style>(.*?)</style>", re.DOTALL | re.IGNORECASE)
_COMMENT = re.compile(r"(?P<kept><!--parts-->|<(script|style)\b.*?</\2)|<!--.*?-->", re.DOTALL | re.IGNORECASE)
PARTS = "<!--parts-->"
_STAND_IN = "<rulepress-parts></rulepress-parts>"


def drop_hidden_in_place(part: Part, assets: Assets, page_classes: str, words: Words) -> None:
    """Remove what the project's CSS hides in this part of this kind of page, and what its colours or drawings do."""
    css = assets.own_css
    drop_hidden(part.root, css, frames_round(page_classes, part.role, *part.classes))
    pictures = _BARE_DRAWINGS(part.root)
    drawings = [] if _STYLES_SHAPES.search(css) else _TYPED_DRAWINGS(part.root)
    if pictures or drawings or "color" in css or _COLOURED(part.root):
        # Imported late, since few books have drawings, or colours of their own.
        from rulepress.compose.camouflage import blank_camouflaged, has_bare_paper

        is_on_paper = has_bare_paper(part, css)
        blank_camouflaged(part.root, css, assets.colours, is_on_paper=is_on_paper)
        for picture in pictures if is_on_paper else ():
            picture.set("src", assets.on_paper(picture.attrib["src"]))
        for drawing in drawings:
            paper = assets.colours["paper"] if is_on_paper and _IS_BARE(drawing) else ""
            _keep_what_is_seen(drawing, assets, paper, words)


def frames_round(page_classes: str, *part_classes: str) -> list[tuple[str, str]]:
    """The tag and classes of each element that stands round a part's content."""
    return [("html", page_classes), ("body", ""), ("main", ""), ("section", " ".join(("part", *part_classes)))]


def _keep_what_is_seen(drawing: html.HtmlElement, assets: Assets, paper: str, words: Words) -> None:
    """A drawing that is typed into the text is judged as a file would be."""
    from rulepress.compose.covered import as_seen

    # Cleaning leaves only what a page will have, and gives names their capitals back.
    typed = clean(html.tostring(drawing, encoding="unicode", with_tail=False)).replace("&nbsp;", "&#160;")
    start = f'<svg xmlns="http://www.w3.org/2000/svg" color="{assets.colours["ink"]}"'
    try:
        seen = as_seen(typed.replace("<svg", start, 1).encode(), assets.body_fonts, paper)
    except (ValueError, etree.XMLSyntaxError) as error:
        raise RulepressError(
            f"An <svg> in the text can't be drawn: {error}.", "Save it as a plain SVG file."
        ) from error
    if b"<image" not in seen:
        drawing[:] = list(tree_of(seen.decode())[0])
        return
    kept = {name: value for name, value in drawing.items() if name in _PICTURES_OWN}
    described = drawing.get("aria-label") or drawing.findtext("title") or words.say("undescribed-picture")
    drawing.clear(keep_tail=True)
    drawing.tag = "img"
    drawing.attrib.update(kept | {"src": assets.add_drawing("an <svg> in the text", seen), "alt": described})


def drop_unused_data(root: html.HtmlElement, css: str) -> bool:
    """Remove the data attributes that neither rulepress nor `css` reads, and tell whether there were any."""
    names = ((element, name) for element in _WITH_DATA(root) for name in element.attrib if name.startswith("data-"))
    unused = [(element, name) for element, name in names if not _OWN_DATA.fullmatch(name) and name not in css]
    for element, name in unused:
        del element.attrib[name]
    return bool(unused)


def styles_of_frame(frame: str) -> str:
    """The style sheets written in a page's frame that hold for every medium."""
    return "".join(_STYLE.findall(frame))


def frame_as_shown(frame: str, css: str, own_script: str) -> str:
    """A page's frame without its comments, or what is hidden in it, unless a script of its own may show that."""
    frame = _COMMENT.sub(lambda found: found["kept"] or "", frame)
    if not frame.strip() or frame.lower().count("<script") > bool(own_script and own_script in frame):
        return frame
    page = html.document_fromstring(frame.replace(PARTS, _STAND_IN))
    # Sheets for one medium hide nothing from the other.
    sheets = {sheet: sheet.text for sheet in page.iterfind(".//style[@media]")}
    for sheet in sheets:
        sheet.text = None
    titled = page.xpath("body//*[@title][not(self::abbr or self::input)]")
    for element in titled:
        del element.attrib["title"]
    had_data = [body for body in page.iter("body") if drop_unused_data(body, css)]
    if not (drop_hidden(page, css, [("html", page.get("class", ""))]) or titled or had_data):
        return frame
    for sheet, text in sheets.items():
        sheet.text = text
    return html.tostring(page, encoding="unicode", doctype="<!doctype html>").replace(_STAND_IN, PARTS)
