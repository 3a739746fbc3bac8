"""Text boxes that belong together: those in rows and columns become a table, and scraps of one text are joined."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import pairwise, zip_longest
from typing import NamedTuple

from lxml import etree

from rulepress.word.xml import CLOSE, OPEN, Node, W, add, is_blank, is_on, new_run, number_in, remove, text_of, value_of

OVERLAY = f"{OPEN}overlay{CLOSE}"
FEWEST_COLUMNS = 3
FEWEST_SCRAPS = 12


class _Box(NamedTuple):
    left: int
    width: int
    # The place of its paragraph, and how far below that it stands.
    top: tuple[int, int]
    drawing: Node
    content: Node


def tabulate_boxes(root: Node) -> None:
    for paragraphs in list(_stretches(root)):
        boxes = [box for place, paragraph in enumerate(paragraphs) for box in _boxes_in(paragraph, place)]
        columns: list[list[_Box]] = []
        for box in sorted(boxes, key=lambda each: each.left):
            if not columns or box.left > columns[-1][0].left + columns[-1][0].width / 2:
                columns.append([])
            columns[-1].append(box)
        if len(columns) < FEWEST_COLUMNS:
            continue
        table = etree.Element(f"{W}tbl", {"anchor-style": value_of(paragraphs[0], "pPr", "pStyle")})
        for cells in zip_longest(*(sorted(column, key=lambda each: each.top) for column in columns)):
            row = add(table, "tr")
            for cell in cells:
                add(row, "tc").extend(list(cell.content) if cell else [etree.Element(f"{W}p")])
        for box in boxes:
            remove(box.drawing)
        paragraphs[0].addnext(table)
        if any(each.find(".//{*}pic") is not None for each in paragraphs):
            paragraphs[0].append(new_run(OVERLAY))


def _stretches(root: Node) -> Iterator[list[Node]]:
    """Each paragraph that anchors a text box, with those of its style that only leave room below it."""
    seen: set[Node] = set()
    for box in root.iter(f"{W}txbxContent"):
        first = next(box.iterancestors(f"{W}p"), None)
        if first is None or first in seen:
            continue
        stretch = [first]
        for each in first.itersiblings():
            is_alike = each.tag == f"{W}p" and value_of(each, "pPr", "pStyle") == value_of(first, "pPr", "pStyle")
            if not is_alike or any((text.text or "").strip() for text in each.iterfind(f"{W}r/{W}t")):
                break
            stretch.append(each)
        seen.update(stretch)
        yield stretch


def _boxes_in(paragraph: Node, place: int) -> Iterator[_Box]:
    for run in paragraph.iterfind(f"{W}r"):
        # A run's style may make what it holds secret.
        for drawing in () if value_of(run, "rPr", "rStyle") else run.iterfind(f"{W}drawing"):
            left, top = (drawing.findtext(f"{{*}}anchor/{{*}}position{way}/{{*}}posOffset") for way in "HV")
            contents = [each for each in drawing.iter(f"{W}txbxContent") if not is_blank(each)]
            extent = drawing.find("*/{*}extent")
            is_plain = not any(is_on(each.get("hidden")) or str(each.tag).endswith("}pic") for each in drawing.iter())
            if left and top and len(contents) == 1 and extent is not None and is_plain:
                yield _Box(number_in(left), number_in(extent.get("cx")), (place, number_in(top)), drawing, contents[0])


def join_scraps(boxes: list[Node]) -> list[Node]:
    """A PDF that Word has opened has a box for each few letters. They become one, with its lines run on."""
    places = [next(box.iterancestors("{*}wsp"), box).find("{*}spPr/{*}xfrm/{*}off") for box in boxes]
    tops = [number_in(place.get("y")) for place in places if place is not None]
    is_scraps = len(tops) == len(boxes) >= FEWEST_SCRAPS and all(len(box) == 1 for box in boxes)
    # A map's labels may stand level too, but they start with capitals.
    is_scraps = is_scraps and 4 * sum(text_of(box).lstrip()[:1].islower() for box in boxes) > len(boxes)
    if not is_scraps or 4 * sum(above == top for above, top in pairwise(tops)) < len(boxes):
        return boxes
    whole = boxes[0]
    for box, (above, top) in zip(boxes[1:], pairwise(tops), strict=True):
        before = text_of(whole[-1])
        is_title = whole[-1].find(f"{W}r/{W}rPr/{W}b") is not None
        if top != above and (is_title or before.rstrip().endswith((".", "!", "?", ":", "”"))):
            whole.append(box[0])
        else:
            is_apart = top != above or (before.endswith((".", ",", "”")) and text_of(box)[:1].isalpha())
            whole[-1].extend([new_run(" ")] * is_apart + [each for each in box[0] if each.tag != f"{W}pPr"])
    return [whole]
