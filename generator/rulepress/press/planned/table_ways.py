"""The ways in which a table is given its width: as it is, hyphenated, tighter, in parts, folded, or as paragraphs."""

from __future__ import annotations

import re
from collections.abc import Sequence

from lxml.html import HtmlElement

from rulepress.document.elements import new_element, title_of
from rulepress.document.layout.blocks import wrap
from rulepress.planning.widths import Want, in_parts, shared_out
from rulepress.press.planned.marks import add_style, copy_of

# The smallest share of its type in which a table is set: so that no row wraps, and so that it fits at all.
SLIGHTLY_TIGHT = 0.9
TIGHTEST = 0.82
# If its longest words take this share of the width, its prose would wrap word by word.
CROWDED = 0.9
# Type doesn't scale quite evenly.
SLACK = 0.99
# A table that wants more than this share of the width gets all of it, and none gets less than the second.
NEARLY_FULL = 0.6
NARROWEST = 0.45
# In columns.
WIDE = 4
# In letters, of the first cell of a row that is set as paragraphs.
LONGEST_NAME = 60
MOST_ROWS_TRANSPOSED = 3
_STEP_OF_SCALE = re.compile(r"[-−+≤≥<>]?\d+(?: ?[-–] ?\d+|\+)?")


def least_of(wants: Sequence[Want]) -> float:
    """The least width, in ems, in which it stays in one piece."""
    return sum(each.hyphenated.least for each in wants) * TIGHTEST / SLACK


def is_cramped(wants: Sequence[Want], room: float, *, is_alone: bool) -> bool:
    """Whether a table would wrap word by word in a column. One within an entry takes all of that across with it."""
    if not is_alone:
        return least_of(wants) > room or (len(wants) >= WIDE and sum(each.usual for each in wants) > 1.5 * room)
    is_wordy = len(wants) >= WIDE and sum(max(each.usual, each.least) for each in wants) > 1.05 * room
    return is_wordy or sum(each.comfortable for each in wants) > room


def is_bearable(wants: Sequence[Want], room: float) -> bool:
    """Whether a cramped table has no broken word, and no more than about three lines to a row."""
    least = sum(each.least for each in wants) * SLIGHTLY_TIGHT / SLACK
    rigid = sum(each.least for each in wants if each.usual <= each.least)
    return least <= room and sum(each.usual for each in wants) - rigid <= 2.4 * (room - rigid)


def fit_table(table: HtmlElement, wants: Sequence[Want], room: float, *, may_be_narrow: bool = False) -> None:
    """Give it a width that `room` holds, by the mildest way that does. Lengths are in ems."""
    if not wants:
        return
    if least_of(wants) > room and len(wants) > 2:
        for part, own in _split_in_parts(table, wants, room):
            _fix_columns(part, own, room, 1)
        return
    wants = _evened(table, wants, room)
    natural = sum(max(each.most, each.head) for each in wants) / room
    is_narrow = may_be_narrow and natural < NEARLY_FULL and len(wants) < WIDE
    is_narrow = is_narrow and "across" not in table.classes and not is_to_fill(table)
    _fix_columns(table, wants, room, max(NARROWEST, natural * 1.15) if is_narrow else 1)


def _fix_columns(table: HtmlElement, wants: Sequence[Want], room: float, share: float) -> None:
    """Fixed widths make each piece of a table wrap as the whole did."""
    scale = 1.0
    if SLIGHTLY_TIGHT <= (unwrapped := SLACK * room / sum(each.most for each in wants)) < SLACK and len(wants) > 2:
        scale = unwrapped
    elif sum(each.least for each in wants) > room:
        if sum(each.least for each in wants) * SLIGHTLY_TIGHT > SLACK * room:
            table.classes.add("squeezed-table")
            wants = [each.hyphenated for each in wants]
        scale = min(max(SLACK * room / sum(each.least for each in wants), TIGHTEST), 1)
    if sum(each.least for each in wants) > CROWDED * room and sum(each.comfortable for each in wants) > room:
        scale = min(scale, SLIGHTLY_TIGHT)
    if scale < 1:
        tighten(table, scale)
        wants = [each.scaled(scale / SLACK) for each in wants]
    widths = shared_out(wants, room * share)
    # A row of scores, or of results across, stands at even steps.
    is_even = "across" in table.classes or (len(wants) > 2 and len(table.findall(".//tr")) <= 2)
    if (is_even or is_to_fill(table)) and max(each.most for each in wants) * len(wants) <= room * share:
        widths = [1] * len(wants)
    group = new_element("colgroup")
    for width in widths:
        group.append(new_element("col"))
        group[-1].set("style", f"width:{100 * width / sum(widths):.4f}%")
    for typed in table.findall("colgroup"):
        table.remove(typed)
    table.insert(len(table.findall("caption")), group)
    add_style(table, f"table-layout:fixed;width:{100 * share:.2f}%")


def _evened(table: HtmlElement, wants: Sequence[Want], room: float) -> Sequence[Want]:
    """Where the author has folded a table, its folds are as wide as each other, if there is room."""
    row = table.find("tbody/tr")
    rolls = [place for place, cell in enumerate(() if row is None else row) if "range" in cell.classes]
    step = 2 if "paired" in table.classes else rolls[1] if len(rolls) > 1 else 0
    if step < 2 or len(wants) % step:
        return wants
    fold = [Want(*map(max, zip(*wants[place::step], strict=True))) for place in range(step)]
    even = fold * (len(wants) // step)
    return even if sum(each.most for each in even) <= room else wants


def tighten(table: HtmlElement, scale: float) -> None:
    add_style(table, f"--tight:{scale:.3f}em")
    table.classes.add("tight-table")


def _split_in_parts(table: HtmlElement, wants: Sequence[Want], room: float) -> list[tuple[HtmlElement, list[Want]]]:
    """Put in its place several tables, one below another, which each repeat its first column."""
    parts: list[tuple[HtmlElement, list[Want]]] = []
    for run in in_parts(wants, room):
        part = copy_of(table)
        kept = {0, *run}
        for cell, places in _places_of(part):
            if not (span := len(kept.intersection(places))):
                cell.getparent().remove(cell)  # type: ignore[union-attr]
            elif "colspan" in cell.attrib:
                cell.set("colspan", str(span))
        for caption in part.findall("caption") if parts else ():
            part.remove(caption)
        for element in part.xpath(". | */tr/*[1]/descendant-or-self::*") if parts else ():
            element.attrib.pop("id", "")
            element.attrib.pop("data-notes", "")
        for element in part.iter():
            element.attrib.pop("data-at", "")
        table.addprevious(part)
        parts.append((part, [wants[place] for place in sorted(kept)]))
    table.drop_tree()
    return parts


def _places_of(table: HtmlElement) -> list[tuple[HtmlElement, range]]:
    """Each cell, with the columns that it stands in."""
    found = []
    taken: set[tuple[int, int]] = set()
    for number, row in enumerate(table.xpath("*/tr | tr")):
        place = 0
        for cell in row.iterchildren("td", "th"):
            while (number, place) in taken:
                place += 1
            across, down = (_span(cell, name) for name in ("colspan", "rowspan"))
            found.append((cell, range(place, place + across)))
            taken |= {(number + y, place + x) for y in range(1, down) for x in range(across)}
            place += across
    return found


def _span(cell: HtmlElement, name: str) -> int:
    typed = cell.get(name, "1")[:3]
    return max(int(typed), 1) if typed.isdecimal() else 1


def can_transpose(table: HtmlElement) -> bool:
    """Whether it is a scale: a row of numbers, with a row or two of what each stands for."""
    rows = table.xpath("*/tr")
    is_regular = can_fold(table) and len({len(row) for row in rows}) == 1 and not table.xpath("thead/tr/*[@colspan]")
    if not is_regular or not 1 < len(rows) <= MOST_ROWS_TRANSPOSED:
        return False
    return len(rows[0]) > len(rows) and all(_STEP_OF_SCALE.fullmatch(title_of(cell)) for cell in rows[0][1:])


def transpose(table: HtmlElement) -> None:
    """Make its columns rows. A first column of labels becomes its head."""
    rows = table.xpath("*/tr")
    has_labels = not _STEP_OF_SCALE.fullmatch(title_of(rows[0][0]))
    columns = list(zip(*rows, strict=True))
    for group in table.xpath("colgroup | thead | tbody"):
        table.remove(group)
    for tag, own in (("thead", columns[:has_labels]), ("tbody", columns[has_labels:])):
        table.extend([new_element(tag)] * bool(own))
        for cells in own:
            table[-1].append(new_element("tr"))
            table[-1][-1].extend(cells)
            for cell in cells:
                cell.tag = "th" if tag == "thead" else "td"
                cell.attrib.pop("align", "")
                cell.attrib.pop("scope", "")
                cell.classes.discard("figures")
            cells[0].classes.add("row-number")
    table.classes -= {"across", "paired"}
    table.classes.add("transposed")


def can_fold(table: HtmlElement) -> bool:
    return len(table.findall("tbody")) == 1 and not table.xpath("tfoot | tbody/tr/*[@rowspan or @colspan]")


def rows_to_fold(table: HtmlElement) -> int:
    is_folded = table.xpath("tbody/tr[1]/td[position() > 1][contains(@class, 'row-number')]")
    return len(table.findall("tbody/tr")) * (can_fold(table) and not is_to_fill(table) and not is_folded)


def is_to_fill(table: HtmlElement) -> bool:
    """Whether it has rows to write in, which need the whole width."""
    return bool(table.xpath("tbody/tr[contains(@class, 'to-fill')]"))


def hold_for_folding(block: HtmlElement, count: int, width: float) -> None:
    """Put a table or list in a holder as wide as one fold, in pixels. It is measured so, and folded once it is cut."""
    if (caption := block.find("caption")) is not None:
        caption.tag = "p"
        caption.classes.add("table-title")
        block.addprevious(caption)
    holder = wrap([block], "folded" if block.tag == "table" else "folded folded-list")
    holder.attrib.update({"data-fold": str(count), "style": f"width:{width:.3f}px"})


def set_as_paragraphs(table: HtmlElement) -> None:
    """For rows too long to read across: each cell becomes a block, after its column's name."""
    heads = [title_of(cell) for cell in table.xpath("thead/tr[last()]/*")] if table.xpath("tbody/tr") else []
    for dropped in table.xpath("colgroup") + (table.xpath("thead/tr[last()]") if heads else []):
        dropped.drop_tree()
    for row in table.xpath("*/tr"):
        for cell, head in zip(row, heads, strict=False):
            if head and (len(cell) or title_of(cell)):
                label = new_element("strong", head, "loose-label")
                label.tail = f" {cell.text or ''}"
                cell.text = None
                cell.insert(0, label)
        for cell in row:
            cell.tag = "div"
            cell.attrib.pop("class", "")
            cell.attrib.pop("align", "")
        if len(row) > 1 and len(title_of(row[0])) <= LONGEST_NAME:
            row[0].set("class", "loose-name")
        row.tag = "div"
        row.set("class", "loose-row")
    for holder in table.xpath(". | thead | tbody | tfoot | caption"):
        holder.tag = "div"
    table.attrib.pop("style", "")
    table.classes.discard("short-table")
    table.classes.add("loose-rows")
