"""Has a document's galleys measured, and plans its pages in the type and margins that it needs."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from itertools import groupby

from rulepress.compose.composed import Composed
from rulepress.markup.tree import without_tags
from rulepress.planning import costs
from rulepress.planning.breaks import plan_pages
from rulepress.planning.slices import Frame, Plan
from rulepress.press.measured import PIXELS_PER_POINT, Measured
from rulepress.press.planned.fitting import GROWTH, Fit, fit_to_pages, pack_into_pages
from rulepress.press.planned.flow import Flow
from rulepress.press.planned.found import Found, Origin, largest_sections
from rulepress.press.planned.galleys import Galley, galleys_of
from rulepress.press.planned.pages import NOTES_GAP, paged
from rulepress.press.preflight import judged
from rulepress.press.units.cutting import alone, shell_of, unstamped
from rulepress.press.units.jobs import Runner, new_job
from rulepress.reporting.problems import AlreadyReported, Loss, Problem, Report

# Of a page of prose, margins and all. It gives only the first guess at a gutter.
LETTERS_PER_SQUARE_MM = 0.075
# Pages that are all less full than this are set larger, if their kind allows, until the fullest is the second.
SPARSE = 0.45
FILLED = 0.85
# In ems.
BAND_GAP = 0.9


class Planner:
    def __init__(self, composed: Composed, runner: Runner, report: Report) -> None:
        self._original = self._composed = composed
        self._kind = composed.kind
        self._runner = runner
        self._report = report
        self._galleys = galleys_of(composed)
        self._covers = sum(not part.columns for part in composed.parts)
        self._measured: dict[tuple[Galley, float], Measured] = {}
        # The scale of type of the whole, and of each section that has its own.
        self._scale = 1.0
        self._scales: dict[tuple[int, float], tuple[float, Problem | None]] = {}
        self._excesses: dict[tuple[int, int, int], float] = {}
        self._exactly: int | None = None
        self._plan = self._first_plan()

    def document(self) -> Composed:
        """The plan, as a document of fixed pages."""
        return paged(self._composed, self._plan.pages, self._passages(self._galleys, self._scale))

    def problems(self) -> list[Problem]:
        found = [problem for (_, scale), (_, problem) in self._scales.items() if problem and scale == self._scale]
        for each in self._passages(self._galleys, self._scale):
            found += each.measured.problems
        return judged(self._composed, found)

    def correct(self, excesses: dict[tuple[int, int], float]) -> None:
        """Plan again, given how much taller than planned some columns came out, by page and then column."""
        for (page, place), excess in excesses.items():
            bands = self._plan.pages[page].bands
            column = [each for band in bands for each in band.columns if each.slices][place]
            spare = sum(each.body.at(column.ratio) - each.body.at(-1) for each in column.slices)
            spare += sum(each.gap.at(column.ratio) - each.gap.at(-1) for each in column.slices[1:])
            for each in column.slices:
                origin: Origin = each.source
                self._excesses[origin.key] = self._excesses.get(origin.key, 0) + (excess + spare) / len(column.slices)
        plan = self._planned(self._galleys, self._scale, self._exactly)
        self._plan = plan or self._best(self._galleys, self._scale)

    def _first_plan(self) -> Plan:
        composed = self._composed
        wanted = self._kind.wanted_pages
        letters = sum(len(without_tags(galley.html)) for galley in self._galleys)
        guess = wanted or round(letters / (composed.size.width * composed.size.height * LETTERS_PER_SQUARE_MM))
        self._bind(guess)
        if composed.is_packed:
            return self._packed(wanted)
        if wanted:
            return self._fitted(wanted)
        if self._kind.most_pages and (plan := self._with_a_page_to_each_part()):
            return self._enlarged(plan)
        plan = self._best(self._galleys, 1)
        if self._kind.gutter_css(len(plan.pages) + self._covers) != self._kind.gutter_css(guess):
            self._bind(len(plan.pages) + self._covers)
            plan = self._best(self._galleys, 1)
        if self._kind.most_pages and len(plan.pages) > self._kind.most_pages:
            return self._fitted(self._kind.most_pages)
        return self._enlarged(plan)

    def _with_a_page_to_each_part(self) -> Plan | None:
        """Where a few pages come on one sheet anyway, each # heading starts one if there are enough."""
        free = self._composed
        parts = (part._replace(runs_on=bool(part.runs_on)) for part in free.parts)
        self._composed = replace(free, parts=tuple(parts))
        plan = self._best(self._galleys, 1)
        if len(plan.pages) <= self._kind.most_pages:
            return plan
        self._composed = free
        return None

    def _bind(self, pages: int) -> None:
        """Take the gutter of a book of so many pages."""
        css = self._kind.gutter_css(pages)
        opening = self._original.opening.replace("</head>", f"<style>{css}</style></head>", bool(css))
        self._composed = replace(self._original, opening=opening)
        self._measured = {}
        self._scales = {}

    def _usual_points(self) -> float:
        # A packed document is short, and all of it is soon wanted in this size.
        area = self._passages(self._galleys if self._composed.is_packed else self._galleys[:1], 1)[0].area
        return round(area.em / PIXELS_PER_POINT, 2)

    def _fitted(self, pages: int) -> Plan:
        usual = self._usual_points()
        least, most = self._kind.type_range(usual)
        inside = max(pages - self._covers, 1)
        fit = fit_to_pages(
            lambda size, count: self._planned(self._galleys, size / usual, count), inside, usual, least, most
        )
        self._scale = fit.points / usual
        needed = len(fit.plan.pages) + self._covers
        if fit.is_exact and needed == pages:
            self._exactly = inside
            return fit.plan
        self._refuse(needed, pages, fit.points)
        return fit.plan

    def _refuse(self, needed: int, pages: int, points: float) -> None:
        """Say that it can't have the pages asked for. A draft goes on with those that it needs."""
        composed = self._composed
        amount = (
            f"{needed} {self._kind.reference_unit}{'s' * (needed != 1)} even in {points:g} pt type, and not {pages}"
        )
        if needed > pages:
            largest = largest_sections(self._passages(self._galleys, self._scale), self._kind.reference_unit)
            problem = Loss(f"'{composed.name}' needs {amount}.{largest}", self._kind.too_long_remedy(needed))
        else:
            problem = Loss(f"'{composed.name}' fills only {amount}.", f"Ask for {needed} with --pages {needed}.")
        self._report.extend(judged(composed, [problem.at(composed.locate(self._galleys[0].part)[0])]))
        if self._report.failed:
            raise AlreadyReported

    def _packed(self, wanted: int | None) -> Plan:
        """Whole boxes on the pages asked for, or else on as few as suit them."""
        usual = self._usual_points()
        sizes = (usual, *self._kind.type_range(usual))

        def scaled(points: float, measured: float, pages: int) -> Plan | None:
            """Larger type on the page is much like the same type on a shorter one."""
            room = (measured / points) ** GROWTH
            return self._plan_of(
                self._passages(self._galleys, measured / usual), pages, starts_on_right=True, room=room
            )

        def length(points: float) -> float:
            return sum(each.length for each in self._passages(self._galleys, points / usual))

        def pack(pages: int) -> Fit | None:
            return pack_into_pages(scaled, length, pages, sizes)

        pages = wanted or self._kind.pages_for(length(usual), usual, is_chosen=self._composed.is_chosen)
        fit = pack(pages)
        if fit is None:
            self._scale = sizes[1] / usual
            best = self._best(self._galleys, self._scale)
            needed = len(best.pages)
            if needed > pages and (wanted or self._kind.has_fixed_places):
                self._refuse(needed, pages, sizes[1])
                return best
            fit = pack(needed) or Fit(sizes[1], best, is_exact=True)
        if wanted and len(fit.plan.pages) < wanted:
            self._refuse(len(fit.plan.pages), wanted, fit.points)
        self._scale = fit.points / usual
        self._exactly = len(fit.plan.pages)
        return fit.plan

    def _enlarged(self, plan: Plan) -> Plan:
        fullest = max(page.fill for page in plan.pages)
        if fullest >= SPARSE or not self._kind.enlarges_short_text:
            return plan
        usual = self._usual_points()
        scale = min(self._kind.type_range(usual)[1] / usual, (FILLED / max(fullest, 0.01)) ** (1 / GROWTH))
        larger = self._best(self._galleys, scale)
        if len(larger.pages) > len(plan.pages) or any(
            each.measured.problems for each in self._passages(self._galleys, scale)
        ):
            return plan
        self._scale = scale
        return larger

    def _best(self, galleys: Sequence[Galley], scale: float) -> Plan:
        plan = self._planned(galleys, scale, None)
        assert plan
        return plan

    def _planned(self, galleys: Sequence[Galley], scale: float, pages: int | None) -> Plan | None:
        return self._plan_of(self._passages(galleys, scale), pages, starts_on_right=self._galleys[0].part % 2 == 0)

    def _plan_of(
        self, passages: Sequence[Found], pages: int | None, *, starts_on_right: bool, room: float = 1
    ) -> Plan | None:
        areas = [each.area for each in passages]
        height = room * min(area.height for area in areas)
        frame = Frame(
            height=height,
            notes_gap=NOTES_GAP * areas[0].em,
            has_spreads=self._kind.has_spreads,
            starts_on_right=starts_on_right,
            is_filled=self._composed.is_packed,
            band_gap=BAND_GAP * areas[0].em,
        )
        flow = Flow(passages, self._composed.parts, frame, self._excesses)
        return plan_pages(flow.slices, flow.variants, frame, pages=pages)

    def _passages(self, galleys: Sequence[Galley], scale: float) -> list[Found]:
        self._measure(galleys, scale)
        scales = []
        for section, run in groupby(galleys, lambda galley: galley.section):
            own = list(run)
            scales += [self._scale_of_section(own, scale) if section else scale] * len(own)
        return self._found(galleys, scales)

    def _found(self, galleys: Sequence[Galley], scales: Sequence[float]) -> list[Found]:
        found: list[Found] = []
        for galley, scale in zip(galleys, scales, strict=True):
            measured = self._measured[galley, scale]
            start = len(found)
            found += [Found(each, galley, measured, scale, start + n) for n, each in enumerate(measured.passages)]
        return found

    def _scale_of_section(self, galleys: list[Galley], scale: float) -> float:
        """A section that asks for its own pages is set smaller only if they can't hold it otherwise."""
        key = galleys[0].section, scale
        if key not in self._scales:
            self._scales[key] = self._fit_section(galleys, scale)
        return self._scales[key][0]

    def _fit_section(self, galleys: list[Galley], scale: float) -> tuple[float, Problem | None]:
        pages = galleys[0].pages
        area = self._measured[galleys[0], scale].area
        assert area
        usual = round(area.em / PIXELS_PER_POINT, 2)

        def planner(points: float, count: int | None) -> Plan | None:
            own = scale * points / usual if points != usual else scale
            self._measure(galleys, own)
            free = [
                each._replace(galley=each.galley._replace(section=0, pages=0))
                for each in self._found(galleys, [own] * len(galleys))
            ]
            return self._plan_of(free, count, starts_on_right=False)

        if (exact := planner(usual, pages)) and exact.cost < costs.NEVER:
            return scale, None
        fit = fit_to_pages(planner, pages, usual, min(self._kind.smallest_type, usual), usual)
        if len(fit.plan.pages) <= pages:
            return (scale * fit.points / usual if fit.points != usual else scale), None
        title = galleys[0].title
        cause = f"'{title}' needs {len(fit.plan.pages)} pages even in {fit.points:g} pt type, and not {pages}."
        remedy = "Shorten it, or ask for a larger page." + " With {.spread}, it may have two." * (pages == 1)
        return scale, Loss(cause, remedy, *self._composed.locate(galleys[0].part, galleys[0].position))

    def _measure(self, galleys: Sequence[Galley], scale: float) -> None:
        wanted = [galley for galley in galleys if (galley, scale) not in self._measured]
        if not wanted:
            return
        composed = unstamped(self._composed)
        shell = shell_of(composed)
        units = [
            alone(composed, shell, composed.parts[galley.part]._replace(html=galley.html, runs_on=None))
            for galley in wanted
        ]
        results: list[Measured] = self._runner.run(
            [new_job("galley", unit.composed, scale, weight=unit.weight, label="measuring") for unit in units]
        )
        for galley, unit, measured in zip(wanted, units, results, strict=True):
            passages = [
                each._replace(forms=[form._replace(html=unit.restored(form.html)) for form in each.forms])
                for each in measured.passages
            ]
            notes = {name: note._replace(html=unit.restored(note.html)) for name, note in measured.notes.items()}
            problems = [unit.located(problem, composed.root) for problem in measured.problems]
            self._measured[galley, scale] = Measured(measured.area, passages, notes, problems)
            if measured.area is None:
                self._report.extend(problems)
        if any(measured.area is None for measured in results):
            raise AlreadyReported
