"""A finished build, and the quick way to one when nothing has changed."""

from __future__ import annotations

from pathlib import Path
from typing import NamedTuple

from rulepress.build.fingerprint import Fingerprint, hash_file
from rulepress.manifest import INDEX, STAGE, Built, Manifest
from rulepress.problems import Problem
from rulepress.project.files import Files
from rulepress.project.source import Source
from rulepress.summary import Summary


class Result(NamedTuple):
    manifest: Manifest
    files: dict[str, bytes]
    warnings: list[Problem]

    @property
    def summaries(self) -> list[Summary]:
        return [built.summary for built in self.manifest.documents.values() if built.summary]


def is_current(built: Built, files: Files) -> bool:
    return all(hash_file(files.root / name) == known for name, known in built.prose.items())


def warnings_of(built: Built, files: Files) -> list[Problem]:
    stored = (Problem(*each) for each in built.warnings)
    return [each._replace(file=files.shown(each.file) if each.file else "") for each in stored]


def unchanged(source: Source, fingerprint: Fingerprint, folder: Path) -> Result | None:
    """The last build, if its inputs and every file that it wrote are as they were."""
    manifest, files = Manifest.read(folder), Files(source.root)
    if manifest.whole != fingerprint.whole or (folder / STAGE).exists():
        return None
    manifest = manifest._replace(documents=manifest.owned_by(manifest.documents[INDEX].owner))
    documents = manifest.documents.values()
    if not all(is_current(built, files) for built in documents):
        return None
    if any(hash_file(folder / name) != known for name, known in manifest.files().items()):
        return None
    warnings = dict.fromkeys(warning for built in documents for warning in warnings_of(built, files))
    return Result(manifest, {}, list(warnings))
