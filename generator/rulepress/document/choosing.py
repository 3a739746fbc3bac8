"""Chooses what a referee looks up in play, by the shape of each section, to fill about so much room."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from math import inf, log1p
from statistics import mean

from lxml.html import HtmlElement

from rulepress.document.entries import find_entries
from rulepress.document.layout.blocks import table_in
from rulepress.document.layout.measure import Measure, columns_of
from rulepress.document.outline import Section
from rulepress.document.rooms import rooms_among
from rulepress.document.stats import is_stat_line
from rulepress.document.taking import Outline, Taken

# A section is worth taking from this score up. Others are taken only until large type would fill the room.
WORTH_TAKING = 0.3
NEEDED = 0.8
# The share of its score that is its topic's.
TOPIC_SHARE = 0.6
# In a poor topic, a section keeps this share of its own score.
STANDS_ALONE = 0.75
# The share of the room that one section may take.
LARGEST = 0.22
MANY_TOPICS = 6
FEW_SIBLINGS = 3
# What a title that speaks of play adds to a score, and the share of a topic from which all of it is taken.
IN_PLAY = 0.13
NEARLY_ALL = 0.75
# In lines: a short rule, a scrap of one, and what a heading and a topic's band take.
SHORT_RULE = 14
SCRAP = 4.5
HEADING = 2.1
BAND = 3.2
# Packed text takes this share of the height that a book's does.
PACKED = 0.87
# In letters.
ESSAY = 1_500
_DICE = re.compile(r"(?<![^\W\d])\d*[dDwW](?:\d+|%)(?![^\W\d])|[+−–-]?\b\d+d\b")
_NUMBER = re.compile(r"\d+")
_WORD = re.compile(r"[^\W\d_]{4,}")
_LEGAL = re.compile(r"©|copyright|licen[cs]|lizenz|creative ?commons|all rights reserved", re.IGNORECASE)
# A little help from titles, in the languages that most games are written in. Shape alone must do for the rest.
_NOT_RULES = re.compile(
    r"\b(?:intro|foreword|preface|credits?|thanks|about|examples?|contents|bestiary|biblio|einleitung|vorwort|beispiel"
    r"|exemple|ejemplo)",
    re.IGNORECASE,
)
_BEFORE_PLAY = re.compile(
    r"\b(?:overview|principles?|creat|starting|advice|playbook|build|draw|generat|seeds?|naming|traits|background"
    r"|package|crafting|advancement|\w*erschaff|karriere|\w+bau\b|creación|création)",
    re.IGNORECASE,
)
_IN_PLAY = re.compile(
    r"\b(?:rules?|combat|fight|attack|damage|harm|wound|heal|rest(?:ing)?\b|saves?\b|rolls?\b|check|action|reaction|morale"
    r"|travel|explor|encounter|condition|consequence|stress|armou?r|weapon|equipment|price|magic|weather|summary"
    r"|effect|position|teamwork|npcs?\b|regel|k[aä]mpf|schaden|reise|magi|ausrüstung|règle|dégât|regla|daño)",
    re.IGNORECASE,
)
_PLACEHOLDER = re.compile(r"\[[^\W\d_][^\]]*\]")
_STEP = re.compile(r"\d+[.)] ")


def room_taken(sections: Sequence[Section], column: Measure) -> float:
    """Roughly how many such columns their own text would fill. It guides a choice, which the press then measures."""
    return (
        sum(HEADING + sum(_lines(block, column) for block in each.body) for each in sections) * PACKED / column.height
    )


def _lines(block: HtmlElement, column: Measure) -> float:
    if (table := table_in(block)) is not None:
        width = sum(each.widest for each in columns_of(table))
        rows = len(table.findall(".//tr"))
        folds = min(max(int(column.width / (width + 1)), 1), max(rows // 4, 1), 4)
        # A short one that a column would cramp is worth its place across the page.
        across = 2 * column._replace(width=2 * column.width).lines(table) if rows <= SHORT_RULE else inf
        return min(column.lines(table) / folds, across)
    return column.lines(block) if "way-back" not in block.classes else 0


def choose(outline: Outline, column: Measure, columns: float) -> list[Taken]:
    """The most useful sections that so many columns hold, in the order of the book."""
    scores = _scores(outline, column)
    chosen = _filled(outline, scores, column, columns)
    while scraps := {each for each in chosen if _is_scrap(outline, each, chosen, column)}:
        scores = {each: score for each, score in scores.items() if each not in scraps}
        chosen = _filled(outline, scores, column, columns)
    return list(_as_wholes(outline.whole, chosen))


def _is_scrap(outline: Outline, section: Section, chosen: set[Section], column: Measure) -> bool:
    """Whether it is a line or two of prose, torn from among many of its kind."""
    family = [each for parent in outline.above(section)[-1:] for each in parent.walk()]
    is_alone = len(family) > FEW_SIBLINGS and chosen.intersection(family) == {section}
    is_prose = all(block.tag == "p" for block in section.body)
    return is_alone and is_prose and sum(_lines(block, column) for block in section.body) < SCRAP


def _filled(outline: Outline, scores: Mapping[Section, float], column: Measure, columns: float) -> set[Section]:
    sizes = {each: room_taken([each], column) for each in scores}
    chosen: set[Section] = set()
    headed: set[Section] = set()
    left = columns
    for section in sorted(scores, key=lambda each: -scores[each]):
        above = set(outline.headings_over(Taken(section, False))) - headed
        size = sizes[section] + sum(BAND if each in outline.topics else HEADING for each in above) / column.height
        spare = left if scores[section] >= WORTH_TAKING else left - (1 - NEEDED) * columns
        if scores[section] > 0 and size <= min(spare, max(LARGEST * columns, 1)):
            chosen.add(section)
            headed |= {section, *above}
            left -= size
    for topic in outline.topics:
        members = [each for each in topic.walk() if scores.get(each, 0) > 0]
        lacking = sum(sizes[each] for each in members if each not in chosen)
        if lacking <= min((1 - NEARLY_ALL) * sum(sizes[each] for each in members), left + 0.03 * columns):
            chosen.update(members)
            left -= lacking
    return chosen


def left_out(parent: Section, taken: set[Section]) -> Iterator[Taken]:
    """The fewest sections that hold all that isn't taken."""
    yield from _as_wholes(parent, {each for each in parent.walk() if each not in taken})


def _as_wholes(parent: Section, chosen: set[Section]) -> Iterator[Taken]:
    for section in parent.sections:
        said = [each for each in section.walk() if _says_something(each)]
        if said and chosen.issuperset(said):
            yield Taken(section)
            continue
        if section in chosen and _says_something(section):
            yield Taken(section, has_subsections=False)
        yield from _as_wholes(section, chosen)


def _says_something(section: Section) -> bool:
    return any(block.text_content().strip() and "way-back" not in block.classes for block in section.body)


def _scores(outline: Outline, column: Measure) -> dict[Section, float]:
    """How likely each section is to be looked up, for the room that it takes."""
    keys = [each for each in outline.sections if rooms_among(each.sections)]
    never = {each for thing in (*find_entries(outline.whole), *keys) for each in thing.walk()}
    texts = {each: " ".join(block.text_content() for block in each.body) for each in outline.sections}
    # In how many sections each word is used. The rules that others lean on are those that are looked up.
    uses = Counter(stem for text in texts.values() for stem in _stems(text))
    own = {}
    for section in filter(_says_something, outline.sections):
        is_legal = _LEGAL.search(section.title) or len(_LEGAL.findall(texts[section])) > 1
        is_opening = section is outline.sections[0] and section not in outline.topics
        if section not in never and not is_legal and not is_opening:
            mentions = min((uses[stem] for stem in _stems(section.title)), default=0)
            fame = 0.8 + 0.4 * min(log1p(mentions) / log1p(len(texts) / 8), 1)
            own[section] = _by_titles(outline, section, _score(section, column) * fame)
    scores = dict(own)
    # Rules come in topics, and a referee who needs some of one needs the rest.
    for topic in outline.topics:
        members = [each for each in topic.walk() if each in own]
        usual = mean(own[each] for each in members) if members else 0
        for each in members:
            is_long = room_taken([each], column) * column.height > 2 * SHORT_RULE
            family = [own[one] for parent in outline.above(each)[-1:] for one in parent.sections if one in own]
            near = (usual + mean(family)) / 2 if family and each is not topic else usual
            lifted = min(near, own[each] * (1.2 if is_long else 3))
            scores[each] = max(STANDS_ALONE * own[each], (1 - TOPIC_SHARE) * own[each] + TOPIC_SHARE * lifted)
    return scores


def _by_titles(outline: Outline, section: Section, score: float) -> float:
    titles = [each.title for each in (*outline.headings_over(Taken(section, False)), section)]
    has_table = any(table_in(block) is not None for block in section.body)
    if any(map(_NOT_RULES.search, titles)):
        return 0
    if any(map(_BEFORE_PLAY.search, titles)):
        # Of a set of careers or playbooks, there is room for only some, which would be no use.
        if (kind := _BEFORE_PLAY.search(section.title)) and _count_titled(outline, section, kind[0]) >= FEW_SIBLINGS:
            return 0
        return min(score, 0.8 * WORTH_TAKING) if has_table else _unless_faint(0.3 * score)
    # One step of a procedure is no use without the others.
    if any(map(_STEP.match, titles[1:])):
        return _unless_faint(0.2 * score)
    # A book opens with its introduction, whatever that is called.
    is_first = outline.topics[0] in (section, *outline.above(section))
    if len(outline.topics) >= MANY_TOPICS and is_first and not any(map(_is_rolled, section.body)):
        return _unless_faint(0.4 * score)
    # An essay is no better for its title.
    letters = sum(len(block.text_content()) for block in section.body if block.tag != "blockquote")
    is_essay = not has_table and letters > ESSAY
    weights = [(titles[0], 1.0), (titles[-1], 1.0), *((parent, 0.5) for parent in titles[1:-1][-1:])]
    in_play = sum(weight for title, weight in weights if _IN_PLAY.search(title))
    return _unless_faint(score + 0.4 * IN_PLAY * in_play) if is_essay else score + IN_PLAY * in_play


def _unless_faint(score: float) -> float:
    """For a section that isn't worth taking merely to fill the room."""
    return score if score > WORTH_TAKING / 3 else 0


def _count_titled(outline: Outline, section: Section, word: str) -> int:
    """How many of a section and its siblings have this word in their titles."""
    return sum(word in each.title for each in (outline.whole, *outline.above(section))[-1].sections)


def _stems(text: str) -> set[str]:
    return {word[:5] for word in _WORD.findall(text.casefold())}


def _score(section: Section, column: Measure) -> float:
    """From 0 for a long essay to about 1 for a table that settles something."""
    lines = [max(_lines(block, column), 0.1) for block in section.body]
    values = [_value_of(block, sum(lines)) for block in section.body]
    # A line or two hardly earn their heading.
    return sum(value * height for value, height in zip(values, lines, strict=True)) / (sum(lines) + 1)


def _value_of(block: HtmlElement, section_lines: float) -> float:
    if (table := table_in(block)) is not None:
        return _value_of_table(table, is_rolled=_is_rolled(block))
    text = block.text_content()
    words = max(len(text.split()), 1)
    slanted = sum(len(each.text_content()) for each in block.iter("em", "i"))
    # Examples are set in italics, or folded away.
    if block.tag in ("details", "figure") or block.find(".//img") is not None or slanted > 0.6 * len(text):
        return 0
    if block.tag == "blockquote" and not (_DICE.search(text) or "callout" in block.classes):
        return 0.05
    if is_stat_line(block) or len(block.xpath(".//a[contains(@href, '://')]")) > words / 25:
        return -0.2
    # Results listed by their rolls are a table in all but name.
    if sum(bool(_NUMBER.match(each.text_content())) for each in block.xpath("li/strong[1] | li/p/strong[1]")) >= 2:
        return 1
    figures = (3 * len(_DICE.findall(text)) + len(_NUMBER.findall(text)) + 0.7 * len(block.xpath(".//strong"))) / words
    value = 0.08 + min(4 * figures, 0.5) + 0.04 * (block.tag in ("ul", "ol"))
    return value * min(1, (SHORT_RULE / section_lines) ** 0.35) * 1.25


def _is_rolled(block: HtmlElement) -> bool:
    return bool(block.xpath("descendant-or-self::*[@data-roll or @data-dice]"))


def _value_of_table(table: HtmlElement, *, is_rolled: bool) -> float:
    cells = [text for cell in table.iter("td") if (text := cell.text_content().strip())]
    results = [text for text in cells if _WORD.search(text)]
    rows = max(len(table.findall(".//tr")), 1)
    numbered = sum(text.isdecimal() for text in cells)
    is_counted = [text for text in cells if text.isdecimal()][:2] == ["1", "2"] or "26" in cells[2:3]
    # A pattern is no use without the lists that fill it in.
    if 2 * sum(bool(_PLACEHOLDER.search(text)) for text in results) > len(results):
        return 0
    if table.xpath(".//*[contains(@class, 'chance')]") and len(results) <= 14:
        return 1
    # One that is both long and wide, as of a class's levels, would take a panel and is read between games.
    if rows > SHORT_RULE and len(cells) > 4.5 * rows:
        return 0.15
    if not (is_rolled or is_counted):
        # Prices and other figures; or else a list that happens to be a table.
        has_figures = sum(bool(_NUMBER.search(text)) for text in cells) >= 0.6 * rows and len(cells) >= 1.6 * rows
        return 0.8 if has_figures else 0.45 if len(cells) >= 1.6 * rows else 0.15
    # A short table of happenings settles something. A long one of names only makes things up.
    is_wordy = mean(len(text.split()) for text in results or [""]) >= 4
    is_short = max(numbered, len(results)) <= 14
    return 0.85 if is_wordy and is_short else 0.45 if is_wordy else 0.28
