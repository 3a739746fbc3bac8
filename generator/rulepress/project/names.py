"""What the names of files and folders say: their titles, and their place in a book."""

from __future__ import annotations

import os
import posixpath
import re
from collections import Counter
from collections.abc import Sequence
from pathlib import Path, PurePosixPath

from rulepress.choices.suffixes import ZIP_SUFFIX
from rulepress.document.addresses import without_export_id

# A number that only orders files, as in "01 - Combat", or the marks that sort a note to the top or bottom.
_ORDERING_PREFIX = re.compile(r"^(?:\d{1,3}(?:\.\d+)*\s*[-_.)]\s*|0\d+\s+|[#_!]+\s*|z{2,}(?:[\s_-]+|(?=[A-Z])))(?=\S)")
_RUN_ON_NUMBER = re.compile(r"^(book|chapter|part|session|episode|level|room)(?=\d)", re.IGNORECASE)
_INITIALS = re.compile(r"\b(?:n?pc|gm|faq|srd|(?:tt)?rpg)(?=s?\b)")
_NO_TITLE = re.compile(
    r"_?docs?|books|src|source|contents?|pages|_?chapters|_?sections|markdown|md|wiki|en", re.IGNORECASE
)
_COMMON_NAME = re.compile(
    r"(?:(?:the|game|core|players?|my) )*(?:rule ?(?:s|book|set)|manual|handbook|guide|srd|adventure|document"
    r"|regeln|reglas|règles)(?: ?(?:v?\d+|final|draft))*"
)
_NO_TOPIC = re.compile(r"main|book|text|all|(?:(?:part|chapter|ch|page|file) ?)?[\d ]+|licen[cs]e", re.IGNORECASE)
_EXPORT = re.compile(r"Export-[0-9a-f]{8}-")
# The index page has the first, and Windows keeps the rest for itself.
_RESERVED = re.compile(r"index|con|prn|aux|nul|com\d|lpt\d")
LONGEST_FILE_NAME = 50
_HOME_PAGES = ("home", "start here", "contents", "table of contents")
# What most books open with, in its usual order.
_EARLY = (
    re.compile(r"intro(?:duction)?|preface|foreword|overview|getting started|welcome", re.IGNORECASE),
    re.compile(
        r"(?:the )?(?:(?:core|basic|main) ?)?(?:rules|mechanics)|(?:the )?basics|how to play|main"
        r"|players?'?s? (?:rules|guide|handbook)",
        re.IGNORECASE,
    ),
    re.compile(r"character ?(?:creation|generation)|(?:creating|making) (?:a |your )?characters?", re.IGNORECASE),
)
_GREETING = re.compile(
    r"(?:what is|welcome to|about|introduction to|bienvenue (?:dans|à|sur)|willkommen (?:bei|in|zu)|bienvenidos? a)"
    r" (?!th(?:is|e (?:game|project|rules)\W*$))(.+?)\s?[?!.]*",
    re.IGNORECASE,
)
_START = re.compile(r"(?:table of )?contents$|introdu|(?:(?:part|chapter|act|section) (?:1|i|a|one)|1)\b")
_FRONT = re.compile(r"\d|intro|pre(?:face|lude)|prolog|foreword|overview|about|background|credits|summary|synopsis")
_USUAL_CHAPTER = re.compile(
    r"\b(?:rules?|characters?|combat|set ?up|components|basics?|mechanics|play(?:ing|ers?)?|game(?:play)?|objective"
    r"|goal|magic|skills|stats|attributes|dice|cards|turns?|actions|equipment|classes|setting|story|materials)\b",
    re.IGNORECASE,
)
_BOOK = re.compile(
    r"(?<! this)(?<! the) (?:rule ?book|handbook|(?:player|master|gm|dm|referee) ?s? guide|(?:tt)?rpg|srd) $"
)
_APPENDIX = re.compile(
    r"(?:appendi(?:x|ces|xes)|annex(?:es?)?|glossary|bibliography|credits|acknowledge?ments)\b"
    r"|.*\bthanks$|(?:bestiary|character ?sheets?)$",
    re.I,
)
_LICENCE = re.compile(
    r"(?:(?:open gam(?:e|ing)|third party|ogl|orc|cc|the) )?licen[cs](?:es?|ing)(?: (?:cc|ogl|mit|info|v?\d).*)?"
    r"|ogl(?: v?\d.*)?|copying|change ?log|copyright|legal(?: information| notices?)?",
    re.IGNORECASE,
)


def is_index(name: str) -> bool:
    return PurePosixPath(name).stem.casefold() in ("index", "_index", "readme")


def is_home_page(name: str) -> bool:
    return title_of_name(PurePosixPath(name).stem).casefold() in (*_HOME_PAGES, "index", "readme")


def title_of_name(name: str, *, has_hyphens: bool = False) -> str:
    """A file's or folder's name as a heading. Capitals are kept, and hyphens that can't stand for spaces."""
    words = _ORDERING_PREFIX.sub("", without_export_id(name)).replace("_", " ")
    words = (words if has_hyphens or " " in name else words.replace("-", " ")).strip()
    words = _INITIALS.sub(lambda found: found[0].upper(), _RUN_ON_NUMBER.sub(r"\1 ", words))
    return words[:1].upper() + words[1:]


def title_of_folder(folder: Path) -> str:
    """A folder such as docs is named after the one that holds it."""
    named = next((each for each in (folder, *folder.parents) if not _NO_TITLE.fullmatch(each.name)), Path())
    return with_game(title_of_name(named.name.removesuffix(ZIP_SUFFIX).removesuffix(".github.io")), named.parent)


def with_game(title: str, holder: Path) -> str:
    """A title such as "Rules" says which game's they are, if they lie in its repository."""
    holder = holder.parent if _NO_TITLE.fullmatch(holder.name) or is_common_name(holder.name) else holder
    is_repository = is_common_name(title) and any(os.path.lexists(holder / each) for each in (".git", "README.md"))
    game = title_of_name(holder.name) if is_repository and not says_nothing(holder.name) else ""
    return f"{game}: {title}" if game and not set(_words(game)) & set(_words(title)) else title


def title_of_file(file: Path) -> str:
    """An index page is named after its folder."""
    return title_of_folder(file.parent) if is_index(file.name) else with_game(title_of_name(file.stem), file.parent)


def as_spelt_in(text: str, title: str) -> str:
    """A title that was run together for a folder's name, such as SaltFen, with the spaces that the text gives it."""
    words = re.split(r"(?<=[a-z])(?=[A-Z])", title)
    if len(words) < 2 or not title.isalnum():
        return title
    spellings = Counter(re.findall(rf"\b{' ?'.join(words)}\b", text, re.IGNORECASE))
    return next((each for each, _ in spellings.most_common() if " " in each and each[0].isupper()), title)


def without_greeting(title: str) -> str:
    """The name in "Welcome to Fen!" or "What is Fen?"."""
    found = _GREETING.fullmatch(title)
    return found[1][:1].upper() + found[1][1:] if found else title


def is_common_name(stem: str) -> bool:
    """Whether it says what kind of book a file is, and not which."""
    return bool(_COMMON_NAME.fullmatch(" ".join(_words(stem))))


def is_topic_name(title: str) -> bool:
    """Whether a note's name says what it is about, as "Main" and "Part 2" don't."""
    return not (_NO_TOPIC.fullmatch(title) or is_home_page(title) or is_common_name(title) or says_nothing(title))


def says_nothing(stem: str) -> bool:
    """Whether a source's name is one that any book might have, or that a program made up."""
    return bool(_NO_TITLE.fullmatch(stem) or _EXPORT.search(stem)) or without_export_id(stem) != stem


def file_name_of(title: str) -> str:
    """A title as a name for files, or "" if it can't be one."""
    name = "-".join(_words(re.sub("['’]", "", title)))[:LONGEST_FILE_NAME].rstrip("-")
    return "" if _RESERVED.fullmatch(name) else name


def is_named_after_first(file: str, titles: Sequence[str]) -> bool:
    """Whether the first of a file's chapters is its title, as "Fen" is in fen-v2.md, but not in fen-and-moor.md.

    So is "Fen Rulebook", and one above the contents, chapters that are numbered from one, or "Rules" in rules.md.
    """
    name = f" {' '.join(_words(PurePosixPath(file).stem))} "
    first, *others = (f" {' '.join(_words(title))} " for title in titles)
    is_above_start = bool(others and _START.match(others[0].strip())) and not _FRONT.match(first.strip())
    is_above_start |= others[:1] == [name] and is_common_name(name) and not _FRONT.match(first.strip())
    is_book = _BOOK.search(first) and not any(map(_BOOK.search, others)) and not _FRONT.match(first.strip())
    return bool(is_book) or is_above_start or (first in name and not any(each in name for each in others))


def is_named_after_folder(file: Path, titles: Sequence[str]) -> bool:
    """Whether the first chapter of a file such as rules.md, and no other, has the name of the game's folder in it.

    A README opens with its folder's name, however that is spelt.
    """
    first, *others = (f" {' '.join(_words(title))} " for title in titles)
    if file.stem.casefold() == "readme":
        return not (_FRONT.match(first.strip()) or _START.match(first.strip()))
    if first.replace(" ", "") == "".join(_words(file.parent.name)):
        return True
    if not (is_index(file.name) or is_common_name(file.stem)):
        return False
    names = (f" {' '.join(_words(folder.name))} " for folder in file.parents[:3])
    return any(name in first and not any(name in each for each in others) for name in names if len(name) > 6)


def is_name_of_game(file: Path, title: str, text: str) -> bool:
    """Whether the first chapter of a file such as rules.md is no usual one, and its sentences use it as a name."""
    if not (is_index(file.name) or is_common_name(file.stem)) or not title[:1].isalpha():
        return False
    is_usual = _USUAL_CHAPTER.search(title) or _FRONT.match(title.casefold()) or _START.match(title.casefold())
    return not is_usual and bool(re.search(rf"\b(?:[Oo]f|[Ii]n|to|[Pp]lay\w*) (?=[A-Z])(?i:{re.escape(title)})", text))


def opens_with_notice(file: Path, titles: Sequence[str]) -> bool:
    """Whether an index page's second chapter, and not its first, has the name of its folder."""
    own = "".join(_words(file.parent.name))
    return is_index(file.name) and [own in "".join(_words(title)) for title in titles[:2]] == [False, True]


def _words(text: str) -> list[str]:
    return re.findall(r"[^\W_]+", text.lower())


def lateness(name: str) -> int:
    """Below 0 for an opening chapter, 1 for an appendix, 2 for a licence, and 0 for the rest or any with a number."""
    words = re.sub(r"[\s_-]+", " ", without_export_id(name)).strip()
    if early := [place for place, pattern in enumerate(_EARLY, -len(_EARLY)) if pattern.fullmatch(words)]:
        return early[0]
    return 2 if _LICENCE.fullmatch(words) else 1 if _APPENDIX.match(words) else 0


def first_page(notes: Sequence[str], top: str, top_name: str) -> str:
    """The note that opens the folder `top`, which holds them all, or "" if none does."""
    stems = {note: without_export_id(PurePosixPath(note).stem) for note in notes if posixpath.dirname(note) == top}
    homes = (*_HOME_PAGES, without_export_id(top_name.removesuffix(ZIP_SUFFIX)).casefold())
    found = [
        *sorted((note for note in stems if is_index(note)), key=lambda note: stems[note].casefold() == "readme"),
        *(note for note, stem in stems.items() if stem.casefold() in homes),
        *(note for note in stems if is_exported_page(note, notes)),
    ]
    return found[0] if found else ""


def is_exported_page(note: str, notes: Sequence[str]) -> bool:
    """Whether it is the page that was exported from Notion, and all the others lie in the folder of its name."""
    stem = posixpath.splitext(note)[0]
    plain = posixpath.join(posixpath.dirname(stem), without_export_id(posixpath.basename(stem)))
    return stem != plain and all(each == note or each.startswith((f"{stem}/", f"{plain}/")) for each in notes)
