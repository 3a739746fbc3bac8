"""Jekyll's Liquid tags and kramdown's `{::extensions}`, which aren't run: the words between them are kept."""

import re
from collections.abc import Iterator

from rulepress.markup.construct import Construct
from rulepress.markup.front_matter import text_of
from rulepress.markup.lines import Edit, Line, ProseSearch, edited, joined, number_at
from rulepress.markup.reading import Reading

_TAG = re.compile(
    r"\{(?<!\{\{)%-?\s*+(?P<name>\w++)(?P<rest>(?:[^%{]|%(?!\})|\{(?!%))*+)%\}"
    r"|\{\{-?\s*+(?P<value>(?:site|page)\.[^{}]*+"
    r"|[^{}|]*+\|\s*+(?:relative_url|absolute_url|prepend: ?site\.)[^{}]*+)\}\}"
    r"|\{:(?::(?P<extension>comment|nomarkdown|options)\b[^{}]*+|/\w*+)\}"
)
# Without one of these, the tags may be rulepress's own, which a single file prints as typed.
_ONLY_JEKYLL = re.compile(
    r"\{%-?\s*+(?:assign|capture|comment|unless|case|highlight|link|post_url|include_relative|include\s++[\w/-]++\."
    r"|end(?:hint|tabs|content-ref|stepper))"
    r"|\{[{%][^{}]*?(?:\bsite\.|\bpage\.|relative_url|absolute_url)|\{::"
)
_SITE_KEYS = {"layout", "permalink", "nav_order", "parent"}
# What ends each tag whose contents are not Liquid.
_CLOSERS = {
    "comment": re.compile(r"\{%-?\s*+endcomment\s*+-?%\}|\{:/(?:comment)?\}|\Z"),
    "raw": re.compile(r"\{%-?\s*+endraw\s*+-?%\}|\Z"),
}
_CONTENTS = re.compile(r"\{%-?\s*+(?:include\s++)?toc\b")
_PATH = re.compile(r"""["']([^"'\n]*+)["']\s*+\|""")
_GIVEN_WORDS = re.compile(r"""\b(?:title|content|body|message|text|caption|description)=(?:"([^"]*+)"|'([^']*+)')""")


def _remove_tags(lines: list[Line], reading: Reading) -> list[Line]:
    text = joined(lines)
    first = next(iter(ProseSearch(_TAG, text)), None)
    if first is None:
        return lines
    line = number_at(lines, text, first.start())
    if not (_SITE_KEYS & reading.front_matter.keys() or any(ProseSearch(_ONLY_JEKYLL, text))):
        remedy = "Remove them, or write \\{% where they are meant to print."
        reading.unsupported("{% tags %} as in Liquid", "they print as typed", remedy, line)
        return lines
    # A value is either known, or is left as typed for `variables.py` and `strays.py`.
    if statement := next((tag for tag in ProseSearch(_TAG, text) if not _is_known(tag)), None):
        remedy = "Check the page, and type in any text that a tag would have brought."
        line = number_at(lines, text, statement.start())
        reading.unsupported("Jekyll's Liquid tags", "only the words in and between them print", remedy, line)
    return edited(lines, _edits(lines, text, reading))


def _is_known(tag: re.Match[str]) -> bool:
    return bool(tag["value"] or tag["name"] in ("link", "post_url") or _CONTENTS.match(tag[0]))


def _edits(lines: list[Line], text: str, reading: Reading) -> Iterator[Edit]:
    search = ProseSearch(_TAG, text)
    for tag in search:
        name = tag["name"] or tag["extension"]
        if name in _CLOSERS and (closer := _CLOSERS[name].search(text, tag.end())):
            if not closer[0] and name == "comment":
                cause = "This comment is never closed, so how much of the text is private can't be told."
                remedy = f"End it with {'{% endcomment %}' if tag['name'] else '{:/comment}'}."
                reading.error(cause, remedy, number_at(lines, text, tag.start()))
                yield Edit(tag.start(), len(text))
                return
            if not closer[0]:
                yield Edit(*tag.span())
                return
            search.at = closer.end()
            if name == "comment":
                yield Edit(tag.start(), closer.end())
            else:
                yield Edit(*tag.span())
                yield Edit(*closer.span())
        else:
            yield Edit(*tag.span(), " ".join(_printed(tag, reading).split()))


def _printed(tag: re.Match[str], reading: Reading) -> str:
    """What is known of a tag's result without running it."""
    if value := tag["value"]:
        name = value.partition("|")[0].strip("- \n")
        if path := _PATH.match(value):
            return path[1]
        if name in ("site.baseurl", "site.url", "site.github.url"):
            return ""
        return text_of(reading.front_matter.get(name.removeprefix("page."))) or tag[0]
    if tag["name"] in ("link", "post_url"):
        return "/" + tag["rest"].strip("- \n").lstrip("/")
    if _CONTENTS.match(tag[0]):
        return "[TOC]"
    if tag["name"] in ("highlight", "endhighlight"):
        return "```"
    return words_given(tag["rest"] or "")


def words_given(arguments: str) -> str:
    """The text that a tag is given to print, as in `content="Mind the step"`."""
    given = [double or single for double, single in _GIVEN_WORDS.findall(arguments)]
    return " ".join([*(f"{each}:" if each[-1:].isalnum() else each for each in given[:-1]), *given[-1:]])


CONSTRUCT = Construct(rewrite=_remove_tags)
