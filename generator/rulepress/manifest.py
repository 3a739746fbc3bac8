"""The output folder's list of what rulepress wrote there, and from what. It makes the folder its own cache."""

from __future__ import annotations

import json
import re
from hashlib import sha256
from pathlib import Path
from typing import Any, NamedTuple

from rulepress.summary import Summary

FORMAT = 1
FILE = ".rulepress.json"
STAGE = ".rulepress-stage"
INDEX = "index"
_OWN_NAME = re.compile(r"(assets/)?(?![a-zA-Z]:)[^/\\]+")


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
        """Its files, if all are still as written."""
        try:
            contents = {name: (folder / name).read_bytes() for name in self.files}
        except OSError:
            return None
        return contents if all(digest(contents[name]) == self.files[name] for name in contents) else None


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

    def owned_by(self, owner: str) -> dict[str, Built]:
        return {name: built for name, built in self.documents.items() if built.owner == owner}

    def files(self) -> dict[str, str]:
        return {name: known for built in self.documents.values() for name, known in built.files.items()}
