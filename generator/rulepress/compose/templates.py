"""Renders the project's files and the built-in templates, and places each fault at its line."""

from __future__ import annotations

import posixpath
import re
import sys
import traceback
from collections.abc import Callable, Iterable, Mapping
from functools import wraps
from types import FrameType
from typing import Any, NamedTuple

from jinja2 import BaseLoader, Environment, Template, TemplateSyntaxError, Undefined, nodes
from jinja2.utils import missing
from markupsafe import Markup, escape

from rulepress.compose.sandbox import HtmlSandbox, Runaway, Sandbox
from rulepress.problems import Problem, Report, RulepressError, suggest
from rulepress.project.files import Files
from rulepress.project.model import Project
from rulepress.resources import TEMPLATES

OWN_TEMPLATES = "templates"
TOKEN = re.compile("\ue000(\\d+)\ue001")
_BRACE = "\ue002"
_ORIGIN = re.compile("\ue003([^\ue003\ue004]*):(\\d+)\ue004")
_HEADING_ID = re.compile(r"\{(?=#[\w-]+(?:\s+\.[\w-]+)*\s*\})")
_LONE_TAG = re.compile(r"^[ \t]*(\{%(?:(?!%\}).)*?|\{#(?:(?!#\}).)*?)(-?[%#]\})[ \t]*\n", re.MULTILINE)
_MARKDOWN_SIGNS = re.compile(r"[!-+/:-@\[-`{-~\n]|^[-\s]|(?<=^\d)\.|(?<=^\d\d)\.")


class _Prose(str):
    """Markdown that a template has already rendered."""


class Rendered(NamedTuple):
    text: str
    # For each line of the text, the file and line that it came from.
    origins: list[tuple[str, int]]


class _Loader(BaseLoader):
    """A name is looked for in the project, then in its templates/, then among the built-in templates."""

    def __init__(self, project: Project) -> None:
        self._own, self._bundled = None if project.source.is_file else project.files, Files(TEMPLATES)
        self._shown = project.files.shown

    def get_source(self, environment: Environment, template: str) -> tuple[str, str, None]:
        for name in (template, posixpath.join(OWN_TEMPLATES, template)):
            if self._own and self._own.exists(name) and (name != template or not self._bundled.exists(name)):
                return self._own.text(name), self._shown(name), None
        if self._own and not self._bundled.exists(template):
            self._own.read(template)
        return self._bundled.text(template), str(TEMPLATES / template), None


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
            node.data = "\n".join(f"\ue003{filename}:{number}\ue004{line}" for number, line in lines)
        return template


def is_html(name: str) -> bool:
    return name.lower().endswith((".html", ".htm", ".svg"))


class Templates:
    """`printed` turns a value into text or Markup. `report` is swapped for each document."""

    def __init__(self, project: Project, printed: Callable[[Any], Any]) -> None:
        self.report = Report()
        self._printed, self._stash = printed, list[str]()
        options = {"loader": _Loader(project), "undefined": self._missing_type()}
        self._html = HtmlSandbox(finalize=self._for_html, **options)
        self._markdown = _MarkdownSandbox(self._html, finalize=self._for_markdown, **options)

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
                if environment.cache and not str(template.filename).startswith(str(TEMPLATES)):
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
        return f"\ue000{len(self._stash) - 1}\ue001"

    def restore(self, text: str) -> str:
        def stashed(token: re.Match[str]) -> str:
            number = int(token[1][:9])
            return self._stash[number] if number < len(self._stash) else token[0]

        return TOKEN.sub(stashed, TOKEN.sub(stashed, text))

    def _for_html(self, value: Any) -> Any:
        shown = escape(self._printed(value))
        self._html.spend_output(shown)
        return shown

    def _for_markdown(self, value: Any) -> str:
        shown = self._printed(value)
        self._markdown.spend_output(str(shown))
        if isinstance(shown, _Prose):
            return shown
        if isinstance(shown, Markup):
            return self.stash(shown) if shown else ""
        return _MARKDOWN_SIGNS.sub(lambda sign: f"&#{ord(sign[0])};", str(shown))

    def _guarded(self, name: str, render: Callable[[], Any]) -> Any:
        self._html.start_clock()
        self._markdown.start_clock()
        try:
            return render()
        except TemplateSyntaxError as error:
            remedy = "Check its braces and quotes. To print {{ or {% as text, put {% raw %} and {% endraw %} around it."
            problem = Problem(f"A tag is malformed: {error.message}", remedy, error.filename or name, error.lineno)
            raise RulepressError([problem._replace(cause=problem.cause.rstrip(".") + ".")]) from error
        except Exception as error:
            place = _place(reversed([*traceback.walk_tb(error.__traceback__)]))
            raise RulepressError(problem.at(*place) for problem in _problems_in(error)) from error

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
                self._tell(_problems_in(error))
                return self._html.undefined(hint="told")

        return tag

    def _tell(self, problems: Iterable[Problem]) -> None:
        place = _place(traceback.walk_stack(sys._getframe()))
        self.report.extend(problem.at(*place) for problem in problems)

    def _missing_type(self) -> type[Undefined]:
        templates = self

        class Missing(Undefined):
            """Reports itself when used, and then swallows whatever is done to it."""

            def _told(self, *args: Any, **kwargs: Any) -> Any:
                if self._undefined_hint != "told":
                    templates._tell([templates._unknown_name(self)])
                return Missing(hint="told")

            def __getattr__(self, name: str) -> Any:
                if name.startswith(("__", "jinja_")) or name in ("unsafe_callable", "alters_data"):
                    raise AttributeError(name)
                return self._told()

            def __str__(self) -> str:
                self._told()
                return ""

            def __iter__(self) -> Any:
                return iter(str(self))

            def __bool__(self) -> bool:
                # Testing for a column or field that isn't there is fair; a bare unknown name is a slip.
                return bool(str(self)) if self._undefined_obj is missing and not self._undefined_hint else False

        for name in "call getitem add radd sub rsub mul rmul truediv rtruediv neg lt le gt ge".split():  # noqa: SIM905
            setattr(Missing, f"__{name}__", Missing._told)
        return Missing

    def _unknown_name(self, value: Undefined) -> Problem:
        name, holder = str(value._undefined_name), value._undefined_obj
        if value._undefined_hint:
            return Problem(
                f"{value._undefined_hint[0].upper()}{value._undefined_hint[1:].rstrip('.')}.", "Mend the tag."
            )
        if holder is missing:
            return Problem(f"There is no tag or name '{name}'.", suggest(name, self._html.globals))
        known = map(str, holder) if isinstance(holder, Mapping) else ()
        return Problem(f"There is no column or field '{name}'.", suggest(name, known))


def _problems_in(error: Exception) -> tuple[Problem, ...]:
    if isinstance(error, RulepressError):
        return error.problems
    if isinstance(error, RecursionError):
        return (Problem("This includes or calls itself without end.", "Remove the loop."),)
    reason = re.sub(r"^\w+\.(?=\w+\(\))", "", str(error)).rstrip(".")
    return (Problem(f"A tag can't be worked out: {reason}.", "Check what it is given."),)


def _place(frames: Iterable[tuple[FrameType, int]]) -> tuple[str, int | None]:
    """The innermost line of a user's template among the frames."""
    for frame, line in frames:
        if template := frame.f_globals.get("__jinja_template__"):
            file, line = template.filename, template.get_corresponding_lineno(line)
        elif "__jinja_exception__" in frame.f_globals:
            file = frame.f_code.co_filename
        else:
            continue
        if not file.startswith(str(TEMPLATES)):
            return file, line
    return "", None
