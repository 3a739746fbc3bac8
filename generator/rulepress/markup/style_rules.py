"""A style sheet, asked which of its declarations apply to each element of a tree."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from copy import deepcopy
from functools import lru_cache
from itertools import product
from typing import Any, NamedTuple

import cssselect2
import tinycss2
from lxml import etree

from rulepress.markup.media import matching, media_of

_HIDING = {"display": ("none",), "visibility": ("hidden", "collapse"), "opacity": ("0", "0.0", "0%")}
_BUILT_IN = "@media print { .web-only { display: none } }"
# The layout and a table's odds need these, so when hidden by a bare tag they are only emptied, once in place.
_STRUCTURE = re.compile(r"h[12]|thead|th|caption|hr|br|input|textarea|\*", re.IGNORECASE)
# What depends on the reader, or on where the layout puts an element.
_AT_TIMES = re.compile(r":(?!(?:is|where|has)\(|root\b)")
# What depends on more than the tree: all but these pseudo-classes, what a reader opens, and the script.
_UNSETTLED = re.compile(r":(?!(?:is|where|not|has|root|empty)\b|first-|last-|only-|nth-)|\[open|\.scripted")
_STATE = re.compile(r":(?:hover|focus[\w-]*|active|target|checked)")
_BRACKETED = r"\((?:[^()]|\([^()]*+\))*+\)|\[[^\[\]]*+\]"
_SELECTOR = re.compile(rf"(?![\s,>+~])(?:{_BRACKETED}|[^,])++")
_COMPOUND = re.compile(rf"(?:{_BRACKETED}|[^\s>+~])++")


class Styled(NamedTuple):
    """What the rules, and its own style attribute, say of one element."""

    # The value that wins, for each property.
    style: dict[str, str]
    # Each property and value that applies only at times, as under @media.
    at_times: list[tuple[str, str]]


class _Rule(NamedTuple):
    selectors: list[Any]
    declarations: list[Any]
    media: frozenset[int]
    # Whether it has some condition besides, such as a dark screen.
    is_doubtful: bool


class _Verdict(NamedTuple):
    """Whether one declaration hides an element. They sort as the cascade ranks them."""

    is_important: bool
    specificity: tuple[int, int, int]
    order: int
    medium: int
    property: str
    hides: bool


def styles_in(root: etree._Element, css: str) -> dict[etree._Element, Styled]:
    """The style of each element of a drawing."""
    matcher = _styling_matcher(css)
    styles = {}
    for wrapper in cssselect2.ElementWrapper.from_xml_root(root).iter_subtree():
        rules = [rule for _, _, pseudo_element, rule in matcher.match(wrapper) if not pseudo_element]
        applied = [each for rule in rules if not rule.is_doubtful for each in rule.declarations]
        applied += _declarations(wrapper.etree_element.get("style", ""))
        styles[wrapper.etree_element] = Styled(
            style=dict(map(_pair, sorted(applied, key=lambda each: each.important))),
            at_times=[_pair(each) for rule in rules if rule.is_doubtful for each in rule.declarations],
        )
    return styles


def hidden_by(
    css: str, root: etree._Element, frames: Sequence[tuple[str, str]] = (), *, is_in_place: bool = False
) -> list[etree._Element]:
    """The elements that a sheet hides in print and at every width of screen, and shows again by no rule.

    `frames` are the tag and classes of what will stand round the tree, from the outside. The last takes its place.
    Pseudo-classes count only once the tree `is_in_place`, and so is the whole page.
    """
    matcher = _hiding_matcher(css, is_in_place)
    media = media_of(css)
    if not matcher:
        return []
    top = copy = deepcopy(root)
    originals = dict(zip(copy.iterdescendants(), root.iterdescendants(), strict=True))
    for place, (tag, classes) in enumerate(reversed(frames)):
        frame = root.makeelement(tag, {"class": classes})
        frame.extend([top] if place else list(copy))
        top = frame
    hidden = []
    for wrapper in cssselect2.ElementWrapper.from_html_root(top).iter_subtree():
        verdicts = [verdict for _, _, pseudo_element, verdict in matcher.match(wrapper) if not pseudo_element]
        verdicts += _own_verdicts(wrapper.etree_element.get("style", ""), media) if verdicts else ()
        winners = {(each.medium, each.property): each.hides for each in sorted(verdicts)}
        if {medium for (medium, _), hides in winners.items() if hides} == media and wrapper.etree_element in originals:
            hidden.append(originals[wrapper.etree_element])
    return hidden


def _own_verdicts(style: str, media: frozenset[int]) -> Iterator[_Verdict]:
    """Those of a style attribute, which outranks every selector."""
    for declaration, medium in product(_declarations(style), media):
        name, value = _pair(declaration)
        if name in _HIDING:
            yield _Verdict(declaration.important, (1000, 0, 0), 0, medium, name, value.lower() in _HIDING[name])


@lru_cache(maxsize=32)
def _hiding_matcher(css: str, is_in_place: bool) -> Any:
    """None if the sheet hides nothing. Where the page or the reader is unknown, a rule that may show is taken to."""
    matcher = cssselect2.Matcher()
    hides_any = False
    for order, rule in enumerate(_rules(tinycss2.parse_stylesheet(_BUILT_IN + css, skip_comments=True), media_of(css))):
        declarations = [each for each in rule.declarations if each.lower_name in _HIDING]
        for declaration, typed in product(declarations, _SELECTOR.findall(tinycss2.serialize(rule.selectors))):
            name, value = _pair(declaration)
            hides = value.lower() in _HIDING[name] and not (name == "opacity" and "@keyframes" in css)
            subject = _COMPOUND.findall(typed)[-1]
            is_styling = _STRUCTURE.fullmatch(subject.partition(":")[0]) and not re.search(r"[.#\[]", typed)
            is_unsure = _UNSETTLED.search(typed) if is_in_place else is_styling or _AT_TIMES.search(typed)
            if hides and (rule.is_doubtful or is_unsure):
                continue
            with suppress(cssselect2.SelectorError):
                [selector] = cssselect2.compile_selector_list(typed)
                is_exact = hides or (is_in_place and not is_unsure)
                [loose] = [selector] if is_exact else cssselect2.compile_selector_list(_without_state(subject))
                for medium in rule.media:
                    verdict = _Verdict(declaration.important, selector.specificity, order, medium, name, hides)
                    matcher.add_selector(loose, verdict)
                hides_any = hides_any or (hides and order > 0)
    return matcher if hides_any else None


@lru_cache(maxsize=32)
def _styling_matcher(css: str) -> Any:
    matcher = cssselect2.Matcher()
    media = media_of(css)
    for rule in _rules(tinycss2.parse_stylesheet(css, skip_comments=True), media):
        with suppress(cssselect2.SelectorError):
            for selector in cssselect2.compile_selector_list(rule.selectors):
                matcher.add_selector(selector, rule._replace(is_doubtful=rule.is_doubtful or rule.media != media))
    return matcher


def _without_state(subject: str) -> str:
    """All that a selector's subject may match, whatever the reader does."""
    return (subject.partition(":")[0] if _STATE.search(subject) else subject) or "*"


def _rules(nodes: list[Any], media: frozenset[int], *, is_doubtful: bool = False) -> Iterator[_Rule]:
    for node in nodes:
        if node.type == "qualified-rule":
            yield _Rule(node.prelude, _declarations(node.content), media, is_doubtful)
        elif node.type == "at-rule" and node.content:
            named = matching(tinycss2.serialize(node.prelude), media) if node.lower_at_keyword == "media" else None
            inner = tinycss2.parse_rule_list(node.content, skip_comments=True)
            is_unknown = named is None and node.lower_at_keyword != "layer"
            yield from _rules(inner, media if named is None else named, is_doubtful=is_doubtful or is_unknown)


def _declarations(content: str | list[Any]) -> list[Any]:
    parsed = tinycss2.parse_blocks_contents(content, skip_comments=True) if content else []
    return [each for each in parsed if each.type == "declaration"]


def _pair(declaration: Any) -> tuple[str, str]:
    return declaration.lower_name, tinycss2.serialize(declaration.value).strip()
