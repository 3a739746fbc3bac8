"""Sets stats apart as a designed block, with bold labels and scores in a row."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence
from itertools import pairwise, takewhile

from lxml.html import HtmlElement

from rulepress.document.elements import new_element, title_of
from rulepress.document.headings import is_same_title
from rulepress.document.labels import BOLD, embolden_label, split_lines
from rulepress.document.layout.blocks import wrap
from rulepress.document.layout.tidy import is_all
from rulepress.document.outline import Section, outline_of
from rulepress.document.scores import is_all_scores, mark_row, set_scores_in_row, unlabelled_scores
from rulepress.document.stats import is_asked, is_kind_line, is_stat_line, is_titled_box, stat_blocks
from rulepress.markup.tree import HEADINGS

# In letters.
LONGEST_UNBROKEN = 22
WRAPPED_LINE = 40


def are_mostly_lines(entries: Iterable[Section]) -> bool:
    """Whether most of these entries' stat lines hold more than scores, so that a row would be the odd one out."""
    lines = [each.stats[0] for each in entries if len(each.stats) == 1 and is_stat_line(each.stats[0])]
    return 2 * sum(map(is_all_scores, lines)) < len(lines)


def set_stats_apart(body: Sequence[HtmlElement], *, fewest_scores: int | None = None) -> None:
    """Wrap the stats of these blocks. With `fewest_scores`, so many that open a line go in a row above the rest."""
    _set_apart(body, stat_blocks(body), fewest_scores, has_rows=True)


def set_own_stats_apart(section: Section, *, has_rows: bool = True) -> None:
    """The same for a section. Without `has_rows`, a lone line of scores stays a line."""
    _set_apart(section.body, section.stats, None, has_rows=has_rows)


def _set_apart(
    body: Sequence[HtmlElement], stats: Sequence[HtmlElement], fewest: int | None, *, has_rows: bool
) -> None:
    for block in takewhile(lambda each: each not in stats, body[:1]):
        if is_kind_line(block):
            block.classes.add("entry-kind")
    if stats and not is_asked(stats[0]):
        _mark_stats(stats, fewest, has_rows=has_rows)


def mark_stat_boxes(root: HtmlElement) -> None:
    """Make a stat block of each `::: stats`, whatever its shape."""
    for box in [each for each in root.iterfind(".//div[@class]") if "stats" in each.classes and len(each)]:
        blocks = list(box)
        if is_titled_box(box):
            title = blocks.pop(0)
            title.classes.add("entry-title")
            _drop_if_repeated(title, box)
        whole = outline_of(blocks)
        for section in list(whole.walk())[1:]:
            section.heading.classes.add("unlisted")
        if whole.body and whole.body[0].tag == "p" and _is_typed_in_lines(whole.body[0].text_content()):
            whole.body[:1] = split_lines(whole.body[0], at_every_line=True)
        if whole.stats:
            set_own_stats_apart(whole)
        elif whole.body:
            _mark_stats(whole.body, None)


def _is_typed_in_lines(text: str) -> bool:
    """Whether its lines end where their author meant, and not wherever a long one had to wrap."""
    lines = text.strip().split("\n")
    is_wrapped = any(len(line) > WRAPPED_LINE and after[:1].islower() for line, after in pairwise(lines))
    return len(lines) > 1 and not is_wrapped


def _drop_if_repeated(title: HtmlElement, box: HtmlElement) -> None:
    above = next(box.itersiblings(*HEADINGS, preceding=True), None)
    if above is not None and is_same_title(title, above):
        title.drop_tree()


def _mark_stats(blocks: Sequence[HtmlElement], fewest_scores: int | None, *, has_rows: bool = True) -> None:
    holder = wrap(blocks, "stat-block")
    for quotation in holder.xpath("blockquote[not(@class or @id)]"):
        quotation.drop_tag()
    for paragraph in holder.findall("p"):
        split_lines(paragraph)
    while len(holder) > 1 and is_kind_line(holder[0]):
        holder[0].classes.add("entry-kind")
        holder.addprevious(holder[0])
    is_one_line = len(holder) == 1 and is_stat_line(holder[0])
    if is_one_line:
        holder.set("class", "stat-line")
    for table in holder.findall("table"):
        mark_row(table)
    for line in holder.xpath("p | ul/li"):
        line.classes.discard("bold-line")
        if line.tag == "p" and is_stat_line(line) and (has_rows or not is_one_line):
            set_scores_in_row(line, fewest_scores if is_one_line else None)
        if line.getparent() is not None:
            _mark_line(line)


def _mark_line(line: HtmlElement) -> None:
    """Labels are bold, and no line ends between one and a short value."""
    if is_all(line, "strong"):
        line[0].drop_tag()
    scores = unlabelled_scores(line.text or "") if line.find("strong") is None else []
    if len(scores) > 1:
        _embolden_scores(line, scores)
        return
    embolden_label(line)
    labels = [each for each in line if each.tag in BOLD]
    for label in labels if len(labels) > 1 else ():
        value = (label.tail or "").rstrip()
        if len(title_of(label) + value) <= LONGEST_UNBROKEN:
            space = (label.tail or "")[len(value) :]
            label.tail = value
            wrap([label], "stat", "span").tail = space


def _embolden_scores(line: HtmlElement, scores: Sequence[re.Match[str]]) -> None:
    text = line.text or ""
    line.text = text[: scores[0].start("score")]
    ends = [*(score.start("score") for score in scores[1:]), len(text)]
    for place, (score, end) in enumerate(zip(scores, ends, strict=True)):
        stat = new_element("span", text[score.start("score") : score.start("label")], "stat")
        stat.append(new_element("strong", score["label"]))
        stat[0].tail = text[score.end("label") : score.end("score")]
        stat.tail = text[score.end("score") : end]
        line.insert(place, stat)
