"""Takes out of an SVG drawing whatever changes no pixel: what is covered, off the canvas, or like its background."""

from __future__ import annotations

import re
from collections import defaultdict, deque
from collections.abc import Mapping, Sequence, Set
from contextlib import suppress
from functools import lru_cache
from hashlib import sha256
from math import inf, log
from pathlib import Path
from tempfile import NamedTemporaryFile

from lxml import etree
from PIL.Image import Image
from platformdirs import user_cache_path

from rulepress.compose.covered_lines import hidden_lines, make_picture
from rulepress.compose.covered_pixels import wipe_covered
from rulepress.compose.layers import keep_what_shows, sheets_of
from rulepress.compose.letter_widths import letter_widths
from rulepress.compose.trial import FINEST, WORD, Trial
from rulepress.disk.pixel_limit import pixel_limit
from rulepress.disk.resources import TEMPLATES
from rulepress.markup.style_rules import styles_in
from rulepress.markup.tree import local_name

_Element = etree._Element
# A coarse picture soon proves that most marks show.
_SIDES = (80, 320, FINEST)
# A shape with less of the canvas than this can spell nothing.
_SPECK = 1e-5
# With more marks left than were found, a finer picture is the quicker way.
_FEW = 8
_MOST_LAYERS = 16
_MOST_HALVINGS = 24
_USUAL_FONT = TEMPLATES / "fonts/source-sans-3/SourceSans3-Regular.ttf"
_WORD = re.compile(r"([\u3001-\u9fff]|[^\s\u3001-\u9fff]+)")


@lru_cache(maxsize=128)
def as_seen(svg: bytes, fonts: tuple[Path, ...], paper: str = "") -> bytes:
    """A drawing that looks the same, with its text in these faces of one font. Raises ValueError if it is damaged.

    Given the colour of the `paper` behind it, only its words are judged.
    """
    key = sha256(b"".join((svg, paper.encode(), *map(Path.read_bytes, fonts)))).hexdigest()
    kept = user_cache_path("rulepress", appauthor=False) / "drawings-1" / key
    with suppress(OSError):
        return kept.read_bytes() or svg
    seen = _pruned(svg, fonts, paper)
    with suppress(OSError):
        kept.parent.mkdir(parents=True, exist_ok=True)
        with NamedTemporaryFile(dir=kept.parent, delete=False) as file:
            file.write(b"" if seen == svg else seen)
        Path(file.name).replace(kept)
    return seen


@pixel_limit()
def _pruned(svg: bytes, fonts: Sequence[Path], paper: str) -> bytes:
    root = etree.fromstring(svg, etree.XMLParser(huge_tree=True))
    styles = styles_in(root, sheets_of(root))
    texts = list(root.iter("{*}text"))
    for text in texts:
        _part_words(text)
    if texts and not (fonts and letter_widths(fonts[0].read_bytes())):
        fonts = [_USUAL_FONT]
    trial = Trial(root, styles, fonts if texts else [], paper)
    words = {number for number, mark in enumerate(trial.marks) if mark.tag == WORD and trial.is_settled}
    lines = hidden_lines(trial) if trial.is_settled and not paper else {}
    dropped = _sift(trial, words)[0] if paper or any(lines.values()) else _unseen(trial)
    unseen = {trial.marks[each] for each in dropped}
    if lines.keys() - dropped:
        unseen |= make_picture(root, trial) | trial.pictures.keys()
    unseen.update([text for text in texts if unseen.issuperset(text.iter(WORD))])
    for picture in (each for each in trial.pictures if each not in unseen and not paper):
        wipe_covered(picture, trial)
    is_anchored = bool(re.search(rb"text-anchor[\s:=\"']*(?:middle|end)|rtl", svg))
    widths = letter_widths(fonts[0].read_bytes()) if texts else {}
    for text in texts:
        _blank_words(text, unseen, widths, is_anchored=is_anchored)
    etree.strip_tags(root, WORD)
    keep_what_shows(root, unseen)
    return etree.tostring(root, encoding="unicode").encode()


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


def _unseen(trial: Trial) -> set[int]:
    unseen, shares = _sift(trial, set(range(len(trial.marks))))
    # A mark that lies bare may still match its background, which is larger, and so is in another group.
    groups = defaultdict(set)
    for mark, share in shares.items() if trial.is_settled else ():
        if trial.marks[mark].tag == WORD:
            groups[-inf].add(mark)
        elif share > _SPECK:
            groups[int(log(share, 12))].add(mark)
    for _, group in sorted(groups.items()):
        unseen |= _sift(trial, group)[0]
    return unseen


def _sift(trial: Trial, marks: Set[int]) -> tuple[set[int], dict[int, float]]:
    """Drop those that change nothing, and give them, with the share of the canvas at which each other lies bare.

    Where some marks change a pixel, the topmost of them isn't covered. It is set aside, and the rest are tried again.
    """
    left = set(marks)
    shares: dict[int, float] = {}
    for side in _SIDES:
        for _ in range(_MOST_LAYERS):
            if not left:
                return left, shares
            changed = trial.changes(left, side)
            bare = _bare(trial, left, changed, side)
            shares |= {mark: count / side**2 for mark, count in bare.items()}
            left -= bare.keys()
            if not bare or (side < FINEST and len(bare) < len(left) > _FEW):
                break
    if changed.getbbox():
        return _by_halves(trial, left), shares
    trial.drop(left)
    return left, shares


def _bare(trial: Trial, marks: Set[int], changed: Image, side: int) -> dict[int, int]:
    if len(marks) == 1 or not changed.getbbox():
        count = changed.histogram()[-1]
        return dict.fromkeys(marks, count) if count else {}
    found = trial.topmost(marks, changed, side)
    return found if found or side < FINEST else trial.topmost(marks, changed, side, is_bold=True)


def _by_halves(trial: Trial, marks: Set[int]) -> set[int]:
    """The same where a change is no mark's own, as a shadow is. Words and pictures go first."""
    telling = {each for each in marks if local_name(trial.marks[each]) in (WORD, "image")}
    waiting = deque(map(sorted, filter(None, (telling, marks - telling))))
    unseen: set[int] = set()
    for _ in range(_MOST_HALVINGS):
        if not waiting:
            break
        batch = waiting.popleft()
        if not trial.changes(set(batch), FINEST).getbbox():
            trial.drop(set(batch))
            unseen.update(batch)
        elif half := len(batch) // 2:
            waiting += (batch[:half], batch[half:])
    return unseen
