"""Renders the project's files and the built-in templates, and places each fault at its line."""

from __future__ import annotations

import posixpath
import re
import sys
import traceback
from collections.abc import Callable, Iterable, Mapping
from functools import wraps
from types import CodeType
from typing import Any, NamedTuple

from jinja2 import BaseLoader, Environment, Template, TemplateSyntaxError, Undefined, nodes, pass_context
from jinja2.bccache import Bucket, BytecodeCache
from jinja2.runtime import Context
from markupsafe import Markup, escape

from rulepress.compose.jinja.faults import TOLD, is_built_in, missing_type, place_among, problems_in, unknown_name
from rulepress.compose.jinja.sandbox import (
    OUTPUT_FACTOR,
    SIZE_LIMIT,
    UNKNOWN_FILTER,
    HtmlSandbox,
    Runaway,
    Sandbox,
    too_large,
)
from rulepress.problems import Problem, Report, RulepressError, unknown
from rulepress.project.files import Files
from rulepress.project.model import Project
from rulepress.resources import TEMPLATES
from rulepress.suffixes import SHEET_SUFFIXES
from rulepress.text import TAG_END, TAG_START, unmarked

OWN_TEMPLATES = "templates"
MOST_FAULTS = 100
TOKEN = re.compile(f"{TAG_START}([0-9]{{1,9}}){TAG_END}")
_BRACE = "\ufdd2"
_ORIGIN = re.compile("\ufdd3([^\ufdd3\ufdd4]*):([0-9]{1,9})\ufdd4")
_HEADING_ID = re.compile(r"\{(?=#[\w-]+(?:\s+\.[\w-]+)*\s*\})")
_LONE_TAG = re.compile(r"^[ \t]*(\{%(?:(?!%\}).)*?|\{#(?:(?!#\}).)*?)(-?[%#]\})[ \t]*\n", re.MULTILINE)
_MARKDOWN_SIGNS = re.compile(r"[!-+/:-@\[-`{-~\n]|^[-\s]|(?<=\d)\.(?!\S)")
# Markdown prints an escaped sign as typed if it is in code. The leading zeros tell ours from the author's.
_SIGN_IN_CODE = re.compile(r"&amp;(#0[0-9]{5};)")


class _Prose(str):
    """Markdown that a template has already rendered."""


class Rendered(NamedTuple):
    text: str
    # For each line of the text, the file and line that it came from.
    origins: list[tuple[str, int]]


class _Loader(BaseLoader):
    """A name is looked for in the project, then in its templates/, then among the built-in templates."""

    def __init__(self, project: Project, tell: Callable[[Iterable[Problem]], None]) -> None:
        self._own, self._bundled = None if project.source.is_file else project.files, Files(TEMPLATES)
        self._shown, self._tell = project.files.shown, tell

    def get_source(self, environment: Environment, template: str) -> tuple[str, str, Callable[[], bool] | None]:
        try:
            return self._find(template)
        except RulepressError as error:
            if not place_among(traceback.walk_stack(sys._getframe()))[0]:
                raise
            # A file that can't be included needn't stop the one that includes it from being checked.
            self._tell(error.problems)
            return "", template, lambda: False

    def _find(self, template: str) -> tuple[str, str, None]:
        if template.lower().endswith(SHEET_SUFFIXES):
            remedy = 'Declare it under [tables] in game.toml, and print it with {{ table("its-name") }}.'
            raise RulepressError(f"'{template}' is a table, where Markdown or HTML is needed.", remedy)
        for name in (template, posixpath.join(OWN_TEMPLATES, template)):
            if self._own and self._own.exists(name) and (name != template or not self._bundled.exists(name)):
                return self._own.text(name), self._shown(name), None
        if self._own and not self._bundled.exists(template):
            self._own.read(template)
        return self._bundled.text(template), str(TEMPLATES / template), None


class _Compiled(BytecodeCache):
    """Compiling is slow, and most templates outlast a document and an edit."""

    def __init__(self) -> None:
        self._code: dict[tuple[type, str], tuple[str, CodeType | None]] = {}

    def load_bytecode(self, bucket: Bucket) -> None:
        checksum, code = self._code.get((type(bucket.environment), bucket.key), ("", None))
        bucket.code = code if checksum == bucket.checksum else None

    def dump_bytecode(self, bucket: Bucket) -> None:
        self._code[type(bucket.environment), bucket.key] = bucket.checksum, bucket.code


_COMPILED = _Compiled()


class _MarkdownSandbox(Sandbox):
    def __init__(self, html: Sandbox, **options: Any) -> None:
        super().__init__(keep_trailing_newline=True, **options)
        self._html = html
        self.concat = lambda pieces: _Prose(self.join(pieces))  # type: ignore[method-assign]

    def _load_template(self, name: str, globals: Any) -> Template:
        return self._html._load_template(name, globals) if is_html(name) else super()._load_template(name, globals)

    def preprocess(self, source: str, name: str | None = None, filename: str | None = None) -> str:
        # A tag alone on its line leaves no blank line behind, which would split a list or table.
        return _LONE_TAG.sub("\\1\n\\2", _HEADING_ID.sub(_BRACE, source))

    def _parse(self, source: str, name: str | None, filename: str | None) -> nodes.Template:
        template = super()._parse(source, name, filename)
        for node in template.find_all(nodes.TemplateData):
            lines = enumerate(node.data.split("\n"), node.lineno)
            node.data = "\n".join(f"\ufdd3{filename}:{number}\ufdd4{line}" for number, line in lines)
        return template


def is_html(name: str) -> bool:
    return name.lower().endswith((".html", ".htm", ".svg"))


class Templates:
    """`printed` turns a value into text or Markup. `report` is swapped for each document."""

    def __init__(self, project: Project, printed: Callable[[Any], Any]) -> None:
        self.report = Report()
        self._printed, self._stash = printed, list[str]()
        self._files, self._faults = project.files, 0
        undefined = missing_type(lambda value: self._tell([unknown_name(value, self._html.globals)]))
        options = {"loader": _Loader(project, self._tell), "undefined": undefined, "bytecode_cache": _COMPILED}
        self._html = HtmlSandbox(finalize=self._for_html, **options)
        self._markdown = _MarkdownSandbox(self._html, finalize=self._for_markdown, **options)
        self.add({}, {UNKNOWN_FILTER: self._unknown_filter})

    def add(self, tags: Mapping[str, Any], filters: Mapping[str, Callable[..., Any]]) -> None:
        for environment in (self._html, self._markdown):
            environment.globals |= {
                name: self._carrying_on(tag) if callable(tag) else tag for name, tag in tags.items()
            }
            environment.filters |= {name: self._carrying_on(each) for name, each in filters.items()}

    def forget(self) -> None:
        """Read files afresh, so that each document's reading is seen, and an edit is taken up."""
        self._stash.clear()
        for environment in (self._html, self._markdown):
            for key, template in list(environment.cache.items()) if environment.cache else ():
                if environment.cache and not is_built_in(str(template.filename)):
                    del environment.cache[key]

    def macros(self, name: str) -> dict[str, Any]:
        module = self._guarded(name, lambda: self._html.get_template(name).module)
        return {key: value for key, value in vars(module).items() if not key.startswith("_")}

    def fragment(self, name: str, /, **context: Any) -> Markup:
        """A built-in template, or the project's own of that name, inside a larger rendering."""
        return Markup(self._html.get_template(name).render(context))

    def html(self, name: str, /, **context: Any) -> str:
        return str(self._guarded(name, lambda: self.fragment(name, **context)))

    def markdown(self, name: str, /, **context: Any) -> Rendered:
        """Markdown in which each tag's HTML is a token, for `restore`."""
        marked: str = self._guarded(name, lambda: self._markdown.get_template(name).render(context))
        lines, origins, origin = [], [], (name, 1)
        for line in marked.replace(_BRACE, "{").split("\n"):
            position = 0
            while match := _ORIGIN.match(line, position):
                origin, position = (match[1], int(match[2])), match.end()
            lines.append(_ORIGIN.sub("", line))
            origins.append(origin)
        return Rendered("\n".join(lines), origins)

    def stash(self, html: str) -> str:
        self._stash.append(_ORIGIN.sub("", html))
        return f"{TAG_START}{len(self._stash) - 1}{TAG_END}"

    def restore(self, text: str) -> str:
        room = SIZE_LIMIT * OUTPUT_FACTOR

        def stashed(token: re.Match[str]) -> str:
            nonlocal room
            html = self._stash[int(token[1])] if int(token[1]) < len(self._stash) else ""
            if (room := room - len(html)) < 0:
                raise too_large()
            return html

        return TOKEN.sub(stashed, TOKEN.sub(stashed, _SIGN_IN_CODE.sub(r"&\1", text)))

    # Taking the context stops Jinja from printing constants as it compiles, where a fault has no line.
    @pass_context
    def _for_html(self, context: Context, value: Any) -> Any:
        shown = escape(self._shown(value))
        self._html.spend_output(shown)
        return shown

    @pass_context
    def _for_markdown(self, context: Context, value: Any) -> str:
        shown = self._shown(value)
        self._markdown.spend_output(str(shown))
        if isinstance(shown, _Prose):
            return shown
        if isinstance(shown, Markup):
            return self.stash(shown) if shown else ""
        return _MARKDOWN_SIGNS.sub(lambda sign: f"&#{ord(sign[0]):06};", unmarked(str(shown)))

    def _shown(self, value: Any) -> Any:
        if isinstance(value, Undefined):
            return str(value)
        if callable(value):
            self._tell([Problem("This tag has no brackets.", "Write () after its name, with any values inside.")])
            return ""
        return self._printed(value)

    def _guarded(self, name: str, render: Callable[[], Any]) -> Any:
        self._html.start_clock()
        self._markdown.start_clock()
        self._faults = 0
        try:
            return render()
        except Exception as error:
            place = place_among(reversed([*traceback.walk_tb(error.__traceback__)]))
            if not place[0] and isinstance(error, Runaway | RecursionError) and self._files.exists(name):
                place = self._files.shown(name), None
            raise RulepressError(problem.at(*place) for problem in problems_in(error)) from error

    def _carrying_on(self, function: Callable[..., Any]) -> Callable[..., Any]:
        """A fault in one tag is reported, and the rest of the file is still checked."""

        @wraps(function, updated=())
        def tag(*args: Any, **kwargs: Any) -> Any:
            given = [each for each in (*args, *kwargs.values()) if isinstance(each, Undefined)]
            try:
                return given[0]() if given else function(*args, **kwargs)
            except (Runaway, TemplateSyntaxError, RecursionError):
                raise
            except Exception as error:
                self._tell(problems_in(error))
                return self._html.undefined(hint=TOLD)

        return tag

    def _tell(self, problems: Iterable[Problem]) -> None:
        place, known = place_among(traceback.walk_stack(sys._getframe())), len(self.report.problems)
        self.report.extend(problem.at(*place) for problem in problems)
        self._faults += len(self.report.problems) - known
        if self._faults >= MOST_FAULTS:
            raise Runaway(f"Checking stopped here, after {MOST_FAULTS} problems.", "Mend those, and check again.")

    def _unknown_filter(self, value: object, name: str) -> None:
        raise unknown("filter", name, (each for each in self._html.filters if not each.startswith("_")))
