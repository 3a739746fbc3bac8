"""Finds the key to a map: its numbered rooms, and the picture that they are marked on."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise
from statistics import median

from lxml.html import HtmlElement

from rulepress.document.elements import FILE_NAME, new_element, title_of
from rulepress.document.labels import BOLD
from rulepress.document.layout.blocks import wrap
from rulepress.document.outline import Section, outline_of
from rulepress.document.stats import stat_blocks
from rulepress.markup.tree import HEADINGS

FEWEST_ROOMS = 3
# In letters. Numbered sections that are usually longer are chapters.
USUAL_ROOM = 3_000
# In pixels.
NARROWEST_MAP = 300


def _any_of(words: str) -> re.Pattern[str]:
    return re.compile(rf"(?<![^\W\d_])(?:{'|'.join(words.split())})(?:e?s|e?n)?(?![^\W\d_])", re.IGNORECASE)


# A bare number may as well head a step or a rule, so the words round it must speak of a place.
_AREAS = "room area location hex zone site cave chamber raum bereich ort salle pièce lieu sala área zona stanza"
_MAP = _any_of("map floorplan plan karte carte mapa mappa kaart karta")
_WAYS = "door corridor stair north south east west tür treppe couloir escalier puerta pasillo escalera corridoio"
_PLACES = (
    "dungeon cellar crypt hall tomb vault shrine chapel temple tower gatehouse entrance kitchen library cavern tunnel "
    "bridge courtyard barrack loft attic pit mill inn ruin lair keller gruft halle turm crypte cripta sótano"
)
_IN_TEXT = _any_of(f"{_WAYS} {_PLACES}")
# These mean a place only in a name.
_IN_NAME = _any_of(f"{_AREAS} {_WAYS} {_PLACES} key gate cell well pool passage räume gang porte porta")
_RULES = _any_of("rule step roll choose pick phase turn character creation combat introduction procedure play chapter")
_HEX = re.compile(r"0\d{3}")
_NUMBER = re.compile(
    rf"\s*(?P<number>(?:(?P<word>(?i:{'|'.join(_AREAS.split())}))\s)?#?(?P<letter>[A-Z]{{1,2}}-?)?"
    r"(?P<figure>\d{1,4})[a-zA-Z]?(?:[-–]\d{1,3})?)(?P<stop>[.:)]|\s[-–—](?=\s))?(?=\s|$)"
)


def rooms_among(siblings: Sequence[Section], parent: Section | None = None) -> list[Section]:
    """Those that are numbered as a map's key, and not as chapters, steps or rules."""
    numbered = {each: found for each in siblings if (found := _NUMBER.match(each.title)) and _is_open(each)}
    rooms, numbers = list(numbered), list(numbered.values())
    is_named = all(number["word"] for number in numbers)
    if len(rooms) < (2 if is_named else FEWEST_ROOMS) or median(each.letters for each in rooms) > USUAL_ROOM:
        return []
    if is_named:
        return rooms
    if not _rises(numbers) or all(stat_blocks(each.body[:1]) for each in rooms):
        return []
    above = parent.title if parent else ""
    names = [each.title for each in rooms]
    # Numbered files are far more often chapters, so only their names count.
    texts = [" ".join(map(title_of, each.body)) if parent else "" for each in rooms]
    if _speak_of_places(names, texts, above):
        return rooms
    pictures = list(_pictures_near(rooms[0].heading, rooms[-1].blocks[-1])) if parent else []
    is_coded = all(number["letter"] or _HEX.fullmatch(number["figure"]) for number in numbers)
    is_rules = any(map(_RULES.search, [above, *names]))
    return rooms if any(map(_is_called_map, pictures)) or ((is_coded or pictures) and not is_rules) else []


def mark_rooms(root: HtmlElement) -> None:
    """Wrap each room in a `div.room`, and mark the map of each key. Pictures must be in their figures by now."""
    for rooms in list(_keys_under(outline_of(root))):
        picture = _mark_map(rooms[0].heading, rooms[-1].blocks[-1])
        for room in rooms:
            _mark_number(room.heading)
            room.heading.classes.add("room-title")
            blocks = room.blocks
            wrap(blocks[:-1] if blocks[-1] is picture else blocks, "room")
    for blocks, items in list(_typed_keys(root)):
        pictures = list(_pictures_near(blocks[0], blocks[-1]))
        above = next(map(title_of, blocks[0].itersiblings(*HEADINGS, preceding=True)), "")
        texts = [title_of(item) for item in items]
        if any(map(_is_called_map, pictures)) or (pictures and _speak_of_places([], texts, above)):
            _mark_map(blocks[0], blocks[-1])
            for block in blocks:
                block.classes.add("keyed")


def _is_open(section: Section) -> bool:
    """Whether it is neither an entry nor asked to be one."""
    return section.heading.tag in HEADINGS and "entry" not in section.heading.classes


def _rises(numbers: Sequence[re.Match[str]]) -> bool:
    order = [(number["letter"] or "", int(number["figure"])) for number in numbers]
    return 4 * sum(first <= second for first, second in pairwise(order)) >= 3 * (len(order) - 1)


def _speak_of_places(names: Sequence[str], texts: Sequence[str], above: str) -> bool:
    if _RULES.search(above) or 3 * sum(bool(_RULES.search(name)) for name in names) > len(names):
        return False
    in_names = sum(bool(_IN_NAME.search(name)) for name in names)
    in_texts = sum(bool(_IN_TEXT.search(text)) for text in texts)
    return bool(_MAP.search(above)) or 3 * in_names + 2 * in_texts + 2 * bool(_IN_NAME.search(above)) >= len(texts)


def _keys_under(parent: Section) -> Iterator[list[Section]]:
    rooms = [each for each in rooms_among(parent.sections, parent) if each.heading.tag != "h1"]
    if rooms:
        yield rooms
    for section in parent.sections:
        if section not in rooms:
            yield from _keys_under(section)


def _typed_keys(root: HtmlElement) -> Iterator[tuple[list[HtmlElement], list[HtmlElement]]]:
    """Numbered lists, and paragraphs that open with bold numbers: the blocks of each, and its numbered items."""
    for block in root.iterchildren("ol"):
        if len(block) >= FEWEST_ROOMS:
            yield [block], list(block)
    for _, group in groupby(root, lambda block: block.tag in HEADINGS or block.tag == "div"):
        blocks = list(group)
        bold = [each for each in blocks if each.tag == "p" and not each.text and len(each) and each[0].tag in BOLD]
        numbered = {each: found for each in bold if (found := _NUMBER.match(title_of(each[0])))}
        items = list(numbered)
        if len(items) >= FEWEST_ROOMS and _rises(list(numbered.values())):
            key = blocks[blocks.index(items[0]) : blocks.index(items[-1]) + 1]
            yield [block for block in key if block.tag != "figure"], items


def _pictures_near(first: HtmlElement, last: HtmlElement) -> Iterator[HtmlElement]:
    """Those in a key's introduction or just above that, and then one that ends the key or comes next."""
    is_in_introduction = True
    for block in first.itersiblings(preceding=True):
        if _is_picture(block):
            yield block
        elif not is_in_introduction or {"room", "keyed"} & set(block.classes):
            # Further up, only a picture that says so is the map.
            above = block.itersiblings("figure", preceding=True)
            yield from [each for each in above if _is_picture(each) and _is_called_map(each)][:1]
            break
        is_in_introduction = is_in_introduction and block.tag not in HEADINGS
    following = last.xpath("following-sibling::*[position() < 3]")
    is_under_map_heading = len(following) == 2 and following[0].tag in HEADINGS and _is_called_map(following[1])
    yield from filter(_is_picture, [last, *following[: 1 + is_under_map_heading]])


def _is_picture(block: HtmlElement) -> bool:
    if block.tag != "figure" or "picture" not in block.classes or "map" in block.classes:
        return False
    # One that its author set small is a legend or an ornament.
    return not block.xpath("img[@width < $least]", least=NARROWEST_MAP) or _is_called_map(block)


def _is_called_map(figure: HtmlElement) -> bool:
    above = figure.getprevious()
    heading = title_of(above) if above is not None and above.tag in HEADINGS else ""
    names = figure.xpath(f".//img/@alt | .//img/@{FILE_NAME} | .//img/@class")
    return any(map(_MAP.search, [heading, title_of(figure), *names]))


def _mark_map(first: HtmlElement, last: HtmlElement) -> HtmlElement | None:
    picture = max(_pictures_near(first, last), key=_is_called_map, default=None)
    if picture is not None:
        picture.classes.add("map")
    return picture


def _mark_number(heading: HtmlElement) -> None:
    """The stop after a number is kept, so that the heading's words stay the same."""
    holder = next((each for each in heading.iter() if (each.text or "").strip()), heading)
    if not (found := _NUMBER.match(holder.text or "")):
        return
    spans = [new_element("span", found["number"], "room-number")]
    spans += [new_element("span", found["stop"], "room-stop")] if found["stop"] else []
    spans[-1].tail = found.string[found.end() :]
    holder.text = None
    holder[:0] = spans
