"""The tags that pages use, as in {{ table("row") }}. A new group of them is a file here and a name in GROUPS."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, Protocol

from rulepress.compose.context import Context
from rulepress.compose.tags.art import Art
from rulepress.compose.tags.declaration import Declaration
from rulepress.compose.tags.figures import Figures
from rulepress.compose.tags.questions import Questions
from rulepress.compose.tags.rows import Rows


class TagGroup(Protocol):
    def tags(self) -> dict[str, Callable[..., Any]]: ...


GROUPS: tuple[Callable[[Context], TagGroup], ...] = (Questions, Rows, Figures, Art, Declaration)
