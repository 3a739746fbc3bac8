"""Takes out of an SVG drawing all that it doesn't show: hidden layers, spare parts, and what its editor noted."""

from __future__ import annotations

import re
from collections.abc import Iterator, Set
from urllib.parse import unquote

from lxml import etree

from rulepress.markup.hidden import is_zero
from rulepress.markup.tree import local_name

_Element = etree._Element
_XLINK_HREF = "{http://www.w3.org/1999/xlink}href"
_KEPT_QUALIFIED = (_XLINK_HREF, *(f"{{http://www.w3.org/XML/1998/namespace}}{name}" for name in ("space", "lang")))
# Only Inkscape draws a flowRoot.
_NOTES = {"metadata", "title", "desc", "flowRoot"}
# draw.io keeps its whole source in `content`.
_NOTE_ATTRIBUTE = re.compile(r"data-.*|aria-.*|content|name|label|title|id|class")
# These are drawn only where something refers to them, whether or not they are displayed.
_PARTS = {"defs", "symbol", "clipPath", "mask", "marker", "pattern", "linearGradient", "radialGradient", "filter"}
# Opacity has no effect in these.
_OPAQUE_PARTS = {"clipPath", "linearGradient", "radialGradient", "filter"}
# These serve the whole drawing from wherever they stand.
_GLOBAL = {"style", "font", "font-face", "color-profile"}
_HOLDERS = {"svg", "g", "a", "switch", "text", "tspan", "textPath", "use"}
_RUNS = {"text", "tspan", "textPath"}
_REFERENCE = re.compile(r"""url\(\s*["']?#([^"')]+?)["']?\s*\)""")
_CSS_COMMENT = re.compile(r"""("[^"\n]*"|'[^'\n]*'|url\([^()]*\))|/\*.*?(?:\*/|\Z)""", re.DOTALL)


def keep_what_shows(root: _Element, unseen: Set[_Element] = frozenset()) -> None:
    """Prune a drawing, which looks the same afterwards. `unseen` are known to change no pixel."""
    etree.strip_elements(root, etree.Comment, with_tail=False)
    namespace = etree.QName(root).namespace
    for element in list(root.iterdescendants(etree.Element)):
        if etree.QName(element).namespace != namespace or local_name(element) in _NOTES:
            _remove(element)
    for sheet in root.iter("{*}style"):
        sheet.text = _CSS_COMMENT.sub(r"\1", sheet.text or "")
    css = sheets_of(root)
    shown = _Shown(root, css, unseen)
    for element in list(root.iter(etree.Element)):
        if element not in shown.kept:
            _remove(element)
            continue
        _drop_notes(element, css, is_referred_to=element in shown.referred_to)
        if element not in shown.visible:
            _blank(element, keeps_room=element in shown.laid_out)
    etree.cleanup_namespaces(root)


def sheets_of(root: _Element) -> str:
    return "\n".join(sheet.text or "" for sheet in root.iter("{*}style"))


class _Shown:
    """Follows all that a drawing paints, and all that that refers to."""

    def __init__(self, root: _Element, css: str, unseen: Set[_Element]) -> None:
        # Imported late, since most books have no drawing.
        from rulepress.markup.style_rules import styles_in

        self._styles = styles_in(root, css)
        self._is_animated = "@keyframes" in css
        self._by_id = {each.get("id"): each for each in reversed(self._styles)}
        self.kept: set[_Element] = set()
        self.laid_out: set[_Element] = set()
        self.visible: set[_Element] = set()
        self.referred_to: set[_Element] = set()
        self._unseen = unseen
        # Each element to look at: whether it inherits visibility, and whether only its outline counts.
        self._waiting = [(root, True, False)]
        for element in self._styles:
            if local_name(element) in _GLOBAL:
                self._waiting.append((element, True, True))
        self._keep(root)
        seen = set()
        while self._waiting:
            if (step := self._waiting.pop()) not in seen:
                seen.add(step)
                self._visit(*step)

    def _visit(self, element: _Element, is_visible: bool, is_outline: bool) -> None:
        if element in self._unseen:
            return
        name = local_name(element)
        is_outline = is_outline or name in _OPAQUE_PARTS
        if name not in _PARTS | _GLOBAL and self._values(element, "display") == {"none"}:
            return
        if visibilities := self._values(element, "visibility") - {"", "inherit"}:
            is_visible = not visibilities <= {"hidden", "collapse"}
        is_clear = not (is_outline or self._is_animated) and all(map(is_zero, self._values(element, "opacity")))
        # Unseen words still move those after them along.
        if name in _RUNS - {"text"}:
            self.laid_out.add(element)
            if is_clear or not is_visible:
                self._keep(element)
        if is_clear:
            return
        if name == "text":
            self.laid_out.add(element)
        if is_visible or name not in _HOLDERS:
            if not is_visible and name not in _PARTS | _GLOBAL:
                return
            self.visible.add(element)
            self._keep(element)
        if name == "use" and (target := self._target(element)) is not None:
            self._keep(element)
            self.referred_to.add(target)
            self._waiting.append((target, is_visible, is_outline))
        children = (each for each in element if local_name(each) not in _PARTS)
        self._waiting.extend((child, is_visible, is_outline) for child in children)

    def _keep(self, element: _Element) -> None:
        """Keep an element, the groups round it, and the gradients, clips and paths that any of them names."""
        needed: list[_Element | None] = [element]
        while needed:
            if (each := needed.pop()) is None or each in self.kept:
                continue
            self.kept.add(each)
            needed.append(each.getparent())
            for target in self._named_by(each):
                if target not in self.referred_to:
                    self.referred_to.add(target)
                    self._waiting.append((target, True, local_name(target) not in _PARTS))
                    # Text may follow a path that isn't displayed.
                    needed.append(target)

    def _named_by(self, element: _Element) -> Iterator[_Element]:
        style, at_times = self._styles[element]
        values = (*element.values(), *style.values(), *(value for _, value in at_times))
        names = (name for value in values if "url(" in value for name in _REFERENCE.findall(value))
        yield from (self._by_id[name] for name in names if name in self._by_id)
        if local_name(element) != "use" and (target := self._target(element)) is not None:
            yield target

    def _target(self, element: _Element) -> _Element | None:
        address = (element.get("href") or element.get(_XLINK_HREF) or "").strip()
        return self._by_id.get(address[1:], self._by_id.get(unquote(address[1:]))) if address[:1] == "#" else None

    def _values(self, element: _Element, name: str) -> set[str]:
        """Each value that an element's own property may take."""
        style, at_times = self._styles[element]
        values = {style.get(name, element.get(name, "")), *(value for key, value in at_times if key == name)}
        return {value.strip().lower() for value in values}


def _drop_notes(element: _Element, css: str, *, is_referred_to: bool) -> None:
    """Editors name ids and classes after layers and files, so those go too unless something needs them."""
    for key, value in element.items():
        if key == "style":
            element.set(key, _CSS_COMMENT.sub(r"\1", value))
        elif key.startswith("{"):
            if key not in _KEPT_QUALIFIED:
                del element.attrib[key]
        elif _NOTE_ATTRIBUTE.fullmatch(key) and f"[{key}" not in css:
            is_selected = key in ("id", "class") and any(word in css or "\\" in css for word in value.split())
            if not (is_selected or (key == "id" and is_referred_to) or local_name(element) in _GLOBAL):
                del element.attrib[key]


def _blank(element: _Element, *, keeps_room: bool) -> None:
    """Take away an element's own words."""

    def spaces(text: str | None) -> str | None:
        return re.sub(r"\S", "\u00a0", text) if text and keeps_room else None

    element.text = spaces(element.text)
    for child in element:
        child.tail = spaces(child.tail)


def _remove(element: _Element) -> None:
    """Remove an element, but not the words that follow it."""
    if (parent := element.getparent()) is None:
        return
    if element.tail and local_name(parent) in _RUNS | {"a"}:
        if (previous := element.getprevious()) is not None:
            previous.tail = (previous.tail or "") + element.tail
        else:
            parent.text = (parent.text or "") + element.tail
    parent.remove(element)
