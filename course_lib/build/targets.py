"""Which notebooks come from which source, whether they are stale, and rebuilding them."""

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
from ..sources.myst import read_source
from ..worksheets import editions
from ..worksheets.notebooks import exercise_notebook, solution_notebook
from .execution import execute
from .lessons import lesson_notebook
from .staleness import BuildRecord, digest_of, library_digest


@dataclass(frozen=True)
class Target:
    """One built notebook."""

    root: Path
    path: Path
    source: Path
    language: str
    make: Callable[[Path, str], NotebookNode]
    runs: bool = True

    @property
    def _is_worksheet(self) -> bool:
        return self.make is not lesson_notebook

    def inputs(self) -> str:
        """A digest of all that it is made from. Taking one language's cells spares the other a rebuild."""
        cells = [repr(cell) for cell in read_source(self.source).cells_in(self.language)]
        bank = [] if self._is_worksheet else sorted((self.root / "questions").glob("*.*"))
        # A lesson may ask the questions of those before it too.
        asked = [path for path in bank if not path.name[:2].isdecimal() or path.name[:2] <= self.source.name[:2]]
        # Its links lead to its neighbours.
        names = sorted(path.name for home in ("notebooks", "solutions") for path in self.root.glob(f"{home}/src/*.md"))
        return digest_of(asked, library_digest(), *names, *cells)

    def is_stale(self) -> bool:
        if self._is_worksheet and not editions.is_archived(self.source):
            return True
        return not BuildRecord(self.root).is_current(self.path, self.inputs())

    def build(self) -> Path:
        if self._is_worksheet:
            editions.archive(self.source)  # first, so that no copy exists that a later course could not mark
        notebook = self.make(self.source, self.language)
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
        kinds += [
            ("solutions", "solutions", solution_notebook, True),
            ("solutions", "exercises", exercise_notebook, False),
        ]
    found = [
        Target(root, root / folder / language / f"{source.stem}.ipynb", source, language, make, runs)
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
    inputs = [target.inputs() for target in chosen]  # first, so that an edit made meanwhile counts as unbuilt
    for target, digest, path in zip(chosen, inputs, _built(chosen), strict=True):
        BuildRecord(target.root).note(path, digest)
        yield path


def _built(chosen: Sequence[Target]) -> Iterator[Path]:
    if len(chosen) < 2:
        yield from map(Target.build, chosen)
        return
    with ProcessPoolExecutor(min(len(chosen), os.cpu_count() or 1, 4), get_context("spawn")) as pool:
        yield from pool.map(Target.build, chosen)
