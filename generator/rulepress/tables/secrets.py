"""The players' edition of a tree. Its tables lose their secret columns and rows, and keep their odds."""

import re
from collections.abc import Iterator

from lxml.html import HtmlElement

from rulepress.choices.editions import Edition
from rulepress.markup.constructs.secrets import MARK, SECRET
from rulepress.markup.secrets import all_secret_in, drop_all, secrets_in
from rulepress.markup.tree import parent_of, rows_of
from rulepress.reporting.problems import Report
from rulepress.tables.elements import cells_of
from rulepress.tables.files import find_roll_tables
from rulepress.tables.naming import named_in_header
from rulepress.tables.secret_cells import WITHHELD, is_percentage, public_columns, say_nothing
from rulepress.tables.surroundings import plain_text

MOST_SPANNED = 1000
_WORD = re.compile(r"[^\W\d]{3}|[^\W\x00-\x7f]")
_LISTED = re.compile(r"\b(?:result|type|kind|word|keyword|tag|term|door|spell|skill|level)s?$", re.IGNORECASE)


def tree_for(edition: Edition, root: HtmlElement) -> HtmlElement:
    """The tree as this edition has it."""
    if edition.is_for_players:
        leave_out_secrets(root, edition)
    return root


def leave_out_secrets(root: HtmlElement, edition: Edition | None) -> bool:
    """Remove all that is for the referee alone, and tell whether there was any. With no edition, columns stay."""
    secrets = all_secret_in(root)
    columns = [cell for table in root.iter("table") for cell in secret_cells(table, edition)] if edition else []
    if not (secrets or columns or MARK in root.attrib):
        return False
    filled = root.xpath(".//table[tbody/tr]")
    rolls = _rolls_in(root) if root.xpath(".//ol | .//table") and secrets else {}
    emptied = [each for secret in secrets for each in _emptied(secret, rolls)]
    whole = [each for each in secrets if not _keeps_its_place(each, rolls)]
    touched = {row for secret in secrets for row in secret.iterancestors("tr")} - rolls.keys()
    drop_all(root, [*whole, *(child for each in emptied for child in each), *columns])
    for each in emptied:
        _empty(each)
    for row, kept in rolls.items():
        _withhold_result(row, kept)
    for row in touched:
        if not (row.text_content().strip() or row.xpath("*/*")) and row.getparent() is not None:
            row.drop_tree()
    for table in filled:
        if table.find("tbody/tr") is None:
            drop_all(root, [table])
    if MARK in root.attrib:
        root.clear()
    return True


def secret_cells(table: HtmlElement, edition: Edition) -> list[HtmlElement]:
    """The cells of a table's secret columns; or the table itself, if the others say nothing."""
    rows = rows_of(table)
    labelled = _labelled_rows(table, edition)
    filled = (row for row in rows if len(cells_of(row)) > 1 and row.text_content().strip())
    first = next(filled, rows[0] if rows else None)
    heads = [cell for row in rows if row is first or parent_of(row).tag == "thead" for cell in cells_of(row)]
    marked = [cell for cell in heads if edition.is_secret_header(plain_text(cell)) or _is_secret_head(cell)]
    if not marked or (first in labelled and len(marked) == 1):
        return labelled
    places = dict(_places(rows))
    secret = {column for cell in marked for column in places[cell]}
    headers = [""] * max(each.stop for each in places.values())
    for cell in heads:
        headers[places[cell].start] = plain_text(cell)
    kept = set(public_columns(headers, secret))
    body: dict[int, list[str]] = {column: [] for column in kept}
    for cell in places.keys() - heads:
        if places[cell].start in kept and "chance" not in cell.classes:
            body[places[cell].start].append(plain_text(cell) or "picture" * len(cell.findall(".//img")))
    if say_nothing([(headers[column], texts) for column, texts in body.items() if texts]):
        return [parent_of(table) if "figure" in parent_of(table).classes else table]
    # A cell that starts in a secret column is secret, however far it runs; a title over the whole table isn't.
    return labelled + [cell for cell, span in places.items() if span.start not in kept and len(span) < len(headers)]


def _labelled_rows(table: HtmlElement, edition: Edition) -> list[HtmlElement]:
    """Those of a table whose headers run down its side, as is assumed unless it reads as a list of like things."""
    corner = table.find("thead/tr/*")
    rows = [
        row for row in table.iterfind("tbody/tr") if len(row) > 1 and edition.is_secret_header(row[0].text_content())
    ]
    if corner is None:
        return []
    # Under a blank head, a row that is all bold is the real one.
    rows = [row for row in rows if row.getprevious() is not None or row[1].find("strong") is None]
    head = plain_text(corner)
    return [row for row in rows if not head or row[0].find("strong") is not None or not _is_listed(row, table, head)]


def _is_listed(row: HtmlElement, table: HtmlElement, corner: str) -> bool:
    """Whether "Secret" is only one result or kind among others, as "Locked" and "Stuck" are."""
    is_rolled = any(named_in_header(plain_text(cell)) for cell in table.iterfind("thead/tr/*"))
    has_words = any(_WORD.search(cell.text_content()) or cell.find(".//img") is not None for cell in row[1:])
    return is_rolled or not has_words or bool(_LISTED.search(corner))


def _is_secret_head(cell: HtmlElement) -> bool:
    spans = secrets_in(cell)
    is_all_marked = bool(spans) and "".join(map(plain_text, spans)) == plain_text(cell)
    return cell.tag == "th" and (SECRET in cell.classes or is_all_marked)


def _places(rows: list[HtmlElement]) -> Iterator[tuple[HtmlElement, range]]:
    """The columns that each cell covers."""
    last_rows: dict[int, int] = {}
    for index, row in enumerate(rows):
        column = 0
        for cell in cells_of(row):
            while last_rows.get(column, -1) >= index:
                column += 1
            columns = range(column, column + _span(cell, "colspan"))
            last_rows |= dict.fromkeys(columns, index + _span(cell, "rowspan") - 1)
            yield cell, columns
            column = columns.stop


def _span(cell: HtmlElement, name: str) -> int:
    text = cell.get(name, "")
    return min(max(int(text[:9]), 1), MOST_SPANNED) if text.isdecimal() else 1


def _rolls_in(root: HtmlElement) -> dict[HtmlElement, set[HtmlElement]]:
    """The rows and items of roll tables that hold a secret, each with the cells that give its roll and chance."""
    rolls: dict[HtmlElement, set[HtmlElement]] = {}
    for element, table in find_roll_tables(root, "", Report()):
        rows = element.findall("li") if element.tag == "ol" else rows_of(element)
        places = [entry.place for each in (table, *table.beside) for entry in each.entries if entry.place]
        for index, position in places:
            cells = cells_of(rows[index])
            chances = (cell for cell in cells if table.typed_chances and is_percentage(plain_text(cell)))
            rolls.setdefault(rows[index], set()).update(cells[position : position + 1], chances)
    marked = set(secrets_in(root))
    return {row: kept for row, kept in rolls.items() if not marked.isdisjoint(row.iter())}


def _keeps_its_place(secret: HtmlElement, rolls: dict[HtmlElement, set[HtmlElement]]) -> bool:
    """The dice can still land on a secret row, so it stays as a dash and the others keep their chances."""
    return secret in rolls or secret.tag in ("td", "th")


def _emptied(secret: HtmlElement, rolls: dict[HtmlElement, set[HtmlElement]]) -> list[HtmlElement]:
    if not _keeps_its_place(secret, rolls):
        return []
    return [cell for cell in cells_of(secret) if cell not in rolls[secret]] if secret.tag == "tr" else [secret]


def _empty(element: HtmlElement) -> None:
    kept = {name: value for name, value in element.items() if name in ("colspan", "rowspan", "value", "data-line")}
    element.clear(keep_tail=True)
    element.attrib.update(kept)


def _withhold_result(row: HtmlElement, kept: set[HtmlElement]) -> None:
    for name in ("class", "id", "title"):
        row.attrib.pop(name, "")
    for cell in [row] if row.tag == "li" else cells_of(row):
        if cell not in kept and not cell.text_content().strip() and not len(cell):
            cell.text = WITHHELD
