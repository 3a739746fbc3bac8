"""Leaves of an SVG drawing only what shows: as lines if they give nothing else away, or else as a picture."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence, Set
from contextlib import suppress
from functools import lru_cache
from hashlib import sha256
from pathlib import Path
from tempfile import NamedTemporaryFile
from time import time

from lxml import etree
from PIL import Image, ImageChops
from platformdirs import user_cache_path

from rulepress.compose.drawing_picture import put_picture
from rulepress.compose.layers import keep_what_shows, sheets_of
from rulepress.compose.letter_widths import letter_widths
from rulepress.compose.settled import WORD
from rulepress.compose.sighting import Sighting
from rulepress.compose.trial import Trial, difference
from rulepress.disk.pixel_limit import pixel_limit
from rulepress.disk.resources import TEMPLATES
from rulepress.markup.style_rules import styles_in

_Element = etree._Element
_KEPT_SECONDS = 90 * 24 * 3600
_USUAL_FONT = TEMPLATES / "fonts/source-sans-3/SourceSans3-Regular.ttf"
_WORD = re.compile(r"([\u3001-\u9fff]|[^\s\u3001-\u9fff]+)")


@lru_cache(maxsize=128)
def as_seen(svg: bytes, fonts: tuple[Path, ...], paper: str = "") -> bytes:
    """A drawing that looks the same, with its text in these faces of one font. Raises ValueError if it is damaged.

    Given the colour of the `paper` behind it, what is drawn in that colour doesn't show either.
    """
    key = sha256(b"".join((svg, paper.encode(), *map(Path.read_bytes, fonts)))).hexdigest()
    kept = user_cache_path("rulepress", appauthor=False) / "drawings-2" / key
    with suppress(OSError):
        return kept.read_bytes() or svg
    seen = _pruned(svg, fonts, paper)
    with suppress(OSError):
        kept.parent.mkdir(parents=True, exist_ok=True)
        with NamedTemporaryFile(dir=kept.parent, delete=False) as file:
            file.write(b"" if seen == svg else seen)
        Path(file.name).replace(kept)
        # Each save of a map leaves another.
        for old in (each for each in kept.parent.iterdir() if each.stat().st_mtime < time() - _KEPT_SECONDS):
            old.unlink()
    return seen


@pixel_limit()
def _pruned(svg: bytes, fonts: tuple[Path, ...], paper: str) -> bytes:
    root = etree.fromstring(svg, etree.XMLParser(huge_tree=True))
    styles = styles_in(root, sheets_of(root))
    texts = list(root.iter("{*}text"))
    for text in texts:
        _part_words(text)
    faces = _faces(fonts) if texts or b"data:image/svg" in svg else []
    trial = Trial(root, styles, faces, paper)
    if paper and not _has_paper_on_clear_ground(trial):
        return as_seen(svg, fonts)
    sighting = Sighting(trial)
    whole, blank = sighting.words()
    numbers = {mark: number for number, mark in enumerate(trial.marks)}
    lines = [{numbers.get(word, -1) for word in text.iter(WORD)} for text in texts]
    words = set[int]().union(*(line for line in lines if line <= whole | blank)) - blank
    shapes = sighting.unseen_shapes() if all(line <= whole | blank for line in lines) else None
    if shapes is None:
        put_picture(root, trial, words)
    unseen = {mark for mark, n in numbers.items() if (n not in words if shapes is None else n in shapes or n in blank)}
    unseen.update([text for text in texts if unseen.issuperset(text.iter(WORD))])
    is_anchored = bool(re.search(rb"text-anchor[\s:=\"']*(?:middle|end)|rtl", svg))
    for text in texts:
        _blank_words(text, unseen, letter_widths(faces[0].read_bytes()), is_anchored=is_anchored)
    etree.strip_tags(root, WORD)
    keep_what_shows(root, unseen)
    return etree.tostring(root, encoding="unicode").encode()


def _faces(fonts: Sequence[Path]) -> Sequence[Path]:
    return fonts if fonts and letter_widths(fonts[0].read_bytes()) else [_USUAL_FONT]


def _has_paper_on_clear_ground(trial: Trial) -> bool:
    """Only then can the paper hide anything."""
    drawn = trial.picture(trial.side)
    paper = Image.new("RGBA", drawn.size, trial.paper)
    like_paper = ImageChops.invert(difference(paper, Image.alpha_composite(paper, drawn)))
    alpha = drawn.getchannel("A")
    # Faint pixels at a line's edge are like any paper.
    return alpha.getextrema()[0] != 255 and any(ImageChops.darker(like_paper, alpha).histogram()[32:])


def _part_words(text: _Element) -> None:
    def words_of(run: str | None) -> tuple[str, list[_Element]]:
        first, *rest = _WORD.split(run or "")
        words = [etree.Element(WORD) for _ in rest[::2]]
        for word, letters, gap in zip(words, rest[::2], rest[1::2], strict=True):
            word.text = letters
            word.tail = gap
        return first, words

    for holder in list(text.iter()):
        holder.text, parts = words_of(holder.text)
        for child in holder:
            child.tail, words = words_of(child.tail)
            parts += [child, *words]
        holder[:] = parts


def _blank_words(text: _Element, unseen: Set[_Element], widths: Mapping[str, float], *, is_anchored: bool) -> None:
    """Each leaves its room only if that keeps a word which shows in its place."""
    needs_room = is_anchored
    for word in reversed(list(text.iter(WORD))):
        if word in unseen:
            spaces = round(sum(widths.get(each, 1) for each in word.text or "") / (widths.get(" ") or 0.25))
            word.text = "\u00a0" * spaces * needs_room
        else:
            needs_room = True
