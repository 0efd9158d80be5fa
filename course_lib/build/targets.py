"""Which notebooks come from which source, whether they are stale, and rebuilding them."""

import hashlib
import json
import os
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from multiprocessing import get_context
from pathlib import Path

import nbformat
from nbformat import NotebookNode

from ..content import ROOT, numbered
from ..files.writing import write_text
from ..language import LANGUAGES
from .execution import execute
from .lessons import lesson_notebook


@dataclass(frozen=True)
class Target:
    """One built notebook."""

    path: Path
    source: Path
    language: str
    make: Callable[[Path, str], NotebookNode]
    runs: bool = True

    def unexecuted(self) -> NotebookNode:
        notebook = self.make(self.source, self.language)
        # Hashing this language's cells, not the file, spares the other language a rebuild.
        digest = hashlib.sha256(json.dumps(notebook, sort_keys=True).encode()).hexdigest()
        notebook.metadata.setdefault("course", {})["source_hash"] = digest
        return notebook

    def is_stale(self) -> bool:
        if not self.path.exists():
            return True
        stored = json.loads(self.path.read_text(encoding="utf-8"))["metadata"].get("course", {})
        return stored.get("source_hash") != self.unexecuted().metadata["course"]["source_hash"]

    def build(self) -> Path:
        notebook = self.unexecuted()
        if self.runs:
            execute(notebook, f"{self.source.name} ({self.language})")
        write_text(self.path, nbformat.writes(notebook) + "\n")
        return self.path


def targets(
    root: Path = ROOT, numbers: Sequence[str] = (), only: str | None = None, languages: Sequence[str] = LANGUAGES
) -> list[Target]:
    """Every built notebook, or those of some numbers, of one kind ("lessons" or "worksheets") or one language."""
    kinds: list[tuple[str, str, Callable[[Path, str], NotebookNode], bool]] = []
    if only != "worksheets":
        kinds.append(("notebooks", "notebooks", lesson_notebook, True))
    if only != "lessons":
        from ..worksheets.notebooks import exercise_notebook, solution_notebook

        kinds += [
            ("solutions", "solutions", solution_notebook, True),
            ("solutions", "exercises", exercise_notebook, False),
        ]
    found = [
        Target(root / folder / language / f"{source.stem}.ipynb", source, language, make, runs)
        for home, folder, make, runs in kinds
        for source in sorted((root / home / "src").glob("[0-9][0-9]_*.md"))
        if not numbers or source.name[:2] in [number.zfill(2) for number in numbers]
        for language in languages
    ]
    for number in numbers:
        if not any(target.source.name[:2] == number.zfill(2) for target in found):
            numbered(root / ("solutions" if only == "worksheets" else "notebooks") / "src", number)
    return found


def orphans(root: Path = ROOT) -> list[Path]:
    """Built notebooks whose source is gone."""
    expected = {target.path for target in targets(root)}
    built = (path for folder in ("notebooks", "solutions", "exercises") for path in (root / folder).glob("*/*.ipynb"))
    return sorted(set(built) - expected)


def build(chosen: Sequence[Target]) -> Iterator[Path]:
    """Build them side by side, yielding each path when it is written."""
    if len(chosen) < 2:
        yield from map(Target.build, chosen)
        return
    with ProcessPoolExecutor(min(len(chosen), os.cpu_count() or 1, 4), get_context("spawn")) as pool:
        yield from pool.map(Target.build, chosen)
