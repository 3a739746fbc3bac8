from __future__ import annotations

from collections.abc import Iterator
from pathlib import Path
from typing import Any

import click

from rulepress.build.fingerprint import Fingerprint
from rulepress.build.result import Result
from rulepress.cli import build_steps, document_options, shared
from rulepress.manifest import Manifest, digest
from rulepress.options import Options
from rulepress.terminal import say

LISTED = 40


@click.command("export")
@click.option(
    "--to",
    "form",
    required=True,
    type=click.Choice(["csv", "markdown", "json", "png"], case_sensitive=False),
    help="Tables, or pictures of pages.",
)
@click.option("--out", type=Path, default="output", metavar="DIR", help="Where to write. The default is output.")
@click.option("--dpi", type=click.IntRange(18, 1200), default=150, metavar="N", help="For png. The default is 150.")
@shared.only
@document_options.composing
def command(form: str, out: Path, dpi: int, only: tuple[str, ...], source: str | None, **chosen: Any) -> None:
    """Write the tables as CSV, Markdown or JSON, or the cards and pages as pictures."""
    from rulepress.build.export import export_tables
    from rulepress.build.publish import publish

    found = shared.chosen_source(source, chosen.pop("root"))
    options = Options(**chosen)
    if form == "png":
        result = build_steps.make(found, options, Fingerprint(found, options), out, only)
        build_steps.warn(result)
        files = dict(_pictures(result, only, dpi))
    elif only:
        raise click.UsageError("--only chooses documents, so it goes with --to png.")
    else:
        files = export_tables(shared.load(found, options), options, form)
    publish(out, files, Manifest("", {}, {name: digest(data) for name, data in files.items()}), prune=False)
    say(f"Wrote {len(files)} {'file' if len(files) == 1 else 'files'} in {out}:")
    say("\n".join(f"  {name}" for name in [*files][:LISTED]) + ("\n  …" if len(files) > LISTED else ""))


def _pictures(result: Result, only: tuple[str, ...], dpi: int) -> Iterator[tuple[str, bytes]]:
    from rulepress.press.pictures import page_pictures

    for summary in result.summaries:
        if summary.name in only or not only:
            pictures = page_pictures(result.files[f"{summary.name}.pdf"], dpi)
            for label, picture in zip(summary.faces, pictures, strict=True):
                yield f"{summary.name}-{label}.png", picture
