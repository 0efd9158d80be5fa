"""Grade a class: from the submissions to the gradebook and the pages."""

import shutil
from dataclasses import dataclass, replace
from pathlib import Path

from ..errors import InputError
from ..language import tr
from .assignments import STUDENT_FOLDER, Assignment
from .entries import Entry, make_entries, read_papers
from .gradebook import FILE, RECORDS, Gradebook, Row
from .marking import Marker, Settings
from .pages import write_pages
from .submissions import Upload, gather


@dataclass(frozen=True)
class Outcome:
    rows: list[Row]
    newly_run: int
    passed_over: list[Upload]


def grade(
    assignment: Assignment,
    submissions: Path,
    out: Path,
    settings: Settings,
    private: tuple[Path, ...] = (),
    marks: Path | None = None,
) -> Outcome:
    """`private` names more of the teacher's files, and `marks` an edited copy of the gradebook."""
    if STUDENT_FOLDER in out.resolve().parts:
        raise InputError(
            tr(
                f"Keep the grades out of {STUDENT_FOLDER}: students get that folder.",
                f"{STUDENT_FOLDER} 是要发给学生的，请把成绩放在别处。",
            )
        )
    if out.resolve() == submissions.resolve():
        raise InputError(tr("Give --out a folder of its own.", "请为 --out 单独指定一个文件夹。"))
    sheet = assignment.sheet
    book = Gradebook(out, assignment, sheet)
    if not assignment.released:
        assignment = replace(assignment, secret=book.secret)

    def take_edits() -> None:
        for path in (*out.glob(FILE), *filter(None, [marks])):
            book.take_edits(path)

    take_edits()  # a mistyped mark is reported before the long part
    marker = Marker(assignment, settings, out / RECORDS / "results")
    copies = out / RECORDS / "copies"
    copies.mkdir(exist_ok=True)
    try:
        papers, passed_over = read_papers(gather(submissions, copies, [out, *private]), assignment)
        if not papers:
            raise InputError(tr(f"There are no notebooks in {submissions}.", f"{submissions} 里没有笔记本文件。"))
        book.require_whole_class(submissions, {paper.student for paper in papers})
        newly_run = marker.mark([paper.job for paper in papers if paper.job], (submissions, out, *private))
    finally:
        shutil.rmtree(copies)
    take_edits()  # the teacher may have gone on marking meanwhile
    entries = make_entries(papers, assignment, marker)
    present = {entry.student for entry in entries}
    entries += [Entry(student, "", assignment.language) for student in book.edited_students if student not in present]
    rows = book.rows(entries)
    book.write(rows)
    write_pages(out, assignment.name, sheet, rows)
    return Outcome(rows, newly_run, passed_over)
