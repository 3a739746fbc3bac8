"""Finds entries, such as monsters, spells or items, by their likeness, and wraps each for the press to keep whole."""

from __future__ import annotations

import re
import unicodedata
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cache
from itertools import chain, groupby, pairwise
from statistics import median

from lxml.html import HtmlElement

from rulepress.document.chapters import shift_headings
from rulepress.document.elements import file_of, new_element, title_of, tree_of
from rulepress.document.labels import label_of, lines_of
from rulepress.document.layout.blocks import wrap
from rulepress.document.outline import Section, outline_of
from rulepress.document.rooms import rooms_among
from rulepress.document.stat_marks import are_mostly_lines, set_own_stats_apart
from rulepress.document.stats import is_kind_line, is_titled_box, stats_with
from rulepress.document.tree import Part

FEWEST_ALIKE = 3
# How many labels and subheadings make a likeness.
FEWEST_MARKS = 2
# With no likeness to go by, it takes this many short sections to make a list of things.
FEWEST_WITHOUT_STATS = 12
IN_ORDER = 0.85
SHARED_LABELS = 0.5
# In letters. An A5 page holds about 3,000.
LONGEST_TITLE = 60
LONGEST_WITH_STATS = 12_000
LONGEST_WITHOUT_STATS = 4_500
USUAL_WITH_STATS = 5_000
USUAL_WITHOUT_STATS = 1_100
USUAL_IN_NO_ORDER = 400
_STAT = r"(?:[^\W\d]{2,12}:? [+−-]?\d[\w+]*|[+−-]?\d[\w+]* [^\W\d]{2,12})"
_NAME_FIRST = re.compile(r"(?:[^\W\d][\w'’()-]*+:? ){2,}+\d++ ?[A-Z]{2}")
_TWO_STATS = re.compile(rf"{_STAT} ?[,;|/•·] {_STAT}")


def gather_entries(parts: list[Part], title: str) -> list[Part]:
    """Make one chapter of each run of chapters that are really entries, or rooms. The first has this title."""
    titled = {part.root[0]: part for part in parts if len(part.root) and part.root[0].tag == "h1"}
    sections = [outline_of(part.root).sections[0] for part in titled.values()]
    entries = {each.heading for each in _entries_among(sections)}
    members = {id(titled[heading]) for heading in entries | {each.heading for each in rooms_among(sections)}}
    gathered: list[Part] = []
    for is_run, group in groupby(parts, lambda part: id(part) in members):
        run = list(group)
        if not is_run:
            gathered += run
            continue
        chapter = _chapter_for(run, title, gathered)
        for member in run:
            if member.root[0] in entries:
                member.root[0].classes.add("entry")
            shift_headings(member.root, 1)
            chapter.root.extend(list(member.root))
            chapter.asks |= member.asks
    return gathered


def mark_entries(roots: Sequence[HtmlElement]) -> None:
    """Wrap each entry of these chapters in a `div.entry`, with its stats set apart."""
    wholes = list(map(outline_of, roots))
    titles = Counter(each.title for whole in wholes for each in whole.walk())
    # A chapter that `gather_entries` left as one stays so.
    holders = (each.sections if each.sections and each.sections[-1].heading.tag == "h1" else [each] for each in wholes)
    entries = find_entries(*chain.from_iterable(holders))
    # One that is too wordy to be known by itself is still set like the others.
    wordy = [each for each in entries if not each.stats]
    labels = {label for each in entries if wordy for label in each.labels}
    for entry in wordy if labels else ():
        entry.stats = stats_with(labels, entry.body)
    has_rows = not are_mostly_lines(entries)
    for entry in entries:
        entry.heading.classes.discard("entry")
        entry.heading.classes.add("entry-title")
        variants = [each for each in list(entry.walk())[1:] if is_variant(each, entry)]
        wrapper = wrap(entry.blocks, "entry")
        for section in list(entry.walk())[1:]:
            # "Actions" says nothing in the contents.
            if section not in variants or titles[section.title] > 1:
                section.heading.classes.add("unlisted")
        for section in variants:
            set_own_stats_apart(section)
        set_own_stats_apart(entry, has_rows=has_rows)
        # An entry's own design parts it from the next.
        if wrapper[-1].tag == "hr":
            wrapper[-1].drop_tree()
    for is_box, group in (each for root in roots for each in groupby(root, is_titled_box)):
        boxes = list(group)
        for box in boxes if is_box and len(boxes) > 1 else ():
            box.classes.add("entry")


def find_entries(*wholes: Section) -> list[Section]:
    """The sections that are entries, at any depth. A heading's class `entry` or `no-entry` settles it."""
    runs = [run for whole in wholes for run in _runs_under(whole)]
    inside = {each for run in runs for entry in run for each in entry.walk()}
    sections = [each for whole in wholes for each in whole.walk()]
    rooms = {room for each in sections if each not in inside for room in rooms_among(each.sections)}
    taken = {*inside, *rooms, *wholes}
    rest = [each for each in sections if each not in taken and not _tells_of_stats(each)]
    named = _named_once(wholes)
    marks = cache(_marks_of)
    entries = {entry for run in runs for entry in _with_kin(run, rest, marks)}
    met = {each for parent in sections for each in parent.sections if _is_place(each)}
    entries.update(_scattered([each for each in rest if each in named and each not in met], entries))
    entries.update([kin for each in sections for kin in _left_among(each.sections, entries, rooms, marks)])
    return [entry for whole in wholes for entry in _outermost(whole, entries)]


def is_variant(part: Section, whole: Section) -> bool:
    """Whether a subsection has stats of its own. They repeat labels of the whole's, as its powers don't."""
    return bool(part.stats) and not (part.labels and whole.labels and part.labels.isdisjoint(whole.labels))


def _chapter_for(run: Sequence[Part], title: str, chapters: list[Part]) -> Part:
    """The chapter that takes these entries: the one before if it has the title, or else a new one, which is added."""
    titles = [title_of(each).casefold() for chapter in chapters for each in chapter.root.iterchildren("h1")]
    if title.casefold() in titles[-1:] and not chapters[-1].is_unread:
        return chapters[-1]
    if title.casefold() in titles:
        title = " – ".join(dict.fromkeys(title_of(each.root[0]) for each in (run[0], run[-1])))
    root = tree_of("")
    root.append(new_element("h1", title))
    classes = [name for name in run[0].classes if name not in run[0].root[0].classes]
    chapters.append(replace(run[0], root=root, classes=classes, label=f"the entries of '{title}'"))
    return chapters[-1]


def _named_once(wholes: Sequence[Section]) -> set[Section]:
    """A title that recurs, such as "Stats", names no thing. One that is met in just two chapters may."""
    titles = Counter(each.title for whole in wholes for each in whole.walk())
    named = set()
    for whole in wholes:
        own = Counter(each.title for each in whole.walk())
        named |= {each for each in whole.walk() if own[each.title] == 1 and titles[each.title] < FEWEST_ALIKE}
    return named


def _outermost(parent: Section, entries: set[Section]) -> Iterator[Section]:
    for section in parent.sections:
        yield from [section] if section in entries else _outermost(section, entries)


def _runs_under(parent: Section) -> Iterator[list[Section]]:
    """Each run of neighbours that are entries."""
    run = _entries_among(parent.sections, parent)
    yield from [run] if run else []
    entries = set(run)
    for section in parent.sections:
        if section not in entries:
            yield from _runs_under(section)


def _with_kin(run: list[Section], rest: Sequence[Section], marks: Callable[[Section], set[str]]) -> list[Section]:
    """A run, and its like elsewhere in the book. All are entries, or none are if they are mostly too long."""
    cousins = [each for each in rest if each.heading.tag == run[0].heading.tag]
    if not cousins or any("entry" in each.heading.classes for each in run):
        return run
    usual = _usual_marks([marks(each) for each in run])
    alike = [each for each in cousins if len(marks(each) & usual) >= max(FEWEST_MARKS, len(usual) / 2)]
    has_stats = any(each.stats for each in run)
    if alike and not has_stats and _usual_length([*run, *alike]) > USUAL_WITHOUT_STATS:
        return run if _is_list_of_things(run) else []
    return [*run, *filter(_may_be_entry, alike)]


def _left_among(
    siblings: Sequence[Section], entries: set[Section], rooms: set[Section], marks: Callable[[Section], set[str]]
) -> list[Section]:
    """Where half or more of some neighbours are entries, so is any other that shares a label with them."""
    own = [each for each in siblings if each in entries and "entry" not in each.heading.classes]
    shared = {mark for each in own for mark in marks(each)} if 2 * len(own) >= len(siblings) else set()
    rest = (each for each in siblings if shared and each not in rooms and len(each.title) <= LONGEST_TITLE)
    alike = (each for each in rest if marks(each) & shared or stats_with(shared, each.body))
    return [each for each in alike if _may_be_entry(each) and entries.isdisjoint(each.walk())]


def _scattered(sections: Sequence[Section], entries: Iterable[Section]) -> list[Section]:
    """Those under headings of their own, such as two bears and a cat, are known by their stats."""
    labelled = [each for each in sections if each.labels and len(each.title) <= LONGEST_TITLE]
    counts = Counter(label for each in {*labelled, *entries} for label in each.labels) if labelled else Counter()
    shared = {each: sum(counts[label] > 1 for label in each.labels) for each in labelled}
    alike = [each for each in labelled if shared[each] > max(FEWEST_MARKS, len(each.labels) / 2)]
    return list(filter(_may_be_entry, alike))


def _is_place(section: Section) -> bool:
    """Whether its stats, after some prose and a name, are of someone who is met there."""
    if not section.stats or section.stats[0] is section.body[0]:
        return False
    return bool(_NAME_FIRST.match(title_of(section.stats[0]))) and not is_kind_line(section.body[0])


def _tells_of_stats(section: Section) -> bool:
    """Whether its stats are only explained, with no figures, or led up to, as in "A hireling starts with:"."""
    if not section.stats:
        return False
    first = section.stats[0]
    opening = title_of((lines_of(first) or [first])[0])
    is_led_up_to = first is not section.body[0] and " " in opening and opening.endswith(":")
    return is_led_up_to or not any(letter.isdigit() for block in section.stats for letter in block.text_content())


def _usual_marks(marks: Sequence[set[str]]) -> set[str]:
    counts = Counter(mark for each in marks for mark in each)
    return {mark for mark, count in counts.items() if count >= max(FEWEST_ALIKE, len(marks) / 2)}


def _entries_among(siblings: Sequence[Section], parent: Section | None = None) -> list[Section]:
    asked = [each for each in siblings if "entry" in each.heading.classes]
    if len(siblings) < FEWEST_ALIKE or len(asked) == len(siblings):
        return asked
    rooms = set(rooms_among(siblings, parent))
    free = {each for each in siblings if each not in rooms and len(each.title) <= LONGEST_TITLE}
    possible = [each for each in siblings if each in asked or (each in free and _may_be_entry(each))]
    marks = {each: _marks_of(each) for each in possible}
    usual = _usual_marks(list(marks.values()))
    with_stats = _with_like_stats(possible)
    alike = [each for each in possible if len(marks[each] & usual) >= FEWEST_MARKS]
    if 2 * len(with_stats) < len(possible) and _is_list_of_things(possible):
        return possible
    sure = set(asked)
    if len(with_stats) >= max(FEWEST_ALIKE, len(possible) / 2) and _usual_length(with_stats) <= USUAL_WITH_STATS:
        sure.update(with_stats, alike)
    elif len(alike) >= FEWEST_ALIKE and _usual_length(alike) <= USUAL_WITHOUT_STATS:
        sure.update(alike)
    if len(sure) < max(FEWEST_ALIKE, len(possible) / 2):
        return asked
    # One that lacks the stats still belongs if it stands among the others, or shares something with them.
    places = [place for place, each in enumerate(siblings) if each in sure or marks.get(each, set()) & usual]
    among = siblings[places[0] : places[-1] + 1]
    return [each for each in among if each in marks or (each in free and len(_marks_if_long(each) & usual) > 1)]


def _marks_if_long(section: Section) -> set[str]:
    """The marks of one that only its length keeps from being an entry."""
    is_long = LONGEST_WITHOUT_STATS < section.letters <= LONGEST_WITH_STATS
    is_free = not any({"entry", "no-entry"} & set(each.heading.classes) or each.stats for each in section.walk())
    return _marks_of(section) if is_long and is_free else set()


def _with_like_stats(sections: Sequence[Section]) -> list[Section]:
    """Those with stats, unless most have labels that no other has, as lists of rules do."""
    found = [each for each in sections if each.stats]
    counts = Counter(label for each in found for label in each.labels)
    shares = [sum(counts[label] > 1 for label in each.labels) / len(each.labels) for each in found if each.labels]
    return found if 2 * sum(share < SHARED_LABELS for share in shares) < len(found) else []


def _may_be_entry(section: Section) -> bool:
    if "no-entry" in section.heading.classes:
        return False
    below = list(section.walk())[1:]
    if section.letters > LONGEST_WITH_STATS or any("entry" in each.heading.classes for each in below):
        return False
    if section.stats:
        return True
    # A heading over several things with stats, or over a list of things, names a group.
    labels = Counter(label for each in below for label in each.labels or _rows_of(each, section))
    is_group = sum(count > 1 for count in labels.values()) >= FEWEST_MARKS or _is_list_of_things(section.sections)
    return 0 < section.letters + len(section.body) <= LONGEST_WITHOUT_STATS and not is_group


def _rows_of(part: Section, whole: Section) -> set[str]:
    """The labels of stats that are typed down a table."""
    return {label for block in part.body if block.tag == "table" for label in _labels_of(block, whole)}


def _marks_of(section: Section) -> set[str]:
    """Its labels and subheadings, which its like will have too."""
    marks = [each.title for each in section.walk() if each is not section]
    marks += [label for each in section.walk() for block in each.body for label in _labels_of(block, section)]
    marks += ["a line for its kind"] * any(map(is_kind_line, section.body[:1]))
    marks += [word for block in section.body[:1] for word in _counted_in(block)]
    words = {mark.casefold() for mark in marks if mark and not any(map(str.isdigit, mark))}
    return words | section.labels


def _counted_in(line: HtmlElement) -> list[str]:
    """What a line of just two stats counts, as in "HP 4, Armour 1"."""
    text = title_of(line) if line.tag == "p" else ""
    return re.findall(r"[^\W\d]{2,}", text) if _TWO_STATS.fullmatch(text) else []


def _labels_of(block: HtmlElement, section: Section) -> list[str]:
    if block.tag == "table" and len(section.body) == 1 and block.find("thead") is not None:
        return []
    labels = [label_of(line) for line in lines_of(block)]
    # Tables with the same rows are alike only if they tell the same about them.
    head = " ".join(map(title_of, block.xpath("self::table/thead/tr/*[2]")))
    rows = block.xpath("self::table/tbody/tr[count(*) = 2]/*[1] | self::dl/dt")
    labels += [f"{title_of(each)} {head}".strip() for each in rows]
    # Figures among them make it the results of a roll.
    return [] if any(label[:1].isdigit() for label in labels) else labels


def _is_list_of_things(sections: Sequence[Section]) -> bool:
    """Sections of rules follow an argument. A list of things is in the order of the alphabet, or one to a file."""
    if len(sections) < FEWEST_WITHOUT_STATS:
        return False
    is_file_each = len({file_of(each.heading) for each in sections}) > len(sections) / 2
    are_notes = sections[0].heading.tag == "h1" and is_file_each
    # Any folder's notes are in the order of the alphabet, whatever they are about.
    if are_notes and median(len(each.sections) for each in sections) > 1:
        return False
    titles = [unicodedata.normalize("NFKD", each.title.casefold()) for each in sections]
    has_initials = len({title[:1] for title in titles if title[:1].isalpha()}) > FEWEST_ALIKE
    if has_initials and sum(first <= second for first, second in pairwise(titles)) >= IN_ORDER * (len(titles) - 1):
        return _usual_length(sections) <= USUAL_WITHOUT_STATS
    return are_notes and _usual_length(sections) <= USUAL_IN_NO_ORDER


def _usual_length(sections: Sequence[Section]) -> float:
    return median(each.letters for each in sections)
