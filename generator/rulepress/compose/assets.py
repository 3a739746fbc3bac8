"""Files that pages link to. Each is named by its content, so its address is the same from any folder."""

from __future__ import annotations

import posixpath
import re
from base64 import b64encode
from collections.abc import Mapping
from copy import deepcopy
from functools import cache, lru_cache
from hashlib import sha256
from io import BytesIO
from pathlib import Path, PurePosixPath
from typing import TYPE_CHECKING, NamedTuple
from urllib.parse import unquote

from lxml import etree

from rulepress.compose.asset_files import AssetFiles, PictureFile
from rulepress.compose.layers import keep_what_shows
from rulepress.compose.metadata import FORMATS, orientation_of, without_metadata
from rulepress.disk.pixel_limit import PIXEL_LIMIT, pixel_limit
from rulepress.disk.resources import CONTENT, TEMPLATES
from rulepress.project.files import IMAGE_LIMIT, MEGABYTE, Files
from rulepress.reporting.problems import RulepressError, suggest, unknown

if TYPE_CHECKING:
    from PIL.Image import Image

FOLDER = "assets"
# What every picture is called there, since no page shows its own name.
PICTURE = "picture"
PICTURE_TYPES = {"PNG": "png", "JPEG": "jpeg", "MPO": "jpeg", "GIF": "gif", "WEBP": "webp"}
# A picture of more bytes stays on disk. One of more pixels isn't decoded until it is drawn.
MOST_BYTES_HELD = 64 * 1024
MOST_PIXELS_CHECKED = 1_000_000
_REMOTE = re.compile(r"\s*([a-zA-Z][a-zA-Z0-9+.-]+:|//)")
_ADDRESS = re.compile(r"[/(](?:(?<=assets/)|(?<=url\())([\w-]+-[0-9a-f]{10}\.\w+)")
_NUMBER = re.compile(r"\d*\.?\d+(?:e[+-]?\d\d?)?")
_CARRIED_IN_STYLE = re.compile(r"""(?<=url\()\s*(["']?)(data:image/(?:(?!\1\s*\)).)*+)\1\s*(?=\))""", re.DOTALL)
# Map makers name one, and their labels fall back on another without it.
_WEB_FONT = re.compile(r"""@import +url\(["']?h+ttps://fonts\.googleapis\.com/[^()"']*+["']?\);?""")
_UNSAFE_SVG = {"script", "foreignobject", "iframe", "set", "animate"}


class Edit(NamedTuple):
    """What a tag changes in a drawing, before what it then hides is removed."""

    # Another viewBox.
    view: str = ""
    # Parts, by their data-zone, each with a colour of the theme's.
    fills: tuple[tuple[str, str], ...] = ()


_UNEDITED = Edit()


class Referrer(NamedTuple):
    """A file that refers to others, which are looked for beside it and then at the root."""

    files: Files
    name: str

    def find(self, reference: str) -> Referrer:
        if not reference.strip():
            raise RulepressError("A picture or file has no name here.", "Give its file's name, or leave it out.")
        # On Windows, a flag may name a file on a shared drive: //server/art/cover.png.
        if _REMOTE.match(reference) and not self.files.is_admitted(reference):
            raise RulepressError(
                f"'{reference[:80]}' isn't a file in the project, and a build fetches nothing from elsewhere.",
                "Save a copy in the project, and use that.",
            )
        names = [name.replace("\\", "/") for name in (reference, unquote(re.split("[?#]", reference)[0]))]
        beside = [posixpath.normpath(posixpath.join(posixpath.dirname(self.name), name)) for name in names]
        # On a site, /img/a.png starts at the root.
        rooted = [name.lstrip("/") for name in names]
        found = next((name for name in (*beside, *rooted) if self.files.exists(name)), None)
        if found is None and reference.startswith("/"):
            remedy = f"Its name starts at '{self.files.shown('')}'. For a file or folder, --root changes that."
            raise RulepressError(f"The file '{reference[:80]}' is missing.", remedy)
        return Referrer(self.files, found or beside[-1])


def asset_address(name: str, data: bytes) -> str:
    path = PurePosixPath(name)
    stem = re.sub(r"[^a-zA-Z0-9]+", "-", path.stem).strip("-")[:40] or "file"
    return f"{FOLDER}/{stem}-{_short_hash(data)}{path.suffix.lower()}"


def _short_hash(data: bytes) -> str:
    return sha256(data).hexdigest()[:10]


def is_address_of(address: str, data: bytes) -> bool:
    """Whether these are the contents for which an address was made."""
    return PurePosixPath(address).stem.endswith(f"-{_short_hash(data)}")


def addresses_in(text: str) -> list[str]:
    """The addresses of assets that a page or style sheet names."""
    return [f"{FOLDER}/{name}" for name in _ADDRESS.findall(text)]


def is_picture_address(address: str) -> bool:
    return address.startswith(f"{FOLDER}/{PICTURE}-")


def upright_size(picture: Image) -> tuple[int, int]:
    """A picture's width and height as it is meant to be seen."""
    return (picture.height, picture.width) if orientation_of(picture) in (5, 6, 7, 8) else picture.size


class Assets:
    """The pictures, fonts and style sheets that a project's documents have asked for."""

    def __init__(self, colours: Mapping[str, str]) -> None:
        self.colours = colours
        self.contents = AssetFiles()
        self.origins: dict[str, str] = {}
        # The project's own style sheets, since what they hide stays behind.
        self.own_css = ""
        # The faces in which a drawing's text will print, which decide how far it runs.
        self.body_fonts: tuple[Path, ...] = ()
        # The address of each bundled font's licence, which goes wherever the font does.
        self.licences: dict[str, str] = {}
        # The addresses of pictures whose damage showed only when they were drawn.
        self.undrawable: set[str] = set()
        # A deck may show one picture on every card, and it need be decoded only once.
        self._kinds: dict[bytes, str] = {}
        # Each drawing as it was before it was judged.
        self._unjudged: dict[bytes, bytes] = {}

    def add(self, name: str, data: bytes) -> str:
        """Hold a file, and give its address."""
        address = asset_address(name, data)
        self.contents[address] = data
        self.origins[address] = name
        return address

    def add_drawing(self, origin: str, svg: bytes) -> str:
        """Hold a drawing that a tag made, and give its address."""
        address = self.add(f"{PICTURE}.svg", svg)
        self.origins[address] = origin
        return address

    def on_paper(self, address: str) -> str:
        """The address of a drawing that is known to stand on the bare paper, without what is in that colour."""
        if address not in self.contents or not (svg := self._unjudged.get(self.contents[address])):
            return address
        from rulepress.compose.covered import as_seen

        return self.add_drawing(self.origins[address], as_seen(svg, self.body_fonts, self.colours["paper"]))

    def origin_for_press(self, address: str) -> str:
        """What the press may call an asset. Its messages are kept with the output, so it is told no picture's name."""
        return address if is_picture_address(address) else self.origins[address]

    def named_in(self, text: str) -> AssetFiles:
        """The assets that a page names, those that its style sheets name, and the licences of its fonts."""
        found: set[str] = set()
        waiting = [text]
        while waiting:
            for address in addresses_in(waiting.pop()):
                if address in self.contents and address not in found:
                    found.add(address)
                    waiting.append(self.contents[address].decode() if address.endswith(".css") else "")
                    waiting.append(self.licences.get(address, ""))
        return self.contents.only(found)

    def image(self, reference: str, place: Referrer, edit: Edit = _UNEDITED) -> str:
        """Check a picture, and give its address."""
        name, data, place = self._load(reference, place)
        kind, data = self._checked(name, data, place, depth=0, edit=edit)
        address = asset_address(f"{PICTURE}.{kind.removesuffix('+xml')}", data)
        if address in self.undrawable:
            raise RulepressError(f"The picture '{name}' is damaged.", "Save it again as PNG, JPEG or plain SVG.")
        self.origins[address] = name
        if len(data) > MOST_BYTES_HELD and kind in PICTURE_TYPES.values() and not reference.startswith("data:"):
            file = PictureFile(name=name, path=place.files.path(name), digest=sha256(data).hexdigest())
            self.contents.on_disk[address] = file
        else:
            self.contents[address] = data
        return address

    def size_of(self, address: str) -> tuple[int, int]:
        """A picture's width and height in pixels, once upright. For a drawing, only their proportion is meant."""
        if address.endswith(".svg"):
            return _proportions(self.contents[address])
        from PIL import Image

        file = self.contents.on_disk.get(address)
        with pixel_limit(), Image.open(file.path if file else BytesIO(self.contents[address])) as picture:
            return upright_size(picture)

    def in_colour(self, svg: str) -> str:
        """SVG ignores the page's CSS in print, so var(--signal) and the like are written out."""

        def colour(match: re.Match[str]) -> str:
            if match[1] not in self.colours:
                raise RulepressError(f"The theme has no colour '{match[1]}'.", suggest(match[1], self.colours))
            return self.colours[match[1]]

        return re.sub(r"var\(--([\w-]+)\)", colour, svg)

    def _load(self, reference: str, place: Referrer) -> tuple[str, bytes, Referrer]:
        if not reference.startswith("data:"):
            found = place.find(reference)
            return found.name, found.files.read(found.name, IMAGE_LIMIT), found
        from urllib.request import DataHandler, Request

        try:
            data = DataHandler().data_open(Request(reference)).read()
        except ValueError as error:
            raise RulepressError("A picture's data: address is damaged.", "Use a picture file.") from error
        return ("picture.svg" if reference.startswith("data:image/svg") else "picture"), data, place

    def _checked(
        self, name: str, data: bytes, place: Referrer, depth: int, edit: Edit = _UNEDITED
    ) -> tuple[str, bytes]:
        if name.lower().endswith(".svg"):
            return "svg+xml", self._svg(name, data, place, depth, edit)
        return self._raster(name, data)

    @pixel_limit()
    def _raster(self, name: str, data: bytes) -> tuple[str, bytes]:
        """A picture's kind, and the picture without its metadata."""
        from PIL import Image

        try:
            data = without_metadata(data)
            if (known := sha256(data).digest()) in self._kinds:
                return self._kinds[known], data
            with Image.open(BytesIO(data), formats=FORMATS) as picture:
                if picture.width * picture.height > PIXEL_LIMIT:
                    raise Image.DecompressionBombError
                if picture.width * picture.height <= MOST_PIXELS_CHECKED:
                    picture.load()
                self._kinds[known] = PICTURE_TYPES[picture.format or ""]
                return self._kinds[known], data
        except Image.DecompressionBombError as error:
            cause = f"The picture '{name}' is over the limit of {PIXEL_LIMIT:,} pixels."
            raise RulepressError(cause, "Scale it down.") from error
        except (OSError, SyntaxError, ValueError) as error:
            remedy = "Save it again as PNG, JPEG, GIF, WebP or SVG."
            raise RulepressError(f"The picture '{name}' is damaged, or isn't a picture.", remedy) from error

    def _svg(self, name: str, data: bytes, place: Referrer, depth: int, edit: Edit) -> bytes:
        """The drawing with no script and nothing hidden, and with the pictures that it links to carried inside it."""
        read = _small_drawing if len(data) <= MOST_BYTES_HELD else _drawing
        root = deepcopy(read(name, data, edit, is_too_deep=depth > 2))
        room = IMAGE_LIMIT
        checked = cache(lambda link: self._checked(*self._load(link, place), depth + 1))

        def carried(link: str) -> str:
            nonlocal room
            kind, inner = checked(link)
            if (room := room - len(inner)) < 0:
                cause = f"The pictures in '{name}' are over the limit of {IMAGE_LIMIT // MEGABYTE} MB."
                raise RulepressError(cause, "Link to fewer or smaller ones.")
            return f"data:image/{kind};base64,{b64encode(inner).decode()}"

        def restyled(css: str) -> str:
            return _CARRIED_IN_STYLE.sub(lambda found: carried(found[2]), css)

        for element in root.iter(etree.Element):
            tag = etree.QName(element).localname.lower()
            if tag == "style":
                element.text = restyled(_WEB_FONT.sub("", element.text or ""))
            for key, value in element.items():
                attribute = etree.QName(key).localname
                if attribute.startswith("on") or (attribute == "href" and tag == "a"):
                    del element.attrib[key]
                elif attribute == "href" and not value.startswith("#"):
                    element.set(key, carried(value))
                elif "url(" in value:
                    element.set(key, restyled(value))
        text = etree.tostring(root, encoding="unicode")
        if re.search(r"@import|url\(\s*(?!(?:['\"]|&quot;)?(?:#|data:))", text):
            raise RulepressError(
                f"The drawing '{name}' links to a style or font outside itself.", "Save it as plain SVG."
            )
        svg = self.in_colour(text).encode()
        if place.files.root == TEMPLATES or data in _bundled_drawings():
            return svg
        from rulepress.compose.covered import as_seen

        try:
            seen = as_seen(svg, self.body_fonts)
        except ValueError as error:
            raise RulepressError(f"The drawing '{name}' can't be drawn: {error}.", "Save it as plain SVG.") from error
        self._unjudged[seen] = svg
        return seen


@cache
def _bundled_drawings() -> frozenset[bytes]:
    """They are public, so neither they nor a user's copies of them have anything to hide."""
    return frozenset(path.read_bytes() for path in CONTENT.rglob("*.svg"))


def _drawing(name: str, data: bytes, edit: Edit, *, is_too_deep: bool) -> etree._Element:
    """Its tree, with only what shows."""
    try:
        root = etree.fromstring(data, etree.XMLParser(resolve_entities="internal", remove_pis=True))
        if etree.QName(root).localname != "svg" or is_too_deep:
            raise ValueError("it isn't one whole drawing")
    except (etree.XMLSyntaxError, ValueError) as error:
        raise RulepressError(f"The drawing '{name}' can't be read: {error}.", "Save it as plain SVG.") from error
    for element in root.iter(etree.Element):
        if (tag := etree.QName(element).localname.lower()) in _UNSAFE_SVG:
            raise RulepressError(f"The drawing '{name}' holds <{tag}>, which can't print.", "Save it as plain SVG.")
    if edit.view:
        root.set("viewBox", edit.view)
    zones = {element.get("data-zone", ""): element for element in root.iterfind(".//*[@data-zone]")}
    for zone, colour in edit.fills:
        if zone not in zones:
            raise unknown("zone", zone, zones)
        zones[zone].set("fill", f"var(--{colour})")
    keep_what_shows(root)
    return root


# Finding what shows is slow, and one drawing may be on every card, and in every document at each save.
_small_drawing = lru_cache(maxsize=256)(_drawing)


def _proportions(svg: bytes) -> tuple[int, int]:
    """From a drawing's width and height, else its viewBox, else what browsers assume. The longer side is 1,000."""
    root = etree.fromstring(svg, etree.XMLParser(huge_tree=True))
    stated = " ".join(side for side in (root.get("width", ""), root.get("height", "")) if "%" not in side)
    choices = (_NUMBER.findall(stated), _NUMBER.findall(root.get("viewBox", ""))[2:], ["300", "150"])
    sizes = ([float(side) for side in sides] for sides in choices if len(sides) == 2)
    size = next(size for size in sizes if min(size) > 0)
    width, height = (max(1, round(1000 * side / max(size))) for side in size)
    return width, height
