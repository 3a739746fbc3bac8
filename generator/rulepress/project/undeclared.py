"""Makes a project of one file or a folder of Markdown, with no set-up."""

from __future__ import annotations

import os
import posixpath
import re
from itertools import takewhile

from lxml.html import HtmlElement

from rulepress.choices.editions import Edition
from rulepress.choices.options import Options
from rulepress.choices.suffixes import PROSE_SUFFIXES, TABLE_SUFFIXES, is_word
from rulepress.document.cards.entries import is_about_one_table
from rulepress.document.elements import title_of
from rulepress.kinds import KIT, KIT_KINDS, kind_named
from rulepress.markup import parse_markdown
from rulepress.markup.constructs.curly_quotes import curl
from rulepress.markup.front_matter import details_of, read_front_matter
from rulepress.markup.tree import HEADINGS, loosely
from rulepress.project.documents import add_document
from rulepress.project.files import Files
from rulepress.project.folders import walk
from rulepress.project.model import Project
from rulepress.project.names import (
    as_spelt_in,
    file_name_of,
    first_page,
    is_common_name,
    is_index,
    is_name_of_game,
    is_named_after_first,
    is_named_after_folder,
    opens_with_notice,
    says_nothing,
    title_of_file,
    title_of_folder,
    title_of_name,
    with_game,
    without_greeting,
)
from rulepress.project.notes import notes_in
from rulepress.project.schema import FORMAT, GameSpec
from rulepress.project.secrets import all_secret, is_withheld, tree_as_typed
from rulepress.project.sites import site_of
from rulepress.project.source import PROJECT_FILE, Source
from rulepress.project.table_files import load_lone_table
from rulepress.project.vaults import surroundings_of
from rulepress.reporting.problems import Problem, Report, RulepressError
from rulepress.rules.source import Rulebook
from rulepress.tables.secrets import tree_for

_OUTSIDE_REMEDY = "Copy the file in, or name a folder that holds both with --root."
_DETAILS = {"title": "data-title", "subtitle": "data-subtitle", "author": "data-author", "language": "data-lang"}
FEWEST_SECTIONS = 3
MOST_BYLINES = 4
LONGEST_BYLINE = 60
SAMPLE_FILES = 20
SAMPLE_LENGTH = 8000
SHORTEST_SAMPLE = 400
_TEMPLATE = re.compile(r"\{\{ *[A-Za-z][\w.]* *\}\}")
_OF_ITSELF = re.compile(r"\bthis (?:book|game|site|wiki|vault|repo\w*|doc\w*|system|project)\b", re.IGNORECASE)
_STOP = re.compile(r"[.!?:]$")
_SENTENCE = re.compile(r"(?:[^\W\d_]++[,’']?\s?){6,}+")
# What a site calls its first page says nothing of the book.
_PAGE_TITLES = (
    *("home", "home page", "homepage", "main page", "index", "readme", "contents", "table of contents", "start here"),
    *("introduction", "intro", "welcome", "overview", "about", "getting started"),
)


def load_undeclared(source: Source, options: Options, report: Report) -> Project:
    files = Files(source.root, _OUTSIDE_REMEDY)
    files.with_unpublished = options.unpublished
    files.edition = Edition(options.players)
    is_folder = source.path.is_dir()
    stem = source.archive.stem if source.archive else source.path.name if is_folder else source.path.stem
    # The index page has this name already.
    name = f"{stem}-document" if stem.casefold() == "index" else stem
    named = title_of_name(name) if is_folder or source.archive else title_of_file(source.path)
    spec = GameSpec.model_construct(format=FORMAT, title=named or "Untitled")
    project = Project(source, files, spec, Rulebook({}))
    suffix = source.path.suffix.lower()
    if not is_folder and suffix not in TABLE_SUFFIXES:
        remedy = "Save it as Word (.docx), Markdown (.md), CSV, TSV, xlsx or ods, or export it from Foundry VTT."
        raise RulepressError([Problem(f"rulepress can't read '{suffix or stem}' files.", remedy, *project.place())])
    kind = options.kind or "zine"
    is_deck = kind != KIT and kind_named(kind).is_deck
    content = source.name
    is_prose = is_folder or (suffix in PROSE_SUFFIXES and not (is_deck and _is_table(files, source.name)))
    if not is_folder and suffix in PROSE_SUFFIXES and is_withheld(files, source.name):
        raise all_secret(files.shown(source.name))
    if is_folder:
        _warn_of_links(project, report)
        notes, _, secret = notes_in(files, source.name)
        if secret and not notes:
            raise all_secret(files.shown(source.name))
        details = _folder_details(project, notes)
        text, marked = _sample_of(project, notes)
        details["title"] = as_spelt_in(text, details["title"])
        # A new site's settings say English until they are told otherwise.
        if details.get("language", "en").startswith("en"):
            details["language"] = _language_of(text, details.get("language", marked)) or spec.language
    elif is_prose:
        details = _file_details(files, source.name)
        text, marked = _sample_of(project, [source.name])
        details["title"] = as_spelt_in(text, with_game(details.get("title", spec.title), source.path.parent))
        details.setdefault("language", _language_of(text, marked) or spec.language)
        _warn_of_tags(project, report)
    else:
        kind, title = load_lone_table(project, name, options.sheet or "", options.kind, report)
        details = {"title": title} if title else {}
        content = "pages/table.html"
    if kind == KIT and not is_prose:
        raise RulepressError("A kit is made from a manuscript, and this is a table.", "Try --as cards or --as screen.")
    if is_prose and says_nothing(stem):
        name = file_name_of(options.title or details.get("title") or spec.title) or name
    table = "" if is_prose else source.name
    kinds = KIT_KINDS if kind == KIT else {"": kind}
    documents = {name + ending: kind_named(each).for_file(each, content, table) for ending, each in kinds.items()}
    # An American page most likely goes on American paper.
    details["paper"] = "letter" if "letter" in (options.size or "").casefold() else spec.paper
    project.spec = spec.replaced(**details, documents=documents)
    for own_name, document in documents.items():
        add_document(project, own_name, *(document.in_kit(options) if kind == KIT else (document, options)))
    return project


def _is_table(files: Files, name: str) -> bool:
    return is_about_one_table(tree_for(files.edition, tree_as_typed(files, name)))


def _file_details(files: Files, name: str) -> dict[str, str]:
    """The title and the like, from front matter or else an opening heading."""
    text = "" if is_word(name) else files.text(name)
    if is_word(name):
        root = tree_for(files.edition, tree_as_typed(files, name))
        # Word marks text as English unless it is told otherwise, so `_language_of` weighs that.
        root.attrib.pop("data-lang", "")
    else:
        root = parse_markdown(text, name, Report(), surroundings=surroundings_of(files, name, text))
        tree_for(files.edition, root)
    found = {key: root.get(attribute, "") for key, attribute in _DETAILS.items()}
    headings = root.findall("h1")
    # On a site's page, the title is often only a label for the menu.
    is_label = {"nav_order", "parent"} & read_front_matter(text, name, Report()).keys()
    if is_label and headings and title_of(headings[0]).casefold() not in (found["title"].casefold(), *_PAGE_TITLES):
        found["title"] = title_of(headings[0])
    titles = list(map(title_of, headings))
    is_named = titles and (is_named_after_first(name, titles) or is_named_after_folder(files.path(name), titles))
    is_named = is_named or (titles and is_name_of_game(files.path(name), titles[0], " ".join(root.itertext())))
    is_alone = len(headings) == 1 and _opens_book(headings[0])
    if (is_named or is_alone or _is_title_page(headings)) and not opens_with_notice(files.path(name), titles):
        found["title"] = found["title"] or title_of(headings[0]).removeprefix("Title: ")
    levels = [str(each.tag) for each in root.iterchildren(*HEADINGS)]
    is_topmost = len(root) > 0 and levels[:1] == [root[0].tag] and all(each > levels[0] for each in levels[1:])
    if is_topmost and not headings and is_index(name):
        found["title"] = found["title"] or title_of(root[0])
    # A plain first line that the file's name repeats is its title too, without that name's numbers.
    line = title_of(root[0]) if len(root) and root[0].tag == "p" else ""
    if " " in line and loosely(line) and loosely(line) in loosely(posixpath.basename(name)):
        found["title"] = found["title"] or line
    if is_common_name(posixpath.splitext(posixpath.basename(name))[0]):
        found["title"] = found["title"] or root.get("data-header", "")
    return {key: value for key, value in found.items() if value and not _TEMPLATE.fullmatch(value)}


def _is_title_page(headings: list[HtmlElement]) -> bool:
    """Whether the first of several chapters is empty, or alone has no more than a title page's few lines."""
    if len(headings) < 2:
        return False
    first, *others = headings
    if first.getnext() is others[0]:
        return True
    is_opening = first.getprevious() is None and title_of(first).casefold() not in _PAGE_TITLES
    return is_opening and _is_brief(first) and not any(map(_is_brief, others))


def _is_brief(chapter: HtmlElement) -> bool:
    below = list(takewhile(lambda each: each.tag != "h1", chapter.itersiblings()))
    lines = [title_of(each) for each in below if each.tag not in HEADINGS]
    is_plain = all(each.tag in (*HEADINGS, "p", "hr", "nav") and each.find(".//img") is None for each in below)
    are_bylines = all(len(line) <= LONGEST_BYLINE and not _STOP.search(line) for line in lines)
    return is_plain and are_bylines and len(below) <= MOST_BYLINES


def _opens_book(heading: HtmlElement) -> bool:
    """A lone chapter that comes after several sections, such as the credits, is no title."""
    return sum(each.tag in HEADINGS for each in heading.itersiblings(preceding=True)) < FEWEST_SECTIONS


def _folder_details(project: Project, notes: list[str]) -> dict[str, str]:
    """A folder is named after itself, unless its site's settings or its first page say more."""
    folder = project.source.path
    top = posixpath.commonpath([posixpath.dirname(note) for note in notes] or [""])
    first = first_page(notes, top, (project.source.root / top).name)
    details = _file_details(project.files, first) if first else {}
    details["title"] = without_greeting(details.get("title", ""))
    if details["title"].casefold().strip("!.: ") in ("", *_PAGE_TITLES) or _OF_ITSELF.search(details["title"]):
        details["title"] = title_of_folder(folder) or "Untitled"
        # Its first file may spell that name as no folder's can be, with an apostrophe or a colon.
        with Report().catching():
            own = _file_details(project.files, notes[0]).get("title", "") if notes and not first else ""
            details["title"] = own if own and loosely(own) == loosely(details["title"]) else details["title"]
    # A folder among a site's pages is only one part of it.
    if (site := site_of(folder)) and site.pages.is_relative_to(folder):
        details |= {key.replace("lang", "language"): curl(value) for key, value in details_of(site.details).items()}
    return details


def _sample_of(project: Project, notes: list[str]) -> tuple[str, str]:
    """Some of their text, and the language that they are marked with."""
    text = ""
    marked = ""
    for name in notes[:SAMPLE_FILES]:
        # Its faults are reported when it is composed.
        with Report().catching():
            if not (is_word(name) or project.files.edition.is_for_players):
                text += project.files.text(name)[: 2 * SAMPLE_LENGTH]
            elif len(text) < SAMPLE_LENGTH:
                root = tree_for(project.files.edition, tree_as_typed(project.files, name))
                marked = marked or root.get("data-lang", "")
                text += root.text_content()[: 2 * SAMPLE_LENGTH]
    return text, marked


def _language_of(text: str, marked: str) -> str:
    """The language to hyphenate in, told from the text where there is enough of it."""
    sentences = " ".join(_SENTENCE.findall(text))[:SAMPLE_LENGTH]
    if len(sentences) < SHORTEST_SAMPLE or (marked and not marked.startswith("en")):
        return marked
    import chardet

    told = chardet.detect(sentences.encode())["language"] or ""
    return marked if marked.startswith(told) else told


def _warn_of_links(project: Project, report: Report) -> None:
    folder = project.source.path
    for path in walk(folder):
        if path.is_symlink() and os.path.isdir(path) and not path.resolve().is_relative_to(folder):  # noqa: PTH112
            cause = "This is a link to a folder elsewhere, so any notes in it are left out."
            report.warn(cause, "To print them, copy the folder here.", project.files.shown(str(path)))


def _warn_of_tags(project: Project, report: Report) -> None:
    source = project.source
    is_beside_project = (source.path.parent / PROJECT_FILE).exists()
    if is_beside_project and not is_word(source.name) and "{{" in project.files.text(source.name):
        remedy = "To run them, build the project beside it: name its folder, with --only for one document."
        report.warn("A single file is plain Markdown, so its tags print as typed.", remedy, *project.place())
