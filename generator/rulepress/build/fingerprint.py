"""Hashes of everything that a build's bytes depend on. Quick, and free of heavy imports."""

from __future__ import annotations

import os
import sys
from collections.abc import Collection, Iterator
from hashlib import file_digest
from pathlib import Path

import rulepress
from rulepress.build.manifest import FILE, Manifest, digest_of
from rulepress.options import Options
from rulepress.project.files import IMAGE_LIMIT
from rulepress.project.source import Source
from rulepress.resources import PACKAGE, TEMPLATES


def hash_file(path: Path) -> str:
    try:
        if not path.is_file() or path.stat().st_size > IMAGE_LIMIT:
            return "unreadable"
        with path.open("rb") as file:
            return file_digest(file, "sha256").hexdigest()
    except OSError:
        return "unreadable"


def _walk(root: Path) -> Iterator[Path]:
    """All but output, hidden files and installed libraries, which are hashed only if a document reads them."""
    written = {root / name for name in Manifest.read(root).files()}
    for folder, folders, names in os.walk(root):
        if folder != str(root) and (FILE in names or "pyvenv.cfg" in names):
            folders.clear()
            continue
        folders[:] = [name for name in folders if not name.startswith((".", "__pycache__", "node_modules"))]
        links = [name for name in folders if Path(folder, name).is_symlink()]
        yield from {Path(folder, name) for name in (*names, *links) if not name.startswith(".")} - written


def hash_tree(root: Path) -> dict[str, str]:
    """Each file's hash by its name. A link is its target's name, and is never followed."""
    return {
        path.relative_to(root).as_posix(): f"link to {path.readlink()}" if path.is_symlink() else hash_file(path)
        for path in sorted(_walk(root))
    }


def tool_hash() -> str:
    """rulepress's own code and templates, and the versions of Python and of every library beside it."""
    folders = (Path(entry) for entry in sys.path if entry.endswith("-packages"))
    libraries = sorted(path.name for folder in folders for path in folder.glob("*.dist-info"))
    code = {path.relative_to(PACKAGE).as_posix(): hash_file(path) for path in _walk(PACKAGE) if path.suffix == ".py"}
    return digest_of([rulepress.__version__, sys.version, libraries, code, hash_tree(TEMPLATES)])


class Fingerprint:
    def __init__(self, source: Source, options: Options) -> None:
        self.tool = tool_hash()
        # A single file's folder may be anything, so only the files that it turns out to use are hashed.
        self.files = {source.path.name: hash_file(source.path)} if source.is_file else hash_tree(source.root)
        self._choices = [self.tool, options, source.is_file and source.path.name]
        self.whole = self.without(())

    def without(self, names: Collection[str]) -> str:
        """A hash of all but the contents of these files. That they exist still counts."""
        return digest_of([self._choices, {name: "" if name in names else known for name, known in self.files.items()}])
