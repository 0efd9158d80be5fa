"""A file that was handed in, as it is understood before it is run."""

import re
import sys
from dataclasses import dataclass, field
from itertools import pairwise
from typing import Any

from ..errors import InputError
from ..files.writing import digest
from ..language import LANGUAGES, tr
from ..runner.answers import read_notebook
from ..runner.layout import ANSWER_SUFFIX
from ..worksheets.added_cells import WRITING_PROMPTS
from .assignments import Assignment
from .cells import id_key
from .marking import Job
from .platforms import Stamp
from .submissions import Upload

_COURSE_PARTS = ("exercises", "handbook", "notebooks", "solutions")
_MAX_PROMPT = 3000
_IMAGE = re.compile(r"!\[[^][]*\]\([^()]*\)|<img[^<>]*>")


@dataclass
class Paper:
    upload: Upload
    language: str
    problem: str = ""
    is_course_file: bool = False  # a lesson, a solution or another worksheet: never the answer to this assignment
    issued_to: str = ""
    worksheet: str = ""
    edition: str = ""
    fingerprint: str = ""
    prompts: dict[str, str] = field(default_factory=dict)  # the text of each written question
    stamp: Stamp | None = None
    student: str = ""
    owner_note: str = ""  # what speaks against the owner that was found
    candidates: frozenset[str] | None = None  # where the teacher has to say whose it is

    @property
    def is_notebook(self) -> bool:
        """Or is meant to be one, or to hold one."""
        return bool(self.upload.copy or self.upload.problem)

    @property
    def course_folder(self) -> tuple[str, ...] | None:
        """Where the file lies in a copy of the course, the path of that copy."""
        for depth, (folder, language) in enumerate(pairwise(self.upload.parts[:-1])):
            if folder in _COURSE_PARTS and language in LANGUAGES:
                return self.upload.parts[:depth]
        return None

    @property
    def job(self) -> Job | None:
        if self.upload.copy and self.student and not self.problem:
            return Job(self.upload.copy, self.student, self.language, self.edition)
        return None


def read_papers(uploads: list[Upload], assignment: Assignment) -> list[Paper]:
    spelt = {id_key(student): student for student in assignment.roster}
    return [_read(upload, assignment, spelt) for upload in sorted(uploads, key=lambda upload: upload.parts)]


def _read(upload: Upload, assignment: Assignment, spelt: dict[str, str]) -> Paper:
    paper = Paper(upload, assignment.language)
    if not upload.copy:
        paper.problem = upload.problem or tr("It is not a notebook (.ipynb).", "这不是笔记本（.ipynb）文件。")
        paper.is_course_file = paper.course_folder is not None and upload.name.endswith(".md")
        return paper
    try:
        notebook = read_notebook(upload.copy)
    except InputError as error:
        paper.problem = str(error).replace(f"{upload.copy.name} ", tr("It ", "它"))
        return paper
    stored = notebook.metadata.get("course")
    label = {key: str(value)[:100] for key, value in stored.items()} if isinstance(stored, dict) else {}
    if student := label.get("student"):  # they typed it themselves, if the copy came from the class's one file
        label["student"] = paper.issued_to = spelt.get(id_key(student), student)
    paper.worksheet, paper.edition = label.get("worksheet", ""), assignment.edition_of(label)
    paper.fingerprint = digest([cell.source for cell in notebook.cells])
    if label.get("language") in LANGUAGES:
        paper.language = label["language"]
    paper.problem = assignment.mismatch(label)
    paper.is_course_file = bool(assignment.mismatch({"worksheet": paper.worksheet}))
    if reason := _why_no_answer(notebook, label, upload):
        paper.problem, paper.is_course_file = reason, True
    if not paper.problem:
        paper.prompts = _prompts(notebook)
    return paper


def _why_no_answer(notebook: Any, label: dict[str, str], upload: Upload) -> str:
    """Told from the content, since a student can rename or move the file."""
    if "fetches" in label:
        return tr(
            "It is the notebook that fetches a student's copy, not the copy.",
            "交上来的是用来领取作业的笔记本，不是作业。",
        )
    if label and "worksheet" not in label and not any(cell.id.endswith(ANSWER_SUFFIX) for cell in notebook.cells):
        return tr("It is one of the course's lessons.", "交上来的是课程的讲义，不是作业。")
    # A worksheet has no rubric, and pasting an answer into it does not bring one along.
    has_rubric = any(re.match(r"\| (Rubric|评分标准) \|", cell.source) for cell in notebook.cells)
    has_markers = any("BEGIN SOLUTION" in cell.source for cell in notebook.cells)
    if has_markers and (has_rubric or upload.parts[-3:-2] == ("solutions",)):
        return tr("It is the course's published solution.", "交上来的是课程公开的参考解答。")
    return ""


def _prompts(notebook: Any) -> dict[str, str]:
    prompts = {}
    for before, cell in pairwise(notebook.cells):
        if cell.id.endswith(ANSWER_SUFFIX) and cell.cell_type != "code" and before.cell_type == "markdown":
            text = _IMAGE.sub("", before.source)
            for instruction in WRITING_PROMPTS.values():
                text = text.removesuffix(instruction)
            prompts[cell.id.removesuffix(ANSWER_SUFFIX)] = sys.intern(text[:_MAX_PROMPT])  # one string for the class
    return prompts
