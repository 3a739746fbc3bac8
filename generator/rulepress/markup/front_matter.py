"""The settings at the head of a Markdown file: YAML, or Hugo's TOML, or Pandoc's title lines."""

import re
from functools import cache, lru_cache
from typing import Any, NamedTuple

from rulepress.markup.comments import without_comments
from rulepress.markup.tags import is_hiding_tag
from rulepress.reporting.problems import Report

_DETAILS = ("title", "subtitle", "author", "lang", "language")
_YAML = re.compile(r"\n*+--- *+\n((?:.*+\n)*?)(?:---|\.\.\.) *+$", re.MULTILINE)
_HOMEBREWERY = re.compile(r"\n*+```metadata *+\n((?:.*+\n)*?)``` *+$", re.MULTILINE)
_TOML = re.compile(r"\n*+\+\+\+ *+\n((?:.*+\n)*?)\+\+\+ *+$", re.MULTILINE)
_PANDOC = re.compile(r"%(?!%) *+(\S.*+)(?:\n%(.*+))?+(?:\n%(.*+))?+(?=\n *\n)")
_EMPHASIS = re.compile(r"(\*++)([^*\s][^*]*+)\1")
_ENTRY = re.compile(r"""^(?:([\w-]++) ?:|["']?(\w[\w .'"/()-]*+):(?!\S))[ \t]*+(.*)""", re.MULTILINE)
_CONTINUATION = re.compile(r"[ \t#\]}]|-(?: |$)|$")
_ELEMENT = re.compile(r"<(\w++)(\s[^<>]*+|)>.*?</\1>", re.DOTALL)
# To YAML, " #" starts a comment, but "Issue #2" is meant.
_YAML_COMMENT = re.compile(r" ++#(?![0-9]).*")
_QUOTED = re.compile(r"""(["'])(.*)\1(?: ++#.*)?""")
_UNPRINTABLE = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufdd0-\ufdef\ufffe\uffff]")


class _Loaded(NamedTuple):
    values: dict[str, object]
    # The line of the block, counted from 0, at which it can't be read.
    broken_at: int | None = None


def read_front_matter(text: str, file: str, report: Report) -> dict[str, object]:
    """The keys and values of a file's front matter. Broken YAML gets a warning, and its plain lines still count."""
    return split_front_matter(text.replace("\r\n", "\n"), file, report)[0]


def split_front_matter(text: str, file: str, report: Report) -> tuple[dict[str, object], str]:
    """The front matter, and the text with blank lines in its place, so that line numbers hold."""
    if (block := _HOMEBREWERY.match(text)) or ((block := _YAML.match(text)) and _is_settings(block[1])):
        loaded = _load_yaml(block[1])
    elif (block := _TOML.match(text)) and ("=" in block[1] or not block[1].strip()):
        loaded = _load_toml(block[1])
    elif block := _PANDOC.match(text):
        named = zip(("title", "author", "date"), block.groups(), strict=True)
        loaded = _Loaded({key: _EMPHASIS.sub(r"\2", value.strip()) for key, value in named if value})
    else:
        return {}, text
    if loaded.broken_at is not None:
        report.warn(
            "The front matter is broken here, so only its plain 'name: value' lines were read.",
            'Put quotes round any value that holds a colon or starts with a sign: title: "Rust: a game".',
            file,
            text.count("\n", 0, block.start(1)) + 1 + loaded.broken_at,
        )
    values = {key: _shown(value) if isinstance(value, str) else value for key, value in loaded.values.items()}
    return values, "\n" * block[0].count("\n") + text[block.end() :]


def details_of(front_matter: dict[str, object]) -> dict[str, str]:
    """The title, subtitle, author and lang that front matter gives, as text."""
    values = {key.lower(): value for key, value in front_matter.items()}
    details = {
        "title": text_of(values.get("title")),
        "subtitle": text_of(values.get("subtitle")),
        "author": text_of(values.get("author") or values.get("authors")),
        "lang": text_of(values.get("lang")),
    }
    # A note about a people may well say "language: Elvish".
    language = text_of(values.get("language"))
    if not details["lang"] and re.fullmatch(r"[A-Za-z]{2,3}(?:[-_][A-Za-z0-9]{2,8})*", language):
        details["lang"] = language.replace("_", "-")
    return {name: value for name, value in details.items() if value}


def is_secret_note(front_matter: dict[str, object]) -> bool:
    """Whether it says `secret: true`, in any of the ways that people type that, or has that tag."""
    tags = (text_of(value) for key, value in front_matter.items() if key.lower() == "tags")
    if any(re.search(r"(?:^|, ?|#)secrets?(?:$|,| #)", each, re.IGNORECASE) for each in tags):
        return True
    values = (str(value).strip().lower() for key, value in front_matter.items() if key.lower() == "secret")
    return any(value in ("true", "yes", "on", "1") for value in values)


def text_of(value: object) -> str:
    """A value as one line of text. A list, as of authors, is joined, and a record gives its name."""
    items = value if isinstance(value, list) else [value]
    names = (item.get("name") if isinstance(item, dict) else item for item in items)
    return ", ".join(" ".join(_shown(str(name)).split()) for name in names if isinstance(name, str | int | float))


def _shown(text: str) -> str:
    text = _ELEMENT.sub(lambda found: "" if is_hiding_tag(found[1], found[2]) else found[0], without_comments(text))
    return _UNPRINTABLE.sub(" ", text).strip()


def _is_settings(block: str) -> bool:
    """Tell front matter from text that stands between two rules."""
    lines = [line for line in block.split("\n") if line.strip() and not line.startswith("#")]
    if not lines:
        return not block.strip()
    if not (first := _ENTRY.match(lines[0])):
        return False
    is_usual_key = bool(first[1]) and first[1].islower()
    if all(_ENTRY.match(line) or _CONTINUATION.match(line) for line in lines):
        return is_usual_key or bool(first[1] and block.startswith(lines[0])) or _has_usual_key(block)
    return is_usual_key and "\n\n" not in f"\n{block}"


def _has_usual_key(block: str) -> bool:
    return any(entry[1] and entry[1].islower() for entry in _ENTRY.finditer(block))


@cache
def _loader() -> Any:
    """YAML's safe loader, but for dates, which stay as typed: a game's calendar needn't be ours."""
    import yaml

    class Loader(yaml.SafeLoader):
        pass

    Loader.add_constructor("tag:yaml.org,2002:timestamp", lambda loader, node: node.value)
    return Loader


# A file's front matter is read to put a folder in order, and again with its text.
@lru_cache(maxsize=4096)
def _load_yaml(block: str) -> _Loaded:
    import yaml

    typed = {entry[1] or entry[2]: entry[3].strip() for entry in _ENTRY.finditer(block) if entry[3].strip()}
    try:
        loaded = yaml.load(block, _loader())
    # Besides its own errors, PyYAML lets out whatever a bad date, number or tag happens to cause.
    except Exception as error:
        mark = getattr(error, "problem_mark", None)
        line = min(mark.line, block.count("\n") - 1) if mark else 0
        return _Loaded({key: _plain_value(key, text) for key, text in typed.items()}, line)
    if not isinstance(loaded, dict):
        return _Loaded({key: _plain_value(key, text) for key, text in typed.items()})
    values = {str(key): value for key, value in loaded.items()}
    for key, text in typed.items():
        # YAML would read "lang: no" as false, "title: 1.10" as 1.1, and "title: Issue #2" as "Issue".
        is_misread = not isinstance(values.get(key), str | list | dict | None) or re.match(r"\w.* #[0-9]", text)
        if key.lower() in _DETAILS and is_misread:
            values[key] = _YAML_COMMENT.sub("", text)
    return _Loaded(values)


def _plain_value(key: str, text: str) -> object:
    if quoted := _QUOTED.fullmatch(text):
        return quoted[2].replace("''" if text[0] == "'" else '\\"', text[0])
    text = _YAML_COMMENT.sub("", text)
    return int(text) if re.fullmatch(r"-?[0-9]{1,9}", text) and key.lower() not in _DETAILS else text


def _load_toml(block: str) -> _Loaded:
    import tomllib

    try:
        return _Loaded(tomllib.loads(block))
    except (ValueError, RecursionError):
        entries = re.findall(r"^([\w-]++) *+= *+(.*)", block, re.MULTILINE)
        return _Loaded({key: _plain_value(key, text.strip()) for key, text in entries}, 0)
