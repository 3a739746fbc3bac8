"""How an option is declared: once, for the command line, for its place in `--help` and for the page of `serve`."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from enum import StrEnum
from typing import Any, NamedTuple

import click

# The key, in a click context's `meta`, of each declared option's value as it was typed.
TYPED = "rulepress.typed"


class Topic(StrEnum):
    """In the order in which they are shown."""

    MAKING = "What to make"
    RULES = "Rules"
    LOOK = "Look"
    LAYOUT = "Layout"
    COVER = "Title and cover"
    SECTIONS = "Sections"
    CARDS = "Cards"
    PRINTING = "Printing"
    SHOP = "Print shop"
    MISSING = "When something is missing"
    SAFETY = "Safety"


class Offer(NamedTuple):
    """Where an option belongs, and how the page offers it."""

    topic: Topic
    # Its name on the page. With none, the page can't set it.
    label: str = ""
    # The kinds of document that it suits, if not all.
    kinds: Sequence[str] = ()
    is_common: bool = False
    # The option, or the fact of `preview.survey`, without which it means nothing.
    needs: str = ""
    # The page's words for values, which it suggests if the option takes others too.
    values: Mapping[str, str] = {}
    # The files that it takes from the page, and whether it takes the names of sections.
    suffixes: Sequence[str] = ()
    takes_headings: bool = False
    # Whether game.toml has a key that does the same.
    has_key: bool = True


class Declared(click.Option):
    def __init__(self, *names: Any, offer: Offer, **details: Any) -> None:
        super().__init__(*names, **details)
        self.offer = offer

    def handle_parse_result(self, ctx: click.Context, opts: Mapping[str, Any], args: list[str]) -> Any:
        value, rest = super().handle_parse_result(ctx, opts, args)
        if self.name in opts:
            # The page knows a choice by its one proper spelling.
            ctx.meta.setdefault(TYPED, {})[self.name] = (
                value if isinstance(self.type, click.Choice) else opts[self.name]
            )
        return value, rest


def option(offer: Offer, *names: str, **details: Any) -> Callable[[Callable[..., Any]], Callable[..., Any]]:
    """Declare an option, with the names and details that `click.option` takes."""
    return click.option(*names, cls=Declared, offer=offer, **details)


class ByTopic(click.Command):
    """A command whose help lists its own options, and then the declared ones under their topics."""

    def format_options(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        rows: dict[str, list[tuple[str, str]]] = {heading: [] for heading in ("Options", *Topic)}
        for each in self.get_params(ctx):
            if isinstance(each, click.Option) and (row := each.get_help_record(ctx)):
                rows[each.offer.topic if isinstance(each, Declared) else "Options"].append(row)
        for heading in filter(rows.get, rows):
            with formatter.section(heading):
                formatter.write_dl(rows[heading], col_max=24)
