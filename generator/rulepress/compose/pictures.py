"""Finds the pictures in a tree, and makes assets of them."""

from __future__ import annotations

import posixpath
import re
from pathlib import PurePosixPath
from urllib.parse import quote, unquote

from lxml.html import HtmlElement

from rulepress.compose.assets import Referrer
from rulepress.compose.clean import FETCHING_STYLE
from rulepress.compose.context import Context
from rulepress.compose.draft import mark_as_missing, report_loss
from rulepress.compose.web_pictures import is_on_web, without_query
from rulepress.compose.wider_root import outside_root, served_as
from rulepress.document.addresses import name_in_repository
from rulepress.document.elements import FILE_NAME, Position, file_of, new_element, position_of
from rulepress.reporting.problems import RulepressError

_OUTLINE = re.compile(r"shape-outside *+:[^;]*+;?")
_STYLE_PICTURE = re.compile(r"""url\(\s*["']?([^"')]*)""", re.IGNORECASE)


def take_in_pictures(root: HtmlElement, name: str, position: Position, context: Context) -> None:
    """`name` is the file that gave the tree, and `position` the place of whatever has none of its own."""
    for picture in list(root.iter("img")):
        source = picture.get("src", "")
        try:
            if source not in context.assets.contents:
                picture.set("src", _address(picture, name, context))
        except RulepressError as error:
            report_loss(error, position_of(picture).or_else(position), context)
            mark_as_missing(picture, _shown(source), context)
            continue
        file = PurePosixPath(unquote(source[:300]).replace("\\", "/"))
        picture.set(FILE_NAME, PurePosixPath(context.assets.origins[picture.attrib["src"]]).stem)
        alt = picture.get("alt", "").strip()
        if not alt:
            remedy = "Describe it for readers who can't see it: ![A map of the town](map.png)."
            where = context.project.locate(position_of(picture).or_else(position))
            named = "This picture" if source.startswith("data:") else f"The picture '{_shown(source)[:60]}'"
            context.report.warn(f"{named} has no description.", remedy, *where)
        # Editors describe a picture by its file's name, which no page shows.
        if alt in ("", file.name, unquote(source)) or (alt == file.stem and "wikilink" in picture.classes):
            picture.set("alt", context.words.say("undescribed-picture"))
    for element in root.findall(".//*[@style]"):
        # Text then wraps round the picture's edges, and not its outline.
        element.set("style", _OUTLINE.sub("", element.get("style", "")))
        if FETCHING_STYLE.search(element.get("style", "")):
            _refuse_style(element, position_of(element).or_else(position), context)


def _shown(source: str) -> str:
    if source.startswith("data:"):
        return re.split("[;,]", source, maxsplit=1)[0]
    return unquote(without_query(source) if is_on_web(source) else source)


def _refuse_style(element: HtmlElement, position: Position, context: Context) -> None:
    """A picture that a style attribute names is marked as missing, before its element."""
    cause = "A style attribute can't refer to a file or address."
    remedy = "Put it in a style sheet named in game.toml." if context.project.toml else "Use a picture instead."
    if not (named := _STYLE_PICTURE.search(element.attrib.pop("style"))):
        context.report.error(cause, remedy, *context.project.locate(position))
        return
    report_loss(RulepressError(cause, remedy), position, context)
    mark = new_element("span")
    [element, *element.iterancestors("table", "ul", "ol", "dl", "svg")][-1].addprevious(mark)
    mark_as_missing(mark, _shown(named[1]), context)


def _address(picture: HtmlElement, name: str, context: Context) -> str:
    source = picture.get("src", "")
    project = context.project
    if is_on_web(source):
        own = name_in_repository(source, project.files.root)
        if own and not own.startswith("..") and project.files.exists(own):
            return context.assets.image(quote(own), Referrer(project.files, ""))
        return context.web.image(source, context.assets)
    try:
        return _file_address(picture, name, context)
    except RulepressError as error:
        if project.source.is_declared or project.source.archive:
            raise
        root = project.files.root
        typed_in = root / (file_of(picture) or name)
        raise outside_root(source, typed_in, root, is_by_name="wikilink" in picture.classes) or error from None


def _file_address(picture: HtmlElement, name: str, context: Context) -> str:
    """A picture is looked for beside the file that it was typed in, and then beside the one that includes that."""
    files = context.project.files
    source = picture.get("src", "")
    referrers = [Referrer(files, each) for each in (name, file_of(picture) or name)]
    if source.startswith("/") and not files.exists(name_in_site := unquote(without_query(source)).lstrip("/")):
        for served in served_as(name_in_site):
            if files.exists(served):
                return context.assets.image(quote(served), Referrer(files, ""))
    if not source.startswith("data:"):
        source = _printable_twin(source, referrers[-1])
        if found := next((each for each in reversed(referrers) if files.exists(each.find(source).name)), None):
            return context.assets.image(source, found)
        if "wikilink" in picture.classes and (anywhere := files.search(unquote(source))):
            return context.assets.image(anywhere, Referrer(files, ""))
    return context.assets.image(source, referrers[0])


def _printable_twin(source: str, referrer: Referrer) -> str:
    """Those who print through TeX name a PDF that is made from the drawing beside it."""
    stem, suffix = posixpath.splitext(source)
    twins = (stem + each for each in (".svg", ".png", ".jpg") if suffix.lower() in (".pdf", ".eps"))
    return next((each for each in twins if referrer.files.exists(referrer.find(each).name)), source)
