"""A document's headings, and what points at them: cross-references and the contents."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from urllib.parse import unquote

from lxml.html import HtmlElement

from rulepress.compose.jinja.templates import Templates
from rulepress.compose.prose import line_of, tree_of
from rulepress.compose.words import Words
from rulepress.problems import Report, suggest

HEADINGS = ("h1", "h2", "h3", "h4", "h5", "h6")
_ELSEWHERE = re.compile(r"(https?|mailto):", re.IGNORECASE)


@dataclass
class Draft:
    """A part whose tree may still change. `role` is its CSS class: cover, chapter, panel, front…"""

    root: HtmlElement
    role: str
    file: str
    line: int | None = None
    name: str = ""
    flows: bool = False
    asks: frozenset[str] = frozenset()
    # It stands in for a file that a fault kept from being read, and whose headings are so unknown.
    is_unread: bool = False


def title_of(element: HtmlElement) -> str:
    return " ".join(element.text_content().split())


def split_at_headings(root: HtmlElement) -> Iterator[HtmlElement]:
    """One tree for each top-level heading, and one for anything before the first."""
    piece = tree_of("")
    piece.text = root.text
    for element in list(root):
        if element.tag == "h1" and not is_blank(piece):
            yield piece
            piece = tree_of("")
        piece.append(element)
    if not is_blank(piece):
        yield piece


def is_blank(root: HtmlElement) -> bool:
    return not (root.text_content().strip() or root.xpath(".//*"))


class Outline:
    def __init__(self, drafts: Sequence[Draft], report: Report) -> None:
        self._drafts, self._report = drafts, report
        self._targets: dict[str, HtmlElement] = {}

    def settle(self, templates: Templates, words: Words, unit: str) -> None:
        """`unit` is what a reference counts: page or panel. Cards, which repeat, have none."""
        self._level_headings()
        for draft in self._drafts:
            self._claim_ids(draft, is_repeated=not unit)
        self._name_fields()
        if unit:
            self._name_headings()
        for draft in self._drafts:
            for link in list(draft.root.iter("a")):
                self._resolve(link, draft, words, unit)
            for place in draft.root.findall(".//nav[@data-depth]"):
                place.extend(tree_of(templates.html("figures/contents.html", entries=self._entries(place))))

    def _level_headings(self) -> None:
        """Close any gap in levels, which a screen reader would stumble on."""
        open_levels: list[int] = []
        for draft in self._drafts:
            for heading in draft.root.iter(*HEADINGS):
                typed = HEADINGS.index(str(heading.tag))
                open_levels = [*(level for level in open_levels if level < typed), typed]
                heading.tag = HEADINGS[len(open_levels) - 1]

    def _claim_ids(self, draft: Draft, *, is_repeated: bool) -> None:
        for element in draft.root.iterfind(".//*[@id]"):
            name = element.get("id", "")
            if self._targets.setdefault(name, element) is element:
                continue
            del element.attrib["id"]
            if element.tag in HEADINGS and not is_repeated:
                self._report.error(f"Two headings have the id '{name}'.", "Rename one.", draft.file, line_of(element))

    def _name_fields(self) -> None:
        """PDF fields of one name would share one value, and a full stop would nest them."""
        seen: Counter[str] = Counter()
        for draft in self._drafts:
            for field in draft.root.iter("input", "textarea"):
                name = field.get("name", "field").replace(".", " ")
                seen[name] += 1
                field.set("name", name if seen[name] == 1 else f"{name} ({seen[name]})")
                field.set("title", field.get("title") or name)

    def _name_headings(self) -> None:
        """Give each heading the id that GitHub would."""
        counts: dict[str, int] = {}
        for draft in self._drafts:
            for heading in draft.root.iter(*HEADINGS):
                if "id" in heading.attrib:
                    continue
                slug = name = re.sub(r"[^\w -]", "", title_of(heading).lower()).replace(" ", "-") or "section"
                while name in self._targets:
                    counts[slug] = counts.get(slug, 0) + 1
                    name = f"{slug}-{counts[slug]}"
                heading.set("id", name)
                self._targets[name] = heading

    def _resolve(self, link: HtmlElement, draft: Draft, words: Words, unit: str) -> None:
        address = link.get("href", "")
        if (table := link.get("data-table")) and f"table-{table}" in self._targets:
            address = f"#table-{table}"
        if not address.strip("#") or _ELSEWHERE.match(address):
            link.tag = "a" if address or link.get("id") else "span"
            return
        file, _, name = unquote(address).partition("#")
        name = name if name in self._targets else name.lower()
        if name not in self._targets or not unit:
            if file:
                cause = f"The link to '{address[:80]}' leads nowhere in print, so only its text is kept."
                self._report.warn(cause, "Link to a #heading or a web address.", draft.file, line_of(link))
            elif not any(draft.is_unread for draft in self._drafts):
                cause = f"There is no heading '#{name}' in this document."
                self._report.error(cause, suggest(name, self._targets), draft.file, line_of(link))
            link.drop_tag()
            return
        is_bare = "page" in link.classes
        before, _, after = words.say(unit if is_bare else f"see-{unit}").partition("{number}")
        link.set("href", f"#{name}")
        if is_bare or draft.flows or draft.root not in self._targets[name].iterancestors():
            # A number mustn't be left alone at the start of a line.
            link.attrib.update({"data-before": re.sub(r"(?<=\w) $", "\u00a0", before), "data-after": after})
            link.classes.add("reference")
        if is_blank(link):
            title = link.makeelement("span", {"class": "web-only"} if is_bare else {})
            title.text = title_of(self._targets[name]) if self._targets[name].tag in HEADINGS else name
            link.append(title)

    def _entries(self, place: HtmlElement) -> list[dict[str, object]]:
        depth = int(place.get("data-depth", "1")) if place.get("data-depth", "").isdecimal() else 1
        return [
            {
                "id": heading.get("id"),
                "title": title_of(heading),
                "level": HEADINGS.index(str(heading.tag)) + 1,
            }
            | {"classes": heading.get("class", "")}
            for draft in self._drafts
            if draft.role.split()[0] not in ("cover", "contents")
            for heading in draft.root.iter(*HEADINGS[: max(depth, 1)])
            if "unlisted" not in heading.classes
        ]
