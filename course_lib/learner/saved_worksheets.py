"""Mark a learner's own copy of a worksheet, or say what the grader will find in a hand-out."""

import re
from dataclasses import replace
from functools import partial
from pathlib import Path

from ..errors import InputError
from ..language import tr
from ..questions.judge import Result
from ..questions.sheets import Sheet
from ..runner.answers import run_notebook
from ..runner.notebook_file import Notebook
from ..runner.processes import LocalWorker
from ..worksheets.editions import worksheet_sheet
from .marks import record_marks
from .notes import Note, found_note, unplaced_lines

_HANDOUT = re.compile(r"""\.handout\(\s*["'](?P<language>\w+)["'](?P<answers>[^)]*)\)""")
_OPENING = re.compile(
    r"""\.worksheet\(\s*["']?(?P<number>\d+)["']?(?:,\s*["'](?P<language>\w+)["'])?(?:,\s*edition=["'](?P<edition>\w+))?"""
)


def _code(notebook: Notebook) -> str:
    return "\n".join(cell.source for cell in notebook.cells if cell.cell_type == "code")


def _identity(notebook: Notebook) -> dict[str, str]:
    """From the notebook's metadata or, where an editor has dropped that, from its first cell of code."""
    if "worksheet" in notebook.label:
        return notebook.label | {"number": notebook.label["worksheet"][:2]}
    opening = _OPENING.search(_code(notebook)) or _HANDOUT.search(_code(notebook))
    return {name: value for name, value in opening.groupdict().items() if value} if opening else {}


def language_of(notebook: Notebook) -> str:
    return _identity(notebook).get("language", "")


def is_handout(notebook: Notebook) -> bool:
    return bool(_HANDOUT.search(_code(notebook))) or notebook.label.get("edition") == "handout"


def mark(notebook: Notebook, folder: Path, seconds: int) -> tuple[Sheet, list[Result]]:
    identity = _identity(notebook)
    if "number" not in identity:
        raise InputError(
            tr(
                "This notebook is not a worksheet. The worksheets are in the exercises folder.",
                "这个笔记本不是练习。练习都在 exercises 文件夹里。",
            )
        )
    sheet = worksheet_sheet(identity["number"], identity.get("edition"))
    results = sheet.judge(run_notebook(notebook, sheet.requests(), partial(LocalWorker, folder), seconds).answers)
    record_marks(folder, identity["number"].zfill(2), sheet, notebook, results)
    return sheet, results


def preview(notebook: Notebook, folder: Path, seconds: int) -> list[Note]:
    """What the grader will find in a hand-out, question by question, and then any text that fits none."""
    opening = _HANDOUT.search(_code(notebook))
    if not opening:
        raise InputError(
            tr(
                "The cell with `cl.handout(...)` is missing. Copy it back from the notebook that you were given.",
                "缺少含 `cl.handout(...)` 的单元格。请从发给你的笔记本里把它复制回来。",
            )
        )
    answers = re.findall(r"""(\w+) *= *["']([\w ]+)["']""", opening["answers"])
    requests = {question: {"names": names.split()} for question, names in answers}
    found = run_notebook(notebook, requests, partial(LocalWorker, folder), seconds)
    layout = found.layout
    notes = {name: found_note(request["names"], found.answers[name], layout) for name, request in requests.items()}
    for name in layout.written:
        if text := layout.written_answer(name):
            notes[name] = Note(tr("✎ Answered in words.", "✎ 已用文字作答。"), (text,), status="answered")
        else:
            notes[name] = Note(tr("○ No written answer was found.", "○ 没有找到文字回答。"))
    numbered = [
        replace(notes[name], heading=f"{layout.number(name)}. {notes[name].heading}")
        for name in sorted(notes, key=layout.number)
    ]
    return [*numbered, *(Note(line, status="unplaced") for line in unplaced_lines(layout))]
