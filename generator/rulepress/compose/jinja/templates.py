"""Renders the project's files and the built-in templates, and places each fault at its line."""

from __future__ import annotations

import posixpath
import re
import sys
import traceback
from collections.abc import Callable, Iterable, Mapping
from functools import wraps
from types import CodeType
from typing import Any

from jinja2 import BaseLoader, Environment, Template, TemplateSyntaxError, Undefined, nodes, pass_context
from jinja2.bccache import Bucket, BytecodeCache
from jinja2.runtime import Context
from markupsafe import Markup, escape

from rulepress.choices.suffixes import SHEET_SUFFIXES
from rulepress.compose.formatted import SecretCell
from rulepress.compose.jinja.faults import TOLD, missing_type, place_among, problems_in, unknown_name
from rulepress.compose.jinja.frames import FRAMES, without_script
from rulepress.compose.jinja.placeholders import SEPARATOR, Placeholders, Rendered, origin_mark, rendered
from rulepress.compose.jinja.sandbox import (
    UNKNOWN_FILTER,
    HtmlSandbox,
    Runaway,
    Sandbox,
)
from rulepress.compose.unshown import frame_as_shown
from rulepress.disk.resources import TEMPLATES
from rulepress.disk.text import unmarked
from rulepress.markup.comments import find_comments
from rulepress.markup.constructs.secrets import SECRET_NOTE
from rulepress.markup.front_matter import is_secret_note, read_front_matter, split_front_matter
from rulepress.project.files import Files
from rulepress.project.model import Project
from rulepress.reporting.problems import Problem, Report, RulepressError, unknown

OWN_TEMPLATES = "templates"
MOST_FAULTS = 100
_INCLUDED = "included:"
_HEADING_ID = re.compile(r"\{(?=#[\w-]+(?:\s+\.[\w-]+)*\s*\})")
_LONE_TAG = re.compile(r"^[ \t]*(\{%(?:(?!%\}).)*?|\{#(?:(?!#\}).)*?)(-?[%#]\})[ \t]*\n", re.MULTILINE)
_TAG = re.compile(
    r"\{\{(?:[^{}]|\{(?!\{)|\}(?!\}))*+\}\}"
    r"|\{%[-+]?\s*+(?P<statement>\w++)(?:[^%{]|%(?!\})|\{(?!%))*+%\}"
)
_MARKDOWN_SIGNS = re.compile(r"[!-+/:-@\[-`{-~\n]|^[-\s]|-(?=-)|(?<=\d)\.(?!\S)")


class _Prose(str):
    """Markdown that a template has already rendered."""


class _Loader(BaseLoader):
    """A name is looked for in the project, then in its templates/, then among the built-in templates."""

    def __init__(self, project: Project, tell: Callable[[Iterable[Problem]], None]) -> None:
        self._own = project.files if project.has_templates else None
        self._bundled = Files(TEMPLATES)
        self._shown = project.files.shown
        self._tell = tell

    def get_source(self, environment: Environment, template: str) -> tuple[str, str, Callable[[], bool] | None]:
        try:
            text, shown, _ = self._find(template.removeprefix(_INCLUDED))
            return _as_included(text) if template.startswith(_INCLUDED) else text, shown, None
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
                return "" if _is_secret(self._own, name) else self._own.text(name), self._shown(name), None
        if self._own and not self._bundled.exists(template):
            self._own.read(template)
        return self._bundled.text(template), str(TEMPLATES / template), None


def _is_secret(files: Files, name: str) -> bool:
    return files.edition.is_for_players and is_secret_note(read_front_matter(files.text(name), name, Report()))


def _as_included(text: str) -> str:
    """Markdown without its front matter, which would print. Its lines keep their numbers."""
    front_matter, body = split_front_matter(text, "", Report())
    return f"\n::: {SECRET_NOTE}{body[1:]}\n:::\n" if is_secret_note(front_matter) else body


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

    def join_path(self, template: str, parent: str) -> str:
        """Jinja asks this only for a file that another names."""
        return template if is_html(template) else _INCLUDED + template

    def _load_template(self, name: str, globals: Any) -> Template:
        return self._html._load_template(name, globals) if is_html(name) else super()._load_template(name, globals)

    def preprocess(self, source: str, name: str | None = None, filename: str | None = None) -> str:
        source = _without_commented_values(source)
        # A tag alone on its line leaves no blank line behind, which would split a list or table.
        return _LONE_TAG.sub("\\1\n\\2", _HEADING_ID.sub("{" + SEPARATOR, source))

    def _parse(self, source: str, name: str | None, filename: str | None) -> nodes.Template:
        template = super()._parse(source, name, filename)
        for node in template.find_all(nodes.TemplateData):
            lines = enumerate(node.data.split("\n"), node.lineno)
            node.data = "\n".join(origin_mark(filename, number) + line for number, line in lines)
        return template


def _without_commented_values(source: str) -> str:
    """Nothing is printed into a comment, where it would count as printed. Statements there still run."""
    if "{{" not in source or not ("%%" in source or "<!" in source):
        return source
    # A tag's own text may hold a comment's signs.
    masked = _TAG.sub(lambda tag: re.sub(".", "x", tag[0]), source)
    for comment in reversed(find_comments(masked)):
        inside = source[comment.start : comment.end]
        first = next((tag["statement"] for tag in _TAG.finditer(inside) if tag["statement"]), "")
        # It is a comment only at times if it opens within an `if`.
        if comment.is_closed and not first.startswith(("end", "else", "elif")):
            inside = _TAG.sub(lambda tag: tag[0] if tag["statement"] else "x" + "\n" * tag[0].count("\n"), inside)
            source = source[: comment.start] + inside + source[comment.end :]
    return source


def is_html(name: str) -> bool:
    return name.lower().endswith((".html", ".htm", ".svg"))


def warn_at_tag(report: Report, warnings: list[Problem]) -> None:
    """Report warnings at the line of the tag that is running."""
    if warnings:
        place = place_among(traceback.walk_stack(sys._getframe()))
        report.extend(warning.at(*place) for warning in warnings)


class Templates:
    """One document's Jinja. `printed` turns a value into text or Markup."""

    def __init__(self, project: Project, printed: Callable[[Any], Any], report: Report, own_css: str) -> None:
        self._own_css = own_css
        self.placeholders = Placeholders()
        self._report = report
        self._printed = printed
        self._files = project.files
        # Any of a project's templates may reach a frame, as an include or a tag.
        self._has_strange_frames = (
            project.has_templates and not project.is_trusted and self._files.exists(OWN_TEMPLATES)
        )
        self._faults = 0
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

    def macros(self, name: str) -> dict[str, Any]:
        module = self._guarded(name, lambda: self._html.get_template(name).module)
        return {key: value for key, value in vars(module).items() if not key.startswith("_")}

    def fragment(self, name: str, /, **context: Any) -> Markup:
        """A built-in template, or the project's own of that name, inside a larger rendering."""
        return Markup(self._html.get_template(name).render(context))

    def html(self, name: str, /, **context: Any) -> str:
        page = str(self._guarded(name, lambda: self.fragment(name, **context)))
        if name in FRAMES and self._has_strange_frames:
            page, removed = without_script(page, context.get("script", ""))
            if removed:
                cause = f"What could run script was left out of the web pages: {', '.join(removed)[:200]}."
                remedy = "If you trust whoever made this project, add --trust."
                self._report.warn(cause, remedy, self._files.shown(OWN_TEMPLATES))
        return frame_as_shown(page, self._own_css, context.get("script", "")) if name in FRAMES else page

    def markdown(self, name: str, /, **context: Any) -> Rendered:
        """Markdown in which each tag's HTML is a placeholder."""
        marked: str = self._guarded(name, lambda: self._markdown.get_template(name).render(context))
        return rendered(marked, self._files.shown(name))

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
        if isinstance(value, SecretCell):
            # With no quotes, it can't end an attribute.
            shown = Markup("<span class=secret>{}</span>").format(shown)
        if isinstance(shown, _Prose):
            return shown
        if isinstance(shown, Markup):
            return self.placeholders.stand_in_for(shown) if shown else ""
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
        place = place_among(traceback.walk_stack(sys._getframe()))
        known = len(self._report.problems)
        self._report.extend(problem.at(*place) for problem in problems)
        self._faults += len(self._report.problems) - known
        if self._faults >= MOST_FAULTS:
            raise Runaway(f"Checking stopped here, after {MOST_FAULTS} problems.", "Mend those, and check again.")

    def _unknown_filter(self, value: object, name: str) -> None:
        raise unknown("filter", name, (each for each in self._html.filters if not each.startswith("_")))
