"""Write the hand-outs, and the teacher's part that grades them."""

import json
import re
from dataclasses import replace
from functools import lru_cache
from pathlib import Path

import nbformat
from nbformat import NotebookNode
from tqdm import tqdm

from ..content import ROOT
from ..errors import InputError
from ..files.writing import safe_name, write_text
from ..language import in_language, tr
from ..questions.sheets import Sheet
from ..worksheets.notebooks import exercise_notebook
from ..worksheets.proofreading import faults
from .assignments import STUDENT_FOLDER, TEACHER_FOLDER, Assignment, find_release, numbers_code, read_release
from .nbgrader_source import write_nbgrader_source
from .roster import Roster, id_key

_sheet = lru_cache(maxsize=1)(Sheet)


def release(
    source: Path, out: Path, language: str | None = None, roster: Roster | None = None, nbgrader: bool = False
) -> Assignment:
    """Releasing again into the same folder adds students, and changes nobody's numbers."""
    text = source.read_text(encoding="utf-8-sig", errors="replace")
    teacher = out / TEACHER_FOLDER
    assignment = Assignment(source.stem, Sheet.read(source).definitions, language or "en", personal=bool(roster))
    earlier: Roster = {}
    if find_release(out) == teacher:
        assignment = _continued(read_release(teacher), teacher / "source" / source.name, text, language, bool(roster))
        earlier = assignment.roster
    elif any((out / STUDENT_FOLDER).glob("*")) or find_release(out):
        raise _another_release(out)
    elif not source.resolve().is_relative_to(ROOT / "solutions") and (found := faults(source)):
        raise InputError(tr(f"{source.name} is not ready: ", f"{source.name} 还有问题：") + " ".join(found))
    spelt = {id_key(student): student for student in earlier}  # an ID's first spelling chose its numbers
    added = {spelt.get(id_key(student), student): name for student, name in (roster or {}).items()}
    assignment = replace(assignment, roster=earlier | added)

    teacher.mkdir(mode=0o700, parents=True, exist_ok=True)
    write_text(teacher / "source" / source.name, text)
    write_text(teacher / ".gitignore", "*\n")
    assignment.save(teacher)  # first, so that no hand-out exists without its secret
    for student, name in earlier.items():
        if name != assignment.roster[student]:
            _path(out, assignment, student, name).unlink(missing_ok=True)
    for student, name in tqdm((assignment.roster or {"": ""}).items(), disable=None if roster else True, leave=False):
        if not (path := _path(out, assignment, student, name)).exists():
            write_text(path, json.dumps(hand_out(source, assignment, student), indent=1, ensure_ascii=False) + "\n")
    if nbgrader:
        write_nbgrader_source(source, assignment, teacher / "nbgrader")
    return assignment


def _another_release(out: Path) -> InputError:
    return InputError(
        tr(
            f"{out} holds a different release, which you need in order to grade it. Choose another folder for --out.",
            f"{out} 里已有另一次发布的作业，批改时还要用到它。请为 --out 另选一个文件夹。",
        )
    )


def _continued(earlier: Assignment, kept: Path, text: str, language: str | None, personal: bool) -> Assignment:
    same_source = kept.exists() and kept.read_text(encoding="utf-8") == text
    if not same_source or language not in (None, earlier.language) or personal > earlier.personal:
        raise _another_release(kept.parents[2])
    return earlier


def _path(out: Path, assignment: Assignment, student: str, name: str) -> Path:
    parts = [safe_name(part) for part in (student, name.replace(",", ""), assignment.name) if part]
    return out / STUDENT_FOLDER / f"{'_'.join(parts)}.ipynb"


def hand_out(source: Path, assignment: Assignment, student: str) -> NotebookNode:
    notebook = exercise_notebook(source, assignment.language, assignment.seed(student), handout=True)
    notebook.metadata["course"]["numbers"] = numbers_code(_sheet(assignment.definitions), assignment.seed(student))
    if assignment.personal:
        notebook.metadata["course"] |= {"student": student, "release": assignment.release_id}
        # As character references, a name's punctuation cannot be read as Markdown, HTML or mathematics.
        who = re.sub(r"[^\w ]|_", lambda sign: f"&#{ord(sign[0])};", f"{student} {assignment.roster[student]}".strip())
        with in_language(assignment.language):
            notice = tr(
                f"> This copy is for **{who}**. Its numbers are yours alone: answers from another copy will not fit.",
                f"> 这份作业属于 **{who}**。题中的数字因人而异，照搬别人的答案是对不上的。",
            )
        notebook.cells.insert(1, nbformat.v4.new_markdown_cell(notice, id="issued-to", metadata={"course": {}}))
    return notebook
