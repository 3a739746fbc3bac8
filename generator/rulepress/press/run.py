"""One composed document, into all its files."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from io import BytesIO
from typing import Any, NamedTuple, TypeVar

import pikepdf

from rulepress import paper
from rulepress.compose.assets import asset_address
from rulepress.compose.model import Composed
from rulepress.press import preflight
from rulepress.press.calibration import calibration_sheet
from rulepress.press.fit import Fitted, fit, page_numbers_css
from rulepress.press.impose import ask_viewer, impose, with_bleed
from rulepress.press.pictures import page_pictures
from rulepress.press.stamped import saved
from rulepress.press.weasy.boxes import anchor_pages
from rulepress.press.weasy.layout import draw, lay_out, logged_problems
from rulepress.problems import Problem, Report, RulepressError
from rulepress.questions.record import Record, stamp

Made = TypeVar("Made")

THUMBNAILS = 4
THUMBNAIL_PIXELS = 520


class Pressed(NamedTuple):
    files: dict[str, bytes]
    # What the index page, the build's last lines and the preview say of it, as JSON data.
    summary: dict[str, Any]
    problems: list[Problem]


def press(composed: Composed) -> Pressed:
    report, files, summary = Report(), dict[str, bytes](), dict[str, Any]()
    with logged_problems(composed) as logged, report.catching(composed.parts[0].file):
        fitted = _checked(composed, None, "", report)
        if composed.printing.bleed:
            report.extend(preflight.shop_warnings(composed, fitted.parts))
        plan = plan_for(composed, fitted)
        if not report.failed:
            drawn = _surviving(composed, lambda: draw(fitted.document))
            report.extend(each.at(composed.parts[0].file) for each in preflight.stray_fonts(composed, fitted.document))
            files, summary = _finish(composed, fitted, plan, drawn)
    report.extend(problem.at(composed.parts[0].file) for problem in logged)
    return Pressed(files, summary, report.problems)


def proof(composed: Composed, part: int, first_page: int, anchors: Mapping[str, int]) -> bytes:
    """One part alone, as a PDF, placed and numbered as it last was in its document."""
    side = "right" if first_page % 2 else "left"
    css = f"html{{break-before:{side}}}@page:first{{counter-reset:page {first_page}}}{page_numbers_css(anchors)}"
    report = Report()
    if part < len(composed.parts) - 1:
        # Alone, it would be styled as the last part.
        composed = replace(composed, closing=f"<div hidden></div>{composed.closing}")
    with logged_problems(composed):
        fitted = _checked(composed, [part], css, report)
        report.raise_if_failed()
        for page in fitted.document.pages:
            # A picture shows neither, and fields would bring the whole of a font with them.
            page.bleed, page.forms = dict.fromkeys(page.bleed, 0), {}
        return _surviving(composed, lambda: draw(fitted.document, tagged=False))


def _checked(composed: Composed, parts: Iterable[int] | None, css: str, report: Report) -> Fitted:
    letters = preflight.letters_by_family(composed)
    fitted = _surviving(composed, lambda: fit(composed, parts, css))
    report.extend([*fitted.problems, *preflight.missing_glyphs(composed, fitted.parts, letters)])
    return fitted


def _surviving(composed: Composed, work: Callable[[], Made]) -> Made:
    """WeasyPrint has no error of its own for HTML, CSS or fonts that it can't cope with."""
    try:
        return work()
    except OSError as error:
        cause = f"'{composed.name}' can't be laid out: {error}."
        raise RulepressError(cause, "Check that there is room for temporary files.") from error
    except Exception as error:
        cause = f"'{composed.name}' can't be laid out ({type(error).__name__}: {str(error)[:120]})."
        raise RulepressError(cause, "Simplify the HTML, CSS, drawing or font that was last added to it.") from error


def plan_for(composed: Composed, fitted: Fitted) -> paper.Plan:
    pages, printing = len(fitted.document.pages), composed.printing
    if composed.kind == "zine":
        return paper.plan_booklet(pages, composed.paper, printing.creep)
    if composed.kind == "pocket":
        return paper.plan_pocket(pages if not fitted.problems else 1, composed.paper)
    if composed.kind != "cards":
        return paper.plan_single(pages, composed.size, composed.paper)
    if len(fitted.parts) < len(composed.parts):
        raise RulepressError(f"The CSS hides some cards of '{composed.name}'.", "Set their Copies to 0 instead.")
    cards = [
        (fitted.parts[front].pages[0], None if back is None else fitted.parts[back].pages[0])
        for front, back in printing.cards
    ]
    return paper.plan_cards(cards, composed.size, composed.paper, printing.flip, printing.back_offset)


def _finish(
    composed: Composed, fitted: Fitted, plan: paper.Plan, drawn: bytes
) -> tuple[dict[str, bytes], dict[str, Any]]:
    name, words, pages = composed.name, composed.words, len(fitted.document.pages)
    files = {f"{name}.html": composed.web_page(fitted.css).encode(), **composed.assets}
    steps = [instruction.text(words) for instruction in plan.instructions]
    steps += [words["print-screen"]] if composed.kind == "screen" else []
    prints = [{"file": f"{name}.pdf" if plan.kind == "single" else f"{name}-print.pdf", "steps": steps}]
    prints[0]["diagram"] = paper.diagram(plan)
    with _trimmed(drawn) as pdf:
        ask_viewer(pdf, "simplex")
        files[f"{name}.pdf"] = saved(pdf, _record(composed, fitted, lambda page: [page]))
        if plan.kind != "single":
            files[f"{name}-print.pdf"] = saved(impose(pdf, plan), _record(composed, fitted, plan.sides_of))
        if composed.printing.bleed:
            order = _shop_order(composed, pages)
            places = {page: place for place, page in enumerate(order)}
            record = _record(composed, fitted, lambda page: [places[page]])
            files[f"{name}-bleed.pdf"] = saved(with_bleed(pdf, composed.paper.bleed, order), record)
            text = paper.Instruction("print-shop", {"size": str(composed.size), "bleed": f"{composed.paper.bleed:g}"})
            prints.append({"file": f"{name}-bleed.pdf", "steps": [text.text(words)]})
    if composed.printing.calibration and plan.duplex != "simplex":
        files[f"{name}-calibration.pdf"] = _calibration(composed, plan)
        prints.append({"file": f"{name}-calibration.pdf", "steps": [words["print-calibration"]]})
    thumbnails = dict(_thumbnails(composed, files[f"{name}.pdf"], pages))
    return files | thumbnails, {
        "name": name,
        "title": composed.title,
        "about": composed.about,
        "kind": composed.kind,
        "pages": pages,
        "size": str(composed.size),
        "stamp": stamp(composed.record.entries),
        "prints": prints,
        "pictures": list(thumbnails),
        "parts": [fitted.parts[n].pages if n in fitted.parts else [] for n in range(len(composed.parts))],
        "faces": [
            f"{number:03}-{side}"
            for number, card in enumerate(composed.printing.cards, 1)
            for side, part in zip(("front", "back"), card, strict=True)
            if part is not None
        ],
        "anchors": anchor_pages(fitted.document),
    }


def _shop_order(composed: Composed, pages: int) -> Sequence[int | None]:
    """A shop counts pages: a zine needs whole sheets, and a deck with any backs needs one for every card."""
    if composed.kind == "zine":
        return paper.booklet_order(pages)
    if any(back is not None for _, back in composed.printing.cards):
        return [face for card in composed.printing.cards for face in card]
    return range(pages)


def _trimmed(drawn: bytes) -> pikepdf.Pdf:
    """Pages are always drawn with bleed. Here it falls outside the page, until a print-shop file shows it."""
    pdf = pikepdf.open(BytesIO(drawn))
    for page in pdf.pages:
        page.obj.MediaBox = page.obj.BleedBox = pikepdf.Array(list(page.obj.TrimBox.as_list()))
    return pdf


def _record(composed: Composed, fitted: Fitted, places: Callable[[int], Iterable[int]]) -> Record:
    """The record, with each question's pages counted as they fall in one particular PDF."""
    pages: dict[str, set[int]] = {}
    for number, laid in fitted.parts.items():
        for key, found in (*laid.asks.items(), *((key, laid.pages) for key in composed.parts[number].asks)):
            pages.setdefault(key, set()).update(found)
    everywhere = range(len(fitted.document.pages))
    entries = (
        entry._replace(pages=tuple(sorted({place + 1 for page in found for place in places(page)})))
        for entry in composed.record.entries
        for found in [pages.get(entry.question.key) or everywhere]
    )
    return composed.record._replace(entries=tuple(entries))


def _calibration(composed: Composed, plan: paper.Plan) -> bytes:
    printing = composed.printing
    html = calibration_sheet(composed.size, composed.paper, printing.flip, printing.back_offset, composed.words)
    regular, bold = (composed.fonts["rulepress-fallback"] * 2)[:2]
    faces = "".join(
        f"@font-face{{font-family:rulepress-fallback;src:url({address});font-weight:{weight}}}"
        for address, weight in ((regular, 400), (bold, 700))
    )
    document = lay_out(composed, html.replace("</head>", f"<style>{faces}</style></head>"))
    with _trimmed(draw(document, tagged=False)) as pdf:
        ask_viewer(pdf, plan.duplex)
        return saved(pdf, composed.record._replace(entries=()))


def _thumbnails(composed: Composed, pdf: bytes, pages: int) -> Iterator[tuple[str, bytes]]:
    dpi = THUMBNAIL_PIXELS / max(composed.size) * 25.4
    for number, picture in enumerate(page_pictures(pdf, dpi, range(min(pages, THUMBNAILS))), 1):
        yield asset_address(f"{composed.name[:30]}-page-{number}.png", picture), picture
