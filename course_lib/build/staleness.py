"""Whether a built notebook is what its inputs would give now, told without running it.

notebooks/built.json holds, for each one, a digest of everything that it was made from and a digest of the file itself.
"""

import hashlib
import json
from collections.abc import Iterable
from functools import cache
from pathlib import Path

from ..files.writing import read_json, write_json

FORMAT = 1
LIBRARY = Path(__file__).resolve().parents[1]
# These come after the build in the order of imports, so nothing in a notebook can depend on them.
_LATER = {"slides", "site", "exams", "launcher", "grading", "cli", "_content"}


def digest_of(paths: Iterable[Path], *texts: str) -> str:
    hashes = [hashlib.sha256(path.read_bytes()).hexdigest() for path in paths]
    return hashlib.sha256(json.dumps([hashes, texts]).encode()).hexdigest()[:16]


@cache
def library_digest(library: Path = LIBRARY) -> str:
    """Of the code, scripts, fonts and data that can shape an output."""
    names = sorted(path.relative_to(library).parts for path in library.rglob("*") if path.is_file())
    used = [parts for parts in names if parts[0] not in _LATER and not any(map(_is_clutter, parts))]
    return digest_of(library.joinpath(*parts) for parts in used)


def _is_clutter(name: str) -> bool:
    return name.startswith(".") or name.endswith("~") or name in ("__pycache__", "Thumbs.db")


class BuildRecord:
    def __init__(self, root: Path) -> None:
        self._root, self._path = root, root / "notebooks" / "built.json"
        self._digests = read_json(self._path, FORMAT)["notebooks"] if self._path.exists() else {}

    def is_current(self, notebook: Path, inputs: str) -> bool:
        return notebook.exists() and self._digests.get(self._name(notebook)) == f"{inputs} {digest_of([notebook])}"

    def note(self, notebook: Path, inputs: str) -> None:
        self._digests[self._name(notebook)] = f"{inputs} {digest_of([notebook])}"
        present = {name: digests for name, digests in sorted(self._digests.items()) if (self._root / name).exists()}
        write_json(self._path, {"format": FORMAT, "notebooks": present})

    def _name(self, notebook: Path) -> str:
        return notebook.relative_to(self._root).as_posix()
