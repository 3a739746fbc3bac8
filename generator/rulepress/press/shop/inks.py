"""Turns colours into a press's four inks: greys into black alone, and never more ink than the limit."""

from __future__ import annotations

from collections.abc import Sequence
from io import BytesIO
from typing import Any

from PIL import Image, ImageChops, ImageCms, ImageMath, ImageStat

# From 0 to 1: one number for grey, three for sRGB, or four for CMYK.
Colour = tuple[float, ...]

_MODES = {1: "L", 3: "RGB", 4: "CMYK"}
_COLOURED_SHARE = 0.02
# The rest are in levels, from 0 to 255.
# A grey this dark is solid black, since type in 95% black would be printed in dots.
_SOLID_BLACK = 36
# How far a colour's channels may differ while it counts as grey. A tint shows sooner in a pale one:
# 16 at black, and 2 at white.
_GREY_SPREAD = [round(16 - 14 * level / 255) for level in range(256)]
# Beyond that, colour comes in over 24 levels, so that no edge shows in a photograph.
_GREY_FADE = [min(255, level * 255 // 24) for level in range(256)]
# How near each level of that fade is to its middle.
_HALFWAY = [4 * level * (255 - level) // 255 for level in range(256)]
# How much of a shadow each grey is: wholly up to 48, and not at all from 112.
_SHADOW = [min(255, max(0, (112 - level) * 4)) for level in range(256)]
_HALF = [level // 2 for level in range(256)]
# Left free under the limit, for a printer's own rounding.
_ROUNDING = 2


class Unconvertible(Exception):
    """Raised with the name of something that has no form in PDF/X-1a."""


class Inks:
    """One conversion for type, drawings and pictures alike, so that a colour is the same in all three."""

    def __init__(self, profile: bytes, limit: int) -> None:
        """`limit` is the most ink on one spot, as a percentage."""
        press = ImageCms.ImageCmsProfile(BytesIO(profile))
        screen = ImageCms.createProfile("sRGB")
        intent = ImageCms.Intent.RELATIVE_COLORIMETRIC
        flags = ImageCms.Flags.BLACKPOINTCOMPENSATION
        self._to_press = ImageCms.buildTransform(screen, press, "RGB", "CMYK", intent, flags)
        self._to_screen = ImageCms.buildTransform(press, screen, "CMYK", "RGB", intent, flags)
        self._most = limit * 255 // 100 - _ROUNDING
        self._black_for_grey = self._match_greys()
        self._deepening = self._match_mixes()
        self._known: dict[Colour, Colour] = {}

    def of_colour(self, colour: Colour) -> Colour:
        """A colour as CMYK."""
        if colour not in self._known:
            self._known[colour] = _colour_of(self.of_colours([colour], is_artwork=False))
        return self._known[colour]

    def of_colours(self, colours: Sequence[Colour], *, is_artwork: bool) -> Image.Image:
        """Colours of one kind, as a row of CMYK pixels."""
        row = _pixels(*colours)
        return self.of_picture(row, Image.new("L", row.size, 255 * is_artwork))

    def of_picture(self, picture: Image.Image, artwork: Image.Image) -> Image.Image:
        """A grey, RGB or CMYK picture as CMYK. One that is CMYK already is only held to the limit.

        `artwork` masks the parts whose dark greys are shadows in a coloured scene, and so take all four inks.
        """
        if picture.mode == "CMYK":
            return self._limited(picture)
        grey = picture.convert("L")
        in_black = _in_black(grey.point(self._black_for_grey))
        if picture.mode == "L":
            return in_black
        shadows = ImageChops.multiply(artwork, grey.point(_SHADOW))
        colourful = ImageChops.lighter(_colourfulness(picture, grey), shadows)
        mixed = Image.composite(self._to_press.apply(picture), in_black, colourful)
        deepening = ImageChops.multiply(grey.point(self._deepening), colourful.point(_HALFWAY))
        return self._limited(ImageChops.add(mixed, _in_black(deepening)))

    def as_rgb(self, picture: Image.Image) -> Image.Image:
        """A grey, RGB or CMYK picture as a screen would show it."""
        return self._to_screen.apply(picture) if picture.mode == "CMYK" else picture.convert("RGB")

    def colour_as_rgb(self, colour: Colour) -> Colour:
        """A colour as a screen would show it."""
        return colour if len(colour) == 3 else _colour_of(self.as_rgb(_pixels(colour)))

    def _match_greys(self) -> list[int]:
        """For each grey, the black ink that looks most like it on this press."""
        looks = self._lightness(_in_black(_ramp()))
        blacks = [min(range(256), key=lambda black: abs(looks[black] - grey)) for grey in range(256)]
        return [*[255] * (_SOLID_BLACK + 1), *blacks[_SOLID_BLACK + 1 : -1], 0]

    def _match_mixes(self) -> list[int]:
        """For each grey, the black ink to add halfway between black alone and all four. The plain mix looks pale."""
        in_black = _in_black(_ramp().point(self._black_for_grey))
        in_colour = self._to_press.apply(_ramp().convert("RGB"))
        mixed = Image.blend(in_black, in_colour, 0.5)
        wanted = [sum(pair) / 2 for pair in zip(self._lightness(in_black), self._lightness(in_colour), strict=True)]
        additions = (_in_black(Image.new("L", mixed.size, more)) for more in range(128))
        looks = [self._lightness(ImageChops.add(mixed, addition)) for addition in additions]
        return [min(range(128), key=lambda more: abs(looks[more][grey] - wanted[grey])) for grey in range(256)]

    def _lightness(self, picture: Image.Image) -> bytes:
        return self.as_rgb(picture).convert("L").tobytes()

    def _limited(self, picture: Image.Image) -> Image.Image:
        """Where there is too much ink, black first takes over the grey that the others share. Then they thin."""
        cyan, magenta, yellow, black = picture.split()
        colours = _computed(lambda of: of["c"] + of["m"] + of["y"], c=cyan, m=magenta, y=yellow)
        excess = _computed(lambda of: of["all"] + of["k"] - self._most + 1, all=colours, k=black).convert("L")
        excess = excess.point(_HALF)
        if not excess.getbbox():
            return picture
        shared = ImageChops.darker(ImageChops.darker(cyan, magenta), yellow)
        moved = ImageChops.darker(ImageChops.darker(shared, excess), ImageChops.invert(black))
        black = ImageChops.add(black, moved)
        colours = _computed(lambda of: of["max"](of["all"] - of["moved"] * 3, 1), all=colours, moved=moved)
        room = _computed(lambda of: of["min"](of["all"], self._most - of["k"]), all=colours, k=black)
        thinned = [
            _computed(
                lambda of: (of["ink"] - of["moved"]) * of["room"] / of["all"],
                ink=ink,
                moved=moved,
                room=room,
                all=colours,
            ).convert("L")
            for ink in (cyan, magenta, yellow)
        ]
        return Image.merge("CMYK", [*thinned, black])


def is_coloured(picture: Image.Image) -> bool:
    """Whether an RGB picture has more colour than a scan of line art might."""
    colourful = _colourfulness(picture, picture.convert("L"))
    return ImageStat.Stat(colourful).mean[0] > 255 * _COLOURED_SHARE


def is_grey(colour: Colour) -> bool:
    """Whether a colour is printed in black alone, or nearly so."""
    return not is_coloured(_pixels(colour).convert("RGB"))


def from_lab(colour: Colour) -> Colour:
    """A CIE Lab colour, as CSS's lab() and oklch() give, in sRGB."""
    lightness, green_red, blue_yellow = colour
    levels = (lightness * 2.55, green_red + 128, blue_yellow + 128)
    bands = [Image.new("L", (1, 1), min(255, max(0, round(level)))) for level in levels]
    return _colour_of(Image.merge("LAB", bands).convert("RGB"))


def _computed(formula: Any, **bands: Any) -> Image.Image:
    """Whole-number arithmetic on each pixel."""
    result: Image.Image = ImageMath.lambda_eval(formula, **bands)
    return result


def _ramp() -> Image.Image:
    return Image.frombytes("L", (256, 1), bytes(range(256)))


def _pixels(*colours: Colour) -> Image.Image:
    levels = bytes(min(255, max(0, round(share * 255))) for colour in colours for share in colour)
    return Image.frombytes(_MODES[len(colours[0])], (len(colours), 1), levels)


def _colour_of(pixel: Image.Image) -> Colour:
    return tuple(level / 255 for level in pixel.tobytes())


def _in_black(black: Image.Image) -> Image.Image:
    none = Image.new("L", black.size)
    return Image.merge("CMYK", [none, none, none, black])


def _colourfulness(picture: Image.Image, grey: Image.Image) -> Image.Image:
    """A mask that is 0 where a picture is grey, and 255 where it is plainly coloured."""
    red, green, blue = picture.split()
    highest = ImageChops.lighter(ImageChops.lighter(red, green), blue)
    lowest = ImageChops.darker(ImageChops.darker(red, green), blue)
    beyond = ImageChops.subtract(ImageChops.subtract(highest, lowest), grey.point(_GREY_SPREAD))
    return beyond.point(_GREY_FADE)
