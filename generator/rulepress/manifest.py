"""The output folder's list of what rulepress wrote there, and from what. It makes the folder its own cache."""

from __future__ import annotations

import json
import os
import re
from collections.abc import Iterable
from contextlib import suppress
from hashlib import sha256
from pathlib import Path
from typing import Any, NamedTuple

from rulepress.summary import Summary

FORMAT = 1
FILE = ".rulepress.json"
# Where each document's project lies. It is kept apart, so that the manifest is the same from any folder.
HOMES = ".rulepress-homes.json"
STAGE = ".rulepress-stage"
INDEX = "index"
LARGE_FILE = 64 * 1024
# Laid-out units of long documents. They are listed among its files, so they are checked and deleted as those are.
STORE = ".rulepress-units"
_OWN_NAME = re.compile(rf"(assets/|{re.escape(STORE)}/)?(?![a-zA-Z]:)[^/\\]+")


def digest(data: bytes) -> str:
    return sha256(data).hexdigest()


def digest_of(value: object) -> str:
    return digest(json.dumps(value, sort_keys=True, default=str).encode())


class Built(NamedTuple):
    """One document's files. They stand while its `sources`, or else its composed `page`, are the same."""

    # The project or single file that it belongs to, since several may be built into one folder.
    owner: str
    sources: str
    # The prose files that it read, which `sources` leaves out.
    prose: dict[str, str]
    page: str
    files: dict[str, str]
    # The index page has none.
    summary: Summary | None
    warnings: list[Any]

    def as_json(self) -> list[Any]:
        fields = self._asdict() | {"summary": self.summary.as_json() if self.summary else {}}
        return list(fields.values())

    @classmethod
    def from_json(cls, stored: list[Any]) -> Built:
        built = cls(*stored)
        return built._replace(summary=Summary.from_json(stored[-2]) if built.summary else None)

    def load(self, folder: Path) -> dict[str, bytes] | None:
        """Its files, if all are still as written. Large assets are only checked."""
        contents = {}
        for name, known in self.files.items():
            try:
                data = (folder / name).read_bytes()
            except OSError:
                return None
            if digest(data) != known:
                return None
            if "/" not in name or len(data) <= LARGE_FILE:
                contents[name] = data
        return contents


class Homes:
    """Tells apart projects of one title that share an output folder, by where each lies."""

    def __init__(self, folder: Path, project: Path | None) -> None:
        """`project` is the game.toml, folder or file that is being built. A bundled game has none."""
        self._folder = folder.resolve()
        self._own = str(project or "")
        with suppress(ValueError):  # On another drive, it has no relative path.
            self._own = self._own and Path(os.path.relpath(self._own, self._folder)).as_posix()
        self._known: dict[str, str] = {}
        with suppress(OSError, ValueError, AttributeError, RecursionError):
            self._known = {name: str(home) for name, home in json.loads((folder / HOMES).read_bytes()).items()}

    def is_here(self, document: str) -> bool:
        """Whether a document was last built from where this project now lies."""
        return self._known.get(document) == self._own

    def is_own(self, document: str) -> bool:
        """The same, or else from a place unknown, or one that its project has left."""
        home = self._known.get(document)
        return home in (None, self._own) or not os.path.lexists(self._folder / str(home))

    def encode(self, own: Iterable[str], others: Iterable[str]) -> bytes:
        homes = {name: self._known[name] for name in others if name in self._known} | dict.fromkeys(own, self._own)
        return json.dumps(homes, sort_keys=True).encode()


class Manifest(NamedTuple):
    # A hash of every input, when the folder holds the whole of one build.
    whole: str
    documents: dict[str, Built]
    # Exported files, which a build leaves alone.
    exports: dict[str, str]

    @classmethod
    def read(cls, folder: Path) -> Manifest:
        """A missing, damaged or newer manifest counts as empty: all is built again, and nothing deleted."""
        try:
            stored = json.loads((folder / FILE).read_bytes())
            if stored["format"] == FORMAT and stored["check"] == digest_of(stored["built"]):
                whole, documents, exports = stored["built"]
                manifest = cls(whole, {name: Built.from_json(built) for name, built in documents}, dict(exports))
                if all(_OWN_NAME.fullmatch(name) for name in manifest.files()):
                    return manifest
        except (OSError, ValueError, KeyError, TypeError, AttributeError, RecursionError):
            pass
        return cls("", {}, {})

    def encode(self) -> bytes:
        built = [self.whole, [(name, each.as_json()) for name, each in self.documents.items()], self.exports]
        return json.dumps({"format": FORMAT, "check": digest_of(built), "built": built}, sort_keys=True).encode()

    def owned_by(self, owner: str, homes: Homes) -> dict[str, Built]:
        """The documents of the project that is being built."""
        return {name: built for name, built in self.documents.items() if built.owner == owner and homes.is_own(name)}

    def files(self) -> dict[str, str]:
        return {name: known for built in self.documents.values() for name, known in built.files.items()}
