"""A theme with the project's own style laid over it: colours, fonts and style sheets."""

from __future__ import annotations

import posixpath
import re
from collections.abc import Iterable, Iterator, Mapping
from copy import deepcopy
from difflib import get_close_matches
from functools import lru_cache
from pathlib import Path
from typing import Any

import tinycss2
from tinycss2.color3 import RGBA, parse_color

from rulepress.choices.options import Options
from rulepress.compose.assets import FOLDER, Assets, Referrer
from rulepress.compose.fallback_fonts import (
    EXTRA_FAMILY,
    LINES_FAMILY,
    LINES_FONT,
    SYMBOL_FONTS,
    Face,
    lacking,
    numbered,
)
from rulepress.compose.letter_widths import letter_widths
from rulepress.compose.line_drawings import BOX_SIGNS
from rulepress.compose.unshown import styles_of_frame
from rulepress.disk.resources import TEMPLATES, THEMES
from rulepress.project.files import IMAGE_LIMIT, Files
from rulepress.project.model import Project
from rulepress.project.schema import FORMAT, FontSpec, StyleSpec, ThemeSpec
from rulepress.project.toml_file import TomlFile
from rulepress.reporting.problems import SURELY_MEANT, Report, RulepressError, suggest, unknown

BASE_THEME = "default"
MOST_IMPORTS = 50
_CLASS = re.compile(r"\.([a-z][\w-]*)")
_NAMES_FILE = re.compile(r"url|image-set|@import|@font-face", re.IGNORECASE)
_PLAIN_ADDRESS = re.compile(r"url\(([\w./-]+)\)")
_COMMENT = re.compile(r"/\*.*?\*/\n?", re.DOTALL)
_FONT_SUFFIXES = (".ttf", ".otf", ".woff", ".woff2")
_FONT_MAGIC = (b"\0\1\0\0", b"OTTO", b"true", b"wOFF", b"wOF2", b"ttcf")
_STYLES = {"regular": "", "bold": "font-weight:700", "italic": "font-style:italic"}
_STYLES["bold_italic"] = "font-weight:700;font-style:italic"


class Theme:
    def __init__(self, project: Project, options: Options, report: Report) -> None:
        self._project = project
        self._report = report
        self._bundled = Files(TEMPLATES)
        name = options.theme
        self.fonts: dict[str, tuple[str, ...]] = {}
        layers = [self._read(BASE_THEME)]
        with report.catching(*(() if name else project.place("theme"))):
            if (name := name or project.spec.theme) != BASE_THEME:
                layers.append(self._read(name))
        colours = {key: value for spec, _ in layers for key, value in spec.colours.items()}
        own = {} if layers[-1][0].one_ink else project.spec.style.colours
        for key, value in project.spec.style.colours.items():
            with report.catching(*project.place("style", "colours", key)):
                if key not in colours and get_close_matches(key, colours, 1, SURELY_MEANT):
                    raise unknown("colour", key, colours)
                _channels({**colours, **own, key: value}, key)
                # A theme of one ink prints a colour of the project's own naming in that ink.
                colours[key] = own.get(key) or colours.get(key, "ink")
        self.assets = Assets(_resolved(colours))
        styles: list[tuple[StyleSpec, Referrer]] = [
            *layers,
            (project.spec.style, Referrer(project.files, "game.toml")),
        ]
        faces = {role: (font, place) for spec, place in styles for role, font in spec.fonts.items()}
        tokens = "".join(f"--{key}:{value};" for key, value in self.assets.colours.items())
        self._opening = "".join(self._faces(role, *face) for role, face in faces.items()) + f":root{{{tokens}}}\n"
        self._opening += "@page{background-color:var(--paper)}\n" if self.assets.colours["paper"] != "#ffffff" else ""
        sheets = [(self._listed(spec.css, place), place.files is project.files) for spec, place in styles]
        self._closing = "".join(css for css, _ in sheets)
        self.assets.own_css = "".join(css for css, is_own in sheets if is_own)
        for frame in ("templates/head.html", "templates/document.html"):
            if project.has_templates and project.files.exists(frame):
                with report.catching():
                    self.assets.own_css += styles_of_frame(project.files.text(frame))
        self.styled_classes = frozenset(name for css, is_own in sheets if is_own for name in _CLASS.findall(css))
        self._extras = list(self._extra_fonts(styles, options.fonts))
        self._sheets: dict[tuple[tuple[str, ...], str], str] = {}

    def stylesheet(self, name: str, files: tuple[str, ...], page_css: str = "", *, themed: bool = True) -> str:
        """The address of these built-in sheets, joined, and if `themed`, with the theme's and the project's."""
        if (files, page_css) not in self._sheets:
            css = "".join(self._built_in(Referrer(self._bundled, file)) for file in files) + page_css
            css = self._opening + css + self._closing if themed else css
            self._sheets[files, page_css] = self.assets.add(f"{name}.css", css.encode())
        return self._sheets[files, page_css]

    def heading_width(self, text: str) -> float:
        """How many ems this text takes in the heading font."""
        addresses = self.fonts.get("rulepress-heading")
        widths = letter_widths(self.assets.contents[addresses[0]]) if addresses else {}
        return sum(widths.get(letter, 1) for letter in text)

    def fallbacks(self, letters: set[str]) -> tuple[list[Face], set[str]]:
        """The further fonts that these letters need, beyond the body's, and the letters that none of them has."""
        faces = []
        if any(map(BOX_SIGNS.match, letters)):
            faces.append(Face(LINES_FAMILY, self._font_asset(Referrer(self._bundled, LINES_FONT))))
        usual = (*self.fonts.get("rulepress-body", ()), *self.fonts.get("rulepress-fallback", ()))
        letters = lacking(letters, [*usual, *(face.address for face in faces)], self.assets)
        for face in self._further_faces() if letters else ():
            left = lacking(letters, [face.address], self.assets)
            if left != letters:
                faces.append(face)
            letters = left
            if not letters:
                break
        return faces, letters

    def _further_faces(self) -> Iterator[Face]:
        yield from numbered(EXTRA_FAMILY, self._extras)
        yield from (
            Face(family, self._font_asset(Referrer(self._bundled, file))) for family, file in SYMBOL_FONTS.items()
        )

    def _extra_fonts(self, styles: list[tuple[StyleSpec, Referrer]], named: Iterable[str]) -> Iterator[str]:
        for path in map(Path, named):
            # The user named it on the command line, so it may lie anywhere.
            with self._report.catching():
                yield self._font_asset(Referrer(Files(path.resolve().parent), path.resolve().name))
        for spec, place in reversed(styles):
            for name in spec.extra_fonts:
                with self._catching(place, "extra-fonts"):
                    yield self._font_asset(place.find(name))

    def _read(self, name: str) -> tuple[ThemeSpec, Referrer]:
        homes = {path.parent.name: self._bundled for path in sorted(THEMES.glob("*/theme.toml"))}
        if self._project.has_templates:
            own = sorted(self._project.files.root.glob("themes/*/theme.toml"))
            homes |= {path.parent.name: self._project.files for path in own if path.parent.name != BASE_THEME}
        if name not in homes:
            raise unknown("theme", name, homes)
        files = homes[name]
        file = f"themes/{name}/theme.toml"
        toml = TomlFile(files.text(file), files.shown(file), ThemeSpec, self._report)
        return toml.validate({"format": FORMAT}), Referrer(files, file)

    def _catching(self, place: Referrer, *key: str) -> Any:
        in_game = place.name == "game.toml"
        return self._report.catching(
            *(self._project.place("style", *key) if in_game else (place.files.shown(place.name),))
        )

    def _faces(self, role: str, font: FontSpec, place: Referrer) -> str:
        rules = ""
        for style, declarations in _STYLES.items():
            with self._catching(place, "fonts", role):
                if name := getattr(font, style):
                    bundled = Referrer(self._bundled, f"fonts/{name}")
                    is_bundled = not place.files.exists(place.find(name).name) and self._bundled.exists(bundled.name)
                    address = self._font(f"rulepress-{role}", bundled if is_bundled else place.find(name))
                    rules += f"@font-face{{font-family:rulepress-{role};src:url({address});{declarations}}}\n"
        return rules

    def _font(self, family: str, place: Referrer) -> str:
        address = self._font_asset(place)
        self.fonts[family] = (*self.fonts.get(family, ()), address)
        # The renderer that tries a drawing reads no web font.
        if family == "rulepress-body" and not self.assets.contents[address].startswith(b"wOF"):
            self.assets.body_fonts += (place.files.path(place.name),)
        return address.removeprefix(f"{FOLDER}/")

    def _font_asset(self, place: Referrer) -> str:
        data = place.files.read(place.name, IMAGE_LIMIT)
        if not data.startswith(_FONT_MAGIC):
            raise RulepressError(f"'{place.name}' isn't a font.", "Use a TTF or OTF file.")
        # Under a name such as x.html, a browser would open it as a page and run any script in it.
        name = place.name if place.name.lower().endswith(_FONT_SUFFIXES) else f"{place.name}.ttf"
        address = self.assets.add(name, data)
        folder = posixpath.dirname(place.name)
        if place.files is self._bundled:
            licence = place.files.read(f"{folder}/LICENSE.txt")
            self.assets.licences[address] = self.assets.add(f"{posixpath.basename(folder)}-licence.txt", licence)
        return address

    def _listed(self, names: Iterable[str], place: Referrer) -> str:
        css = ""
        for name in names:
            with self._catching(place, "css"):
                try:
                    css += self._css(place.find(name))
                except RecursionError as error:
                    raise RulepressError(f"'{name}' nests its brackets too deeply.", "Close them.") from error
        return css

    def _built_in(self, place: Referrer) -> str:
        """One of our own sheets, with its files made assets. They name files in only one way, so need no parsing."""

        def relinked(found: re.Match[str]) -> str:
            return f"url({self.assets.image(found[1], place).removeprefix(f'{FOLDER}/')})"

        return _PLAIN_ADDRESS.sub(relinked, _COMMENT.sub("", place.files.text(place.name)))

    def _css(self, place: Referrer, seen: set[str] | None = None) -> str:
        """A style sheet with its imports inlined, each once, and its files made assets."""
        seen = set() if seen is None else seen
        if (path := str(place.files.path(place.name))) in seen:
            return ""
        if len(seen) == MOST_IMPORTS:
            raise RulepressError(f"This is past the limit of {MOST_IMPORTS} imported style sheets.", "Join some.")
        seen.add(path)
        css = ""
        file = place.files.shown(place.name)
        for rule in _rules(place.files.text(place.name)):
            if isinstance(rule, str):
                css += rule
                continue
            with self._report.catching(file, rule.source_line):
                if rule.type == "error":
                    raise RulepressError(f"This isn't valid CSS: {rule.message}", "Check the braces.")
                keyword = getattr(rule, "lower_at_keyword", "")
                if keyword == "import":
                    target = next(filter(None, (_address_in(token, bare=True) for token in rule.prelude)), "")
                    css += self._css(place.find(target), seen)
                    continue
                family = _family(rule.content or []) if keyword == "font-face" else ""
                rule = deepcopy(rule)
                self._relink(rule.content or [], place, family)
                css += rule.serialize() + "\n"
        return css

    def _relink(self, tokens: list[Any], place: Referrer, family: str, *, bare: bool = False) -> None:
        for index, token in enumerate(tokens):
            if (reference := _address_in(token, bare=bare)) is None:
                inner = getattr(token, "content", None) or getattr(token, "arguments", [])
                self._relink(inner, place, family, bare=getattr(token, "lower_name", "").endswith("image-set"))
                continue
            with self._report.catching(place.files.shown(place.name), token.source_line):
                if family or reference.lower().endswith(_FONT_SUFFIXES):
                    address = self._font(family, place.find(reference))
                else:
                    address = self.assets.image(reference, place).removeprefix(f"{FOLDER}/")
                tokens[index] = tinycss2.parse_one_component_value(f"url({address})")


@lru_cache(maxsize=64)
def _rules(css: str) -> tuple[Any, ...]:
    """Parsed once, since the preview reads them at every save. A rule that names no file is finished text."""

    def settled(rule: Any) -> Any:
        text = "" if rule.type == "error" else rule.serialize()
        return f"{text}\n" if text and not _NAMES_FILE.search(text) else rule

    return tuple(map(settled, tinycss2.parse_stylesheet(css, skip_comments=True, skip_whitespace=True)))


def _channels(colours: Mapping[str, str], name: str, seen: tuple[str, ...] = ()) -> list[float]:
    """A colour may be given as another's name, or as a tint of it: "signal 40%"."""
    base, _, strength = colours[name].partition(" ")
    if base in (*seen, name) and base in colours and parse_color(base) is None:
        raise RulepressError(f"The colour '{base}' is mixed from itself.", 'Write it like "#c0392b".')
    if base in colours and base not in (*seen, name):
        channels = _channels(colours, base, (*seen, name))
    elif isinstance(parsed := parse_color(base), RGBA):
        channels = [each * 255 for each in parsed[:3]]
    else:
        raise RulepressError(f"There is no colour '{base}'.", f'Write it like "#c0392b". {suggest(base, colours)}')
    share = int(strength.rstrip("%") or 100) / 100
    if share >= 1:
        return [each / share for each in channels]
    paper = [255.0] * 3 if "paper" in (*seen, name) else _channels(colours, "paper")
    return [under + (each - under) * share for each, under in zip(channels, paper, strict=True)]


def _resolved(colours: Mapping[str, str]) -> dict[str, str]:
    return {name: "#" + bytes(map(round, _channels(colours, name))).hex() for name in colours}


def _address_in(token: Any, *, bare: bool) -> str | None:
    if token.type == "url" or (bare and token.type == "string"):
        return str(token.value)
    if token.type == "function" and token.lower_name == "url":
        return next((str(each.value) for each in token.arguments if each.type == "string"), "")
    return None


def _family(tokens: list[Any]) -> str:
    for declaration in tinycss2.parse_blocks_contents(tokens):
        if declaration.type == "declaration" and declaration.lower_name == "font-family":
            return " ".join(str(token.value) for token in declaration.value if token.type in ("ident", "string"))
    raise RulepressError("This @font-face has no font-family.", "Give it a name.")
