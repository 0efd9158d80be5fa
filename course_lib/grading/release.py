"""Write the hand-outs, and the teacher's part that grades them."""

import json
import re
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

import nbformat
from nbformat import NotebookNode
from tqdm import tqdm

from ..errors import InputError
from ..files.writing import safe_name, write_bytes, write_text
from ..language import in_language, tr
from ..questions.sheets import Sheet
from ..runner.layout import stamp
from ..sources.myst import read_source, read_text
from ..worksheets.editions import SOURCES
from ..worksheets.homework import Homework
from ..worksheets.notebooks import exercise_notebook
from ..worksheets.proofreading import faults
from .assignments import (
    SOURCE_FOLDER,
    STUDENT_FOLDER,
    TEACHER_FOLDER,
    Assignment,
    find_release,
    find_source,
    read_release,
)
from .issued_numbers import Issued
from .nbgrader_source import write_nbgrader_source
from .roster import Roster, id_key


def release_named(
    assignment: str,
    out: Path,
    language: str | None = None,
    roster: Roster | None = None,
    nbgrader: bool = False,
    bank: Sequence[Path] = (),
    questions: int | None = None,
) -> Assignment:
    """Release what `course release` names: a worksheet, a source, a range of lessons or a file of templates."""
    homework = Homework.named(assignment, bank, questions)
    if not homework:
        source = find_source(assignment)
        # A late student gets the worksheet that the class has, though the course may have changed it since.
        kept = out / TEACHER_FOLDER / SOURCE_FOLDER / source.name
        is_continued = source.parent == SOURCES and kept.exists() and find_release(out)
        return release(kept if is_continued else source, out, language, roster, nbgrader)
    kept = out / TEACHER_FOLDER / SOURCE_FOLDER / f"{homework.name}.md"
    if kept.exists() and find_release(out) and homework.gave(read_text(kept)):  # the bank may have changed since
        return release(kept, out, language, roster, nbgrader)
    language = language or homework.language
    with TemporaryDirectory() as folder:
        source = Path(folder, kept.name)
        write_text(source, homework.source(language))
        return release(source, out, language, roster, nbgrader, proofread=bool(homework.own_files))


def release(
    source: Path,
    out: Path,
    language: str | None = None,
    roster: Roster | None = None,
    nbgrader: bool = False,
    proofread: bool = True,
) -> Assignment:
    """Releasing again into the same folder adds students, and changes nobody's numbers."""
    teacher = out / TEACHER_FOLDER
    sheet = Sheet.read(source)
    if find_release(out) == teacher:
        assignment = read_release(teacher)
        is_same = _holds(assignment.folder, source, sheet) and language in (None, assignment.language)
        if not is_same or (roster and not assignment.personal):
            raise _another_release(out)
    elif any((out / STUDENT_FOLDER).glob("*")) or find_release(out):
        raise _another_release(out)
    elif proofread and source.resolve().parent != SOURCES and (found := faults(source)):
        raise InputError(tr(f"{source.name} is not ready: ", f"{source.name} 还有问题：") + " ".join(found))
    else:
        language = language or read_source(source).language
        issued = Issued(sheet, sheet.edition)
        assignment = Assignment(source.stem, sheet.definitions, language, personal=bool(roster), issued=issued)
    earlier = assignment.roster
    spelt = {id_key(student): student for student in earlier}  # an ID's first spelling chose its numbers
    added = {spelt.get(id_key(student), student): name for student, name in (roster or {}).items()}
    assignment = replace(assignment, roster=earlier | added)
    assignment.issue()

    teacher.mkdir(mode=0o700, parents=True, exist_ok=True)
    write_text(teacher / SOURCE_FOLDER / source.name, read_text(source))
    for name, path in sheet.data_files.items():
        write_bytes(teacher / SOURCE_FOLDER / name, path.read_bytes())
    write_text(teacher / ".gitignore", "*\n")
    assignment.save(teacher)  # first, so that no hand-out exists without its record
    assignment = read_release(teacher)
    _write_hand_outs(source, out, assignment, earlier)
    if nbgrader:
        write_nbgrader_source(source, assignment, teacher / "nbgrader")
    return assignment


def _write_hand_outs(source: Path, out: Path, assignment: Assignment, earlier: Roster) -> None:
    for student, name in earlier.items():
        if name != assignment.roster[student]:
            hand_out_path(out, replace(assignment, roster=earlier), student).unlink(missing_ok=True)
    for name, path in assignment.data_files.items():
        write_bytes(out / STUDENT_FOLDER / name, path.read_bytes())
    for student in tqdm(assignment.roster or [""], disable=None if assignment.roster else True, leave=False):
        if not (path := hand_out_path(out, assignment, student)).exists():
            write_text(path, json.dumps(hand_out(source, assignment, student), indent=1, ensure_ascii=False) + "\n")


def _another_release(out: Path) -> InputError:
    return InputError(
        tr(
            f"{out} holds a different release, which you need in order to grade it. Choose another folder for --out.",
            f"{out} 里已有另一次发布的作业，批改时还要用到它。请为 --out 另选一个文件夹。",
        )
    )


def _holds(folder: Path, source: Path, sheet: Sheet) -> bool:
    """Whether the folder has this very source, and its data files."""
    if not all((folder / name).is_file() for name in (source.name, *sheet.data_files)):
        return False
    same_data = all((folder / name).read_bytes() == path.read_bytes() for name, path in sheet.data_files.items())
    return same_data and read_text(folder / source.name) == read_text(source)


def hand_out_path(out: Path, assignment: Assignment, student: str) -> Path:
    name = assignment.roster.get(student, "").replace(",", "")
    parts = [safe_name(part) for part in (student, name, assignment.name) if part]
    return out / STUDENT_FOLDER / f"{'_'.join(parts)}.ipynb"


def hand_out(source: Path, assignment: Assignment, student: str) -> NotebookNode:
    notebook = exercise_notebook(source, assignment.language, handout=True, issued=assignment.numbers(student))
    notebook.metadata["course"]["numbers"] = assignment.numbers_code(student)
    if not assignment.personal:
        notebook.metadata["course"]["made_from"] = (assignment.issued or assignment.sheet).edition
    else:
        notebook.metadata["course"] |= {"student": student, "release": assignment.release_id}
        # As character references, a name's punctuation cannot be read as Markdown, HTML or mathematics.
        who = re.sub(r"[^\w ]|_", lambda sign: f"&#{ord(sign[0])};", f"{student} {assignment.roster[student]}".strip())
        with in_language(assignment.language):
            notice = tr(
                f"> This copy is for **{who}**. Its numbers are yours alone: answers from another copy will not fit.",
                f"> 这份作业属于 **{who}**。题中的数字因人而异，照搬别人的答案是对不上的。",
            )
        notebook.cells.insert(1, nbformat.v4.new_markdown_cell(notice, id="issued-to", metadata={"course": {}}))
    stamp(notebook)
    return notebook
