"""A worksheet's marks go into the learner's progress, each tied to the code that earned it."""

from contextlib import suppress
from pathlib import Path
from typing import Any

from .. import content
from ..errors import InputError
from ..files.writing import digest
from ..questions.judge import Result
from ..questions.sheets import Sheet
from ..runner.answers import plan_for
from ..runner.attempts import Statement
from ..runner.notebook_file import Notebook
from ..runner.plan import Plan
from .overview import code_digest
from .progress import Progress, course_folder


def work_behind(plan: Plan, name: str) -> list[Any]:
    """The code on which one question's answer depends."""
    return [step.code.source if isinstance(step, Statement) else step.sources for step in plan.steps_for(name)]


def record_marks(beside: Path, number: str, sheet: Sheet, notebook: Notebook, results: list[Result]) -> None:
    """Note the marks of some questions or all. The others keep theirs while their code stays the same.

    `beside` is the notebook's folder. Only a learner's `exercises` count: a solution earns nothing.
    """
    beside = beside.resolve()
    folder = course_folder(beside)
    if folder in (None, content.ROOT) or beside.parent != folder / "exercises":
        return
    progress, worksheet = Progress(folder), f"{number}-{beside.name}"
    before = progress.worksheets().get(worksheet)
    plan, scores = plan_for(notebook, sheet.requests()), {result.name: result.score for result in results}
    questions: dict[str, dict[str, Any]] = {}
    for name in (question.name for question in sheet.checked):
        work = digest(sheet.edition, work_behind(plan, name))[:16]
        earlier = before.questions.get(name) if before else None
        kept = earlier.get("score") if isinstance(earlier, dict) and earlier.get("work") == work else None
        questions[name] = {"score": scores.get(name, kept), "work": work}
    score = round(sum(each["score"] or 0 for each in questions.values()), 2)
    with suppress(InputError):  # a check still answers; the home page names a damaged record
        progress.record_marks(worksheet, score, sheet.max_score, code_digest(notebook), questions)
