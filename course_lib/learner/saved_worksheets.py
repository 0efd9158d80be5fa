"""Mark a learner's own copy of one of the course's worksheets."""

import re
from pathlib import Path

from nbformat import NotebookNode

from .. import content
from ..errors import InputError
from ..language import tr
from ..questions.judge import Result
from ..questions.sheets import Sheet
from ..runner.answers import run_notebook
from .checks import outdated_copy

_OPENING = re.compile(
    r"""\.worksheet\(\s*["']?(?P<number>\d+)["']?(?:,\s*["'](?P<language>\w+)["'])?(?:,\s*edition=["'](?P<edition>\w+))?"""
)


def _identity(notebook: NotebookNode) -> dict[str, str]:
    """From the notebook's metadata or, where an editor has dropped that, from its first cell of code."""
    stored = notebook.metadata.get("course")
    if isinstance(stored, dict) and "worksheet" in stored:
        return {name: str(value) for name, value in stored.items()} | {"number": str(stored["worksheet"])[:2]}
    opening = _OPENING.search("\n".join(cell.source for cell in notebook.cells if cell.cell_type == "code"))
    return {name: value for name, value in opening.groupdict().items() if value} if opening else {}


def language_of(notebook: NotebookNode) -> str:
    return _identity(notebook).get("language", "")


def mark(notebook: NotebookNode, folder: Path, seconds: int) -> tuple[Sheet, list[Result]]:
    identity = _identity(notebook)
    if identity.get("edition") == "handout" or any("cl.handout(" in cell.source for cell in notebook.cells):
        raise InputError(
            tr("This is a graded assignment: only your teacher can mark it.", "这是计分作业，只能由老师评分。")
        )
    if "number" not in identity:
        raise InputError(
            tr(
                "This notebook is not a worksheet. The worksheets are in the exercises folder.",
                "这个笔记本不是练习。练习都在 exercises 文件夹里。",
            )
        )
    sheet = Sheet.read(content.numbered(content.ROOT / "solutions" / "src", identity["number"]))
    if identity.get("edition", sheet.edition) != sheet.edition:
        raise InputError(outdated_copy())
    return sheet, sheet.judge(run_notebook(notebook, sheet.requests(), seconds=seconds, cwd=folder))
