"""A loaded project."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import TypeVar

from rulepress.problems import AlreadyReported, unknown
from rulepress.project.files import Files
from rulepress.project.schema import GameSpec
from rulepress.project.source import Source
from rulepress.project.toml_file import TomlFile
from rulepress.rules.rule import Rule
from rulepress.rules.source import Rulebook
from rulepress.tables import Sheet

Entry = TypeVar("Entry")

# In `broken` when Python failed to load, since it might have defined any name.
ANY_NAME = "*"
PLAYER_SIDE = "-players"


@dataclass
class Project:
    source: Source
    files: Files
    spec: GameSpec
    rulebook: Rulebook
    toml: TomlFile[GameSpec] | None = None
    facts: dict[str, Rule] = field(default_factory=dict)
    # Table files that are plain data, by the table's name or, for a deck, the document's.
    sheets: dict[str, Sheet] = field(default_factory=dict)
    # Names whose faults are already reported, so that each use needn't be.
    broken: set[str] = field(default_factory=set)

    def place(self, *key: str | int) -> tuple[str, int | None]:
        """The file and line of a key in game.toml; for a single file, that file."""
        if self.toml is None:
            return self.files.shown(self.source.path.name), None
        return self.toml.file, self.toml.line(*key)

    def find(self, kind: str, name: str, among: Mapping[str, Entry]) -> Entry:
        if name in among:
            return among[name]
        if name in self.broken or ANY_NAME in self.broken:
            raise AlreadyReported
        raise unknown(kind, name, among)

    @property
    def holds_table(self) -> bool:
        """Whether a single file is a table, and not prose."""
        return bool(self.sheets or self.rulebook.rules)

    def document_names(self) -> list[str]:
        """What a build makes with these settings. A screen's player side is a document of its own."""
        return [
            name + ending
            for name, spec in self.spec.documents.items()
            if self.applies(spec.when)
            for ending in (("", PLAYER_SIDE) if spec.player_side else ("",))
        ]

    def declared_as(self, document: str) -> str:
        """A document's key in game.toml. A player side has its screen's."""
        return document if document in self.spec.documents else document.removesuffix(PLAYER_SIDE)

    def applies(self, when: Mapping[str, str]) -> bool:
        return all(self.rulebook.settings.get(name) == value for name, value in when.items())
