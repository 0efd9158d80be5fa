"""Try out a worksheet's source before anyone is given it."""

from contextlib import AbstractContextManager, nullcontext
from pathlib import Path
from typing import Any

from ..language import LANGUAGES, tr
from ..questions.judge import Result, judge
from ..questions.sheets import PRACTICE, Sheet
from ..runner.answers import run_notebook
from ..runner.notebook_file import Notebook
from ..runner.processes import Worker, worker_beside
from ..sources.myst import read_source
from .notebooks import exercise_notebook, solution_notebook


def faults(path: Path, seeds_solved: int = 3, seeds_drawn: int = 30) -> list[str]:
    """What is wrong with a source, whose notebooks are run as a student's would be. InputError if it is malformed."""
    sheet, source = Sheet.read(path), read_source(path)
    languages = LANGUAGES if source.bilingual else (source.language,)
    seeds = [PRACTICE, *map(str, range(seeds_drawn))]
    found: list[str] = []
    # One worker serves all the notebooks, so that scikit-learn is imported once.
    with worker_beside(sheet.data_files) as worker:
        for seed in seeds:
            sheet.judge({}, seed, seed)  # drawing a key proves that each mistake loses marks and is recognised
        for index, seed in enumerate(seeds[: max(seeds_solved, len(languages))]):
            solution = solution_notebook(path, languages[index % len(languages)], seed, handout=True)
            for result in _marked(solution, sheet, seed, worker, found):
                if result.status not in ("right", "written"):
                    fault = tr(": the solution is not marked right. ", "：参考解答没有得满分。")
                    found.append(f"{result.name}{fault}{result.message} {result.example}")
        for language in languages:
            for result in _marked(exercise_notebook(path, language, handout=True), sheet, PRACTICE, worker, found):
                if result.score or result.status in ("wrong", "partly"):
                    fault = tr(": the blank exercise already holds an answer.", "：空白卷里已经有答案了。")
                    found.append(result.name + fault)
    return list(dict.fromkeys(fault.strip() for fault in found))


def _marked(notebook: Any, sheet: Sheet, seed: str, shared: Worker, found: list[str]) -> list[Result]:
    def start() -> AbstractContextManager[Worker]:
        return worker_beside(sheet.data_files) if shared.is_lost else nullcontext(shared)

    keys = {name: sheet.key(name, seed, seed) for name in sheet.questions}
    findings = run_notebook(Notebook.of(notebook), {name: key.request() for name, key in keys.items()}, start)
    found += map(_described, findings.errors)
    return [judge(key, findings.answers[name]) for name, key in keys.items()]


def _described(error: dict[str, Any]) -> str:
    code, cause = error["code"][:60], f"{error['type']}: {error.get('message', '')}"
    fault = tr(f"The line {code!r} raised {cause}", f"{code!r} 这一行引发了 {cause}")
    if error["type"] == "FileNotFoundError":
        fault += tr(
            '. Declare each data file in a definition cell: data_file("two.csv").',
            '。请在定义单元格里声明每个数据文件：data_file("two.csv")。',
        )
    return fault
