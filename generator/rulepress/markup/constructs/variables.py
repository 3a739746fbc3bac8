"""Plain look-ups, which are given their values: `{{ title }}`, and Dataview's `= this.hp` and `= [[Note]].hp`."""

import re
from collections.abc import Iterator
from pathlib import PurePosixPath

from rulepress.markup import parse_markdown
from rulepress.markup.comments import without_comments
from rulepress.markup.construct import Construct
from rulepress.markup.front_matter import read_front_matter, text_of
from rulepress.markup.lines import Edit, Line, ProseSearch, edited, joined, number_at
from rulepress.markup.reading import Reading
from rulepress.reporting.problems import Report

# Values may be long, and asked for again and again.
MOST_LETTERS = 1_000_000

_KEY = r"\w[\w-]*+(?:\.\w[\w-]*+)*+"
_LOOKUP = re.compile(
    rf"(?<!`)`= *+(?:this|\[\[(?P<note>[^\[\]|#\n]++)(?:\|[^\[\]\n]*+)?\]\])"
    rf"""(?:\.(?P<field>{_KEY})|\["(?P<spaced>[^"\n]++)"\]) *+`(?!`)"""
    rf"|\{{\{{ *+(?P<variable>\$?{_KEY}) *+\}}\}}"
    rf"""|\{{\{{[<%] *+param ++"?(?P<parameter>{_KEY})"? *+[>%]\}}\}}"""
)
_OWN_PAGE = re.compile(r"(?:page\.meta|page|\$frontmatter|meta)\.")
_SECRET = '<span class="secret">{}</span>'
_TRACER = "tracer{}of "
_SITE_TITLES = ("site.title", "site.name", "config.site_name")
_INLINE_FIELD = re.compile(
    r"^[ >*_-]*+(?P<key>\w[\w -]*+)[*_]*+::[*_]*+ *+(?P<value>.*)"
    r"|[\[(](?P<inner>\w[\w -]{0,40}+):: *+(?P<enclosed>(?:\[\[[^\[\]\n]*+\]\]|[^\[\]()\n])*+)[\])]",
    re.MULTILINE,
)


def _fill_in(lines: list[Line], reading: Reading) -> list[Line]:
    text = joined(lines)
    if "`=" not in text and "{{" not in text:
        return lines
    return edited(lines, _edits(lines, text, reading))


def _edits(lines: list[Line], text: str, reading: Reading) -> Iterator[Edit]:
    # By the name of each note that is asked of. This one's is empty.
    fields: dict[str, dict[str, object] | None] = {"": _fields_of(text, reading.front_matter, reading.file)}
    letters = 0
    for found in ProseSearch(_LOOKUP, text):
        key = found["field"] or found["spaced"]
        note = found["note"] or ""
        if note not in fields:
            fields[note] = _fields_of_note(note, reading)
        value = _value(fields[note], key) if key else _variable(found["variable"] or found["parameter"], reading)
        if value is None and key:
            lack = "has no such field" if fields[note] is not None else "is missing, or isn't published"
            cause = f"Dataview's '{found[0].strip('`= ')[:80]}' has no value, since the note {lack}. A dash prints."
            remedy = "Check the names, or type the value in its place."
            reading.warn(cause, remedy, number_at(lines, text, found.start()))
            value = "–"
        if value is None:
            continue
        if (letters := letters + len(value)) > MOST_LETTERS:
            cause = f"This file looks up more than the limit of {MOST_LETTERS:,} letters."
            reading.error(cause, "Split it.", number_at(lines, text, found.start()))
            return
        if note and _value(fields[note], "secret") == "true":
            value = _SECRET.format(value)
        yield Edit(*found.span(), value)


def _variable(name: str, reading: Reading) -> str | None:
    if name in _SITE_TITLES:
        return reading.surroundings.site_title or None
    page = _OWN_PAGE.match(name)
    key = name[page.end() :] if page else name
    value = _value(reading.front_matter, key)
    return (reading.surroundings.own_title or None) if key == "title" and value is None else value


def _fields_of_note(note: str, reading: Reading) -> dict[str, object] | None:
    read_note = reading.surroundings.read_note
    if read_note is None or (text := read_note(note.strip())) is None:
        return None
    return _fields_of(without_comments(text), read_front_matter(text, note, Report()), note.removesuffix(".md") + ".md")


def _fields_of(text: str, front_matter: dict[str, object], file: str) -> dict[str, object]:
    """All that Dataview knows of a note: its `key:: value` fields, its front matter and its name."""
    found = list(_INLINE_FIELD.finditer(text)) if "::" in text else []
    secret = _secret_among(found, text) if found and "secret" in text.casefold() else set()
    inline = {}
    for each in found:
        value = each["value"] or each["enclosed"]
        inline[each["key"] or each["inner"]] = _SECRET.format(value) if value and each.start() in secret else value
    name = PurePosixPath(file).stem
    return {**inline, **front_matter, "file": {"name": name, "link": f"[[{name}]]", "frontmatter": front_matter}}


def _secret_among(fields: list[re.Match[str]], text: str) -> set[int]:
    """Where those fields start that stand in a secret. Each is given a tracer, and the note is read to see which go."""
    # Imported late, since it needs every construct loaded.
    from rulepress.markup.secrets import all_secret_in, drop_all

    for field in reversed(fields):
        at = field.start("value" if field["key"] else "enclosed")
        text = f"{text[:at]}{_TRACER.format(field.start())}{text[at:]}"
    root = parse_markdown(_LOOKUP.sub("", text), "", Report())
    drop_all(root, all_secret_in(root))
    public = root.text_content()
    return {field.start() for field in fields if _TRACER.format(field.start()) not in public}


def _value(fields: object, path: str) -> str | None:
    """The text of a field, or None if there is none. Dataview reads `Hit Points` as `hit-points` too."""
    for key in path.split("."):
        named = {_plain(str(name)): value for name, value in fields.items()} if isinstance(fields, dict) else {}
        if _plain(key) not in named:
            return None
        fields = named[_plain(key)]
    if isinstance(fields, bool):
        return str(fields).lower()
    if isinstance(fields, dict):
        return None
    return ", ".join(filter(None, map(_item, fields))) if isinstance(fields, list) else text_of(fields)


def _item(item: object) -> str:
    # YAML reads a wikilink that has no quotes round it as a list in a list.
    return f"[[{text_of(item)}]]" if isinstance(item, list) else text_of(item)


def _plain(key: str) -> str:
    return "-".join(key.casefold().split())


CONSTRUCT = Construct(rewrite=_fill_in)
