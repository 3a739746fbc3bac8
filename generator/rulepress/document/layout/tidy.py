"""Tidies what authors type for a web page into what a printed one needs."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable

from lxml.html import HtmlElement

from rulepress.document.elements import title_of
from rulepress.document.headings import drop_repeated_titles
from rulepress.document.labels import label_of, lines_of, split_lines
from rulepress.markup.tree import HEADINGS

LONGEST_BOLD_LINE = 80
FEWEST_WAYS_BACK = 3
FEWEST_IN_GLOSSARY = 5


def tidy(root: HtmlElement) -> None:
    drop_repeated_titles(root)
    for line in root.xpath("p | .//blockquote/p | div[@class='box']/p"):
        words = title_of(line)
        if not (words or line.xpath("*[not(self::br)] | @id")):
            # A web page uses <p></p> or <br> for a gap.
            line.drop_tree()
        elif line.getparent() is root and is_all(line, "strong") and len(words) <= LONGEST_BOLD_LINE:
            line.classes.add("bold-line")
        elif words.endswith(":") or _heads_list(line, words):
            line.classes.add("before-table")
    for items in root.xpath("(ul | ol)[following-sibling::*[1][self::table or self::div[table]]]"):
        if len(items) and title_of(items[-1]).endswith(":") and len(title_of(items)) <= 3 * LONGEST_BOLD_LINE:
            items.classes.add("before-table")
    # The next chapter's title parts it from this one.
    if len(root) > 1 and root[-1].tag == "hr" and not root[-1].get("id"):
        root[-1].drop_tree()
    for table in root.iter("table"):
        _settle_head(table)
        _drop_blank_last_row(table)
        if len(blank := table.xpath("tbody/tr[not(normalize-space() or */*)]")) > 1:
            for row in blank:
                row.classes.add("to-fill")
    mark_ways_back(root)


def drop_idle_rules(root: HtmlElement) -> None:
    """A rule above a heading, or at a chapter's end, parts what is parted already."""
    for rule in reversed(root.xpath("hr[not(@id or @class)]")):
        following = rule.getnext()
        if following is None or following.tag in HEADINGS or {"entry", "room"} & set(following.classes):
            rule.drop_tree()


def hang_labelled_lines(root: HtmlElement) -> None:
    """Many lines of one paragraph that each open with a label are a glossary, whose labels should stand out."""
    for paragraph in root.xpath(f"p[not(@class)][br[{FEWEST_IN_GLOSSARY - 1}]]"):
        lines = lines_of(paragraph)
        if sum(bool(label_of(line)) for line in lines[1:]) == len(lines) - 1 == len(paragraph.findall("br")):
            for line in split_lines(paragraph):
                line.classes.add("glossary-line")
            line.classes.add("last-line")


def _heads_list(line: HtmlElement, words: str) -> bool:
    is_label = len(words) <= LONGEST_BOLD_LINE and words[-1:].isalnum()
    return is_label and bool(line.xpath("following-sibling::*[1][self::ul or self::ol]"))


def mark_ways_back(blocks: Iterable[HtmlElement]) -> None:
    """A line that is one link, such as "back to top", and recurs after each section, is set small."""
    inner = (each[0] if each.tag == "blockquote" and len(each) == 1 and not each.classes else each for each in blocks)
    lines = [line for line in inner if is_all(line, "a") and ":" not in line[0].get("href", ":")]
    counts = Counter(map(title_of, lines))
    for line in lines:
        if counts[title_of(line)] >= FEWEST_WAYS_BACK:
            line.classes.add("way-back")
            for quote in line.xpath("parent::blockquote[count(*) = 1]"):
                quote.drop_tag()


def is_all(line: HtmlElement, tag: str) -> bool:
    """Whether a paragraph is all in one element, such as bold or italics."""
    return line.tag == "p" and len(line) == 1 and line[0].tag == tag and title_of(line) == title_of(line[0])


def _settle_head(table: HtmlElement) -> None:
    """Drop the blank head that Markdown makes an author type, and promote a bold first row that stands for one."""
    head = table.find("thead")
    if head is not None and not head.text_content().strip() and not head.xpath(".//img | .//*[@id]"):
        head.drop_tree()
    rows = table.findall("tbody/tr")
    if table.find("thead") is None and len(rows) > 2 and _is_bold(rows[0]) and not _is_bold(rows[1]):
        head = table.makeelement("thead", {})
        rows[0].getparent().addprevious(head)  # type: ignore[union-attr]
        head.append(rows[0])
        for cell in rows[0]:
            cell.tag = "th"


def _drop_blank_last_row(table: HtmlElement) -> None:
    """Some converters end each table with one. Several are room to write in, and stay."""
    rows = table.findall("tbody/tr")
    is_blank = [not (row.text_content().strip() or row.xpath("*/* | .//@id")) for row in rows[-2:]]
    if is_blank == [False, True] and not table.xpath("parent::*[@data-roll]"):
        rows[-1].drop_tree()


def _is_bold(row: HtmlElement) -> bool:
    filled = [cell for cell in row if cell.text_content().strip()]
    bold = (cell.findtext("strong", "").strip() == cell.text_content().strip() for cell in filled)
    return len(filled) > 1 and all(bold) and not row.xpath("*[contains(@class, 'range')]")
