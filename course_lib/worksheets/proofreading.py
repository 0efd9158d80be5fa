"""Try out a worksheet's source before anyone is given it."""

import contextlib
import io
from pathlib import Path
from typing import Any

from nbformat import NotebookNode

from ..language import LANGUAGES, in_language
from ..questions.judge import Result
from ..questions.sheets import PRACTICE, Sheet
from ..runner.collecting import collect
from ..runner.layout import running_order
from .notebooks import exercise_notebook, solution_notebook


def faults(path: Path, seeds_solved: int = 3, seeds_drawn: int = 30) -> list[str]:
    """What is wrong with a source. It runs the source's code in this process. A malformed source raises ValueError."""
    sheet = Sheet.read(path)
    seeds = [PRACTICE, *map(str, range(seeds_drawn))]
    for seed in seeds:
        sheet.judge({}, seed, seed)  # drawing a key proves that each mistake loses marks and is recognised
    found: list[str] = []
    for index, seed in enumerate(seeds[: max(seeds_solved, len(LANGUAGES))]):
        solution = solution_notebook(path, LANGUAGES[index % len(LANGUAGES)], seed, handout=True)
        for result in _run(solution, sheet, seed, found):
            if result.status not in ("right", "written"):
                found.append(f"{result.name}: the solution is not marked right. {result.message} {result.example}")
    for language in LANGUAGES:
        for result in _run(exercise_notebook(path, language, handout=True), sheet, PRACTICE, found):
            if result.status not in ("blank", "written"):
                found.append(f"{result.name}: the blank exercise already holds an answer.")
    return list(dict.fromkeys(fault.strip() for fault in found))


def _run(notebook: NotebookNode, sheet: Sheet, seed: str, found: list[str]) -> list[Result]:
    requests = sheet.requests(seed)
    namespace: dict[str, Any] = {"__name__": "__main__"}
    answers = {}
    with in_language("en"), contextlib.redirect_stdout(io.StringIO()):
        for name, source in running_order(notebook.cells, requests):
            try:
                if source is not None:
                    exec(source, namespace)
                elif name:
                    answers[name] = collect(namespace, requests[name])
            except Exception as error:
                found.append(f"The cell starting {str(source)[:60]!r} raised {type(error).__name__}: {error}")
    return sheet.judge(answers, seed, seed)
