"""Grade a class: from the submissions to the gradebook, the pages and the files to upload."""

import shutil
from dataclasses import dataclass, replace
from pathlib import Path

from ..errors import InputError
from ..language import tr
from . import owner_file
from .assignments import STUDENT_FOLDER, Assignment
from .entries import make_entries
from .gradebook import RECORDS, Gradebook
from .marking import Marker, Settings
from .pages import write_pages
from .papers import read_papers
from .roster import ClassList
from .submissions import Upload, gather
from .totals import Row
from .uploads import find_target, write_uploads


@dataclass(frozen=True)
class Options:
    private: tuple[Path, ...] = ()  # more of the teacher's files, to hide from students' code
    marks: Path | None = None  # an edited copy of the gradebook
    encoding: str | None = None
    column: str | None = None  # Canvas's column for this assignment
    out_of: float | None = None


@dataclass(frozen=True)
class Outcome:
    rows: list[Row]
    newly_run: int
    passed_over: list[Upload]
    remarks: list[str]


def grade(
    assignment: Assignment, class_list: ClassList, submissions: Path, out: Path, settings: Settings, options: Options
) -> Outcome:
    _require_own_folder(out, submissions)
    assignment = replace(assignment, roster=class_list.roster)
    export = class_list.export
    target = find_target(export, assignment.name, options.column, options.out_of) if export else None
    book = Gradebook(out, assignment)
    copies = out / RECORDS / "copies"
    copies.mkdir(exist_ok=True)
    try:
        papers = read_papers(gather(submissions, copies, [out, *options.private]), assignment)
        owner_file.give_owners(papers, assignment, class_list, out / owner_file.FILE, options.encoding)
        if not any(paper.student or paper.is_notebook or paper.candidates is not None for paper in papers):
            raise InputError(tr(f"There are no notebooks in {submissions}.", f"{submissions} 里没有笔记本文件。"))
        book.require_whole_class(submissions, {paper.student for paper in papers})
        jobs = [paper.job for paper in papers if paper.job]
        assignment = assignment.covering(job.edition for job in jobs)
        book.sheet = assignment.sheet
        book.read_edits(options.marks, options.encoding)  # a mistyped mark is reported before the long part
        marker = Marker(assignment, settings, out / RECORDS / "results")
        newly_run = marker.mark(jobs, (submissions, out, *options.private))
        entries = make_entries(papers, assignment, marker)
    finally:
        shutil.rmtree(copies)
    book.read_edits(options.marks, options.encoding)  # the teacher may have gone on marking meanwhile
    rows = book.rows(entries)
    book.write(rows)
    pages = write_pages(out, assignment.name, assignment.sheet, rows)
    remarks = book.remarks + write_uploads(out, class_list, target, rows, pages)
    passed_over = [p.upload for p in papers if not (p.student or p.is_notebook or p.is_course_file or p.candidates)]
    return Outcome(rows, newly_run, passed_over, remarks)


def _require_own_folder(out: Path, submissions: Path) -> None:
    if STUDENT_FOLDER in out.resolve().parts:
        raise InputError(
            tr(
                f"Keep the grades out of {STUDENT_FOLDER}: students get that folder.",
                f"{STUDENT_FOLDER} 是要发给学生的，请把成绩放在别处。",
            )
        )
    if out.resolve() == submissions.resolve():
        raise InputError(tr("Give --out a folder of its own.", "请为 --out 单独指定一个文件夹。"))
