"""One entry for each student: which file counts, its results, and what the teacher should know about it."""

from collections import defaultdict
from dataclasses import dataclass, field

from ..files.writing import digest
from ..language import LANGUAGES, current_language, tr
from ..questions.judge import Result
from ..runner.answers import read_notebook
from .assignments import Assignment
from .marking import Job, Marker
from .owners import Matcher, stem_names
from .submissions import Upload


@dataclass
class Paper:
    """A file as understood before it is run."""

    upload: Upload
    language: str
    problem: str = ""
    student: str = ""
    issued_to: str = ""
    worksheet: str = ""
    edition: str = ""
    fingerprint: str = ""
    job: Job | None = None


@dataclass
class Entry:
    student: str
    name: str
    language: str
    paper: Paper | None = None
    results: dict[str, Result] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)

    @property
    def status(self) -> str:
        return "graded" if self.results else "error" if self.paper else "missing"


def read_papers(uploads: list[Upload], assignment: Assignment) -> tuple[list[Paper], list[Upload]]:
    """The files with their owners, and the other files that belong to nobody."""
    papers = [_read(upload, assignment) for upload in uploads]
    if assignment.roster:
        matcher = Matcher(assignment.roster, assignment.name)
        for paper in papers:
            paper.student = matcher.owner(paper.upload.parts, paper.issued_to) or ""
    strangers = [paper for paper in papers if not paper.student and (paper.upload.copy or paper.upload.problem)]
    for paper, stem in zip(strangers, stem_names([paper.upload.parts for paper in strangers]), strict=True):
        paper.student = stem or paper.upload.name
        if assignment.roster:
            paper.student = paper.upload.name
            paper.problem = paper.problem or tr(
                "It matches no one student on the roster. Put the student's ID in its name.",
                "无法确定它属于名单上的哪一名学生。请在文件名里写上学号。",
            )
    for paper in papers:
        if paper.upload.copy and not paper.problem:
            paper.job = Job(paper.upload.copy, paper.student, paper.language, paper.edition)
    return [paper for paper in papers if paper.student], [paper.upload for paper in papers if not paper.student]


def _read(upload: Upload, assignment: Assignment) -> Paper:
    paper = Paper(upload, assignment.language)
    if not upload.copy:
        paper.problem = upload.problem or tr("It is not a notebook (.ipynb).", "这不是笔记本（.ipynb）文件。")
        return paper
    try:
        notebook = read_notebook(upload.copy)
    except ValueError as error:
        paper.problem = str(error).replace(f"{upload.copy.name} ", tr("It ", "它"))
        return paper
    stored = notebook.metadata.get("course")
    label = {key: str(value)[:100] for key, value in stored.items()} if isinstance(stored, dict) else {}
    paper.issued_to, paper.worksheet = label.get("student", ""), label.get("worksheet", "")
    paper.edition = label.get("edition", "")
    paper.fingerprint = digest([cell.source for cell in notebook.cells])
    if label.get("language") in LANGUAGES:
        paper.language = label["language"]
    paper.problem = assignment.mismatch(label)
    return paper


def is_attempted(result: Result) -> bool:
    return bool(result.example) if result.status == "written" else result.status != "blank"


def _attempted(results: dict[str, Result]) -> bool:
    return any(map(is_attempted, results.values()))


def _results(paper: Paper, marker: Marker) -> dict[str, Result]:
    if not paper.job:
        return {}
    results = {result.name: result for result in marker.results(paper.job) or ()}
    if not results:
        paper.problem = marker.failures[paper.job]
    elif not paper.worksheet and not _attempted(results):
        paper.problem = tr("It holds none of this assignment's answers.", "其中没有这份作业的任何答案。")
        return {}
    return results


def make_entries(papers: list[Paper], assignment: Assignment, marker: Marker) -> list[Entry]:
    by_student: dict[str, list[Paper]] = {student: [] for student in assignment.roster}
    for paper in papers:
        by_student.setdefault(paper.student, []).append(paper)
    entries = [_entry(student, own, assignment, marker) for student, own in by_student.items()]
    alike = defaultdict(list)
    for entry in entries:
        if entry.paper and _attempted(entry.results):
            alike[entry.paper.fingerprint].append(entry)
    for group in (group for group in alike.values() if len(group) > 1):
        for entry in group:
            others = ", ".join(other.student for other in group[:6] if other is not entry) + ", …" * (len(group) > 6)
            entry.notes.append(
                tr(f"Duplicate: every cell is the same as for {others}.", f"雷同：与 {others} 完全相同。")
            )
    return entries


def _entry(student: str, papers: list[Paper], assignment: Assignment, marker: Marker) -> Entry:
    entry = Entry(student, assignment.roster.get(student, ""), assignment.language)
    if not papers:
        return entry
    marked = [(paper, _results(paper, marker)) for paper in papers]

    def precedence(pair: tuple[Paper, dict[str, Result]]) -> tuple[object, ...]:
        (paper, results), upload = pair, pair[0].upload
        score = sum(result.score or 0 for result in results.values())
        is_own = paper.issued_to in ("", student)
        # An untouched hand-out must not turn a failure to grade into a 0.
        return _attempted(results), bool(upload.copy or upload.problem), not results, is_own, upload.modified, score

    paper, entry.results = max(marked, key=precedence)
    entry.paper, entry.language, file = paper, paper.language, paper.upload.name
    if not entry.results:
        entry.language = current_language()  # that of the reason
        entry.notes.append(tr(f"{file} was not graded. {paper.problem}", f"{file} 未能批改。{paper.problem}"))
    if others := [
        other.upload.name for other in papers if other is not paper and (other.upload.copy or other.upload.problem)
    ]:
        rest = ", ".join(others[:5])
        entry.notes.append(
            tr(f"Duplicate submissions: used {file}, not {rest}.", f"重复提交：采用了 {file}，未采用 {rest}。")
        )
    if assignment.personal and entry.results and paper.issued_to != student:
        other = f"{paper.issued_to} {assignment.roster.get(paper.issued_to, '')}".strip()
        entry.notes.append(
            tr(f"Issued to another student: {other}.", f"这份作业是发给另一名学生的：{other}。")
            if other
            else tr(
                "It bears no label of a personal copy, so its numbers may differ.",
                "文件里没有个人标记，题中的数字可能与发给本人的不同。",
            )
        )
    return entry
