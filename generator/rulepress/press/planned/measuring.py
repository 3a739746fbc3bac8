"""Measures one galley: every form of each of its passages, and its footnotes."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from itertools import groupby
from math import ceil

from lxml.html import HtmlElement

from rulepress.compose.composed import Composed
from rulepress.disk.manifest import digest_of
from rulepress.document.elements import new_element, position_of, title_of, tree_of
from rulepress.markup.tree import HEADINGS
from rulepress.planning.slices import Cut, Give, space
from rulepress.press.checked import reporting
from rulepress.press.measured import Area, Form, Measured, Note, Passage, Step
from rulepress.press.planned import notes, table_ways
from rulepress.press.planned.groups import mark_short_lists
from rulepress.press.planned.marks import Numbers, add_style, html_of, number_of
from rulepress.press.planned.markup import area_html, column_html, with_page_numbers
from rulepress.press.planned.passages import Draft, Drafter
from rulepress.press.planned.steps import steps_of
from rulepress.press.weasy.atoms import Atom, give_of
from rulepress.press.weasy.galleys import area_of, atoms_by_column, widths_of
from rulepress.press.weasy.layout import MM
from rulepress.reporting.problems import Loss, Report

_areas: dict[str, Area] = {}
MOST_AREAS_KEPT = 32
# Whole boxes leave more to make up than running text does.
PACKED_LOOSENESS = 3.5


def measure(composed: Composed, scale: float) -> Measured:
    """`composed` has one part, which is the galley. Its type is scaled by `scale`."""
    report = Report()
    measured = Measured(None, [], {}, [])
    with reporting(composed, report):
        measured = _Galley(composed, scale, report).measure()
    # Warnings are given again when the pages are set.
    return measured._replace(problems=[each for each in report.problems if measured.area is None or type(each) is Loss])


class _Galley:
    def __init__(self, composed: Composed, scale: float, report: Report) -> None:
        self._composed = composed
        self._scale = scale
        self._report = report
        self._numbers = Numbers()
        self._area = self._find_area()

    def measure(self) -> Measured:
        [part] = self._composed.parts
        root = tree_of(part.html)
        called = notes.take_notes(root)
        self._numbers.give(root)
        mark_short_lists(root)
        wide = root.xpath("*[descendant-or-self::*[self::table or @data-short]]")
        widths = widths_of(self._holding(column_html(html_of(wide), self._area, 1, self._scale))) if wide else {}
        passages = list(Drafter(self._area, widths, part.columns, is_packed=self._composed.is_packed).passages(root))
        forms = self._forms([drafts[0] for drafts in passages], [each for drafts in passages for each in drafts[1:]])
        made = []
        for drafts in passages:
            if drafts[1:] and forms[drafts[0].root].height > drafts[0].most_share * forms[drafts[1].root].height:
                del drafts[0]
            best = forms[drafts[0].root]
            if self._excess(best) > 0:
                best = self._eased(drafts[0])
            others = [forms[each.root] for each in drafts[1:] if self._excess(forms[each.root]) <= 0]
            made.append(_passage(drafts[0].root, sorted([best, *others], key=lambda form: form.cost)))
        return Measured(self._area, made, self._measure_notes(called), [])

    def _holding(self, columns: str) -> Composed:
        """The galley's document, with these columns in place of its text."""
        html = area_html(with_page_numbers(columns, None))
        return replace(self._composed, parts=(self._composed.parts[0]._replace(html=html),))

    def _find_area(self) -> Area:
        empty = self._holding("")
        key = digest_of([empty.opening, empty.closing, empty.parts[0].classes])
        if key not in _areas:
            if len(_areas) == MOST_AREAS_KEPT:
                _areas.clear()
            _areas[key] = area_of(empty)
        area = _areas[key]
        looseness = PACKED_LOOSENESS if self._composed.is_packed else 1
        return area._replace(em=area.em * self._scale, line=area.line * self._scale, looseness=looseness)

    def _forms(self, in_order: Sequence[Draft], apart: Sequence[Draft]) -> dict[HtmlElement, Form]:
        """Those `in_order` are laid out together, as they will print, so that CSS sees their neighbours."""
        runs = [list(run) for _, run in groupby(in_order, lambda draft: draft.columns)] + [[each] for each in apart]
        columns = ""
        for number, run in enumerate(runs):
            for draft in run:
                self._numbers.give(draft.root)
            # A full-page picture needs no measuring.
            html = "".join(html_of(draft.root) for draft in run if not _is_plate(draft.root))
            area = self._area._replace(width=self._area.height) if run[0].is_turned else self._area
            columns += column_html(html, area, run[0].columns, self._scale, f' data-column="{number}"')
        atoms = atoms_by_column(self._holding(columns))
        forms = {}
        for number, run in enumerate(runs):
            for draft, own in zip(run, _shared_out(atoms.get(number, []), run), strict=True):
                if _is_plate(draft.root):
                    forms[draft.root] = self._whole_page(html_of(draft.root), draft.cost)
                elif own and draft.is_turned:
                    forms[draft.root] = self._turned(draft, own)
                elif own:
                    forms[draft.root] = self._form(draft, own, is_first=own[0] is atoms[number][0])
                else:
                    # It takes no room in the run of the text, as when CSS floats or places it.
                    step = Step(0, 0, Give(), Give(), 0, Cut())
                    forms[draft.root] = Form(html_of(draft.root), draft.columns, draft.cost, [step], 0, "avoid")
        return forms

    def _form(self, draft: Draft, atoms: list[Atom], *, is_first: bool) -> Form:
        steps = steps_of(atoms, draft.root, self._area, draft.columns)
        if is_first or atoms[0].gap.natural < -self._area.line:
            steps[0] = steps[0]._replace(gap=space(atoms[0].above))
        return Form(html_of(draft.root), draft.columns, draft.cost, steps, atoms[-1].below, atoms[-1].after)

    def _whole_page(self, html: str, cost: float, height: float = 0) -> Form:
        step = Step(0, 0, Give(height or self._area.height), Give(), 0, Cut(), "page")
        return Form(html, 1, cost, [step], 0, "page")

    def _turned(self, draft: Draft, atoms: list[Atom]) -> Form:
        """On its side, on a page of its own. One that is too long for that is as tall as it is long."""
        area = self._area
        length = give_of(atoms).natural + atoms[0].above
        turned = new_element("div", classes="turned")
        move = f"translate({max(area.width - length, 0) / 2:.2f}px,{area.height:.2f}px) rotate(-90deg)"
        turned.set("style", f"width:{area.height:.2f}px;transform:{move}")
        turned.extend(list(draft.root))
        html = f'<div style="position:relative;height:{area.height:.2f}px">{html_of([turned])}</div>'
        fits = length <= area.width and not any(atom.notes() for atom in atoms)
        return self._whole_page(html, draft.cost, 0 if fits else area.height + length)

    def _excess(self, form: Form) -> float:
        return max(step.body.at(-1) + step.head for step in form.steps) - self._area.height - 0.01

    def _eased(self, draft: Draft) -> Form:
        """For a passage of which some piece is taller than a page: all of it in the run of the text."""
        for table in reversed(list(draft.root.iter("table"))):
            table_ways.set_as_paragraphs(table)
        for picture in draft.root.xpath(".//*[img[2]]/img[not(contains(@class, 'inline')) or @width or @height]"):
            add_style(picture, "display:block")
        for holder in draft.root.findall(".//div[@data-fold]"):
            holder.drop_tag()
        for block in draft.root.xpath(".//*[@data-layout or contains(@class, 'side-by-side') or @class='columns']"):
            block.set("data-tall", "")
        form = self._forms([draft], [])[draft.root]
        if (excess := self._excess(form)) > 0:
            label = self._composed.parts[0].label
            cause = f"Something in {label} can't be split, and is {ceil(excess / MM)} mm too tall for a page."
            place = self._composed.locate(0, position_of(draft.root[0]))
            self._report.extend([Loss(cause, "Make it smaller, or split it.", *place)])
        return form

    def _measure_notes(self, called: dict[str, HtmlElement]) -> dict[str, Note]:
        htmls = {name: html_of([note]) for name, note in called.items()}
        columns = "".join(
            column_html(html, self._area, 1, self._scale, f' data-column="{number}"')
            for number, html in enumerate(htmls.values())
        )
        atoms = atoms_by_column(self._holding(columns)) if called else {}
        heights = (give_of(atoms.get(number, [])).natural for number in range(len(htmls)))
        return {name: Note(html, height) for (name, html), height in zip(htmls.items(), heights, strict=True)}


def _is_plate(root: HtmlElement) -> bool:
    return len(root) == 1 and "full-page" in root[0].get("data-layout", "").split()


def _shared_out(atoms: list[Atom], drafts: Sequence[Draft]) -> list[list[Atom]]:
    """Each draft's own atoms, of those of a column that holds them all."""
    owners = {number_of(block): place for place, draft in enumerate(drafts) for block in draft.root}
    shares: list[list[Atom]] = [[] for _ in drafts]
    place = 0
    for atom in atoms:
        place = owners.get(atom.at or 0, place)
        shares[place].append(atom)
    return shares


def _passage(root: HtmlElement, forms: list[Form]) -> Passage:
    block = root[0]
    first = block if block.tag in HEADINGS else next(iter(block.xpath("(. | *[1])/*[1]")), block)
    names = [str(block.tag), *block.classes, *block.get("data-layout", "").split()]
    # A room, an entry or a row of tables opens with its heading.
    if first is not block and first.tag in HEADINGS:
        names += [str(first.tag), *first.classes]
    running = root.xpath(".//@data-running")
    title = title_of(first) if first.tag in HEADINGS else ""
    return Passage(tuple(names), str(running[-1]) if running else "", title, root.find(".//table") is not None, forms)
