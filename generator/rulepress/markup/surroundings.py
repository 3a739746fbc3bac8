"""What a file's vault, site or project adds to the meaning of its text."""

from collections.abc import Callable
from typing import NamedTuple


class Surroundings(NamedTuple):
    """The defaults are those of a file that stands alone."""

    is_vault: bool = False
    # Whether the end of each line is a break, as Obsidian shows it.
    breaks_lines: bool = False
    # A project is written for rulepress, and its CSS may give a class such as `description` its own meaning.
    is_project: bool = False
    # The layout that its vault gives a stat block that names none.
    stats_layout: str = ""
    site_title: str = ""
    # What its name calls it, for want of a title in its front matter.
    own_title: str = ""
    # Gives the text of the note that a wikilink names, unless it is missing or unpublished.
    read_note: Callable[[str], str | None] | None = None


ALONE = Surroundings()
